//! Checks the attributes that place things, before usvg sees them.
//!
//! A viewer ignores a damaged attribute and draws a damaged path up to the fault, which in an outline would
//! pass unnoticed. And the curves that stand in for an arc grow in number with its size, without end.

use svgtypes::{Length, NumberListParser, PathParser, PathSegment, Transform, ViewBox};
use usvg::roxmltree::Node;

use crate::problem::{Problem, Result, note};
use hitpoly::limits::MAX_COORDINATE;

/// An arc whose ends are too far apart is scaled up, so a flat one can be vast however small its numbers.
const MAX_ARC_FLATNESS: f64 = 1e6;

/// An arc with a radius this small is read as a straight line.
const STRAIGHT_RADIUS: f64 = 1e-5;

pub(super) fn check_attribute(node: Node, name: &str, value: &str) -> Result<()> {
    let tag = node.tag_name().name();
    let line = || node.document().text_pos_at(node.range().start).row;
    match largest_number(tag, name, value.trim()) {
        Some(largest) if largest <= MAX_COORDINATE => Ok(()),
        Some(_) => Err(Problem::limit(note!("svgNumberTooLarge", tag, line = line()))),
        None => Err(Problem::file(note!("svgAttributeDamaged", tag, line = line(), name))),
    }
}

pub(super) fn is_readable(tag: &str, name: &str, value: &str) -> bool {
    largest_number(tag, name, value.trim()).is_some()
}

/// `None` if the value is damaged, and 0 if its size is of no concern.
fn largest_number(tag: &str, name: &str, value: &str) -> Option<f64> {
    match (tag, name) {
        _ if matches!(value, "" | "none" | "auto") => Some(0.0),
        ("path", "d") => PathParser::from(value)
            .try_fold(0.0, |largest: f64, segment| Some(largest.max(reach(segment.ok()?)))),
        ("polygon" | "polyline", "points") => {
            let numbers =
                NumberListParser::from(value).map(|number| number.ok()).collect::<Option<Vec<_>>>()?;
            numbers.len().is_multiple_of(2).then(|| largest(&numbers))
        }
        (
            "rect" | "circle" | "ellipse" | "use",
            "x" | "y" | "width" | "height" | "cx" | "cy" | "r" | "rx" | "ry",
        ) => Some(value.parse::<Length>().ok()?.number.abs()),
        (_, "transform") => value.parse::<Transform>().ok().map(|_| 0.0),
        ("svg" | "symbol", "viewBox") => value.parse::<ViewBox>().ok().map(|view| largest(&[view.w, view.h])),
        _ => Some(0.0),
    }
}

fn reach(segment: PathSegment) -> f64 {
    match segment {
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => {
            let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            if short > STRAIGHT_RADIUS && long / short > MAX_ARC_FLATNESS {
                f64::INFINITY
            } else {
                largest(&[long, x, y])
            }
        }
        PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => largest(&[x1, y1, x2, y2, x, y]),
        PathSegment::SmoothCurveTo { x2: x1, y2: y1, x, y, .. }
        | PathSegment::Quadratic { x1, y1, x, y, .. } => largest(&[x1, y1, x, y]),
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. } => largest(&[x, y]),
        PathSegment::HorizontalLineTo { x: to, .. } | PathSegment::VerticalLineTo { y: to, .. } => to.abs(),
        PathSegment::ClosePath { .. } => 0.0,
    }
}

fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |largest, number| number.abs().max(largest))
}

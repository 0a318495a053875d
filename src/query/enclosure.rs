//! Whether one whole shape lies within another, which may be the union of many parts.
//!
//! Whatever sticks out is bounded by pieces of the two outlines. So each curve of either is cut wherever
//! another meets it, and one point beside each piece speaks for all of that piece.

use std::f64::consts::TAU;

use super::curves::{Curve, any_curve};
use super::general::nearest::nearest_edge;
use super::hit::contains_point;
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, max_seam_gap};
use crate::geometry::{Aabb, sorted_indices};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PartKind, Parts, PlacedShape, cos_sin};

/// How far along a piece it is probed. Its very middle is where a curve is likely to touch it.
const PROBED_AT: f64 = 0.382;

struct Enclosure<'a> {
    /// The inner one, and the outer.
    shapes: [&'a PlacedShape<'a>; 2],
    window: Aabb,
    margin: f64,
}

/// Gaps and overhangs that rounding can explain do not count. False if `inner` has no parts.
pub(crate) fn encloses(outer: &PlacedShape, inner: &PlacedShape) -> Fallible<bool> {
    let window = inner.bounds().inflated(MARGIN);
    let enclosure = Enclosure { shapes: [inner, outer], window, margin: max_seam_gap(window.magnitude()) };
    let (mut cuts, mut outcome, mut has_parts) = (Vec::new(), Ok(false), false);
    enclosure.any_curve(&window, &mut |curve, is_line, is_inner| {
        has_parts |= is_inner;
        outcome = match (is_line, is_inner) {
            (true, false) => Ok(false),
            (true, true) => enclosure.sticks_out(curve, 0.0, &mut cuts),
            _ => enclosure.sticks_out(curve, if is_inner { -2.0 } else { 2.0 }, &mut cuts),
        };
        outcome.unwrap_or(true)
    });
    Ok(!outcome? && has_parts)
}

impl Enclosure<'_> {
    /// Stops, with true, at the first curve near the box that passes the test, which is told whether it is of
    /// a line, and of the inner shape.
    fn any_curve(&self, near: &Aabb, test: &mut dyn FnMut(&Curve, bool, bool) -> bool) -> bool {
        self.shapes.iter().enumerate().any(|(side, shape)| {
            shape.any_near(near, &mut |part| {
                any_curve(part, near, &mut |curve| test(curve, part.kind == PartKind::Line, side == 0))
            })
        })
    }

    /// Cuts the curve, and probes each piece so many margins outwards, which is above 0 for the outer shape.
    fn sticks_out(&self, curve: &Curve, margins: f64, cuts: &mut Vec<f64>) -> Fallible<bool> {
        let (Curve { edge, radius }, outwards) = (curve, margins * self.margin);
        let bounds = edge.bounds().inflated(radius + MARGIN).intersection(&self.window);
        cuts.clear();
        let mut outcome = cuts.try_push(1.0);
        let cut: &mut dyn FnMut(DVec2) = &mut |point| {
            if let fraction @ 0.0..1.0 = curve.fraction_at(point) {
                outcome = outcome.and(cuts.try_push(fraction));
            }
        };
        self.any_curve(&bounds, &mut |other, _, _| {
            curve.each_crossing(other, cut);
            // Rounding may hide where an edge ends on it, and a needless cut does no harm.
            cut(other.edge.a);
            cut(other.edge.b);
            false
        });
        outcome?;
        let (length, mut end) =
            (if curve.is_circle() { TAU * radius } else { edge.direction().length() }, 0.0);
        Ok(sorted_indices(cuts.len(), &|a, b| cuts[a].total_cmp(&cuts[b]))?.iter().any(|&index| {
            let start = std::mem::replace(&mut end, cuts[index as usize]);
            let fraction = start + (end - start) * PROBED_AT;
            let point = if curve.is_circle() {
                edge.a - cos_sin(TAU * fraction) * (radius + outwards)
            } else {
                edge.at(fraction) + edge.normal() * outwards
            };
            // Next to a sharp corner, a probe beside a tiny piece would land beyond the other face.
            (end - start) * length > 1000.0 * self.margin
                && (margins <= 0.0 || contains_point(self.shapes[0], point, false))
                && !self.is_within_outer(point)
        }))
    }

    fn is_within_outer(&self, point: DVec2) -> bool {
        contains_point(self.shapes[1], point, true)
            || self.shapes[1].any_near(&Aabb::at(point).inflated(MARGIN), &mut |part| {
                nearest_edge(point, part, part.radius + self.margin).is_some()
            })
    }
}

//! The gap between whole shapes, and the points where they are nearest or meet.

use super::closed::circle::Circle;
use super::dispatch;
use super::general::nearest::{nearest_edge, nearest_edges};
use super::general::point::enclosed_vertex;
use super::hit::{any_part_pair, circle, contains_point, overlaps, parts_hit};
use super::impact::Impact;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, normalize_or_zero, opposing_normal};
use crate::shape::{Parts, PlacedShape, Primitive};

/// The gap, or `None` if it is over `limit`. A hit or a touch gives 0.
pub(crate) fn distance(a: &PlacedShape, b: &PlacedShape, limit: f64) -> Option<f64> {
    let gap = match (a.primitive(), b.primitive()) {
        (Primitive::Circle, Primitive::Circle) => Some(circle(a).gap(&circle(b))),
        _ if overlaps(a, b) => Some(0.0),
        _ => match (a.only_part(), b.only_part()) {
            (Some(a), Some(b)) => dispatch::gap(&a, &b, limit + MARGIN),
            _ => gap_among_parts(a, b, limit),
        },
    };
    gap.filter(|&gap| gap <= limit)
}

/// Looks ever farther, so that a large tile map costs only what lies within the gap.
fn gap_among_parts(a: &PlacedShape, b: &PlacedShape, limit: f64) -> Option<f64> {
    let farthest = limit.min(a.bounds().union(&b.bounds()).size().length());
    let (least_possible, mut beyond) = (a.bounds().gap(&b.bounds()), 16.0);
    // The larger one's parts are looked up.
    let (a, b) = if a.posed.radius <= b.posed.radius { (a, b) } else { (b, a) };
    loop {
        let searched = farthest.min(least_possible + beyond);
        let (mut within, mut least) = (searched + MARGIN, None);
        a.for_each_near(&b.bounds().inflated(within), &mut |first| {
            b.for_each_near(&first.bounds.inflated(within), &mut |second| {
                if first.bounds.gap(&second.bounds) < within
                    && let Some(gap) = dispatch::gap(first, second, within).filter(|&gap| gap < within)
                {
                    (within, least) = (gap, Some(gap));
                }
            });
        });
        if least.is_some() || searched >= farthest {
            return least;
        }
        beyond *= 3.0;
    }
}

/// The impact of shapes that overlap from the start.
pub(crate) fn initial_overlap_impact(mover: &PlacedShape, motion: DVec2, other: &PlacedShape) -> Impact {
    let approach =
        if motion == DVec2::ZERO { other.bounds().centre() - mover.bounds().centre() } else { motion };
    let mut part = u32::MAX;
    parts_hit(other, mover, &mut |index| {
        part = part.min(index);
        part == 0
    });
    let part = if part == u32::MAX { 0 } else { part };
    Impact { time: 0.0, point: shared_point(mover, other), normal: opposing_normal(approach), part }
}

/// The same for two circles that stand still.
pub(crate) fn impact_of_circles(mover: &Circle, other: &Circle) -> Impact {
    let approach = other.centre - mover.centre;
    Impact::new(
        0.0,
        mover.centre + approach * (mover.radius / (mover.radius + other.radius)),
        opposing_normal(approach),
    )
}

/// A point of both shapes where their parts hit, and otherwise the middle of what their boxes share.
fn shared_point(a: &PlacedShape, b: &PlacedShape) -> DVec2 {
    let mut point = a.bounds().intersection(&b.bounds()).centre();
    any_part_pair(a, b, &mut |a, b| {
        if !dispatch::overlaps(a, b) {
            return false;
        }
        let radii = a.radius + b.radius;
        let where_outlines_meet = nearest_edges(a, b, radii + MARGIN)
            .map(|nearest| nearest.link.at(if radii > 0.0 { a.radius / radii } else { 0.0 }));
        point = where_outlines_meet.or_else(|| enclosed_vertex(a, b)).unwrap_or(point);
        true
    });
    point
}

/// The shape's own point that is nearest to the one given, which an empty tile map lacks.
pub(crate) fn nearest_point(shape: &PlacedShape, point: DVec2) -> Option<DVec2> {
    if contains_point(shape, point, true) {
        return Some(point);
    }
    let (mut within, mut found) = (f64::INFINITY, None);
    shape.for_each_part(&mut |part| {
        if let Some(nearest) = nearest_edge(point, part, within + part.radius) {
            within = nearest.distance - part.radius;
            found = Some(nearest.link.b - normalize_or_zero(nearest.link.direction()) * part.radius);
        }
    });
    found
}

/// The smallest box round it, which is empty for an empty tile map.
pub(crate) fn tight_bounds(shape: &PlacedShape) -> Aabb {
    let mut bounds = Aabb::EMPTY;
    shape.for_each_part(&mut |part| {
        if part.is_box {
            bounds = bounds.union(&part.bounds);
        } else {
            (0..part.len())
                .for_each(|index| bounds = bounds.union(&Aabb::at(part.point(index)).inflated(part.radius)));
        }
    });
    bounds
}

/// How far it reaches along a unit vector.
pub(crate) fn extent_along(shape: &PlacedShape, direction: DVec2) -> f64 {
    let mut extent = f64::NEG_INFINITY;
    shape.for_each_part(&mut |part| extent = extent.max(part.extent_along(direction)));
    extent
}

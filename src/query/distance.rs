//! Distances and extents of whole shapes, and the contact point of two shapes that already overlap.

use super::closed_form::circle::Circle;
use super::dispatch;
use super::general::nearest::{nearest_edge, nearest_edges};
use super::general::point::enclosed_vertex;
use super::impact::Impact;
use super::overlap::{any_part_pair, contains_point, overlaps, parts_hit};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, normalize_or_zero, opposing_normal};
use crate::shape::{Parts, PlacedShape, Primitive};

/// The distance between the shapes, or `None` if it is over `limit`. Shapes that overlap or touch give 0.
pub(crate) fn distance(a: &PlacedShape, b: &PlacedShape, limit: f64) -> Option<f64> {
    let gap = match (a.primitive(), b.primitive()) {
        (Primitive::Circle, Primitive::Circle) => Some(Circle::of_shape(a).gap(&Circle::of_shape(b))),
        _ if overlaps(a, b) => Some(0.0),
        _ => match (a.only_part(), b.only_part()) {
            (Some(a), Some(b)) => dispatch::gap(&a, &b, limit + MARGIN),
            _ => gap_among_parts(a, b, limit),
        },
    };
    gap.filter(|&gap| gap <= limit)
}

/// Searches within a growing radius, so that a large tile map costs only what lies within the distance.
fn gap_among_parts(a: &PlacedShape, b: &PlacedShape, limit: f64) -> Option<f64> {
    let farthest = limit.min(a.bounds().union(&b.bounds()).size().length());
    let (least_possible, mut beyond) = (a.bounds().gap(&b.bounds()), 16.0);
    // The parts of the smaller shape are looked up in the index of the larger.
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

/// As `initial_overlap_impact`, for two overlapping circles that do not move.
pub(crate) fn impact_of_circles(mover: &Circle, other: &Circle) -> Impact {
    let approach = other.centre - mover.centre;
    Impact::new(
        0.0,
        mover.centre + approach * (mover.radius / (mover.radius + other.radius)),
        opposing_normal(approach),
    )
}

/// A point that lies in both shapes. If no two parts overlap, as with a polyline in a seam, it is the centre
/// of the intersection of the shapes' boxes.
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

/// The point of the shape that is nearest to `point`. `None` for an empty tile map.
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

/// The smallest box round the shape, which is empty for an empty tile map.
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

/// The support function: the greatest dot product of a point of the shape with a unit vector.
pub(crate) fn extent_along(shape: &PlacedShape, direction: DVec2) -> f64 {
    let mut extent = f64::NEG_INFINITY;
    shape.for_each_part(&mut |part| extent = extent.max(part.extent_along(direction)));
    extent
}

//! The impact that is reported for two shapes that overlap from the start, and so have no first contact. Its
//! point is one that lies in both shapes, and its normal opposes the motion.

use super::closed_form::circle::Circle;
use super::dispatch;
use super::general::nearest::nearest_edges;
use super::general::point::enclosed_vertex;
use super::impact::Impact;
use super::overlap::{any_part_pair, parts_hit};
use crate::DVec2;
use crate::geometry::opposing_normal;
use crate::geometry::tolerance::MARGIN;
use crate::shape::PlacedShape;

/// The impact names the lowest part number of `other` that is overlapped. With no motion, the normal leads
/// from the centre of `other` to that of the mover.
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

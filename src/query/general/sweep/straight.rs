//! A moving vertex against an edge, where neither shape is round.

use super::corners;
use crate::DVec2;
use crate::geometry::{Corner, Segment, Side, turn};
use crate::query::impact::{Impact, Listener, Strike};
use crate::shape::{Kind, PlacedPart};

pub(super) fn strike(
    corner: &Corner,
    kind: Kind,
    motion: DVec2,
    still: &PlacedPart,
    index: usize,
    edge: &Segment,
    listener: Listener,
) {
    let heading = Segment::new(DVec2::ZERO, motion);
    let to_start = Segment::new(corner.at, edge.a);
    let start_side = turn(&heading, &to_start);
    if start_side == Side::On {
        // Vertex meets vertex. The edge's other end is left to the edge that starts there.
        if !heading.reversed().agrees_with(&to_start) {
            let time = to_start.direction().dot(motion).abs() / motion.length_squared();
            let normals = corners::normals(corner, kind, &heading, &still.corner(index), still.kind);
            for &normal in normals.iter().flatten() {
                let impact = Impact::new(time, edge.a, normal);
                listener(Strike { is_certain: normals[1].is_none(), ..Strike::new(impact, 0.0) });
            }
        }
        return;
    }
    if !start_side.opposes(turn(&heading, &Segment::new(corner.at, edge.b))) {
        return;
    }
    // The vertex's line passes through the edge, from this side of it to the other.
    let near_side = -start_side;
    let is_impact = match (edge.side(corner.at), still.kind) {
        (_, Kind::Area) if near_side == Side::Left => false,
        (Side::On, Kind::Area) => true,
        // A vertex that rests on a polyline may just as well be drawing away from it.
        (Side::On, _) => edge.side(corner.previous) == near_side || edge.side(corner.next) == near_side,
        (side, _) => side == near_side,
    };
    if is_impact {
        let along = edge.direction();
        let time = ((edge.a - corner.at).perp_dot(along) / motion.perp_dot(along)).abs();
        // Both products can round to nothing when the motion runs almost along the edge.
        let time = if time.is_finite() { time } else { 0.0 };
        let normal = if near_side == Side::Right { edge.normal() } else { -edge.normal() };
        let impact = Impact::new(time, edge.closest_to(corner.at + motion * time), normal);
        listener(Strike::on_face(impact, corner.at, motion, edge));
    }
}

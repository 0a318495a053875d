//! Sweeps a vertex against an edge where neither part is round. This is a ray-segment intersection, with
//! exact orientation tests for the cases where the vertex starts on the edge or runs into another vertex.

use super::vertex_vertex::ImpactNormals;
use crate::DVec2;
use crate::geometry::{Aabb, Corner, Segment, Side, turn};
use crate::query::impact::{HitCallback, Impact, SweepHit};
use crate::shape::{PartKind, PlacedPart};

/// One edge of the fixed part.
pub(super) struct TargetEdge<'a> {
    pub part: &'a PlacedPart<'a>,
    pub index: usize,
    pub edge: Segment,
}

/// `corner` is the vertex of `moving` that is swept.
pub(super) fn sweep_vertex(
    moving: &PlacedPart,
    corner: &Corner,
    motion: DVec2,
    target: &TargetEdge,
    on_hit: HitCallback,
) {
    sweep_corner(moving, corner, motion, target, on_hit);
    if moving.kind.is_line() && target.part.kind.is_line() && corner.is_end() {
        // Where the end of a polyline lies on one of its own edges, another polyline can lie across that edge
        // without a hit. The hit begins as soon as the edge moves, so that point of the edge is swept too.
        for own in moving.edges_near(&Aabb::at(corner.at)).map(|index| moving.edge(index)) {
            if own.a != corner.at && own.b != corner.at && own.contains(corner.at) {
                sweep_corner(moving, &Corner::on(&own, corner.at), motion, target, on_hit);
            }
        }
    }
}

fn sweep_corner(
    moving: &PlacedPart,
    corner: &Corner,
    motion: DVec2,
    target: &TargetEdge,
    on_hit: HitCallback,
) {
    let TargetEdge { part: fixed, index, edge } = target;
    let heading = Segment::new(DVec2::ZERO, motion);
    let side_of_path = |point: DVec2| turn(&heading, &Segment::new(corner.at, point));
    let start_side = side_of_path(edge.a);
    if start_side == Side::On {
        return sweep_into_corner(moving, corner, motion, fixed, &fixed.corner(*index), on_hit);
    }
    // A path through the end of the edge is handled with the next edge, which starts there.
    if !start_side.opposes(side_of_path(edge.b)) {
        return;
    }
    // A polyline may end in the middle of one of its own edges, which makes a vertex there.
    if moving.kind.is_line()
        && fixed.kind.is_line()
        && let Some(end) =
            fixed.ends().into_iter().find(|&end| edge.contains(end) && side_of_path(end) == Side::On)
    {
        return sweep_into_corner(moving, corner, motion, fixed, &Corner::on(edge, end), on_hit);
    }

    // The line of the path crosses the middle of the edge, coming from this side of the edge.
    let entry_side = -start_side;
    let vertex_side = edge.side(corner.at);
    let is_impact = match fixed.kind {
        // An area is entered only from the right of its edges.
        PartKind::Area => entry_side == Side::Right && vertex_side != Side::Left,
        // A vertex that rests on a polyline is moving away from it, unless its own edges are on the entry
        // side.
        PartKind::Line | PartKind::Round if vertex_side == Side::On => {
            edge.side(corner.previous) == entry_side || edge.side(corner.next) == entry_side
        }
        PartKind::Line | PartKind::Round => vertex_side == entry_side,
    };
    if is_impact {
        let along = edge.direction();
        let time = ((edge.a - corner.at).perp_dot(along) / motion.perp_dot(along)).abs();
        // Both products can round to zero when the motion runs almost along the edge.
        let time = if time.is_finite() { time } else { 0.0 };
        let normal = fixed.normal(*index) * if entry_side == Side::Right { 1.0 } else { -1.0 };
        let impact = Impact::new(time, edge.closest_to(corner.at + motion * time), normal);
        on_hit(&mut SweepHit::on_face(impact, corner.at, motion, edge));
    }
}

/// For a corner whose line of motion passes exactly through `fixed_corner`.
fn sweep_into_corner(
    moving: &PlacedPart,
    corner: &Corner,
    motion: DVec2,
    fixed: &PlacedPart,
    fixed_corner: &Corner,
    on_hit: HitCallback,
) {
    let heading = Segment::new(DVec2::ZERO, motion);
    let is_behind = Segment::new(fixed_corner.at, corner.at).is_acute_to(&heading);
    if is_behind {
        return;
    }
    let time = (fixed_corner.at - corner.at).dot(motion).abs() / motion.length_squared();
    let mut normals = ImpactNormals::new(corner, &heading, fixed_corner, fixed.kind);
    if moving.kind.is_line() && fixed.kind.is_line() {
        let moving_at_end = moving.ends().contains(&corner.at);
        let fixed_at_end = fixed.ends().contains(&fixed_corner.at);
        normals.correct_for_polylines(corner, &heading, fixed_corner, moving_at_end, fixed_at_end);
    }
    let is_certain = normals.as_slice().len() == 1;
    for &normal in normals.as_slice() {
        on_hit(&mut SweepHit {
            is_certain,
            ..SweepHit::new(Impact::new(time, fixed_corner.at, normal), 0.0)
        });
    }
}

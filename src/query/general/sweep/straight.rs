//! A moving vertex against an edge, where neither shape is round.

use super::corners::Normals;
use crate::DVec2;
use crate::geometry::{Aabb, Corner, Segment, Side, turn};
use crate::query::impact::{HitCallback, Impact, SweepHit};
use crate::shape::{PartKind, PlacedPart};

pub(super) fn sweep_hit(
    moving: &PlacedPart,
    corner: &Corner,
    motion: DVec2,
    still: &PlacedPart,
    index: usize,
    edge: &Segment,
    on_hit: HitCallback,
) {
    strike_with(moving, corner, motion, still, index, edge, on_hit);
    if moving.kind == PartKind::Line && still.kind == PartKind::Line && corner.is_end() {
        // Where an end lies on one of its own edges, another polyline may lie across that edge without a hit.
        for own in moving.edges_near(&Aabb::at(corner.at)).map(|own| moving.edge(own)) {
            if own.a != corner.at && own.b != corner.at && own.contains(corner.at) {
                strike_with(moving, &Corner::on(&own, corner.at), motion, still, index, edge, on_hit);
            }
        }
    }
}

fn strike_with(
    moving: &PlacedPart,
    corner: &Corner,
    motion: DVec2,
    still: &PlacedPart,
    index: usize,
    edge: &Segment,
    on_hit: HitCallback,
) {
    let heading = Segment::new(DVec2::ZERO, motion);
    let side_of = |point: DVec2| side_of_track(&heading, corner.at, point);
    let are_lines = moving.kind == PartKind::Line && still.kind == PartKind::Line;
    let start_side = side_of(edge.a);
    // The edge's other end is left to the edge that starts there.
    if start_side != Side::On && !start_side.opposes(side_of(edge.b)) {
        return;
    }
    let mut ends = (0..if are_lines { 2 } else { 0 }).map(|end| still.point(end * (still.len() - 1)));
    let end = ends.find(|&end| edge.contains(end) && side_of(end) == Side::On);
    if start_side == Side::On || end.is_some() {
        let met = &match end {
            Some(end) if start_side != Side::On => Corner::on(edge, end),
            _ => still.corner(index),
        };
        if Segment::new(met.at, corner.at).agrees_with(&heading) {
            return;
        }
        let (time, mut normals) =
            ((met.at - corner.at).dot(motion).abs() / motion.length_squared(), Normals::default());
        normals.find(corner, &heading, met, still.kind);
        if are_lines {
            let are_ends = [is_end(moving, corner.at), is_end(still, met.at)];
            normals.correct_for_lines(corner, &heading, met, are_ends);
        }
        for &normal in normals.list.iter().take(normals.len) {
            on_hit(&mut SweepHit {
                is_certain: normals.len == 1,
                ..SweepHit::new(Impact::new(time, met.at, normal), 0.0)
            });
        }
        return;
    }
    // The vertex's line passes through the edge, from this side of it to the other.
    let near_side = -start_side;
    let is_impact = match (edge.side(corner.at), still.kind) {
        (_, PartKind::Area) if near_side == Side::Left => false,
        (Side::On, PartKind::Area) => true,
        // A vertex that rests on a polyline may just as well be drawing away from it.
        (Side::On, _) => edge.side(corner.previous) == near_side || edge.side(corner.next) == near_side,
        (side, _) => side == near_side,
    };
    if is_impact {
        let along = edge.direction();
        let time = ((edge.a - corner.at).perp_dot(along) / motion.perp_dot(along)).abs();
        // Both products can round to nothing when the motion runs almost along the edge.
        let time = if time.is_finite() { time } else { 0.0 };
        let normal = still.normal(index) * if near_side == Side::Right { 1.0 } else { -1.0 };
        let impact = Impact::new(time, edge.closest_to(corner.at + motion * time), normal);
        on_hit(&mut SweepHit::on_face(impact, corner.at, motion, edge));
    }
}

fn side_of_track(heading: &Segment, start: DVec2, point: DVec2) -> Side {
    turn(heading, &Segment::new(start, point))
}

fn is_end(line: &PlacedPart, point: DVec2) -> bool {
    line.point(0) == point || line.point(line.len() - 1) == point
}

//! A moving vertex against an edge, where neither shape is round.

use super::corners;
use crate::DVec2;
use crate::geometry::{Aabb, Corner, Segment, Side, turn};
use crate::query::impact::{Impact, Listener, Strike};
use crate::shape::{Kind, PlacedPart};

pub(super) fn strike(
    moving: &PlacedPart,
    corner: &Corner,
    motion: DVec2,
    still: &PlacedPart,
    index: usize,
    edge: &Segment,
    listener: Listener,
) {
    strike_with(moving, corner, motion, still, index, edge, listener);
    if moving.kind == Kind::Line && still.kind == Kind::Line && corner.is_end() {
        // Where an end lies on one of its own edges, another polyline may lie across that edge without a hit.
        for own in moving.edges_near(&Aabb::at(corner.at)).map(|own| moving.edge(own)) {
            if own.a != corner.at && own.b != corner.at && own.holds(corner.at) {
                strike_with(moving, &Corner::on(&own, corner.at), motion, still, index, edge, listener);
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
    listener: Listener,
) {
    let heading = Segment::new(DVec2::ZERO, motion);
    let side_of = |point: DVec2| turn(&heading, &Segment::new(corner.at, point));
    let are_lines = moving.kind == Kind::Line && still.kind == Kind::Line;
    let start_side = side_of(edge.a);
    // The edge's other end is left to the edge that starts there.
    let met = if start_side == Side::On {
        Some(still.corner(index))
    } else if start_side.opposes(side_of(edge.b)) {
        let is_met = |end: DVec2| edge.holds(end) && side_of(end) == Side::On;
        if are_lines { end_where(still, &is_met).map(|end| Corner::on(edge, end)) } else { None }
    } else {
        return;
    };
    if let Some(met) = met {
        let way = Segment::new(corner.at, met.at);
        if !heading.reversed().agrees_with(&way) {
            let time = way.direction().dot(motion).abs() / motion.length_squared();
            let mut normals = corners::normals(corner, &heading, &met, still.kind);
            if are_lines {
                let ends_at = |line, point: DVec2| end_where(line, &|end| end == point).is_some();
                let are_ends = [ends_at(moving, corner.at), ends_at(still, met.at)];
                normals = corners::between_lines(corner, &heading, &met, are_ends, normals);
            }
            for &normal in normals.iter().flatten() {
                let impact = Impact::new(time, met.at, normal);
                listener(&mut Strike { is_certain: normals[1].is_none(), ..Strike::new(impact, 0.0) });
            }
        }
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
        let normal = if near_side == Side::Right { still.normal(index) } else { -still.normal(index) };
        let impact = Impact::new(time, edge.closest_to(corner.at + motion * time), normal);
        listener(&mut Strike::on_face(impact, corner.at, motion, edge));
    }
}

/// An end of the polyline that passes the test.
#[inline(never)]
fn end_where(line: &PlacedPart, test: &dyn Fn(DVec2) -> bool) -> Option<DVec2> {
    let (first, last) = (line.edge(0).a, line.edge(line.len() - 1).a);
    if test(first) { Some(first) } else { test(last).then_some(last) }
}

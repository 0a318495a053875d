//! Cleans one ring of a polygon: drops repeated points, collinear points and spikes, and finds its winding.

use crate::DVec2;
use crate::geometry::{Side, left_to_right, side};
use crate::memory::{Fallible, TryGrow};

/// The indices of the points at which the ring really turns: no doubled or collinear points, and no spikes.
/// The result is a slice of `kept`, which is scratch space.
pub(super) fn turning_points<'a>(ring: &[DVec2], kept: &'a mut Vec<u32>) -> Fallible<&'a [u32]> {
    kept.clear();
    for (index, point) in (0..).zip(ring) {
        while matches!(kept[..], [.., a, b] if side_of(ring, a, b, index) == Side::On) {
            kept.pop();
        }
        if kept.last().is_none_or(|&last| ring.get(last as usize) != Some(point)) {
            kept.try_push(index)?;
        }
    }
    // Drop such points where the last point joins the first, too.
    let mut rest = &kept[..];
    while let ([first, second, _, ..], [.., before, last]) = (rest, rest) {
        if side_of(ring, *before, *last, *first) == Side::On {
            rest = &rest[..rest.len() - 1];
        } else if side_of(ring, *last, *first, *second) == Side::On {
            rest = &rest[1..];
        } else {
            return Ok(rest);
        }
    }
    Ok(&[])
}

fn side_of(ring: &[DVec2], a: u32, b: u32, c: u32) -> Side {
    side(ring[a as usize], ring[b as usize], ring[c as usize])
}

/// The point that `turns[turn]` names. `turn` wraps around.
pub(super) fn turning_point(ring: &[DVec2], turns: &[u32], turn: usize) -> DVec2 {
    ring[turns[turn % turns.len()] as usize]
}

/// Whether the ring through these turning points runs counter-clockwise, by the shoelace formula.
pub(super) fn is_counter_clockwise(ring: &[DVec2], turns: &[u32]) -> bool {
    let point = |turn: usize| turning_point(ring, turns, turn);
    let mut area = 0.0;
    let mut magnitude = 0.0;
    let mut leftmost = 0;
    for index in 1..turns.len() {
        let (a, b) = (point(index) - point(0), point(index + 1) - point(0));
        area += a.perp_dot(b);
        magnitude += (a.x * b.y).abs() + (a.y * b.x).abs();
        if left_to_right(point(index), point(leftmost)).is_lt() {
            leftmost = index;
        }
    }
    if area.abs() > magnitude * 1e-10 {
        return area > 0.0;
    }
    // A sliver's area is lost in rounding error. The turn at its leftmost corner still gives the winding,
    // unless the ring touches itself there.
    side(point(leftmost + turns.len() - 1), point(leftmost), point(leftmost + 1)) == Side::Left
}

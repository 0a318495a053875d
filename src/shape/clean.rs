//! Tidies one ring as people and tracers write it.

use crate::DVec2;
use crate::geometry::{Side, left_to_right, side};

/// The indices of the points at which the ring really turns: no doubled or collinear points, and no spikes.
pub(super) fn turning_points(ring: &[DVec2]) -> Vec<usize> {
    let is_flat = |a: usize, b: usize, c: usize| side(ring[a], ring[b], ring[c]) == Side::On;
    let mut kept = Vec::with_capacity(ring.len());
    for index in 0..ring.len() {
        while matches!(kept[..], [.., a, b] if is_flat(a, b, index)) {
            kept.pop();
        }
        if kept.last().is_none_or(|&last| ring[last] != ring[index]) {
            kept.push(index);
        }
    }
    // The same again across the join of the last point and the first.
    let mut rest = &kept[..];
    while let [first, second, .., last] = *rest {
        if is_flat(rest[rest.len() - 2], last, first) {
            rest = &rest[..rest.len() - 1];
        } else if is_flat(last, first, second) {
            rest = &rest[1..];
        } else {
            return rest.to_vec();
        }
    }
    Vec::new()
}

/// Whether the ring through these turning points runs counter-clockwise.
pub(super) fn is_counter_clockwise(ring: &[DVec2], turns: &[usize]) -> bool {
    let point = |index: usize| ring[turns[index % turns.len()]];
    let (mut area, mut bulk, mut leftmost) = (0.0, 0.0, 0);
    for index in 1..turns.len() {
        let (a, b) = (point(index) - point(0), point(index + 1) - point(0));
        area += a.perp_dot(b);
        bulk += (a.x * b.y).abs() + (a.y * b.x).abs();
        if left_to_right(point(index), point(leftmost)).is_lt() {
            leftmost = index;
        }
    }
    if area.abs() > bulk * 1e-10 {
        return area > 0.0;
    }
    // A sliver's area drowns in rounding. Its outermost corner still tells, unless it touches itself there.
    side(point(leftmost + turns.len() - 1), point(leftmost), point(leftmost + 1)) == Side::Left
}

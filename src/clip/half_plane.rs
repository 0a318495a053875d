//! Cheap, local tests and cuts of rings against axis-aligned lines and boxes, which spare the library work.

use super::ring::{self, Ring};
use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};

/// How the non-zero fill of some rings lies over a box.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    None,
    Full,
    /// An edge may pass through the box.
    Partial,
}

pub(super) fn coverage(rings: &[Ring], bounds: &Aabb) -> Coverage {
    for ring in rings {
        let may_enter = |edge: Segment| {
            edge.bounds().overlaps(bounds) && bounds.may_touch_segment(edge.a, edge.direction())
        };
        if ring::edges(ring).any(may_enter) {
            return Coverage::Partial;
        }
    }
    let winding: i32 = rings.iter().map(|ring| ring::winding_number(ring, bounds.centre())).sum();
    if winding == 0 { Coverage::None } else { Coverage::Full }
}

/// What lies below (`side` 0) or above (`side` 1) the coordinate `at` on an axis, by the Sutherland-Hodgman
/// method. Winding numbers on that side are kept, but the rings may run to and fro along the line.
///
/// Both sides get exactly the same crossing points, so an outline has no step where they meet.
pub(super) fn keep_side(rings: &[Ring], axis: usize, at: f64, side: usize) -> Fallible<Vec<Ring>> {
    let sign = [-1.0, 1.0][side];
    let depth = |point: DVec2| (point[axis] - at) * sign;
    let mut kept = Vec::new();
    for ring in rings.iter().filter(|ring| ring.iter().any(|&point| depth(point) > 0.0)) {
        let mut clipped = Ring::new();
        clipped.try_grow(ring.len() + 2)?;
        for edge in ring::edges(ring) {
            let (start, end) = (depth(edge.a), depth(edge.b));
            if (start < 0.0 && end > 0.0) || (start > 0.0 && end < 0.0) {
                clipped.try_push(crossing(edge.a, edge.b, axis, at))?;
            }
            if end >= 0.0 {
                clipped.try_push(edge.b)?;
            }
        }
        kept.try_push(clipped)?;
    }
    Ok(kept)
}

/// What lies in a box, as `keep_side` gives it.
pub(crate) fn keep_inside(mut rings: Vec<Ring>, bounds: &Aabb) -> Fallible<Vec<Ring>> {
    let extent = ring::bounds(&rings);
    for axis in 0..2 {
        if extent.min[axis] < bounds.min[axis] {
            rings = keep_side(&rings, axis, bounds.min[axis], 1)?;
        }
        if extent.max[axis] > bounds.max[axis] {
            rings = keep_side(&rings, axis, bounds.max[axis], 0)?;
        }
    }
    Ok(rings)
}

/// The result does not depend on the edge's direction, so edges that are flush stay flush.
fn crossing(a: DVec2, b: DVec2, axis: usize, at: f64) -> DVec2 {
    let (low, high) = if a[axis] < b[axis] { (a, b) } else { (b, a) };
    let mut point = low + (high - low) * ((at - low[axis]) / (high[axis] - low[axis]));
    point[axis] = at;
    Aabb::spanning(a, b).closest_to(point)
}

//! Upright boxes: most bullets, walls and tiles.

use super::Penetration;
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::geometry::{Aabb, Segment};
use crate::query::general::ray::Reached;
use crate::query::impact::{HitCallback, Impact, SweepHit};

/// The moves of `moving` after which the two overlap.
#[inline]
pub(crate) fn blocked_moves(moving: &Aabb, still: &Aabb) -> Aabb {
    Aabb { min: still.min - moving.max, max: still.max - moving.min }
}

/// The two must overlap.
pub(crate) fn penetration(moving: &Aabb, still: &Aabb) -> Penetration {
    let Aabb { min, max } = blocked_moves(moving, still);
    let depths = (-min).min(max);
    let (axis, normal) = if depths.x < depths.y { (0, DVec2::X) } else { (1, DVec2::Y) };
    let is_tied = (depths.x - depths.y).abs() < EPSILON || (min[axis] + max[axis]).abs() < EPSILON;
    Penetration {
        normal: if -min[axis] <= max[axis] { -normal } else { normal },
        depth: depths[axis],
        is_tied,
    }
}

/// When a point that moves from the origin is first strictly between each pair of the box's sides, if there
/// is a time at which it is between both.
#[inline]
fn entries(bounds: &Aabb, motion: DVec2) -> Option<DVec2> {
    // With no motion across them, these are infinite, and for a point on a side not numbers.
    let (low, high) = (bounds.min / motion, bounds.max / motion);
    let (entries, exits) = (low.min(high), low.max(high));
    let is_on_a_side = low.is_nan() | high.is_nan();
    (!is_on_a_side && entries.max_element() < exits.min_element()).then_some(entries)
}

/// Reports the strike up to the time `max_time`, or two where corner meets corner. One of the boxes has been
/// drawn in by `skin`.
pub(crate) fn sweep_hits(
    moving: &Aabb,
    motion: DVec2,
    still: &Aabb,
    skin: f64,
    max_time: f64,
    on_hit: HitCallback,
) {
    let blocked = blocked_moves(moving, still);
    let Some(entries) = entries(&blocked, motion) else { return };
    let time = entries.max_element();
    if time < 0.0 || time > max_time {
        return;
    }
    let shift = motion * time;
    let (middle, margins) = (
        moving.translated(shift).intersection(still).centre(),
        (shift - blocked.min).min(blocked.max - shift),
    );
    let faces = DVec2::select(motion.cmpgt(DVec2::ZERO), still.min, still.max);
    let mut report = |point: DVec2, normal: DVec2, margin: f64| {
        on_hit(&mut SweepHit { skin, ..SweepHit::new(Impact::new(time.abs(), point, normal), margin) });
    };
    if entries.x == time {
        report(DVec2::new(faces.x, middle.y), DVec2::new(-1.0_f64.copysign(motion.x), 0.0), margins.y);
    }
    if entries.y == time {
        report(DVec2::new(middle.x, faces.y), DVec2::new(0.0, -1.0_f64.copysign(motion.y)), margins.x);
    }
}

/// Sure only of a ray that misses by a margin, or that meets a face away from its ends and from the ray's.
pub(in crate::query) fn reach(bounds: &Aabb, ray: &Segment) -> Option<Option<Reached>> {
    let (motion, outer) = (ray.direction(), bounds.inflated(MARGIN));
    if outer.contains(ray.a) {
        return None;
    }
    let near = entries(&outer.translated(-ray.a), motion).map(DVec2::max_element);
    if near.is_none_or(|time| !(0.0..=1.0).contains(&time)) {
        return Some(None);
    }
    let mut reached = None;
    sweep_hits(&Aabb::at(ray.a), motion, bounds, 0.0, 1.0 - EPSILON, &mut |sweep_hit| {
        reached = sweep_hit.is_certain.then_some(Some(Reached::Face(sweep_hit.impact)));
        0.0
    });
    reached
}

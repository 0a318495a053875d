//! Closed forms for axis-aligned boxes, which most bullets, walls and tiles are. The Minkowski difference of
//! two boxes is a box, so a penetration is the distance to its nearest side, and a sweep is a slab test.

use super::{Penetration, Verdict};
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::geometry::{Aabb, Segment};
use crate::query::general::ray::PartRayHit;
use crate::query::impact::{HitCallback, Impact, SweepHit};

/// The box of all translations of `moving` after which it overlaps `fixed`.
#[inline]
pub(crate) fn minkowski_difference(moving: &Aabb, fixed: &Aabb) -> Aabb {
    Aabb { min: fixed.min - moving.max, max: fixed.max - moving.min }
}

/// The shortest move of `moving` out of `fixed`, which it must overlap.
pub(crate) fn penetration(moving: &Aabb, fixed: &Aabb) -> Penetration {
    let Aabb { min, max } = minkowski_difference(moving, fixed);
    let depths = (-min).min(max);
    let (axis, normal) = if depths.x < depths.y { (0, DVec2::X) } else { (1, DVec2::Y) };
    let is_tied = (depths.x - depths.y).abs() < EPSILON || (min[axis] + max[axis]).abs() < EPSILON;
    Penetration {
        normal: if -min[axis] <= max[axis] { -normal } else { normal },
        depth: depths[axis],
        is_tied,
    }
}

/// The slab test for a point that moves from the origin. Gives the times at which the point enters the box's
/// range of x and its range of y, or `None` if the point's line never passes strictly inside the box.
#[inline]
fn slab_entry_times(bounds: &Aabb, motion: DVec2) -> Option<DVec2> {
    // With no motion along an axis these times are infinite, or NaN if the point lies on a side.
    let (low, high) = (bounds.min / motion, bounds.max / motion);
    let (entries, exits) = (low.min(high), low.max(high));
    let is_on_a_side = low.is_nan() | high.is_nan();
    (!is_on_a_side && entries.max_element() < exits.min_element()).then_some(entries)
}

/// Reports the hit up to `max_time`, or two hits where a corner meets a corner. `skin` is how far the caller
/// has inset one of the boxes.
pub(crate) fn sweep_hits(
    moving: &Aabb,
    motion: DVec2,
    fixed: &Aabb,
    skin: f64,
    max_time: f64,
    on_hit: HitCallback,
) {
    let difference = minkowski_difference(moving, fixed);
    let Some(entries) = slab_entry_times(&difference, motion) else { return };
    let time = entries.max_element();
    if time < 0.0 || time > max_time {
        return;
    }
    let shift = motion * time;
    let middle = moving.translated(shift).intersection(fixed).centre();
    let margins = (shift - difference.min).min(difference.max - shift);
    let faces = DVec2::select(motion.cmpgt(DVec2::ZERO), fixed.min, fixed.max);
    // `abs` turns a time of -0 into 0.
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

/// Decides only if the ray misses by a margin, or hits a face away from its corners and from the ray's ends.
pub(in crate::query) fn raycast(bounds: &Aabb, ray: &Segment) -> Verdict<PartRayHit> {
    let motion = ray.direction();
    let outer = bounds.inflated(MARGIN);
    if outer.contains(ray.a) {
        return Verdict::Undecided;
    }
    let entry_time = slab_entry_times(&outer.translated(-ray.a), motion).map(DVec2::max_element);
    if entry_time.is_none_or(|time| !(0.0..=1.0).contains(&time)) {
        return Verdict::Miss;
    }
    let mut verdict = Verdict::Undecided;
    sweep_hits(&Aabb::at(ray.a), motion, bounds, 0.0, 1.0 - EPSILON, &mut |hit| {
        verdict =
            if hit.is_certain { Verdict::Hit(PartRayHit::Face(hit.impact)) } else { Verdict::Undecided };
        0.0
    });
    verdict
}

//! Upright boxes: most bullets, walls and tiles.

use super::Penetration;
use crate::DVec2;
use crate::geometry::tolerance::{NOISE, SLACK};
use crate::geometry::{Aabb, Segment};
use crate::query::general::ray::Reached;
use crate::query::impact::{Impact, Strike};

/// The moves of `moving` after which the two overlap.
#[inline(always)]
pub(crate) fn blocked_moves(moving: &Aabb, still: &Aabb) -> Aabb {
    Aabb { min: still.min - moving.max, max: still.max - moving.min }
}

/// The two must overlap.
#[inline(never)]
pub(crate) fn penetration(moving: &Aabb, still: &Aabb) -> Penetration {
    let Aabb { min, max } = blocked_moves(moving, still);
    let depths = (-min).min(max);
    let (axis, normal) = if depths.x < depths.y { (0, DVec2::X) } else { (1, DVec2::Y) };
    let is_tied = (depths.x - depths.y).abs() < NOISE || (min[axis] + max[axis]).abs() < NOISE;
    Penetration {
        normal: if -min[axis] <= max[axis] { -normal } else { normal },
        depth: depths[axis],
        is_tied,
    }
}

/// When a point that moves from the origin is first strictly between each pair of the box's sides, if there
/// is a time at which it is between both.
#[inline(never)]
fn entries(bounds: &Aabb, motion: DVec2) -> Option<DVec2> {
    let between = |low: f64, high: f64, speed: f64| {
        if speed > 0.0 {
            Some(DVec2::new(low, high) / speed)
        } else if speed < 0.0 {
            Some(DVec2::new(high, low) / speed)
        } else {
            (low < 0.0 && high > 0.0).then_some(DVec2::new(f64::NEG_INFINITY, f64::INFINITY))
        }
    };
    let across = between(bounds.min.x, bounds.max.x, motion.x)?;
    let down = between(bounds.min.y, bounds.max.y, motion.y)?;
    let entries = DVec2::new(across.x, down.x);
    (entries.max_element() < DVec2::new(across.y, down.y).min_element()).then_some(entries)
}

/// Reports the strike up to the time `until`, or two where corner meets corner.
#[inline(never)]
pub(crate) fn strikes(
    moving: &Aabb,
    motion: DVec2,
    still: &Aabb,
    until: f64,
    listener: &mut dyn FnMut(Strike),
) {
    let blocked = blocked_moves(moving, still);
    let Some(entries) = entries(&blocked, motion) else { return };
    let time = entries.max_element();
    if time < 0.0 || time > until {
        return;
    }
    let shift = motion * time;
    let (middle, margins) =
        (moving.moved(shift).intersection(still).centre(), (shift - blocked.min).min(blocked.max - shift));
    let faces = DVec2::select(motion.cmpgt(DVec2::ZERO), still.min, still.max);
    if entries.x == time {
        let normal = DVec2::new(-1.0_f64.copysign(motion.x), 0.0);
        listener(Strike::new(Impact::new(time.abs(), DVec2::new(faces.x, middle.y), normal), margins.y));
    }
    if entries.y == time {
        let normal = DVec2::new(0.0, -1.0_f64.copysign(motion.y));
        listener(Strike::new(Impact::new(time.abs(), DVec2::new(middle.x, faces.y), normal), margins.x));
    }
}

/// Sure only of a ray that misses by a margin, or that meets a face away from its ends and from the ray's.
pub(in crate::query) fn reach(bounds: &Aabb, ray: &Segment) -> Option<Option<Reached>> {
    let (motion, outer) = (ray.direction(), bounds.grown(SLACK));
    if outer.holds(ray.a) {
        return None;
    }
    let near = entries(&outer.moved(-ray.a), motion).map(DVec2::max_element);
    if near.is_none_or(|time| !(0.0..=1.0).contains(&time)) {
        return Some(None);
    }
    let mut reached = None;
    strikes(&Aabb::at(ray.a), motion, bounds, 1.0 - NOISE, &mut |strike| {
        reached = strike.is_certain.then_some(Some(Reached::Face(strike.impact)));
    });
    reached
}

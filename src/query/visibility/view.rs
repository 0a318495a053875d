//! The eye's cone, and the pseudo-angles that name directions in it.
//!
//! A pseudo-angle, from 0 to 4, is a direction's position along the diamond |x| + |y| = 1. It is in the same
//! order as the true angle, and needs no trigonometry.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::DVec2;
use crate::geometry::{Aabb, fast_min};
use crate::shape::cos_sin;

/// The pseudo-angle of a full turn.
pub(super) const FULL_TURN: f64 = 4.0;

/// Where the eye is, and what it can see in an empty world.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub eye: DVec2,
    pub radius: f64,
    /// The cosine and sine of the direction that has the pseudo-angle 0: the first side of a cone.
    start: DVec2,
    /// The pseudo-angle of the cone's other side.
    pub(super) end: f64,
}

impl View {
    /// `spread` is the whole angle of the cone. From a full turn on, `direction` plays no part.
    pub fn new(eye: DVec2, radius: f64, direction: f64, spread: f64) -> Self {
        if spread >= TAU {
            return Self { eye, radius, start: DVec2::X, end: FULL_TURN };
        }
        Self { eye, radius, start: cos_sin(direction - spread / 2.0), end: pseudo_angle(cos_sin(spread)) }
    }

    pub(super) fn with_eye(self, eye: DVec2) -> Self {
        Self { eye, ..self }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.eye, DVec2::splat(self.radius))
    }

    pub(super) fn is_cone(&self) -> bool {
        self.end < FULL_TURN
    }

    /// Into view space, which has the eye at the origin and `start` along its x axis.
    #[inline]
    pub(super) fn point_to_view(&self, point: DVec2) -> DVec2 {
        let offset = point - self.eye;
        DVec2::new(self.start.dot(offset), self.start.perp_dot(offset))
    }

    #[inline]
    pub(super) fn point_to_world(&self, point: DVec2) -> DVec2 {
        self.eye + self.start.rotate(point)
    }

    /// The range of pseudo-angle from `from` up to `to`, less what lies beyond the view. It may be empty.
    #[inline]
    pub(super) fn clip(&self, from: f64, to: f64) -> Option<(f64, f64)> {
        let to = fast_min(to, self.end);
        (from < to).then_some((from, to))
    }
}

/// Whether the directions counter-clockwise from one pseudo-angle to another pass the pseudo-angle 0. The two
/// must be less than half a turn apart. For a wall seen edge-on, rounding may put `to` just before `from`.
#[inline]
pub(super) fn wraps(from: f64, to: f64) -> bool {
    from - to > 1.0
}

#[inline]
pub(super) fn pseudo_angle(direction: DVec2) -> f64 {
    let x = direction.x / direction.abs().element_sum();
    if direction.y >= 0.0 { 1.0 - x } else { 3.0 + x }
}

/// The point of the diamond at a pseudo-angle.
#[inline]
pub(super) fn direction_at(angle: f64) -> DVec2 {
    DVec2::new(
        (angle - 2.0).abs() - 1.0,
        if angle < 3.0 { 1.0 - (angle - 1.0).abs() } else { angle - FULL_TURN },
    )
}

pub(super) fn to_radians(angle: f64) -> f64 {
    let fraction = angle - angle.floor();
    angle.floor() * FRAC_PI_2 + libm::atan2(fraction, 1.0 - fraction)
}

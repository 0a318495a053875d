//! How a shape is turned, scaled and flipped about its pivot.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_4};

use super::Shape;
use crate::geometry::Aabb;
use crate::limits::{MAX_REACH, MAX_STRETCHED_RADIUS, SLACK, check_number, check_point};
use crate::{Cause, DVec2, Error};

/// Below this a scale counts as 0, so that dividing by one stays finite.
const SMALLEST_SCALE: f64 = 1e-100;

/// A point `p` of the shape lands at `position + rotate(scale * (p - pivot))`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In radians. With y down, a positive angle turns clockwise.
    pub rotation: f64,
    /// A negative scale flips, and a scale of 0 hits nothing.
    pub scale: DVec2,
    /// The point of the shape that sits at the collider's position.
    pub pivot: DVec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { rotation: 0.0, scale: DVec2::ONE, pivot: DVec2::ZERO }
    }
}

/// A pose, ready to place points.
#[derive(Clone, Copy)]
pub(crate) struct Basis {
    pub pose: Pose,
    /// The cosine and sine of the rotation.
    turn: DVec2,
}

impl Basis {
    pub const PLAIN: Self =
        Self { pose: Pose { rotation: 0.0, scale: DVec2::ONE, pivot: DVec2::ZERO }, turn: DVec2::X };

    pub fn new(pose: Pose) -> Result<Self, Error> {
        check_number(pose.rotation)?;
        check_point(pose.scale)?;
        check_point(pose.pivot)?;
        Ok(Self { pose, turn: turn_of(pose.rotation) })
    }

    /// The box of the posed shape about its position, if the pose is within the limits for this shape.
    pub fn reach(&self, shape: &Shape) -> Result<Aabb, Error> {
        let radius = shape.0.largest_radius * self.stretch();
        if radius > MAX_STRETCHED_RADIUS && !self.is_even() {
            return Err(Cause::StretchedTooFar(radius).into());
        }
        let reach = self.place_box(&shape.0.bounds, shape.0.span);
        if reach.magnitude() > MAX_REACH {
            return Err(Cause::ScaledTooFar(reach.magnitude()).into());
        }
        // A round part's placed radius is rounded apart from its centre.
        Ok(if radius > 0.0 { reach.grown(SLACK) } else { reach })
    }

    /// Whether upright edges stay upright.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.turn.y == 0.0 || self.turn.x == 0.0
    }

    /// Whether this pose makes the shape equal to its reach.
    pub fn fills_reach(&self, shape: &Shape) -> bool {
        shape.is_box() && self.is_upright()
    }

    #[inline]
    pub fn is_even(&self) -> bool {
        self.pose.scale.x.abs() == self.pose.scale.y.abs()
    }

    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.pose.scale.x * self.pose.scale.y < 0.0
    }

    pub fn is_collapsed(&self) -> bool {
        self.pose.scale.abs().min_element() < SMALLEST_SCALE
    }

    #[inline]
    pub fn stretch(&self) -> f64 {
        self.pose.scale.abs().max_element()
    }

    /// The direction in which the shape's own x axis lies, or its opposite.
    #[inline]
    pub fn x_axis(&self) -> DVec2 {
        self.turn
    }

    /// Where a point of the shape lies, from the position.
    #[inline]
    pub fn place(&self, point: DVec2) -> DVec2 {
        self.turn.rotate((point - self.pose.pivot) * self.pose.scale)
    }

    /// A box round what lies in `bounds` and within `span` of its centre, once placed. When upright it is
    /// exact, as rounding keeps order.
    #[inline(never)]
    pub fn place_box(&self, bounds: &Aabb, span: f64) -> Aabb {
        if self.is_upright() {
            return Aabb::spanning(self.place(bounds.min), self.place(bounds.max));
        }
        let half = self.turn_extent(bounds.size() * self.pose.scale.abs() * 0.5);
        Aabb::around(self.place(bounds.centre()), half.min(DVec2::splat(span * self.stretch())) + SLACK)
    }

    /// A box in the shape's own pixels round everything that lands in `bounds` when it is at `position`.
    #[inline(never)]
    pub fn unplace_box(&self, position: DVec2, bounds: &Aabb) -> Aabb {
        let back = DVec2::new(self.turn.x, -self.turn.y);
        let shrink = self.pose.scale.recip();
        let centre = back.rotate(bounds.centre() - position) * shrink + self.pose.pivot;
        let half = self.turn_extent(bounds.size() * 0.5 + SLACK) * shrink.abs();
        Aabb::around(centre, half + SLACK)
    }

    /// The same for a ray along `x_axis`: a thin strip, however the shape is turned.
    pub fn unplace_ray(&self, position: DVec2, start: DVec2) -> Aabb {
        let mut strip = self.unplace_box(position, &Aabb::at(start).grown(SLACK));
        if self.pose.scale.x > 0.0 {
            strip.max.x = f64::MAX;
        } else {
            strip.min.x = f64::MIN;
        }
        strip
    }

    #[inline]
    fn turn_extent(&self, half: DVec2) -> DVec2 {
        let DVec2 { x: cos, y: sin } = self.turn.abs();
        DVec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y)
    }
}

/// The cosine and sine, the same on every host, and exact for quarter turns so that tiles stay flush.
#[inline(never)]
pub(super) fn turn_of(angle: f64) -> DVec2 {
    // A quarter turn in three pieces, of which the first two have room to be multiplied exactly.
    const QUARTER: [f64; 3] = [1.570_796_251_296_997, 7.549_789_415_861_596e-8, 5.390_302_858_158_119e-15];
    let quarters = (angle * FRAC_2_PI + 0.5).floor();
    let rest = QUARTER.iter().fold(angle, |rest, piece| rest - quarters * piece);
    // Seeing that this is at most an eighth of a turn, the compiler drops libm's own 4 KB for large angles.
    let size = f64::from_bits(rest.abs().to_bits().min(FRAC_PI_4.to_bits()));
    let (sin, cos) = if size < 2e-15 { (0.0, 1.0) } else { libm::sincos(size) };
    let turn = DVec2::new(cos, sin.copysign(rest));
    let quarters = quarters as i32;
    let turn = if quarters & 1 == 0 { turn } else { turn.perp() };
    if quarters & 2 == 0 { turn } else { -turn }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_agree_with_the_platform_up_to_the_largest_angle() {
        let mut random = fastrand::Rng::with_seed(4);
        for exponent in (0..20_000).map(|case| case % 12 - 2) {
            let angle = (random.f64() * 2.0 - 1.0) * 10_f64.powi(exponent);
            assert!(turn_of(angle).distance(DVec2::from_angle(angle)) < 5e-16, "{angle}");
        }
        assert_eq!(turn_of(3.0 * std::f64::consts::FRAC_PI_2), DVec2::NEG_Y);
    }
}

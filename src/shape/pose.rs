//! A shape's rotation, scale and pivot (`Pose`), and the 2 × 2 matrix that they and a skew make (`Basis`).

use std::f64::consts::{FRAC_2_PI, FRAC_PI_4};

use crate::limits::{check_number, check_point};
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

impl Pose {
    /// Decomposes the matrix that has these columns into a pose and a skew (a QR decomposition).
    ///
    /// The scales keep this pose's signs unless the mirroring changes. Then one of them flips: the one that
    /// keeps the rotation nearer to this pose's. Axes that are perpendicular, or of equal length, to within
    /// the relative error `noise` count as exactly so.
    #[inline]
    pub(crate) fn with_axes(&self, x_axis: DVec2, y_axis: DVec2, noise: f64) -> (Self, f64) {
        let width = x_axis.length();
        let area = x_axis.perp_dot(y_axis);
        if area == 0.0 || width == 0.0 {
            // Signed zeroes remember the flips, for when the scale becomes non-zero again.
            return (Self { scale: DVec2::ZERO.copysign(self.scale), ..*self }, 0.0);
        }
        let mut sign = 1.0_f64.copysign(self.scale.x);
        if (sign * area).is_sign_negative() != self.scale.y.is_sign_negative() {
            sign = if cos_sin(self.rotation).dot(x_axis * sign) < 0.0 { -sign } else { sign };
        }
        let heading = x_axis * sign;
        let rotation =
            if heading.y == 0.0 && heading.x > 0.0 { 0.0 } else { libm::atan2(heading.y, heading.x) };
        let square = x_axis.length_squared();
        let shear = x_axis.dot(y_axis);
        let height =
            if (area.abs() - square).abs() < noise * square { width.copysign(area) } else { area / width };
        let skew = if shear.abs() < noise * area.abs() { 0.0 } else { libm::atan(shear / area) };
        (Self { rotation, scale: DVec2::new(width, height) * sign, ..*self }, skew)
    }
}

/// A pose and a skew, with the matrix that they make.
#[derive(Clone, Copy)]
pub(crate) struct Basis {
    pub pose: Pose,
    /// The angle in radians by which the y axis leans towards the x axis.
    pub skew: f64,
    /// The columns of the matrix: the images of the local unit vectors.
    pub x_axis: DVec2,
    pub y_axis: DVec2,
}

impl Basis {
    pub const IDENTITY: Self = Self {
        pose: Pose { rotation: 0.0, scale: DVec2::ONE, pivot: DVec2::ZERO },
        skew: 0.0,
        x_axis: DVec2::X,
        y_axis: DVec2::Y,
    };

    pub fn new(pose: Pose, skew: f64) -> Result<Self, Error> {
        check_number(pose.rotation)?;
        check_point(pose.scale)?;
        check_point(pose.pivot)?;
        check_number(skew)?;
        if skew != 0.0 && cos_sin(skew).x == 0.0 {
            return Err(Cause::ScaledTooFar(f64::INFINITY).into());
        }
        Ok(Self::unchecked(pose, skew))
    }

    /// Like `new`, for numbers that are known to be within the limits.
    #[inline]
    pub fn unchecked(pose: Pose, skew: f64) -> Self {
        let turn = if pose.rotation == 0.0 { DVec2::X } else { cos_sin(pose.rotation) };
        let mut down = turn.perp();
        if skew != 0.0 {
            let shear = cos_sin(skew);
            down += turn * (shear.y / shear.x);
        }
        Self { pose, skew, x_axis: turn * pose.scale.x, y_axis: down * pose.scale.y }
    }

    /// Whether axis-aligned edges stay axis-aligned.
    #[inline]
    pub fn is_axis_aligned(&self) -> bool {
        (self.x_axis.y == 0.0 && self.y_axis.x == 0.0) || (self.x_axis.x == 0.0 && self.y_axis.y == 0.0)
    }

    /// Whether circles stay circles.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.pose.scale.x.abs() == self.pose.scale.y.abs() && self.skew == 0.0
    }

    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.determinant() < 0.0
    }

    /// Whether a scale is 0, so that the shape hits nothing.
    #[inline]
    pub fn is_collapsed(&self) -> bool {
        Self::collapses(self.pose.scale)
    }

    #[inline]
    pub fn collapses(scale: DVec2) -> bool {
        scale.abs().min_element() < SMALLEST_SCALE
    }

    /// The factor by which the matrix scales areas. It is negative if the matrix mirrors.
    #[inline]
    pub fn determinant(&self) -> f64 {
        self.pose.scale.x * self.pose.scale.y
    }

    /// An upper bound on the factor by which the skew alone lengthens any vector.
    #[inline]
    pub fn shear_stretch(&self) -> f64 {
        if self.skew == 0.0 {
            return 1.0;
        }
        let shear = cos_sin(self.skew);
        1.0 + (shear.y / shear.x).abs()
    }

    /// An upper bound on the factor by which the matrix lengthens any vector. It is exact if there is no
    /// skew.
    #[inline]
    pub fn stretch(&self) -> f64 {
        if self.skew == 0.0 {
            return self.pose.scale.abs().max_element();
        }
        (self.x_axis.length_squared() + self.y_axis.length_squared()).sqrt()
    }

    #[inline]
    pub fn apply(&self, vector: DVec2) -> DVec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    #[inline]
    pub fn apply_inverse(&self, vector: DVec2) -> DVec2 {
        DVec2::new(vector.perp_dot(self.y_axis), self.x_axis.perp_dot(vector)) * self.determinant().recip()
    }

    /// The half size of the box around a transformed box of this half size.
    #[inline]
    pub fn apply_to_extent(&self, half: DVec2) -> DVec2 {
        self.x_axis.abs() * half.x + self.y_axis.abs() * half.y
    }

    /// Like `apply_to_extent`, for the inverse matrix.
    #[inline]
    pub fn apply_inverse_to_extent(&self, half: DVec2) -> DVec2 {
        let across = DVec2::new(half.y, half.x);
        DVec2::new(self.y_axis.abs().dot(across), self.x_axis.abs().dot(across))
            * self.determinant().recip().abs()
    }
}

/// The cosine and sine, the same on every host, and exact for quarter turns so that tiles stay flush.
pub(crate) fn cos_sin(angle: f64) -> DVec2 {
    // Cody-Waite range reduction: π/2 in three terms, of which the first two can be multiplied exactly.
    const QUARTER: [f64; 3] = [1.570_796_251_296_997, 7.549_789_415_861_596e-8, 5.390_302_858_158_119e-15];
    let quarters = (angle * FRAC_2_PI + 0.5).floor();
    let rest = QUARTER.iter().fold(angle, |rest, piece| rest - quarters * piece);
    // Positive floats are in the order of their bits. libm tests the bits too, so its own range reduction,
    // which is never needed here, stays out of the wasm.
    let size = f64::from_bits(rest.abs().to_bits().min(FRAC_PI_4.to_bits()));
    // The float nearest to a quarter turn is not exactly one, so a rest this small counts as none.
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
            assert!(cos_sin(angle).distance(DVec2::from_angle(angle)) < 5e-16, "{angle}");
        }
        assert_eq!(cos_sin(3.0 * std::f64::consts::FRAC_PI_2), DVec2::NEG_Y);
    }
}

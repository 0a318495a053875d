//! The integer grid to which one call rounds its points.

use i_overlay::i_float::int::point::IntPoint;

use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::rounding::round_to_u32;

pub(super) type GridPoint = IntPoint<i32>;

/// The library takes coordinates under 2³⁰. Half of that leaves room for rounding.
pub(super) const MAX_UNITS: f64 = (1 << 29) as f64;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    units_per_pixel: f64,
    /// The position, in units, that becomes (0, 0). It is a whole number.
    origin: DVec2,
}

impl Grid {
    pub fn with_scale(units_per_pixel: f64) -> Self {
        Self { units_per_pixel, origin: DVec2::ZERO }
    }

    /// The finest grid that covers the box. Its step is a power of two, so that a float holds each of its
    /// points exactly.
    pub fn covering(bounds: &Aabb) -> Self {
        let step_to_fit = bounds.size().max_element() * 0.5 / MAX_UNITS;
        let step_of_floats = bounds.magnitude() * 4.0 * f64::EPSILON;
        let units_per_pixel = power_of_two_above(step_to_fit.max(step_of_floats).max(1e-100)).recip();
        Self { units_per_pixel, origin: (bounds.centre() * units_per_pixel).floor() }
    }

    /// The distance between neighbouring points of the grid, in pixels.
    pub fn step(&self) -> f64 {
        self.units_per_pixel.recip()
    }

    #[inline]
    pub fn round(&self, point: DVec2) -> GridPoint {
        let units = point * self.units_per_pixel - self.origin;
        debug_assert!(units.abs().max_element() < 2.0 * MAX_UNITS);
        GridPoint::new(round_to_u32(units.x) as i32, round_to_u32(units.y) as i32)
    }

    #[inline]
    pub fn to_pixels(self, point: GridPoint) -> DVec2 {
        (DVec2::new(f64::from(point.x), f64::from(point.y)) + self.origin) / self.units_per_pixel
    }
}

/// The least power of two that is greater than a positive number.
pub(super) fn power_of_two_above(value: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7FF << 52;
    f64::from_bits(value.to_bits() & EXPONENT_BITS) * 2.0
}

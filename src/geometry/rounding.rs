//! Rounding to whole numbers, and turning a place or time of touching, which rounding may have put just
//! inside, into one that is surely free.

use super::order::fast_max;
use super::tolerance::EPSILON;
use crate::DVec2;

/// The nearest whole number, wrapped to 32 bits. WebAssembly 1.0 makes `as` a call with three branches, while
/// adding 1.5 × 2⁵² leaves the answer in the low bits.
#[inline]
pub(crate) fn round_to_u32(value: f64) -> u32 {
    (value + 6_755_399_441_055_744.0).to_bits() as u32
}

/// For each coordinate that moves from `start` to `target`, the round number that it has just missed, if any.
///
/// A box that lands on a floor then stands at 84 and not 83.99999999999999, and fits a gap of its own height.
pub(crate) fn snap_to_subpixel(start: DVec2, target: DVec2, otherwise: DVec2) -> DVec2 {
    let round = (target * 256.0 + 0.5).floor() / 256.0;
    DVec2::select((round - target).abs().cmplt(DVec2::splat(EPSILON)) & target.cmpne(start), round, otherwise)
}

/// The time itself if it is free, or else the first free one in growing steps back towards 0.
pub(crate) fn back_off(time: f64, is_free: &dyn Fn(f64) -> bool) -> f64 {
    let (mut tried, mut step) = (time, time * f64::EPSILON);
    while tried > 0.0 && !is_free(tried) {
        tried = time - step;
        step = step * 4.0 + f64::MIN_POSITIVE;
    }
    fast_max(tried, 0.0)
}

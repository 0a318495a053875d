//! Rounding to whole numbers, and corrections for a position or a time of contact that rounding error may
//! have put just inside an obstacle.

use super::order::fast_max;
use super::tolerance::EPSILON;
use crate::DVec2;

/// The nearest whole number, wrapped to 32 bits. WebAssembly 1.0 makes `as` a call with three branches, while
/// adding 1.5 × 2⁵² leaves the answer in the low bits.
#[inline]
pub(crate) fn round_to_u32(value: f64) -> u32 {
    (value + 6_755_399_441_055_744.0).to_bits() as u32
}

/// Snaps each coordinate of `target` that differs from `start`, and is within `EPSILON` of a multiple of
/// 1/256 px, to that multiple. The other coordinates are taken from `otherwise`.
///
/// A box that lands on a floor then stands at 84 and not 83.99999999999999, and fits a gap of its own height.
pub(crate) fn snap_to_subpixel(start: DVec2, target: DVec2, otherwise: DVec2) -> DVec2 {
    let snapped = (target * 256.0 + 0.5).floor() / 256.0;
    let is_close = (snapped - target).abs().cmplt(DVec2::splat(EPSILON));
    DVec2::select(is_close & target.cmpne(start), snapped, otherwise)
}

/// Returns `time` if `is_free` accepts it. Otherwise steps back, exponentially, to a time that `is_free` does
/// accept, or to 0.
pub(crate) fn back_off(time: f64, is_free: &dyn Fn(f64) -> bool) -> f64 {
    let mut tried = time;
    let mut step = time * f64::EPSILON;
    while tried > 0.0 && !is_free(tried) {
        tried = time - step;
        step = step * 4.0 + f64::MIN_POSITIVE;
    }
    fast_max(tried, 0.0)
}

//! The tolerances that more than one module shares, in pixels, each with its reason.

/// Added to boxes that only rule things out, and the margin of the float filters, which leave anything nearer
/// to the exact tests. It is well above rounding at the largest coordinates.
pub(crate) const MARGIN: f64 = 1e-5;

/// Overlaps under this neither push nor block a move. Rounding makes them wherever tiles have fractional
/// sizes.
pub(crate) const SKIN: f64 = 1e-6;

/// Lengths under this are rounding, not motion.
pub(crate) const EPSILON: f64 = 1e-9;

/// A length that outweighs the rounding of coordinates of this size.
pub(crate) fn rounding_error(magnitude: f64) -> f64 {
    let step = magnitude * 4.0 * f64::EPSILON;
    if step > 1e-11 { step } else { 1e-11 }
}

/// The widest gap between flush parts that rounding can explain, at coordinates of this size.
pub(crate) fn max_seam_gap(magnitude: f64) -> f64 {
    EPSILON + rounding_error(magnitude)
}

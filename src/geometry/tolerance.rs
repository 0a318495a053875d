//! The tolerances that more than one module shares, in pixels, each with its reason.

/// The padding of bounding boxes that are used for culling. Fast paths also leave any case that is closer than
/// this to the exact tests. It is well above the rounding error at the largest coordinates.
pub(crate) const MARGIN: f64 = 1e-5;

/// An overlap that is shallower than this neither pushes nor blocks a move. Rounding makes such overlaps
/// wherever tiles have fractional sizes.
pub(crate) const SKIN: f64 = 1e-6;

/// Lengths under this are rounding errors, and do not count as motion.
pub(crate) const EPSILON: f64 = 1e-9;

/// An upper bound on the rounding error of coordinates of this magnitude.
pub(crate) fn rounding_error(magnitude: f64) -> f64 {
    super::fast_max(magnitude * 4.0 * f64::EPSILON, 1e-11)
}

/// The widest gap between flush parts that rounding can explain, at coordinates of this size.
pub(crate) fn max_seam_gap(magnitude: f64) -> f64 {
    EPSILON + rounding_error(magnitude)
}

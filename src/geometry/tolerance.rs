//! The tolerances that more than one module shares, in pixels, each with its reason.

/// The padding of bounding boxes that are used for culling. Fast paths also leave any case that is closer
/// than this to the exact tests. It is well above the rounding error at the largest coordinates.
pub(crate) const MARGIN: f64 = 1e-5;

/// When an outline is inset, the tip of a spike moves by at most this many times the inset.
pub(crate) const MITRE_LIMIT: f64 = 4.0;

/// The most that a part can be inset by. Its vertices then move no farther than culling allows for.
pub(crate) const MAX_INSET: f64 = MARGIN / MITRE_LIMIT;

// Moves and casts use four depths of overlap. Each is well clear of the next, so that rounding never puts a
// position on both sides of a rule.
const _: () = {
    assert!(MITRE_LIMIT * REST_DEPTH < SKIN && SKIN < SWEPT_INSET);
    assert!(SWEPT_INSET < PATH_HIT_DEPTH && PATH_HIT_DEPTH <= MAX_INSET);
};

/// A push-out that has no room to avoid an overlap ends at most this deep. The tip of a spike may be
/// `MITRE_LIMIT` times as deep, which is still less than `SKIN`.
pub(crate) const REST_DEPTH: f64 = 0.24 * SKIN;

/// An overlap that is deeper than this counts as inside, and no move ends in one. Rounding makes shallower
/// overlaps wherever tiles have fractional sizes, and those neither push nor block.
pub(crate) const SKIN: f64 = 1e-6;

/// A move is blocked by what it would overlap by more than this: it sweeps its shape inset by this much. A
/// mover that is deeper than this in a one-way part is passing through that part.
pub(crate) const SWEPT_INSET: f64 = 1.5 * SKIN;

/// In a continuous world, a collider that slid along its path hits only what it overlapped by more than this.
pub(crate) const PATH_HIT_DEPTH: f64 = 2.25 * SKIN;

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

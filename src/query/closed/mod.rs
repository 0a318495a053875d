//! Closed forms for circles, upright boxes and convex parts, and float filters for small outlines.
//!
//! One that cannot be sure of an exact answer gives `None`, and leaves the case to the general path.

pub(crate) mod boxes;
pub(crate) mod circle;
pub(super) mod convex;
pub(super) mod outline;

use crate::DVec2;

/// The shortest move that parts two shapes, before any care for rounding.
#[derive(Clone, Copy)]
pub(crate) struct Penetration {
    pub normal: DVec2,
    pub depth: f64,
    /// Whether a move in another direction is as short.
    pub is_tied: bool,
}

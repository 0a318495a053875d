//! Fast paths: closed forms for circles, axis-aligned boxes and convex parts, and floating-point filters for
//! small outlines.
//!
//! A fast path never guesses. Where rounding could change its answer, it gives `None` or
//! `Verdict::Undecided`, and the dispatcher runs the general path.

pub(crate) mod boxes;
pub(crate) mod circle;
pub(super) mod convex;
pub(super) mod outline;

use crate::DVec2;

/// The result of a fast raycast or sweep.
pub(super) enum Verdict<T> {
    Hit(T),
    Miss,
    /// The case is too close to call in plain floats.
    Undecided,
}

/// The shortest move that separates two parts. It is not yet rounded, so they may still overlap by a rounding
/// error after it.
#[derive(Clone, Copy)]
pub(crate) struct Penetration {
    pub normal: DVec2,
    pub depth: f64,
    /// Whether a move in another direction is as short.
    pub is_tied: bool,
}

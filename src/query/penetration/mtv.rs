//! Rounds a minimum translation vector so that the mover is certainly free after the caller has applied it.
//! The exact vector leaves the shapes touching, where the least rounding error would make them overlap again.

use crate::DVec2;
use crate::geometry::normalize_or_zero;
use crate::geometry::rounding::snap_to_subpixel;

/// How the caller will apply the move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MtvRounding {
    /// By setting the position.
    Position,
    /// By adding a unit normal times a depth.
    NormalAndDepth,
}

/// A minimum translation vector: a move by `normal * depth`, which ends at `position`.
#[derive(Clone, Copy)]
pub(crate) struct Mtv {
    pub position: DVec2,
    pub normal: DVec2,
    pub depth: f64,
}

impl MtvRounding {
    /// The move by `shift` if that is free, or else the move by `shift + step` if that is.
    pub(super) fn round_to_free(
        self,
        start: DVec2,
        shift: DVec2,
        step: DVec2,
        is_free: &dyn Fn(DVec2) -> bool,
    ) -> Option<Mtv> {
        let exact = start + shift;
        [snap_to_subpixel(start, exact, exact), exact + step]
            .into_iter()
            .map(|place| self.move_to(start, place))
            .find(|mtv| is_free(mtv.position))
    }

    /// The move to `place`, as the caller will apply it. It may end a rounding error away from `place`.
    pub(super) fn move_to(self, start: DVec2, place: DVec2) -> Mtv {
        let (normal, depth) = (normalize_or_zero(place - start), place.distance(start));
        Mtv { position: if self == Self::Position { place } else { start + normal * depth }, normal, depth }
    }
}

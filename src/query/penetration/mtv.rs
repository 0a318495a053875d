//! Rounds a way out so that it is surely free, as its caller will apply it.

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

/// A move that frees the shape.
#[derive(Clone, Copy)]
pub(crate) struct Mtv {
    pub position: DVec2,
    pub normal: DVec2,
    pub depth: f64,
}

impl MtvRounding {
    /// The move by `shift` if that is free, or else the one a `step` farther.
    pub(super) fn land(
        self,
        start: DVec2,
        shift: DVec2,
        step: DVec2,
        is_free: &dyn Fn(DVec2) -> bool,
    ) -> Option<Mtv> {
        let exact = start + shift;
        [snap_to_subpixel(start, exact, exact), exact + step]
            .into_iter()
            .map(|place| self.aim(start, place))
            .find(|mtv| is_free(mtv.position))
    }

    /// The move to `place`, which may end a rounding away from it.
    pub(super) fn aim(self, start: DVec2, place: DVec2) -> Mtv {
        let (normal, depth) = (normalize_or_zero(place - start), place.distance(start));
        Mtv { position: if self == Self::Position { place } else { start + normal * depth }, normal, depth }
    }
}

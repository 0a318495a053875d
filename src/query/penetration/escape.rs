//! Rounds a way out so that it is surely free, as its caller will apply it.

use crate::DVec2;
use crate::geometry::rounding::tidy;
use crate::geometry::unit;

/// How the caller will apply the move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Landing {
    /// By setting the position.
    Position,
    /// By adding a unit normal times a depth.
    NormalAndDepth,
}

/// A move that frees the shape.
#[derive(Clone, Copy)]
pub(crate) struct Escape {
    pub position: DVec2,
    pub normal: DVec2,
    pub depth: f64,
}

impl Landing {
    /// The move by `shift` if that is free, or else the one a `step` farther.
    pub(super) fn land(
        self,
        start: DVec2,
        shift: DVec2,
        step: DVec2,
        is_free: &dyn Fn(DVec2) -> bool,
    ) -> Option<Escape> {
        let exact = start + shift;
        [tidy(start, exact, exact), exact + step]
            .into_iter()
            .map(|place| self.aim(start, place))
            .find(|escape| is_free(escape.position))
    }

    /// The move to `place`, which may end a rounding away from it.
    #[inline(never)]
    pub(super) fn aim(self, start: DVec2, place: DVec2) -> Escape {
        let (normal, depth) = (unit(place - start), place.distance(start));
        Escape {
            position: if self == Self::Position { place } else { start + normal * depth },
            normal,
            depth,
        }
    }
}

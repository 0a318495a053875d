//! A vertex of an outline with its two neighbours. Where two outlines touch at a point, the sectors of their
//! corners decide whether the insides overlap.

use super::{Segment, Side, side, turn};
use crate::DVec2;

/// On a polygon, the inside is the open sector from `next` counter-clockwise to `previous`.
/// At a polyline's end, the missing neighbour equals `at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub previous: DVec2,
    pub at: DVec2,
    pub next: DVec2,
}

impl Corner {
    /// A point in the middle of an edge, as a straight corner.
    pub fn on(edge: &Segment, at: DVec2) -> Self {
        Self { previous: edge.a, at, next: edge.b }
    }

    /// The same corner with inside and outside swapped.
    pub fn outside(&self) -> Self {
        Self { previous: self.next, at: self.at, next: self.previous }
    }

    /// Whether the inside angle is over 180°.
    pub fn is_reflex(&self) -> bool {
        side(self.previous, self.at, self.next) == Side::Right
    }

    /// Whether the corner is an end of a polyline.
    pub fn is_end(&self) -> bool {
        self.previous == self.at || self.next == self.at
    }

    /// The directions in which the outline leaves the corner.
    pub fn rays(&self) -> [Segment; 2] {
        [Segment::new(self.at, self.next), Segment::new(self.at, self.previous)]
    }

    /// Whether going from the corner in this direction leads strictly inside.
    pub fn opens_towards(&self, direction: &Segment) -> bool {
        let [first, last] = &self.rays();
        let after_first = turn(first, direction) == Side::Left;
        let before_last = turn(last, direction) == Side::Right;
        if self.is_reflex() { after_first || before_last } else { after_first && before_last }
    }

    /// Whether the outline leaves the corner in exactly this direction.
    pub fn runs_towards(&self, direction: &Segment) -> bool {
        self.rays().iter().any(|ray| ray.has_direction_of(direction))
    }

    /// Whether two outlines leave a shared point in the same direction, and so run together for a stretch.
    pub fn shares_a_ray_with(&self, other: &Self) -> bool {
        self.rays().iter().any(|ray| other.runs_towards(ray))
    }

    /// Whether the insides of two corners at one point overlap.
    pub fn shares_inside_with(&self, other: &Self) -> bool {
        let [mine, _] = &self.rays();
        let [theirs, _] = &other.rays();
        self.opens_towards(theirs) || other.opens_towards(mine) || mine.has_direction_of(theirs)
    }

    /// Whether the other outline, which passes through the same point, continues strictly inside this corner.
    pub fn is_entered_by(&self, other: &Self) -> bool {
        other.rays().iter().any(|ray| self.opens_towards(ray))
    }
}

//! What rays and sweeps find.

use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, SKIN};
use crate::geometry::{Segment, opposing_normal};

/// When and where something that moves meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the move that is done by then, from 0 to 1.
    pub time: f64,
    /// Where the two meet.
    pub point: DVec2,
    /// Of length 1, pointing away from what was met.
    pub normal: DVec2,
    /// Which of its parts was met: a cell of a tile map, or one of those that a compound was given.
    pub part: u32,
}

impl Impact {
    #[inline]
    pub(crate) fn new(time: f64, point: DVec2, normal: DVec2) -> Self {
        Self { time, point, normal, part: 0 }
    }

    /// Whether its face is one that blocks, on a collider that is solid only from this direction.
    #[inline]
    pub(crate) fn is_on_side(&self, one_way: DVec2) -> bool {
        // The side of a turned platform is square to that direction, but for rounding.
        self.normal.dot(one_way) > EPSILON
    }

    /// Of two at one time, the one that faces the motion more squarely comes first.
    pub(crate) fn comes_before(&self, other: &Self, motion: DVec2) -> bool {
        self.time < other.time
            || (self.time == other.time && self.normal.dot(motion) < other.normal.dot(motion))
    }
}

/// A strike that is this far from the ends of its face is not on a seam.
pub(crate) const CERTAIN_MARGIN: f64 = 1000.0 * SKIN;

/// One vertex running into the other shape. A single impact may show as several.
#[derive(Clone, Copy)]
pub(crate) struct SweepHit {
    pub impact: Impact,
    /// Which of the mover's parts it was.
    pub own_part: u32,
    /// Whether the normal is surely that of a surface, and not of a seam between two flush tiles.
    pub is_certain: bool,
    /// Whether a curve met a vertex, which may be one of a flat floor's seams.
    pub is_curved: bool,
    /// How deep the true outlines overlap by then, if the parts were inset.
    pub skin: f64,
}

impl SweepHit {
    /// `margin` is how far aside the vertex would have had to pass to miss the face.
    #[inline]
    pub fn new(impact: Impact, margin: f64) -> Self {
        Self { impact, own_part: 0, is_certain: margin > CERTAIN_MARGIN, is_curved: false, skin: 0.0 }
    }

    /// A strike on a face, or on the path of a vertex along one, that has these two ends.
    pub fn on_face(impact: Impact, start: DVec2, motion: DVec2, face: &Segment) -> Self {
        let aside = |end: DVec2| motion.perp_dot(end - start).abs();
        Self::new(impact, aside(face.a).min(aside(face.b)) / motion.length())
    }

    /// When the true outlines touch, which is before the start if they overlap there.
    #[inline]
    pub fn touch_time(&self, motion: DVec2) -> f64 {
        let speed = -self.impact.normal.dot(motion);
        if speed > 0.0 { self.impact.time - self.skin / speed } else { self.impact.time }
    }

    /// Takes the place of `first` if it comes before that. Gives the time of whichever is there then.
    pub fn keep_earliest(&self, first: &mut Option<Self>, motion: DVec2) -> f64 {
        match first {
            Some(first) if !self.impact.comes_before(&first.impact, motion) => first.impact.time,
            _ => first.insert(*self).impact.time,
        }
    }

    /// Makes it as the other shape sees it, which moves by `motion` in its turn.
    pub fn reverse(&mut self, motion: DVec2) -> &mut Self {
        let Self { impact, own_part, .. } = self;
        (impact.point, impact.normal) = (impact.point + motion * impact.time, -impact.normal);
        std::mem::swap(&mut impact.part, own_part);
        self
    }
}

/// Takes each strike, and gives the latest time that is still of interest.
pub(crate) type HitCallback<'a> = &'a mut dyn FnMut(&mut SweepHit) -> f64;

/// The normal of a round shape. One that is smaller than rounding leaves no `outwards` to go by.
pub(super) fn normal_along(outwards: DVec2, motion: DVec2) -> DVec2 {
    opposing_normal(if outwards.length_squared() > 0.0 { -outwards } else { motion })
}

//! The results of raycasts and sweeps.

use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, SKIN};
use crate::geometry::{Segment, opposing_normal};

/// When and where something that moves meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The fraction of the move that is done by then, from 0 to 1.
    pub time: f64,
    /// Where the two meet.
    pub point: DVec2,
    /// The unit normal, which points away from the collider that was hit.
    pub normal: DVec2,
    /// Which part of the collider was hit: the index of a tile map's cell, or of a compound's member.
    pub part: u32,
}

impl Impact {
    #[inline]
    pub(crate) fn new(time: f64, point: DVec2, normal: DVec2) -> Self {
        Self { time, point, normal, part: 0 }
    }

    /// Whether the face that was hit blocks, on a one-way collider that is solid only from the side
    /// `one_way`.
    #[inline]
    pub(crate) fn is_on_side(&self, one_way: DVec2) -> bool {
        // The ends of a rotated platform are perpendicular to `one_way` but for rounding, and must not block.
        self.normal.dot(one_way) > EPSILON
    }

    /// Orders impacts by time. On a tie, the normal that opposes the motion more directly comes first.
    pub(crate) fn comes_before(&self, other: &Self, motion: DVec2) -> bool {
        self.time < other.time
            || (self.time == other.time && self.normal.dot(motion) < other.normal.dot(motion))
    }
}

/// A hit that is at least this far from both ends of its face cannot be on a seam.
pub(crate) const CERTAIN_MARGIN: f64 = 1000.0 * SKIN;

/// A vertex of one shape running into the other shape. A single impact may be reported as several of these.
#[derive(Clone, Copy)]
pub(crate) struct SweepHit {
    pub impact: Impact,
    /// The index of the mover's part that hit.
    pub own_part: u32,
    /// Whether the normal is certainly that of an exposed surface, and not of a seam between two flush tiles.
    pub is_certain: bool,
    /// Whether a curve hit a vertex. That vertex may be at a seam of a flat floor.
    pub is_curved: bool,
    /// How deep the true outlines overlap at the time of the hit, if the parts were inset.
    pub skin: f64,
}

impl SweepHit {
    /// `margin` is how far aside the vertex would have had to pass to miss the face.
    #[inline]
    pub fn new(impact: Impact, margin: f64) -> Self {
        Self { impact, own_part: 0, is_certain: margin > CERTAIN_MARGIN, is_curved: false, skin: 0.0 }
    }

    /// A hit of a vertex that moves from `start` by `motion`, somewhere along `face`.
    pub fn on_face(impact: Impact, start: DVec2, motion: DVec2, face: &Segment) -> Self {
        let aside = |end: DVec2| motion.perp_dot(end - start).abs();
        Self::new(impact, aside(face.a).min(aside(face.b)) / motion.length())
    }

    /// When the outlines touch without their insets. The time is negative if they overlap at the start.
    #[inline]
    pub fn touch_time(&self, motion: DVec2) -> f64 {
        let speed = -self.impact.normal.dot(motion);
        if speed > 0.0 { self.impact.time - self.skin / speed } else { self.impact.time }
    }

    /// Stores this hit in `first` if it comes before the hit there. Returns the time of the earlier of the
    /// two.
    pub fn keep_earliest(&self, first: &mut Option<Self>, motion: DVec2) -> f64 {
        match first {
            Some(first) if !self.impact.comes_before(&first.impact, motion) => first.impact.time,
            _ => first.insert(*self).impact.time,
        }
    }

    /// Swaps the roles of the two shapes. The hit must come from a sweep by `-motion`, and becomes that of
    /// the other shape moving by `motion`.
    pub fn reverse(&mut self, motion: DVec2) -> &mut Self {
        let Self { impact, own_part, .. } = self;
        impact.point += motion * impact.time;
        impact.normal = -impact.normal;
        std::mem::swap(&mut impact.part, own_part);
        self
    }
}

/// Receives each hit, and returns the new `max_time`: later hits need not be reported.
pub(crate) type HitCallback<'a> = &'a mut dyn FnMut(&mut SweepHit) -> f64;

/// The normal of a circle or capsule, given the vector from its centre to the hit. For a radius smaller than
/// rounding that vector is zero, and the normal then opposes the motion.
pub(super) fn curve_normal(outwards: DVec2, motion: DVec2) -> DVec2 {
    opposing_normal(if outwards.length_squared() > 0.0 { -outwards } else { motion })
}

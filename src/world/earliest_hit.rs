//! Keeps the earliest hit of a shape cast that does not turn, as the broad phase offers one collider after
//! another.
//!
//! A cast has the tolerance of a move. The shape inset by `SWEPT_INSET`, its *core*, decides whether a
//! collider blocks it, and the true outline then gives the exact time.

use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN, SWEPT_INSET};
use crate::query::{self, SweepHit, SweepOptions};
use crate::shape::PlacedShape;
use crate::store::Body;
use crate::{ColliderId, DVec2};

/// In pixels along the cast: how far the core may go on after the true outline has touched, and how far an
/// impact is moved back to clear a rounding error. Only a cast that grazes a face needs more than `MARGIN`.
pub(super) const MAX_SLACK: f64 = 1e-3;

/// A tie goes to a hit in the middle of a face before one at a corner, then to the collider added first, the
/// face most opposed to the motion, and the lowest part.
pub(super) struct EarliestHit {
    pub motion: DVec2,
    skip_start: bool,
    /// Times that differ by less than this are a tie.
    tie: f64,
    /// Of the colliders that the cast is inside before it moves, the one added first.
    pub initial_overlap: Option<ColliderId>,
    pub sweep_hit: Option<(ColliderId, SweepHit)>,
}

impl EarliestHit {
    pub fn new(motion: DVec2, skip_start: bool) -> Self {
        let tie = EPSILON / motion.length().max(1.0);
        Self { motion, skip_start, tie, initial_overlap: None, sweep_hit: None }
    }

    /// Casts the mover at one more collider: first its core, and then, if that hits, its true outline.
    pub fn test(&mut self, mover: &PlacedShape, body: &Body, other: &PlacedShape) {
        let motion = self.motion;
        let one_way = body.one_way();
        let starts_inside = one_way.is_none() && query::penetrates_shape(mover, other);
        if starts_inside && !self.skip_start {
            self.initial_overlap = Some(self.initial_overlap.map_or(body.id, |known| known.min(body.id)));
        }
        if self.initial_overlap.is_some() {
            return;
        }
        let Some(mut core_hit) = self.first_core_hit(mover, other, one_way, starts_inside) else { return };
        let core_time = core_hit.impact.time;
        let touch_time = core_hit.touch_time(motion);
        let mut has_exact_hit = false;
        query::sweep(
            mover,
            motion,
            other,
            SweepOptions { inset: 0.0, one_way },
            core_time + self.tie,
            &mut |hit| {
                // An earlier hit of the true outline is too shallow to count.
                if (touch_time - hit.impact.time) * motion.length() < MARGIN {
                    has_exact_hit = true;
                    self.offer(body.id, *hit);
                }
                core_time + self.tie
            },
        );
        if !has_exact_hit {
            core_hit.impact.time = touch_time.max(0.0);
            self.offer(body.id, core_hit);
        }
    }

    /// The first hit of the mover's core. If the mover starts inside the other shape, a hit counts only after
    /// it has left that shape.
    fn first_core_hit(
        &self,
        mover: &PlacedShape,
        other: &PlacedShape,
        one_way: Option<DVec2>,
        starts_inside: bool,
    ) -> Option<SweepHit> {
        let motion = self.motion;
        let mut max_time = (self.max_time() + MAX_SLACK / motion.length()).min(1.0);
        let mut first = None;
        query::sweep(
            mover,
            motion,
            other,
            SweepOptions { inset: SWEPT_INSET, one_way },
            max_time,
            &mut |hit| {
                let just_before = hit.touch_time(motion) - 10.0 * SKIN / motion.length();
                let has_left = || {
                    just_before > 0.0
                        && !query::penetrates_shape(&mover.at(mover.position + motion * just_before), other)
                };
                if !starts_inside || has_left() {
                    max_time = hit.keep_earliest(&mut first, motion);
                }
                max_time
            },
        );
        first
    }

    /// The latest time at which another hit could still win.
    pub fn max_time(&self) -> f64 {
        if self.initial_overlap.is_some() {
            0.0
        } else {
            self.sweep_hit.as_ref().map_or(1.0, |(_, sweep_hit)| sweep_hit.impact.time) + self.tie
        }
    }

    /// Keeps the hit if it is earlier than the known one, or wins a tie with it.
    fn offer(&mut self, id: ColliderId, mut sweep_hit: SweepHit) {
        let (known_id, known) = match &mut self.sweep_hit {
            Some((known_id, known)) if sweep_hit.impact.time >= known.impact.time - self.tie => {
                (known_id, known)
            }
            later => return *later = Some((id, sweep_hit)),
        };
        if id == *known_id {
            sweep_hit.impact.part = sweep_hit.impact.part.min(known.impact.part);
            known.impact.part = sweep_hit.impact.part;
        }
        let is_better = if sweep_hit.is_certain != known.is_certain {
            sweep_hit.is_certain
        } else if id != *known_id {
            id < *known_id
        } else {
            sweep_hit.impact.comes_before(&known.impact, self.motion)
        };
        if is_better {
            (*known_id, *known) = (id, sweep_hit);
        }
    }
}

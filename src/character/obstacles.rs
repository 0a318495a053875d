//! The obstacles within a mover's reach, and the two queries that a move makes of them: whether the mover
//! overlaps any at a position, and what a straight segment runs into first.

use super::edges::{self, EdgeSweep};
use super::obstacle_cache::{CachedPart, ObstacleCache};
use super::solids::Solids;
use super::squeeze::Squeeze;
use crate::geometry::Aabb;
use crate::geometry::tolerance::{EPSILON, SWEPT_INSET, rounding_error};
use crate::memory::{Fallible, TryGrow};
use crate::query::closed_form::boxes;
use crate::query::{self, SweepHit, SweepOptions};
use crate::shape::PlacedShape;
use crate::{ColliderId, DVec2, Impact};

/// A curve that has sunk `SWEPT_INSET` into a floor meets the corner of the next tile with a normal that is
/// tilted by up to this angle.
const MAX_SEAM_TILT: f64 = 3e-3;

/// A core that gets this far before it meets a corner with a curve was not blocked from the start.
const MIN_GRAZE_LENGTH: f64 = 1e-3;

/// A surface that a segment ran into.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub id: ColliderId,
    /// Its time is when the true outlines touch, which is negative if they overlap at the start.
    pub impact: Impact,
    /// Whether the hit is in the middle of a face. At a corner, the face may be buried in a seam.
    pub is_certain: bool,
    /// Whether a curve met a corner.
    pub is_curved: bool,
}

impl Blocker {
    /// Of the blockers with one normal, a result names the collider added first, and its lowest part.
    pub fn is_reported_before(&self, other: &Self) -> bool {
        if self.id == other.id { self.impact.part < other.impact.part } else { self.id < other.id }
    }

    pub fn normal(&self) -> DVec2 {
        self.impact.normal
    }
}

#[derive(Clone, Copy)]
pub(super) struct NearbyObstacles<'a> {
    pub mover: PlacedShape<'a>,
    /// The bounds of the mover's core, relative to its position.
    pub core_bounds: Aabb,
    /// Every collider in reach, cached or not.
    pub solids: Solids<'a>,
    pub cache: &'a ObstacleCache,
    /// Set if the mover is stuck.
    pub squeeze: Option<&'a Squeeze>,
}

impl NearbyObstacles<'_> {
    /// Whether the mover and every part in reach are axis-aligned boxes.
    pub fn is_all_boxes(&self) -> bool {
        self.cache.uncached.is_empty() && self.cache.core.is_empty()
    }

    /// Whether the mover would overlap a solid by more than `SKIN`. One-way colliders do not count.
    #[inline]
    pub fn is_inside(&self, position: DVec2) -> bool {
        self.may_overlap(position, EPSILON) && self.solids.are_penetrated_by(&self.mover.at(position))
    }

    /// Whether the mover would overlap nothing at all, but for the one-way colliders that it is crossing when
    /// it is at `current`.
    #[inline]
    pub fn is_free(&self, position: DVec2, current: DVec2) -> bool {
        let mover = self.mover.at(position);
        !self.may_overlap(position, 0.0)
            || self.solids.each().all(|(body, shape)| {
                !query::overlaps(&mover, &shape)
                    || (body.is_one_way() && query::is_crossing(&mover.at(current), &shape))
            })
    }

    /// A quick filter, which is false only if the mover would overlap nothing by more than `depth`.
    fn may_overlap(&self, position: DVec2, depth: f64) -> bool {
        let cache = self.cache;
        let bounds = self.mover.posed.local_bounds.translated(position).inflated(-depth);
        !cache.uncached.is_empty()
            || cache.parts.iter().filter(|part| part.bounds.overlaps(&bounds)).any(|part| {
                let error = rounding_error(bounds.union(&part.bounds).magnitude());
                !(part.is_convex
                    && edges::has_separating_face(&cache.core, position, cache.edges_of(part), depth, error))
            })
    }

    /// For a mover that is an axis-aligned box: such a box that it would overlap, and is not crossing.
    pub fn overlapped_box(&self, position: DVec2) -> Option<&Aabb> {
        let bounds = self.mover.at(position).bounds();
        let is_crossed =
            |part: &CachedPart| part.is_one_way && part.bounds.overlaps(&bounds.inflated(-SWEPT_INSET));
        let is_overlapped =
            |part: &&CachedPart| part.edges.is_empty() && part.bounds.overlaps(&bounds) && !is_crossed(part);
        self.cache.parts.iter().find(is_overlapped).map(|part| &part.bounds)
    }

    /// Appends what the mover's core runs into first, and whatever else it reaches at the same time.
    pub fn sweep(&self, from: DVec2, motion: DVec2, blockers: &mut Vec<Blocker>) -> Fallible {
        let mut earliest = EarliestBlockers::new(blockers, motion);
        if let Some(squeeze) = self.squeeze {
            squeeze.sweep(&self.mover.at(from), motion, &self.solids, &mut |id, hit| earliest.offer(id, hit));
            return earliest.outcome;
        }
        self.sweep_cached(from, motion, &mut earliest);
        if !self.cache.uncached.is_empty() {
            self.sweep_uncached(&self.mover.at(from), motion, &mut earliest);
        }
        // A curve that meets the corner of a flush tile must get the normal of the flat floor.
        for blocker in earliest.blockers[earliest.first..].iter_mut().filter(|blocker| blocker.is_curved) {
            let flat = query::seam::exposed_normal(&self.solids, &blocker.impact, motion);
            if flat.distance(blocker.impact.normal) < MAX_SEAM_TILT {
                blocker.impact.normal = flat;
            }
        }
        earliest.outcome
    }

    fn sweep_cached(&self, from: DVec2, motion: DVec2, earliest: &mut EarliestBlockers) {
        let core = self.core_bounds.translated(from);
        let swept = core.union(&core.translated(motion));
        for part in self.cache.parts.iter().filter(|part| part.bounds.touches(&swept)) {
            let max_time = earliest.max_time;
            let on_hit = &mut |hit: &mut SweepHit| {
                hit.impact.part = part.part;
                if part.is_one_way && !self.solids.blocks(part.id, &hit.impact) {
                    max_time
                } else {
                    earliest.offer(part.id, hit)
                }
            };
            if part.edges.is_empty() {
                boxes::sweep_hits(&core, motion, &part.bounds, SWEPT_INSET, max_time, on_hit);
            } else {
                EdgeSweep { core: &self.cache.core, from, motion, on_hit, max_time }
                    .against(self.cache.edges_of(part), &part.bounds);
            }
        }
    }

    fn sweep_uncached(&self, mover: &PlacedShape, motion: DVec2, earliest: &mut EarliestBlockers) {
        let uncached = Solids { ids: &self.cache.uncached, ..self.solids };
        for (body, shape) in uncached.each() {
            let options = SweepOptions { inset: SWEPT_INSET, one_way: body.one_way() };
            query::sweep(mover, motion, &shape, options, earliest.max_time, &mut |hit| {
                if options.one_way.is_some_and(|side| uncached.is_crossing_row(mover, hit.impact.point, side))
                {
                    earliest.max_time
                } else {
                    earliest.offer(body.id, hit)
                }
            });
        }
        if let Some((id, hit)) = &uncached.seam_hit(mover, motion, earliest.max_time) {
            earliest.offer(*id, hit);
        }
    }
}

/// Keeps the earliest of the hits that it is offered, and those that tie with the earliest.
struct EarliestBlockers<'a> {
    blockers: &'a mut Vec<Blocker>,
    /// The blockers before this index belong to an earlier sweep.
    first: usize,
    motion: DVec2,
    max_time: f64,
    /// Times that differ by less than this are a tie.
    tie: f64,
    outcome: Fallible,
}

impl<'a> EarliestBlockers<'a> {
    #[inline]
    fn new(blockers: &'a mut Vec<Blocker>, motion: DVec2) -> Self {
        let tie = EPSILON / motion.abs().max_element();
        Self { first: blockers.len(), blockers, motion, max_time: 1.0, tie, outcome: Ok(()) }
    }

    /// Gives the latest time that is still of interest.
    fn offer(&mut self, id: ColliderId, hit: &SweepHit) -> f64 {
        let &SweepHit { impact: Impact { time, point, normal, part }, is_certain, is_curved, .. } = hit;
        if time <= self.max_time {
            if time < self.max_time - 2.0 * self.tie {
                self.blockers.truncate(self.first);
            }
            if time + self.tie < self.max_time {
                self.max_time = time + self.tie;
            }
            let mut touch_time = hit.touch_time(self.motion);
            // `touch_time` takes the surface to be flat, which is far too early for a curve that only grazes.
            if is_curved && time * self.motion.length() > MIN_GRAZE_LENGTH {
                touch_time = touch_time.max(0.5 * time);
            }
            let impact = Impact { time: touch_time, point, normal, part };
            self.outcome =
                self.outcome.and(self.blockers.try_push(Blocker { id, impact, is_certain, is_curved }));
        }
        self.max_time
    }
}

#[cfg(test)]
mod tests;

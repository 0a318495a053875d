//! A move of a given length that is reflected at each impact, as a ball's is.

use super::context::MoveContext;
use super::mover::{Mover, is_same_normal};
use super::obstacles::Blocker;
use super::push_out::PushLimits;
use crate::geometry::opposing_normal;
use crate::geometry::tolerance::MARGIN;
use crate::memory::TryGrow;
use crate::query::seam::exposed_normal;
use crate::query::{self, SweepOptions};
use crate::{ColliderId, DVec2, Error, Impact};

/// One impact of [`World::move_and_bounce`](crate::World::move_and_bounce).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounce {
    /// The collider that was hit.
    pub collider: ColliderId,
    /// Which of its parts was hit.
    pub part: u32,
    /// Where the two met.
    pub point: DVec2,
    /// Of length 1, pointing away from the collider that was hit.
    pub normal: DVec2,
    /// Where the mover was.
    pub position: DVec2,
}

/// What came of [`World::move_and_bounce`](crate::World::move_and_bounce).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounced {
    /// Where the move ends.
    pub position: DVec2,
    /// The unit direction of travel at the end.
    pub direction: DVec2,
    /// The impacts, in order.
    pub bounces: Vec<Bounce>,
    /// The impact that ended the move early: one on the layers `stop_on`, or the one after the last bounce.
    pub stopped_by: Option<Bounce>,
    /// What holds it, if it could not be pushed out.
    pub stuck: Vec<ColliderId>,
}

/// The impacts at which a bouncing move stops.
#[derive(Clone, Copy)]
pub(crate) struct BounceLimits {
    pub max_bounces: usize,
    pub stop_on: u32,
}

impl MoveContext<'_> {
    pub fn bounce(&mut self, motion: DVec2, limits: BounceLimits) -> Result<Bounced, Error> {
        let mut direction = opposing_normal(-motion);
        let mut remaining = motion.length();
        let mut bounces = Vec::new();
        let mut stopped_by = None;
        let push_limits = PushLimits { max_push: f64::INFINITY, max_sideways: 0.0 };
        self.run(DVec2::splat(remaining), push_limits, &mut |mover| {
            loop {
                let start = mover.position;
                let segment = if bounces.is_empty() { motion } else { direction * remaining };
                mover.result.blockers.clear();
                let Some(fraction) = mover.advance(segment)? else { return Ok(()) };
                for index in 0..mover.result.blockers.len() {
                    let Blocker { id, impact, .. } = mover.result.blockers[index];
                    mover.result.touch(id, impact.normal, impact.part)?;
                }
                let stopper = mover.main_blocker(segment, limits.stop_on);
                let Some(blocker) = stopper.or_else(|| mover.main_blocker(segment, u32::MAX)) else {
                    return Ok(());
                };
                let Impact { point, normal, part, .. } =
                    mover.exact_impact(&blocker, start, segment, fraction);
                let bounce = Bounce { collider: blocker.id, part, point, normal, position: mover.position };
                if stopper.is_some() || bounces.len() >= limits.max_bounces {
                    stopped_by = Some(bounce);
                    return Ok(());
                }
                bounces.try_push(bounce)?;
                direction = opposing_normal(normal * (2.0 * normal.dot(direction)) - direction);
                remaining *= 1.0 - fraction;
            }
        })?;
        let mut stuck = Vec::new();
        stuck.try_extend(self.result().stuck.iter().copied())?;
        Ok(Bounced { position: self.position, direction, bounces, stopped_by, stuck })
    }
}

impl Mover<'_> {
    /// Of the blockers on these layers, the one to report: a face before a corner, and then the one that is
    /// most opposed to the motion.
    fn main_blocker(&self, motion: DVec2, layers: u32) -> Option<Blocker> {
        let is_on_layers = |blocker: &&Blocker| {
            self.obstacles.solids.owner(blocker.id.slot() as u32).is_some_and(|body| body.layer & layers != 0)
        };
        let best = self.result.blockers.iter().filter(is_on_layers).reduce(|best, other| {
            let is_better = if is_same_normal(other.normal(), best.normal()) {
                other.is_reported_before(best)
            } else if other.is_certain == best.is_certain {
                other.normal().dot(motion) < best.normal().dot(motion)
            } else {
                other.is_certain
            };
            if is_better { other } else { best }
        });
        best.copied()
    }

    /// The impact of the true outlines. That of the inset core is slightly off on a curve, and a reflection
    /// would magnify the error.
    fn exact_impact(&self, blocker: &Blocker, start: DVec2, motion: DVec2, fraction: f64) -> Impact {
        let mut impact = blocker.impact;
        if let Some((body, shape)) = self.obstacles.solids.store.get(blocker.id.slot()) {
            let max_time = fraction + MARGIN / motion.length();
            let options = SweepOptions { inset: 0.0, one_way: body.one_way() };
            query::sweep(&self.obstacles.mover.at(start), motion, &shape, options, max_time, &mut |hit| {
                let exact = &hit.impact;
                if exact.normal.distance(impact.normal) < MARGIN
                    && (exact.time - fraction).abs() * motion.length() < MARGIN
                {
                    impact.point = exact.point;
                    impact.normal = exact.normal;
                }
                max_time
            });
        }
        if !blocker.is_certain {
            impact.normal = exposed_normal(&self.obstacles.solids, &impact, motion);
        }
        impact
    }
}

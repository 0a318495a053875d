//! Travels a length, mirrored at each impact.

use super::context::MoveContext;
use super::mover::{Mover, is_same_normal};
use super::obstacles::Blocker;
use crate::geometry::opposing_normal;
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::query::seam::exposed_normal;
use crate::query::{self, SweepOptions};
use crate::{ColliderId, DVec2, Error, Impact};

/// One impact of [`World::move_and_bounce`](crate::World::move_and_bounce).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounce {
    /// What was met.
    pub collider: ColliderId,
    /// Which of its parts.
    pub part: u32,
    /// Where the two met.
    pub point: DVec2,
    /// Of length 1, pointing away from what was met.
    pub normal: DVec2,
    /// Where the mover was.
    pub position: DVec2,
}

/// Appends the bounces, and gives the direction of length 1 in which it ends up going.
pub(crate) fn bounce(
    context: &mut MoveContext,
    motion: DVec2,
    most: usize,
    bounces: &mut Vec<Bounce>,
) -> Result<DVec2, Error> {
    let (mut direction, mut left) = (opposing_normal(-motion), motion.length());
    context.run(DVec2::splat(left), f64::INFINITY, &mut |mover| {
        loop {
            let (start, leg) = (mover.position, if bounces.is_empty() { motion } else { direction * left });
            mover.result.blockers.clear();
            let Some(done) = mover.advance(leg)?.filter(|_| bounces.len() < most) else {
                return Fallible::Ok(());
            };
            let Some((collider, impact)) = mover.impact(start, leg, done) else { return Ok(()) };
            let Impact { point, normal, part, .. } = impact;
            bounces.try_push(Bounce { collider, part, point, normal, position: mover.position })?;
            mover.touch(collider, normal, part)?;
            direction = opposing_normal(normal * (2.0 * normal.dot(direction)) - direction);
            left *= 1.0 - done;
        }
    })?;
    Ok(direction)
}

impl Mover<'_> {
    /// Of the blockers, the one to bounce off, as the true outlines meet it.
    fn impact(&self, start: DVec2, leg: DVec2, done: f64) -> Option<(ColliderId, Impact)> {
        let (mut best, rest) = self.result.blockers.split_first()?;
        for other in rest {
            let is_better = if is_same_normal(other.normal(), best.normal()) {
                other.comes_first(best)
            } else if other.is_certain == best.is_certain {
                other.normal().dot(leg) < best.normal().dot(leg)
            } else {
                other.is_certain
            };
            best = if is_better { other } else { best };
        }
        let &Blocker { id, mut impact, is_certain, .. } = best;
        let (body, shape) = self.obstacles.solids.store.get(id.slot())?;
        let max_time = done + MARGIN / leg.length();
        let options = SweepOptions { inset: 0.0, one_way: body.one_way() };
        query::sweep(&self.obstacles.mover.at(start), leg, &shape, options, max_time, &mut |exact| {
            let exact = &exact.impact;
            if exact.normal.distance(impact.normal) < MARGIN
                && (exact.time - done).abs() * leg.length() < MARGIN
            {
                (impact.point, impact.normal) = (exact.point, exact.normal);
            }
            max_time
        });
        if !is_certain {
            impact.normal = exposed_normal(&self.obstacles.solids, &impact, leg);
        }
        Some((id, impact))
    }
}

//! Climbing a step: the character goes up, across and down again, and keeps that move if it ends on a low
//! ledge.

use super::controller::{CharacterController, HEIGHT_TOLERANCE};
use super::ground::{Ground, GroundSupport};
use super::mover::{MIN_PROGRESS, Mover};
use crate::DVec2;
use crate::geometry::{fast_max, fast_min};
use crate::memory::Fallible;
use crate::query;

/// How far ahead the height of a step is measured, at most.
const MEASURING_DISTANCE: f64 = 1.0;
/// How many hits above the step that measurement passes over.
const MAX_FALSE_HITS: usize = 8;

impl CharacterController {
    /// Gives the fraction of `run` made and the new floor, or else leaves the character where it is.
    pub fn step_up(&self, mover: &mut Mover, run: f64, ground: &Ground) -> Fallible<Option<(f64, Ground)>> {
        if self.step_height == 0.0 {
            return Ok(None);
        }
        if let Some(stepped) = self.step_up_by(mover, self.step_height, run, ground)? {
            return Ok(Some(stepped));
        }
        // At full height the character may run into a lintel, though it fits between that and the step.
        match self.measure_step(mover, run)? {
            Some(height) => self.step_up_by(mover, height, run, ground),
            None => Ok(None),
        }
    }

    /// How far the character must rise to be on what lies just ahead, if that is less than `step_height`. The
    /// character is cast down from that height, where it may be inside a lintel.
    fn measure_step(&self, mover: &mut Mover, run: f64) -> Fallible<Option<f64>> {
        let ahead = mover.position + self.right * fast_min(run.abs(), MEASURING_DISTANCE).copysign(run);
        let mut height = self.step_height;
        for _ in 0..MAX_FALSE_HITS {
            let Some(hit) = mover.first_blocker(ahead + self.up * height, self.up * -height)? else { break };
            height *= 1.0 - fast_max(hit.impact.time, 0.0);
            if height < 2.0 * MIN_PROGRESS {
                break;
            }
            let level = hit.impact.point.dot(self.up) - self.feet_height(mover, mover.position);
            if level <= self.step_height + HEIGHT_TOLERANCE {
                return Ok(Some(height));
            }
            // A concave outline has met the lintel from inside.
            height -= MIN_PROGRESS;
        }
        Ok(None)
    }

    fn step_up_by(
        &self,
        mover: &mut Mover,
        height: f64,
        run: f64,
        ground: &Ground,
    ) -> Fallible<Option<(f64, Ground)>> {
        let start = mover.checkpoint();
        let known = mover.result.blockers.len();
        mover.advance(self.up * height)?;
        let raised = mover.checkpoint();
        let fraction = mover.advance(self.right * run)?.unwrap_or(1.0);
        mover.result.blockers.truncate(known);
        if mover.has_progressed(raised)
            && let Some(ledge) = self.land(mover, height + self.snap + HEIGHT_TOLERANCE, f64::INFINITY)?
        {
            let mut base = self.feet_height(mover, start.position);
            if ground.support == GroundSupport::Ledge {
                base = fast_max(base, ground.point.dot(self.up));
            }
            if self.is_within_step(mover, ledge.point, self.right * -run.signum(), base, self.step_height) {
                return Ok(Some((fraction, ledge)));
            }
        }
        mover.rewind(start);
        Ok(None)
    }

    /// Whether a point of a ledge is at most `height` above the level `base`, or above the floor that lies
    /// beside the ledge in the direction `outwards`.
    pub fn is_within_step(
        &self,
        mover: &Mover,
        point: DVec2,
        outwards: DVec2,
        base: f64,
        height: f64,
    ) -> bool {
        if point.dot(self.up) - base <= height + HEIGHT_TOLERANCE {
            return true;
        }
        let beside = point + (outwards + self.up) * HEIGHT_TOLERANCE;
        let below = mover.obstacles.solids.raycast(beside, self.up * -(height + 3.0 * HEIGHT_TOLERANCE));
        below.is_some_and(|(_, ground)| self.is_floor(ground.normal))
    }

    /// The level of the character's lowest point, measured along `up`.
    pub fn feet_height(&self, mover: &Mover, position: DVec2) -> f64 {
        -query::extent_along(&mover.obstacles.mover.at(position), -self.up)
    }
}

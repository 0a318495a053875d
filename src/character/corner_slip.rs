//! Corner correction: a mover that only clips a corner is shifted sideways, so that it passes.
//!
//! The shift is measured exactly, so it also finds a doorway of the mover's own width. The mover is placed
//! beside the corner and a little ahead, and is cast back towards the corner. The cast ignores the far side
//! of the doorway, which the mover overlaps at the start and moves away from.

use super::mover::{Mover, is_same_normal};
use super::obstacles::Blocker;
use crate::DVec2;
use crate::geometry::normalize_or_zero;
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::memory::Fallible;

/// The least distance that the mover must be able to go on, after the shift.
const MIN_CLEARANCE: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct CornerSlip {
    pub max_shift: f64,
    /// For a walk, which slips only past ceilings, and only while it rises.
    pub up: Option<DVec2>,
}

impl Mover<'_> {
    /// Shifts the mover clear of the corner that has just blocked it, if the rule allows. Tells whether it
    /// did.
    pub fn slip_round_corner(&mut self, remaining: DVec2, rule: CornerSlip) -> Fallible<bool> {
        for index in 0..self.result.blockers.len() {
            let blocker = self.result.blockers[index];
            if let Some(forward) = rule.forward(&blocker, remaining)
                && self.shift_past(&blocker, forward, remaining, rule.max_shift)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shift_past(
        &mut self,
        blocker: &Blocker,
        forward: DVec2,
        remaining: DVec2,
        max_shift: f64,
    ) -> Fallible<bool> {
        let start = self.checkpoint();
        // A curve or a slanted edge has passed the corner only when the mover's middle has.
        let mut ahead = MIN_CLEARANCE;
        if !is_same_normal(blocker.normal(), -forward) {
            let centre = self.obstacles.mover.at(start.position).bounds().centre();
            ahead = ahead.max((blocker.impact.point - centre).dot(forward));
        }
        let mut shifts = [None, None];
        for (shift, side) in shifts.iter_mut().zip([forward.perp(), -forward.perp()]) {
            // A slip against the player's own steering would feel like a snag.
            if side.dot(remaining) > -MARGIN {
                let offset = side * (max_shift + MARGIN);
                let hit = self.first_blocker(start.position + offset + forward * ahead, -offset)?;
                *shift = hit.map(|hit| offset * (1.0 - hit.impact.time));
            }
        }
        if let [Some(first), Some(second)] = shifts
            && second.length_squared() < first.length_squared()
        {
            shifts.swap(0, 1);
        }
        for shift in shifts.into_iter().flatten() {
            if self.first_blocker(start.position, shift)?.is_none() {
                self.close_gap(shift, shift.length())?;
                if self.position != start.position
                    && self.first_blocker(self.position, forward * ahead)?.is_none()
                {
                    return Ok(true);
                }
                self.rewind(start);
            }
        }
        Ok(false)
    }
}

impl CornerSlip {
    /// The direction in which the mover is to pass the blocker, or `None` if it is not heading that way.
    fn forward(&self, blocker: &Blocker, remaining: DVec2) -> Option<DVec2> {
        let normal = blocker.normal();
        match self.up {
            Some(up) => (remaining.dot(up) > EPSILON && normal.dot(up) < -EPSILON).then_some(up),
            None if blocker.is_curved => Some(normalize_or_zero(remaining)),
            // A move that runs more along a wall than into it is not aimed at the wall's doorways.
            None => (-remaining.dot(normal) + MARGIN >= remaining.perp_dot(normal).abs()).then_some(-normal),
        }
    }
}

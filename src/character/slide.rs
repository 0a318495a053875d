//! Collide-and-slide: move as far as possible, then go on along whatever blocked the move.
//!
//! At each stop, the remaining motion is tried along every surface that the mover touches, and the first try
//! that makes progress is kept. The seam between two flush tiles offers a false surface, but a slide along it
//! makes no progress. Each try starts from the direction that the caller asked for, so the mover never
//! jitters.

use super::corner_slip::CornerSlip;
use super::mover::{MAX_SEGMENTS, Mover, is_same_normal};
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::memory::Fallible;

/// How many surfaces are tried at one stop.
const MAX_SURFACES: usize = 10;

/// The motion without its component into the surface that has this normal.
pub(super) fn project_onto_surface(motion: DVec2, normal: DVec2) -> DVec2 {
    let into = normal.dot(motion);
    if into < 0.0 { motion - normal * into } else { motion }
}

impl Mover<'_> {
    /// `deflect` takes the remaining motion and a surface's normal, and gives the motion along that surface.
    pub fn slide(&mut self, motion: DVec2, deflect: impl Fn(DVec2, DVec2) -> DVec2) -> Fallible {
        self.slide_or_slip(motion, deflect, None)
    }

    /// A slide that may also slip round one corner.
    pub fn slide_or_slip(
        &mut self,
        motion: DVec2,
        deflect: impl Fn(DVec2, DVec2) -> DVec2,
        mut slip: Option<CornerSlip>,
    ) -> Fallible {
        self.result.blockers.clear();
        let mut remaining = motion;
        let mut blocked_at = self.advance(motion)?;
        for _ in 0..MAX_SEGMENTS {
            let Some(fraction) = blocked_at else { break };
            remaining *= 1.0 - fraction;
            if let Some(rule) = slip
                && self.slip_round_corner(remaining, rule)?
            {
                slip = None;
                self.result.blockers.clear();
                blocked_at = self.advance(remaining)?;
            } else {
                blocked_at = self.advance_along_a_blocker(remaining, &deflect)?;
            }
        }
        if blocked_at.is_some() {
            self.touch_blockers(self.result.blockers.len(), remaining, None)?;
        }
        self.result.blockers.clear();
        Ok(())
    }

    /// Goes on along one of the blockers. Gives what `advance` gives for that segment, or `None` if no
    /// blocker leads anywhere.
    fn advance_along_a_blocker(
        &mut self,
        remaining: DVec2,
        deflect: &dyn Fn(DVec2, DVec2) -> DVec2,
    ) -> Fallible<Option<f64>> {
        let start = self.checkpoint();
        let mut tried = [DVec2::ZERO; MAX_SURFACES];
        // The number of blockers before `add_faces_at_corners`, once that has run.
        let mut hit_count = None;
        for attempt in 0..MAX_SURFACES {
            let normals = self.result.blockers.iter().map(|blocker| blocker.normal());
            let untried = normals
                .filter(|&normal| !tried[..attempt].iter().any(|&known| is_same_normal(known, normal)));
            // The surface that takes least away from the motion goes first.
            let best = untried.reduce(|a, b| if b.dot(remaining) > a.dot(remaining) { b } else { a });
            let Some(normal) = best else {
                if hit_count.is_some() {
                    break;
                }
                hit_count = Some(self.result.blockers.len());
                self.add_faces_at_corners(remaining)?;
                continue;
            };
            tried[attempt] = normal;
            let motion = deflect(remaining, normal);
            if motion.length_squared() < EPSILON * EPSILON {
                continue;
            }
            let known = self.result.blockers.len();
            let blocked_at = self.advance(motion)?;
            if blocked_at.is_none() || self.has_progressed(start) {
                self.touch_blockers(known, remaining, Some(normal))?;
                return Ok(blocked_at);
            }
            self.rewind(start);
        }
        if let Some(count) = hit_count {
            self.result.blockers.truncate(count);
        }
        self.touch_blockers(self.result.blockers.len(), remaining, None).map(|()| None)
    }
}

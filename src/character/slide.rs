//! Moves as far as it can go, sliding along what blocks it.
//!
//! Where it is stopped, it tries what is left of the motion along each surface that it touches, and takes
//! the first that gets anywhere. The seam between two flush tiles offers a false surface, but sliding along
//! that gets nowhere. Every leg gains ground on the motion that was asked for, so nothing jitters.

use super::mover::{MOST_LEGS, Mover, is_same_normal};
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::memory::Fallible;

const MOST_SURFACES: usize = 10;

/// What is left of a motion that has lost all that went into a surface.
#[inline]
pub(super) fn along(motion: DVec2, normal: DVec2) -> DVec2 {
    let into = normal.dot(motion);
    if into < 0.0 { motion - normal * into } else { motion }
}

impl Mover<'_> {
    /// `deflect` turns what is left of the motion at a surface with this normal.
    pub fn slide(&mut self, motion: DVec2, deflect: &dyn Fn(DVec2, DVec2) -> DVec2) -> Fallible {
        let (mut left, mut blocked_at) = (motion, self.advance(motion)?);
        for _ in 0..MOST_LEGS {
            let Some(done) = blocked_at else { break };
            left *= 1.0 - done;
            blocked_at = self.turn(left, deflect)?;
        }
        self.result.blockers.clear();
        Ok(())
    }

    /// Goes on along one of the blockers, if any leads anywhere. Gives what `advance` does for that leg.
    #[inline]
    fn turn(&mut self, left: DVec2, deflect: &dyn Fn(DVec2, DVec2) -> DVec2) -> Fallible<Option<f64>> {
        let start = self.mark();
        let (mut tried, mut struck) = ([DVec2::ZERO; MOST_SURFACES], None);
        for attempt in 0..MOST_SURFACES {
            // The surface that takes least away from the motion goes first.
            let normals = self.result.blockers.iter().map(|blocker| blocker.normal());
            let untried = normals
                .filter(|&normal| !tried[..attempt].iter().any(|&known| is_same_normal(known, normal)));
            let Some(normal) = untried.reduce(|a, b| if b.dot(left) > a.dot(left) { b } else { a }) else {
                if struck.is_some() {
                    break;
                }
                struck = Some(self.result.blockers.len());
                self.add_faces_at_corners(left)?;
                continue;
            };
            tried[attempt] = normal;
            let (motion, known) = (deflect(left, normal), self.result.blockers.len());
            if motion.length_squared() < EPSILON * EPSILON {
                continue;
            }
            let blocked_at = self.advance(motion)?;
            if blocked_at.is_none() || self.has_progressed(start) {
                self.touch_blockers(known, left, Some(normal))?;
                return Ok(blocked_at);
            }
            self.go_back(start);
        }
        self.result.blockers.truncate(struck.unwrap_or(usize::MAX));
        self.touch_blockers(self.result.blockers.len(), left, None).map(|()| None)
    }
}

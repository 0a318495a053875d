//! A collider in the middle of a move. It advances by one straight segment at a time, and records its path
//! and the surfaces that it touched.

use super::obstacles::{Blocker, NearbyObstacles};
use crate::broad_phase::BroadPhase;
use crate::geometry::Aabb;
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{MARGIN, REST_DEPTH, SKIN, max_seam_gap};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::seam::exposed_normal;
use crate::shape::{Parts, PlacedPart};
use crate::{ColliderId, DVec2};

/// A blocked segment that is shorter than this has made no progress.
pub(super) const MIN_PROGRESS: f64 = 100.0 * SKIN;
/// Bounds the work of one call, as when sliding round the inside of a finely traced bowl.
pub(super) const MAX_SEGMENTS: usize = 256;

/// A surface that blocked a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The collider that the surface belongs to.
    pub collider: ColliderId,
    /// Of length 1, pointing away from the surface.
    pub normal: DVec2,
    /// Which of the collider's parts it is.
    pub part: u32,
}

/// What a move has come to so far.
#[derive(Default)]
pub(crate) struct MoveResult {
    /// The start, each point where the direction changed, and where the mover is.
    pub path: Vec<DVec2>,
    pub touched: Vec<Touch>,
    /// The solids that the mover could not be pushed out of, in the order added.
    pub stuck: Vec<ColliderId>,
    /// What stopped the last segment. A nested sweep appends its blockers, and removes them again.
    pub(super) blockers: Vec<Blocker>,
}

impl MoveResult {
    #[inline]
    pub(super) fn restart(&mut self, position: DVec2) -> Fallible {
        self.path.clear();
        self.touched.clear();
        self.stuck.clear();
        self.blockers.clear();
        self.path.try_push(position)
    }

    /// Replaces the path with one through these points.
    pub fn set_path(&mut self, points: &[DVec2]) -> Fallible {
        self.path.clear();
        for point in points {
            if self.path.last() != Some(point) {
                self.path.try_push(*point)?;
            }
        }
        Ok(())
    }

    /// Records a surface once for each collider and normal, with the lowest part.
    pub(super) fn touch(&mut self, collider: ColliderId, normal: DVec2, part: u32) -> Fallible {
        let is_same = |known: &&mut Touch| known.collider == collider && is_same_normal(known.normal, normal);
        match self.touched.iter_mut().find(is_same) {
            Some(known) => known.part = known.part.min(part),
            None => self.touched.try_push(Touch { collider, normal, part })?,
        }
        Ok(())
    }

    /// Moves the collider to `end`.
    #[inline(always)]
    pub fn commit(
        &self,
        broad_phase: &mut BroadPhase,
        id: ColliderId,
        end: DVec2,
        first_floor: Option<ColliderId>,
    ) -> Fallible {
        if broad_phase.store.is_continuous {
            return self.commit_path(broad_phase, id, end, first_floor);
        }
        broad_phase.set_position(id.slot(), end);
        Ok(())
    }

    /// A continuous world also keeps the path, and the colliders that the move touched or that it started on,
    /// with which it reports no hit.
    fn commit_path(
        &self,
        broad_phase: &mut BroadPhase,
        id: ColliderId,
        end: DVec2,
        first_floor: Option<ColliderId>,
    ) -> Fallible {
        broad_phase.store.reserve_contacts(id.slot(), self.touched.len() + 1)?;
        broad_phase.travel(id.slot(), &self.path, end)?;
        for other in self.touched.iter().map(|touch| touch.collider).chain(first_floor) {
            broad_phase.store.add_contact(id.slot(), other);
        }
        Ok(())
    }
}

pub(super) struct Mover<'a> {
    pub obstacles: NearbyObstacles<'a>,
    pub position: DVec2,
    pub result: &'a mut MoveResult,
    /// Memory for `trial`. A trial has none of its own.
    pub trial_result: Option<&'a mut MoveResult>,
}

/// A point on the path to rewind to, if an attempt fails.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub position: DVec2,
    path_len: usize,
}

#[inline]
pub(super) fn is_same_normal(a: DVec2, b: DVec2) -> bool {
    a.distance_squared(b) < 1e-18
}

impl Mover<'_> {
    pub fn go_to(&mut self, position: DVec2) -> Fallible {
        if position != self.position {
            self.result.path.try_push(position)?;
            self.position = position;
        }
        Ok(())
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { position: self.position, path_len: self.result.path.len() }
    }

    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        debug_assert!(checkpoint.path_len <= self.result.path.len());
        self.position = checkpoint.position;
        self.result.path.truncate(checkpoint.path_len);
    }

    #[inline]
    pub fn has_progressed(&self, since: Checkpoint) -> bool {
        self.position.distance_squared(since.position) > MIN_PROGRESS * MIN_PROGRESS
    }

    /// A second mover among the same obstacles, to try a move whose result is then thrown away.
    pub fn trial(&mut self, position: DVec2) -> Fallible<Option<Mover<'_>>> {
        let Some(result) = self.trial_result.as_deref_mut() else { return Ok(None) };
        result.restart(position)?;
        Ok(Some(Mover { obstacles: self.obstacles, position, result, trial_result: None }))
    }

    /// Moves in a straight line. If the move is blocked, this appends the blockers and gives the fraction
    /// made.
    pub fn advance(&mut self, motion: DVec2) -> Fallible<Option<f64>> {
        let start = self.position;
        let first = self.result.blockers.len();
        // The motion is swept as it will be rounded, so that a continuous step may sweep the path again.
        let goal = start + motion;
        let motion = goal - start;
        if motion == DVec2::ZERO {
            return Ok(None);
        }
        self.obstacles.sweep(start, motion, &mut self.result.blockers)?;
        let hits =
            self.result.blockers[first..].iter().map(|blocker| (blocker.impact.time, blocker.normal()));
        let Some((time, normal)) = hits.reduce(|a, b| if b.0 < a.0 { b } else { a }) else {
            return self.go_to(goal).map(|()| None);
        };
        let gap = -normal.dot(motion) * time;
        if gap < -REST_DEPTH {
            self.move_if_clear(normal * -gap)?;
        }
        self.close_gap(motion * time, gap)?;
        Ok(Some(if self.position == start || time < 0.0 { 0.0 } else { time }))
    }

    /// Makes a move that ends in touch with a surface which is `gap` away.
    #[inline]
    pub fn close_gap(&mut self, motion: DVec2, gap: f64) -> Fallible {
        let start = self.position;
        // Closing a gap that only rounding left would creep along the surface in every frame.
        if gap > max_seam_gap(start.abs().max_element()) {
            self.go_to(snap_to_subpixel(start, start + motion, start + motion))
        } else {
            Ok(())
        }
    }

    /// Makes the whole move if nothing is in the way, and otherwise stays. Tells which.
    pub fn move_if_clear(&mut self, motion: DVec2) -> Fallible<bool> {
        let is_clear = self.first_blocker(self.position, motion)?.is_none();
        if is_clear {
            self.go_to(self.position + motion)?;
        }
        Ok(is_clear)
    }

    /// What a straight move from any position would touch first. It moves nothing.
    pub fn first_blocker(&mut self, from: DVec2, motion: DVec2) -> Fallible<Option<Blocker>> {
        let known = self.result.blockers.len();
        if motion != DVec2::ZERO {
            self.obstacles.sweep(from, motion, &mut self.result.blockers)?;
        }
        Ok(self
            .result
            .blockers
            .drain(known..)
            .reduce(|a, b| if b.impact.time < a.impact.time { b } else { a }))
    }

    /// Where a corner meets a corner, the inset decides which face the core hits, though the true outlines
    /// may slide along any face that ends there. This adds those faces as blockers.
    pub fn add_faces_at_corners(&mut self, motion: DVec2) -> Fallible {
        let blockers = &mut self.result.blockers;
        let mover = self.obstacles.mover.at(self.position);
        for index in 0..blockers.len() {
            let mut blocker = blockers[index];
            if blocker.is_certain {
                continue;
            }
            let point = blocker.impact.point;
            let near = Aabb::at(point).inflated(MARGIN);
            let mut add_faces = |part: &PlacedPart| {
                part.edges_near(&near).any(|index| {
                    let face = part.edge(index);
                    let normal = face.normal();
                    blocker.impact.normal = normal * -normal.dot(motion).signum();
                    !face.is_point()
                        && near.contains(face.closest_to(point))
                        && blockers.try_push(blocker).is_err()
                })
            };
            out_of_memory_if(
                self.obstacles.solids.any_near(&near, &mut add_faces)
                    || mover.any_near(&near, &mut add_faces),
            )?;
        }
        Ok(())
    }

    /// Moves the first `count` blockers into `touched`, less the false ones. The seam between two flush tiles
    /// offers a false surface, so a blocker at a corner counts only if the mover `followed` its surface, if a
    /// certain blocker has the same normal, or if no blocker is certain.
    pub fn touch_blockers(&mut self, count: usize, motion: DVec2, followed: Option<DVec2>) -> Fallible {
        for index in 0..count {
            let blockers = &self.result.blockers;
            let Blocker { id, impact, is_certain, .. } = blockers[index];
            let mut certain = blockers.iter().filter(|other| other.is_certain).peekable();
            let mut normal = impact.normal;
            if !is_certain && !followed.is_some_and(|followed| is_same_normal(followed, normal)) {
                if followed.is_none() && certain.peek().is_none() {
                    normal = exposed_normal(&self.obstacles.solids, &impact, motion);
                } else if !certain.any(|other| is_same_normal(other.normal(), normal)) {
                    continue;
                }
            }
            self.result.touch(id, normal, impact.part)?;
        }
        self.result.blockers.drain(..count);
        Ok(())
    }
}

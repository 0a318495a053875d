//! A mover on its way through a terrain, one straight leg at a time.

use super::obstacles::{Blocker, NearbyObstacles};
use crate::geometry::Aabb;
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{MARGIN, SKIN, max_seam_gap};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::seam::exposed_normal;
use crate::shape::{Parts, PlacedPart};
use crate::{ColliderId, DVec2};

/// A blocked leg that is shorter than this has got nowhere.
pub(super) const PROGRESS: f64 = 100.0 * SKIN;
/// Bounds the work of one call, as when sliding round the inside of a finely traced bowl.
pub(super) const MOST_LEGS: usize = 256;

/// A surface that blocked a move.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub id: ColliderId,
    pub normal: DVec2,
    pub part: u32,
}

/// What a call has come to so far. Its memory is reused.
#[derive(Default)]
pub(crate) struct MoveResult {
    /// The start, each place where the direction changed, and where the mover is.
    pub path: Vec<DVec2>,
    pub touched: Vec<Touch>,
    /// What holds a mover that could not be pushed out, in the order added.
    pub stuck: Vec<ColliderId>,
    pub(super) blockers: Vec<Blocker>,
}

impl MoveResult {
    /// Makes the path one through these places.
    pub fn set_path(&mut self, places: &[DVec2]) -> Fallible {
        self.path.clear();
        for place in places {
            if self.path.last() != Some(place) {
                self.path.try_push(*place)?;
            }
        }
        Ok(())
    }
}

pub(super) struct Mover<'a> {
    pub obstacles: NearbyObstacles<'a>,
    pub position: DVec2,
    pub result: &'a mut MoveResult,
}

/// A place on the path to go back to, if a try gets nowhere.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub position: DVec2,
    legs: usize,
}

#[inline]
pub(super) fn is_same_normal(a: DVec2, b: DVec2) -> bool {
    a.distance_squared(b) < 1e-18
}

impl Blocker {
    /// Of those with one normal, results name the collider added first, and its lowest part.
    pub fn comes_first(&self, other: &Self) -> bool {
        if self.id == other.id { self.impact.part < other.impact.part } else { self.id < other.id }
    }

    #[inline]
    pub fn normal(&self) -> DVec2 {
        self.impact.normal
    }
}

impl Mover<'_> {
    pub fn go_to(&mut self, place: DVec2) -> Fallible {
        if place != self.position {
            self.result.path.try_push(place)?;
            self.position = place;
        }
        Ok(())
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { position: self.position, legs: self.result.path.len() }
    }

    #[inline]
    pub fn go_back(&mut self, mark: Mark) {
        self.position = mark.position;
        self.result.path.truncate(mark.legs);
    }

    #[inline]
    pub fn has_progressed(&self, mark: Mark) -> bool {
        self.position.distance_squared(mark.position) > PROGRESS * PROGRESS
    }

    /// Moves straight on. If it is blocked, this appends the blockers and gives the share of the move made.
    pub fn advance(&mut self, motion: DVec2) -> Fallible<Option<f64>> {
        let (start, first) = (self.position, self.result.blockers.len());
        // Sweeping the move as it will be rounded makes the path safe to sweep again, in a continuous step.
        let goal = start + motion;
        let motion = goal - start;
        if motion == DVec2::ZERO {
            return Ok(None);
        }
        self.obstacles.sweep(start, motion, &mut self.result.blockers)?;
        let touches =
            self.result.blockers[first..].iter().map(|blocker| (blocker.impact.time, blocker.normal()));
        let Some((time, normal)) = touches.reduce(|a, b| if b.0 < a.0 { b } else { a }) else {
            return self.go_to(goal).map(|()| None);
        };
        let gap = -normal.dot(motion) * time;
        if gap < -0.25 * SKIN {
            self.lift(normal * -gap)?;
        }
        self.close_gap(motion * time, gap)?;
        Ok(Some(if self.position == start || time < 0.0 { 0.0 } else { time }))
    }

    /// Makes a move that ends in touch with a surface which is `gap` away.
    #[inline]
    pub fn close_gap(&mut self, motion: DVec2, gap: f64) -> Fallible {
        let (start, stop) = (self.position, self.position + motion);
        // Closing one that only rounding left would creep along the surface in every frame.
        if gap > max_seam_gap(start.abs().max_element()) {
            self.go_to(snap_to_subpixel(start, stop, stop))
        } else {
            Ok(())
        }
    }

    /// Gives the core its room back, if nothing is in the way.
    #[cold]
    fn lift(&mut self, motion: DVec2) -> Fallible {
        let known = self.result.blockers.len();
        self.obstacles.sweep(self.position, motion, &mut self.result.blockers)?;
        if self.result.blockers.len() == known {
            self.go_to(self.position + motion)?;
        }
        self.result.blockers.truncate(known);
        Ok(())
    }

    /// Where corner meets corner, the skin decides which face is struck, though the true outlines may slide
    /// along any that ends there. This adds those as blockers.
    pub fn add_faces_at_corners(&mut self, motion: DVec2) -> Fallible {
        let (blockers, mover) = (&mut self.result.blockers, self.obstacles.mover.at(self.position));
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

    /// Records a surface once for each collider and normal, with the lowest part.
    pub fn touch(&mut self, id: ColliderId, normal: DVec2, part: u32) -> Fallible {
        match self
            .result
            .touched
            .iter_mut()
            .find(|known| known.id == id && is_same_normal(known.normal, normal))
        {
            Some(known) => known.part = known.part.min(part),
            None => self.result.touched.try_push(Touch { id, normal, part })?,
        }
        Ok(())
    }

    /// Records those of the first `count` blockers that are real, and drops them. The seam between two flush
    /// tiles offers a false surface, so an uncertain one counts only if the mover went along it, or has
    /// nothing else.
    pub fn touch_blockers(&mut self, count: usize, motion: DVec2, followed: Option<DVec2>) -> Fallible {
        for index in 0..count {
            let (blocker, blockers) = (&self.result.blockers[index], &self.result.blockers);
            let (id, mut normal, part) = (blocker.id, blocker.normal(), blocker.impact.part);
            if !blocker.is_certain {
                match followed {
                    Some(followed) if is_same_normal(followed, normal) => {}
                    None if !blockers.iter().any(|other| other.is_certain) => {
                        normal = exposed_normal(&self.obstacles.solids, &blocker.impact, motion)
                    }
                    _ if blockers
                        .iter()
                        .any(|other| other.is_certain && is_same_normal(other.normal(), normal)) => {}
                    _ => continue,
                }
            }
            self.touch(id, normal, part)?;
        }
        self.result.blockers.drain(..count);
        Ok(())
    }
}

//! A mover on its way through a terrain, one straight leg at a time.

use super::terrain::{Blocker, Terrain};
use crate::geometry::Aabb;
use crate::geometry::rounding::tidy;
use crate::geometry::tolerance::{SKIN, SLACK, crack};
use crate::memory::{Fallible, Grow, unless_stopped};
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
pub(crate) struct Log {
    /// The start, each place where the direction changed, and where the mover is.
    pub path: Vec<DVec2>,
    pub touched: Vec<Touch>,
    /// What holds a mover that could not be pushed out, in the order added.
    pub stuck: Vec<ColliderId>,
    pub(super) blockers: Vec<Blocker>,
}

impl Log {
    /// Makes the path one through these places.
    #[inline(never)]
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
    pub terrain: Terrain<'a>,
    pub position: DVec2,
    pub log: &'a mut Log,
}

/// A place on the path to go back to, if a try gets nowhere.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub position: DVec2,
    legs: usize,
}

#[inline(always)]
pub(super) fn is_same_normal(a: DVec2, b: DVec2) -> bool {
    a.distance_squared(b) < 1e-18
}

impl Blocker {
    /// Of those with one normal, results name the collider added first, and its lowest part.
    pub fn comes_first(&self, other: &Self) -> bool {
        if self.id == other.id { self.impact.part < other.impact.part } else { self.id < other.id }
    }

    #[inline(always)]
    pub fn normal(&self) -> DVec2 {
        self.impact.normal
    }
}

impl Mover<'_> {
    #[inline(never)]
    pub fn go_to(&mut self, place: DVec2) -> Fallible {
        if place != self.position {
            self.log.path.try_push_inline(place)?;
            self.position = place;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark { position: self.position, legs: self.log.path.len() }
    }

    #[inline(always)]
    pub fn go_back(&mut self, mark: Mark) {
        self.position = mark.position;
        self.log.path.truncate(mark.legs);
    }

    #[inline(always)]
    pub fn has_progressed(&self, mark: Mark) -> bool {
        self.position.distance_squared(mark.position) > PROGRESS * PROGRESS
    }

    /// Moves straight on. If it is blocked, this appends the blockers and gives the share of the move made.
    #[inline(never)]
    pub fn advance(&mut self, motion: DVec2) -> Fallible<Option<f64>> {
        let (start, first) = (self.position, self.log.blockers.len());
        // Sweeping the move as it will be rounded makes the path safe to sweep again, in a continuous step.
        let goal = start + motion;
        let motion = goal - start;
        if motion == DVec2::ZERO {
            return Ok(None);
        }
        self.terrain.sweep(start, motion, &mut self.log.blockers)?;
        let touches =
            self.log.blockers[first..].iter().map(|blocker| (blocker.impact.time, blocker.normal()));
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
    #[inline(always)]
    pub fn close_gap(&mut self, motion: DVec2, gap: f64) -> Fallible {
        let (start, stop) = (self.position, self.position + motion);
        // Closing one that only rounding left would creep along the surface in every frame.
        if gap > crack(start.abs().max_element()) { self.go_to(tidy(start, stop, stop)) } else { Ok(()) }
    }

    /// Gives the core its room back, if nothing is in the way.
    #[cold]
    fn lift(&mut self, motion: DVec2) -> Fallible {
        let known = self.log.blockers.len();
        self.terrain.sweep(self.position, motion, &mut self.log.blockers)?;
        if self.log.blockers.len() == known {
            self.go_to(self.position + motion)?;
        }
        self.log.blockers.truncate(known);
        Ok(())
    }

    /// Where corner meets corner, the skin decides which face is struck, though the true outlines may slide
    /// along any that ends there. This adds those as blockers.
    #[inline(never)]
    pub fn add_faces_at_corners(&mut self, motion: DVec2) -> Fallible {
        let (blockers, mover) = (&mut self.log.blockers, self.terrain.mover.at(self.position));
        for index in 0..blockers.len() {
            let mut blocker = blockers[index];
            if blocker.is_certain {
                continue;
            }
            let point = blocker.impact.point;
            let near = Aabb::at(point).grown(SLACK);
            let mut add_faces = |part: &PlacedPart| {
                part.edges_near(&near).any(|index| {
                    let face = part.edge(index);
                    let normal = face.normal();
                    blocker.impact.normal = normal * -normal.dot(motion).signum();
                    !face.is_point()
                        && near.holds(face.closest_to(point))
                        && blockers.try_push(blocker).is_err()
                })
            };
            unless_stopped(
                self.terrain.solids.any_near(&near, &mut add_faces) || mover.any_near(&near, &mut add_faces),
            )?;
        }
        Ok(())
    }

    /// Records a surface once for each collider and normal, with the lowest part.
    #[inline(never)]
    pub fn touch(&mut self, id: ColliderId, normal: DVec2, part: u32) -> Fallible {
        match self.log.touched.iter_mut().find(|known| known.id == id && is_same_normal(known.normal, normal))
        {
            Some(known) => known.part = known.part.min(part),
            None => self.log.touched.try_push_inline(Touch { id, normal, part })?,
        }
        Ok(())
    }

    /// Records those of the first `count` blockers that are real, and drops them. The seam between two flush
    /// tiles offers a false surface, so an uncertain one counts only if the mover went along it, or has
    /// nothing else.
    #[inline(never)]
    pub fn touch_blockers(&mut self, count: usize, motion: DVec2, followed: Option<DVec2>) -> Fallible {
        for index in 0..count {
            let (blocker, blockers) = (&self.log.blockers[index], &self.log.blockers);
            let (id, mut normal, part) = (blocker.id, blocker.normal(), blocker.impact.part);
            if !blocker.is_certain {
                match followed {
                    Some(followed) if is_same_normal(followed, normal) => {}
                    None if !blockers.iter().any(|other| other.is_certain) => {
                        normal = exposed_normal(&self.terrain.solids, &blocker.impact, motion)
                    }
                    _ if blockers
                        .iter()
                        .any(|other| other.is_certain && is_same_normal(other.normal(), normal)) => {}
                    _ => continue,
                }
            }
            self.touch(id, normal, part)?;
        }
        self.log.blockers.drain(..count);
        Ok(())
    }
}

//! The shortest move that frees a whole shape from everything round it.
//!
//! After that move some vertex touches some edge, so it lies on one of the tracks in `track`. The tracks
//! are walked together, always at the point nearest to no move at all, until one such point is free. A
//! blocked point usually proves a whole region blocked (see `proof`), and the walk jumps to its far side.

mod proof;
mod track;
mod tracks;

use super::meetings::any_part_pair;
use super::overlaps;
use super::rounding::{nudge, tidy};
use crate::geometry::{Aabb, BoxTree, Queue, unit};
use crate::limits::MAX_REACH;
use crate::shape::Placed;
use crate::{Cause, DVec2, Error};
use proof::Proof;
use track::Track;

/// The work that one call may do, counted in tracks and edges looked at, so that every host gives up alike.
const BUDGET: usize = 30_000_000;
/// Proofs are tried latest first, and old ones seldom help.
const PROOFS_KEPT: usize = 32;

/// In pixels: the most by which an escape may be longer than the shortest.
const LOOK_AHEAD: f64 = 1e-3;

/// How the caller will apply the move, which decides how it is rounded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Landing {
    /// By setting the position.
    Position,
    /// By adding a unit normal times a depth.
    NormalAndDepth,
}

/// A move that frees the shape.
pub(crate) struct Escape {
    pub position: DVec2,
    pub normal: DVec2,
    pub depth: f64,
}

struct Budget(usize);

impl Budget {
    fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.0 = self.0.checked_sub(work).ok_or_else(|| Error::from(Cause::TooIntricate))?;
        Ok(())
    }
}

struct Search<'a> {
    mover: &'a Placed<'a>,
    landing: Landing,
    obstacles: Vec<Placed<'a>>,
    tree: BoxTree,
    proofs: Vec<Proof>,
    /// More than rounding can move a point here.
    nudge: f64,
    budget: Budget,
}

/// The mover must start in a hit. `gather` gives at least the obstacles that touch a box.
#[inline(never)]
pub(crate) fn push_out<'a>(
    mover: &'a Placed<'a>,
    landing: Landing,
    gather: &dyn Fn(&Aabb) -> Vec<Placed<'a>>,
) -> Result<Escape, Error> {
    let (tree, budget) = (BoxTree::default(), Budget(BUDGET));
    let mut search = Search { mover, landing, obstacles: vec![], tree, proofs: vec![], nudge: 0.0, budget };
    // Most overlaps are shallow, and a short search meets few edges however large the outlines are.
    let (mut searched, mut radius) = (0.0, 4.0);
    while searched < 4.0 * MAX_REACH {
        let around = mover.bounds().grown(radius + 1.0);
        search.nudge = nudge(around.magnitude());
        search.obstacles = gather(&around);
        let obstacles = &search.obstacles;
        search.tree.rebuild(&mut (0..obstacles.len() as u32), &|index| obstacles[index as usize].bounds());
        if let Some(escape) = search.walk(searched, radius)? {
            return Ok(escape);
        }
        (searched, radius) = (radius, radius * 3.0);
    }
    Err(Cause::TooIntricate.into())
}

impl Search<'_> {
    /// Looks among the moves whose length is between the two radii.
    fn walk(&mut self, searched: f64, radius: f64) -> Result<Option<Escape>, Error> {
        let mut tracks = tracks::between(self.mover, &self.obstacles, searched, radius, &mut self.budget)?;
        let (mut queue, mut crossings) = (Queue::default(), None);
        for (index, track) in tracks.iter().enumerate() {
            queue.push(track.here().length(), index);
        }
        while let Some(index) = queue.pop() {
            self.budget.spend(PROOFS_KEPT / 2)?;
            let track = &mut tracks[index];
            if !self.skip_proven(track) {
                if let Some(proof) = self.prove_blocked(track.here())? {
                    self.proofs.push(proof);
                    self.skip_proven(track);
                } else if let Some(escape) = self.try_near(track) {
                    return Ok(Some(escape));
                } else {
                    // Nothing can change before another track crosses this one.
                    tracks[index].progress = self.next_crossing(&tracks, index, &mut crossings)?;
                }
            }
            let track = &tracks[index];
            if track.progress <= 1.0 && track.here().length() <= radius {
                queue.push(track.here().length(), index);
            }
        }
        Ok(None)
    }

    /// Moves the track on past what is known to be blocked, and tells whether there was any.
    #[inline(never)]
    fn skip_proven(&self, track: &mut Track) -> bool {
        let start = track.progress;
        let recent = &self.proofs[self.proofs.len().saturating_sub(PROOFS_KEPT)..];
        while track.progress <= 1.0 {
            let here = track.here();
            let Some(proof) = recent.iter().rev().find(|proof| proof.covers(here, self.nudge)) else { break };
            track.progress = proof.exit(track).max(track.progress + 4.0 * f64::EPSILON);
        }
        track.progress > start
    }

    fn prove_blocked(&mut self, shift: DVec2) -> Result<Option<Proof>, Error> {
        let moved = self.mover.at(self.mover.position + shift);
        let (mut found, mut work) = (None, 0);
        self.tree.near(&moved.bounds()).any(|index| {
            any_part_pair(&moved, &self.obstacles[index], &mut |a, b| {
                work += 4;
                found = proof::find(a, b, shift, self.nudge, &mut work);
                found.is_some()
            })
        });
        // With no proof, the exact tests that follow go over the same edges again.
        self.budget.spend(work * if found.is_some() { 3 } else { 9 })?;
        Ok(found)
    }

    /// The track's point if it is free, or else one just beyond, where only rounding can have blocked it.
    fn try_near(&self, track: &Track) -> Option<Escape> {
        let ahead = |by: f64| self.try_at(&Track { progress: track.progress + by, ..*track });
        ahead(0.0).or_else(|| {
            // In a narrow wedge or a cusp, the free room opens only slowly along the track.
            let farthest = LOOK_AHEAD / track.at(0.0).distance(track.at(1.0)).max(LOOK_AHEAD);
            let fallback = ahead(farthest)?;
            [1e-6, 1e-4, 1e-2].into_iter().find_map(|share| ahead(farthest * share)).or(Some(fallback))
        })
    }

    #[inline(never)]
    fn try_at(&self, track: &Track) -> Option<Escape> {
        let start = self.mover.position;
        let exact = start + track.here();
        for place in [tidy(start, exact, exact), exact + track.normal() * self.nudge] {
            let (normal, depth) = (unit(place - start), place.distance(start));
            let position = if self.landing == Landing::Position { place } else { start + normal * depth };
            let moved = self.mover.at(position);
            if !self.tree.near(&moved.bounds()).any(|index| overlaps(&moved, &self.obstacles[index])) {
                return Some(Escape { position, normal, depth });
            }
        }
        None
    }

    fn next_crossing(
        &mut self,
        tracks: &[Track],
        index: usize,
        tree: &mut Option<BoxTree>,
    ) -> Result<f64, Error> {
        let tree = tree.get_or_insert_with(|| {
            let mut tree = BoxTree::default();
            tree.rebuild(&mut (0..tracks.len() as u32), &|index| tracks[index as usize].bounds());
            tree
        });
        let track = &tracks[index];
        let mut next = f64::INFINITY;
        for other in tree.near(&track.bounds()) {
            self.budget.spend(4)?;
            track.for_each_crossing(&tracks[other], self.nudge, &mut |progress| {
                if progress > track.progress + 1e-13 && progress < next {
                    next = progress;
                }
            });
        }
        Ok(next)
    }
}

//! The general search for the shortest way out.
//!
//! After that move some vertex touches some edge, so it lies on one of the tracks in `track`. The tracks
//! are walked together, always at the point nearest to no move at all, until one such point is free. A
//! blocked point usually proves a whole region blocked (see `proof`), and the walk jumps to its far side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::escape::{Escape, Landing};
use super::proof::{self, Proof};
use super::track::Track;
use super::tracks;
use crate::geometry::tolerance::{NOISE, nudge};
use crate::geometry::{Aabb, BoxTree};
use crate::limits::MAX_REACH;
use crate::memory::{Grow, try_collect};
use crate::query::dispatch;
use crate::shape::{Parts, Placed, PlacedPart};
use crate::{DVec2, Error};

/// Proofs are tried latest first, and old ones seldom help.
const PROOFS_KEPT: usize = 32;

/// In pixels: the most by which an escape may be longer than the shortest.
const LOOK_AHEAD: f64 = 1e-3;

/// Looks ever farther, in rounds. Most overlaps are shallow, and a short search meets few edges however large
/// the outlines are. It borrows nothing between rounds, so that its caller can gather obstacles for each.
pub(crate) struct Search {
    landing: Landing,
    limit: f64,
    /// The next round looks among the moves whose length is between these two.
    searched: f64,
    radius: f64,
    proofs: Vec<Proof>,
    budget: Budget,
}

impl Search {
    /// The mover must start in a hit. No move longer than `limit` is looked at.
    pub fn new(landing: Landing, limit: f64) -> Self {
        let limit = limit.min(4.0 * MAX_REACH) + NOISE;
        Self {
            landing,
            limit,
            searched: 0.0,
            radius: limit.min(4.0),
            proofs: Vec::new(),
            budget: Budget::FULL,
        }
    }

    /// The box whose obstacles the next round needs, if there is one.
    pub fn next_region(&self, mover: &Placed) -> Option<Aabb> {
        (self.searched < self.limit).then(|| mover.bounds().grown(self.radius + 1.0))
    }

    /// How long the next round's moves are at most.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// `allows` may refuse a position that is free.
    pub fn round(
        &mut self,
        mover: &Placed,
        obstacles: &[PlacedPart],
        allows: &dyn Fn(DVec2) -> bool,
    ) -> Result<Option<Escape>, Error> {
        let (searched, radius) = (self.searched, self.radius);
        (self.searched, self.radius) = (radius, self.limit.min(radius * 3.0));
        let mut round = Round {
            mover,
            landing: self.landing,
            obstacles,
            tree: BoxTree::counting(obstacles.len(), &|index| obstacles[index as usize].bounds)?,
            allows,
            proofs: &mut self.proofs,
            nudge: nudge(mover.bounds().grown(radius + 1.0).magnitude()),
            budget: &mut self.budget,
        };
        round.walk(searched, radius)
    }
}

struct Round<'a> {
    mover: &'a Placed<'a>,
    landing: Landing,
    obstacles: &'a [PlacedPart<'a>],
    tree: BoxTree,
    allows: &'a dyn Fn(DVec2) -> bool,
    proofs: &'a mut Vec<Proof>,
    /// More than rounding can move a point here.
    nudge: f64,
    budget: &'a mut Budget,
}

impl Round<'_> {
    /// Looks among the moves whose length is between the two radii.
    fn walk(&mut self, searched: f64, radius: f64) -> Result<Option<Escape>, Error> {
        let mut tracks = tracks::between(self.mover, self.obstacles, searched, radius, self.budget)?;
        // The bits of floats that are not negative sort as the floats do.
        let entry = |track: &Track, index: usize| Reverse((track.here().length().to_bits(), index));
        let entries = try_collect(tracks.iter().enumerate().map(|(index, track)| entry(track, index)))?;
        let (mut queue, mut crossings) = (BinaryHeap::from(entries), None);
        while let Some(Reverse((_, index))) = queue.pop() {
            self.budget.spend(PROOFS_KEPT / 2)?;
            let track = &mut tracks[index];
            if !self.skip_proven(track) {
                if let Some(proof) = self.prove_blocked(track.here())? {
                    self.proofs.try_push(proof)?;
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
                queue.push(entry(track, index));
            }
        }
        Ok(None)
    }

    /// Moves the track on past what is known to be blocked, and tells whether there was any.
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
            let still = &self.obstacles[index];
            moved.any_near(&still.bounds, &mut |moving| {
                work += 4;
                found = proof::find(moving, still, shift, self.nudge, &mut work);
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

    fn try_at(&self, track: &Track) -> Option<Escape> {
        let is_free = |position: DVec2| {
            let moved = self.mover.at(position);
            let hits = |still: &PlacedPart| {
                moved.any_near(&still.bounds, &mut |part| dispatch::overlaps(part, still))
            };
            !self.tree.near(&moved.bounds()).any(|index| hits(&self.obstacles[index]))
                && (self.allows)(position)
        };
        self.landing.land(self.mover.position, track.here(), track.normal() * self.nudge, &is_free)
    }

    fn next_crossing(
        &mut self,
        tracks: &[Track],
        index: usize,
        tree: &mut Option<BoxTree>,
    ) -> Result<f64, Error> {
        let tree = match tree {
            Some(tree) => tree,
            None => tree.insert(BoxTree::counting(tracks.len(), &|index| tracks[index as usize].bounds())?),
        };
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

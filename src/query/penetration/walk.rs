//! Finds the shortest free move in a ring of moves.
//!
//! After that move some vertex touches some edge, so it lies on one of the tracks in `track`. The tracks
//! are walked together, always at the point nearest to no move at all, until one such point is free. A
//! blocked point usually proves a whole region blocked (see `proof`), and the walk jumps to its far side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::escape::{Escape, Landing};
use super::features::{Descent, Feature, Features};
use super::known::Known;
use super::proof::{self, Proof};
use super::track::{Course, Track};
use super::tracks::Ring;
use crate::geometry::tolerance::{NOISE, SLACK};
use crate::geometry::{Aabb, BoxTree};
use crate::memory::{Grow, OutOfMemory, unless_stopped};
use crate::query::dispatch;
use crate::shape::{Parts, Placed, PlacedPart};
use crate::{Cause, DVec2, Error};

/// What a turn in the queue costs, against looking at an edge.
const TURN_COST: usize = 12;
/// And a look along a track for an exact fit.
const EXACT_FIT_COST: usize = 100;

/// In pixels: the most by which an escape may be longer than the shortest.
const LOOK_AHEAD: f64 = 1e-3;

/// In pixels. Its multiples add to whole coordinates with no rounding.
const FINE_GRID: f64 = 1.0 / (1 << 20) as f64;

/// How many pairs of edges are tried at random, for a proof that is to cover a whole cell of a raster.
const TRIES: usize = 300;

pub(super) struct Walk<'a> {
    pub mover: &'a Placed<'a>,
    pub landing: Landing,
    /// The mover's, and the obstacles'.
    pub sides: &'a [Features; 2],
    pub obstacles: &'a [PlacedPart<'a>],
    pub tree: BoxTree,
    pub allows: &'a dyn Fn(DVec2) -> bool,
    pub proofs: &'a mut Known,
    /// More than rounding can move a point here.
    pub nudge: f64,
    pub budget: Budget<'a>,
}

impl Walk<'_> {
    /// Looks among the moves of the ring.
    pub fn through(&mut self, ring: &Ring) -> Result<Option<Escape>, Error> {
        let (mut tracks, mut queue, mut crossings) = (Vec::new(), BinaryHeap::new(), None);
        let was_stopped =
            ring.any_track(self.sides, &self.budget, false, &mut |track| tracks.try_push(*track).is_err());
        self.check_budget(0)?;
        unless_stopped(was_stopped)?;
        queue.try_reserve(tracks.len()).map_err(|_| OutOfMemory)?;
        let mut waiting = 0..tracks.len();
        loop {
            for index in waiting {
                let (track, length) = (&tracks[index], tracks[index].here().length());
                if track.progress <= 1.0 && length <= ring.outer {
                    // The bits of floats that are not negative sort as the floats do.
                    queue.push(Reverse((length.to_bits(), track.rank, index)));
                }
            }
            let Some(Reverse((_, _, index))) = queue.pop() else { return Ok(None) };
            let track = &mut tracks[index];
            if let Some(proof) = self.proof_at(track.here(), self.nudge)? {
                track.progress = proof.exit(track).max(track.progress + 4.0 * f64::EPSILON);
            } else if let Some(escape) = self.try_near(track).or_else(|| self.try_exact_fit(track)) {
                return Ok(Some(escape));
            } else {
                // Nothing can change before another track crosses this one.
                tracks[index].progress = self.next_crossing(&tracks, index, &mut crossings)?;
            }
            waiting = index..index + 1;
        }
    }

    /// A proof, known or new, that the moves within the margin of this one are blocked.
    #[inline(never)]
    pub fn proof_at(&mut self, shift: DVec2, margin: f64) -> Result<Option<Proof>, Error> {
        let mut work = 0;
        let mut found = self.proofs.covering(shift, margin, &mut work);
        self.check_budget(TURN_COST + work / 4)?;
        if found.is_none() {
            found = self.prove_blocked(shift, margin);
            if let Some(proof) = found {
                self.proofs.add(proof)?;
            }
        }
        Ok(found)
    }

    #[inline(never)]
    pub fn check_budget(&self, work: usize) -> Result<(), Error> {
        if self.budget.spend(work) { Ok(()) } else { Err(Cause::TooIntricate.into()) }
    }

    fn prove_blocked(&self, shift: DVec2, margin: f64) -> Option<Proof> {
        let (mut found, mut extent, before) = (None, 0.0, self.budget.spent.get());
        let test = &mut |moving: &Feature, still: &Feature| {
            self.budget.spend(3);
            found = proof::of_edges(moving, still, shift, margin);
            if found.is_some() {
                extent = moving.length().min(still.length());
            }
            found.is_some()
        };
        let [moving, still] = self.sides;
        // Among long edges, a descent can spend long on boxes that meet, where a few tries find a crossing.
        let mut tries = (0..if margin > SLACK { TRIES } else { 0 }).map(|step| before + step);
        if !tries.any(|step| {
            moving.any_one(step).zip(still.any_one(step.wrapping_mul(step))).is_some_and(|(a, b)| test(a, b))
        }) {
            let (trees, near) = ([&moving.edges, &still.edges], Aabb::at(shift));
            Descent {
                sides: self.sides,
                trees,
                are_both_edges: true,
                near,
                is_wanted: &|_| true,
                test,
                budget: &self.budget,
            }
            .any_under([trees[0].root(), trees[1].root()]);
        }
        // A short edge of a finely traced outline stays crossed over only a thin region.
        if found.is_none() || extent * 200.0 < self.mover.bounds().size().min_element() {
            self.any_pair(self.mover.position + shift, &mut |moved, still| {
                let proof = proof::of_parts(moved, still, shift, extent, &self.budget);
                proof.filter(|proof| proof.covers(shift, margin)).map(|proof| found = Some(proof)).is_some()
            });
        }
        if found.is_none() {
            // The exact tests that follow go over the same edges again.
            self.budget.spend((self.budget.spent.get() - before).saturating_mul(4));
        }
        found
    }

    /// Stops, with true, at the first two parts whose boxes touch and that pass the test.
    #[inline(never)]
    fn any_pair(&self, position: DVec2, test: &mut dyn FnMut(&PlacedPart, &PlacedPart) -> bool) -> bool {
        let moved = self.mover.at(position);
        self.tree.near(&moved.bounds()).any(|index| {
            let still = &self.obstacles[index];
            moved.any_near(&still.bounds, &mut |part| test(part, still))
        })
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
        let step = track.normal() * self.nudge;
        self.landing.land(self.mover.position, track.here(), step, &|position| self.is_free(position))
    }

    /// A slanting gap with no room to spare is free only at those points of the track that floats can name.
    /// Where the outlines have round numbers, a fine binary grid has such points at short intervals.
    fn try_exact_fit(&self, track: &Track) -> Option<Escape> {
        let (start, along) = (self.mover.position, track.span.direction());
        if matches!(track.course, Course::Arc { .. }) || along.abs().min_element() < NOISE {
            return None;
        }
        let (stride, here) = (along / along.abs().max_element(), (start + track.here()) / FINE_GRID);
        let lead = if stride.x.abs() == 1.0 { here.x * stride.x } else { here.y * stride.y };
        let first = here + stride * ((lead + 0.5).floor() - lead);
        self.budget.spend(EXACT_FIT_COST);
        for step in 0..(LOOK_AHEAD / FINE_GRID / 2.0) as u32 {
            let point = first + stride * f64::from(step);
            let on_grid = (point + 0.5).floor();
            if (point - on_grid).abs().max_element() * FINE_GRID < self.nudge {
                let place = on_grid * FINE_GRID;
                if !self.is_free(place) {
                    break;
                }
                let escape = self.landing.aim(start, place);
                if escape.position == place {
                    return Some(escape);
                }
            }
        }
        None
    }

    fn is_free(&self, position: DVec2) -> bool {
        !self.any_pair(position, &mut dispatch::overlaps) && (self.allows)(position)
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
            self.budget.spend(4);
            track.for_each_crossing(&tracks[other], self.nudge, &mut |progress| {
                if progress > track.progress + 1e-13 && progress < next {
                    next = progress;
                }
            });
        }
        Ok(next)
    }
}

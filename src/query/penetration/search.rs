//! The general search for the shortest way out.
//!
//! After that move some vertex touches some edge, so it lies on one of the tracks in `track`. The tracks
//! are walked together, always at the point nearest to no move at all, until one such point is free. A
//! blocked point usually proves a whole region blocked (see `proof`), and the walk jumps to its far side.
//! Where there are many edges, a `raster` first rules out all but the moves near the way out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::escape::{Escape, Landing};
use super::known::Known;
use super::proof::{self, Proof};
use super::raster::Raster;
use super::track::{Course, Track};
use super::tracks;
use crate::geometry::tolerance::{NOISE, nudge};
use crate::geometry::{Aabb, BoxTree};
use crate::limits::MAX_REACH;
use crate::memory::try_collect;
use crate::query::dispatch;
use crate::shape::{Parts, Placed, PlacedPart};
use crate::{DVec2, Error};

/// What a turn in the queue costs, against looking at an edge.
const TURN_COST: usize = 12;

/// In pixels: the most by which an escape may be longer than the shortest.
const LOOK_AHEAD: f64 = 1e-3;

/// In pixels. Its multiples add to whole coordinates with no rounding.
const FINE_GRID: f64 = 1.0 / (1 << 20) as f64;

/// In pixels: how far the first round looks.
const FIRST_RADIUS: f64 = 4.0;

/// Looks ever farther, in rounds. Most overlaps are shallow, and a short search meets few edges however large
/// the outlines are. It borrows nothing between rounds, so that its caller can gather obstacles for each.
pub(crate) struct Search {
    landing: Landing,
    limit: f64,
    /// The next round looks among the moves whose length is between these two.
    searched: f64,
    radius: f64,
    proofs: Known,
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
            radius: limit.min(FIRST_RADIUS),
            proofs: Known::default(),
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
        let (mut searched, radius) = (self.searched, self.radius);
        (self.searched, self.radius) = (radius, self.limit.min(radius * 3.0));
        let (mut raster, mut step) = (None, radius);
        if Raster::pays(mover, obstacles, radius, searched == 0.0) {
            raster = Some(Raster::new(mover, obstacles, radius)?);
        }
        // It proves nothing of shapes that are all thinner than a cell.
        let least_depth = raster.as_ref().map_or(0.0, Raster::least_depth);
        self.budget.expect_raster(least_depth > 0.0);
        if let Some(raster) = raster.as_ref().filter(|_| least_depth > 0.0) {
            (searched, step) = (searched.max(least_depth), FIRST_RADIUS.max(3.0 * raster.cell));
            // A longer round has coarser cells.
            self.radius = self.limit.min((radius * 2.0).max(searched + step * 4.0));
            if searched > radius {
                return Ok(None);
            }
        }
        let mut round = Round {
            mover,
            landing: self.landing,
            obstacles,
            tree: BoxTree::counting(obstacles.len(), &|index| obstacles[index as usize].bounds)?,
            allows,
            raster: raster.as_mut(),
            proofs: &mut self.proofs,
            nudge: nudge(mover.bounds().grown(radius + 1.0).magnitude()),
            budget: &mut self.budget,
        };
        loop {
            let farthest = radius.min(searched + step);
            let escape = round.walk(searched, farthest)?;
            if escape.is_some() || farthest == radius {
                return Ok(escape);
            }
            (searched, step) = (farthest, step * 2.0);
        }
    }
}

struct Round<'a> {
    mover: &'a Placed<'a>,
    landing: Landing,
    obstacles: &'a [PlacedPart<'a>],
    tree: BoxTree,
    allows: &'a dyn Fn(DVec2) -> bool,
    raster: Option<&'a mut Raster>,
    proofs: &'a mut Known,
    /// More than rounding can move a point here.
    nudge: f64,
    budget: &'a mut Budget,
}

impl Round<'_> {
    /// Looks among the moves whose length is between the two radii.
    fn walk(&mut self, searched: f64, radius: f64) -> Result<Option<Escape>, Error> {
        if let Some(raster) = &mut self.raster {
            raster.focus(searched, radius);
        }
        let raster = self.raster.as_deref();
        let mut tracks = tracks::between(self.mover, self.obstacles, searched, radius, raster, self.budget)?;
        // The bits of floats that are not negative sort as the floats do.
        let entry = |track: &Track, index: usize| Reverse((track.here().length().to_bits(), index));
        let entries = try_collect(tracks.iter().enumerate().map(|(index, track)| entry(track, index)))?;
        let (mut queue, mut crossings) = (BinaryHeap::from(entries), None);
        while let Some(Reverse((_, index))) = queue.pop() {
            let track = &mut tracks[index];
            if !self.skip_proven(track, radius)? {
                if let Some(proof) = self.prove_blocked(track.here())? {
                    self.proofs.add(proof)?;
                    self.skip_proven(track, radius)?;
                } else if let Some(escape) = self.try_near(track).or_else(|| self.try_exact_fit(track)) {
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
    fn skip_proven(&mut self, track: &mut Track, radius: f64) -> Result<bool, Error> {
        let (start, mut work) = (track.progress, 0);
        while track.progress <= 1.0 {
            let here = track.here();
            if track.progress > start && here.length() > radius {
                break;
            }
            let known = self.proofs.covering(here, self.nudge, &mut work);
            let Some(proof) = known.or_else(|| self.raster.as_ref()?.proof_at(here)) else { break };
            track.progress = proof.exit(track).max(track.progress + 4.0 * f64::EPSILON);
        }
        self.budget.spend(TURN_COST + work / 4, 0)?;
        Ok(track.progress > start)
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
        self.budget.spend(work * if found.is_some() { 3 } else { 9 }, 0)?;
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
        let moved = self.mover.at(position);
        let hits =
            |still: &PlacedPart| moved.any_near(&still.bounds, &mut |part| dispatch::overlaps(part, still));
        !self.tree.near(&moved.bounds()).any(|index| hits(&self.obstacles[index])) && (self.allows)(position)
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
            self.budget.spend(4, 0)?;
            track.for_each_crossing(&tracks[other], self.nudge, &mut |progress| {
                if progress > track.progress + 1e-13 && progress < next {
                    next = progress;
                }
            });
        }
        Ok(next)
    }
}

//! Finds the shortest free move in a ring of moves.
//!
//! After that move some vertex touches some edge, so it lies on one of the tracks in `track`. A blocked point
//! of a track usually proves a whole region blocked (see `prover`), and the walk jumps to its far side. The
//! points that have no proof are tested exactly, always the nearest to no move at all, until one is free.

use super::budget;
use super::mtv::{Mtv, MtvRounding};
use super::prover::{Prover, Scene};
use super::track::{Course, Track};
use super::tracks::Ring;
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::memory::{Fallible, TryGrow};
use crate::query::dispatch;
use crate::query::general::overlap::parts_overlap;
use crate::shape::PlacedPart;

/// In pixels: the most by which an escape may be longer than the shortest.
const LOOK_AHEAD: f64 = 1e-3;

/// In pixels. Its multiples add to whole coordinates with no rounding.
const FINE_GRID: f64 = 1.0 / (1 << 20) as f64;

pub(super) struct Walk<'a> {
    pub scene: &'a Scene<'a>,
    pub prover: Prover<'a>,
    pub rounding: MtvRounding,
    pub allows: &'a dyn Fn(DVec2) -> bool,
    /// More than rounding can move a point here.
    pub rounding_error: f64,
}

impl Walk<'_> {
    /// Looks among the moves of the ring, until the budget is spent.
    pub fn through(&mut self, ring: &Ring) -> Fallible<Option<Mtv>> {
        let (Scene { sides, budget, .. }, mut tracks, mut outcome) = (self.scene, Vec::new(), Ok(()));
        // With no raster there are few tracks, and most never have their turn.
        let farthest = if ring.raster.is_some() || budget.is_dear() { ring.outer } else { 0.0 };
        let mut likely_depth = farthest;
        ring.each_track(sides, budget, &mut |track| {
            self.hurry(track, &mut likely_depth);
            if track.length <= ring.outer {
                budget.spend(budget::TRACK);
                outcome = outcome.and(tracks.try_push(*track));
            }
        });
        outcome?;
        while budget.spend(tracks.len() / 2) {
            let Some(track) = nearest(&mut tracks).filter(|track| track.length <= ring.outer) else { break };
            if !self.skip_blocked(track) {
                if let found @ Some(_) = self.try_near(track).or_else(|| self.try_exact_fit(track)) {
                    return Ok(found);
                }
                // Nothing can change before another track crosses this one.
                let blocked = *track;
                let next = self.next_crossing(&blocked, &tracks);
                if let Some(track) = nearest(&mut tracks) {
                    track.go_to(next);
                }
            }
            likely_depth = farthest;
            tracks.iter_mut().for_each(|track| self.hurry(track, &mut likely_depth));
        }
        Ok(None)
    }

    /// Takes a track out of its turn as far as proofs reach, up to the least depth at which
    /// one has had none. That spares keeping most tracks, and neighbours share their proofs.
    fn hurry(&mut self, track: &mut Track, likely_depth: &mut f64) {
        while track.length < *likely_depth && self.scene.budget.has_some_left() {
            if track.is_unproven || !self.skip_blocked(track) {
                *likely_depth = track.length;
            }
        }
    }

    /// Takes the track past a region that is surely blocked, if it is in one.
    fn skip_blocked(&mut self, track: &mut Track) -> bool {
        self.scene.budget.spend(budget::STEP);
        track.is_unproven = true;
        let Some(proof) = self.prover.prove(track.here(), self.rounding_error) else { return false };
        track.go_to(proof.exit(track).max(track.progress + 4.0 * f64::EPSILON));
        true
    }

    /// The track's point if it is free, or else one just beyond, where only rounding can have blocked it.
    fn try_near(&self, track: &Track) -> Option<Mtv> {
        let ahead = |by: f64| self.try_at(track, track.progress + by);
        ahead(0.0).or_else(|| {
            // In a narrow wedge or a cusp, the free room opens only slowly along the track.
            let farthest = LOOK_AHEAD / track.bounds().size().length().max(LOOK_AHEAD);
            ahead(farthest)?;
            [1e-6, 1e-4, 1e-2, 1.0].iter().find_map(|share| ahead(farthest * share))
        })
    }

    fn try_at(&self, track: &Track, progress: f64) -> Option<Mtv> {
        let step = track.normal_at(progress) * self.rounding_error;
        self.rounding
            .land(self.scene.mover.position, track.at(progress), step, &|position| self.is_free(position))
    }

    /// A slanting gap with no room to spare is free only at those points of the track that floats can name.
    /// Where the outlines have round numbers, a fine binary grid has such points at short intervals.
    fn try_exact_fit(&self, track: &Track) -> Option<Mtv> {
        let (start, along) = (self.scene.mover.position, track.span.direction());
        if matches!(track.course, Course::Arc { .. }) || along.abs().min_element() < EPSILON {
            return None;
        }
        let (stride, here) = (along / along.abs().max_element(), (start + track.here()) / FINE_GRID);
        let lead = if stride.x.abs() == 1.0 { here.x * stride.x } else { here.y * stride.y };
        let first = here + stride * ((lead + 0.5).floor() - lead);
        self.scene.budget.spend(budget::EXACT_FIT);
        for step in 0..(LOOK_AHEAD / FINE_GRID / 2.0) as u32 {
            let point = first + stride * f64::from(step);
            let on_grid = (point + 0.5).floor();
            if (point - on_grid).abs().max_element() * FINE_GRID < self.rounding_error {
                let place = on_grid * FINE_GRID;
                if !self.is_free(place) {
                    // The first may have been rounded back, to before where the gap opens.
                    if step == 0 {
                        continue;
                    }
                    break;
                }
                let mtv = self.rounding.aim(start, place);
                if mtv.position == place {
                    return Some(mtv);
                }
            }
        }
        None
    }

    fn is_free(&self, position: DVec2) -> bool {
        // The exact test counts nothing itself. It meets the edges that the look for a proof did, and looks
        // up each of the smaller outline's.
        let [moving, still] = self.scene.sides;
        self.scene.budget.spend(self.prover.work_on_edges + 6 * moving.list.len().min(still.list.len()));
        // Outlines all but touch here, which no float filter can decide.
        let hits = &mut |a: &PlacedPart, b: &PlacedPart| {
            if a.is_box || b.is_box { dispatch::overlaps(a, b) } else { parts_overlap(a, b) }
        };
        !self.scene.any_pair(position, hits) && (self.allows)(position)
    }

    /// The progress at which the next of the others crosses the track.
    fn next_crossing(&self, track: &Track, others: &[Track]) -> f64 {
        let (bounds, mut next) = (track.bounds(), f64::INFINITY);
        self.scene.budget.spend(3 * others.len());
        for other in others.iter().filter(|other| other.bounds().touches(&bounds)) {
            self.scene.budget.spend(3 * budget::STEP);
            track.for_each_crossing(other, self.rounding_error, &mut |progress| {
                if progress > track.progress + 1e-13 && progress < next {
                    next = progress;
                }
            });
        }
        next
    }
}

/// The one whose move is shortest.
fn nearest(tracks: &mut [Track]) -> Option<&mut Track> {
    tracks.iter_mut().reduce(|best, track| {
        let is_nearer = track.length <= best.length && (track.length < best.length || track.rank < best.rank);
        if is_nearer { track } else { best }
    })
}

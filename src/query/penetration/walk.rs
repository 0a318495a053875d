//! Finds the shortest free translation in an annulus, by a best-first walk along the convolution edges.
//!
//! The walk takes the edge whose current point is nearest to the origin. If a blocked region contains that
//! point, the edge advances to where it leaves the region. Otherwise the point gets the exact overlap test.
//! If it is free, it is the answer, and if not, the edge advances to its next crossing with another edge.

use super::budget;
use super::convolution::Annulus;
use super::convolution_edge::{ConvolutionEdge, EdgeGeometry};
use super::mtv::{Mtv, MtvRounding};
use super::region_finder::{RegionFinder, SearchScene};
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::memory::{Fallible, TryGrow};
use crate::query::dispatch;
use crate::query::general::overlap::parts_overlap;
use crate::shape::PlacedPart;

/// How far past a blocked point a free one is looked for, in pixels. The answer may be this much too long.
const LOOK_AHEAD: f64 = 1e-3;

/// A grid spacing in pixels. Its multiples add to whole coordinates with no rounding.
const FINE_GRID: f64 = 1.0 / (1 << 20) as f64;

pub(super) struct ConvolutionWalk<'a> {
    pub scene: &'a SearchScene<'a>,
    pub finder: RegionFinder<'a>,
    pub rounding: MtvRounding,
    /// The caller's test, which may refuse a position that is free.
    pub accepts: &'a dyn Fn(DVec2) -> bool,
    /// A bound on how far rounding can move a point at these coordinates.
    pub rounding_error: f64,
}

impl ConvolutionWalk<'_> {
    /// `None` if the annulus has no free translation, or if the budget runs out.
    pub fn search(&mut self, annulus: &Annulus) -> Fallible<Option<Mtv>> {
        let SearchScene { features, budget, .. } = self.scene;
        let mut edges = Vec::new();
        let mut outcome = Ok(());
        // A small search has few edges, and most never come first, so advancing them eagerly would be wasted.
        let eager_limit = if annulus.raster.is_some() || budget.is_expensive() { annulus.outer } else { 0.0 };
        let mut likely_depth = eager_limit;
        annulus.for_each_edge(features, budget, &mut |edge| {
            self.advance_eagerly(edge, &mut likely_depth);
            if edge.distance <= annulus.outer {
                budget.spend(budget::STORED_EDGE);
                outcome = outcome.and(edges.try_push(*edge));
            }
        });
        outcome?;
        while budget.spend(edges.len() / 2) {
            let Some(index) =
                index_of_nearest(&edges).filter(|&index| edges[index].distance <= annulus.outer)
            else {
                break;
            };
            if !self.skip_blocked(&mut edges[index]) {
                let edge = &edges[index];
                if let Some(mtv) = self.try_near(edge).or_else(|| self.try_exact_fit(edge)) {
                    return Ok(Some(mtv));
                }
                // The edge stays blocked until another edge crosses it.
                let next = self.next_crossing(edge, &edges);
                edges[index].advance_to(next);
            }
            likely_depth = eager_limit;
            edges.iter_mut().for_each(|edge| self.advance_eagerly(edge, &mut likely_depth));
        }
        Ok(None)
    }

    /// Advances an edge through blocked regions ahead of its turn, so that most edges never have to be
    /// stored, and neighbouring edges find each other's regions in the cache. It stops at `likely_depth`: the
    /// least distance at which any edge has found no region, and so where the answer probably lies.
    fn advance_eagerly(&mut self, edge: &mut ConvolutionEdge, likely_depth: &mut f64) {
        while edge.distance < *likely_depth && self.scene.budget.can_continue() {
            if edge.needs_exact_test || !self.skip_blocked(edge) {
                *likely_depth = edge.distance;
            }
        }
    }

    /// Advances the edge past a blocked region. False if no region was found round its current point.
    fn skip_blocked(&mut self, edge: &mut ConvolutionEdge) -> bool {
        self.scene.budget.spend(budget::STEP);
        edge.needs_exact_test = true;
        let Some(region) = self.finder.find(edge.current_point(), self.rounding_error) else { return false };
        edge.advance_to(region.exit(edge).max(edge.progress + 4.0 * f64::EPSILON));
        true
    }

    /// Tests the edge's current point, and then points just past it, in case only rounding blocks the first.
    fn try_near(&self, edge: &ConvolutionEdge) -> Option<Mtv> {
        let ahead = |by: f64| self.try_at(edge, edge.progress + by);
        ahead(0.0).or_else(|| {
            // In a narrow wedge or a cusp, the free space widens only slowly along the edge.
            let max_step = LOOK_AHEAD / edge.bounds().size().length().max(LOOK_AHEAD);
            ahead(max_step)?;
            [1e-6, 1e-4, 1e-2, 1.0].iter().find_map(|fraction| ahead(max_step * fraction))
        })
    }

    fn try_at(&self, edge: &ConvolutionEdge, progress: f64) -> Option<Mtv> {
        let step = edge.normal_at(progress) * self.rounding_error;
        self.rounding.round_to_free(self.scene.mover.position, edge.at(progress), step, &|position| {
            self.is_free(position)
        })
    }

    /// Handles a diagonal gap that the mover fits exactly. Only the edge itself is free there, so the answer
    /// must be a point of the edge that floats can represent. If the outlines have round coordinates, the
    /// edge passes through points of `FINE_GRID` at short intervals, and this scans for the first.
    fn try_exact_fit(&self, edge: &ConvolutionEdge) -> Option<Mtv> {
        let start = self.scene.mover.position;
        let along = edge.span.direction();
        if matches!(edge.geometry, EdgeGeometry::Arc { .. }) || along.abs().min_element() < EPSILON {
            return None;
        }
        // In grid units, each stride moves by 1 along the major axis, starting from a whole number.
        let stride = along / along.abs().max_element();
        let here = (start + edge.current_point()) / FINE_GRID;
        let major = if stride.x.abs() == 1.0 { here.x * stride.x } else { here.y * stride.y };
        let first = here + stride * ((major + 0.5).floor() - major);
        self.scene.budget.spend(budget::EXACT_FIT);
        for step in 0..(LOOK_AHEAD / FINE_GRID / 2.0) as u32 {
            let point = first + stride * f64::from(step);
            let on_grid = (point + 0.5).floor();
            if (point - on_grid).abs().max_element() * FINE_GRID < self.rounding_error {
                let place = on_grid * FINE_GRID;
                if !self.is_free(place) {
                    // The first point may have been rounded back, to before where the gap opens.
                    if step == 0 {
                        continue;
                    }
                    break;
                }
                let mtv = self.rounding.move_to(start, place);
                if mtv.position == place {
                    return Some(mtv);
                }
            }
        }
        None
    }

    fn is_free(&self, position: DVec2) -> bool {
        // The exact test does not count its own work, so this estimates it. The test meets the same edges as
        // the last search for a region did, and looks up each edge of the smaller outline.
        let [moving, fixed] = self.scene.features;
        self.scene.budget.spend(self.finder.last_walk_cost + 6 * moving.list.len().min(fixed.list.len()));
        // The outlines almost touch here, so the floating-point filters would never decide.
        let hits = &mut |a: &PlacedPart, b: &PlacedPart| {
            if a.is_box || b.is_box { dispatch::overlaps(a, b) } else { parts_overlap(a, b) }
        };
        !self.scene.any_pair(position, hits) && (self.accepts)(position)
    }

    /// The progress at which another edge next crosses this one, or infinity.
    fn next_crossing(&self, edge: &ConvolutionEdge, others: &[ConvolutionEdge]) -> f64 {
        let bounds = edge.bounds();
        let mut next = f64::INFINITY;
        self.scene.budget.spend(3 * others.len());
        for other in others.iter().filter(|other| other.bounds().touches(&bounds)) {
            self.scene.budget.spend(3 * budget::STEP);
            edge.for_each_crossing(other, self.rounding_error, &mut |progress| {
                if progress > edge.progress + 1e-13 && progress < next {
                    next = progress;
                }
            });
        }
        next
    }
}

/// The edge whose current point is nearest to the origin.
fn index_of_nearest(edges: &[ConvolutionEdge]) -> Option<usize> {
    let key = |index: usize| (edges[index].distance, edges[index].rank);
    (0..edges.len()).reduce(|best, index| if key(index) < key(best) { index } else { best })
}

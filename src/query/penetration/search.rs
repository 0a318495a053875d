//! The outer loop of the search: which translations are examined, and in what order.
//!
//! The method is iterative deepening. Each round doubles or triples the search radius and collects the
//! features within it. Most overlaps are shallow, so most searches meet few edges however large the outlines
//! are. A round with many edges first marks the translations that are surely blocked on a grid, the raster.
//! It then searches the rest in thin annuli, shortest first.

use super::budget::{self, Budget};
use super::convolution::Annulus;
use super::features::{Feature, FeatureTree};
use super::line_of_sight::ShadowSource;
use super::mtv::{Mtv, MtvRounding};
use super::raster::BlockedRaster;
use super::region_finder::{RegionFinder, SearchScene};
use super::walk::ConvolutionWalk;
use crate::geometry::tolerance::{EPSILON, MARGIN, rounding_error};
use crate::geometry::{Aabb, BoxTree};
use crate::limits::MAX_REACH;
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::general::point::{Location, locate};
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::{Cause, DVec2, Error};

/// The radius of the first round, in pixels.
const FIRST_RADIUS: f64 = 4.0;

/// With no more pairs of a vertex and an edge than this, a raster costs more than it saves.
const MAX_PAIRS_WITHOUT_RASTER: f64 = 400.0;
/// A raster's cells are too coarse to help while the mover is over this many times the search radius.
const MAX_MOVER_TO_RADIUS: f64 = 150.0;

/// The radius of the first round that has a raster, as a fraction of the mover's size.
const FIRST_RASTER_RADIUS: f64 = 0.55;

/// A search for the minimum translation vector. It borrows nothing between rounds, so that the caller can ask
/// the broad phase for the obstacles of each round:
///
/// ```text
/// while let Some(bounds) = search.next_bounds(mover) {
///     let parts = search.collect_parts(obstacles, &bounds)?;
///     if let Some(mtv) = search.run_round(mover, &parts, accepts)? { ... }
/// }
/// ```
pub(crate) struct MtvSearch {
    rounding: MtvRounding,
    max_radius: f64,
    /// No translation shorter than this is free.
    searched_radius: f64,
    /// The next round examines the translations from `searched_radius` up to this length.
    radius: f64,
    budget: Budget,
    /// Whether the next round starts with a raster.
    uses_raster: bool,
}

impl MtvSearch {
    /// The mover must start in an overlap. No translation longer than `limit` is examined.
    pub fn new(rounding: MtvRounding, limit: f64) -> Self {
        let max_radius = limit.min(4.0 * MAX_REACH) + EPSILON;
        let radius = max_radius.min(FIRST_RADIUS);
        Self { rounding, max_radius, searched_radius: 0.0, radius, budget: Budget::new(), uses_raster: false }
    }

    /// Starts with a wider round, which suits a caller that has all its obstacles at hand. The caller knows
    /// that no translation shorter than `min_depth` is free.
    pub(super) fn start_wide(&mut self, min_depth: f64) {
        self.searched_radius = min_depth;
        self.radius = self.max_radius.min(3.0 * min_depth.max(FIRST_RADIUS));
    }

    /// The box whose obstacles the next round needs, or `None` if the search has reached its limit.
    pub fn next_bounds(&self, mover: &PlacedShape) -> Option<Aabb> {
        (self.searched_radius < self.max_radius).then(|| mover.bounds().inflated(self.radius + 1.0))
    }

    /// The length of the longest translation that the next round examines.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The obstacles' parts within `bounds`. If the budget runs out the list is cut short, and `run_round`
    /// fails.
    pub fn collect_parts<'a>(
        &self,
        obstacles: &dyn Parts<'a>,
        bounds: &Aabb,
    ) -> Fallible<Vec<PlacedPart<'a>>> {
        let mut parts = Vec::new();
        let mut outcome = Ok(());
        self.budget.start_stage();
        obstacles.any_near(bounds, &mut |part| {
            outcome = parts.try_push(*part);
            // Callers take a list of one part to be complete, so a list is never cut to one.
            outcome.is_err() || (!self.budget.spend(budget::PART) && parts.len() > 1)
        });
        outcome.map(|()| parts)
    }

    /// Runs one round on the parts from `collect_parts`. `accepts` may refuse a position that is free.
    pub fn run_round(
        &mut self,
        mover: &PlacedShape,
        obstacles: &[PlacedPart],
        accepts: &dyn Fn(DVec2) -> bool,
    ) -> Result<Option<Mtv>, Error> {
        self.run_round_with_shadows(mover, obstacles, accepts, None)
    }

    /// As `run_round`. `accepts` must refuse every translation that lies in a shadow: a region that an
    /// obstacle hides from the mover's start.
    pub(super) fn run_round_with_shadows(
        &mut self,
        mover: &PlacedShape,
        obstacles: &[PlacedPart],
        accepts: &dyn Fn(DVec2) -> bool,
        shadows: Option<&dyn ShadowSource>,
    ) -> Result<Option<Mtv>, Error> {
        match self.search_to_radius(mover, obstacles, accepts, shadows)? {
            None if self.budget.is_exhausted() => Err(Cause::TooIntricate.into()),
            found => Ok(found),
        }
    }

    /// One round. `None` if it found no free translation, if the budget ran out, or if it only switched to a
    /// raster.
    fn search_to_radius(
        &mut self,
        mover: &PlacedShape,
        obstacles: &[PlacedPart],
        accepts: &dyn Fn(DVec2) -> bool,
        shadows: Option<&dyn ShadowSource>,
    ) -> Fallible<Option<Mtv>> {
        let Self { searched_radius: mut inner, radius, uses_raster, .. } = *self;
        let bounds = mover.bounds();
        let mover_size = bounds.size().element_sum() * 0.5;
        // A window is the part of one side's box that can meet the other side in this round.
        let obstacle_bounds = obstacles.iter().fold(Aabb::EMPTY, |all, part| all.union(&part.bounds));
        let mover_window = clip_to_reach(&bounds, &obstacle_bounds, radius);
        if !uses_raster && seems_deep(mover, obstacles, inner, mover_window.centre()) {
            self.switch_to_raster(inner, mover_size);
            return Ok(None);
        }
        let mut windows = [mover_window, clip_to_reach(&obstacle_bounds, &mover_window, radius)];
        let mut raster = uses_raster.then(|| BlockedRaster::new(&mut windows, radius));
        let features = collect_features(mover, obstacles, &windows, uses_raster, &self.budget)?;
        if self.budget.is_exhausted() {
            // Some features are missing, so no answer could be trusted.
            return Ok(None);
        }
        self.plan_next_round(&features, obstacles.len(), mover_size);

        let budget = &self.budget;
        let obstacle_tree = BoxTree::from_fn(obstacles.len(), &|index| obstacles[index as usize].bounds)?;
        let scene = &SearchScene { mover, obstacles, obstacle_tree, features: &features, shadows, budget };
        let mut walk = ConvolutionWalk {
            scene,
            finder: RegionFinder::new(scene),
            rounding: self.rounding,
            accepts,
            rounding_error: rounding_error(bounds.magnitude() + radius + 1.0),
        };
        let mut annulus_width = radius;
        if let Some(raster) = &mut raster {
            raster.draw(&features, &windows, budget)?;
            inner = inner.max(raster.min_free_distance());
            annulus_width = 2.0 * raster.cell_size;
        }
        while inner < radius && !budget.is_exhausted() {
            // An annulus is first tried the cheap way. If that turns out expensive, it is retried with a
            // raster, and then with the measures for hard cases too.
            let is_hard = uses_raster && budget.is_expensive();
            if is_hard {
                budget.start_stage();
            } else {
                budget.start_trial_stage();
            }
            let outer = radius.min(inner + annulus_width.min(2.0 * inner + FIRST_RADIUS));
            if let Some(raster) = &mut raster {
                if is_hard {
                    walk.finder.cache.enable_spatial_hash(raster.cell_size / 2.0)?;
                }
                // The blocked regions of a small mover are too small to cover a whole cell.
                let tests_cells = is_hard && mover_size > 4.0 * raster.cell_size;
                raster.select_annulus(inner, outer, &mut |shift, margin| {
                    tests_cells && walk.finder.find(shift, margin).is_some()
                });
            }
            if let Some(mtv) = walk.search(&Annulus { inner, outer, raster: raster.as_ref() })? {
                return Ok(Some(mtv));
            }
            if budget.can_continue() {
                inner = outer;
                annulus_width *= 1.25;
            } else if !uses_raster {
                self.switch_to_raster(inner, mover_size);
                break;
            }
        }
        Ok(None)
    }

    /// Sets the budget from the features of this round, and the radius and the method of the next round.
    fn plan_next_round(&mut self, [moving, fixed]: &[FeatureTree; 2], part_count: usize, mover_size: f64) {
        let (moving_count, fixed_count) = (moving.list.len() as f64, fixed.list.len() as f64);
        // This estimates the edges of the convolution. A corner that turns by θ pairs with about θ / 2π of
        // the other shape's edges. Four more for each part cover the boxes that merging took off the list.
        let edge_count =
            moving.total_turns * fixed_count + fixed.total_turns * moving_count + 4.0 * part_count as f64;
        self.budget.expect_edges(edge_count);

        let radius = self.radius;
        self.searched_radius = radius;
        self.radius = self.max_radius.min(radius * if self.uses_raster { 2.0 } else { 3.0 });
        // A raster says nothing about translations that are shorter than its cells.
        if moving_count * fixed_count > MAX_PAIRS_WITHOUT_RASTER && radius * MAX_MOVER_TO_RADIUS > mover_size
        {
            self.switch_to_raster(radius, mover_size);
        }
    }

    fn switch_to_raster(&mut self, searched_radius: f64, mover_size: f64) {
        self.searched_radius = searched_radius;
        self.uses_raster = true;
        self.radius = self.max_radius.min(self.radius.max(FIRST_RASTER_RADIUS * mover_size));
    }
}

/// The part of `bounds` that is within `reach` of the other box.
fn clip_to_reach(bounds: &Aabb, other: &Aabb, reach: f64) -> Aabb {
    bounds.intersection(&other.inflated(reach + MARGIN))
}

/// A guess that a round needs a raster. The mover and an obstacle both have many vertices, and either the
/// short translations are ruled out, or both contain `middle`, the centre of the intersection of their boxes.
fn seems_deep(mover: &PlacedShape, obstacles: &[PlacedPart], searched_radius: f64, middle: DVec2) -> bool {
    let is_deep = |part: &PlacedPart| {
        (40..400).contains(&part.len())
            && (searched_radius > FIRST_RADIUS || locate(part, middle) == Location::Inside)
    };
    obstacles.iter().any(is_deep) && mover.only_part().as_ref().is_some_and(is_deep)
}

/// The features of the mover and of the obstacles, each within its window.
fn collect_features(
    mover: &PlacedShape,
    obstacles: &[PlacedPart],
    [mover_window, obstacle_window]: &[Aabb; 2],
    for_raster: bool,
    budget: &Budget,
) -> Fallible<[FeatureTree; 2]> {
    let add = |features: &mut FeatureTree, part: &PlacedPart, window: &Aabb| {
        let mut window = *window;
        // The scanline fill of a raster needs every edge to the left of the window too.
        if for_raster {
            window.min.x = part.bounds.min.x;
            window.max.x = window.max.x.max(window.min.x);
        }
        features.add_part(part, &window, budget)
    };
    let mut moving = FeatureTree::default();
    out_of_memory_if(
        mover.any_near(mover_window, &mut |part| add(&mut moving, part, mover_window).is_err()),
    )?;

    // A polyline is free between the boxes of two different colliders, so those boxes must not be merged.
    let fits_between_boxes = moving.list.iter().any(Feature::fits_between_boxes);
    let mut fixed = FeatureTree::default();
    let mut last_owner = 0;
    for part in obstacles {
        if part.is_box {
            fixed.add_box(part.bounds, !fits_between_boxes || part.owner == last_owner)?;
            last_owner = part.owner;
        } else {
            add(&mut fixed, part, obstacle_window)?;
        }
    }
    moving.build()?;
    fixed.build()?;
    Ok([moving, fixed])
}

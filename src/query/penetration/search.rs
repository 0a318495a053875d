//! The general search for the shortest way out: which moves are looked among, and in what order.
//!
//! It goes outwards in rounds, each of which gathers the `features` in its reach, and then has a `walk` look
//! through ring after ring of moves. Where there are many edges, a `raster` first rules out all but the moves
//! near the way out.

use super::budget::{self, Budget};
use super::features::{Feature, Features};
use super::mtv::{Mtv, MtvRounding};
use super::prover::{Prover, Scene};
use super::raster::Raster;
use super::tracks::Ring;
use super::walk::Walk;
use crate::geometry::tolerance::{EPSILON, MARGIN, rounding_error};
use crate::geometry::{Aabb, BoxTree};
use crate::limits::MAX_REACH;
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::general::point::{Location, locate};
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::{Cause, DVec2, Error};

/// In pixels: how far the first round looks.
const FIRST_RADIUS: f64 = 4.0;

/// With no more pairs of a vertex and an edge than this, a raster costs more than it saves.
const FEW_PAIRS: f64 = 400.0;

/// The first raster serves for moves of up to this share of the mover's size.
const RASTER_REACH: f64 = 0.55;

/// Looks ever farther, in rounds. Most overlaps are shallow, and a short search meets few edges however large
/// the outlines are. It borrows nothing between rounds, so that its caller can gather obstacles for each.
pub(crate) struct Search {
    rounding: MtvRounding,
    limit: f64,
    /// The next round looks among the moves whose length is between these two.
    searched: f64,
    radius: f64,
    budget: Budget,
    /// Whether the next round starts with a raster.
    wants_raster: bool,
}

impl Search {
    /// The mover must start in a hit. No move longer than `limit` is looked at.
    pub fn new(rounding: MtvRounding, limit: f64) -> Self {
        let limit = limit.min(4.0 * MAX_REACH) + EPSILON;
        let radius = limit.min(FIRST_RADIUS);
        Self { rounding, limit, searched: 0.0, radius, budget: Budget::new(), wants_raster: false }
    }

    /// For a caller that has its obstacles at hand: the first round looks as far as two would.
    pub(super) fn in_fewer_rounds(&mut self) {
        self.radius = self.limit.min(3.0 * FIRST_RADIUS);
    }

    /// The box whose obstacles the next round needs, if there is one.
    pub fn next_region(&self, mover: &PlacedShape) -> Option<Aabb> {
        (self.searched < self.limit).then(|| mover.bounds().inflated(self.radius + 1.0))
    }

    /// How long the next round's moves are at most.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The obstacles' parts in the region, or as many as the budget has room for.
    pub fn list<'a>(&self, obstacles: &dyn Parts<'a>, region: &Aabb) -> Fallible<Vec<PlacedPart<'a>>> {
        let (mut parts, mut outcome) = (Vec::new(), Ok(()));
        self.budget.allow(false);
        obstacles.any_near(region, &mut |part| {
            outcome = parts.try_push(*part);
            // A list of one is taken to be whole.
            outcome.is_err() || (!self.budget.spend(budget::PART) && parts.len() > 1)
        });
        outcome.map(|()| parts)
    }

    /// Takes the parts from `list`. `allows` may refuse a position that is free.
    pub fn round(
        &mut self,
        mover: &PlacedShape,
        obstacles: &[PlacedPart],
        allows: &dyn Fn(DVec2) -> bool,
    ) -> Result<Option<Mtv>, Error> {
        match self.look(mover, obstacles, allows)? {
            None if self.budget.is_wholly_spent() => Err(Cause::TooIntricate.into()),
            found => Ok(found),
        }
    }

    fn look(
        &mut self,
        mover: &PlacedShape,
        obstacles: &[PlacedPart],
        allows: &dyn Fn(DVec2) -> bool,
    ) -> Fallible<Option<Mtv>> {
        let (mut inner, radius, has_raster) = (self.searched, self.radius, self.wants_raster);
        let bounds = mover.bounds();
        let all = obstacles.iter().fold(Aabb::EMPTY, |all, part| all.union(&part.bounds));
        let window = within(&bounds, &all, radius);
        let size = bounds.size().element_sum() * 0.5;
        if inner == 0.0 && !has_raster && looks_deep(mover, obstacles, window.centre()) {
            self.go_on_with_raster(0.0, size);
            return Ok(None);
        }
        let mut windows = [window, within(&all, &window, radius)];
        let mut raster = has_raster.then(|| Raster::new(&mut windows, radius));
        let mut sides = [Features::default(), Features::default()];
        gather(&mut sides, mover, obstacles, &windows, has_raster, &self.budget)?;
        // Some are missing then.
        if self.budget.is_wholly_spent() {
            return Ok(None);
        }
        let [moving, still] = &sides;
        let counts = DVec2::new(moving.list.len() as f64, still.list.len() as f64);
        // A corner can touch the share of edges that it turns through. Boxes count even where they are
        // joined.
        self.budget
            .expect_tracks(moving.turns * counts.y + still.turns * counts.x + 4.0 * obstacles.len() as f64);

        (self.searched, self.radius) = (radius, self.limit.min(radius * if has_raster { 2.0 } else { 3.0 }));
        // A raster tells nothing of moves that are shorter than its cells.
        if counts.element_product() > FEW_PAIRS && radius * 150.0 > size {
            self.go_on_with_raster(radius, size);
        }

        let budget = &self.budget;
        let tree = BoxTree::counting(obstacles.len(), &|index| obstacles[index as usize].bounds)?;
        let scene = &Scene { mover, obstacles, tree, sides: &sides, budget };
        let rounding_error = rounding_error(bounds.magnitude() + radius + 1.0);
        let mut walk =
            Walk { scene, prover: Prover::new(scene), rounding: self.rounding, allows, rounding_error };
        let mut step = radius;
        if let Some(raster) = &mut raster {
            raster.draw(&sides, &windows, budget)?;
            (inner, step) = (inner.max(raster.least_depth()), 2.0 * raster.cell);
        }
        while inner < radius && !budget.is_wholly_spent() {
            // Until it takes every pain, it stops as soon as a ring turns out dear, and tries that again.
            let takes_pains = has_raster && budget.is_dear();
            budget.allow(!takes_pains);
            let outer = radius.min(inner + step.min(2.0 * inner + FIRST_RADIUS));
            if let Some(raster) = &mut raster {
                if takes_pains {
                    walk.prover.known.use_grid(raster.cell / 4.0)?;
                }
                // A small mover's proofs are too small for a whole cell.
                let proves_cells = takes_pains && size > 4.0 * raster.cell;
                raster.focus(inner, outer, &mut |shift, margin| {
                    proves_cells && walk.prover.prove(shift, margin).is_some()
                });
            }
            if let found @ Some(_) = walk.through(&Ring { inner, outer, raster: raster.as_ref() })? {
                return Ok(found);
            }
            if budget.has_some_left() {
                (inner, step) = (outer, 1.25 * step);
            } else if !has_raster {
                self.go_on_with_raster(inner, size);
                break;
            }
        }
        Ok(None)
    }

    fn go_on_with_raster(&mut self, searched: f64, size: f64) {
        (self.searched, self.wants_raster) = (searched, true);
        self.radius = self.limit.min(self.radius.max(RASTER_REACH * size));
    }
}

/// What of a box is within this reach of the other.
fn within(bounds: &Aabb, other: &Aabb, reach: f64) -> Aabb {
    bounds.intersection(&other.inflated(reach + MARGIN))
}

/// Whether two outlines of many points both hold the middle of what their boxes share. It is only a hint.
fn looks_deep(mover: &PlacedShape, obstacles: &[PlacedPart], middle: DVec2) -> bool {
    let contains =
        |part: &PlacedPart| (40..400).contains(&part.len()) && locate(part, middle) == Location::Inside;
    obstacles.iter().any(contains) && mover.only_part().as_ref().is_some_and(contains)
}

/// The features of the mover and of the obstacles, each near its window.
fn gather(
    [moving, still]: &mut [Features; 2],
    mover: &PlacedShape,
    obstacles: &[PlacedPart],
    windows: &[Aabb; 2],
    for_raster: bool,
    budget: &Budget,
) -> Fallible {
    let add = |features: &mut Features, part: &PlacedPart, window: &Aabb| {
        let mut window = *window;
        // A raster tells what is inside by the edges to the left.
        if for_raster {
            window.min.x = part.bounds.min.x;
            window.max.x = window.max.x.max(window.min.x);
        }
        features.add_part(part, &window, budget)
    };
    out_of_memory_if(mover.any_near(&windows[0], &mut |part| add(moving, part, &windows[0]).is_err()))?;
    // A line is free in the seams between different owners' boxes, which must then stay apart.
    let (fits_seams, mut owner) = (moving.list.iter().any(Feature::fits_a_seam), 0);
    for part in obstacles {
        if part.is_box {
            still.add_box(part.bounds, !fits_seams || part.owner == owner)?;
            owner = part.owner;
        } else {
            add(still, part, &windows[1])?;
        }
    }
    moving.build_tree()?;
    still.build_tree()
}

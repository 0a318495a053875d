//! The general search for the shortest way out: which moves are looked among, and in what order.
//!
//! It goes outwards in rounds, each of which gathers the `features` in its reach, and then has a `walk` look
//! through ring after ring of moves. Where there are many edges, a `raster` first rules out all but the moves
//! near the way out.

use std::cell::Cell;

use super::budget::{Budget, MOST, QUICK};
use super::escape::{Escape, Landing};
use super::features::{Feature, Features};
use super::known::Known;
use super::raster::Raster;
use super::tracks::{self, Ring};
use super::walk::Walk;
use crate::geometry::tolerance::{NOISE, SLACK, nudge};
use crate::geometry::{Aabb, BoxTree};
use crate::limits::MAX_REACH;
use crate::memory::{Fallible, unless_stopped};
use crate::query::general::point::{Location, locate};
use crate::shape::{Parts, Placed, PlacedPart};
use crate::{DVec2, Error};

/// In pixels: how far the first round looks.
const FIRST_RADIUS: f64 = 4.0;

/// With no more pairs of a vertex and an edge than this, a raster costs more than it saves.
const FEW_PAIRS: usize = 400;

/// A search that has cost this much meets long edges, whose proofs cover whole cells of a raster.
const DEAR: usize = 5000;

/// Looks ever farther, in rounds. Most overlaps are shallow, and a short search meets few edges however large
/// the outlines are. It borrows nothing between rounds, so that its caller can gather obstacles for each.
pub(crate) struct Search {
    landing: Landing,
    limit: f64,
    /// The next round looks among the moves whose length is between these two.
    searched: f64,
    radius: f64,
    proofs: Known,
    spent: usize,
    /// Whether the next round starts with a raster.
    wants_raster: bool,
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
            spent: 0,
            wants_raster: false,
        }
    }

    /// For a caller that has its obstacles at hand: the first round looks as far as two would.
    pub(super) fn in_fewer_rounds(&mut self) {
        self.radius = self.limit.min(3.0 * FIRST_RADIUS);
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
        let bounds = mover.bounds();
        let all = obstacles.iter().fold(Aabb::EMPTY, |all, part| all.union(&part.bounds));
        let window = bounds.intersection(&all.grown(radius + SLACK));
        let size = bounds.size().min_element();
        if searched == 0.0 && !self.wants_raster && looks_deep(mover, obstacles, window.centre()) {
            self.go_on_with_raster(0.0, size);
            return Ok(None);
        }
        let mut windows = [window, all.intersection(&window.grown(radius + SLACK))];
        let has_raster = self.wants_raster;
        let mut raster = has_raster.then(|| Raster::new(&mut windows, radius));
        let mut sides = [Features::default(), Features::default()];
        gather(&mut sides, mover, obstacles, &windows, self.wants_raster)?;

        (self.searched, self.radius) = (radius, self.limit.min(radius * if has_raster { 1.5 } else { 3.0 }));
        // A raster tells nothing of moves that are shorter than its cells.
        if sides[0].list.len().saturating_mul(sides[1].list.len()) > FEW_PAIRS && radius * 150.0 > size {
            self.go_on_with_raster(radius, size);
        }

        let (depth, mut step) = (Cell::new(searched), radius);
        // With no raster, it stops as soon as it turns out dear.
        let is_hopeless = || !has_raster || tracks::are_too_many(&sides, FIRST_RADIUS, depth.get());
        let mut walk = Walk {
            mover,
            landing: self.landing,
            obstacles,
            tree: BoxTree::counting(obstacles.len(), &|index| obstacles[index as usize].bounds)?,
            allows,
            proofs: &mut self.proofs,
            nudge: nudge(bounds.grown(radius + 1.0).magnitude()),
            budget: Budget::new(self.spent),
            sides: &sides,
        };
        if let Some(raster) = &mut raster {
            walk.budget.is_hopeless.set(Some(&is_hopeless));
            walk.check_budget(0)?;
            raster.draw(&sides, &windows)?;
            // A failure here comes again in the walk, if it matters.
            depth.set(searched.max(raster.least_depth(radius, &mut |shift, margin| {
                walk.budget.spent.get() > DEAR && matches!(walk.proof_at(shift, margin), Ok(Some(_)))
            })));
            step = 3.0 * raster.cell;
        }
        while depth.get() < radius {
            let inner = depth.get();
            let outer = radius.min(inner + step.min(2.0 * inner + FIRST_RADIUS));
            if let Some(raster) = &mut raster {
                raster.focus(outer);
            }
            walk.budget.is_hopeless.set(Some(&is_hopeless));
            match walk.through(&Ring { inner, outer, raster: raster.as_ref() }) {
                Ok(None) => {}
                // The next round goes on from here, with a raster.
                Err(_) if !has_raster && walk.budget.spent.get() > MOST => {
                    self.spent += QUICK;
                    self.go_on_with_raster(inner, size);
                    return Ok(None);
                }
                outcome => return outcome,
            }
            depth.set(outer);
            step *= 2.0;
        }
        self.spent = walk.budget.spent.get();
        Ok(None)
    }

    /// One raster serves for moves of up to about half the mover's size.
    #[inline(never)]
    fn go_on_with_raster(&mut self, searched: f64, size: f64) {
        (self.searched, self.wants_raster) = (searched, true);
        self.radius = self.limit.min(self.radius.max(0.4 * size));
    }
}

/// Whether two outlines of many points both hold the middle of what their boxes share. It is only a hint.
fn looks_deep(mover: &Placed, obstacles: &[PlacedPart], middle: DVec2) -> bool {
    let holds =
        |part: &PlacedPart| (40..400).contains(&part.len()) && locate(part, middle) == Location::Inside;
    mover.any_near(&Aabb::at(middle), &mut |part| holds(part)) && obstacles.iter().any(holds)
}

/// The features of the mover and of the obstacles, each near its window.
fn gather(
    [moving, still]: &mut [Features; 2],
    mover: &Placed,
    obstacles: &[PlacedPart],
    windows: &[Aabb; 2],
    for_raster: bool,
) -> Fallible {
    let add = |features: &mut Features, part: &PlacedPart, mut window: Aabb| {
        // A raster tells what is inside by the edges to the left.
        if for_raster {
            window.min.x = part.bounds.min.x;
            window.max = window.min.max(window.max);
        }
        features.add_part(part, &window)
    };
    unless_stopped(mover.any_near(&windows[0], &mut |part| add(moving, part, windows[0]).is_err()))?;
    let joins_boxes = !moving.list.iter().any(Feature::fits_a_seam);
    for part in obstacles {
        if part.is_box && joins_boxes {
            still.add_box(part.bounds)?;
        } else {
            add(still, part, windows[1])?;
        }
    }
    moving.build_trees()?;
    still.build_trees()
}

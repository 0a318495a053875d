//! The index of movers: a grid that is built when searches have paid for it, and dropped when most have
//! moved.
//!
//! Between the two it follows single moves. A short one only widens every search a little, and a collider
//! that has gone far is a stray, which is tested on its own. None of this changes an answer.

use super::discs::{Disc, Key, list_movers};
use super::grids::Grids;
use super::scan::scan;
use crate::ColliderId;
use crate::geometry::{Aabb, Beam};
use crate::limits::MAX_COORDINATE;
use crate::memory::{Fallible, Grow};
use crate::store::Store;

/// Up to this many are always scanned.
const FEW: usize = 48;
/// About how many scans can be made in the time that it takes to build the grid.
const BUILD_COST: usize = 12;
/// About how many strays can be tested in the time that it takes to put one collider in the grid.
const STRAYS_A_COLLIDER: usize = 3;
/// How much wider than its discs a cell may be, where they lie far apart.
const SPARSEST: f64 = 4.0;

pub(super) struct Movers {
    /// A host may write a mover's pose with no notice if its position's squared length is under this. While
    /// there is a grid it is 0, so that every move is told.
    pub gate: f64,
    /// Where each mover was when the grid was built.
    discs: Vec<Disc>,
    grids: Grids,
    /// How far any but a stray now reaches out of its disc.
    drift: f64,
    strays: Vec<u32>,
    strays_tested: usize,
    moves_since_search: usize,
    /// Since the grid was built, or dropped.
    searches: usize,
    /// How many scans come before the next grid.
    patience: usize,
}

const OPEN: f64 = MAX_COORDINATE * MAX_COORDINATE;

impl Default for Movers {
    fn default() -> Self {
        Self {
            gate: OPEN,
            discs: Vec::new(),
            grids: Grids::default(),
            drift: 0.0,
            strays: Vec::new(),
            strays_tested: 0,
            moves_since_search: 0,
            searches: 0,
            patience: BUILD_COST,
        }
    }
}

impl Movers {
    #[inline(always)]
    pub fn has_grid(&self) -> bool {
        self.gate == 0.0
    }

    /// One that served enough searches is built again at the first, and one that did not waits ever longer.
    pub fn drop_grid(&mut self) {
        if self.has_grid() {
            let longer = (2 * self.patience).clamp(BUILD_COST, 16 * BUILD_COST);
            self.patience = if self.searches >= BUILD_COST { 0 } else { longer };
            (self.gate, self.searches) = (OPEN, 0);
        }
    }

    /// Whether so many moves in a row are cheaper with no grid to tell. If so, it is dropped.
    pub fn gives_way_to(&mut self, moves: usize) -> bool {
        if self.moves_since_search + moves > self.discs.len() / 16 + 4 {
            self.drop_grid();
        }
        !self.has_grid()
    }

    /// After a mover has been added, enabled, moved or reshaped.
    #[inline(always)]
    pub fn note_change(&mut self, store: &Store, slot: usize) {
        if self.has_grid() {
            self.follow(store, slot);
        }
    }

    #[inline(never)]
    fn follow(&mut self, store: &Store, slot: usize) {
        let Some((_, shape)) = store.seen(slot, u32::MAX).filter(|_| !self.gives_way_to(1)) else { return };
        self.moves_since_search += 1;
        let now = Disc::around(shape.posed, shape.position, Key::default());
        let excess = Disc::find(&self.discs, slot)
            .map(|then| then.centre.distance(now.centre) + now.radius - then.radius);
        match excess
            .filter(|&excess| self.grids.levels().first().is_some_and(|grid| excess < grid.cell_size * 0.5))
        {
            Some(excess) => self.drift = self.drift.max(excess),
            None if self.strays.contains(&(slot as u32)) || self.strays.try_push(slot as u32).is_ok() => {}
            None => self.drop_grid(),
        }
    }

    /// Counts a search, and builds the grid if it is time. With no memory for one, the scan serves.
    #[inline(always)]
    pub fn tend(&mut self, store: &mut Store) {
        let count = store.shelves[0].len;
        (self.searches, self.moves_since_search) = (self.searches + 1, 0);
        self.strays_tested += self.strays.len();
        let is_due = if self.has_grid() {
            self.strays_tested > STRAYS_A_COLLIDER * count
        } else {
            self.searches > self.patience && count > FEW
        };
        if is_due && self.build(store).is_err() {
            (self.gate, self.searches, self.patience) = (OPEN, 0, 16 * BUILD_COST);
        }
    }

    #[inline(never)]
    fn build(&mut self, store: &mut Store) -> Fallible {
        list_movers(store, u32::MAX, false, &mut self.discs)?;
        let sample = self.discs.iter().step_by(self.discs.len() / 32 + 1);
        let extent = sample.fold(Aabb::EMPTY, |extent, disc| extent.union(&Aabb::at(disc.centre)));
        let spacing = (extent.size().element_product() / self.discs.len() as f64).sqrt();
        self.grids.fill(&self.discs, &|radius| spacing.min(SPARSEST * 2.0 * radius))?;
        self.strays.clear();
        self.searches = if self.has_grid() { self.searches } else { 1 };
        (self.gate, self.drift, self.strays_tested) = (0.0, 0.0, 0);
        Ok(())
    }

    /// Appends those that `mask` sees and whose boxes touch `bounds`, in no order and perhaps twice.
    #[inline(always)]
    pub fn near(&self, store: &mut Store, bounds: &Aabb, mask: u32, found: &mut Vec<ColliderId>) -> Fallible {
        if self.has_grid() {
            return self.look_up(store, bounds, mask, found);
        }
        store.try_each_page(false, |page| scan(page, bounds, mask, found))
    }

    #[inline(never)]
    fn look_up(&self, store: &Store, bounds: &Aabb, mask: u32, found: &mut Vec<ColliderId>) -> Fallible {
        let mut offer = |slot: usize| match store.seen(slot, mask) {
            Some((body, shape)) if shape.bounds().touches(bounds) => found.try_push(body.id),
            _ => Ok(()),
        };
        for grid in self.grids.levels() {
            grid.each_near(bounds.centre(), bounds.size() * 0.5, self.drift, &mut |disc| {
                offer(disc.key.id().slot())
            })?;
        }
        self.strays.iter().try_for_each(|&slot| offer(slot as usize))
    }

    /// Visits the slots that the beam may touch up to a time, perhaps twice, once there is a grid. `visit`
    /// gives the latest time that is still of interest, and so does this.
    #[inline(always)]
    pub fn along(&self, beam: &Beam, mut until: f64, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        for grid in self.grids.levels() {
            until = grid.along(beam, self.drift, until, &mut |disc| visit(disc.key.id().slot()));
        }
        self.strays.iter().fold(until, |_, &slot| visit(slot as usize))
    }
}

//! When the movers have a grid: it is built once searches have paid for it, and dropped when most have moved.
//! Between the two it follows single moves. None of this changes an answer.

use super::spatial_hash::SpatialHash;
use crate::limits::MAX_COORDINATE;
use crate::store::Store;

/// Up to this many are always scanned.
const FEW: usize = 48;
/// About how many scans can be made in the time that it takes to build the grid.
const BUILD_COST: usize = 6;

pub(super) struct DynamicIndex {
    /// A host may write a mover's pose with no notice if its position's squared length is under this. While
    /// there is a grid it is 0, so that every move is told.
    pub direct_write_limit: f64,
    pub spatial_hash: SpatialHash,
    moves_since_search: usize,
    /// Since the grid was built, or dropped.
    searches: usize,
    /// How many scans come before the next grid.
    patience: usize,
}

const OPEN: f64 = MAX_COORDINATE * MAX_COORDINATE;

impl Default for DynamicIndex {
    fn default() -> Self {
        Self {
            direct_write_limit: OPEN,
            spatial_hash: SpatialHash::default(),
            moves_since_search: 0,
            searches: 0,
            patience: BUILD_COST,
        }
    }
}

impl DynamicIndex {
    #[inline]
    pub fn has_grid(&self) -> bool {
        self.direct_write_limit == 0.0
    }

    /// One that served enough searches is built again at the first, and one that did not waits ever longer.
    pub fn drop_grid(&mut self) {
        if self.has_grid() {
            let longer = (2 * self.patience).clamp(BUILD_COST, 32 * BUILD_COST);
            self.patience = if self.searches >= BUILD_COST { 0 } else { longer };
            (self.direct_write_limit, self.searches) = (OPEN, 0);
        }
    }

    /// Whether so many moves in a row are cheaper with no grid to tell. If so, it is dropped.
    #[inline]
    pub fn gives_way_to(&mut self, store: &Store, moves: usize) -> bool {
        if self.has_grid() && self.moves_since_search + moves > store.pools[0].len / 16 + 4 {
            self.drop_grid();
        }
        !self.has_grid()
    }

    /// After a mover has been added, enabled, moved or reshaped.
    #[inline]
    pub fn note_change(&mut self, store: &Store, slot: usize) {
        if !self.gives_way_to(store, 1)
            && let Some((_, shape)) = store.get_on_layers(slot, u32::MAX)
        {
            self.moves_since_search += 1;
            if self.spatial_hash.follow(store, slot, &shape).is_err() {
                self.drop_grid();
            }
        }
    }

    /// Counts a search, and builds the grid if it is time. With no memory for one, the scan serves.
    #[inline]
    pub fn rebuild_if_needed(&mut self, store: &mut Store) {
        (self.searches, self.moves_since_search) = (self.searches + 1, 0);
        if !self.has_grid() && self.searches > self.patience && store.pools[0].len > FEW {
            (self.direct_write_limit, self.searches, self.patience) = match self.spatial_hash.build(store) {
                Ok(()) => (0.0, 1, self.patience),
                Err(_) => (OPEN, 0, 32 * BUILD_COST),
            };
        }
    }
}

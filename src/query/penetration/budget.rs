//! The work that one search may do, counted in tracks and edges looked at, so that every host gives up alike.

use crate::{Cause, Error};

/// What keeping a track costs, against looking at an edge. It also bounds the memory that they take.
const TRACK_COST: usize = 100;

pub(super) struct Budget {
    left: usize,
    /// What looking at an edge costs.
    rate: usize,
}

impl Budget {
    pub const FULL: Self = Self { left: 30_000_000, rate: 1 };

    /// A raster spares most of the work, so that a search with one can give up sooner and answer no less.
    pub fn expect_raster(&mut self, has_raster: bool) {
        self.rate = if has_raster { 3 } else { 1 };
    }

    #[inline(never)]
    pub fn spend(&mut self, looks: usize, tracks: usize) -> Result<(), Error> {
        let cost = looks.saturating_mul(self.rate).saturating_add(tracks * TRACK_COST);
        self.left = self.left.checked_sub(cost).ok_or(Cause::TooIntricate)?;
        Ok(())
    }
}

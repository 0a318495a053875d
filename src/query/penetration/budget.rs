//! A limit on the work of one search. Work is counted and not timed, so that every host gives up at the same
//! point. One unit is about 100 WebAssembly instructions.

use std::cell::Cell;

use crate::geometry::rounding::round_to_u32;

/// A search that has done or expects this much work turns on measures that pay off only on hard cases.
const EXPENSIVE: usize = 60_000;
/// The limit of a search with many convolution edges: about a tenth of a second on a desktop.
const SHORT_LIMIT: usize = 7_000_000;
/// The limit of a search with few convolution edges. It is higher, as such a search nearly always succeeds.
const LONG_LIMIT: usize = 38_000_000;
/// The most convolution edges for which a search gets `LONG_LIMIT`.
const FEW_EDGES: f64 = 200_000.0;

/// The cost of collecting and indexing one part of an obstacle.
pub(super) const PART: usize = 30;
/// The cost of placing and indexing one corner.
pub(super) const FEATURE: usize = 12;
/// The cost of scanning the children of a tree node, or of testing a box of translations.
pub(super) const NODE: usize = 4;
/// The cost of a small piece of geometry, such as making a convolution edge or clipping it to a region.
pub(super) const STEP: usize = 5;
/// The cost of storing a convolution edge. This also bounds the memory that the edges take.
pub(super) const STORED_EDGE: usize = 30;
/// The cost of scanning a convolution edge for an exact fit.
pub(super) const EXACT_FIT: usize = 250;

pub(super) struct Budget {
    spent: Cell<usize>,
    /// The value of `spent` at which the current stage must stop.
    stage_limit: Cell<usize>,
    /// The value of `spent` at which the whole search gives up.
    total_limit: usize,
    /// The work of making all the convolution edges of the current round.
    expected: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            spent: Cell::new(0),
            stage_limit: Cell::new(SHORT_LIMIT),
            total_limit: SHORT_LIMIT,
            expected: 0,
        }
    }

    /// Takes an estimate of the number of convolution edges in a round, which also chooses the total limit.
    pub fn expect_edges(&mut self, count: f64) {
        self.total_limit = if count <= FEW_EDGES { LONG_LIMIT } else { SHORT_LIMIT };
        self.expected = STEP * round_to_u32(count.min(FEW_EDGES)) as usize;
    }

    /// Starts a stage that may use all that is left.
    pub fn start_stage(&self) {
        self.stage_limit.set(self.total_limit);
    }

    /// Starts a stage that stops as soon as it turns out expensive, so that it can be retried another way.
    pub fn start_trial_stage(&self) {
        self.stage_limit.set(self.spent() + EXPENSIVE / 2);
    }

    /// Counts some work, and returns whether the stage may go on.
    pub fn spend(&self, work: usize) -> bool {
        self.spent.set(self.spent().saturating_add(work));
        self.can_continue()
    }

    /// Whether the current stage may go on.
    pub fn can_continue(&self) -> bool {
        self.spent() <= self.stage_limit.get()
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    pub fn is_expensive(&self) -> bool {
        self.spent().saturating_add(self.expected) > EXPENSIVE
    }

    /// Whether the whole search must give up.
    pub fn is_exhausted(&self) -> bool {
        self.spent() > self.total_limit
    }
}

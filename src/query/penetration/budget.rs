//! The work that one search may do. It is counted and not timed, so that every host gives up alike.
//!
//! A unit is about 100 instructions of WebAssembly. `tests/host/refusals.test.mjs` counts those, and so shows
//! up work that is charged too little.

use std::cell::Cell;

/// A search that has cost this much takes pains that would slow down an ordinary one.
const DEAR: usize = 80_000;
/// What any search may do: about a tenth of a second on a desktop.
const QUICK: usize = 7_000_000;
/// And one with few tracks, which nearly always ends in an answer.
const PATIENT: usize = 38_000_000;
const FEW_TRACKS: f64 = 200_000.0;

/// Listing an obstacle's part, and indexing it.
pub(super) const PART: usize = 30;
/// Placing a corner, and indexing it.
pub(super) const FEATURE: usize = 12;
/// Looking through the children of a node, or at a box of moves.
pub(super) const NODE: usize = 4;
/// A few steps of geometry, such as working out a track or where it leaves a proof.
pub(super) const STEP: usize = 5;
/// Keeping a track. This also bounds the memory that they take.
pub(super) const TRACK: usize = 30;
/// Looking along a track for an exact fit.
pub(super) const EXACT_FIT: usize = 250;

pub(super) struct Budget {
    spent: Cell<usize>,
    /// For the step in hand.
    limit: Cell<usize>,
    whole: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self { spent: Cell::new(0), limit: Cell::new(QUICK), whole: QUICK }
    }

    pub fn expect_tracks(&mut self, count: f64) {
        self.whole = if count <= FEW_TRACKS { PATIENT } else { QUICK };
    }

    /// Allows the next step all that is left, or for a trial only what makes a search dear.
    pub fn allow(&self, is_trial: bool) {
        self.limit.set(if is_trial { self.spent() + DEAR } else { self.whole });
    }

    /// Whether the step may go on.
    pub fn spend(&self, work: usize) -> bool {
        self.spent.set(self.spent().saturating_add(work));
        self.has_some_left()
    }

    pub fn has_some_left(&self) -> bool {
        self.spent() <= self.limit.get()
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    pub fn is_dear(&self) -> bool {
        self.spent() > DEAR
    }

    /// Whether the search must give up.
    pub fn is_wholly_spent(&self) -> bool {
        self.spent() > self.whole
    }
}

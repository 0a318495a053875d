//! The work that one search may do, counted in tracks and edges looked at, so that every host gives up alike.

use std::cell::Cell;

/// What keeping a track costs, against looking at an edge. It also bounds the memory that they take.
pub(super) const TRACK_COST: usize = 100;
/// What listing the tracks that are within the depth may come to.
pub(super) const LIMIT: usize = 300_000 * TRACK_COST;
/// No search does more, however few its tracks.
pub(super) const MOST: usize = 2 * LIMIT;
/// Any search may do this much, which takes about a frame.
pub(super) const QUICK: usize = 150_000;

pub(super) struct Budget<'a> {
    pub spent: Cell<usize>,
    /// Whether the search is beyond the limit on tracks. That is dear to tell, so it is taken when it is
    /// asked.
    pub is_hopeless: Cell<Option<&'a dyn Fn() -> bool>>,
}

impl Budget<'_> {
    pub fn new(spent: usize) -> Self {
        Self { spent: Cell::new(spent), is_hopeless: Cell::new(None) }
    }

    /// Whether the search may go on. Once it may not, it never may.
    #[inline(never)]
    pub fn spend(&self, work: usize) -> bool {
        let mut spent = self.spent.get().saturating_add(work);
        if spent > QUICK && self.is_hopeless.take().is_some_and(|ask| ask()) {
            spent = usize::MAX;
        }
        self.spent.set(spent);
        spent <= MOST
    }
}

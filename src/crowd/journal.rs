//! An undo log of moves, so that a call which moves many colliders and then fails can put them all back.

use crate::DVec2;
use crate::broad_phase::BroadPhase;
use crate::memory::{Fallible, TryGrow};
use crate::store::Store;

/// Where a collider was before its move.
struct JournalEntry {
    slot: usize,
    position: DVec2,
    bend_count: usize,
}

#[derive(Default)]
pub(crate) struct MoveJournal(Vec<JournalEntry>);

impl MoveJournal {
    /// To be called before the collider in `slot` moves from `position`.
    #[inline]
    pub fn record(&mut self, store: &Store, slot: usize, position: DVec2) -> Fallible {
        let bend_count = if store.is_continuous { store.bend_count(slot) } else { 0 };
        self.0.try_push(JournalEntry { slot, position, bend_count })
    }

    /// Empties the journal at the end of a call, and undoes its moves if the call has failed.
    pub fn finish(&mut self, broad_phase: &mut BroadPhase, has_failed: bool) {
        while has_failed && let Some(entry) = self.0.pop() {
            broad_phase.store.truncate_path(entry.slot, entry.bend_count);
            broad_phase.set_position(entry.slot, entry.position);
        }
        self.0.clear();
    }
}

//! Saves and restores the colliders. The indexes change no answer, so they are not saved.

use super::layer_counts::CountsByKind;
use super::search::BroadPhase;
use crate::memory::Fallible;
use crate::store::SavedStore;

#[derive(Default)]
pub(crate) struct SavedBroadPhase {
    store: SavedStore,
    layer_counts: CountsByKind,
}

impl BroadPhase {
    /// Fills `saved`, which must be new.
    pub fn save(&mut self, saved: &mut SavedBroadPhase) -> Fallible {
        saved.layer_counts = self.layer_counts;
        self.store.save(&mut saved.store)
    }

    /// The static index is told only of the colliders that differ, so that a restore does not index a large
    /// level again.
    pub fn restore(&mut self, saved: &SavedBroadPhase) -> Fallible {
        self.store.restore(&saved.store, |slot| self.statics.note_change(slot))?;
        self.layer_counts = saved.layer_counts;
        self.revisions.advance_all();
        self.dynamics.drop_hash();
        Ok(())
    }
}

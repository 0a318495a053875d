//! Saving the colliders, and putting them back. Indexes change no answer, so they are not saved.

use super::layer_counts::LayerCounts;
use super::search::BroadPhase;
use crate::memory::Fallible;
use crate::store::SavedStore;

#[derive(Default)]
pub(crate) struct SavedBroadPhase {
    store: SavedStore,
    layer_counts: [LayerCounts; 2],
    one_way_counts: LayerCounts,
}

impl BroadPhase {
    /// Into a new one.
    pub fn save(&mut self, saved: &mut SavedBroadPhase) -> Fallible {
        (saved.layer_counts, saved.one_way_counts) = (self.layer_counts, self.one_way_counts);
        self.store.save(&mut saved.store)
    }

    /// The tree hears only of what differs, so that a large level is not indexed again at each restore.
    pub fn restore(&mut self, saved: &SavedBroadPhase) -> Fallible {
        self.store.restore(&saved.store, &mut |slot| self.statics.note_change(slot))?;
        (self.layer_counts, self.one_way_counts) = (saved.layer_counts, saved.one_way_counts);
        self.dynamics.drop_grid();
        Ok(())
    }
}

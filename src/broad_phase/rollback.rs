//! Saving the colliders, and putting them back. Indexes change no answer, so they are not saved.

use super::census::Census;
use super::space::Space;
use crate::memory::Fallible;
use crate::store::SavedStore;

#[derive(Default)]
pub(crate) struct SavedSpace {
    store: SavedStore,
    census: [Census; 2],
    one_way_census: Census,
}

impl Space {
    /// Into a new one.
    pub fn save(&mut self, saved: &mut SavedSpace) -> Fallible {
        (saved.census, saved.one_way_census) = (self.census, self.one_way_census);
        self.store.save(&mut saved.store)
    }

    /// The tree hears only of what differs, so that a large level is not indexed again at each restore.
    pub fn restore(&mut self, saved: &SavedSpace) -> Fallible {
        self.store.restore(&saved.store, &mut |slot| self.statics.note_change(slot))?;
        (self.census, self.one_way_census) = (saved.census, saved.one_way_census);
        self.movers.drop_grid();
        Ok(())
    }
}

//! Saving the colliders, and putting them back. Indexes change no answer, so they are not saved.

use super::census::Census;
use super::space::Space;
use crate::geometry::Aabb;
use crate::memory::Fallible;
use crate::store::{PAGE_SIZE, Store};

#[derive(Default)]
pub(crate) struct SavedSpace {
    store: Store,
    census: [Census; 2],
    one_way_census: Census,
}

impl Space {
    /// Into a new one.
    pub fn save(&self, saved: &mut SavedSpace) -> Fallible {
        (saved.census, saved.one_way_census) = (self.census, self.one_way_census);
        saved.store.copy_from(&self.store)
    }

    pub fn restore(&mut self, saved: &SavedSpace) -> Fallible {
        self.note_changed_scenery(&saved.store);
        self.store.restore(&saved.store)?;
        (self.census, self.one_way_census) = (saved.census, saved.one_way_census);
        self.movers.drop_grid();
        Ok(())
    }

    /// Tells the tree only of what differs, so that a large level is not indexed again at each restore.
    fn note_changed_scenery(&mut self, saved: &Store) {
        let rows = |store: &Store, page: usize| {
            store.pages.get(page).filter(|page| page.is_static).map_or(0, |page| page.slots.len())
        };
        for page in 0..self.store.pages.len().max(saved.pages.len()) {
            let (now, then) = (rows(&self.store, page), rows(saved, page));
            for row in 0..now.max(then) {
                let slot = page * PAGE_SIZE + row;
                if row >= now.min(then) || entry(&self.store, slot) != entry(saved, slot) {
                    self.statics.note_change(slot);
                }
            }
        }
    }
}

/// What the tree knows of a slot.
#[inline(never)]
fn entry(store: &Store, slot: usize) -> Option<(u32, Aabb)> {
    store.get(slot).map(|(body, shape)| (body.layer, store.covered(body, shape.position)))
}

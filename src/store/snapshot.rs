//! Saves and restores a whole store, for rollback.
//!
//! A snapshot copies every page's columns. The slots are copied on write: all snapshots that were taken while
//! a page's slots did not change share one copy. Shapes and tile maps are shared with the world.

use super::body::{Body, Extras};
use super::page::{PAGE_SIZE, Page, Slot, Slots};
use super::paths::PagePaths;
use super::slots::{PagePool, PagePools, Store};
use crate::geometry::Aabb;
use crate::memory::{
    Fallible, Shared, TryGrow, try_box, try_copy_box, try_share, try_to_vec, try_with_capacity,
};

#[derive(Default)]
pub(crate) struct SavedStore {
    /// The store, with no slots in its pages.
    store: Store,
    /// The slots of each page.
    slots: Vec<Shared<Vec<Slot>>>,
}

impl Extras {
    fn try_clone(&self) -> Fallible<Box<Self>> {
        try_box(Self {
            current_path: self.current_path.try_clone()?,
            last_path: self.last_path.try_clone()?,
            ..*self
        })
    }
}

impl PagePool {
    fn try_clone(&self) -> Fallible<Self> {
        Ok(Self { pages: try_to_vec(&self.pages)?, ..*self })
    }
}

fn clone_slots(slots: &[Slot]) -> Fallible<Vec<Slot>> {
    let mut copies = try_with_capacity(PAGE_SIZE)?;
    for slot in slots {
        copies.push(match slot {
            Slot::Occupied(body) => {
                let extras = body.extras.as_deref().map(Extras::try_clone).transpose()?;
                Slot::Occupied(Body { posed: body.posed.clone(), extras, ..*body })
            }
            Slot::Vacant(next) => Slot::Vacant(*next),
        });
    }
    Ok(copies)
}

/// The layers and the box that the static index holds for a row, if it is that of a static collider.
fn static_index_entry(page: Option<&Page>, row: usize) -> Option<(u32, Aabb)> {
    let page = page.filter(|page| page.is_static)?;
    let body = page.body(row)?;
    Some((body.layer, page.path_bounds(row, body)))
}

impl Store {
    fn clone_without_slots(&self) -> Fallible<Self> {
        let mut pages = Vec::new();
        for page in &self.pages {
            let paths = page.paths.as_ref().map(PagePaths::try_clone).transpose()?;
            let columns = try_copy_box(&*page.columns)?;
            pages.try_push(Page { columns, slots: Slots::default(), paths, ..*page })?;
        }
        let mut pages_with_path_details = try_to_vec(&self.pages_with_path_details)?;
        // `clear` cannot fail, so it relies on room for one page in this list.
        pages_with_path_details.try_grow(usize::from(self.is_continuous))?;
        Ok(Self {
            pages,
            pools: PagePools {
                dynamics: self.pools.dynamics.try_clone()?,
                statics: self.pools.statics.try_clone()?,
            },
            pages_with_path_details,
            rotation_sweepers: try_to_vec(&self.rotation_sweepers)?,
            spare_columns: Vec::new(),
            is_continuous: self.is_continuous,
        })
    }

    /// Fills `saved`, which must be new.
    pub fn save(&mut self, saved: &mut SavedStore) -> Fallible {
        debug_assert!(saved.slots.is_empty());
        for Page { slots, .. } in &mut self.pages {
            let copy = match slots.saved_copy() {
                Some(copy) => copy,
                None => try_share(clone_slots(slots)?)?,
            };
            slots.set_saved_copy(&copy);
            saved.slots.try_push(copy)?;
        }
        saved.store = self.clone_without_slots()?;
        Ok(())
    }

    /// Makes the store what it was when it was saved. Every page's columns keep their address. Calls
    /// `on_static_changed` with each slot whose entry in the static index differs.
    pub fn restore(&mut self, saved: &SavedStore, mut on_static_changed: impl FnMut(usize)) -> Fallible {
        let mut restored = saved.store.clone_without_slots()?;
        for (index, (page, copy)) in restored.pages.iter_mut().zip(&saved.slots).enumerate() {
            if !self.pages.get(index).is_some_and(|own| own.slots.is_saved_as(copy)) {
                *page.slots.edit() = clone_slots(copy)?;
                page.slots.set_saved_copy(copy);
            }
        }
        self.spare_columns.try_grow(self.pages.len())?;

        // Nothing fails from here on.
        for index in 0..self.pages.len().max(restored.pages.len()) {
            match (self.pages.get_mut(index), restored.pages.get_mut(index)) {
                // `new` was given no slots above, as those of `old` are still the saved ones. It takes them.
                (Some(old), Some(new)) if !new.slots.is_saved_as(&saved.slots[index]) => {
                    std::mem::swap(&mut old.slots, &mut new.slots);
                }
                (Some(Page { is_static: false, .. }), Some(Page { is_static: false, .. })) => {}
                (old, new) => {
                    for row in 0..PAGE_SIZE {
                        if static_index_entry(old.as_deref(), row) != static_index_entry(new.as_deref(), row)
                        {
                            on_static_changed(index * PAGE_SIZE + row);
                        }
                    }
                }
            }
        }
        // JavaScript holds addresses in the columns, so each restored page moves into those of the old one.
        while let Some(page) = self.pages.pop() {
            self.spare_columns.push(page.columns);
        }
        for page in &mut restored.pages {
            self.reuse_spare_columns(page);
        }
        restored.spare_columns = std::mem::take(&mut self.spare_columns);
        *self = restored;
        Ok(())
    }
}

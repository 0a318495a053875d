//! Copies of a whole store, for rollback. Shapes and tile maps are shared with a copy, and the slots of a
//! page between all the copies that were made while it did not change.

use super::body::{Body, Detour, Extras};
use super::page::{PAGE_SIZE, Page, PathEnds, Slot, Slots};
use super::slots::{PagePool, Store};
use crate::geometry::Aabb;
use crate::memory::{Fallible, Shared, TryGrow, try_copy_box, try_extend_from_slice, try_share};

#[derive(Default)]
pub(crate) struct SavedStore {
    /// Its pages lack their slots.
    store: Store,
    slots: Vec<Shared<Vec<Slot>>>,
}

impl Extras {
    fn copy_from(&mut self, other: &Self) -> Fallible {
        let Self { one_way, spin, trail } = other;
        (self.one_way, self.spin) = (*one_way, *spin);
        self.trail.open.copy_from(&trail.open)?;
        self.trail.closed.copy_from(&trail.closed)
    }
}

impl Detour {
    fn copy_from(&mut self, Self { start_of_scenery, bends, was_teleported }: &Self) -> Fallible {
        (self.start_of_scenery, self.was_teleported) = (*start_of_scenery, *was_teleported);
        try_extend_from_slice(&mut self.bends, bends)
    }
}

fn copy_slots(slots: &[Slot]) -> Fallible<Vec<Slot>> {
    let mut copies = Vec::new();
    copies.try_grow(PAGE_SIZE)?;
    for slot in slots {
        copies.push(match slot {
            Slot::Taken(body) => Slot::Taken(Body { posed: body.posed.clone(), extras: None, ..*body }),
            Slot::Vacant(next) => Slot::Vacant(*next),
        });
        if let (Slot::Taken(Body { extras: Some(extras), .. }), Some(Slot::Taken(copy))) =
            (slot, copies.last_mut())
        {
            copy.extras_mut()?.copy_from(extras)?;
        }
    }
    Ok(copies)
}

/// What the tree of scenery knows of a row, which is no layer and no box if it holds none.
fn scenery_in(page: Option<&Page>, row: usize) -> (u32, Aabb) {
    let known = page.filter(|page| page.is_static).and_then(|page| Some((page.body(row)?, page)));
    known.map_or((0, Aabb::EMPTY), |(body, page)| (body.layer, page.path_bounds(row, body)))
}

impl Store {
    /// Gives a new store all but the slots.
    fn copy_from(&mut self, other: &Self) -> Fallible {
        // Every field is named, so that the compiler asks about a new one.
        let Self { pages, pools, detoured, sweepers, spare_columns: _, is_continuous } = other;
        self.is_continuous = *is_continuous;
        for (own, PagePool { pages, filling, first_vacant, len }) in self.pools.iter_mut().zip(pools) {
            (own.filling, own.first_vacant, own.len) = (*filling, *first_vacant, *len);
            try_extend_from_slice(&mut own.pages, pages)?;
        }
        try_extend_from_slice(&mut self.detoured, detoured)?;
        // `clear` counts on room for the hero.
        self.detoured.try_grow(usize::from(self.is_continuous))?;
        try_extend_from_slice(&mut self.sweepers, sweepers)?;
        for page in pages {
            let mut paths = None;
            if let Some(own) = &page.paths {
                let starts = own.starts.as_deref().map(try_copy_box).transpose()?;
                paths = Some(PathEnds { starts, ends: try_copy_box(&*own.ends)?, ..*own });
            }
            let columns = try_copy_box(&*page.columns)?;
            self.pages.try_push(Page { columns, slots: Slots::default(), paths, ..*page })?;
        }
        Ok(())
    }

    /// Into a new one.
    pub fn save(&mut self, saved: &mut SavedStore) -> Fallible {
        for Page { slots, .. } in &mut self.pages {
            let copy = match slots.copy() {
                Some(copy) => copy,
                None => try_share(copy_slots(slots)?)?,
            };
            slots.note_copy(&copy);
            saved.slots.try_push(copy)?;
        }
        saved.store.copy_from(self)
    }

    /// Becomes what it was when it was saved, and tells `has_changed` of each slot whose scenery differs.
    /// Every slot keeps its address.
    pub fn restore(&mut self, saved: &SavedStore, has_changed: &mut dyn FnMut(usize)) -> Fallible {
        let mut restored = Self::default();
        restored.copy_from(&saved.store)?;
        for (index, (page, copy)) in restored.pages.iter_mut().zip(&saved.slots).enumerate() {
            if !self.pages.get(index).is_some_and(|own| own.slots.are_as(copy)) {
                *page.slots.edit() = copy_slots(copy)?;
                page.slots.note_copy(copy);
            }
        }
        self.spare_columns.try_grow(self.pages.len())?;

        for index in 0..self.pages.len().max(restored.pages.len()) {
            match (self.pages.get_mut(index), restored.pages.get_mut(index)) {
                (Some(old), Some(new)) if !new.slots.are_as(&saved.slots[index]) => {
                    std::mem::swap(&mut old.slots, &mut new.slots)
                }
                (Some(Page { is_static: false, .. }), Some(Page { is_static: false, .. })) => {}
                (old, new) => {
                    let differs =
                        |row: &usize| scenery_in(old.as_deref(), *row) != scenery_in(new.as_deref(), *row);
                    (0..PAGE_SIZE).filter(differs).for_each(|row| has_changed(index * PAGE_SIZE + row));
                }
            }
        }
        while let Some(page) = self.pages.pop() {
            self.spare_columns.try_push(page.columns)?;
        }
        restored.pages.iter_mut().for_each(|page| self.house(page));
        std::mem::swap(&mut restored.spare_columns, &mut self.spare_columns);
        std::mem::swap(self, &mut restored);
        Ok(())
    }

    pub(super) fn add_page(&mut self, is_static: bool) -> Fallible {
        self.pages.try_grow(1)?;
        let mut page = Page::new(is_static, self.is_continuous)?;
        self.house(&mut page);
        self.pages.try_push(page)
    }

    /// Moves the next page's columns to where that page has had them before, since a host keeps addresses.
    fn house(&mut self, page: &mut Page) {
        if let Some(mut columns) = self.spare_columns.pop() {
            *columns = *page.columns;
            page.columns = columns;
        }
    }
}

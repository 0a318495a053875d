//! Copies of a whole store, for rollback. Shapes and tile maps are shared with the copy.

use super::body::{Body, Detour, Extras, Footing};
use super::page::{PAGE_SIZE, Page, PathEnds, Slot};
use super::slots::{Shelf, Store};
use crate::memory::{Fallible, Grow, try_copy_box, try_fill};

impl Extras {
    #[inline(never)]
    fn copy_from(&mut self, other: &Self) -> Fallible {
        let Self { one_way, footing, spin, trail } = other;
        (self.one_way, self.spin) = (*one_way, *spin);
        self.footing = Footing { platforms: Vec::new(), ..*footing };
        try_fill(&mut self.footing.platforms, &footing.platforms)?;
        self.trail.open.copy_from(&trail.open)?;
        self.trail.closed.copy_from(&trail.closed)
    }
}

impl Detour {
    #[inline(never)]
    fn copy_from(&mut self, Self { start_of_scenery, bends, was_teleported }: &Self) -> Fallible {
        (self.start_of_scenery, self.was_teleported) = (*start_of_scenery, *was_teleported);
        try_fill(&mut self.bends, bends)
    }
}

impl Page {
    fn try_clone(&self) -> Fallible<Self> {
        let (mut slots, mut has_extras) = (Vec::new(), false);
        slots.make_room(PAGE_SIZE)?;
        slots.extend(self.slots.iter().map(|slot| match slot {
            Slot::Taken(body) => {
                has_extras |= body.extras.is_some();
                Slot::Taken(Body { posed: body.posed.clone(), extras: None, ..*body })
            }
            Slot::Vacant(next) => Slot::Vacant(*next),
        }));
        for pair in self.slots.iter().zip(&mut slots).take_while(|_| has_extras) {
            if let (Slot::Taken(Body { extras: Some(extras), .. }), Slot::Taken(copy)) = pair {
                copy.extras_mut()?.copy_from(extras)?;
            }
        }
        let mut paths = None;
        if let Some(own) = &self.paths {
            let starts = own.starts.as_deref().map(try_copy_box).transpose()?;
            paths = Some(PathEnds { starts, ends: try_copy_box(&*own.ends)?, ..*own });
        }
        Ok(Self { columns: try_copy_box(&*self.columns)?, slots, paths, ..*self })
    }
}

impl Store {
    /// For a new store.
    #[inline(never)]
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        // Every field is named, so that the compiler asks about a new one.
        let Self { pages, shelves, detoured, sweepers, spare_columns: _, is_continuous } = other;
        self.is_continuous = *is_continuous;
        for (own, Shelf { pages, filling, first_vacant, len }) in self.shelves.iter_mut().zip(shelves) {
            (own.filling, own.first_vacant, own.len) = (*filling, *first_vacant, *len);
            try_fill(&mut own.pages, pages)?;
        }
        try_fill(&mut self.detoured, detoured)?;
        // `clear` counts on room for the hero.
        self.detoured.make_room(usize::from(self.is_continuous))?;
        try_fill(&mut self.sweepers, sweepers)?;
        for page in pages {
            self.pages.try_push(page.try_clone()?)?;
        }
        Ok(())
    }

    /// Becomes what it was when `saved` was copied from it. Every slot keeps its address.
    pub fn restore(&mut self, saved: &Self) -> Fallible {
        let mut restored = Self::default();
        restored.copy_from(saved)?;
        self.spare_columns.make_room(self.pages.len())?;

        while let Some(page) = self.pages.pop() {
            self.spare_columns.try_push(page.columns)?;
        }
        restored.pages.iter_mut().for_each(|page| self.house(page));
        std::mem::swap(&mut restored.spare_columns, &mut self.spare_columns);
        std::mem::swap(self, &mut restored);
        Ok(())
    }

    pub(super) fn add_page(&mut self, is_static: bool) -> Fallible {
        self.pages.make_room(1)?;
        let mut page = Page::new(is_static, self.is_continuous)?;
        self.house(&mut page);
        self.pages.try_push(page)
    }

    /// Moves the next page's columns to where that page has had them before, since a host keeps addresses.
    #[inline(never)]
    fn house(&mut self, page: &mut Page) {
        if let Some(mut columns) = self.spare_columns.pop() {
            *columns = *page.columns;
            page.columns = columns;
        }
    }
}

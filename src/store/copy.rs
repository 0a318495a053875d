//! Copies of a whole store, for rollback. Shapes and tile maps are shared with the copy.

use super::body::{Body, Detour, Extras, Footing, Trail};
use super::page::{PAGE_SIZE, Page, PathEnds, Slot};
use super::slots::{Shelf, Store};
use crate::memory::{Fallible, Grow, try_box, try_copy, try_copy_box};

impl Extras {
    #[inline(never)]
    fn try_clone(&self) -> Fallible<Box<Self>> {
        let detour = |detour: &Detour| try_copy(&detour.bends).map(|bends| Detour { bends, ..*detour });
        try_box(Self {
            footing: Footing { platforms: try_copy(&self.footing.platforms)?, ..self.footing },
            trail: Trail { open: detour(&self.trail.open)?, closed: detour(&self.trail.closed)? },
            ..*self
        })
    }
}

impl Page {
    /// All that it owns but its columns.
    #[inline(never)]
    fn clone_contents(&self) -> Fallible<(Vec<Slot>, Option<PathEnds>)> {
        let mut slots = Vec::new();
        slots.make_room(PAGE_SIZE)?;
        slots.extend(self.slots.iter().map(|slot| match slot {
            Slot::Taken(body) => Slot::Taken(Body { posed: body.posed.clone(), extras: None, ..*body }),
            Slot::Vacant(next) => Slot::Vacant(*next),
        }));
        for pair in self.slots.iter().zip(&mut slots) {
            if let (Slot::Taken(Body { extras: Some(extras), .. }), Slot::Taken(copy)) = pair {
                copy.extras = Some(extras.try_clone()?);
            }
        }
        let Some(paths) = &self.paths else { return Ok((slots, None)) };
        let starts = paths.starts.as_deref().map(try_copy_box).transpose()?;
        Ok((slots, Some(PathEnds { starts, ends: try_copy_box(&*paths.ends)?, ..*paths })))
    }
}

impl Store {
    /// With room for its pages, and none yet.
    #[inline(never)]
    fn clone_lists(&self) -> Fallible<Self> {
        let shelf = |shelf: &Shelf| try_copy(&shelf.pages).map(|pages| Shelf { pages, ..*shelf });
        let mut copy = Self {
            shelves: [shelf(&self.shelves[0])?, shelf(&self.shelves[1])?],
            detoured: try_copy(&self.detoured)?,
            sweepers: try_copy(&self.sweepers)?,
            is_continuous: self.is_continuous,
            ..Self::default()
        };
        copy.pages.make_room(self.pages.len())?;
        // `clear` counts on room for the hero.
        copy.detoured.make_room(usize::from(self.is_continuous))?;
        Ok(copy)
    }

    pub fn try_clone(&self) -> Fallible<Self> {
        let mut copy = self.clone_lists()?;
        for page in &self.pages {
            let (slots, paths) = page.clone_contents()?;
            copy.pages.try_push(Page { columns: try_copy_box(&*page.columns)?, slots, paths, ..*page })?;
        }
        Ok(copy)
    }

    /// Becomes what it was when `saved` was cloned from it. Every slot keeps its address.
    pub fn restore(&mut self, saved: &Self) -> Fallible {
        let (mut restored, mut contents) = (saved.clone_lists()?, Vec::new());
        saved.pages.iter().try_for_each(|page| contents.try_push(page.clone_contents()?))?;
        self.spare_columns.make_room(self.pages.len())?;

        while let Some(page) = self.pages.pop() {
            self.spare_columns.push(page.columns);
        }
        for (page, (slots, paths)) in saved.pages.iter().zip(contents) {
            let Some(mut columns) = self.spare_columns.pop() else { break };
            *columns = *page.columns;
            restored.pages.push(Page { columns, slots, paths, ..*page });
        }
        std::mem::swap(&mut restored.spare_columns, &mut self.spare_columns);
        *self = restored;
        Ok(())
    }

    /// A page that a restore took away comes back at its old address, where a later snapshot expects it.
    pub(super) fn add_page(&mut self, is_static: bool) -> Fallible {
        self.pages.make_room(1)?;
        let mut page = Page::new(is_static, self.is_continuous)?;
        if let Some(mut columns) = self.spare_columns.pop() {
            *columns = *page.columns;
            page.columns = columns;
        }
        self.pages.try_push(page)
    }
}

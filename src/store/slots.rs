//! Adding, finding and removing colliders. Movers and scenery have pages of their own.

use super::ColliderId;
use super::body::Body;
use super::page::{Columns, PAGE_SIZE, Page, Slot, Turn};
use crate::geometry::Aabb;
use crate::limits::MAX_COLLIDERS;
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PlacedShape, PosedShape};
use crate::{Cause, DVec2, Error};

// In this order, its pages lie first.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Store {
    pub pages: Vec<Page>,
    /// For movers, and for scenery.
    pub pools: [PagePool; 2],
    /// The pages with colliders whose paths need attention of their own at the next step.
    pub(super) detoured: Vec<u32>,
    /// Those that sweep their rotation, and some that did until this frame.
    pub(super) sweepers: Vec<ColliderId>,
    /// Those of the pages that a restore took away. The last is the next page's.
    pub(super) spare_columns: Vec<Box<Columns>>,
    pub is_continuous: bool,
}

#[derive(Default)]
pub(crate) struct PagePool {
    /// The indices of its pages.
    pub pages: Vec<u32>,
    /// Those of them before this one have no row that has never been used.
    pub(super) filling: usize,
    pub(super) first_vacant: Option<u32>,
    pub len: usize,
}

impl PagePool {
    /// Taken or not.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..self.pages.len() * PAGE_SIZE).map(|place| self.slot_at(place))
    }

    /// Its pages' rows are counted on from one to the next.
    #[inline]
    pub fn slot_at(&self, place: usize) -> usize {
        self.pages[place / PAGE_SIZE] as usize * PAGE_SIZE + place % PAGE_SIZE
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.pools[0].len + self.pools[1].len
    }

    pub fn insert(
        &mut self,
        posed: PosedShape,
        position: DVec2,
        is_static: bool,
    ) -> Result<ColliderId, Error> {
        if self.len() >= MAX_COLLIDERS {
            return Err(Cause::TooManyColliders.into());
        }
        self.detoured.try_grow(usize::from(self.is_continuous))?;
        let slot = self.take_slot(is_static)?;
        let id = ColliderId::next(slot);
        self.pools[usize::from(is_static)].len += 1;
        let (page, row) = self.page_and_row_mut(slot);
        page.live += 1;
        page.columns.positions[row] = position;
        page.columns.turns[row] = Turn::default();
        page.slots.edit()[row] = Slot::Taken(Body::new(id, posed));
        page.publish_pose(row);
        self.forget_path(slot);
        Ok(id)
    }

    fn take_slot(&mut self, is_static: bool) -> Fallible<usize> {
        let pool = &mut self.pools[usize::from(is_static)];
        if let Some(slot) = pool.first_vacant.map(|slot| slot as usize) {
            if let Slot::Vacant(next) = self.pages[slot / PAGE_SIZE].slots[slot % PAGE_SIZE] {
                pool.first_vacant = next;
            }
            return Ok(slot);
        }
        loop {
            let pool = &mut self.pools[usize::from(is_static)];
            if pool.filling == pool.pages.len() {
                pool.pages.try_grow(1)?;
                self.add_page(is_static)?;
                self.pools[usize::from(is_static)].pages.push(self.pages.len() as u32 - 1);
                continue;
            }
            let index = pool.pages[pool.filling] as usize;
            let slots = &mut self.pages[index].slots;
            if slots.len() < PAGE_SIZE {
                slots.edit().push(Slot::Vacant(None));
                return Ok(index * PAGE_SIZE + slots.len() - 1);
            }
            pool.filling += 1;
        }
    }

    pub fn remove(&mut self, slot: usize) {
        let (page, row) = (&mut self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE);
        let pool = &mut self.pools[usize::from(page.is_static)];
        page.slots.edit()[row] = Slot::Vacant(pool.first_vacant.replace(slot as u32));
        (page.columns.positions[row], page.columns.active_layers[row]) = (DVec2::NAN, 0);
        (page.live, pool.len) = (page.live - 1, pool.len - 1);
        if page.live == 0 {
            (page.reach, page.may_be_stale) = (Aabb::EMPTY, false);
        }
    }

    /// Removes every collider but one. New ones then fill the slots in order again.
    pub fn clear(&mut self, kept: Option<usize>) {
        self.pools.iter_mut().for_each(|pool| (pool.first_vacant, pool.filling) = (None, 0));
        for index in (0..self.pages.len()).rev() {
            for slot in (0..self.pages[index].slots.len()).rev().map(|row| index * PAGE_SIZE + row) {
                let page = &mut self.pages[index];
                let pool = &mut self.pools[usize::from(page.is_static)];
                match &mut page.slots.edit()[slot % PAGE_SIZE] {
                    Slot::Vacant(next) => *next = pool.first_vacant.replace(slot as u32),
                    Slot::Taken(_) if Some(slot) != kept => self.remove(slot),
                    Slot::Taken(_) => {}
                }
            }
        }
        // Nothing else has a path now, and adding the one that is kept made room on the list.
        self.detoured.retain(|&page| {
            let stays = kept.is_some_and(|slot| slot / PAGE_SIZE == page as usize);
            self.pages[page as usize].has_detours = stays;
            stays
        });
        kept.into_iter().for_each(|slot| self.forget_path(slot));
    }

    #[inline]
    pub fn page_and_row(&self, slot: usize) -> (&Page, usize) {
        (&self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE)
    }

    #[inline]
    pub fn page_and_row_mut(&mut self, slot: usize) -> (&mut Page, usize) {
        (&mut self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE)
    }

    /// For a change that the slot itself does not show, and that a restore must not overlook.
    pub fn note_edit(&mut self, slot: usize) {
        self.page_and_row_mut(slot).0.slots.edit();
    }

    /// The collider in a slot, if there is one, and its shape where it is.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<(&Body, PlacedShape<'_>)> {
        let (page, row) = (self.pages.get(slot / PAGE_SIZE)?, slot % PAGE_SIZE);
        let body = page.body(row)?;
        Some((body, body.posed.at(page.columns.positions[row])))
    }

    /// Inlined, since a result that holds floats or else an error is copied piece by piece after a call.
    #[inline]
    pub fn find(&self, id: ColliderId) -> Result<(&Body, PlacedShape<'_>), Error> {
        let (body, position) = self.locate(id)?;
        Ok((body, body.posed.at(*position)))
    }

    fn locate(&self, id: ColliderId) -> Result<(&Body, &DVec2), Error> {
        let (body, _) = self.get(id.slot()).filter(|(body, _)| body.id == id).ok_or_else(removed)?;
        let (page, row) = self.page_and_row(id.slot());
        Ok((body, &page.columns.positions[row]))
    }

    pub fn find_mut(&mut self, id: ColliderId) -> Result<&mut Body, Error> {
        let page = self.pages.get_mut(id.slot() / PAGE_SIZE);
        let body = page.and_then(|page| page.body_mut(id.slot() % PAGE_SIZE));
        body.filter(|body| body.id == id).ok_or_else(removed)
    }

    /// The collider in a slot, if the mask sees it.
    #[inline]
    pub fn get_on_layers(&self, slot: usize, mask: u32) -> Option<(&Body, PlacedShape<'_>)> {
        let (page, row) = (self.pages.get(slot / PAGE_SIZE)?, slot % PAGE_SIZE);
        let body = page.body(row)?;
        if page.columns.active_layers[row] & mask == 0 {
            return None;
        }
        Some((body, body.posed.at(page.columns.positions[row])))
    }

    /// Visits the pages of movers, or those of scenery, that hold anything.
    #[inline]
    pub fn try_each_page(
        &mut self,
        is_static: bool,
        mut visit: impl FnMut(&mut Page) -> Fallible,
    ) -> Fallible {
        for &index in &self.pools[usize::from(is_static)].pages {
            let page = &mut self.pages[index as usize];
            if page.live > 0 {
                visit(page)?;
            }
        }
        Ok(())
    }
}

#[cold]
pub(crate) fn removed() -> Error {
    Cause::Removed.into()
}

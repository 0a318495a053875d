//! `Store`, which adds, finds and removes colliders. Dynamic and static colliders each have a pool of pages,
//! with a free list of its vacant slots.

use super::ColliderId;
use super::body::Body;
use super::page::{Columns, PAGE_SIZE, Page, RotationEntry, Slot};
use crate::geometry::Aabb;
use crate::limits::MAX_COLLIDERS;
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PlacedShape, PosedShape};
use crate::{Cause, DVec2, Error};

#[derive(Default)]
pub(crate) struct Store {
    pub pages: Vec<Page>,
    pub pools: PagePools,
    /// The pages that hold a collider whose `PathDetails` the next step must end.
    pub(super) pages_with_path_details: Vec<u32>,
    /// The colliders whose rotation is swept. One that stops sweeping stays here until the next step.
    pub(super) rotation_sweepers: Vec<ColliderId>,
    /// The columns of pages that a restore took away, whose addresses JavaScript may still hold. The last
    /// belongs to the next page to be added.
    pub(super) spare_columns: Vec<Box<Columns>>,
    pub is_continuous: bool,
}

#[derive(Default)]
pub(crate) struct PagePools {
    pub dynamics: PagePool,
    pub statics: PagePool,
}

impl PagePools {
    fn get_mut(&mut self, is_static: bool) -> &mut PagePool {
        if is_static { &mut self.statics } else { &mut self.dynamics }
    }
}

#[derive(Default)]
pub(crate) struct PagePool {
    /// The indices of the pool's pages in `Store::pages`, in rising order.
    pub pages: Vec<u32>,
    /// Index in `pages` of the first page that may have rows that have never been used.
    pub(super) first_unfilled: usize,
    /// The head of the free list.
    pub(super) first_vacant: Option<u32>,
    /// The number of colliders.
    pub len: usize,
}

impl PagePool {
    /// Every slot of the pool's pages, occupied or not.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..self.capacity()).map(|index| self.slot_at(index))
    }

    /// The slot that is at this index of `slots`.
    #[inline]
    pub fn slot_at(&self, index: usize) -> usize {
        self.pages[index / PAGE_SIZE] as usize * PAGE_SIZE + index % PAGE_SIZE
    }

    /// The number of slots in the pool's pages.
    pub fn capacity(&self) -> usize {
        self.pages.len() * PAGE_SIZE
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.pools.dynamics.len + self.pools.statics.len
    }

    pub fn insert(
        &mut self,
        posed: PosedShape,
        position: DVec2,
        is_static: bool,
        layer: u32,
    ) -> Result<ColliderId, Error> {
        if self.len() >= MAX_COLLIDERS {
            return Err(Cause::TooManyColliders.into());
        }
        self.pages_with_path_details.try_grow(usize::from(self.is_continuous))?;
        let slot = self.allocate_slot(is_static)?;
        let id = ColliderId::next(slot);
        debug_assert!(position.is_finite(), "NaN marks a vacant row");
        self.pools.get_mut(is_static).len += 1;
        let (page, row) = self.page_and_row_mut(slot);
        debug_assert!(page.is_static == is_static && page.body(row).is_none());
        page.len += 1;
        page.columns.positions[row] = position;
        page.columns.rotations[row] = RotationEntry::default();
        page.columns.path_flags[row] = 0;
        page.slots.edit()[row] = Slot::Occupied(Body::new(id, posed, position, is_static, layer));
        page.update_columns(row);
        self.forget_path(slot);
        Ok(id)
    }

    /// Takes a slot from the free list, or else the next unused row, on a new page if need be.
    fn allocate_slot(&mut self, is_static: bool) -> Fallible<usize> {
        let pool = self.pools.get_mut(is_static);
        if let Some(slot) = pool.first_vacant.map(|slot| slot as usize) {
            if let Slot::Vacant(next) = self.pages[slot / PAGE_SIZE].slots[slot % PAGE_SIZE] {
                pool.first_vacant = next;
            }
            return Ok(slot);
        }
        let is_full = |&index: &u32| self.pages[index as usize].slots.len() == PAGE_SIZE;
        while pool.pages.get(pool.first_unfilled).is_some_and(is_full) {
            pool.first_unfilled += 1;
        }
        let index = match pool.pages.get(pool.first_unfilled) {
            Some(&index) => index as usize,
            None => self.add_page(is_static)?,
        };
        let slots = self.pages[index].slots.edit();
        debug_assert!(slots.len() < PAGE_SIZE && slots.capacity() >= PAGE_SIZE);
        slots.push(Slot::Vacant(None));
        Ok(index * PAGE_SIZE + slots.len() - 1)
    }

    /// Returns the new page's index.
    fn add_page(&mut self, is_static: bool) -> Fallible<usize> {
        self.pools.get_mut(is_static).pages.try_grow(1)?;
        self.pages.try_grow(1)?;
        let first_index_in_pool = self.pools.get_mut(is_static).capacity();
        let mut page = Page::new(is_static, self.is_continuous, first_index_in_pool)?;
        self.reuse_spare_columns(&mut page);
        let index = self.pages.len();
        self.pools.get_mut(is_static).pages.push(index as u32);
        self.pages.push(page);
        Ok(index)
    }

    /// Moves a new page's columns to the address that the page with its index had before a restore, if any.
    pub(super) fn reuse_spare_columns(&mut self, page: &mut Page) {
        if let Some(mut columns) = self.spare_columns.pop() {
            *columns = *page.columns;
            page.columns = columns;
        }
    }

    /// The slot must be occupied.
    pub fn remove(&mut self, slot: usize) {
        let (page, row) = (&mut self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE);
        debug_assert!(page.body(row).is_some());
        let pool = self.pools.get_mut(page.is_static);
        page.slots.edit()[row] = Slot::Vacant(pool.first_vacant.replace(slot as u32));
        page.columns.positions[row] = DVec2::NAN;
        page.columns.active_layers[row] = 0;
        page.len -= 1;
        pool.len -= 1;
        if page.len == 0 {
            page.local_bounds = Aabb::EMPTY;
            page.may_be_stale = false;
        }
    }

    /// Removes every collider but the one in the slot `kept`. New colliders then fill the slots in order.
    pub fn clear(&mut self, kept: Option<usize>) {
        for pool in [&mut self.pools.dynamics, &mut self.pools.statics] {
            pool.first_vacant = None;
            pool.first_unfilled = 0;
        }
        // The free lists are built again from the last slot to the first.
        for index in (0..self.pages.len()).rev() {
            for row in (0..self.pages[index].slots.len()).rev() {
                let slot = index * PAGE_SIZE + row;
                let page = &mut self.pages[index];
                let pool = self.pools.get_mut(page.is_static);
                match &mut page.slots.edit()[row] {
                    Slot::Vacant(next) => *next = pool.first_vacant.replace(slot as u32),
                    Slot::Occupied(_) if Some(slot) != kept => self.remove(slot),
                    Slot::Occupied(_) => {}
                }
            }
        }
        // `forget_path` needs room in this list for one page. Adding the kept collider reserved that.
        self.pages_with_path_details.retain(|&index| {
            let is_kept = kept.is_some_and(|slot| slot / PAGE_SIZE == index as usize);
            self.pages[index as usize].has_path_details = is_kept;
            is_kept
        });
        if let Some(slot) = kept {
            self.forget_path(slot);
        }
    }

    #[inline]
    pub fn page_and_row(&self, slot: usize) -> (&Page, usize) {
        (&self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE)
    }

    #[inline]
    pub fn page_and_row_mut(&mut self, slot: usize) -> (&mut Page, usize) {
        (&mut self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE)
    }

    #[inline]
    pub fn is_static(&self, slot: usize) -> bool {
        self.pages[slot / PAGE_SIZE].is_static
    }

    /// The inverse of `PagePool::slot_at`.
    #[inline]
    pub fn index_in_pool(&self, slot: usize) -> usize {
        self.pages[slot / PAGE_SIZE].first_index_in_pool + slot % PAGE_SIZE
    }

    /// Marks the slot's page as changed since the last snapshot. A restore then compares its static
    /// colliders, even if only the columns have changed.
    pub fn mark_edited(&mut self, slot: usize) {
        self.page_and_row_mut(slot).0.slots.edit();
    }

    /// The collider in a slot, if there is one, and its shape at its position.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<(&Body, PlacedShape<'_>)> {
        let (page, row) = (self.pages.get(slot / PAGE_SIZE)?, slot % PAGE_SIZE);
        let body = page.body(row)?;
        Some((body, body.posed.at(page.columns.positions[row])))
    }

    /// Like `get`, but only for an active collider on the layers of `mask`.
    #[inline]
    pub fn get_on_layers(&self, slot: usize, mask: u32) -> Option<(&Body, PlacedShape<'_>)> {
        let (page, row) = (self.pages.get(slot / PAGE_SIZE)?, slot % PAGE_SIZE);
        if page.columns.active_layers[row] & mask == 0 {
            return None;
        }
        let body = page.body(row)?;
        Some((body, body.posed.at(page.columns.positions[row])))
    }

    /// The position of the collider in a slot, if there is one. It does not read the collider's `Body`.
    #[inline]
    pub fn position(&self, slot: usize) -> Option<DVec2> {
        let position = self.pages.get(slot / PAGE_SIZE)?.columns.positions[slot % PAGE_SIZE];
        (!position.x.is_nan()).then_some(position)
    }

    /// Like `get`, by id. It fails if the collider has been removed.
    #[inline]
    pub fn find(&self, id: ColliderId) -> Result<(&Body, PlacedShape<'_>), Error> {
        self.get(id.slot()).filter(|(body, _)| body.id == id).ok_or_else(removed)
    }

    pub fn find_mut(&mut self, id: ColliderId) -> Result<&mut Body, Error> {
        let page = self.pages.get_mut(id.slot() / PAGE_SIZE);
        let body = page.and_then(|page| page.body_mut(id.slot() % PAGE_SIZE));
        body.filter(|body| body.id == id).ok_or_else(removed)
    }

    /// Visits the pages of dynamic colliders that are not empty.
    #[inline]
    pub fn try_each_dynamic_page(&mut self, mut visit: impl FnMut(&mut Page) -> Fallible) -> Fallible {
        for &index in &self.pools.dynamics.pages {
            let page = &mut self.pages[index as usize];
            if page.len > 0 {
                visit(page)?;
            }
        }
        Ok(())
    }

    /// Panics unless the counts, the free lists and the columns agree with the slots.
    #[cfg(test)]
    pub fn check_invariants(&self) {
        assert_eq!(self.pools.dynamics.pages.len() + self.pools.statics.pages.len(), self.pages.len());
        for (pool, is_static) in [(&self.pools.dynamics, false), (&self.pools.statics, true)] {
            assert!(pool.pages.is_sorted());
            let mut vacant = Vec::new();
            for slot in pool.slots() {
                let (page, row) = self.page_and_row(slot);
                assert_eq!(page.is_static, is_static);
                assert_eq!(pool.slot_at(self.index_in_pool(slot)), slot);
                let body = page.body(row);
                assert_eq!(self.position(slot).is_some(), body.is_some());
                let layers = body.filter(|body| body.is_active()).map_or(0, |body| body.layer);
                assert_eq!(page.columns.active_layers[row], layers);
                if let Some(body) = body {
                    assert_eq!((body.id.slot(), body.is_static), (slot, is_static));
                    assert!(page.may_be_stale || !page.is_stale(row, &body.posed.basis));
                } else if row < page.slots.len() {
                    vacant.push(slot as u32);
                }
            }
            assert_eq!(pool.slots().filter_map(|slot| self.get(slot)).count(), pool.len);
            let next =
                |&slot: &u32| match self.pages[slot as usize / PAGE_SIZE].slots[slot as usize % PAGE_SIZE] {
                    Slot::Vacant(next) => next,
                    Slot::Occupied(_) => panic!("slot {slot} is occupied, but in the free list"),
                };
            let mut free_list: Vec<_> =
                std::iter::successors(pool.first_vacant, next).take(vacant.len() + 1).collect();
            free_list.sort_unstable();
            assert_eq!(free_list, vacant);
        }
        for (index, page) in self.pages.iter().enumerate() {
            assert_eq!((0..PAGE_SIZE).filter_map(|row| page.body(row)).count(), page.len);
            assert_eq!(self.pages_with_path_details.contains(&(index as u32)), page.has_path_details);
        }
    }
}

/// The error for a collider that is not in the world.
#[cold]
fn removed() -> Error {
    Cause::Removed.into()
}

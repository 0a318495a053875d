//! The colliders of one world, in pages of movers and pages of scenery.

use std::sync::atomic::{AtomicU64, Ordering};

use super::page::{PAGE_SIZE, Page};
use super::scenery::Scenery;
use super::{Body, ColliderId};
use crate::geometry::Aabb;
use crate::limits::{MAX_COLLIDERS, check_memory};
use crate::shape::Basis;
use crate::{Cause, DVec2, Error, Shape};

/// Shared by all worlds, so that an id from one is never taken for a collider of another.
static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

/// A mark of scenery that is not, or no longer truly, in the tree.
pub(super) const LOOSE: u8 = 1;
/// A mark of a collider whose path needs attention of its own at the next step.
pub(super) const STIRRED: u8 = 2;
/// A mark of scenery that had no path in the frame just closed.
pub(super) const APPEARED: u8 = 4;

#[derive(Default)]
pub(crate) struct Store {
    pub(super) pages: Vec<Page>,
    /// The indices of the pages of movers.
    pub(super) mover_pages: Vec<u32>,
    /// The empty slots among movers, and among scenery.
    vacant: [Vec<u32>; 2],
    pub(super) scenery: Scenery,
    pub(super) stirred: Vec<u32>,
    pub is_continuous: bool,
    pub len: usize,
}

impl Store {
    pub fn new(is_continuous: bool) -> Self {
        Self { is_continuous, ..Self::default() }
    }

    pub fn insert(&mut self, shape: Shape, position: DVec2, is_static: bool) -> Result<ColliderId, Error> {
        if self.len >= MAX_COLLIDERS {
            return Err(Cause::TooManyColliders.into());
        }
        let reach = Basis::PLAIN.reach(&shape)?;
        let slot = self.take_slot(is_static)?;
        let id = ColliderId::new(NEXT_SERIAL.fetch_add(1, Ordering::Relaxed), slot);
        let (page, row) = self.place_mut(slot);
        if row == page.bodies.len() {
            page.bodies.push(None);
        }
        page.bodies[row] = Some(Body::new(id, shape, reach));
        page.reach = page.reach.union(&reach);
        page.live += 1;
        self.len += 1;
        self.scenery.len += usize::from(is_static);
        self.forget_path(slot);
        self.set_position(slot, position);
        self.note_layer(slot);
        Ok(id)
    }

    fn take_slot(&mut self, is_static: bool) -> Result<usize, Error> {
        let vacant = &mut self.vacant[usize::from(is_static)];
        if let Some(slot) = vacant.pop() {
            return Ok(slot as usize);
        }
        // The page, and room for the lists that grow with the world.
        check_memory(PAGE_SIZE * 256 + self.len * 8)?;
        let first = self.pages.len() * PAGE_SIZE;
        vacant.extend((first as u32 + 1..(first + PAGE_SIZE) as u32).rev());
        if !is_static {
            self.mover_pages.push(self.pages.len() as u32);
        }
        self.pages.push(Page::new(first, is_static, self.is_continuous));
        Ok(first)
    }

    #[inline(never)]
    pub fn remove(&mut self, slot: usize) {
        let (page, row) = self.place_mut(slot);
        page.bodies[row] = None;
        page.positions[row] = DVec2::NAN;
        page.live -= 1;
        if page.live == 0 {
            page.reach = Aabb::EMPTY;
        }
        let is_static = page.is_static;
        self.vacant[usize::from(is_static)].push(slot as u32);
        self.scenery.len -= usize::from(is_static);
        self.len -= 1;
    }

    /// Removes every collider but one.
    pub fn clear(&mut self, kept: Option<usize>) {
        // Last first, so that new colliders fill the slots in order again.
        self.vacant = Default::default();
        for slot in (0..self.pages.len() * PAGE_SIZE).rev().filter(|&slot| Some(slot) != kept) {
            if self.get(slot).is_some() {
                self.remove(slot);
            } else {
                self.vacant[usize::from(self.pages[slot / PAGE_SIZE].is_static)].push(slot as u32);
            }
        }
    }

    #[inline]
    pub(super) fn place(&self, slot: usize) -> (&Page, usize) {
        (&self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE)
    }

    #[inline]
    pub(super) fn place_mut(&mut self, slot: usize) -> (&mut Page, usize) {
        (&mut self.pages[slot / PAGE_SIZE], slot % PAGE_SIZE)
    }

    /// The collider in a slot, and its position.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<(&Body, &DVec2)> {
        let (page, row) = (self.pages.get(slot / PAGE_SIZE)?, slot % PAGE_SIZE);
        Some((page.bodies.get(row)?.as_ref()?, &page.positions[row]))
    }

    #[inline(never)]
    pub fn find(&self, id: ColliderId) -> Result<(&Body, &DVec2), Error> {
        self.get(id.slot()).filter(|(body, _)| body.id == id).ok_or_else(|| Cause::Removed.into())
    }

    #[inline(never)]
    pub fn find_mut(&mut self, id: ColliderId) -> Result<&mut Body, Error> {
        let page = self.pages.get_mut(id.slot() / PAGE_SIZE);
        let body = page.and_then(|page| page.bodies.get_mut(id.slot() % PAGE_SIZE)?.as_mut());
        body.filter(|body| body.id == id).ok_or_else(|| Error::from(Cause::Removed))
    }

    #[inline(never)]
    pub fn set_position(&mut self, slot: usize, position: DVec2) {
        let (page, row) = self.place_mut(slot);
        if std::mem::replace(&mut page.positions[row], position) != position && page.is_static {
            self.loosen(slot);
            self.stir(slot);
        }
    }

    /// Changes the pose, and the shape too if one is given.
    pub fn reshape(&mut self, id: ColliderId, shape: Option<Shape>, basis: Basis) -> Result<(), Error> {
        let body = self.find_mut(id)?;
        let before = body.reach;
        body.reshape(shape, basis)?;
        let (reach, (page, _)) = (body.reach, self.place_mut(id.slot()));
        page.reach = page.reach.union(&reach);
        if page.is_static && reach != before {
            self.loosen(id.slot());
        }
        Ok(())
    }

    /// Puts a mark on a slot, and tells whether it is new there.
    #[inline(never)]
    pub(super) fn mark(&mut self, slot: usize, mark: u8) -> bool {
        let (page, row) = self.place_mut(slot);
        let is_new = page.marks[row] & mark == 0;
        page.marks[row] |= mark;
        is_new
    }

    #[inline]
    pub(super) fn marks(&self, slot: usize) -> u8 {
        let (page, row) = self.place(slot);
        page.marks[row]
    }

    #[inline]
    pub(super) fn mover_pages(&self) -> impl Iterator<Item = &Page> {
        self.mover_pages.iter().map(|&index| &self.pages[index as usize]).filter(|page| page.live > 0)
    }

    /// Appends, in no order, the slots that `mask` sees and whose boxes touch `bounds`.
    #[inline(never)]
    pub fn near(&self, bounds: &Aabb, mask: u32, found: &mut Vec<u32>) {
        for page in self.mover_pages() {
            page.scan(bounds, mask, found);
        }
        self.scenery_near(bounds, mask, found);
    }
}

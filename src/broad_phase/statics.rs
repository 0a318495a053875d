//! The index of scenery: a tree, so that what is far away or on other layers costs nothing.
//!
//! A piece that is added or changed is dirty, and is tested on its own. The tree is built again once those
//! tests have cost as much as that would. Its boxes cover closed paths too.

use crate::geometry::{Aabb, BoxTree, SweptAabb};
use crate::memory::{Fallible, OutOfMemory, TryGrow};
use crate::store::{PAGE_SIZE, Store};

/// About how many dirty pieces can be tested in the time that it takes to put one in the tree.
const BUILD_COST: usize = 32;
/// So few, such as a level's tile maps, are quicker to test than to look up.
const FEW: usize = 3;
/// How many searches go by with no tree, after there was no memory for one.
const RETRY_AFTER: usize = 64;

#[derive(Default)]
pub(super) struct StaticIndex {
    tree: BoxTree,
    dirty: Vec<u32>,
    /// A bit for each slot.
    is_dirty: Vec<u32>,
    dirty_tested: usize,
    /// Whether so much has changed that all of it counts as dirty.
    is_outdated: bool,
    searches_before_retry: usize,
    /// The mean radius of what is in the tree.
    pub typical_radius: f64,
}

impl StaticIndex {
    /// After a piece has been added, moved, reshaped or put on other layers.
    pub fn note_change(&mut self, slot: usize) {
        if !self.is_outdated && !self.is_dirty(slot) {
            self.is_outdated = self.dirty.len() > self.tree.len() + FEW || self.mark(slot).is_err();
        }
    }

    fn mark(&mut self, slot: usize) -> Fallible {
        self.is_dirty.try_resize(self.is_dirty.len().max(slot / 32 + 1), 0)?;
        self.is_dirty[slot / 32] |= 1 << (slot % 32);
        self.dirty.try_push(slot as u32)
    }

    #[inline]
    fn is_dirty(&self, slot: usize) -> bool {
        self.is_dirty.get(slot / 32).is_some_and(|bits| bits >> (slot % 32) & 1 != 0)
    }

    /// Counts a search, and builds the tree if it is time. With no memory for one, every piece is tested.
    #[inline]
    pub fn rebuild_if_needed(&mut self, store: &Store) {
        let count = store.pools[1].len;
        self.dirty_tested += if count > FEW { self.dirty.len() } else { 0 };
        if self.is_outdated || self.dirty_tested > BUILD_COST * count || self.tree.len() > 2 * count + 8 {
            self.rebuild(store);
        }
    }

    fn rebuild(&mut self, store: &Store) {
        let wait = self.searches_before_retry;
        *self = Self {
            is_outdated: true,
            searches_before_retry: wait.checked_sub(1).unwrap_or(RETRY_AFTER),
            ..Self::default()
        };
        if wait == 0
            && let Ok(built) = Self::build(store)
        {
            *self = built;
        }
    }

    fn build(store: &Store) -> Fallible<Self> {
        let (mut slots, mut radii) = (Vec::new(), 0.0);
        slots.try_reserve_exact(store.pools[1].len).map_err(|_| OutOfMemory)?;
        for (body, _) in store.pools[1].slots().filter_map(|slot| store.get(slot)) {
            slots.push(body.id.slot() as u64);
            radii += body.posed.radius;
        }
        let covered =
            |slot: u32| store.get(slot as usize).map(|(body, shape)| store.path_bounds(body, shape.position));
        let mut tree = BoxTree::new(slots, &|slot| covered(slot).unwrap_or(Aabb::EMPTY))?;
        tree.index_layers(&|slot| store.get(slot).map_or(0, |(body, _)| body.layer))?;
        Ok(Self { typical_radius: radii / tree.len() as f64, tree, ..Self::default() })
    }

    /// Every slot that holds scenery, and perhaps others, if they are too few for a tree.
    #[inline]
    pub fn few(&self) -> Option<&[u32]> {
        (self.tree.len() == 0 && !self.is_outdated && self.dirty.len() <= FEW).then_some(&self.dirty)
    }

    /// Visits once each slot that may be on the mask and touch the box.
    #[inline]
    pub fn near(
        &self,
        store: &Store,
        bounds: &Aabb,
        mask: u32,
        mut visit: impl FnMut(usize) -> Fallible,
    ) -> Fallible {
        // One loop serves the tree and the rest, so that there is one copy of the visitor.
        let (mut walk, mut tested) = ((self.tree.len() > 0).then(|| self.tree.near_on(bounds, mask)), 0);
        loop {
            let slot = match walk.as_mut().and_then(Iterator::next) {
                Some(slot) if self.is_dirty(slot) => continue,
                Some(slot) => Some(slot),
                None => {
                    walk = None;
                    self.next_unindexed(store, &mut tested)
                }
            };
            let Some(slot) = slot else { return Ok(()) };
            visit(slot)?;
        }
    }

    /// Visits once each slot that may be on the mask and that the beam may touch up to a time. `visit` gives
    /// the latest time that is still of interest, and so does this.
    pub fn along(
        &self,
        store: &Store,
        swept_aabb: &SweptAabb,
        mask: u32,
        mut max_time: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> f64 {
        self.tree.along(swept_aabb, mask, max_time, &mut |slot| {
            max_time = if self.is_dirty(slot) { max_time } else { visit(slot) };
            max_time
        });
        let mut tested = 0;
        while let Some(slot) = self.next_unindexed(store, &mut tested) {
            max_time = visit(slot);
        }
        max_time
    }

    /// Goes through the dirty slots, or all of them while there is no tree.
    #[inline]
    fn next_unindexed(&self, store: &Store, tested: &mut usize) -> Option<usize> {
        loop {
            let (place, pool) = (*tested, &store.pools[1]);
            *tested += 1;
            if self.is_outdated {
                return (place / PAGE_SIZE < pool.pages.len()).then(|| pool.slot_at(place));
            }
            // After a restore, a page of scenery may come back as one of movers.
            let slot = *self.dirty.get(place)? as usize;
            if store.pages.get(slot / PAGE_SIZE).is_some_and(|page| page.is_static) {
                return Some(slot);
            }
        }
    }
}

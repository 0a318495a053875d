//! The index of static colliders: a bounding volume hierarchy that knows the layers below each node, so that
//! colliders that are far away or on other layers cost nothing.
//!
//! The tree is never edited. A collider that is added or changed is marked dirty, and every query tests it
//! directly. The tree is rebuilt once those tests have cost as much as a rebuild. In a continuous world its
//! boxes also cover each collider's path through the last frame.

use crate::geometry::{Aabb, BoxTree, SweptAabb};
use crate::memory::{Fallible, OutOfMemory, TryGrow, try_with_capacity};
use crate::store::{PAGE_SIZE, Store};

/// About how many tests of a dirty collider take as long as putting one collider in the tree.
const BUILD_COST_IN_TESTS: usize = 32;
/// Up to this many colliders, such as a level's tile maps, are quicker to test than to look up in a tree.
const MAX_WITHOUT_TREE: usize = 3;
/// How many queries go without a tree after there was no memory for one.
const QUERIES_BEFORE_RETRY: usize = 64;

#[derive(Default)]
pub(super) struct StaticIndex {
    tree: BoxTree,
    dirty_slots: Vec<u32>,
    /// A bit for each slot, which is set if the slot is in `dirty_slots`.
    dirty_bits: Vec<u32>,
    /// How many tests of dirty colliders queries have made since the tree was built.
    dirty_tests: usize,
    /// Whether so much has changed that every collider counts as dirty.
    is_all_dirty: bool,
    queries_before_retry: usize,
    /// The mean radius of the colliders in the tree.
    pub mean_radius: f64,
}

impl StaticIndex {
    /// To be called after a static collider has been added, moved, reshaped or put on more layers.
    pub fn note_change(&mut self, slot: usize) {
        if !self.is_all_dirty && !self.is_dirty(slot) {
            let has_too_many = self.dirty_slots.len() > self.tree.len() + MAX_WITHOUT_TREE;
            self.is_all_dirty = has_too_many || self.mark_dirty(slot).is_err();
        }
    }

    fn mark_dirty(&mut self, slot: usize) -> Fallible {
        self.dirty_bits.try_resize(self.dirty_bits.len().max(slot / 32 + 1), 0)?;
        self.dirty_bits[slot / 32] |= 1 << (slot % 32);
        self.dirty_slots.try_push(slot as u32)
    }

    #[inline]
    fn is_dirty(&self, slot: usize) -> bool {
        self.dirty_bits.get(slot / 32).is_some_and(|bits| bits >> (slot % 32) & 1 != 0)
    }

    /// Counts a query, and rebuilds the tree if it is due. If there is no memory for a tree, queries test
    /// every collider.
    #[inline]
    pub fn rebuild_if_needed(&mut self, store: &Store) {
        let count = store.pools.statics.len;
        if count > MAX_WITHOUT_TREE {
            self.dirty_tests += self.dirty_slots.len();
        }
        let is_mostly_removed = self.tree.len() > 2 * count + 8;
        if self.is_all_dirty || self.dirty_tests > BUILD_COST_IN_TESTS * count || is_mostly_removed {
            self.rebuild(store);
        }
    }

    fn rebuild(&mut self, store: &Store) {
        let wait = self.queries_before_retry;
        // The old tree is freed first, to make room for the new one.
        *self = Self { is_all_dirty: true, ..Self::default() };
        if wait > 0 {
            self.queries_before_retry = wait - 1;
            return;
        }
        match Self::build(store) {
            Ok(built) => *self = built,
            Err(OutOfMemory) => self.queries_before_retry = QUERIES_BEFORE_RETRY,
        }
    }

    fn build(store: &Store) -> Fallible<Self> {
        let mut slots = try_with_capacity(store.pools.statics.len)?;
        let mut sum_of_radii = 0.0;
        for (body, _) in store.pools.statics.slots().filter_map(|slot| store.get(slot)) {
            slots.push(body.id.slot() as u64);
            sum_of_radii += body.posed.radius;
        }
        let bounds_of = |slot: u32| {
            store
                .get(slot as usize)
                .map_or(Aabb::EMPTY, |(body, shape)| store.path_bounds(body, shape.position))
        };
        let mut tree = BoxTree::new(slots, &bounds_of)?;
        tree.index_layers(&|slot| store.get(slot).map_or(0, |(body, _)| body.layer))?;
        Ok(Self { mean_radius: sum_of_radii / tree.len() as f64, tree, ..Self::default() })
    }

    /// The slots of all static colliders, if they are too few for a tree. Some of the slots may be vacant.
    #[inline]
    pub fn slots_if_few(&self) -> Option<&[u32]> {
        let are_few =
            self.tree.len() == 0 && !self.is_all_dirty && self.dirty_slots.len() <= MAX_WITHOUT_TREE;
        are_few.then_some(&self.dirty_slots)
    }

    /// Visits, once each, the slots that may be on the layers of `mask` and touch the box.
    #[inline]
    pub fn visit_near(
        &self,
        store: &Store,
        bounds: &Aabb,
        mask: u32,
        mut visit: impl FnMut(usize) -> Fallible,
    ) -> Fallible {
        if self.tree.len() > 0 {
            self.tree
                .near_in_layers(bounds, mask)
                .filter(|&slot| !self.is_dirty(slot))
                .try_for_each(&mut visit)?;
        }
        self.unindexed_slots(store).try_for_each(visit)
    }

    /// Visits, once each, the slots that may be on the layers of `mask` and that the swept box may touch by
    /// `max_time`. `visit` returns the latest time that is still of interest, and so does this function.
    pub fn visit_along(
        &self,
        store: &Store,
        swept_aabb: &SweptAabb,
        mask: u32,
        mut max_time: f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> f64 {
        self.tree.along(swept_aabb, mask, max_time, &mut |slot| {
            if !self.is_dirty(slot) {
                max_time = visit(slot);
            }
            max_time
        });
        for slot in self.unindexed_slots(store) {
            max_time = visit(slot);
        }
        max_time
    }

    /// The slots that the tree does not answer for: the dirty ones, or all while there is no tree.
    #[inline]
    fn unindexed_slots(&self, store: &Store) -> impl Iterator<Item = usize> {
        let pool = &store.pools.statics;
        let count = if self.is_all_dirty { pool.capacity() } else { self.dirty_slots.len() };
        let slot_at = move |index| match self.is_all_dirty {
            true => pool.slot_at(index),
            false => self.dirty_slots[index] as usize,
        };
        (0..count)
            .map(slot_at)
            // After a restore, a page that was static may be gone, or dynamic.
            .filter(|slot| store.pages.get(slot / PAGE_SIZE).is_some_and(|page| page.is_static))
    }

    /// Panics unless each active static collider is dirty, or the tree finds it at its corners and on each of
    /// its layers.
    #[cfg(test)]
    pub fn check_invariants(&self, store: &Store) {
        if self.is_all_dirty {
            return;
        }
        let marked: u32 = self.dirty_bits.iter().map(|bits| bits.count_ones()).sum();
        assert_eq!(marked as usize, self.dirty_slots.len());
        assert!(self.dirty_slots.iter().all(|&slot| self.is_dirty(slot as usize)));
        for slot in store.pools.statics.slots().filter(|&slot| !self.is_dirty(slot)) {
            let Some((body, shape)) = store.get_on_layers(slot, u32::MAX) else { continue };
            let bounds = store.path_bounds(body, shape.position);
            for layer in (0..32).map(|bit| 1 << bit).filter(|layer| body.layer & layer != 0) {
                for corner in [bounds.min, bounds.max] {
                    let is_found =
                        self.tree.near_in_layers(&Aabb::at(corner), layer).any(|found| found == slot);
                    assert!(is_found, "the tree misses slot {slot} on layer {layer}");
                }
            }
        }
    }
}

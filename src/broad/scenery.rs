//! Static colliders, in a tree so that those far away cost nothing.
//!
//! One that is added or changed becomes loose, and is tested on its own. The tree is rebuilt once those
//! tests have cost as much as rebuilding would.

use super::Store;
use super::store::{LOOSE, STIRRED};
use crate::geometry::{Aabb, BoxTree};
use crate::limits::check_memory;

/// About how many loose colliders can be tested in the time that it takes to pack one.
const PACKING_COST: usize = 32;
/// What the tree takes for each collider.
const TREE_BYTES: usize = 26;

#[derive(Default)]
pub(super) struct Scenery {
    tree: BoxTree,
    loose: Vec<u32>,
    /// Tests of loose colliders since the tree was built.
    toil: usize,
    /// At least every layer that some scenery is on.
    layers: u32,
    pub len: usize,
}

impl Store {
    #[inline(never)]
    pub(super) fn loosen(&mut self, slot: usize) {
        if self.mark(slot, LOOSE) {
            self.scenery.loose.push(slot as u32);
        }
    }

    /// To be called after a collider's layer is set.
    #[inline(never)]
    pub fn note_layer(&mut self, slot: usize) {
        if let Some((body, _)) = self.get(slot).filter(|_| self.place(slot).0.is_static) {
            self.scenery.layers |= body.layer;
        }
    }

    pub fn has_scenery_on(&self, layers: u32) -> bool {
        self.scenery.len > 0 && self.scenery.layers & layers != 0
    }

    /// To be called before each search. Skipping it costs speed, never an answer.
    #[inline(never)]
    pub fn tend_scenery(&mut self) {
        let scenery = &mut self.scenery;
        scenery.toil += scenery.loose.len();
        let packed = scenery.tree.len();
        if scenery.toil > PACKING_COST * scenery.len
            || scenery.len > 2 * packed + 8
            || packed > 2 * scenery.len + 8
        {
            self.pack();
        }
    }

    #[inline(never)]
    fn pack(&mut self) {
        if check_memory(self.scenery.len * TREE_BYTES).is_err() {
            return;
        }
        for slot in std::mem::take(&mut self.scenery.loose) {
            let (page, row) = self.place_mut(slot as usize);
            page.marks[row] &= !LOOSE;
        }
        let (mut tree, mut layers) = (std::mem::take(&mut self.scenery.tree), 0);
        let bodies =
            self.pages.iter().filter(|page| page.is_static).flat_map(|page| page.bodies.iter().flatten());
        let mut slots = bodies.inspect(|body| layers |= body.layer).map(|body| body.id.slot() as u32);
        tree.rebuild(&mut (0..self.scenery.len).map(|_| slots.next().unwrap_or(0)), &|slot| {
            self.get(slot as usize).map_or(Aabb::EMPTY, |(body, &position)| body.reach.moved(position))
        });
        self.scenery = Scenery { tree, layers, len: self.scenery.len, ..Scenery::default() };
    }

    #[inline(never)]
    fn is_found(&self, slot: usize, bounds: &Aabb, mask: u32) -> bool {
        self.get(slot)
            .is_some_and(|(body, &at)| body.seen_on & mask != 0 && body.reach.moved(at).touches(bounds))
    }

    pub(super) fn scenery_near(&self, bounds: &Aabb, mask: u32, found: &mut Vec<u32>) {
        if self.has_scenery_on(mask) {
            self.packed_near(bounds, mask, LOOSE, found);
            found.extend(
                self.scenery.loose.iter().filter(|&&slot| self.is_found(slot as usize, bounds, mask)),
            );
        }
    }

    #[inline(never)]
    fn packed_near(&self, bounds: &Aabb, mask: u32, unless_marked: u8, found: &mut Vec<u32>) {
        for slot in self.scenery.tree.near(bounds) {
            if self.marks(slot) & unless_marked == 0 && self.is_found(slot, bounds, mask) {
                found.push(slot as u32);
            }
        }
    }

    /// As `near`, among the scenery that is in the tree and has no path.
    pub fn settled_near(&self, bounds: &Aabb, mask: u32, found: &mut Vec<u32>) {
        self.packed_near(bounds, mask, LOOSE | STIRRED, found);
    }

    /// The slots of all other scenery. Some may be empty.
    pub(super) fn unsettled(&self) -> impl Iterator<Item = usize> {
        let stirred = self.stirred.iter().map(|&slot| slot as usize);
        let stirred = stirred.filter(|&slot| self.marks(slot) & LOOSE == 0 && self.place(slot).0.is_static);
        self.scenery.loose.iter().map(|&slot| slot as usize).chain(stirred)
    }
}

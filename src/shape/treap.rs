//! Treaps: ordered sequences of indices that split and join in logarithmic time. They hold the status of the
//! sweep line in `rings`.

use crate::memory::{Fallible, TryGrow};

/// A sequence, identified by the index at its root. `None` is the empty one.
pub(super) type Treap = Option<u32>;

/// The nodes of any number of treaps. Every index is in at most one treap at a time.
#[derive(Default)]
pub(super) struct TreapNodes {
    /// The left and right subtrees of each index.
    children: Vec<[Treap; 2]>,
}

impl TreapNodes {
    /// Makes room for the indices `0..count`.
    pub fn try_grow(&mut self, count: usize) -> Fallible {
        self.children.try_resize(count, [None; 2])
    }

    /// Splits a treap into the leading indices that pass the test, and the rest.
    pub fn split(&mut self, treap: Treap, is_early: &impl Fn(usize) -> bool) -> [Treap; 2] {
        let Some(root) = treap else { return [None; 2] };
        let [left, right] = self.children[root as usize];
        if is_early(root as usize) {
            let [early, late] = self.split(right, is_early);
            self.children[root as usize] = [left, early];
            [treap, late]
        } else {
            let [early, late] = self.split(left, is_early);
            self.children[root as usize] = [late, right];
            [early, treap]
        }
    }

    /// Concatenates two treaps.
    pub fn join(&mut self, early: Treap, late: Treap) -> Treap {
        let (Some(a), Some(b)) = (early, late) else { return early.or(late) };
        if priority(a) > priority(b) {
            self.children[a as usize][1] = self.join(self.children[a as usize][1], late);
            early
        } else {
            self.children[b as usize][0] = self.join(early, self.children[b as usize][0]);
            late
        }
    }

    pub fn first(&self, treap: Treap) -> Option<usize> {
        self.end(treap, 0)
    }

    pub fn last(&self, treap: Treap) -> Option<usize> {
        self.end(treap, 1)
    }

    fn end(&self, treap: Treap, side: usize) -> Option<usize> {
        let mut index = treap? as usize;
        while let Some(child) = self.children[index][side] {
            index = child as usize;
        }
        Some(index)
    }

    /// Takes the treap apart, and appends its indices in order.
    pub fn drain(&mut self, treap: Treap, into: &mut Vec<u32>) -> Fallible {
        if let Some(root) = treap {
            let [before, after] = std::mem::take(&mut self.children[root as usize]);
            self.drain(before, into)?;
            into.try_push(root)?;
            self.drain(after, into)?;
        }
        Ok(())
    }
}

/// A hash of the index. It looks random, so the trees stay shallow, and every host does the same work.
fn priority(index: u32) -> u32 {
    let mixed = (index ^ index >> 16).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA77);
    mixed ^ mixed >> 13
}

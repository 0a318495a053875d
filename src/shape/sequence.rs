//! Sequences of indices that split and join in logarithmic time (treaps), for the sweep in `rings`.

use crate::memory::{Fallible, TryGrow};

/// A sequence, named by the index at its root.
pub(super) type Run = Option<u32>;

/// Every index is in at most one run at a time.
#[derive(Default)]
pub(super) struct Sequences {
    /// What comes before and after each index, within its own subtree.
    children: Vec<[Run; 2]>,
}

impl Sequences {
    /// For the indices up to `count`.
    pub fn try_grow(&mut self, count: usize) -> Fallible {
        self.children.try_resize(count, [None; 2])
    }

    /// The leading indices that pass the test, and the rest.
    pub fn split(&mut self, run: Run, is_early: &dyn Fn(usize) -> bool) -> [Run; 2] {
        let Some(root) = run else { return [None; 2] };
        let cut = usize::from(is_early(root as usize));
        let mut halves = self.split(self.children[root as usize][cut], is_early);
        self.children[root as usize][cut] = std::mem::replace(&mut halves[1 - cut], run);
        halves
    }

    pub fn join(&mut self, early: Run, late: Run) -> Run {
        let (Some(a), Some(b)) = (early, late) else { return early.or(late) };
        let (root, side) = if priority(a) > priority(b) { (a, 1) } else { (b, 0) };
        let mut halves = [early, late];
        halves[1 - side] = self.children[root as usize][side];
        self.children[root as usize][side] = self.join(halves[0], halves[1]);
        Some(root)
    }

    pub fn first(&self, run: Run) -> Option<usize> {
        self.end(run, 0)
    }

    pub fn last(&self, run: Run) -> Option<usize> {
        self.end(run, 1)
    }

    fn end(&self, run: Run, side: usize) -> Option<usize> {
        let mut index = run? as usize;
        while let Some(child) = self.children[index][side] {
            index = child as usize;
        }
        Some(index)
    }

    /// Takes the run apart, and appends its indices in order.
    pub fn drain(&mut self, run: Run, into: &mut Vec<u32>) -> Fallible {
        if let Some(root) = run {
            let [before, after] = std::mem::take(&mut self.children[root as usize]);
            self.drain(before, into)?;
            into.try_push(root)?;
            self.drain(after, into)?;
        }
        Ok(())
    }
}

/// Scrambled, so that the trees stay shallow, and fixed, so that every host does the same work.
fn priority(index: u32) -> u32 {
    let mixed = (index ^ index >> 16).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA77);
    mixed ^ mixed >> 13
}

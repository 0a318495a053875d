//! One sort and one priority queue for all callers: each further generic copy adds kilobytes to every game.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

#[inline(never)]
pub(crate) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    // Breaking ties by index gives the same order whatever the standard library's algorithm.
    indices.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
}

/// Indices by a cost of 0 or more, cheapest first.
#[derive(Default)]
pub(crate) struct Queue(BinaryHeap<(u64, u32)>);

impl Queue {
    #[inline(never)]
    pub fn push(&mut self, cost: f64, index: usize) {
        // The bits of floats that are not negative sort as the floats do.
        self.0.push((!cost.abs().to_bits(), !(index as u32)));
    }

    #[inline(never)]
    pub fn pop(&mut self) -> Option<(f64, usize)> {
        self.0.pop().map(|(cost, index)| (f64::from_bits(!cost), !index as usize))
    }
}

//! Sorting by index, so that one copy of the sort serves every list that is not in a frame's way.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::DVec2;
use crate::memory::{Fallible, try_collect};

/// For lists that are mostly short or in order. Each copy of the standard sort adds over 1 KB to what a game
/// ships, and its heap a tenth of that.
#[inline(never)]
pub(crate) fn sort_small<T: Ord>(list: &mut Vec<T>) {
    if !list.is_sorted() {
        *list = BinaryHeap::from(std::mem::take(list)).into_sorted_vec();
    }
}

/// Ties go to the lower index.
#[inline(never)]
pub(crate) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
}

/// The indices up to `count`, sorted.
#[inline(never)]
pub(crate) fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Fallible<Vec<u32>> {
    let mut indices = try_collect(0..count as u32)?;
    sort_indices(&mut indices, compare);
    Ok(indices)
}

/// By x, and by y where x is equal.
pub(crate) fn left_to_right(a: DVec2, b: DVec2) -> Ordering {
    let (a, b) = if a.x == b.x { (a.y, b.y) } else { (a.x, b.x) };
    (a > b).cmp(&(a < b))
}

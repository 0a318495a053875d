//! Sorting. Each copy of the standard sort would add 1.4 KB to what a game ships. So a frame's lists go
//! through the standard heap, which adds a tenth of that, and others through one merge sort of their indices.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::DVec2;
use crate::memory::{Fallible, try_collect, try_fill};

/// It allocates nothing.
#[inline(never)]
pub(crate) fn sort<T: Ord>(list: &mut Vec<T>) {
    if !list.is_sorted() {
        *list = BinaryHeap::from(std::mem::take(list)).into_sorted_vec();
    }
}

/// The same by way of tuples, which compare in half the time that arrays do.
#[inline(never)]
pub(crate) fn sort_pairs<T: Ord>(list: &mut Vec<[T; 2]>) {
    let mut tuples: Vec<(T, T)> = std::mem::take(list).into_iter().map(Into::into).collect();
    sort(&mut tuples);
    *list = tuples.into_iter().map(Into::into).collect();
}

/// Ties go to the lower index.
pub(crate) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) -> Fallible {
    merge_sort(indices, &mut Vec::new(), compare)
}

#[inline(never)]
fn merge_sort(
    indices: &mut [u32],
    spare: &mut Vec<u32>,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> Fallible {
    let middle = indices.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    let (left, right) = indices.split_at_mut(middle);
    merge_sort(left, spare, compare)?;
    merge_sort(right, spare, compare)?;
    spare.clear();
    try_fill(spare, left)?;
    let (mut place, mut next) = (0, middle);
    while let Some(&left) = spare.get(place + middle - next) {
        let is_before = |&right: &u32| compare(right as usize, left as usize).then(right.cmp(&left)).is_lt();
        let right = indices.get(next).copied().filter(is_before);
        indices[place] = right.unwrap_or(left);
        (place, next) = (place + 1, next + usize::from(right.is_some()));
    }
    Ok(())
}

/// The indices up to `count`, sorted.
#[inline(never)]
pub(crate) fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Fallible<Vec<u32>> {
    let mut indices = try_collect(0..count as u32)?;
    sort_indices(&mut indices, compare).map(|()| indices)
}

/// By x, and by y where x is equal.
pub(crate) fn left_to_right(a: DVec2, b: DVec2) -> Ordering {
    let (a, b) = if a.x == b.x { (a.y, b.y) } else { (a.x, b.x) };
    (a > b).cmp(&(a < b))
}

/// `f64::min` and `max` are calls in WebAssembly, for the sake of NaN.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    #[test]
    fn indices_come_as_the_standard_stable_sort_puts_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let keys: Vec<u8> = (0..count).map(|_| random.u8(0..40)).collect();
            let mut expected: Vec<u32> = (0..count as u32).collect();
            expected.sort_by_key(|&index| keys[index as usize]);
            assert_eq!(super::sorted_indices(count, &|a, b| keys[a].cmp(&keys[b])).unwrap(), expected);
        }
    }
}

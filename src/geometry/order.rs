//! Sorting, by the standard heap. Each copy of the standard sort would add over 1 KB to what a game ships,
//! and one of its heap adds a tenth of that.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::DVec2;
use crate::memory::{Fallible, Grow, try_collect};

/// It allocates nothing.
#[inline(never)]
pub(crate) fn sort_small<T: Ord>(list: &mut Vec<T>) {
    if !list.is_sorted() {
        *list = BinaryHeap::from(std::mem::take(list)).into_sorted_vec();
    }
}

/// The same by way of tuples, which compare in half the time that arrays do.
#[inline(never)]
pub(crate) fn sort_pairs<T: Ord>(list: &mut Vec<[T; 2]>) {
    let mut tuples: Vec<(T, T)> = std::mem::take(list).into_iter().map(Into::into).collect();
    sort_small(&mut tuples);
    *list = tuples.into_iter().map(Into::into).collect();
}

/// An index that knows how to compare itself, so that one copy of the heap serves lists of any kind.
struct Ranked<'a>(u32, &'a dyn Fn(usize, usize) -> Ordering);

impl Ord for Ranked<'_> {
    #[inline(never)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.1(self.0 as usize, other.0 as usize).then(self.0.cmp(&other.0))
    }
}

impl PartialOrd for Ranked<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Ranked<'_> {}

/// Ties go to the lower index.
#[inline(never)]
pub(crate) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) -> Fallible {
    if indices.len() > 1 {
        let mut ranked = Vec::new();
        ranked.make_room(indices.len())?;
        ranked.try_extend(indices.iter().map(|&index| Ranked(index, compare)))?;
        sort_small(&mut ranked);
        indices.iter_mut().zip(&ranked).for_each(|(index, ranked)| *index = ranked.0);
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

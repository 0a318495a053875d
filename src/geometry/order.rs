//! Sorting and a priority queue, kept small: each copy of the standard sort adds 5 KB to every game.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::DVec2;

/// A Shell sort. Its first pass is all that a list needs which is nearly in order, as hits usually are.
#[inline]
pub(crate) fn sort_by<T: Copy>(items: &mut [T], is_less: impl Fn(&T, &T) -> bool) {
    // Plain insertion comes first, until it has moved too much. Then the gaps shrink back towards 1.
    let (mut gap, mut patience) = (1, 4 * items.len() + 64);
    loop {
        let mut index = gap;
        while index < items.len() && patience > 0 {
            let (item, mut place) = (items[index], index);
            while place >= gap && is_less(&item, &items[place - gap]) {
                items[place] = items[place - gap];
                place -= gap;
            }
            items[place] = item;
            patience = patience.saturating_sub(usize::from(patience != usize::MAX) * (index - place));
            index += 1;
        }
        if index < items.len() {
            (gap, patience) = (items.len(), usize::MAX);
        } else if gap == 1 {
            return;
        }
        gap = (gap / 9 * 4) | 1;
    }
}

#[inline(never)]
pub(crate) fn sort_numbers(numbers: &mut [u64]) {
    sort_by(numbers, |a, b| a < b);
}

/// Ties go to the lower index.
#[inline(never)]
pub(crate) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    sort_by(indices, |&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)).is_lt());
}

/// The indices up to `count`, sorted.
#[inline(never)]
pub(crate) fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u32> {
    let mut indices: Vec<u32> = (0..count as u32).collect();
    sort_indices(&mut indices, compare);
    indices
}

/// By x, and by y where x is equal.
#[inline(never)]
pub(crate) fn left_to_right(a: DVec2, b: DVec2) -> Ordering {
    let (a, b) = if a.x == b.x { (a.y, b.y) } else { (a.x, b.x) };
    (a > b).cmp(&(a < b))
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

    pub fn pop(&mut self) -> Option<usize> {
        self.0.pop().map(|(_, index)| !index as usize)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_as_the_standard_sort_does() {
        let mut random = fastrand::Rng::with_seed(3);
        for len in (0..200).chain([5000, 70_000]) {
            let mut numbers: Vec<u64> = (0..len).map(|_| random.u64(0..=len)).collect();
            let mut expected = numbers.clone();
            expected.sort_unstable();
            super::sort_numbers(&mut numbers);
            assert_eq!(numbers, expected);
        }
    }
}

//! Comparisons of points and floats, and sorting by index.

use std::cmp::Ordering;

use crate::DVec2;
use crate::memory::{Fallible, try_collect};

/// Sorts indices into another list. Ties go to the lower index, as in a stable sort, which would allocate.
pub(crate) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
}

/// The indices up to `count`, sorted as by `sort_indices`.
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

/// `f64::min` and `max` are calls in WebAssembly, for the sake of NaN.
#[inline]
pub(crate) fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

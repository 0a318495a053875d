//! Comparisons of points and floats, and sorting by index.

use std::cmp::Ordering;

use crate::DVec2;
use crate::memory::{Fallible, try_collect};

/// The indices `0..count` of a list, in the order of `compare`. Ties go to the lower index, so this serves as
/// a stable sort whose allocation can fail. The standard stable sort would abort instead.
pub(crate) fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Fallible<Vec<u32>> {
    let mut indices = try_collect(0..count as u32)?;
    indices.sort_unstable_by(|&a, &b| compare(a as usize, b as usize).then(a.cmp(&b)));
    Ok(indices)
}

/// A stable sort whose allocation can fail. It allocates only if the list is out of order.
pub(crate) fn try_sort_by<T: Copy>(list: &mut [T], compare: impl Fn(&T, &T) -> Ordering) -> Fallible {
    if !list.is_sorted_by(|a, b| compare(a, b).is_le()) {
        let order = sorted_indices(list.len(), &|a, b| compare(&list[a], &list[b]))?;
        let sorted = try_collect(order.iter().map(|&index| list[index as usize]))?;
        list.copy_from_slice(&sorted);
    }
    Ok(())
}

/// Lexicographic order: by x, and by y where x is equal. Unlike `total_cmp`, it takes -0 to equal 0.
pub(crate) fn left_to_right(a: DVec2, b: DVec2) -> Ordering {
    let (a, b) = if a.x == b.x { (a.y, b.y) } else { (a.x, b.x) };
    (a > b).cmp(&(a < b))
}

/// The smaller of two numbers that are not NaN. In WebAssembly `f64::min` is a call, because it handles NaN.
#[inline]
pub(crate) fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The larger of two numbers that are not NaN.
#[inline]
pub(crate) fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

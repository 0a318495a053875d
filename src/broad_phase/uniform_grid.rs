//! A uniform grid of bounding circles of similar size, for finding the pairs that touch.
//!
//! A counting sort orders the circles by the bucket of their centre, so the circles of neighbouring cells in
//! a row lie together. No circle is wider than a cell, so it can touch only those in the eight cells round
//! its own. To find each pair once, it is tested against half of those: the cell to its right and the three
//! below.

use std::ops::Range;

use super::bounding_circle::BoundingCircle;
use super::cell_layout::CellLayout;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, SweptAabb, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::{DVec2, Error};

/// The most pairs that a `PairSink` is given in one call.
const BATCH_SIZE: usize = 256;
/// About how many cells of each row a swept box is expected to cover.
const CELLS_PER_SWEPT_ROW: f64 = 8.0;

/// Receives batches of pairs of circles that touch.
pub(crate) type PairSink<'a> = &'a mut dyn FnMut(&[[&BoundingCircle; 2]]) -> Result<(), Error>;

#[derive(Default)]
pub(super) struct UniformGrid {
    /// Sorted by bucket.
    pub circles: Vec<BoundingCircle>,
    /// The index of each bucket's first circle, and then the number of circles.
    bucket_starts: Vec<u32>,
    pub layout: CellLayout,
}

/// The indices of the circles that one circle is tested against.
struct HalfNeighbourhood {
    /// The circles after it in its own cell, and those in the cell to the right.
    beside: Range<usize>,
    /// The circles in the three cells below.
    below: Range<usize>,
}

impl UniformGrid {
    /// Replaces the contents. Cells are as wide as the largest circle, or `min_cell_size` if that is more.
    pub fn fill(&mut self, circles: &[BoundingCircle], max_radius: f64, min_cell_size: f64) -> Fallible {
        debug_assert!(circles.iter().all(|circle| circle.radius <= max_radius));
        let cell_size = (2.0 * max_radius).max(min_cell_size);
        let layout = CellLayout::new(cell_size, 2 * circles.len()).with_max_radius(max_radius);
        self.layout = layout;
        self.bucket_starts.try_resize(layout.bucket_count() + 1, 0)?;
        self.bucket_starts.fill(0);
        self.circles.try_resize(circles.len(), BoundingCircle::default())?;

        // Each entry holds its bucket's count, then its end, and last its start.
        let (starts, sorted) = (&mut self.bucket_starts[..], &mut self.circles[..]);
        for circle in circles {
            starts[layout.bucket_at(circle.centre)] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for circle in circles {
            let start = &mut starts[layout.bucket_at(circle.centre)];
            *start -= 1;
            sorted[*start as usize] = *circle;
        }
        Ok(())
    }

    /// The circles of `count` consecutive buckets. The second slice holds those past the table's end, where
    /// the buckets wrap round.
    #[inline]
    fn circles_in_buckets(&self, first: usize, count: usize) -> [&[BoundingCircle]; 2] {
        let start = self.bucket_starts[first] as usize;
        match self.bucket_starts.get(first + count) {
            Some(&end) => [&self.circles[start..end as usize], &[]],
            None => {
                let wrapped = (first + count - self.layout.bucket_count()).min(first);
                [&self.circles[start..], &self.circles[..self.bucket_starts[wrapped] as usize]]
            }
        }
    }

    /// `None` if there is no such circle, or if its neighbours' buckets wrap round the table's end.
    #[inline]
    fn half_neighbourhood(&self, index: usize) -> Option<HalfNeighbourhood> {
        let bucket = self.layout.bucket_at(self.circles.get(index)?.centre);
        let below_left = self.layout.bucket_below_left(bucket);
        let start_of = |bucket: usize| self.bucket_starts.get(bucket).map(|&start| start as usize);
        Some(HalfNeighbourhood {
            beside: index + 1..start_of(bucket + 2)?,
            below: start_of(below_left)?..start_of(below_left + 3)?,
        })
    }

    /// Reports each pair of its circles that touch, once. In a dense pile, where a circle has over twice
    /// `max_pairs` neighbours to test, it is paired with at most `max_pairs` of them.
    ///
    /// Mispredicted branches would take most of the time. So one loop covers both ranges of neighbours, every
    /// pair is written to the batch and kept only if it touches, and the next circle's ranges are looked up
    /// before the loop, whose end is hard to predict.
    pub fn find_pairs(&self, max_pairs: usize, sink: PairSink) -> Result<(), Error> {
        let circles = &self.circles[..];
        let Some(first) = circles.first() else { return Ok(()) };
        let mut batch = [[first; 2]; BATCH_SIZE];
        let mut batch_len = 0;
        let max_batched = max_pairs.saturating_mul(2).min(BATCH_SIZE / 2 - 1);
        let mut next_neighbours = self.half_neighbourhood(0);
        for (index, circle) in circles.iter().enumerate() {
            let neighbours = std::mem::replace(&mut next_neighbours, self.half_neighbourhood(index + 1));
            let Some(HalfNeighbourhood { beside, below }) = neighbours else {
                self.find_pairs_of_one(index, max_pairs, sink)?;
                continue;
            };
            // The loop counts on past the end of `beside`, and those counts stand for `below`.
            let end = beside.end + (below.end - below.start);
            let jump = below.start.wrapping_sub(beside.end);
            if end - beside.start > max_batched {
                self.find_pairs_of_one(index, max_pairs, sink)?;
                continue;
            }
            debug_assert!(batch_len + (end - beside.start) < BATCH_SIZE);
            for count in beside.start..end {
                let other = &circles[count.wrapping_add(if count < beside.end { 0 } else { jump })];
                batch[batch_len % BATCH_SIZE] = [circle, other];
                batch_len += usize::from(circle.touches(other));
            }
            if batch_len > BATCH_SIZE / 2 {
                sink(&batch[..batch_len])?;
                batch_len = 0;
            }
        }
        sink(&batch[..batch_len])
    }

    /// Does the work of `find_pairs` for one circle, where its neighbours are many or their buckets wrap
    /// round.
    fn find_pairs_of_one(&self, index: usize, max_pairs: usize, sink: PairSink) -> Result<(), Error> {
        let circle = &self.circles[index];
        let bucket = self.layout.bucket_at(circle.centre);
        let [own_and_right, wrapped] = self.circles_in_buckets(bucket, 2);
        let beside = &own_and_right[index + 1 - self.bucket_starts[bucket] as usize..];
        let below = self.circles_in_buckets(self.layout.bucket_below_left(bucket), 3);
        let neighbours = [beside, wrapped, below[0], below[1]].into_iter().flatten();
        neighbours
            .filter(|other| circle.touches(other))
            .take(max_pairs)
            .try_for_each(|other| sink(&[[circle, other]]))
    }

    /// Reports `[query, circle]` for each circle that touches `query`. A swept box, if there is one, is a
    /// tighter bound of the same collider, and the circle must touch that too. It stops after `max_pairs`
    /// pairs.
    pub fn find_pairs_with(
        &self,
        query: &BoundingCircle,
        swept_aabb: Option<&SweptAabb>,
        max_pairs: usize,
        sink: PairSink,
    ) -> Result<(), Error> {
        let layout = &self.layout;
        let touches = |circle: &BoundingCircle| {
            query.touches(circle)
                && swept_aabb.is_none_or(|swept| swept.entry(&circle.bounds(), 1.0).is_some())
        };
        let window = Aabb::around(query.centre, DVec2::splat(query.radius + layout.max_radius));
        let first_row = layout.cell_index(window.min.y);
        let rows = layout.cell_index(window.max.y) - first_row + 1.0;
        let cells = rows * if swept_aabb.is_some() { CELLS_PER_SWEPT_ROW } else { rows };
        let max_cells = f64::from(layout.bucket_mask);
        if cells > max_cells {
            let mut touching = self.circles.iter().filter(|circle| touches(circle)).take(max_pairs);
            return touching.try_for_each(|circle| sink(&[[query, circle]]));
        }
        let mut pair_count = 0;
        for row in (0..round_to_u32(rows)).map(|offset| first_row + f64::from(offset)) {
            let x_range = match swept_aabb {
                Some(swept_aabb) => layout.x_range_in_row(swept_aabb, row, 1.0),
                None => Some([window.min.x, window.max.x]),
            };
            let Some([left, right]) = x_range else { continue };
            let (left, right) = (layout.cell_index(left), layout.cell_index(right));
            let columns = round_to_u32(fast_min(right - left, max_cells)) as usize + 1;
            for circles in self.circles_in_buckets(layout.bucket(left, row), columns) {
                for circle in circles {
                    // Cells of other rows share these buckets.
                    if touches(circle) && layout.cell_index(circle.centre.y) == row {
                        sink(&[[query, circle]])?;
                        pair_count += 1;
                        if pair_count == max_pairs {
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Panics unless every circle is in the bucket of its centre, and fits a cell.
    #[cfg(test)]
    pub fn check_invariants(&self) {
        assert_eq!(self.bucket_starts.len(), self.layout.bucket_count() + 1);
        assert_eq!(self.bucket_starts[0], 0);
        assert_eq!(self.bucket_starts.last(), Some(&(self.circles.len() as u32)));
        for (bucket, range) in self.bucket_starts.windows(2).enumerate() {
            for circle in &self.circles[range[0] as usize..range[1] as usize] {
                assert_eq!(self.layout.bucket_at(circle.centre), bucket);
                assert!(2.0 * circle.radius <= self.layout.cell_size);
            }
        }
    }
}

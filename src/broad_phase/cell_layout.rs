//! Spatial hashing: maps the square cells of an unbounded plane to the buckets of a small table.
//!
//! The cells of one row go to consecutive buckets, so a stretch of a row is a stretch of the table. Each row
//! starts a golden section of the table after the row above (Fibonacci hashing), which spreads a level of any
//! shape evenly. A collider that is far from the rest does not make the cells larger.

use crate::DVec2;
use crate::geometry::SweptAabb;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;

/// Large enough that a cell never shares a bucket with one of its eight neighbours.
const MIN_BUCKETS: usize = 32;
const MIN_CELL_SIZE: f64 = 1e-3;
/// The shorter part of a length of 1 that is cut in the golden ratio.
const GOLDEN_SECTION: f64 = 0.381_966;

/// The size of the cells and of the table. Cell (0, 0) is centred on the origin.
#[derive(Clone, Copy, Default)]
pub(super) struct CellLayout {
    pub cell_size: f64,
    inverse_cell_size: f64,
    /// The largest radius among the circles that are stored by their centres in these cells.
    pub max_radius: f64,
    /// How many buckets lie between a cell and the cell below it.
    pub row_stride: u32,
    /// The number of buckets, which is a power of two, less one.
    pub bucket_mask: u32,
}

impl CellLayout {
    pub fn new(cell_size: f64, min_buckets: usize) -> Self {
        let cell_size = cell_size.max(MIN_CELL_SIZE);
        let buckets = min_buckets.next_power_of_two().max(MIN_BUCKETS);
        Self {
            cell_size,
            inverse_cell_size: cell_size.recip(),
            max_radius: 0.0,
            row_stride: round_to_u32(buckets as f64 * GOLDEN_SECTION) | 1,
            bucket_mask: buckets as u32 - 1,
        }
    }

    pub fn with_max_radius(mut self, max_radius: f64) -> Self {
        self.max_radius = max_radius;
        self
    }

    pub fn bucket_count(&self) -> usize {
        self.bucket_mask as usize + 1
    }

    /// The column that holds an x, or the row that holds a y. It is a float, since it may not fit 32 bits.
    #[inline]
    pub fn cell_index(&self, coordinate: f64) -> f64 {
        (coordinate * self.inverse_cell_size).round_ties_even()
    }

    /// The bucket of a cell. A fractional column or row is rounded as in `cell_index`.
    #[inline]
    pub fn bucket(&self, column: f64, row: f64) -> usize {
        let hash = round_to_u32(row).wrapping_mul(self.row_stride).wrapping_add(round_to_u32(column));
        (hash & self.bucket_mask) as usize
    }

    #[inline]
    pub fn bucket_at(&self, point: DVec2) -> usize {
        self.bucket(point.x * self.inverse_cell_size, point.y * self.inverse_cell_size)
    }

    /// The bucket of the cell that is one row down and one column left of this bucket's.
    #[inline]
    pub fn bucket_below_left(&self, bucket: usize) -> usize {
        (bucket + self.row_stride as usize - 1) & self.bucket_mask as usize
    }

    /// The range of x, in one row of cells, of the centres whose circles the swept box may touch by
    /// `max_time`.
    #[inline]
    pub fn x_range_in_row(&self, swept_aabb: &SweptAabb, row: f64, max_time: f64) -> Option<[f64; 2]> {
        let middle = row * self.cell_size;
        let reach = self.cell_size * 0.5 + self.max_radius + MARGIN;
        let [left, right] = swept_aabb.span_in_row(middle - reach, middle + reach, max_time)?;
        Some([left - self.max_radius, right + self.max_radius])
    }
}

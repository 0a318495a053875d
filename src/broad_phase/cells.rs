//! The cells of an endless plane, which share one table of a few entries for each collider.
//!
//! A row's cells follow each other in the table. Each row starts a golden section of it after the last, which
//! spreads any shape of level evenly, and lets nothing far away stretch the cells.

use crate::DVec2;
use crate::geometry::SweptAabb;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;

/// Large enough that the rows above and below a cell never share its entries.
const SMALLEST_TABLE: usize = 32;
const SMALLEST_CELL: f64 = 1e-3;

#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    pub size: f64,
    pub cells_a_pixel: f64,
    /// Of the discs whose centres are in them.
    pub largest_radius: f64,
    pub row_stride: u32,
    pub last_entry: u32,
}

impl Cells {
    /// With at least so many entries.
    pub fn new(size: f64, entries: usize) -> Self {
        let (size, entries) = (size.max(SMALLEST_CELL), entries.next_power_of_two().max(SMALLEST_TABLE));
        Self {
            size,
            cells_a_pixel: size.recip(),
            largest_radius: 0.0,
            row_stride: round_to_u32(entries as f64 * 0.381_966) | 1,
            last_entry: entries as u32 - 1,
        }
    }

    pub fn entries(&self) -> usize {
        self.last_entry as usize + 1
    }

    /// The column of an x, or the row of a y.
    #[inline]
    pub fn line(&self, coordinate: f64) -> f64 {
        (coordinate * self.cells_a_pixel).round_ties_even()
    }

    /// It rounds the column and the row as `line` does.
    #[inline]
    pub fn entry(&self, column: f64, row: f64) -> usize {
        (round_to_u32(row).wrapping_mul(self.row_stride).wrapping_add(round_to_u32(column)) & self.last_entry)
            as usize
    }

    #[inline]
    pub fn entry_at(&self, point: DVec2) -> usize {
        self.entry(point.x * self.cells_a_pixel, point.y * self.cells_a_pixel)
    }

    /// The least and greatest x of the centres in a row whose discs the beam may touch up to a time.
    #[inline]
    pub fn span(&self, swept_aabb: &SweptAabb, row: f64, max_time: f64) -> Option<[f64; 2]> {
        let (middle, reach) = (row * self.size, self.size * 0.5 + self.largest_radius + MARGIN);
        let [left, right] = swept_aabb.span_in_row(middle - reach, middle + reach, max_time)?;
        Some([left - self.largest_radius, right + self.largest_radius])
    }
}

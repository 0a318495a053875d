//! A coarse bitmap of the translations that are certainly blocked, which rules out the bulk of a deep overlap
//! at once.
//!
//! It is a conservative Minkowski difference of two bitmaps, computed by run-length dilation. A translation
//! is blocked if it puts a cell that is wholly inside the mover over a grid point that is inside an obstacle.
//! Both sides are scan-converted into runs along rows, and each pair of runs blocks one run of translations.

use super::budget::Budget;
use super::features::{Feature, FeatureTree};
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::shape::PartKind;

/// The number of rows and of columns.
const SIDE: usize = 64;
/// The row and the column that start at the origin.
const MIDDLE: f64 = 32.0;
/// How many cells a window is wide. The work grows with its square, and it must be at least 2 under `SIDE`.
const CELLS_ACROSS: f64 = 56.0;
/// The cosine and sine of a sixteenth of a turn. A round part is drawn as an inscribed polygon of 16 sides.
const FACET_ROTATION: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// A word for each row, with a bit for each column.
type Bitmap = [u64; SIDE];

pub(super) struct BlockedRaster {
    /// The side of a cell, in pixels.
    pub cell_size: f64,
    /// From the corner of the mover's window to that of the obstacles' window, in cells.
    offset: DVec2,
    blocked: Bitmap,
    /// The cells of the current annulus that are not known to be blocked.
    candidates: Bitmap,
}

impl BlockedRaster {
    /// A raster for the translations up to the length `radius`. Widens both windows to the area it will draw.
    pub fn new([moving, fixed]: &mut [Aabb; 2], radius: f64) -> Self {
        let cell_size = moving.size().max(fixed.size()).max_element().max(2.0 * radius) / CELLS_ACROSS;
        let offset = ((fixed.min - moving.min) / cell_size).floor();
        fixed.min = moving.min + offset * cell_size;
        moving.max = moving.min + cell_size * SIDE as f64;
        fixed.max = fixed.min + cell_size * SIDE as f64;
        Self { cell_size, offset, blocked: [0; SIDE], candidates: [0; SIDE] }
    }

    /// `features` must have every edge that is in the windows or to their left.
    pub fn draw(&mut self, features: &[FeatureTree; 2], windows: &[Aabb; 2], budget: &Budget) -> Fallible {
        let cell_runs = Rasteriser::runs(&features[0].list, windows[0].min, self.cell_size, true, budget)?;
        let point_runs = Rasteriser::runs(&features[1].list, windows[1].min, self.cell_size, false, budget)?;
        budget.spend(cell_runs.len() * point_runs.len() / 2);
        let corner = self.offset + MIDDLE;
        let (left, top) = (round_to_u32(corner.x) as i32, round_to_u32(corner.y) as i32);
        for cells in &cell_runs {
            // The mover's run is reflected, as the difference subtracts it.
            let reflected =
                RowRun { row: top - cells.row - 1, start: left - cells.end, end: left - cells.start - 1 };
            for points in &point_runs {
                if let Some(bits) = self.blocked.get_mut((points.row + reflected.row) as usize) {
                    *bits |= columns_from(points.start + reflected.start)
                        & !columns_from(points.end + reflected.end);
                }
            }
        }
        Ok(())
    }

    /// No translation shorter than this is free.
    pub fn min_free_distance(&self) -> f64 {
        let mut least = MIDDLE * MIDDLE;
        for (row, &bits) in self.blocked.iter().enumerate() {
            // How many cells are blocked on both sides of the middle column.
            let across = (bits as u32).leading_ones().min(((bits >> 32) as u32).trailing_ones());
            let squared = f64::from(across * across) + rows_from_middle(row) * rows_from_middle(row);
            least = fast_min(squared, least);
        }
        least.sqrt() * self.cell_size
    }

    /// Makes candidates of the unblocked cells between two radii. `is_blocked` is given the centre of each
    /// such cell and a radius that covers the cell, and may rule the cell out.
    pub fn select_annulus(&mut self, inner: f64, outer: f64, is_blocked: &mut dyn FnMut(DVec2, f64) -> bool) {
        let radius = (outer + MARGIN) / self.cell_size;
        // A little over half the diagonal of a cell.
        let margin = 0.71 * self.cell_size + 2.0 * MARGIN;
        for row in 0..SIDE {
            let down = rows_from_middle(row);
            // In rows beyond the circle this is NaN, which gives no columns.
            let half = (radius * radius - down * down).sqrt().floor();
            let within = columns_between(MIDDLE - half - 1.0, MIDDLE + half);
            let mut untried = within & !self.blocked[row];
            while untried != 0 {
                let column = untried.trailing_zeros();
                let centre = (DVec2::new(f64::from(column), row as f64) + (0.5 - MIDDLE)) * self.cell_size;
                // Everything inside the inner radius has been searched already.
                if centre.length() + margin < inner || is_blocked(centre, margin) {
                    self.blocked[row] |= 1 << column;
                }
                untried &= untried - 1;
            }
            self.candidates[row] = within & !self.blocked[row];
        }
    }

    /// Whether a box of translations touches a candidate cell.
    pub fn has_candidate_in(&self, shifts: &Aabb) -> bool {
        let (min, max) = (shifts.min / self.cell_size + MIDDLE, shifts.max / self.cell_size + MIDDLE);
        let rows =
            self.candidates.get(grid_line(min.y.floor()) as usize..grid_line(max.y.floor() + 1.0) as usize);
        rows.unwrap_or_default().iter().fold(0, |all, bits| all | bits) & columns_between(min.x, max.x) != 0
    }
}

/// The columns from `start` up to, but not including, `end` in one row.
struct RowRun {
    row: i32,
    start: i32,
    end: i32,
}

/// Scan-converts one part at a time, by the even-odd rule.
struct Rasteriser<'a> {
    origin: DVec2,
    cell_size: f64,
    /// The grid points inside the part.
    inside: Bitmap,
    /// The cells that the outline touches. They are drawn only with `whole_cells`.
    touched: Bitmap,
    whole_cells: bool,
    budget: &'a Budget,
}

impl Rasteriser<'_> {
    /// The runs of grid points that are inside a part. With `whole_cells`, the runs of cells that are wholly
    /// inside a part.
    fn runs(
        features: &[Feature],
        origin: DVec2,
        cell_size: f64,
        whole_cells: bool,
        budget: &Budget,
    ) -> Fallible<Vec<RowRun>> {
        let mut rasteriser =
            Rasteriser { origin, cell_size, whole_cells, budget, inside: [0; SIDE], touched: [0; SIDE] };
        let mut rows = [0; SIDE];
        for part in features.chunk_by(|a, b| a.first_of_part == b.first_of_part) {
            let first = &part[0];
            match first.kind {
                PartKind::Line => continue,
                PartKind::Area => part.iter().for_each(|feature| rasteriser.draw_edge(&feature.edge)),
                PartKind::Round => rasteriser.draw_round(&first.edge, first.radius),
            }
            budget.spend(SIDE / 4);
            for (row, bits) in rows.iter_mut().enumerate() {
                *bits |= std::mem::take(&mut rasteriser.inside[row])
                    & !std::mem::take(&mut rasteriser.touched[row]);
            }
        }
        let mut runs = Vec::new();
        for (row, bits) in (0..).zip(&mut rows) {
            while *bits != 0 {
                let start = bits.trailing_zeros();
                let end = (start + (*bits >> start).trailing_ones()) as i32;
                runs.try_push(RowRun { row, start: start as i32, end })?;
                *bits &= columns_from(end);
            }
        }
        Ok(runs)
    }

    fn draw_round(&mut self, axis: &Segment, radius: f64) {
        let rim = |out: DVec2| out + if out.dot(axis.direction()) > 0.0 { axis.b } else { axis.a };
        let first = DVec2::X * radius;
        let mut out = first;
        for facet in 1..=16 {
            let next = if facet < 16 { FACET_ROTATION.rotate(out) } else { first };
            self.draw_edge(&Segment::new(rim(out), rim(next)));
            out = next;
        }
    }

    fn draw_edge(&mut self, edge: &Segment) {
        let (a, b) = ((edge.a - self.origin) / self.cell_size, (edge.b - self.origin) / self.cell_size);
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let rows = grid_line(top.y.ceil())..grid_line(bottom.y.ceil());
        if !self.budget.spend(3 + rows.len() * if self.whole_cells { 3 } else { 1 }) {
            return;
        }
        for row in rows {
            let x = top.x + (f64::from(row) - top.y) * slope;
            self.inside[row as usize] ^= columns_from(grid_line(x.ceil()) as i32);
        }
        if !self.whole_cells {
            return;
        }
        let margin = 2.0 * MARGIN / self.cell_size;
        for row in grid_line((top.y - margin).floor())..grid_line((bottom.y + margin).floor() + 1.0) {
            let (above, below) = (f64::from(row) - margin, f64::from(row) + 1.0 + margin);
            let start = if above > top.y { top.x + (above - top.y) * slope } else { top.x };
            let end = if below < bottom.y { top.x + (below - top.y) * slope } else { bottom.x };
            let (left, right) = if start < end { (start, end) } else { (end, start) };
            self.touched[row as usize] |= columns_between(left - margin, right + margin);
        }
    }
}

/// A whole coordinate, clamped to the grid lines from 0 to `SIDE`. NaN gives 0.
fn grid_line(place: f64) -> u32 {
    round_to_u32(fast_min(fast_max(place, 0.0), SIDE as f64))
}

/// The bits of this column and all later ones.
#[inline]
fn columns_from(column: i32) -> u64 {
    if column < 64 { u64::MAX << column.max(0) } else { 0 }
}

/// The columns from the one that holds `left` to the one that holds `right`.
fn columns_between(left: f64, right: f64) -> u64 {
    columns_from(grid_line(left.floor()) as i32) & !columns_from(grid_line(right.floor() + 1.0) as i32)
}

/// How many whole rows lie between this row and the origin.
#[inline]
fn rows_from_middle(row: usize) -> f64 {
    (f64::from(row as u32) + 0.5 - MIDDLE).abs() - 0.5
}

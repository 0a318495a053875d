//! A coarse map of the moves that are surely blocked, which rules out the bulk of a deep overlap at once.
//!
//! A move is blocked if it lays a cell that is all inside the mover over a grid point in an obstacle. Both
//! come in runs along rows, and each pair of runs blocks a run of moves.

use super::budget::Budget;
use super::features::{Feature, Features};
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::shape::PartKind;

const SIDE: usize = 64;
/// The row and the column that start at no move.
const MIDDLE: f64 = 32.0;
/// The work grows with the square of this, which must be at least 2 under `SIDE`.
const CELLS_ACROSS: f64 = 56.0;
/// A sixteenth of a turn.
const FACET: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// A bit for each column.
type Rows = [u64; SIDE];

pub(super) struct Raster {
    /// The side of a cell, in pixels.
    pub cell: f64,
    /// In cells, from the mover's window to the obstacles'.
    offset: DVec2,
    blocked: Rows,
    /// The cells that are not blocked, out to the length that `focus` was given.
    open: Rows,
}

impl Raster {
    /// For the moves up to the length `radius`. Widens the windows to what it will draw.
    pub fn new([moving, still]: &mut [Aabb; 2], radius: f64) -> Self {
        let cell = moving.size().max(still.size()).max_element().max(2.0 * radius) / CELLS_ACROSS;
        let offset = ((still.min - moving.min) / cell).floor();
        still.min = moving.min + offset * cell;
        (moving.max, still.max) = (moving.min + cell * SIDE as f64, still.min + cell * SIDE as f64);
        Self { cell, offset, blocked: [0; SIDE], open: [0; SIDE] }
    }

    /// The features must be all that are in the windows, or to their left.
    pub fn draw(&mut self, sides: &[Features; 2], windows: &[Aabb; 2], budget: &Budget) -> Fallible {
        let cells = Sheet::runs(&sides[0].list, windows[0].min, self.cell, true, budget)?;
        let points = Sheet::runs(&sides[1].list, windows[1].min, self.cell, false, budget)?;
        budget.spend(cells.len() * points.len() / 2);
        let corner = self.offset + MIDDLE;
        let (left, top) = (round_to_u32(corner.x) as i32, round_to_u32(corner.y) as i32);
        for &[row, start, end] in &cells {
            let (row, start, end) = (top - row - 1, left - end, left - start - 1);
            for run in &points {
                if let Some(bits) = self.blocked.get_mut((run[0] + row) as usize) {
                    *bits |= from(run[1] + start) & !from(run[2] + end);
                }
            }
        }
        Ok(())
    }

    /// A length below which no move is free.
    pub fn least_depth(&self) -> f64 {
        let mut least = MIDDLE * MIDDLE;
        for (row, &bits) in self.blocked.iter().enumerate() {
            let across = (bits as u32).leading_ones().min(((bits >> 32) as u32).trailing_ones());
            let squared = f64::from(across * across) + rows_from_middle(row) * rows_from_middle(row);
            least = fast_min(squared, least);
        }
        least.sqrt() * self.cell
    }

    /// Opens the cells that have moves between these lengths, unless `is_blocked` vouches for all the moves
    /// within a margin of their centres.
    pub fn focus(&mut self, inner: f64, outer: f64, is_blocked: &mut dyn FnMut(DVec2, f64) -> bool) {
        let (radius, margin) = ((outer + MARGIN) / self.cell, 0.71 * self.cell + 2.0 * MARGIN);
        for row in 0..SIDE {
            let down = rows_from_middle(row);
            // In rows beyond the circle this is not a number, and so gives no columns.
            let half = (radius * radius - down * down).sqrt().floor();
            let within = columns(MIDDLE - half - 1.0, MIDDLE + half);
            let mut untried = within & !self.blocked[row];
            while untried != 0 {
                let column = untried.trailing_zeros();
                let centre = (DVec2::new(f64::from(column), row as f64) + (0.5 - MIDDLE)) * self.cell;
                // What lies within the ring has been searched.
                if centre.length() + margin < inner || is_blocked(centre, margin) {
                    self.blocked[row] |= 1 << column;
                }
                untried &= untried - 1;
            }
            self.open[row] = within & !self.blocked[row];
        }
    }

    pub fn has_open_among(&self, moves: &Aabb) -> bool {
        let (min, max) = (moves.min / self.cell + MIDDLE, moves.max / self.cell + MIDDLE);
        let rows = self.open.get(line(min.y.floor()) as usize..line(max.y.floor() + 1.0) as usize);
        rows.unwrap_or_default().iter().fold(0, |all, bits| all | bits) & columns(min.x, max.x) != 0
    }
}

/// A part drawn on a grid.
struct Sheet<'a> {
    origin: DVec2,
    cell: f64,
    /// The grid points inside it.
    inside: Rows,
    /// The cells that its outline touches, which matter only for whole cells.
    touched: Rows,
    whole_cells: bool,
    budget: &'a Budget,
}

impl Sheet<'_> {
    /// The grid points inside the parts, or the cells that are inside one with a margin. Each run is its row,
    /// its first column and the one after its last.
    fn runs(
        features: &[Feature],
        origin: DVec2,
        cell: f64,
        whole_cells: bool,
        budget: &Budget,
    ) -> Fallible<Vec<[i32; 3]>> {
        let mut sheet = Sheet { origin, cell, whole_cells, budget, inside: [0; SIDE], touched: [0; SIDE] };
        let (mut rows, mut runs) = ([0; SIDE], Vec::new());
        for part in features.chunk_by(|a, b| a.part == b.part) {
            let [first, ..] = part else { continue };
            match first.kind {
                PartKind::Line => continue,
                PartKind::Area => part.iter().for_each(|feature| sheet.draw_edge(&feature.edge)),
                PartKind::Round => sheet.draw_round(&first.edge, first.radius),
            }
            budget.spend(SIDE / 4);
            for (row, bits) in rows.iter_mut().enumerate() {
                *bits |= std::mem::take(&mut sheet.inside[row]) & !std::mem::take(&mut sheet.touched[row]);
            }
        }
        for (row, bits) in (0..).zip(&mut rows) {
            while *bits != 0 {
                let start = bits.trailing_zeros();
                let end = (start + (*bits >> start).trailing_ones()) as i32;
                runs.try_push([row, start as i32, end])?;
                *bits &= from(end);
            }
        }
        Ok(runs)
    }

    fn draw_round(&mut self, spine: &Segment, radius: f64) {
        let rim = |out: DVec2| out + if out.dot(spine.direction()) > 0.0 { spine.b } else { spine.a };
        let (first, mut out) = (DVec2::X * radius, DVec2::X * radius);
        for facet in 1..17 {
            let next = if facet < 16 { FACET.rotate(out) } else { first };
            self.draw_edge(&Segment::new(rim(out), rim(next)));
            out = next;
        }
    }

    fn draw_edge(&mut self, edge: &Segment) {
        let (a, b) = ((edge.a - self.origin) / self.cell, (edge.b - self.origin) / self.cell);
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let rows = line(top.y.ceil())..line(bottom.y.ceil());
        if !self.budget.spend(3 + rows.len() * if self.whole_cells { 3 } else { 1 }) {
            return;
        }
        for row in rows {
            let x = top.x + (f64::from(row) - top.y) * slope;
            self.inside[row as usize % SIDE] ^= from(line(x.ceil()) as i32);
        }
        if !self.whole_cells {
            return;
        }
        let margin = 2.0 * MARGIN / self.cell;
        for row in line((top.y - margin).floor())..line((bottom.y + margin).floor() + 1.0) {
            let (above, below) = (f64::from(row) - margin, f64::from(row) + 1.0 + margin);
            let start = if above > top.y { top.x + (above - top.y) * slope } else { top.x };
            let end = if below < bottom.y { top.x + (below - top.y) * slope } else { bottom.x };
            let (left, right) = if start < end { (start, end) } else { (end, start) };
            self.touched[row as usize % SIDE] |= columns(left - margin, right + margin);
        }
    }
}

/// The nearest line of the grid, from 0 to `SIDE`.
fn line(place: f64) -> u32 {
    round_to_u32(fast_min(fast_max(place, 0.0), SIDE as f64))
}

/// The bits of this column and all later ones.
#[inline]
fn from(column: i32) -> u64 {
    if column < 64 { u64::MAX << if column > 0 { column } else { 0 } } else { 0 }
}

/// The columns from the one that holds `left` to the one that holds `right`.
fn columns(left: f64, right: f64) -> u64 {
    from(line(left.floor()) as i32) & !from(line(right.floor() + 1.0) as i32)
}

/// How many whole rows lie between this one and no move.
#[inline]
fn rows_from_middle(row: usize) -> f64 {
    (f64::from(row as u32) + 0.5 - MIDDLE).abs() - 0.5
}

//! A coarse map of the moves that are surely blocked, which rules out the bulk of a deep overlap at once.
//!
//! A move is blocked if it lays a cell that is all inside the mover over a grid point in an obstacle. Both
//! come in runs along rows, and each pair of runs blocks a run of moves.

use super::proof::Proof;
use crate::DVec2;
use crate::geometry::rounding::nearest_whole;
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, Grow};
use crate::shape::{Kind, Parts, Placed, PlacedPart};

const SIDE: usize = 64;
/// The row and the column that start at no move.
const MIDDLE: f64 = 32.0;
/// With no more pairs of a vertex and an edge than this, a raster costs more than it saves.
const FEW_PAIRS: usize = 256;
/// A sixteenth of a turn.
const FACET: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// A bit for each column.
type Rows = [u64; SIDE];

pub(super) struct Raster {
    /// The side of a cell, in pixels.
    pub cell: f64,
    blocked: Rows,
    /// The cells that are not blocked, and have moves of the lengths that `focus` was given.
    open: Rows,
}

impl Raster {
    /// Whether there are edges enough to spare, and the mover is broad enough to hold cells.
    pub fn pays(mover: &Placed, obstacles: &[PlacedPart], radius: f64, is_first: bool) -> bool {
        // Most overlaps are shallow, and end in the first round after a look at a few edges.
        let few = if is_first { 8 * FEW_PAIRS } else { FEW_PAIRS };
        let own_points = mover.only_part().map_or(16, |part| part.len());
        let mut solid = obstacles.iter().filter(|part| part.kind != Kind::Line);
        let mut points = 0;
        !mover.posed.shape.has_lines()
            && mover.bounds().size().min_element() * MIDDLE > radius * 2.0
            && solid.any(|part| {
                points += part.len();
                points > few / own_points
            })
    }

    /// For the moves up to the length `radius`.
    pub fn new(mover: &Placed, obstacles: &[PlacedPart], radius: f64) -> Fallible<Self> {
        let all = obstacles.iter().fold(Aabb::EMPTY, |all, part| all.union(&part.bounds));
        let moving = mover.bounds().intersection(&all.grown(radius));
        let still = all.intersection(&moving.grown(radius));
        let cell = moving.size().max(still.size()).max_element().max(2.0 * radius) / (SIDE - 2) as f64;
        let offset = ((still.min - moving.min) / cell).floor();

        let mut cells = Sheet::new(moving.min, cell);
        mover.each_near(&moving, &mut |part| cells.draw(part, true));
        let mut points = Sheet::new(moving.min + offset * cell, cell);
        obstacles.iter().for_each(|part| points.draw(part, false));

        let (mut blocked, points) = ([0; SIDE], points.runs()?);
        let [left, top] = [offset.x, offset.y].map(|offset| nearest_whole(offset + MIDDLE) as i32);
        for &[row, start, end] in &cells.runs()? {
            let (row, start, end) = (top - row - 1, left - end, left - start - 1);
            for run in &points {
                if let Some(bits) = blocked.get_mut((run[0] + row) as usize) {
                    *bits |= from(run[1] + start) & !from(run[2] + end);
                }
            }
        }
        Ok(Self { cell, blocked, open: [0; SIDE] })
    }

    /// No shorter move is free.
    pub fn least_depth(&self) -> f64 {
        let mut least = MIDDLE * MIDDLE;
        for (row, bits) in self.blocked.iter().enumerate() {
            let across = f64::from((*bits as u32).leading_ones().min(((bits >> 32) as u32).trailing_ones()));
            let squared = across * across + rows_from_middle(row) * rows_from_middle(row);
            least = if squared < least { squared } else { least };
        }
        least.sqrt() * self.cell
    }

    /// Opens the cells that have moves of a length between the two radii.
    pub fn focus(&mut self, searched: f64, radius: f64) {
        for row in 0..SIDE {
            let down = rows_from_middle(row);
            self.open[row] = chord((radius + SLACK) / self.cell, down, 1.0)
                & !chord((searched - SLACK) / self.cell, down + 1.0, 0.0)
                & !self.blocked[row];
        }
    }

    /// A box round those of the moves that are in open cells, if any are.
    #[inline(never)]
    pub fn open_among(&self, moves: &Aabb) -> Option<Aabb> {
        let moves = moves.grown(SLACK);
        let (min, max) =
            ((moves.min / self.cell + MIDDLE).floor(), (moves.max / self.cell + MIDDLE).floor() + 1.0);
        let (wanted, mut found, mut top, mut bottom) = (columns(min.x, max.x), 0, 0, 0);
        for row in line(min.y)..line(max.y) {
            let bits = self.open[row as usize % SIDE] & wanted;
            if bits != 0 {
                (top, bottom) = (if found == 0 { row } else { top }, row + 1);
                found |= bits;
            }
        }
        (found != 0).then(|| self.moves_in([found.trailing_zeros(), top, 64 - found.leading_zeros(), bottom]))
    }

    /// The run of blocked cells that holds the move.
    pub fn proof_at(&self, shift: DVec2) -> Option<Proof> {
        let place = (shift / self.cell + MIDDLE).floor();
        let (column, row) = (nearest_whole(place.x), nearest_whole(place.y));
        let bits = *self.blocked.get(row as usize)?;
        let after = bits.checked_shr(column)?.trailing_ones();
        let before = (bits << (63 - column)).leading_ones();
        (after > 0)
            .then(|| Proof::of_box(&self.moves_in([column + 1 - before, row, column + after, row + 1])))
    }

    /// With half of the margin that the mover's cells were given, so that neighbours overlap.
    #[inline(never)]
    fn moves_in(&self, [left, top, right, bottom]: [u32; 4]) -> Aabb {
        let corner = |x: u32, y: u32| (DVec2::new(f64::from(x), f64::from(y)) - MIDDLE) * self.cell;
        Aabb { min: corner(left, top), max: corner(right, bottom) }.grown(SLACK)
    }
}

/// Parts drawn on a grid.
struct Sheet {
    origin: DVec2,
    cell: f64,
    rows: Rows,
    /// Of the part being drawn: the grid points inside it, and the cells that its outline touches.
    inside: Rows,
    touched: Rows,
}

impl Sheet {
    fn new(origin: DVec2, cell: f64) -> Self {
        Self { origin, cell, rows: [0; SIDE], inside: [0; SIDE], touched: [0; SIDE] }
    }

    /// Adds the grid points inside the part, or the cells that are inside it with a margin.
    #[inline(never)]
    fn draw(&mut self, part: &PlacedPart, whole_cells: bool) {
        match part.kind {
            Kind::Line => return,
            Kind::Area => {
                let mut strip = Aabb { min: self.origin, max: self.origin + self.cell * SIDE as f64 };
                strip.min.x = strip.min.x.min(part.bounds.min.x);
                part.edges_near(&strip.grown(SLACK))
                    .for_each(|index| self.draw_edge(part.edge(index), whole_cells));
            }
            Kind::Round => {
                let spine = part.edge(0);
                let rim = |out: DVec2| out + if out.dot(spine.direction()) > 0.0 { spine.b } else { spine.a };
                let (first, mut out) = (DVec2::X * part.radius, DVec2::X * part.radius);
                for facet in 1..=16 {
                    let next = if facet < 16 { FACET.rotate(out) } else { first };
                    self.draw_edge(Segment::new(rim(out), rim(next)), whole_cells);
                    out = next;
                }
            }
        }
        for row in 0..SIDE {
            self.rows[row] |= std::mem::take(&mut self.inside[row]) & !std::mem::take(&mut self.touched[row]);
        }
    }

    #[inline(never)]
    fn draw_edge(&mut self, edge: Segment, whole_cells: bool) {
        let (a, b) = ((edge.a - self.origin) / self.cell, (edge.b - self.origin) / self.cell);
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        for row in line(top.y.ceil())..line(bottom.y.ceil()) {
            let x = top.x + (f64::from(row) - top.y) * slope;
            self.inside[row as usize % SIDE] ^= from(line(x.ceil()) as i32);
        }
        if !whole_cells {
            return;
        }
        let margin = 2.0 * SLACK / self.cell;
        for row in line((top.y - margin).floor())..line((bottom.y + margin).floor() + 1.0) {
            let (above, below) = (f64::from(row) - margin, f64::from(row) + 1.0 + margin);
            let start = if above > top.y { top.x + (above - top.y) * slope } else { top.x };
            let end = if below < bottom.y { top.x + (below - top.y) * slope } else { bottom.x };
            let (left, right) = if start < end { (start, end) } else { (end, start) };
            self.touched[row as usize % SIDE] |=
                columns((left - margin).floor(), (right + margin).floor() + 1.0);
        }
    }

    /// The row of each, its first column and the one after its last.
    #[inline(never)]
    fn runs(&self) -> Fallible<Vec<[i32; 3]>> {
        let mut runs = Vec::new();
        for (row, bits) in (0..).zip(&self.rows) {
            let mut bits = *bits;
            while bits != 0 {
                let start = bits.trailing_zeros();
                let end = (start + (bits >> start).trailing_ones()) as i32;
                runs.try_push([row, start as i32, end])?;
                bits &= from(end);
            }
        }
        Ok(runs)
    }
}

/// The nearest line of the grid, from 0 to `SIDE`.
#[inline(never)]
fn line(place: f64) -> u32 {
    let place = if place > 0.0 { place } else { 0.0 };
    nearest_whole(if place < SIDE as f64 { place } else { SIDE as f64 })
}

/// The bits of this column and all later ones.
#[inline(always)]
fn from(column: i32) -> u64 {
    if column < 64 { u64::MAX << if column > 0 { column } else { 0 } } else { 0 }
}

#[inline(never)]
fn columns(start: f64, end: f64) -> u64 {
    from(line(start) as i32) & !from(line(end) as i32)
}

/// The whole columns within a circle about no move, at this many rows from it, and `spare` more at each end.
#[inline(never)]
fn chord(radius: f64, down: f64, spare: f64) -> u64 {
    let half = if radius > down { (radius * radius - down * down).sqrt().floor() + spare } else { 0.0 };
    columns(MIDDLE - half, MIDDLE + half)
}

/// How many whole rows lie between this one and no move.
#[inline(always)]
fn rows_from_middle(row: usize) -> f64 {
    (f64::from(row as u32) + 0.5 - MIDDLE).abs() - 0.5
}

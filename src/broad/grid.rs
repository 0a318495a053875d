//! Discs of like size, sorted by the cell of their centre with a counting sort.
//!
//! The cells of an endless plane share one table, a few entries for each disc. A row's cells follow each
//! other in it, so a stretch of a row is one run of discs. Each row starts a golden section of the table
//! after the last, which spreads any shape of level evenly, and lets nothing far away stretch the cells.

use super::discs::{Disc, Key};
use crate::geometry::Beam;
use crate::geometry::rounding::nearest_whole;
use crate::geometry::tolerance::SLACK;
use crate::memory::{Fallible, Grow};
use crate::{ColliderId, DVec2};

/// Large enough that the rows above and below a cell never share its entries.
const SMALLEST_TABLE: usize = 32;
const SMALLEST_CELL: f64 = 1e-3;

#[derive(Default)]
pub(super) struct Grid {
    pub discs: Vec<Disc>,
    /// Where each entry's discs start, and last of all where they end.
    starts: Vec<u32>,
    layout: Layout,
    pub cell_size: f64,
    largest_radius: f64,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    cells_a_pixel: f64,
    row_stride: u32,
    last_entry: u32,
}

impl Layout {
    /// The column of an x, or the row of a y.
    #[inline(always)]
    fn line(&self, coordinate: f64) -> u32 {
        nearest_whole(coordinate * self.cells_a_pixel)
    }

    #[inline(always)]
    fn entry(&self, column: u32, row: u32) -> usize {
        (row.wrapping_mul(self.row_stride).wrapping_add(column) & self.last_entry) as usize
    }

    #[inline(always)]
    fn entry_at(&self, point: DVec2) -> usize {
        self.entry(self.line(point.x), self.line(point.y))
    }
}

/// Pairs of discs that touch.
#[derive(Default)]
pub(crate) struct Joined {
    /// Circles that surely hit.
    pub hits: Vec<[ColliderId; 2]>,
    pub candidates: Vec<[ColliderId; 2]>,
}

impl Joined {
    pub fn clear(&mut self) {
        self.hits.clear();
        self.candidates.clear();
    }

    #[inline(always)]
    pub(super) fn add(&mut self, a: &Disc, b: &Disc, keys: [Key; 2]) -> Fallible {
        if a.surely_hits(b) { &mut self.hits } else { &mut self.candidates }
            .try_push_inline([keys[0].id(), keys[1].id()])
    }
}

#[inline(always)]
pub(super) fn touch(a: &Disc, b: &Disc) -> bool {
    let reach = a.radius + b.radius;
    a.centre.distance_squared(b.centre) < reach * reach
}

impl Grid {
    /// Its cells are as wide as the largest disc, or as `least_cell` if that is more.
    #[inline(never)]
    pub fn fill(&mut self, discs: &[Disc], largest_radius: f64, least_cell: f64) -> Fallible {
        let entries = (2 * discs.len()).next_power_of_two().max(SMALLEST_TABLE);
        self.starts.clear();
        self.starts.try_resize(entries + 1, 0)?;
        self.discs.try_resize(discs.len(), Disc::default())?;
        (self.largest_radius, self.cell_size) =
            (largest_radius, (2.0 * largest_radius).max(least_cell).max(SMALLEST_CELL));
        let layout = Layout {
            cells_a_pixel: self.cell_size.recip(),
            row_stride: nearest_whole(entries as f64 * 0.381_966) | 1,
            last_entry: entries as u32 - 1,
        };
        self.layout = layout;

        let (ends, sorted) = (&mut self.starts[..=layout.last_entry as usize], &mut self.discs[..]);
        for disc in discs {
            ends[layout.entry_at(disc.centre)] += 1;
        }
        let mut total = 0;
        for batch in ends.as_chunks_mut::<8>().0 {
            for end in batch {
                total += *end;
                *end = total;
            }
        }
        for disc in discs {
            let end = &mut ends[layout.entry_at(disc.centre)];
            *end -= 1;
            sorted[*end as usize] = *disc;
        }
        self.starts[entries] = total;
        Ok(())
    }

    /// The discs of so many entries from this one on, and the rest of them if those run off the table's end.
    #[inline(always)]
    fn runs(&self, entry: usize, count: usize) -> (&[Disc], Option<&[Disc]>) {
        let start = self.starts[entry] as usize;
        match self.starts.get(entry + count) {
            Some(&end) => (&self.discs[start..end as usize], None),
            None => {
                let rest = (entry + count + 1 - self.starts.len()).min(entry);
                (&self.discs[start..], Some(&self.discs[..self.starts[rest] as usize]))
            }
        }
    }

    /// Adds each two of its discs that touch, the lower key first.
    #[inline(never)]
    pub fn join_within(&self, joined: &mut Joined) -> Fallible {
        let layout = self.layout;
        for (index, disc) in self.discs.iter().enumerate() {
            let mut meet = |others: &[Disc]| {
                for other in others {
                    if touch(disc, other) {
                        joined.add(disc, other, [disc.key.min(other.key), disc.key.max(other.key)])?;
                    }
                }
                Ok(())
            };
            // The rest of its own cell, the next cell, and the three below.
            let entry = layout.entry_at(disc.centre);
            match self.starts.get(entry + 2) {
                Some(&end) => meet(&self.discs[index + 1..end as usize])?,
                None => [&self.discs[index + 1..], self.runs(0, 1).0].into_iter().try_for_each(&mut meet)?,
            }
            let (below, wrapped) =
                self.runs(layout.entry(entry as u32, 1).wrapping_sub(1) & layout.last_entry as usize, 3);
            meet(below)?;
            wrapped.map_or(Ok(()), meet)?;
        }
        Ok(())
    }

    /// Visits once each disc that has its centre from `left` to `right` in the row, and passes the test. It
    /// may visit others that pass.
    #[inline(always)]
    fn each_in_row<E>(
        &self,
        row: u32,
        [left, right]: [f64; 2],
        test: impl Fn(&Disc) -> bool,
        mut visit: impl FnMut(&Disc) -> Result<(), E>,
    ) -> Result<usize, E> {
        let layout = self.layout;
        let is_all = (right - left) * layout.cells_a_pixel > f64::from(layout.last_entry);
        let count =
            if is_all { layout.last_entry } else { layout.line(right).wrapping_sub(layout.line(left)) } + 1;
        let (mut run, mut rest) = self.runs(layout.entry(layout.line(left), row), count as usize);
        let looked_at = run.len() + 1;
        loop {
            for disc in run {
                // Another row may share these entries, and its turn comes too.
                if test(disc) && layout.line(disc.centre.y) == row {
                    visit(disc)?;
                }
            }
            let Some(wrapped) = rest.take() else { return Ok(looked_at) };
            run = wrapped;
        }
    }

    /// Visits once each disc that passes the test, of at least those that reach the box with this half size.
    #[inline(always)]
    pub fn each_near(
        &self,
        centre: DVec2,
        half: DVec2,
        test: impl Fn(&Disc) -> bool,
        mut visit: impl FnMut(&Disc) -> Fallible,
    ) -> Fallible {
        let (layout, half) = (self.layout, half + self.largest_radius);
        let cells = half * (2.0 * layout.cells_a_pixel) + 1.0;
        if cells.x * cells.y > f64::from(layout.last_entry) {
            return self.discs.iter().filter(|disc| test(disc)).try_for_each(visit);
        }
        let (mut row, last) = (layout.line(centre.y - half.y), layout.line(centre.y + half.y));
        loop {
            self.each_in_row(row, [centre.x - half.x, centre.x + half.x], &test, &mut visit)?;
            if row == last {
                return Ok(());
            }
            row = row.wrapping_add(1);
        }
    }

    /// Visits once each disc that comes within `margin` of the beam up to a time, row by row from its start.
    /// `visit` gives the latest time that is still of interest, and so does this.
    #[inline(always)]
    pub fn along(&self, beam: &Beam, margin: f64, until: f64, mut visit: impl FnMut(&Disc) -> f64) -> f64 {
        let (until, length) = (std::cell::Cell::new(until), beam.motion.length());
        let girth = beam.half.length() + margin;
        let test = |disc: &Disc| {
            let (offset, reach) = (disc.centre - beam.start, (disc.radius + girth) * length);
            beam.motion.perp_dot(offset).abs() <= reach && {
                let ahead = beam.motion.dot(offset);
                ahead >= -reach && ahead <= until.get() * length * length + reach
            }
        };
        let mut visit = |disc: &Disc| {
            until.set(visit(disc));
            Ok::<(), std::convert::Infallible>(())
        };
        let (layout, reach) = (self.layout, self.largest_radius + margin);
        let (step, half_band) = (1.0_f64.copysign(beam.motion.y), self.cell_size * 0.5 + reach + SLACK);
        let line = |y: f64| (y * layout.cells_a_pixel).round_ties_even();
        let (mut row, mut looked_at) = (line(beam.start.y - (beam.half.y + reach) * step), 0);
        while let middle = row * self.cell_size
            && let Some([left, right]) = beam.span_in_row(middle - half_band, middle + half_band, until.get())
        {
            if looked_at > self.discs.len() {
                // Among few discs far apart, it is quicker to test all that are left.
                let is_left = |disc: &&Disc| (line(disc.centre.y) - row) * step >= 0.0 && test(disc);
                let Ok(()) = self.discs.iter().filter(is_left).try_for_each(&mut visit);
                break;
            }
            let Ok(count) =
                self.each_in_row(nearest_whole(row), [left - reach, right + reach], test, &mut visit);
            (row, looked_at) = (row + step, looked_at + count);
        }
        until.get()
    }
}

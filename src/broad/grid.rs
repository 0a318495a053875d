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

    /// Adds the disc with each of the others that it touches, the lower key first.
    #[inline(always)]
    fn meet(&mut self, disc: Disc, others: &[Disc]) -> Fallible {
        for other in others {
            let reach = disc.radius + other.radius;
            if disc.centre.distance_squared(other.centre) < reach * reach {
                self.add(
                    &disc,
                    other,
                    if disc.key < other.key { [disc.key, other.key] } else { [other.key, disc.key] },
                )?;
            }
        }
        Ok(())
    }
}

impl Grid {
    /// Its cells are as wide as the largest disc, or as `least_cell` if that is more.
    #[inline(never)]
    pub fn fill(&mut self, discs: &[Disc], largest_radius: f64, least_cell: f64) -> Fallible {
        let entries = (2 * discs.len()).next_power_of_two().max(SMALLEST_TABLE);
        self.starts.try_resize(entries + 1, 0)?;
        self.starts.fill(0);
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
        for [a, b, c, d] in ends.as_chunks_mut().0 {
            *a += total;
            *b += *a;
            *c += *b;
            *d += *c;
            total = *d;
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
        let (layout, discs) = (self.layout, &self.discs[..]);
        let (mut rest, below) = (discs, layout.row_stride as usize - 1);
        while let Some((&disc, later)) = rest.split_first() {
            rest = later;
            // The rest of its own cell and the next cell, and then the three below.
            let entry = layout.entry_at(disc.centre);
            let under = (entry + below) & layout.last_entry as usize;
            match (self.starts.get(entry + 2), self.starts.get(under..under + 4)) {
                (Some(&end), Some(&[from, _, _, to])) => {
                    joined.meet(disc, &later[..end as usize + later.len() - discs.len()])?;
                    joined.meet(disc, &discs[from as usize..to as usize])?;
                }
                _ => self.join_round_the_end(disc, later, [entry, under], joined)?,
            }
        }
        Ok(())
    }

    #[cold]
    fn join_round_the_end(
        &self,
        disc: Disc,
        later: &[Disc],
        [entry, under]: [usize; 2],
        joined: &mut Joined,
    ) -> Fallible {
        let (beside, below) = (self.runs(entry, 2), self.runs(under, 3));
        let end = self.starts[entry] as usize + beside.0.len() + later.len() - self.discs.len();
        let runs = [&later[..end], beside.1.unwrap_or_default(), below.0, below.1.unwrap_or_default()];
        runs.iter().try_for_each(|others| joined.meet(disc, others))
    }

    /// The discs that may have their centres from `left` to `right` in the row, as `runs` gives them. Other
    /// rows may share those entries.
    #[inline(always)]
    fn in_row(&self, row: u32, left: f64, right: f64) -> (&[Disc], Option<&[Disc]>) {
        let layout = self.layout;
        let is_all = (right - left) * layout.cells_a_pixel > f64::from(layout.last_entry);
        let count =
            if is_all { layout.last_entry } else { layout.line(right).wrapping_sub(layout.line(left)) } + 1;
        self.runs(layout.entry(layout.line(left), row), count as usize)
    }

    /// Visits once each disc that comes within `radius` of the box with this half size.
    #[inline(never)]
    pub fn each_near(
        &self,
        centre: DVec2,
        half: DVec2,
        radius: f64,
        visit: &mut dyn FnMut(&Disc) -> Fallible,
    ) -> Fallible {
        let (layout, window) = (self.layout, half + (radius + self.largest_radius));
        let cells = window * (2.0 * layout.cells_a_pixel) + 1.0;
        let is_all = cells.x * cells.y > f64::from(layout.last_entry);
        let (mut row, last) = (layout.line(centre.y - window.y), layout.line(centre.y + window.y));
        loop {
            let (mut run, mut rest) = if is_all {
                (&self.discs[..], None)
            } else {
                self.in_row(row, centre.x - window.x, centre.x + window.x)
            };
            loop {
                for disc in run {
                    let (gap, reach) =
                        (((disc.centre - centre).abs() - half).max(DVec2::ZERO), disc.radius + radius);
                    if gap.length_squared() < reach * reach && (is_all || layout.line(disc.centre.y) == row) {
                        visit(disc)?;
                    }
                }
                let Some(wrapped) = rest.take() else { break };
                run = wrapped;
            }
            if is_all || row == last {
                return Ok(());
            }
            row = row.wrapping_add(1);
        }
    }

    /// Visits once each disc that comes within `margin` of the beam up to a time, row by row from its start.
    /// `visit` gives the latest time that is still of interest, and so does this.
    #[inline(never)]
    pub fn along(
        &self,
        beam: &Beam,
        margin: f64,
        mut until: f64,
        visit: &mut dyn FnMut(&Disc) -> f64,
    ) -> f64 {
        let (layout, Beam { start, motion, .. }) = (self.layout, *beam);
        let (length, girth, reach) =
            (motion.length(), beam.half.length() + margin, self.largest_radius + margin);
        let (step, half_band) = (1.0_f64.copysign(motion.y), self.cell_size * 0.5 + reach + SLACK);
        let line = |y: f64| (y * layout.cells_a_pixel).round_ties_even();
        let (mut row, mut looked_at) = (line(start.y - (beam.half.y + reach) * step), 0);
        while let middle = row * self.cell_size
            && let Some([left, right]) = beam.span_in_row(middle - half_band, middle + half_band, until)
        {
            // Among few discs far apart, it is quicker to test all that are left.
            let is_all = looked_at > self.discs.len();
            let (mut run, mut rest) = if is_all {
                (&self.discs[..], None)
            } else {
                self.in_row(nearest_whole(row), left - reach, right + reach)
            };
            looked_at += run.len() + 1;
            loop {
                for disc in run {
                    let (offset, reach) = (disc.centre - start, (disc.radius + girth) * length);
                    if motion.perp_dot(offset).abs() <= reach
                        && (-reach..=until * length * length + reach).contains(&motion.dot(offset))
                        && let rows_ahead = (line(disc.centre.y) - row) * step
                        && (rows_ahead == 0.0 || (is_all && rows_ahead > 0.0))
                    {
                        until = visit(disc);
                    }
                }
                let Some(wrapped) = rest.take() else { break };
                run = wrapped;
            }
            if is_all {
                break;
            }
            row += step;
        }
        until
    }
}

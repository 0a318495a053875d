//! Discs of like size, sorted by the cell of their centre with a counting sort, for finding pairs. A stretch
//! of a row is one run of discs.

use std::ptr;

use super::cells::Cells;
use super::discs::BoundingCircle;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, SweptAabb, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::{DVec2, Error};

/// How many pairs are handed on at a time. A byte counts them.
const BATCH: usize = 256;

/// Takes pairs of discs that touch.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[[&BoundingCircle; 2]]) -> Result<(), Error>;

#[derive(Default)]
pub(super) struct Grid {
    pub discs: Vec<BoundingCircle>,
    /// Where each entry's discs start, and last of all where they end.
    starts: Vec<u32>,
    pub cells: Cells,
}

/// The discs that one meets: the rest of its own cell and the next, and then the three cells below. Their
/// places are counted as if the second run followed the first.
#[derive(Default)]
struct Ahead {
    /// Of the first run.
    end: usize,
    /// From there to the second.
    leap: usize,
    stop: usize,
}

impl Ahead {
    /// It never stops if a run goes round the table's end.
    #[inline]
    fn of(disc: &BoundingCircle, cells: &Cells, starts: &[u32]) -> Self {
        let entry = cells.entry_at(disc.centre);
        let under = (entry + cells.row_stride as usize - 1) & cells.last_entry as usize;
        if let (Some(&end), Some(&to)) = (starts.get(entry + 2), starts.get(under + 3)) {
            let (end, from) = (end as usize, starts[under] as usize);
            Self { end, leap: from.wrapping_sub(end), stop: end + (to as usize - from) }
        } else {
            Self { stop: usize::MAX, ..Self::default() }
        }
    }
}

impl Grid {
    /// Its cells are as wide as the largest disc, or as `least_cell` if that is more.
    pub fn fill(&mut self, discs: &[BoundingCircle], largest_radius: f64, least_cell: f64) -> Fallible {
        let cells =
            Cells { largest_radius, ..Cells::new((2.0 * largest_radius).max(least_cell), 2 * discs.len()) };
        self.cells = cells;
        self.starts.try_resize(cells.entries() + 1, 0)?;
        self.starts.fill(0);
        self.discs.try_resize(discs.len(), BoundingCircle::default())?;

        let (ends, sorted) = (&mut self.starts[..cells.entries()], &mut self.discs[..]);
        for disc in discs {
            ends[cells.entry_at(disc.centre)] += 1;
        }
        let mut total = 0;
        for group in ends.as_chunks_mut::<8>().0 {
            macro_rules! add_up {
                ($($index:literal)*) => { $(total += group[$index]; group[$index] = total;)* };
            }
            add_up!(0 1 2 3 4 5 6 7);
        }
        for disc in discs {
            let end = &mut ends[cells.entry_at(disc.centre)];
            *end -= 1;
            sorted[*end as usize] = *disc;
        }
        self.starts[cells.entries()] = total;
        Ok(())
    }

    /// The discs of so many entries from this one on, and the rest of them if those run off the table's end.
    #[inline]
    fn runs(&self, entry: usize, count: usize) -> [&[BoundingCircle]; 2] {
        let start = self.starts[entry] as usize;
        match self.starts.get(entry + count) {
            Some(&end) => [&self.discs[start..end as usize], &[]],
            None => {
                let rest = (entry + count + 1 - self.starts.len()).min(entry);
                [&self.discs[start..], &self.discs[..self.starts[rest] as usize]]
            }
        }
    }

    /// Hands on each two of its discs that touch.
    ///
    /// Most of the time would go on mispredicted branches. So one loop serves both of a disc's runs, and it
    /// notes a pair with no branch. The next disc's runs are looked up before that loop, since its end is
    /// mispredicted all the same.
    pub fn join_within(&self, sink: Sink) -> Result<(), Error> {
        let (cells, discs, starts) = (self.cells, &self.discs[..], &self.starts[..]);
        let Some(mut disc) = discs.first() else { return Ok(()) };
        let (mut batch, mut len) = ([[disc; 2]; BATCH], 0);
        // `first` is the place after that of `disc`. The first round only looks ahead.
        let (mut ahead, mut first) = (Ahead::default(), 0);
        while first <= discs.len() {
            let next = discs.get(first).unwrap_or(disc);
            let Ahead { end, leap, stop } = std::mem::replace(&mut ahead, Ahead::of(next, &cells, starts));
            if stop - first < BATCH / 2 {
                let (own, mut place) = (*disc, first);
                while place != stop {
                    let other = &discs[place.wrapping_add(if place < end { 0 } else { leap })];
                    batch[len % BATCH] = [disc, other];
                    (len, place) = (len + usize::from(own.touches(other)), place + 1);
                }
                if len > BATCH / 2 {
                    sink(&batch[..len])?;
                    len = 0;
                }
            } else {
                self.join_one(disc, sink)?;
            }
            (disc, first) = (next, first + 1);
        }
        sink(&batch[..len])
    }

    /// The same for a disc whose runs are too long for a batch, or go round the table's end.
    #[cold]
    fn join_one(&self, disc: &BoundingCircle, sink: Sink) -> Result<(), Error> {
        self.join_with(disc, None, &mut |pairs| {
            let place = |disc: &BoundingCircle| {
                (self.cells.line(disc.centre.y), self.cells.line(disc.centre.x), ptr::from_ref(disc))
            };
            if pairs.iter().all(|[own, other]| place(own) < place(other)) { sink(pairs) } else { Ok(()) }
        })
    }

    /// Hands on `source` with each disc that touches it, and that its beam touches too, if it has one.
    pub fn join_with(
        &self,
        source: &BoundingCircle,
        swept_aabb: Option<&SweptAabb>,
        sink: Sink,
    ) -> Result<(), Error> {
        let (cells, BoundingCircle { centre, radius, .. }) = (&self.cells, *source);
        let window = Aabb::around(centre, DVec2::splat(radius + cells.largest_radius));
        let (mut row, last_row) = (cells.line(window.min.y), cells.line(window.max.y));
        let (rows, entries) = (last_row - row + 1.0, f64::from(cells.last_entry));
        let is_all = rows * if swept_aabb.is_some() { 8.0 } else { rows } > entries;
        while row <= last_row {
            let span = swept_aabb
                .map_or(Some([window.min.x, window.max.x]), |swept_aabb| cells.span(swept_aabb, row, 1.0));
            let (entry, count) = match span.map(|span| span.map(|x| cells.line(x))) {
                _ if is_all => (0, cells.entries()),
                Some([left, right]) => {
                    (cells.entry(left, row), round_to_u32(fast_min(right - left, entries)) as usize + 1)
                }
                None => (0, 0),
            };
            let [mut run, mut rest] = self.runs(entry, count);
            loop {
                for disc in run {
                    // Other rows share these entries.
                    if source.touches(disc)
                        && (is_all || cells.line(disc.centre.y) == row)
                        && swept_aabb.is_none_or(|swept_aabb| swept_aabb.entry(&disc.bounds(), 1.0).is_some())
                    {
                        sink(&[[source, disc]])?;
                    }
                }
                if rest.is_empty() {
                    break;
                }
                run = std::mem::take(&mut rest);
            }
            row += if is_all { rows } else { 1.0 };
        }
        Ok(())
    }
}

//! The hits that a step or a search for pairs has found.

use std::cell::Cell;

use super::passage::{Passage, passage};
use crate::broad::{Body, Store};
use crate::geometry::{sort_by, sort_numbers};
use crate::query::{overlaps, overlaps_box};
use crate::{Cause, ColliderId, DVec2, Error};

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub time: f64,
    pub ids: [ColliderId; 2],
    /// An index into `details`, or past its end where nobody has needed them yet.
    detail: u32,
}

/// What is known of a hit besides its time, as the first of its two colliders sees it.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    Struck {
        point: DVec2,
        normal: DVec2,
    },
    /// They overlapped at these positions, with this relative motion. The rest is worked out on demand.
    Overlapped {
        positions: [DVec2; 2],
        motion: DVec2,
    },
}

#[derive(Default)]
pub(super) struct Hits {
    pub list: Vec<Hit>,
    details: Vec<Detail>,
    /// Where the last look-up ended. Games ask in order, so the next one starts there.
    cursor: Cell<usize>,
}

impl Hits {
    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.details.clear();
    }

    /// Tests two colliders, and keeps the hit if there is one.
    #[inline]
    pub fn test(&mut self, store: &Store, a: (&Body, &DVec2), b: (&Body, &DVec2)) {
        let ids = [a.0.id, b.0.id];
        if store.is_continuous {
            if let Some(Passage { time, detail }) = passage(store, a, b) {
                self.list.push(Hit { time, ids, detail: self.details.len() as u32 });
                self.details.push(detail);
            }
        } else if hit_now(a, b) {
            self.list.push(Hit { time: 0.0, ids, detail: u32::MAX });
        }
    }

    /// Makes sure that there is room for this many more, so that too many hits are an error and no trap.
    #[inline]
    pub fn reserve(&mut self, store: &Store, more: usize) -> Result<(), Error> {
        let details = if store.is_continuous { more } else { 0 };
        self.list
            .try_reserve(more)
            .and(self.details.try_reserve(details))
            .map_err(|_| Error::from(Cause::OutOfMemory))
    }

    /// Earliest first, then in the order added.
    #[inline(never)]
    pub fn sort(&mut self) {
        sort_by(&mut self.list, |a, b| {
            if a.time != b.time {
                a.time < b.time
            } else if a.ids[0] != b.ids[0] {
                a.ids[0] < b.ids[0]
            } else {
                a.ids[1] < b.ids[1]
            }
        });
    }

    pub fn find(&self, a: ColliderId, b: ColliderId) -> Option<(&Hit, Option<Detail>)> {
        let from = self.cursor.get().min(self.list.len());
        let is_theirs = |&index: &usize| self.list[index].ids == [a, b] || self.list[index].ids == [b, a];
        let index = (from..self.list.len()).chain(0..from).find(is_theirs)?;
        self.cursor.set(index);
        Some((&self.list[index], self.details.get(self.list[index].detail as usize).copied()))
    }

    /// The indices of the hits whose second collider is not among the other's.
    pub fn missing_from(&self, other: &Self) -> Vec<usize> {
        let mut known: Vec<u64> = other.list.iter().map(|hit| hit.ids[1].to_bits()).collect();
        sort_numbers(&mut known);
        (0..self.list.len())
            .filter(|&i| known.binary_search(&self.list[i].ids[1].to_bits()).is_err())
            .collect()
    }
}

/// The same as `overlaps`, with one call fewer for a rect, which most candidates are.
#[inline(always)]
fn hit_now(a: (&Body, &DVec2), b: (&Body, &DVec2)) -> bool {
    let (shape, other) = if a.0.is_box { (b, a) } else { (a, b) };
    if other.0.is_box {
        overlaps_box(&shape.0.at(*shape.1), &other.0.reach.moved(*other.1))
    } else {
        overlaps(&shape.0.at(*shape.1), &other.0.at(*other.1))
    }
}

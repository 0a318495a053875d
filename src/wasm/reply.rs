//! The numbers that an export gives back, beyond its status.

use crate::memory::{Fallible, TryGrow};
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// There is always room for this many, which is enough for an error, or for any result of a fixed size.
pub(super) const ALWAYS_ROOM: usize = 64;

#[derive(Default)]
pub(super) struct Reply {
    /// Never shortened, so that a record is written with one test for room.
    pub numbers: Vec<f64>,
    pub len: usize,
}

#[inline]
pub(super) fn slot(id: ColliderId) -> f64 {
    f64::from(id.slot() as u32)
}

#[inline]
pub(super) fn address<T>(pointer: *const T) -> f64 {
    f64::from(pointer.expose_provenance() as u32)
}

impl Reply {
    #[inline]
    pub fn put<const N: usize>(&mut self, numbers: [f64; N]) -> Fallible {
        self.put_all(&numbers)
    }

    fn put_all(&mut self, numbers: &[f64]) -> Fallible {
        numbers.iter().try_for_each(|&number| self.put_inline([number]))
    }

    /// As `put` with no call and no loop, for the commonest replies.
    #[inline]
    pub fn put_inline<const N: usize>(&mut self, numbers: [f64; N]) -> Fallible {
        const { assert!(N <= 7) };
        loop {
            if let Some(room) = self.numbers.get_mut(self.len..self.len + N) {
                macro_rules! write {
                    // Adding 0 turns -0, which a game would see in its logs and tests, into 0.
                    ($($index:literal)*) => { $(if $index < N { room[$index] = numbers[$index] + 0.0 })* };
                }
                write!(0 1 2 3 4 5 6);
                self.len += N;
                return Ok(());
            }
            self.numbers.try_resize(self.len + N, 0.0)?;
        }
    }

    pub fn put_point(&mut self, point: DVec2) -> Fallible {
        self.put_inline(point.to_array())
    }

    /// Gives how many they are.
    pub fn put_ids(&mut self, ids: &[ColliderId]) -> Fallible<usize> {
        ids.iter().try_for_each(|&id| self.put_inline([slot(id)])).map(|()| ids.len())
    }

    /// The other's slot, its part, the time, the point and the normal. Gives 1, or 0 for a miss.
    #[inline]
    pub fn put_impact(&mut self, found: Option<(ColliderId, Impact)>) -> Fallible<usize> {
        found.as_ref().map_or(Ok(0), |(id, impact)| self.put_hit(*id, impact))
    }

    pub fn put_hit(
        &mut self,
        id: ColliderId,
        &Impact { time, point, normal, part }: &Impact,
    ) -> Fallible<usize> {
        self.put_inline([slot(id), f64::from(part), time, point.x, point.y, normal.x, normal.y]).map(|()| 1)
    }

    /// The length of its name in js-glue/messages.ts, the letters of that, and then the numbers that it
    /// shows. Gives the status of a failure.
    #[cold]
    pub fn put_error(&mut self, error: Error) -> i32 {
        let count = |count: usize| count as f64;
        let (name, numbers): (&str, &[f64]) = match error.cause() {
            Cause::Crossing { edges: [a, b], at } => {
                ("crossing", &[count(a.index), count(a.ring), count(b.index), count(b.ring), at.x, at.y])
            }
            Cause::StrayHole(hole) => ("strayHole", &[count(hole)]),
            Cause::NoArea => ("noArea", &[]),
            Cause::NoLength => ("noLength", &[]),
            Cause::NoParts => ("noParts", &[]),
            Cause::NotFinite(value) => ("notFinite", &[value]),
            Cause::Negative(value) => ("negative", &[value]),
            Cause::OutOfRange(value) => ("outOfRange", &[value]),
            Cause::NoHero => ("noHero", &[]),
            // The glue knows its watches and snapshots, and has refused those itself.
            Cause::Removed | Cause::Stopped | Cause::OtherWorld => ("removed", &[]),
            Cause::TurnedTooFar(turn) => ("turnedTooFar", &[turn]),
            Cause::TooManyPoints(points) => ("tooManyPoints", &[count(points)]),
            Cause::TooManyColliders => ("tooManyColliders", &[]),
            Cause::ScaledTooFar(reach) => ("scaledTooFar", &[reach]),
            Cause::StretchedTooFar(radius) => ("stretchedTooFar", &[radius]),
            Cause::TooIntricateToCut => ("tooIntricateToCut", &[]),
            Cause::TooIntricate => ("tooIntricate", &[]),
            Cause::OutOfMemory => ("outOfMemory", &[]),
            Cause::CellCount { expected, given } => ("cellCount", &[count(given), count(expected)]),
            Cause::TooManyCells(cells) => ("tooManyCells", &[cells]),
            Cause::NestedTiles => ("nestedTiles", &[]),
            Cause::NotTiles => ("notTiles", &[]),
            Cause::OutsideMap => ("outsideMap", &[]),
            Cause::NoDirection => ("noDirection", &[]),
        };
        let letters = name.bytes().map(f64::from);
        let all = std::iter::once(count(name.len())).chain(letters).chain(numbers.iter().copied());
        self.numbers.iter_mut().zip(all).for_each(|(place, number)| *place = number);
        -1
    }
}

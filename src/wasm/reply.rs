//! The reply: the buffer of numbers in which an export gives back what does not fit in its status.

use crate::memory::{Fallible, TryGrow};
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// There is always room for this many numbers, so writing an error or a result of a fixed size cannot fail.
const MIN_CAPACITY: usize = 64;

#[derive(Default)]
pub(super) struct Reply {
    numbers: Vec<f64>,
}

/// A collider as the glue names it.
pub(super) fn slot_number(id: ColliderId) -> f64 {
    f64::from(id.slot() as u32)
}

/// An address in bytes, for the glue to read or write through.
pub(super) fn address<T>(pointer: *const T) -> f64 {
    f64::from(pointer.expose_provenance() as u32)
}

impl Reply {
    pub fn reserve_minimum(&mut self) -> Fallible {
        self.numbers.try_grow(MIN_CAPACITY)
    }

    pub fn address(&self) -> usize {
        self.numbers.as_ptr().expose_provenance()
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
    }

    /// Appends the numbers.
    #[inline]
    pub fn put<const N: usize>(&mut self, numbers: [f64; N]) -> Fallible {
        self.numbers.try_grow(N)?;
        // Adding 0 turns -0, which a game would see in its logs and tests, into 0.
        self.numbers.extend(numbers.iter().map(|number| number + 0.0));
        Ok(())
    }

    pub fn put_points(&mut self, points: &[DVec2]) -> Fallible {
        points.iter().try_for_each(|point| self.put(point.to_array()))
    }

    /// Appends the colliders' slots, and gives their number.
    pub fn put_ids(&mut self, ids: &[ColliderId]) -> Fallible<usize> {
        ids.iter().try_for_each(|&id| self.put([slot_number(id)]))?;
        Ok(ids.len())
    }

    /// Appends a slot, a part, a time, a point and a normal for each impact, and gives their number.
    pub fn put_impacts(&mut self, impacts: &[(ColliderId, Impact)]) -> Fallible<usize> {
        for &(id, Impact { time, point, normal, part }) in impacts {
            self.put([slot_number(id), f64::from(part), time, point.x, point.y, normal.x, normal.y])?;
        }
        Ok(impacts.len())
    }

    /// Replaces the reply with an error: the length of its key in js-glue/messages.ts, the letters of that
    /// key, and the numbers that the message shows.
    #[cold]
    pub fn put_error(&mut self, error: Error) {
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
            // The glue refuses a bad weight itself.
            Cause::Negative(value) | Cause::NotPositive(value) => ("negative", &[value]),
            Cause::OutOfRange(value) => ("outOfRange", &[value]),
            Cause::NoHero => ("noHero", &[]),
            // The glue refuses another world's snapshot itself.
            Cause::Removed | Cause::OtherWorld => ("removed", &[]),
            Cause::NavigationReleased => ("navigationReleased", &[]),
            Cause::Stopped => ("stopped", &[]),
            Cause::TurnedTooFar(turn) => ("turnedTooFar", &[turn]),
            Cause::TooManyPoints(points) => ("tooManyPoints", &[count(points)]),
            Cause::TooManyColliders => ("tooManyColliders", &[]),
            Cause::ScaledTooFar(reach) => ("scaledTooFar", &[reach]),
            Cause::StretchedTooFar(radius) => ("stretchedTooFar", &[radius]),
            Cause::TooIntricateToCut => ("tooIntricateToCut", &[]),
            Cause::TooIntricateToRoute => ("tooIntricateToRoute", &[]),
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
        self.numbers.clear();
        self.numbers.extend(all.take(self.numbers.capacity()));
    }
}

//! The reply: the buffer of numbers in which an export gives back what does not fit in its status.

use crate::memory::{Fallible, OutOfMemory, TryGrow};
use crate::{Cause, ColliderId, DVec2, Error, Impact, Touch};

/// There is always room for this many numbers, so writing an error or a result of a fixed size cannot fail.
const MIN_CAPACITY: usize = 64;

pub(super) struct Reply {
    /// It is never shortened. The reply is its first `len` numbers.
    buffer: Vec<f64>,
    len: usize,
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
    pub const fn new() -> Self {
        Self { buffer: Vec::new(), len: 0 }
    }

    pub fn reserve_minimum(&mut self) -> Fallible {
        self.buffer.try_resize(MIN_CAPACITY, 0.0)
    }

    pub fn address(&self) -> usize {
        self.buffer.as_ptr().expose_provenance()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Lengthens the reply by `N` numbers, and gives them to be filled in.
    #[inline(always)]
    fn append<const N: usize>(&mut self) -> Fallible<&mut [f64; N]> {
        self.len += N;
        if self.len > self.buffer.len() {
            self.buffer.try_resize(self.len, 0.0)?;
        }
        self.buffer[..self.len].last_chunk_mut().ok_or(OutOfMemory)
    }

    /// Appends the numbers. Adding 0 turns -0, which a game would see in its logs and tests, into 0.
    #[inline]
    pub fn put<const N: usize>(&mut self, numbers: [f64; N]) -> Fallible {
        *self.append()? = numbers.map(|number| number + 0.0);
        Ok(())
    }

    /// Appends a slot, a part and a normal.
    #[inline(always)]
    pub fn put_touch(&mut self, touch: &Touch) -> Fallible {
        let normal = touch.normal + 0.0;
        *self.append()? = [slot_number(touch.collider), f64::from(touch.part), normal.x, normal.y];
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
            let (time, point, normal) = (time + 0.0, point + 0.0, normal + 0.0);
            *self.append()? = [slot_number(id), f64::from(part), time, point.x, point.y, normal.x, normal.y];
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
        self.buffer.iter_mut().zip(all).for_each(|(place, number)| *place = number);
    }
}

//! The crate's errors. JavaScript gets its own wording of each from js-glue/messages.ts.

use std::fmt;
use std::sync::Arc;

use crate::DVec2;
use crate::memory::{OutOfMemory, check_memory};

/// One edge of a polygon, as its points were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeId {
    /// 0 for the outline, 1 for the first hole, and so on.
    pub ring: usize,
    /// The edge runs from the point with this index to the next.
    pub index: usize,
}

/// Why a call was refused. The call has changed nothing.
// The cause is behind a pointer, which keeps every `Result` small.
#[derive(Clone, PartialEq)]
pub struct Error(Arc<Cause>);

thread_local! {
    /// Made in advance, as there may be no memory to make it when it is needed.
    static OUT_OF_MEMORY: Error = Error(Arc::new(Cause::OutOfMemory));
}

impl Error {
    /// What was wrong.
    pub fn cause(&self) -> Cause {
        *self.0
    }

    /// Allocates the out-of-memory error, while there still is memory.
    pub(crate) fn prepare() {
        _ = OUT_OF_MEMORY.try_with(|_| ());
    }
}

impl From<Cause> for Error {
    #[cold]
    fn from(cause: Cause) -> Self {
        check_memory(size_of::<(usize, usize, Cause)>()).map_or_else(Self::from, |()| Self(Arc::new(cause)))
    }
}

impl From<OutOfMemory> for Error {
    #[cold]
    fn from(_: OutOfMemory) -> Self {
        OUT_OF_MEMORY.with(Self::clone)
    }
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// A number is NaN or infinite.
    NotFinite(f64),
    /// A number is beyond ±1e9.
    OutOfRange(f64),
    /// A size or a distance is below 0.
    Negative(f64),
    /// A weight is 0 or below.
    NotPositive(f64),
    /// Two edges of a polygon cross.
    Crossing {
        /// The two edges.
        edges: [EdgeId; 2],
        /// Where they cross.
        at: DVec2,
    },
    /// The hole with this index lies outside the outline, or inside another hole.
    StrayHole(usize),
    /// A polygon, rect, circle or capsule encloses nothing.
    NoArea,
    /// A polyline lacks two distinct points.
    NoLength,
    /// A compound has no parts.
    NoParts,
    /// A shape has this many points, which is over 100,000.
    TooManyPoints(usize),
    /// The world holds 1,000,000 colliders already.
    TooManyColliders,
    /// The scale would make the shape reach this far from its pivot, which is too far to stay exact.
    ScaledTooFar(f64),
    /// The scale would stretch a circle or capsule to this radius, which is too large to stay within 0.01 px.
    StretchedTooFar(f64),
    /// Two outlines overlap so deeply that the search for their minimum translation ran out of its budget.
    TooIntricate,
    /// The outlines in a cut have too many edges or crossings for one call.
    TooIntricateToCut,
    /// The solids of a navigation have too many edges or crossings.
    TooIntricateToRoute,
    /// The host has no more memory to give.
    OutOfMemory,
    /// The collider has been removed.
    Removed,
    /// The hero was to be moved, and the world has none.
    NoHero,
    /// A tile map was given a number of cells that is not its columns times its rows.
    CellCount {
        /// Its columns times its rows.
        expected: usize,
        /// The number given.
        given: usize,
    },
    /// A tile map would have this many cells, which is over 4096 × 4096.
    TooManyCells(f64),
    /// A tile's shape is a tile map, or holds one.
    NestedTiles,
    /// A tile was to be read or set, and the collider's shape is no tile map.
    NotTiles,
    /// A tile was to be set outside its map.
    OutsideMap,
    /// A direction has no length.
    NoDirection,
    /// The watch has been stopped, or is another world's.
    Stopped,
    /// The navigation has been released, or is another world's.
    NavigationReleased,
    /// The snapshot is another world's.
    OtherWorld,
    /// A cast was to turn by this many radians, which is beyond ±10,000.
    TurnedTooFar(f64),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause() {
            Cause::NotFinite(value) => write!(out, "{value} is not a finite number."),
            Cause::OutOfRange(value) => write!(out, "{value} is too large: stay within ±1e9."),
            Cause::Negative(value) => write!(out, "{value} is negative: pass 0 or more."),
            Cause::NotPositive(value) => write!(out, "{value} is too small: pass more than 0."),
            Cause::Crossing { edges: [a, b], at } => write!(
                out,
                "the polygon crosses itself: edge {} of ring {} crosses edge {} of ring {} at ({}, {}).",
                a.index, a.ring, b.index, b.ring, at.x, at.y
            ),
            Cause::StrayHole(hole) => {
                write!(out, "holes[{hole}] lies outside the outline or inside another hole.")
            }
            Cause::NoArea => out.write_str("the shape has no area."),
            Cause::NoLength => out.write_str("the polyline has no length."),
            Cause::NoParts => out.write_str("the compound has no parts."),
            Cause::TooManyPoints(count) => {
                write!(out, "the shape has {count} points, and the limit is 100000.")
            }
            Cause::TooManyColliders => {
                out.write_str("the world holds 1000000 colliders, which is the limit.")
            }
            Cause::ScaledTooFar(reach) => {
                write!(out, "the scaled shape would reach {reach} px from its pivot, and the limit is 4e9.")
            }
            Cause::StretchedTooFar(radius) => {
                write!(out, "an unevenly scaled radius would be {radius} px, and the limit is 1e7.")
            }
            Cause::TooIntricate => out.write_str("these outlines are too intricate for so deep an overlap."),
            Cause::TooIntricateToCut => out.write_str("the outlines have over 1000000 edges and crossings."),
            Cause::TooIntricateToRoute => out.write_str("the solids have over 200000 edges to go round."),
            Cause::OutOfMemory => out.write_str("the host has no more memory."),
            Cause::Removed => out.write_str("the collider has been removed."),
            Cause::NoHero => out.write_str("the world has no hero to move."),
            Cause::CellCount { expected, given } => {
                write!(out, "the tile map has {given} cells, and its columns and rows make {expected}.")
            }
            Cause::TooManyCells(count) => {
                write!(out, "the tile map has {count} cells, and the limit is 16777216.")
            }
            Cause::NestedTiles => out.write_str("a tile's shape cannot hold a tile map."),
            Cause::NotTiles => out.write_str("the collider's shape is no tile map."),
            Cause::OutsideMap => out.write_str("the cell is outside the tile map."),
            Cause::NoDirection => out.write_str("the direction has no length."),
            Cause::Stopped => out.write_str("the watch has been stopped, or is another world's."),
            Cause::NavigationReleased => out.write_str("the navigation has been released."),
            Cause::OtherWorld => out.write_str("the snapshot is another world's."),
            Cause::TurnedTooFar(turn) => write!(out, "the turn is {turn} radians, and the limit is ±10000."),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Error").field(&self.cause()).finish()
    }
}

impl std::error::Error for Error {}

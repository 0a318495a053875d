//! What can go wrong, and the words for it.

use std::fmt;

use crate::DVec2;

/// One edge of a polygon, as its points were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeId {
    /// 0 for the outline, 1 for the first hole, and so on.
    pub ring: usize,
    /// The edge runs from the point with this index to the next.
    pub index: usize,
}

/// A refused call. It has changed nothing.
// One word wide, so that a `Result` travels in a register: that saves every game 5 KB.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Cause>);

impl Error {
    /// What was wrong.
    pub fn cause(&self) -> Cause {
        *self.0
    }
}

impl From<Cause> for Error {
    #[cold]
    #[inline(never)]
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// A number is NaN or infinite.
    NotFinite(f64),
    /// A number is beyond ±1e9.
    OutOfRange(f64),
    /// A size or a distance is below 0.
    Negative(f64),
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
    /// The way out of an overlap has more edges in reach than one frame can search.
    TooIntricate,
    /// The host has no more memory to give.
    OutOfMemory,
    /// The collider has been removed.
    Removed,
    /// The hero was to be moved, and the world has none.
    NoHero,
}

impl Cause {
    /// The row of `messages.json`, and a number for each `{}` in it. The glue reads the same file and fills
    /// it in itself, because formatting floats in Rust would add about 20 KB to every game.
    pub(crate) fn message(&self) -> (usize, [f64; 6]) {
        let (row, number) = match *self {
            Self::Crossing { edges: [a, b], at } => {
                return (0, [a.index as f64, a.ring as f64, b.index as f64, b.ring as f64, at.x, at.y]);
            }
            Self::StrayHole(index) => (1, index as f64),
            Self::NoArea => (2, 0.0),
            Self::NoLength => (3, 0.0),
            Self::NoParts => (4, 0.0),
            Self::NotFinite(value) => (5, value),
            Self::Negative(value) => (6, value),
            Self::NoHero => (7, 0.0),
            Self::Removed => (8, 0.0),
            Self::OutOfRange(value) => (9, value),
            Self::TooManyPoints(count) => (10, count as f64),
            Self::TooManyColliders => (11, 0.0),
            Self::ScaledTooFar(reach) => (12, reach),
            Self::StretchedTooFar(radius) => (13, radius),
            Self::TooIntricate => (14, 0.0),
            Self::OutOfMemory => (15, 0.0),
        };
        (row, [number; 6])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, numbers) = self.0.message();
        // Each row is two strings with no escapes in them: the glue's code, and the words.
        let template = include_str!("messages.json").split('"').nth(4 * row + 3).unwrap_or_default();
        let mut pieces = template.split("{}");
        formatter.write_str(pieces.next().unwrap_or_default())?;
        pieces.zip(numbers).try_for_each(|(words, number)| write!(formatter, "{number}{words}"))
    }
}

impl std::error::Error for Error {}

//! What can go wrong, and the words for it.

use std::fmt;

use crate::DVec2;
use crate::limits::{MAX_COLLIDERS, MAX_COORDINATE, MAX_POINTS, MAX_REACH, MAX_STRETCHED_RADIUS};

/// One edge of a polygon, as its points were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeId {
    /// 0 for the outline, 1 for the first hole, and so on.
    pub ring: usize,
    /// The edge runs from the point with this index to the next.
    pub index: usize,
}

/// A refused call. It has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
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

impl Error {
    /// The message, with a `{}` for each number. The glue fills them in itself, because formatting
    /// floats in Rust would add about 20 KB to every game.
    pub(crate) fn template(&self) -> (&'static str, Vec<f64>) {
        match *self {
            Self::NotFinite(value) => ("{} is not a finite number.", vec![value]),
            Self::OutOfRange(value) => ("{} is too large: stay within +-{}.", vec![value, MAX_COORDINATE]),
            Self::Negative(value) => ("{} is negative: pass 0 or more.", vec![value]),
            Self::Crossing { edges: [a, b], at } => (
                "the polygon crosses itself: edge {} of ring {} crosses edge {} of ring {} at ({}, {}). \
                 Edge n runs from point n to the next; ring 0 is the outline and the rest are holes. \
                 List the points in order round the outline.",
                vec![a.index as f64, a.ring as f64, b.index as f64, b.ring as f64, at.x, at.y],
            ),
            Self::StrayHole(index) => (
                "holes[{}] lies outside the outline or inside another hole. \
                 Move it, or make it a part of a compound.",
                vec![index as f64],
            ),
            Self::NoArea => (
                "the shape has no area. Give it a size above 0, or three points that are not on one line; \
                 for a line, use a polyline.",
                vec![],
            ),
            Self::NoLength => ("the polyline has no length. Give it two distinct points.", vec![]),
            Self::NoParts => ("the compound has no parts. Give it at least one.", vec![]),
            Self::TooManyPoints(count) => (
                "the shape has {} points and the limit is {}. Simplify it, or split it among colliders.",
                vec![count as f64, MAX_POINTS as f64],
            ),
            Self::TooManyColliders => {
                ("the world holds {} colliders, which is the limit. Remove some.", vec![MAX_COLLIDERS as f64])
            }
            Self::ScaledTooFar(reach) => (
                "the scaled shape would reach {} px from its pivot and the limit is {}. Use a smaller scale.",
                vec![reach, MAX_REACH],
            ),
            Self::StretchedTooFar(radius) => (
                "an unevenly scaled circle or capsule would have a radius of {} px and the limit is {}. \
                 Use a smaller or an even scale.",
                vec![radius, MAX_STRETCHED_RADIUS],
            ),
            Self::TooIntricate => (
                "these outlines are too intricate for so deep an overlap. \
                 Use fewer points (trace with maxPoints), or ask before they sink in so far.",
                vec![],
            ),
            Self::OutOfMemory => (
                "the host has no more memory. Free unused worlds, and share outlines with world.shape().",
                vec![],
            ),
            Self::Removed => ("the collider has been removed. Add a new one.", vec![]),
            Self::NoHero => ("the world has no hero to move. Set one first.", vec![]),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (template, numbers) = self.template();
        for (index, words) in template.split("{}").enumerate() {
            formatter.write_str(words)?;
            if let Some(number) = numbers.get(index) {
                write!(formatter, "{number}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

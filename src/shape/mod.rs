//! Shapes. A shape is validated and indexed once, and then shared by any number of colliders.
//!
//! A `Shape` is made of `Part`s, in local space. A `PosedShape` adds a rotation, scale and pivot, and a
//! `PlacedShape` adds a position. Queries see a placed shape as `PlacedPart`s, in world space.
//!
//! A `Part` is one polygon (an "area"), polyline (a "line"), circle or capsule (both "round"). The *part
//! number* that a game sees is coarser: it names a compound's member or a tile map's cell, and so can be
//! shared by several `Part`s.

mod best_first;
mod changes;
mod clean;
mod curves;
mod cut;
mod data;
mod index;
mod occupancy;
mod part;
mod parts;
mod placed;
mod placed_part;
mod pose;
mod posed;
mod rings;
mod simple;
mod subshape;
#[cfg(all(test, feature = "cutting"))]
mod tests;
mod tiles;
mod transform;
mod treap;

pub use data::Shape;
pub(crate) use part::{Part, PartKind};
pub(crate) use parts::Parts;
pub(crate) use placed::{ObstaclePart, PlacedShape};
pub(crate) use placed_part::{PlacedPart, mitre};
pub use pose::Pose;
pub(crate) use pose::{Basis, cos_sin};
pub(crate) use posed::{PosedShape, Primitive};
pub(crate) use transform::Transform;
#[cfg(feature = "cutting")]
pub(crate) use {
    cut::{CutShape, KdContent, KdNode, KdTree, Moments, RunningMoments},
    data::{CompoundChild, check_rings},
    index::ShapeIndex,
    rings::normalize_oriented,
    tiles::TileMap,
};

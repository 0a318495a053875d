//! Shapes. A shape is validated and indexed once, and then shared by any number of colliders.
//!
//! A `Shape` is made of `Part`s, in local space. A `PosedShape` adds a rotation, scale and pivot, and a
//! `PlacedShape` adds a position. Queries see a placed shape as `PlacedPart`s, in world space.

mod clean;
mod data;
mod index;
mod part;
mod parts;
mod placed;
mod placed_part;
mod pose;
mod posed;
mod rings;
mod subshape;
mod tiles;
mod transform;
mod treap;

pub use data::Shape;
pub(crate) use index::ShapeIndex;
pub(crate) use part::{Part, PartKind};
pub(crate) use parts::Parts;
pub(crate) use placed::{Piece, PlacedShape};
pub(crate) use placed_part::{PlacedPart, mitre};
pub use pose::Pose;
pub(crate) use pose::{Basis, cos_sin};
pub(crate) use posed::{PosedShape, Primitive};
pub(crate) use rings::normalize_oriented;
pub(crate) use transform::Transform;

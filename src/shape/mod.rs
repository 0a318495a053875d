//! Shapes: checked once, indexed once, and then shared by any number of colliders.

mod clean;
mod index;
mod outline;
mod part;
mod placed;
mod placed_part;
mod pose;
mod rings;
mod sequence;
mod tiles;
mod transform;

pub use outline::Shape;
pub(crate) use part::{Part, PartKind};
pub(crate) use placed::{Parts, Piece, PlacedShape, PosedShape, Primitive};
pub(crate) use placed_part::{PlacedPart, mitre};
pub use pose::Pose;
pub(crate) use pose::{Basis, cos_sin};
pub(crate) use transform::Transform;

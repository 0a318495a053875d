//! Shapes: checked once, indexed once, and then shared by any number of colliders.

mod clean;
mod frame;
mod index;
mod outline;
mod part;
mod placed;
mod placed_part;
mod pose;
mod rings;
mod sequence;
mod tiles;

pub(crate) use frame::Frame;
pub use outline::Shape;
pub(crate) use part::{Kind, Part};
pub(crate) use placed::{Form, Parts, Piece, Placed, Posed};
pub(crate) use placed_part::{PlacedPart, mitre};
pub use pose::Pose;
pub(crate) use pose::{Basis, turn_of};

//! Which colliders are near enough to be worth an exact test.
//!
//! Movers are scanned, or looked up in a grid once that pays. Scenery is in a tree. `Space` is the one face
//! of both, and makes every change to a collider, so that the indexes keep themselves right.

mod cells;
mod census;
mod chains;
mod changes;
mod discs;
mod grid;
mod grids;
mod movers;
mod pairs;
mod rollback;
mod scan;
mod space;
mod statics;
#[cfg(test)]
mod tests;

pub(crate) use discs::{Disc, Key};
pub(crate) use grids::Grids;
pub(crate) use pairs::{Joined, Pairing, Sides};
pub(crate) use rollback::SavedSpace;
pub(crate) use space::{Sight, Space};

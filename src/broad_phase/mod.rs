//! Which colliders are near enough to be worth an exact test.
//!
//! Movers are scanned, or looked up in a grid once that pays. Scenery is in a tree. `BroadPhase` is the one face
//! of both, and makes every change to a collider, so that the indexes keep themselves right.

mod cells;
mod changes;
mod discs;
mod dynamics;
mod grid;
mod grids;
mod layer_counts;
mod pairs;
mod rollback;
mod scan;
mod search;
mod spatial_hash;
mod statics;
#[cfg(test)]
mod tests;

pub(crate) use discs::{BoundingCircle, ProxyKey};
pub(crate) use grids::HierarchicalGrid;
pub(crate) use pairs::{FoundPairs, PairFinder, PairSides};
pub(crate) use rollback::SavedBroadPhase;
pub(crate) use search::{BroadPhase, QueryFilter};

//! The broad phase: finds the colliders that are near enough to be worth an exact test.
//!
//! - Static colliders are in a bounding volume hierarchy, in `static_index`.
//! - A box, a ray or a cast finds dynamic colliders by a linear `scan`, or in a `spatial_hash` once enough
//!   queries have paid for one.
//! - Pairs of dynamic colliders come from a `hierarchical_grid` that is built for the call.
//!
//! `BroadPhase` owns the store and these indexes. Every change that an index must know of goes through it
//! (`changes`). An index only saves time: no answer depends on which one was used.

mod bits;
mod bounding_circle;
mod cell_layout;
mod change_tracker;
mod changes;
mod dynamic_index;
mod hierarchical_grid;
mod layer_counts;
mod pairs;
mod proximity_mask;
mod rollback;
mod scan;
mod search;
mod spatial_hash;
mod static_index;
#[cfg(test)]
mod tests;
mod uniform_grid;

pub(crate) use bounding_circle::{BoundingCircle, ProxyKey};
pub(crate) use change_tracker::{ChangeTracker, Changes};
pub(crate) use hierarchical_grid::HierarchicalGrid;
pub(crate) use pairs::{FoundPairs, PairFinder, PairSides, is_duplicate_pair};
pub(crate) use rollback::SavedBroadPhase;
pub(crate) use search::{BroadPhase, QueryFilter};

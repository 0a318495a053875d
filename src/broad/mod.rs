//! Where colliders are kept, and which of them are near enough to be worth an exact test.
//!
//! Movers are scanned, scenery is looked up in a tree, and many against many go through a grid.

mod body;
mod grid;
mod page;
mod paths;
mod scenery;
mod store;

pub(crate) use body::Body;
pub use body::ColliderId;
pub(crate) use grid::{Entry, Grid};
pub(crate) use paths::Path;
pub(crate) use store::Store;

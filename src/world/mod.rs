//! The public `World`: one module for each family of calls.

mod areas;
mod casts;
mod distances;
mod filter;
mod hits;
mod matrix;
mod motion;
mod outlines;
mod pairs;
mod passage;
mod piercing;
mod properties;
mod rollback;
mod seams;
mod stance;
mod state;
mod step;
mod swing;
mod watches;

pub use filter::Filter;
pub use motion::{Bounced, Contact, Slide, Walk};
pub use outlines::Stroke;
pub use rollback::Snapshot;
pub use state::World;
#[cfg(all(target_arch = "wasm32", feature = "exports"))]
pub(crate) use watches::Listing;
pub use watches::WatchId;

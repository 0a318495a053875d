//! The public `World`: one module for each family of calls.

mod areas;
mod casts;
mod distances;
mod hits;
mod matrix;
mod motion;
mod options;
mod outlines;
mod pairs;
mod piercing;
mod pose_at_hit;
mod properties;
mod rollback;
mod seams;
mod state;
mod step;
mod time_of_impact;
mod watches;

pub use motion::{Bounced, Contact, Slide, Walk};
pub use options::Filter;
pub use outlines::Stroke;
pub use rollback::Snapshot;
pub use state::World;
#[cfg(all(target_arch = "wasm32", feature = "exports"))]
pub(crate) use watches::Listing;
pub use watches::WatchId;

//! The public `World`: one module for each family of calls.

mod areas;
mod casts;
mod distances;
mod filter;
mod hits;
mod motion;
mod pairs;
mod passage;
mod properties;
mod state;
mod step;

pub use filter::Filter;
pub use motion::{Bounced, Contact, Slide, Walk};
pub use state::World;

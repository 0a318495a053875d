//! The kinematic character controller: push-outs, slides, walks and bounces, by collide-and-slide.
//!
//! A move is a chain of straight segments. For each, the mover's core, which is its shape inset by
//! `SWEPT_INSET`, is cast against the obstacles, and the mover stops where the true outlines touch. So
//! rounding never blocks a move, and a mover fits a gap of its own size. `geometry::tolerance` lists the
//! depths involved.
//!
//! From the bottom up:
//! - `solids`, `obstacle_cache`, `edges` and `obstacles` find what one segment runs into.
//! - `mover` advances by one segment. `slide`, `corner_slip` and `bounce` choose the next.
//! - `push_out`, `depenetration` and `squeeze` deal with an overlap at the start of a move, and `settle` with
//!   one at its end. `context` runs the steps of a move in order.
//! - `controller`, `ground` and `steps` are a character's own move under gravity, as `options` sets it up.
//! - `walk` adds `moving_solids`, `stacks` and `pushing` to that move. `state` and `pose_record` hold what a
//!   character remembers between walks.
//! - `box_slide` and `box_walk` are fast paths for a box among boxes.

mod bounce;
mod box_slide;
mod box_walk;
mod context;
mod controller;
mod corner_slip;
mod depenetration;
mod edges;
mod ground;
mod mover;
mod moving_solids;
mod obstacle_cache;
mod obstacles;
mod options;
mod pose_record;
mod push_out;
mod pushing;
mod settle;
mod slide;
mod solids;
mod squeeze;
mod stacks;
mod state;
mod steps;
mod walk;

pub(crate) use bounce::BounceLimits;
pub use bounce::{Bounce, Bounced};
pub(crate) use box_slide::slide_box;
pub(crate) use context::{MoveContext, MoveScratch};
pub(crate) use mover::MoveResult;
pub use mover::Touch;
pub use options::WalkOptions;
pub(crate) use solids::Solids;
pub(crate) use state::CharacterStates;
pub(crate) use walk::WalkContacts;

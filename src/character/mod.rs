//! Moves that answer what they run into: pushing out, sliding, walking, bouncing and parting crowds.
//!
//! Each sweeps the mover's core, which is its shape drawn in by a skin, and stops where the true outlines
//! touch. So rounding never blocks a move, and a mover fits a gap of its own size. `obstacles` finds what is
//! struck, `mover` takes one leg at a time, and the other modules are the ways to answer.

mod bounce;
mod box_slide;
mod context;
mod controller;
mod edges;
mod mover;
mod obstacles;
mod options;
mod push_out;
mod settle;
mod slide;
mod solids;
mod squeeze;
mod state;
mod walk;

pub use bounce::Bounce;
pub(crate) use bounce::bounce;
pub(crate) use box_slide::slide_box;
pub(crate) use context::{MoveContext, MoveScratch};
pub(crate) use mover::MoveResult;
pub use options::WalkOptions;
pub(crate) use push_out::find_free_position;
pub(crate) use solids::Solids;
pub(crate) use state::CharacterStates;
pub(crate) use walk::WalkContacts;

//! Moves that answer what they run into: pushing out, sliding, walking, bouncing and parting crowds.
//!
//! Each sweeps the mover's core, which is its shape drawn in by a skin, and stops where the true outlines
//! touch. So rounding never blocks a move, and a mover fits a gap of its own size. `terrain` finds what is
//! struck, `mover` takes one leg at a time, and the other modules are the ways to answer.

mod bounce;
mod box_slide;
mod edges;
mod gait;
mod mover;
mod push_out;
mod separate;
mod settle;
mod slide;
mod solids;
mod squeeze;
mod stride;
mod terrain;
mod trip;
mod walk;

pub use bounce::Bounce;
pub(crate) use bounce::bounce;
pub(crate) use box_slide::slide_box;
pub use gait::Gait;
pub(crate) use mover::Log;
pub(crate) use push_out::shortest_way_out;
pub use separate::Separation;
pub(crate) use separate::{Crowd, separate};
pub(crate) use solids::Solids;
pub(crate) use trip::{Scratch, Trip};
pub(crate) use walk::Surroundings;

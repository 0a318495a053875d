//! Crowds: many colliders that push each other apart, among walls.
//!
//! `separate` runs the steps. `contacts` measures the pairs that are near, `solver` and `jams` decide who
//! gives way, and `walls` keeps the pushes out of solids. `solid_cache` tells which members are near a solid
//! at all. A group's slide uses that cache too, in `free_move`.

mod contacts;
mod free_move;
mod history;
mod jams;
mod journal;
mod member;
mod outline_depth;
mod separate;
mod solid_cache;
mod solid_cells;
mod solver;
mod walls;

pub(crate) use history::CrowdHistory;
pub(crate) use journal::MoveJournal;
pub(crate) use separate::Crowd;
pub use separate::SeparateOptions;
pub(crate) use solid_cache::SolidCaches;

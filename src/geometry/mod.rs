//! Points, segments and boxes. Nothing here knows what a shape is.
//!
//! "Left" and "counter-clockwise" are meant as in mathematics, with y up. On a canvas they look mirrored.

mod aabb;
mod box_tree;
mod corner;
mod exact;
mod order;
mod predicates;
mod segment;

pub(crate) use aabb::Aabb;
pub(crate) use box_tree::{BoxTree, Node, TreeWalk};
pub(crate) use corner::Corner;
pub(crate) use order::{Queue, left_to_right, sort_by, sort_indices, sort_numbers, sorted_indices};
pub(crate) use predicates::{Radii, Side, compare_distance, compare_offset, side, turn};
pub(crate) use segment::{Segment, circle_crossings, unit};

//! Points, segments and boxes. Nothing here knows what a shape is.
//!
//! "Left" and "counter-clockwise" are meant as in mathematics, with y up. On a canvas they look mirrored.

mod aabb;
mod beam;
mod box_tree;
mod corner;
mod exact;
mod order;
mod predicates;
pub(crate) mod rounding;
mod segment;
pub(crate) mod tolerance;

pub(crate) use aabb::Aabb;
pub(crate) use beam::Beam;
pub(crate) use box_tree::{BoxTree, Node, TreeWalk};
pub(crate) use corner::Corner;
pub(crate) use order::{greater, left_to_right, lesser, sort, sort_indices, sort_pairs, sorted_indices};
pub(crate) use predicates::{Radii, Side, compare_distance, compare_length, compare_offset, side, turn};
pub(crate) use segment::{Segment, against, circle_crossings, unit};

//! Points, segments and boxes. Nothing here knows what a shape is.
//!
//! "Left" and "counter-clockwise" are meant as in mathematics, with y up, so on a canvas they look mirrored.
//! "Top" and "up" are meant as on a canvas: they are towards smaller y.

mod aabb;
mod box_tree;
mod corner;
mod expansion;
mod order;
mod predicates;
pub(crate) mod rounding;
mod segment;
mod swept_aabb;
pub(crate) mod tolerance;

pub(crate) use aabb::Aabb;
pub(crate) use box_tree::{BoxTree, Node, TreeWalk};
pub(crate) use corner::Corner;
pub(crate) use order::{fast_max, fast_min, left_to_right, sorted_indices, try_sort_by};
pub(crate) use predicates::{Radii, Side, compare_distance, compare_length, compare_offset, side, turn};
pub(crate) use segment::{Segment, circle_crossings, normalize_or_zero, opposing_normal};
pub(crate) use swept_aabb::SweptAabb;

//! The narrow phase: queries on placed shapes, as pure functions that know nothing of a world.
//!
//! A shape is made of parts, and three modules answer for a pair of parts:
//! - `general` handles any two parts, concave or with holes, with exact predicates.
//! - `closed_form` handles circles, boxes and convex parts at far less cost.
//! - `dispatch` chooses between the two.
//!
//! `curves` and `impact` hold types that queries share. Each of the other modules runs one query on whole
//! shapes, and so also handles compounds and tile maps.
//!
//! In a query with a motion, the *mover* is the shape that moves, and a *time* is a fraction of the motion.

mod cast;
pub(crate) mod closed_form;
mod containment;
mod crossings;
mod curves;
pub(crate) mod dispatch;
mod distance;
mod extent;
mod general;
mod impact;
mod initial_overlap;
mod one_way;
mod overlap;
pub(crate) mod penetration;
mod ray;
mod ray_exit;
pub(crate) mod seam;
mod segments;
mod skin;
mod turning;
#[cfg(feature = "cutting")]
mod visibility;

pub(crate) use cast::{SweepOptions, sweep, sweep_cores};
pub(crate) use containment::encloses;
pub(crate) use crossings::crossings;
pub use distance::ClosestPoints;
pub(crate) use distance::{distance, nearest_parts, nearest_point};
pub(crate) use extent::{extent_along, tight_bounds};
pub use impact::Impact;
pub(crate) use impact::{CERTAIN_MARGIN, SweepHit};
pub(crate) use initial_overlap::{impact_of_circles, initial_overlap_impact};
pub(crate) use one_way::{is_crossing, is_crossing_part};
pub(crate) use overlap::{
    contains_point, is_in_seam, overlaps, overlaps_box, overlaps_flat_box, parts_hit, touches_box,
};
pub(crate) use ray::{RayHit, raycast, raycast_parts};
pub(crate) use ray_exit::raycast_after_leaving;
pub use segments::{line_judge, segment_intersection};
pub(crate) use skin::{penetrates_part, penetrates_shape, penetrates_shape_by};
pub(crate) use turning::{RigidMotion, first_turning_hit};
#[cfg(feature = "cutting")]
pub(crate) use visibility::{Occluder, View, visibility_polygon};

//! The narrow phase: queries on placed shapes, as pure functions that know nothing of a world.
//!
//! A shape is made of parts, and three modules answer for a pair of parts:
//! - `general` handles any two parts, concave or with holes, with exact predicates.
//! - `closed_form` handles circles, boxes and convex parts at far less cost.
//! - `dispatch` chooses between the two.
//!
//! Each of the other modules runs one query on whole shapes, and so also handles compounds and tile maps.

mod cast;
pub(crate) mod closed_form;
mod containment;
mod crossings;
mod curves;
pub(crate) mod dispatch;
mod distance;
mod general;
mod impact;
mod overlap;
pub(crate) mod penetration;
mod ray;
mod ray_exit;
pub(crate) mod seam;
mod segments;
mod turning;
#[cfg(feature = "cutting")]
mod visibility;

pub(crate) use cast::{
    SweepOptions, is_crossing, is_crossing_part, penetrates_part, penetrates_shape, penetrates_shape_by,
    sweep, sweep_cores,
};
pub(crate) use containment::encloses;
pub(crate) use crossings::crossings;
pub use distance::ClosestPoints;
pub(crate) use distance::{
    distance, extent_along, impact_of_circles, initial_overlap_impact, nearest_parts, nearest_point,
    tight_bounds,
};
pub use impact::Impact;
pub(crate) use impact::{CERTAIN_MARGIN, SweepHit};
pub(crate) use overlap::{
    contains_point, is_in_seam, overlaps, overlaps_box, overlaps_flat_box, parts_hit, touches_box,
};
pub(crate) use ray::{RayHit, raycast, raycast_parts};
pub(crate) use ray_exit::raycast_after_leaving;
pub use segments::{line_judge, segment_intersection};
pub(crate) use turning::{RigidMotion, first_turning_hit};
#[cfg(feature = "cutting")]
pub(crate) use visibility::{Occluder, View, visibility_polygon};

//! Questions about placed shapes, as pure functions that know of no world.
//!
//! `general` answers for any two parts, and `closed` for the common kinds at far less cost. `dispatch`
//! chooses between them. The other modules each put one question to whole shapes.

mod cast;
pub(crate) mod closed;
mod crossings;
mod curves;
mod departure;
pub(crate) mod dispatch;
mod distance;
mod edges;
mod enclosure;
mod general;
mod hit;
mod impact;
pub(crate) mod penetration;
mod ray;
pub(crate) mod seam;
mod turning;

pub(crate) use cast::{
    SWEPT_INSET, SweepOptions, penetrates_part, penetrates_shape, penetrates_shape_by, sweep, sweep_cores,
};
pub(crate) use crossings::crossings;
pub(crate) use departure::raycast_after_leaving;
pub(crate) use distance::{
    distance, extent_along, impact_of_circles, initial_overlap_impact, nearest_point, tight_bounds,
};
pub use edges::{line_judge, segment_intersection};
pub(crate) use enclosure::encloses;
pub(crate) use hit::{
    contains_point, is_in_seam, overlaps, overlaps_box, overlaps_flat_box, parts_hit, touches_box,
};
pub use impact::Impact;
pub(crate) use impact::{CERTAIN_MARGIN, SweepHit};
pub(crate) use ray::{RayHit, first_among_parts, raycast};
pub(crate) use turning::{RigidMotion, first_turning_hit};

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
    SWEPT_INSET, Terms, is_deeper_in_shape, is_inside, is_inside_shape, sweep, sweep_cores,
};
pub(crate) use crossings::crossings;
pub(crate) use departure::raycast_after_leaving;
pub(crate) use distance::{
    distance, extent_along, impact_at_once, impact_of_circles, nearest_point, tight_bounds,
};
pub use edges::{line_judge, segment_intersection};
pub(crate) use enclosure::encloses;
pub(crate) use hit::{
    holds_point, is_in_seam, overlaps, overlaps_box, overlaps_flat_box, parts_hit, touches_box,
};
pub use impact::Impact;
pub(crate) use impact::{CERTAIN_MARGIN, Strike};
pub(crate) use ray::{RayHit, first_among_parts, raycast};
pub(crate) use turning::{Turning, first_turning_strike};

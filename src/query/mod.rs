//! Questions about placed shapes, as pure functions that know of no world. One module a question.

mod box_filter;
mod crossings;
mod distance;
mod meetings;
mod overlap;
mod point;
mod push;
mod ray;
mod rounding;
mod slide;
mod sweep;

pub(crate) use crossings::crossings;
pub(crate) use distance::{distance, shared_point};
pub use overlap::{line_judge, segment_intersection};
pub(crate) use overlap::{overlaps, overlaps_box, touches_box};
pub(crate) use point::holds_point;
pub(crate) use push::{Landing, push_out};
pub(crate) use ray::raycast;
pub(crate) use rounding::back_off;
pub(crate) use slide::{LEDGE, slide};
pub use sweep::Impact;
pub(crate) use sweep::{Strike, cast, impact_at_once, sweep};

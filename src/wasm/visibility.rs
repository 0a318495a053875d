//! The export of `world.visibility`. js-glue/visibility.ts lists its options.

use wasm_bindgen::prelude::wasm_bindgen;

use super::options::with_filter;
use crate::{DVec2, VisibilityOptions};

/// The option `direction` is a vector, or an angle in `x` with a `y` of NaN.
fn to_angle(direction: DVec2) -> f64 {
    if direction.y.is_nan() { direction.x } else { libm::atan2(direction.y, direction.x) }
}

/// Replies with the vertices of the polygon, and returns their number.
#[wasm_bindgen]
pub fn query_visibility(world: u32, x: f64, y: f64, radius: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let defaults = VisibilityOptions::from(filter);
        let options = VisibilityOptions {
            direction: reader.point().map_or(defaults.direction, to_angle),
            spread: reader.number().unwrap_or(defaults.spread),
            ..defaults
        };
        let polygon = world.visibility(DVec2::new(x, y), radius, options)?;
        reply.put_points(&polygon)?;
        Ok(polygon.len())
    })
}

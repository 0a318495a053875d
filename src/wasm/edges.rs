//! Exports for the two tests of crossing edges, which need no world.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, points_in};
use crate::DVec2;

/// The inbox has `corner_count` corners and then the outline. Returns whether they cross.
#[wasm_bindgen]
pub fn line_judge(len: u32, corner_count: u32, x: f64, y: f64) -> i32 {
    call(|exchange| {
        let points = points_in(&exchange.inbox[..len as usize])?;
        let (corners, area) = points.split_at(corner_count as usize);
        crate::line_judge(corners, DVec2::new(x, y), area)
    })
}

/// The inbox has four points. Returns whether the two segments cross, and replies with the crossing.
#[wasm_bindgen]
pub fn segment_intersection() -> i32 {
    call(|Exchange { inbox, reply, .. }| {
        let [a, b, c, d] = [0, 2, 4, 6].map(|at| DVec2::from_slice(&inbox[at..]));
        let crossing = crate::segment_intersection(a, b, c, d)?;
        reply.put_points(crossing.as_slice())?;
        Ok(crossing.is_some())
    })
}

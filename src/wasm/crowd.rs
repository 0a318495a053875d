//! Exports that move many colliders at once.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call};
use crate::SeparateOptions;
use crate::limits::MAX_COORDINATE;

/// See [`World::separate`](crate::World::separate).
#[wasm_bindgen]
pub fn world_separate(world: u32, layers: u32, given: u32) -> i32 {
    call(|Exchange { worlds, options, .. }| {
        let mut reader = options.reader(given);
        let defaults = SeparateOptions::default();
        let options = SeparateOptions {
            iterations: reader.integer().unwrap_or(defaults.iterations),
            strength: reader.number().unwrap_or(defaults.strength),
            solids: reader.integer().unwrap_or(defaults.solids),
        };
        worlds.get(world)?.separate(layers, options)
    })
}

/// The inbox has the new positions of a group. Returns whether they are all within the limits, and allows
/// direct writes if so many moves are cheaper that way.
#[wasm_bindgen]
pub fn world_begin_moves(world: u32, count: u32) -> i32 {
    call(|Exchange { worlds, inbox, .. }| {
        worlds.get(world)?.broad_phase.expect_moves(count as usize);
        Ok(inbox[..2 * count as usize].iter().all(|number| number.abs() <= MAX_COORDINATE))
    })
}

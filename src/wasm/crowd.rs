//! Exports that keep a crowd apart.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, id_in, on_world};
use crate::SeparateOptions;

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

/// See [`World::set_weight`](crate::World::set_weight).
#[wasm_bindgen]
pub fn collider_weight(world: u32, slot: u32, weight: f64) -> i32 {
    on_world(world, |world, _| world.set_weight(id_in(world, slot)?, weight))
}

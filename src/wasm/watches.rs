//! Exports for watches. A watch is named by the number in its id.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, on_world};
use super::reply::slot_number;
use crate::WatchId;
use crate::world::WatchList;

/// Replies with the new watch's id. Its one option is the margin.
#[wasm_bindgen]
pub fn watch_begin(world: u32, layers_a: u32, layers_b: u32, given: u32) -> i32 {
    call(|Exchange { worlds, options, reply, .. }| {
        let world = worlds.get(world)?;
        let watch = match options.reader(given).number() {
            Some(margin) => world.watch_with_margin(layers_a, layers_b, margin)?,
            None => world.watch(layers_a, layers_b)?,
        };
        Ok(reply.put([watch.0 as f64])?)
    })
}

/// See [`World::stop_watch`](crate::World::stop_watch).
#[wasm_bindgen]
pub fn watch_stop(world: u32, watch: f64) -> i32 {
    on_world(world, |world, _| {
        world.stop_watch(WatchId(watch as u64));
        Ok(())
    })
}

/// Lists a watch's pairs (0), those that entered (1) or those that exited (2), and returns their number.
///
/// Replies with the slot of each member. One that has been removed may have lost its slot to another
/// collider, so it is named by `-1 - serial` instead.
#[wasm_bindgen]
pub fn watch_list(world: u32, watch: f64, list: usize) -> i32 {
    on_world(world, |world, reply| {
        let list = [WatchList::Pairs, WatchList::Entered, WatchList::Exited][list];
        let pairs = world.watched(WatchId(watch as u64), list)?;
        for &id in pairs.as_flattened() {
            reply.put([if world.contains(id) { slot_number(id) } else { -1.0 - id.serial() as f64 }])?;
        }
        Ok(pairs.len())
    })
}

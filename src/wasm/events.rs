//! Exports for watches and rollback. A watch is named by its place among those that are on, and a snapshot by
//! a handle.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{State, call, on_world};
use crate::world::Listing;

/// See [`World::watch`](crate::World::watch).
#[wasm_bindgen]
pub fn watch_begin(world: u32, layers_a: u32, layers_b: u32) -> i32 {
    on_world(world, |world, _| world.watch(layers_a, layers_b).map(|_| 0))
}

/// See [`World::stop_watch`](crate::World::stop_watch).
#[wasm_bindgen]
pub fn watch_stop(world: u32, index: u32) -> i32 {
    on_world(world, |world, _| world.watch_at(index).map(|id| world.stop_watch(id)).map(|()| 0))
}

/// Lists its pairs (0), those that entered (1) or those that exited (2). Replies with the slots that their
/// members had then, and gives the number of pairs.
#[wasm_bindgen]
pub fn watch_list(world: u32, index: u32, listing: u32) -> i32 {
    on_world(world, |world, reply| {
        let listing = [Listing::Pairs, Listing::Entered, Listing::Exited][listing.min(2) as usize];
        Ok(reply.put_ids(world.watched(world.watch_at(index)?, listing)?.as_flattened())? / 2)
    })
}

/// Gives a new snapshot's handle.
#[wasm_bindgen]
pub fn snapshot_save(world: u32) -> i32 {
    call(|State { worlds, snapshots, .. }| Ok(snapshots.insert(worlds.get(world)?.save()?)?))
}

/// See [`World::restore`](crate::World::restore).
#[wasm_bindgen]
pub fn snapshot_restore(world: u32, snapshot: u32) -> i32 {
    call(|State { worlds, snapshots, .. }| worlds.get(world)?.restore(snapshots.get(snapshot)?).map(|()| 0))
}

/// Gives a snapshot's memory and handle back.
#[wasm_bindgen]
pub fn snapshot_release(snapshot: u32) -> i32 {
    call(|state| {
        state.snapshots.remove(snapshot);
        Ok(0)
    })
}

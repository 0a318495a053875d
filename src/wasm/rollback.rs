//! Exports that save and restore a world. A snapshot is named by a handle.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call};

/// Returns a new snapshot's handle.
#[wasm_bindgen]
pub fn snapshot_save(world: u32) -> i32 {
    call(|Exchange { worlds, snapshots, .. }| Ok(snapshots.insert(worlds.get(world)?.save()?)?))
}

/// See [`World::restore`](crate::World::restore).
#[wasm_bindgen]
pub fn snapshot_restore(world: u32, snapshot: u32) -> i32 {
    call(|Exchange { worlds, snapshots, .. }| worlds.get(world)?.restore(snapshots.get(snapshot)?))
}

/// Frees a snapshot and its handle.
#[wasm_bindgen]
pub fn snapshot_release(snapshot: u32) -> i32 {
    call(|exchange| {
        exchange.snapshots.remove(snapshot);
        Ok(())
    })
}

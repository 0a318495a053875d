//! Exports that make worlds and play their frames.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, id_in, on_world};
use super::reply::address;
use crate::World;
use crate::memory::try_box;

/// Returns the new world's handle. Replies with the address of its direct-write limit, by which the glue
/// knows whether it may write a pose into memory with no call: see js-glue/placeable.ts.
#[wasm_bindgen]
pub fn world_new(continuous: bool) -> i32 {
    call(|Exchange { worlds, reply, .. }| {
        let world = try_box(World::with_continuity(continuous))?;
        reply.put([address(world.broad_phase.direct_write_limit())])?;
        Ok(worlds.insert(world)?)
    })
}

/// Frees the world and its handle.
#[wasm_bindgen]
pub fn world_free(world: u32) -> i32 {
    call(|exchange| {
        exchange.worlds.remove(world);
        Ok(())
    })
}

/// See [`World::clear`].
#[wasm_bindgen]
pub fn world_clear(world: u32) -> i32 {
    on_world(world, |world, _| {
        world.clear();
        Ok(())
    })
}

/// A slot of -1 leaves the world with no hero.
#[wasm_bindgen]
pub fn world_set_hero(world: u32, slot: i32) -> i32 {
    on_world(world, |world, _| world.set_hero(id_in(world, slot as u32).ok()))
}

/// Returns the number of the hero's hits, and replies with the address of their ids.
#[wasm_bindgen]
pub fn world_step(world: u32) -> i32 {
    on_world(world, |world, reply| {
        let count = world.step()?;
        reply.put([address(world.hit_ids().as_ptr())])?;
        Ok(count)
    })
}

/// Lists the hits that entered (`steps_ago` is 0) or exited (1), as indices into the hits of that step.
/// Returns their number.
#[wasm_bindgen]
pub fn world_entered_or_exited(world: u32, steps_ago: u32) -> i32 {
    on_world(world, |world, reply| {
        world.entered_or_exited(steps_ago as usize).try_for_each(|(index, _)| reply.put([index as f64]))?;
        Ok(reply.len())
    })
}

/// Returns the number of pairs, and replies with the address of their ids, which last until the next such
/// call.
#[wasm_bindgen]
pub fn world_pairs(world: u32, layers_a: u32, layers_b: u32, in_order: bool) -> i32 {
    on_world(world, |world, reply| {
        let pairs = if in_order {
            world.sorted_pairs(layers_a, layers_b)
        } else {
            world.unordered_pairs(layers_a, layers_b)
        }?;
        reply.put([address(pairs.as_ptr())])?;
        Ok(pairs.len())
    })
}

/// Replies with the slots of the colliders on `mask`, or of all if `has_mask` is false. Returns their number.
#[wasm_bindgen]
pub fn world_colliders(world: u32, has_mask: bool, mask: u32) -> i32 {
    on_world(world, |world, reply| Ok(reply.put_ids(&world.colliders(has_mask.then_some(mask))?)?))
}

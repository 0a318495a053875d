//! Exports that make worlds and play their frames.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{State, are_in_range, call, id_in, on_world};
use super::reply::address;
use crate::memory::try_box;
use crate::{SeparateOptions, World};

/// Gives the new world's handle. Replies with the address of its gate: the glue may write the pose of a
/// collider that is not static with no call, if the squares of the position and rotation add up to less than
/// that.
#[wasm_bindgen]
pub fn world_new(continuous: bool) -> i32 {
    call(|State { worlds, reply, .. }| {
        let world = try_box(World::with(continuous))?;
        reply.put([address(world.broad_phase.direct_write_limit())])?;
        Ok(worlds.insert(world)?)
    })
}

/// Gives the world's memory and handle back.
#[wasm_bindgen]
pub fn world_free(world: u32) -> i32 {
    call(|state| {
        state.worlds.remove(world);
        Ok(0)
    })
}

/// See [`World::clear`].
#[wasm_bindgen]
pub fn world_clear(world: u32) -> i32 {
    on_world(world, |world, _| {
        world.clear();
        Ok(0)
    })
}

/// A slot of -1 leaves the world with no hero.
#[wasm_bindgen]
pub fn world_set_hero(world: u32, slot: i32) -> i32 {
    on_world(world, |world, _| world.set_hero(id_in(world, slot as u32).ok()).map(|()| 0))
}

/// Gives the number of the hero's hits, and replies with the address of their ids.
#[wasm_bindgen]
pub fn world_step(world: u32) -> i32 {
    on_world(world, |world, reply| {
        let count = world.step()?;
        reply.put_inline([address(world.hit_ids().as_ptr())])?;
        Ok(count)
    })
}

/// Replies with indices into the hits of the last step (0) or the one before (1) that the other lacks, and
/// gives their number.
#[wasm_bindgen]
pub fn world_changed(world: u32, steps_ago: u32) -> i32 {
    on_world(world, |world, reply| {
        world.changed(steps_ago as usize).try_for_each(|(index, _)| reply.put([index as f64]))?;
        Ok(reply.len)
    })
}

/// Gives the number of pairs, and replies with the address of their ids, which last until the next such call.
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

/// See [`World::separate`].
#[wasm_bindgen]
pub fn world_separate(world: u32, layers: u32, iterations: u32, strength: f64, solids: u32) -> i32 {
    on_world(world, |world, _| {
        world.separate(layers, SeparateOptions { iterations, strength, solids }).map(|()| 0)
    })
}

/// The inbox has the positions of a group. Gives 1 if they are all in range, and opens the gate if so many
/// moves are cheaper that way.
#[wasm_bindgen]
pub fn world_begin_moves(world: u32, count: u32) -> i32 {
    call(|State { worlds, inbox, .. }| {
        worlds.get(world)?.broad_phase.expect_moves(count as usize);
        Ok(usize::from(are_in_range(&inbox[..2 * count as usize])))
    })
}

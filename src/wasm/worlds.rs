//! Exports that make and change worlds and their colliders, and that step them.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{State, address_of, call, id_in, on_world};
use crate::limits::check_memory;
use crate::{Cause, DVec2, Error, Pose, World};

/// Replies with the new world's handle.
#[wasm_bindgen]
pub fn world_new(continuous: bool) -> i32 {
    call(&|State { exchange, worlds, .. }| {
        check_memory(1 << 16)?;
        let handle = worlds.insert(Box::new(if continuous { World::continuous() } else { World::new() }));
        exchange.put(handle as f64);
        Ok(())
    })
}

/// Gives the world's memory and handle back.
#[wasm_bindgen]
pub fn world_free(world: u32) -> i32 {
    call(&|state| {
        state.worlds.remove(world);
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

/// Replies with the slots that the hero hits.
#[wasm_bindgen]
pub fn world_step(world: u32) -> i32 {
    on_world(world, |world, exchange| {
        let count = world.step()?;
        exchange.reserve(count)?;
        exchange.reply.extend(world.hits().map(|id| f64::from(id.slot() as u32)));
        Ok(())
    })
}

/// Replies with indices into the hits of the last step (0) or the one before (1) that the other lacks.
#[wasm_bindgen]
pub fn world_changed(world: u32, steps_ago: u32) -> i32 {
    on_world(world, |world, exchange| {
        world.changed(steps_ago as usize).into_iter().for_each(|index| exchange.put(index as f64));
        Ok(())
    })
}

/// Replies with two slots for each pair.
#[wasm_bindgen]
pub fn world_pairs(world: u32, layers_a: u32, layers_b: u32) -> i32 {
    on_world(world, |world, exchange| {
        let pairs = world.pairs(layers_a, layers_b)?;
        exchange.reserve(2 * pairs.len())?;
        for pair in pairs {
            exchange.reply.extend(pair.map(|id| f64::from(id.slot() as u32)));
        }
        Ok(())
    })
}

/// Adds the draft. Replies with its slot and the address of its position, which the glue may read, and
/// write too unless the collider is static.
#[wasm_bindgen]
pub fn collider_add(world: u32, x: f64, y: f64, is_static: bool) -> i32 {
    on_world(world, |world, exchange| {
        let (shape, position) = (exchange.take_draft()?, DVec2::new(x, y));
        let id = if is_static { world.add_static(shape, position) } else { world.add(shape, position) }?;
        exchange.put_id(id);
        exchange.put(address_of(world.in_slot(id.slot()).ok_or_else(|| Error::from(Cause::Removed))?.1));
        Ok(())
    })
}

/// See [`World::remove`].
#[wasm_bindgen]
pub fn collider_remove(world: u32, slot: u32) -> i32 {
    on_world(world, |world, _| id_in(world, slot).map(|id| world.remove(id)))
}

/// See [`World::move_to`].
#[wasm_bindgen]
pub fn collider_move(world: u32, slot: u32, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.move_to(id_in(world, slot)?, DVec2::new(x, y)))
}

/// See [`World::teleport`].
#[wasm_bindgen]
pub fn collider_teleport(world: u32, slot: u32, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.teleport(id_in(world, slot)?, DVec2::new(x, y)))
}

/// See [`World::set_pose`].
#[wasm_bindgen]
pub fn collider_pose(
    world: u32,
    slot: u32,
    rotation: f64,
    scale_x: f64,
    scale_y: f64,
    pivot_x: f64,
    pivot_y: f64,
) -> i32 {
    let pose = Pose { rotation, scale: DVec2::new(scale_x, scale_y), pivot: DVec2::new(pivot_x, pivot_y) };
    on_world(world, |world, _| world.set_pose(id_in(world, slot)?, pose))
}

/// Makes the draft the collider's shape.
#[wasm_bindgen]
pub fn collider_reshape(world: u32, slot: u32) -> i32 {
    on_world(world, |world, exchange| world.set_shape(id_in(world, slot)?, exchange.take_draft()?))
}

/// Sets all that decides who sees the collider, and whom it sees.
#[wasm_bindgen]
pub fn collider_filter(world: u32, slot: u32, layer: u32, mask: u32, enabled: bool, sensor: bool) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        world.set_layer(id, layer)?;
        world.set_mask(id, mask)?;
        world.set_enabled(id, enabled)?;
        world.set_sensor(id, sensor)
    })
}

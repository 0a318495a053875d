//! Exports that add, change and read one collider. A `shape` is a shared shape's handle, or -1 for the shape
//! that was built last.

use glam::{DAffine2, DMat2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, id_in, on_world, refreshed_id_in, to_u32};
use super::reply::address;
use crate::limits::check_number;
use crate::shape::{Basis, cos_sin};
use crate::{DVec2, Error, Pose};

/// Reads eight numbers: a position, a rotation, a scale, a pivot and a skew.
pub(super) fn placement_in(numbers: &[f64]) -> Result<(DVec2, Basis), Error> {
    let point = |at: usize| DVec2::from_slice(&numbers[at..]);
    Ok((point(0), Basis::new(Pose { rotation: numbers[2], scale: point(3), pivot: point(5) }, numbers[7])?))
}

/// The inbox has the placement, the layer and the mask. Returns the new slot. Replies with the address of the
/// collider's position, from which the glue finds the rest of its pose, and with its serial.
#[wasm_bindgen]
pub fn collider_add(
    world: u32,
    shape: i32,
    is_static: bool,
    is_enabled: bool,
    is_sensor: bool,
    has_position: bool,
) -> i32 {
    call(|Exchange { worlds, shapes, inbox, reply, .. }| {
        let world = worlds.get(world)?;
        let shape = shapes.take(shape)?;
        let (position, basis) = placement_in(inbox)?;
        let id = world.insert(shape, position, basis, is_static, to_u32(inbox[8]))?;
        world
            .set_enabled(id, is_enabled)
            .and(world.set_mask(id, to_u32(inbox[9])))
            .and(world.set_sensor(id, is_sensor))
            .inspect_err(|_| world.remove(id))?;
        // A teleport starts a path, so that a new bullet is swept in its first frame.
        if world.broad_phase.store.is_continuous && has_position && is_enabled && !is_static {
            world.teleport(id, position).inspect_err(|_| world.remove(id))?;
        }
        let (page, row) = world.broad_phase.store.page_and_row(id.slot());
        reply.put([address(&page.columns.positions[row]), id.serial() as f64])?;
        Ok(id.slot())
    })
}

/// Returns whether a watch may still report the collider, so that the glue must keep its object.
#[wasm_bindgen]
pub fn collider_remove(world: u32, slot: u32) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        world.remove(id);
        Ok(world.may_be_watched(id))
    })
}

/// See [`World::move_to`](crate::World::move_to).
#[wasm_bindgen]
pub fn collider_move(world: u32, slot: u32, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.move_to(id_in(world, slot)?, DVec2::new(x, y)))
}

/// See [`World::teleport`](crate::World::teleport).
#[wasm_bindgen]
pub fn collider_teleport(world: u32, slot: u32, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.teleport(id_in(world, slot)?, DVec2::new(x, y)))
}

/// Sets a pose that the glue could not write directly, and raises the collider's `max_direct_scale` so that
/// it can the next time.
#[wasm_bindgen]
pub fn collider_pose(
    world: u32,
    slot: u32,
    x: f64,
    y: f64,
    rotation: f64,
    scale_x: f64,
    scale_y: f64,
) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        let (pose, skew) = world.broad_phase.pose(id)?;
        let pose = Pose { rotation, scale: DVec2::new(scale_x, scale_y), ..pose };
        world.broad_phase.write_pose(id, DVec2::new(x, y), pose, skew)
    })
}

/// Sets the pivot and the skew.
#[wasm_bindgen]
pub fn collider_pivot(world: u32, slot: u32, x: f64, y: f64, skew: f64) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        let basis = Basis::new(Pose { pivot: DVec2::new(x, y), ..world.pose(id)? }, skew)?;
        world.broad_phase.set_placement(id, world.position(id)?, basis, None)
    })
}

/// Places the collider by the matrix in the inbox, from a to f. Replies with the collider's new skew.
#[wasm_bindgen]
pub fn collider_matrix(world: u32, slot: u32) -> i32 {
    call(|Exchange { worlds, inbox, reply, .. }| {
        let matrix = DAffine2::from_cols_slice(inbox).to_cols_array();
        let world = worlds.get(world)?;
        Ok(reply.put([world.write_matrix(id_in(world, slot)?, &matrix)?])?)
    })
}

/// Lays the collider over a sprite, and replies with its new pivot and skew.
///
/// The inbox has the sprite's matrix, a rotation that follows the matrix's axes, and the anchor. With
/// `has_offset`, the placement of the shape within the picture follows.
#[wasm_bindgen]
pub fn collider_follow_sprite(world: u32, slot: u32, has_offset: bool) -> i32 {
    call(|Exchange { worlds, inbox, reply, .. }| {
        let mut transform = DAffine2::from_cols_slice(inbox);
        let (rotation, anchor) = (inbox[6], DVec2::from_slice(&inbox[7..]));
        if rotation != 0.0 {
            check_number(rotation)?;
            let turn = cos_sin(rotation);
            transform.matrix2 = DMat2::from_cols(turn, turn.perp()) * transform.matrix2;
        }
        let offset = has_offset.then(|| placement_in(&inbox[9..])).transpose()?;
        let world = worlds.get(world)?;
        let (pivot, skew) = world.follow_sprite(id_in(world, slot)?, transform, anchor, offset)?;
        Ok(reply.put([pivot.x, pivot.y, skew])?)
    })
}

/// See [`World::set_shape`](crate::World::set_shape).
#[wasm_bindgen]
pub fn collider_reshape(world: u32, slot: u32, shape: i32) -> i32 {
    call(|Exchange { worlds, shapes, .. }| {
        let (shape, world) = (shapes.take(shape)?, worlds.get(world)?);
        world.set_shape(id_in(world, slot)?, shape)
    })
}

/// Sets the four properties that decide which colliders a query sees.
#[wasm_bindgen]
pub fn collider_filter(world: u32, slot: u32, layer: u32, mask: u32, enabled: bool, sensor: bool) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        world.set_enabled(id, enabled)?;
        world.set_layer(id, layer).and(world.set_mask(id, mask)).and(world.set_sensor(id, sensor))
    })
}

/// See [`World::set_one_way`](crate::World::set_one_way).
#[wasm_bindgen]
pub fn collider_one_way(world: u32, slot: u32, is_one_way: bool, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.set_one_way(id_in(world, slot)?, is_one_way.then_some(DVec2::new(x, y))))
}

/// See [`World::set_sweep_rotation`](crate::World::set_sweep_rotation).
#[wasm_bindgen]
pub fn collider_sweep_rotation(world: u32, slot: u32, sweeps: bool) -> i32 {
    on_world(world, |world, _| world.set_sweep_rotation(id_in(world, slot)?, sweeps))
}

/// Replies with the cell's id.
#[wasm_bindgen]
pub fn collider_tile(world: u32, slot: u32, column: i32, row: i32) -> i32 {
    on_world(world, |world, reply| {
        Ok(reply.put([f64::from(world.tile(id_in(world, slot)?, column, row)?)])?)
    })
}

/// See [`World::set_tile`](crate::World::set_tile).
#[wasm_bindgen]
pub fn collider_set_tile(world: u32, slot: u32, column: i32, row: i32, tile: u32) -> i32 {
    on_world(world, |world, _| world.set_tile(id_in(world, slot)?, column, row, tile))
}

/// Replies with the corner and the size.
#[wasm_bindgen]
pub fn collider_bounds(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = refreshed_id_in(world, slot)?;
        let (corner, size) = world.bounds(id)?;
        Ok(reply.put([corner.x, corner.y, size.x, size.y])?)
    })
}

/// Replies, for each stroke, with whether it is closed, its number of points, and the points. Returns the
/// reply's length.
#[wasm_bindgen]
pub fn collider_outline(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = refreshed_id_in(world, slot)?;
        world.for_each_stroke(id, &mut |points, is_closed| {
            reply.put([f64::from(is_closed), points.len() as f64])?;
            reply.put_points(points)
        })?;
        Ok(reply.len())
    })
}

//! Exports that add, change and read one collider. A `shape` is a shared one's handle, or -1 for the last
//! draft.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{State, call, id_in, on_world, posed_id_in, whole};
use super::reply::address;
use crate::shape::{Basis, PartKind};
use crate::{Cause, DVec2, Error, Pose};

/// The first eight numbers: a position, a rotation, a scale, a pivot and a skew.
pub(super) fn placement_in(numbers: &[f64]) -> Result<(DVec2, Basis), Error> {
    let point = |at: usize| DVec2::from_slice(&numbers[at..]);
    Ok((point(0), Basis::new(Pose { rotation: numbers[2], scale: point(3), pivot: point(5) }, numbers[7])?))
}

/// The inbox has its placement, its layer and its mask. Gives its slot, and replies with the address of its
/// position, from which the glue finds the rest of its row of columns.
#[wasm_bindgen]
pub fn collider_add(world: u32, shape: i32, is_static: bool, is_enabled: bool, is_sensor: bool) -> i32 {
    call(|State { worlds, shapes, inbox, reply, .. }| {
        let (world, shape, (position, basis)) =
            (worlds.get(world)?, shapes.take(shape)?, placement_in(inbox)?);
        let id = world.insert(shape, position, basis, is_static)?;
        let outcome = world.set_enabled(id, is_enabled).and_then(|()| world.set_layer(id, whole(inbox[8])));
        outcome
            .and(world.set_mask(id, whole(inbox[9])))
            .and(world.set_sensor(id, is_sensor))
            .inspect_err(|_| world.remove(id))?;
        let (page, row) = world.broad_phase.store.page_and_row(id.slot());
        reply.put([address(&page.columns.positions[row])])?;
        Ok(id.slot())
    })
}

/// See [`World::remove`](crate::World::remove).
#[wasm_bindgen]
pub fn collider_remove(world: u32, slot: u32) -> i32 {
    on_world(world, |world, _| id_in(world, slot).map(|id| world.remove(id)).map(|()| 0))
}

/// See [`World::move_to`](crate::World::move_to).
#[wasm_bindgen]
pub fn collider_move(world: u32, slot: u32, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.move_to(id_in(world, slot)?, DVec2::new(x, y)).map(|()| 0))
}

/// See [`World::teleport`](crate::World::teleport).
#[wasm_bindgen]
pub fn collider_teleport(world: u32, slot: u32, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.teleport(id_in(world, slot)?, DVec2::new(x, y)).map(|()| 0))
}

/// Sets what the glue could not write itself, and widens the collider's allowance so that it can the next
/// time.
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
        world.broad_phase.write_pose(id, DVec2::new(x, y), pose, skew).map(|()| 0)
    })
}

/// Sets the pivot and the skew.
#[wasm_bindgen]
pub fn collider_pivot(world: u32, slot: u32, x: f64, y: f64, skew: f64) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        let basis = Basis::new(Pose { pivot: DVec2::new(x, y), ..world.pose(id)? }, skew)?;
        world.broad_phase.set_placement(id, world.position(id)?, basis, None).map(|()| 0)
    })
}

/// The inbox has the matrix. Gives whether it has a skew, and then replies with that.
#[wasm_bindgen]
pub fn collider_matrix(world: u32, slot: u32) -> i32 {
    call(|State { worlds, inbox, reply, .. }| {
        let matrix = inbox.first_chunk().ok_or(Cause::NoParts)?;
        let skew = worlds.get(world)?.write_matrix(slot as usize, matrix)?;
        Ok(if skew == 0.0 { 0 } else { reply.put([skew]).map(|()| 1)? })
    })
}

/// See [`World::set_shape`](crate::World::set_shape).
#[wasm_bindgen]
pub fn collider_reshape(world: u32, slot: u32, shape: i32) -> i32 {
    call(|State { worlds, shapes, .. }| {
        let (shape, world) = (shapes.take(shape)?, worlds.get(world)?);
        world.set_shape(id_in(world, slot)?, shape).map(|()| 0)
    })
}

/// Sets all that decides who sees the collider, and whom it sees.
#[wasm_bindgen]
pub fn collider_filter(world: u32, slot: u32, layer: u32, mask: u32, enabled: bool, sensor: bool) -> i32 {
    on_world(world, |world, _| {
        let id = id_in(world, slot)?;
        world.set_enabled(id, enabled)?;
        world.set_layer(id, layer).and(world.set_mask(id, mask)).and(world.set_sensor(id, sensor)).map(|()| 0)
    })
}

/// See [`World::set_one_way`](crate::World::set_one_way).
#[wasm_bindgen]
pub fn collider_one_way(world: u32, slot: u32, is_one_way: bool, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| {
        world.set_one_way(id_in(world, slot)?, is_one_way.then_some(DVec2::new(x, y))).map(|()| 0)
    })
}

/// See [`World::set_sweep_rotation`](crate::World::set_sweep_rotation).
#[wasm_bindgen]
pub fn collider_sweep(world: u32, slot: u32, sweeps: bool) -> i32 {
    on_world(world, |world, _| world.set_sweep_rotation(id_in(world, slot)?, sweeps).map(|()| 0))
}

/// Replies with the cell's id.
#[wasm_bindgen]
pub fn collider_tile(world: u32, slot: u32, column: i32, row: i32) -> i32 {
    on_world(world, |world, reply| {
        Ok(reply.put([f64::from(world.tile(id_in(world, slot)?, column, row)?)]).map(|()| 0)?)
    })
}

/// See [`World::set_tile`](crate::World::set_tile).
#[wasm_bindgen]
pub fn collider_set_tile(world: u32, slot: u32, column: i32, row: i32, tile: u32) -> i32 {
    on_world(world, |world, _| world.set_tile(id_in(world, slot)?, column, row, tile).map(|()| 0))
}

/// Replies with the corner and the size.
#[wasm_bindgen]
pub fn collider_bounds(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = posed_id_in(world, slot)?;
        let (corner, size) = world.bounds(id)?;
        Ok(reply.put([corner.x, corner.y, size.x, size.y]).map(|()| 0)?)
    })
}

/// Gives the reply's length. Each stroke is 1 if it is closed, its count of points and those points.
#[wasm_bindgen]
pub fn collider_outline(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = posed_id_in(world, slot)?;
        world.each_stroke(id, &mut |points, is_closed| {
            reply.put([f64::from(is_closed), points.len() as f64])?;
            points.iter().try_for_each(|&point| reply.put_point(point))
        })?;
        Ok(reply.len)
    })
}

/// Replies with the two corners of the collider's box, and then its strokes, and gives the reply's length.
/// Each stroke is 1 if it is closed, its radius, its count of points and those points.
#[wasm_bindgen]
pub fn collider_strokes(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = posed_id_in(world, slot)?;
        let shape = world.placed(id)?;
        if shape.posed.basis.is_collapsed() {
            return Ok(0);
        }
        let mut outcome = reply.put_point(shape.bounds().min).and(reply.put_point(shape.bounds().max));
        shape.for_each_part(&mut |part| {
            for mut ring in part.rings() {
                outcome = outcome
                    .and_then(|()| {
                        reply.put([f64::from(part.kind != PartKind::Line), part.radius, ring.len() as f64])
                    })
                    .and_then(|()| ring.try_for_each(|index| reply.put_point(part.point(index))));
            }
        });
        Ok(outcome.map(|()| reply.len)?)
    })
}

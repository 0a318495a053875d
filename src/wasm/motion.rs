//! Exports that move a collider. See `filtered` for `mask` and `ignored`. A `max_push` of -1 stands for none.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{filtered, posed_id_in};
use super::reply::{Reply, slot as slot_of};
use crate::character::{MoveResult, WalkContacts};
use crate::memory::Fallible;
use crate::{Bounce, Bounced, DVec2, Filter, WalkOptions};

#[inline]
fn with_max_push(mut filter: Filter, max_push: f64) -> Filter {
    filter.max_push = (max_push >= 0.0).then_some(max_push);
    filter
}

/// The number of what holds it; a slot, a part and a normal for each touch; and the slots of what holds it.
/// Gives the number of touches.
#[inline]
fn put_slide(reply: &mut Reply, result: &MoveResult) -> Fallible<usize> {
    reply.put_inline([f64::from(result.stuck.len() as u32)])?;
    for touch in &result.touched {
        reply.put_inline([slot_of(touch.id), f64::from(touch.part), touch.normal.x, touch.normal.y])?;
    }
    if !result.stuck.is_empty() {
        reply.put_ids(&result.stuck)?;
    }
    Ok(result.touched.len())
}

/// Replies with the slots of what holds it, and gives their number.
#[wasm_bindgen]
pub fn collider_push_out(world: u32, slot: u32, max_push: f64, mask: f64, ignored: u32) -> i32 {
    filtered(world, mask, ignored, |world, filter, reply| {
        let id = posed_id_in(world, slot)?;
        world.push_out_then(id, with_max_push(filter, max_push), |_, stuck| reply.put_ids(stuck))
    })
}

/// See `put_slide`.
#[wasm_bindgen]
pub fn collider_slide(
    world: u32,
    slot: u32,
    dx: f64,
    dy: f64,
    max_push: f64,
    mask: f64,
    ignored: u32,
) -> i32 {
    filtered(world, mask, ignored, |world, filter, reply| {
        world.broad_phase.store.refresh(slot as usize)?;
        world.slide_then(slot as usize, DVec2::new(dx, dy), &with_max_push(filter, max_push), |_, result| {
            put_slide(reply, result)
        })
    })
}

/// Replies with the floor's slot or -1; the normals of the floor, a wall and a ceiling, each 0, 0 for none;
/// and then as a slide does.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "a move is one call")]
pub fn collider_walk(
    world: u32,
    slot: u32,
    dx: f64,
    dy: f64,
    up_x: f64,
    up_y: f64,
    max_slope: f64,
    snap: f64,
    step_height: f64,
    drop_through: bool,
    carry: bool,
    max_push: f64,
    mask: f64,
    ignored: u32,
) -> i32 {
    let options =
        WalkOptions { up: DVec2::new(up_x, up_y), max_slope, snap, step_height, drop_through, carry };
    filtered(world, mask, ignored, |world, filter, reply| {
        world.broad_phase.store.refresh(slot as usize)?;
        world.walk_then(
            slot as usize,
            DVec2::new(dx, dy),
            &options,
            with_max_push(filter, max_push),
            |_, result, &WalkContacts { floor, wall, ceiling, .. }| {
                let (slot, floor) = floor.map_or((-1.0, DVec2::ZERO), |(id, normal)| (slot_of(id), normal));
                let (wall, ceiling) = (wall.unwrap_or_default(), ceiling.unwrap_or_default());
                reply.put_inline([slot, floor.x, floor.y, wall.x, wall.y, ceiling.x, ceiling.y])?;
                put_slide(reply, result)
            },
        )
    })
}

/// Replies with the end and the direction, and for each bounce a slot, a part, the point, the normal and
/// where the mover was. Gives the number of bounces.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "a move is one call")]
pub fn collider_bounce(
    world: u32,
    slot: u32,
    dx: f64,
    dy: f64,
    max_bounces: u32,
    dry_run: bool,
    mask: f64,
    ignored: u32,
) -> i32 {
    filtered(world, mask, ignored, |world, filter, reply| {
        world.broad_phase.store.refresh(slot as usize)?;
        world.bounce_then(
            slot as usize,
            DVec2::new(dx, dy),
            max_bounces as usize,
            filter,
            dry_run,
            |Bounced { position, direction, bounces }| {
                reply.put([position.x, position.y, direction.x, direction.y])?;
                for &Bounce { collider, part, point, normal, position } in &bounces {
                    reply.put([
                        slot_of(collider),
                        f64::from(part),
                        point.x,
                        point.y,
                        normal.x,
                        normal.y,
                        position.x,
                        position.y,
                    ])?;
                }
                Ok(bounces.len())
            },
        )
    })
}

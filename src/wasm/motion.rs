//! Exports that move a collider among solids. js-glue/motion.ts lists their options and reads their replies.

use glam::DAffine2;
use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, id_in, on_world, refreshed_id_in};
use super::options::{OptionsReader, with_filter};
use super::reply::{Reply, slot_number};
use crate::character::{MoveResult, WalkContacts};
use crate::memory::Fallible;
use crate::{Bounce, BounceOptions, DVec2, Filter, MoveOptions, WalkOptions};

#[inline]
pub(super) fn read_move_options<'a>(filter: Filter<'a>, reader: &mut OptionsReader) -> MoveOptions<'a> {
    MoveOptions { filter, max_push: reader.number(), corner_slip: reader.number().unwrap_or_default() }
}

/// Writes the number of colliders that hold the mover; a slot, a part and a normal for each touch; and the
/// slots of those that hold it. Gives the number of touches.
#[inline(always)]
fn put_slide(reply: &mut Reply, result: &MoveResult) -> Fallible<usize> {
    reply.put([f64::from(result.stuck.len() as u32)])?;
    for touch in &result.touched {
        reply.put_touch(touch)?;
    }
    if !result.stuck.is_empty() {
        reply.put_ids(&result.stuck)?;
    }
    Ok(result.touched.len())
}

/// Replies with the slots of the colliders that hold it, and returns their number.
#[wasm_bindgen]
pub fn collider_push_out(world: u32, slot: u32, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = MoveOptions { max_push: reader.number(), ..filter.into() };
        world.push_out_reporting(id, &options, |_, result| reply.put_ids(&result.stuck))
    })
}

/// Replies as `put_slide` says.
#[wasm_bindgen]
pub fn collider_slide(world: u32, slot: u32, dx: f64, dy: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = read_move_options(filter, reader);
        world.slide_reporting(id, DVec2::new(dx, dy), &options, |_, result| put_slide(reply, result))
    })
}

/// Replies with the floor's slot or -1; the normals of the floor, a wall and a ceiling, each 0, 0 for none;
/// the floor's motion; and then as `put_slide` says.
#[wasm_bindgen]
pub fn collider_walk(world: u32, slot: u32, dx: f64, dy: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = read_move_options(filter, reader);
        let defaults = WalkOptions::default();
        let walk = WalkOptions {
            up: reader.point().unwrap_or(defaults.up),
            max_slope: reader.number().unwrap_or(defaults.max_slope),
            snap: reader.number().unwrap_or(defaults.snap),
            step_height: reader.number().unwrap_or(defaults.step_height),
            drop_through: reader.flag().unwrap_or(defaults.drop_through),
            carry: reader.flag().unwrap_or(defaults.carry),
            push: reader.integer().unwrap_or(defaults.push),
        };
        world.walk_reporting(id, DVec2::new(dx, dy), &walk, &options, |_, result, contacts| {
            let &WalkContacts { floor_motion, wall, ceiling, .. } = contacts;
            let (slot, floor) =
                contacts.floor().map_or((-1.0, DVec2::ZERO), |(id, normal)| (slot_number(id), normal));
            let (wall, ceiling) = (wall.unwrap_or_default(), ceiling.unwrap_or_default());
            reply.put([
                slot,
                floor.x,
                floor.y,
                wall.x,
                wall.y,
                ceiling.x,
                ceiling.y,
                floor_motion.x,
                floor_motion.y,
            ])?;
            put_slide(reply, result)
        })
    })
}

/// Replies with the slot of the collider's last floor, and returns 1. Returns 0 if it had none.
#[wasm_bindgen]
pub fn collider_floor(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let floor = world.floor_of(id_in(world, slot)?)?;
        Ok(reply.put_ids(floor.as_slice())?)
    })
}

/// See [`World::move_walk_frame`](crate::World::move_walk_frame). The inbox holds the matrix, from a to f.
#[wasm_bindgen]
pub fn collider_move_walk_frame(world: u32, slot: u32) -> i32 {
    call(|Exchange { worlds, inbox, .. }| {
        let world = worlds.get(world)?;
        world.move_walk_frame(id_in(world, slot)?, DAffine2::from_cols_slice(inbox))
    })
}

/// Replies with the end, the direction, 1 if an impact stopped the move or else 0, and the number of
/// colliders that hold the mover. For each bounce and then for that impact, a slot, a part, the point, the
/// normal and the mover's position follow. The slots of the colliders that hold it come last. Returns the
/// number of bounces.
#[wasm_bindgen]
pub fn collider_bounce(world: u32, slot: u32, dx: f64, dy: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let defaults = BounceOptions::default();
        let options = BounceOptions {
            filter,
            max_bounces: reader.integer().map_or(defaults.max_bounces, |count| count as usize),
            dry_run: reader.flag().unwrap_or(defaults.dry_run),
            stop_on: reader.integer().unwrap_or(defaults.stop_on),
        };
        world.bounce_reporting(id, DVec2::new(dx, dy), &options, |result| {
            reply.put_points(&[result.position, result.direction])?;
            reply.put([f64::from(result.stopped_by.is_some()), f64::from(result.stuck.len() as u32)])?;
            for &Bounce { collider, part, point, normal, position } in
                result.bounces.iter().chain(&result.stopped_by)
            {
                reply.put([slot_number(collider), f64::from(part)])?;
                reply.put_points(&[point, normal, position])?;
            }
            reply.put_ids(&result.stuck)?;
            Ok(result.bounces.len())
        })
    })
}

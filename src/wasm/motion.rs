//! Exports that move a collider among solids. js-glue/motion.ts lists their options and reads their replies.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::refreshed_id_in;
use super::options::with_filter;
use super::reply::{Reply, slot_number};
use crate::character::{MoveResult, WalkContacts};
use crate::memory::Fallible;
use crate::{Bounce, BounceOptions, Bounced, DVec2, MoveOptions, WalkOptions};

/// Writes the number of colliders that hold the mover; a slot, a part and a normal for each touch; and the
/// slots of those that hold it. Gives the number of touches.
fn put_slide(reply: &mut Reply, result: &MoveResult) -> Fallible<usize> {
    reply.put([f64::from(result.stuck.len() as u32)])?;
    for touch in &result.touched {
        reply.put([slot_number(touch.id), f64::from(touch.part), touch.normal.x, touch.normal.y])?;
    }
    reply.put_ids(&result.stuck)?;
    Ok(result.touched.len())
}

/// Replies with the slots of the colliders that hold it, and returns their number.
#[wasm_bindgen]
pub fn collider_push_out(world: u32, slot: u32, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = MoveOptions { filter, max_push: reader.number() };
        world.push_out_reporting(id, &options, |_, stuck| reply.put_ids(stuck))
    })
}

/// Replies as `put_slide` says.
#[wasm_bindgen]
pub fn collider_slide(world: u32, slot: u32, dx: f64, dy: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = MoveOptions { filter, max_push: reader.number() };
        world.slide_reporting(id, DVec2::new(dx, dy), &options, |_, result| put_slide(reply, result))
    })
}

/// Replies with the floor's slot or -1; the normals of the floor, a wall and a ceiling, each 0, 0 for none;
/// and then as `put_slide` says.
#[wasm_bindgen]
pub fn collider_walk(world: u32, slot: u32, dx: f64, dy: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = MoveOptions { filter, max_push: reader.number() };
        let defaults = WalkOptions::default();
        let walk = WalkOptions {
            up: reader.point().unwrap_or(defaults.up),
            max_slope: reader.number().unwrap_or(defaults.max_slope),
            snap: reader.number().unwrap_or(defaults.snap),
            step_height: reader.number().unwrap_or(defaults.step_height),
            drop_through: reader.flag().unwrap_or(defaults.drop_through),
            carry: reader.flag().unwrap_or(defaults.carry),
        };
        world.walk_reporting(id, DVec2::new(dx, dy), &walk, &options, |_, result, contacts| {
            let &WalkContacts { floor, wall, ceiling, .. } = contacts;
            let (slot, floor) = floor.map_or((-1.0, DVec2::ZERO), |(id, normal)| (slot_number(id), normal));
            let (wall, ceiling) = (wall.unwrap_or_default(), ceiling.unwrap_or_default());
            reply.put([slot, floor.x, floor.y, wall.x, wall.y, ceiling.x, ceiling.y])?;
            put_slide(reply, result)
        })
    })
}

/// Replies with the end and the direction, and for each bounce a slot, a part, the point, the normal and
/// where the mover was. Returns the number of bounces.
#[wasm_bindgen]
pub fn collider_bounce(world: u32, slot: u32, dx: f64, dy: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let defaults = BounceOptions::default();
        let options = BounceOptions {
            filter,
            max_bounces: reader.integer().map_or(defaults.max_bounces, |count| count as usize),
            dry_run: reader.flag().unwrap_or(defaults.dry_run),
        };
        world.bounce_reporting(
            id,
            DVec2::new(dx, dy),
            &options,
            |Bounced { position, direction, bounces }| {
                reply.put_points(&[position, direction])?;
                for &Bounce { collider, part, point, normal, position } in &bounces {
                    reply.put([slot_number(collider), f64::from(part)])?;
                    reply.put_points(&[point, normal, position])?;
                }
                Ok(bounces.len())
            },
        )
    })
}

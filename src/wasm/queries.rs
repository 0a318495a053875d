//! Exports that ask questions. Those that find colliders reply with their slots and give their number. See
//! `filtered` for `mask` and `ignored`, and `Reply::put_impact` for an impact.

use wasm_bindgen::prelude::wasm_bindgen;

use super::colliders::placement_in;
use super::exchange::{Status, call, filtered, id_in, on_world, posed_id_in};
use super::reply::Reply;
use crate::{ColliderId, DVec2, Error, Impact, World};

/// A size of 0 by 0 asks about a point. With a height of -1 it is a circle, and `width` is its radius.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "a question is one call")]
pub fn query_area(
    world: u32,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    touching: bool,
    min_depth: f64,
    mask: f64,
    ignored: u32,
) -> i32 {
    filtered(world, mask, ignored, |world, mut filter, reply| {
        let point = DVec2::new(x, y);
        (filter.touching, filter.min_depth) = (touching, min_depth);
        let found = if height < 0.0 {
            world.find_in_circle(point, width, filter)
        } else {
            world.find_in_rect(point, DVec2::new(width, height), filter)
        };
        Ok(reply.put_ids(found?)?)
    })
}

/// `shape` is as in `collider_add`. Its placement follows the ignored colliders in the inbox.
#[wasm_bindgen]
pub fn query_shape(world: u32, shape: i32, touching: bool, min_depth: f64, mask: f64, ignored: u32) -> i32 {
    call(|state| {
        let (shape, (position, basis)) =
            (state.shapes.take(shape)?, placement_in(&state.inbox[ignored as usize..])?);
        state.filtered(world, mask, ignored, |world, mut filter, reply| {
            (filter.touching, filter.min_depth) = (touching, min_depth);
            Ok(reply.put_ids(world.find_in_shape(shape, position, basis, filter)?)?)
        })
    })
}

/// Replies with an impact, or with every one.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "a question is one call")]
pub fn query_ray(
    world: u32,
    x0: f64,
    y0: f64,
    x1: f64,
    y1: f64,
    skip_start: bool,
    all: bool,
    mask: f64,
    ignored: u32,
) -> i32 {
    filtered(world, mask, ignored, |world, mut filter, reply| {
        let (from, to) = (DVec2::new(x0, y0), DVec2::new(x1, y1));
        filter.skips_start = skip_start;
        if all {
            return put_impacts(reply, world.raycast_all(from, to, filter));
        }
        world
            .raycast_then(from, to, &filter, |id, impact| reply.put_hit(id, impact))
            .map(|hit| hit.unwrap_or(0))
    })
}

fn put_impacts(reply: &mut Reply, impacts: Result<Vec<(ColliderId, Impact)>, Error>) -> Status {
    let impacts = impacts?;
    for (id, impact) in &impacts {
        reply.put_hit(*id, impact)?;
    }
    Ok(impacts.len())
}

/// See [`World::overlapping`].
#[wasm_bindgen]
pub fn query_hits(world: u32, slot: u32, min_depth: f64, mask: f64, ignored: u32) -> i32 {
    filtered(world, mask, ignored, |world, mut filter, reply| {
        let id = posed_id_in(world, slot)?;
        filter.min_depth = min_depth;
        Ok(reply.put_ids(world.find_overlapping(id, filter)?)?)
    })
}

/// See [`World::near`].
#[wasm_bindgen]
pub fn query_near(world: u32, slot: u32, distance: f64, mask: f64, ignored: u32) -> i32 {
    filtered(world, mask, ignored, |world, filter, reply| {
        let id = posed_id_in(world, slot)?;
        Ok(reply.put_ids(&world.near(id, distance, filter)?)?)
    })
}

/// See [`World::nearest`].
#[wasm_bindgen]
pub fn query_nearest(world: u32, slot: u32, within: f64, mask: f64, ignored: u32) -> i32 {
    filtered(world, mask, ignored, |world, filter, reply| {
        let id = posed_id_in(world, slot)?;
        Ok(reply.put_ids(world.nearest(id, within, filter)?.as_slice())?)
    })
}

/// Replies with an impact, or with every one.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "a question is one call")]
pub fn query_cast(
    world: u32,
    slot: u32,
    dx: f64,
    dy: f64,
    turn: f64,
    all: bool,
    mask: f64,
    ignored: u32,
) -> i32 {
    filtered(world, mask, ignored, |world, mut filter, reply| {
        let (id, motion) = (posed_id_in(world, slot)?, DVec2::new(dx, dy));
        filter.turn = turn;
        if all {
            return put_impacts(reply, world.cast_all(id, motion, filter));
        }
        Ok(reply.put_impact(world.cast(id, motion, filter)?)?)
    })
}

fn on_pair(
    world: u32,
    slots: [u32; 2],
    question: &dyn Fn(&World, ColliderId, ColliderId, &mut Reply) -> Status,
) -> i32 {
    on_world(world, |world, reply| {
        let (id, other) = (posed_id_in(world, slots[0])?, posed_id_in(world, slots[1])?);
        question(world, id, other, reply)
    })
}

/// Gives 1 if they hit.
#[wasm_bindgen]
pub fn pair_overlaps(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], &|world, id, other, _| world.overlaps(id, other).map(usize::from))
}

/// Gives 1 if the other lies within the first.
#[wasm_bindgen]
pub fn pair_encloses(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], &|world, id, other, _| world.encloses(id, other).map(usize::from))
}

/// Replies with the gap.
#[wasm_bindgen]
pub fn pair_distance(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], &|world, id, other, reply| {
        Ok(reply.put([world.distance(id, other)?]).map(|()| 0)?)
    })
}

/// If they hit, replies with the depth, the normal and the points, and gives one more than the number of
/// those.
#[wasm_bindgen]
pub fn pair_contact(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], &|world, id, other, reply| {
        let Some(contact) = world.contact(id, other)? else { return Ok(0) };
        reply.put([contact.depth, contact.normal.x, contact.normal.y])?;
        contact.points.iter().try_for_each(|&point| reply.put_point(point))?;
        Ok(contact.points.len() + 1)
    })
}

/// Replies with the indices of the parts, and gives their number.
#[wasm_bindgen]
pub fn pair_parts(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], &|world, id, other, reply| {
        world.parts_hit(id, other)?.into_iter().try_for_each(|part| reply.put([f64::from(part)]))?;
        Ok(reply.len)
    })
}

/// Replies with an impact.
#[wasm_bindgen]
pub fn pair_impact(world: u32, slot: u32, other: u32) -> i32 {
    on_world(world, |world, reply| {
        let other = id_in(world, other)?;
        Ok(reply.put_impact(world.impact(id_in(world, slot)?, other)?.map(|impact| (other, impact)))?)
    })
}

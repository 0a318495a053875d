//! Exports for queries. Those that find colliders reply with their slots, and those that find impacts reply
//! as `Reply::put_impacts` says. Both return the number found. js-glue/queries.ts lists their options.

use wasm_bindgen::prelude::wasm_bindgen;

use super::colliders::placement_in;
use super::exchange::{Exchange, IntoStatus, call, id_in, on_world, refreshed_id_in};
use super::options::{OptionsReader, with_filter};
use super::reply::Reply;
use crate::{AreaOptions, CastOptions, ColliderId, DVec2, Error, Filter, OverlapOptions, RayOptions, World};

fn area_options<'a>(filter: Filter<'a>, reader: &mut OptionsReader) -> AreaOptions<'a> {
    AreaOptions {
        filter,
        touching: reader.flag().unwrap_or_default(),
        min_depth: reader.number().unwrap_or_default(),
    }
}

/// See [`World::query_rect`].
#[wasm_bindgen]
pub fn query_rect(world: u32, x: f64, y: f64, width: f64, height: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let options = area_options(filter, reader);
        Ok(reply.put_ids(world.find_in_rect(DVec2::new(x, y), DVec2::new(width, height), options)?)?)
    })
}

/// See [`World::query_circle`].
#[wasm_bindgen]
pub fn query_circle(world: u32, x: f64, y: f64, radius: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        Ok(reply.put_ids(world.find_in_circle(DVec2::new(x, y), radius, area_options(filter, reader))?)?)
    })
}

/// `shape` is as in `collider_add`. Its placement follows the ignored colliders in the inbox.
#[wasm_bindgen]
pub fn query_shape(world: u32, shape: i32, given: u32) -> i32 {
    call(|Exchange { worlds, shapes, inbox, options, reply, .. }| {
        let shape = shapes.take(shape)?;
        let world = worlds.get(world)?;
        let (filter, mut reader) = options.filter_and_reader(world, inbox, given)?;
        let (position, basis) = placement_in(&inbox[filter.ignored.len()..])?;
        Ok(reply.put_ids(world.find_in_shape(
            shape,
            position,
            basis,
            area_options(filter, &mut reader),
        )?)?)
    })
}

/// See [`World::raycast`], or with `all` [`World::raycast_all`].
#[wasm_bindgen]
pub fn query_ray(world: u32, x0: f64, y0: f64, x1: f64, y1: f64, all: bool, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let (from, to) = (DVec2::new(x0, y0), DVec2::new(x1, y1));
        let options = RayOptions {
            filter,
            skip_start: reader.flag().unwrap_or_default(),
            sensors: reader.flag().unwrap_or_default(),
        };
        Ok(if all {
            reply.put_impacts(&world.raycast_all(from, to, options)?)?
        } else {
            reply.put_impacts(world.raycast(from, to, options)?.as_slice())?
        })
    })
}

/// See [`World::cast`], or with `all` [`World::cast_all`].
#[wasm_bindgen]
pub fn query_cast(world: u32, slot: u32, dx: f64, dy: f64, all: bool, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let motion = DVec2::new(dx, dy);
        let options = CastOptions {
            filter,
            turn: reader.number().unwrap_or_default(),
            skip_start: reader.flag().unwrap_or_default(),
            sensors: reader.flag().unwrap_or_default(),
        };
        Ok(if all {
            reply.put_impacts(&world.cast_all(id, motion, options)?)?
        } else {
            reply.put_impacts(world.cast(id, motion, options)?.as_slice())?
        })
    })
}

/// See [`World::overlapping`].
#[wasm_bindgen]
pub fn query_hits(world: u32, slot: u32, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let options = OverlapOptions { filter, min_depth: reader.number().unwrap_or_default() };
        Ok(reply.put_ids(world.find_overlapping(id, options)?)?)
    })
}

/// See [`World::near`].
#[wasm_bindgen]
pub fn query_near(world: u32, slot: u32, distance: f64, given: u32) -> i32 {
    with_filter(world, given, |world, filter, _, reply| {
        let id = refreshed_id_in(world, slot)?;
        Ok(reply.put_ids(&world.near(id, distance, filter)?)?)
    })
}

/// See [`World::nearest`].
#[wasm_bindgen]
pub fn query_nearest(world: u32, slot: u32, given: u32) -> i32 {
    with_filter(world, given, |world, filter, reader, reply| {
        let id = refreshed_id_in(world, slot)?;
        let within = reader.number().unwrap_or(f64::INFINITY);
        Ok(reply.put_ids(world.nearest(id, within, filter)?.as_slice())?)
    })
}

/// Runs the body of an export that asks about two colliders.
pub(super) fn on_pair<T: IntoStatus>(
    world: u32,
    slots: [u32; 2],
    body: impl FnOnce(&World, ColliderId, ColliderId, &mut Reply) -> Result<T, Error>,
) -> i32 {
    on_world(world, |world, reply| {
        let id = refreshed_id_in(world, slots[0])?;
        let other = refreshed_id_in(world, slots[1])?;
        body(world, id, other, reply)
    })
}

/// See [`World::overlaps`].
#[wasm_bindgen]
pub fn pair_overlaps(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, _| world.overlaps(id, other))
}

/// See [`World::encloses`].
#[wasm_bindgen]
pub fn pair_encloses(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, _| world.encloses(id, other))
}

/// Replies with the gap.
#[wasm_bindgen]
pub fn pair_distance(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, reply| Ok(reply.put([world.distance(id, other)?])?))
}

/// Returns whether the two are apart. If so, replies with the gap and the nearest point of each.
#[wasm_bindgen]
pub fn pair_closest_points(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, reply| {
        let Some(closest) = world.closest_points(id, other)? else { return Ok(false) };
        reply.put([closest.distance])?;
        reply.put_points(&[closest.point, closest.other_point])?;
        Ok(true)
    })
}

/// Returns whether the two hit. If so, replies with the depth, the normal, the number of points and the
/// points.
#[wasm_bindgen]
pub fn pair_contact(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, reply| {
        let Some(contact) = world.contact(id, other)? else { return Ok(false) };
        reply.put([contact.depth, contact.normal.x, contact.normal.y, contact.points.len() as f64])?;
        reply.put_points(&contact.points)?;
        Ok(true)
    })
}

/// Replies with the indices of the parts that the other collider hits, and returns their number.
#[wasm_bindgen]
pub fn pair_parts(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, reply| {
        world.parts_hit(id, other)?.into_iter().try_for_each(|part| reply.put([f64::from(part)]))?;
        Ok(reply.len())
    })
}

/// See [`World::impact`].
#[wasm_bindgen]
pub fn pair_impact(world: u32, slot: u32, other: u32) -> i32 {
    on_world(world, |world, reply| {
        let other = id_in(world, other)?;
        let impact = world.impact(id_in(world, slot)?, other)?;
        Ok(reply.put_impacts(impact.map(|impact| (other, impact)).as_slice())?)
    })
}

//! Exports that cut colliders, measure them, and give their areas as polygons and triangles.

use wasm_bindgen::prelude::wasm_bindgen;

use super::colliders::placement_in;
use super::exchange::{Exchange, call, on_world, points_in, refreshed_id_in};
use super::queries::on_pair;
use super::reply::Reply;
use super::shapes::{push_shape, rings_in};
use crate::clip::{FillRule, Operation, Ring};
use crate::memory::Fallible;
use crate::{DVec2, Island, Shape};

/// The most points in a convex part, unless the game says otherwise. It is Box2D's limit.
const DEFAULT_MAX_POINTS: u32 = 8;

/// Like `push_polygon`, for rings that may cross.
#[wasm_bindgen]
pub fn push_filled_polygon(len: u32, is_even_odd: bool) -> i32 {
    let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
    push_shape(len, |numbers, _| {
        let rings = rings_in(numbers)?;
        rings
            .split_first()
            .map_or_else(|| Shape::of_rings(&[]), |(outline, holes)| Shape::filled(outline, holes, rule))
    })
}

/// `operation` is 0 to subtract, 1 to unite and 2 to intersect. `brush` is a shape as in `collider_add`, and
/// the inbox has its placement. Replies with the area that changed.
#[wasm_bindgen]
pub fn collider_cut(world: u32, slot: u32, operation: usize, brush: i32) -> i32 {
    call(|Exchange { worlds, shapes, inbox, reply, .. }| {
        let operation = [Operation::Difference, Operation::Union, Operation::Intersection][operation];
        let brush = shapes.take(brush)?;
        let world = worlds.get(world)?;
        let id = refreshed_id_in(world, slot)?;
        let (position, basis) = placement_in(inbox)?;
        Ok(reply.put([world.cut(id, operation, brush, position, basis)?])?)
    })
}

/// The inbox has the points of the line. Replies as `collider_islands` does.
#[wasm_bindgen]
pub fn collider_slice(world: u32, slot: u32, len: u32) -> i32 {
    call(|Exchange { worlds, inbox, reply, .. }| {
        let world = worlds.get(world)?;
        let id = refreshed_id_in(world, slot)?;
        Ok(put_islands(reply, &world.slice(id, &points_in(&inbox[..len as usize])?)?)?)
    })
}

/// Returns the number of pieces. Replies, for each, with its area, its centroid, its number of rings and
/// those.
#[wasm_bindgen]
pub fn collider_islands(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = refreshed_id_in(world, slot)?;
        Ok(put_islands(reply, &world.islands(id)?)?)
    })
}

/// Replies with the area.
#[wasm_bindgen]
pub fn collider_area(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = refreshed_id_in(world, slot)?;
        Ok(reply.put([world.area(id)?])?)
    })
}

/// Returns 1, and replies with the centroid, if there is one.
#[wasm_bindgen]
pub fn collider_centroid(world: u32, slot: u32) -> i32 {
    on_world(world, |world, reply| {
        let id = refreshed_id_in(world, slot)?;
        let centroid = world.centroid(id)?;
        reply.put_points(centroid.as_slice())?;
        Ok(centroid.is_some())
    })
}

/// Replies with the area that the two share.
#[wasm_bindgen]
pub fn pair_overlap_area(world: u32, slot: u32, other: u32) -> i32 {
    on_pair(world, [slot, other], |world, id, other, reply| Ok(reply.put([world.overlap_area(id, other)?])?))
}

/// If `len` is 4, the inbox has the corner and the size of a window. Returns the number of indices. Replies
/// with the number of vertices, those, and the indices.
#[wasm_bindgen]
pub fn collider_triangles(world: u32, slot: u32, len: u32) -> i32 {
    call(|Exchange { worlds, inbox, reply, .. }| {
        let world = worlds.get(world)?;
        let id = refreshed_id_in(world, slot)?;
        let window = (len == 4).then(|| (DVec2::from_slice(inbox), DVec2::from_slice(&inbox[2..])));
        let mesh = world.triangles(id, window)?;
        put_ring(reply, &mesh.vertices)?;
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        triangles.iter().try_for_each(|corners| reply.put(corners.map(f64::from)))?;
        Ok(mesh.indices.len())
    })
}

/// The option is `maxPoints`. Returns the number of parts, and replies with their rings.
#[wasm_bindgen]
pub fn collider_convex_parts(world: u32, slot: u32, given: u32) -> i32 {
    call(|Exchange { worlds, options, reply, .. }| {
        let world = worlds.get(world)?;
        let id = refreshed_id_in(world, slot)?;
        let max_points = options.reader(given).integer().unwrap_or(DEFAULT_MAX_POINTS);
        let parts = world.convex_parts(id, max_points as usize)?;
        parts.iter().try_for_each(|part| put_ring(reply, part))?;
        Ok(parts.len())
    })
}

fn put_islands(reply: &mut Reply, islands: &[Island]) -> Fallible<usize> {
    for Island { polygon, area, centroid } in islands {
        reply.put([*area, centroid.x, centroid.y, polygon.len() as f64])?;
        polygon.iter().try_for_each(|ring| put_ring(reply, ring))?;
    }
    Ok(islands.len())
}

/// Appends the number of points, and then those.
fn put_ring(reply: &mut Reply, ring: &Ring) -> Fallible {
    reply.put([ring.len() as f64])?;
    reply.put_points(ring)
}

//! Exports for routes. A navigation is named by the number in its id.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, on_world};
use super::group::group_in;
use crate::{DVec2, NavigationId};

/// Replies with the new navigation's id.
#[wasm_bindgen]
pub fn navigation_new(world: u32, solids: u32, radius: f64) -> i32 {
    on_world(world, |world, reply| Ok(reply.put([world.navigation(solids, radius)?.0 as f64])?))
}

/// See [`World::release_navigation`](crate::World::release_navigation).
#[wasm_bindgen]
pub fn navigation_release(world: u32, navigation: f64) -> i32 {
    on_world(world, |world, _| {
        world.release_navigation(NavigationId(navigation as u64));
        Ok(())
    })
}

/// Returns the number of the route's points. Replies with its length, whether it reaches the goal, and the
/// points.
#[wasm_bindgen]
pub fn navigation_path(world: u32, navigation: f64, x0: f64, y0: f64, x1: f64, y1: f64) -> i32 {
    on_world(world, |world, reply| {
        let route = world.path(NavigationId(navigation as u64), DVec2::new(x0, y0), DVec2::new(x1, y1))?;
        reply.put([route.length, f64::from(route.reached)])?;
        reply.put_points(&route.points)?;
        Ok(route.points.len())
    })
}

/// See [`World::set_goal`](crate::World::set_goal).
#[wasm_bindgen]
pub fn navigation_set_goal(world: u32, navigation: f64, x: f64, y: f64) -> i32 {
    on_world(world, |world, _| world.set_goal(NavigationId(navigation as u64), DVec2::new(x, y)))
}

/// Replies with the direction from a point.
#[wasm_bindgen]
pub fn navigation_direction(world: u32, navigation: f64, x: f64, y: f64) -> i32 {
    on_world(world, |world, reply| {
        Ok(reply.put(world.direction(NavigationId(navigation as u64), DVec2::new(x, y))?.to_array())?)
    })
}

/// The inbox has a group of `count` members. Overwrites each member's pair with the direction from there.
#[wasm_bindgen]
pub fn navigation_directions(world: u32, navigation: f64, count: u32) -> i32 {
    call(|Exchange { worlds, inbox, .. }| {
        let world = worlds.get(world)?;
        let (slots, pairs) = group_in(inbox, count);
        world.steer_slots(NavigationId(navigation as u64), slots, pairs)
    })
}

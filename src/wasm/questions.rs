//! Exports that ask questions.
//!
//! Where one takes a filter, that is the input: the mask or -1, 1 if touching counts, and the ignored slots.
//! An impact is replied as the other's slot, the time, the point and the normal, and a miss as nothing.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, id_in, on_world};
use crate::shape::Kind;
use crate::{Cause, DVec2, Error, Filter, World};

type Question<'a> = &'a dyn Fn(&mut World, Filter, &mut Exchange) -> Result<(), Error>;

#[inline(never)]
fn filtered(world: u32, question: Question) -> i32 {
    on_world(world, |world, exchange| {
        let (mut filter, mut ignored) = (Filter::default(), Vec::new());
        if let [mask, touching, slots @ ..] = exchange.input() {
            filter = if *mask < 0.0 { filter } else { filter.mask(*mask as u32) };
            filter = if *touching == 0.0 { filter } else { filter.touching() };
            for &slot in slots {
                ignored.push(id_in(world, slot as u32)?);
            }
        }
        question(world, filter.ignoring(&ignored), exchange)
    })
}

/// Replies with slots. A size of 0 by 0 asks about a point.
#[wasm_bindgen]
pub fn query_rect(world: u32, x: f64, y: f64, width: f64, height: f64) -> i32 {
    filtered(world, &|world, filter, exchange| {
        world.query_rect(DVec2::new(x, y), DVec2::new(width, height), filter).map(|ids| exchange.put_ids(ids))
    })
}

/// Replies with an impact.
#[wasm_bindgen]
pub fn query_ray(world: u32, x0: f64, y0: f64, x1: f64, y1: f64) -> i32 {
    filtered(world, &|world, filter, exchange| {
        world.raycast(DVec2::new(x0, y0), DVec2::new(x1, y1), filter).map(|found| exchange.put_impact(found))
    })
}

/// Replies with slots.
#[wasm_bindgen]
pub fn query_hits(world: u32, slot: u32) -> i32 {
    filtered(world, &|world, filter, exchange| {
        world.overlapping(id_in(world, slot)?, filter).map(|ids| exchange.put_ids(ids))
    })
}

/// Replies with slots.
#[wasm_bindgen]
pub fn query_near(world: u32, slot: u32, distance: f64) -> i32 {
    filtered(world, &|world, filter, exchange| {
        world.near(id_in(world, slot)?, distance, filter).map(|ids| exchange.put_ids(ids))
    })
}

/// Replies with an impact.
#[wasm_bindgen]
pub fn query_cast(world: u32, slot: u32, dx: f64, dy: f64) -> i32 {
    filtered(world, &|world, filter, exchange| {
        world.cast(id_in(world, slot)?, DVec2::new(dx, dy), filter).map(|found| exchange.put_impact(found))
    })
}

/// See [`World::push_out`].
#[wasm_bindgen]
pub fn collider_push_out(world: u32, slot: u32) -> i32 {
    filtered(world, &|world, filter, _| world.push_out(id_in(world, slot)?, filter).map(drop))
}

/// Replies with a slot and a normal for each touch.
#[wasm_bindgen]
pub fn collider_slide(world: u32, slot: u32, dx: f64, dy: f64) -> i32 {
    filtered(world, &|world, filter, exchange| {
        for (id, normal) in world.move_and_slide(id_in(world, slot)?, DVec2::new(dx, dy), filter)?.touched {
            exchange.put_id(id);
            exchange.put_point(normal);
        }
        Ok(())
    })
}

/// Replies with one number if they hit.
#[wasm_bindgen]
pub fn pair_overlaps(world: u32, slot: u32, other: u32) -> i32 {
    on_world(world, |world, exchange| {
        if world.overlaps(id_in(world, slot)?, id_in(world, other)?)? {
            exchange.put(1.0);
        }
        Ok(())
    })
}

/// Replies with the gap.
#[wasm_bindgen]
pub fn pair_distance(world: u32, slot: u32, other: u32) -> i32 {
    on_world(world, |world, exchange| {
        world.distance(id_in(world, slot)?, id_in(world, other)?).map(|gap| exchange.put(gap))
    })
}

/// Replies, if they hit, with the depth, the normal and the points.
#[wasm_bindgen]
pub fn pair_contact(world: u32, slot: u32, other: u32) -> i32 {
    on_world(world, |world, exchange| {
        if let Some(contact) = world.contact(id_in(world, slot)?, id_in(world, other)?)? {
            exchange.put(contact.depth);
            exchange.put_point(contact.normal);
            contact.points.into_iter().for_each(|point| exchange.put_point(point));
        }
        Ok(())
    })
}

/// Replies with an impact.
#[wasm_bindgen]
pub fn pair_impact(world: u32, slot: u32, other: u32) -> i32 {
    on_world(world, |world, exchange| {
        let other = id_in(world, other)?;
        exchange.put_impact(world.impact(id_in(world, slot)?, other)?.map(|impact| (other, impact)));
        Ok(())
    })
}

/// Replies with the two corners of the collider's box, and then its strokes. Each is 1 if it is closed, its
/// radius, its count of points and those points.
#[wasm_bindgen]
pub fn collider_outline(world: u32, slot: u32) -> i32 {
    on_world(world, |world, exchange| {
        let (body, &position) = world.in_slot(slot as usize).ok_or_else(|| Error::from(Cause::Removed))?;
        let shape = body.at(position);
        if body.basis.is_collapsed() {
            return Ok(());
        }
        exchange.put_point(shape.bounds().min);
        exchange.put_point(shape.bounds().max);
        for part in (0..shape.part_count()).map(|index| shape.part(index)) {
            for ring in part.rings() {
                exchange.put(f64::from(part.kind != Kind::Line));
                exchange.put(part.radius);
                exchange.put(ring.len() as f64);
                ring.for_each(|index| exchange.put_point(part.point(index)));
            }
        }
        Ok(())
    })
}

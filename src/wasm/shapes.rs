//! Exports that read shapes, and the two edge tests that need no world.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{State, call, points_in};
use crate::{Cause, DVec2, Error, Shape};

/// Reads the input as one more part of the draft, or as its first. The kinds are `PartKind` in the glue.
#[wasm_bindgen]
pub fn draft_part(kind: u32, is_first: bool) -> i32 {
    call(&|State { exchange, shapes, .. }| {
        if is_first {
            exchange.draft.clear();
        }
        let point = DVec2::new;
        let part = match (kind, exchange.input()) {
            (0, rings) => polygon(rings),
            (1, &[x, y, width, height]) => Shape::rect(point(x, y), point(width, height)),
            (2, &[ax, ay, bx, by, radius]) => Shape::capsule(point(ax, ay), point(bx, by), radius),
            (3, points) => Shape::polyline(&points_in(points)),
            (4, &[handle]) => shapes.get(handle as u32).cloned(),
            _ => Err(Cause::NoParts.into()),
        }?;
        exchange.draft.push(part);
        Ok(())
    })
}

/// Each ring is its count of numbers, and then those numbers.
fn polygon(mut numbers: &[f64]) -> Result<Shape, Error> {
    let mut rings = Vec::new();
    while let Some((ring, rest)) =
        numbers.split_first().and_then(|(&len, rest)| rest.split_at_checked(len as usize))
    {
        rings.push(points_in(ring));
        numbers = rest;
    }
    let (outline, holes) = rings.split_first().ok_or_else(|| Error::from(Cause::NoArea))?;
    Shape::polygon(outline, holes)
}

/// Keeps the draft as a shared shape. Replies with its handle.
#[wasm_bindgen]
pub fn shape_keep() -> i32 {
    call(&|State { exchange, shapes, .. }| {
        let handle = shapes.insert(exchange.take_draft()?);
        exchange.put(handle as f64);
        Ok(())
    })
}

/// Gives a shared shape's handle back.
#[wasm_bindgen]
pub fn shape_release(handle: u32) -> i32 {
    call(&|state| {
        state.shapes.remove(handle);
        Ok(())
    })
}

/// The input is `corner_count` corners and then the outline. Replies with one number if they cross.
#[wasm_bindgen]
pub fn line_judge(corner_count: u32, x: f64, y: f64) -> i32 {
    call(&|State { exchange, .. }| {
        let points = points_in(exchange.input());
        let (corners, area) = points.split_at(points.len().min(corner_count as usize));
        if crate::line_judge(corners, DVec2::new(x, y), area)? {
            exchange.put(1.0);
        }
        Ok(())
    })
}

/// The input is four points. Replies with the crossing, if there is one.
#[wasm_bindgen]
pub fn segment_intersection() -> i32 {
    call(&|State { exchange, .. }| {
        if let [a, b, c, d] = points_in(exchange.input())[..]
            && let Some(point) = crate::segment_intersection(a, b, c, d)?
        {
            exchange.put_point(point);
        }
        Ok(())
    })
}

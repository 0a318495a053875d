//! Exports that build shapes, and keep those that are shared.
//!
//! Each `push_` export builds a shape from the first `len` numbers of the inbox, and pushes it on the stack
//! of pending shapes. The call that uses the shape pops it.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, points_in, to_u32};
use crate::memory::{TryGrow, try_collect};
use crate::{Cause, DVec2, Error, Shape};

/// Empties the stack, which may hold the parts of a shape that was refused.
#[wasm_bindgen]
pub fn discard_pending() -> i32 {
    call(|exchange| {
        exchange.shapes.pending.clear();
        Ok(())
    })
}

/// `build` is given the numbers, and the stack so far.
pub(super) fn push_shape(
    len: u32,
    build: impl FnOnce(&[f64], &mut Vec<Shape>) -> Result<Shape, Error>,
) -> i32 {
    call(|Exchange { inbox, shapes, .. }| {
        let shape = build(&inbox[..len as usize], &mut shapes.pending)?;
        Ok(shapes.pending.try_push(shape)?)
    })
}

/// Reads rings. Each is its count of numbers, and then those numbers.
pub(super) fn rings_in(mut numbers: &[f64]) -> Result<Vec<Vec<DVec2>>, Error> {
    let mut rings = Vec::new();
    while let Some((ring, rest)) =
        numbers.split_first().and_then(|(&len, rest)| rest.split_at_checked(to_u32(len) as usize))
    {
        rings.try_push(points_in(ring)?)?;
        numbers = rest;
    }
    Ok(rings)
}

/// Takes the rings of the outline and then of the holes.
#[wasm_bindgen]
pub fn push_polygon(len: u32) -> i32 {
    push_shape(len, |numbers, _| Shape::of_rings(&rings_in(numbers)?))
}

/// Takes the centre and the two radii.
#[wasm_bindgen]
pub fn push_ellipse(len: u32) -> i32 {
    push_shape(len, |numbers, _| Shape::ellipse(DVec2::from_slice(numbers), DVec2::from_slice(&numbers[2..])))
}

/// Takes the centre, the radius, the spread, and the direction as an angle or as a vector.
#[wasm_bindgen]
pub fn push_sector(len: u32) -> i32 {
    push_shape(len, |numbers, _| {
        let direction = if let [x, y] = numbers[4..] { libm::atan2(y, x) } else { numbers[4] };
        Shape::sector(DVec2::from_slice(numbers), numbers[2], numbers[3], direction)
    })
}

/// Takes the corner and the size.
#[wasm_bindgen]
pub fn push_rect(len: u32) -> i32 {
    push_shape(len, |numbers, _| Shape::rect(DVec2::from_slice(numbers), DVec2::from_slice(&numbers[2..])))
}

/// A circle, a capsule or a thick line. Takes the radius, and one point or more.
#[wasm_bindgen]
pub fn push_round(len: u32) -> i32 {
    push_shape(len, |numbers, _| Shape::thick_line(&points_in(&numbers[1..])?, numbers[0]))
}

/// Takes the points.
#[wasm_bindgen]
pub fn push_polyline(len: u32) -> i32 {
    push_shape(len, |numbers, _| Shape::polyline(&points_in(numbers)?))
}

/// Takes the number of parts, and pops so many shapes.
#[wasm_bindgen]
pub fn push_compound(len: u32) -> i32 {
    push_shape(len, |numbers, pending| {
        let first = pending.len() - to_u32(numbers[0]) as usize;
        Shape::of_parts(&pending[first..]).inspect(|_| pending.truncate(first))
    })
}

/// Takes the columns, the rows, a tile's size and some tile ids, and pops a shape for each id. The cells
/// follow by `fill_cells`.
#[wasm_bindgen]
pub fn push_tiles(len: u32) -> i32 {
    push_shape(len, |numbers, pending| {
        let [columns, rows, width, height, ref ids @ ..] = *numbers else { return Err(Cause::NoArea.into()) };
        let first = pending.len() - ids.len();
        let shapes =
            try_collect(ids.iter().zip(&pending[first..]).map(|(&id, shape)| (to_u32(id), shape.clone())))?;
        pending.truncate(first);
        Shape::empty_tiles(
            to_u32(columns) as usize,
            to_u32(rows) as usize,
            DVec2::new(width, height),
            &shapes,
        )
    })
}

/// Takes the ids of cells, from the one with index `first`, for the tile map on top of the stack.
#[wasm_bindgen]
pub fn fill_cells(len: u32, first: u32) -> i32 {
    call(|Exchange { inbox, shapes, .. }| {
        let map = shapes.pending.last_mut().ok_or(Cause::NotTiles)?;
        inbox[..len as usize]
            .iter()
            .zip(first as usize..)
            .try_for_each(|(&id, cell)| map.set_cell(cell, to_u32(id)))?;
        Ok(())
    })
}

/// Pushes a shared shape, as a part of a compound or a tile map.
#[wasm_bindgen]
pub fn push_shared(handle: i32) -> i32 {
    call(|Exchange { shapes, .. }| {
        let shape = shapes.take(handle)?;
        Ok(shapes.pending.try_push(shape)?)
    })
}

/// Keeps a shape for sharing, and returns its new handle.
#[wasm_bindgen]
pub fn shape_keep(shape: i32) -> i32 {
    call(|Exchange { shapes, .. }| {
        let shape = shapes.take(shape)?;
        Ok(shapes.shared.insert(shape)?)
    })
}

/// Frees a shared shape's handle.
#[wasm_bindgen]
pub fn shape_release(handle: u32) -> i32 {
    call(|exchange| {
        exchange.shapes.shared.remove(handle);
        Ok(())
    })
}

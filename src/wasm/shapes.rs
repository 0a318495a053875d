//! Exports that read shapes, and the two edge tests that need no world. `len` is how much of the inbox they
//! take.

use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{State, call, points_in, whole};
use crate::memory::{TryGrow, try_collect};
use crate::{Cause, DVec2, Error, Shape};

/// Forgets the drafts of a shape that was refused.
#[wasm_bindgen]
pub fn draft_discard() -> i32 {
    call(|state| {
        state.shapes.drafts.clear();
        Ok(0)
    })
}

/// It is given the numbers, and the drafts so far.
type Reader<'a> = &'a dyn Fn(&[f64], &mut Vec<Shape>) -> Result<Shape, Error>;

fn draft(len: u32, read: Reader) -> i32 {
    call(|State { inbox, shapes, .. }| {
        let shape = read(&inbox[..len as usize], &mut shapes.drafts)?;
        Ok(shapes.drafts.try_push(shape).map(|()| 0)?)
    })
}

/// Each ring is its count of numbers, and then those numbers.
#[wasm_bindgen]
pub fn draft_polygon(len: u32) -> i32 {
    draft(len, &|mut numbers, _| {
        let mut rings = Vec::new();
        while let Some((ring, rest)) =
            numbers.split_first().and_then(|(&len, rest)| rest.split_at_checked(whole(len) as usize))
        {
            rings.try_push(points_in(ring)?)?;
            numbers = rest;
        }
        Shape::of_rings(&rings)
    })
}

/// Its corner and its size.
#[wasm_bindgen]
pub fn draft_rect(len: u32) -> i32 {
    draft(len, &|numbers, _| Shape::rect(DVec2::from_slice(numbers), DVec2::from_slice(&numbers[2..])))
}

/// Its radius, and one point or more.
#[wasm_bindgen]
pub fn draft_round(len: u32) -> i32 {
    draft(len, &|numbers, _| Shape::thick_line(&points_in(&numbers[1..])?, numbers[0]))
}

/// Its points.
#[wasm_bindgen]
pub fn draft_polyline(len: u32) -> i32 {
    draft(len, &|numbers, _| Shape::polyline(&points_in(numbers)?))
}

/// How many of the last drafts are its parts.
#[wasm_bindgen]
pub fn draft_compound(len: u32) -> i32 {
    draft(len, &|numbers, drafts| {
        let first = drafts.len() - whole(numbers[0]) as usize;
        Shape::of_parts(&drafts[first..]).inspect(|_| drafts.truncate(first))
    })
}

/// Its columns and rows, a tile's size, and the id of each of the last drafts. Its cells follow by
/// `draft_cells`.
#[wasm_bindgen]
pub fn draft_tiles(len: u32) -> i32 {
    draft(len, &|numbers, drafts| {
        let [columns, rows, width, height, ref ids @ ..] = *numbers else { return Err(Cause::NoArea.into()) };
        let first = drafts.len() - ids.len();
        let shapes =
            try_collect(ids.iter().zip(&drafts[first..]).map(|(&id, shape)| (whole(id), shape.clone())))?;
        drafts.truncate(first);
        Shape::empty_tiles(whole(columns) as usize, whole(rows) as usize, DVec2::new(width, height), &shapes)
    })
}

/// The ids of the last draft's cells, from the one with index `first`.
#[wasm_bindgen]
pub fn draft_cells(len: u32, first: u32) -> i32 {
    call(|State { inbox, shapes, .. }| {
        let map = shapes.drafts.last_mut().ok_or(Cause::NotTiles)?;
        inbox[..len as usize]
            .iter()
            .zip(first as usize..)
            .try_for_each(|(&id, cell)| map.set_cell(cell, whole(id)))?;
        Ok(0)
    })
}

/// Makes a shared shape the next draft.
#[wasm_bindgen]
pub fn draft_shared(handle: i32) -> i32 {
    call(|State { shapes, .. }| {
        let shape = shapes.take(handle)?;
        Ok(shapes.drafts.try_push(shape).map(|()| 0)?)
    })
}

/// Keeps a shape for sharing, and gives its new handle.
#[wasm_bindgen]
pub fn shape_keep(shape: i32) -> i32 {
    call(|State { shapes, .. }| {
        let shape = shapes.take(shape)?;
        Ok(shapes.shared.insert(shape)?)
    })
}

/// Gives a shared shape's handle back.
#[wasm_bindgen]
pub fn shape_release(handle: u32) -> i32 {
    call(|state| {
        state.shapes.shared.remove(handle);
        Ok(0)
    })
}

/// The inbox has `corner_count` corners and then the outline. Gives 1 if they cross.
#[wasm_bindgen]
pub fn line_judge(len: u32, corner_count: u32, x: f64, y: f64) -> i32 {
    call(|state| {
        let points = points_in(&state.inbox[..len as usize])?;
        let (corners, area) = points.split_at(points.len().min(corner_count as usize));
        crate::line_judge(corners, DVec2::new(x, y), area).map(usize::from)
    })
}

/// The inbox has four points. Gives 1, and replies with the crossing, if there is one.
#[wasm_bindgen]
pub fn segment_intersection() -> i32 {
    call(|State { inbox, reply, .. }| {
        let [a, b, c, d] = points_in(&inbox[..8])?[..] else { return Ok(0) };
        crate::segment_intersection(a, b, c, d)?
            .map_or(Ok(0), |point| Ok(reply.put_point(point).map(|()| 1)?))
    })
}

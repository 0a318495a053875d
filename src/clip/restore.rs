//! Turns the library's integer polygons back into floats, and undoes the rounding of the input.
//!
//! Each rounded coordinate is looked up and given its original value. That moves a point by less than one
//! step of the grid, which can make edges cross only where they were within a few steps of each other. If
//! any are that close, the polygons are validated. If they fail, they keep their rounded coordinates.

use super::grid::{Grid, GridPoint};
use super::ring::{self, Polygon, Ring};
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::shape::{ShapeIndex, normalize_oriented};
use crate::{Cause, DVec2, Error};

/// In grid steps. A point this near to the line between its neighbours is dropped. Such points are left where
/// a slanted edge was split.
const STRAIGHTNESS: f64 = 1.0;
/// The most points in a row that are dropped so. Each is checked again as the edge grows.
const MAX_DROPPED: usize = 64;
/// In grid steps. A ring that is thinner than this on average is an artefact of rounding.
const MIN_THICKNESS: f64 = 2.0;
/// In grid steps. It is more than restoring and dropping points can move a point and an edge together.
const CLEARANCE: f64 = 4.0;

pub(super) type GridPolygon = Vec<Vec<GridPoint>>;

/// Valid polygons.
#[derive(Default)]
pub(super) struct Clipped {
    pub polygons: Vec<Polygon>,
    /// Whether any ring may touch itself or another.
    pub may_touch: bool,
}

/// The original value of each rounded coordinate on one axis: a hash table with linear probing.
struct Originals {
    /// An empty slot holds NaN.
    slots: Vec<(i32, f64)>,
}

impl Originals {
    fn with_room_for(count: usize) -> Fallible<Self> {
        let mut slots = Vec::new();
        slots.try_resize((2 * count + 2).next_power_of_two(), (0, f64::NAN))?;
        Ok(Self { slots })
    }

    /// The slot that holds this coordinate, or the empty one in which it belongs.
    #[inline]
    fn find(&self, rounded: i32) -> usize {
        let mask = self.slots.len() - 1;
        // Fibonacci hashing, which takes the high bits of the product.
        let mut slot = ((rounded as u32).wrapping_mul(0x9E37_79B1) >> (mask as u32).leading_zeros()) as usize;
        while !self.slots[slot].1.is_nan() && self.slots[slot].0 != rounded {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Of several values that round alike, one that lies on the grid is kept, or else the first.
    #[inline]
    fn insert(&mut self, rounded: i32, original: f64, is_on_grid: bool) {
        let slot = self.find(rounded);
        if is_on_grid || self.slots[slot].1.is_nan() {
            self.slots[slot] = (rounded, original);
        }
    }

    #[inline]
    fn get(&self, rounded: i32, otherwise: f64) -> f64 {
        let original = self.slots[self.find(rounded)].1;
        if original.is_nan() { otherwise } else { original }
    }
}

/// The polygons in pixels. The ends of the `input` edges get their exact coordinates back.
pub(super) fn restore(output: &[GridPolygon], input: &[Segment], grid: &Grid) -> Result<Clipped, Error> {
    let mut xs = Originals::with_room_for(input.len())?;
    let mut ys = Originals::with_room_for(input.len())?;
    for edge in input {
        let rounded = grid.round(edge.b);
        let on_grid = grid.to_pixels(rounded);
        xs.insert(rounded.x, edge.b.x, edge.b.x == on_grid.x);
        ys.insert(rounded.y, edge.b.y, edge.b.y == on_grid.y);
    }
    let original = |point: GridPoint| {
        let on_grid = grid.to_pixels(point);
        DVec2::new(xs.get(point.x, on_grid.x), ys.get(point.y, on_grid.y))
    };

    let mut clipped = Clipped::default();
    clipped.polygons.try_grow(output.len())?;
    for rounded in output {
        let mut polygon = Polygon::new();
        for ring in rounded {
            let ring =
                without_straight_points(&try_collect(ring.iter().map(|&point| original(point)))?, grid)?;
            if !is_sliver(&ring, grid) {
                polygon.try_push(ring)?;
            } else if polygon.is_empty() {
                break;
            }
        }
        if polygon.is_empty() {
            continue;
        }
        if !has_clearance(&polygon, grid)? {
            clipped.may_touch = true;
            if !is_valid(&polygon)? {
                polygon = to_pixels(rounded, grid)?;
            }
        }
        clipped.polygons.push(polygon);
    }
    Ok(clipped)
}

pub(super) fn to_pixels(polygon: &GridPolygon, grid: &Grid) -> Fallible<Polygon> {
    let mut rings = Polygon::new();
    for ring in polygon {
        rings.try_push(try_collect(ring.iter().map(|&point| grid.to_pixels(point)))?)?;
    }
    Ok(rings)
}

fn without_straight_points(ring: &[DVec2], grid: &Grid) -> Fallible<Ring> {
    let tolerance = STRAIGHTNESS * grid.step();
    // Indices run on past the end of the ring, by less than two laps.
    let at = |index: usize| ring[index % ring.len()];
    let is_straight = |from: usize, to: usize| {
        let chord = Segment::new(at(from), at(to));
        to - from <= MAX_DROPPED && (from + 1..to).all(|index| is_within(at(index), &chord, tolerance))
    };
    let mut kept = Ring::new();
    kept.try_grow(ring.len())?;
    let Some(first) = (1..=ring.len()).find(|&index| !is_straight(index - 1, index + 1)) else {
        kept.extend_from_slice(ring);
        return Ok(kept);
    };
    kept.push(at(first));
    let mut last_kept = first;
    for index in first + 1..first + ring.len() {
        if !is_straight(last_kept, index + 1) {
            kept.push(at(index));
            last_kept = index;
        }
    }
    Ok(kept)
}

#[inline]
fn is_within(point: DVec2, edge: &Segment, distance: f64) -> bool {
    let across = edge.direction().perp_dot(point - edge.a);
    across * across <= distance * distance * edge.direction().length_squared()
        && edge.bounds().inflated(distance).contains(point)
}

fn is_sliver(ring: &[DVec2], grid: &Grid) -> bool {
    let perimeter: f64 = ring::edges(ring).map(|edge| edge.direction().abs().element_sum()).sum();
    2.0 * ring::ring_area(ring).abs() <= MIN_THICKNESS * grid.step() * perimeter
}

/// Whether every point is well clear of all edges but its own two. Then moving the points by a step of the
/// grid cannot make a valid polygon invalid.
pub(super) fn has_clearance(rings: &[Ring], grid: &Grid) -> Fallible<bool> {
    let clearance = CLEARANCE * grid.step();
    let edges = ring::all_edges(rings)?;
    let index = ShapeIndex::new(edges.len(), &ring::bounds(rings), |edge| edges[edge as usize].bounds())?;
    Ok(edges.iter().all(|edge| {
        let near = index.near(|| Aabb::at(edge.a).inflated(clearance));
        near.filter(|&other| is_within(edge.a, &edges[other], clearance)).count() == 2
    }))
}

fn is_valid(polygon: &Polygon) -> Result<bool, Error> {
    let has_orientation = |(index, ring): (usize, &Ring)| (ring::ring_area(ring) > 0.0) == (index == 0);
    match normalize_oriented(polygon) {
        Ok(_) => Ok(polygon.iter().enumerate().all(has_orientation)),
        Err(error) if error.cause() == Cause::OutOfMemory => Err(error),
        Err(_) => Ok(false),
    }
}

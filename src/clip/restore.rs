//! Turns the library's integer polygons back into floats, and undoes its rounding.
//!
//! Each point gets the coordinates of the input point or the crossing that it stands for. That moves it by a
//! step or two of the grid, which can make edges cross only where they were within a few steps of each other.
//! If any are that close, the polygon is validated. If it fails, it keeps its rounded coordinates.

use super::grid::{Grid, GridPoint};
use super::input::{ClipInput, IndexedEdges, is_near};
use super::ring::{self, Polygon, Ring};
use crate::geometry::Segment;
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::shape::normalize_oriented;
use crate::{Cause, DVec2, Error};

/// In grid steps. A point this near to the line between its neighbours is dropped. Such points are left where
/// a slanted edge was split.
const STRAIGHTNESS: f64 = 1.0;
/// The most points in a row that are dropped as straight. Each is checked again as the edge grows.
const MAX_DROPPED: usize = 64;
/// In grid steps. A ring that is thinner than this on average is an artefact of rounding.
const MIN_THICKNESS: f64 = 2.0;
/// In grid steps. Restoring and dropping points cannot close a gap this wide between a point and an edge.
pub(super) const CLEARANCE: f64 = 8.0;

pub(super) type GridPolygon = Vec<Vec<GridPoint>>;

/// Valid polygons.
#[derive(Default)]
pub(super) struct Clipped {
    pub polygons: Vec<Polygon>,
    /// Whether any ring may touch itself or another.
    pub may_touch: bool,
}

/// The library's result for this input, in pixels.
pub(super) fn restore(output: &[GridPolygon], input: &ClipInput) -> Result<Clipped, Error> {
    let grid = &input.grid;
    let mut clipped = Clipped::default();
    clipped.polygons.try_grow(output.len())?;
    for rounded in output {
        let mut polygon = Polygon::new();
        for ring in rounded {
            let ring =
                without_straight_points(&try_collect(ring.iter().map(|&point| input.unround(point)))?, grid)?;
            if !is_sliver(&ring, grid) {
                polygon.try_push(ring)?;
            } else if polygon.is_empty() {
                break;
            }
        }
        if polygon.is_empty() {
            continue;
        }
        if !has_clearance(&IndexedEdges::new(ring::all_edges(&polygon)?, &ring::bounds(&polygon))?, grid) {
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
        to - from <= MAX_DROPPED && (from + 1..to).all(|index| is_near(at(index), &chord, tolerance))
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

fn is_sliver(ring: &[DVec2], grid: &Grid) -> bool {
    let perimeter: f64 = ring::edges(ring).map(|edge| edge.direction().abs().element_sum()).sum();
    2.0 * ring::ring_area(ring).abs() <= MIN_THICKNESS * grid.step() * perimeter
}

/// Whether every point is well clear of all edges but its own two. Then moving the points by a few steps of
/// the grid cannot make a valid polygon invalid.
pub(super) fn has_clearance(outline: &IndexedEdges, grid: &Grid) -> bool {
    outline.edges.iter().all(|edge| outline.near(edge.a, CLEARANCE * grid.step()).count() == 2)
}

/// Whether the rings are far from touching themselves or each other, as `has_clearance` judges on their grid.
pub(super) fn is_well_apart(rings: &[Ring]) -> Fallible<bool> {
    let bounds = ring::bounds(rings);
    Ok(has_clearance(&IndexedEdges::new(ring::all_edges(rings)?, &bounds)?, &Grid::covering(&bounds)))
}

pub(super) fn is_valid(polygon: &Polygon) -> Result<bool, Error> {
    let has_orientation = |(index, ring): (usize, &Ring)| (ring::ring_area(ring) > 0.0) == (index == 0);
    match normalize_oriented(polygon) {
        Ok(_) => Ok(polygon.iter().enumerate().all(has_orientation)),
        Err(error) if error.cause() == Cause::OutOfMemory => Err(error),
        Err(_) => Ok(false),
    }
}

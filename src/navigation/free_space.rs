//! The free space of one chunk, as convex polygons: where the centre of the circle may be.
//!
//! The clipping module subtracts the grown obstacles from the chunk's square. What is left gets a constrained
//! Delaunay triangulation, whose triangles are merged while they stay convex (the Hertel-Mehlhorn method).

use i_overlay::i_float::int::point::IntPoint;
use i_triangle::advanced::convex::ConvexSplitStrategy;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::obstacles::obstacles_near;
use super::solids::{Solid, is_clear};
use super::{Clearance, too_intricate};
use crate::clip::budget::reserve_for_segments;
use crate::clip::half_plane::keep_inside;
use crate::clip::{self, FillRule, Operation, Polygon, Ring};
use crate::geometry::{Aabb, Segment, left_to_right};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::{DVec2, Error};

/// Every point of the mesh is a multiple of 1/128 px. Differences of points are then exact, so the sign of a
/// cross product is never wrong, and collinear points give exactly 0.
const UNITS_PER_PIXEL: f64 = 128.0;
/// The largest chunk that may have obstacles. With as much again round it, it fits the clipper's integers.
pub(super) const MAX_CHUNK_SIZE: f64 = (1 << 21) as f64;
/// The most points in the grown obstacles of one chunk. Only a huge radius or circle comes near it.
const MAX_CHUNK_POINTS: usize = 500_000;

/// A cell with more corners than this is split, to keep the test for a point in a cell short.
const MAX_CELL_CORNERS: usize = 8;

/// Counter-clockwise convex rings that tile the free space in `bounds`. Neighbours share whole edges.
pub(super) fn convex_cells(
    solids: &[&Solid],
    bounds: &Aabb,
    clearance: Clearance,
) -> Result<Vec<Ring>, Error> {
    let mut square = try_collect(bounds.corners())?;
    let mut cells = Vec::new();
    let obstacles = grown_obstacles(solids, bounds, clearance)?;
    // The bands round polygons part their interiors from the free space, so one point tells which a region
    // is.
    let is_free = |point: DVec2| is_clear(solids.iter().copied(), point, clearance.growth / 2.0);
    if obstacles.is_empty() {
        if is_free(bounds.centre()) {
            cells.try_push(square)?;
        }
        return Ok(cells);
    }
    translate(&mut square, -bounds.min);
    let regions = clip::boolean_rounded(
        &[square],
        Operation::Difference,
        &obstacles,
        FillRule::NonZero,
        UNITS_PER_PIXEL,
    )?;
    for region in regions.iter().filter(|region| is_free(region[0][0] + bounds.min)) {
        for mut cell in convex_tiling(region)? {
            translate(&mut cell, bounds.min);
            cells.try_push(cell)?;
        }
    }
    Ok(cells)
}

/// The grown obstacles that may reach into `bounds`, measured from its corner.
fn grown_obstacles(solids: &[&Solid], bounds: &Aabb, clearance: Clearance) -> Result<Vec<Ring>, Error> {
    let mut rings = Vec::new();
    let mut points = 0;
    for obstacle in obstacles_near(solids, &bounds.inflated(clearance.reach()))? {
        let mut ring = obstacle.grown(clearance.growth)?;
        points += ring.len();
        if points > MAX_CHUNK_POINTS {
            return Err(too_intricate());
        }
        translate(&mut ring, -bounds.min);
        rings.try_push(ring)?;
    }
    Ok(keep_inside(rings, &Aabb::around(DVec2::ZERO, DVec2::splat(2.0 * MAX_CHUNK_SIZE)))?)
}

fn translate(ring: &mut [DVec2], offset: DVec2) {
    ring.iter_mut().for_each(|point| *point += offset);
}

/// Convex rings that tile a polygon whose points are on the grid. Neighbours share whole edges.
fn convex_tiling(polygon: &Polygon) -> Result<Vec<Ring>, Error> {
    let to_grid =
        |point: &DVec2| IntPoint::new((point.x * UNITS_PER_PIXEL) as i32, (point.y * UNITS_PER_PIXEL) as i32);
    let to_pixels =
        |point: &IntPoint<i32>| DVec2::new(f64::from(point.x), f64::from(point.y)) / UNITS_PER_PIXEL;
    let polygon = without_collinear_points(polygon)?;
    let points = sorted_points(&polygon)?;
    let mut rings = Vec::new();
    for ring in &polygon {
        rings.try_push(try_collect(ring.iter().map(to_grid))?)?;
    }
    reserve_for_segments(points.len())?;
    let triangles = rings.uncheck_triangulate().into_delaunay();
    let mut cells = Vec::new();
    for part in
        triangles.to_convex_polygons_with_max_vertices(MAX_CELL_CORNERS, ConvexSplitStrategy::EarClipping)
    {
        // The library drops the points in the middle of a straight side, though the parts across it end
        // there.
        let mut cell = Ring::new();
        for (start, end) in part.iter().zip(part.iter().cycle().skip(1)) {
            append_points_on(&mut cell, Segment::new(to_pixels(start), to_pixels(end)), &points)?;
        }
        cell.dedup();
        cells.try_push(cell)?;
    }
    Ok(cells)
}

/// Appends those of the sorted points that lie on the side, in order from its start, and without its end.
fn append_points_on(ring: &mut Ring, side: Segment, sorted: &[DVec2]) -> Fallible {
    let [start, end] =
        [side.a, side.b].map(|point| sorted.partition_point(|&other| left_to_right(other, point).is_lt()));
    let is_on_side = |&point: &DVec2| point != side.b && side.contains(point);
    if start < end {
        ring.try_extend(sorted[start..end].iter().copied().filter(is_on_side))
    } else {
        ring.try_extend(sorted[end..=start].iter().rev().copied().filter(is_on_side))
    }
}

fn sorted_points(polygon: &Polygon) -> Fallible<Vec<DVec2>> {
    let mut points = try_collect(polygon.iter().flatten().copied())?;
    points.sort_unstable_by(|&a, &b| left_to_right(a, b));
    Ok(points)
}

/// Overlapping obstacles leave points in the middle of straight walls, and each would cost a cell. A point at
/// which two rings touch is kept, because the triangulation needs it in both.
fn without_collinear_points(polygon: &Polygon) -> Fallible<Polygon> {
    let sorted = sorted_points(polygon)?;
    let is_shared = |point: DVec2| {
        let first = sorted.partition_point(|&other| left_to_right(other, point).is_lt());
        sorted.get(first + 1) == Some(&point)
    };
    let mut simplified = Polygon::new();
    for ring in polygon {
        let at = |index: usize| ring[index % ring.len()];
        let is_needed = |&index: &usize| {
            (at(index) - at(index - 1)).perp_dot(at(index + 1) - at(index)) != 0.0 || is_shared(at(index))
        };
        simplified.try_push(try_collect((1..=ring.len()).filter(is_needed).map(at))?)?;
    }
    Ok(simplified)
}

//! Triangles and convex parts of polygons, over the `i_triangle` crate.
//!
//! Triangles come from a monotone sweep, unless `ears` has a quicker answer. For convex parts they are made
//! Delaunay, which avoids thin ones, and then merged while they stay convex (the Hertel-Mehlhorn method).

use i_overlay::core::overlay::IntOverlayOptions;
use i_triangle::advanced::convex::ConvexSplitStrategy;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::boolean::{FillRule, Operation, run_overlay};
use super::budget::{reserve_for_edges, reserve_for_segments};
use super::ears::clip_ears;
use super::input::ClipInput;
use super::merge::{curve_tolerance, merged};
use super::restore::{GridPolygon, has_clearance};
use super::ring::{self, Polygon, Ring, point_count};
use super::union::Seams;
use crate::geometry::Aabb;
use crate::memory::{Fallible, TryGrow, try_collect, try_extend_from_slice};
use crate::shape::PlacedShape;
use crate::{DVec2, Error};

/// In pixels. Physics engines weld points that are closer than 2.5 mm, which is this at 100 px to the metre.
const MIN_CONVEX_EDGE: f64 = 0.25;
/// In pixels. Those engines refuse a part with next to no area, so a part that is thinner than this is left
/// out.
const MIN_CONVEX_THICKNESS: f64 = 0.02;

/// Triangles, as a graphics API takes them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TriangleMesh {
    /// The corners of the triangles.
    pub vertices: Vec<DVec2>,
    /// Three indices into `vertices` for each triangle, in the order that gives it a positive area.
    pub indices: Vec<u32>,
}

impl TriangleMesh {
    fn append(&mut self, vertices: Vec<DVec2>, indices: Vec<u32>) -> Fallible {
        if self.vertices.is_empty() {
            *self = Self { vertices, indices };
            return Ok(());
        }
        let first = self.vertices.len() as u32;
        self.indices.try_grow(indices.len())?;
        self.indices.extend(indices.iter().map(|index| first + index));
        try_extend_from_slice(&mut self.vertices, &vertices)
    }
}

/// The triangles of a shape in its local space, or of what it has in `window`.
pub(crate) fn triangles(shape: &PlacedShape, window: Option<&Aabb>) -> Result<TriangleMesh, Error> {
    let mut mesh = TriangleMesh::default();
    for mut polygon in merged(&shape.posed.shape, curve_tolerance(&shape.posed.basis), window, Seams::Kept)? {
        if let [ring] = &mut polygon[..]
            && let Some(indices) = clip_ears(ring)?
        {
            mesh.append(std::mem::take(ring), indices)?;
            continue;
        }
        let (rounded, input) = round(&polygon)?;
        for polygon in &rounded {
            reserve_for_segments(point_count(polygon))?;
            let triangulation = polygon.uncheck_triangulate();
            let indices = triangulation.triangle_indices::<u32>();
            let vertices = try_collect(triangulation.points().iter().map(|&point| input.unround(point)))?;
            mesh.append(vertices, indices)?;
        }
    }
    Ok(mesh)
}

/// Convex polygons of at most `max_points` points that tile a shape, in its local space.
pub(crate) fn convex_parts(shape: &PlacedShape, max_points: usize) -> Result<Vec<Ring>, Error> {
    // A shape that is drawn enlarged keeps finer detail.
    let pixel = shape.posed.basis.stretch().max(1.0).recip();
    let mut parts = Vec::new();
    for polygon in merged(&shape.posed.shape, curve_tolerance(&shape.posed.basis), None, Seams::Kept)? {
        let (rounded, input) = round(&polygon)?;
        for polygon in &rounded {
            reserve_for_segments(point_count(polygon))?;
            let triangulation = polygon.uncheck_triangulate().into_delaunay();
            for part in triangulation
                .to_convex_polygons_with_max_vertices(max_points, ConvexSplitStrategy::EarClipping)
            {
                let mut part = try_collect(part.iter().map(|&point| input.unround(point)))?;
                drop_weak_corners(&mut part, pixel);
                if part.len() >= 3 {
                    parts.try_push(part)?;
                }
            }
        }
    }
    Ok(parts)
}

/// Drops the corners of a convex ring that a physics engine would weld or take to be straight.
fn drop_weak_corners(ring: &mut Ring, pixel: f64) {
    while ring.len() >= 3 {
        let at = |index: usize| ring[index % ring.len()];
        let twice_area = |index: usize| (at(index + 1) - at(index)).perp_dot(at(index + 2) - at(index));
        let is_weak = |&index: &usize| {
            let (before, corner, after) = (at(index), at(index + 1), at(index + 2));
            before.distance(corner).min(corner.distance(after)) <= MIN_CONVEX_EDGE * pixel
                || twice_area(index) <= MIN_CONVEX_THICKNESS * pixel * before.distance(after)
        };
        // Of the two ends of a short edge, the one whose removal loses less area goes.
        let weakest =
            (0..ring.len()).filter(is_weak).min_by(|&a, &b| twice_area(a).total_cmp(&twice_area(b)));
        let Some(index) = weakest else { return };
        ring.remove((index + 1) % ring.len());
    }
}

/// A polygon as valid polygons on a grid, which the triangulator needs, and the way back to its coordinates.
fn round(polygon: &Polygon) -> Result<(Vec<GridPolygon>, ClipInput), Error> {
    let input = ClipInput::new(ring::all_edges(polygon)?, &ring::bounds(polygon))?;
    let grid = input.grid;
    let rounded = if has_clearance(&input.edges, &grid) {
        let mut rings = GridPolygon::new();
        for ring in polygon {
            rings.try_push(try_collect(ring.iter().map(|&point| grid.round(point)))?)?;
        }
        try_collect([rings])?
    } else {
        reserve_for_edges(&input.edges)?;
        run_overlay(
            polygon,
            Operation::Union,
            &[],
            FillRule::NonZero,
            &grid,
            IntOverlayOptions::keep_output_points(),
        )
    };
    Ok((rounded, input))
}

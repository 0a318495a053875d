//! Slices a polygon along a polyline.
//!
//! The general method subtracts a hairline, a few steps of the grid wide, so that the pieces fall apart. It
//! then moves their points back onto the line, which closes the gap and any slit that parted nothing.

use super::boolean::{Operation, connected_pieces};
use super::grid::Grid;
use super::input::{IndexedEdges, is_near};
use super::restore::is_well_apart;
use super::ring::{self, Polygon, Ring};
use super::weiler_atherton::slice_by_segment;
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::memory::{TryGrow, try_collect};
use crate::{Cause, DVec2, Error, Shape};

/// Half the width of the hairline, in steps of the grid. It is too wide for rounding to close.
const HALF_WIDTH: f64 = 4.0;

/// The pieces into which a polyline cuts a valid polygon. A stretch of the line that parts nothing leaves no
/// trace, so if no stretch does, the one piece is the polygon. `bounds` is the polygon's box.
pub(super) fn slice(polygon: &[Ring], bounds: &Aabb, line: &[DVec2]) -> Result<Vec<Polygon>, Error> {
    // The fast path cannot take a hole that touches another ring.
    if let [a, b] = *line
        && (polygon.len() == 1 || is_well_apart(polygon)?)
        && let Some(pieces) = slice_by_segment(polygon, bounds, Segment::new(a, b))?
    {
        return Ok(pieces);
    }
    slice_by_hairline(polygon, line)
}

pub(super) fn slice_by_hairline(polygon: &[Ring], line: &[DVec2]) -> Result<Vec<Polygon>, Error> {
    // Only the part of the line that is near the polygon matters, and the rest would make the grid coarse.
    let bounds = ring::bounds(polygon);
    let bounds = bounds.inflated(bounds.size().max_element() / 8.0);
    let half_width = HALF_WIDTH * Grid::covering(&bounds).step();
    let mut edges = ring::all_edges(polygon)?;
    let mut strips = Vec::new();
    for ends in line.windows(2).filter(|ends| ends[0] != ends[1]) {
        if let Some(segment) = part_inside(&Segment::new(ends[0], ends[1]), &bounds) {
            let along = normalize_or_zero(ends[1] - ends[0]) * half_width;
            let (start, end) = (segment.a - along, segment.b + along);
            strips.try_push(try_collect([
                start - along.perp(),
                end - along.perp(),
                end + along.perp(),
                start + along.perp(),
            ])?)?;
            edges.try_push(segment)?;
        }
    }
    let mut pieces = connected_pieces(polygon, Operation::Difference, &strips)?;
    let edges = IndexedEdges::new(edges, &bounds)?;
    for piece in &mut pieces {
        let mut closed = Polygon::new();
        for ring in &*piece {
            closed.try_push(try_collect(ring.iter().map(|&point| snap(point, &edges, 3.0 * half_width)))?)?;
        }
        // In the rare case that the closed piece is no valid polygon, the hairline stays open.
        if let Some(closed) = cleaned(&closed)? {
            *piece = closed;
        }
    }
    Ok(pieces)
}

/// The nearest end or crossing of the edges that pass within `distance` of the point.
fn snap(point: DVec2, edges: &IndexedEdges, distance: f64) -> DVec2 {
    let ends = edges.near(point, distance).flat_map(|edge| [edge.a, edge.b]);
    let nearest = |a: &DVec2, b: &DVec2| a.distance_squared(point).total_cmp(&b.distance_squared(point));
    let nearest_end = ends.min_by(nearest);
    if let Some(end) = nearest_end.filter(|end| end.distance(point) <= distance) {
        return end;
    }
    // Edges that meet at a shallow angle do so far from the point, but it only has to slide along them.
    let meetings = edges.near(point, distance).enumerate().flat_map(|(index, edge)| {
        edges.near(point, distance).take(index).filter_map(|other| meeting(edge, other, distance))
    });
    meetings.min_by(nearest).unwrap_or(point)
}

/// An end of one segment that is within `distance` of the other, or else the point where they cross.
fn meeting(a: &Segment, b: &Segment, distance: f64) -> Option<DVec2> {
    let ends = [(a.a, b), (a.b, b), (b.a, a), (b.b, a)];
    let touch = ends.into_iter().find(|&(end, other)| is_near(end, other, distance));
    touch.map(|(end, _)| end).or_else(|| a.crosses(b).then(|| a.crossing(b)))
}

/// The rings without their slits and spikes, with the outline first. `None` unless they make one valid
/// polygon.
fn cleaned(rings: &[Ring]) -> Result<Option<Polygon>, Error> {
    let shape = match Shape::of_clipped(rings, true) {
        Ok(shape) => shape,
        Err(error) if error.cause() == Cause::OutOfMemory => return Err(error),
        Err(_) => return Ok(None),
    };
    let mut rings = ring::of_polygons([&shape])?;
    let mut outlines = (0..rings.len()).filter(|&index| ring::ring_area(&rings[index]) > 0.0);
    let (Some(outline), None) = (outlines.next(), outlines.next()) else { return Ok(None) };
    rings.swap(0, outline);
    Ok(Some(rings))
}

/// The part of a segment that lies in a box, by the Liang-Barsky method.
fn part_inside(segment: &Segment, bounds: &Aabb) -> Option<Segment> {
    if !bounds.touches(&segment.bounds()) {
        return None;
    }
    let mut entry = 0.0_f64;
    let mut exit = 1.0_f64;
    for axis in (0..2).filter(|&axis| segment.a[axis] != segment.b[axis]) {
        let fraction = |corner: DVec2| (corner[axis] - segment.a[axis]) / segment.direction()[axis];
        entry = entry.max(fraction(bounds.min).min(fraction(bounds.max)));
        exit = exit.min(fraction(bounds.min).max(fraction(bounds.max)));
    }
    let end = if exit < 1.0 { segment.at(exit) } else { segment.b };
    (entry < exit).then(|| Segment::new(bounds.closest_to(segment.at(entry)), bounds.closest_to(end)))
}

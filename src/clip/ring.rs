//! Rings as plain lists of points, and their measures.

use crate::geometry::{Aabb, Segment, Side};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::shape::Moments;
use crate::{DVec2, Shape};

/// A closed outline. The last point joins the first, and does not repeat it.
pub type Ring = Vec<DVec2>;

/// One connected piece: its outline, whose [`area`] is positive, and then its holes, whose areas are
/// negative.
pub type Polygon = Vec<Ring>;

/// The edge that ends at each point.
#[inline]
pub(super) fn edges(ring: &[DVec2]) -> impl Iterator<Item = Segment> {
    let mut start = ring.last().copied().unwrap_or_default();
    ring.iter().map(move |&end| Segment::new(std::mem::replace(&mut start, end), end))
}

/// The rings of shapes that are each a single polygon.
pub(super) fn of_polygons<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Fallible<Vec<Ring>> {
    let mut rings = Vec::new();
    for part in shapes.into_iter().filter_map(Shape::only_part) {
        for range in part.rings() {
            let mut ring = Ring::new();
            ring.try_grow(range.len())?;
            ring.extend(part.vertices[range].iter().map(|vertex| vertex.point));
            rings.try_push(ring)?;
        }
    }
    Ok(rings)
}

/// How many times a ring winds counter-clockwise round a point that is not on it.
pub(super) fn winding_number(ring: &[DVec2], point: DVec2) -> i32 {
    let crossing = |edge: Segment| match (edge.a.y <= point.y, edge.b.y <= point.y) {
        (true, false) if edge.side(point) == Side::Left => 1,
        (false, true) if edge.side(point) == Side::Right => -1,
        _ => 0,
    };
    edges(ring).map(crossing).sum()
}

pub(super) fn contains(ring: &[DVec2], point: DVec2) -> bool {
    winding_number(ring, point) != 0
}

pub(super) fn bounds<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Aabb {
    rings.into_iter().fold(Aabb::EMPTY, |bounds, ring| bounds.union(&Aabb::of_points(ring)))
}

pub(super) fn point_count<Point>(rings: &[Vec<Point>]) -> usize {
    rings.iter().map(Vec::len).sum()
}

pub(super) fn try_clone(rings: &[Ring]) -> Fallible<Vec<Ring>> {
    let mut copies = Vec::new();
    for ring in rings {
        copies.try_push(try_collect(ring.iter().copied())?)?;
    }
    Ok(copies)
}

/// The box that a ring outlines, if it is just the four corners of one.
pub(super) fn as_box(ring: &[DVec2]) -> Option<Aabb> {
    let [a, b, c, d] = *ring else { return None };
    let is_box = (b, d) == (a.with_x(c.x), a.with_y(c.y)) || (d, b) == (a.with_x(c.x), a.with_y(c.y));
    (is_box && a.x != c.x && a.y != c.y).then(|| Aabb::spanning(a, c))
}

pub(crate) fn polygon_moments(polygon: &[Ring]) -> Moments {
    polygon.iter().map(|ring| moments(edges(ring))).sum()
}

/// The moments of the area that closed rings enclose, from all their edges in any order.
pub(super) fn moments(edges: impl Iterator<Item = Segment>) -> Moments {
    let mut origin = None;
    let mut twice_area = 0.0;
    let mut weighted = DVec2::ZERO;
    for edge in edges {
        // Each edge makes a triangle with the first point.
        let Segment { a, b } = edge.translated(-*origin.get_or_insert(edge.a));
        twice_area += a.perp_dot(b);
        weighted += (a + b) * a.perp_dot(b);
    }
    let area = twice_area * 0.5;
    Moments { area, first: weighted / 6.0 + origin.unwrap_or_default() * area }
}

/// The sum of the rings' signed areas, by the shoelace formula. For a [`Polygon`] that is its area.
pub fn area(rings: &[Ring]) -> f64 {
    rings.iter().fold(0.0, |sum, ring| sum + ring_area(ring))
}

pub(super) fn ring_area(ring: &[DVec2]) -> f64 {
    // Measuring from one of its own points keeps a small ring accurate far from the origin.
    ring.windows(2).fold(0.0, |sum, ends| sum + (ends[0] - ring[0]).perp_dot(ends[1] - ring[0])) * 0.5
}

pub(super) fn all_edges<'a>(rings: impl IntoIterator<Item = &'a Ring> + Clone) -> Fallible<Vec<Segment>> {
    let mut all = Vec::new();
    all.try_grow(rings.clone().into_iter().map(Vec::len).sum())?;
    for ring in rings {
        all.extend(edges(ring));
    }
    Ok(all)
}

//! Rings as plain lists of points, and their measures.

use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::shape::Moments;

/// A closed outline. The last point joins the first, and does not repeat it.
pub type Ring = Vec<DVec2>;

/// One connected piece: its outline, whose [`area`] is positive, and then its holes, whose areas are
/// negative.
pub type Polygon = Vec<Ring>;

pub(super) fn edges(ring: &[DVec2]) -> impl Iterator<Item = Segment> {
    let starts = ring.last().into_iter().chain(ring);
    starts.zip(ring).map(|(&start, &end)| Segment::new(start, end))
}

pub(super) fn bounds<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Aabb {
    rings.into_iter().fold(Aabb::EMPTY, |bounds, ring| bounds.union(&Aabb::of_points(ring)))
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

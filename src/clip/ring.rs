//! Rings as plain lists of points, and their measures.

use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};

/// A closed outline. The last point joins the first, and does not repeat it.
pub type Ring = Vec<DVec2>;

/// One connected piece: its outline, whose [`area`] is positive, and then its holes, whose areas are negative.
pub type Polygon = Vec<Ring>;

pub(super) fn edges(ring: &[DVec2]) -> impl Iterator<Item = Segment> {
    let starts = ring.last().into_iter().chain(ring);
    starts.zip(ring).map(|(&start, &end)| Segment::new(start, end))
}

pub(super) fn bounds<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Aabb {
    rings.into_iter().flatten().fold(Aabb::EMPTY, |bounds, &point| bounds.union(&Aabb::at(point)))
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

//! Point location: whether a point is inside a part, on its boundary or outside. Exact.

use std::cmp::Ordering;

use crate::DVec2;
use crate::geometry::{Aabb, Radii, Side, compare_distance};
use crate::shape::{PartKind, PlacedPart};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::query) enum Location {
    Inside,
    Boundary,
    Outside,
}

pub(in crate::query) fn locate(part: &PlacedPart, point: DVec2) -> Location {
    if !part.bounds.contains(point) {
        return Location::Outside;
    }
    match part.kind {
        PartKind::Area => locate_in_area(part, point),
        PartKind::Line if part.edges_near(&Aabb::at(point)).any(|i| part.edge(i).contains(point)) => {
            Location::Boundary
        }
        PartKind::Line => Location::Outside,
        PartKind::Round => match compare_distance(point, &part.edge(0), Radii(part.radius, 0.0)) {
            Ordering::Less => Location::Inside,
            Ordering::Equal => Location::Boundary,
            Ordering::Greater => Location::Outside,
        },
    }
}

/// The crossing number test: the point is inside if a ray from it crosses an odd number of edges.
fn locate_in_area(part: &PlacedPart, point: DVec2) -> Location {
    let (ray, edges) = part.crossing_ray(point);
    let mut inside = false;
    for index in edges {
        let edge = part.edge(index);
        let (from, to) = (ray.side(edge.a), ray.side(edge.b));
        if from == to && from != Side::On {
            continue;
        }
        // An edge counts if it crosses ahead of the point. A vertex on the ray's line counts as to its right.
        match edge.side(point) {
            Side::On if edge.bounds().contains(point) => return Location::Boundary,
            Side::Left => inside ^= to == Side::Left,
            Side::Right => inside ^= from == Side::Left,
            Side::On => {}
        }
    }
    if inside { Location::Inside } else { Location::Outside }
}

/// A vertex of either part that is strictly inside the other part, where that is an area. Only one vertex of
/// each ring is tried, which is enough if the outlines do not cross.
pub(in crate::query) fn enclosed_vertex(a: &PlacedPart, b: &PlacedPart) -> Option<DVec2> {
    let vertex_inside = |outer: &PlacedPart, inner: &PlacedPart| {
        if !outer.kind.is_area() {
            return None;
        }
        inner
            .rings()
            .map(|ring| inner.point(ring.start))
            .find(|&point| locate(outer, point) == Location::Inside)
    };
    vertex_inside(a, b).or_else(|| vertex_inside(b, a))
}

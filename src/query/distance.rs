//! The distance and the nearest points between two whole shapes, or between a shape and a point.
//!
//! The method is branch and bound over the indexes of the shapes, so a tile map costs only its nearest tiles.

use std::cell::Cell;

use super::closed_form::circle::Circle;
use super::dispatch;
use super::general::nearest::{NearestEdges, nearest_edge, nearest_edges};
use super::overlap::{contains_point, overlaps};
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, Segment, normalize_or_zero, opposing_normal};
use crate::shape::{PlacedPart, PlacedShape, Primitive};

/// Where two shapes that do not overlap are nearest to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoints {
    /// On the outline of the first shape.
    pub point: DVec2,
    /// On the outline of the second shape.
    pub other_point: DVec2,
    /// The gap, which is exactly 0 if the shapes touch.
    pub distance: f64,
}

/// The nearest part of each of two shapes.
pub(crate) struct NearestParts<'a> {
    pub parts: [PlacedPart<'a>; 2],
    pub gap: f64,
}

/// The distance between the shapes, or `None` if it is over `limit`. Shapes that overlap or touch give 0.
pub(crate) fn distance(a: &PlacedShape, b: &PlacedShape, limit: f64) -> Option<f64> {
    if a.primitive() == Primitive::Circle && b.primitive() == Primitive::Circle {
        Some(Circle::of_shape(a).gap(&Circle::of_shape(b))).filter(|&gap| gap <= limit)
    } else if overlaps(a, b) {
        Some(0.0)
    } else {
        nearest_parts(a, b, limit).map(|nearest| nearest.gap)
    }
}

/// For shapes that do not overlap. `None` if their gap is over `limit`, or if one has no parts.
pub(crate) fn nearest_parts<'a>(
    a: &PlacedShape<'a>,
    b: &PlacedShape<'a>,
    limit: f64,
) -> Option<NearestParts<'a>> {
    if let (Some(a), Some(b)) = (a.only_part(), b.only_part()) {
        let gap = dispatch::gap(&a, &b, limit + MARGIN).filter(|&gap| gap <= limit)?;
        return Some(NearestParts { parts: [a, b], gap });
    }
    // The parts of the smaller shape are looked up in the index of the larger.
    let is_swapped = a.posed.radius > b.posed.radius;
    let (small, large) = if is_swapped { (b, a) } else { (a, b) };
    let max_gap = Cell::new(limit + MARGIN);
    let gap_if_nearer =
        |a: &Aabb, b: &Aabb| Some(a.gap(b)).filter(|&gap| gap < max_gap.get()).unwrap_or(f64::INFINITY);
    let mut nearest = None;
    small.best_first(&|bounds| gap_if_nearer(bounds, &large.bounds()), &mut |small_part| {
        large.best_first(&|bounds| gap_if_nearer(bounds, &small_part.bounds), &mut |large_part| {
            if let Some(gap) =
                dispatch::gap(small_part, large_part, max_gap.get()).filter(|&gap| gap < max_gap.get())
            {
                max_gap.set(gap);
                let parts = if is_swapped { [*large_part, *small_part] } else { [*small_part, *large_part] };
                nearest = Some(NearestParts { parts, gap });
            }
            max_gap.get()
        });
        max_gap.get()
    });
    nearest.filter(|nearest| nearest.gap <= limit)
}

impl NearestParts<'_> {
    pub fn closest_points(&self) -> ClosestPoints {
        let [a, b] = &self.parts;
        let link = self.nearest_edges().link;
        let direction = normalize_or_zero(link.direction());
        let point = link.a + direction * a.radius;
        let other_point = if self.gap == 0.0 { point } else { link.b - direction * b.radius };
        ClosestPoints { point, other_point, distance: self.gap }
    }

    /// The unit vector that leads from the second part towards the first, even if they touch.
    pub fn normal(&self) -> DVec2 {
        let [a, b] = &self.parts;
        let NearestEdges { edges: [a_edge, b_edge], link, distance } = self.nearest_edges();
        if distance > SKIN {
            return normalize_or_zero(-link.direction());
        }
        // Where a vertex touches the middle of an edge, the normal is that edge's. A polyline has two sides.
        let apart = a.bounds.centre() - b.bounds.centre();
        let is_in_middle = |edge: &Segment| edge.a.distance(link.a) > SKIN && edge.b.distance(link.a) > SKIN;
        let (part, normal) = if is_in_middle(&b_edge) {
            (b, b_edge.normal())
        } else if is_in_middle(&a_edge) {
            (a, -a_edge.normal())
        } else {
            return opposing_normal(-apart);
        };
        if part.kind.is_line() && normal.dot(apart) < 0.0 { -normal } else { normal }
    }

    fn nearest_edges(&self) -> NearestEdges {
        let [a, b] = &self.parts;
        nearest_edges(a, b, f64::INFINITY).expect("every part has an edge")
    }
}

/// The point of the shape that is nearest to `point`. `None` for an empty tile map.
pub(crate) fn nearest_point(shape: &PlacedShape, point: DVec2) -> Option<DVec2> {
    if contains_point(shape, point, true) {
        return Some(point);
    }
    let mut least_distance = f64::INFINITY;
    let mut found = None;
    shape.best_first(&|bounds| bounds.closest_to(point).distance(point), &mut |part| {
        if let Some(nearest) = nearest_edge(point, part, least_distance + part.radius) {
            least_distance = nearest.distance - part.radius;
            found = Some(nearest.link.b - normalize_or_zero(nearest.link.direction()) * part.radius);
        }
        least_distance
    });
    found
}

//! Distances and extents of whole shapes, and the contact point of two shapes that already overlap.

use std::cell::Cell;

use super::closed_form::circle::Circle;
use super::dispatch;
use super::general::nearest::{NearestEdges, nearest_edge, nearest_edges};
use super::general::point::enclosed_vertex;
use super::impact::Impact;
use super::overlap::{any_part_pair, contains_point, overlaps, parts_hit};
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
///
/// The method is branch and bound over the indexes of both shapes, so a tile map costs only its nearest
/// tiles.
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

/// The impact of shapes that overlap from the start.
pub(crate) fn initial_overlap_impact(mover: &PlacedShape, motion: DVec2, other: &PlacedShape) -> Impact {
    let approach =
        if motion == DVec2::ZERO { other.bounds().centre() - mover.bounds().centre() } else { motion };
    let mut part = u32::MAX;
    parts_hit(other, mover, &mut |index| {
        part = part.min(index);
        part == 0
    });
    let part = if part == u32::MAX { 0 } else { part };
    Impact { time: 0.0, point: shared_point(mover, other), normal: opposing_normal(approach), part }
}

/// As `initial_overlap_impact`, for two overlapping circles that do not move.
pub(crate) fn impact_of_circles(mover: &Circle, other: &Circle) -> Impact {
    let approach = other.centre - mover.centre;
    Impact::new(
        0.0,
        mover.centre + approach * (mover.radius / (mover.radius + other.radius)),
        opposing_normal(approach),
    )
}

/// A point that lies in both shapes. If no two parts overlap, as with a polyline in a seam, it is the centre
/// of the intersection of the shapes' boxes.
fn shared_point(a: &PlacedShape, b: &PlacedShape) -> DVec2 {
    let mut point = a.bounds().intersection(&b.bounds()).centre();
    any_part_pair(a, b, &mut |a, b| {
        if !dispatch::overlaps(a, b) {
            return false;
        }
        let radii = a.radius + b.radius;
        let where_outlines_meet = nearest_edges(a, b, radii + MARGIN)
            .map(|nearest| nearest.link.at(if radii > 0.0 { a.radius / radii } else { 0.0 }));
        point = where_outlines_meet.or_else(|| enclosed_vertex(a, b)).unwrap_or(point);
        true
    });
    point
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

/// The smallest box round the shape, which is empty for an empty tile map.
pub(crate) fn tight_bounds(shape: &PlacedShape) -> Aabb {
    if let Some(part) = shape.only_part() {
        return part_bounds(&part);
    }
    let side = |cost: fn(&Aabb) -> f64| least_over_parts(shape, &cost, &|part| cost(&part_bounds(part)));
    Aabb {
        min: DVec2::new(side(|bounds| bounds.min.x), side(|bounds| bounds.min.y)),
        max: -DVec2::new(side(|bounds| -bounds.max.x), side(|bounds| -bounds.max.y)),
    }
}

fn part_bounds(part: &PlacedPart) -> Aabb {
    if part.is_box {
        return part.bounds;
    }
    let points = (0..part.len()).map(|index| Aabb::at(part.point(index)));
    points.fold(Aabb::EMPTY, |bounds, point| bounds.union(&point)).inflated(part.radius)
}

/// The support function: the greatest dot product of a point of the shape with a unit vector.
pub(crate) fn extent_along(shape: &PlacedShape, direction: DVec2) -> f64 {
    let box_extent =
        |bounds: &Aabb| (bounds.min * direction).max(bounds.max * direction).element_sum() + MARGIN;
    -least_over_parts(shape, &|bounds| -box_extent(bounds), &|part| -part.extent_along(direction))
}

/// The least cost of any part, by branch and bound. Infinite if the shape has no parts.
fn least_over_parts(
    shape: &PlacedShape,
    lower_bound: &dyn Fn(&Aabb) -> f64,
    cost: &dyn Fn(&PlacedPart) -> f64,
) -> f64 {
    if let Some(part) = shape.only_part() {
        return cost(&part);
    }
    let mut least = f64::INFINITY;
    shape.best_first(lower_bound, &mut |part| {
        least = least.min(cost(part));
        least
    });
    least
}

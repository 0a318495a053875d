//! How far a whole shape reaches: its tight bounds and its support function. A shape of many parts is
//! searched by branch and bound, so a tile map costs only its outermost tiles.

use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::tolerance::MARGIN;
use crate::shape::{PlacedPart, PlacedShape};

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

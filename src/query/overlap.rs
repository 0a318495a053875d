//! Whether the interior of a whole shape overlaps another shape, a box or a point. Exact, with no tolerance.
//!
//! Two shapes overlap if any of their parts do, or if a polyline of one lies in a seam of the other.

use super::closed_form::circle::Circle;
use super::closed_form::outline;
use super::general::overlap::part_touches_box;
use super::general::point::{Location, locate};
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, SweptAabb};
use crate::shape::{Parts, PlacedPart, PlacedShape, Primitive};

pub(crate) fn overlaps(a: &PlacedShape, b: &PlacedShape) -> bool {
    match (a.primitive(), b.primitive()) {
        (_, Primitive::Box) => overlaps_box(a, &b.bounds()),
        (Primitive::Box, _) => overlaps_box(b, &a.bounds()),
        (Primitive::Circle, Primitive::Circle) => Circle::of_shape(a).overlaps(&Circle::of_shape(b)),
        (Primitive::Other, _) | (_, Primitive::Other) => outlines_overlap(a, b),
    }
}

fn outlines_overlap(a: &PlacedShape, b: &PlacedShape) -> bool {
    if !a.bounds().touches(&b.bounds()) {
        return false;
    }
    // Two small outlines are common enough to skip placing their parts.
    if let (Some(one), Some(other)) = (a.posed.shape.only_part(), b.posed.shape.only_part())
        && one.kind.is_area()
        && one.is_small()
        && outline::is_small_outline(other)
        && let Some(answer) = outline::overlaps(one, &a.transform(), other, &b.transform())
    {
        return answer;
    }
    any_part_pair(a, b, &mut dispatch::overlaps) || is_in_seam(a, b)
}

/// Whether a polyline of either shape lies in a seam of the other.
pub(crate) fn is_in_seam(a: &PlacedShape, b: &PlacedShape) -> bool {
    any_seam(a, b, &mut |_| true) || any_seam(b, a, &mut |_| true)
}

/// Whether a polyline of `lines` lies in a seam of `shape`, beside a part whose index passes the test.
fn any_seam(shape: &PlacedShape, lines: &PlacedShape, test: &mut dyn FnMut(u32) -> bool) -> bool {
    lines.posed.shape.has_lines()
        && shape.posed.shape.is_composite()
        && lines.any_near(&shape.bounds(), &mut |line| seam::contains_line(shape, line, test))
}

/// Whether the shape has a point strictly inside the box.
pub(crate) fn overlaps_box(shape: &PlacedShape, bounds: &Aabb) -> bool {
    match shape.primitive() {
        Primitive::Box => shape.bounds().overlaps(bounds),
        Primitive::Circle => {
            let circle = Circle::of_shape(shape);
            circle.overlaps(&circle.nearest_point_of(bounds))
        }
        Primitive::Other => {
            let small = shape.posed.shape.only_part().filter(|part| outline::is_small_outline(part));
            let answer = small.and_then(|part| outline::overlaps_box(part, &shape.transform(), bounds));
            answer.unwrap_or_else(|| shape.any_near(bounds, &mut |part| dispatch::overlaps_box(part, bounds)))
        }
    }
}

/// As `overlaps_box`, for a box with no width or no height. Such a box is a segment, and can lie in a seam.
pub(crate) fn overlaps_flat_box(shape: &PlacedShape, bounds: &Aabb) -> bool {
    overlaps_box(shape, bounds)
        || seam::contains_segment(shape, &Segment::new(bounds.min, bounds.max), &mut |_| true)
}

/// Whether the shape and the box share a point, if only on their boundaries. The box may have no area.
pub(crate) fn touches_box(shape: &PlacedShape, bounds: &Aabb) -> bool {
    shape.any_near(bounds, &mut |part| part_touches_box(part, bounds))
}

/// Whether the point is inside a part or in a seam. With `touching`, a point on the boundary counts too.
pub(crate) fn contains_point<'a>(shape: &impl Parts<'a>, point: DVec2, touching: bool) -> bool {
    let mut parts_near = 0;
    let is_in_a_part = shape.any_near(&Aabb::at(point).inflated(MARGIN), &mut |part| {
        parts_near += 1;
        match locate(part, point) {
            Location::Inside => true,
            Location::Boundary => touching,
            Location::Outside => false,
        }
    });
    is_in_a_part || (parts_near > 1 && seam::contains_point(shape, point))
}

/// Gives the test the index of each part of `shape` that overlaps `other`, in no order and perhaps more than
/// once. Returns true as soon as the test does.
pub(crate) fn parts_hit(shape: &PlacedShape, other: &PlacedShape, test: &mut dyn FnMut(u32) -> bool) -> bool {
    let lies_in_seam = |line: &PlacedPart| {
        other.posed.shape.is_composite() && seam::contains_line(other, line, &mut |_| true)
    };
    any_part_pair(shape, other, &mut |part, other_part| {
        dispatch::overlaps(part, other_part) && test(part.index)
    }) || any_seam(shape, other, test)
        || (shape.posed.shape.has_lines()
            && shape.any_near(&other.bounds(), &mut |line| lies_in_seam(line) && test(line.index)))
}

/// Whether any part of `a` and any part of `b` have touching boxes and pass the test.
pub(super) fn any_part_pair(
    a: &PlacedShape,
    b: &PlacedShape,
    test: &mut dyn FnMut(&PlacedPart, &PlacedPart) -> bool,
) -> bool {
    match (a.only_part(), b.only_part()) {
        (Some(first), Some(second)) => first.bounds.touches(&second.bounds) && test(&first, &second),
        (None, Some(second)) => any_part_near(a, &second, &mut |first| test(first, &second)),
        _ => a.any_near(&b.bounds(), &mut |first| any_part_near(b, first, &mut |second| test(first, second))),
    }
}

/// Whether any part of the shape that may touch `part` passes the test.
fn any_part_near(shape: &PlacedShape, part: &PlacedPart, test: &mut dyn FnMut(&PlacedPart) -> bool) -> bool {
    // The box round a long diagonal laser would cover most of a tile map, so such a part is traced as a ray.
    let is_slender =
        |swept_aabb: &SweptAabb| swept_aabb.half.max_element() * 8.0 < swept_aabb.motion.abs().min_element();
    let swept_aabb = if part.is_box || part.is_circle() { None } else { part.swept_aabb() };
    match swept_aabb.filter(is_slender) {
        Some(swept_aabb) => {
            let mut is_found = false;
            shape.along(&swept_aabb, 1.0, &mut |other| {
                is_found = is_found || (other.bounds.touches(&part.bounds) && test(other));
                if is_found { f64::NEG_INFINITY } else { 1.0 }
            });
            is_found
        }
        None => shape.any_near(&part.bounds, &mut |other| test(other)),
    }
}

//! Whether whole shapes hit: whether their insides overlap. Exact, with no tolerance.

use super::closed::circle::Circle;
use super::closed::outline;
use super::general::overlap::part_touches_box;
use super::general::point::{Location, locate};
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, SweptAabb};
use crate::shape::{PartKind, Parts, PlacedPart, PlacedShape, Primitive};

#[inline]
pub(super) fn circle(shape: &PlacedShape) -> Circle {
    Circle { centre: shape.centre(), radius: shape.posed.radius }
}

pub(crate) fn overlaps(a: &PlacedShape, b: &PlacedShape) -> bool {
    match (a.primitive(), b.primitive()) {
        (_, Primitive::Box) => overlaps_box(a, &b.bounds()),
        (Primitive::Box, _) => overlaps_box(b, &a.bounds()),
        (Primitive::Circle, Primitive::Circle) => circle(a).overlaps(&circle(b)),
        (Primitive::Other, _) | (_, Primitive::Other) => outlines_overlap(a, b),
    }
}

fn outlines_overlap(a: &PlacedShape, b: &PlacedShape) -> bool {
    if !a.posed.local_bounds.translated(a.position).touches(&b.posed.local_bounds.translated(b.position)) {
        return false;
    }
    if let (Some(one), Some(other)) = (a.posed.shape.only_part(), b.posed.shape.only_part())
        && one.kind == PartKind::Area
        && one.is_small()
        && outline::is_plain_outline(other)
        && let Some(answer) = outline::overlaps([one, other], [&a.transform(), &b.transform()])
    {
        return answer;
    }
    any_part_pair(a, b, &mut dispatch::overlaps) || is_in_seam(a, b)
}

/// Whether a line of either lies in a seam of the other.
pub(crate) fn is_in_seam(a: &PlacedShape, b: &PlacedShape) -> bool {
    any_seam(a, b, &mut |_| true) || any_seam(b, a, &mut |_| true)
}

/// Stops, with true, at the first part of `shape` that passes the test and has a line of `lines` in a seam.
fn any_seam(shape: &PlacedShape, lines: &PlacedShape, test: &mut dyn FnMut(u32) -> bool) -> bool {
    lines.posed.shape.has_lines()
        && shape.posed.shape.only_part().is_none()
        && lines.any_near(&shape.bounds(), &mut |line| seam::contains_line(shape, line, test))
}

/// Whether the shape has a point strictly inside the box.
pub(crate) fn overlaps_box(shape: &PlacedShape, bounds: &Aabb) -> bool {
    match shape.primitive() {
        Primitive::Box => shape.bounds().overlaps(bounds),
        Primitive::Circle => circle(shape).overlaps(&circle(shape).nearest_of(bounds)),
        Primitive::Other => {
            let plain = shape.posed.shape.only_part().filter(|part| outline::is_plain_outline(part));
            let sure = plain.and_then(|part| outline::overlaps_box(part, &shape.transform(), bounds));
            sure.unwrap_or_else(|| shape.any_near(bounds, &mut |part| dispatch::overlaps_box(part, bounds)))
        }
    }
}

/// For a box with no width or no height, which is a line.
pub(crate) fn overlaps_flat_box(shape: &PlacedShape, bounds: &Aabb) -> bool {
    overlaps_box(shape, bounds)
        || seam::holds_segment(shape, &Segment::new(bounds.min, bounds.max), &mut |_| true)
}

/// Whether the shape and the box share a point, if only on their boundaries. The box may be flat.
pub(crate) fn touches_box(shape: &PlacedShape, bounds: &Aabb) -> bool {
    shape.any_near(bounds, &mut |part| part_touches_box(part, bounds))
}

pub(crate) fn contains_point<'a>(shape: &impl Parts<'a>, point: DVec2, touching: bool) -> bool {
    let mut parts_near = 0;
    let is_held = shape.any_near(&Aabb::at(point).inflated(MARGIN), &mut |part| {
        parts_near += 1;
        match locate(part, point) {
            Location::Inside => true,
            Location::Boundary => touching,
            Location::Outside => false,
        }
    });
    is_held || (parts_near > 1 && seam::contains_point(shape, point))
}

/// Visits the index of each part of `shape` that `other` hits, in no order and perhaps more than once. Stops,
/// with true, at the first that passes the test.
pub(crate) fn parts_hit(shape: &PlacedShape, other: &PlacedShape, test: &mut dyn FnMut(u32) -> bool) -> bool {
    let lies_in_seam = |line: &PlacedPart| {
        other.posed.shape.only_part().is_none() && seam::contains_line(other, line, &mut |_| true)
    };
    any_part_pair(shape, other, &mut |own, theirs| dispatch::overlaps(own, theirs) && test(own.index))
        || any_seam(shape, other, test)
        || (shape.posed.shape.has_lines()
            && shape.any_near(&other.bounds(), &mut |line| lies_in_seam(line) && test(line.index)))
}

/// Stops, with true, at the first pair of parts that are near each other and pass the test.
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

fn any_part_near(shape: &PlacedShape, part: &PlacedPart, test: &mut dyn FnMut(&PlacedPart) -> bool) -> bool {
    // The box round a slanting laser would take in most of a tile map.
    let is_slender =
        |swept_aabb: &SweptAabb| swept_aabb.half.max_element() * 8.0 < swept_aabb.motion.abs().min_element();
    match (!part.is_box && part.len() > 1).then(|| part.swept_aabb()).flatten().filter(is_slender) {
        Some(swept_aabb) => {
            let mut has_passed = false;
            shape.along(&swept_aabb, 1.0, &mut |other| {
                has_passed = has_passed || (other.bounds.touches(&part.bounds) && test(other));
                if has_passed { f64::NEG_INFINITY } else { 1.0 }
            });
            has_passed
        }
        None => shape.any_near(&part.bounds, &mut |other| test(other)),
    }
}

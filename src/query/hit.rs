//! Whether whole shapes hit: whether their insides overlap. Exact, with no tolerance.

use super::closed::circle::Circle;
use super::closed::outline;
use super::general::overlap::part_touches_box;
use super::general::point::{Location, locate};
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, Beam, Segment};
use crate::shape::{Form, Kind, Parts, Placed, PlacedPart};

#[inline(always)]
pub(super) fn circle(shape: &Placed) -> Circle {
    Circle { centre: shape.centre(), radius: shape.posed.radius }
}

#[inline(never)]
pub(crate) fn overlaps(a: &Placed, b: &Placed) -> bool {
    match (a.form(), b.form()) {
        (_, Form::Box) => overlaps_box(a, &b.bounds()),
        (Form::Box, _) => overlaps_box(b, &a.bounds()),
        (Form::Circle, Form::Circle) => circle(a).overlaps(&circle(b)),
        (Form::Other, _) | (_, Form::Other) => outlines_overlap(a, b),
    }
}

#[inline(never)]
fn outlines_overlap(a: &Placed, b: &Placed) -> bool {
    if !a.posed.reach.moved(a.position).touches(&b.posed.reach.moved(b.position)) {
        return false;
    }
    if let (Some(one), Some(other)) = (a.posed.shape.only_part(), b.posed.shape.only_part())
        && one.kind == Kind::Area
        && one.is_small()
        && outline::is_plain_outline(other)
        && let Some(answer) = outline::overlaps([one, other], [&a.frame(), &b.frame()])
    {
        return answer;
    }
    any_part_pair(a, b, &mut dispatch::overlaps) || is_in_seam(a, b)
}

/// Whether a line of either lies in a seam of the other.
pub(crate) fn is_in_seam(a: &Placed, b: &Placed) -> bool {
    any_seam(a, b, &mut |_| true) || any_seam(b, a, &mut |_| true)
}

/// Stops, with true, at the first part of `shape` that passes the test and has a line of `lines` in a seam.
fn any_seam(shape: &Placed, lines: &Placed, test: &mut dyn FnMut(u32) -> bool) -> bool {
    lines.posed.shape.has_lines()
        && shape.posed.shape.only_part().is_none()
        && lines.any_near(&shape.bounds(), &mut |line| seam::holds_line(shape, line, test))
}

/// Whether the shape has a point strictly inside the box.
#[inline(never)]
pub(crate) fn overlaps_box(shape: &Placed, bounds: &Aabb) -> bool {
    match shape.form() {
        Form::Box => shape.bounds().overlaps(bounds),
        Form::Circle => circle(shape).overlaps(&circle(shape).nearest_of(bounds)),
        Form::Other => {
            let plain = shape.posed.shape.only_part().filter(|part| outline::is_plain_outline(part));
            let sure = plain.and_then(|part| outline::overlaps_box(part, &shape.frame(), bounds));
            sure.unwrap_or_else(|| shape.any_near(bounds, &mut |part| dispatch::overlaps_box(part, bounds)))
        }
    }
}

/// For a box with no width or no height, which is a line.
pub(crate) fn overlaps_flat_box(shape: &Placed, bounds: &Aabb) -> bool {
    overlaps_box(shape, bounds)
        || seam::holds_segment(shape, &Segment::new(bounds.min, bounds.max), &mut |_| true)
}

/// Whether the shape and the box share a point, if only on their boundaries. The box may be flat.
pub(crate) fn touches_box(shape: &Placed, bounds: &Aabb) -> bool {
    shape.any_near(bounds, &mut |part| part_touches_box(part, bounds))
}

pub(crate) fn holds_point<'a>(shape: &impl Parts<'a>, point: DVec2, touching: bool) -> bool {
    let mut parts_near = 0;
    let is_held = shape.any_near(&Aabb::at(point).grown(SLACK), &mut |part| {
        parts_near += 1;
        match locate(part, point) {
            Location::Inside => true,
            Location::Boundary => touching,
            Location::Outside => false,
        }
    });
    is_held || (parts_near > 1 && seam::holds_point(shape, point))
}

/// Visits the index of each part of `shape` that `other` hits, in no order and perhaps more than once. Stops,
/// with true, at the first that passes the test.
pub(crate) fn parts_hit(shape: &Placed, other: &Placed, test: &mut dyn FnMut(u32) -> bool) -> bool {
    let lies_in_seam = |line: &PlacedPart| {
        other.posed.shape.only_part().is_none() && seam::holds_line(other, line, &mut |_| true)
    };
    any_part_pair(shape, other, &mut |own, theirs| dispatch::overlaps(own, theirs) && test(own.index))
        || any_seam(shape, other, test)
        || (shape.posed.shape.has_lines()
            && shape.any_near(&other.bounds(), &mut |line| lies_in_seam(line) && test(line.index)))
}

/// Stops, with true, at the first pair of parts that are near each other and pass the test.
pub(super) fn any_part_pair(
    a: &Placed,
    b: &Placed,
    test: &mut dyn FnMut(&PlacedPart, &PlacedPart) -> bool,
) -> bool {
    match (a.only_part(), b.only_part()) {
        (Some(first), Some(second)) => first.bounds.touches(&second.bounds) && test(&first, &second),
        (None, Some(second)) => any_part_near(a, &second, &mut |first| test(first, &second)),
        _ => a.any_near(&b.bounds(), &mut |first| any_part_near(b, first, &mut |second| test(first, second))),
    }
}

fn any_part_near(shape: &Placed, part: &PlacedPart, test: &mut dyn FnMut(&PlacedPart) -> bool) -> bool {
    // The box round a slanting laser would take in most of a tile map.
    let is_slender = |beam: &Beam| beam.half.max_element() * 8.0 < beam.motion.abs().min_element();
    match (!part.is_box && part.len() > 1).then(|| part.beam()).flatten().filter(is_slender) {
        Some(beam) => {
            let mut has_passed = false;
            shape.along(&beam, 1.0, &mut |other| {
                has_passed = has_passed || (other.bounds.touches(&part.bounds) && test(other));
                if has_passed { f64::NEG_INFINITY } else { 1.0 }
            });
            has_passed
        }
        None => shape.any_near(&part.bounds, &mut |other| test(other)),
    }
}

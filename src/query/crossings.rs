//! The points where the outlines of two whole shapes cross, which are a contact's `points`. They are the
//! intersections of each pair of parts, less those that another part of either shape covers.

use super::curves::any_curve;
use super::general::intersections::{Intersection, any_intersection};
use super::overlap::{any_part_pair, contains_point};
use crate::DVec2;
use crate::geometry::{left_to_right, try_sort_by};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::shape::{PlacedPart, PlacedShape};

/// Two points that are this close differ only by rounding, and are reported once.
const SAME_POINT: f64 = 1e-6;

/// The points are sorted from left to right.
pub(crate) fn crossings(a: &PlacedShape, b: &PlacedShape) -> Fallible<Vec<DVec2>> {
    let mut points = Vec::new();
    out_of_memory_if(any_part_pair(a, b, &mut |first, second| {
        let mut outcome = Ok(());
        let mut add = |point: DVec2| {
            if !is_covered(a, first, point) && !is_covered(b, second, point) {
                outcome = outcome.and(points.try_push(point));
            }
        };
        if first.kind.is_round() {
            add_round_crossings(first, second, &mut add);
        } else if second.kind.is_round() {
            add_round_crossings(second, first, &mut add);
        } else {
            add_straight_crossings(first, second, &mut add);
        }
        outcome.is_err()
    }))?;
    let mut distinct: Vec<DVec2> = Vec::new();
    try_sort_by(&mut points, |&a, &b| left_to_right(a, b))?;
    for point in points {
        // Rounding in x can sort a few other points between two copies of one.
        if !distinct.iter().rev().take(4).any(|kept| kept.distance(point) < SAME_POINT) {
            distinct.try_push(point)?;
        }
    }
    Ok(distinct)
}

/// Whether a point on one part's outline is covered by other parts, and so is not on the shape's outline.
fn is_covered(shape: &PlacedShape, part: &PlacedPart, point: DVec2) -> bool {
    // The four probes are off the axes and the diagonals, so that they do not land on a seam of flush parts.
    let mut step = DVec2::new(3.0, 1.0) * SAME_POINT;
    shape.posed.shape.is_composite()
        && !part.kind.is_line()
        && (0..4).all(|_| {
            step = step.perp();
            contains_point(shape, point + step, false)
        })
}

fn add_straight_crossings(a: &PlacedPart, b: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    // Touching points count only if each part sticks out of the other. Otherwise one part merely rests
    // against the outline of the other from the inside.
    let (mut has_touches, mut a_sticks_out, mut b_sticks_out) = (false, false, false);
    any_intersection(a, b, &mut |found| {
        match found {
            Intersection::Cross(first, second) => {
                add(first.crossing(second));
                (a_sticks_out, b_sticks_out) = (true, true);
            }
            Intersection::Touch(first, second) => {
                a_sticks_out |= b.kind.is_line() || second.outside().is_entered_by(first);
                b_sticks_out |= a.kind.is_line() || first.outside().is_entered_by(second);
                has_touches = true;
            }
        }
        false
    });
    if has_touches && a_sticks_out && b_sticks_out {
        any_intersection(a, b, &mut |found| {
            if let Intersection::Touch(first, second) = found
                && ((a.kind.is_area() && first.is_entered_by(second))
                    || (b.kind.is_area() && second.is_entered_by(first))
                    || (a.kind.is_line() && b.kind.is_line()))
            {
                add(first.at);
            }
            false
        });
    }
}

/// The circles of a capsule run through its interior, and crossings there are left out.
fn add_round_crossings(round: &PlacedPart, other: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    let is_inside = |part: &PlacedPart, point: DVec2| {
        part.kind.is_round() && part.edge(0).closest_to(point).distance(point) <= part.radius - SAME_POINT
    };
    any_curve(round, &round.bounds, &mut |own| {
        any_curve(other, &round.bounds, &mut |curve| {
            own.for_each_crossing(curve, &mut |point| {
                if ![round, other].iter().any(|part| is_inside(part, point)) {
                    add(point);
                }
            });
            false
        })
    });
}

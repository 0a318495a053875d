//! The points where two outlines cross: where a game puts its sparks.

use super::curves::any_curve;
use super::general::meetings::{Meeting, any_meeting};
use super::hit::{any_part_pair, contains_point};
use crate::DVec2;
use crate::geometry::{left_to_right, sorted_indices};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::shape::{PartKind, PlacedPart, PlacedShape};

/// Rounded points this close are one point.
const SAME_POINT: f64 = 1e-6;

/// From left to right.
pub(crate) fn crossings(a: &PlacedShape, b: &PlacedShape) -> Fallible<Vec<DVec2>> {
    let mut points = Vec::new();
    out_of_memory_if(any_part_pair(a, b, &mut |first, second| {
        let mut outcome = Ok(());
        let mut add = |point: DVec2| {
            if !is_buried(a, first, point) && !is_buried(b, second, point) {
                outcome = outcome.and(points.try_push(point));
            }
        };
        if first.kind == PartKind::Round {
            cross_round(first, second, &mut add);
        } else if second.kind == PartKind::Round {
            cross_round(second, first, &mut add);
        } else {
            cross_straight(first, second, &mut add);
        }
        outcome.is_err()
    }))?;
    let mut distinct: Vec<DVec2> = Vec::new();
    for index in sorted_indices(points.len(), &|i, j| left_to_right(points[i], points[j]))? {
        let point = points[index as usize];
        if !distinct.iter().rev().take(4).any(|known| known.distance(point) < SAME_POINT) {
            distinct.try_push(point)?;
        }
    }
    Ok(distinct)
}

/// Whether a point on one part's outline lies under the compound's other parts, and so not on its outline.
fn is_buried(shape: &PlacedShape, part: &PlacedPart, point: DVec2) -> bool {
    // Slanting probes do not land on the seam between two flush parts.
    let mut step = DVec2::new(3.0, 1.0) * SAME_POINT;
    shape.posed.shape.only_part().is_none()
        && part.kind != PartKind::Line
        && (0..4).all(|_| {
            step = step.perp();
            contains_point(shape, point + step, false)
        })
}

fn cross_straight(a: &PlacedPart, b: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    // Touches count only if neither shape is simply inside the other, resting against its outline.
    let (mut has_touches, mut a_sticks_out, mut b_sticks_out) = (false, false, false);
    any_meeting(a, b, &mut |meeting| {
        match meeting {
            Meeting::Cross(first, second) => {
                add(first.crossing(second));
                (a_sticks_out, b_sticks_out) = (true, true);
            }
            Meeting::Touch(first, second) => {
                a_sticks_out |= b.kind == PartKind::Line || second.outside().is_entered_by(first);
                b_sticks_out |= a.kind == PartKind::Line || first.outside().is_entered_by(second);
                has_touches = true;
            }
        }
        false
    });
    if has_touches && a_sticks_out && b_sticks_out {
        any_meeting(a, b, &mut |meeting| {
            if let Meeting::Touch(first, second) = meeting
                && ((a.kind == PartKind::Area && first.is_entered_by(second))
                    || (b.kind == PartKind::Area && second.is_entered_by(first))
                    || (a.kind == PartKind::Line && b.kind == PartKind::Line))
            {
                add(first.at);
            }
            false
        });
    }
}

fn cross_round(round: &PlacedPart, other: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    let is_inside = |part: &PlacedPart, point: DVec2| {
        part.kind == PartKind::Round
            && part.edge(0).closest_to(point).distance(point) <= part.radius - SAME_POINT
    };
    any_curve(round, &round.bounds, &mut |own| {
        any_curve(other, &round.bounds, &mut |curve| {
            own.each_crossing(curve, &mut |point| {
                if ![round, other].iter().any(|part| is_inside(part, point)) {
                    add(point);
                }
            });
            false
        })
    });
}

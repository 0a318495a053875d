//! The points where two outlines cross: where a game puts its sparks.

use super::meetings::{Meeting, any_meeting, any_part_pair};
use super::point::holds_point;
use crate::DVec2;
use crate::geometry::{Segment, circle_crossings, left_to_right, sorted_indices};
use crate::shape::{Kind, Placed, PlacedPart};

/// Rounded points this close are one point.
const SAME_POINT: f64 = 1e-6;

/// From left to right.
pub(crate) fn crossings(a: &Placed, b: &Placed) -> Vec<DVec2> {
    let mut points = Vec::new();
    any_part_pair(a, b, &mut |first, second| {
        let mut add = |point: DVec2| {
            if !is_buried(a, first, point) && !is_buried(b, second, point) {
                points.push(point);
            }
        };
        match (first.kind, second.kind) {
            (Kind::Round, _) => cross_round(first, second, &mut add),
            (_, Kind::Round) => cross_round(second, first, &mut add),
            _ => cross_straight(first, second, &mut add),
        }
        false
    });
    let order = sorted_indices(points.len(), &|i, j| left_to_right(points[i], points[j]));
    let mut distinct: Vec<DVec2> = Vec::new();
    for point in order.iter().map(|&index| points[index as usize]) {
        if !distinct.iter().rev().take(4).any(|known| known.distance(point) < SAME_POINT) {
            distinct.push(point);
        }
    }
    distinct
}

/// Whether a point on one part's outline lies under the compound's other parts, and so not on its outline.
#[inline(never)]
fn is_buried(shape: &Placed, part: &PlacedPart, point: DVec2) -> bool {
    // Slanting probes do not land on the seam between two flush parts.
    let probe = DVec2::new(3.0, 1.0) * SAME_POINT;
    shape.part_count() > 1
        && part.kind != Kind::Line
        && [probe, probe.perp(), -probe, -probe.perp()]
            .iter()
            .all(|&step| holds_point(shape, point + step, false))
}

fn cross_straight(a: &PlacedPart, b: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    // Touches count only if neither shape is simply inside the other, resting against its outline.
    let (mut touches, mut a_sticks_out, mut b_sticks_out) = (Vec::new(), false, false);
    any_meeting(a, b, &mut |meeting| {
        match meeting {
            Meeting::Cross(first, second) => {
                add(first.crossing(&second));
                (a_sticks_out, b_sticks_out) = (true, true);
            }
            Meeting::Touch(first, second) => {
                let within_a = a.kind == Kind::Area && first.is_entered_by(&second);
                let within_b = b.kind == Kind::Area && second.is_entered_by(&first);
                a_sticks_out |= b.kind == Kind::Line || second.outside().is_entered_by(&first);
                b_sticks_out |= a.kind == Kind::Line || first.outside().is_entered_by(&second);
                if within_a || within_b || (a.kind == Kind::Line && b.kind == Kind::Line) {
                    touches.push(first.at);
                }
            }
        }
        false
    });
    if a_sticks_out && b_sticks_out {
        touches.into_iter().for_each(add);
    }
}

/// A round outline is made of its two end circles and two flanks, less what of them lies inside it.
fn cross_round(round: &PlacedPart, other: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    let is_on = |part: &PlacedPart, point: DVec2| {
        part.kind != Kind::Round || part.edge(0).closest_to(point).distance(point) > part.radius - SAME_POINT
    };
    let mut add = |point| {
        if is_on(round, point) && is_on(other, point) {
            add(point);
        }
    };
    let halves = |part: &PlacedPart| {
        [part.edge(0), part.edge(0).reversed()]
            .map(|spine| (spine.a, spine.moved(spine.normal() * part.radius)))
    };
    for (centre, flank) in halves(round) {
        let mut cross_edge = |edge: &Segment| {
            cross_circle(edge, centre, round.radius, &mut add);
            if !flank.is_point()
                && edge.side(flank.a) != edge.side(flank.b)
                && flank.side(edge.a) != flank.side(edge.b)
            {
                add(edge.crossing(&flank));
            }
        };
        if other.kind != Kind::Round {
            other.edges_near(&round.bounds).for_each(|index| cross_edge(&other.edge(index)));
            continue;
        }
        halves(other).iter().for_each(|(_, other_flank)| cross_edge(other_flank));
        for (other_centre, _) in halves(other) {
            cross_circle(&flank, other_centre, other.radius, &mut add);
            if let Some([first, second]) = circle_crossings(centre, round.radius, other_centre, other.radius)
                && first != second
            {
                add(first);
                add(second);
            }
        }
    }
}

#[inline(never)]
fn cross_circle(edge: &Segment, centre: DVec2, radius: f64, add: &mut dyn FnMut(DVec2)) {
    let Some(fractions) = edge.circle_fractions(centre, radius).filter(|[entry, exit]| entry != exit) else {
        return;
    };
    fractions
        .into_iter()
        .filter(|fraction| (-1e-12..=1.0 + 1e-12).contains(fraction))
        .for_each(|f| add(edge.at(f)));
}

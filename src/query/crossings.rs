//! The points where two outlines cross: where a game puts its sparks.

use super::general::meetings::{Meeting, any_meeting};
use super::hit::{any_part_pair, holds_point};
use crate::DVec2;
use crate::geometry::{Segment, circle_crossings, left_to_right, sorted_indices};
use crate::memory::{Fallible, Grow, unless_stopped};
use crate::shape::{Kind, Placed, PlacedPart};

/// Rounded points this close are one point.
const SAME_POINT: f64 = 1e-6;

/// From left to right.
pub(crate) fn crossings(a: &Placed, b: &Placed) -> Fallible<Vec<DVec2>> {
    let mut points = Vec::new();
    unless_stopped(any_part_pair(a, b, &mut |first, second| {
        let mut outcome = Ok(());
        let mut add = |point: DVec2| {
            if !is_buried(a, first, point) && !is_buried(b, second, point) {
                outcome = outcome.and(points.try_push(point));
            }
        };
        match (first.kind, second.kind) {
            _ if first.len() + second.len() == 2 => {
                cross_circles(first.point(0), first.radius, second.point(0), second.radius, &mut add)
            }
            (Kind::Round, _) => cross_round(first, second, &mut add),
            (_, Kind::Round) => cross_round(second, first, &mut add),
            _ => cross_straight(first, second, &mut add),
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
fn is_buried(shape: &Placed, part: &PlacedPart, point: DVec2) -> bool {
    // Slanting probes do not land on the seam between two flush parts.
    let probe = DVec2::new(3.0, 1.0) * SAME_POINT;
    shape.posed.shape.only_part().is_none()
        && part.kind != Kind::Line
        && [probe, probe.perp(), -probe, -probe.perp()]
            .iter()
            .all(|&step| holds_point(shape, point + step, false))
}

fn cross_straight(a: &PlacedPart, b: &PlacedPart, add: &mut dyn FnMut(DVec2)) {
    // Touches count only if neither shape is simply inside the other, resting against its outline.
    let (mut has_touches, mut a_sticks_out, mut b_sticks_out) = (false, false, false);
    any_meeting(a, b, &mut |meeting| {
        match meeting {
            Meeting::Cross(first, second) => {
                add(first.crossing(&second));
                (a_sticks_out, b_sticks_out) = (true, true);
            }
            Meeting::Touch(first, second) => {
                a_sticks_out |= b.kind == Kind::Line || second.outside().is_entered_by(&first);
                b_sticks_out |= a.kind == Kind::Line || first.outside().is_entered_by(&second);
                has_touches = true;
            }
        }
        false
    });
    if has_touches && a_sticks_out && b_sticks_out {
        any_meeting(a, b, &mut |meeting| {
            if let Meeting::Touch(first, second) = meeting
                && ((a.kind == Kind::Area && first.is_entered_by(&second))
                    || (b.kind == Kind::Area && second.is_entered_by(&first))
                    || (a.kind == Kind::Line && b.kind == Kind::Line))
            {
                add(first.at);
            }
            false
        });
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
            cross_circles(centre, round.radius, other_centre, other.radius, &mut add);
        }
    }
}

fn cross_circles(a: DVec2, a_radius: f64, b: DVec2, b_radius: f64, add: &mut dyn FnMut(DVec2)) {
    if let Some([first, second]) = circle_crossings(a, a_radius, b, b_radius)
        && first != second
    {
        add(first);
        add(second);
    }
}

fn cross_circle(edge: &Segment, centre: DVec2, radius: f64, add: &mut dyn FnMut(DVec2)) {
    let Some(fractions) = edge.circle_fractions(centre, radius).filter(|[entry, exit]| entry != exit) else {
        return;
    };
    fractions
        .into_iter()
        .filter(|fraction| (-1e-12..=1.0 + 1e-12).contains(fraction))
        .for_each(|f| add(edge.at(f)));
}

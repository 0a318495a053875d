//! Where a ray first reaches a shape. Unlike a moving shape, it stops at a mere touch.

use super::overlap::compare_gap;
use super::point::{Location, locate};
use super::sweep::{Impact, against, normal_along};
use crate::DVec2;
use crate::geometry::{Radii, Segment, Side};
use crate::shape::{Kind, Placed, PlacedPart};

pub(crate) fn raycast(shape: &Placed, ray: &Segment) -> Option<Impact> {
    let motion = ray.direction();
    let mut first: Option<Impact> = None;
    let mut offer = |impact: Impact| {
        if first.is_none_or(|first| impact.comes_before(&first, motion)) {
            first = Some(impact);
        }
    };
    for part in shape.parts_near(&ray.bounds()) {
        let start = locate(&part, ray.a);
        if start == Location::Inside || (start == Location::Boundary && ray.is_point()) {
            return Some(Impact { time: 0.0, point: ray.a, normal: against(motion) });
        }
        if part.kind == Kind::Round {
            reach_round(&part, ray, start).map(&mut offer);
        } else {
            part.edges_on_a_track(ray.a, motion, 0.0, &mut |_, edge| {
                reach_edge(&edge, part.kind, ray).map(&mut offer);
            });
        }
    }
    first
}

fn reach_edge(edge: &Segment, kind: Kind, ray: &Segment) -> Option<Impact> {
    let (a, b, start) = (ray.side(edge.a), ray.side(edge.b), edge.side(ray.a));
    if (a == b && a != Side::On) || (start != Side::On && start == edge.side(ray.b)) {
        return None;
    }
    let motion = ray.direction();
    if a == b {
        // Along the edge's own line.
        let point = edge.closest_to(ray.a);
        let impact = Impact { time: time_of(ray, point), point, normal: against(motion) };
        return edge.bounds().touches(&ray.bounds()).then_some(impact);
    }
    let normal = edge.normal();
    Some(Impact {
        time: if start == Side::On { 0.0 } else { ray.fraction_to(edge).clamp(0.0, 1.0) },
        point: ray.crossing(edge),
        normal: if kind == Kind::Line && normal.dot(motion) > 0.0 { -normal } else { normal },
    })
}

fn reach_round(part: &PlacedPart, ray: &Segment, start: Location) -> Option<Impact> {
    let spine = part.edge(0);
    if compare_gap(ray, &spine, Radii(part.radius, 0.0)).is_gt() {
        return None;
    }
    let mut time = if start == Location::Boundary { 0.0 } else { 1.0_f64 };
    for end in &[spine, spine.reversed()] {
        // A tangent may round to no crossing at all, and then lies at the nearest point.
        let nearest = ray.closest_to(end.a);
        if nearest.distance(end.a) <= part.radius * (1.0 + 1e-12) {
            let entry = ray.circle_fractions(end.a, part.radius).map(|[entry, _]| entry);
            time = time.min(entry.unwrap_or_else(|| time_of(ray, nearest)).max(0.0));
        }
        let flank = end.moved(end.normal() * part.radius);
        if ray.crosses(&flank) {
            time = time.min(ray.fraction_to(&flank).max(0.0));
        }
    }
    let point = ray.at(time);
    Some(Impact { time, point, normal: normal_along(point - spine.closest_to(point), ray.direction()) })
}

#[inline(never)]
fn time_of(ray: &Segment, point: DVec2) -> f64 {
    (ray.a.distance(point) / ray.direction().length()).min(1.0)
}

//! Where a ray first reaches a part. Unlike a moving shape, it stops at a mere touch.

use super::overlap::compare_gap;
use super::point::{Location, locate};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Radii, Segment, Side, opposing_normal};
use crate::query::impact::{Impact, normal_along};
use crate::shape::{PartKind, PlacedPart};

#[derive(Clone, Copy)]
pub(crate) enum Reached {
    /// The ray starts inside.
    Inside,
    Face(Impact),
    /// Other faces may meet there, so that this one is buried.
    Corner(Impact),
}

pub(in crate::query) fn reach(part: &PlacedPart, ray: &Segment) -> Option<Reached> {
    let start = locate(part, ray.a);
    if start == Location::Inside || (start == Location::Boundary && ray.is_point()) {
        return Some(Reached::Inside);
    }
    if part.kind == PartKind::Round {
        return reach_round(part, ray, start).map(Reached::Face);
    }
    let (motion, mut first) = (ray.direction(), None::<(Impact, Segment)>);
    part.edges_on_a_track(ray.a, motion, 0.0, &mut |_, edge| {
        if let Some(impact) = reach_edge(&edge, part.kind, ray)
            && first.is_none_or(|(first, _)| impact.comes_before(&first, motion))
        {
            first = Some((impact, edge));
        }
    });
    let (impact, edge) = first?;
    let is_at = |end: DVec2| end.distance_squared(impact.point) < MARGIN * MARGIN;
    Some(if is_at(edge.a) || is_at(edge.b) { Reached::Corner(impact) } else { Reached::Face(impact) })
}

fn reach_edge(edge: &Segment, kind: PartKind, ray: &Segment) -> Option<Impact> {
    let (a, b, start) = (ray.side(edge.a), ray.side(edge.b), edge.side(ray.a));
    if (a == b && a != Side::On) || (start != Side::On && start == edge.side(ray.b)) {
        return None;
    }
    let motion = ray.direction();
    if a == b {
        // Along the edge's own line.
        let point = edge.closest_to(ray.a);
        let impact = Impact::new(time_of(ray, point), point, opposing_normal(motion));
        return edge.bounds().touches(&ray.bounds()).then_some(impact);
    }
    let normal = edge.normal();
    Some(Impact {
        time: if start == Side::On { 0.0 } else { ray.fraction_to(edge).clamp(0.0, 1.0) },
        point: ray.crossing(edge),
        normal: if kind == PartKind::Line && normal.dot(motion) > 0.0 { -normal } else { normal },
        part: 0,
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
        let flank = end.translated(end.normal() * part.radius);
        if ray.crosses(&flank) {
            time = time.min(ray.fraction_to(&flank).max(0.0));
        }
    }
    let point = ray.at(time);
    Some(Impact::new(time, point, normal_along(point - spine.closest_to(point), ray.direction())))
}

fn time_of(ray: &Segment, point: DVec2) -> f64 {
    (ray.a.distance(point) / ray.direction().length()).min(1.0)
}

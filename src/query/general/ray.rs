//! A raycast against one part of any kind: the earliest hit among the edges along the ray. Unlike a moving
//! shape, a ray stops where it only touches.

use super::overlap::compare_gap;
use super::point::{Location, locate};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Radii, Segment, Side, opposing_normal};
use crate::query::impact::{Impact, curve_normal};
use crate::shape::{PartKind, PlacedPart};

#[derive(Clone, Copy)]
pub(crate) enum PartRayHit {
    StartsInside,
    Face(Impact),
    /// A hit at the end of a face. That face may be part of a seam, and so not exposed.
    Corner(Impact),
}

pub(in crate::query) fn raycast(part: &PlacedPart, ray: &Segment) -> Option<PartRayHit> {
    let start = locate(part, ray.a);
    if start == Location::Inside || (start == Location::Boundary && ray.is_point()) {
        return Some(PartRayHit::StartsInside);
    }
    if part.kind.is_round() {
        return raycast_round(part, ray, start).map(PartRayHit::Face);
    }
    let motion = ray.direction();
    let mut first = None::<(Impact, Segment)>;
    part.for_each_edge_near_segment(ray.a, motion, 0.0, &mut |_, edge| {
        if let Some(impact) = raycast_edge(&edge, part.kind, ray)
            && first.is_none_or(|(first, _)| impact.comes_before(&first, motion))
        {
            first = Some((impact, edge));
        }
    });
    let (impact, edge) = first?;
    let is_at = |end: DVec2| end.distance_squared(impact.point) < MARGIN * MARGIN;
    Some(if is_at(edge.a) || is_at(edge.b) { PartRayHit::Corner(impact) } else { PartRayHit::Face(impact) })
}

fn raycast_edge(edge: &Segment, kind: PartKind, ray: &Segment) -> Option<Impact> {
    let (a_side, b_side) = (ray.side(edge.a), ray.side(edge.b));
    let start = edge.side(ray.a);
    if (a_side == b_side && a_side != Side::On) || (start != Side::On && start == edge.side(ray.b)) {
        return None;
    }
    let motion = ray.direction();
    if a_side == b_side {
        // The ray and the edge are collinear.
        let point = edge.closest_to(ray.a);
        let impact = Impact::new(time_of(ray, point), point, opposing_normal(motion));
        return edge.bounds().touches(&ray.bounds()).then_some(impact);
    }
    let normal = edge.normal();
    Some(Impact {
        time: if start == Side::On { 0.0 } else { ray.fraction_to(edge).clamp(0.0, 1.0) },
        point: ray.crossing(edge),
        normal: if kind.is_line() && normal.dot(motion) > 0.0 { -normal } else { normal },
        part: 0,
    })
}

/// For a circle or a capsule. `start` is where the start of the ray lies.
fn raycast_round(part: &PlacedPart, ray: &Segment, start: Location) -> Option<Impact> {
    let axis = part.edge(0);
    if compare_gap(ray, &axis, Radii(part.radius, 0.0)).is_gt() {
        return None;
    }
    let mut time = if start == Location::Boundary { 0.0 } else { 1.0_f64 };
    // Each direction of the axis gives one end cap and one straight side.
    for half in [axis, axis.reversed()] {
        // Rounding may lose the crossing of a tangent ray, which then hits at its nearest point.
        let nearest = ray.closest_to(half.a);
        if nearest.distance(half.a) <= part.radius * (1.0 + 1e-12) {
            let entry = ray.circle_fractions(half.a, part.radius).map(|[entry, _]| entry);
            time = time.min(entry.unwrap_or_else(|| time_of(ray, nearest)).max(0.0));
        }
        let side = half.translated(half.normal() * part.radius);
        if ray.crosses(&side) {
            time = time.min(ray.fraction_to(&side).max(0.0));
        }
    }
    let point = ray.at(time);
    Some(Impact::new(time, point, curve_normal(point - axis.closest_to(point), ray.direction())))
}

fn time_of(ray: &Segment, point: DVec2) -> f64 {
    (ray.a.distance(point) / ray.direction().length()).min(1.0)
}

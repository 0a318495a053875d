//! Rays that pass what they start on or in, so that one can be reflected off a wall.

use super::curves::{Curve, any_round_curve};
use super::general::point::{Location, locate};
use super::ray::{RayHit, first_among_parts};
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, Segment};
use crate::shape::{PartKind, Parts, PlacedPart, PlacedShape};

/// The first hit after the ray has left the shape. A point that an earlier ray found is rounded, so within a
/// skin of the outline counts as on it.
pub(crate) fn raycast_after_leaving(
    shape: &PlacedShape,
    ray: &Segment,
    one_way: Option<DVec2>,
) -> Option<RayHit> {
    let mut time = 0.0;
    loop {
        let (point, from) = (ray.at(time), time);
        shape.for_each_near(&Aabb::at(point).inflated(MARGIN), &mut |part| {
            time = time.max(held_until(part, ray, from))
        });
        if time >= 1.0 {
            return None;
        }
        if time == from {
            let mut hit = first_among_parts(shape, &Segment::new(point, ray.b), 1.0, one_way)?;
            hit.impact.time = time + (1.0 - time) * hit.impact.time;
            return Some(hit);
        }
    }
}

/// A time until which the ray surely stays on or in the part, or `from` if it is not there then.
fn held_until(part: &PlacedPart, ray: &Segment, from: f64) -> f64 {
    let (point, mut max_time) = (ray.at(from), from);
    for index in part.edges_near(&Aabb::at(point).inflated(part.radius + MARGIN)) {
        let edge = part.edge(index);
        if edge.closest_to(point).distance(point) <= part.radius + SKIN {
            max_time = max_time.max(exit_from_capsule(ray, &edge, part.radius + 2.0 * SKIN));
        }
    }
    if max_time == from && part.kind == PartKind::Area && locate(part, point) == Location::Inside {
        max_time = 1.0;
        part.edges_on_a_track(point, ray.b - point, 0.0, &mut |_, edge| {
            let time = ray.fraction_to(&edge);
            if ray.side(edge.a) != ray.side(edge.b) && time > from && time < max_time {
                max_time = time;
            }
        });
    }
    max_time
}

/// For a ray that is within `radius` of the spine at some time.
fn exit_from_capsule(ray: &Segment, spine: &Segment, radius: f64) -> f64 {
    let mut exit = if spine.closest_to(ray.b).distance(ray.b) <= radius { 1.0 } else { 0.0_f64 };
    let ray = Curve { edge: *ray, radius: 0.0 };
    any_round_curve(spine, radius, &mut |curve| {
        curve.each_crossing(&ray, &mut |point| exit = exit.max(ray.fraction_at(point)));
        false
    });
    exit
}

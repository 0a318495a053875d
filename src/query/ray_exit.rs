//! Raycasts for the `skipStart` option: the ray first leaves whatever it starts on or in, and only then can
//! hit. That lets a game reflect a ray from the point where an earlier ray hit a wall.

use super::curves::{Curve, any_capsule_curve};
use super::general::point::{Location, locate};
use super::ray::{RayHit, raycast_parts};
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, Segment};
use crate::shape::{Parts, PlacedPart, PlacedShape};

/// The first hit after the ray has left the shape. The point that an earlier ray found was rounded, so a
/// point within `SKIN` of the outline counts as on the outline.
pub(crate) fn raycast_after_leaving(
    shape: &PlacedShape,
    ray: &Segment,
    one_way: Option<DVec2>,
) -> Option<RayHit> {
    let mut time = 0.0;
    // Leaving one part may lead straight into a neighbour, so this repeats until the ray is in the open.
    loop {
        let start_time = time;
        let point = ray.at(start_time);
        shape.for_each_near(&Aabb::at(point).inflated(MARGIN), &mut |part| {
            time = time.max(exit_time(part, ray, start_time))
        });
        if time >= 1.0 {
            return None;
        }
        if time == start_time {
            let mut hit = raycast_parts(shape, &Segment::new(point, ray.b), 1.0, one_way)?;
            hit.impact.time = time + (1.0 - time) * hit.impact.time;
            return Some(hit);
        }
    }
}

/// A time until which the ray stays on or in the part, or `start_time` if the ray is outside the part then.
fn exit_time(part: &PlacedPart, ray: &Segment, start_time: f64) -> f64 {
    let point = ray.at(start_time);
    let mut exit = start_time;
    for index in part.edges_near(&Aabb::at(point).inflated(part.radius + MARGIN)) {
        let edge = part.edge(index);
        if edge.closest_to(point).distance(point) <= part.radius + SKIN {
            exit = exit.max(capsule_exit_time(ray, &edge, part.radius + 2.0 * SKIN));
        }
    }
    if exit == start_time && part.kind.is_area() && locate(part, point) == Location::Inside {
        exit = 1.0;
        part.for_each_edge_near_segment(point, ray.b - point, 0.0, &mut |_, edge| {
            let time = ray.fraction_to(&edge);
            if ray.side(edge.a) != ray.side(edge.b) && time > start_time && time < exit {
                exit = time;
            }
        });
    }
    exit
}

/// When the ray leaves the capsule of this radius round `axis`. The ray must be in the capsule at some time.
fn capsule_exit_time(ray: &Segment, axis: &Segment, radius: f64) -> f64 {
    let ends_inside = axis.closest_to(ray.b).distance(ray.b) <= radius;
    let mut exit = if ends_inside { 1.0 } else { 0.0_f64 };
    let ray = Curve::straight(*ray);
    any_capsule_curve(axis, radius, &mut |curve| {
        curve.for_each_crossing(&ray, &mut |point| exit = exit.max(ray.fraction_at(point)));
        false
    });
    exit
}

//! Turns a part into walls: the segments of its outline that face the eye, each running counter-clockwise
//! round the eye. Curves are flattened between their exact tangent points, so that their shadows are exact.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use crate::DVec2;
use crate::geometry::tolerance::SKIN;
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::memory::Fallible;
use crate::shape::{Part, PartKind, PlacedPart, Transform, cos_sin};

/// How far a flattened curve may lie inside the true one, in pixels.
const MAX_ARC_ERROR: f64 = 0.25;

/// The eye must be outside the part. With `one_way`, curves end where their normals stop pointing to that
/// side.
pub(super) fn for_each_wall(
    part: &PlacedPart,
    eye: DVec2,
    radius: f64,
    one_way: Option<DVec2>,
    visit: &mut impl FnMut(Segment) -> Fallible,
) -> Fallible {
    let in_range = Aabb::around(eye, DVec2::splat(radius));
    match part.kind {
        PartKind::Area => {
            for_each_polygon_wall(part.part, &part.transform, part.edges_near(&in_range), eye, visit)
        }
        PartKind::Line => {
            let edges = part.edges_near(&in_range).map(|index| part.edge(index));
            // An eye on a polyline sees both of its sides.
            edges
                .filter(|edge| edge.closest_to(eye).distance(eye) > SKIN)
                .try_for_each(|edge| visit(if faces(&edge, eye) { edge.reversed() } else { edge }))
        }
        PartKind::Round if part.is_circle() => {
            for_each_arc_wall(part.point(0), part.radius, eye, [one_way, None], visit)
        }
        PartKind::Round => [part.edge(0), part.edge(0).reversed()].into_iter().try_for_each(|axis| {
            let side = axis.translated(axis.normal() * part.radius);
            if faces(&side, eye) {
                visit(side.reversed())?;
            }
            for_each_arc_wall(axis.b, part.radius, eye, [one_way, Some(axis.direction())], visit)
        }),
    }
}

/// Visits the walls among these edges of a polygon.
pub(super) fn for_each_polygon_wall(
    Part { vertices, .. }: &Part,
    transform: &Transform,
    edges: impl Iterator<Item = usize>,
    eye: DVec2,
    visit: &mut impl FnMut(Segment) -> Fallible,
) -> Fallible {
    let is_mirrored = transform.basis.is_mirrored();
    // Most edges start where the one before ended, so that point is not transformed again.
    let (mut end_index, mut end) = (usize::MAX, DVec2::ZERO);
    for index in edges {
        let start = if index == end_index { end } else { transform.to_world(vertices[index].point) };
        end_index = vertices[index].next as usize;
        end = transform.to_world(vertices[end_index].point);
        let edge = if is_mirrored { Segment::new(end, start) } else { Segment::new(start, end) };
        if faces(&edge, eye) {
            visit(edge.reversed())?;
        }
    }
    Ok(())
}

/// Whether the eye is on the right of the edge, which is the outside of an area.
#[inline]
fn faces(edge: &Segment, eye: DVec2) -> bool {
    (edge.a - eye).perp_dot(edge.direction()) < 0.0
}

/// Flattens the part of a circle that faces the eye, and whose normals point to both of `sides`.
fn for_each_arc_wall(
    centre: DVec2,
    radius: f64,
    eye: DVec2,
    sides: [Option<DVec2>; 2],
    visit: &mut impl FnMut(Segment) -> Fallible,
) -> Fallible {
    // Angles are counted from the direction to the eye.
    let to_eye = normalize_or_zero(eye - centre);
    let tangent_angle = libm::acos((radius / eye.distance(centre)).min(1.0));
    let (mut from, mut to) = (-tangent_angle, tangent_angle);
    for side in sides.into_iter().flatten() {
        let angle = libm::atan2(to_eye.perp_dot(side), to_eye.dot(side));
        from = from.max(angle - FRAC_PI_2);
        to = to.min(angle + FRAC_PI_2);
    }
    if from >= to {
        return Ok(());
    }
    let mut previous = centre + to_eye.rotate(cos_sin(from)) * radius;
    for offset in arc_points(previous - centre, to - from, radius) {
        visit(Segment::new(centre + offset, previous))?;
        previous = centre + offset;
    }
    Ok(())
}

/// The vertices of a flattened arc round the origin, without `start` and with its end.
pub(super) fn arc_points(start: DVec2, angle: f64, radius: f64) -> impl Iterator<Item = DVec2> {
    // A chord of the angle θ lies at most `radius * θ² / 8` inside its arc.
    let max_step = (8.0 * MAX_ARC_ERROR / radius).sqrt().min(FRAC_PI_4);
    let count = (angle / max_step) as u32 + 1;
    let step = cos_sin(angle / f64::from(count));
    (0..count).scan(start, move |point, _| {
        *point = step.rotate(*point);
        Some(*point)
    })
}

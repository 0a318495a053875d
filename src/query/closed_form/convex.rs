//! Closed forms for two convex parts: polygons, capsules, circles and boxes, in any mix.
//!
//! The translations that make the first part overlap the second form their Minkowski difference: a convex
//! polygon, rounded by the sum of the radii. Its faces are the edges of both parts, merged in order of
//! direction. So one pass round both parts visits every face, and nothing is stored. A penetration is then
//! the nearest point of that polygon to the origin, and a sweep is a raycast from the origin.

use super::{Penetration, Verdict};
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN, rounding_error};
use crate::geometry::{Segment, fast_max, fast_min, normalize_or_zero};
use crate::query::impact::{Impact, SweepHit, curve_normal};
use crate::shape::PlacedPart;

/// A face of the Minkowski difference.
#[derive(Clone, Copy)]
struct MinkowskiFace {
    /// Runs counter-clockwise, in the space of translations.
    span: Segment,
    /// The vertex of each part whose difference is the start of the face.
    moving_corner: usize,
    fixed_corner: usize,
    /// Whether the face comes from an edge of the fixed part, and not of the moving one.
    is_fixed_edge: bool,
}

/// Steps counter-clockwise through the edges of a part, from the vertex with the least y.
struct EdgeCursor<'a> {
    part: &'a PlacedPart<'a>,
    /// -1 for the moving part, which the difference negates, and 1 for the fixed part.
    sign: f64,
    /// The current edge, and the indices of the corners at its start and end.
    edge: Segment,
    corner: usize,
    next_corner: usize,
    edges_left: usize,
}

impl<'a> EdgeCursor<'a> {
    #[inline]
    fn new(part: &'a PlacedPart<'a>, sign: f64) -> Self {
        debug_assert!(part.is_convex());
        let mut lowest = DVec2::INFINITY;
        let mut next_corner = 0;
        for corner in 0..part.len() {
            let point = part.start(corner) * sign;
            if point.y < lowest.y || (point.y == lowest.y && point.x < lowest.x) {
                lowest = point;
                next_corner = corner;
            }
        }
        // A circle has no edges. The 1 is for the first `advance`, which moves to the first edge.
        let edges_left = 1 + if part.is_circle() { 0 } else { part.len() };
        let edge = Segment::new(lowest, lowest);
        let mut cursor = Self { part, sign, edge, corner: 0, next_corner, edges_left };
        cursor.advance();
        cursor
    }

    #[inline]
    fn advance(&mut self) {
        let part = self.part;
        self.corner = self.next_corner;
        // The axis of a capsule counts as two edges: there and back.
        self.next_corner =
            if part.kind.is_round() { part.len() - 1 - self.corner } else { part.following(self.corner) };
        self.edge = Segment::new(self.edge.b, part.start(self.next_corner) * self.sign);
        self.edges_left -= 1;
    }
}

/// Whether `a` has a smaller angle than `b`, counted counter-clockwise from the x axis.
fn has_smaller_angle(a: DVec2, b: DVec2) -> bool {
    let is_past_half_turn = |v: DVec2| v.y < 0.0 || (v.y == 0.0 && v.x < 0.0);
    if is_past_half_turn(a) == is_past_half_turn(b) { a.perp_dot(b) > 0.0 } else { is_past_half_turn(b) }
}

fn for_each_face(moving: &PlacedPart, fixed: &PlacedPart, visit: &mut dyn FnMut(&MinkowskiFace)) {
    let mut moving = EdgeCursor::new(moving, -1.0);
    let mut fixed = EdgeCursor::new(fixed, 1.0);
    while moving.edges_left + fixed.edges_left > 0 {
        let is_fixed_edge = moving.edges_left == 0
            || (fixed.edges_left > 0 && has_smaller_angle(fixed.edge.direction(), moving.edge.direction()));
        let start = moving.edge.a + fixed.edge.a;
        let (moving_corner, fixed_corner) = (moving.corner, fixed.corner);
        if is_fixed_edge {
            fixed.advance();
        } else {
            moving.advance();
        }
        let span = Segment::new(start, moving.edge.a + fixed.edge.a);
        visit(&MinkowskiFace { span, moving_corner, fixed_corner, is_fixed_edge });
    }
}

/// The shortest move of `a` that leaves the parts touching. Its depth is negative if they are apart.
///
/// `None` if the origin is on the polygon, which happens when the parts without their radii touch. That
/// leaves no direction for the normal.
pub(in crate::query) fn signed_penetration(a: &PlacedPart, b: &PlacedPart) -> Option<Penetration> {
    let mut nearest = DVec2::ZERO;
    let mut least_distance = f64::INFINITY;
    let mut is_tied = false;
    let mut contains_origin = true;
    for_each_face(a, b, &mut |MinkowskiFace { span, .. }| {
        let point = span.closest_to(DVec2::ZERO);
        let distance = point.length();
        contains_origin &= span.a.perp_dot(span.direction()) >= 0.0;
        if distance < least_distance + EPSILON {
            is_tied = distance > least_distance - EPSILON && (is_tied || point.distance(nearest) > MARGIN);
        }
        if distance < least_distance {
            nearest = point;
            least_distance = distance;
        }
    });
    // The difference of two collinear capsule axes is a segment, which has no interior.
    let has_interior =
        a.kind.is_area() || b.kind.is_area() || (a.len() + b.len() == 4 && a.edge(0).crosses(&b.edge(0)));
    let sign = if contains_origin && has_interior { 1.0 } else { -1.0 };
    let depth = a.radius + b.radius + least_distance * sign;
    (least_distance > MARGIN).then(|| Penetration { normal: nearest / least_distance * sign, depth, is_tied })
}

/// Where the line of the motion enters the rounded Minkowski difference.
#[derive(Clone, Copy)]
struct MinkowskiEntry {
    /// The distance from the origin, which is negative if the entry lies behind it.
    distance: f64,
    normal: DVec2,
    /// How far sideways the line would have to shift to miss the face.
    margin: f64,
    /// For an entry through a rounded corner, the span is that corner's centre alone.
    face: MinkowskiFace,
}

/// Leaves undecided a graze, a corner that meets a corner, and parts that touch at the start.
pub(in crate::query) fn sweep(moving: &PlacedPart, motion: DVec2, fixed: &PlacedPart) -> Verdict<SweepHit> {
    let direction = normalize_or_zero(motion);
    let radius = moving.radius + fixed.radius;
    let error = EPSILON + rounding_error(moving.bounds.union(&fixed.bounds).magnitude());
    // How far the polygon extends to each side of the line of the motion. Left is positive.
    let (mut leftmost, mut rightmost) = (f64::NEG_INFINITY, f64::INFINITY);
    let mut first: Option<MinkowskiEntry> = None;
    let mut keep_if_first = |entry: MinkowskiEntry| {
        if first.is_none_or(|first| entry.distance < first.distance) {
            first = Some(entry);
        }
    };
    for_each_face(moving, fixed, &mut |face| {
        let Segment { a: start, b: end } = face.span;
        let (start_offset, end_offset) = (direction.perp_dot(start), direction.perp_dot(end));
        leftmost = fast_max(start_offset, leftmost);
        rightmost = fast_min(start_offset, rightmost);
        // The rounded corner at the start of the face.
        if start_offset.abs() < radius {
            let distance = direction.dot(start) - ((radius - start_offset) * (radius + start_offset)).sqrt();
            keep_if_first(MinkowskiEntry {
                distance,
                normal: curve_normal(direction * distance - start, motion),
                margin: radius - start_offset.abs(),
                face: MinkowskiFace { span: Segment::new(start, start), is_fixed_edge: false, ..*face },
            });
        }
        // The face itself, moved outwards by the radius.
        if start_offset > end_offset && start_offset >= -radius && end_offset <= radius {
            let normal = face.span.normal();
            let shift = direction.perp_dot(normal) * radius;
            if start_offset + shift >= 0.0 && end_offset + shift <= 0.0 && normal.dot(direction) < 0.0 {
                keep_if_first(MinkowskiEntry {
                    distance: (normal.dot(start) + radius) / normal.dot(direction),
                    normal,
                    margin: (start_offset + shift).min(-end_offset - shift),
                    face: *face,
                });
            }
        }
    });

    // How far sideways the line would have to shift to miss the whole difference.
    let line_depth = leftmost.min(-rightmost) + radius;
    if line_depth < -error {
        return Verdict::Miss;
    }
    let Some(MinkowskiEntry { distance, normal, margin, face }) = first else { return Verdict::Undecided };
    let starts_touching = (distance * normal.dot(direction)).abs() < error;
    if line_depth < error || starts_touching || (radius == 0.0 && margin < error) {
        return Verdict::Undecided;
    }
    if distance < 0.0 {
        return Verdict::Miss;
    }
    let time = distance / motion.length();
    let point_without_radius = if face.is_fixed_edge {
        let edge = if fixed.kind.is_round() { 0 } else { face.fixed_corner };
        fixed.edge(edge).closest_to(moving.start(face.moving_corner) + motion * time)
    } else {
        fixed.start(face.fixed_corner)
    };
    Verdict::Hit(SweepHit {
        skin: moving.inset_along(face.moving_corner, -normal) + fixed.inset_along(face.fixed_corner, normal),
        is_curved: face.span.is_point(),
        ..SweepHit::new(Impact::new(time, point_without_radius + normal * fixed.radius, normal), margin)
    })
}

//! Two convex parts: polygons, capsules, circles and boxes, in any mix.
//!
//! The moves that make the first hit the second are a convex polygon, their Minkowski difference, rounded by
//! both radii. Its faces are the two parts' edges in order of direction, so one walk round both answers each
//! question as one about a point, the origin, and that polygon.

use super::Penetration;
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN, rounding_error};
use crate::geometry::{Segment, fast_max, fast_min, normalize_or_zero};
use crate::query::impact::{Impact, SweepHit, normal_along};
use crate::shape::{PartKind, PlacedPart};

#[derive(Clone, Copy)]
struct Face {
    /// Counter-clockwise, among the moves.
    span: Segment,
    /// The corner of each part that makes its start.
    corners: [usize; 2],
    /// Whether it runs along an edge of the second part.
    is_still: bool,
}

/// Goes round a part from its lowest corner. The first part is taken negated.
struct Walker<'a> {
    part: &'a PlacedPart<'a>,
    sign: f64,
    corner: usize,
    following: usize,
    edge: Segment,
    edges_left: usize,
}

impl<'a> Walker<'a> {
    #[inline]
    fn new(part: &'a PlacedPart<'a>, sign: f64) -> Self {
        let (mut lowest, mut following) = (DVec2::INFINITY, 0);
        for corner in 0..part.len() {
            let point = part.start(corner) * sign;
            if point.y < lowest.y || (point.y == lowest.y && point.x < lowest.x) {
                (lowest, following) = (point, corner);
            }
        }
        let edges_left = if part.len() > 1 { part.len() + 1 } else { 1 };
        let mut walker =
            Self { part, sign, corner: 0, following, edge: Segment::new(lowest, lowest), edges_left };
        walker.advance();
        walker
    }

    #[inline]
    fn advance(&mut self) {
        let (part, corner) = (self.part, self.following);
        // A capsule's spine is walked there and back.
        let following =
            if part.kind == PartKind::Round { part.len() - 1 - corner } else { part.following(corner) };
        self.edge = Segment::new(self.edge.b, part.start(following) * self.sign);
        (self.corner, self.following, self.edges_left) = (corner, following, self.edges_left - 1);
    }
}

fn each_face(moving: &PlacedPart, still: &PlacedPart, visit: &mut dyn FnMut(&Face)) {
    let (mut first, mut second) = (Walker::new(moving, -1.0), Walker::new(still, 1.0));
    while first.edges_left + second.edges_left > 0 {
        let (u, v) = (first.edge.direction(), second.edge.direction());
        let is_past_half = |way: DVec2| way.y < 0.0 || (way.y == 0.0 && way.x < 0.0);
        let comes_sooner =
            if is_past_half(u) == is_past_half(v) { v.perp_dot(u) > 0.0 } else { is_past_half(u) };
        let is_still = first.edges_left == 0 || (second.edges_left > 0 && comes_sooner);
        let (start, corners) = (first.edge.a + second.edge.a, [first.corner, second.corner]);
        if is_still { &mut second } else { &mut first }.advance();
        visit(&Face { span: Segment::new(start, first.edge.a + second.edge.a), corners, is_still });
    }
}

/// The shortest move that leaves the two in touch. Its depth is negative if they are apart. Not sure where
/// the spines touch, which leaves no direction to go by.
pub(in crate::query) fn separation(a: &PlacedPart, b: &PlacedPart) -> Option<Penetration> {
    let (mut nearest, mut least, mut is_tied, mut is_inside) = (DVec2::ZERO, f64::INFINITY, false, true);
    each_face(a, b, &mut |Face { span, .. }| {
        let point = span.closest_to(DVec2::ZERO);
        let distance = point.length();
        is_inside &= span.a.perp_dot(span.direction()) >= 0.0;
        if distance < least + EPSILON {
            is_tied = distance > least - EPSILON && (is_tied || point.distance(nearest) > MARGIN);
        }
        if distance < least {
            (nearest, least) = (point, distance);
        }
    });
    // Two spines on one line make a polygon with no inside.
    let has_inside = a.kind == PartKind::Area
        || b.kind == PartKind::Area
        || (a.len() + b.len() == 4 && a.edge(0).crosses(&b.edge(0)));
    let sign = if is_inside && has_inside { 1.0 } else { -1.0 };
    let depth = a.radius + b.radius + least * sign;
    (least > MARGIN).then(|| Penetration { normal: nearest / least * sign, depth, is_tied })
}

/// Not sure of a graze, of corner meeting corner, or of parts that start in touch.
pub(in crate::query) fn sweep_hit(
    moving: &PlacedPart,
    motion: DVec2,
    still: &PlacedPart,
) -> Option<Option<SweepHit>> {
    let (heading, reach) = (normalize_or_zero(motion), moving.radius + still.radius);
    let doubt = EPSILON + rounding_error(moving.bounds.union(&still.bounds).magnitude());
    // How far the polygon reaches to each side of the motion's line, and where the line enters it.
    let (mut left, mut right) = (f64::NEG_INFINITY, f64::INFINITY);
    let mut first: Option<(f64, DVec2, f64, Face)> = None;
    each_face(moving, still, &mut |face| {
        let Segment { a: start, b: end } = face.span;
        let mut offer = |travel: f64, normal: DVec2, margin: f64, face: Face| {
            if first.is_none_or(|first| travel < first.0) {
                first = Some((travel, normal, margin, face));
            }
        };
        let (aside, end_aside) = (heading.perp_dot(start), heading.perp_dot(end));
        (left, right) = (fast_max(aside, left), fast_min(aside, right));
        if aside.abs() < reach {
            let travel = heading.dot(start) - ((reach - aside) * (reach + aside)).sqrt();
            let corner = Face { span: Segment::new(start, start), is_still: false, ..*face };
            offer(travel, normal_along(heading * travel - start, motion), reach - aside.abs(), corner);
        }
        if aside > end_aside && aside >= -reach && end_aside <= reach {
            let normal = face.span.normal();
            let shift = heading.perp_dot(normal) * reach;
            if aside + shift >= 0.0 && end_aside + shift <= 0.0 && normal.dot(heading) < 0.0 {
                let margin = (aside + shift).min(-end_aside - shift);
                offer((normal.dot(start) + reach) / normal.dot(heading), normal, margin, *face);
            }
        }
    });
    let pierced_by = left.min(-right) + reach;
    if pierced_by < doubt {
        return (pierced_by < -doubt).then_some(None);
    }
    let (travel, normal, margin, Face { span, corners, is_still }) = first?;
    if (travel * normal.dot(heading)).abs() < doubt || (reach == 0.0 && margin < doubt) {
        return None;
    }
    if travel < 0.0 {
        return Some(None);
    }
    let time = travel / motion.length();
    let on_spine = if is_still {
        let edge = if still.kind == PartKind::Round { 0 } else { corners[1] };
        still.edge(edge).closest_to(moving.start(corners[0]) + motion * time)
    } else {
        still.start(corners[1])
    };
    let skin = moving.skin(corners[0], -normal) + still.skin(corners[1], normal);
    Some(Some(SweepHit {
        skin,
        is_curved: span.is_point(),
        ..SweepHit::new(Impact::new(time, on_spine + normal * still.radius, normal), margin)
    }))
}

//! Two convex parts: polygons, capsules, circles and boxes, in any mix.
//!
//! The moves that make the first hit the second are a convex polygon, their Minkowski difference, rounded by
//! both radii. Its faces are the two parts' edges in order of direction, so one walk round both makes their
//! separation a question about a point, the origin, and that polygon.

use super::Penetration;
use crate::DVec2;
use crate::geometry::Segment;
use crate::geometry::tolerance::{NOISE, SLACK};
use crate::shape::{Kind, PlacedPart};

/// Goes round a part from its lowest corner. The first part is taken negated.
struct Walker<'a> {
    part: &'a PlacedPart<'a>,
    sign: f64,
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
        let mut walker = Self { part, sign, following, edge: Segment::new(lowest, lowest), edges_left };
        walker.advance();
        walker
    }

    #[inline]
    fn advance(&mut self) {
        let (part, corner) = (self.part, self.following);
        // A capsule's spine is walked there and back.
        let following =
            if part.kind == Kind::Round { part.len() - 1 - corner } else { part.following(corner) };
        self.edge = Segment::new(self.edge.b, part.start(following) * self.sign);
        (self.following, self.edges_left) = (following, self.edges_left - 1);
    }
}

/// Visits the polygon's faces, counter-clockwise.
fn each_face(moving: &PlacedPart, still: &PlacedPart, mut visit: impl FnMut(Segment)) {
    let (mut first, mut second) = (Walker::new(moving, -1.0), Walker::new(still, 1.0));
    while first.edges_left + second.edges_left > 0 {
        let (u, v) = (first.edge.direction(), second.edge.direction());
        let is_past_half = |way: DVec2| way.y < 0.0 || (way.y == 0.0 && way.x < 0.0);
        let comes_sooner =
            if is_past_half(u) == is_past_half(v) { v.perp_dot(u) > 0.0 } else { is_past_half(u) };
        let is_still = first.edges_left == 0 || (second.edges_left > 0 && comes_sooner);
        let start = first.edge.a + second.edge.a;
        if is_still { &mut second } else { &mut first }.advance();
        visit(Segment::new(start, first.edge.a + second.edge.a));
    }
}

/// The shortest move that leaves the two in touch. Its depth is negative if they are apart. Not sure where
/// the spines touch, which leaves no direction to go by.
pub(in crate::query) fn separation(a: &PlacedPart, b: &PlacedPart) -> Option<Penetration> {
    let (mut nearest, mut least, mut is_tied, mut is_inside) = (DVec2::ZERO, f64::INFINITY, false, true);
    each_face(a, b, |span| {
        let point = span.closest_to(DVec2::ZERO);
        let distance = point.length();
        is_inside &= span.a.perp_dot(span.direction()) >= 0.0;
        if distance < least + NOISE {
            is_tied = distance > least - NOISE && (is_tied || point.distance(nearest) > SLACK);
        }
        if distance < least {
            (nearest, least) = (point, distance);
        }
    });
    // Two spines on one line make a polygon with no inside.
    let has_inside = a.kind == Kind::Area
        || b.kind == Kind::Area
        || (a.len() + b.len() == 4 && a.edge(0).crosses(&b.edge(0)));
    let sign = if is_inside && has_inside { 1.0 } else { -1.0 };
    let depth = a.radius + b.radius + least * sign;
    (least > SLACK).then(|| Penetration { normal: nearest / least * sign, depth, is_tied })
}

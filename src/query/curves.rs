//! Breaks an outline of any kind into segments and whole circles, and intersects two of those.

use crate::DVec2;
use crate::geometry::{Aabb, Segment, circle_crossings};
use crate::shape::PlacedPart;

/// The segment `edge`, or, if `radius` is above 0, the circle round `edge.a`. A capsule has a whole circle at
/// each end, so half of each circle lies inside the capsule.
pub(super) struct Curve {
    /// The interior of the part, if it has one, is on the left.
    pub edge: Segment,
    pub radius: f64,
}

/// Whether any of the part's curves near the box passes the test.
pub(super) fn any_curve(part: &PlacedPart, near: &Aabb, test: &mut dyn FnMut(&Curve) -> bool) -> bool {
    if part.kind.is_round() {
        return any_capsule_curve(&part.edge(0), part.radius, test);
    }
    part.edges_near(near).any(|index| {
        let curve = Curve::straight(part.edge(index));
        !curve.edge.is_point() && curve.edge.bounds().touches(near) && test(&curve)
    })
}

/// Whether any curve of the capsule round `axis` passes the test. If the axis is a point, there is one
/// circle.
pub(super) fn any_capsule_curve(axis: &Segment, radius: f64, test: &mut dyn FnMut(&Curve) -> bool) -> bool {
    if axis.is_point() {
        return test(&Curve { edge: *axis, radius });
    }
    [*axis, axis.reversed()].into_iter().any(|edge| {
        test(&Curve { edge, radius }) || test(&Curve::straight(edge.translated(edge.normal() * radius)))
    })
}

impl Curve {
    pub fn straight(edge: Segment) -> Self {
        Self { edge, radius: 0.0 }
    }

    pub fn is_circle(&self) -> bool {
        self.radius > 0.0
    }

    /// Visits the points where the two cross, or where a segment ends on the other curve. Tangents give none.
    pub fn for_each_crossing(&self, other: &Self, visit: &mut dyn FnMut(DVec2)) {
        let (circle, Self { edge, radius }) = if self.is_circle() { (self, other) } else { (other, self) };
        if !circle.is_circle() {
            let line = &other.edge;
            if line.side(edge.a) != line.side(edge.b) && edge.side(line.a) != edge.side(line.b) {
                visit(line.crossing(edge));
            }
        } else if *radius > 0.0 {
            if let Some([first, second]) = circle_crossings(circle.edge.a, circle.radius, edge.a, *radius)
                && first != second
            {
                visit(first);
                visit(second);
            }
        } else if let Some(fractions) = &edge.circle_fractions(circle.edge.a, circle.radius)
            && fractions[0] != fractions[1]
        {
            for fraction in fractions.iter().filter(|&fraction| (-1e-12..=1.0 + 1e-12).contains(fraction)) {
                visit(edge.at(*fraction));
            }
        }
    }

    /// How far along the curve one of its points is, from 0 to 1. A circle starts at its leftmost point.
    pub fn fraction_at(&self, point: DVec2) -> f64 {
        let (offset, along) = (point - self.edge.a, self.edge.direction());
        if self.is_circle() {
            libm::atan2(offset.y, offset.x) / std::f64::consts::TAU + 0.5
        } else {
            offset.dot(along) / along.length_squared()
        }
    }
}

//! Outlines as segments and whole circles, and where two of those cross.

use crate::DVec2;
use crate::geometry::{Aabb, Segment, circle_crossings};
use crate::shape::{PartKind, PlacedPart};

/// An edge, or with a radius the circle about its start. A round part has all of the circle at each end, so
/// some of its curves lie inside it.
pub(super) struct Curve {
    /// Unless its part is a line, the inside is on its left.
    pub edge: Segment,
    pub radius: f64,
}

/// Stops, with true, at the first of the part's curves near the box that passes the test.
pub(super) fn any_curve(part: &PlacedPart, near: &Aabb, test: &mut dyn FnMut(&Curve) -> bool) -> bool {
    if part.kind == PartKind::Round {
        return any_round_curve(&part.edge(0), part.radius, test);
    }
    part.edges_near(near).any(|index| {
        let curve = Curve { edge: part.edge(index), radius: 0.0 };
        !curve.edge.is_point() && curve.edge.bounds().touches(near) && test(&curve)
    })
}

/// The same for a capsule.
pub(super) fn any_round_curve(spine: &Segment, radius: f64, test: &mut dyn FnMut(&Curve) -> bool) -> bool {
    let mut edge = *spine;
    loop {
        let is_found = test(&Curve { edge, radius })
            || (!edge.is_point()
                && test(&Curve { edge: edge.translated(edge.normal() * radius), radius: 0.0 }));
        if is_found || edge.b == spine.a {
            return is_found;
        }
        edge = edge.reversed();
    }
}

impl Curve {
    pub fn is_circle(&self) -> bool {
        self.radius > 0.0
    }

    /// Visits the points where the two cross, or an edge ends on the other. A tangent has none.
    pub fn each_crossing(&self, other: &Self, visit: &mut dyn FnMut(DVec2)) {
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

    /// How far along it a point of it is, from 0 to 1.
    pub fn fraction_at(&self, point: DVec2) -> f64 {
        let (offset, along) = (point - self.edge.a, self.edge.direction());
        if self.is_circle() {
            libm::atan2(offset.y, offset.x) / std::f64::consts::TAU + 0.5
        } else {
            offset.dot(along) / along.length_squared()
        }
    }
}

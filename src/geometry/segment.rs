//! Line segments, their intersections with each other and with circles, and unit normals.
//!
//! A segment also serves as a direction in exact predicates, where `b - a` would be rounded.

use super::{Aabb, Side, side, turn};
use crate::DVec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub a: DVec2,
    pub b: DVec2,
}

impl Segment {
    #[inline]
    pub fn new(a: DVec2, b: DVec2) -> Self {
        Self { a, b }
    }

    #[inline]
    pub fn direction(&self) -> DVec2 {
        self.b - self.a
    }

    #[inline]
    pub fn reversed(&self) -> Self {
        Self::new(self.b, self.a)
    }

    #[inline]
    pub fn translated(&self, offset: DVec2) -> Self {
        Self::new(self.a + offset, self.b + offset)
    }

    /// The segment rotated by 90° counter-clockwise about the origin.
    #[inline]
    pub fn quarter_turned(&self) -> Self {
        Self::new(self.a.perp(), self.b.perp())
    }

    #[inline]
    pub fn is_point(&self) -> bool {
        self.a == self.b
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.a, self.b)
    }

    #[inline]
    pub fn at(&self, fraction: f64) -> DVec2 {
        self.a + self.direction() * fraction
    }

    #[inline]
    pub fn side(&self, point: DVec2) -> Side {
        side(self.a, self.b, point)
    }

    /// The unit normal to the right, which on a polygon's edge points outwards.
    pub fn normal(&self) -> DVec2 {
        normalize_or_zero(-self.direction().perp())
    }

    /// Whether the two directions are less than 90° apart. Exact.
    pub fn is_acute_to(&self, other: &Self) -> bool {
        turn(self, &other.quarter_turned()) == Side::Left
    }

    /// Whether the two directions are the same. Exact.
    pub fn has_direction_of(&self, other: &Self) -> bool {
        turn(self, other) == Side::On && self.is_acute_to(other)
    }

    /// Whether the point is on the segment or one of its ends. Exact.
    pub fn contains(&self, point: DVec2) -> bool {
        self.bounds().contains(point) && self.side(point) == Side::On
    }

    /// Whether the segments cross properly, at one point that is an end of neither. Exact.
    pub fn crosses(&self, other: &Self) -> bool {
        self.side(other.a).opposes(self.side(other.b)) && other.side(self.a).opposes(other.side(self.b))
    }

    /// The fraction along this segment at which the two lines meet. It is not finite if they are parallel.
    pub fn fraction_to(&self, other: &Self) -> f64 {
        (other.a - self.a).perp_dot(other.direction()) / self.direction().perp_dot(other.direction())
    }

    /// Where two segments that are known to cross do so.
    pub fn crossing(&self, other: &Self) -> DVec2 {
        let fraction = self.fraction_to(other);
        // The clamp bounds the error for near-parallel lines, and is exact for axis-aligned ones.
        let both = self.bounds().intersection(&other.bounds());
        self.at(if fraction.is_finite() { fraction } else { 0.5 }).max(both.min).min(both.max)
    }

    pub fn closest_to(&self, point: DVec2) -> DVec2 {
        let direction = self.direction();
        let along = (point - self.a).dot(direction);
        if along <= 0.0 {
            self.a
        } else if along >= direction.length_squared() {
            self.b
        } else {
            // Projecting along the normal keeps the result exact for an axis-aligned segment.
            let normal = self.normal();
            point - normal * normal.dot(point - self.a)
        }
    }

    /// The fractions at which this segment's line enters and leaves a circle.
    pub fn circle_fractions(&self, centre: DVec2, radius: f64) -> Option<[f64; 2]> {
        let heading = normalize_or_zero(self.direction());
        let length = self.direction().length();
        let along = heading.dot(centre - self.a);
        let across = heading.perp_dot(centre - self.a);
        let half_chord = ((radius - across) * (radius + across)).sqrt();
        (half_chord >= 0.0 && length > 0.0)
            .then(|| [(along - half_chord) / length, (along + half_chord) / length])
    }
}

/// The two points where two circles intersect, if they do.
pub(crate) fn circle_crossings(a: DVec2, a_radius: f64, b: DVec2, b_radius: f64) -> Option<[DVec2; 2]> {
    let heading = normalize_or_zero(b - a);
    let distance = a.distance(b);
    let along = (distance * distance + (a_radius - b_radius) * (a_radius + b_radius)) / (2.0 * distance);
    let across = ((a_radius - along) * (a_radius + along)).sqrt();
    let middle = a + heading * along;
    (across >= 0.0).then(|| [middle + heading.perp() * across, middle - heading.perp() * across])
}

/// The vector at length 1, or zero. Unlike glam's, it divides, so an axis-aligned vector comes out exact.
pub(crate) fn normalize_or_zero(vector: DVec2) -> DVec2 {
    let length = vector.length();
    if length > 0.0 { vector / length } else { DVec2::ZERO }
}

/// The unit vector that opposes the motion, or (0, -1) if the motion is zero.
pub(crate) fn opposing_normal(motion: DVec2) -> DVec2 {
    let normal = normalize_or_zero(-motion);
    if normal == DVec2::ZERO { DVec2::NEG_Y } else { normal }
}

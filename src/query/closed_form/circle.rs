//! Closed forms for a circle against another circle, an axis-aligned box or a ray.

use std::cmp::Ordering;

use super::{Penetration, Verdict, boxes};
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Aabb, Radii, Segment, compare_length};
use crate::query::general::ray::PartRayHit;
use crate::query::general::sweep::round;
use crate::query::impact::{HitCallback, Impact};
use crate::shape::{PlacedPart, PlacedShape, Primitive};

/// A generous bound on the relative rounding error of the few products in a raycast.
const RELATIVE_ERROR: f64 = 1e-12;

#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub centre: DVec2,
    pub radius: f64,
}

impl Circle {
    /// The part must be a circle.
    #[inline]
    pub fn of_part(part: &PlacedPart) -> Self {
        debug_assert!(part.is_circle());
        Self { centre: part.point(0), radius: part.radius }
    }

    /// The shape's primitive must be a circle.
    #[inline]
    pub fn of_shape(shape: &PlacedShape) -> Self {
        debug_assert!(shape.primitive() == Primitive::Circle);
        Self { centre: shape.centre(), radius: shape.posed.radius }
    }

    /// The box's nearest point to the centre, as a circle of radius 0. While the centre is outside the box,
    /// that point can stand in for the whole box.
    #[inline]
    pub fn nearest_point_of(&self, bounds: &Aabb) -> Self {
        Self { centre: bounds.closest_to(self.centre), radius: 0.0 }
    }

    /// `Less` if the circles overlap, and `Equal` if they touch. Exact.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        compare_length(&Segment::new(self.centre, other.centre), Radii(self.radius, other.radius))
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.compare(other).is_lt()
    }

    pub fn gap(&self, other: &Self) -> f64 {
        let gap = self.centre.distance(other.centre) - (self.radius + other.radius);
        if self.compare(other).is_le() { 0.0 } else { gap.abs() }
    }

    /// The shortest move out of the other circle, which this one must overlap.
    pub fn penetration(&self, other: &Self) -> Penetration {
        let offset = self.centre - other.centre;
        let distance = offset.length();
        let is_tied = distance < EPSILON;
        Penetration {
            normal: if is_tied { DVec2::NEG_Y } else { offset / distance },
            depth: self.radius + other.radius - distance,
            is_tied,
        }
    }

    /// The shortest move out of the box, which the circle must overlap.
    pub fn penetration_of_box(&self, bounds: &Aabb) -> Penetration {
        let nearest = self.nearest_point_of(bounds);
        if nearest.centre.distance_squared(self.centre) > EPSILON * EPSILON {
            return self.penetration(&nearest);
        }
        boxes::penetration(&Aabb::around(self.centre, DVec2::splat(self.radius)), bounds)
    }

    pub fn sweep_hits(&self, motion: DVec2, other: &Self, on_hit: HitCallback) {
        let point = Segment::new(other.centre, other.centre);
        round::sweep_vertex(self.centre, motion, &point, Radii(self.radius, other.radius), on_hit);
    }

    /// Solves the quadratic. It leaves undecided a tangent, and a ray that starts or ends on the circle.
    #[inline]
    pub(in crate::query) fn raycast(&self, ray: &Segment) -> Verdict<PartRayHit> {
        let motion = ray.direction();
        let offset = self.centre - ray.a;
        let distance_squared = offset.length_squared();
        let radius_squared = self.radius * self.radius;
        let error = RELATIVE_ERROR * (distance_squared + radius_squared);
        if distance_squared - radius_squared < -error {
            return Verdict::Hit(PartRayHit::StartsInside);
        }
        if distance_squared - radius_squared <= error {
            return Verdict::Undecided;
        }
        let length_squared = motion.length_squared();
        let (along, across) = (motion.dot(offset), motion.perp_dot(offset));
        let discriminant = length_squared * radius_squared - across * across;
        if along <= 0.0 || discriminant < -error * length_squared {
            return Verdict::Miss;
        }
        let time = (along - discriminant.sqrt()) / length_squared;
        if discriminant <= error * length_squared || (time - 1.0).abs() < RELATIVE_ERROR.sqrt() {
            return Verdict::Undecided;
        }
        if time >= 1.0 {
            return Verdict::Miss;
        }
        let outwards = motion * time - offset;
        Verdict::Hit(PartRayHit::Face(Impact::new(time, ray.at(time), outwards / outwards.length())))
    }
}

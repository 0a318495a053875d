//! Circles, against each other, upright boxes and rays.

use std::cmp::Ordering;

use super::{Penetration, boxes};
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Aabb, Radii, Segment, compare_length};
use crate::query::general::ray::Reached;
use crate::query::general::sweep::round;
use crate::query::impact::{HitCallback, Impact};

/// Far more than the relative error of a ray's few products.
const DOUBT: f64 = 1e-12;

#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub centre: DVec2,
    pub radius: f64,
}

impl Circle {
    /// The box's nearest point, which is all of the box that matters while the centre is outside it.
    #[inline]
    pub fn nearest_of(&self, bounds: &Aabb) -> Self {
        Self { centre: bounds.closest_to(self.centre), radius: 0.0 }
    }

    /// `Less` on a hit, and `Equal` on a touch. Exact.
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

    /// The two must overlap.
    pub fn penetration(&self, other: &Self) -> Penetration {
        let (offset, reach) = (self.centre - other.centre, self.radius + other.radius);
        let distance = offset.length();
        let is_tied = distance < EPSILON;
        Penetration {
            normal: if is_tied { DVec2::NEG_Y } else { offset / distance },
            depth: reach - distance,
            is_tied,
        }
    }

    /// The two must overlap.
    pub fn penetration_of_box(&self, bounds: &Aabb) -> Penetration {
        let nearest = self.nearest_of(bounds);
        if nearest.centre.distance_squared(self.centre) > EPSILON * EPSILON {
            return self.penetration(&nearest);
        }
        boxes::penetration(&Aabb::around(self.centre, DVec2::splat(self.radius)), bounds)
    }

    pub fn sweep_hits(&self, motion: DVec2, other: &Self, on_hit: HitCallback) {
        let point = Segment::new(other.centre, other.centre);
        round::sweep_hit(self.centre, motion, &point, Radii(self.radius, other.radius), on_hit);
    }

    /// Not sure of a tangent, or of a ray that starts or ends on the rim.
    #[inline]
    pub(in crate::query) fn reach(&self, ray: &Segment) -> Option<Option<Reached>> {
        let (motion, offset) = (ray.direction(), self.centre - ray.a);
        let (distance, radius) = (offset.length_squared(), self.radius * self.radius);
        let (doubt, length, ahead) =
            (DOUBT * (distance + radius), motion.length_squared(), motion.dot(offset));
        if distance - radius <= doubt {
            return (distance - radius < -doubt).then_some(Some(Reached::Inside));
        }
        let aside = motion.perp_dot(offset);
        let chord = length * radius - aside * aside;
        if ahead <= 0.0 || chord < -doubt * length {
            return Some(None);
        }
        let time = (ahead - chord.sqrt()) / length;
        if chord <= doubt * length || (time - 1.0).abs() < DOUBT.sqrt() {
            return None;
        }
        let outwards = motion * time - offset;
        let impact = Impact::new(time, ray.at(time), outwards / outwards.length());
        Some((time < 1.0).then_some(Reached::Face(impact)))
    }
}

//! Axis-aligned bounding boxes (AABBs).

use super::tolerance::MARGIN;
use crate::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    pub const EVERYTHING: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    /// The box of a single point.
    #[inline]
    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    /// The box that has these two points as opposite corners.
    #[inline]
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn of_points(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |bounds, &point| bounds.union(&Self::at(point)))
    }

    #[inline]
    pub fn around(centre: DVec2, half_size: DVec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    #[inline]
    pub fn centre(&self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    /// The four corners, counter-clockwise from `min`.
    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn inflated(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn translated(&self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Everything that the box covers while it moves by `motion`.
    pub fn swept(&self, motion: DVec2) -> Self {
        self.union(&self.translated(motion))
    }

    /// Whether the boxes share a point, if only on their borders.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// Whether the boxes share more than their borders.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    #[inline]
    pub fn contains(&self, point: DVec2) -> bool {
        self.touches(&Self::at(point))
    }

    /// The point of the box that is nearest to `point`. It involves no rounding.
    #[inline]
    pub fn closest_to(&self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max)
    }

    /// The distance between the boxes, or 0 if they touch.
    pub fn gap(&self, other: &Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(DVec2::ZERO).length()
    }

    /// The largest absolute coordinate.
    pub fn magnitude(&self) -> f64 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Whether the segment from `start` to `start + motion` may touch the box, by the separating axis test.
    /// The test is conservative: it can give false positives, but no false negatives.
    pub fn may_touch_segment(&self, start: DVec2, motion: DVec2) -> bool {
        let half = self.size() * 0.5 + MARGIN;
        let offset = self.centre() - (start + motion * 0.5);
        let extent = motion.abs();
        offset.x.abs() <= half.x + extent.x * 0.5
            && offset.y.abs() <= half.y + extent.y * 0.5
            && motion.perp_dot(offset).abs() <= half.x * extent.y + half.y * extent.x
    }
}

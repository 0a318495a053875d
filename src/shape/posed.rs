//! A shape with its pose applied, and the bounding box and circle that the broad phase reads.

use super::placed::PlacedShape;
use super::pose::Basis;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, normalize_or_zero};
use crate::limits::{MAX_REACH, MAX_STRETCHED_RADIUS};
use crate::memory::Fallible;
use crate::{Cause, DVec2, Error, Pose, Shape};

/// Whether a whole posed shape is one of the primitives that have the fastest tests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Primitive {
    Circle,
    /// An axis-aligned rectangle, which equals its bounds.
    Box,
    Other,
}

/// A shape with its rotation, scale and pivot, and the bounds that they give. It lacks only a position.
#[derive(Clone)]
pub(crate) struct PosedShape {
    /// The bounding box relative to the position. Unlike the shape's own bounds, it is rotated and scaled.
    pub local_bounds: Aabb,
    /// The radius of a bounding circle about the centre of `local_bounds`. For a circle, its own radius.
    pub radius: f64,
    pub primitive: Primitive,
    /// Whether the shape is not rotated, scaled, skewed or given a pivot.
    pub(super) is_only_translated: bool,
    pub shape: Shape,
    pub basis: Basis,
}

impl PosedShape {
    /// Refuses a pose that is beyond the limits for this shape.
    #[inline]
    pub fn new(shape: Shape, basis: Basis) -> Result<Self, Error> {
        let stretched_radius = shape.0.largest_radius * basis.stretch();
        if stretched_radius > MAX_STRETCHED_RADIUS && !basis.is_uniform() {
            return Err(Cause::StretchedTooFar(stretched_radius).into());
        }
        let mut posed = Self {
            shape,
            basis,
            local_bounds: Aabb::EMPTY,
            radius: 0.0,
            primitive: Primitive::Other,
            is_only_translated: false,
        };
        posed.turn_and_scale(basis.pose.rotation, basis.pose.scale)?;
        let extent = posed.local_bounds.magnitude();
        if extent > MAX_REACH { Err(Cause::ScaledTooFar(extent).into()) } else { Ok(posed) }
    }

    /// Sets a rotation and a scale that are known to be within the limits, and updates the bounds. It fails
    /// only if there is no memory for the polygons of stretched round parts.
    pub fn turn_and_scale(&mut self, rotation: f64, scale: DVec2) -> Fallible {
        let data = &*self.shape.0;
        let pivot = self.basis.pose.pivot;
        let basis = Basis::unchecked(Pose { rotation, scale, pivot }, self.basis.skew);
        let stretch = basis.stretch();
        let is_uniform = basis.is_uniform();
        let is_axis_aligned = basis.is_axis_aligned();
        let bounds = &data.bounds;
        let mut radius = data.bounding_radius * stretch;
        let posed_bounds = if is_axis_aligned {
            Aabb::spanning(basis.apply(bounds.min - pivot), basis.apply(bounds.max - pivot))
        } else {
            let half = basis.apply_to_extent(bounds.size() * 0.5).min(DVec2::splat(radius));
            Aabb::around(basis.apply(bounds.centre() - pivot), half + MARGIN)
        };
        if !is_uniform {
            radius = radius.min(posed_bounds.size().length() * 0.5);
            if !basis.is_collapsed() {
                self.shape.flatten(stretch)?;
            }
        }
        self.primitive = match self.shape.only_part() {
            Some(part) if part.is_box && is_axis_aligned => Primitive::Box,
            Some(part) if part.is_circle() && is_uniform => Primitive::Circle,
            _ => Primitive::Other,
        };
        self.is_only_translated =
            is_axis_aligned && (basis.x_axis, basis.y_axis, pivot) == (DVec2::X, DVec2::Y, DVec2::ZERO);
        // A round part's radius and centre are rounded separately, so its box needs a margin.
        self.local_bounds =
            if data.largest_radius * stretch > 0.0 { posed_bounds.inflated(MARGIN) } else { posed_bounds };
        self.basis = basis;
        self.radius = radius;
        Ok(())
    }

    /// How far the shape can extend from its position, at any rotation and any scale up to `scale`. `None` if
    /// such a pose may be beyond the limits.
    pub fn max_radius(&self, scale: f64) -> Option<f64> {
        let data = &*self.shape.0;
        let stretch = scale * self.basis.shear_stretch();
        let max_radius =
            (data.bounds.centre().distance(self.basis.pose.pivot) + data.bounding_radius) * stretch;
        let is_safe = max_radius < MAX_REACH / 2.0 && data.largest_radius * stretch < MAX_STRETCHED_RADIUS;
        is_safe.then_some(max_radius + 4.0 * MARGIN)
    }

    /// An upper bound on the distance from the position to any point of the shape.
    pub fn max_pivot_distance(&self) -> f64 {
        self.local_bounds.min.abs().max(self.local_bounds.max.abs()).length()
    }

    /// An upper bound on how far any point of the shape moves in a rotation by up to this angle.
    pub fn max_turn_displacement(&self, angle: f64) -> f64 {
        self.max_pivot_distance() * angle.abs().min(2.0)
    }

    /// Transforms a local direction to a unit vector in world space. The sign of its dot product with any
    /// edge's normal is the same in both spaces.
    pub fn direction_to_world(&self, direction: DVec2) -> DVec2 {
        normalize_or_zero(self.basis.apply(direction))
    }

    #[inline]
    pub fn at(&self, position: DVec2) -> PlacedShape<'_> {
        PlacedShape { posed: self, position }
    }
}

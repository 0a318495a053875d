//! The affine transform between a shape's local space and world space.

use super::pose::Basis;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};

#[derive(Clone, Copy)]
pub(crate) struct Transform<'a> {
    pub basis: &'a Basis,
    /// The point of the shape that lies at `position`. For a tile's shape it is measured from its cell.
    pub pivot: DVec2,
    pub position: DVec2,
}

#[expect(clippy::wrong_self_convention, reason = "a transform is too large to copy for each point")]
impl<'a> Transform<'a> {
    #[inline]
    pub fn new(basis: &'a Basis, position: DVec2) -> Self {
        Self { basis, pivot: basis.pose.pivot, position }
    }

    /// The transform of a child shape, such as a tile, whose origin is at this point of the local space.
    #[inline]
    pub fn within(&self, origin: DVec2) -> Self {
        Self { pivot: self.pivot - origin, ..*self }
    }

    pub fn to_world(&self, point: DVec2) -> DVec2 {
        self.position + self.basis.apply(point - self.pivot)
    }

    pub fn to_local(&self, point: DVec2) -> DVec2 {
        self.pivot + self.basis.apply_inverse(point - self.position)
    }

    /// A box in world space around a local box. For an axis-aligned basis it needs no margin, because
    /// rounding is monotonic.
    pub fn box_to_world(&self, bounds: &Aabb) -> Aabb {
        if self.basis.is_axis_aligned() {
            return Aabb::spanning(self.to_world(bounds.min), self.to_world(bounds.max));
        }
        Aabb::around(self.to_world(bounds.centre()), self.basis.apply_to_extent(bounds.size() * 0.5) + MARGIN)
    }

    /// A box in local space around a box in world space.
    pub fn box_to_local(&self, bounds: &Aabb) -> Aabb {
        Aabb::around(
            self.to_local(bounds.centre()),
            self.basis.apply_inverse_to_extent(bounds.size() * 0.5 + MARGIN) + MARGIN,
        )
    }

    pub fn swept_aabb_to_local(&self, swept_aabb: &SweptAabb) -> SweptAabb {
        SweptAabb::new(
            self.to_local(swept_aabb.start),
            self.basis.apply_inverse(swept_aabb.motion),
            self.basis.apply_inverse_to_extent(swept_aabb.half),
        )
    }
}

//! The way between a shape's own pixels and the world's.

use super::pose::Basis;
use crate::DVec2;
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, Beam};

#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub basis: &'a Basis,
    /// The point of the shape that lies at `position`. For a tile's shape it is measured from its cell.
    pub pivot: DVec2,
    pub position: DVec2,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn new(basis: &'a Basis, position: DVec2) -> Self {
        Self { basis, pivot: basis.pose.pivot, position }
    }

    /// The frame of a shape whose origin is at this point of this one.
    #[inline]
    pub fn within(&self, origin: DVec2) -> Self {
        Self { pivot: self.pivot - origin, ..*self }
    }

    pub fn place(&self, point: DVec2) -> DVec2 {
        self.position + self.basis.apply(point - self.pivot)
    }

    pub fn unplace(&self, point: DVec2) -> DVec2 {
        self.pivot + self.basis.undo(point - self.position)
    }

    /// A box round the placed box. When upright it is exact, as rounding keeps order.
    #[inline(never)]
    pub fn place_box(&self, bounds: &Aabb) -> Aabb {
        if self.basis.is_upright() {
            return Aabb::spanning(self.place(bounds.min), self.place(bounds.max));
        }
        Aabb::around(self.place(bounds.centre()), self.basis.apply_to_extent(bounds.size() * 0.5) + SLACK)
    }

    /// A box in the shape's own pixels round everything that lands in `bounds`.
    #[inline(never)]
    pub fn unplace_box(&self, bounds: &Aabb) -> Aabb {
        Aabb::around(
            self.unplace(bounds.centre()),
            self.basis.undo_extent(bounds.size() * 0.5 + SLACK) + SLACK,
        )
    }

    #[inline(never)]
    pub fn unplace_beam(&self, beam: &Beam) -> Beam {
        Beam::new(self.unplace(beam.start), self.basis.undo(beam.motion), self.basis.undo_extent(beam.half))
    }
}

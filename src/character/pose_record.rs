//! A collider's pose at the time of a walk. The next walk compares it with the current pose, to learn how the
//! collider has moved in between.

use glam::{BVec2, DAffine2, DMat2};

use crate::memory::Fallible;
use crate::shape::PlacedShape;
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

#[derive(Clone, Copy)]
pub(super) struct PoseRecord {
    pub id: ColliderId,
    /// The collider's `Body::jumps`. A teleport changes it, and so is never taken for a move.
    jumps: u16,
    /// Which scales are negative.
    flips: BVec2,
    pub position: DVec2,
    pivot: DVec2,
    matrix: DMat2,
}

impl PoseRecord {
    #[inline]
    pub fn new(body: &Body, shape: &PlacedShape) -> Self {
        let basis = &shape.posed.basis;
        Self {
            id: body.id,
            jumps: body.jumps,
            flips: basis.pose.scale.cmplt(DVec2::ZERO),
            position: shape.position,
            pivot: basis.pose.pivot,
            matrix: DMat2::from_cols(basis.x_axis, basis.y_axis),
        }
    }

    /// The same collider's pose now. `None` if the collider was teleported, disabled or removed.
    #[inline]
    pub fn current(&self, store: &mut Store) -> Fallible<Option<Self>> {
        store.refresh(self.id.slot())?;
        let found = store.get(self.id.slot());
        let found = found.filter(|(body, _)| body.id == self.id && body.is_active());
        Ok(found.map(|(body, shape)| Self::new(body, &shape)).filter(|now| self.leads_to(now)))
    }

    /// Whether a later record is of the same collider, with no teleport in between.
    pub fn leads_to(&self, later: &Self) -> bool {
        self.id == later.id && self.jumps == later.jumps
    }

    #[inline]
    pub fn has_same_pose(&self, other: &Self) -> bool {
        self.position == other.position && self.differs_only_in_position(other)
    }

    #[inline]
    fn differs_only_in_position(&self, other: &Self) -> bool {
        self.matrix == other.matrix && self.pivot == other.pivot
    }

    pub fn is_flipped_in(&self, other: &Self) -> bool {
        self.flips != other.flips
    }

    /// How far the collider's point that is at `point` in this pose is from there in the other pose. A flip
    /// only turns a sprite round, so it displaces nothing.
    #[inline]
    pub fn displacement(&self, other: &Self, point: DVec2) -> DVec2 {
        if self.differs_only_in_position(other) {
            return other.position - self.position;
        }
        if self.is_flipped_in(other) {
            return DVec2::ZERO;
        }
        let local = self.pivot + self.matrix.inverse() * (point - self.position);
        let displacement = other.position + other.matrix * (local - other.pivot) - point;
        // The inverse of a tiny scale overflows.
        if displacement.is_finite() { displacement } else { DVec2::ZERO }
    }

    /// Makes it the record of a collider that was moved by `map`.
    pub fn transform(&mut self, map: &DAffine2) {
        self.position = map.transform_point2(self.position);
        self.matrix = map.matrix2 * self.matrix;
    }
}

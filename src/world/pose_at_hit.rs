//! A copy of a collider's shape and pose at the time of a hit. With it, the point and normal of the hit can
//! be computed on demand, even after the collider has moved.

use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Aabb, opposing_normal};
use crate::shape::{Basis, PlacedShape, PosedShape, Primitive};
use crate::{DVec2, Error, Impact, Pose, Shape, query};

#[derive(Clone)]
pub(super) enum PoseAtHit {
    /// An axis-aligned box. It holds no `Shape`, because updating that reference count would be a cache miss
    /// for each of a thousand bullets.
    Box(Aabb),
    General {
        shape: Shape,
        pose: Pose,
        skew: f64,
        position: DVec2,
    },
}

impl PoseAtHit {
    pub fn new(&PlacedShape { posed, position }: &PlacedShape) -> Self {
        if posed.primitive == Primitive::Box {
            Self::Box(posed.local_bounds.translated(position))
        } else {
            Self::General {
                shape: posed.shape.clone(),
                pose: posed.basis.pose,
                skew: posed.basis.skew,
                position,
            }
        }
    }

    /// Whether this copy also serves for another hit of the same collider, in the same search, at `position`.
    pub fn is_reusable_at(&self, position: DVec2) -> bool {
        match self {
            Self::Box(_) => false,
            Self::General { position: recorded, .. } => *recorded == position,
        }
    }

    /// The impact with a shape that this one overlaps. `motion` is this shape's motion relative to `other`.
    pub fn impact(&self, motion: DVec2, other: &Self) -> Result<Impact, Error> {
        if let (Self::Box(a), Self::Box(b)) = (self, other) {
            let approach = if motion == DVec2::ZERO { b.centre() - a.centre() } else { motion };
            return Ok(Impact::new(0.0, a.intersection(b).centre(), opposing_normal(approach)));
        }
        let (own_shape, own_position) = self.to_posed_shape()?;
        let (other_shape, other_position) = other.to_posed_shape()?;
        Ok(query::initial_overlap_impact(
            &own_shape.at(own_position),
            motion,
            &other_shape.at(other_position),
        ))
    }

    /// Rebuilds the posed shape, and gives its position.
    fn to_posed_shape(&self) -> Result<(PosedShape, DVec2), Error> {
        let (shape, pose, skew, position) = match *self {
            Self::Box(bounds) => {
                // A box may be eight times as large as the limit on a shape or a scale, so an 8 × 8 square is
                // scaled to its size.
                let pose = Pose { scale: bounds.size().max(DVec2::splat(EPSILON)) / 8.0, ..Pose::default() };
                (Shape::rect(DVec2::splat(-4.0), DVec2::splat(8.0))?, pose, 0.0, bounds.centre())
            }
            Self::General { ref shape, pose, skew, position } => (shape.clone(), pose, skew, position),
        };
        Ok((PosedShape::new(shape, Basis::new(pose, skew)?)?, position))
    }
}

//! How a collider stood when it was hit, so that the impact can be worked out after it has moved.

use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Aabb, opposing_normal};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{Basis, PlacedShape, PosedShape, Primitive};
use crate::{DVec2, Error, Impact, Pose, Shape, query};

#[derive(Clone)]
pub(super) enum PoseAtHit {
    /// It keeps no share of its shape, whose count would be a cache miss for each of a thousand bullets.
    Box(Aabb),
    // Field by field, as WebAssembly 1.0 copies a larger struct by a call.
    Other {
        shape: Shape,
        rotation: f64,
        scale: DVec2,
        pivot: DVec2,
        skew: f64,
        position: DVec2,
    },
}

impl PoseAtHit {
    /// Appends one, and gives its index.
    #[inline]
    pub fn keep(list: &mut Vec<Self>, PlacedShape { posed, position }: &PlacedShape) -> Fallible<u32> {
        // With room made first, it is written in place.
        list.try_grow(1)?;
        if posed.primitive == Primitive::Box {
            list.push(Self::Box(posed.local_bounds.translated(*position)));
        } else {
            let Basis { pose: Pose { rotation, scale, pivot }, skew, .. } = posed.basis;
            list.push(Self::Other {
                shape: posed.shape.clone(),
                rotation,
                scale,
                pivot,
                skew,
                position: *position,
            });
        }
        Ok(list.len() as u32 - 1)
    }

    /// For the same collider in the same search.
    #[inline]
    pub fn is_at(&self, place: DVec2) -> bool {
        matches!(self, Self::Other { position, .. } if *position == place)
    }

    /// With a shape that it overlaps, and towards which it moves by `motion`.
    pub fn impact(&self, motion: DVec2, other: &Self) -> Result<Impact, Error> {
        if let (Self::Box(a), Self::Box(b)) = (self, other) {
            let normal =
                opposing_normal(if motion == DVec2::ZERO { b.centre() - a.centre() } else { motion });
            return Ok(Impact::new(0.0, a.intersection(b).centre(), normal));
        }
        let (a, b) = (self.posed()?, other.posed()?);
        Ok(query::initial_overlap_impact(&a.0.at(a.1), motion, &b.0.at(b.1)))
    }

    fn posed(&self) -> Result<(PosedShape, DVec2), Error> {
        let (shape, pose, skew, position) = match *self {
            Self::Box(bounds) => {
                // Scaled, since a box may be up to eight times as large as a shape or a scale can be.
                let pose = Pose { scale: bounds.size().max(DVec2::splat(EPSILON)) / 8.0, ..Pose::default() };
                (Shape::rect(DVec2::splat(-4.0), DVec2::splat(8.0))?, pose, 0.0, bounds.centre())
            }
            Self::Other { ref shape, rotation, scale, pivot, skew, position } => {
                (shape.clone(), Pose { rotation, scale, pivot }, skew, position)
            }
        };
        Ok((PosedShape::new(shape, Basis::new(pose, skew)?)?, position))
    }
}

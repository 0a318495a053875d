//! Questions about moving: how far, which way out, and sliding.

use super::World;
use super::questions::{Candidates, Filter, Sensors};
use crate::broad::Body;
use crate::geometry::Aabb;
use crate::limits::{SLACK, check_point};
use crate::query::{self, Landing};
use crate::shape::Placed;
use crate::{ColliderId, DVec2, Error, Impact};

/// How two colliders hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Where the outlines cross, from left to right. None if one shape is inside the other.
    pub points: Vec<DVec2>,
    /// The direction of the shortest move that frees the whole shape.
    pub normal: DVec2,
    /// The length of that move.
    pub depth: f64,
}

/// What came of [`World::move_and_slide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the collider is now.
    pub position: DVec2,
    /// What blocked it, in order, each with the normal of the surface.
    pub touched: Vec<(ColliderId, DVec2)>,
}

impl World {
    /// How `id` hits `other`, if it does. Masks play no part.
    pub fn contact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Contact>, Error> {
        if !self.overlaps(id, other)? {
            return Ok(None);
        }
        let (a, b) = (self.placed(id)?.1, self.placed(other)?.1);
        let escape = query::push_out(&a, Landing::NormalAndDepth, &|_| vec![b])?;
        Ok(Some(Contact { points: query::crossings(&a, &b), normal: escape.normal, depth: escape.depth }))
    }

    /// Makes the shortest move that frees the collider from everything solid, and gives its new position.
    pub fn push_out(&mut self, id: ColliderId, filter: Filter) -> Result<DVec2, Error> {
        self.store.tend_scenery();
        let (body, shape) = self.placed(id)?;
        let position = self.freed(body, &shape, &self.solids(&shape.bounds(), body, &filter), &filter)?;
        let position = position.unwrap_or(shape.position);
        self.move_to(id, position)?;
        Ok(position)
    }

    /// The first solid thing that the move would run into. Sliding along it or brushing it does not count.
    pub fn cast(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        filter: Filter,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        check_point(motion)?;
        self.store.tend_scenery();
        let (body, shape) = self.placed(id)?;
        let solids = self.solids(&shape.bounds().swept(motion).grown(SLACK), body, &filter);
        Ok(query::cast(&shape, motion, &solids.shapes).map(|(index, impact)| (solids.ids[index], impact)))
    }

    /// Moves as far as it can, sliding along what is solid. If it starts in a hit, it is pushed out first.
    pub fn move_and_slide(&mut self, id: ColliderId, motion: DVec2, filter: Filter) -> Result<Slide, Error> {
        check_point(motion)?;
        self.store.tend_scenery();
        let (body, mut shape) = self.placed(id)?;
        let start = shape.position;
        // Sliding may turn the motion any way, but never lengthens it by more than the ledges stepped over.
        let within_reach =
            |shape: &Placed| self.solids(&shape.bounds().grown(motion.length() + 0.01), body, &filter);
        let mut solids = within_reach(&shape);
        if let Some(position) = self.freed(body, &shape, &solids, &filter)? {
            shape.position = position;
            solids = within_reach(&shape);
        }
        let slid = query::slide(&shape, motion, &solids.shapes);
        let position = slid.path.last().copied().unwrap_or(start);
        let touched = slid.touched.iter().map(|&(index, normal)| (solids.ids[index], normal)).collect();
        self.move_to(id, position)?;
        self.store.bend_path(id.slot(), &[start]);
        self.store.bend_path(id.slot(), &slid.path);
        Ok(Slide { position, touched })
    }

    fn solids(&self, bounds: &Aabb, mover: &Body, filter: &Filter) -> Candidates<'_> {
        self.candidates(bounds, Some(mover), filter, Sensors::Skipped)
    }

    /// The nearest free position, if the shape hits one of the solids near it.
    #[inline(never)]
    fn freed(
        &self,
        body: &Body,
        shape: &Placed,
        near: &Candidates,
        filter: &Filter,
    ) -> Result<Option<DVec2>, Error> {
        if !near.shapes.iter().any(|solid| query::overlaps(shape, solid)) {
            return Ok(None);
        }
        let escape =
            query::push_out(shape, Landing::Position, &|bounds| self.solids(bounds, body, filter).shapes)?;
        Ok(Some(escape.position))
    }
}

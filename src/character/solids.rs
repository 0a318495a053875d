//! Several colliders seen as one set of parts, so that a query can find the seams between them. Each part's
//! `owner` is its collider's slot.

use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment, SweptAabb};
use crate::query;
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2, Impact};

/// It is also an iterator over the colliders, which skips those that have been removed.
#[derive(Clone, Copy)]
pub(crate) struct Solids<'a> {
    pub store: &'a Store,
    pub ids: &'a [ColliderId],
    pub includes_one_way: bool,
}

impl<'a> Solids<'a> {
    /// Iterates over the colliders.
    pub fn each(&self) -> Self {
        *self
    }

    /// Whether the mover overlaps any of them by more than `SKIN`. One-way colliders do not count.
    pub(super) fn are_penetrated_by(&self, mover: &PlacedShape) -> bool {
        self.each().any(|(body, shape)| !body.is_one_way() && query::penetrates_shape(mover, &shape))
    }

    /// Whether the mover is on its way through a one-way part whose top is level with the point. The next
    /// tile of that row must not catch the mover by an arm or by a round end.
    pub(super) fn is_crossing_row(&self, mover: &PlacedShape, point: DVec2, one_way: DVec2) -> bool {
        self.any_near(&mover.bounds(), &mut |part| {
            (part.extent_along(one_way) - point.dot(one_way)).abs() < MARGIN
                && query::is_crossing_part(mover, part)
        })
    }

    pub fn owner(&self, slot: u32) -> Option<&'a Body> {
        self.store.get(slot as usize).map(|(body, _)| body)
    }

    /// Whether the face that was hit blocks a move: its collider is solid, or is one-way from that side.
    pub fn blocks(&self, id: ColliderId, impact: &Impact) -> bool {
        self.owner(id.slot() as u32).and_then(Body::one_way).is_none_or(|way| impact.is_on_side(way))
    }

    /// The first of the colliders that a ray hits.
    pub(super) fn raycast(&self, from: DVec2, motion: DVec2) -> Option<(ColliderId, Impact)> {
        let ray = Segment::new(from, from + motion);
        let mut first: Option<(ColliderId, Impact)> = None;
        for (body, shape) in self.each() {
            if let Some(hit) = query::raycast_parts(&shape, &ray, 1.0, body.one_way())
                && first.as_ref().is_none_or(|(_, first)| hit.impact.time < first.time)
            {
                first = Some((body.id, hit.impact));
            }
        }
        first
    }

    /// Where a vertex of the mover's polylines first runs into a seam, if that is well before `max_time`.
    pub fn seam_hit(
        &self,
        mover: &PlacedShape,
        motion: DVec2,
        max_time: f64,
    ) -> Option<(ColliderId, query::SweepHit)> {
        let (sides, mut hit) = query::seam::first_hit(mover, motion, self, max_time)?;
        let ids = [self.owner(sides[0].owner)?.id, self.owner(sides[1].owner)?.id];
        if ids[0] != ids[1] {
            hit.impact.part = sides[usize::from(ids[1] < ids[0])].index;
        }
        ids.iter().all(|&id| self.blocks(id, &hit.impact)).then_some((ids[0].min(ids[1]), hit))
    }
}

impl<'a> Iterator for Solids<'a> {
    type Item = (&'a Body, PlacedShape<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let found = self.store.get(self.ids.split_off_first()?.slot());
            if found.is_some_and(|(body, _)| self.includes_one_way || !body.is_one_way()) {
                return found;
            }
        }
    }
}

impl<'a> Parts<'a> for Solids<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.each().any(|(body, shape)| {
            shape.bounds().touches(bounds)
                && shape.any_near(bounds, &mut |part| test(&part.owned_by(body.id.slot() as u32)))
        })
    }

    fn along(
        &self,
        swept_aabb: &SweptAabb,
        max_time: f64,
        visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64,
    ) -> f64 {
        self.each().fold(max_time, |max_time, (body, shape)| {
            shape.along(swept_aabb, max_time, &mut |part| visit(&part.owned_by(body.id.slot() as u32)))
        })
    }
}

//! Several colliders as one set of parts, each marked with its collider's slot.

use crate::geometry::{Aabb, Beam, Segment};
use crate::query;
use crate::shape::{Parts, Placed, PlacedPart};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2, Impact};

#[derive(Clone, Copy)]
pub(crate) struct Solids<'a> {
    pub store: &'a Store,
    pub ids: &'a [ColliderId],
    pub includes_one_way: bool,
}

impl<'a> Solids<'a> {
    pub fn each(&self) -> impl Iterator<Item = (&'a Body, Placed<'a>)> + use<'a> {
        let Self { store, ids, includes_one_way } = *self;
        ids.iter()
            .filter_map(|id| store.get(id.slot()))
            .filter(move |(body, _)| includes_one_way || !body.is_one_way())
    }

    pub fn owner_of(&self, part: &PlacedPart) -> Option<&'a Body> {
        self.store.get(part.owner as usize).map(|(body, _)| body)
    }

    /// The first that a ray reaches.
    pub(super) fn raycast(&self, from: DVec2, motion: DVec2) -> Option<(ColliderId, Impact)> {
        let ray = Segment::new(from, from + motion);
        let hits = self.each().filter_map(|(body, shape)| {
            Some((body.id, query::raycast(&shape, &ray, 1.0, body.one_way())?.impact))
        });
        hits.reduce(|first, hit| if hit.1.time < first.1.time { hit } else { first })
    }

    /// When a vertex of the mover's lines first runs into a seam, well before the time `until`.
    pub fn seam_strike(
        &self,
        mover: &Placed,
        motion: DVec2,
        until: f64,
    ) -> Option<(ColliderId, query::Strike)> {
        let (sides, mut strike) = query::seam::first_strike(mover, motion, self, until)?;
        let owners = [self.owner_of(&sides[0])?, self.owner_of(&sides[1])?];
        if owners[0].id != owners[1].id {
            strike.impact.part = sides[usize::from(owners[1].id < owners[0].id)].index;
        }
        let blocks = |body: &&Body| body.one_way().is_none_or(|way| strike.impact.is_on_side(way));
        owners.iter().all(blocks).then_some((owners[0].id.min(owners[1].id), strike))
    }
}

impl<'a> Parts<'a> for Solids<'a> {
    fn any_near(&self, bounds: &Aabb, test: &mut dyn FnMut(&PlacedPart<'a>) -> bool) -> bool {
        self.each().any(|(body, shape)| {
            shape.bounds().touches(bounds)
                && shape.any_near(bounds, &mut |part| test(&part.owned_by(body.id.slot() as u32)))
        })
    }

    fn along(&self, beam: &Beam, until: f64, visit: &mut dyn FnMut(&PlacedPart<'a>) -> f64) -> f64 {
        self.each().fold(until, |until, (body, shape)| {
            shape.along(beam, until, &mut |part| visit(&part.owned_by(body.id.slot() as u32)))
        })
    }
}

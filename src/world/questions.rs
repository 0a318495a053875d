//! Questions that move nothing: what is here, what is near, and what a ray reaches.

use super::World;
use crate::broad::Body;
use crate::geometry::{Aabb, Segment, sort_indices, sorted_indices};
use crate::limits::{SLACK, check_number, check_point};
use crate::query;
use crate::shape::Placed;
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// Narrows what a question sees. The default sees what the asking collider's mask does, or else everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    mask: Option<u32>,
    ignored: &'a [ColliderId],
    touching: bool,
}

impl<'a> Filter<'a> {
    /// Sees these layers, in place of the asking collider's own mask.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Does not see these colliders.
    pub fn ignoring(self, ignored: &'a [ColliderId]) -> Self {
        Self { ignored, ..self }
    }

    /// Makes the boundary count too, in [`World::query_point`] and [`World::query_rect`].
    pub fn touching(self) -> Self {
        Self { touching: true, ..self }
    }
}

/// Colliders in the order added.
#[derive(Default)]
pub(super) struct Candidates<'a> {
    pub ids: Vec<ColliderId>,
    pub shapes: Vec<Placed<'a>>,
}

impl Candidates<'_> {
    #[inline(never)]
    fn that(mut self, pass: &dyn Fn(&Placed) -> bool) -> Vec<ColliderId> {
        let mut shapes = self.shapes.iter();
        self.ids.retain(|_| shapes.next().is_some_and(pass));
        self.ids
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sensors {
    Included,
    Skipped,
}

impl World {
    /// What the asker, if any, sees through the filter among the colliders whose boxes touch `bounds`.
    #[inline(never)]
    pub(super) fn candidates(
        &self,
        bounds: &Aabb,
        asker: Option<&Body>,
        filter: &Filter,
        sensors: Sensors,
    ) -> Candidates<'_> {
        let (mut slots, mut found) = (Vec::with_capacity(16), Candidates::default());
        if asker.is_none_or(Body::is_active) {
            self.store.near(
                bounds,
                filter.mask.or(asker.map(|body| body.mask)).unwrap_or(u32::MAX),
                &mut slots,
            );
        }
        let id_in = |slot: usize| self.store.get(slot).map(|(body, _)| body.id);
        sort_indices(&mut slots, &|a, b| id_in(a).cmp(&id_in(b)));
        for (body, &position) in slots.iter().filter_map(|&slot| self.store.get(slot as usize)) {
            let is_skipped =
                (body.is_sensor && sensors == Sensors::Skipped) || filter.ignored.contains(&body.id);
            if !is_skipped && asker.is_none_or(|asker| asker.id != body.id) {
                found.ids.push(body.id);
                found.shapes.push(body.at(position));
            }
        }
        found
    }

    /// Whether the insides of two colliders overlap. Masks play no part.
    #[inline(never)]
    pub fn overlaps(&self, a: ColliderId, b: ColliderId) -> Result<bool, Error> {
        let (first, second) = (self.store.find(a)?, self.store.find(b)?);
        Ok(a != b
            && first.0.is_active()
            && second.0.is_active()
            && query::overlaps(&first.0.at(*first.1), &second.0.at(*second.1)))
    }

    /// What the collider hits where it is now, in the order added.
    pub fn overlapping(&mut self, id: ColliderId, filter: Filter) -> Result<Vec<ColliderId>, Error> {
        self.store.tend_scenery();
        let (body, shape) = self.placed(id)?;
        let candidates = self.candidates(&shape.bounds(), Some(body), &filter, Sensors::Included);
        Ok(candidates.that(&|other| query::overlaps(&shape, other)))
    }

    /// The gap between two colliders: 0 on a hit or a touch, and infinite if either has a scale of 0.
    pub fn distance(&self, a: ColliderId, b: ColliderId) -> Result<f64, Error> {
        let (a, b) = (self.placed(a)?.1, self.placed(b)?.1);
        let are_there = !a.basis.is_collapsed() && !b.basis.is_collapsed();
        Ok(are_there.then(|| query::distance(&a, &b, f64::INFINITY)).flatten().unwrap_or(f64::INFINITY))
    }

    /// The colliders whose gap is at most `distance`, nearest first.
    pub fn near(&mut self, id: ColliderId, distance: f64, filter: Filter) -> Result<Vec<ColliderId>, Error> {
        check_size(distance)?;
        self.store.tend_scenery();
        let (body, shape) = self.placed(id)?;
        let around = shape.bounds().grown(distance + SLACK);
        let Candidates { ids, shapes } = self.candidates(&around, Some(body), &filter, Sensors::Included);
        let gap_to = |other| query::distance(&shape, other, distance).unwrap_or(f64::INFINITY);
        let gaps: Vec<f64> = shapes.iter().map(gap_to).collect();
        let order = sorted_indices(gaps.len(), &|a, b| gaps[a].total_cmp(&gaps[b]));
        let close = order.iter().map(|&index| index as usize).take_while(|&index| gaps[index].is_finite());
        Ok(close.map(|index| ids[index]).collect())
    }

    /// The colliders that have the point strictly inside, in the order added.
    pub fn query_point(&mut self, point: DVec2, filter: Filter) -> Result<Vec<ColliderId>, Error> {
        self.query_rect(point, DVec2::ZERO, filter)
    }

    /// The colliders that the upright rect hits, in the order added. With no size it is a point, or a line.
    pub fn query_rect(
        &mut self,
        corner: DVec2,
        size: DVec2,
        filter: Filter,
    ) -> Result<Vec<ColliderId>, Error> {
        check_point(corner)?;
        check_size(size.x)?;
        check_size(size.y)?;
        self.store.tend_scenery();
        let bounds = Aabb { min: corner, max: corner + size };
        let candidates = self.candidates(&bounds, None, &filter, Sensors::Included);
        Ok(candidates.that(&|shape| {
            if size == DVec2::ZERO {
                query::holds_point(shape, corner, filter.touching)
            } else if filter.touching {
                query::touches_box(shape, &bounds)
            } else {
                query::overlaps_box(shape, &bounds)
            }
        }))
    }

    /// The first collider that the segment reaches, if only at its boundary. Sensors let it through.
    pub fn raycast(
        &mut self,
        from: DVec2,
        to: DVec2,
        filter: Filter,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        check_point(from)?;
        check_point(to)?;
        self.store.tend_scenery();
        let ray = Segment::new(from, to);
        let Candidates { ids, shapes } = self.candidates(&ray.bounds(), None, &filter, Sensors::Skipped);
        let mut first: Option<(ColliderId, Impact)> = None;
        for (&id, shape) in ids.iter().zip(&shapes) {
            let worth_following = ray.direction() * first.map_or(1.0, |(_, impact)| impact.time);
            if shape.bounds().may_meet_track(from, worth_following)
                && let Some(impact) = query::raycast(shape, &ray)
                && first.is_none_or(|(_, first)| impact.time < first.time)
            {
                first = Some((id, impact));
            }
        }
        Ok(first)
    }
}

fn check_size(size: f64) -> Result<(), Error> {
    check_number(size)?;
    if size < 0.0 { Err(Cause::Negative(size).into()) } else { Ok(()) }
}

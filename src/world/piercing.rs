//! Everything that a ray, or a collider that would move, reaches on its way.

use super::casts::EarliestHit;
use super::options::{Filter, Sensors};
use super::seams::for_each_seam_hit;
use super::state::World;
use crate::broad_phase::QueryFilter;
use crate::character::Solids;
use crate::geometry::{Segment, SweptAabb, sorted_indices};
use crate::limits::check_point;
use crate::memory::{Fallible, TryGrow};
use crate::query::{RayHit, SweepHit};
use crate::{ColliderId, DVec2, Error, Impact};

type Impacts = Vec<(ColliderId, Impact)>;

impl World {
    /// As [`raycast`](Self::raycast), for each collider on the way: earliest first, then in the order added.
    pub fn raycast_all(
        &mut self,
        from: DVec2,
        to: DVec2,
        filter: Filter,
    ) -> Result<Vec<(ColliderId, Impact)>, Error> {
        check_point(from)?;
        check_point(to)?;
        let (ray, query_filter) = (Segment::new(from, to), filter.query_filter(None, Sensors::Skipped));
        let mut impacts = Vec::new();
        for id in self.list_along(&SweptAabb::new(from, ray.direction(), DVec2::ZERO), &query_filter)? {
            let (body, shape) = self.broad_phase.store.find(id)?;
            if let Some(RayHit { mut impact, is_at_corner }) = filter.raycast(body, &shape, &ray, 1.0) {
                if is_at_corner {
                    impact.normal = self.exposed_normal(&impact, ray.direction(), &query_filter)?;
                }
                impacts.try_push((id, impact))?;
            }
        }
        Ok(earliest_first(&impacts, Vec::new())?)
    }

    /// As [`cast`](Self::cast), for each collider on the way, earliest first. The first is what that gives.
    pub fn cast_all(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        filter: Filter,
    ) -> Result<Vec<(ColliderId, Impact)>, Error> {
        let (mut sorted, mut impacts) = (Vec::new(), Vec::new());
        let Some(first) = self.cast(id, motion, filter)? else { return Ok(sorted) };
        sorted.try_push(first)?;
        let (query_filter, others) = self.in_the_way(id, motion, &filter)?;
        let seams = if filter.turn == 0.0 { self.seam_hits(id, motion, &others)? } else { Vec::new() };
        for &other in others.iter().filter(|&&other| other != first.0) {
            let found = if filter.turn == 0.0 {
                let (mut sweep_hit, (body, shape)) =
                    (EarliestHit::new(motion), self.broad_phase.store.find(other)?);
                sweep_hit.test(&self.placed(id)?, body, &shape);
                self.impact_of(id, &sweep_hit, &query_filter, Some(other))?
            } else {
                self.cast_turning(id, motion, filter.turn, &query_filter, &[other])?
            };
            let is_sooner = |seam: &&(ColliderId, Impact)| {
                seam.0 == other && found.is_none_or(|found| seam.1.time < found.1.time)
            };
            if let Some(&(_, impact)) = seams.iter().find(is_sooner).or(found.as_ref()) {
                // Rounding alone could put it before the first.
                impacts.try_push((other, Impact { time: impact.time.max(first.1.time), ..impact }))?;
            }
        }
        Ok(earliest_first(&impacts, sorted)?)
    }

    /// Leaves out the seams of one-way colliders that let the mover through.
    fn seam_hits(&self, id: ColliderId, motion: DVec2, others: &[ColliderId]) -> Result<Impacts, Error> {
        let (store, mut impacts) = (&self.broad_phase.store, Vec::new());
        let solids = Solids { store, ids: others, includes_one_way: true };
        for_each_seam_hit(
            store,
            &self.placed(id)?,
            motion,
            others,
            &mut |owners, SweepHit { impact, .. }| {
                let blocks = solids.blocks(owners[0], impact) && solids.blocks(owners[1], impact);
                if blocks { impacts.try_push((owners[0], *impact)) } else { Ok(()) }
            },
        )?;
        Ok(impacts)
    }

    /// What a cast sees, and those of them that it may touch.
    pub(super) fn in_the_way<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        filter: &Filter<'a>,
    ) -> Result<(QueryFilter<'a>, Vec<ColliderId>), Error> {
        let (body, shape) = self.broad_phase.store.find(id)?;
        let query_filter = filter.query_filter(Some(body), Sensors::Skipped);
        let swept_aabb = SweptAabb::of_box(
            &shape.bounds().inflated(body.posed.max_turn_displacement(filter.turn)),
            motion,
        );
        Ok((query_filter, self.list_along(&swept_aabb, &query_filter)?))
    }

    /// In the order added.
    fn list_along(
        &mut self,
        swept_aabb: &SweptAabb,
        query_filter: &QueryFilter,
    ) -> Fallible<Vec<ColliderId>> {
        let (mut ids, mut outcome) = (Vec::new(), Ok(()));
        self.broad_phase.search_along(swept_aabb, query_filter, &mut |_, body, _| {
            outcome = outcome.and_then(|()| ids.try_push(body.id));
            1.0
        })?;
        ids.sort_unstable();
        ids.dedup();
        outcome.map(|()| ids)
    }
}

/// Appends the impacts to `sorted`: earliest first, then in the order added.
fn earliest_first(impacts: &Impacts, mut sorted: Impacts) -> Fallible<Impacts> {
    let time = |index: usize| impacts[index].1.time + 0.0;
    for &index in &sorted_indices(impacts.len(), &|a, b| {
        time(a).total_cmp(&time(b)).then(impacts[a].0.cmp(&impacts[b].0))
    })? {
        sorted.try_push(impacts[index as usize])?;
    }
    Ok(sorted)
}

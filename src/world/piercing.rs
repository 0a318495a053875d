//! Everything that a ray, or a collider that would move, reaches on its way.

use super::casts::FirstStrike;
use super::filter::{Filter, Sensors};
use super::seams::each_seam_strike;
use super::state::World;
use crate::broad_phase::Sight;
use crate::character::Solids;
use crate::geometry::{Beam, Segment, sort, sorted_indices};
use crate::limits::check_point;
use crate::memory::{Fallible, Grow};
use crate::query::{RayHit, Strike};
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
        let (ray, sight) = (Segment::new(from, to), filter.sight(None, Sensors::Skipped));
        let mut impacts = Vec::new();
        for id in self.list_along(&Beam::new(from, ray.direction(), DVec2::ZERO), &sight)? {
            let (body, shape) = self.space.store.find(id)?;
            if let Some(RayHit { mut impact, is_at_corner }) = filter.raycast(body, &shape, &ray, 1.0) {
                if is_at_corner {
                    impact.normal = self.exposed_normal(&impact, ray.direction(), &sight)?;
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
        let (sight, others) = self.in_the_way(id, motion, &filter)?;
        let seams = if filter.turn == 0.0 { self.seams_struck(id, motion, &others)? } else { Vec::new() };
        for &other in others.iter().filter(|&&other| other != first.0) {
            let found = if filter.turn == 0.0 {
                let (mut strike, (body, shape)) = (FirstStrike::new(motion), self.space.store.find(other)?);
                strike.test(&self.placed(id)?, body, &shape);
                self.impact_of(id, &strike, &sight, Some(other))?
            } else {
                self.cast_turning(id, motion, filter.turn, &sight, &[other])?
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
    fn seams_struck(&self, id: ColliderId, motion: DVec2, others: &[ColliderId]) -> Result<Impacts, Error> {
        let (store, mut impacts) = (&self.space.store, Vec::new());
        let solids = Solids { store, ids: others, includes_one_way: true };
        each_seam_strike(store, &self.placed(id)?, motion, others, &mut |owners, Strike { impact, .. }| {
            let blocks = solids.blocks(owners[0], impact) && solids.blocks(owners[1], impact);
            if blocks { impacts.try_push((owners[0], *impact)) } else { Ok(()) }
        })?;
        Ok(impacts)
    }

    /// What a cast sees, and those of them that it may touch.
    pub(super) fn in_the_way<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        filter: &Filter<'a>,
    ) -> Result<(Sight<'a>, Vec<ColliderId>), Error> {
        let (body, shape) = self.space.store.find(id)?;
        let sight = filter.sight(Some(body), Sensors::Skipped);
        let beam = Beam::of_box(&shape.bounds().grown(body.posed.swing(filter.turn)), motion);
        Ok((sight, self.list_along(&beam, &sight)?))
    }

    /// In the order added.
    #[inline(never)]
    fn list_along(&mut self, beam: &Beam, sight: &Sight) -> Fallible<Vec<ColliderId>> {
        let (mut ids, mut outcome) = (Vec::new(), Ok(()));
        self.space.search_along(beam, sight, &mut |_, body, _| {
            outcome = outcome.and_then(|()| ids.try_push(body.id));
            1.0
        })?;
        sort(&mut ids);
        ids.dedup();
        outcome.map(|()| ids)
    }
}

/// Appends the impacts to `sorted`: earliest first, then in the order added.
#[inline(never)]
fn earliest_first(impacts: &Impacts, mut sorted: Impacts) -> Fallible<Impacts> {
    let time = |index: usize| impacts[index].1.time + 0.0;
    for &index in &sorted_indices(impacts.len(), &|a, b| {
        time(a).total_cmp(&time(b)).then(impacts[a].0.cmp(&impacts[b].0))
    })? {
        sorted.try_push(impacts[index as usize])?;
    }
    Ok(sorted)
}

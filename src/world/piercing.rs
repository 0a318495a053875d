//! Everything that a ray, or a collider that would move, reaches on its way.

use super::casts::FirstStrike;
use super::filter::{Filter, Sensors};
use super::state::World;
use crate::broad::Sight;
use crate::control::Solids;
use crate::geometry::{Beam, Segment, sort_small, sorted_indices};
use crate::limits::check_point;
use crate::memory::{Fallible, Grow};
use crate::query::{self, RayHit, Strike};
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
        Ok(earliest_first(&impacts, None)?)
    }

    /// As [`cast`](Self::cast), for each collider on the way, earliest first. The first is what that gives.
    pub fn cast_all(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        filter: Filter,
    ) -> Result<Vec<(ColliderId, Impact)>, Error> {
        let mut impacts = Vec::new();
        let Some(first) = self.cast(id, motion, filter)? else { return Ok(impacts) };
        let (sight, mut others) = self.in_the_way(id, motion, &filter)?;
        for &other in &others {
            let found = if filter.turn == 0.0 {
                let (mut strike, (body, shape)) = (FirstStrike::new(motion), self.space.store.find(other)?);
                strike.test(&self.placed(id)?, body, &shape);
                self.impact_of(id, &strike, &sight, Some(other))?
            } else {
                self.cast_turning(id, motion, filter.turn, &sight, &[other])?
            };
            found.map_or(Ok(()), |found| impacts.try_push(found))?;
        }
        // A line that runs into the seam between two colliders strikes them both.
        let (store, mover) = (&self.space.store, self.placed(id)?);
        while filter.turn == 0.0
            && let Some((sides, Strike { impact, .. })) = query::seam::first_strike(
                &mover,
                motion,
                &Solids { store, ids: &others, includes_one_way: true },
                1.0,
            )
        {
            let sides =
                [(sides[0].owner as usize, sides[0].index), (sides[1].owner as usize, sides[1].index)];
            let blocks = |slot| {
                store.get(slot).and_then(|(body, _)| body.one_way()).is_none_or(|way| impact.is_on_side(way))
            };
            for &(slot, part) in &sides {
                if let Some(place) = others.iter().position(|other| other.slot() == slot) {
                    let other = others.remove(place);
                    if blocks(sides[0].0) && blocks(sides[1].0) {
                        impacts.try_push((other, Impact { part, ..impact }))?;
                    }
                }
            }
        }
        Ok(earliest_first(&impacts, Some(first))?)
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
        sort_small(&mut ids);
        ids.dedup();
        outcome.map(|()| ids)
    }
}

/// Keeps each collider's earliest. None comes before `first`, which rounding alone could bring about.
#[inline(never)]
fn earliest_first(impacts: &Impacts, first: Option<(ColliderId, Impact)>) -> Fallible<Impacts> {
    let (mut sorted, soonest) = (Vec::new(), first.map_or(0.0, |(_, impact)| impact.time));
    first.map_or(Ok(()), |first| sorted.try_push(first))?;
    let time = |index: usize| impacts[index].1.time.max(soonest) + 0.0;
    for index in sorted_indices(impacts.len(), &|a, b| {
        time(a).total_cmp(&time(b)).then(impacts[a].0.cmp(&impacts[b].0))
    })? {
        let (id, impact) = impacts[index as usize];
        if first.is_none() || sorted.iter().all(|known| known.0 != id) {
            sorted.try_push((id, Impact { time: time(index as usize), ..impact }))?;
        }
    }
    Ok(sorted)
}

//! Shape casts: what a collider would run into if it moved in a straight line, and perhaps turned.
//!
//! The broad phase offers colliders along the way, and `EarliestHit` finds the first time of impact among
//! them. That time is then moved back until rounding leaves the collider free.

use super::earliest_hit::{EarliestHit, MAX_SLACK};
use super::options::{CastOptions, Sensors};
use super::seams::for_each_seam_hit;
use super::state::World;
use crate::broad_phase::QueryFilter;
use crate::character::Solids;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb, try_sort_by};
use crate::limits::{MAX_TURN, check_number, check_point};
use crate::memory::{Fallible, TryGrow};
use crate::query::seam::exposed_normal;
use crate::query::{self, RigidMotion, SweepHit};
use crate::shape::PlacedPart;
use crate::store::Body;
use crate::{Cause, ColliderId, DVec2, Error, Impact};

impl World {
    /// The normal to report for an impact at a corner. Where flush colliders meet there, the face that was
    /// hit may be hidden inside their union, and this is the normal of the face that is not.
    pub(super) fn exposed_normal(
        &mut self,
        impact: &Impact,
        motion: DVec2,
        query_filter: &QueryFilter,
    ) -> Fallible<DVec2> {
        // Flush faces are told apart well within a pixel of their corner.
        let solids = self.solids_near(&Aabb::at(impact.point).inflated(1.0), query_filter)?;
        Ok(exposed_normal(&solids, impact, motion))
    }

    fn solids_near(&mut self, bounds: &Aabb, query_filter: &QueryFilter) -> Fallible<Solids<'_>> {
        self.broad_phase.search(bounds, query_filter)?;
        Ok(Solids { store: &self.broad_phase.store, ids: &self.broad_phase.found, includes_one_way: true })
    }

    /// The first solid collider that the move would run into. Sliding along one or grazing it does not count.
    pub fn cast<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: impl Into<CastOptions<'a>>,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let options @ CastOptions { filter, turn, skip_start, sensors } = options.into();
        check_point(motion)?;
        if turn != 0.0 {
            check_number(turn)?;
            if turn.abs() > MAX_TURN {
                return Err(Cause::TurnedTooFar(turn).into());
            }
            let (query_filter, others) = self.cast_candidates(id, motion, &options)?;
            return self.cast_turning(id, motion, &options, &query_filter, &others);
        }
        let (body, shape) = self.broad_phase.store.find(id)?;
        let (bounds, query_filter) =
            (shape.bounds(), filter.query_filter(Some(body), Sensors::included_if(sensors)));
        let mut first = EarliestHit::new(motion, skip_start);
        self.broad_phase.search_along(
            &SweptAabb::of_box(&bounds, motion),
            &query_filter,
            &mut |store, body, other| {
                if let Some((_, mover)) = store.get(id.slot()) {
                    first.test(&mover, body, other);
                }
                first.max_time()
            },
        )?;
        if first.initial_overlap.is_none() && self.body(id)?.posed.shape.has_lines() {
            let solids =
                self.solids_near(&bounds.swept(motion * first.max_time()).inflated(MARGIN), &query_filter)?;
            if let found @ Some(_) = solids.seam_hit(&solids.store.find(id)?.1, motion, first.max_time()) {
                first.sweep_hit = found;
            }
        }
        self.impact_of(id, &first, &query_filter, None)
    }

    /// Turns the earliest hit into an impact. Its time is moved back until rounding leaves the collider free
    /// of `only`, or of everything if that is `None`.
    fn impact_of(
        &mut self,
        id: ColliderId,
        first: &EarliestHit,
        query_filter: &QueryFilter,
        only: Option<ColliderId>,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let (motion, bounds) = (first.motion, self.placed(id)?.bounds());
        if let Some(other) = first.initial_overlap {
            return Ok(Some((
                other,
                query::initial_overlap_impact(&self.placed(id)?, motion, &self.placed(other)?),
            )));
        }
        let Some((other, SweepHit { mut impact, is_certain, .. })) = first.sweep_hit else { return Ok(None) };
        if !is_certain {
            impact.normal = self.exposed_normal(&impact, motion, query_filter)?;
        }
        let solids = match only {
            Some(_) => {
                Solids { store: &self.broad_phase.store, ids: only.as_slice(), includes_one_way: true }
            }
            None => self.solids_near(&bounds.translated(motion * impact.time).inflated(1.0), query_filter)?,
        };
        let mover = solids.store.find(id)?.1;
        // A shallow overlap at the start, or with a flush face, may last all the way. So this tries to clear
        // the solids and the collider that was hit, then the solids alone, and then that collider alone.
        let earliest = impact.time.min(1.0) - MAX_SLACK / motion.length();
        let time_free_of = |blocks: &dyn Fn(&Body) -> bool| {
            let is_free = |time: f64| {
                let moved = mover.at(mover.position + motion * time);
                time < earliest
                    || !solids.each().any(|(body, shape)| blocks(body) && query::overlaps(&moved, &shape))
            };
            Some(back_off(impact.time.min(1.0), &is_free)).filter(|&time| time >= earliest)
        };
        let time = time_free_of(&|body| !body.is_one_way() || body.id == other)
            .or_else(|| time_free_of(&|body| !body.is_one_way()))
            .or_else(|| time_free_of(&|body| body.id == other));
        Ok(Some((other, Impact { time: time.unwrap_or(impact.time.min(1.0)), ..impact })))
    }

    /// The first of `others` that the collider runs into while it turns. They must be in the order added.
    fn cast_turning(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        &CastOptions { turn, skip_start, .. }: &CastOptions,
        query_filter: &QueryFilter,
        others: &[ColliderId],
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let (mover, mut first) = (self.placed(id)?, None::<(ColliderId, Impact, DVec2)>);
        for &other in others {
            let (body, shape) = self.broad_phase.store.find(other)?;
            let one_way = body.one_way();
            let starts_inside = one_way.is_none() && query::penetrates_shape(&mover, &shape);
            if starts_inside && !skip_start {
                return Ok(Some((other, query::initial_overlap_impact(&mover, motion, &shape))));
            }
            let shapes = [
                RigidMotion { posed: mover.posed, start: mover.position, motion, angle: 0.0, turn },
                RigidMotion {
                    posed: shape.posed,
                    start: shape.position,
                    motion: DVec2::ZERO,
                    angle: 0.0,
                    turn: 0.0,
                },
            ];
            let blocks = |impact: &Impact, part: &PlacedPart| {
                one_way.is_none_or(|direction| {
                    impact.is_on_side(direction)
                        && !query::is_crossing_part(&mover, &part.translated(shape.position))
                })
            };
            let max_time = first.map_or(1.0, |(_, impact, _)| impact.time);
            if let Some((SweepHit { impact, .. }, heading)) =
                query::first_turning_hit(&shapes, starts_inside, max_time, one_way.map(|_| &blocks as _))
                && (first.is_none() || impact.time < max_time)
            {
                first = Some((other, impact, heading));
            }
        }
        let Some((other, impact, heading)) = first else { return Ok(None) };
        Ok(Some((other, Impact { normal: self.exposed_normal(&impact, heading, query_filter)?, ..impact })))
    }

    /// As [`cast`](Self::cast), for each collider on the way, earliest first. The first impact is
    /// the one that `cast` gives.
    pub fn cast_all<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: impl Into<CastOptions<'a>>,
    ) -> Result<Vec<(ColliderId, Impact)>, Error> {
        let options @ CastOptions { turn, skip_start, .. } = options.into();
        let mut impacts = Vec::new();
        let Some(first) = self.cast(id, motion, options)? else { return Ok(impacts) };
        impacts.try_push(first)?;
        let (query_filter, others) = self.cast_candidates(id, motion, &options)?;
        let seams = if turn == 0.0 { self.seam_hits(id, motion, &others)? } else { Vec::new() };
        for &other in others.iter().filter(|&&other| other != first.0) {
            let found = if turn == 0.0 {
                let (body, shape) = self.broad_phase.store.find(other)?;
                let mut earliest = EarliestHit::new(motion, skip_start);
                earliest.test(&self.placed(id)?, body, &shape);
                self.impact_of(id, &earliest, &query_filter, Some(other))?
            } else {
                self.cast_turning(id, motion, &options, &query_filter, &[other])?
            };
            let is_sooner = |seam: &&(ColliderId, Impact)| {
                seam.0 == other && found.is_none_or(|found| seam.1.time < found.1.time)
            };
            if let Some(&(_, impact)) = seams.iter().find(is_sooner).or(found.as_ref()) {
                // Rounding could put this impact before the one that `cast` gave.
                impacts.try_push((other, Impact { time: impact.time.max(first.1.time), ..impact }))?;
            }
        }
        sort_by_time(&mut impacts[1..])?;
        Ok(impacts)
    }

    /// Where the collider's polylines run into a seam between two of `others` that both block it. It gives at
    /// most one impact for each of them.
    fn seam_hits(
        &self,
        id: ColliderId,
        motion: DVec2,
        others: &[ColliderId],
    ) -> Result<Vec<(ColliderId, Impact)>, Error> {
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

    /// The filter of a cast, and the colliders that the cast may touch, in the order added.
    fn cast_candidates<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        &CastOptions { filter, turn, sensors, .. }: &CastOptions<'a>,
    ) -> Result<(QueryFilter<'a>, Vec<ColliderId>), Error> {
        let (body, shape) = self.broad_phase.store.find(id)?;
        let query_filter = filter.query_filter(Some(body), Sensors::included_if(sensors));
        let swept_aabb =
            SweptAabb::of_box(&shape.bounds().inflated(body.posed.max_turn_displacement(turn)), motion);
        Ok((query_filter, self.candidates_along(&swept_aabb, &query_filter)?))
    }

    /// The colliders whose boxes the swept box may touch, in the order added.
    pub(super) fn candidates_along(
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

/// Earliest first, then in the order added.
pub(super) fn sort_by_time(impacts: &mut [(ColliderId, Impact)]) -> Fallible {
    // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
    try_sort_by(impacts, |a, b| (a.1.time + 0.0).total_cmp(&(b.1.time + 0.0)).then(a.0.cmp(&b.0)))
}

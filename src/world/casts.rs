//! Shape casts: what a collider would run into if it moved in a straight line, and perhaps turned.
//!
//! The broad phase offers colliders along the way, `query::sweep` finds the time of impact with each, and the
//! earliest is then moved back until the collider is surely free. A cast has the tolerance of a move: the
//! shape inset by `SWEPT_INSET`, its core, decides whether a collider blocks it. The true outline then gives
//! the exact time.

use super::options::{CastOptions, Sensors};
use super::seams::for_each_seam_hit;
use super::state::World;
use crate::broad_phase::QueryFilter;
use crate::character::Solids;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN, SWEPT_INSET};
use crate::geometry::{Aabb, SweptAabb, try_sort_by};
use crate::limits::{MAX_TURN, check_number, check_point};
use crate::memory::{Fallible, TryGrow};
use crate::query::seam::exposed_normal;
use crate::query::{self, RigidMotion, SweepHit, SweepOptions};
use crate::shape::{PlacedPart, PlacedShape};
use crate::store::Body;
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// In pixels along the cast: how far the core may go on after the true outline has touched, and how far an
/// impact is moved back to clear a rounding error. Only a cast that grazes a face needs more than `MARGIN`.
const MAX_SLACK: f64 = 1e-3;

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
        let sensors = if sensors { Sensors::Included } else { Sensors::Skipped };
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
        let (bounds, query_filter) = (shape.bounds(), filter.query_filter(Some(body), sensors));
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
        // `seams` has at most one impact for each collider.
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

    /// Where the collider's polylines run into a seam between two of `others` that both block it.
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
        let sensors = if sensors { Sensors::Included } else { Sensors::Skipped };
        let query_filter = filter.query_filter(Some(body), sensors);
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

/// Keeps the earliest hit of a cast. A tie goes to a hit in the middle of a face before one at a corner, then
/// to the collider added first, the face most opposed to the motion, and the lowest part.
struct EarliestHit {
    motion: DVec2,
    skips_start: bool,
    /// Times that differ by less than this are a tie.
    tie: f64,
    /// Of the colliders that the cast is inside before it moves, the one added first.
    initial_overlap: Option<ColliderId>,
    sweep_hit: Option<(ColliderId, SweepHit)>,
}

impl EarliestHit {
    fn new(motion: DVec2, skips_start: bool) -> Self {
        let tie = EPSILON / motion.length().max(1.0);
        Self { motion, skips_start, tie, initial_overlap: None, sweep_hit: None }
    }

    fn test(&mut self, mover: &PlacedShape, body: &Body, other: &PlacedShape) {
        let motion = self.motion;
        let one_way = body.one_way();
        let starts_inside = one_way.is_none() && query::penetrates_shape(mover, other);
        if starts_inside && !self.skips_start {
            self.initial_overlap = Some(self.initial_overlap.map_or(body.id, |known| known.min(body.id)));
        }
        if self.initial_overlap.is_some() {
            return;
        }
        let Some(mut core_hit) = self.first_core_hit(mover, other, one_way, starts_inside) else { return };
        let core_time = core_hit.impact.time;
        let touch_time = core_hit.touch_time(motion);
        let mut has_exact_hit = false;
        query::sweep(
            mover,
            motion,
            other,
            SweepOptions { inset: 0.0, one_way },
            core_time + self.tie,
            &mut |hit| {
                // An earlier hit of the true outline is too shallow to count.
                if (touch_time - hit.impact.time) * motion.length() < MARGIN {
                    has_exact_hit = true;
                    self.offer(body.id, *hit);
                }
                core_time + self.tie
            },
        );
        if !has_exact_hit {
            core_hit.impact.time = touch_time.max(0.0);
            self.offer(body.id, core_hit);
        }
    }

    /// If the mover starts inside the other shape, a hit counts only after it has left that shape.
    fn first_core_hit(
        &self,
        mover: &PlacedShape,
        other: &PlacedShape,
        one_way: Option<DVec2>,
        starts_inside: bool,
    ) -> Option<SweepHit> {
        let motion = self.motion;
        let mut max_time = (self.max_time() + MAX_SLACK / motion.length()).min(1.0);
        let mut first = None;
        query::sweep(
            mover,
            motion,
            other,
            SweepOptions { inset: SWEPT_INSET, one_way },
            max_time,
            &mut |hit| {
                let just_before = hit.touch_time(motion) - 10.0 * SKIN / motion.length();
                let has_left = || {
                    just_before > 0.0
                        && !query::penetrates_shape(&mover.at(mover.position + motion * just_before), other)
                };
                if !starts_inside || has_left() {
                    max_time = hit.keep_earliest(&mut first, motion);
                }
                max_time
            },
        );
        first
    }

    fn max_time(&self) -> f64 {
        if self.initial_overlap.is_some() {
            0.0
        } else {
            self.sweep_hit.as_ref().map_or(1.0, |(_, sweep_hit)| sweep_hit.impact.time) + self.tie
        }
    }

    fn offer(&mut self, id: ColliderId, mut sweep_hit: SweepHit) {
        let (known_id, known) = match &mut self.sweep_hit {
            Some((known_id, known)) if sweep_hit.impact.time >= known.impact.time - self.tie => {
                (known_id, known)
            }
            later => return *later = Some((id, sweep_hit)),
        };
        if id == *known_id {
            sweep_hit.impact.part = sweep_hit.impact.part.min(known.impact.part);
            known.impact.part = sweep_hit.impact.part;
        }
        let is_better = if sweep_hit.is_certain != known.is_certain {
            sweep_hit.is_certain
        } else if id != *known_id {
            id < *known_id
        } else {
            sweep_hit.impact.comes_before(&known.impact, self.motion)
        };
        if is_better {
            (*known_id, *known) = (id, sweep_hit);
        }
    }
}

//! What a ray, or a collider that would move, reaches first.

use super::options::{Filter, Sensors};
use super::state::World;
use crate::broad_phase::QueryFilter;
use crate::character::Solids;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::geometry::{Aabb, Segment, SweptAabb};
use crate::limits::{MAX_TURN, check_number, check_point};
use crate::memory::Fallible;
use crate::query::seam::exposed_normal;
use crate::query::{self, RayHit, RigidMotion, SweepHit, SweepOptions};
use crate::shape::{PlacedPart, PlacedShape};
use crate::store::Body;
use crate::{Cause, ColliderId, DVec2, Error, Impact};

impl World {
    /// The first collider that the segment reaches, if only at its boundary. Sensors let it through.
    pub fn raycast(
        &mut self,
        from: DVec2,
        to: DVec2,
        filter: Filter,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        self.raycast_then(from, to, &filter, |id, impact| Ok((id, *impact)))
    }

    /// WebAssembly 1.0 copies an impact by a call, so this one stays where it is.
    #[inline]
    pub(crate) fn raycast_then<T>(
        &mut self,
        from: DVec2,
        to: DVec2,
        filter: &Filter,
        report: impl FnOnce(ColliderId, &Impact) -> Fallible<T>,
    ) -> Result<Option<T>, Error> {
        check_point(from)?;
        check_point(to)?;
        let (ray, query_filter) = (Segment::new(from, to), filter.query_filter(None, Sensors::Skipped));
        let (mut owner, mut first) =
            (None, RayHit { impact: Impact::new(1.0, from, from), is_at_corner: false });
        self.broad_phase.search_along(
            &SweptAabb::new(from, ray.direction(), DVec2::ZERO),
            &query_filter,
            &mut |_, body, shape| {
                let max_time = first.impact.time;
                if let Some(RayHit { impact: Impact { time, point, normal, part }, is_at_corner }) =
                    filter.raycast(body, shape, &ray, max_time)
                    && owner.is_none_or(|id| time < max_time || (time == max_time && body.id < id))
                {
                    (owner, first.is_at_corner) = (Some(body.id), is_at_corner);
                    (first.impact.time, first.impact.point) = (time, point);
                    (first.impact.normal, first.impact.part) = (normal, part);
                }
                first.impact.time
            },
        )?;
        let Some(id) = owner else { return Ok(None) };
        if first.is_at_corner {
            first.impact.normal = self.exposed_normal(&first.impact, ray.direction(), &query_filter)?;
        }
        Ok(Some(report(id, &first.impact)?))
    }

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

    /// The first solid thing that the move would run into. Sliding along it or brushing it does not count.
    pub fn cast(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        filter: Filter,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        check_point(motion)?;
        if filter.turn != 0.0 {
            check_number(filter.turn)?;
            if filter.turn.abs() > MAX_TURN {
                return Err(Cause::TurnedTooFar(filter.turn).into());
            }
            let (query_filter, others) = self.in_the_way(id, motion, &filter)?;
            return self.cast_turning(id, motion, filter.turn, &query_filter, &others);
        }
        let (body, shape) = self.broad_phase.store.find(id)?;
        let (bounds, query_filter) = (shape.bounds(), filter.query_filter(Some(body), Sensors::Skipped));
        let mut first = EarliestHit::new(motion);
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
        if first.inside.is_none() && self.body(id)?.posed.shape.has_lines() {
            let solids =
                self.solids_near(&bounds.swept(motion * first.max_time()).inflated(MARGIN), &query_filter)?;
            if let found @ Some(_) = solids.seam_hit(&solids.store.find(id)?.1, motion, first.max_time()) {
                first.sweep_hit = found;
            }
        }
        self.impact_of(id, &first, &query_filter, None)
    }

    /// The impact that a strike comes to, at a time when the mover is free of `only`, or else of everything.
    pub(super) fn impact_of(
        &mut self,
        id: ColliderId,
        first: &EarliestHit,
        query_filter: &QueryFilter,
        only: Option<ColliderId>,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let (motion, bounds) = (first.motion, self.placed(id)?.bounds());
        if let Some(other) = first.inside {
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
        let is_free = |time: f64| {
            let moved = mover.at(mover.position + motion * time);
            let blocks = |body: &Body, shape| {
                !body.is_one_way() || (body.id == other && !query::overlaps(&mover, &shape))
            };
            !solids.each().any(|(body, shape)| query::overlaps(&moved, &shape) && blocks(body, shape))
        };
        Ok(Some((other, Impact { time: back_off(impact.time.min(1.0), &is_free), ..impact })))
    }

    /// The first of `others`, which are in the order added, that a mover runs into while it turns.
    pub(super) fn cast_turning(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        turn: f64,
        query_filter: &QueryFilter,
        others: &[ColliderId],
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let (mover, mut first) = (self.placed(id)?, None::<(ColliderId, Impact, DVec2)>);
        for &other in others {
            let (body, shape) = self.broad_phase.store.find(other)?;
            let one_way = body.one_way();
            if one_way.is_none() && query::overlaps(&mover, &shape) {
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
                one_way.is_none_or(|way| {
                    impact.is_on_side(way)
                        && !query::penetrates_part(&mover, &part.translated(shape.position))
                })
            };
            let max_time = first.map_or(1.0, |(_, impact, _)| impact.time);
            if let Some((SweepHit { impact, .. }, heading)) =
                query::first_turning_hit(&shapes, false, max_time, one_way.map(|_| &blocks as _))
                && (first.is_none() || impact.time < max_time)
            {
                first = Some((other, impact, heading));
            }
        }
        let Some((other, impact, heading)) = first else { return Ok(None) };
        Ok(Some((other, Impact { normal: self.exposed_normal(&impact, heading, query_filter)?, ..impact })))
    }
}

/// The earliest strike of a cast. Among those at one time: a certain one, the collider added first, the
/// squarest face and the lowest part.
pub(super) struct EarliestHit {
    motion: DVec2,
    /// Times this near are the same.
    tie: f64,
    /// The first added of what it hits from the start.
    inside: Option<ColliderId>,
    sweep_hit: Option<(ColliderId, SweepHit)>,
}

impl EarliestHit {
    pub fn new(motion: DVec2) -> Self {
        Self { motion, tie: EPSILON / motion.length().max(1.0), inside: None, sweep_hit: None }
    }

    pub fn test(&mut self, mover: &PlacedShape, body: &Body, other: &PlacedShape) {
        let (motion, one_way) = (self.motion, body.one_way());
        if one_way.is_none() && query::overlaps(mover, other) {
            self.inside = Some(self.inside.map_or(body.id, |known| known.min(body.id)));
        } else if self.inside.is_none() {
            query::sweep(
                mover,
                motion,
                other,
                SweepOptions { inset: 0.0, one_way },
                self.max_time(),
                &mut |sweep_hit| {
                    // Arriving in touch at the very end is no impact, and there the time alone cannot tell.
                    if sweep_hit.impact.time < 1.0 - self.tie
                        || query::overlaps(&mover.at(mover.position + motion), other)
                    {
                        self.offer(body.id, *sweep_hit);
                    }
                    self.max_time()
                },
            );
        }
    }

    fn max_time(&self) -> f64 {
        if self.inside.is_some() {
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

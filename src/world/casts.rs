//! What a ray, or a collider that would move, reaches first.

use super::filter::{Filter, Sensors};
use super::state::World;
use crate::broad_phase::Sight;
use crate::character::Solids;
use crate::geometry::rounding::back_off;
use crate::geometry::tolerance::{NOISE, SLACK};
use crate::geometry::{Aabb, Beam, Segment};
use crate::limits::{MAX_TURN, check_number, check_point, check_point_inline};
use crate::memory::Fallible;
use crate::query::seam::exposed_normal;
use crate::query::{self, RayHit, Strike, Terms, Turning};
use crate::shape::{Placed, PlacedPart};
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
    #[inline(always)]
    pub(crate) fn raycast_then<T>(
        &mut self,
        from: DVec2,
        to: DVec2,
        filter: &Filter,
        report: impl FnOnce(ColliderId, &Impact) -> Fallible<T>,
    ) -> Result<Option<T>, Error> {
        check_point_inline(from)?;
        check_point_inline(to)?;
        let (ray, sight) = (Segment::new(from, to), filter.sight_inline(None, Sensors::Skipped));
        let (mut owner, mut first) =
            (None, RayHit { impact: Impact::new(1.0, from, from), is_at_corner: false });
        self.space.search_along(
            &Beam::new(from, ray.direction(), DVec2::ZERO),
            &sight,
            &mut |_, body, shape| {
                let until = first.impact.time;
                if let Some(RayHit { impact: Impact { time, point, normal, part }, is_at_corner }) =
                    filter.raycast(body, shape, &ray, until)
                    && owner.is_none_or(|id| time < until || (time == until && body.id < id))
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
            first.impact.normal = self.exposed_normal(&first.impact, ray.direction(), &sight)?;
        }
        Ok(Some(report(id, &first.impact)?))
    }

    #[inline(never)]
    pub(super) fn exposed_normal(
        &mut self,
        impact: &Impact,
        motion: DVec2,
        sight: &Sight,
    ) -> Fallible<DVec2> {
        // Flush faces are told apart well within a pixel of their corner.
        let solids = self.solids_near(&Aabb::at(impact.point).grown(1.0), sight)?;
        Ok(exposed_normal(&solids, impact, motion))
    }

    fn solids_near(&mut self, bounds: &Aabb, sight: &Sight) -> Fallible<Solids<'_>> {
        self.space.search(bounds, sight)?;
        Ok(Solids { store: &self.space.store, ids: &self.space.found, includes_one_way: true })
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
            let (sight, others) = self.in_the_way(id, motion, &filter)?;
            return self.cast_turning(id, motion, filter.turn, &sight, &others);
        }
        let (body, shape) = self.space.store.find(id)?;
        let (bounds, sight) = (shape.bounds(), filter.sight(Some(body), Sensors::Skipped));
        let mut first = FirstStrike::new(motion);
        self.space.search_along(&Beam::of_box(&bounds, motion), &sight, &mut |store, body, other| {
            if let Some((_, mover)) = store.get(id.slot()) {
                first.test(&mover, body, other);
            }
            first.until()
        })?;
        if first.inside.is_none() && self.body(id)?.posed.shape.has_lines() {
            let solids = self.solids_near(&bounds.swept(motion * first.until()).grown(SLACK), &sight)?;
            if let found @ Some(_) = solids.seam_strike(&solids.store.find(id)?.1, motion, first.until()) {
                first.strike = found;
            }
        }
        self.impact_of(id, &first, &sight, None)
    }

    /// The impact that a strike comes to, at a time when the mover is free of `only`, or else of everything.
    #[inline(never)]
    pub(super) fn impact_of(
        &mut self,
        id: ColliderId,
        first: &FirstStrike,
        sight: &Sight,
        only: Option<ColliderId>,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let (motion, bounds) = (first.motion, self.placed(id)?.bounds());
        if let Some(other) = first.inside {
            return Ok(Some((other, query::impact_at_once(&self.placed(id)?, motion, &self.placed(other)?))));
        }
        let Some((other, Strike { mut impact, is_certain, .. })) = first.strike else { return Ok(None) };
        if !is_certain {
            impact.normal = self.exposed_normal(&impact, motion, sight)?;
        }
        let solids = match only {
            Some(_) => Solids { store: &self.space.store, ids: only.as_slice(), includes_one_way: true },
            None => self.solids_near(&bounds.moved(motion * impact.time).grown(1.0), sight)?,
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
    #[inline(never)]
    pub(super) fn cast_turning(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        turn: f64,
        sight: &Sight,
        others: &[ColliderId],
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        let (mover, mut first) = (self.placed(id)?, None::<(ColliderId, Impact, DVec2)>);
        for &other in others {
            let (body, shape) = self.space.store.find(other)?;
            let one_way = body.one_way();
            if one_way.is_none() && query::overlaps(&mover, &shape) {
                return Ok(Some((other, query::impact_at_once(&mover, motion, &shape))));
            }
            let shapes = [
                Turning { posed: mover.posed, start: mover.position, motion, angle: 0.0, turn },
                Turning {
                    posed: shape.posed,
                    start: shape.position,
                    motion: DVec2::ZERO,
                    angle: 0.0,
                    turn: 0.0,
                },
            ];
            let blocks = |impact: &Impact, part: &PlacedPart| {
                one_way.is_none_or(|way| {
                    impact.is_on_side(way) && !query::is_inside(&mover, &part.moved(shape.position))
                })
            };
            let until = first.map_or(1.0, |(_, impact, _)| impact.time);
            if let Some((Strike { impact, .. }, heading)) =
                query::first_turning_strike(&shapes, false, until, one_way.map(|_| &blocks as _))
                && (first.is_none() || impact.time < until)
            {
                first = Some((other, impact, heading));
            }
        }
        let Some((other, impact, heading)) = first else { return Ok(None) };
        Ok(Some((other, Impact { normal: self.exposed_normal(&impact, heading, sight)?, ..impact })))
    }
}

/// The earliest strike of a cast. Among those at one time: a certain one, the collider added first, the
/// squarest face and the lowest part.
pub(super) struct FirstStrike {
    motion: DVec2,
    /// Times this near are the same.
    tie: f64,
    /// The first added of what it hits from the start.
    inside: Option<ColliderId>,
    strike: Option<(ColliderId, Strike)>,
}

impl FirstStrike {
    pub fn new(motion: DVec2) -> Self {
        Self { motion, tie: NOISE / motion.length().max(1.0), inside: None, strike: None }
    }

    #[inline(never)]
    pub fn test(&mut self, mover: &Placed, body: &Body, other: &Placed) {
        let (motion, one_way) = (self.motion, body.one_way());
        if one_way.is_none() && query::overlaps(mover, other) {
            self.inside = Some(self.inside.map_or(body.id, |known| known.min(body.id)));
        } else if self.inside.is_none() {
            query::sweep(mover, motion, other, Terms { inset: 0.0, one_way }, self.until(), &mut |strike| {
                // Arriving in touch at the very end is no impact, and there the time alone cannot tell.
                if strike.impact.time < 1.0 - self.tie
                    || query::overlaps(&mover.at(mover.position + motion), other)
                {
                    self.offer(body.id, *strike);
                }
                self.until()
            });
        }
    }

    fn until(&self) -> f64 {
        if self.inside.is_some() {
            0.0
        } else {
            self.strike.as_ref().map_or(1.0, |(_, strike)| strike.impact.time) + self.tie
        }
    }

    fn offer(&mut self, id: ColliderId, mut strike: Strike) {
        let (known_id, known) = match &mut self.strike {
            Some((known_id, known)) if strike.impact.time >= known.impact.time - self.tie => {
                (known_id, known)
            }
            later => return *later = Some((id, strike)),
        };
        if id == *known_id {
            strike.impact.part = strike.impact.part.min(known.impact.part);
            known.impact.part = strike.impact.part;
        }
        let is_better = if strike.is_certain != known.is_certain {
            strike.is_certain
        } else if id != *known_id {
            id < *known_id
        } else {
            strike.impact.comes_before(&known.impact, self.motion)
        };
        if is_better {
            (*known_id, *known) = (id, strike);
        }
    }
}

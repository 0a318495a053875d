//! Calls that move: contacts and push-outs, slides, walks, bounces and crowds.

use super::options::{Filter, Sensors};
use super::state::World;
use crate::character::{self, MoveContext, MoveResult, Solids, WalkContacts};
use crate::limits::{check_point, check_size};
use crate::memory::{Fallible, try_collect};
use crate::query;
use crate::query::penetration::{self, MtvRounding};
use crate::shape::Primitive;
use crate::store::removed;
use crate::{Bounce, Cause, ColliderId, DVec2, Error, SeparateOptions, WalkOptions};

/// How two colliders hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Where the outlines cross, from left to right. None if one shape is inside the other.
    pub points: Vec<DVec2>,
    /// The direction of the shortest move that frees the whole shape.
    pub normal: DVec2,
    /// The length of that move.
    pub depth: f64,
}

/// What came of [`World::move_and_slide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the collider is now.
    pub position: DVec2,
    /// What blocked it, in order, each with the normal of the surface.
    pub touched: Vec<(ColliderId, DVec2)>,
    /// The part of each of those that it touched.
    pub touched_parts: Vec<u32>,
    /// What holds it, if it could not be pushed out.
    pub stuck: Vec<ColliderId>,
}

/// What came of [`World::walk`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walk {
    /// All that a slide tells.
    pub slide: Slide,
    /// What it stands on, and the normal there.
    pub floor: Option<(ColliderId, DVec2)>,
    /// The normal of a wall that blocked it.
    pub wall: Option<DVec2>,
    /// The normal of a ceiling that blocked it.
    pub ceiling: Option<DVec2>,
}

/// What came of [`World::move_and_bounce`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounced {
    /// Where the way ends.
    pub position: DVec2,
    /// In which it is going by then, of length 1.
    pub direction: DVec2,
    /// In order.
    pub bounces: Vec<Bounce>,
}

impl Slide {
    fn from_result(position: DVec2, result: &MoveResult) -> Fallible<Self> {
        Ok(Self {
            position,
            touched: try_collect(result.touched.iter().map(|touch| (touch.id, touch.normal)))?,
            touched_parts: try_collect(result.touched.iter().map(|touch| touch.part))?,
            stuck: try_collect(result.stuck.iter().copied())?,
        })
    }
}

#[inline]
fn check_move(motion: DVec2, filter: &Filter) -> Result<(), Error> {
    check_point(motion)?;
    filter.max_push.into_iter().try_for_each(check_size)
}

impl World {
    /// How `id` hits `other`, if it does. Masks play no part.
    pub fn contact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Contact>, Error> {
        let Some([a, b]) = self.active_pair(id, other)?.filter(|[a, b]| query::overlaps(a, b)) else {
            return Ok(None);
        };
        let mtv = penetration::mtv_from_shape(&a, &b, MtvRounding::NormalAndDepth)?;
        Ok(Some(Contact { points: query::crossings(&a, &b)?, normal: mtv.normal, depth: mtv.depth }))
    }

    /// Makes the shortest move that frees the collider from everything solid, and gives its new position.
    pub fn push_out(&mut self, id: ColliderId, filter: Filter) -> Result<DVec2, Error> {
        self.push_out_or_stay(id, filter).map(|slide| slide.position)
    }

    /// As [`push_out`](Self::push_out), but it also names what holds a collider whose way out is longer than
    /// [`Filter::max_push`].
    pub fn push_out_or_stay(&mut self, id: ColliderId, filter: Filter) -> Result<Slide, Error> {
        self.push_out_then(id, filter, |position, stuck| {
            Ok(Slide {
                position,
                touched: Vec::new(),
                touched_parts: Vec::new(),
                stuck: try_collect(stuck.iter().copied())?,
            })
        })
    }

    /// Here and below, `report` comes before anything is changed, so that it may fail.
    pub(crate) fn push_out_then<T>(
        &mut self,
        id: ColliderId,
        filter: Filter,
        report: impl FnOnce(DVec2, &[ColliderId]) -> Fallible<T>,
    ) -> Result<T, Error> {
        filter.max_push.into_iter().try_for_each(check_size)?;
        let (body, shape) = self.broad_phase.store.find(id)?;
        let (start, bounds, query_filter) =
            (shape.position, shape.bounds(), filter.query_filter(Some(body), Sensors::Skipped));
        self.broad_phase.search(&bounds, &query_filter)?;
        let (shape, solids) = (
            self.placed(id)?,
            Solids { store: &self.broad_phase.store, ids: &self.broad_phase.found, includes_one_way: false },
        );
        let hit = try_collect(
            solids.each().filter(|(_, other)| query::overlaps(&shape, other)).map(|(body, _)| body.id),
        )?;
        if hit.is_empty() {
            return Ok(report(start, &[])?);
        }
        match character::find_free_position(
            &mut self.broad_phase,
            id,
            start,
            &query_filter,
            filter.max_push.unwrap_or(f64::INFINITY),
            0.0,
        )? {
            Some(position) => {
                let reported = report(position, &[])?;
                self.move_to(id, position).map(|()| reported)
            }
            None if filter.max_push.is_some() => Ok(report(start, &hit)?),
            None => Err(Cause::TooIntricate.into()),
        }
    }

    /// A bad move is reported before a removed collider.
    fn mover_slot(&self, id: ColliderId, motion: DVec2, filter: &Filter) -> Result<usize, Error> {
        check_move(motion, filter)?;
        self.body(id).map(|_| id.slot())
    }

    #[inline]
    fn context<'a>(
        &'a mut self,
        slot: usize,
        motion: DVec2,
        filter: &Filter<'a>,
    ) -> Result<MoveContext<'a>, Error> {
        check_move(motion, filter)?;
        let (body, shape) = self.broad_phase.store.get(slot).ok_or_else(removed)?;
        let (id, position, query_filter) =
            (body.id, shape.position, filter.query_filter(Some(body), Sensors::Skipped));
        Ok(MoveContext::new(&mut self.broad_phase, id, position, query_filter, &mut self.scratch)?)
    }

    /// Moves as far as it can, sliding along what is solid. If it starts in a hit, it is pushed out first,
    /// unless that would put it beyond something.
    pub fn move_and_slide(&mut self, id: ColliderId, motion: DVec2, filter: Filter) -> Result<Slide, Error> {
        self.slide_then(self.mover_slot(id, motion, &filter)?, motion, &filter, Slide::from_result)
    }

    /// All inlined for a box: without a JIT, the calls would cost as much as its slide.
    #[inline]
    pub(crate) fn slide_then<T>(
        &mut self,
        slot: usize,
        motion: DVec2,
        filter: &Filter,
        report: impl FnOnce(DVec2, &MoveResult) -> Fallible<T>,
    ) -> Result<T, Error> {
        check_move(motion, filter)?;
        let (body, shape) = self.broad_phase.store.get(slot).ok_or_else(removed)?;
        let (start, reach, id) = (shape.position, shape.posed.local_bounds, body.id);
        let query_filter = filter.query_filter(Some(body), Sensors::Skipped);
        let end = if shape.primitive() == Primitive::Box
            && let Some([stop, end]) = character::slide_box(
                &mut self.broad_phase,
                &query_filter,
                &reach,
                start,
                motion,
                &mut self.scratch,
            )? {
            if self.broad_phase.store.is_continuous {
                self.scratch.result.set_path(&[start, stop, end])?;
            }
            end
        } else {
            let mut context =
                MoveContext::new(&mut self.broad_phase, id, start, query_filter, &mut self.scratch)?;
            context.slide(motion, filter.max_push.unwrap_or(f64::INFINITY))?;
            context.position
        };
        check_point(end)?;
        let reported = report(end, &self.scratch.result)?;
        self.broad_phase.travel(slot, &self.scratch.result.path, end)?;
        Ok(reported)
    }

    /// [`move_and_slide`](Self::move_and_slide) for a character under gravity: it stands still on slopes,
    /// keeps to the ground, climbs steps and rides platforms.
    ///
    /// Unless the filter says otherwise, it is pushed out by at most half its box's shorter side, except in
    /// its first walk after it was added or teleported.
    pub fn walk(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: WalkOptions,
        filter: Filter,
    ) -> Result<Walk, Error> {
        self.walk_then(
            self.mover_slot(id, motion, &filter)?,
            motion,
            &options,
            filter,
            |end, result, &WalkContacts { floor, wall, ceiling, .. }| {
                Ok(Walk { slide: Slide::from_result(end, result)?, floor, wall, ceiling })
            },
        )
    }

    pub(crate) fn walk_then<T>(
        &mut self,
        slot: usize,
        motion: DVec2,
        options: &WalkOptions,
        filter: Filter,
        report: impl FnOnce(DVec2, &MoveResult, &WalkContacts) -> Fallible<T>,
    ) -> Result<T, Error> {
        let mut context = self.context(slot, motion, &filter)?;
        let mut contacts = WalkContacts::default();
        context.walk(motion, options, filter.max_push, &mut contacts)?;
        let reported = report(context.position, context.result(), &contacts)?;
        context.commit_walk(&contacts).map(|()| reported)
    }

    /// Travels the length of `motion`, mirrored at each impact, and stops at the impact after `max_bounces`.
    /// If it starts in a hit, it is pushed out first, which is no bounce.
    pub fn move_and_bounce(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        max_bounces: usize,
        filter: Filter,
    ) -> Result<Bounced, Error> {
        self.bounce_then(self.mover_slot(id, motion, &filter)?, motion, max_bounces, filter, false, Ok)
    }

    /// What [`move_and_bounce`](Self::move_and_bounce) would do, for an aiming line. It moves nothing.
    pub fn check_bounce(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        max_bounces: usize,
        filter: Filter,
    ) -> Result<Bounced, Error> {
        self.bounce_then(self.mover_slot(id, motion, &filter)?, motion, max_bounces, filter, true, Ok)
    }

    pub(crate) fn bounce_then<T>(
        &mut self,
        slot: usize,
        motion: DVec2,
        max_bounces: usize,
        filter: Filter,
        is_dry_run: bool,
        report: impl FnOnce(Bounced) -> Fallible<T>,
    ) -> Result<T, Error> {
        let (mut context, mut bounces) = (self.context(slot, motion, &filter)?, Vec::new());
        let direction = character::bounce(&mut context, motion, max_bounces, &mut bounces)?;
        let reported = report(Bounced { position: context.position, direction, bounces })?;
        if is_dry_run { Ok(reported) } else { context.commit().map(|()| reported) }
    }

    /// Eases apart the colliders on `layers` that hit each other. Masks play no part, nor do sensors.
    pub fn separate(&mut self, layers: u32, separation: SeparateOptions) -> Result<(), Error> {
        crate::crowd::separate(&mut self.broad_phase, layers, separation, &mut self.crowd, &mut self.scratch)
    }
}

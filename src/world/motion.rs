//! Calls that move a collider among solids: push-outs, slides, walks and bounces.
//!
//! Each `_reporting` method hands its result to a callback before it changes the world. Copying a result may
//! run out of memory, and a call that fails must have changed nothing.

use super::options::{Filter, Sensors};
use super::state::World;
use crate::character::{self, MoveContext, MoveResult, Solids, WalkContacts};
use crate::limits::{check_point, check_size};
use crate::memory::{Fallible, try_collect};
use crate::query;
use crate::query::penetration::{self, MtvRounding};
use crate::shape::Primitive;
use crate::{Bounce, Cause, ColliderId, DVec2, Error, WalkOptions};

/// The options of a push-out, a slide or a walk.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveOptions<'a> {
    /// The colliders that block the move.
    pub filter: Filter<'a>,
    /// A push-out that is longer than this is not made, and the collider is stuck.
    pub max_push: Option<f64>,
}

/// The options of [`World::move_and_bounce`].
#[derive(Clone, Copy, Debug)]
pub struct BounceOptions<'a> {
    /// The colliders to bounce off.
    pub filter: Filter<'a>,
    /// The move stops at the impact after so many bounces: 8 by default.
    pub max_bounces: usize,
    /// Whether to leave the collider where it is, as for an aiming line.
    pub dry_run: bool,
}

impl Default for BounceOptions<'_> {
    fn default() -> Self {
        Self { filter: Filter::default(), max_bounces: 8, dry_run: false }
    }
}

impl<'a> From<Filter<'a>> for MoveOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, ..Self::default() }
    }
}

impl<'a> From<Filter<'a>> for BounceOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, ..Self::default() }
    }
}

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
    /// The results that a walk shares with a slide.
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
    /// Where the move ends.
    pub position: DVec2,
    /// The unit direction of travel at the end.
    pub direction: DVec2,
    /// The impacts, in order.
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

impl MoveOptions<'_> {
    fn check(&self) -> Result<(), Error> {
        self.max_push.map_or(Ok(()), check_size)
    }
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

    /// Makes the shortest move that frees the collider from everything solid. If that is longer than
    /// `max_push`, the collider stays, and the result names what holds it.
    pub fn push_out<'a>(
        &mut self,
        id: ColliderId,
        options: impl Into<MoveOptions<'a>>,
    ) -> Result<Slide, Error> {
        self.push_out_reporting(id, &options.into(), |position, stuck| {
            let stuck = try_collect(stuck.iter().copied())?;
            Ok(Slide { position, touched: Vec::new(), touched_parts: Vec::new(), stuck })
        })
    }

    pub(crate) fn push_out_reporting<T>(
        &mut self,
        id: ColliderId,
        options: &MoveOptions,
        report: impl FnOnce(DVec2, &[ColliderId]) -> Fallible<T>,
    ) -> Result<T, Error> {
        options.check()?;
        let (body, shape) = self.broad_phase.store.find(id)?;
        let start = shape.position;
        let filter = options.filter.query_filter(Some(body), Sensors::Skipped);
        self.broad_phase.search(&shape.bounds(), &filter)?;
        let shape = self.placed(id)?;
        let solids =
            Solids { store: &self.broad_phase.store, ids: &self.broad_phase.found, includes_one_way: false };
        let overlapped = try_collect(
            solids.each().filter(|(_, other)| query::overlaps(&shape, other)).map(|(body, _)| body.id),
        )?;
        if overlapped.is_empty() {
            return Ok(report(start, &[])?);
        }
        let max_push = options.max_push.unwrap_or(f64::INFINITY);
        match character::find_free_position(&mut self.broad_phase, id, start, &filter, max_push, 0.0)? {
            Some(position) => {
                let reported = report(position, &[])?;
                self.move_to(id, position).map(|()| reported)
            }
            None if options.max_push.is_some() => Ok(report(start, &overlapped)?),
            None => Err(Cause::TooIntricate.into()),
        }
    }

    fn begin_move<'a>(&'a mut self, id: ColliderId, filter: &Filter<'a>) -> Result<MoveContext<'a>, Error> {
        let (body, shape) = self.broad_phase.store.find(id)?;
        let position = shape.position;
        let filter = filter.query_filter(Some(body), Sensors::Skipped);
        Ok(MoveContext::new(&mut self.broad_phase, id, position, filter, &mut self.scratch)?)
    }

    /// Moves the collider as far as it can go, sliding along what is solid. If it starts in a hit, it is
    /// pushed out first, unless that would take it through a solid.
    pub fn move_and_slide<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: impl Into<MoveOptions<'a>>,
    ) -> Result<Slide, Error> {
        self.slide_reporting(id, motion, &options.into(), Slide::from_result)
    }

    pub(crate) fn slide_reporting<T>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: &MoveOptions,
        report: impl FnOnce(DVec2, &MoveResult) -> Fallible<T>,
    ) -> Result<T, Error> {
        check_point(motion)?;
        options.check()?;
        let (body, shape) = self.broad_phase.store.find(id)?;
        let start = shape.position;
        let local_bounds = shape.posed.local_bounds;
        let filter = options.filter.query_filter(Some(body), Sensors::Skipped);
        let end = if shape.primitive() == Primitive::Box
            && let Some([stop, end]) = character::slide_box(
                &mut self.broad_phase,
                &filter,
                &local_bounds,
                start,
                motion,
                &mut self.scratch,
            )? {
            if self.broad_phase.store.is_continuous {
                self.scratch.result.set_path(&[start, stop, end])?;
            }
            end
        } else {
            let mut context = self.begin_move(id, &options.filter)?;
            context.slide(motion, options.max_push.unwrap_or(f64::INFINITY))?;
            context.position
        };
        check_point(end)?;
        let reported = report(end, &self.scratch.result)?;
        self.broad_phase.travel(id.slot(), &self.scratch.result.path, end)?;
        Ok(reported)
    }

    /// [`move_and_slide`](Self::move_and_slide) for a character under gravity: it stands still on slopes,
    /// keeps to the ground, climbs steps and rides platforms.
    ///
    /// Without a `max_push`, it is pushed out by at most half its box's shorter side, except in its first
    /// walk after it was added or teleported.
    pub fn walk<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        walk: WalkOptions,
        options: impl Into<MoveOptions<'a>>,
    ) -> Result<Walk, Error> {
        self.walk_reporting(id, motion, &walk, &options.into(), |end, result, contacts| {
            let &WalkContacts { floor, wall, ceiling, .. } = contacts;
            Ok(Walk { slide: Slide::from_result(end, result)?, floor, wall, ceiling })
        })
    }

    pub(crate) fn walk_reporting<T>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        walk: &WalkOptions,
        options: &MoveOptions,
        report: impl FnOnce(DVec2, &MoveResult, &WalkContacts) -> Fallible<T>,
    ) -> Result<T, Error> {
        check_point(motion)?;
        options.check()?;
        let mut context = self.begin_move(id, &options.filter)?;
        let mut contacts = WalkContacts::default();
        context.walk(motion, walk, options.max_push, &mut contacts)?;
        let reported = report(context.position, context.result(), &contacts)?;
        context.commit_walk(&contacts).map(|()| reported)
    }

    /// Moves the collider by the length of `motion`, reflected at each impact. If it starts in a hit, it is
    /// pushed out first, which counts as no bounce.
    pub fn move_and_bounce<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: impl Into<BounceOptions<'a>>,
    ) -> Result<Bounced, Error> {
        self.bounce_reporting(id, motion, &options.into(), Ok)
    }

    pub(crate) fn bounce_reporting<T>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        options: &BounceOptions,
        report: impl FnOnce(Bounced) -> Fallible<T>,
    ) -> Result<T, Error> {
        check_point(motion)?;
        let mut context = self.begin_move(id, &options.filter)?;
        let mut bounces = Vec::new();
        let direction = character::bounce(&mut context, motion, options.max_bounces, &mut bounces)?;
        let reported = report(Bounced { position: context.position, direction, bounces })?;
        if !options.dry_run {
            context.commit()?;
        }
        Ok(reported)
    }
}

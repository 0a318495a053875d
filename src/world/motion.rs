//! Calls that move a collider among solids: push-outs, slides, walks and bounces.
//!
//! Each `_reporting` method hands its result to a callback before it changes the world. Copying a result may
//! run out of memory, and a call that fails must have changed nothing.

use glam::DAffine2;

use super::options::{Filter, Sensors};
use super::state::World;
use crate::character::{self, BounceLimits, MoveContext, MoveResult, WalkContacts};
use crate::limits::{check_point, check_points, check_size};
use crate::memory::{Fallible, try_collect};
use crate::shape::Primitive;
use crate::{Bounced, ColliderId, DVec2, Error, Touch, WalkOptions};

/// The options of a push-out, a slide or a walk.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveOptions<'a> {
    /// The colliders that block the move.
    pub filter: Filter<'a>,
    /// A push-out that is longer than this is not made, and the collider is stuck.
    pub max_push: Option<f64>,
    /// A slide, or a walk that rises, slips round a corner that it clips by up to so many pixels.
    pub corner_slip: f64,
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
    /// The layers at which the move stops instead of bouncing. It sees them whatever its mask is.
    pub stop_on: u32,
}

impl Default for BounceOptions<'_> {
    fn default() -> Self {
        Self { filter: Filter::default(), max_bounces: 8, dry_run: false, stop_on: 0 }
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

/// What came of [`World::move_and_slide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the collider is now.
    pub position: DVec2,
    /// The surfaces that blocked it, in order.
    pub touched: Vec<Touch>,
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
    /// How far the point that it stands on has moved since its last walk. It is zero with no floor.
    pub floor_motion: DVec2,
    /// The normal of a wall that blocked it.
    pub wall: Option<DVec2>,
    /// The normal of a ceiling that blocked it.
    pub ceiling: Option<DVec2>,
}

impl Slide {
    fn from_result(position: DVec2, result: &MoveResult) -> Fallible<Self> {
        Ok(Self {
            position,
            touched: try_collect(result.touched.iter().copied())?,
            stuck: try_collect(result.stuck.iter().copied())?,
        })
    }
}

impl MoveOptions<'_> {
    #[inline]
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.corner_slip != 0.0 {
            check_size(self.corner_slip)?;
        }
        self.max_push.map_or(Ok(()), check_size)
    }
}

impl World {
    /// Makes the shortest move that frees the collider from everything solid, and that passes through no
    /// solid. If there is none within `max_push`, the collider stays, and the result names what holds it.
    pub fn push_out<'a>(
        &mut self,
        id: ColliderId,
        options: impl Into<MoveOptions<'a>>,
    ) -> Result<Slide, Error> {
        self.push_out_reporting(id, &options.into(), Slide::from_result)
    }

    pub(crate) fn push_out_reporting<T>(
        &mut self,
        id: ColliderId,
        options: &MoveOptions,
        report: impl FnOnce(DVec2, &MoveResult) -> Fallible<T>,
    ) -> Result<T, Error> {
        options.check()?;
        let mut context = self.begin_move(id, &options.filter, 0)?;
        context.depenetrate(options.max_push.unwrap_or(f64::INFINITY))?;
        let end = context.position;
        let reported = report(end, context.result())?;
        self.move_to(id, end).map(|()| reported)
    }

    /// The move sees `extra_layers` too, unless the collider itself is inactive.
    #[inline]
    fn begin_move<'a>(
        &'a mut self,
        id: ColliderId,
        filter: &Filter<'a>,
        extra_layers: u32,
    ) -> Result<MoveContext<'a>, Error> {
        let (body, shape) = self.broad_phase.store.find(id)?;
        let position = shape.position;
        let mut filter = filter.query_filter(Some(body), Sensors::Skipped);
        if body.is_active() {
            filter.mask |= extra_layers;
        }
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
            && options.corner_slip == 0.0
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
            let mut context = self.begin_move(id, &options.filter, 0)?;
            context.slide_round_corners(
                motion,
                options.max_push.unwrap_or(f64::INFINITY),
                options.corner_slip,
            )?;
            context.position
        };
        check_point(end)?;
        let reported = report(end, &self.scratch.result)?;
        self.scratch.result.commit(&mut self.broad_phase, id, end, None)?;
        Ok(reported)
    }

    /// [`move_and_slide`](Self::move_and_slide) for a character under gravity: it stands still on slopes,
    /// keeps to the ground, climbs steps and rides platforms.
    ///
    /// Without a `max_push`, it is pushed out by at most half its box's shorter side, except in its first
    /// walk after it was added, teleported or enabled.
    pub fn walk<'a>(
        &mut self,
        id: ColliderId,
        motion: DVec2,
        walk: WalkOptions,
        options: impl Into<MoveOptions<'a>>,
    ) -> Result<Walk, Error> {
        self.walk_reporting(id, motion, &walk, &options.into(), |end, result, contacts| {
            let &WalkContacts { floor_motion, wall, ceiling, .. } = contacts;
            Ok(Walk {
                slide: Slide::from_result(end, result)?,
                floor: contacts.floor(),
                floor_motion,
                wall,
                ceiling,
            })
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
        let mut context = self.begin_move(id, &options.filter, walk.push)?;
        let contacts = context.walk(motion, walk, options.max_push, options.corner_slip)?;
        let reported = report(context.position, context.result(), &contacts)?;
        context.commit_walk(walk, &contacts).map(|()| reported)
    }

    /// The collider that this one stood on when its last walk ended, if that is still in the world.
    pub fn floor_of(&self, id: ColliderId) -> Result<Option<ColliderId>, Error> {
        Ok(self.scratch.characters.floor_of(self.body(id)?).filter(|&floor| self.contains(floor)))
    }

    /// Tells a character that it and its surroundings were all just moved by `map`, as when their container
    /// scrolls. This moves no collider. The character's next walk counts only the motion beyond `map`.
    pub fn move_walk_frame(&mut self, id: ColliderId, map: DAffine2) -> Result<(), Error> {
        check_points(&[map.matrix2.x_axis, map.matrix2.y_axis, map.translation])?;
        self.scratch.characters.move_reference_frame(self.broad_phase.store.find(id)?.0, &map);
        Ok(())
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
        let mut context = self.begin_move(id, &options.filter, options.stop_on)?;
        let limits = BounceLimits { max_bounces: options.max_bounces, stop_on: options.stop_on };
        let reported = report(context.bounce(motion, limits)?)?;
        if !options.dry_run {
            context.commit()?;
        }
        Ok(reported)
    }
}

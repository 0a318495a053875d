//! One call's way from start to end. It changes nothing until it is committed, so a failure leaves no trace.

use super::mover::{Log, Mover};
use super::push_out::{Outcome, push_out};
use super::slide::along;
use super::solids::Solids;
use super::squeeze::Squeeze;
use super::terrain::{Lists, Terrain};
use crate::broad_phase::{Sight, Space};
use crate::geometry::Aabb;
use crate::limits::check_point_inline;
use crate::memory::{Fallible, Grow};
use crate::store::Foothold;
use crate::{ColliderId, DVec2, Error};

/// A move may turn any way, and its tiny lifts lengthen it by less than this.
const SPARE_REACH: f64 = 0.01;

/// Memory for trips, which is reused, and which holds the outcome of the last.
#[derive(Default)]
pub(crate) struct Scratch {
    pub log: Log,
    pub(super) lists: Lists,
    pub(super) platforms: Vec<Foothold>,
    pub(super) slope: Option<(f64, DVec2)>,
}

pub(crate) struct Trip<'a> {
    pub(super) space: &'a mut Space,
    pub(super) id: ColliderId,
    pub(super) sight: Sight<'a>,
    pub position: DVec2,
    pub(super) scratch: &'a mut Scratch,
    /// Whether one-way colliders are left out.
    pub(super) drops_through: bool,
}

/// What does not block a mover as it otherwise would.
pub(super) enum Omitted<'a> {
    Nothing,
    Collider(ColliderId),
    Holders(&'a Squeeze),
}

impl<'a> Trip<'a> {
    /// The collider's pose must be worked out.
    #[inline(always)]
    pub fn new(
        space: &'a mut Space,
        id: ColliderId,
        position: DVec2,
        sight: Sight<'a>,
        scratch: &'a mut Scratch,
    ) -> Fallible<Self> {
        let Log { path, touched, stuck, blockers } = &mut scratch.log;
        path.clear();
        touched.clear();
        stuck.clear();
        blockers.clear();
        path.try_push_inline(position)?;
        Ok(Self { space, id, sight, position, scratch, drops_through: false })
    }

    /// Lets `go` move it among all that is solid within `reach` of it, across and down.
    #[inline(never)]
    pub(super) fn with_mover(
        &mut self,
        reach: DVec2,
        omitted: Omitted,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Fallible {
        let Some((body, _)) = self.space.store.get_inline(self.id.slot()) else { return Ok(()) };
        let Aabb { min, max } = body.posed.reach.moved(self.position);
        let region = Aabb { min: min - reach - SPARE_REACH, max: max + reach + SPARE_REACH };
        self.space.search_loosely(&region, &self.sight)?;
        let Space { store, found, .. } = &mut *self.space;
        let (left_out, squeeze) = match omitted {
            Omitted::Nothing => (None, None),
            Omitted::Collider(id) => (Some(id), None),
            Omitted::Holders(squeeze) => (None, Some(squeeze)),
        };
        if self.drops_through || left_out.is_some() {
            let is_dropped = |id: ColliderId| {
                self.drops_through && store.get(id.slot()).is_some_and(|(body, _)| body.is_one_way())
            };
            found.retain(|&id| Some(id) != left_out && !is_dropped(id));
        }
        let Some((_, shape)) = store.get_inline(self.id.slot()) else { return Ok(()) };
        let (solids, Scratch { log, lists, .. }) =
            (Solids { store, ids: found, includes_one_way: true }, &mut *self.scratch);
        let core_bounds = lists.fill(&shape, &solids, &region)?;
        let terrain = Terrain { mover: shape, core_bounds, solids, lists, squeeze };
        let mut mover = Mover { terrain, position: self.position, log };
        go(&mut mover)?;
        self.position = mover.position;
        Ok(())
    }

    /// Pushes the mover out if it must be, lets `go` move it by up to `reach`, and leaves it clear or names
    /// what holds it.
    #[inline(never)]
    pub(super) fn run(
        &mut self,
        reach: DVec2,
        max_push: f64,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Result<(), Error> {
        let mut is_inside = false;
        self.with_mover(reach, Omitted::Nothing, &mut |mover| {
            is_inside = mover.terrain.is_inside(mover.position);
            if is_inside { Ok(()) } else { go(mover).and_then(|()| mover.settle()) }
        })?;
        if is_inside { self.run_from_inside(reach, max_push, go) } else { Ok(()) }
    }

    #[inline(never)]
    fn run_from_inside(
        &mut self,
        reach: DVec2,
        max_push: f64,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Result<(), Error> {
        let outcome = self.push_out(max_push)?;
        let omitted = match &outcome {
            Outcome::Freed(_) => Omitted::Nothing,
            Outcome::Stuck(squeeze) if squeeze.ghosts.is_empty() => return Ok(()),
            Outcome::Stuck(squeeze) => Omitted::Holders(squeeze),
        };
        let (start, mut is_still_inside) = (self.position, false);
        self.with_mover(reach, omitted, &mut |mover| {
            mover.settle()?;
            go(mover)?;
            is_still_inside = mover.terrain.is_inside(mover.position);
            mover.settle()
        })?;
        if matches!(outcome, Outcome::Stuck(_)) && self.position != start {
            self.scratch.log.stuck.clear();
            if !is_still_inside || matches!(self.push_out(max_push)?, Outcome::Freed(_)) {
                self.with_mover(DVec2::ZERO, Omitted::Nothing, &mut |mover| mover.settle())?;
            }
        }
        Ok(())
    }

    fn push_out(&mut self, max_push: f64) -> Result<Outcome, Error> {
        let log = &mut self.scratch.log;
        let outcome = push_out(self.space, self.id, self.position, &self.sight, max_push, &mut log.stuck)?;
        if let Outcome::Freed(position) = outcome {
            log.path.try_push(position)?;
            self.position = position;
        }
        Ok(outcome)
    }

    /// The general slide, for any shape among any others.
    #[inline(never)]
    pub fn slide(&mut self, motion: DVec2, max_push: f64) -> Result<(), Error> {
        self.run(DVec2::splat(motion.length()), max_push, &mut |mover| mover.slide(motion, &along))
    }

    #[inline(always)]
    pub fn log(&self) -> &Log {
        &self.scratch.log
    }

    /// Moves the collider along the way found.
    #[inline(never)]
    pub fn commit(&mut self) -> Result<(), Error> {
        check_point_inline(self.position)?;
        Ok(self.space.travel(self.id.slot(), &self.scratch.log.path, self.position)?)
    }
}

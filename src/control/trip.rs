//! One call's way from start to end. It changes nothing until it is committed, so a failure leaves no trace.

use super::mover::{Log, Mover};
use super::push_out::{Outcome, push_out};
use super::slide::along;
use super::terrain::{Lists, Terrain};
use crate::broad::{Sight, Space};
use crate::limits::check_point_inline;
use crate::memory::{Fallible, Grow};
use crate::shape::Form;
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

    /// A mover with all that is solid within `reach` of it, but for one that is left out.
    #[inline(never)]
    pub(super) fn mover(&mut self, reach: f64, left_out: Option<ColliderId>) -> Result<Mover<'_>, Error> {
        let region = self.space.store.find(self.id)?.1.at(self.position).bounds().grown(reach + SPARE_REACH);
        self.space.search(&region, &self.sight)?;
        let Space { store, found, .. } = &mut *self.space;
        if self.drops_through || left_out.is_some() {
            let is_dropped = |id: ColliderId| {
                self.drops_through && store.get(id.slot()).is_some_and(|(body, _)| body.is_one_way())
            };
            found.retain(|&id| Some(id) != left_out && !is_dropped(id));
        }
        let terrain = Terrain::new(store.find(self.id)?.1, store, found, &region, &mut self.scratch.lists)?;
        Ok(Mover { terrain, position: self.position, log: &mut self.scratch.log })
    }

    /// Pushes the mover out if it must be, lets `go` move it by up to `reach`, and leaves it clear or names
    /// what holds it.
    #[inline(never)]
    pub(super) fn run(
        &mut self,
        reach: f64,
        max_push: f64,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Result<(), Error> {
        let mut mover = self.mover(reach, None)?;
        if mover.terrain.is_inside(mover.position) {
            return self.run_from_inside(reach, max_push, go);
        }
        go(&mut mover)?;
        mover.settle()?;
        self.position = mover.position;
        Ok(())
    }

    #[inline(never)]
    fn run_from_inside(
        &mut self,
        reach: f64,
        max_push: f64,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Result<(), Error> {
        let outcome = self.push_out(max_push)?;
        let mut mover = self.mover(reach, None)?;
        let start = mover.position;
        match &outcome {
            Outcome::Freed(_) => mover.settle()?,
            Outcome::Stuck(squeeze) if squeeze.ghosts.is_empty() => return Ok(()),
            Outcome::Stuck(squeeze) => mover.terrain.squeeze = Some(squeeze),
        }
        go(&mut mover)?;
        mover.settle()?;
        let (end, is_still_inside) = (mover.position, mover.terrain.is_inside(mover.position));
        self.position = end;
        if matches!(outcome, Outcome::Stuck(_)) && end != start {
            self.scratch.log.stuck.clear();
            if !is_still_inside || matches!(self.push_out(max_push)?, Outcome::Freed(_)) {
                let mut mover = self.mover(0.0, None)?;
                mover.settle()?;
                self.position = mover.position;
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

    #[inline(never)]
    pub fn slide(&mut self, motion: DVec2, max_push: f64) -> Result<(), Error> {
        if let Some((_, shape)) =
            self.space.store.get_inline(self.id.slot()).filter(|(_, shape)| shape.form() == Form::Box)
        {
            let reach = shape.posed.reach;
            if self.slide_box(&reach, motion)? {
                return Ok(());
            }
            self.scratch.log.touched.clear();
        }
        self.slide_any(motion, max_push)
    }

    /// The general slide, for any shape among any others.
    pub fn slide_any(&mut self, motion: DVec2, max_push: f64) -> Result<(), Error> {
        self.run(motion.length(), max_push, &mut |mover| mover.slide(motion, &along))
    }

    #[inline(always)]
    pub fn log(&self) -> &Log {
        &self.scratch.log
    }

    /// Moves the collider along the way found.
    #[inline(never)]
    pub fn commit(&mut self) -> Result<(), Error> {
        check_point_inline(self.position)?;
        Ok(self.space.travel(self.id.slot(), &self.scratch.log.path)?)
    }
}

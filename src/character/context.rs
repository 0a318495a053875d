//! One call's way from start to end. It changes nothing until it is committed, so a failure leaves no trace.

use super::mover::{MoveResult, Mover};
use super::obstacles::{Lists, NearbyObstacles};
use super::push_out::{Outcome, push_out};
use super::slide::along;
use super::solids::Solids;
use super::squeeze::Squeeze;
use super::state::{CharacterStates, SurfaceAnchor};
use crate::broad_phase::{BroadPhase, QueryFilter};
use crate::geometry::Aabb;
use crate::limits::check_point;
use crate::memory::{Fallible, TryGrow};
use crate::{ColliderId, DVec2, Error};

/// A move may turn any way, and its tiny lifts lengthen it by less than this.
const SPARE_REACH: f64 = 0.01;

/// Memory for trips, which is reused, and which holds the outcome of the last.
#[derive(Default)]
pub(crate) struct MoveScratch {
    pub result: MoveResult,
    /// The one field that a snapshot keeps.
    pub characters: CharacterStates,
    pub(super) lists: Lists,
    pub(super) platforms: Vec<SurfaceAnchor>,
    pub(super) slope: Option<(f64, DVec2)>,
}

pub(crate) struct MoveContext<'a> {
    pub(super) broad_phase: &'a mut BroadPhase,
    pub(super) id: ColliderId,
    pub(super) query_filter: QueryFilter<'a>,
    pub position: DVec2,
    pub(super) scratch: &'a mut MoveScratch,
    /// Whether one-way colliders are left out.
    pub(super) drops_through: bool,
}

/// What does not block a mover as it otherwise would.
pub(super) enum Omitted<'a> {
    Nothing,
    Collider(ColliderId),
    Holders(&'a Squeeze),
}

impl<'a> MoveContext<'a> {
    /// The collider's pose must be worked out.
    #[inline]
    pub fn new(
        broad_phase: &'a mut BroadPhase,
        id: ColliderId,
        position: DVec2,
        query_filter: QueryFilter<'a>,
        scratch: &'a mut MoveScratch,
    ) -> Fallible<Self> {
        let MoveResult { path, touched, stuck, blockers } = &mut scratch.result;
        path.clear();
        touched.clear();
        stuck.clear();
        blockers.clear();
        path.try_push(position)?;
        Ok(Self { broad_phase, id, query_filter, position, scratch, drops_through: false })
    }

    /// Lets `go` move it among all that is solid within `reach` of it, across and down.
    pub(super) fn with_mover(
        &mut self,
        reach: DVec2,
        omitted: Omitted,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Fallible {
        let Some((body, _)) = self.broad_phase.store.get(self.id.slot()) else { return Ok(()) };
        let Aabb { min, max } = body.posed.local_bounds.translated(self.position);
        let region = Aabb { min: min - reach - SPARE_REACH, max: max + reach + SPARE_REACH };
        self.broad_phase.search_loosely(&region, &self.query_filter)?;
        let BroadPhase { store, found, .. } = &mut *self.broad_phase;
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
        let Some((_, shape)) = store.get(self.id.slot()) else { return Ok(()) };
        let (solids, MoveScratch { result, lists, .. }) =
            (Solids { store, ids: found, includes_one_way: true }, &mut *self.scratch);
        let core_bounds = lists.fill(&shape, &solids, &region)?;
        let obstacles = NearbyObstacles { mover: shape, core_bounds, solids, lists, squeeze };
        let mut mover = Mover { obstacles, position: self.position, result };
        go(&mut mover)?;
        self.position = mover.position;
        Ok(())
    }

    /// Pushes the mover out if it must be, lets `go` move it by up to `reach`, and leaves it clear or names
    /// what holds it.
    pub(super) fn run(
        &mut self,
        reach: DVec2,
        max_push: f64,
        go: &mut dyn FnMut(&mut Mover) -> Fallible,
    ) -> Result<(), Error> {
        let mut is_inside = false;
        self.with_mover(reach, Omitted::Nothing, &mut |mover| {
            is_inside = mover.obstacles.is_inside(mover.position);
            if is_inside { Ok(()) } else { go(mover).and_then(|()| mover.settle()) }
        })?;
        if is_inside { self.run_from_inside(reach, max_push, go) } else { Ok(()) }
    }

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
            is_still_inside = mover.obstacles.is_inside(mover.position);
            mover.settle()
        })?;
        if matches!(outcome, Outcome::Stuck(_)) && self.position != start {
            self.scratch.result.stuck.clear();
            if !is_still_inside || matches!(self.push_out(max_push)?, Outcome::Freed(_)) {
                self.with_mover(DVec2::ZERO, Omitted::Nothing, &mut |mover| mover.settle())?;
            }
        }
        Ok(())
    }

    fn push_out(&mut self, max_push: f64) -> Result<Outcome, Error> {
        let result = &mut self.scratch.result;
        let outcome = push_out(
            self.broad_phase,
            self.id,
            self.position,
            &self.query_filter,
            max_push,
            &mut result.stuck,
        )?;
        if let Outcome::Freed(position) = outcome {
            result.path.try_push(position)?;
            self.position = position;
        }
        Ok(outcome)
    }

    /// The general slide, for any shape among any others.
    pub fn slide(&mut self, motion: DVec2, max_push: f64) -> Result<(), Error> {
        self.run(DVec2::splat(motion.length()), max_push, &mut |mover| mover.slide(motion, &along))
    }

    #[inline]
    pub fn result(&self) -> &MoveResult {
        &self.scratch.result
    }

    /// Moves the collider along the way found.
    pub fn commit(&mut self) -> Result<(), Error> {
        check_point(self.position)?;
        Ok(self.broad_phase.travel(self.id.slot(), &self.scratch.result.path, self.position)?)
    }
}

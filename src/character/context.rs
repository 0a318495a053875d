//! One call that moves a collider, from start to end: gather the obstacles, push out of any overlap, move,
//! and settle. The collider stays where it is until `commit`, so a call that fails has changed nothing.

use super::corner_slip::CornerSlip;
use super::mover::{MoveResult, Mover};
use super::obstacle_cache::ObstacleCache;
use super::obstacles::NearbyObstacles;
use super::push_out::{PushLimits, PushOutcome};
use super::slide::project_onto_surface;
use super::solids::Solids;
use super::squeeze::Squeeze;
use super::stacks::{RiderPolicy, TentativeMove};
use super::state::{CharacterStates, NearbySolid};
use crate::broad_phase::{BroadPhase, QueryFilter};
use crate::geometry::Aabb;
use crate::limits::check_point;
use crate::memory::{Fallible, TryGrow};
use crate::{ColliderId, DVec2, Error};

/// Obstacles are gathered this much farther than a move can go, since tiny corrections lengthen a move.
const REACH_MARGIN: f64 = 0.01;
/// The limits of the push-out that ends a move which has sunk too deep into a side of a tight gap.
const FINAL_PUSH: PushLimits = PushLimits { max_push: 0.1 * REACH_MARGIN, max_sideways: 0.1 * REACH_MARGIN };

/// The memory of a world's moves, which is reused so that a frame allocates nothing.
#[derive(Default)]
pub(crate) struct MoveScratch {
    /// The result of the current move, and afterwards of the last.
    pub result: MoveResult,
    /// The one field that affects later answers, and that a snapshot therefore keeps.
    pub characters: CharacterStates,
    pub(super) cache: ObstacleCache,
    /// For the trial moves of `Mover::trial`.
    trial_result: MoveResult,
    /// For the moves of other colliders within a walk.
    spare_results: Vec<MoveResult>,
    /// The other colliders that the current walk has moved.
    pub(super) tentative_moves: Vec<TentativeMove>,
    /// Pairs of a pushed collider and a collider that it touched.
    pub(super) pushed_contacts: Vec<(ColliderId, ColliderId)>,
    /// Becomes `CharacterState::nearby` when a walk is committed.
    pub(super) nearby: Vec<NearbySolid>,
    /// The last walk's `max_slope` with its cosine and sine, since a game seldom changes it.
    pub(super) slope_cache: Option<(f64, DVec2)>,
}

/// One collider in the middle of a call that moves it.
pub(crate) struct MoveContext<'a> {
    pub(super) broad_phase: &'a mut BroadPhase,
    pub(super) id: ColliderId,
    pub(super) filter: QueryFilter<'a>,
    /// Where the move has got to.
    pub position: DVec2,
    pub(super) scratch: &'a mut MoveScratch,
    /// Whether one-way colliders are left out.
    pub(super) drops_through: bool,
    /// The walker on whose behalf this collider is moved, which never blocks it.
    pub(super) walker: Option<ColliderId>,
    pub(super) riders: RiderPolicy,
}

/// The colliders that a move passes through, although its filter accepts them.
pub(super) enum Exempt<'a> {
    Nothing,
    Collider(ColliderId),
    /// The solids that the mover is stuck in.
    Squeeze(&'a Squeeze),
}

/// Moves a mover among the obstacles that were gathered for it.
pub(super) type MoveFn<'f> = &'f mut dyn FnMut(&mut Mover) -> Fallible;

/// Moves the collider of a context.
pub(super) type ContextFn<'f> = &'f mut dyn FnMut(&mut MoveContext) -> Result<(), Error>;

impl<'a> MoveContext<'a> {
    /// The store must have refreshed the collider's pose.
    #[inline]
    pub fn new(
        broad_phase: &'a mut BroadPhase,
        id: ColliderId,
        position: DVec2,
        filter: QueryFilter<'a>,
        scratch: &'a mut MoveScratch,
    ) -> Fallible<Self> {
        scratch.result.restart(position)?;
        Ok(Self {
            broad_phase,
            id,
            filter,
            position,
            scratch,
            drops_through: false,
            walker: None,
            riders: RiderPolicy::Block,
        })
    }

    /// Runs `go` in a context for another collider, and gives the position that it reaches. This context's
    /// result stays as it is.
    pub(super) fn with_other_collider(
        &mut self,
        id: ColliderId,
        mask: u32,
        go: ContextFn,
    ) -> Result<DVec2, Error> {
        let position = self.broad_phase.store.find(id)?.1.position;
        let filter = QueryFilter { mask, source: Some(id), ..self.filter };
        let spare = self.scratch.spare_results.pop().unwrap_or_default();
        let own_result = std::mem::replace(&mut self.scratch.result, spare);
        let mut other = MoveContext::new(self.broad_phase, id, position, filter, self.scratch)?;
        other.walker = self.walker.or(Some(self.id));
        other.riders = RiderPolicy::Pass;
        go(&mut other)?;
        let end = other.position;
        let spare = std::mem::replace(&mut self.scratch.result, own_result);
        self.scratch.spare_results.try_push(spare)?;
        Ok(end)
    }

    /// Gathers the obstacles within `reach` of the collider, in x and in y, and lets `go` move it among them.
    pub(super) fn with_mover(&mut self, reach: DVec2, exempt: Exempt, go: MoveFn) -> Fallible {
        let Some((body, _)) = self.broad_phase.store.get(self.id.slot()) else { return Ok(()) };
        let Aabb { min, max } = body.posed.local_bounds.translated(self.position);
        let region = Aabb { min: min - reach - REACH_MARGIN, max: max + reach + REACH_MARGIN };
        self.broad_phase.search_loosely(&region, &self.filter)?;
        let (exempt_id, squeeze) = match exempt {
            Exempt::Nothing => (None, None),
            Exempt::Collider(id) => (Some(id), None),
            Exempt::Squeeze(squeeze) => (None, Some(squeeze)),
        };
        self.drop_passable_colliders(exempt_id);
        let BroadPhase { store, found, .. } = &*self.broad_phase;
        let Some((_, shape)) = store.get(self.id.slot()) else { return Ok(()) };
        let solids = Solids { store, ids: found, includes_one_way: true };
        let MoveScratch { result, cache, trial_result, .. } = &mut *self.scratch;
        let core_bounds = cache.fill(&shape, &solids, &region)?;
        let obstacles = NearbyObstacles { mover: shape, core_bounds, solids, cache, squeeze };
        let mut mover =
            Mover { obstacles, position: self.position, result, trial_result: Some(trial_result) };
        go(&mut mover)?;
        self.position = mover.position;
        Ok(())
    }

    /// Removes from the broad phase's last results the colliders that do not block this move.
    #[inline]
    fn drop_passable_colliders(&mut self, exempt: Option<ColliderId>) {
        if exempt.is_none() && !self.drops_through && self.riders == RiderPolicy::Block {
            return;
        }
        let mut found = std::mem::take(&mut self.broad_phase.found);
        found.retain(|&id| Some(id) != exempt && !self.lets_through(id));
        self.broad_phase.found = found;
    }

    /// Whether a collider that the filter accepts still does not block this move.
    pub(super) fn lets_through(&self, id: ColliderId) -> bool {
        let Some((body, _)) = self.broad_phase.store.get(id.slot()) else { return true };
        Some(id) == self.walker || (self.drops_through && body.is_one_way()) || self.is_passable_rider(body)
    }

    /// Pushes the collider out if it must be, and lets `go` move it by up to `reach`. The collider ends clear
    /// of all solids, or else the result names the solids that it is stuck in.
    pub(super) fn run(&mut self, reach: DVec2, limits: PushLimits, go: MoveFn) -> Result<(), Error> {
        let mut starts_inside = false;
        let mut is_settled = true;
        self.with_mover(reach, Exempt::Nothing, &mut |mover| {
            starts_inside = mover.obstacles.is_inside(mover.position);
            if !starts_inside {
                go(mover)?;
                is_settled = mover.settle()?;
            }
            Ok(())
        })?;
        if starts_inside {
            self.run_from_inside(reach, limits, go)
        } else if is_settled {
            Ok(())
        } else {
            self.resolve_final_overlap()
        }
    }

    fn run_from_inside(&mut self, reach: DVec2, limits: PushLimits, go: MoveFn) -> Result<(), Error> {
        match self.push_out(limits)? {
            PushOutcome::Freed(_) => {
                let mut is_settled = true;
                self.with_mover(reach, Exempt::Nothing, &mut |mover| {
                    mover.settle()?;
                    go(mover)?;
                    is_settled = mover.settle()?;
                    Ok(())
                })?;
                if is_settled { Ok(()) } else { self.resolve_final_overlap() }
            }
            PushOutcome::Stuck(squeeze) if squeeze.proxy_offsets.is_empty() => Ok(()),
            PushOutcome::Stuck(squeeze) => self.run_while_stuck(reach, limits, &squeeze, go),
        }
    }

    /// Moves along a squeeze or out of it, and then finds out whether the collider is still stuck.
    fn run_while_stuck(
        &mut self,
        reach: DVec2,
        limits: PushLimits,
        squeeze: &Squeeze,
        go: MoveFn,
    ) -> Result<(), Error> {
        let start = self.position;
        let mut is_still_inside = false;
        let mut is_still_held = false;
        let proxy_reach =
            squeeze.proxy_offsets.iter().fold(DVec2::ZERO, |most, offset| most.max(offset.abs()));
        self.with_mover(reach + proxy_reach, Exempt::Squeeze(squeeze), &mut |mover| {
            go(mover)?;
            is_still_inside = mover.obstacles.is_inside(mover.position);
            is_still_held = is_still_inside && limits.max_sideways == 0.0 && squeeze.still_holds(mover);
            Ok(())
        })?;
        // A second search costs as much as the first, so it is made only if the squeeze has changed, or if
        // the move may have brought a way out to the side within reach.
        if self.position != start && !is_still_held {
            self.scratch.result.stuck.clear();
            if !is_still_inside || matches!(self.push_out(limits)?, PushOutcome::Freed(_)) {
                self.settle(Exempt::Nothing)?;
            }
        }
        Ok(())
    }

    /// A move may sink up to `SWEPT_INSET` into what it passes, which is deeper than a move may end. This
    /// takes the collider to the middle of a gap that it fits, and back out of a gap that is a hair too
    /// narrow.
    fn resolve_final_overlap(&mut self) -> Result<(), Error> {
        if matches!(self.push_out(FINAL_PUSH)?, PushOutcome::Freed(_)) {
            return Ok(self.settle(Exempt::Nothing)?);
        }
        let path = self.scratch.result.path.iter();
        let reach = path.fold(DVec2::ZERO, |reach, &point| reach.max((point - self.position).abs()));
        Ok(self.with_mover(reach, Exempt::Nothing, &mut |mover| mover.retreat())?)
    }

    pub(super) fn settle(&mut self, exempt: Exempt) -> Fallible {
        self.with_mover(DVec2::ZERO, exempt, &mut |mover| mover.settle().map(drop))
    }

    /// Moves the collider out of the solids that it is inside, or else lists them in the result's `stuck`.
    fn push_out(&mut self, limits: PushLimits) -> Result<PushOutcome, Error> {
        let mut stuck = std::mem::take(&mut self.scratch.result.stuck);
        let outcome = self.find_push_out(limits, &mut stuck)?;
        self.scratch.result.stuck = stuck;
        if let PushOutcome::Freed(position) = outcome {
            self.scratch.result.path.try_push(position)?;
            self.position = position;
        }
        Ok(outcome)
    }

    /// Leaves in the broad phase's `found` the colliders in `region` that block this move.
    pub(super) fn search(&mut self, region: &Aabb) -> Fallible {
        self.broad_phase.search(region, &self.filter)?;
        self.drop_passable_colliders(None);
        Ok(())
    }

    /// The general slide, for any shape among any others.
    pub fn slide(&mut self, motion: DVec2, max_push: f64) -> Result<(), Error> {
        self.slide_round_corners(motion, max_push, 0.0)
    }

    /// A slide that also slips round a corner which it clips by up to `corner_slip`.
    pub fn slide_round_corners(
        &mut self,
        motion: DVec2,
        max_push: f64,
        corner_slip: f64,
    ) -> Result<(), Error> {
        let mut reach = DVec2::splat(motion.length());
        let mut slip = None;
        if corner_slip > 0.0 {
            slip = Some(CornerSlip { max_shift: corner_slip, up: None });
            reach += corner_slip + self.size()?.length();
        }
        let limits = PushLimits { max_push, max_sideways: 0.0 };
        self.run(reach, limits, &mut |mover| mover.slide_or_slip(motion, project_onto_surface, slip))
    }

    /// The size of the collider's bounding box.
    #[inline]
    pub(super) fn size(&self) -> Result<DVec2, Error> {
        Ok(self.broad_phase.store.find(self.id)?.0.posed.local_bounds.size())
    }

    pub fn result(&self) -> &MoveResult {
        &self.scratch.result
    }

    /// Moves the collider along the path that was found.
    pub fn commit(&mut self) -> Result<(), Error> {
        check_point(self.position)?;
        Ok(self.scratch.result.commit(self.broad_phase, self.id, self.position, None)?)
    }
}

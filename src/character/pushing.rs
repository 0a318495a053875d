//! A character pushes other colliders: crates by its own move, with the option `push`, and both crates and
//! other characters when a moving solid shoves it into them.
//!
//! The character first tries its move. If such colliders stop it short, each makes the rest of that move in
//! the same way, and so pushes the next. The character then tries again.

use super::context::{ContextFn, Exempt, MoveContext};
use super::controller::{CharacterController, StartState};
use super::corner_slip::CornerSlip;
use super::depenetration::MAX_WEDGE_RATIO;
use super::ground::Ground;
use super::mover::{MIN_PROGRESS, Mover, Touch};
use super::push_out::PushLimits;
use super::slide::project_onto_surface;
use super::stacks::{RiderPolicy, TentativeMove};
use crate::geometry::normalize_or_zero;
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::limits::check_point;
use crate::memory::{Fallible, TryGrow};
use crate::{ColliderId, DVec2, Error};

/// One walk makes at most so many pushes. This bounds the depth of the recursion.
const MAX_PUSHES: usize = 64;
/// A shove follows a surface in so many steps, and goes straight on once it can. In one step, a corner that
/// it grazes would throw the collider far to the side.
const SHOVE_STEPS: u8 = 16;

/// The motion along a surface for a collider that is shoved. On a slope it goes faster, so as to stay ahead
/// of the solid that shoves it.
fn keep_pace(remaining: DVec2, normal: DVec2) -> DVec2 {
    let along = project_onto_surface(remaining, normal);
    let ratio_squared = remaining.length_squared() / along.length_squared();
    if ratio_squared <= MAX_WEDGE_RATIO * MAX_WEDGE_RATIO { along * ratio_squared } else { DVec2::ZERO }
}

impl MoveContext<'_> {
    /// Makes the collider's own move, pushing the colliders on the layers `push`. Gives the floor that it
    /// ends on.
    pub(super) fn move_and_push_crates(
        &mut self,
        controller: &CharacterController,
        motion: DVec2,
        start_state: &StartState,
        limits: PushLimits,
        push: u32,
    ) -> Result<Option<Ground>, Error> {
        if push == 0 {
            return self.move_on_foot(controller, motion, start_state, limits);
        }
        let start = self.position;
        let path_len = self.result().path.len();
        let mut first_touch = self.result().touched.len();
        let run = motion.dot(controller.right);
        loop {
            let ground = self.move_on_foot(controller, motion, start_state, limits)?;
            let remaining = run - (self.position - start).dot(controller.right);
            if remaining * run.signum() < MARGIN || run == 0.0 {
                return Ok(ground);
            }
            let remaining = controller.right * remaining.abs().min(run.abs()).copysign(run);
            let first_kept = first_touch;
            for index in first_kept..self.result().touched.len() {
                let touch = self.result().touched[index];
                if self.is_pushable(controller, &touch, remaining, push)
                    && self.push_crate(controller, touch.collider, remaining, push)?
                {
                    // The crates that moved stay in `touched`, though the next try only just reaches them.
                    self.scratch.result.touched.swap(first_touch, index);
                    first_touch += 1;
                }
            }
            if first_touch == first_kept {
                return Ok(ground);
            }
            self.position = start;
            let result = &mut self.scratch.result;
            result.path.truncate(path_len);
            result.touched.truncate(first_touch);
            result.stuck.clear();
        }
    }

    /// Whether a touch is the side of a crate that is in the way, and that this walk has not moved yet.
    fn is_pushable(&self, controller: &CharacterController, touch: &Touch, motion: DVec2, push: u32) -> bool {
        let moves = &self.scratch.tentative_moves;
        touch.normal.dot(motion) < 0.0
            && !controller.is_floor(touch.normal)
            && !controller.is_ceiling(touch.normal)
            && self.broad_phase.store.get_on_layers(touch.collider.slot(), push).is_some()
            && moves.iter().all(|moved| moved.id != touch.collider)
    }

    fn push_crate(
        &mut self,
        controller: &CharacterController,
        id: ColliderId,
        motion: DVec2,
        push: u32,
    ) -> Result<bool, Error> {
        self.push_collider(id, self.filter.mask, motion, &mut |pushed| {
            let half_side = pushed.size()?.min_element() * 0.5;
            let limits = PushLimits { max_push: half_side, max_sideways: 0.0 };
            pushed
                .move_and_push_crates(&controller.for_crate(), motion, &StartState::Unknown, limits, push)
                .map(drop)
        })
    }

    /// Moves the collider as the solid `pusher` pushes it, along with the characters and the crates on the
    /// layers `push` that are in its way. Tells whether it went all the way.
    pub(super) fn shove(&mut self, motion: DVec2, pusher: ColliderId, push: u32) -> Result<bool, Error> {
        let direction = normalize_or_zero(motion);
        let goal = snap_to_subpixel(self.position, self.position + motion, self.position + motion);
        let mut remaining = goal - self.position;
        self.riders = RiderPolicy::Pass;
        loop {
            self.slide_ahead_of(pusher, remaining, 0.0)?;
            let shortfall = (goal - self.position).dot(direction);
            if shortfall < MIN_PROGRESS {
                return Ok(true);
            }
            remaining = direction * shortfall;
            // A collider that gives way leaves `touched`, and is listed again if it blocks the next try.
            let mut has_made_room = false;
            for index in (0..self.result().touched.len()).rev() {
                let Touch { collider: id, normal, .. } = self.result().touched[index];
                if normal.dot(direction) < -MARGIN
                    && let Some(mask) = self.mask_if_shovable(id, push)
                    && self.push_collider(id, mask, remaining, &mut |pushed| {
                        pushed.shove(remaining, pusher, push)?;
                        Ok(pushed.settle(Exempt::Collider(pusher))?)
                    })?
                {
                    self.scratch.result.touched.remove(index);
                    has_made_room = true;
                }
            }
            if !has_made_room {
                return Ok(false);
            }
        }
    }

    /// Slides the collider as the solid `pusher` pushes it. It slips round a corner that it clips by up to
    /// `max_shift`.
    pub(super) fn slide_ahead_of(
        &mut self,
        pusher: ColliderId,
        motion: DVec2,
        max_shift: f64,
    ) -> Result<(), Error> {
        let direction = normalize_or_zero(motion);
        let goal = self.position + motion;
        let max_step = motion.length() / f64::from(SHOVE_STEPS);
        let slip = (max_shift > 0.0).then_some(CornerSlip { max_shift, up: None });
        let mut reach = DVec2::splat(motion.length() * MAX_WEDGE_RATIO);
        if slip.is_some() {
            reach += max_shift + self.size()?.length();
        }
        Ok(self.with_mover(reach, Exempt::Collider(pusher), &mut |mover| {
            let distance_left = |mover: &Mover| (goal - mover.position).dot(direction);
            let mut remaining = motion;
            for _ in 0..=SHOVE_STEPS {
                if mover.advance(remaining)?.is_none() {
                    break;
                }
                let start = mover.checkpoint();
                mover.slide_or_slip(direction * distance_left(mover).min(max_step), keep_pace, slip)?;
                if !mover.has_progressed(start) || distance_left(mover) < EPSILON {
                    break;
                }
                remaining = direction * distance_left(mover);
            }
            Ok(())
        })?)
    }

    /// The layers that block a collider which gives way to a shove. A crate gives way, and so does a
    /// character that the game still walks.
    fn mask_if_shovable(&self, id: ColliderId, push: u32) -> Option<u32> {
        let store = &self.broad_phase.store;
        match self.active_character(store.get(id.slot())?.0) {
            Some(character) => Some(character.mask),
            None => store.get_on_layers(id.slot(), push).map(|_| self.filter.mask),
        }
    }

    /// Lets `go` move another collider for the duration of the walk. Tells whether the collider got
    /// anywhere along `motion`.
    fn push_collider(
        &mut self,
        id: ColliderId,
        mask: u32,
        motion: DVec2,
        go: ContextFn,
    ) -> Result<bool, Error> {
        let moves = &self.scratch.tentative_moves;
        // Pushes of one collider add up in its first entry.
        let index = moves.iter().position(|moved| moved.id == id).unwrap_or(moves.len());
        if moves.len() >= MAX_PUSHES || moves.get(index).is_some_and(|moved| !moved.is_push) {
            return Ok(false);
        }
        let from = self.broad_phase.store.find(id)?.1.position;
        // The collider is listed before it moves, so that no crate which it pushes can push it in turn.
        self.move_tentatively(TentativeMove { id, from, to: from, is_push: true, is_complete: false })?;
        let to = self.with_other_collider(id, mask, &mut |pushed| {
            go(pushed)?;
            let scratch = &mut *pushed.scratch;
            Ok(scratch
                .pushed_contacts
                .try_extend(scratch.result.touched.iter().map(|touch| (id, touch.collider)))?)
        })?;
        let progress = (to - from).dot(motion) / motion.length();
        if progress < MARGIN * 0.5 {
            return Ok(false);
        }
        check_point(to)?;
        let tentative = &mut self.scratch.tentative_moves[index];
        tentative.to = to;
        tentative.is_complete = progress > motion.length() - MIN_PROGRESS;
        self.broad_phase.set_position(id.slot(), to);
        Ok(true)
    }

    /// Whether a collider is a crate that went as far as this walk pushed it, and so was no wall.
    pub(super) fn has_given_way(&self, id: ColliderId) -> bool {
        self.scratch.tentative_moves.iter().any(|moved| moved.id == id && moved.is_complete)
    }

    /// Reserves the memory that a continuous world needs for the paths of the pushed colliders.
    pub(super) fn prepare_pushes(&mut self) -> Fallible {
        self.scratch.tentative_moves.retain(|moved| moved.is_push && moved.to != moved.from);
        if !self.broad_phase.store.is_continuous {
            return Ok(());
        }
        for moved in &self.scratch.tentative_moves {
            let store = &mut self.broad_phase.store;
            store.reserve_contacts(moved.id.slot(), self.scratch.pushed_contacts.len())?;
            store.reserve_path(moved.id.slot(), 2)?;
        }
        Ok(())
    }

    /// After `prepare_pushes` and the commit of the walker's own move, this allocates nothing.
    pub(super) fn commit_pushes(&mut self) -> Result<(), Error> {
        let moves = &self.scratch.tentative_moves;
        for &TentativeMove { id, from, to, .. } in moves {
            self.broad_phase.travel(id.slot(), &[from, to], to)?;
            for &(_, other) in self.scratch.pushed_contacts.iter().filter(|(pushed, _)| *pushed == id) {
                self.broad_phase.store.add_contact(id.slot(), other);
            }
            let body = self.broad_phase.store.find(id)?.0;
            let Some(state) = self.scratch.characters.get_mut(body) else { continue };
            state.pushed_by_others += to - from;
            // A crate that was pushed together with the crate under it must not be carried by that one too.
            if let Some(floor) = &mut state.floor
                && let Some(below) = moves.iter().find(|below| below.id == floor.pose.id)
            {
                floor.pose.position += below.to - below.from;
                floor.point += below.to - below.from;
            }
        }
        Ok(())
    }
}

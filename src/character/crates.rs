//! The option `push`: a character pushes crates along the floor, and crates push each other.
//!
//! The character first tries its move. If crates stop it short, each crate makes the rest of that move in the
//! same way, and the character tries again from the start.

use super::context::MoveContext;
use super::controller::{CharacterController, StartState};
use super::ground::Ground;
use super::mover::{MIN_PROGRESS, Touch};
use super::push_out::PushLimits;
use super::stacks::TentativeMove;
use crate::geometry::tolerance::MARGIN;
use crate::limits::check_point;
use crate::memory::{Fallible, TryGrow};
use crate::{ColliderId, DVec2, Error};

/// One walk pushes at most so many crates. This bounds the depth of the recursion.
const MAX_CRATES: usize = 64;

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
            && moves.len() < MAX_CRATES
            && moves.iter().all(|moved| moved.id != touch.collider)
    }

    /// Moves a crate for the duration of the walk. Tells whether it made any progress.
    fn push_crate(
        &mut self,
        controller: &CharacterController,
        id: ColliderId,
        motion: DVec2,
        push: u32,
    ) -> Result<bool, Error> {
        let from = self.broad_phase.store.find(id)?.1.position;
        // The crate is listed before it moves, so that no crate which it pushes can push it in turn.
        let index = self.scratch.tentative_moves.len();
        self.move_tentatively(TentativeMove { id, from, to: from, is_push: true, is_complete: false })?;
        let to = self.with_other_collider(id, self.filter.mask, |pushed| {
            let half_side = pushed.size()?.min_element() * 0.5;
            let limits = PushLimits { max_push: half_side, max_sideways: 0.0 };
            pushed.move_and_push_crates(
                &controller.for_crate(),
                motion,
                &StartState::Unknown,
                limits,
                push,
            )?;
            let scratch = &mut *pushed.scratch;
            scratch
                .crate_contacts
                .try_extend(scratch.result.touched.iter().map(|touch| (id, touch.collider)))?;
            Ok(pushed.position)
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

    /// Reserves the memory that a continuous world needs for the crates' paths.
    pub(super) fn prepare_crate_moves(&mut self) -> Fallible {
        self.scratch.tentative_moves.retain(|moved| moved.is_push && moved.to != moved.from);
        if !self.broad_phase.store.is_continuous {
            return Ok(());
        }
        for moved in &self.scratch.tentative_moves {
            let store = &mut self.broad_phase.store;
            store.reserve_contacts(moved.id.slot(), self.scratch.crate_contacts.len())?;
            store.reserve_path(moved.id.slot(), 2)?;
        }
        Ok(())
    }

    /// After `prepare_crate_moves` and the commit of the walker's own move, this allocates nothing.
    pub(super) fn commit_crate_moves(&mut self) -> Result<(), Error> {
        let moves = &self.scratch.tentative_moves;
        for &TentativeMove { id, from, to, .. } in moves {
            self.broad_phase.travel(id.slot(), &[from, to], to)?;
            for &(_, other) in self.scratch.crate_contacts.iter().filter(|(pushed, _)| *pushed == id) {
                self.broad_phase.store.add_contact(id.slot(), other);
            }
            // A crate that was pushed together with the crate under it must not be carried by that one too.
            if let Some(state) = self.scratch.characters.get_mut(self.broad_phase.store.find(id)?.0)
                && let Some(floor) = &mut state.floor
                && let Some(below) = moves.iter().find(|below| below.id == floor.pose.id)
            {
                floor.pose.position += below.to - below.from;
                floor.point += below.to - below.from;
            }
        }
        Ok(())
    }
}

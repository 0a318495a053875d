//! Characters that stand on each other ride a lift together, in whatever order the game walks them.
//!
//! Each walk moves only its own character. If the characters under it have not walked yet, they are carried
//! ahead for the duration of the call, and then put back. If the riders on top of it have not walked yet,
//! they do not block it, and their own walks will catch up.

use super::context::MoveContext;
use super::state::{CharacterState, FloorContact};
use crate::memory::{Fallible, TryGrow};
use crate::store::Body;
use crate::{ColliderId, DVec2, Error};

/// Bounds the work for a tall stack, and ends a cycle of characters whose gravities differ.
const MAX_STACK_HEIGHT: usize = 64;

/// Whether the characters that ride on a mover block it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RiderPolicy {
    Block,
    /// A rider blocks the mover only once the rider has followed the mover's last move.
    PassIfLagging,
    Pass,
}

/// A move of another collider within a walk. It is undone before the walk is reported.
#[derive(Clone, Copy)]
pub(super) struct TentativeMove {
    pub id: ColliderId,
    pub from: DVec2,
    pub to: DVec2,
    /// Whether the collider was pushed. Only such a move is made again when the walk is committed.
    pub is_push: bool,
    /// Whether a pushed collider went as far as it was pushed.
    pub is_complete: bool,
}

impl MoveContext<'_> {
    /// What this collider remembers of its last walk.
    pub(super) fn state(&self) -> Option<&CharacterState> {
        self.scratch.characters.get(self.broad_phase.store.get(self.id.slot())?.0)
    }

    /// The state of another character, if the game still walks it.
    pub(super) fn active_character(&self, body: &Body) -> Option<&CharacterState> {
        let other = self.scratch.characters.get(body)?;
        self.state().is_none_or(|own| other.keeps_pace_with(own)).then_some(other)
    }

    /// The floor and the mask of another character, if the game still walks it and lets its floor carry it.
    fn floor_of_rider(&self, body: &Body) -> Option<(&FloorContact, u32)> {
        let other = self.active_character(body).filter(|other| other.is_carried)?;
        Some((other.floor.as_ref()?, other.mask))
    }

    /// Whether a collider rides on this one, directly or through others, and does not block it.
    pub(super) fn is_passable_rider(&self, body: &Body) -> bool {
        let store = &self.broad_phase.store;
        let mut rider = body;
        for _ in 0..MAX_STACK_HEIGHT {
            let Some((floor, _)) = self.floor_of_rider(rider) else { break };
            let Ok((below, shape)) = store.find(floor.pose.id) else { break };
            if below.id == self.id {
                return match self.riders {
                    RiderPolicy::Block => false,
                    RiderPolicy::PassIfLagging => floor.pose.position != shape.position,
                    RiderPolicy::Pass => true,
                };
            }
            rider = below;
        }
        false
    }

    /// Carries the characters under this one as their own walks will, the lowest first.
    pub(super) fn carry_supports_ahead(&mut self, floor: ColliderId) -> Result<(), Error> {
        self.carry_support_ahead(floor, MAX_STACK_HEIGHT)
    }

    fn carry_support_ahead(&mut self, id: ColliderId, max_height: usize) -> Result<(), Error> {
        let Ok((body, _)) = self.broad_phase.store.find(id) else { return Ok(()) };
        let Some((&floor, mask)) = self.floor_of_rider(body).filter(|_| id != self.id && max_height > 0)
        else {
            return Ok(());
        };
        self.carry_support_ahead(floor.pose.id, max_height - 1)?;
        let now = floor.pose.current(&mut self.broad_phase.store)?;
        let Some(now) = now.filter(|now| !floor.pose.has_same_pose(now)) else { return Ok(()) };
        self.broad_phase.store.refresh(id.slot())?;
        let to =
            self.with_other_collider(id, mask, &mut |support| Ok(support.carry(&floor, &now).map(drop)?))?;
        let from = self.broad_phase.store.find(id)?.1.position;
        Ok(self.move_tentatively(TentativeMove { id, from, to, is_push: false, is_complete: false })?)
    }

    pub(super) fn move_tentatively(&mut self, tentative: TentativeMove) -> Fallible {
        self.scratch.tentative_moves.try_push(tentative)?;
        self.broad_phase.set_position(tentative.id.slot(), tentative.to);
        Ok(())
    }

    #[inline]
    pub(super) fn undo_tentative_moves(&mut self) {
        for tentative in self.scratch.tentative_moves.iter().rev() {
            self.broad_phase.set_position(tentative.id.slot(), tentative.from);
        }
    }
}

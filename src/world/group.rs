//! Slides every member of a group in one call.
//!
//! A member that the solid cache shows to have nothing in its way just moves. The others take the same slide
//! as a single collider does, so the result is that of `move_and_slide` for each member in turn.

use super::motion::MoveOptions;
use super::state::World;
use crate::crowd::SolidCaches;
use crate::memory::try_collect;
use crate::{ColliderId, DVec2, Error};

impl World {
    /// Does [`move_and_slide`](Self::move_and_slide) for each collider in turn, with no results. It skips
    /// colliders that have been removed, and is far quicker for those that meet nothing.
    pub fn move_and_slide_all<'a>(
        &mut self,
        moves: &[(ColliderId, DVec2)],
        options: impl Into<MoveOptions<'a>>,
    ) -> Result<(), Error> {
        let present = moves.iter().filter(|(id, _)| self.contains(*id));
        let by_slot = try_collect(present.map(|&(id, motion)| (id.slot(), motion)))?;
        self.slide_slots(by_slot.iter().copied(), &options.into())
    }

    /// As `move_and_slide_all`, with the colliders named by slot. It skips slots that hold no collider.
    pub(crate) fn slide_slots(
        &mut self,
        moves: impl ExactSizeIterator<Item = (usize, DVec2)> + Clone,
        options: &MoveOptions,
    ) -> Result<(), Error> {
        options.check()?;
        let mut caches = std::mem::take(&mut self.crowd.solid_caches);
        let outcome = self.slide_in_turn(moves, options, &mut caches);
        self.crowd.solid_caches = caches;
        self.journal.finish(&mut self.broad_phase, outcome.is_err());
        outcome
    }

    fn slide_in_turn(
        &mut self,
        mut moves: impl ExactSizeIterator<Item = (usize, DVec2)> + Clone,
        options: &MoveOptions,
        caches: &mut SolidCaches,
    ) -> Result<(), Error> {
        let count = moves.len();
        // The cache is for the first member's mask. It is dropped once a member that is itself one of those
        // solids moves.
        let Some((first, _)) = moves.clone().find_map(|(slot, _)| self.broad_phase.store.get(slot)) else {
            return Ok(());
        };
        let mask = options.filter.mask.unwrap_or(first.mask);
        let mut cache = None;
        if first.layer & mask == 0 {
            cache = Some(caches.open(&mut self.broad_phase, mask, mask)?);
            self.broad_phase.expect_moves(count);
        }

        let uses_own_masks = options.filter.mask.is_none();
        loop {
            let blocked = match &mut cache {
                Some(cache) => cache.make_free_moves(
                    &mut self.broad_phase,
                    &mut self.journal,
                    &mut moves,
                    uses_own_masks,
                )?,
                None => moves.next(),
            };
            let Some((slot, motion)) = blocked else { return Ok(()) };
            self.broad_phase.store.refresh(slot)?;
            let Some((body, shape)) = self.broad_phase.store.get(slot) else { continue };
            if body.layer & mask != 0 {
                cache = None;
            }
            self.journal.record(&self.broad_phase.store, slot, shape.position)?;
            self.slide_reporting(body.id, motion, options, |_, _| Ok(()))?;
        }
    }
}

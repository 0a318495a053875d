//! Saving a world, and going back to what was saved.

use std::mem::swap;

use super::hits::{Pairs, Steps};
use super::state::World;
use super::watches::Watches;
use crate::broad_phase::SavedBroadPhase;
use crate::memory::{Fallible, try_box, try_extend_from_slice};
use crate::store::next_serial;
use crate::{Cause, ColliderId, Error};

/// All that a world was at one moment. It shares shapes and tile maps with the world.
pub struct Snapshot(Box<Contents>);

#[derive(Default)]
struct Contents {
    world: u64,
    broad_phase: SavedBroadPhase,
    hero: Option<ColliderId>,
    // What the last steps, and the last search for pairs, have left to be asked about.
    steps: Steps,
    pairs: Pairs,
    watches: Watches,
}

impl Contents {
    fn with_events(steps: &Steps, pairs: Option<&Pairs>, watches: &Watches) -> Fallible<Box<Self>> {
        let mut copy = try_box(Self::default())?;
        copy.steps.latest = steps.latest;
        for (copy, step) in copy.steps.ring.iter_mut().zip(&steps.ring) {
            try_extend_from_slice(&mut copy.ids, &step.ids)?;
            try_extend_from_slice(&mut copy.sorted, &step.sorted)?;
        }
        copy.steps.ring[steps.latest % 2].hits.copy_from(&steps.ring[steps.latest % 2].hits)?;
        pairs.map_or(Ok(()), |pairs| copy.pairs.copy_from(pairs))?;
        copy.watches.copy_from(watches).map(|()| copy)
    }
}

impl World {
    /// Keeps all that any later answer depends on, for [`restore`](Self::restore).
    pub fn save(&mut self) -> Result<Snapshot, Error> {
        let pairs = self.pairs.latest.map(|latest| &self.pairs.turns[latest]);
        let mut saved = Contents::with_events(&self.steps, pairs, &self.watches)?;
        self.broad_phase.save(&mut saved.broad_phase)?;
        (saved.world, saved.hero) = (*self.identity.get_or_insert_with(next_serial), self.hero);
        Ok(Snapshot(saved))
    }

    /// Makes every later answer what it would have been when the snapshot was saved, events and order
    /// included.
    ///
    /// Colliders and watches that have gone since are back under the same ids, and those added since are
    /// gone. A world's snapshots may be restored in any order, and again.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let saved = &*snapshot.0;
        if self.identity != Some(saved.world) {
            return Err(Cause::OtherWorld.into());
        }
        let mut events = Contents::with_events(&saved.steps, Some(&saved.pairs), &saved.watches)?;
        self.broad_phase.restore(&saved.broad_phase)?;
        swap(&mut self.steps, &mut events.steps);
        swap(&mut self.watches, &mut events.watches);
        // If no pairs had been searched for, none were found.
        swap(&mut self.pairs.turns[0], &mut events.pairs);
        (self.hero, self.pairs.latest) = (saved.hero, Some(0));
        Ok(())
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Snapshot").finish_non_exhaustive()
    }
}

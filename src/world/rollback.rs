//! Saving a world, and going back to what was saved.

use super::hits::{Pairs, Step, Steps};
use super::state::World;
use super::watches::Watches;
use crate::broad::SavedSpace;
use crate::memory::{Fallible, try_copy};
use crate::store::next_serial;
use crate::{Cause, ColliderId, Error};

/// All that a world was at one moment. It shares shapes and tile maps with the world.
pub struct Snapshot {
    world: u64,
    space: SavedSpace,
    hero: Option<ColliderId>,
    events: Events,
}

/// What the last steps, and the last search for pairs, have left to be asked about.
struct Events {
    steps: Steps,
    pairs: Option<Pairs>,
    watches: Watches,
}

impl Events {
    #[inline(never)]
    fn copy_of(steps: &Steps, pairs: Option<&Pairs>, watches: &Watches) -> Fallible<Self> {
        let mut copy = Steps { latest: steps.latest, ..Steps::default() };
        for (copy, Step { ids, sorted, .. }) in copy.ring.iter_mut().zip(&steps.ring) {
            (copy.ids, copy.sorted) = (try_copy(ids)?, try_copy(sorted)?);
        }
        copy.ring[steps.latest % 2].hits = steps.ring[steps.latest % 2].hits.try_clone()?;
        Ok(Self {
            steps: copy,
            pairs: pairs.map(Pairs::try_clone).transpose()?,
            watches: watches.try_clone()?,
        })
    }
}

impl World {
    /// Keeps all that any later answer depends on, for [`restore`](Self::restore).
    pub fn save(&mut self) -> Result<Snapshot, Error> {
        let pairs = self.pairs.latest.map(|latest| &self.pairs.turns[latest]);
        Ok(Snapshot {
            world: *self.identity.get_or_insert_with(next_serial),
            space: self.space.save()?,
            hero: self.hero,
            events: Events::copy_of(&self.steps, pairs, &self.watches)?,
        })
    }

    /// Makes every later answer what it would have been when the snapshot was saved, events and order
    /// included.
    ///
    /// Colliders and watches that have gone since are back under the same ids, and those added since are
    /// gone. A world's snapshots may be restored in any order, and again.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if self.identity != Some(snapshot.world) {
            return Err(Cause::OtherWorld.into());
        }
        let saved = &snapshot.events;
        let Events { steps, pairs, watches } =
            Events::copy_of(&saved.steps, saved.pairs.as_ref(), &saved.watches)?;
        self.space.restore(&snapshot.space)?;
        (self.hero, self.steps, self.watches) = (snapshot.hero, steps, watches);
        self.pairs.latest = pairs.map(|pairs| {
            self.pairs.turns[0] = pairs;
            0
        });
        Ok(())
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Snapshot").finish_non_exhaustive()
    }
}

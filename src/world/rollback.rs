//! Snapshots for rollback: saving the whole state of a world, and restoring it later.
//!
//! A snapshot has the colliders, which the broad phase saves, and the results that a game can still ask
//! about. A restore allocates all that it needs before it changes the world, so a failed one changes nothing.

#[cfg(feature = "routes")]
use super::navigation::{NavigationSettings, Navigations};
use super::pairs::Pairs;
use super::state::World;
use super::step::Steps;
use super::watches::Watches;
use crate::broad_phase::SavedBroadPhase;
use crate::character::CharacterStates;
use crate::crowd::CrowdHistory;
use crate::memory::{Fallible, try_box, try_extend_from_slice};
use crate::store::next_serial;
use crate::{Cause, ColliderId, Error};

/// The whole state of a world at one moment. It shares shapes and tile maps with the world.
pub struct Snapshot(Box<SavedWorld>);

#[derive(Default)]
struct SavedWorld {
    /// The `identity` of the world that was saved.
    world_identity: u64,
    broad_phase: SavedBroadPhase,
    characters: CharacterStates,
    crowd: CrowdHistory,
    hero: Option<ColliderId>,
    events: SavedEvents,
    #[cfg(feature = "routes")]
    navigations: Vec<NavigationSettings>,
}

/// The results of the last two steps and of the last pair search, for `entered`, `exited` and `impact`.
#[derive(Default)]
struct SavedEvents {
    steps: Steps,
    pairs: Pairs,
    watches: Watches,
}

impl SavedEvents {
    fn copy_of(steps: &Steps, pairs: Option<&Pairs>, watches: &Watches) -> Fallible<Self> {
        let mut copy = Self::default();
        copy.steps.latest = steps.latest;
        for (copy, step) in copy.steps.buffers.iter_mut().zip(&steps.buffers) {
            try_extend_from_slice(&mut copy.ids, &step.ids)?;
            try_extend_from_slice(&mut copy.sorted_ids, &step.sorted_ids)?;
        }
        // Impacts can be asked of the last step only.
        copy.steps.buffers[steps.latest].hits.copy_from(&steps.buffers[steps.latest].hits)?;
        if let Some(pairs) = pairs {
            copy.pairs.copy_from(pairs)?;
        }
        copy.watches.copy_from(watches)?;
        Ok(copy)
    }
}

impl World {
    /// Keeps all that any later answer depends on, for [`restore`](Self::restore).
    pub fn save(&mut self) -> Result<Snapshot, Error> {
        let pairs = self.pairs.latest.map(|latest| &self.pairs.buffers[latest]);
        let mut saved = try_box(SavedWorld::default())?;
        saved.events = SavedEvents::copy_of(&self.steps, pairs, &self.watches)?;
        saved.characters = self.scratch.characters.try_clone()?;
        #[cfg(feature = "routes")]
        self.navigations.save(&mut saved.navigations)?;
        saved.crowd = self.crowd.history.try_clone()?;
        self.broad_phase.save(&mut saved.broad_phase)?;
        saved.world_identity = *self.identity.get_or_insert_with(next_serial);
        saved.hero = self.hero;
        Ok(Snapshot(saved))
    }

    /// Makes every later answer what it would have been when the snapshot was saved, events and order
    /// included.
    ///
    /// Colliders and watches that were removed after the save are back under the same ids, and those
    /// added after it are gone. A world's snapshots may be restored in any order, and repeatedly.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let saved = &*snapshot.0;
        if self.identity != Some(saved.world_identity) {
            return Err(Cause::OtherWorld.into());
        }
        let SavedEvents { steps, pairs, watches } = &saved.events;
        let events = SavedEvents::copy_of(steps, Some(pairs), watches)?;
        let characters = saved.characters.try_clone()?;
        let crowd = saved.crowd.try_clone()?;
        #[cfg(feature = "routes")]
        let navigations = Navigations::from_saved(&saved.navigations)?;
        self.broad_phase.restore(&saved.broad_phase)?;
        #[cfg(feature = "routes")]
        self.navigations.restore(navigations);
        self.crowd.history = crowd;
        self.scratch.characters = characters;
        self.steps = events.steps;
        self.watches = events.watches;
        // A snapshot taken with no pair search holds an empty result, which gives the same answers.
        self.pairs.buffers[0] = events.pairs;
        self.pairs.latest = Some(0);
        self.hero = saved.hero;
        Ok(())
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Snapshot").finish_non_exhaustive()
    }
}

//! `step`, which ends a frame: it finds what the hero hits, and which of those hits began or ended.
//!
//! The hits of the last two steps are kept as sorted lists. Enter and exit events are their set differences.

use super::hits::HitList;
use super::state::World;
use crate::broad_phase::BroadPhase;
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// What the hero hit in one step.
#[derive(Default)]
pub(super) struct HeroHits {
    pub hits: HitList,
    /// The colliders hit: earliest first, then in the order added.
    pub ids: Vec<ColliderId>,
    /// In a continuous world, `ids` in the order added, for binary search. Elsewhere `ids` has that order.
    pub sorted_ids: Vec<ColliderId>,
}

/// The results of the last two steps, as a double buffer. Their difference is what entered and exited.
#[derive(Default)]
pub(super) struct Steps {
    pub buffers: [HeroHits; 2],
    /// The index in `buffers` of the last step.
    pub latest: usize,
}

impl World {
    /// Moves the hero to `position`, and then steps.
    pub fn step_to(&mut self, position: DVec2) -> Result<usize, Error> {
        self.move_to(self.hero.ok_or(Cause::NoHero)?, position)?;
        self.step()
    }

    /// Closes a frame, and gives the number of colliders that the hero hits.
    ///
    /// It fails only if there is no memory for the hits. The frame is closed even then.
    pub fn step(&mut self) -> Result<usize, Error> {
        if self.broad_phase.store.is_continuous {
            self.broad_phase.end_frame();
        }
        let next = 1 - self.steps.latest;
        let has_watches = !self.watches.is_empty();
        if has_watches {
            self.search_for_watches()?;
        }
        self.find_hero_hits(next)?;
        if has_watches {
            self.watches.end_frame();
        }
        self.steps.latest = next;
        self.pairs.latest = None;
        Ok(self.steps.buffers[next].ids.len())
    }

    /// Fills the buffer that holds the step before the last. That step's ids are still needed for exit events
    /// if this call fails, so they are overwritten only after all memory has been reserved.
    fn find_hero_hits(&mut self, buffer: usize) -> Fallible {
        let HeroHits { hits, ids, sorted_ids } = &mut self.steps.buffers[buffer];
        hits.clear();
        if let Some(hero) = self.hero {
            test_hero(&mut self.broad_phase, hero.slot(), hits)?;
        }
        let count = hits.as_slice().len();
        let is_continuous = self.broad_phase.store.is_continuous;
        ids.try_grow(count.saturating_sub(ids.len()))?;
        if is_continuous {
            sorted_ids.try_grow(count.saturating_sub(sorted_ids.len()))?;
        }
        ids.clear();
        ids.extend(hits.as_slice().iter().map(|hit| hit.ids[1]));
        if is_continuous {
            sorted_ids.clone_from(ids);
            sorted_ids.sort_unstable();
        } else {
            ids.sort_unstable();
        }
        Ok(())
    }

    /// The result of the last step (0), or of the step before it (1).
    fn hero_hits(&self, steps_ago: usize) -> &HeroHits {
        debug_assert!(steps_ago < 2);
        &self.steps.buffers[(self.steps.latest + steps_ago) % 2]
    }

    /// What the hero hit at the last step: earliest first, then in the order added.
    pub fn hits(&self) -> impl ExactSizeIterator<Item = ColliderId> {
        self.hit_ids().iter().copied()
    }

    /// The result of [`hits`](Self::hits), as a slice.
    pub(crate) fn hit_ids(&self) -> &[ColliderId] {
        &self.hero_hits(0).ids
    }

    /// The colliders that began to hit the hero at the last step.
    pub fn entered(&self) -> Vec<ColliderId> {
        self.entered_or_exited(0).map(|(_, id)| id).collect()
    }

    /// The colliders that stopped hitting the hero at the last step. A removed collider exits once.
    pub fn exited(&self) -> Vec<ColliderId> {
        self.entered_or_exited(1).map(|(_, id)| id).collect()
    }

    /// The colliders that were hit in one of the last two steps but not in the other, each with its index in
    /// that step's hits. `steps_ago` is 0 for those that entered, and 1 for those that exited.
    pub(crate) fn entered_or_exited(&self, steps_ago: usize) -> impl Iterator<Item = (usize, ColliderId)> {
        let other_step = self.hero_hits(1 - steps_ago);
        let other_ids =
            if self.broad_phase.store.is_continuous { &other_step.sorted_ids } else { &other_step.ids };
        self.hero_hits(steps_ago)
            .ids
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, id)| other_ids.binary_search(id).is_err())
    }

    /// When and where `id` hit `other`, if that hit was reported by the last step, by a watch in that step,
    /// or by the last pair search since. Moving either collider afterwards does not change the answer.
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        self.body(id).and(self.body(other))?;
        let mut found =
            self.pairs.latest.map_or(Ok(None), |latest| self.pairs.buffers[latest].impact(id, other))?;
        if found.is_none() {
            found = self.hero_hits(0).hits.impact(id, other)?;
        }
        if found.is_none() { self.watches.impact(id, other) } else { Ok(found) }
    }
}

/// Tests the hero, which is in `slot`, against every candidate that the broad phase finds near its path.
fn test_hero(broad_phase: &mut BroadPhase, slot: usize, hits: &mut HitList) -> Fallible {
    broad_phase.store.refresh(slot)?;
    let Some((body, shape)) = broad_phase.store.get(slot).filter(|(body, _)| body.is_active()) else {
        return Ok(());
    };
    broad_phase.search_for_step(
        slot,
        &broad_phase.store.path_bounds(body, shape.position).inflated(MARGIN),
        body.mask,
    )?;
    let store = &broad_phase.store;
    let Some(hero) = store.get(slot) else { return Ok(()) };
    for &id in &broad_phase.found {
        if let Some(other) = store.get(id.slot()).filter(|_| id != hero.0.id) {
            hits.test(store, hero, other)?;
        }
    }
    if store.is_continuous { hits.finish_continuous(store) } else { Ok(()) }
}

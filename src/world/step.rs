//! The main job: what the hero hits in this frame, and what has changed since the last.

use super::hits::{Hits, Step};
use super::state::World;
use crate::broad_phase::BroadPhase;
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::{Cause, ColliderId, DVec2, Error, Impact};

impl World {
    /// Moves the hero to `position`, and then steps.
    pub fn step_to(&mut self, position: DVec2) -> Result<usize, Error> {
        self.move_to(self.hero.ok_or(Cause::NoHero)?, position)?;
        self.step()
    }

    /// Closes a frame, and gives the number of colliders that the hero hits.
    ///
    /// It fails only if there is no memory for the hits. The frame is closed even then.
    #[inline]
    pub fn step(&mut self) -> Result<usize, Error> {
        if self.broad_phase.store.is_continuous {
            self.broad_phase.close_frame();
        }
        let next = (self.steps.latest + 1) % 2;
        let is_watched = !self.watches.is_empty();
        if is_watched {
            self.search_for_watches()?;
        }
        self.find_hero_hits(next)?;
        if is_watched {
            self.watches.close_frame();
        }
        (self.steps.latest, self.pairs.latest) = (next, None);
        Ok(self.steps.ring[next].ids.len())
    }

    /// Takes the place of the step before the last, whose ids stay until nothing can fail.
    #[inline]
    fn find_hero_hits(&mut self, turn: usize) -> Fallible {
        let Step { hits, ids, sorted } = &mut self.steps.ring[turn];
        hits.clear();
        if let Some(hero) = self.hero {
            test_hero(&mut self.broad_phase, hero.slot(), hits)?;
        }
        let (count, is_continuous) = (hits.list().len(), self.broad_phase.store.is_continuous);
        ids.try_grow(count.saturating_sub(ids.len()))?;
        if is_continuous {
            sorted.try_grow(count.saturating_sub(sorted.len()))?;
        }
        ids.clear();
        for hit in hits.list() {
            ids.try_push(hit.ids[1])?;
        }
        if is_continuous {
            sorted.clone_from(ids);
        }
        if count > 1 {
            if is_continuous { sorted } else { ids }.sort_unstable();
        }
        Ok(())
    }

    #[inline]
    fn step_before(&self, steps: usize) -> &Step {
        &self.steps.ring[(self.steps.latest + steps) % 2]
    }

    /// What the hero hit at the last step: earliest first, then in the order added.
    pub fn hits(&self) -> impl ExactSizeIterator<Item = ColliderId> {
        self.hit_ids().iter().copied()
    }

    #[inline]
    pub(crate) fn hit_ids(&self) -> &[ColliderId] {
        &self.step_before(0).ids
    }

    /// The colliders that began to hit the hero at the last step.
    pub fn entered(&self) -> Vec<ColliderId> {
        self.changed(0).map(|(_, id)| id).collect()
    }

    /// The colliders that stopped hitting it. One that was removed exits once.
    pub fn exited(&self) -> Vec<ColliderId> {
        self.changed(1).map(|(_, id)| id).collect()
    }

    /// The hits that only the last step (0), or only the one before (1), has, each with its index there.
    pub(crate) fn changed(&self, steps_ago: usize) -> impl Iterator<Item = (usize, ColliderId)> {
        let other = self.step_before(1 - steps_ago);
        let known = if self.broad_phase.store.is_continuous { &other.sorted } else { &other.ids };
        self.step_before(steps_ago)
            .ids
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, id)| known.binary_search(id).is_err())
    }

    /// When and where `id` met `other`, if the last step, one of its watches or the last search for pairs
    /// since reported it. Moving either since changes nothing.
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        self.body(id).and(self.body(other))?;
        let mut found =
            self.pairs.latest.map_or(Ok(None), |latest| self.pairs.turns[latest].impact(id, other))?;
        if found.is_none() {
            found = self.step_before(0).hits.impact(id, other)?;
        }
        if found.is_none() { self.watches.impact(id, other) } else { Ok(found) }
    }
}

#[inline]
fn test_hero(broad_phase: &mut BroadPhase, slot: usize, hits: &mut Hits) -> Fallible {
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
    if store.is_continuous { hits.finish_paths(store) } else { Ok(()) }
}

//! The main job: what the hero hits in this frame, and what has changed since the last.

use super::hits::{Hits, Step};
use super::state::World;
use crate::broad_phase::Space;
use crate::geometry::sort;
use crate::geometry::tolerance::SLACK;
use crate::memory::{Fallible, Grow};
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
        if self.space.store.is_continuous {
            self.space.close_frame();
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
    #[inline(always)]
    fn find_hero_hits(&mut self, turn: usize) -> Fallible {
        let Step { hits, ids, sorted } = &mut self.steps.ring[turn];
        hits.clear();
        if let Some(hero) = self.hero {
            test_hero(&mut self.space, hero.slot(), hits)?;
        }
        let (count, is_continuous) = (hits.list().len(), self.space.store.is_continuous);
        ids.make_room(count.saturating_sub(ids.len()))?;
        if is_continuous {
            sorted.make_room(count.saturating_sub(sorted.len()))?;
        }
        ids.clear();
        for hit in hits.list() {
            ids.try_push_inline(hit.ids[1])?;
        }
        if is_continuous {
            sorted.clone_from(ids);
        }
        if count > 1 {
            sort(if is_continuous { sorted } else { ids });
        }
        Ok(())
    }

    #[inline(always)]
    fn step_before(&self, steps: usize) -> &Step {
        &self.steps.ring[(self.steps.latest + steps) % 2]
    }

    /// What the hero hit at the last step: earliest first, then in the order added.
    pub fn hits(&self) -> impl ExactSizeIterator<Item = ColliderId> {
        self.hit_ids().iter().copied()
    }

    #[inline(always)]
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
        let known = if self.space.store.is_continuous { &other.sorted } else { &other.ids };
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

#[inline(always)]
fn test_hero(space: &mut Space, slot: usize, hits: &mut Hits) -> Fallible {
    space.store.refresh(slot)?;
    let Some((body, shape)) = space.store.get_inline(slot).filter(|(body, _)| body.is_active()) else {
        return Ok(());
    };
    space.search_for_step(slot, &space.store.covered(body, shape.position).grown(SLACK), body.mask)?;
    let store = &space.store;
    let Some(hero) = store.get_inline(slot) else { return Ok(()) };
    for &id in &space.found {
        if let Some(other) = store.get_inline(id.slot()).filter(|_| id != hero.0.id) {
            hits.test(store, hero, other)?;
        }
    }
    if store.is_continuous { hits.finish_paths(store) } else { Ok(()) }
}

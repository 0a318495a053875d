//! The main job: what the hero hits in this frame, and what has changed since the last.

use super::World;
use super::hits::{Detail, Hit};
use crate::query::impact_at_once;
use crate::{Cause, ColliderId, DVec2, Error, Impact};

impl World {
    /// Moves the hero to `position`, and then steps.
    pub fn step_to(&mut self, position: DVec2) -> Result<usize, Error> {
        self.move_to(self.hero.ok_or_else(|| Error::from(Cause::NoHero))?, position)?;
        self.step()
    }

    /// Closes a frame, and gives the number of colliders that the hero hits.
    ///
    /// It fails only if there is no memory for the hits. The frame is closed even then.
    pub fn step(&mut self) -> Result<usize, Error> {
        self.store.tend_scenery();
        if self.store.is_continuous {
            self.store.close_frame();
        }
        let (store, hits) = (&self.store, &mut self.steps[(self.latest_step ^ 1) & 1]);
        let hero = self.hero.and_then(|id| store.get(id.slot())).filter(|hero| hero.0.is_active());
        self.found.clear();
        match hero {
            Some((body, _)) if store.is_continuous => {
                store.passing_near(&store.covered(body), body.mask, &mut self.found)
            }
            Some((body, &position)) => store.near(&body.reach.moved(position), body.mask, &mut self.found),
            None => {}
        }
        hits.reserve(store, self.found.len())?;
        hits.clear();
        self.pairing.hits.clear();
        self.latest_step ^= 1;
        let Some(hero) = hero else { return Ok(0) };
        for other in self.found.iter().filter_map(|&slot| store.get(slot as usize)) {
            if other.0.id != hero.0.id {
                hits.test(store, hero, other);
            }
        }
        if hits.list.len() > 1 {
            hits.sort();
        }
        Ok(hits.list.len())
    }

    /// What the hero hit at the last step: earliest first, then in the order added.
    pub fn hits(&self) -> impl ExactSizeIterator<Item = ColliderId> {
        self.hits_of_step(0).iter().map(|hit| hit.ids[1])
    }

    /// The colliders that began to hit the hero at the last step.
    pub fn entered(&self) -> Vec<ColliderId> {
        self.changed_ids(0)
    }

    /// The colliders that stopped hitting it. One that was removed exits once.
    pub fn exited(&self) -> Vec<ColliderId> {
        self.changed_ids(1)
    }

    fn changed_ids(&self, steps_ago: usize) -> Vec<ColliderId> {
        self.changed(steps_ago).into_iter().map(|index| self.hits_of_step(steps_ago)[index].ids[1]).collect()
    }

    #[inline]
    fn hits_of_step(&self, steps_ago: usize) -> &[Hit] {
        &self.steps[(self.latest_step ^ steps_ago) & 1].list
    }

    /// The indices of the hits that only the last step (0), or only the one before (1), has.
    pub(crate) fn changed(&self, steps_ago: usize) -> Vec<usize> {
        let index = (self.latest_step ^ steps_ago) & 1;
        self.steps[index].missing_from(&self.steps[index ^ 1])
    }

    /// When and where `id` met `other`, if the last step, or the last search for pairs since, reported it.
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        let (mut a, mut b) = (self.placed(id)?.1, self.placed(other)?.1);
        let found =
            self.pairing.hits.find(id, other).or_else(|| self.steps[self.latest_step & 1].find(id, other));
        let Some((hit, detail)) = found else { return Ok(None) };
        let own = usize::from(hit.ids[0] != id);
        let sign = if own == 0 { 1.0 } else { -1.0 };
        let mut approach = DVec2::ZERO;
        match detail {
            Some(Detail::Struck { point, normal }) => {
                return Ok(Some(Impact { time: hit.time, point, normal: normal * sign }));
            }
            Some(Detail::Overlapped { positions, motion }) => {
                (a.position, b.position, approach) = (positions[own], positions[1 - own], motion * sign);
            }
            None => {}
        }
        Ok(Some(Impact { time: hit.time, ..impact_at_once(&a, approach, &b) }))
    }
}

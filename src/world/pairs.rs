//! Every hit between two sets of layers, such as bullets and enemies.

use super::hits::Pairs;
use super::state::World;
use crate::broad_phase::{BoundingCircle, BroadPhase, PairFinder};
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::query::{self, closed::circle::Circle};
use crate::{ColliderId, Error, Impact};

impl World {
    /// Every hitting pair with the first on one of `layers_a` and the second on one of `layers_b`, each once:
    /// earliest first, then in the order added. Masks play no part.
    ///
    /// In a continuous world, call it after [`step`](Self::step): it uses the paths just closed.
    pub fn pairs(
        &mut self,
        layers_a: u32,
        layers_b: u32,
    ) -> Result<impl ExactSizeIterator<Item = [ColliderId; 2]>, Error> {
        Ok(self.sorted_pairs(layers_a, layers_b)?.iter().copied())
    }

    pub(crate) fn sorted_pairs(&mut self, layers_a: u32, layers_b: u32) -> Result<&[[ColliderId; 2]], Error> {
        let is_continuous = self.broad_phase.store.is_continuous;
        let pairs = self.find_pairs([layers_a, layers_b])?;
        if !is_continuous {
            pairs.sort_unstable();
        }
        Ok(pairs)
    }

    /// The same pairs as [`pairs`](Self::pairs), at less cost. In a continuous world they come earliest
    /// first. Otherwise their order depends on the world's state alone, but need not be the order added.
    pub fn unordered_pairs(&mut self, layers_a: u32, layers_b: u32) -> Result<&[[ColliderId; 2]], Error> {
        Ok(self.find_pairs([layers_a, layers_b])?)
    }

    fn find_pairs(&mut self, layers: [u32; 2]) -> Result<&mut Vec<[ColliderId; 2]>, Error> {
        let next = self.pairs.latest.map_or(0, |latest| 1 - latest);
        let pairs = &mut self.pairs.turns[next];
        pairs.find(&mut self.broad_phase, &mut self.pairs.pair_finder, layers)?;
        self.pairs.latest = Some(next);
        Ok(&mut pairs.found_pairs.hits)
    }
}

impl Pairs {
    pub fn find(
        &mut self,
        broad_phase: &mut BroadPhase,
        pair_finder: &mut PairFinder,
        layers: [u32; 2],
    ) -> Result<(), Error> {
        let Self { hits, sides, found_pairs } = self;
        pair_finder.find(broad_phase, layers, sides, found_pairs)?;
        let store = &broad_phase.store;
        hits.clear();
        for &[a, b] in &found_pairs.candidates {
            if let (Some(a), Some(b)) = (store.get(a.slot()), store.get(b.slot())) {
                hits.test(store, a, b)?;
            }
        }
        if store.is_continuous {
            hits.finish_paths(store)?;
        }
        for hit in hits.list() {
            found_pairs.hits.try_push(hit.ids)?;
        }
        Ok(())
    }

    /// Gives new ones what `impact` needs, without the list of pairs.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.hits.copy_from(&other.hits)?;
        self.sides.copy_from(&other.sides)
    }

    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        let Self { hits, sides, .. } = self;
        let circle = |disc: &BoundingCircle| Circle { centre: disc.centre, radius: disc.radius - MARGIN };
        match sides.sure_hit([id, other]).or_else(|| sides.sure_hit([other, id]).map(|[b, a]| [a, b])) {
            Some([a, b]) => Ok(Some(query::impact_of_circles(&circle(a), &circle(b)))),
            None => hits.impact(id, other),
        }
    }
}

//! Every hit between two sets of layers, such as bullets and enemies.

use super::hits::Pairs;
use super::state::World;
use crate::broad_phase::{Disc, Pairing, Space};
use crate::geometry::sort_pairs;
use crate::geometry::tolerance::SLACK;
use crate::memory::{Fallible, Grow};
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
        let is_continuous = self.space.store.is_continuous;
        let pairs = self.find_pairs([layers_a, layers_b])?;
        if !is_continuous {
            sort_pairs(pairs);
        }
        Ok(pairs)
    }

    /// The same pairs as [`pairs`](Self::pairs), at less cost. In a continuous world they come earliest
    /// first. Otherwise their order depends on the world's state alone, but need not be the order added.
    pub fn unordered_pairs(&mut self, layers_a: u32, layers_b: u32) -> Result<&[[ColliderId; 2]], Error> {
        Ok(self.find_pairs([layers_a, layers_b])?)
    }

    #[inline(never)]
    fn find_pairs(&mut self, layers: [u32; 2]) -> Result<&mut Vec<[ColliderId; 2]>, Error> {
        let next = self.pairs.latest.map_or(0, |latest| 1 - latest);
        let pairs = &mut self.pairs.turns[next];
        pairs.find(&mut self.space, &mut self.pairs.pairing, layers)?;
        self.pairs.latest = Some(next);
        Ok(&mut pairs.joined.hits)
    }
}

impl Pairs {
    #[inline(never)]
    pub fn find(&mut self, space: &mut Space, pairing: &mut Pairing, layers: [u32; 2]) -> Result<(), Error> {
        let Self { hits, sides, joined } = self;
        pairing.find(space, layers, sides, joined)?;
        let store = &space.store;
        hits.clear();
        for &[a, b] in &joined.candidates {
            if let (Some(a), Some(b)) = (store.get_inline(a.slot()), store.get_inline(b.slot())) {
                hits.test(store, a, b)?;
            }
        }
        if store.is_continuous {
            hits.finish_paths(store)?;
        }
        for hit in hits.list() {
            joined.hits.try_push_inline(hit.ids)?;
        }
        Ok(())
    }

    /// Gives new ones what `impact` needs, without the list of pairs.
    #[inline(never)]
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.hits.copy_from(&other.hits)?;
        self.sides.copy_from(&other.sides)
    }

    #[inline(never)]
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        let Self { hits, sides, .. } = self;
        let circle = |disc: &Disc| Circle { centre: disc.centre, radius: disc.radius - SLACK };
        match sides.sure_hit([id, other]).or_else(|| sides.sure_hit([other, id]).map(|[b, a]| [a, b])) {
            Some([a, b]) => Ok(Some(query::impact_of_circles(&circle(a), &circle(b)))),
            None => hits.impact(id, other),
        }
    }
}

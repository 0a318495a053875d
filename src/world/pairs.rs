//! Every hit between two sets of layers, such as bullets and enemies.
//!
//! The broad phase lists candidate pairs, and proves most hits between two circles by itself. The narrow
//! phase then tests the remaining candidates exactly.

use super::hits::HitList;
use super::state::World;
use crate::broad_phase::{BoundingCircle, BroadPhase, FoundPairs, PairFinder, PairSides};
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::query::{self, closed_form::circle::Circle};
use crate::{ColliderId, Error, Impact};

/// The result of one pair search.
#[derive(Default)]
pub(super) struct Pairs {
    /// The hits that the narrow phase found. Hits of two circles that the broad phase proved are not here.
    pub hits: HitList,
    /// The bounding circles of the search, from which the impact of two circles is computed.
    pub sides: PairSides,
    /// Its field `hits` lists every pair that hit, whichever phase found it.
    pub found_pairs: FoundPairs,
}

/// The last pair search, double-buffered so that a search which fails leaves the previous result intact.
#[derive(Default)]
pub(super) struct PairSearches {
    pub buffers: [Pairs; 2],
    /// The index in `buffers` of the last search, or `None` if there has been none since the last step.
    pub latest: Option<usize>,
    pub pair_finder: PairFinder,
}

impl World {
    /// Every hitting pair with the first on one of `layers_a` and the second on one of `layers_b`, each once:
    /// earliest first, then in the order added. Masks play no part.
    ///
    /// In a continuous world, call it after [`step`](Self::step): it uses the paths of that step's frame.
    pub fn pairs(
        &mut self,
        layers_a: u32,
        layers_b: u32,
    ) -> Result<impl ExactSizeIterator<Item = [ColliderId; 2]>, Error> {
        Ok(self.sorted_pairs(layers_a, layers_b)?.iter().copied())
    }

    /// The result of [`pairs`](Self::pairs), as a slice.
    pub(crate) fn sorted_pairs(&mut self, layers_a: u32, layers_b: u32) -> Result<&[[ColliderId; 2]], Error> {
        let is_continuous = self.broad_phase.store.is_continuous;
        let pairs = self.find_pairs([layers_a, layers_b])?;
        // A continuous search has already sorted its pairs by time.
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
        let pairs = &mut self.pairs.buffers[next];
        pairs.find(&mut self.broad_phase, &mut self.pairs.pair_finder, layers)?;
        self.pairs.latest = Some(next);
        Ok(&mut pairs.found_pairs.hits)
    }
}

impl Pairs {
    /// Replaces these pairs with the hits between the two sets of layers.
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
            hits.finish_continuous(store)?;
        }
        for hit in hits.as_slice() {
            found_pairs.hits.try_push(hit.ids)?;
        }
        Ok(())
    }

    /// Fills an empty `Pairs` with what `impact` needs from `other`. The list of pairs is not copied.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.hits.copy_from(&other.hits)?;
        self.sides.copy_from(&other.sides)
    }

    /// When and where `id` hit `other`, if this search found that pair.
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        let Self { hits, sides, .. } = self;
        // The bounding circle of a circle is that circle, grown by `MARGIN`.
        let circle =
            |bounds: &BoundingCircle| Circle { centre: bounds.centre, radius: bounds.radius - MARGIN };
        match sides.sure_hit([id, other]).or_else(|| sides.sure_hit([other, id]).map(|[b, a]| [a, b])) {
            Some([a, b]) => Ok(Some(query::impact_of_circles(&circle(a), &circle(b)))),
            None => hits.impact(id, other),
        }
    }
}

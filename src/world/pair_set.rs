//! A hash set of pairs of colliders, with separate chaining. It borrows the list of pairs, and spares a watch
//! sorting the pairs of two steps to find the few that differ.

use crate::ColliderId;
use crate::memory::{Fallible, TryGrow};

pub(super) type Pair = [ColliderId; 2];

pub(super) struct PairSet<'a> {
    pairs: &'a [Pair],
    /// Indices into `pairs`: first the successor of each pair in its chain, and then the head of each chain.
    links: Vec<u32>,
    chains: usize,
}

impl<'a> PairSet<'a> {
    pub fn new(pairs: &'a [Pair]) -> Fallible<Self> {
        let mut set = Self { pairs, links: Vec::new(), chains: (2 * pairs.len()).next_power_of_two() };
        set.links.try_resize(pairs.len() + set.chains, u32::MAX)?;
        for (index, pair) in pairs.iter().enumerate() {
            let head = set.head(pair);
            set.links[index] = std::mem::replace(&mut set.links[head], index as u32);
        }
        Ok(set)
    }

    /// The index in `links` of the head of the pair's chain.
    fn head(&self, [a, b]: &Pair) -> usize {
        let mixed = (a.slot() as u32).wrapping_mul(0x9E37_79B1) ^ (b.slot() as u32).wrapping_mul(0x85EB_CA77);
        self.pairs.len() + ((mixed ^ mixed >> 15) as usize & (self.chains - 1))
    }

    pub fn contains(&self, pair: &Pair) -> bool {
        let mut index = self.links[self.head(pair)] as usize;
        while let Some(known) = self.pairs.get(index) {
            if known == pair {
                return true;
            }
            index = self.links[index] as usize;
        }
        false
    }
}

//! Watches: the pairs between two sets of layers, followed from step to step.
//!
//! A step only finds the pairs. Those that entered or exited are the difference of two steps' lists, which is
//! computed when a game asks for it.

use super::hits::Pairs;
use super::state::World;
use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::store::{Store, next_serial};
use crate::{Cause, ColliderId, Error, Impact};

type Pair = [ColliderId; 2];

/// Identifies a watch. No other watch ever has the same id, in any world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WatchId(pub(crate) u64);

/// Which of a watch's lists is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WatchList {
    Pairs,
    Entered,
    Exited,
}

struct Watch {
    id: WatchId,
    layers: [u32; 2],
    latest: Pairs,
    /// The pairs of the step before.
    before: Vec<Pair>,
    /// The results of the step in progress. They replace `latest` only once nothing can fail.
    next: Pairs,
}

#[derive(Default)]
pub(super) struct Watches {
    /// In the order started.
    list: Vec<Watch>,
    /// The colliders disabled since the last step. Their pairs exit even if they are enabled again in time.
    disabled: Vec<ColliderId>,
    /// The colliders that were disabled between the last two steps, sorted.
    interrupted: Vec<ColliderId>,
    /// Colliders added since the last step have serials from this one on, and are in no watch's lists.
    first_new_serial: u64,
}

impl Watches {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Makes empty watches a copy of others.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.first_new_serial = other.first_new_serial;
        for watch in &other.list {
            let copy = self.begin(watch.id, watch.layers)?;
            copy.latest.copy_from(&watch.latest)?;
            try_extend_from_slice(&mut copy.latest.found_pairs.hits, &watch.latest.found_pairs.hits)?;
            try_extend_from_slice(&mut copy.before, &watch.before)?;
        }
        try_extend_from_slice(&mut self.disabled, &other.disabled)?;
        try_extend_from_slice(&mut self.interrupted, &other.interrupted)
    }

    fn begin(&mut self, id: WatchId, layers: [u32; 2]) -> Fallible<&mut Watch> {
        let (index, before) = (self.list.len(), Vec::new());
        self.list.try_push(Watch { id, layers, latest: Pairs::default(), before, next: Pairs::default() })?;
        Ok(&mut self.list[index])
    }

    /// Makes sure that `note_disabled` cannot fail.
    pub fn prepare_to_disable(&mut self, store: &Store) -> Fallible {
        let disabled = &mut self.disabled;
        if self.list.is_empty() || disabled.len() < disabled.capacity() {
            return Ok(());
        }
        // Dropping repeats and removed colliders bounds the list in a game that disables without stepping.
        disabled.retain(|id| store.get(id.slot()).is_some_and(|(body, _)| body.id == *id));
        disabled.sort_unstable();
        disabled.dedup();
        disabled.try_grow(disabled.len() + 1)
    }

    pub fn note_disabled(&mut self, id: ColliderId) {
        if !self.is_empty() {
            _ = self.disabled.try_push(id);
        }
    }

    /// Makes the results of `search_for_watches` those of the last step.
    pub fn close_frame(&mut self) {
        for Watch { latest, before, next, .. } in &mut self.list {
            std::mem::swap(before, &mut latest.found_pairs.hits);
            std::mem::swap(latest, next);
        }
        std::mem::swap(&mut self.disabled, &mut self.interrupted);
        self.disabled.clear();
        self.first_new_serial = next_serial();
        self.interrupted.sort_unstable();
    }

    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        self.list.iter().find_map(|watch| watch.latest.impact(id, other).transpose()).transpose()
    }

    fn index_of(&self, id: WatchId) -> Result<usize, Error> {
        self.list.iter().position(|watch| watch.id == id).ok_or_else(|| Cause::Stopped.into())
    }
}

impl World {
    /// Follows the pairs of [`pairs`](Self::pairs) at each step, from the next one on.
    pub fn watch(&mut self, layers_a: u32, layers_b: u32) -> Result<WatchId, Error> {
        Ok(self.watches.begin(WatchId(next_serial()), [layers_a, layers_b])?.id)
    }

    /// Ends the watch, if it is still on.
    pub fn stop_watch(&mut self, id: WatchId) {
        self.watches.list.retain(|watch| watch.id != id);
    }

    /// The pairs that the watch found at the last step: earliest first, then in the order added.
    pub fn watched_pairs(&self, id: WatchId) -> Result<Vec<[ColliderId; 2]>, Error> {
        self.watched(id, WatchList::Pairs)
    }

    /// The pairs that began at the last step.
    pub fn entered_pairs(&self, id: WatchId) -> Result<Vec<[ColliderId; 2]>, Error> {
        self.watched(id, WatchList::Entered)
    }

    /// The pairs that ended at the last step. Removing or disabling a collider ends its pairs, so those of
    /// one that is back within the frame both exit and enter.
    pub fn exited_pairs(&self, id: WatchId) -> Result<Vec<[ColliderId; 2]>, Error> {
        self.watched(id, WatchList::Exited)
    }

    /// Whether a watch may report this collider after its removal, as an exit or in a list of the last step.
    pub(crate) fn may_be_watched(&self, id: ColliderId) -> bool {
        !self.watches.is_empty() && id.serial() < self.watches.first_new_serial
    }

    pub(crate) fn watched(&self, id: WatchId, list_wanted: WatchList) -> Result<Vec<Pair>, Error> {
        let Watch { latest, before, .. } = &self.watches.list[self.watches.index_of(id)?];
        let (pairs, others): (&[Pair], &[Pair]) = match list_wanted {
            WatchList::Pairs => (&latest.found_pairs.hits, &[]),
            WatchList::Entered => (&latest.found_pairs.hits, before),
            WatchList::Exited => (before, &latest.found_pairs.hits),
        };
        let (others, mut listed) = (PairSet::new(others)?, Vec::new());
        let was_interrupted = |id: &ColliderId| self.watches.interrupted.binary_search(id).is_ok();
        for pair in pairs {
            if !others.contains(pair) || pair.iter().any(was_interrupted) {
                listed.try_push(*pair)?;
            }
        }
        if !self.broad_phase.store.is_continuous {
            listed.sort_unstable();
        }
        Ok(listed)
    }

    pub(super) fn search_for_watches(&mut self) -> Result<(), Error> {
        let mut watches = self.watches.list.iter_mut();
        watches.try_for_each(|watch| {
            watch.next.find(&mut self.broad_phase, &mut self.pairs.pair_finder, watch.layers)
        })
    }
}

/// A hash set of pairs, with separate chaining. It spares sorting two steps' pairs to find the few that
/// differ.
struct PairSet<'a> {
    pairs: &'a [Pair],
    /// The next pair of each pair's chain, and after those the first of each chain.
    links: Vec<u32>,
    chains: usize,
}

impl<'a> PairSet<'a> {
    fn new(pairs: &'a [Pair]) -> Fallible<Self> {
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

    fn contains(&self, pair: &Pair) -> bool {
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

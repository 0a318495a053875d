//! Watches: the pairs between two sets of layers, followed from step to step.
//!
//! A step only finds the pairs. Those that entered or exited are the difference of two steps' lists, which is
//! computed when a game asks for it.

use super::pair_set::{Pair, PairSet};
use super::pairs::Pairs;
use super::state::World;
use crate::broad_phase::{BroadPhase, QueryFilter, is_duplicate_pair};
use crate::geometry::Aabb;
use crate::geometry::tolerance::MARGIN;
use crate::limits::{MAX_REACH, check_size};
use crate::memory::{Fallible, TryGrow, try_collect, try_extend_from_slice};
use crate::store::{Store, next_serial};
use crate::{Cause, ColliderId, DVec2, Error, Impact};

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
    /// If given, pairs whose gap is at most this count too.
    margin: Option<f64>,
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
    /// The colliders disabled since the last step. Their pairs exit even if they are enabled before the next.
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

    /// Makes `self`, which must be new, a copy of `other`.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        debug_assert!(self.is_empty());
        self.first_new_serial = other.first_new_serial;
        for watch in &other.list {
            let copy = self.begin(watch.id, watch.layers, watch.margin)?;
            copy.latest.copy_from(&watch.latest)?;
            try_extend_from_slice(&mut copy.latest.found_pairs.hits, &watch.latest.found_pairs.hits)?;
            try_extend_from_slice(&mut copy.before, &watch.before)?;
        }
        try_extend_from_slice(&mut self.disabled, &other.disabled)?;
        try_extend_from_slice(&mut self.interrupted, &other.interrupted)
    }

    fn begin(&mut self, id: WatchId, layers: [u32; 2], margin: Option<f64>) -> Fallible<&mut Watch> {
        let index = self.list.len();
        self.list.try_push(Watch {
            id,
            layers,
            margin,
            latest: Pairs::default(),
            before: Vec::new(),
            next: Pairs::default(),
        })?;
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

    /// Call `prepare_to_disable` first.
    pub fn note_disabled(&mut self, id: ColliderId) {
        if !self.is_empty() {
            debug_assert!(self.disabled.len() < self.disabled.capacity());
            _ = self.disabled.try_push(id);
        }
    }

    /// Makes the results of `search_for_watches` those of the last step.
    pub fn end_frame(&mut self) {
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
        Ok(self.watches.begin(WatchId(next_serial()), [layers_a, layers_b], None)?.id)
    }

    /// As [`watch`](Self::watch), but pairs whose gap at the step is at most `margin` count too.
    pub fn watch_with_margin(&mut self, layers_a: u32, layers_b: u32, margin: f64) -> Result<WatchId, Error> {
        check_size(margin)?;
        Ok(self.watches.begin(WatchId(next_serial()), [layers_a, layers_b], Some(margin))?.id)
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

    /// Finds the pairs of every watch for the step in progress. `Watches::end_frame` then publishes them.
    pub(super) fn search_for_watches(&mut self) -> Result<(), Error> {
        for Watch { next, layers, margin, .. } in &mut self.watches.list {
            next.find(&mut self.broad_phase, &mut self.pairs.pair_finder, *layers)?;
            if let Some(margin) = *margin {
                next.add_within_margin(&mut self.broad_phase, *layers, margin)?;
            }
        }
        Ok(())
    }
}

impl Pairs {
    /// Appends the pairs that did not hit but whose gap is now at most `margin`, in the order added.
    fn add_within_margin(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: [u32; 2],
        margin: f64,
    ) -> Result<(), Error> {
        let mut near = pairs_with_boxes_near(broad_phase, layers, margin)?;
        let hits = PairSet::new(&self.found_pairs.hits)?;
        near.retain(|pair| !hits.contains(pair));
        let store = &broad_phase.store;
        // In a continuous world the gap is that at the end of the frame, so these come after every swept hit.
        let time = if store.is_continuous { 1.0 } else { 0.0 };
        for ids in near {
            let (a, b) = (store.find(ids[0])?.1, store.find(ids[1])?.1);
            if self.hits.test_gap(ids, [&a, &b], margin, time)? {
                self.found_pairs.hits.try_push(ids)?;
            }
        }
        Ok(())
    }
}

/// The pairs between two sets of layers whose boxes may be within `margin` of each other, each once and
/// sorted.
fn pairs_with_boxes_near(
    broad_phase: &mut BroadPhase,
    layers: [u32; 2],
    margin: f64,
) -> Result<Vec<Pair>, Error> {
    let on_layers = |side: usize| QueryFilter { sees_sensors: true, ..QueryFilter::solids_on(layers[side]) };
    // Each collider of one side looks up the other side. Static colliders are many, and best looked up.
    let listed_side = usize::from(broad_phase.has_static_on(layers[0]));
    broad_phase.search(&Aabb::around(DVec2::ZERO, DVec2::splat(2.0 * MAX_REACH)), &on_layers(listed_side))?;
    let mut pairs = Vec::new();
    for id in try_collect(broad_phase.found.iter().copied())? {
        let bounds = broad_phase.store.find(id)?.1.bounds().inflated(margin + MARGIN);
        broad_phase.search(&bounds, &QueryFilter { source: Some(id), ..on_layers(1 - listed_side) })?;
        for &other in &broad_phase.found {
            let pair = if listed_side == 0 { [id, other] } else { [other, id] };
            if !is_duplicate_pair(&broad_phase.store, layers, pair) {
                pairs.try_push(pair)?;
            }
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}

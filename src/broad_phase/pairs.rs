//! Finds the pairs, between two sets of layers, that may hit.
//!
//! Movers meet each other through a grid that is built for the call, and look scenery up in its tree. The
//! order depends on the colliders alone, never on what the indexes have been through.

use std::hint::select_unpredictable;

use super::discs::{BoundingCircle, list_movers};
use super::grids::HierarchicalGrid;
use super::search::BroadPhase;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::shape::Primitive;
use crate::store::{Body, Store};
use crate::{ColliderId, Error};

/// The movers on each of the two sets of layers. The second is empty where the sets are the same.
#[derive(Default)]
pub(crate) struct PairSides {
    lists: [Vec<BoundingCircle>; 2],
    are_same: bool,
}

impl PairSides {
    /// For new ones.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.are_same = other.are_same;
        try_extend_from_slice(&mut self.lists[0], &other.lists[0])?;
        try_extend_from_slice(&mut self.lists[1], &other.lists[1])
    }

    pub fn clear(&mut self) {
        self.lists.iter_mut().for_each(Vec::clear);
    }

    /// The discs of two circles, as they were, if the grid found them to surely hit with the first on the
    /// first side.
    pub fn sure_hit(&self, ids: [ColliderId; 2]) -> Option<[&BoundingCircle; 2]> {
        let find = |side: usize, id: ColliderId| {
            BoundingCircle::find(&self.lists[side], id.slot()).filter(|disc| disc.key.id() == id)
        };
        let discs = [find(0, ids[0])?, find(usize::from(!self.are_same), ids[1])?];
        (ids[0] != ids[1] && discs[0].surely_hits(discs[1])).then_some(discs)
    }
}

/// Pairs that have been found.
#[derive(Default)]
pub(crate) struct FoundPairs {
    /// Circles that surely hit.
    pub hits: Vec<[ColliderId; 2]>,
    pub candidates: Vec<[ColliderId; 2]>,
}

/// Memory for the search, which is reused.
#[derive(Default)]
pub(crate) struct PairFinder {
    grids: HierarchicalGrid,
    scenery: Vec<ColliderId>,
}

impl PairFinder {
    /// Fills `found_pairs` with each pair once, the first on one of `layers[0]` and the second on one of
    /// `layers[1]`. Where both ways round fit, the one added first comes first.
    pub fn find(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: [u32; 2],
        sides: &mut PairSides,
        found_pairs: &mut FoundPairs,
    ) -> Result<(), Error> {
        found_pairs.hits.clear();
        found_pairs.candidates.clear();
        sides.clear();
        sides.are_same = layers[0] == layers[1];
        let mut layers_used = [0; 2];
        for side in 0..if sides.are_same { 1 } else { 2 } {
            if broad_phase.has_dynamic_on(layers[side]) {
                let (with_paths, count) =
                    (broad_phase.store.is_continuous, broad_phase.layer_counts[0].count(layers[side]));
                sides.lists[side].try_grow((count as usize).min(broad_phase.store.pools[0].len))?;
                layers_used[side] =
                    list_movers(&mut broad_phase.store, layers[side], with_paths, &mut sides.lists[side])?;
            }
        }
        if broad_phase.has_static_on(layers[0] | layers[1]) {
            self.join_scenery(broad_phase, layers, sides, &mut found_pairs.candidates)?;
            found_pairs.candidates.sort_unstable();
        }
        self.join_movers(&broad_phase.store, sides, found_pairs)?;
        let store = &broad_phase.store;
        if !sides.are_same && layers_used[0] & layers[1] != 0 {
            for list in [&mut found_pairs.hits, &mut found_pairs.candidates] {
                list.retain(|&pair| !is_repeat(store, layers, pair));
            }
        }
        Ok(())
    }

    fn join_movers(
        &mut self,
        store: &Store,
        sides: &PairSides,
        found_pairs: &mut FoundPairs,
    ) -> Result<(), Error> {
        let swept_aabb_of = |disc: &BoundingCircle| {
            store.get(disc.key.id().slot()).map_or(disc.swept_aabb(), |(body, _)| swept_aabb_of(store, body))
        };
        let [first, second] = &sides.lists;
        // Putting a disc in the grid costs less than looking one up.
        let (are_same, second_asks) = (sides.are_same, !sides.are_same && second.len() < first.len());
        let (few, many) = if second_asks { (second, first) } else { (first, second) };
        let sink = &mut |pairs: &[[&BoundingCircle; 2]]| {
            for [a, b] in pairs {
                // With no branch, as the order of two ids cannot be predicted.
                let is_reversed = are_same & (b.key < a.key) | second_asks;
                let ids = [
                    select_unpredictable(is_reversed, b.key, a.key).id(),
                    select_unpredictable(is_reversed, a.key, b.key).id(),
                ];
                if a.surely_hits(b) { &mut found_pairs.hits } else { &mut found_pairs.candidates }
                    .try_push(ids)?;
            }
            Ok(())
        };
        if are_same && first.len() > 1 {
            self.grids.fill(first, &|_| 0.0)?;
            return self.grids.join_within(&swept_aabb_of, sink);
        }
        if are_same || few.is_empty() {
            return Ok(());
        }
        let typical = few.iter().map(|disc| disc.radius).sum::<f64>() / few.len() as f64;
        self.grids.fill(many, &|radius| typical.min(8.0 * radius))?;
        self.grids.join_with(few, &swept_aabb_of, sink)
    }

    fn join_scenery(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: [u32; 2],
        sides: &PairSides,
        pairs: &mut Vec<[ColliderId; 2]>,
    ) -> Fallible {
        let mut look_up = |broad_phase: &mut BroadPhase, id: ColliderId, side: usize| {
            broad_phase.list_statics_round(id, layers[1 - side])?;
            let found =
                broad_phase.found.iter().map(|&other| if side == 0 { [id, other] } else { [other, id] });
            pairs.try_extend(found.filter(|&pair| !is_repeat(&broad_phase.store, layers, pair)))
        };
        let has_scenery = layers.map(|layers| broad_phase.has_static_on(layers));
        for side in (0..2).filter(|side| has_scenery[1 - side]) {
            let dynamics = &sides.lists[if sides.are_same { 0 } else { side }];
            dynamics.iter().try_for_each(|disc| look_up(broad_phase, disc.key.id(), side))?;
        }
        // Scenery against scenery: the side that has less of it looks up the other.
        let counts = layers.map(|layers| broad_phase.layer_counts[1].count(layers));
        let side = usize::from(counts[1] < counts[0]);
        if counts[side] > 0 {
            broad_phase.found.clear();
            broad_phase.list_statics(&Aabb::EVERYTHING, layers[side])?;
            std::mem::swap(&mut broad_phase.found, &mut self.scenery);
            self.scenery.iter().try_for_each(|&id| look_up(broad_phase, id, side))?;
        }
        Ok(())
    }
}

/// Two that are both on both sides are found both ways round, and a collider finds itself.
fn is_repeat(store: &Store, layers: [u32; 2], [a, b]: [ColliderId; 2]) -> bool {
    a >= b
        && store.get_on_layers(a.slot(), layers[1]).is_some()
        && store.get_on_layers(b.slot(), layers[0]).is_some()
}

/// Covers the collider, and its closed path, along whichever is longer.
fn swept_aabb_of(store: &Store, body: &Body) -> SweptAabb {
    let (page, row) = store.page_and_row(body.id.slot());
    let places = page.places(row, body);
    match page
        .closed_path(row, body)
        .filter(|path| path.runs_straight_to(page.columns.positions[row]) && !body.has_turned())
    {
        Some(path) if path.start.distance(path.end) > 2.0 * body.posed.radius => {
            SweptAabb::of_box(&body.posed.local_bounds.translated(path.start), path.end - path.start)
        }
        _ => {
            let swept_aabb = body.posed.at(places.centre()).swept_aabb();
            SweptAabb::new(swept_aabb.start, swept_aabb.motion, swept_aabb.half + places.size() * 0.5)
        }
    }
}

impl BroadPhase {
    /// Fills `found` with the scenery on the mask that may touch a collider or its closed path.
    fn list_statics_round(&mut self, id: ColliderId, mask: u32) -> Fallible {
        self.found.clear();
        let Some((body, shape)) = self.store.get(id.slot()) else { return Ok(()) };
        let covered = self.store.path_bounds(body, shape.position).inflated(MARGIN);
        let may_be_thin = shape.primitive() == Primitive::Other || self.store.is_continuous;
        if !(may_be_thin && covered.size().min_element() > 8.0 * self.statics.typical_radius) {
            return self.list_statics(&covered, mask);
        }
        self.statics.rebuild_if_needed(&self.store);
        let (store, swept_aabb, mut outcome) = (&self.store, swept_aabb_of(&self.store, body), Ok(()));
        self.statics.along(store, &swept_aabb, mask, 1.0, &mut |slot| {
            if let Some((other, shape)) = store.get_on_layers(slot, mask)
                && swept_aabb.entry(&store.path_bounds(other, shape.position), 1.0).is_some()
            {
                outcome = outcome.and_then(|()| self.found.try_push(other.id));
            }
            1.0
        });
        outcome
    }
}

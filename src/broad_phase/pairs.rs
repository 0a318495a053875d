//! Finds the pairs, between two sets of layers, that may hit.
//!
//! Movers meet each other through a grid that is built for the call, and look scenery up in its tree. The
//! order depends on the colliders alone, never on what the indexes have been through.

use std::hint::select_unpredictable;

use super::discs::{Disc, list_movers};
use super::grids::Grids;
use super::space::Space;
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, Beam, sort_pairs};
use crate::memory::{Fallible, Grow, try_fill};
use crate::shape::Form;
use crate::store::{Body, Store};
use crate::{ColliderId, Error};

/// The movers on each of the two sets of layers. The second is empty where the sets are the same.
#[derive(Default)]
pub(crate) struct Sides {
    lists: [Vec<Disc>; 2],
    are_same: bool,
}

impl Sides {
    /// For new ones.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.are_same = other.are_same;
        try_fill(&mut self.lists[0], &other.lists[0])?;
        try_fill(&mut self.lists[1], &other.lists[1])
    }

    pub fn clear(&mut self) {
        self.lists.iter_mut().for_each(Vec::clear);
    }

    /// The discs of two circles, as they were, if the grid found them to surely hit with the first on the
    /// first side.
    pub fn sure_hit(&self, ids: [ColliderId; 2]) -> Option<[&Disc; 2]> {
        let find = |side: usize, id: ColliderId| {
            Disc::find(&self.lists[side], id.slot()).filter(|disc| disc.key.id() == id)
        };
        let discs = [find(0, ids[0])?, find(usize::from(!self.are_same), ids[1])?];
        (ids[0] != ids[1] && discs[0].surely_hits(discs[1])).then_some(discs)
    }
}

/// Pairs that have been found.
#[derive(Default)]
pub(crate) struct Joined {
    /// Circles that surely hit.
    pub hits: Vec<[ColliderId; 2]>,
    pub candidates: Vec<[ColliderId; 2]>,
}

/// Memory for the search, which is reused.
#[derive(Default)]
pub(crate) struct Pairing {
    grids: Grids,
    scenery: Vec<ColliderId>,
}

impl Pairing {
    /// Fills `joined` with each pair once, the first on one of `layers[0]` and the second on one of
    /// `layers[1]`. Where both ways round fit, the one added first comes first.
    pub fn find(
        &mut self,
        space: &mut Space,
        layers: [u32; 2],
        sides: &mut Sides,
        joined: &mut Joined,
    ) -> Result<(), Error> {
        joined.hits.clear();
        joined.candidates.clear();
        sides.clear();
        sides.are_same = layers[0] == layers[1];
        let mut layers_used = [0; 2];
        for side in 0..if sides.are_same { 1 } else { 2 } {
            if space.has_movers_on(layers[side]) {
                let (with_paths, count) = (space.store.is_continuous, space.census[0].count(layers[side]));
                sides.lists[side].make_room((count as usize).min(space.store.shelves[0].len))?;
                layers_used[side] =
                    list_movers(&mut space.store, layers[side], with_paths, &mut sides.lists[side])?;
            }
        }
        if space.has_statics_on(layers[0] | layers[1]) {
            self.join_scenery(space, layers, sides, &mut joined.candidates)?;
            sort_pairs(&mut joined.candidates);
        }
        self.join_movers(&space.store, sides, joined)?;
        let store = &space.store;
        if !sides.are_same && layers_used[0] & layers[1] != 0 {
            for list in [&mut joined.hits, &mut joined.candidates] {
                list.retain(|&pair| !is_repeat(store, layers, pair));
            }
        }
        Ok(())
    }

    fn join_movers(&mut self, store: &Store, sides: &Sides, joined: &mut Joined) -> Result<(), Error> {
        let beam_of = |disc: &Disc| {
            store.get(disc.key.id().slot()).map_or(disc.beam(), |(body, _)| beam_of(store, body))
        };
        let [first, second] = &sides.lists;
        // Putting a disc in the grid costs less than looking one up.
        let (are_same, second_asks) = (sides.are_same, !sides.are_same && second.len() < first.len());
        let (few, many) = if second_asks { (second, first) } else { (first, second) };
        let sink = &mut |pairs: &[[&Disc; 2]]| {
            for [a, b] in pairs {
                // With no branch, as the order of two ids cannot be predicted.
                let is_reversed = are_same & (b.key < a.key) | second_asks;
                let ids = [
                    select_unpredictable(is_reversed, b.key, a.key).id(),
                    select_unpredictable(is_reversed, a.key, b.key).id(),
                ];
                if a.surely_hits(b) { &mut joined.hits } else { &mut joined.candidates }
                    .try_push_inline(ids)?;
            }
            Ok(())
        };
        if are_same && first.len() > 1 {
            self.grids.fill(first, &|_| 0.0)?;
            return self.grids.join_within(&beam_of, sink);
        }
        if are_same || few.is_empty() {
            return Ok(());
        }
        let typical = few.iter().map(|disc| disc.radius).sum::<f64>() / few.len() as f64;
        self.grids.fill(many, &|radius| typical.min(8.0 * radius))?;
        self.grids.join_with(few, &beam_of, sink)
    }

    fn join_scenery(
        &mut self,
        space: &mut Space,
        layers: [u32; 2],
        sides: &Sides,
        pairs: &mut Vec<[ColliderId; 2]>,
    ) -> Fallible {
        let mut look_up = |space: &mut Space, id: ColliderId, side: usize| {
            space.list_statics_round(id, layers[1 - side])?;
            let found = space.found.iter().map(|&other| if side == 0 { [id, other] } else { [other, id] });
            pairs.try_extend(found.filter(|&pair| !is_repeat(&space.store, layers, pair)))
        };
        let has_scenery = layers.map(|layers| space.has_statics_on(layers));
        for side in (0..2).filter(|side| has_scenery[1 - side]) {
            let movers = &sides.lists[if sides.are_same { 0 } else { side }];
            movers.iter().try_for_each(|disc| look_up(space, disc.key.id(), side))?;
        }
        // Scenery against scenery: the side that has less of it looks up the other.
        let counts = layers.map(|layers| space.census[1].count(layers));
        let side = usize::from(counts[1] < counts[0]);
        if counts[side] > 0 {
            space.found.clear();
            space.list_statics(&Aabb::EVERYTHING, layers[side])?;
            std::mem::swap(&mut space.found, &mut self.scenery);
            self.scenery.iter().try_for_each(|&id| look_up(space, id, side))?;
        }
        Ok(())
    }
}

/// Two that are both on both sides are found both ways round, and a collider finds itself.
fn is_repeat(store: &Store, layers: [u32; 2], [a, b]: [ColliderId; 2]) -> bool {
    a >= b && store.seen(a.slot(), layers[1]).is_some() && store.seen(b.slot(), layers[0]).is_some()
}

/// Covers the collider, and its closed path, along whichever is longer.
fn beam_of(store: &Store, body: &Body) -> Beam {
    let (page, row) = store.place(body.id.slot());
    let places = page.places(row, body);
    match page
        .closed_path(row, body)
        .filter(|path| path.runs_straight_to(page.columns.positions[row]) && !body.has_turned())
    {
        Some(path) if path.start.distance(path.end) > 2.0 * body.posed.radius => {
            Beam::of_box(&body.posed.reach.moved(path.start), path.end - path.start)
        }
        _ => {
            let beam = body.posed.at(places.centre()).beam();
            Beam::new(beam.start, beam.motion, beam.half + places.size() * 0.5)
        }
    }
}

impl Space {
    /// Fills `found` with the scenery on the mask that may touch a collider or its closed path.
    fn list_statics_round(&mut self, id: ColliderId, mask: u32) -> Fallible {
        self.found.clear();
        let Some((body, shape)) = self.store.get(id.slot()) else { return Ok(()) };
        let covered = self.store.covered(body, shape.position).grown(SLACK);
        let may_be_thin = shape.form() == Form::Other || self.store.is_continuous;
        if !(may_be_thin && covered.size().min_element() > 8.0 * self.statics.typical_radius) {
            return self.list_statics(&covered, mask);
        }
        self.statics.tend(&self.store);
        let (store, beam, mut outcome) = (&self.store, beam_of(&self.store, body), Ok(()));
        self.statics.along(store, &beam, mask, 1.0, &mut |slot| {
            if let Some((other, shape)) = store.seen(slot, mask)
                && beam.entry(&store.covered(other, shape.position), 1.0).is_some()
            {
                outcome = outcome.and_then(|()| self.found.try_push(other.id));
            }
            1.0
        });
        outcome
    }
}

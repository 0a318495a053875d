//! Finds the pairs of colliders, between two sets of layers, that may hit.
//!
//! Dynamic colliders meet each other in a hierarchical grid that is built for the call, and look static ones
//! up in the static index. The order of the pairs depends only on the colliders, never on the history of an
//! index.

use super::bounding_circle::{BoundingCircle, collect_dynamic_circles, collect_dynamic_circles_near};
use super::hierarchical_grid::HierarchicalGrid;
use super::search::BroadPhase;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::shape::Primitive;
use crate::store::{Body, Store};
use crate::{ColliderId, Error};

/// The cells of a grid are widened to suit the circles that are looked up in it, up to this many times the
/// radius of its own circles.
const MAX_CELL_SIZE_IN_RADII: f64 = 8.0;
/// A collider whose box is this many times the mean radius of the static colliders, both ways, looks them up
/// along its swept box.
const LARGE_BOX_IN_RADII: f64 = 8.0;
/// If one side has this many times the colliders of the other, those that are far from the other side are
/// left out of the grid.
const LOPSIDED_RATIO: u32 = 8;

/// The bounding circles of the dynamic colliders on each side of a search for pairs.
#[derive(Default)]
pub(crate) struct PairSides {
    circles: [Vec<BoundingCircle>; 2],
    /// Whether both sides have the same layers. The second list is then left empty.
    are_same: bool,
}

impl PairSides {
    /// Makes `self`, which must be new, a copy of `other`.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        self.are_same = other.are_same;
        try_extend_from_slice(&mut self.circles[0], &other.circles[0])?;
        try_extend_from_slice(&mut self.circles[1], &other.circles[1])
    }

    pub fn clear(&mut self) {
        self.circles.iter_mut().for_each(Vec::clear);
    }

    fn side(&self, side: usize) -> &[BoundingCircle] {
        &self.circles[if self.are_same { 0 } else { side }]
    }

    /// The bounding circles that two colliders had in the search, if those alone showed that they hit. The
    /// first id must be on the first side, and the second on the second.
    pub fn sure_hit(&self, ids: [ColliderId; 2]) -> Option<[&BoundingCircle; 2]> {
        let find = |side: usize| {
            BoundingCircle::find(self.side(side), ids[side].slot())
                .filter(|circle| circle.key.id() == ids[side])
        };
        let circles = [find(0)?, find(1)?];
        (ids[0] != ids[1] && circles[0].surely_hits(circles[1])).then_some(circles)
    }
}

#[derive(Default)]
pub(crate) struct FoundPairs {
    /// Pairs of circles that surely hit.
    pub hits: Vec<[ColliderId; 2]>,
    /// Pairs that need an exact test.
    pub candidates: Vec<[ColliderId; 2]>,
}

/// Working memory for the search, which is reused.
#[derive(Default)]
pub(crate) struct PairFinder {
    pub(super) grid: HierarchicalGrid,
    static_ids: Vec<ColliderId>,
}

impl PairFinder {
    /// Fills `found` with each pair once, the first collider on one of `layers[0]` and the second on one of
    /// `layers[1]`. If a pair fits both ways round, the collider that was added first comes first.
    pub fn find(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: [u32; 2],
        sides: &mut PairSides,
        found: &mut FoundPairs,
    ) -> Result<(), Error> {
        found.hits.clear();
        found.candidates.clear();
        sides.clear();
        sides.are_same = layers[0] == layers[1];
        let has_statics = broad_phase.has_static_on(layers[0] | layers[1]);
        let counts = layers.map(|layers| broad_phase.layer_counts.dynamics.count(layers));
        let few = usize::from(counts[1] < counts[0]);
        let is_lopsided = counts[1 - few] / LOPSIDED_RATIO > counts[few].max(4)
            && !has_statics
            && !broad_phase.store.is_continuous;
        let [first, second] = &mut sides.circles;
        let (few_circles, many_circles) = if few == 0 { (first, second) } else { (second, first) };
        let mut layers_found = [0; 2];
        layers_found[few] = broad_phase.collect_circles(layers[few], few_circles)?;
        if is_lopsided {
            layers_found[1 - few] = collect_dynamic_circles_near(
                &mut broad_phase.store,
                layers[1 - few],
                few_circles,
                many_circles,
            )?;
        } else if !sides.are_same {
            layers_found[1 - few] = broad_phase.collect_circles(layers[1 - few], many_circles)?;
        }
        if has_statics {
            self.find_static_pairs(broad_phase, layers, sides, &mut found.candidates)?;
            // The static index reports in an order that depends on its history.
            found.candidates.sort_unstable();
        }
        let store = &broad_phase.store;
        self.find_dynamic_pairs(store, sides, found)?;
        if is_lopsided {
            // Which far colliders got into the grid, and so its order, depends on the history of the pages.
            found.hits.sort_unstable();
            found.candidates.sort_unstable();
        }
        if !sides.are_same && layers_found[0] & layers[1] != 0 {
            for list in [&mut found.hits, &mut found.candidates] {
                list.retain(|&pair| !is_duplicate_pair(store, layers, pair));
            }
        }
        Ok(())
    }

    /// Appends the pairs of two dynamic colliders.
    fn find_dynamic_pairs(
        &mut self,
        store: &Store,
        sides: &PairSides,
        found: &mut FoundPairs,
    ) -> Result<(), Error> {
        let swept_aabb_of = |circle: &BoundingCircle| match store.get(circle.key.id().slot()) {
            Some((body, _)) => covering_swept_aabb(store, body),
            None => circle.swept_aabb(),
        };
        let [first, second] = &sides.circles;
        if sides.are_same {
            if first.len() < 2 {
                return Ok(());
            }
            self.grid.fill(first, |_| 0.0)?;
            return self.grid.find_pairs(usize::MAX, &swept_aabb_of, &mut |pairs| {
                for [a, b] in pairs {
                    found.push([a.key.min(b.key).id(), a.key.max(b.key).id()], a.surely_hits(b))?;
                }
                Ok(())
            });
        }
        // Putting a circle in the grid costs less than looking one up, so the longer list goes in the grid.
        let is_swapped = second.len() < first.len();
        let (queries, indexed) = if is_swapped { (second, first) } else { (first, second) };
        if queries.is_empty() {
            return Ok(());
        }
        let mean_radius = queries.iter().map(|circle| circle.radius).sum::<f64>() / queries.len() as f64;
        self.grid.fill(indexed, |radius| mean_radius.min(MAX_CELL_SIZE_IN_RADII * radius))?;
        self.grid.find_pairs_with(queries, &swept_aabb_of, &mut |pairs| {
            for [query, other] in pairs {
                let [a, b] = if is_swapped { [other, query] } else { [query, other] };
                found.push([a.key.id(), b.key.id()], a.surely_hits(b))?;
            }
            Ok(())
        })
    }

    /// Appends the pairs in which at least one collider is static.
    fn find_static_pairs(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: [u32; 2],
        sides: &PairSides,
        pairs: &mut Vec<[ColliderId; 2]>,
    ) -> Fallible {
        // Pairs a collider on one side with the static colliders on the other.
        let mut look_up = |broad_phase: &mut BroadPhase, id: ColliderId, side: usize| {
            broad_phase.search_statics_near(id, layers[1 - side])?;
            let found =
                broad_phase.found.iter().map(|&other| if side == 0 { [id, other] } else { [other, id] });
            pairs.try_extend(found.filter(|&pair| !is_duplicate_pair(&broad_phase.store, layers, pair)))
        };
        for side in 0..2 {
            if broad_phase.has_static_on(layers[1 - side]) {
                sides.side(side).iter().try_for_each(|circle| look_up(broad_phase, circle.key.id(), side))?;
            }
        }
        // For pairs of two static colliders, the side that has fewer looks up the other.
        let counts = layers.map(|layers| broad_phase.layer_counts.statics.count(layers));
        let side = usize::from(counts[1] < counts[0]);
        if counts[side] > 0 {
            broad_phase.found.clear();
            broad_phase.append_statics(&Aabb::EVERYTHING, layers[side])?;
            std::mem::swap(&mut broad_phase.found, &mut self.static_ids);
            self.static_ids.iter().try_for_each(|&id| look_up(broad_phase, id, side))?;
        }
        Ok(())
    }
}

impl FoundPairs {
    #[inline]
    fn push(&mut self, pair: [ColliderId; 2], surely_hits: bool) -> Fallible {
        if surely_hits { self.hits.try_push(pair) } else { self.candidates.try_push(pair) }
    }
}

/// Whether to drop a pair. Two colliders that are each on both sides are found both ways round, and such a
/// collider finds itself too.
pub(crate) fn is_duplicate_pair(store: &Store, layers: [u32; 2], [a, b]: [ColliderId; 2]) -> bool {
    a >= b
        && store.get_on_layers(a.slot(), layers[1]).is_some()
        && store.get_on_layers(b.slot(), layers[0]).is_some()
}

/// A swept box that covers the collider and its path through the last frame. It runs along the path or along
/// the shape, whichever is longer.
fn covering_swept_aabb(store: &Store, body: &Body) -> SweptAabb {
    let (page, row) = store.page_and_row(body.id.slot());
    if let Some(path) = page.last_path(row, body)
        && path.runs_straight_to(page.columns.positions[row])
        && !body.has_turned()
        && path.start.distance(path.end) > 2.0 * body.posed.radius
    {
        return SweptAabb::of_box(&body.posed.local_bounds.translated(path.start), path.end - path.start);
    }
    let positions = page.position_bounds(row, body);
    let along_shape = body.posed.at(positions.centre()).swept_aabb();
    SweptAabb::new(along_shape.start, along_shape.motion, along_shape.half + positions.size() * 0.5)
}

impl BroadPhase {
    /// Appends the bounding circles of the dynamic colliders on these layers, and returns all their layers.
    fn collect_circles(&mut self, layers: u32, circles: &mut Vec<BoundingCircle>) -> Fallible<u32> {
        if !self.has_dynamic_on(layers) {
            return Ok(0);
        }
        circles.try_grow(
            (self.layer_counts.dynamics.count(layers) as usize).min(self.store.pools.dynamics.len),
        )?;
        collect_dynamic_circles(&mut self.store, layers, circles)
    }

    /// Fills `found` with the static colliders on the layers of `mask` that may touch a collider, or its path
    /// through the last frame.
    fn search_statics_near(&mut self, id: ColliderId, mask: u32) -> Fallible {
        self.found.clear();
        let Some((body, shape)) = self.store.get(id.slot()) else { return Ok(()) };
        let bounds = self.store.path_bounds(body, shape.position).inflated(MARGIN);
        let fills_its_box = match shape.primitive() {
            Primitive::Circle | Primitive::Box => !self.store.is_continuous,
            Primitive::Other => false,
        };
        let is_large = bounds.size().min_element() > LARGE_BOX_IN_RADII * self.statics.mean_radius;
        if fills_its_box || !is_large {
            return self.append_statics(&bounds, mask);
        }
        let store = &self.store;
        self.statics.rebuild_if_needed(store);
        let swept_aabb = covering_swept_aabb(store, body);
        let mut outcome = Ok(());
        self.statics.visit_along(store, &swept_aabb, mask, 1.0, &mut |slot| {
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

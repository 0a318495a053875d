//! `BroadPhase`, which holds a world's colliders with their indexes, and the searches that queries start
//! with.

use super::change_tracker::LayerRevisions;
use super::dynamic_index::DynamicIndex;
use super::layer_counts::CountsByKind;
use super::scan::scan;
use super::static_index::StaticIndex;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PlacedShape, Primitive};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

#[derive(Default)]
pub(crate) struct BroadPhase {
    /// Other modules read the store. They change a collider through `BroadPhase`, which tells the indexes.
    pub store: Store,
    /// The result of the last search. The list is reused, so that a frame allocates nothing.
    pub found: Vec<ColliderId>,
    pub(super) dynamics: DynamicIndex,
    pub(super) statics: StaticIndex,
    pub(super) layer_counts: CountsByKind,
    pub(super) revisions: LayerRevisions,
}

/// Which colliders a search may find.
#[derive(Clone, Copy)]
pub(crate) struct QueryFilter<'a> {
    pub mask: u32,
    /// A collider that is not `Body::is_fixed` must be on one of these layers too. So a crowd can meet the
    /// walls that share its layer, and not its own members. Other queries pass every layer.
    pub movable_mask: u32,
    /// The collider that makes the query, which never finds itself.
    pub source: Option<ColliderId>,
    pub ignored: &'a [ColliderId],
    pub sees_sensors: bool,
}

impl QueryFilter<'_> {
    /// Finds every collider on these layers but the sensors.
    pub const fn solids_on(mask: u32) -> Self {
        Self { mask, movable_mask: u32::MAX, source: None, ignored: &[], sees_sensors: false }
    }

    /// Tests everything but the mask, which the indexes test.
    #[inline]
    pub fn accepts(&self, body: &Body) -> bool {
        (self.sees_sensors || !body.is_sensor)
            && (body.layer & self.movable_mask != 0 || body.is_fixed())
            && Some(body.id) != self.source
            && (self.ignored.is_empty() || !self.ignored.contains(&body.id))
    }
}

impl BroadPhase {
    #[inline]
    pub fn has_dynamic_on(&self, layers: u32) -> bool {
        self.layer_counts.dynamics.occupied & layers != 0
    }

    #[inline]
    pub fn has_static_on(&self, layers: u32) -> bool {
        self.layer_counts.statics.occupied & layers != 0
    }

    /// Keeps, of `layers`, those that have a static collider or a tile map.
    pub fn layers_with_fixed(&self, layers: u32) -> u32 {
        (self.layer_counts.statics.occupied | self.layer_counts.dynamic_tile_maps.occupied) & layers
    }

    #[inline]
    pub(super) fn may_find_dynamics(&self, filter: &QueryFilter) -> bool {
        self.has_dynamic_on(filter.mask & filter.movable_mask)
            || self.layer_counts.dynamic_tile_maps.occupied & filter.mask != 0
    }

    /// An upper bound of the number of dynamic colliders on these layers.
    pub fn dynamic_count_on(&self, layers: u32) -> u32 {
        self.layer_counts.dynamics.count(layers)
    }

    pub fn has_one_way_on(&self, layers: u32) -> bool {
        self.layer_counts.one_way.occupied & layers != 0
    }

    /// Fills `found` with the colliders that pass the filter and whose boxes may touch `bounds`, in the order
    /// in which they were added. Refreshes their poses.
    pub fn search(&mut self, bounds: &Aabb, filter: &QueryFilter) -> Fallible {
        self.found.clear();
        if self.may_find_dynamics(filter) {
            self.search_dynamics(bounds, filter.mask)?;
        }
        if self.has_static_on(filter.mask) {
            self.append_statics(bounds, filter.mask)?;
        }
        self.found.retain(|id| self.store.get(id.slot()).is_some_and(|(body, _)| filter.accepts(body)));
        if self.found.len() > 1 {
            self.found.sort_unstable();
            self.found.dedup();
        }
        Ok(())
    }

    /// Like `search`, but finds only dynamic colliders, in no order and perhaps twice.
    pub fn search_dynamic_only(&mut self, bounds: &Aabb, filter: &QueryFilter) -> Fallible {
        self.found.clear();
        self.search_dynamics(bounds, filter.mask)?;
        self.found.retain(|id| self.store.get(id.slot()).is_some_and(|(body, _)| filter.accepts(body)));
        Ok(())
    }

    /// Like `search`, but may also find a collider that is far from `bounds`. If only one static collider
    /// passes the filter, such as a level's tile map, it is found with no test of its box.
    #[inline(always)]
    pub fn search_loosely(&mut self, bounds: &Aabb, filter: &QueryFilter) -> Fallible {
        if !self.may_find_dynamics(filter)
            && let Some(slots) = self.statics.slots_if_few()
        {
            self.found.clear();
            for &slot in slots {
                if let Some((body, _)) = self.store.get_on_layers(slot as usize, filter.mask)
                    && filter.accepts(body)
                {
                    self.found.try_push(body.id)?;
                }
            }
            if self.found.len() < 2 {
                return Ok(());
            }
        }
        self.search(bounds, filter)
    }

    /// Fills `found`, in no order, with at least the colliders whose paths through the last frame come near
    /// `bounds`. A step makes one search a frame, so this does not count towards building a spatial hash.
    #[inline]
    pub fn search_for_step(&mut self, hero_slot: usize, bounds: &Aabb, mask: u32) -> Fallible {
        if self.dynamics.has_hash() && !self.store.is_continuous {
            return self.search(bounds, &QueryFilter { sees_sensors: true, ..QueryFilter::solids_on(mask) });
        }
        self.found.clear();
        let other_dynamics = self.store.pools.dynamics.len - usize::from(!self.store.is_static(hero_slot));
        if other_dynamics > 0 {
            self.store.try_each_dynamic_page(|page| {
                let max_motion = page.max_motion();
                let reach = Aabb { min: bounds.min - max_motion, max: bounds.max + max_motion };
                scan(page, &reach, mask, &mut self.found)
            })?;
        }
        if self.has_static_on(mask) { self.append_statics(bounds, mask) } else { Ok(()) }
    }

    /// Fills `found`, which must be empty, with dynamic colliders: in no order, and some perhaps twice.
    fn search_dynamics(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        debug_assert!(self.found.is_empty());
        self.dynamics.rebuild_if_needed(&mut self.store);
        if self.dynamics.has_hash() {
            let mut outcome = Ok(());
            let mut visit = |slot| {
                if let Some((body, shape)) = self.store.get_on_layers(slot, mask)
                    && shape.bounds().touches(bounds)
                {
                    outcome = outcome.and(self.found.try_push(body.id));
                }
                1.0
            };
            let at_rest = SweptAabb::of_box(bounds, DVec2::ZERO);
            if self.dynamics.spatial_hash.visit_along(&self.store, &at_rest, 1.0, &mut visit) {
                return outcome;
            }
        }
        self.scan_dynamics(bounds, mask)
    }

    /// Replaces `found` with the dynamic colliders whose boxes touch `bounds`.
    fn scan_dynamics(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        self.found.clear();
        self.store.try_each_dynamic_page(|page| scan(page, bounds, mask, &mut self.found))
    }

    /// Appends to `found` the static colliders whose boxes, or paths through the last frame, touch `bounds`.
    pub(super) fn append_statics(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        let Self { store, found, statics, .. } = self;
        statics.rebuild_if_needed(store);
        statics.visit_near(store, bounds, mask, |slot| match store.get_on_layers(slot, mask) {
            Some((body, shape)) if store.path_bounds(body, shape.position).touches(bounds) => {
                found.try_push(body.id)
            }
            _ => Ok(()),
        })
    }

    /// The colliders that the last search found.
    #[inline]
    pub fn candidates(&self) -> impl Iterator<Item = (&Body, PlacedShape<'_>)> {
        self.found.iter().filter_map(|id| self.store.get(id.slot()))
    }

    /// Visits the colliders that pass the filter and that the swept box may touch: roughly the nearest first,
    /// and some perhaps twice. `visit` returns the latest time that is still of interest, and colliders that
    /// the box reaches only later are left out.
    pub fn search_along(
        &mut self,
        swept_aabb: &SweptAabb,
        filter: &QueryFilter,
        visit: &mut dyn FnMut(&Store, &Body, &PlacedShape) -> f64,
    ) -> Fallible {
        let mask = filter.mask;
        let has_dynamics = self.may_find_dynamics(filter);
        let has_statics = self.has_static_on(mask);
        if has_statics {
            self.statics.rebuild_if_needed(&self.store);
        }
        self.found.clear();
        if has_dynamics {
            self.dynamics.rebuild_if_needed(&mut self.store);
            if !self.dynamics.has_hash() {
                self.scan_dynamics(&swept_aabb.bounds(1.0), mask)?;
            }
        }

        let store = &self.store;
        let mut max_time = 1.0;
        let mut visit_slot = |slot: usize| {
            // The exact test of a circle is as cheap as the test of its box.
            if let Some((body, shape)) = store.get_on_layers(slot, mask)
                && (shape.primitive() == Primitive::Circle
                    || swept_aabb.entry(&shape.bounds(), max_time).is_some())
                && filter.accepts(body)
            {
                max_time = visit(store, body, &shape);
            }
            max_time
        };
        let time_of_statics = if has_statics {
            self.statics.visit_along(store, swept_aabb, mask, 1.0, &mut visit_slot)
        } else {
            1.0
        };
        if has_dynamics
            && self.dynamics.has_hash()
            && !self.dynamics.spatial_hash.visit_along(store, swept_aabb, time_of_statics, &mut visit_slot)
        {
            for slot in store.pools.dynamics.slots() {
                visit_slot(slot);
            }
        }
        for id in &self.found {
            visit_slot(id.slot());
        }
        Ok(())
    }

    /// Panics unless the store is consistent, and the counts and the indexes agree with it.
    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        let store = &self.store;
        store.check_invariants();
        let mut counts = CountsByKind::default();
        for (body, _) in (0..store.pages.len() * crate::store::PAGE_SIZE).filter_map(|slot| store.get(slot)) {
            counts.add(body);
        }
        assert_eq!(self.layer_counts, counts);
        self.statics.check_invariants(store);
        if self.dynamics.has_hash() {
            self.dynamics.spatial_hash.check_invariants(store);
        }
    }
}

//! A world's colliders with their indexes, and the searches that every question starts with.

use super::dynamics::DynamicIndex;
use super::layer_counts::LayerCounts;
use super::scan::scan;
use super::statics::StaticIndex;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PlacedShape, Primitive};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

// In this order, what is used most lies first. WebAssembly spells an offset under 128 in one byte.
#[derive(Default)]
#[repr(C)]
pub(crate) struct BroadPhase {
    /// For reading. Changes go through `BroadPhase`, which tells the indexes.
    pub store: Store,
    /// What the last search found. It is reused, so that a frame allocates nothing.
    pub found: Vec<ColliderId>,
    pub(super) dynamics: DynamicIndex,
    pub(super) statics: StaticIndex,
    /// Of the movers, and of the scenery.
    pub(super) layer_counts: [LayerCounts; 2],
    /// Of the one-way colliders.
    pub(super) one_way_counts: LayerCounts,
}

/// Which colliders a search sees.
#[derive(Clone, Copy)]
pub(crate) struct QueryFilter<'a> {
    pub mask: u32,
    /// It does not see itself.
    pub source: Option<ColliderId>,
    pub ignored: &'a [ColliderId],
    pub sees_sensors: bool,
}

impl QueryFilter<'_> {
    #[inline]
    pub fn accepts(&self, body: &Body) -> bool {
        (self.sees_sensors || !body.is_sensor)
            && Some(body.id) != self.source
            && (self.ignored.is_empty() || !self.ignored.contains(&body.id))
    }
}

impl BroadPhase {
    #[inline]
    pub fn has_dynamic_on(&self, layers: u32) -> bool {
        self.layer_counts[0].layers & layers != 0
    }

    #[inline]
    pub fn has_static_on(&self, layers: u32) -> bool {
        self.layer_counts[1].layers & layers != 0
    }

    pub fn has_one_way_on(&self, layers: u32) -> bool {
        self.one_way_counts.layers & layers != 0
    }

    /// Fills `found` with what the sight sees and whose boxes may touch `bounds`, in the order added. Their
    /// poses are worked out.
    pub fn search(&mut self, bounds: &Aabb, query_filter: &QueryFilter) -> Fallible {
        self.found.clear();
        if self.has_dynamic_on(query_filter.mask) {
            self.search_movers(bounds, query_filter.mask)?;
        }
        if self.has_static_on(query_filter.mask) {
            self.list_statics(bounds, query_filter.mask)?;
        }
        let (store, mut kept) = (&self.store, 0);
        for index in 0..self.found.len() {
            let id = self.found[index];
            self.found[kept] = id;
            kept += usize::from(store.get(id.slot()).is_some_and(|(body, _)| query_filter.accepts(body)));
        }
        self.found.truncate(kept);
        if kept > 1 {
            self.sort_found();
        }
        Ok(())
    }

    /// The same, but where all that the sight sees is one piece of scenery, such as a level's tile map, that
    /// is found wherever it is.
    #[inline]
    pub fn search_loosely(&mut self, bounds: &Aabb, query_filter: &QueryFilter) -> Fallible {
        if !self.has_dynamic_on(query_filter.mask)
            && let Some(few) = self.statics.few()
        {
            self.found.clear();
            for &slot in few {
                if let Some((body, _)) = self.store.get_on_layers(slot as usize, query_filter.mask)
                    && query_filter.accepts(body)
                {
                    self.found.try_push(body.id)?;
                }
            }
            if self.found.len() < 2 {
                return Ok(());
            }
        }
        self.search(bounds, query_filter)
    }

    /// Fills `found` for the hero's step, with at least those whose closed paths come near, in no order. One
    /// search a frame never pays for a grid.
    #[inline]
    pub fn search_for_step(&mut self, hero: usize, bounds: &Aabb, mask: u32) -> Fallible {
        let (found, is_continuous) = (&mut self.found, self.store.is_continuous);
        found.clear();
        if self.dynamics.has_grid() && !is_continuous {
            return self
                .search(bounds, &QueryFilter { mask, source: None, ignored: &[], sees_sensors: true });
        }
        // Many a hero is alone with the scenery.
        if self.store.pools[0].len > usize::from(!self.store.page_and_row(hero).0.is_static) {
            self.store.try_each_page(false, |page| {
                let max_motion = page.max_motion();
                scan(page, &Aabb { min: bounds.min - max_motion, max: bounds.max + max_motion }, mask, found)
            })?;
        }
        if self.has_static_on(mask) { self.list_statics(bounds, mask) } else { Ok(()) }
    }

    /// Fills `found`, which must be empty, in no order and perhaps twice.
    fn search_movers(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        self.dynamics.rebuild_if_needed(&mut self.store);
        let (found, mut outcome) = (&mut self.found, Ok(()));
        if self.dynamics.has_grid()
            && self.dynamics.spatial_hash.along(
                &self.store,
                &SweptAabb::of_box(bounds, DVec2::ZERO),
                1.0,
                &mut |slot| {
                    if let Some((body, shape)) = self.store.get_on_layers(slot, mask)
                        && shape.bounds().touches(bounds)
                    {
                        outcome = outcome.and(found.try_push(body.id));
                    }
                    1.0
                },
            )
        {
            return outcome;
        }
        self.scan_movers(bounds, mask)
    }

    /// Fills `found`.
    fn scan_movers(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        self.found.clear();
        self.store.try_each_page(false, |page| scan(page, bounds, mask, &mut self.found))
    }

    /// Appends to `found`.
    pub(super) fn list_statics(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        let (store, found) = (&self.store, &mut self.found);
        self.statics.rebuild_if_needed(store);
        self.statics.near(store, bounds, mask, |slot| match store.get_on_layers(slot, mask) {
            Some((body, shape)) if store.path_bounds(body, shape.position).touches(bounds) => {
                found.try_push(body.id)
            }
            _ => Ok(()),
        })
    }

    fn sort_found(&mut self) {
        self.found.sort_unstable();
        self.found.dedup();
    }

    /// The colliders that the last search found.
    #[inline]
    pub fn candidates(&self) -> impl Iterator<Item = (&Body, PlacedShape<'_>)> {
        self.found.iter().filter_map(|id| self.store.get(id.slot()))
    }

    /// Visits what the sight sees and the beam may touch, roughly the nearest first, and some perhaps twice.
    /// `visit` gives the latest time that is still of interest, and what lies beyond that is left out.
    pub fn search_along(
        &mut self,
        swept_aabb: &SweptAabb,
        query_filter: &QueryFilter,
        visit: &mut dyn FnMut(&Store, &Body, &PlacedShape) -> f64,
    ) -> Fallible {
        let (mask, mut max_time) = (query_filter.mask, 1.0);
        let (has_movers, has_statics) = (self.has_dynamic_on(mask), self.has_static_on(mask));
        if has_statics {
            self.statics.rebuild_if_needed(&self.store);
        }
        self.found.clear();
        if has_movers {
            self.dynamics.rebuild_if_needed(&mut self.store);
            if !self.dynamics.has_grid() {
                self.scan_movers(&swept_aabb.bounds(1.0), mask)?;
            }
        }
        let store = &self.store;
        let offer: &mut dyn FnMut(usize) -> f64 = &mut |slot| {
            if let Some((body, shape)) = store.get_on_layers(slot, mask)
                && (shape.primitive() == Primitive::Circle
                    || swept_aabb.entry(&shape.bounds(), max_time).is_some())
                && query_filter.accepts(body)
            {
                max_time = visit(store, body, &shape);
            }
            max_time
        };
        let max_time =
            if has_statics { self.statics.along(store, swept_aabb, mask, 1.0, offer) } else { 1.0 };
        if has_movers
            && self.dynamics.has_grid()
            && !self.dynamics.spatial_hash.along(store, swept_aabb, max_time, offer)
        {
            store.pools[0].slots().for_each(|slot| _ = offer(slot));
        }
        self.found.iter().for_each(|id| _ = offer(id.slot()));
        Ok(())
    }
}

//! A world's colliders with their indexes, and the searches that every question starts with.

use super::census::Census;
use super::movers::Movers;
use super::scan::scan;
use super::statics::Statics;
use crate::geometry::{Aabb, Beam, sort};
use crate::memory::{Fallible, Grow};
use crate::shape::{Form, Placed};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

// In this order, what is used most lies first. WebAssembly spells an offset under 128 in one byte.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Space {
    /// For reading. Changes go through `Space`, which tells the indexes.
    pub store: Store,
    /// What the last search found. It is reused, so that a frame allocates nothing.
    pub found: Vec<ColliderId>,
    pub(super) movers: Movers,
    pub(super) statics: Statics,
    /// Of the movers, and of the scenery.
    pub(super) census: [Census; 2],
    /// Of the one-way colliders.
    pub(super) one_way_census: Census,
}

/// Which colliders a search sees.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub mask: u32,
    /// It does not see itself.
    pub asker: Option<ColliderId>,
    pub ignored: &'a [ColliderId],
    pub sees_sensors: bool,
}

impl Sight<'_> {
    #[inline(always)]
    pub fn admits(&self, body: &Body) -> bool {
        (self.sees_sensors || !body.is_sensor)
            && Some(body.id) != self.asker
            && (self.ignored.is_empty() || !self.ignored.contains(&body.id))
    }
}

impl Space {
    #[inline(always)]
    pub fn has_movers_on(&self, layers: u32) -> bool {
        self.census[0].layers & layers != 0
    }

    #[inline(always)]
    pub fn has_statics_on(&self, layers: u32) -> bool {
        self.census[1].layers & layers != 0
    }

    pub fn has_one_way_on(&self, layers: u32) -> bool {
        self.one_way_census.layers & layers != 0
    }

    /// Fills `found` with what the sight sees and whose boxes may touch `bounds`, in the order added. Their
    /// poses are worked out.
    #[inline(never)]
    pub fn search(&mut self, bounds: &Aabb, sight: &Sight) -> Fallible {
        self.found.clear();
        if self.has_movers_on(sight.mask) {
            self.search_movers(bounds, sight.mask)?;
        }
        if self.has_statics_on(sight.mask) {
            self.list_statics(bounds, sight.mask)?;
        }
        let (store, mut kept) = (&self.store, 0);
        for index in 0..self.found.len() {
            let id = self.found[index];
            self.found[kept] = id;
            kept += usize::from(store.get_inline(id.slot()).is_some_and(|(body, _)| sight.admits(body)));
        }
        self.found.truncate(kept);
        if kept > 1 {
            self.sort_found();
        }
        Ok(())
    }

    /// The same, but where all that the sight sees is one piece of scenery, such as a level's tile map, that
    /// is found wherever it is.
    #[inline(always)]
    pub fn search_loosely(&mut self, bounds: &Aabb, sight: &Sight) -> Fallible {
        if !self.has_movers_on(sight.mask)
            && let Some(few) = self.statics.few()
        {
            self.found.clear();
            for &slot in few {
                if let Some((body, _)) = self.store.seen_inline(slot as usize, sight.mask)
                    && sight.admits(body)
                {
                    self.found.try_push_inline(body.id)?;
                }
            }
            if self.found.len() < 2 {
                return Ok(());
            }
        }
        self.search(bounds, sight)
    }

    /// Fills `found` for the hero's step, with at least those whose closed paths come near, in no order. One
    /// search a frame never pays for a grid.
    #[inline(always)]
    pub fn search_for_step(&mut self, hero: usize, bounds: &Aabb, mask: u32) -> Fallible {
        let (found, is_continuous) = (&mut self.found, self.store.is_continuous);
        found.clear();
        if self.movers.has_grid() && !is_continuous {
            return self.search(bounds, &Sight { mask, asker: None, ignored: &[], sees_sensors: true });
        }
        // Many a hero is alone with the scenery.
        if self.store.shelves[0].len > usize::from(!self.store.place(hero).0.is_static) {
            self.store.try_each_page(
                false,
                #[inline(always)]
                |page| {
                    let stride = page.stride();
                    scan(page, &Aabb { min: bounds.min - stride, max: bounds.max + stride }, mask, found)
                },
            )?;
        }
        if self.has_statics_on(mask) { self.list_statics(bounds, mask) } else { Ok(()) }
    }

    /// Fills `found`, which must be empty, in no order and perhaps twice.
    #[inline(never)]
    fn search_movers(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        self.movers.tend(&mut self.store);
        let (found, mut outcome) = (&mut self.found, Ok(()));
        if self.movers.has_grid()
            && self.movers.chains.along(&self.store, &Beam::of_box(bounds, DVec2::ZERO), 1.0, &mut |slot| {
                if let Some((body, shape)) = self.store.seen_inline(slot, mask)
                    && shape.bounds().touches(bounds)
                {
                    outcome = outcome.and(found.try_push_inline(body.id));
                }
                1.0
            })
        {
            return outcome;
        }
        self.scan_movers(bounds, mask)
    }

    /// Fills `found`.
    #[inline(never)]
    fn scan_movers(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        self.found.clear();
        self.store.try_each_page(false, |page| scan(page, bounds, mask, &mut self.found))
    }

    /// Appends to `found`.
    #[inline(never)]
    pub(super) fn list_statics(&mut self, bounds: &Aabb, mask: u32) -> Fallible {
        let (store, found) = (&self.store, &mut self.found);
        self.statics.tend(store);
        self.statics.near(
            store,
            bounds,
            mask,
            #[inline(always)]
            |slot| match store.seen_inline(slot, mask) {
                Some((body, shape)) if store.covered(body, shape.position).touches(bounds) => {
                    found.try_push_inline(body.id)
                }
                _ => Ok(()),
            },
        )
    }

    #[inline(never)]
    fn sort_found(&mut self) {
        sort(&mut self.found);
        self.found.dedup();
    }

    /// The colliders that the last search found.
    #[inline(always)]
    pub fn each_found(&self) -> impl Iterator<Item = (&Body, Placed<'_>)> {
        self.found.iter().filter_map(|id| self.store.get(id.slot()))
    }

    /// Visits what the sight sees and the beam may touch, roughly the nearest first, and some perhaps twice.
    /// `visit` gives the latest time that is still of interest, and what lies beyond that is left out.
    #[inline(never)]
    pub fn search_along(
        &mut self,
        beam: &Beam,
        sight: &Sight,
        visit: &mut dyn FnMut(&Store, &Body, &Placed) -> f64,
    ) -> Fallible {
        let (mask, mut until) = (sight.mask, 1.0);
        let (has_movers, has_statics) = (self.has_movers_on(mask), self.has_statics_on(mask));
        if has_statics {
            self.statics.tend(&self.store);
        }
        self.found.clear();
        if has_movers {
            self.movers.tend(&mut self.store);
            if !self.movers.has_grid() {
                self.scan_movers(&beam.bounds(1.0), mask)?;
            }
        }
        let store = &self.store;
        let offer: &mut dyn FnMut(usize) -> f64 = &mut |slot| {
            if let Some((body, shape)) = store.seen_inline(slot, mask)
                && (shape.form() == Form::Circle || beam.entry(&shape.bounds(), until).is_some())
                && sight.admits(body)
            {
                until = visit(store, body, &shape);
            }
            until
        };
        let until = if has_statics { self.statics.along(store, beam, mask, 1.0, offer) } else { 1.0 };
        if has_movers && self.movers.has_grid() && !self.movers.chains.along(store, beam, until, offer) {
            store.shelves[0].slots().for_each(|slot| _ = offer(slot));
        }
        self.found.iter().for_each(|id| _ = offer(id.slot()));
        Ok(())
    }
}

//! Finds the solids within reach of a crowd's members, using temporal coherence.
//!
//! Each member keeps a circle that is known to hold no solid. While it stays within that circle, it tests no
//! solid at all. When it leaves, the pieces listed in its cell give it a new circle. All of this is a memo of
//! facts about the solids, so it changes no answer and snapshots leave it out.

use super::solid_cells::SolidCells;
use crate::broad_phase::{BroadPhase, ChangeTracker, Changes, QueryFilter};
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::{DVec2, query};

/// A game passes a few different masks in each frame, and each has a cache of its own.
const MAX_CACHES: usize = 4;
/// If the moving solids have more old and new boxes than this, forgetting everything is quicker than testing
/// what each box touches.
const MAX_MOVED_BOUNDS: usize = 16;

/// A member whose free circle was this many times its reach is in open ground, and looks this much farther.
const OPEN_GROUND_IN_REACHES: f64 = 2.0;
const WIDE_SURVEY_IN_REACHES: f64 = 4.0;

/// A circle that no solid reaches into.
#[derive(Clone, Copy, Default)]
struct FreeCircle {
    centre: DVec2,
    radius: f64,
}

/// A convex piece of a solid, as seen from a point: all of the piece lies behind this line.
#[derive(Clone, Copy)]
pub(super) struct WallPlane {
    /// The unit direction from the piece to the point.
    pub normal: DVec2,
    pub distance: f64,
}

/// What is within some reach of a point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surroundings {
    Clear,
    /// `SolidCache::planes` has a plane for each piece.
    Walls,
    /// The point is in a solid or on its outline, or a one-way collider is within reach.
    Complex,
}

pub(crate) struct SolidCache {
    tracker: ChangeTracker,
    cells: SolidCells,
    /// One for each dynamic slot, by `Store::index_in_pool`.
    free_circles: Vec<FreeCircle>,
    pub(super) planes: Vec<WallPlane>,
}

/// The caches, with the one that was used last at the end.
#[derive(Default)]
pub(crate) struct SolidCaches(Vec<SolidCache>);

impl SolidCaches {
    /// The cache of the solids that these masks see, as the solids are now. See `QueryFilter` for the masks.
    pub fn open(
        &mut self,
        broad_phase: &mut BroadPhase,
        mask: u32,
        movable_mask: u32,
    ) -> Fallible<&mut SolidCache> {
        let matches =
            |cache: &SolidCache| (cache.filter().mask, cache.filter().movable_mask) == (mask, movable_mask);
        if let Some(index) = self.0.iter().position(matches) {
            self.0[index..].rotate_left(1);
        } else {
            if self.0.len() == MAX_CACHES {
                self.0.remove(0);
            }
            self.0.try_push(SolidCache {
                tracker: ChangeTracker::with_masks(mask, movable_mask),
                cells: SolidCells::default(),
                free_circles: Vec::new(),
                planes: Vec::new(),
            })?;
        }
        let last = self.0.len() - 1;
        self.0[last].forget_what_changed(broad_phase)?;
        Ok(&mut self.0[last])
    }
}

impl SolidCache {
    pub(super) fn filter(&self) -> QueryFilter<'static> {
        self.tracker.filter()
    }

    fn forget_what_changed(&mut self, broad_phase: &mut BroadPhase) -> Fallible {
        self.free_circles.try_resize(broad_phase.store.pools.dynamics.capacity(), FreeCircle::default())?;
        match self.tracker.poll(broad_phase)? {
            Changes::None => {}
            Changes::Moved if self.tracker.moved_bounds().len() <= MAX_MOVED_BOUNDS => {
                for [old, new] in self.tracker.moved_bounds().as_chunks().0 {
                    self.cells.invalidate(old);
                    self.cells.invalidate(new);
                    for free in &mut self.free_circles {
                        if new.closest_to(free.centre).distance_squared(free.centre)
                            <= free.radius * free.radius
                        {
                            free.radius = 0.0;
                        }
                    }
                }
            }
            Changes::Moved | Changes::Any => {
                self.cells.clear();
                self.free_circles.fill(FreeCircle::default());
            }
        }
        Ok(())
    }

    /// Whether the member's free circle shows that no solid is within `reach` of a point. `member` is the
    /// `Store::index_in_pool` of the collider that asks.
    #[inline]
    pub(super) fn is_known_clear(&self, member: usize, point: DVec2, reach: f64) -> bool {
        let free = &self.free_circles[member];
        let room = free.radius - reach;
        room > 0.0 && point.distance_squared(free.centre) < room * room
    }

    /// How far the point is inside the member's free circle.
    #[inline]
    pub(super) fn known_clearance(&self, member: usize, point: DVec2) -> f64 {
        let free = &self.free_circles[member];
        free.radius - point.distance(free.centre)
    }

    /// Finds what is within `reach` of a point, and gives the member a new free circle there.
    pub(super) fn survey(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: usize,
        point: DVec2,
        reach: f64,
    ) -> Fallible<Surroundings> {
        // In open ground, a coarser cell gives a larger circle. Its pieces come in another order, which would
        // change the last bits of a slide, so only its word that all is clear is taken.
        let wide_reach = WIDE_SURVEY_IN_REACHES * reach;
        if self.free_circles[member].radius > OPEN_GROUND_IN_REACHES * reach
            && self.survey_cell(broad_phase, member, point, reach, wide_reach)? == Surroundings::Clear
        {
            return Ok(Surroundings::Clear);
        }
        self.survey_cell(broad_phase, member, point, reach, reach)
    }

    /// A survey from the pieces of one cell, which lists at least all that is within `cell_reach`.
    fn survey_cell(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: usize,
        point: DVec2,
        reach: f64,
        cell_reach: f64,
    ) -> Fallible<Surroundings> {
        let filter = self.tracker.filter();
        let cell = self.cells.look_up(broad_phase, &filter, point, cell_reach)?;
        let mut clearance = (point - cell.region.min).min(cell.region.max - point).min_element();
        self.planes.clear();
        for piece in cell.pieces {
            if piece.is_beyond(point, fast_max(clearance, reach)) {
                continue;
            }
            let offset = point - piece.closest_to(point);
            let length = offset.length();
            let distance = length - piece.radius;
            clearance = fast_min(clearance, distance);
            if distance < reach {
                if distance < MARGIN || piece.is_one_way {
                    return Ok(Surroundings::Complex);
                }
                self.planes.try_push(WallPlane { normal: offset / length, distance })?;
            }
        }
        // No outline enters the new circle, so if it overlaps the old free circle, it is outside the solids
        // too.
        let free = &mut self.free_circles[member];
        let span = free.radius + clearance - MARGIN;
        let is_outside = !cell.has_polygon || (free.radius > 0.0 && point.distance(free.centre) < span);
        if !is_outside {
            broad_phase.search(&Aabb::at(point), &filter)?;
            if broad_phase.candidates().any(|(_, solid)| query::contains_point(&solid, point, true)) {
                return Ok(Surroundings::Complex);
            }
        }
        *free = FreeCircle { centre: point, radius: clearance - MARGIN };
        Ok(if self.planes.is_empty() { Surroundings::Clear } else { Surroundings::Walls })
    }
}

//! Where colliders have been, for continuous worlds.
//!
//! Each step closes a frame. The closed path runs from `starts` to `ends`, and the open one from `ends` to
//! wherever the collider is now. NaN stands for no path. Teleports and slides are rare, so what they add is
//! kept in a trail of the collider's own.

use super::page::{Column, PAGE_SIZE, Page, empty_column};
use super::store::{APPEARED, STIRRED};
use super::{Body, Store};
use crate::DVec2;
use crate::geometry::Aabb;

/// Bounds the memory of a game that goes on sliding without calling `step`.
const MOST_BENDS: usize = 1024;

pub(super) struct PathEnds {
    /// Scenery seldom has a path, and keeps the start of one in its trail.
    starts: Option<Box<Column>>,
    ends: Box<Column>,
    /// How far any closed path on the page strays from its end, along each axis.
    stride: DVec2,
}

impl PathEnds {
    pub fn new(is_static: bool) -> Self {
        Self { starts: (!is_static).then(empty_column), ends: empty_column(), stride: DVec2::ZERO }
    }
}

#[derive(Default)]
pub(super) struct Trail {
    open: Detour,
    closed: Detour,
}

#[derive(Default)]
struct Detour {
    start_of_scenery: Option<DVec2>,
    bends: Vec<DVec2>,
    was_teleported: bool,
}

/// A collider's way through the frame just closed.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    pub start: DVec2,
    pub bends: &'a [DVec2],
    pub end: DVec2,
    /// Whether the step before did not see it at `start`, so that an overlap there is news.
    pub is_fresh: bool,
}

impl Path<'_> {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bends
            .iter()
            .fold(Aabb::spanning(self.start, self.end), |bounds, &bend| bounds.union(&Aabb::at(bend)))
    }
}

impl Page {
    /// `None` for a collider that has appeared, or jumped, since the frame was closed.
    #[inline]
    fn closed_path<'a>(&self, row: usize, body: &'a Body) -> Option<Path<'a>> {
        let paths = self.paths.as_ref()?;
        let end = paths.ends[row % PAGE_SIZE];
        let start = match &paths.starts {
            Some(starts) => starts[row % PAGE_SIZE],
            None if self.marks[row % PAGE_SIZE] & APPEARED != 0 => DVec2::NAN,
            None => body.trail.as_ref().and_then(|trail| trail.closed.start_of_scenery).unwrap_or(end),
        };
        match &body.trail {
            _ if end.x.is_nan() => None,
            Some(trail) if trail.open.was_teleported => None,
            _ if start.x.is_nan() => Some(Path { start: end, bends: &[], end, is_fresh: true }),
            Some(trail) => {
                Some(Path { start, bends: &trail.closed.bends, end, is_fresh: trail.closed.was_teleported })
            }
            None => Some(Path { start, bends: &[], end, is_fresh: false }),
        }
    }

    /// Round the collider where it is, and all along its closed path.
    #[inline]
    pub(super) fn covered(&self, row: usize, body: &Body) -> Aabb {
        let mut places = Aabb::at(self.positions[row % PAGE_SIZE]);
        if let Some(path) = self.closed_path(row, body) {
            places = places.union(&path.bounds());
        }
        Aabb { min: places.min + body.reach.min, max: places.max + body.reach.max }
    }

    #[inline(never)]
    fn close_paths(&mut self) {
        let Some(PathEnds { starts: Some(starts), ends, stride: longest }) = &mut self.paths else { return };
        std::mem::swap(starts, ends);
        let mut stride = DVec2::ZERO;
        for row in 0..self.bodies.len().min(PAGE_SIZE) {
            ends[row] = self.positions[row];
            let step = (self.positions[row] - starts[row]).abs();
            if step.x > stride.x || step.y > stride.y {
                stride = stride.max(step);
            }
        }
        *longest = stride;
    }

    /// Does what `close_paths` leaves out, and tells whether the collider will need that again.
    fn close_own_path(&mut self, row: usize) -> bool {
        let (Some(paths), Some(body)) = (&mut self.paths, &mut self.bodies[row]) else { return false };
        let mut is_unsettled = false;
        if self.is_static {
            let start = std::mem::replace(&mut paths.ends[row], self.positions[row]);
            is_unsettled = start != self.positions[row];
            self.marks[row] &= !APPEARED;
            if start.is_nan() {
                self.marks[row] |= APPEARED;
            } else if is_unsettled {
                body.trail.get_or_insert_default().open.start_of_scenery = Some(start);
            }
        }
        if let Some(trail) = &mut body.trail {
            std::mem::swap(&mut trail.open, &mut trail.closed);
            trail.open.bends.clear();
            (trail.open.start_of_scenery, trail.open.was_teleported) = (None, false);
            for &bend in &trail.closed.bends {
                paths.stride = paths.stride.max((bend - paths.ends[row]).abs());
            }
            is_unsettled |= trail.closed.was_teleported || !trail.closed.bends.is_empty();
        }
        if !body.is_enabled {
            paths.ends[row] = DVec2::NAN;
        }
        is_unsettled || !body.is_enabled
    }
}

impl Store {
    #[inline(never)]
    pub(super) fn stir(&mut self, slot: usize) {
        if self.is_continuous && self.mark(slot, STIRRED) {
            self.stirred.push(slot as u32);
        }
    }

    /// Starts the open path anew at `start`, or leaves it with none if that is NaN.
    #[inline(never)]
    pub fn restart_path(&mut self, slot: usize, start: DVec2) {
        let (page, row) = self.place_mut(slot);
        let (Some(paths), Some(body)) = (&mut page.paths, &mut page.bodies[row]) else { return };
        paths.ends[row] = start;
        if body.trail.is_some() || !start.is_nan() {
            let open = &mut body.trail.get_or_insert_default().open;
            open.bends.clear();
            open.was_teleported = !start.is_nan();
        }
        if page.is_static || body.trail.is_some() || !body.is_enabled {
            self.stir(slot);
        }
    }

    pub fn forget_path(&mut self, slot: usize) {
        self.restart_path(slot, DVec2::NAN);
    }

    /// Makes the open path, if there is one, pass through these places.
    pub fn bend_path(&mut self, slot: usize, places: &[DVec2]) {
        let (page, row) = self.place_mut(slot);
        let (Some(paths), Some(body)) = (&mut page.paths, &mut page.bodies[row]) else { return };
        if paths.ends[row].is_nan() {
            return;
        }
        let open = &mut body.trail.get_or_insert_default().open;
        if let Some(&latest) = open.bends.last().filter(|_| open.bends.len() > MOST_BENDS) {
            (paths.ends[row], open.was_teleported) = (latest, true);
            open.bends.clear();
        }
        open.bends.extend_from_slice(places);
        self.stir(slot);
    }

    pub fn close_frame(&mut self) {
        for &index in &self.mover_pages {
            self.pages[index as usize].close_paths();
        }
        self.stirred.retain(|&slot| {
            let (page, row) = (&mut self.pages[slot as usize / PAGE_SIZE], slot as usize % PAGE_SIZE);
            let stays = page.close_own_path(row);
            if !stays {
                page.marks[row] &= !STIRRED;
            }
            stays
        });
    }

    #[inline(never)]
    pub fn closed_path<'a>(&self, body: &'a Body) -> Option<Path<'a>> {
        let (page, row) = self.place(body.id.slot());
        page.closed_path(row, body)
    }

    #[inline(never)]
    pub fn covered(&self, body: &Body) -> Aabb {
        let (page, row) = self.place(body.id.slot());
        page.covered(row, body)
    }

    /// As `near`, right after `close_frame`, with at least those whose paths come near.
    pub fn passing_near(&self, bounds: &Aabb, mask: u32, found: &mut Vec<u32>) {
        for page in self.mover_pages() {
            let stride = page.paths.as_ref().map_or(DVec2::ZERO, |paths| paths.stride);
            page.scan(&Aabb { min: bounds.min - stride, max: bounds.max + stride }, mask, found);
        }
        if self.has_scenery_on(mask) {
            self.settled_near(bounds, mask, found);
            let is_seen = |&slot: &usize| {
                self.get(slot)
                    .is_some_and(|(body, _)| body.seen_on & mask != 0 && self.covered(body).touches(bounds))
            };
            found.extend(self.unsettled().filter(is_seen).map(|slot| slot as u32));
        }
    }
}

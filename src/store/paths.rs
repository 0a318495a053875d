//! Where colliders have been, for continuous worlds.
//!
//! Each step closes a frame. The closed path runs from `starts` to `ends`, and the open one from `ends` to
//! wherever the collider is now. NaN stands for no path. Teleports and slides are rare, so what they add is
//! kept in a trail of the collider's own.

use super::body::Body;
use super::page::{PAGE_SIZE, Page, PathEnds, Slot};
use super::slots::Store;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::memory::{Fallible, TryGrow};

/// Bounds the memory of a game that goes on sliding without calling `step`.
const MOST_BENDS: usize = 1024;

/// A mark of a slot whose path needs attention of its own at the next step.
const DETOURED: u8 = 1;
/// A mark of scenery that had no path in the frame just closed.
const APPEARED: u8 = 2;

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
    /// Whether it is one straight leg, and its collider is still at its end.
    #[inline]
    pub fn runs_straight_to(&self, position: DVec2) -> bool {
        self.bends.is_empty() && self.end == position
    }
}

impl Page {
    /// `None` for a collider that has appeared, or jumped, since the frame was closed.
    pub fn closed_path<'a>(&self, row: usize, body: &'a Body) -> Option<Path<'a>> {
        let (paths, trail) = (self.paths.as_ref()?, body.extras.as_ref().map(|extras| &extras.trail));
        let end = paths.ends[row % PAGE_SIZE];
        let start = match &paths.starts {
            Some(starts) => starts[row % PAGE_SIZE],
            None if self.columns.marks[row % PAGE_SIZE] & APPEARED != 0 => DVec2::NAN,
            None => trail.and_then(|trail| trail.closed.start_of_scenery).unwrap_or(end),
        };
        match trail {
            _ if end.x.is_nan() => None,
            Some(trail) if trail.open.was_teleported => None,
            _ if start.x.is_nan() => Some(Path { start: end, bends: &[], end, is_fresh: true }),
            Some(trail) => {
                Some(Path { start, bends: &trail.closed.bends, end, is_fresh: trail.closed.was_teleported })
            }
            None => Some(Path { start, bends: &[], end, is_fresh: false }),
        }
    }

    /// Round the collider's position, and all of its closed path, with room for a swept turn.
    pub fn places(&self, row: usize, body: &Body) -> Aabb {
        let here = Aabb::at(self.columns.positions[row % PAGE_SIZE]);
        let Some(path) = self.closed_path(row, body) else { return here };
        let straight = here.union(&Aabb::spanning(path.start, path.end));
        let places = path.bends.iter().fold(straight, |places, &bend| places.union(&Aabb::at(bend)));
        if body.has_turned() { places.inflated(body.swing()) } else { places }
    }

    /// Round the collider where it is, and all along its closed path.
    pub(super) fn path_bounds(&self, row: usize, body: &Body) -> Aabb {
        let (places, reach) = (self.places(row, body), &body.posed.local_bounds);
        Aabb { min: places.min + reach.min, max: places.max + reach.max }
    }

    fn close_paths(&mut self) {
        let Some(PathEnds { starts: Some(starts), ends, max_motion: longest, .. }) = &mut self.paths else {
            return;
        };
        std::mem::swap(starts, ends);
        let mut max_motion = DVec2::ZERO;
        for row in 0..self.slots.len().min(PAGE_SIZE) {
            ends[row] = self.columns.positions[row];
            let step = (ends[row] - starts[row]).abs();
            if step.x > max_motion.x || step.y > max_motion.y {
                max_motion = max_motion.max(step);
            }
        }
        *longest = max_motion;
    }

    /// Does what `close_paths` leaves out, and tells whether the collider will need that again.
    fn close_own_path(&mut self, row: usize) -> bool {
        let (Some(paths), Slot::Taken(body)) = (&mut self.paths, &mut self.slots.edit()[row]) else {
            return false;
        };
        let (mut trail, mut is_unsettled) = (body.extras.as_mut().map(|extras| &mut extras.trail), false);
        if self.is_static {
            let start = std::mem::replace(&mut paths.ends[row], self.columns.positions[row]);
            is_unsettled = start != paths.ends[row];
            self.columns.marks[row] &= !APPEARED;
            if start.is_nan() {
                self.columns.marks[row] |= APPEARED;
            } else if let Some(trail) = &mut trail {
                trail.open.start_of_scenery = is_unsettled.then_some(start);
            }
        }
        if let Some(trail) = trail {
            std::mem::swap(&mut trail.open, &mut trail.closed);
            trail.open.bends.clear();
            (trail.open.start_of_scenery, trail.open.was_teleported) = (None, false);
            for &bend in &trail.closed.bends {
                paths.max_motion = paths.max_motion.max((bend - paths.ends[row]).abs());
            }
            is_unsettled |= trail.closed.was_teleported || !trail.closed.bends.is_empty();
        }
        is_unsettled
    }
}

impl Store {
    /// The list must have room.
    fn note_detour(&mut self, slot: usize) {
        let (page, row) = self.page_and_row_mut(slot);
        page.columns.marks[row] |= DETOURED;
        if !std::mem::replace(&mut page.has_detours, true) {
            self.detoured.push((slot / PAGE_SIZE) as u32);
        }
    }

    /// Gets the memory for a teleport, a move of scenery or so many bends. It changes no answer, so a call
    /// can do this first and then not fail.
    pub fn prepare_detour(&mut self, slot: usize, bends: usize) -> Fallible {
        if !self.is_continuous {
            return Ok(());
        }
        self.detoured.try_grow(1)?;
        self.note_detour(slot);
        let (page, row) = self.page_and_row_mut(slot);
        page.body_mut(row).map_or(Ok(()), |body| body.extras_mut()?.trail.open.bends.try_grow(bends))
    }

    /// Starts the open path anew at `start`, or leaves it with none if that is NaN.
    pub fn restart_path(&mut self, slot: usize, start: DVec2) {
        let (page, row) = self.page_and_row_mut(slot);
        let (Some(paths), Slot::Taken(body)) = (&mut page.paths, &mut page.slots.edit()[row]) else { return };
        paths.ends[row] = start;
        if let Some(extras) = &mut body.extras {
            extras.trail.open.bends.clear();
            extras.trail.open.was_teleported = !start.is_nan();
        }
    }

    /// For scenery, the list of detours must have room.
    pub(super) fn forget_path(&mut self, slot: usize) {
        self.restart_path(slot, DVec2::NAN);
        if self.is_continuous && self.page_and_row(slot).0.is_static {
            self.note_detour(slot);
        }
    }

    /// A collider that is enabled or disabled has no path, unless it was teleported just before being
    /// enabled.
    pub fn interrupt_path(&mut self, slot: usize, is_enabling: bool) -> Fallible {
        let extras = self.get(slot).and_then(|(body, _)| body.extras.as_ref());
        if !(is_enabling && extras.is_some_and(|extras| extras.trail.open.was_teleported)) {
            self.detoured.try_grow(usize::from(self.is_continuous))?;
            self.forget_path(slot);
        }
        Ok(())
    }

    /// Makes the open path, if there is one, pass through these places. `prepare_detour` comes first.
    pub fn bend_path(&mut self, slot: usize, places: &[DVec2]) {
        let (page, row) = self.page_and_row_mut(slot);
        let (Some(paths), Slot::Taken(Body { extras: Some(extras), .. })) =
            (&mut page.paths, &mut page.slots.edit()[row])
        else {
            return;
        };
        let open = &mut extras.trail.open;
        if paths.ends[row].is_nan() {
            return;
        }
        if let Some(&latest) = open.bends.last().filter(|_| open.bends.len() > MOST_BENDS) {
            (paths.ends[row], open.was_teleported) = (latest, true);
            open.bends.clear();
        }
        open.bends.extend_from_slice(places);
    }

    /// Tells `has_moved` of each piece of scenery whose closed path now goes anywhere.
    pub fn close_frame(&mut self, mut has_moved: impl FnMut(usize)) {
        for &index in &self.pools[0].pages {
            self.pages[index as usize].close_paths();
        }
        self.detoured.retain(|&index| {
            let page = &mut self.pages[index as usize];
            page.has_detours = false;
            for row in 0..page.slots.len().min(PAGE_SIZE) {
                if page.columns.marks[row] & DETOURED == 0 {
                    continue;
                }
                if !page.close_own_path(row) {
                    page.columns.marks[row] &= !DETOURED;
                    continue;
                }
                page.has_detours = true;
                if page.is_static && page.columns.marks[row] & APPEARED == 0 {
                    has_moved(index as usize * PAGE_SIZE + row);
                }
            }
            page.has_detours
        });
        if !self.sweepers.is_empty() {
            self.close_turns(&mut has_moved);
        }
    }

    pub fn closed_path<'a>(&self, body: &'a Body) -> Option<Path<'a>> {
        let (page, row) = self.page_and_row(body.id.slot());
        page.closed_path(row, body)
    }

    /// Round the collider where it is, and all along its closed path.
    #[inline]
    pub fn path_bounds(&self, body: &Body, position: DVec2) -> Aabb {
        if !self.is_continuous {
            return body.posed.local_bounds.translated(position);
        }
        let (page, row) = self.page_and_row(body.id.slot());
        page.path_bounds(row, body)
    }
}

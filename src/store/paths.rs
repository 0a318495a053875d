//! Records the paths of colliders, for continuous collision detection.
//!
//! Each step ends a frame. A collider's *last path* runs through the frame that has just ended, from its row
//! of `starts` to its row of `ends`. Its *current path* runs from `ends` to wherever it is now. NaN in `ends`
//! means that there is no path, and NaN in `starts` that the collider has only just appeared. Most paths are
//! straight. The bends of slides and the moves of static colliders are rare, so they are kept in the
//! collider's own `PathDetails`.

use super::ColliderId;
use super::body::Body;
use super::page::{Column, PAGE_SIZE, Page, Slot};
use super::slots::Store;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::memory::{Fallible, TryGrow, try_copy_box, try_to_vec};

/// Bounds the memory of a game that goes on sliding without calling `step`.
const MAX_BENDS: usize = 1024;

/// In `path_flags`: the next step must call `end_path_details` for this row.
const HAS_DETAILS: u8 = 1;
/// In `path_flags`: the static collider in this row had no path before the last step.
const HAS_APPEARED: u8 = 2;
/// In `path_flags`: the current path starts with a teleport.
const IS_TELEPORTED: u8 = 4;
/// In `path_flags`: the last path starts with a teleport.
const WAS_TELEPORTED: u8 = 8;

/// A collider's path through the last frame.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    pub id: ColliderId,
    /// The colliders that its moves stopped at or stood on.
    pub contacts: &'a [ColliderId],
    pub start: DVec2,
    pub bends: &'a [DVec2],
    pub end: DVec2,
    /// Whether the collider appeared at `start`, or was teleported there. The step before has then not
    /// reported an overlap at `start`.
    pub is_fresh: bool,
}

impl Path<'_> {
    /// Whether the path is one straight line that ends at this position.
    #[inline]
    pub fn runs_straight_to(&self, position: DVec2) -> bool {
        self.bends.is_empty() && self.end == position
    }
}

/// The ends of the last paths of a page's colliders.
pub(super) struct PagePaths {
    /// `None` on a static page. See `PathDetails::static_start`.
    pub starts: Option<Box<Column<DVec2>>>,
    pub ends: Box<Column<DVec2>>,
    /// How far any of the paths strays from its end, along each axis.
    pub max_motion: DVec2,
    /// How much farther any point of a collider strays, because its rotation is swept.
    pub max_turn_displacement: f64,
}

impl PagePaths {
    pub fn new(is_static: bool) -> Fallible<Self> {
        let no_paths = || try_copy_box(&[DVec2::NAN; PAGE_SIZE]);
        let starts = if is_static { None } else { Some(no_paths()?) };
        Ok(Self { starts, ends: no_paths()?, max_motion: DVec2::ZERO, max_turn_displacement: 0.0 })
    }

    pub fn try_clone(&self) -> Fallible<Self> {
        let starts = self.starts.as_deref().map(try_copy_box).transpose()?;
        Ok(Self { starts, ends: try_copy_box(&*self.ends)?, ..*self })
    }
}

/// What a path has beyond its entries in `PagePaths`.
#[derive(Default)]
pub(super) struct PathDetails {
    /// Where a static collider that moved started. Few do, so static pages have no column for it.
    static_start: Option<DVec2>,
    bends: Vec<DVec2>,
    contacts: Vec<ColliderId>,
}

impl PathDetails {
    pub fn try_clone(&self) -> Fallible<Self> {
        Ok(Self { bends: try_to_vec(&self.bends)?, contacts: try_to_vec(&self.contacts)?, ..*self })
    }

    fn clear(&mut self) {
        self.static_start = None;
        self.bends.clear();
        self.contacts.clear();
    }
}

impl Page {
    /// The collider's path through the last frame. `None` if it has appeared or been teleported since.
    pub fn last_path<'a>(&self, row: usize, body: &'a Body) -> Option<Path<'a>> {
        let paths = self.paths.as_ref()?;
        let flags = self.columns.path_flags[row];
        let end = paths.ends[row];
        if end.x.is_nan() || flags & IS_TELEPORTED != 0 {
            return None;
        }
        let details = body.extras.as_ref().map(|extras| &extras.last_path);
        let start = match &paths.starts {
            Some(starts) => starts[row],
            None if flags & HAS_APPEARED != 0 => DVec2::NAN,
            None => details.and_then(|details| details.static_start).unwrap_or(end),
        };
        let is_fresh = flags & WAS_TELEPORTED != 0;
        let straight = Path { id: body.id, contacts: &[], start, bends: &[], end, is_fresh };
        Some(match details {
            _ if start.x.is_nan() => Path { start: end, is_fresh: true, ..straight },
            Some(PathDetails { bends, contacts, .. }) => Path { bends, contacts, ..straight },
            None => straight,
        })
    }

    /// A box round the collider's position and its last path, with room for a swept rotation.
    pub fn position_bounds(&self, row: usize, body: &Body) -> Aabb {
        let here = Aabb::at(self.columns.positions[row]);
        let Some(path) = self.last_path(row, body) else { return here };
        let ends = here.union(&Aabb::spanning(path.start, path.end));
        let bounds = path.bends.iter().fold(ends, |bounds, &bend| bounds.union(&Aabb::at(bend)));
        if body.has_turned() { bounds.inflated(body.max_turn_displacement()) } else { bounds }
    }

    /// A box round the collider's shape, where it is and all along its last path.
    pub(super) fn path_bounds(&self, row: usize, body: &Body) -> Aabb {
        let positions = self.position_bounds(row, body);
        let local = &body.posed.local_bounds;
        Aabb { min: positions.min + local.min, max: positions.max + local.max }
    }

    /// Makes the current paths of a dynamic page its last paths.
    fn end_paths(&mut self) {
        let Some(PagePaths { starts: Some(starts), ends, max_motion, .. }) = &mut self.paths else { return };
        std::mem::swap(starts, ends);
        let mut longest = DVec2::ZERO;
        for row in 0..self.slots.len().min(PAGE_SIZE) {
            ends[row] = self.columns.positions[row];
            let motion = (ends[row] - starts[row]).abs();
            // A row with no path has a motion of NaN, which fails both tests.
            if motion.x > longest.x || motion.y > longest.y {
                longest = longest.max(motion);
            }
        }
        *max_motion = longest;
    }

    /// Makes one collider's current `PathDetails` its last, and ends its path if it is static. Returns
    /// whether the next step must do so again, to clear what this one recorded.
    fn end_path_details(&mut self, row: usize) -> bool {
        let (Some(paths), Slot::Occupied(body)) = (&mut self.paths, &mut self.slots.edit()[row]) else {
            return false;
        };
        let flags = &mut self.columns.path_flags[row];
        let was_teleported = *flags & IS_TELEPORTED != 0;
        *flags = HAS_DETAILS | if was_teleported { WAS_TELEPORTED } else { 0 };
        let mut has_details = was_teleported;
        if self.is_static {
            let start = std::mem::replace(&mut paths.ends[row], self.columns.positions[row]);
            let has_moved = start != paths.ends[row];
            has_details |= has_moved;
            if start.is_nan() {
                *flags |= HAS_APPEARED;
            } else if let Some(extras) = &mut body.extras {
                extras.current_path.static_start = has_moved.then_some(start);
            }
        }
        if let Some(extras) = body.extras.as_deref_mut() {
            std::mem::swap(&mut extras.current_path, &mut extras.last_path);
            extras.current_path.clear();
            for &bend in &extras.last_path.bends {
                paths.max_motion = paths.max_motion.max((bend - paths.ends[row]).abs());
            }
            has_details |= !extras.last_path.bends.is_empty();
        }
        has_details
    }
}

impl Store {
    /// Makes the next step end this slot's `PathDetails`. `pages_with_path_details` must have room.
    fn flag_path_details(&mut self, slot: usize) {
        let (page, row) = self.page_and_row_mut(slot);
        page.columns.path_flags[row] |= HAS_DETAILS;
        if !std::mem::replace(&mut page.has_path_details, true) {
            debug_assert!(self.pages_with_path_details.len() < self.pages_with_path_details.capacity());
            self.pages_with_path_details.push((slot / PAGE_SIZE) as u32);
        }
    }

    /// Reserves the memory to record a teleport, a move of a static collider, or `bends` more bends. It
    /// affects no query's result, so a call can do this first and then make its changes with no risk of
    /// failing.
    pub fn reserve_path(&mut self, slot: usize, bends: usize) -> Fallible {
        if !self.is_continuous {
            return Ok(());
        }
        self.pages_with_path_details.try_grow(1)?;
        self.flag_path_details(slot);
        let (page, row) = self.page_and_row_mut(slot);
        match page.body_mut(row) {
            Some(body) if body.is_static || bends > 0 => {
                body.extras_mut()?.current_path.bends.try_grow(bends)
            }
            _ => Ok(()),
        }
    }

    /// Starts the collider's current path again at `start`. If that is NaN, it has no current path.
    pub fn restart_path(&mut self, slot: usize, start: DVec2) {
        let (page, row) = self.page_and_row_mut(slot);
        let (Some(paths), Slot::Occupied(body)) = (&mut page.paths, &mut page.slots.edit()[row]) else {
            return;
        };
        paths.ends[row] = start;
        page.columns.path_flags[row] &= !IS_TELEPORTED;
        if !start.is_nan() {
            page.columns.path_flags[row] |= IS_TELEPORTED;
        }
        if let Some(extras) = &mut body.extras {
            extras.current_path.bends.clear();
            extras.current_path.contacts.clear();
        }
    }

    /// Leaves the collider with no path. For a static one, `pages_with_path_details` must have room.
    pub(super) fn forget_path(&mut self, slot: usize) {
        self.restart_path(slot, DVec2::NAN);
        if self.is_continuous && self.is_static(slot) {
            self.flag_path_details(slot);
        }
    }

    /// Forgets the path of a collider that is being enabled or disabled. One that was teleported just before
    /// being enabled, as a bullet from a pool is, keeps the path that the teleport started.
    pub fn interrupt_path(&mut self, slot: usize, is_enabling: bool) -> Fallible {
        let (page, row) = self.page_and_row(slot);
        if !is_enabling || page.columns.path_flags[row] & IS_TELEPORTED == 0 {
            self.pages_with_path_details.try_grow(usize::from(self.is_continuous))?;
            self.forget_path(slot);
        }
        Ok(())
    }

    /// Adds bends to the collider's current path, if it has one. Call `reserve_path` first.
    pub fn extend_path(&mut self, slot: usize, bends: &[DVec2]) {
        let (page, row) = self.page_and_row_mut(slot);
        let (Some(paths), Slot::Occupied(Body { extras: Some(extras), .. })) =
            (&mut page.paths, &mut page.slots.edit()[row])
        else {
            return;
        };
        if paths.ends[row].is_nan() {
            return;
        }
        let path = &mut extras.current_path;
        if path.bends.len() > MAX_BENDS {
            // The path so far is dropped, as if the collider had been teleported to its end.
            paths.ends[row] = path.bends[path.bends.len() - 1];
            page.columns.path_flags[row] |= IS_TELEPORTED;
            path.bends.clear();
            path.contacts.clear();
        }
        debug_assert!(path.bends.len() + bends.len() <= path.bends.capacity());
        path.bends.extend_from_slice(bends);
    }

    /// Reserves the memory for `count` calls of `add_contact`, in a continuous world.
    pub fn reserve_contacts(&mut self, slot: usize, count: usize) -> Fallible {
        let (page, row) = self.page_and_row_mut(slot);
        page.body_mut(row).map_or(Ok(()), |body| body.extras_mut()?.current_path.contacts.try_grow(count))
    }

    /// Records that the move which has just extended the collider's path stopped at or stood on `other`.
    pub fn add_contact(&mut self, slot: usize, other: ColliderId) {
        let (page, row) = self.page_and_row_mut(slot);
        if let Some(Body { extras: Some(extras), .. }) = page.body_mut(row)
            && let PathDetails { bends, contacts, .. } = &mut extras.current_path
            && !bends.is_empty()
            && !contacts.contains(&other)
        {
            debug_assert!(contacts.len() < contacts.capacity());
            contacts.push(other);
        }
    }

    /// The number of bends in the collider's current path.
    pub fn bend_count(&self, slot: usize) -> usize {
        self.get(slot)
            .and_then(|(body, _)| body.extras.as_ref())
            .map_or(0, |extras| extras.current_path.bends.len())
    }

    /// Undoes `extend_path`, back to an earlier `bend_count`.
    pub fn truncate_path(&mut self, slot: usize, bend_count: usize) {
        let (page, row) = self.page_and_row_mut(slot);
        if let Some(Body { extras: Some(extras), .. }) = page.body_mut(row) {
            extras.current_path.bends.truncate(bend_count);
        }
    }

    /// Makes every current path the last path. Calls `on_static_moved` with the slot of each static collider
    /// that moved or turned in the frame.
    pub fn end_frame(&mut self, mut on_static_moved: impl FnMut(usize)) {
        for &index in &self.pools.dynamics.pages {
            self.pages[index as usize].end_paths();
        }
        self.pages_with_path_details.retain(|&index| {
            let page = &mut self.pages[index as usize];
            page.has_path_details = false;
            for row in 0..page.slots.len() {
                if page.columns.path_flags[row] & HAS_DETAILS == 0 {
                    continue;
                }
                if !page.end_path_details(row) {
                    page.columns.path_flags[row] &= !HAS_DETAILS;
                    continue;
                }
                page.has_path_details = true;
                if page.is_static && page.columns.path_flags[row] & HAS_APPEARED == 0 {
                    on_static_moved(index as usize * PAGE_SIZE + row);
                }
            }
            page.has_path_details
        });
        self.end_rotation_sweeps(on_static_moved);
    }

    /// See `Page::last_path`.
    pub fn last_path<'a>(&self, body: &'a Body) -> Option<Path<'a>> {
        let (page, row) = self.page_and_row(body.id.slot());
        page.last_path(row, body)
    }

    /// A box round the collider's shape, at its position and all along its last path.
    #[inline]
    pub fn path_bounds(&self, body: &Body, position: DVec2) -> Aabb {
        if !self.is_continuous {
            return body.posed.local_bounds.translated(position);
        }
        let (page, row) = self.page_and_row(body.id.slot());
        page.path_bounds(row, body)
    }
}

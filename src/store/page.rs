//! A fixed number of slots. Pages never move, so a host can write a pose straight to its address.

use super::body::Body;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::memory::{Fallible, Shared, TryGrow, Weak, try_copy_box};

pub(crate) const PAGE_SIZE: usize = 128;

/// One value for each slot of a page.
pub(crate) type Column<T> = [T; PAGE_SIZE];

/// The first three are what a host may write. Their rows are of one size, so one address finds all of a pose.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Columns {
    /// NaN where a slot is empty, which no comparison lets through.
    pub positions: Column<DVec2>,
    pub scales: Column<DVec2>,
    pub turns: Column<Turn>,
    /// The collider's layers, or 0 while it hits nothing: one test tells whether a mask sees it.
    pub active_layers: Column<u32>,
    pub(super) marks: Column<u8>,
}

static EMPTY: Columns = Columns {
    positions: [DVec2::NAN; PAGE_SIZE],
    scales: [DVec2::ZERO; PAGE_SIZE],
    turns: [Turn { rotation: 0.0, max_direct_scale: 0.0 }; PAGE_SIZE],
    active_layers: [0; PAGE_SIZE],
    marks: [0; PAGE_SIZE],
};

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Turn {
    pub rotation: f64,
    /// Up to this scale, any rotation and scale that is not 0 may be written with no notice: the pose is
    /// within the limits, and within the page's reach. While it is 0, none may.
    pub max_direct_scale: f64,
}

pub(crate) enum Slot {
    Taken(Body),
    /// With the next slot of the list of vacant ones.
    Vacant(Option<u32>),
}

/// A page's slots, which know whether they have changed since they were last saved.
#[derive(Default)]
pub(crate) struct Slots {
    /// It has room for the whole page from the start.
    list: Vec<Slot>,
    copy: Weak<Vec<Slot>>,
    is_as_copied: bool,
}

impl Slots {
    #[inline]
    pub(super) fn edit(&mut self) -> &mut Vec<Slot> {
        self.is_as_copied = false;
        &mut self.list
    }

    /// A snapshot's copy of them as they are, if there is one.
    pub(super) fn copy(&self) -> Option<Shared<Vec<Slot>>> {
        if self.is_as_copied { self.copy.upgrade() } else { None }
    }

    pub(super) fn are_as(&self, copy: &Shared<Vec<Slot>>) -> bool {
        self.is_as_copied && self.copy.as_ptr() == Shared::as_ptr(copy)
    }

    pub(super) fn note_copy(&mut self, copy: &Shared<Vec<Slot>>) {
        (self.copy, self.is_as_copied) = (Shared::downgrade(copy), true);
    }
}

impl std::ops::Deref for Slots {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        &self.list
    }
}

/// Only in a continuous world. See `paths`.
pub(super) struct PathEnds {
    /// Not for scenery.
    pub starts: Option<Box<Column<DVec2>>>,
    pub ends: Box<Column<DVec2>>,
    /// How far any closed path on the page strays from its end, along each axis.
    pub max_motion: DVec2,
    /// How much farther any point strays for a swept turn.
    pub swing: f64,
}

pub(crate) struct Page {
    pub columns: Box<Columns>,
    pub slots: Slots,
    pub(super) paths: Option<PathEnds>,
    /// Round the reach that any collider has had here, or has been allowed, since the page was last empty.
    pub reach: Aabb,
    /// Whether any of those has had an allowance.
    pub may_be_stale: bool,
    /// Whether it is on the store's list of detours.
    pub(super) has_detours: bool,
    pub live: usize,
    pub is_static: bool,
}

impl Page {
    #[inline]
    pub(super) fn new(is_static: bool, is_continuous: bool) -> Fallible<Self> {
        let mut paths = None;
        if is_continuous {
            let ends = try_copy_box(&EMPTY.positions)?;
            let starts = if is_static { None } else { Some(try_copy_box(&EMPTY.positions)?) };
            paths = Some(PathEnds { starts, ends, max_motion: DVec2::ZERO, swing: 0.0 });
        }
        let (columns, mut slots) = (try_copy_box(&EMPTY)?, Slots::default());
        slots.edit().try_grow(PAGE_SIZE)?;
        Ok(Self {
            columns,
            slots,
            paths,
            reach: Aabb::EMPTY,
            may_be_stale: false,
            has_detours: false,
            live: 0,
            is_static,
        })
    }

    #[inline]
    pub fn body(&self, row: usize) -> Option<&Body> {
        if let Slot::Taken(body) = self.slots.get(row)? { Some(body) } else { None }
    }

    #[inline]
    pub(super) fn body_mut(&mut self, row: usize) -> Option<&mut Body> {
        if let Slot::Taken(body) = self.slots.edit().get_mut(row)? { Some(body) } else { None }
    }

    /// Visits each collider that the mask sees, with its row and position.
    #[inline]
    pub fn try_each(&self, mask: u32, mut visit: impl FnMut(usize, &Body, DVec2) -> Fallible) -> Fallible {
        let Columns { positions, active_layers, .. } = &*self.columns;
        let slots = &self.slots[..self.slots.len().min(PAGE_SIZE)];
        for row in 0..slots.len() {
            if let Slot::Taken(body) = &slots[row]
                && active_layers[row] & mask != 0
            {
                visit(row, body, positions[row])?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn max_motion(&self) -> DVec2 {
        self.paths.as_ref().map_or(DVec2::ZERO, |paths| paths.max_motion + paths.swing)
    }
}

//! A page of 128 slots. A page's columns never move in memory, so JavaScript can keep the address of a
//! collider's pose and write to it with no call.

use super::body::Body;
use super::paths::PagePaths;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::memory::{Fallible, Shared, TryGrow, Weak, try_copy_box};

pub(crate) const PAGE_SIZE: usize = 128;

/// One value for each row of a page.
pub(crate) type Column<T> = [T; PAGE_SIZE];

/// JavaScript writes the first three columns, and js-glue/abi.ts repeats their layout. Each has 16 bytes a
/// row, so a collider's scale and rotation lie at fixed offsets from its position.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Columns {
    /// NaN in a vacant row, so that it fails every comparison.
    pub positions: Column<DVec2>,
    pub scales: Column<DVec2>,
    pub rotations: Column<RotationEntry>,
    /// The collider's layers, or 0 while it is inactive or the row is vacant. One test of this against a mask
    /// tells whether a query sees the row.
    pub active_layers: Column<u32>,
    /// Bits that `paths` defines, for continuous worlds.
    pub(super) path_flags: Column<u8>,
}

static VACANT_COLUMNS: Columns = Columns {
    positions: [DVec2::NAN; PAGE_SIZE],
    scales: [DVec2::ZERO; PAGE_SIZE],
    rotations: [RotationEntry { rotation: 0.0, max_direct_scale: 0.0 }; PAGE_SIZE],
    active_layers: [0; PAGE_SIZE],
    path_flags: [0; PAGE_SIZE],
};

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct RotationEntry {
    pub rotation: f64,
    /// JavaScript may write any rotation, and any scale up to this one but 0, with no call. Such a pose is
    /// within the library's limits and the page's `local_bounds`. While this is 0, it may write neither.
    pub max_direct_scale: f64,
}

pub(crate) enum Slot {
    Occupied(Body),
    /// Holds the next slot of the free list.
    Vacant(Option<u32>),
}

/// A page's slots, with a dirty flag, so that snapshots can share one copy while the slots do not change.
#[derive(Default)]
pub(crate) struct Slots {
    /// The rows that have ever been used. It has the capacity for a whole page from the start.
    list: Vec<Slot>,
    saved_copy: Weak<Vec<Slot>>,
    equals_saved_copy: bool,
}

impl Slots {
    /// Gives the slots to be changed, and marks them as differing from the saved copy.
    #[inline]
    pub(super) fn edit(&mut self) -> &mut Vec<Slot> {
        self.equals_saved_copy = false;
        &mut self.list
    }

    /// A snapshot's copy of the slots as they are now, if there is one.
    pub(super) fn saved_copy(&self) -> Option<Shared<Vec<Slot>>> {
        if self.equals_saved_copy { self.saved_copy.upgrade() } else { None }
    }

    /// Whether the slots are known not to have changed since they were saved to, or restored from, this copy.
    pub(super) fn is_saved_as(&self, copy: &Shared<Vec<Slot>>) -> bool {
        self.equals_saved_copy && self.saved_copy.as_ptr() == Shared::as_ptr(copy)
    }

    pub(super) fn set_saved_copy(&mut self, copy: &Shared<Vec<Slot>>) {
        self.saved_copy = Shared::downgrade(copy);
        self.equals_saved_copy = true;
    }
}

impl std::ops::Deref for Slots {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        &self.list
    }
}

/// Holds either dynamic or static colliders, never both.
pub(crate) struct Page {
    pub columns: Box<Columns>,
    pub slots: Slots,
    /// `None` unless the world is continuous.
    pub(super) paths: Option<PagePaths>,
    /// A box, relative to a collider's position, that holds any collider of this page in any pose that it has
    /// had or that JavaScript may write. It shrinks only when the page becomes empty.
    pub local_bounds: Aabb,
    /// Whether JavaScript has been allowed to write a rotation or a scale here since the page was last empty.
    pub may_be_stale: bool,
    /// Whether the page is in `Store::pages_with_path_details`.
    pub(super) has_path_details: bool,
    /// The number of occupied rows.
    pub len: usize,
    pub is_static: bool,
    /// The number of slots in the pages before this one in its pool.
    pub first_index_in_pool: usize,
}

impl Page {
    pub(super) fn new(is_static: bool, is_continuous: bool, first_index_in_pool: usize) -> Fallible<Self> {
        let paths = is_continuous.then(|| PagePaths::new(is_static)).transpose()?;
        let columns = try_copy_box(&VACANT_COLUMNS)?;
        let mut slots = Slots::default();
        slots.edit().try_grow(PAGE_SIZE)?;
        Ok(Self {
            columns,
            slots,
            paths,
            local_bounds: Aabb::EMPTY,
            may_be_stale: false,
            has_path_details: false,
            len: 0,
            is_static,
            first_index_in_pool,
        })
    }

    #[inline]
    pub fn body(&self, row: usize) -> Option<&Body> {
        if let Slot::Occupied(body) = self.slots.get(row)? { Some(body) } else { None }
    }

    #[inline]
    pub(super) fn body_mut(&mut self, row: usize) -> Option<&mut Body> {
        if let Slot::Occupied(body) = self.slots.edit().get_mut(row)? { Some(body) } else { None }
    }

    /// Visits each active collider on the layers of `mask`, with its row and its position.
    #[inline]
    pub fn try_each(&self, mask: u32, mut visit: impl FnMut(usize, &Body, DVec2) -> Fallible) -> Fallible {
        let Columns { positions, active_layers, .. } = &*self.columns;
        for (row, (slot, layers)) in self.slots.iter().zip(active_layers).enumerate() {
            if layers & mask != 0
                && let Slot::Occupied(body) = slot
            {
                visit(row, body, positions[row])?;
            }
        }
        Ok(())
    }

    /// How far any point of this page's colliders strayed in the last frame from where it ended, along each
    /// axis.
    #[inline]
    pub fn max_motion(&self) -> DVec2 {
        self.paths.as_ref().map_or(DVec2::ZERO, |paths| paths.max_motion + paths.max_turn_displacement)
    }
}

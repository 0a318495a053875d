//! Collider ids, which are generational indices: a slot, and a serial number that is never used again.

use std::sync::atomic::{AtomicU64, Ordering};

/// The bits of an id that hold its slot. Dynamic and static colliders never share a page, so a world with a
/// million colliders at a time may come to have two million slots.
pub(crate) const SLOT_BITS: u32 = 21;

/// Shared by all worlds, so that an id from one world is never taken for a collider of another.
static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

/// A number that has not been given out before, in any world.
pub(crate) fn next_serial() -> u64 {
    NEXT_SERIAL.fetch_add(1, Ordering::Relaxed)
}

/// Identifies a collider. An id never comes to mean another collider, in any world. Ids sort in the order in
/// which their colliders were added.
// From the lowest bit up: the slot, a spare bit that is 0, and the serial number. JavaScript reads the slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ColliderId(u64);

impl ColliderId {
    /// A number that no other collider has, in any world. It rises in the order of adding.
    pub(crate) fn serial(self) -> u64 {
        self.0 >> (SLOT_BITS + 1)
    }

    pub(super) fn next(slot: usize) -> Self {
        debug_assert!(slot < 1 << SLOT_BITS);
        Self(next_serial() << (SLOT_BITS + 1) | slot as u64)
    }

    /// Where the collider is stored. A removed collider's slot is used again.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.0 as usize & ((1 << SLOT_BITS) - 1)
    }

    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

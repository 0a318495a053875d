//! The names of colliders.

use std::sync::atomic::{AtomicU64, Ordering};

/// Room for a world's million colliders to have been all movers once, and all scenery once.
pub(crate) const SLOT_BITS: u32 = 21;

/// Shared by all worlds, so that an id from one is never taken for a collider of another.
static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

/// A number that nothing else has, in any world.
pub(crate) fn next_serial() -> u64 {
    NEXT_SERIAL.fetch_add(1, Ordering::Relaxed)
}

/// Names a collider. It never comes to name another, in any world. Ids sort in the order of adding.
// The slot, then a spare bit that is 0, then the serial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ColliderId(u64);

impl ColliderId {
    /// A number that no other collider has, in any world. It rises in the order of adding.
    pub(crate) fn serial(self) -> u64 {
        self.0 >> (SLOT_BITS + 1)
    }

    pub(super) fn next(slot: usize) -> Self {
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

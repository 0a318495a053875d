//! What `separate` remembers of each member from one call to the next. Snapshots save it.

use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

/// How the last `separate` left one member.
#[derive(Clone, Copy)]
pub(super) struct MemberRecord {
    pub id: ColliderId,
    /// `Body::jumps` at the time.
    pub jumps: u16,
    /// Whether another member blocked its step.
    pub was_blocked: bool,
    pub position: DVec2,
    /// How far it got in that frame: its own step and the pushes together.
    pub motion: DVec2,
}

impl MemberRecord {
    /// Whether the record is of this collider, and the collider has not jumped since.
    #[inline]
    pub fn describes(&self, body: &Body) -> bool {
        self.id == body.id && self.jumps == body.jumps
    }
}

#[derive(Default)]
pub(crate) struct CrowdHistory {
    /// One for each dynamic slot, by `Store::index_in_pool`.
    pub(super) records: Vec<MemberRecord>,
}

impl CrowdHistory {
    /// Makes sure that every dynamic slot has a record. A new one describes no collider.
    pub(super) fn reserve(&mut self, store: &Store) -> Fallible {
        let blank = MemberRecord {
            id: ColliderId::from_bits(u64::MAX),
            jumps: 0,
            was_blocked: false,
            position: DVec2::NAN,
            motion: DVec2::ZERO,
        };
        self.records.try_resize(self.records.len().max(store.pools.dynamics.capacity()), blank)
    }

    /// Where the last call left the collider, or where it has been added or teleported since. NaN if that is
    /// unknown.
    pub(super) fn came_from(&self, body: &Body, index_in_pool: usize) -> DVec2 {
        let record = &self.records[index_in_pool];
        if record.describes(body) { record.position } else { body.jump_position }
    }

    pub fn try_clone(&self) -> Fallible<Self> {
        let mut records = Vec::new();
        try_extend_from_slice(&mut records, &self.records)?;
        Ok(Self { records })
    }
}

//! What `separate` remembers of each member from one call to the next. Snapshots save it.

use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

/// What last put a member where its record says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// It was added, teleported or enabled.
    Jumped,
    /// `separate` left it there.
    Stepped,
    /// The same, and another member blocked its step.
    Blocked,
}

/// Where a member came from.
#[derive(Clone, Copy)]
pub(super) struct MemberRecord {
    id: ColliderId,
    /// `Body::jumps` at the time.
    jumps: u16,
    pub arrival: Arrival,
    /// NaN if it is unknown.
    pub position: DVec2,
    /// How far it got in that frame: its own step and the pushes together.
    pub motion: DVec2,
}

impl MemberRecord {
    /// Starts the record again if it is of another collider, or if the collider has jumped since.
    #[inline]
    pub fn follow(&mut self, body: &Body) {
        if self.id != body.id || self.jumps != body.jumps {
            (self.id, self.jumps) = (body.id, body.jumps);
            self.arrival = Arrival::Jumped;
            self.position = body.jump_position;
        }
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
            arrival: Arrival::Jumped,
            position: DVec2::NAN,
            motion: DVec2::ZERO,
        };
        self.records.try_resize(self.records.len().max(store.pools.dynamics.capacity()), blank)
    }

    /// Whether the last `separate` left this member at this position, with its step blocked by another.
    #[cfg(feature = "routes")]
    #[inline]
    pub fn is_held_up(&self, index_in_pool: usize, position: DVec2) -> bool {
        let record = self.records.get(index_in_pool);
        record.is_some_and(|record| record.arrival == Arrival::Blocked && record.position == position)
    }

    pub fn try_clone(&self) -> Fallible<Self> {
        let mut records = Vec::new();
        try_extend_from_slice(&mut records, &self.records)?;
        Ok(Self { records })
    }
}

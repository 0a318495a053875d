//! Decides when the dynamic colliders have a spatial hash, by amortising its cost.
//!
//! The hash is built once the scans that it would have saved have cost as much as building it. It then
//! follows single moves, and is dropped when many colliders move with no query in between.

use super::spatial_hash::SpatialHash;
use crate::limits::MAX_COORDINATE;
use crate::store::Store;

/// Up to this many colliders are always scanned.
const MAX_ALWAYS_SCANNED: usize = 48;
/// About how many scans take as long as building the hash.
const BUILD_COST_IN_SCANS: usize = 6;
/// The longest wait for a new hash, after hashes that did not pay or that there was no memory for.
const MAX_SCANS_BEFORE_BUILD: usize = 32 * BUILD_COST_IN_SCANS;

/// The values of `direct_write_limit` without a hash, and with one.
const DIRECT_WRITES_ALLOWED: f64 = MAX_COORDINATE * MAX_COORDINATE;
const DIRECT_WRITES_FORBIDDEN: f64 = 0.0;

pub(super) struct DynamicIndex {
    /// JavaScript may write a dynamic collider's pose straight into memory if the squared length of the
    /// position is under this. It is 0 while there is a hash, which must be told of every move. So one
    /// comparison checks both the numbers and the permission.
    pub direct_write_limit: f64,
    /// Up to date only while `has_hash`. Otherwise it is kept for its memory.
    pub spatial_hash: SpatialHash,
    moves_since_query: usize,
    /// The number of queries since the hash was last built or dropped.
    queries: usize,
    scans_before_build: usize,
}

impl Default for DynamicIndex {
    fn default() -> Self {
        Self {
            direct_write_limit: DIRECT_WRITES_ALLOWED,
            spatial_hash: SpatialHash::default(),
            moves_since_query: 0,
            queries: 0,
            scans_before_build: BUILD_COST_IN_SCANS,
        }
    }
}

impl DynamicIndex {
    #[inline]
    pub fn has_hash(&self) -> bool {
        self.direct_write_limit == DIRECT_WRITES_FORBIDDEN
    }

    /// A hash that paid for itself is rebuilt at the next query. Otherwise the wait doubles.
    pub fn drop_hash(&mut self) {
        if !self.has_hash() {
            return;
        }
        self.scans_before_build = if self.queries >= BUILD_COST_IN_SCANS {
            0
        } else {
            (2 * self.scans_before_build).clamp(BUILD_COST_IN_SCANS, MAX_SCANS_BEFORE_BUILD)
        };
        self.direct_write_limit = DIRECT_WRITES_ALLOWED;
        self.queries = 0;
    }

    /// Drops the hash if following `moves` more moves would cost more than building it again. That is so once
    /// about a sixteenth of the colliders have moved with no query in between.
    #[inline]
    pub fn expect_moves(&mut self, store: &Store, moves: usize) {
        if self.has_hash() && self.moves_since_query + moves > store.pools.dynamics.len / 16 + 4 {
            self.drop_hash();
        }
    }

    /// To be called after a dynamic collider has been added, enabled, moved or reshaped.
    #[inline]
    pub fn note_change(&mut self, store: &Store, slot: usize) {
        self.expect_moves(store, 1);
        if self.has_hash()
            && let Some((_, shape)) = store.get_on_layers(slot, u32::MAX)
        {
            self.moves_since_query += 1;
            if self.spatial_hash.update(store, slot, &shape).is_err() {
                self.drop_hash();
            }
        }
    }

    /// Counts a query, and builds the hash if it is due. If there is no memory for it, queries go on
    /// scanning.
    #[inline]
    pub fn rebuild_if_needed(&mut self, store: &mut Store) {
        self.queries += 1;
        self.moves_since_query = 0;
        let is_due = self.queries > self.scans_before_build && store.pools.dynamics.len > MAX_ALWAYS_SCANNED;
        if self.has_hash() || !is_due {
            return;
        }
        if self.spatial_hash.build(store).is_ok() {
            self.direct_write_limit = DIRECT_WRITES_FORBIDDEN;
            self.queries = 1;
        } else {
            self.scans_before_build = MAX_SCANS_BEFORE_BUILD;
            self.queries = 0;
        }
    }
}

//! A cache of the blocked regions that one round of the search has found.
//!
//! A look-up tries the region that was used last, then those recently used near the same translation, and
//! then the newest ones. "Near" is by a spatial hash whose buckets are kept in move-to-front order.

use super::blocked_region::BlockedRegion;
use super::budget::Budget;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::memory::{Fallible, TryGrow};

/// How many of the newest regions a look-up tries.
const NEWEST_TRIED: usize = 15;
const BUCKET_COUNT: usize = 4096;
const BUCKET_SIZE: usize = 6;

#[derive(Default)]
pub(super) struct RegionCache {
    regions: Vec<BlockedRegion>,
    /// Indices into `regions`, most recently used first. It is empty until `enable_spatial_hash`.
    buckets: Vec<[u32; BUCKET_SIZE]>,
    /// The side of a cell of the spatial hash, in pixels.
    cell_size: f64,
    last_used: u32,
}

impl RegionCache {
    /// The hash costs too much to set up for an ordinary search, which needs only the newest regions.
    pub fn enable_spatial_hash(&mut self, cell_size: f64) -> Fallible {
        self.cell_size = cell_size;
        self.buckets.try_resize(BUCKET_COUNT, [0; BUCKET_SIZE])
    }

    /// Adds a region that was found for this translation.
    pub fn insert(&mut self, region: BlockedRegion, shift: DVec2) -> Fallible {
        self.regions.try_push(region)?;
        self.mark_used(self.regions.len() as u32 - 1, shift);
        Ok(())
    }

    /// A region that contains the translation with this margin to spare. An old region may be overlooked.
    pub fn find(&mut self, shift: DVec2, margin: f64, budget: &Budget) -> Option<BlockedRegion> {
        if self.regions.is_empty() {
            return None;
        }
        let contains = |&index: &u32| {
            budget.spend(1);
            self.regions[index as usize].depth(shift) > margin
        };
        let nearby = self.bucket_index(shift).map_or(&[][..], |bucket| &self.buckets[bucket]);
        let newest = (0..self.regions.len() as u32).rev().take(NEWEST_TRIED);
        let index =
            [self.last_used].into_iter().chain(nearby.iter().copied()).chain(newest).find(contains)?;
        self.mark_used(index, shift);
        Some(self.regions[index as usize])
    }

    fn bucket_index(&self, shift: DVec2) -> Option<usize> {
        if self.buckets.is_empty() {
            return None;
        }
        let (column, row) = (round_to_u32(shift.x / self.cell_size), round_to_u32(shift.y / self.cell_size));
        Some(column.wrapping_add(row.wrapping_mul(1237)) as usize % BUCKET_COUNT)
    }

    fn mark_used(&mut self, index: u32, shift: DVec2) {
        self.last_used = index;
        let Some(bucket) = self.bucket_index(shift) else { return };
        let bucket = &mut self.buckets[bucket];
        let old_slot = bucket.iter().position(|&entry| entry == index).unwrap_or(BUCKET_SIZE - 1);
        bucket[..=old_slot].rotate_right(1);
        bucket[0] = index;
    }
}

//! The proofs that a round has found, kept so that the likely ones are tried first.

use super::budget::Budget;
use super::proof::Proof;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::memory::{Fallible, TryGrow};

const LATEST: usize = 16;
const BUCKETS: usize = 4096;
const IN_A_BUCKET: usize = 6;

#[derive(Default)]
pub(super) struct Known {
    proofs: Vec<Proof>,
    /// For each square of a grid over the moves, hashed to a bucket: the proofs that last served there.
    served: Vec<u32>,
    /// The side of a square, in pixels.
    square: f64,
    /// The one that was last found or added, and where the bucket that was last looked in starts.
    last: u32,
    bucket: usize,
}

impl Known {
    /// Until then it tries only the latest.
    pub fn use_grid(&mut self, square: f64) -> Fallible {
        self.square = square;
        self.served.try_resize(BUCKETS * IN_A_BUCKET, 0)
    }

    pub fn add(&mut self, proof: &Proof) -> Fallible {
        self.last = self.proofs.len() as u32;
        self.proofs.try_push(*proof)
    }

    /// Whether one holds the move with this margin. It may overlook an old one.
    pub fn has_one_for(&mut self, shift: DVec2, margin: f64, budget: &Budget) -> bool {
        let (column, row) = (round_to_u32(shift.x / self.square), round_to_u32(shift.y / self.square));
        self.bucket = column.wrapping_add(row.wrapping_mul(1237)) as usize % BUCKETS * IN_A_BUCKET;
        let bucket = self.served.get(self.bucket..self.bucket + IN_A_BUCKET).unwrap_or_default();
        // The last, those of the bucket, and then the latest.
        let mut index = self.last;
        for step in 0..bucket.len() + LATEST {
            let Some(proof) = self.proofs.get(index as usize) else { break };
            budget.spend(1);
            if proof.depth(shift) > margin {
                self.last = index;
                return true;
            }
            let latest = (self.proofs.len() + bucket.len()).wrapping_sub(step + 1) as u32;
            index = bucket.get(step).copied().unwrap_or(latest);
        }
        false
    }

    /// The one that was last found or added, which goes to the front of the bucket.
    pub fn serve(&mut self) -> Option<&Proof> {
        let mut moved = self.last;
        for slot in self.served.get_mut(self.bucket..self.bucket + IN_A_BUCKET).unwrap_or_default() {
            std::mem::swap(slot, &mut moved);
            if moved == self.last {
                break;
            }
        }
        self.proofs.get(self.last as usize)
    }
}

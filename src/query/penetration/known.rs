//! The proofs found so far, kept so that the likely ones are tried first.
//!
//! The search works at one distance at a time, all round the start, so a proof's neighbours in time may be
//! far from it. Each direction therefore remembers those that last served there.

use super::features::bearing;
use super::proof::Proof;
use crate::DVec2;
use crate::geometry::rounding::nearest_whole;
use crate::memory::{Fallible, Grow};

const LATEST: usize = 16;
const SECTORS: usize = 256;
const IN_A_SECTOR: usize = 8;

#[derive(Default)]
pub(super) struct Known {
    proofs: Vec<Proof>,
    /// Indices of proofs, sector after sector. Empty while there are few proofs.
    served: Vec<u32>,
}

impl Known {
    pub fn add(&mut self, proof: Proof) -> Fallible {
        if self.proofs.len() == LATEST {
            self.served.try_resize(SECTORS * IN_A_SECTOR, 0)?;
        }
        self.proofs.try_push(proof)
    }

    /// It may overlook an old proof. Adds the number that it tries to `work`.
    pub fn covering(&mut self, shift: DVec2, margin: f64, work: &mut usize) -> Option<Proof> {
        let sector = nearest_whole(bearing(shift) * SECTORS as f64) as usize;
        let own = sector % SECTORS * IN_A_SECTOR;
        let near = if self.served.is_empty() { 0 } else { 3 * IN_A_SECTOR };
        for step in 0..near + self.proofs.len().min(LATEST) {
            // Its own sector, the next, the one before, and then the latest.
            let index = if step < near {
                let back = if step < 2 * IN_A_SECTOR { 0 } else { near };
                self.served[(own + step).wrapping_sub(back) % (SECTORS * IN_A_SECTOR)] as usize
            } else {
                self.proofs.len() - 1 - (step - near)
            };
            *work += 1;
            if self.proofs[index].covers(shift, margin) {
                if near > 0 {
                    self.served.copy_within(own..own + step.min(IN_A_SECTOR - 1), own + 1);
                    self.served[own] = index as u32;
                }
                return Some(self.proofs[index]);
            }
        }
        None
    }
}

//! A bitmap of the places that are near any of a few circles. When a few bullets are tested against a horde,
//! it rules out most of the horde by position alone, before any grid is built.
//!
//! The bitmap is a grid of 64 by 64 cells that repeats across the plane. Like a Bloom filter, it may pass a
//! place that is not near, but never fails one that is.

use super::bounding_circle::BoundingCircle;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::rounding::round_to_u32;

const SIDE: u32 = u64::BITS;
/// With cells of at least this size, no column or row is too large to round.
const MIN_CELL_SIZE: f64 = 1e-3;

pub(super) struct ProximityMask {
    inverse_cell_size: f64,
    rows: [u64; SIDE as usize],
}

impl ProximityMask {
    /// Marks each position from which a collider within `local_bounds` may touch one of the circles.
    pub fn new(circles: &[BoundingCircle], local_bounds: &Aabb) -> Self {
        let mean_radius = circles.iter().map(|circle| circle.radius).sum::<f64>() / circles.len() as f64;
        let cell_size = (local_bounds.size().max_element() + 2.0 * mean_radius).max(MIN_CELL_SIZE);
        let mut mask = Self { inverse_cell_size: cell_size.recip(), rows: [0; SIDE as usize] };
        for circle in circles {
            let bounds = circle.bounds();
            let first = ((bounds.min - local_bounds.max) * mask.inverse_cell_size).map(f64::round_ties_even);
            let last = ((bounds.max - local_bounds.min) * mask.inverse_cell_size).map(f64::round_ties_even);
            let counts = (last - first + 1.0).min(DVec2::splat(f64::from(SIDE)));
            let columns =
                (u64::MAX >> (SIDE - round_to_u32(counts.x))).rotate_left(round_to_u32(first.x) % SIDE);
            for row in 0..round_to_u32(counts.y) {
                mask.rows[(round_to_u32(first.y).wrapping_add(row) % SIDE) as usize] |= columns;
            }
        }
        mask
    }

    #[inline]
    pub fn may_be_near(&self, position: DVec2) -> bool {
        let cell = position * self.inverse_cell_size;
        self.rows[(round_to_u32(cell.y) % SIDE) as usize] >> (round_to_u32(cell.x) % SIDE) & 1 != 0
    }
}

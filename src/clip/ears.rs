//! The fast path for the triangles of one small ring: ear clipping, by the `earcut` crate.
//!
//! That crate works in plain floats, and may go wrong on a sliver, so its answer is checked. Each ear that it
//! clips takes one point from the ring and leaves a diagonal. So the edges of n - 2 such triangles cancel out
//! to the ring, and if they all run counter-clockwise, they cover each point inside it exactly once.

use earcut::Earcut;

use crate::DVec2;
use crate::geometry::{Side, side};
use crate::memory::{Fallible, check_memory};

/// Ear clipping takes quadratic time or worse, so larger rings are left to the sweep.
const MAX_POINTS: usize = 256;
/// An upper bound on what the crate allocates. `tests/cutting_memory.rs` holds it to this.
const BYTES_PER_POINT: usize = 1024;

/// Three indices for each triangle of a counter-clockwise ring. `None` leaves the ring to the sweep.
pub(super) fn clip_ears(ring: &[DVec2]) -> Fallible<Option<Vec<u32>>> {
    if ring.len() > MAX_POINTS {
        return Ok(None);
    }
    check_memory(ring.len() * BYTES_PER_POINT)?;
    let mut indices = Vec::new();
    Earcut::new().earcut(ring.iter().map(DVec2::to_array), &[], &mut indices);
    let (triangles, _) = indices.as_chunks::<3>();
    let is_counter_clockwise =
        |&[a, b, c]: &[u32; 3]| side(ring[a as usize], ring[b as usize], ring[c as usize]) == Side::Left;
    let is_tiling = triangles.len() + 2 == ring.len() && triangles.iter().all(is_counter_clockwise);
    Ok(is_tiling.then_some(indices))
}

//! Bounds the time and memory of a call to the clipping library, which cannot fail gracefully.
//!
//! Its cost follows the number of segments left once all edges are split where they meet. A scribble of n
//! edges can have n² of those, so they are counted first.

use super::input::IndexedEdges;
use crate::geometry::Segment;
use crate::memory::check_memory;
use crate::{Cause, Error};

/// The most segments in one call, after splitting.
pub(super) const MAX_SEGMENTS: usize = 1_000_000;
/// The most pairs of edges whose boxes may touch. The library tests each pair, so this bounds its time.
const MAX_PAIRS: usize = 50_000_000;
/// Up to this many edges, every pair that is near counts as meeting, which is quicker than testing it.
const FEW_EDGES: usize = 64;

/// Upper bounds on what the libraries allocate. `tests/cutting_memory.rs` holds them to these.
const BYTES_PER_SEGMENT: usize = 128 * size_of::<usize>();
const BYTES_PER_CALL: usize = 32 * 1024;

/// Makes sure that the library can process these edges. Nothing may be allocated between this and that call.
pub(super) fn reserve_for_edges(IndexedEdges { edges, index }: &IndexedEdges) -> Result<(), Error> {
    let mut pairs = 0;
    let mut segments = edges.len();
    for (number, edge) in edges.iter().enumerate() {
        if edges.len() <= FEW_EDGES {
            segments += index.bits(|bands| bands.near(&edge.bounds())).count_ones() as usize;
            continue;
        }
        for other in index.near(|| edge.bounds()) {
            pairs += 1;
            segments += usize::from(other != number && may_split(edge, &edges[other]));
        }
        if pairs > 2 * MAX_PAIRS || segments > MAX_SEGMENTS {
            return Err(Cause::TooIntricateToCut.into());
        }
    }
    reserve_for_segments(segments)
}

/// Makes sure of the memory for this many segments that do not cross.
pub(crate) fn reserve_for_segments(count: usize) -> Result<(), Error> {
    if count > MAX_SEGMENTS {
        return Err(Cause::TooIntricateToCut.into());
    }
    Ok(check_memory(BYTES_PER_CALL + count * BYTES_PER_SEGMENT)?)
}

/// Whether `other` crosses `edge`, or has an end in the middle of it.
fn may_split(edge: &Segment, other: &Segment) -> bool {
    let is_in_middle = |end| end != edge.a && end != edge.b && edge.contains(end);
    edge.crosses(other) || is_in_middle(other.a) || is_in_middle(other.b)
}

//! A fixed number of slots. Pages never move, so the glue can write a position straight to its address.

use super::Body;
use super::paths::PathEnds;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::limits::SLACK;

pub(super) const PAGE_SIZE: usize = 128;
/// How many positions the scan tests in one go, and how many it keeps the results of, as bits.
const BATCH: usize = 16;
const RUN: usize = 64;

/// One value for each slot of a page.
pub(super) type Column = [DVec2; PAGE_SIZE];

pub(super) struct Page {
    /// NaN where a slot is empty, which no comparison lets through.
    pub positions: Box<Column>,
    pub bodies: Vec<Option<Body>>,
    /// Which of the store's lists each slot is on. A slot stays on them when its collider goes.
    pub marks: Box<[u8; PAGE_SIZE]>,
    /// Only in a continuous world.
    pub paths: Option<PathEnds>,
    /// Round the reach of every body that has been here since the page was last empty.
    pub reach: Aabb,
    pub first_slot: usize,
    pub live: usize,
    pub is_static: bool,
}

#[inline(never)]
pub(super) fn empty_column() -> Box<Column> {
    Box::new([DVec2::NAN; PAGE_SIZE])
}

impl Page {
    pub fn new(first_slot: usize, is_static: bool, is_continuous: bool) -> Self {
        Self {
            positions: empty_column(),
            bodies: Vec::with_capacity(PAGE_SIZE),
            marks: Box::new([0; PAGE_SIZE]),
            paths: is_continuous.then(|| PathEnds::new(is_static)),
            reach: Aabb::EMPTY,
            first_slot,
            live: 0,
            is_static,
        }
    }

    /// Appends the slots that `mask` sees and whose boxes touch `bounds`.
    ///
    /// The first pass reads positions alone, against a box widened by the page's largest reach.
    #[inline(never)]
    pub fn scan(&self, bounds: &Aabb, mask: u32, found: &mut Vec<u32>) {
        let window = Aabb { min: bounds.min - self.reach.max, max: bounds.max - self.reach.min };
        let (centre, half) = (window.centre(), window.size() * 0.5 + SLACK);
        for (run, positions) in self.positions.as_chunks::<RUN>().0.iter().enumerate() {
            let used = self.bodies.len().saturating_sub(run * RUN).div_ceil(BATCH);
            let mut level = 0;
            for (batch, positions) in positions.as_chunks::<BATCH>().0.iter().take(used).enumerate() {
                level |= u64::from(level_with(positions, centre.y, half.y)) << (batch * BATCH);
            }
            while level != 0 {
                let index = level.trailing_zeros() as usize % RUN;
                level &= level - 1;
                if (positions[index].x - centre.x).abs() <= half.x
                    && let Some(Some(body)) = self.bodies.get(run * RUN + index)
                    && body.seen_on & mask != 0
                    && body.reach.moved(positions[index]).touches(bounds)
                {
                    found.push(body.id.slot() as u32);
                }
            }
        }
    }
}

/// A bit for each position that is within `half` of `y`. Written out in full, it has no branch to mispredict
/// and no loop for an interpreter to count.
#[inline(always)]
fn level_with(positions: &[DVec2; BATCH], y: f64, half: f64) -> u32 {
    macro_rules! bits {
        ($($index:literal)*) => { $(u32::from((positions[$index].y - y).abs() <= half) << $index)|* };
    }
    bits!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

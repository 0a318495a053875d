//! A fixed number of slots. Pages never move, so the glue can write a position straight to its address.

use super::Body;
use super::paths::PathEnds;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::limits::SLACK;

pub(super) const PAGE_SIZE: usize = 128;
/// How many positions the scan tests in one go.
const BATCH: usize = 16;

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
            paths: is_continuous.then(PathEnds::new),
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
        let batches = self.positions.as_chunks::<BATCH>().0.iter().take(self.bodies.len().div_ceil(BATCH));
        for (batch, positions) in batches.enumerate() {
            let mut within = 0_u32;
            for (index, position) in positions.iter().enumerate() {
                if (position.y - centre.y).abs() <= half.y && (position.x - centre.x).abs() <= half.x {
                    within |= 1 << index;
                }
            }
            while within != 0 {
                let row = (batch * BATCH + within.trailing_zeros() as usize) % PAGE_SIZE;
                within &= within - 1;
                if let Some(Some(body)) = self.bodies.get(row)
                    && body.seen_on & mask != 0
                    && body.reach.moved(self.positions[row]).touches(bounds)
                {
                    found.push((self.first_slot + row) as u32);
                }
            }
        }
    }
}

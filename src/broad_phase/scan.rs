//! Finding colliders with no index, a page at a time. For a few hundred, or for one search a frame, nothing
//! is quicker.

use crate::geometry::Aabb;
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::store::{PAGE_SIZE, Page};
use crate::{ColliderId, DVec2};

/// How many positions are tested in one go.
const BATCH: usize = 16;
/// How many results are kept as bits before they are looked into.
const RUN: usize = 64;

/// Appends the colliders that `mask` sees and whose boxes touch `bounds`, and works out their poses.
///
/// The first pass reads positions alone, against a box widened by the page's largest reach.
pub(super) fn scan(page: &mut Page, bounds: &Aabb, mask: u32, found: &mut Vec<ColliderId>) -> Fallible {
    let window = Aabb { min: bounds.min - page.reach.max, max: bounds.max - page.reach.min };
    let (centre, half) = (window.centre(), window.size() * 0.5 + MARGIN);
    for run in 0..page.slots.len().min(PAGE_SIZE).div_ceil(RUN) {
        let used = (page.slots.len() - run * RUN).div_ceil(BATCH);
        let (positions, mut level) = (&page.columns.positions.as_chunks::<RUN>().0[run], 0);
        for (batch, positions) in positions.as_chunks::<BATCH>().0.iter().take(used).enumerate() {
            level |= u64::from(level_with(positions, centre.y, half.y)) << (batch * BATCH);
        }
        let mut near = 0;
        while level != 0 {
            let bit = level.trailing_zeros() as usize % RUN;
            near |= u64::from((positions[bit].x - centre.x).abs() <= half.x) << bit;
            level &= level - 1;
        }
        while near != 0 {
            let row = (run * RUN + near.trailing_zeros() as usize) % PAGE_SIZE;
            near &= near - 1;
            let position = page.columns.positions[row];
            if page.columns.active_layers[row] & mask == 0 {
                continue;
            }
            if page.may_be_stale && !refresh_if_near(page, row, bounds)? {
                continue;
            }
            if let Some(body) =
                page.body(row).filter(|body| body.posed.local_bounds.translated(position).touches(bounds))
            {
                found.try_push(body.id)?;
            }
        }
    }
    Ok(())
}

/// False for a collider whose pose is left as written, since no turn could bring it to the box.
fn refresh_if_near(page: &mut Page, row: usize, bounds: &Aabb) -> Fallible<bool> {
    let Some(body) = page.body(row).filter(|body| page.is_stale(row, &body.posed.basis)) else {
        return Ok(true);
    };
    let (position, scale) = (page.columns.positions[row], page.columns.scales[row].abs().max_element());
    let gap = bounds.closest_to(position).distance_squared(position);
    if body.posed.max_radius(scale).is_some_and(|max_radius| gap > max_radius * max_radius) {
        return Ok(false);
    }
    page.refresh(row).map(|()| true)
}

/// A bit for each position that is within `half` of `y`. Written out in full, it has no branch to mispredict
/// and no loop for an interpreter to count.
#[inline]
fn level_with(positions: &[DVec2; BATCH], y: f64, half: f64) -> u32 {
    macro_rules! bits {
        ($($index:literal)*) => { $(u32::from((positions[$index].y - y).abs() <= half) << $index)|* };
    }
    bits!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

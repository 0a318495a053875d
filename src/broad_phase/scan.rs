//! Finds the colliders near a box by a linear scan of a page. For a few hundred colliders, or for one query a
//! frame, no index is quicker.
//!
//! The scan filters in three steps: by y, by x, and by the collider's own box. The first two read only the
//! column of positions, and collect their results as bits, so they have no branch to mispredict.

use glam::DVec4;

use super::bits::set_bits;
use crate::geometry::Aabb;
use crate::geometry::tolerance::MARGIN;
use crate::memory::{Fallible, TryGrow};
use crate::store::{PAGE_SIZE, Page};
use crate::{ColliderId, DVec2};

/// How many rows share one word of result bits.
const ROWS_PER_WORD: usize = u64::BITS as usize;
/// Rows are tested in blocks of this many. Unused rows hold NaN, which passes no test.
const ROWS_PER_BLOCK: usize = 8;

/// Appends the colliders on the layers of `mask` whose boxes touch `bounds`, and refreshes their poses.
pub(super) fn scan(page: &mut Page, bounds: &Aabb, mask: u32, found: &mut Vec<ColliderId>) -> Fallible {
    // No collider of this page touches `bounds` from a position outside this window.
    let window = Aabb { min: bounds.min - page.local_bounds.max, max: bounds.max - page.local_bounds.min };
    let centre = window.centre();
    let half = window.size() * 0.5 + MARGIN;
    for word in 0..page.slots.len().min(PAGE_SIZE).div_ceil(ROWS_PER_WORD) {
        let first_row = word * ROWS_PER_WORD;
        let used_blocks = (page.slots.len() - first_row).div_ceil(ROWS_PER_BLOCK);
        let positions = &page.columns.positions.as_chunks::<ROWS_PER_WORD>().0[word];
        let mut near_in_y = 0_u64;
        for (index, block) in positions.as_chunks::<ROWS_PER_BLOCK>().0.iter().take(used_blocks).enumerate() {
            near_in_y |= u64::from(rows_near_in_y(block, centre.y, half.y)) << (index * ROWS_PER_BLOCK);
        }
        let mut near = 0_u64;
        for bit in set_bits(near_in_y) {
            near |= u64::from((positions[bit].x - centre.x).abs() <= half.x) << bit;
        }
        for row in set_bits(near).map(|bit| first_row + bit) {
            if page.columns.active_layers[row] & mask == 0 {
                continue;
            }
            if page.may_be_stale && !refresh_if_near(page, row, bounds)? {
                continue;
            }
            if let Some(body) = page.body(row)
                && body.posed.local_bounds.translated(page.columns.positions[row]).touches(bounds)
            {
                found.try_push(body.id)?;
            }
        }
    }
    Ok(())
}

/// A bit for each position whose y is within `max_distance` of `y`.
#[inline]
fn rows_near_in_y(positions: &[DVec2; ROWS_PER_BLOCK], y: f64, max_distance: f64) -> u32 {
    let [a, b, c, d, e, f, g, h] = positions;
    let limit = DVec4::splat(max_distance);
    let first = (DVec4::new(a.y, b.y, c.y, d.y) - y).abs().cmple(limit);
    let second = (DVec4::new(e.y, f.y, g.y, h.y) - y).abs().cmple(limit);
    first.bitmask() | second.bitmask() << 4
}

/// Refreshes a stale pose, unless the collider could not reach `bounds` at any rotation. Returns whether the
/// pose is now up to date.
fn refresh_if_near(page: &mut Page, row: usize, bounds: &Aabb) -> Fallible<bool> {
    let Some(body) = page.body(row).filter(|body| page.is_stale(row, &body.posed.basis)) else {
        return Ok(true);
    };
    let position = page.columns.positions[row];
    let scale = page.columns.scales[row].abs().max_element();
    let distance_squared = bounds.closest_to(position).distance_squared(position);
    if body.posed.max_radius(scale).is_some_and(|radius| distance_squared > radius * radius) {
        return Ok(false);
    }
    page.refresh(row)?;
    Ok(true)
}

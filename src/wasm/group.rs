//! Exports that act on every member of a group.
//!
//! A group needs no freeing, so the wasm keeps nothing of it between calls. For each call, js-glue/group.ts
//! copies two blocks into the inbox: a pair of numbers for each member, and then each member's slot.

use glam::{DMat4, DVec4};
use wasm_bindgen::prelude::wasm_bindgen;

use super::exchange::{Exchange, call, to_u32};
use super::motion::read_move_options;
use crate::DVec2;
use crate::limits::MAX_COORDINATE;

/// Splits the inbox into the members' slots and their pairs. The slot of a removed member holds no collider.
pub(super) fn group_in(
    inbox: &mut [f64],
    count: u32,
) -> (impl ExactSizeIterator<Item = usize> + Clone, &mut [[f64; 2]]) {
    let (pairs, slots) = inbox[..3 * count as usize].split_at_mut(2 * count as usize);
    (slots.iter().map(|&slot| to_u32(slot) as usize), pairs.as_chunks_mut().0)
}

/// The inbox has the new positions of a group. Returns whether they are all within the limits, and allows
/// direct writes if so many moves are cheaper that way.
#[wasm_bindgen]
pub fn world_begin_moves(world: u32, count: u32) -> i32 {
    call(|Exchange { worlds, inbox, .. }| {
        worlds.get(world)?.broad_phase.expect_moves(count as usize);
        Ok(are_in_range(&inbox[..2 * count as usize]))
    })
}

fn are_in_range(numbers: &[f64]) -> bool {
    let each_in_range = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= MAX_COORDINATE);
    // One test of a block's sum nearly always vouches for all of its numbers, and a NaN fails it too.
    let (blocks, rest) = numbers.as_chunks::<16>();
    let sum = |block| (DMat4::from_cols_array(block).abs() * DVec4::ONE).element_sum();
    blocks.iter().all(|block| sum(block) <= MAX_COORDINATE || each_in_range(block)) && each_in_range(rest)
}

/// Slides each member by its pair. The group follows the slots of `ignored_count` ignored colliders in the
/// inbox.
#[wasm_bindgen]
pub fn group_slide(world: u32, count: u32, ignored_count: u32, given: u32) -> i32 {
    call(|Exchange { worlds, inbox, options, .. }| {
        let world = worlds.get(world)?;
        let (filter, mut reader) = options.filter_and_reader(world, inbox, given)?;
        let options = read_move_options(filter, &mut reader);
        let (slots, pairs) = group_in(&mut inbox[ignored_count as usize..], count);
        world.slide_slots(slots.zip(pairs.iter().copied().map(DVec2::from_array)), &options)
    })
}

//! What passes between the glue and the game's wasm file: numbers, and nothing else.
//!
//! Lists go in through the inbox and come back through the reply. Worlds and shared shapes are named by
//! handles, and colliders by slots. An export gives a status: its result, which is 0 or more, or -1 with the
//! error in the reply. If memory has grown or the reply has moved, the result `n` is given as `-2 - n`, so
//! that the glue need look for those only when a status is negative.

use std::cell::Cell;

use wasm_bindgen::prelude::wasm_bindgen;

use super::handles::Handles;
use super::reply::{ALWAYS_ROOM, Reply, address};
use crate::limits::MAX_COORDINATE;
use crate::memory::{TryGrow, try_collect};
use crate::store::removed;
use crate::{Cause, ColliderId, DVec2, Error, Filter, Shape, Snapshot, World};

pub(super) type Status = Result<usize, Error>;

#[derive(Default)]
pub(super) struct State {
    pub worlds: Handles<Box<World>>,
    pub shapes: Shapes,
    pub snapshots: Handles<Snapshot>,
    /// Never shortened, so the glue asks for room only when it needs more.
    pub inbox: Vec<f64>,
    pub reply: Reply,
    ignored: Vec<ColliderId>,
    /// The size of memory and the reply's address, as the glue knows them.
    known: (usize, usize),
}

#[derive(Default)]
pub(super) struct Shapes {
    pub shared: Handles<Shape>,
    /// The shapes that are being read. A compound or a tile map takes the last few and leaves itself.
    pub drafts: Vec<Shape>,
}

impl Shapes {
    /// A shared shape, or for a handle of -1 the one just read.
    pub fn take(&mut self, handle: i32) -> Result<Shape, Error> {
        if handle < 0 {
            self.drafts.pop().ok_or_else(|| Cause::NoParts.into())
        } else {
            self.shared.get(handle as u32).cloned()
        }
    }
}

thread_local! {
    /// Empty while an export runs, and before the first.
    static STATE: Cell<Option<Box<State>>> = const { Cell::new(None) };
}

/// The job is inlined, so that no export needs a closure in memory.
#[inline]
pub(super) fn call(job: impl FnOnce(&mut State) -> Status) -> i32 {
    let mut state = begin();
    let status = job(&mut state);
    end(state, status)
}

#[inline]
fn begin() -> Box<State> {
    STATE.take().unwrap_or_else(first_state)
}

#[cold]
fn first_state() -> Box<State> {
    Box::default()
}

fn end(state: Box<State>, status: Status) -> i32 {
    end_inline(state, status)
}

#[inline]
fn end_inline(mut state: Box<State>, status: Status) -> i32 {
    let status = match status {
        Ok(result) => {
            let now = (std::arch::wasm32::memory_size::<0>(), state.reply.numbers.as_ptr().addr());
            if std::mem::replace(&mut state.known, now) == now { result as i32 } else { -2 - result as i32 }
        }
        Err(error) => state.reply.put_error(error),
    };
    state.reply.len = 0;
    put_back(state);
    status
}

#[inline]
fn put_back(state: Box<State>) {
    // There is none to drop, and this way no code is made for that.
    std::mem::forget(STATE.replace(Some(state)));
}

#[inline]
pub(super) fn on_world(world: u32, job: impl FnOnce(&mut World, &mut Reply) -> Status) -> i32 {
    call(|state| job(state.worlds.get(world)?, &mut state.reply))
}

/// `mask` is -1 for none. The slots of the `ignored` colliders are in the inbox.
#[inline]
pub(super) fn filtered(
    world: u32,
    mask: f64,
    ignored: u32,
    job: impl FnOnce(&mut World, Filter, &mut Reply) -> Status,
) -> i32 {
    // A frame may make hundreds of these calls.
    let mut state = begin();
    let status = state.filtered(world, mask, ignored, job);
    end_inline(state, status)
}

impl State {
    #[inline]
    pub fn filtered(
        &mut self,
        world: u32,
        mask: f64,
        ignored: u32,
        job: impl FnOnce(&mut World, Filter, &mut Reply) -> Status,
    ) -> Status {
        let Self { worlds, inbox, reply, ignored: ids, .. } = self;
        let world = worlds.get(world)?;
        ids.clear();
        if ignored > 0 {
            read_ids(world, inbox, ignored, ids)?;
        }
        job(world, Filter::new((mask >= 0.0).then_some(whole(mask)), ids), reply)
    }
}

fn read_ids(world: &World, inbox: &[f64], count: u32, ids: &mut Vec<ColliderId>) -> Result<(), Error> {
    inbox.iter().take(count as usize).try_for_each(|&slot| Ok(ids.try_push(id_in(world, whole(slot))?)?))
}

/// The low 32 bits of a whole number, signed or not.
pub(super) use crate::geometry::rounding::round_to_u32 as whole;

pub(super) fn id_in(world: &World, slot: u32) -> Result<ColliderId, Error> {
    world.broad_phase.store.get(slot as usize).map(|(body, _)| body.id).ok_or_else(removed)
}

/// The same, for a question: the pose that the glue has written is worked out first.
pub(super) fn posed_id_in(world: &mut World, slot: u32) -> Result<ColliderId, Error> {
    world.broad_phase.store.refresh(slot as usize)?;
    world.broad_phase.store.get(slot as usize).map(|(body, _)| body.id).ok_or_else(removed)
}

pub(super) fn points_in(numbers: &[f64]) -> Result<Vec<DVec2>, Error> {
    Ok(try_collect(numbers.as_chunks().0.iter().copied().map(DVec2::from_array))?)
}

/// The crate's version as one number, by which the glue knows that the file is its own.
#[wasm_bindgen]
pub fn version() -> u32 {
    const fn number(digits: &str) -> u32 {
        if let Ok(number) = u32::from_str_radix(digits, 10) { number } else { 0 }
    }
    const {
        (number(env!("CARGO_PKG_VERSION_MAJOR")) * 1000 + number(env!("CARGO_PKG_VERSION_MINOR"))) * 1000
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    }
}

/// The first call. Replies with the address of a gate that is always shut: see `world_new`.
#[wasm_bindgen]
pub fn exchange_open() -> i32 {
    static SHUT: f64 = 0.0;
    call(|state| {
        state.reply.numbers.try_resize(ALWAYS_ROOM, 0.0)?;
        Ok(state.reply.put([address(&SHUT)]).map(|()| 0)?)
    })
}

/// Where the reply is.
#[wasm_bindgen]
pub fn reply_address() -> u32 {
    let state = begin();
    let address = state.reply.numbers.as_ptr().expose_provenance();
    put_back(state);
    address as u32
}

/// Makes room in the inbox for `len` numbers. Replies with its address.
#[wasm_bindgen]
pub fn inbox_reserve(len: u32) -> i32 {
    call(|State { inbox, reply, .. }| {
        inbox.try_resize(inbox.len().max(len as usize), 0.0)?;
        Ok(reply.put([address(inbox.as_mut_ptr())]).map(|()| 0)?)
    })
}

/// Whether every number is a coordinate within the limits.
pub(super) fn are_in_range(numbers: &[f64]) -> bool {
    let each_in_range = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= MAX_COORDINATE);
    // A sum takes fewer instructions than a test of each, and a NaN spoils it just the same.
    let (batches, rest) = numbers.as_chunks::<16>();
    macro_rules! sum {
        ($batch:ident: $($index:literal)*) => { $batch[0].abs() $(+ $batch[$index].abs())* };
    }
    let sum = |batch: &[f64; 16]| sum!(batch: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    batches.iter().all(|batch| sum(batch) <= MAX_COORDINATE || each_in_range(batch)) && each_in_range(rest)
}

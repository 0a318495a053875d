//! The calling convention between the glue and the wasm, which pass each other nothing but numbers.
//!
//! Lists go in through a buffer called the inbox, and come back through one called the reply. Worlds, shared
//! shapes and snapshots are named by handles, and colliders by their slots.
//!
//! Every export that can fail returns a status: its result, which is 0 or more, or -1 with the error in the
//! reply. If memory has grown or the reply has moved, the result `n` is returned as `-2 - n`. So the glue has
//! to renew its views of memory only after a negative status. js-glue/runtime.ts is the other side.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use super::handles::Handles;
use super::options::OptionsRecord;
use super::reply::{Reply, address};
use crate::memory::{TryGrow, try_collect};
use crate::{Cause, ColliderId, DVec2, Error, Shape, Snapshot, World};

/// Everything that lives between calls.
pub(super) struct Exchange {
    pub worlds: Handles<Box<World>>,
    pub shapes: ShapeRegistry,
    pub snapshots: Handles<Snapshot>,
    /// It is never shortened, so the glue asks for room only when it needs more than before.
    pub inbox: Vec<f64>,
    pub options: OptionsRecord,
    pub reply: Reply,
    /// The size of memory and the reply's address, as the glue last saw them.
    layout_seen: (usize, usize),
}

pub(super) struct ShapeRegistry {
    /// The shapes of `world.shape()`.
    pub shared: Handles<Shape>,
    /// A stack of the shapes that are being built. A compound or a tile map pops its parts and pushes itself.
    pub pending: Vec<Shape>,
}

impl ShapeRegistry {
    /// A shared shape, or for a handle of -1 the shape that was built last.
    pub fn take(&mut self, handle: i32) -> Result<Shape, Error> {
        match u32::try_from(handle) {
            Ok(handle) => self.shared.get(handle).cloned(),
            Err(_) => self.pending.pop().ok_or_else(|| Cause::NoParts.into()),
        }
    }
}

thread_local! {
    static EXCHANGE: RefCell<Exchange> = const {
        RefCell::new(Exchange {
            worlds: Handles::new(),
            shapes: ShapeRegistry { shared: Handles::new(), pending: Vec::new() },
            snapshots: Handles::new(),
            inbox: Vec::new(),
            options: OptionsRecord::new(),
            reply: Reply::new(),
            layout_seen: (0, 0),
        })
    };
}

/// A result that fits in a status.
pub(super) trait IntoStatus {
    fn into_status(self) -> i32;
}

impl IntoStatus for () {
    fn into_status(self) -> i32 {
        0
    }
}

impl IntoStatus for bool {
    fn into_status(self) -> i32 {
        i32::from(self)
    }
}

impl IntoStatus for usize {
    fn into_status(self) -> i32 {
        self as i32
    }
}

/// Runs the body of an export, and gives its status.
pub(super) fn call<T: IntoStatus>(body: impl FnOnce(&mut Exchange) -> Result<T, Error>) -> i32 {
    EXCHANGE.with_borrow_mut(|exchange| {
        exchange.reply.clear();
        match body(exchange).map(T::into_status) {
            Ok(value) if exchange.layout() == exchange.layout_seen => value,
            result => exchange.negative_status(result),
        }
    })
}

/// Runs the body of an export that needs one world and the reply.
pub(super) fn on_world<T: IntoStatus>(
    world: u32,
    body: impl FnOnce(&mut World, &mut Reply) -> Result<T, Error>,
) -> i32 {
    call(|exchange| body(exchange.worlds.get(world)?, &mut exchange.reply))
}

impl Exchange {
    #[inline]
    fn layout(&self) -> (usize, usize) {
        (std::arch::wasm32::memory_size::<0>(), self.reply.address())
    }

    /// The status of a call that failed, or after which the glue must renew its views of memory.
    fn negative_status(&mut self, result: Result<i32, Error>) -> i32 {
        self.layout_seen = self.layout();
        match result {
            Ok(value) => -2 - value,
            Err(error) => {
                self.reply.put_error(error);
                -1
            }
        }
    }
}

/// The low 32 bits of a whole number from the glue, which may be signed.
pub(super) use crate::geometry::rounding::round_to_u32 as to_u32;

/// The collider in a slot.
#[inline]
pub(super) fn id_in(world: &World, slot: u32) -> Result<ColliderId, Error> {
    world.broad_phase.store.get(slot as usize).map(|(body, _)| body.id).ok_or_else(|| Cause::Removed.into())
}

/// The collider in a slot, with any rotation and scale that the glue has written applied to its shape.
#[inline]
pub(super) fn refreshed_id_in(world: &mut World, slot: u32) -> Result<ColliderId, Error> {
    world.broad_phase.store.refresh(slot as usize)?;
    id_in(world, slot)
}

/// Reads `x, y` pairs.
pub(super) fn points_in(numbers: &[f64]) -> Result<Vec<DVec2>, Error> {
    Ok(try_collect(numbers.as_chunks().0.iter().copied().map(DVec2::from_array))?)
}

/// The crate's version as one number, by which the glue knows that the file is its own.
#[wasm_bindgen]
pub fn version() -> u32 {
    let parts =
        [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
    parts.iter().fold(0, |version, part| version * 1000 + part.parse().unwrap_or(0))
}

/// The first call. Replies with the address of the options record, and then that of a direct-write limit
/// which is always 0, for static and removed colliders: see `world_new`.
#[wasm_bindgen]
pub fn exchange_open() -> i32 {
    static NO_DIRECT_WRITES: f64 = 0.0;
    call(|Exchange { options, reply, .. }| {
        reply.reserve_minimum()?;
        Ok(reply.put([address(options.values.as_mut_ptr()), address(&NO_DIRECT_WRITES)])?)
    })
}

/// Where the reply is.
#[wasm_bindgen]
pub fn reply_address() -> u32 {
    EXCHANGE.with_borrow(|exchange| exchange.reply.address() as u32)
}

/// Makes room in the inbox for `len` numbers. Replies with its address.
#[wasm_bindgen]
pub fn inbox_reserve(len: u32) -> i32 {
    call(|Exchange { inbox, reply, .. }| {
        inbox.try_resize(inbox.len().max(len as usize), 0.0)?;
        Ok(reply.put([address(inbox.as_mut_ptr())])?)
    })
}

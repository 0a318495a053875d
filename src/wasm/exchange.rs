//! What passes between the glue and the game's wasm file: numbers, and nothing else.
//!
//! Lists go in through `input` and come back through `reply`. An export gives the length of its reply, or
//! -1 with the error in the reply. Worlds and shared shapes are named by handles, and colliders by slots.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::limits::MAX_COORDINATE;
use crate::{Cause, ColliderId, DVec2, Error, Impact, Shape, World};

/// Values under small numbers, which are used again once they are given back.
pub(super) struct Handles<T> {
    values: Vec<Option<T>>,
    vacant: Vec<u32>,
}

impl<T> Handles<T> {
    const EMPTY: Self = Self { values: Vec::new(), vacant: Vec::new() };

    pub fn insert(&mut self, value: T) -> usize {
        let handle = self.vacant.pop().map_or(self.values.len(), |handle| handle as usize);
        if handle == self.values.len() {
            self.values.push(None);
        }
        self.values[handle] = Some(value);
        handle
    }

    #[inline]
    pub fn get(&mut self, handle: u32) -> Result<&mut T, Error> {
        self.values
            .get_mut(handle as usize)
            .and_then(Option::as_mut)
            .ok_or_else(|| Error::from(Cause::Removed))
    }

    pub fn remove(&mut self, handle: u32) {
        if self.values.get_mut(handle as usize).and_then(Option::take).is_some() {
            self.vacant.push(handle);
        }
    }
}

pub(super) struct Exchange {
    /// Never shortened, so that a group's move does not clear it in every frame.
    inbox: Vec<f64>,
    input_len: usize,
    pub reply: Vec<f64>,
    /// The parts of the shape that is being read.
    pub draft: Vec<Shape>,
}

impl Exchange {
    pub fn input(&self) -> &[f64] {
        &self.inbox[..self.input_len]
    }

    #[inline(never)]
    pub fn take_draft(&mut self) -> Result<Shape, Error> {
        match self.draft.len() {
            1 => self.draft.pop().ok_or_else(|| Error::from(Cause::NoParts)),
            _ => Shape::compound(std::mem::take(&mut self.draft)),
        }
    }

    pub fn reserve(&mut self, numbers: usize) -> Result<(), Error> {
        self.reply.try_reserve(numbers).map_err(|_| Cause::OutOfMemory.into())
    }

    #[inline(never)]
    pub fn put(&mut self, number: f64) {
        // Adding 0 turns -0, which a game would see in its logs and tests, into 0.
        self.reply.push(number + 0.0);
    }

    #[inline(never)]
    pub fn put_point(&mut self, point: DVec2) {
        self.put(point.x);
        self.put(point.y);
    }

    pub fn put_id(&mut self, id: ColliderId) {
        self.put(f64::from(id.slot() as u32));
    }

    #[inline(never)]
    pub fn put_ids(&mut self, ids: Vec<ColliderId>) {
        ids.into_iter().for_each(|id| self.put_id(id));
    }

    #[inline(never)]
    pub fn put_impact(&mut self, found: Option<(ColliderId, Impact)>) {
        if let Some((id, impact)) = found {
            self.put_id(id);
            self.put(impact.time);
            self.put_point(impact.point);
            self.put_point(impact.normal);
        }
    }

    /// The error's row in `messages.json`, and then the numbers that fill it.
    #[cold]
    fn put_error(&mut self, error: Error) {
        let (row, numbers) = error.cause().message();
        self.reply.clear();
        self.put(row as f64);
        numbers.iter().for_each(|&number| self.put(number));
    }
}

pub(super) struct State {
    pub worlds: Handles<Box<World>>,
    pub shapes: Handles<Shape>,
    pub exchange: Exchange,
}

thread_local! {
    static STATE: RefCell<State> = const {
        let exchange = Exchange { inbox: Vec::new(), input_len: 0, reply: Vec::new(), draft: Vec::new() };
        RefCell::new(State { worlds: Handles::EMPTY, shapes: Handles::EMPTY, exchange })
    };
}

pub(super) fn address_of<T>(pointer: *const T) -> f64 {
    pointer.expose_provenance() as f64
}

#[inline(never)]
pub(super) fn call(job: &dyn Fn(&mut State) -> Result<(), Error>) -> i32 {
    STATE.with_borrow_mut(|state| {
        state.exchange.reply.clear();
        match job(state) {
            Ok(()) => state.exchange.reply.len() as i32,
            Err(error) => {
                state.exchange.put_error(error);
                -1
            }
        }
    })
}

#[inline]
pub(super) fn on_world(world: u32, job: impl Fn(&mut World, &mut Exchange) -> Result<(), Error>) -> i32 {
    call(&|state| job(state.worlds.get(world)?, &mut state.exchange))
}

#[inline(never)]
pub(super) fn id_in(world: &World, slot: u32) -> Result<ColliderId, Error> {
    world.in_slot(slot as usize).map(|(body, _)| body.id).ok_or_else(|| Error::from(Cause::Removed))
}

#[inline(never)]
pub(super) fn points_in(numbers: &[f64]) -> Vec<DVec2> {
    numbers.as_chunks().0.iter().copied().map(DVec2::from_array).collect()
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

/// The address of the last reply.
#[wasm_bindgen]
pub fn reply_address() -> u32 {
    STATE.with_borrow(|state| state.exchange.reply.as_ptr().expose_provenance() as u32)
}

/// Makes room for an input of `len` numbers. Replies with its address.
#[wasm_bindgen]
pub fn input_reserve(len: u32) -> i32 {
    call(&|State { exchange, .. }| {
        let len = len as usize;
        if len > exchange.inbox.len() {
            exchange
                .inbox
                .try_reserve_exact(len - exchange.inbox.len())
                .map_err(|_| Error::from(Cause::OutOfMemory))?;
            exchange.inbox.resize(len, 0.0);
        }
        exchange.input_len = len;
        let address = address_of(exchange.inbox.as_mut_ptr());
        exchange.put(address);
        Ok(())
    })
}

/// Whether every number of the input is a coordinate within the limits.
#[wasm_bindgen]
pub fn input_in_range() -> bool {
    let each_in_range = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= MAX_COORDINATE);
    STATE.with_borrow(|state| {
        // A sum takes fewer instructions than a test of each, and a NaN spoils it just the same.
        let (batches, rest) = state.exchange.input().as_chunks::<16>();
        macro_rules! sum {
($batch:ident: $($index:literal)*) => { $batch[0].abs() $(+ $batch[$index].abs())* };
}
        let sum = |batch: &[f64; 16]| sum!(batch: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        batches.iter().all(|batch| sum(batch) <= MAX_COORDINATE || each_in_range(batch))
            && each_in_range(rest)
    })
}

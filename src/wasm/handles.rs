//! A slab: values under small integer handles, which are reused once they are freed. The `slab` crate cannot
//! report a failed allocation.

use crate::memory::{Fallible, TryGrow};
use crate::{Cause, Error};

pub(super) struct Handles<T> {
    values: Vec<Option<T>>,
    /// The free handles. It has room for every handle, so that freeing one cannot fail.
    vacant: Vec<u32>,
}

impl<T> Handles<T> {
    pub const fn new() -> Self {
        Self { values: Vec::new(), vacant: Vec::new() }
    }

    pub fn insert(&mut self, value: T) -> Fallible<usize> {
        if let Some(handle) = self.vacant.pop() {
            self.values[handle as usize] = Some(value);
            return Ok(handle as usize);
        }
        self.vacant.try_grow(self.values.len() + 1)?;
        self.values.try_push(Some(value))?;
        Ok(self.values.len() - 1)
    }

    pub fn get(&mut self, handle: u32) -> Result<&mut T, Error> {
        self.values.get_mut(handle as usize).and_then(Option::as_mut).ok_or_else(|| Cause::Removed.into())
    }

    pub fn remove(&mut self, handle: u32) {
        if self.values.get_mut(handle as usize).and_then(Option::take).is_some() {
            self.vacant.push(handle);
        }
    }
}

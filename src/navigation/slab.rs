//! A list whose items keep their indices while others are removed. Removed places are used again.

use std::ops::{Index, IndexMut};

use crate::memory::{Fallible, TryGrow};

/// The index of no item.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Slab<T> {
    /// A vacant place holds the default value.
    items: Vec<T>,
    vacant: Vec<u32>,
}

impl<T: Default> Slab<T> {
    /// Every index is below this.
    pub fn index_limit(&self) -> usize {
        self.items.len()
    }

    pub fn len(&self) -> usize {
        self.items.len() - self.vacant.len()
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.items.get(index as usize)
    }

    pub fn insert(&mut self, item: T) -> Fallible<u32> {
        if let Some(index) = self.vacant.pop() {
            self[index] = item;
            return Ok(index);
        }
        self.items.try_push(item)?;
        Ok(self.items.len() as u32 - 1)
    }

    pub fn remove(&mut self, index: u32) -> Fallible<T> {
        self.vacant.try_push(index)?;
        Ok(std::mem::take(&mut self[index]))
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}

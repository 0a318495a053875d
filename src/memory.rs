//! Allocation that can fail. In WebAssembly a failed `push` or `Box::new` is a trap that ends every world, so
//! the core grows its memory through this module alone.

// A native world may be sent to another thread. WebAssembly has one thread, and needs no atomics.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use std::sync::{Arc as Shared, OnceLock as Once, Weak};
#[cfg(target_arch = "wasm32")]
pub(crate) use std::{cell::OnceCell as Once, rc::Rc as Shared, rc::Weak};

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

pub(crate) type Fallible<T = ()> = Result<T, OutOfMemory>;

/// `Vec`'s ways to grow, which report a lack of memory where its own would trap.
pub(crate) trait TryGrow<T> {
    /// Reserves room, so that the next `additional` pushes cannot fail.
    fn try_grow(&mut self, additional: usize) -> Fallible;
    fn try_push(&mut self, item: T) -> Fallible;
    fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Fallible;
    fn try_resize(&mut self, len: usize, value: T) -> Fallible
    where
        T: Clone;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_grow(&mut self, additional: usize) -> Fallible {
        if self.capacity() - self.len() >= additional { Ok(()) } else { grow(self, additional) }
    }

    #[inline]
    fn try_push(&mut self, item: T) -> Fallible {
        self.try_grow(1)?;
        self.push(item);
        Ok(())
    }

    fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Fallible {
        let items = items.into_iter();
        self.try_grow(items.size_hint().0)?;
        for item in items {
            self.try_push(item)?;
        }
        Ok(())
    }

    fn try_resize(&mut self, len: usize, value: T) -> Fallible
    where
        T: Clone,
    {
        self.try_grow(len.saturating_sub(self.len()))?;
        self.resize(len, value);
        Ok(())
    }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, additional: usize) -> Fallible {
    list.try_reserve(additional).map_err(|_| OutOfMemory)
}

/// An empty list with room for exactly this many items, for data that is kept and never grows.
pub(crate) fn try_with_capacity<T>(capacity: usize) -> Fallible<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(capacity).map_err(|_| OutOfMemory)?;
    Ok(list)
}

pub(crate) fn try_collect<T>(items: impl IntoIterator<Item = T>) -> Fallible<Vec<T>> {
    let mut list = Vec::new();
    list.try_extend(items)?;
    Ok(list)
}

pub(crate) fn try_extend_from_slice<T: Clone>(list: &mut Vec<T>, items: &[T]) -> Fallible {
    list.try_grow(items.len())?;
    list.extend_from_slice(items);
    Ok(())
}

pub(crate) fn try_to_vec<T: Clone>(items: &[T]) -> Fallible<Vec<T>> {
    let mut copy = Vec::new();
    try_extend_from_slice(&mut copy, items)?;
    Ok(copy)
}

/// Allocates `bytes` in one piece and frees them, so that the next allocations, of up to that much in all,
/// cannot fail. It guards `Box::new` and libraries, which have no fallible form.
pub(crate) fn check_memory(bytes: usize) -> Fallible {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes);
    std::hint::black_box(&probe);
    reserved.map_err(|_| OutOfMemory)
}

pub(crate) fn try_box<T>(value: T) -> Fallible<Box<T>> {
    check_memory(size_of::<T>())?;
    Ok(Box::new(value))
}

/// Boxes a copy of a large value, without passing it on the stack.
pub(crate) fn try_copy_box<T: Copy>(value: &T) -> Fallible<Box<T>> {
    check_memory(size_of::<T>())?;
    Ok(Box::new(*value))
}

pub(crate) fn try_share<T>(value: T) -> Fallible<Shared<T>> {
    // The extra words are for the two reference counts and their padding.
    check_memory(size_of::<T>() + 4 * size_of::<usize>())?;
    Ok(Shared::new(value))
}

/// For a search whose visitor stops it early only when a list cannot grow: turns "was stopped" into the
/// error.
pub(crate) fn out_of_memory_if(was_stopped: bool) -> Fallible {
    if was_stopped { Err(OutOfMemory) } else { Ok(()) }
}

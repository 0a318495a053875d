//! The priority queue of corners that A* and Dijkstra's algorithm use.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::memory::{Fallible, OutOfMemory};

#[derive(Clone, Copy)]
pub(super) struct QueuedCorner {
    pub priority: f64,
    pub corner: u32,
    /// Breaks ties, which the corner's index must not do.
    sequence: u32,
}

impl Ord for QueuedCorner {
    /// The least priority is the greatest entry. The bits of floats that are not negative sort as they do.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.priority.to_bits(), other.sequence).cmp(&(self.priority.to_bits(), self.sequence))
    }
}

impl PartialOrd for QueuedCorner {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for QueuedCorner {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for QueuedCorner {}

#[derive(Default)]
pub(super) struct CornerQueue {
    heap: BinaryHeap<QueuedCorner>,
    pushed: u32,
}

impl CornerQueue {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.pushed = 0;
    }

    #[inline]
    pub fn push(&mut self, corner: u32, priority: f64) -> Fallible {
        debug_assert!(priority >= 0.0);
        self.heap.try_reserve(1).map_err(|_| OutOfMemory)?;
        self.heap.push(QueuedCorner { priority, corner, sequence: self.pushed });
        self.pushed += 1;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<QueuedCorner> {
        self.heap.pop()
    }

    /// Infinite if the queue is empty.
    pub fn least_priority(&self) -> f64 {
        self.heap.peek().map_or(f64::INFINITY, |entry| entry.priority)
    }
}

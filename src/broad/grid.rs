//! Finds the touching boxes between two lists that both change every frame.
//!
//! The shorter list goes into a grid, each box widened by the largest of the other list, so that a look-up
//! reads one cell and meets no box twice. The grid wraps round, so far-flung boxes do not stretch it. Where
//! sizes are too unequal for any one cell size, a tree takes over.

use super::Store;
use super::page::Page;
use crate::DVec2;
use crate::geometry::{Aabb, BoxTree};
use crate::limits::SLACK;

/// The grid is given up once it has wasted this many steps for each box.
const PATIENCE: usize = 24;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub bounds: Aabb,
    pub slot: u32,
}

#[derive(Default)]
pub(crate) struct Grid {
    /// The first link of each cell.
    heads: Vec<u32>,
    /// An index into the shorter list, and the next link of the same cell.
    links: Vec<[u32; 2]>,
    cells_a_pixel: f64,
    /// The grid is `1 << bits` cells wide and high.
    bits: u32,
    tree: BoxTree,
}

impl Grid {
    /// Visits the slots of each pair, one from each list, whose boxes touch.
    #[inline(never)]
    pub fn join(&mut self, lists: &[Vec<Entry>; 2], visit: &mut dyn FnMut(u32, u32)) {
        let swapped = lists[0].len() > lists[1].len();
        let (few, many) = (&lists[usize::from(swapped)], &lists[usize::from(!swapped)]);
        if few.is_empty() {
            return;
        }
        let mut report =
            |a: &Entry, b: &Entry| if swapped { visit(b.slot, a.slot) } else { visit(a.slot, b.slot) };
        let mut patience = (PATIENCE * (few.len() + many.len())) as isize;
        let mut rest = many.iter();
        if self.fill(few, many, patience as usize) {
            while patience > 0 {
                let Some(entry) = rest.next() else { return };
                let ([column, row], Aabb { min, max }) = (self.cell(entry.bounds.min), entry.bounds);
                let mut link = self.heads[self.index(column, row)];
                while let Some(&[index, next]) = self.links.get(link as usize) {
                    let other = &few[index as usize];
                    // One branch in place of four: which way they go cannot be predicted.
                    let bounds = &other.bounds;
                    if (bounds.min.x <= max.x)
                        & (min.x <= bounds.max.x)
                        & (bounds.min.y <= max.y)
                        & (min.y <= bounds.max.y)
                    {
                        report(other, entry);
                    } else {
                        patience -= 1;
                    }
                    link = next;
                }
            }
        }
        self.tree.rebuild(&mut (0..few.len() as u32), &|index| few[index as usize].bounds);
        for entry in rest {
            let near = self.tree.near(&entry.bounds).map(|index| &few[index]);
            near.filter(|other| other.bounds.touches(&entry.bounds)).for_each(|other| report(other, entry));
        }
    }

    /// False if the boxes would take more than `most_links` cells, or one would wrap onto itself.
    fn fill(&mut self, few: &[Entry], many: &[Entry], most_links: usize) -> bool {
        let widening = many.iter().fold(DVec2::ZERO, |size, entry| size.max(entry.bounds.size())) + SLACK;
        let total = few.iter().fold(DVec2::ZERO, |total, entry| total + entry.bounds.size());
        self.cells_a_pixel = 1.0 / (total / few.len() as f64 + widening).max_element().max(1e-3);
        self.bits = few.len().ilog2() / 2 + 2;
        self.heads.clear();
        self.heads.resize(1 << (2 * self.bits), NONE);
        self.links.clear();
        for (index, entry) in few.iter().enumerate() {
            let (first, last) = (entry.bounds.min - widening, entry.bounds.max);
            if (last - first).max_element() * self.cells_a_pixel > f64::from((1 << self.bits) - 2)
                || self.links.len() > most_links
            {
                return false;
            }
            let ([left, top], [right, bottom]) = (self.cell(first), self.cell(last));
            for down in 0..bottom.wrapping_sub(top) + 1 {
                for across in 0..right.wrapping_sub(left) + 1 {
                    let cell = self.index(left.wrapping_add(across), top.wrapping_add(down));
                    let next = std::mem::replace(&mut self.heads[cell], self.links.len() as u32);
                    self.links.push([index as u32, next]);
                }
            }
        }
        true
    }

    #[inline]
    fn cell(&self, point: DVec2) -> [u32; 2] {
        // Adding 1.5 * 2^52 leaves the nearest whole number, negative or not, in the low bits.
        let sum = point * self.cells_a_pixel + 6_755_399_441_055_744.0;
        [sum.x.to_bits() as u32, sum.y.to_bits() as u32]
    }

    #[inline]
    fn index(&self, column: u32, row: u32) -> usize {
        let wrap = (1 << self.bits) - 1;
        ((row & wrap) << self.bits | column & wrap) as usize
    }
}

impl Store {
    /// Lists, for each of two sets of layers, the movers and the unsettled scenery on it.
    #[inline(never)]
    pub fn list_unsettled(&self, layers: [u32; 2], lists: &mut [Vec<Entry>; 2]) {
        lists.iter_mut().for_each(Vec::clear);
        for page in self.mover_pages() {
            page.list(0..page.bodies.len(), layers, lists);
        }
        for (page, row) in self.unsettled().map(|slot| self.place(slot)) {
            page.list(row..row + 1, layers, lists);
        }
    }
}

impl Page {
    #[inline(never)]
    fn list(&self, rows: std::ops::Range<usize>, layers: [u32; 2], lists: &mut [Vec<Entry>; 2]) {
        for (body, row) in self.bodies[rows.clone()].iter().zip(rows) {
            let Some(body) = body.as_ref().filter(|body| body.seen_on & (layers[0] | layers[1]) != 0) else {
                continue;
            };
            let entry = Entry { bounds: self.covered(row, body), slot: (self.first_slot + row) as u32 };
            for side in 0..2 {
                if body.seen_on & layers[side] != 0 {
                    lists[side].push(entry);
                }
            }
        }
    }
}

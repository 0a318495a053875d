//! Which regions of a tile map hold any tile: an implicit quadtree, stored as a pyramid of bits.
//!
//! Level 0 has a bit for each block of 16 × 16 cells, and each higher level has one for 2 × 2 blocks of the
//! level below. A search from afar descends it, so that its cost does not follow the map's area.

use std::ops::Range;

use crate::memory::{Fallible, Shared, TryGrow, try_collect, try_share};

/// The side of a block at level 0, in cells.
const BLOCK_SIDE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct CellBlock {
    level: u32,
    column: usize,
    row: usize,
}

impl CellBlock {
    /// The smallest block that holds a cell.
    pub fn of_cell(column: usize, row: usize) -> Self {
        Self { level: 0, column: column / BLOCK_SIDE, row: row / BLOCK_SIDE }
    }

    pub fn is_leaf(self) -> bool {
        self.level == 0
    }

    fn parent(self) -> Self {
        Self { level: self.level + 1, column: self.column / 2, row: self.row / 2 }
    }
}

/// Clones share their bits until one of them changes.
#[derive(Clone)]
pub(super) struct Occupancy {
    columns: usize,
    rows: usize,
    /// The level that has a single block.
    top_level: u32,
    /// Level by level from 0, and row by row within a level.
    bits: Shared<Vec<u64>>,
}

impl Occupancy {
    /// For an empty map of this many cells.
    pub fn new(columns: usize, rows: usize) -> Fallible<Self> {
        let top_level = columns.max(rows).div_ceil(BLOCK_SIDE).next_power_of_two().ilog2();
        let mut bits = Vec::new();
        bits.try_resize(blocks_below(columns, rows, top_level + 1).div_ceil(64), 0)?;
        Ok(Self { columns, rows, top_level, bits: try_share(bits)? })
    }

    /// The block that covers the map, unless the map is empty.
    pub fn root(&self) -> Option<CellBlock> {
        Some(CellBlock { level: self.top_level, column: 0, row: 0 }).filter(|&root| self.is_occupied(root))
    }

    /// The quarters of a block that hold any tile.
    pub fn children(&self, block: CellBlock) -> impl Iterator<Item = CellBlock> {
        debug_assert!(!block.is_leaf());
        let level = block.level - 1;
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .map(move |(x, y)| CellBlock { level, column: 2 * block.column + x, row: 2 * block.row + y })
            .filter(|&child| {
                self.cells(child).iter().all(|range| !range.is_empty()) && self.is_occupied(child)
            })
    }

    /// The columns and the rows of the map that a block covers.
    pub fn cells(&self, block: CellBlock) -> [Range<usize>; 2] {
        let side = BLOCK_SIDE << block.level;
        [(block.column, self.columns), (block.row, self.rows)]
            .map(|(index, count)| index * side..count.min((index + 1) * side))
    }

    pub fn is_occupied(&self, block: CellBlock) -> bool {
        let index = self.bit_index(block);
        self.bits[index / 64] >> (index % 64) & 1 != 0
    }

    /// Records whether a leaf block holds any tile. If it fails, nothing has changed.
    pub fn set(&mut self, mut block: CellBlock, mut is_occupied: bool) -> Fallible {
        while block.level <= self.top_level && self.is_occupied(block) != is_occupied {
            if Shared::get_mut(&mut self.bits).is_none() {
                self.bits = try_share(try_collect(self.bits.iter().copied())?)?;
            }
            let index = self.bit_index(block);
            if let Some(bits) = Shared::get_mut(&mut self.bits) {
                bits[index / 64] ^= 1 << (index % 64);
            }
            block = block.parent();
            is_occupied = self.children(block).next().is_some();
        }
        Ok(())
    }

    fn bit_index(&self, block: CellBlock) -> usize {
        let blocks_in_row = self.columns.div_ceil(BLOCK_SIDE << block.level);
        blocks_below(self.columns, self.rows, block.level) + block.row * blocks_in_row + block.column
    }
}

/// The number of blocks in all the levels below this one.
fn blocks_below(columns: usize, rows: usize, level: u32) -> usize {
    (0..level).map(|level| columns.div_ceil(BLOCK_SIDE << level) * rows.div_ceil(BLOCK_SIDE << level)).sum()
}

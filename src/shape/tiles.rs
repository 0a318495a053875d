//! A tile map's cells, and the grid traversals that find the tiles near a box or along a sweep, in local
//! space.
//!
//! Cells are stored in copy-on-write chunks that clones of a map share, so an edit copies at most one chunk.

use super::Shape;
use super::occupancy::{CellBlock, Occupancy};
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, SweptAabb, sorted_indices};
use crate::limits::{MAX_CELLS, check_point};
use crate::memory::{Fallible, Shared, TryGrow, try_collect, try_share};
use crate::{Cause, DVec2, Error};

/// The number of cells in a chunk.
const CHUNK: usize = 1024;

pub(crate) struct TileMap {
    columns: usize,
    rows: usize,
    tile_size: DVec2,
    tiles_per_pixel: DVec2,
    /// A box that contains every tile's shape, measured from the top-left corner of the tile's cell.
    tile_bounds: Aabb,
    /// `None` for a chunk that has always been empty.
    chunks: Vec<Option<Shared<[u32; CHUNK]>>>,
    /// The shape that fills a cell.
    full_tile: Shape,
    /// The ids that have shapes of their own, sorted by id.
    shapes: Shared<Vec<(u32, Shape)>>,
    /// A bit for each id in `shapes`, modulo 32. This filter spares most full tiles a binary search.
    shaped_ids: u32,
    occupancy: Occupancy,
}

/// A cell that is not empty.
pub(crate) struct Tile<'a> {
    pub index: u32,
    /// The box of the cell. Neighbouring cells get exactly the same coordinate for the edge that they share.
    pub bounds: Aabb,
    pub shape: &'a Shape,
    pub fills_cell: bool,
}

impl TileMap {
    pub fn new(
        [columns, rows]: [usize; 2],
        tile_size: DVec2,
        tile_bounds: Aabb,
        full_tile: Shape,
        shapes: &[(u32, Shape)],
    ) -> Result<Self, Error> {
        let counts = DVec2::new(columns as f64, rows as f64);
        match counts.element_product() {
            0.0 => return Err(Cause::NoArea.into()),
            cells if cells > MAX_CELLS as f64 => return Err(Cause::TooManyCells(cells).into()),
            _ => check_point(counts * tile_size)?,
        }
        let mut chunks = Vec::new();
        chunks.try_resize((columns * rows).div_ceil(CHUNK), None)?;
        let order = sorted_indices(shapes.len(), &|a, b| shapes[a].0.cmp(&shapes[b].0))?;
        let shapes = try_share(try_collect(order.iter().map(|&index| shapes[index as usize].clone()))?)?;
        Ok(Self {
            columns,
            rows,
            tile_size,
            tiles_per_pixel: tile_size.recip(),
            tile_bounds,
            chunks,
            full_tile,
            shaped_ids: shapes.iter().fold(0, |bits, (id, _)| bits | 1 << (id % 32)),
            shapes,
            occupancy: Occupancy::new(columns, rows)?,
        })
    }

    /// The same map with every cell empty.
    pub(super) fn emptied(&self) -> Fallible<Self> {
        let mut empty = self.try_clone()?;
        empty.chunks.fill(None);
        empty.occupancy = Occupancy::new(self.columns, self.rows)?;
        Ok(empty)
    }

    pub fn try_clone(&self) -> Fallible<Self> {
        let chunks = try_collect(self.chunks.iter().cloned())?;
        Ok(Self {
            chunks,
            full_tile: self.full_tile.clone(),
            shapes: self.shapes.clone(),
            occupancy: self.occupancy.clone(),
            ..*self
        })
    }

    /// A box around everything that any cell could hold, so that no edit changes it.
    pub fn bounds(&self) -> Aabb {
        let last = self.cell_bounds(self.columns - 1, self.rows - 1);
        self.tile_bounds.swept(last.min).union(&last)
    }

    /// One of the tiles' own shapes, by its index in the sorted list.
    pub fn shape(&self, index: usize) -> Option<&Shape> {
        self.shapes.get(index).map(|(_, shape)| shape)
    }

    pub fn cell_at(&self, column: i32, row: i32) -> Option<usize> {
        let within = |place: i32, count: usize| usize::try_from(place).ok().filter(|&place| place < count);
        Some(within(row, self.rows)? * self.columns + within(column, self.columns)?)
    }

    /// The id in a cell. 0 is empty.
    #[inline]
    pub fn get(&self, cell: usize) -> u32 {
        match self.chunks.get(cell / CHUNK) {
            Some(Some(chunk)) => chunk[cell % CHUNK],
            _ => 0,
        }
    }

    pub fn set(&mut self, cell: usize, id: u32) -> Fallible {
        let chunk = &mut self.chunks[cell / CHUNK];
        if chunk.as_mut().and_then(Shared::get_mut).is_none() {
            *chunk = Some(try_share(chunk.as_deref().copied().unwrap_or([0; CHUNK]))?);
        }
        let block = CellBlock::of_cell(cell % self.columns, cell / self.columns);
        let is_occupied = id != 0 || self.tiles_in(block).any(|tile| tile.index as usize != cell);
        self.occupancy.set(block, is_occupied)?;
        if let Some(cells) = self.chunks[cell / CHUNK].as_mut().and_then(Shared::get_mut) {
            cells[cell % CHUNK] = id;
        }
        Ok(())
    }

    pub(super) fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// A box around everything that the cells of a block could hold.
    pub(super) fn block_bounds(&self, block: CellBlock) -> Aabb {
        let [columns, rows] = self.occupancy.cells(block);
        self.content_bounds(columns.start, rows.start)
            .union(&self.content_bounds(columns.end - 1, rows.end - 1))
    }

    pub(super) fn tiles_in(&self, block: CellBlock) -> impl Iterator<Item = Tile<'_>> {
        let [columns, rows] = self.occupancy.cells(block);
        rows.flat_map(move |row| columns.clone().filter_map(move |column| self.tile(column, row)))
    }

    /// Whether one map was made from the other by setting cells.
    pub(super) fn is_version_of(&self, other: &Self) -> bool {
        Shared::ptr_eq(&self.shapes, &other.shapes)
    }

    /// Visits a box around each cell whose id differs in another version of the map.
    pub(super) fn for_each_changed_cell(&self, other: &Self, visit: &mut dyn FnMut(&Aabb)) {
        for (index, (mine, theirs)) in self.chunks.iter().zip(&other.chunks).enumerate() {
            if mine.as_ref().map(Shared::as_ptr) != theirs.as_ref().map(Shared::as_ptr) {
                let cells = index * CHUNK..(index + 1) * CHUNK;
                cells
                    .filter(|&cell| self.get(cell) != other.get(cell))
                    .for_each(|cell| visit(&self.content_bounds_of_cell(cell)));
            }
        }
    }

    pub fn cell_count(&self) -> usize {
        self.columns * self.rows
    }

    /// Whether any tile's shape sticks out of its cell.
    pub fn has_overhang(&self) -> bool {
        self.tile_bounds != self.cell_bounds(0, 0)
    }

    /// The box of all the cells.
    pub fn grid_bounds(&self) -> Aabb {
        Aabb { min: DVec2::ZERO, max: self.bounds_of_cell(self.cell_count() - 1).max }
    }

    pub fn bounds_of_cell(&self, cell: usize) -> Aabb {
        self.cell_bounds(cell % self.columns, cell / self.columns)
    }

    /// A box around everything that a cell could hold.
    pub fn content_bounds_of_cell(&self, cell: usize) -> Aabb {
        self.content_bounds(cell % self.columns, cell / self.columns)
    }

    fn content_bounds(&self, column: usize, row: usize) -> Aabb {
        let cell = self.cell_bounds(column, row);
        if self.has_overhang() { cell.union(&self.tile_bounds.translated(cell.min)) } else { cell }
    }

    /// The cells, empty or not, that could hold something that touches `bounds`.
    pub fn cells_near(&self, bounds: &Aabb) -> impl Iterator<Item = usize> {
        let columns = self.range(0, bounds.min.x, bounds.max.x);
        let rows = self.range(1, bounds.min.y, bounds.max.y);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
    }

    pub fn tile_at(&self, cell: usize) -> Option<Tile<'_>> {
        self.tile(cell % self.columns, cell / self.columns)
    }

    #[inline]
    fn cell_bounds(&self, column: usize, row: usize) -> Aabb {
        let place = DVec2::new(f64::from(column as i32), f64::from(row as i32));
        Aabb { min: place * self.tile_size, max: (place + 1.0) * self.tile_size }
    }

    #[inline]
    fn tile(&self, column: usize, row: usize) -> Option<Tile<'_>> {
        let index = row * self.columns + column;
        let id = self.get(index);
        if id == 0 {
            return None;
        }
        let own = self.own_shape_index(id).and_then(|index| self.shape(index));
        let shape = own.unwrap_or(&self.full_tile);
        let bounds = self.cell_bounds(column, row);
        Some(Tile { index: index as u32, bounds, shape, fills_cell: own.is_none() })
    }

    /// The index for `shape`, if tiles with this id have a shape of their own.
    #[inline]
    pub fn own_shape_index(&self, id: u32) -> Option<usize> {
        if self.shaped_ids >> (id % 32) & 1 == 0 {
            return None;
        }
        self.shapes.binary_search_by_key(&id, |entry| entry.0).ok()
    }

    /// The columns (axis 0) or rows (axis 1) whose tiles may touch the interval from `low` to `high`.
    #[inline]
    fn range(&self, axis: usize, low: f64, high: f64) -> std::ops::Range<usize> {
        let count = f64::from([self.columns, self.rows][axis] as i32);
        let (first, last) = (low - self.tile_bounds.max[axis], high - self.tile_bounds.min[axis]);
        let scale = self.tiles_per_pixel[axis];
        let ends = DVec2::new((first * scale).ceil(), (last * scale).floor() + 1.0);
        let ends = ends.max(DVec2::ZERO).min(DVec2::splat(count));
        round_to_u32(ends.x) as usize..round_to_u32(ends.y) as usize
    }

    /// Whether any tile near `bounds` passes the test. Tiles are tested in order of index.
    #[inline(always)]
    pub fn any_near<'a>(&'a self, bounds: &Aabb, mut test: impl FnMut(Tile<'a>) -> bool) -> bool {
        let columns = self.range(0, bounds.min.x, bounds.max.x);
        for row in self.range(1, bounds.min.y, bounds.max.y) {
            for column in columns.clone() {
                if let Some(tile) = self.tile(column, row)
                    && test(tile)
                {
                    return true;
                }
            }
        }
        false
    }

    /// Visits the tiles that the moving box may touch by `max_time`, row by row from its start. `visit`
    /// returns a new `max_time`, which prunes the rest of the search. The last one is returned.
    pub fn along<'a>(
        &'a self,
        swept_aabb: &SweptAabb,
        mut max_time: f64,
        visit: &mut dyn FnMut(Tile<'a>) -> f64,
    ) -> f64 {
        let bounds = swept_aabb.bounds(max_time);
        let in_sweep_order = |range: std::ops::Range<usize>, heading: f64| {
            range
                .clone()
                .map(move |step| if heading < 0.0 { range.start + range.end - 1 - step } else { step })
        };
        let mut has_begun = false;
        for row in in_sweep_order(self.range(1, bounds.min.y, bounds.max.y), swept_aabb.motion.y) {
            let band = self.tile_bounds.translated(self.cell_bounds(0, row).min);
            let Some([left, right]) = swept_aabb.span_in_row(band.min.y, band.max.y, max_time) else {
                // The rows that the box touches are consecutive.
                if has_begun { break } else { continue }
            };
            has_begun = true;
            for column in in_sweep_order(self.range(0, left, right), swept_aabb.motion.x) {
                let Some(tile) = self.tile(column, row) else { continue };
                let entry = swept_aabb.entry(&self.tile_bounds.translated(tile.bounds.min), f64::INFINITY);
                if entry.is_some_and(|entry| entry > max_time) {
                    break;
                }
                max_time = visit(tile);
            }
        }
        max_time
    }
}

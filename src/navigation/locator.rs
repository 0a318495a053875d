//! Finds the nearest point of the mesh quickly, for the many members of a crowd.
//!
//! A grid of squares is laid over the plane. For each square that a member has been in, a direct-mapped cache
//! lists the cells that reach into the square, each with those of its edges that cross it. Where the square
//! has blocked points, the cache also lists the walls that can be the nearest to one of them.

use super::Clearance;
use super::cell::{MeshPoint, NavCell, closest_on_edge, is_outside_edge};
use super::mesh::NavMesh;
use super::slab::NONE;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};

/// The cache wraps round after this many squares along each axis.
const SQUARES_PER_SIDE: u32 = 128;
/// The lists of evicted squares stay in memory until all lists add up to this length.
const MAX_LISTED: usize = 1 << 16;

/// Some edges of a cell. Bit `n` stands for each edge whose index is `n` modulo 32.
#[derive(Clone, Copy)]
struct EdgeSet {
    cell: u32,
    bits: u32,
}

impl EdgeSet {
    fn matching(mesh: &NavMesh, cell: u32, is_wanted: impl Fn(&NavCell, usize) -> bool) -> Self {
        let indices = (0..mesh.cells[cell].edges.len()).filter(|&index| is_wanted(&mesh.cells[cell], index));
        Self { cell, bits: indices.fold(0, |bits, index| bits | 1 << (index % 32)) }
    }

    /// Stops, with true, at the first edge that passes the test.
    #[inline]
    fn any(self, mesh: &NavMesh, mut test: impl FnMut(Segment) -> bool) -> bool {
        let mut bits = self.bits;
        while bits != 0 {
            let cell = &mesh.cells[self.cell];
            let mut index = bits.trailing_zeros() as usize;
            while index < cell.edges.len() {
                if test(cell.segment(index)) {
                    return true;
                }
                index += 32;
            }
            bits &= bits - 1;
        }
        false
    }
}

/// Indices into `Locator::lists`: the cells run from `start` to `walls`, and the walls from there to `end`.
#[derive(Clone, Copy, Default)]
struct Square {
    coordinates: [u32; 2],
    start: u32,
    walls: u32,
    /// It is 0 in an unused entry.
    end: u32,
}

pub(super) struct Locator {
    square_size: f64,
    squares_per_pixel: f64,
    squares: Vec<Square>,
    lists: Vec<EdgeSet>,
    /// The cells near the square that is being listed, which is kept to reuse its memory.
    near_cells: Vec<u32>,
}

impl Locator {
    pub fn new(clearance: Clearance) -> Self {
        let square_size = (2.0 * clearance.growth).max(16.0);
        let squares_per_pixel = square_size.recip();
        Self {
            square_size,
            squares_per_pixel,
            squares: Vec::new(),
            lists: Vec::new(),
            near_cells: Vec::new(),
        }
    }

    /// To be called when the mesh has changed.
    pub fn clear(&mut self) {
        self.squares.clear();
        self.lists.clear();
    }

    /// The cell that has the point, or `NONE`.
    #[inline]
    pub fn cell_at(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible<u32> {
        let (coordinates, index) = self.square_at(point);
        if self.squares.get(index).is_none_or(|square| square.coordinates != coordinates || square.end == 0) {
            self.list_square(mesh, coordinates, index)?;
        }
        let square = &self.squares[index];
        for edges in &self.lists[square.start as usize..square.walls as usize] {
            if !edges.any(mesh, |edge| is_outside_edge(&edge, point)) {
                return Ok(edges.cell);
            }
        }
        Ok(NONE)
    }

    /// The nearest point of the free space, for a point that `cell_at` has just found in no cell.
    pub fn nearest_wall(&self, mesh: &NavMesh, point: DVec2) -> Option<MeshPoint> {
        let square = &self.squares[self.square_at(point).1];
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for walls in &self.lists[square.walls as usize..square.end as usize] {
            walls.any(mesh, |wall| {
                let closest = closest_on_edge(&wall, point);
                if closest.distance_squared(point) < least {
                    least = closest.distance_squared(point);
                    nearest = Some(MeshPoint { cell: walls.cell, point: closest });
                }
                false
            });
        }
        nearest
    }

    /// The coordinates of the square that has the point, and its index in the cache.
    #[inline]
    fn square_at(&self, point: DVec2) -> ([u32; 2], usize) {
        let column = round_to_u32(point.x * self.squares_per_pixel);
        let row = round_to_u32(point.y * self.squares_per_pixel);
        ([column, row], (row % SQUARES_PER_SIDE * SQUARES_PER_SIDE + column % SQUARES_PER_SIDE) as usize)
    }

    #[cold]
    fn list_square(&mut self, mesh: &NavMesh, coordinates: [u32; 2], index: usize) -> Fallible {
        if self.lists.len() > MAX_LISTED {
            self.clear();
        }
        self.squares.try_resize((SQUARES_PER_SIDE * SQUARES_PER_SIDE) as usize, Square::default())?;
        let centre =
            DVec2::from(coordinates.map(|coordinate| f64::from(coordinate as i32))) * self.square_size;
        let bounds = Aabb::at(centre).inflated(self.square_size / 2.0 + MARGIN);
        let start = self.lists.len() as u32;
        let has_wall = self.list_cells(mesh, &bounds)?;
        let walls = self.lists.len() as u32;
        if has_wall || walls == start {
            self.list_walls(mesh, &bounds, has_wall)?;
        } else {
            // The cells cover the square, so a point that is in none of the others is in the last.
            self.lists[walls as usize - 1].bits = 0;
        }
        self.squares[index] = Square { coordinates, start, walls, end: self.lists.len() as u32 };
        Ok(())
    }

    /// Lists the cells that reach into the square, and gives whether a wall of theirs crosses it.
    fn list_cells(&mut self, mesh: &NavMesh, square: &Aabb) -> Fallible<bool> {
        let corners = square.corners();
        let corners_outside = |cell: &NavCell, index: usize| {
            corners.iter().filter(|&&corner| is_outside_edge(&cell.segment(index), corner)).count()
        };
        let mut has_wall = false;
        mesh.list_cells_touching(square, &mut self.near_cells)?;
        for &id in &self.near_cells {
            let cell = &mesh.cells[id];
            let mut indices = 0..cell.edges.len();
            if indices.clone().all(|index| corners_outside(cell, index) < 4) {
                has_wall |= indices
                    .any(|index| cell.edges[index].neighbour == NONE && corners_outside(cell, index) > 0);
                self.lists
                    .try_push(EdgeSet::matching(mesh, id, |cell, index| corners_outside(cell, index) > 0))?;
            }
        }
        Ok(has_wall)
    }

    fn list_walls(&mut self, mesh: &NavMesh, square: &Aabb, has_free_space: bool) -> Fallible {
        // No point of the square is farther than this from the free space.
        let mut reach = square.size().length();
        if !has_free_space {
            let Some(nearest) = mesh.nearest(square.centre(), f64::INFINITY, &|_| true) else {
                return Ok(());
            };
            reach = reach / 2.0 + nearest.point.distance(square.centre());
        }
        let is_near_wall = |cell: &NavCell, index: usize| {
            cell.edges[index].neighbour == NONE && cell.segment(index).bounds().gap(square) <= reach
        };
        mesh.list_cells_touching(&square.inflated(reach), &mut self.near_cells)?;
        let walls = self.near_cells.iter().map(|&cell| EdgeSet::matching(mesh, cell, is_near_wall));
        self.lists.try_extend(walls.filter(|walls| walls.bits != 0))
    }
}

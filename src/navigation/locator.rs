//! Finds the nearest point of the mesh quickly, for the many members of a crowd.
//!
//! A grid of squares is laid over the plane. For each square that a member has been in, a direct-mapped cache
//! lists the cells that reach into the square, each with those of its edges that cross it. Where the square
//! has blocked points, the cache also lists the walls that can be the nearest to one of them.

use super::Clearance;
use super::cell::{MeshPoint, NavCell, closest_on_edge, is_outside_edge};
use super::mesh::NavMesh;
use super::slab::NONE;
use super::windows::Shortlist;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};

/// In pixels. Smaller squares have shorter lists, but a member needs a new one more often.
const MIN_SQUARE_SIZE: f64 = 32.0;
/// The cache wraps round after this many squares along each axis.
const SQUARES_PER_SIDE: u32 = 128;
/// The lists of evicted squares stay in memory until a list has this length.
const MAX_LISTED: usize = 32_000;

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

/// The part of a cell that lies in one square.
pub(super) struct Patch {
    crossing_edges: EdgeSet,
    /// The planner keeps this up to date for the square.
    pub shortlist: Shortlist,
}

impl Patch {
    #[inline]
    pub fn cell(&self) -> u32 {
        self.crossing_edges.cell
    }
}

#[derive(Clone, Copy, Default)]
struct Square {
    coordinates: [u32; 2],
    /// Where the square's entries start and end in the locator's lists.
    patches: [u32; 2],
    walls: [u32; 2],
}

impl Square {
    #[inline]
    fn is_unused(&self) -> bool {
        self.patches[1] == 0 && self.walls[1] == 0
    }
}

/// The layout of the squares.
#[derive(Clone, Copy)]
pub(super) struct SquareGrid {
    square_size: f64,
    squares_per_pixel: f64,
}

impl SquareGrid {
    #[inline]
    fn coordinates_at(self, point: DVec2) -> [u32; 2] {
        [round_to_u32(point.x * self.squares_per_pixel), round_to_u32(point.y * self.squares_per_pixel)]
    }

    /// The square that has the point, with a margin for rounding.
    pub fn bounds_at(self, point: DVec2) -> Aabb {
        let [column, row] = self.coordinates_at(point);
        let centre = DVec2::new(f64::from(column as i32), f64::from(row as i32)) * self.square_size;
        Aabb::at(centre).inflated(self.square_size / 2.0 + MARGIN)
    }
}

#[inline]
fn cache_index([column, row]: [u32; 2]) -> usize {
    (row % SQUARES_PER_SIDE * SQUARES_PER_SIDE + column % SQUARES_PER_SIDE) as usize
}

pub(super) struct Locator {
    pub grid: SquareGrid,
    squares: Vec<Square>,
    patches: Vec<Patch>,
    walls: Vec<EdgeSet>,
    /// The cells near the square that is being listed, which is kept to reuse its memory.
    near_cells: Vec<u32>,
}

impl Locator {
    pub fn new(clearance: Clearance) -> Self {
        let square_size = (2.0 * clearance.growth).max(MIN_SQUARE_SIZE);
        let grid = SquareGrid { square_size, squares_per_pixel: square_size.recip() };
        Self { grid, squares: Vec::new(), patches: Vec::new(), walls: Vec::new(), near_cells: Vec::new() }
    }

    /// To be called when the mesh has changed.
    pub fn clear(&mut self) {
        self.squares.clear();
        self.patches.clear();
        self.walls.clear();
    }

    /// The part of a cell that has the point, if any cell has it.
    #[inline]
    pub fn patch_at(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible<Option<&mut Patch>> {
        let coordinates = self.grid.coordinates_at(point);
        let index = cache_index(coordinates);
        if self
            .squares
            .get(index)
            .is_none_or(|square| square.coordinates != coordinates || square.is_unused())
        {
            self.list_square(mesh, point)?;
        }
        let [start, end] = self.squares[index].patches;
        for patch in &mut self.patches[start as usize..end as usize] {
            if !patch.crossing_edges.any(mesh, |edge| is_outside_edge(&edge, point)) {
                return Ok(Some(patch));
            }
        }
        Ok(None)
    }

    /// The nearest point of the free space, for a point that `patch_at` has just found in no cell.
    pub fn nearest_wall(&self, mesh: &NavMesh, point: DVec2) -> Option<MeshPoint> {
        let [start, end] = self.squares[cache_index(self.grid.coordinates_at(point))].walls;
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for walls in &self.walls[start as usize..end as usize] {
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

    #[cold]
    fn list_square(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible {
        if self.patches.len().max(self.walls.len()) > MAX_LISTED {
            self.clear();
        }
        self.squares.try_resize((SQUARES_PER_SIDE * SQUARES_PER_SIDE) as usize, Square::default())?;
        let bounds = self.grid.bounds_at(point);
        let first_patch = self.patches.len();
        let first_wall = self.walls.len();
        let has_wall = self.list_cells(mesh, &bounds)?;
        match self.patches[first_patch..].last_mut() {
            // The cells cover the square, so a point that is in none of the others is in the last.
            Some(last) if !has_wall => last.crossing_edges.bits = 0,
            _ => self.list_walls(mesh, &bounds, has_wall)?,
        }
        let coordinates = self.grid.coordinates_at(point);
        self.squares[cache_index(coordinates)] = Square {
            coordinates,
            patches: [first_patch as u32, self.patches.len() as u32],
            walls: [first_wall as u32, self.walls.len() as u32],
        };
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
                let crossing_edges =
                    EdgeSet::matching(mesh, id, |cell, index| corners_outside(cell, index) > 0);
                self.patches.try_push(Patch { crossing_edges, shortlist: Shortlist::default() })?;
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
        self.walls.try_extend(walls.filter(|walls| walls.bits != 0))
    }
}

//! Finds the cell that has a point, or the nearest wall, quickly enough for the many members of a crowd.
//!
//! A grid of squares is laid over the plane. For each square that a member has been in, a direct-mapped cache
//! lists the cells that reach into the square, each with those of its edges that cross it. If a member was in
//! none of the cells, the cache also lists the walls that can be the nearest to a point of the square.

use super::Clearance;
use super::cell::{MeshPoint, closest_on_edge, is_outside_edge};
use super::mesh::NavMesh;
use super::slab::NONE;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};

/// In pixels. Smaller squares have shorter lists, but a member needs a new one more often.
const MIN_SQUARE_SIZE: f64 = 32.0;
/// The cache wraps round after this many squares along each axis.
const SQUARES_PER_SIDE: u32 = 128;

/// The part of a cell that lies in one square.
struct Patch {
    cell: u32,
    /// A range of `Locator::edges`. A point of the square is in the cell if it is outside none of these.
    edges: [u32; 2],
}

#[derive(Clone, Copy)]
struct Square {
    coordinates: [u32; 2],
    /// A range of `Locator::patches`.
    patches: [u32; 2],
    /// A range of `Locator::walls`, which is empty until it is needed.
    walls: [u32; 2],
}

/// No point within the limits has these coordinates.
const UNUSED: Square = Square { coordinates: [1 << 31; 2], patches: [0; 2], walls: [0; 2] };

/// The layout of the squares.
#[derive(Clone, Copy)]
struct SquareGrid {
    square_size: f64,
    squares_per_pixel: f64,
}

impl SquareGrid {
    #[inline]
    fn coordinates_at(self, point: DVec2) -> [u32; 2] {
        [round_to_u32(point.x * self.squares_per_pixel), round_to_u32(point.y * self.squares_per_pixel)]
    }

    /// The square that has the point, with a margin for rounding.
    fn bounds_at(self, point: DVec2) -> Aabb {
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
    grid: SquareGrid,
    squares: Vec<Square>,
    patches: Vec<Patch>,
    edges: Vec<Segment>,
    /// Each with its cell.
    walls: Vec<(Segment, u32)>,
    /// The cells near the square that is being listed, which is kept to reuse its memory.
    near_cells: Vec<u32>,
}

impl Locator {
    pub fn new(clearance: Clearance) -> Self {
        let square_size = (2.0 * clearance.growth).max(MIN_SQUARE_SIZE);
        Self {
            grid: SquareGrid { square_size, squares_per_pixel: square_size.recip() },
            squares: Vec::new(),
            patches: Vec::new(),
            edges: Vec::new(),
            walls: Vec::new(),
            near_cells: Vec::new(),
        }
    }

    /// To be called when the mesh has changed.
    pub fn clear(&mut self) {
        self.squares.clear();
        self.patches.clear();
        self.edges.clear();
        self.walls.clear();
    }

    /// Clears the cache if any list is longer than this. The entries of evicted squares stay until then.
    pub fn limit_lists(&mut self, max_entries: usize) {
        if self.patches.len().max(self.edges.len()).max(self.walls.len()) > max_entries {
            self.clear();
        }
    }

    /// The cell that has the point, if any has it.
    #[inline]
    pub fn cell_at(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible<Option<u32>> {
        let coordinates @ [column, row] = self.grid.coordinates_at(point);
        let [start, end] = match self.squares.get(cache_index(coordinates)) {
            Some(square) if square.coordinates[0] == column && square.coordinates[1] == row => square.patches,
            _ => self.list_patches(mesh, point)?,
        };
        for patch in &self.patches[start as usize..end as usize] {
            let edges = &self.edges[patch.edges[0] as usize..patch.edges[1] as usize];
            if !edges.iter().any(|edge| is_outside_edge(edge, point)) {
                return Ok(Some(patch.cell));
            }
        }
        Ok(None)
    }

    /// The nearest point of the free space, for a point that `cell_at` has just found in no cell.
    pub fn nearest_wall(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible<Option<MeshPoint>> {
        let index = cache_index(self.grid.coordinates_at(point));
        let Square { patches, walls, .. } = self.squares[index];
        if walls[0] == walls[1] {
            self.squares[index].walls = self.list_walls(mesh, point, patches[0] < patches[1])?;
        }
        let [start, end] = self.squares[index].walls;
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for (wall, cell) in &self.walls[start as usize..end as usize] {
            let closest = closest_on_edge(wall, point);
            if closest.distance_squared(point) < least {
                least = closest.distance_squared(point);
                nearest = Some(MeshPoint { cell: *cell, point: closest });
            }
        }
        Ok(nearest)
    }

    /// Puts the square that has the point in the cache, and gives the range of its patches.
    #[cold]
    fn list_patches(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible<[u32; 2]> {
        self.squares.try_resize((SQUARES_PER_SIDE * SQUARES_PER_SIDE) as usize, UNUSED)?;
        let square = self.grid.bounds_at(point);
        let corners = square.corners();
        let corners_outside =
            |edge: &Segment| corners.iter().filter(|&&corner| is_outside_edge(edge, corner)).count();
        let first_patch = self.patches.len();
        let mut has_wall = false;
        mesh.list_cells_touching(&square, &mut self.near_cells)?;
        'cells: for &id in &self.near_cells {
            let cell = &mesh.cells[id];
            let first_edge = self.edges.len();
            for (index, edge) in cell.edges.iter().enumerate() {
                match corners_outside(&cell.segment(index)) {
                    0 => {}
                    4 => {
                        self.edges.truncate(first_edge);
                        continue 'cells;
                    }
                    _ => {
                        has_wall |= edge.neighbour == NONE;
                        self.edges.try_push(cell.segment(index))?;
                    }
                }
            }
            let edges = [first_edge as u32, self.edges.len() as u32];
            self.patches.try_push(Patch { cell: id, edges })?;
        }
        // With no wall the cells cover the square, so a point that is in none of the others is in the last.
        if let Some(last) = self.patches[first_patch..].last_mut().filter(|_| !has_wall) {
            last.edges[1] = last.edges[0];
            self.edges.truncate(last.edges[0] as usize);
        }
        let coordinates = self.grid.coordinates_at(point);
        let patches = [first_patch as u32, self.patches.len() as u32];
        self.squares[cache_index(coordinates)] = Square { coordinates, patches, ..UNUSED };
        Ok(patches)
    }

    /// Lists the walls for the square that has the point, and gives their range.
    #[cold]
    fn list_walls(&mut self, mesh: &NavMesh, point: DVec2, has_free_space: bool) -> Fallible<[u32; 2]> {
        let square = self.grid.bounds_at(point);
        // No point of the square is farther than this from the free space.
        let mut reach = square.size().length();
        if !has_free_space && let Some(nearest) = mesh.nearest(square.centre(), f64::INFINITY, &|_| true) {
            reach = reach / 2.0 + nearest.point.distance(square.centre());
        }
        let first = self.walls.len();
        mesh.list_cells_touching(&square.inflated(reach), &mut self.near_cells)?;
        for &id in &self.near_cells {
            let cell = &mesh.cells[id];
            for index in (0..cell.edges.len()).filter(|&index| cell.edges[index].neighbour == NONE) {
                if cell.segment(index).bounds().gap(&square) <= reach {
                    self.walls.try_push((cell.segment(index), id))?;
                }
            }
        }
        Ok([first as u32, self.walls.len() as u32])
    }
}

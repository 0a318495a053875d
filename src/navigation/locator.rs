//! Finds the nearest point of the mesh quickly, for the many members of a crowd.
//!
//! A grid of squares is laid over the plane. For each square that a member has been in, a direct-mapped cache
//! lists the few cells that can be the nearest to any point of the square.

use super::cell::MeshPoint;
use super::mesh::NavMesh;
use super::Clearance;
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::memory::{Fallible, TryGrow};

/// The cache wraps round after this many squares along each axis.
const SQUARES_PER_SIDE: u32 = 128;
/// The lists of evicted squares stay in memory until they add up to this many cells.
const MAX_LISTED_CELLS: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Square {
    coordinates: [u32; 2],
    /// The square's cells in `Locator::cells`, nearest first. An unused entry has none.
    start: u32,
    end: u32,
}

pub(super) struct Locator {
    square_size: f64,
    squares_per_pixel: f64,
    squares: Vec<Square>,
    cells: Vec<u32>,
    /// Reused while a square's list is made: each cell, with its squared distance and its place in the search.
    candidates: Vec<(f64, usize, u32)>,
}

impl Locator {
    pub fn new(clearance: Clearance) -> Self {
        let square_size = (2.0 * clearance.growth).max(16.0);
        let squares_per_pixel = square_size.recip();
        Self { square_size, squares_per_pixel, squares: Vec::new(), cells: Vec::new(), candidates: Vec::new() }
    }

    /// To be called when the mesh has changed.
    pub fn clear(&mut self) {
        self.squares.clear();
        self.cells.clear();
    }

    /// The nearest point of the free space, unless there is no free space.
    #[inline]
    pub fn nearest(&mut self, mesh: &NavMesh, point: DVec2) -> Fallible<Option<MeshPoint>> {
        let coordinates = (point * self.squares_per_pixel).to_array().map(round_to_u32);
        let index = (coordinates[1] % SQUARES_PER_SIDE * SQUARES_PER_SIDE + coordinates[0] % SQUARES_PER_SIDE) as usize;
        let square = match self.squares.get(index) {
            Some(&square) if square.coordinates == coordinates && square.end != 0 => square,
            _ => self.list_cells(mesh, coordinates, index)?,
        };
        let mut nearest = None;
        let mut limit = f64::INFINITY;
        for &cell in &self.cells[square.start as usize..square.end as usize] {
            if let Some((found, squared)) = mesh.closest_within(cell, point, limit) {
                if squared == 0.0 {
                    return Ok(Some(found));
                }
                (nearest, limit) = (Some(found), squared);
            }
        }
        Ok(nearest)
    }

    fn list_cells(&mut self, mesh: &NavMesh, coordinates: [u32; 2], index: usize) -> Fallible<Square> {
        if self.cells.len() > MAX_LISTED_CELLS {
            self.clear();
        }
        self.squares.try_resize((SQUARES_PER_SIDE * SQUARES_PER_SIDE) as usize, Square::default())?;
        let centre = DVec2::from(coordinates.map(|coordinate| f64::from(coordinate as i32))) * self.square_size;
        let Some(nearest) = mesh.nearest(centre, f64::INFINITY, &|_| true) else { return Ok(Square::default()) };
        // A point of the square is within half a diagonal of the centre, and so that much farther from `nearest`.
        let reach = nearest.point.distance(centre) + 1.5 * self.square_size;
        let mut listed = Ok(());
        self.candidates.clear();
        mesh.chunks.for_each_cell_near(centre, reach * reach, &mut |cell, limit| {
            if let Some((_, squared)) = mesh.closest_within(cell, centre, limit) {
                listed = listed.and(self.candidates.try_push((squared, self.candidates.len(), cell)));
            }
            limit
        });
        listed?;
        self.candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let start = self.cells.len() as u32;
        self.cells.try_extend(self.candidates.iter().map(|&(.., cell)| cell))?;
        self.squares[index] = Square { coordinates, start, end: self.cells.len() as u32 };
        Ok(self.squares[index])
    }
}

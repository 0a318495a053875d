//! The navigation mesh: the free space as convex cells, joined by portals. It is updated chunk by chunk.
//!
//! The indices of cells and corners depend on the order of past updates, so no search may break a tie by
//! them.

use super::cell::{CellEdge, MeshPoint, NavCell, NavCorner};
use super::chunks::Chunk;
use super::free_space::convex_cells;
use super::slab::{NONE, Slab};
use super::solids::{NavSolids, Solid};
use super::{Clearance, stitch, too_intricate};
use crate::clip::Ring;
use crate::geometry::Aabb;
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::{DVec2, Error};

/// Bounds the memory of a mesh whose few edges cross each other very often, or have very many rounded points.
const MAX_CELLS: usize = 1_000_000;

pub(super) struct NavMesh {
    pub cells: Slab<NavCell>,
    pub corners: Slab<NavCorner>,
    pub chunks: Chunk,
    /// What `Chunk::extent_for` gave for the solids.
    pub extent: f64,
    /// For each cell, a number that connected cells share. It is empty until a search needs it.
    components: Vec<u32>,
}

impl NavMesh {
    /// A mesh that has no cells until its first `update`.
    pub fn new(extent: f64) -> Fallible<Self> {
        let chunks = Chunk::root(extent)?;
        Ok(Self { cells: Slab::default(), corners: Slab::default(), chunks, extent, components: Vec::new() })
    }

    /// Rebuilds the chunks near the boxes in which the solids have changed, and gives the bounds of those
    /// chunks. After an error the mesh is of no use.
    pub fn update(
        &mut self,
        solids: &NavSolids,
        changes: &[Aabb],
        clearance: Clearance,
    ) -> Result<Vec<Aabb>, Error> {
        self.components.clear();
        let plan = self.chunks.plan_rebuild(&try_collect(solids.iter())?, changes, clearance)?;
        for &cell in &plan.old_cells {
            for edge in self.cells.remove(cell)?.edges {
                stitch::remove_corner(&mut self.corners, edge.corner)?;
            }
        }
        for bounds in &plan.new_leaves {
            let near: Vec<&Solid> = try_collect(solids.near(bounds.inflated(clearance.reach())))?;
            self.add_cells(bounds, &convex_cells(&near, bounds, clearance)?)?;
            if self.cells.len() > MAX_CELLS {
                return Err(too_intricate());
            }
        }
        let Self { cells, corners, chunks, .. } = self;
        chunks.for_each_leaf_touching_any(&plan.new_leaves, &mut |leaf, rebuilt| {
            stitch::join_to_neighbours(cells, corners, chunks, leaf, rebuilt)
        })?;
        chunks.for_each_leaf_touching_any(&plan.new_leaves, &mut |leaf, rebuilt| {
            stitch::add_corners(cells, corners, leaf, rebuilt)
        })?;
        Ok(plan.new_leaves)
    }

    fn add_cells(&mut self, bounds: &Aabb, rings: &[Ring]) -> Fallible {
        let leaf = self.chunks.leaf_at(bounds.centre());
        debug_assert!(leaf.bounds == *bounds && leaf.cells.is_empty());
        for ring in rings {
            let mut edges = Vec::new();
            edges.try_grow(ring.len())?;
            edges.extend(ring.iter().map(|&point| CellEdge::wall(point)));
            leaf.cells.try_push(self.cells.insert(NavCell { edges, bounds: Aabb::of_points(ring) })?)?;
        }
        stitch::join_within(&mut self.cells, leaf)
    }

    /// The point of the free space that is nearest to `point`, among the nearest points of the cells that
    /// `accept` lets pass. It is less than `max_distance` away.
    pub fn nearest(
        &self,
        point: DVec2,
        max_distance: f64,
        accept: &dyn Fn(MeshPoint) -> bool,
    ) -> Option<MeshPoint> {
        // Most points are in a cell, and finding that first spares measuring the distance to all the others.
        [f64::MIN_POSITIVE, max_distance * max_distance].into_iter().find_map(|limit| {
            let mut nearest = None;
            self.chunks.for_each_cell_near(point, limit, &mut |cell, limit| {
                let Some((found, squared)) = self.closest_within(cell, point, limit) else { return limit };
                if !accept(found) {
                    return limit;
                }
                nearest = Some(found);
                squared
            });
            nearest
        })
    }

    /// The cell's nearest point and the square of its distance, if that is under `limit`.
    #[inline]
    fn closest_within(&self, cell: u32, point: DVec2, limit: f64) -> Option<(MeshPoint, f64)> {
        if self.cells[cell].bounds.closest_to(point).distance_squared(point) >= limit {
            return None;
        }
        let closest = self.cells[cell].closest_point(point);
        let squared = closest.distance_squared(point);
        (squared < limit).then_some((MeshPoint { cell, point: closest }, squared))
    }

    /// Replaces the list with the cells whose boxes touch `bounds`.
    pub fn list_cells_touching(&self, bounds: &Aabb, list: &mut Vec<u32>) -> Fallible {
        list.clear();
        self.chunks.for_each_leaf_touching(bounds, &mut |leaf| {
            list.try_extend(
                leaf.cells.iter().copied().filter(|&cell| self.cells[cell].bounds.touches(bounds)),
            )
        })
    }

    /// Whether the cells are known to have no route between them. It is never known before
    /// `label_components`.
    pub fn are_known_apart(&self, a: u32, b: u32) -> bool {
        self.components.get(a as usize) != self.components.get(b as usize)
    }

    /// The point nearest to `goal` that can be reached from the cell.
    pub fn nearest_reachable(&mut self, cell: u32, goal: DVec2) -> Fallible<Option<MeshPoint>> {
        self.label_components()?;
        Ok(self.nearest(goal, f64::INFINITY, &|found| !self.are_known_apart(cell, found.cell)))
    }

    /// Finds the connected components by flood fill, unless that has been done since the last update.
    pub fn label_components(&mut self) -> Fallible {
        if !self.components.is_empty() {
            return Ok(());
        }
        let count = self.cells.index_limit();
        let mut pending = Vec::new();
        pending.try_grow(count)?;
        self.components.try_resize(count, NONE)?;
        for first in 0..count as u32 {
            let mut reach = |cell: u32, pending: &mut Vec<u32>| {
                if let Some(component @ &mut NONE) = self.components.get_mut(cell as usize) {
                    *component = first;
                    pending.push(cell);
                }
            };
            reach(first, &mut pending);
            while let Some(cell) = pending.pop() {
                self.cells[cell].edges.iter().for_each(|edge| reach(edge.neighbour, &mut pending));
            }
        }
        Ok(())
    }
}

//! Dead-end pruning: a shortest route enters a dead end only if its start or its goal is in there.
//!
//! Cells with only one portal are peeled off the mesh again and again, which leaves its 2-core. The peeled
//! cells form trees, and a route uses only those on the way from its two ends to the core. In a maze or a
//! dungeon that rules out most corners.

use super::mesh::NavMesh;
use super::slab::NONE;
use crate::memory::{Fallible, TryGrow, try_collect};

/// With the default value, no corner is ruled out.
#[derive(Default)]
pub(super) struct DeadEnds {
    /// For each peeled cell, the next cell on the way out. It is `NONE` for the others.
    exits: Vec<u32>,
    /// For each corner, the cell round it that was peeled last, or `NONE` if a cell of the core has the
    /// corner.
    corner_cells: Vec<u32>,
    /// For each cell, whether it is on the way out from one of `ends`.
    is_open: Vec<bool>,
    ends: Option<[u32; 2]>,
}

impl DeadEnds {
    pub fn find(mesh: &NavMesh) -> Fallible<Self> {
        let cells = 0..mesh.cells.index_limit() as u32;
        let neighbours = |cell: u32| {
            mesh.cells[cell].edges.iter().map(|edge| edge.neighbour).filter(|&other| other != NONE)
        };
        let mut portal_counts = try_collect(cells.clone().map(|cell| neighbours(cell).count() as u32))?;
        let mut found = Self::default();
        found.exits.try_resize(cells.len(), NONE)?;
        found.is_open.try_resize(cells.len(), false)?;
        found.corner_cells.try_resize(mesh.corners.index_limit(), NONE)?;
        for mut cell in cells.clone() {
            while portal_counts[cell as usize] == 1
                && let Some(exit) = neighbours(cell).find(|&other| found.exits[other as usize] == NONE)
            {
                portal_counts[cell as usize] = 0;
                portal_counts[exit as usize] -= 1;
                found.exits[cell as usize] = exit;
                found.assign_corners(mesh, cell, cell);
                cell = exit;
            }
        }
        for cell in cells {
            if found.exits[cell as usize] == NONE {
                found.assign_corners(mesh, cell, NONE);
            }
        }
        Ok(found)
    }

    fn assign_corners(&mut self, mesh: &NavMesh, cell: u32, value: u32) {
        for edge in mesh.cells[cell].edges.iter().filter(|edge| edge.corner != NONE) {
            self.corner_cells[edge.corner as usize] = value;
        }
    }

    pub fn are_found(&self) -> bool {
        !self.exits.is_empty()
    }

    /// Opens the ways out from the cells of a route's two ends, and shuts those of the route before.
    pub fn open_for(&mut self, ends: [u32; 2]) {
        for (ends, is_open) in [(self.ends.replace(ends), false), (Some(ends), true)] {
            for mut cell in ends.into_iter().flatten() {
                while let Some(flag) = self.is_open.get_mut(cell as usize).filter(|flag| **flag != is_open) {
                    *flag = is_open;
                    cell = self.exits[cell as usize];
                }
            }
        }
    }

    #[inline]
    pub fn rule_out(&self, corner: u32) -> bool {
        self.corner_cells
            .get(corner as usize)
            .is_some_and(|&cell| self.is_open.get(cell as usize) == Some(&false))
    }
}

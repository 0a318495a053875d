//! The reduced visibility graph of the corners: only the straight lines that are tangent to solids at both
//! ends.
//!
//! A corner's lines are found when a search first leaves that corner. They are kept until the mesh changes
//! somewhere that the corner could see, so the graph changes the speed of a search and never its answer.

use super::cell::{Bend, Cone, MeshPoint};
use super::expansion::{ConeExpansion, Viewer};
use super::mesh::NavMesh;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::memory::{Fallible, TryGrow};

/// In open ground the number of lines grows as the square of the corners. Past this many, all are forgotten.
const MAX_KEPT_TANGENTS: usize = 1 << 18;

/// A straight line to another corner.
#[derive(Clone, Copy)]
pub(super) struct Tangent {
    pub corner: u32,
    /// How a route that arrives along this line turns at that corner.
    pub bend: Bend,
    pub length: f64,
}

#[derive(Clone)]
struct CornerTangents {
    /// For each `Bend`, where the corner's lines are in `TangentGraph::tangents`, once they have been found.
    ranges: [Option<[u32; 2]>; 2],
    /// Round all the cells that were looked into to find them.
    seen: Aabb,
}

const UNKNOWN: CornerTangents = CornerTangents { ranges: [None; 2], seen: Aabb::EMPTY };

#[derive(Default)]
pub(super) struct TangentGraph {
    corners: Vec<CornerTangents>,
    tangents: Vec<Tangent>,
    expansion: ConeExpansion,
}

impl TangentGraph {
    /// Forgets the lines of the corners that could see into any of the boxes.
    pub fn forget_near(&mut self, rebuilt: &[Aabb]) {
        let all = rebuilt.iter().fold(Aabb::EMPTY, |all, bounds| all.union(bounds));
        for corner in &mut self.corners {
            if corner.seen.touches(&all) && rebuilt.iter().any(|bounds| corner.seen.touches(bounds)) {
                *corner = UNKNOWN;
            }
        }
    }

    /// The lines along which a route with this bend can leave the corner.
    #[inline]
    pub fn tangents(&mut self, mesh: &NavMesh, corner: u32, bend: Bend) -> Fallible<&[Tangent]> {
        let known = self.corners.get(corner as usize).and_then(|known| known.ranges[bend as usize]);
        let [start, end] = match known {
            Some(range) => range,
            None => self.find_tangents(mesh, corner, bend)?,
        };
        Ok(&self.tangents[start as usize..end as usize])
    }

    #[cold]
    fn find_tangents(&mut self, mesh: &NavMesh, id: u32, bend: Bend) -> Fallible<[u32; 2]> {
        if self.tangents.len() > MAX_KEPT_TANGENTS {
            self.corners.clear();
            self.tangents.clear();
        }
        self.corners.try_resize(mesh.corners.index_limit(), UNKNOWN)?;
        let corner = &mesh.corners[id];
        let known = &mut self.corners[id as usize];
        let first = self.tangents.len();
        let mut collector =
            TangentCollector { mesh, tangents: &mut self.tangents, first, seen: &mut known.seen };
        let from = MeshPoint { cell: corner.cell_ahead(bend), point: corner.point };
        self.expansion.look_into(mesh, from, corner.tangents(bend), &mut collector)?;
        Ok(*known.ranges[bend as usize].insert([first as u32, self.tangents.len() as u32]))
    }
}

/// Appends the lines of one corner to `tangents`, from the index `first` on.
struct TangentCollector<'a> {
    mesh: &'a NavMesh,
    tangents: &'a mut Vec<Tangent>,
    first: usize,
    seen: &'a mut Aabb,
}

impl Viewer for TangentCollector<'_> {
    fn enter_cell(&mut self, cell: u32, _: &Cone) -> Fallible {
        *self.seen = self.seen.union(&self.mesh.cells[cell].bounds);
        Ok(())
    }

    fn see_corner(&mut self, corner: u32, offset: DVec2) -> Fallible {
        match self.mesh.corners[corner].bend(offset) {
            Some(bend) if !self.tangents[self.first..].iter().rev().any(|known| known.corner == corner) => {
                self.tangents.try_push(Tangent { corner, bend, length: offset.length() })
            }
            _ => Ok(()),
        }
    }
}

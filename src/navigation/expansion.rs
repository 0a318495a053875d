//! Finds what can be seen from a point of the mesh, by triangular expansion (Bungiu et al.) on convex cells.
//!
//! A cone of directions passes from cell to cell, and each portal narrows it. The cost follows the number of
//! cells seen. Cones include their boundaries, so a corner that a ray only grazes is seen.

use super::cell::{CellEdge, Cone, MeshPoint};
use super::mesh::NavMesh;
use super::slab::NONE;
use crate::DVec2;
use crate::memory::{Fallible, TryGrow};

pub(super) trait Viewer {
    /// All of the cell that lies in the cone is visible. A cell is entered once for each cone that reaches
    /// it.
    fn enter_cell(&mut self, cell: u32, cone: &Cone) -> Fallible;

    /// The corner is visible, at this offset from the viewpoint. A corner may be reported several times.
    fn see_corner(&mut self, corner: u32, offset: DVec2) -> Fallible;

    /// The part of a cone that is worth following through the portal between these two vertices.
    fn narrow(&self, cone: Cone, _right: &CellEdge, _left: &CellEdge) -> Option<Cone> {
        Some(cone)
    }
}

/// A cone that is about to enter a cell.
struct PendingCone {
    cell: u32,
    previous_cell: u32,
    cone: Cone,
}

/// The stack of a depth-first expansion, which is kept to reuse its memory.
#[derive(Default)]
pub(super) struct ConeExpansion(Vec<PendingCone>);

impl ConeExpansion {
    /// Looks in every direction from a point that is strictly inside its cell.
    pub fn look_around(&mut self, mesh: &NavMesh, from: MeshPoint, viewer: &mut impl Viewer) -> Fallible {
        self.0.clear();
        viewer.enter_cell(from.cell, &Cone::EVERYWHERE)?;
        let cell = &mesh.cells[from.cell];
        for (index, edge) in cell.edges.iter().enumerate() {
            let cone = Cone { right: edge.start - from.point, left: cell.segment(index).b - from.point };
            if edge.corner != NONE {
                viewer.see_corner(edge.corner, cone.right)?;
            }
            if edge.neighbour != NONE && cone.right.perp_dot(cone.left) > 0.0 {
                self.0.try_push(PendingCone { cell: edge.neighbour, previous_cell: from.cell, cone })?;
            }
        }
        self.follow_cones(mesh, from.point, viewer)
    }

    /// Looks into a cone from a corner. One boundary of the cone runs along a wall of `from.cell`.
    pub fn look_into(
        &mut self,
        mesh: &NavMesh,
        from: MeshPoint,
        cone: Cone,
        viewer: &mut impl Viewer,
    ) -> Fallible {
        self.0.clear();
        self.0.try_push(PendingCone { cell: from.cell, previous_cell: NONE, cone })?;
        self.follow_cones(mesh, from.point, viewer)
    }

    fn follow_cones(&mut self, mesh: &NavMesh, viewpoint: DVec2, viewer: &mut impl Viewer) -> Fallible {
        while let Some(PendingCone { cell, previous_cell, cone }) = self.0.pop() {
            viewer.enter_cell(cell, &cone)?;
            let edges = &mesh.cells[cell].edges;
            let Some(mut edge) = edges.last() else { continue };
            let mut start = Bearing::new(edge.start - viewpoint, &cone);
            for following in edges {
                let end = Bearing::new(following.start - viewpoint, &cone);
                if following.corner != NONE && end.is_in_cone() && end.offset != DVec2::ZERO {
                    viewer.see_corner(following.corner, end.offset)?;
                }
                if edge.neighbour != NONE && edge.neighbour != previous_cell {
                    let onward = if start.offset == DVec2::ZERO || end.offset == DVec2::ZERO {
                        // The portal ends at the viewpoint, so the cell beyond has the viewpoint too.
                        (start.is_strictly_in_cone() || end.is_strictly_in_cone()).then_some(cone)
                    } else {
                        cone_through(&cone, &start, &end)
                            .and_then(|cone| viewer.narrow(cone, edge, following))
                    };
                    if let Some(cone) = onward {
                        self.0.try_push(PendingCone { cell: edge.neighbour, previous_cell: cell, cone })?;
                    }
                }
                (edge, start) = (following, end);
            }
        }
        Ok(())
    }
}

/// Where a vertex lies against the two boundaries of a cone. Each measure is positive on the cone's side.
#[derive(Clone, Copy)]
struct Bearing {
    offset: DVec2,
    from_right: f64,
    to_left: f64,
}

impl Bearing {
    #[inline]
    fn new(offset: DVec2, cone: &Cone) -> Self {
        Self { offset, from_right: cone.right.perp_dot(offset), to_left: offset.perp_dot(cone.left) }
    }

    fn is_in_cone(&self) -> bool {
        self.from_right >= 0.0 && self.to_left >= 0.0
    }

    fn is_strictly_in_cone(&self) -> bool {
        self.from_right > 0.0 && self.to_left > 0.0
    }
}

/// The part of the cone that leaves a cell through the edge from `start` to `end`, if that part has any
/// width.
#[inline]
fn cone_through(cone: &Cone, start: &Bearing, end: &Bearing) -> Option<Cone> {
    let overlaps = if start.from_right >= 0.0 { start.to_left > 0.0 } else { end.from_right > 0.0 };
    (overlaps && start.offset.perp_dot(end.offset) > 0.0).then_some(Cone {
        right: if start.from_right > 0.0 { start.offset } else { cone.right },
        left: if end.to_left > 0.0 { end.offset } else { cone.left },
    })
}

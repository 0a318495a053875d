//! The shortest route between two points of the mesh, by A* on the tangent graph.

use super::cell::{Bend, Cone, MeshPoint};
use super::expansion::{Expansion, Viewer};
use super::mesh::NavMesh;
use super::queue::CornerQueue;
use super::slab::NONE;
use super::tangent_graph::{Tangent, TangentGraph};
use crate::DVec2;
use crate::memory::{Fallible, TryGrow};

/// What the search knows of a corner.
#[derive(Clone, Copy)]
struct SearchNode {
    /// Of the shortest route from the start so far.
    distance: f64,
    /// The corner before this one on that route, or `NONE` for the start.
    parent: u32,
    bend: Bend,
    sees_goal: bool,
    is_closed: bool,
}

const UNREACHED: SearchNode = SearchNode {
    distance: f64::INFINITY,
    parent: NONE,
    bend: Bend::Right,
    sees_goal: false,
    is_closed: false,
};

#[derive(Default)]
pub(super) struct RouteSearch {
    pub graph: TangentGraph,
    frontier: Frontier,
    expansion: Expansion,
}

#[derive(Default)]
struct Frontier {
    nodes: Vec<SearchNode>,
    /// The nodes that differ from `UNREACHED`, so that a short search in a large mesh resets only a few.
    touched: Vec<u32>,
    queue: CornerQueue,
    goal: DVec2,
}

impl RouteSearch {
    /// Appends the corners at which the shortest route turns, if there is a route.
    pub fn append_turns(
        &mut self,
        mesh: &NavMesh,
        start: MeshPoint,
        goal: MeshPoint,
        points: &mut Vec<DVec2>,
    ) -> Fallible<bool> {
        let [start, goal] = [start, goal]
            .map(|end| MeshPoint { point: mesh.cells[end.cell].nudged_inside(end.point), ..end });
        let frontier = &mut self.frontier;
        frontier.reset(mesh, goal.point)?;
        let mut from_start = StartViewer { mesh, frontier, start: start.point, goal, sees_goal: false };
        self.expansion.look_around(mesh, start, &mut from_start)?;
        if from_start.sees_goal {
            return Ok(true);
        }
        self.expansion.look_around(mesh, goal, &mut GoalViewer(frontier))?;
        let Some(mut corner) = self.find_last_turn(mesh)? else { return Ok(false) };
        let first = points.len();
        while corner != NONE {
            points.try_push(mesh.corners[corner].point)?;
            corner = self.frontier.nodes[corner as usize].parent;
        }
        points[first..].reverse();
        Ok(true)
    }

    /// The heuristic is exact for a corner that sees the goal, so the first such corner to be closed is the
    /// best.
    fn find_last_turn(&mut self, mesh: &NavMesh) -> Fallible<Option<u32>> {
        while let Some(entry) = self.frontier.queue.pop() {
            let node = &mut self.frontier.nodes[entry.corner as usize];
            if node.sees_goal {
                return Ok(Some(entry.corner));
            }
            if std::mem::replace(&mut node.is_closed, true) {
                continue;
            }
            let SearchNode { distance, bend, .. } = *node;
            for tangent in self.graph.tangents(mesh, entry.corner, bend)? {
                self.frontier.relax(mesh, entry.corner, distance, tangent)?;
            }
        }
        Ok(None)
    }
}

impl Frontier {
    fn reset(&mut self, mesh: &NavMesh, goal: DVec2) -> Fallible {
        for corner in self.touched.drain(..) {
            self.nodes[corner as usize] = UNREACHED;
        }
        self.queue.clear();
        self.goal = goal;
        self.nodes.try_resize(mesh.corners.index_limit(), UNREACHED)
    }

    /// Takes the line from `parent`, which is this far from the start, if it is the shortest way to its
    /// corner yet.
    #[inline]
    fn relax(&mut self, mesh: &NavMesh, parent: u32, parent_distance: f64, tangent: &Tangent) -> Fallible {
        let node = &mut self.nodes[tangent.corner as usize];
        let distance = parent_distance + tangent.length;
        if distance >= node.distance || node.is_closed {
            return Ok(());
        }
        self.touched.try_push(tangent.corner)?;
        *node = SearchNode { distance, parent, bend: tangent.bend, ..*node };
        self.queue.push(tangent.corner, distance + mesh.corners[tangent.corner].point.distance(self.goal))
    }
}

/// Queues the corners that the start sees, and tells whether it sees the goal.
struct StartViewer<'a> {
    mesh: &'a NavMesh,
    frontier: &'a mut Frontier,
    start: DVec2,
    goal: MeshPoint,
    sees_goal: bool,
}

impl Viewer for StartViewer<'_> {
    fn enter_cell(&mut self, cell: u32, cone: &Cone) -> Fallible {
        self.sees_goal |= cell == self.goal.cell && cone.contains(self.goal.point - self.start);
        Ok(())
    }

    fn see_corner(&mut self, corner: u32, offset: DVec2) -> Fallible {
        let Some(bend) = self.mesh.corners[corner].bend(offset) else { return Ok(()) };
        self.frontier.relax(self.mesh, NONE, 0.0, &Tangent { corner, bend, length: offset.length() })
    }
}

/// Marks the corners that the goal sees.
struct GoalViewer<'a>(&'a mut Frontier);

impl Viewer for GoalViewer<'_> {
    fn enter_cell(&mut self, _: u32, _: &Cone) -> Fallible {
        Ok(())
    }

    fn see_corner(&mut self, corner: u32, _: DVec2) -> Fallible {
        self.0.touched.try_push(corner)?;
        self.0.nodes[corner as usize].sees_goal = true;
        Ok(())
    }
}

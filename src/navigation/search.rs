//! The shortest route between two points of the mesh, by A* on the tangent graph.

use super::cell::{Bend, Cone, MeshPoint};
use super::dead_ends::DeadEnds;
use super::expansion::{ConeExpansion, Viewer};
use super::mesh::NavMesh;
use super::queue::CornerQueue;
use super::slab::NONE;
use super::tangent_graph::{Tangent, TangentGraph};
use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::tolerance::EPSILON;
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
    /// Whether its lines have been followed since it last got a shorter route.
    is_expanded: bool,
}

const UNREACHED: SearchNode = SearchNode {
    distance: f64::INFINITY,
    parent: NONE,
    bend: Bend::Right,
    sees_goal: false,
    is_expanded: false,
};

#[derive(Default)]
pub(super) struct RouteSearch {
    graph: TangentGraph,
    dead_ends: DeadEnds,
    /// How many corners have been expanded since the mesh last changed.
    expanded_count: u64,
    frontier: Frontier,
    expansion: ConeExpansion,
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
    /// To be called when these boxes of the mesh have been rebuilt.
    pub fn forget_near(&mut self, rebuilt: &[Aabb]) {
        self.graph.forget_near(rebuilt);
        self.dead_ends = DeadEnds::default();
        self.expanded_count = 0;
    }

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
        // Finding dead ends visits every cell, so it waits until searches have done as much work as that.
        if !self.dead_ends.are_found() && self.expanded_count > mesh.cells.len() as u64 {
            self.dead_ends = DeadEnds::find(mesh)?;
        }
        self.dead_ends.open_for([start.cell, goal.cell]);
        let Some(mut corner) = self.find_last_turn(mesh)? else { return Ok(false) };
        let first = points.len();
        while corner != NONE {
            points.try_push(mesh.corners[corner].point)?;
            corner = self.frontier.nodes[corner as usize].parent;
        }
        points[first..].reverse();
        Ok(true)
    }

    /// The heuristic is exact for a corner that sees the goal, so the first of those to leave the queue is
    /// the best.
    fn find_last_turn(&mut self, mesh: &NavMesh) -> Fallible<Option<u32>> {
        while let Some(entry) = self.frontier.queue.pop() {
            if self.frontier.nodes[entry.corner as usize].sees_goal {
                return Ok(Some(entry.corner));
            }
            let mut next = Some(entry.corner);
            while let Some(corner) = next {
                next = self.expand(mesh, corner)?;
            }
        }
        Ok(None)
    }

    /// Queues the corners to which this one gives a shorter route. Most corners of a rounded bend have only
    /// one line to go on by. The end of such a line is not queued but returned, to be expanded at once.
    #[inline]
    fn expand(&mut self, mesh: &NavMesh, corner: u32) -> Fallible<Option<u32>> {
        let node = &mut self.frontier.nodes[corner as usize];
        if std::mem::replace(&mut node.is_expanded, true) {
            return Ok(None);
        }
        let SearchNode { distance, bend, .. } = *node;
        self.expanded_count += 1;
        let tangents = self.graph.tangents(mesh, corner, bend)?;
        for tangent in tangents {
            if self.dead_ends.rule_out(tangent.corner) || !self.frontier.improve(corner, distance, tangent)? {
                continue;
            }
            if tangents.len() == 1 && !self.frontier.nodes[tangent.corner as usize].sees_goal {
                return Ok(Some(tangent.corner));
            }
            self.frontier.enqueue(mesh, tangent.corner)?;
        }
        Ok(None)
    }
}

impl Frontier {
    fn reset(&mut self, mesh: &NavMesh, goal: DVec2) -> Fallible {
        for &corner in &self.touched {
            self.nodes[corner as usize] = UNREACHED;
        }
        self.touched.clear();
        self.queue.clear();
        self.goal = goal;
        self.nodes.try_resize(mesh.corners.index_limit(), UNREACHED)
    }

    /// Takes the line from `parent`, which is this far from the start, if that shortens the route to its
    /// corner.
    #[inline]
    fn improve(&mut self, parent: u32, parent_distance: f64, tangent: &Tangent) -> Fallible<bool> {
        let node = &mut self.nodes[tangent.corner as usize];
        let distance = parent_distance + tangent.length;
        if distance + EPSILON >= node.distance {
            return Ok(false);
        }
        self.touched.try_push(tangent.corner)?;
        *node = SearchNode { distance, parent, bend: tangent.bend, is_expanded: false, ..*node };
        Ok(true)
    }

    #[inline]
    fn enqueue(&mut self, mesh: &NavMesh, corner: u32) -> Fallible {
        self.queue.push(
            corner,
            self.nodes[corner as usize].distance + mesh.corners[corner].point.distance(self.goal),
        )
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
        let is_improved =
            self.frontier.improve(NONE, 0.0, &Tangent { corner, bend, length: offset.length() })?;
        if is_improved { self.frontier.enqueue(self.mesh, corner) } else { Ok(()) }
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

//! Where to head from anywhere to reach one goal: a shortest path map, built by continuous Dijkstra.
//!
//! The goal lights all that it can see. Each corner that is lit, nearest first, then lights its own shadow.
//! Each cone of light that enters a cell is kept there as a window. The next turn of a route from any point
//! is the apex of the best window that covers the point. The map grows only as far from the goal as has been
//! asked about.

use super::cell::{Bend, CellEdge, Cone, MeshPoint};
use super::expansion::{ConeExpansion, Viewer};
use super::mesh::NavMesh;
use super::queue::CornerQueue;
use super::windows::{Apex, LightSource, WindowLists};
use crate::DVec2;
use crate::geometry::tolerance::SKIN;
use crate::memory::{Fallible, TryGrow};

/// The shortest route from a corner to the goal so far.
#[derive(Clone, Copy)]
struct CornerRoute {
    distance: f64,
    next_turn: DVec2,
    /// `None` if the corner casts no shadow.
    bend: Option<Bend>,
}

const NO_ROUTE: CornerRoute = CornerRoute { distance: f64::INFINITY, next_turn: DVec2::ZERO, bend: None };

/// The point to head for.
#[derive(Clone, Copy)]
pub(super) struct RouteWaypoint {
    pub point: DVec2,
    /// Whether the route ends there.
    pub is_end: bool,
    /// At a corner, the way that the route bends there, as seen from the goal.
    pub bend: Option<Bend>,
    /// The apex of the window that was chosen. At an end, it differs slightly from `point`.
    pub apex: DVec2,
    /// Every point of the cell that is this near to the point that asked has the same waypoint.
    pub safe_radius: f64,
}

#[derive(Default)]
pub(super) struct PathMap {
    windows: WindowLists,
    routes: Vec<CornerRoute>,
    /// The corners whose shadows are still dark.
    queue: CornerQueue,
    /// No window that is still to come gives a route shorter than this.
    settled_distance: f64,
    goal: DVec2,
    /// Where routes end: at or near the goal, and in each cut-off region that was asked about.
    ends: Vec<MeshPoint>,
    expansion: ConeExpansion,
}

impl PathMap {
    /// Starts a new map. After an error from any method, the map must be started again.
    pub fn start(&mut self, mesh: &NavMesh, goal: DVec2) -> Fallible {
        self.goal = goal;
        self.ends.clear();
        self.queue.clear();
        self.windows.reset(mesh.cells.index_limit())?;
        self.routes.clear();
        self.routes.try_resize(mesh.corners.index_limit(), NO_ROUTE)?;
        let end = mesh.nearest(goal, f64::INFINITY, &|_| true);
        end.map_or(Ok(()), |end| self.light_from_end(mesh, end))
    }

    /// The next turn of the shortest route from a point, or the end of the route. Its safe radius is at most
    /// `max_radius`.
    #[inline]
    pub fn waypoint(
        &mut self,
        mesh: &mut NavMesh,
        from: MeshPoint,
        max_radius: f64,
    ) -> Fallible<RouteWaypoint> {
        let (best, safe_radius) = loop {
            let choice = self.windows.choose(from, max_radius);
            let found = (choice.apex.map(|apex| (apex.point, apex.source)), choice.safe_radius);
            // No point within the safe radius has a longer route than this.
            let length = choice.length + max_radius;
            let is_final = length < self.settled_distance || choice.apex.is_some_and(Apex::is_end);
            if is_final || !self.grow(mesh, from.cell, length)? {
                break found;
            }
        };
        let Some((apex, source)) = best else {
            // Rounding has left the point between two windows. Any step into the cell finds one.
            let point = mesh.cells[from.cell].middle();
            return Ok(RouteWaypoint { point, is_end: false, bend: None, apex: point, safe_radius: 0.0 });
        };
        let (point, is_end, bend) = match source {
            LightSource::End(end) => (self.ends[end as usize].point, true, None),
            LightSource::Corner(corner) => {
                let route = &self.routes[corner as usize];
                // A point on a corner has made that turn already.
                let has_turned = apex.distance_squared(from.point) < SKIN * SKIN;
                (if has_turned { route.next_turn } else { apex }, false, route.bend)
            }
        };
        Ok(RouteWaypoint { point, is_end, bend, apex, safe_radius })
    }

    /// Extends the map towards a point of the cell, whose best route so far has this length. Gives false if
    /// the map has all that it will ever have for that cell.
    #[cold]
    fn grow(&mut self, mesh: &mut NavMesh, cell: u32, length: f64) -> Fallible<bool> {
        if self.settled_distance < f64::INFINITY {
            // With no route yet, the caller looks again as soon as the cell has another window.
            let newest = self.windows.newest_in(cell);
            while self.settled_distance <= length
                && (length < f64::INFINITY || self.windows.newest_in(cell) == newest)
                && let Some(entry) = self.queue.pop()
            {
                self.light_shadow(mesh, entry.corner, entry.priority)?;
            }
            return Ok(true);
        }
        mesh.label_components()?;
        if self.ends.iter().any(|end| !mesh.are_known_apart(end.cell, cell)) {
            return Ok(false);
        }
        let Some(end) = mesh.nearest_reachable(cell, self.goal)? else { return Ok(false) };
        self.light_from_end(mesh, end)?;
        Ok(true)
    }

    fn light_from_end(&mut self, mesh: &NavMesh, end: MeshPoint) -> Fallible {
        let point = mesh.cells[end.cell].nudged_inside(end.point);
        let apex = Apex { point, distance: 0.0, source: LightSource::End(self.ends.len() as u32) };
        self.ends.try_push(end)?;
        let Self { windows, routes, queue, expansion, .. } = self;
        expansion.look_around(
            mesh,
            MeshPoint { point, ..end },
            &mut Light { mesh, windows, routes, queue, apex },
        )?;
        self.settled_distance = self.queue.least_priority();
        Ok(())
    }

    /// Does nothing if a shorter route to the corner was found after it was queued at this distance.
    fn light_shadow(&mut self, mesh: &NavMesh, id: u32, distance: f64) -> Fallible {
        let route = self.routes[id as usize];
        if let Some(bend) = route.bend.filter(|_| route.distance == distance) {
            let corner = &mesh.corners[id];
            let apex = Apex { point: corner.point, distance, source: LightSource::Corner(id) };
            let from = MeshPoint { cell: corner.cell_ahead(bend), point: corner.point };
            let shadow = corner.shadow(bend, corner.point - route.next_turn);
            let Self { windows, routes, queue, expansion, .. } = self;
            expansion.look_into(mesh, from, shadow, &mut Light { mesh, windows, routes, queue, apex })?;
        }
        self.settled_distance = self.queue.least_priority();
        Ok(())
    }
}

/// Adds the windows of one apex to the map, and offers routes by that apex to the corners that it sees.
struct Light<'a> {
    mesh: &'a NavMesh,
    windows: &'a mut WindowLists,
    routes: &'a mut [CornerRoute],
    queue: &'a mut CornerQueue,
    apex: Apex,
}

impl Light<'_> {
    /// If the vertex is a corner with a shorter route than any by this apex, the next turn of that route.
    #[inline]
    fn rival_at(&self, vertex: &CellEdge) -> Option<DVec2> {
        let route = self.routes.get(vertex.corner as usize)?;
        let lead = route.distance - self.apex.distance + SKIN;
        (lead < 0.0 || lead * lead < vertex.start.distance_squared(self.apex.point))
            .then_some(route.next_turn)
    }
}

impl Viewer for Light<'_> {
    #[inline]
    fn enter_cell(&mut self, cell: u32, cone: &Cone) -> Fallible {
        self.windows.add(cell, self.apex, cone)
    }

    #[inline]
    fn see_corner(&mut self, corner: u32, offset: DVec2) -> Fallible {
        let route = &mut self.routes[corner as usize];
        let distance = self.apex.distance + offset.length();
        if distance >= route.distance {
            return Ok(());
        }
        *route = CornerRoute {
            distance,
            next_turn: self.apex.point,
            bend: self.mesh.corners[corner].bend(offset),
        };
        if route.bend.is_some() { self.queue.push(corner, distance) } else { Ok(()) }
    }

    /// Shortest routes never cross. So where a rival's straight route to an end of the portal cuts across
    /// rays of the cone before they reach the portal, those rays are dropped.
    #[inline]
    fn narrow(&self, mut cone: Cone, right: &CellEdge, left: &CellEdge) -> Option<Cone> {
        let is_before_portal =
            |point: &DVec2| (left.start - right.start).perp_dot(*point - right.start) >= 0.0;
        if let Some(rival) =
            self.rival_at(right).filter(is_before_portal).map(|point| point - self.apex.point)
            && (right.start - self.apex.point).perp_dot(rival) > 0.0
            && cone.right.perp_dot(rival) > 0.0
        {
            if rival.perp_dot(cone.left) <= 0.0 {
                return None;
            }
            cone.right = rival;
        }
        if let Some(rival) = self.rival_at(left).filter(is_before_portal).map(|point| point - self.apex.point)
            && rival.perp_dot(left.start - self.apex.point) > 0.0
            && rival.perp_dot(cone.left) > 0.0
        {
            if cone.right.perp_dot(rival) <= 0.0 {
                return None;
            }
            cone.left = rival;
        }
        Some(cone)
    }
}

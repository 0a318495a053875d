//! Where to head from anywhere to reach one goal: a shortest path map, built by continuous Dijkstra.
//!
//! The goal lights all that it can see. Each corner that is lit, nearest first, then lights its own shadow.
//! Each cone of light that enters a cell is kept there as a window. The next turn of a route from any point
//! is the apex of the best window that covers the point. The map grows only as far from the goal as has been
//! asked about.

use super::cell::{Bend, CellEdge, Cone, MeshPoint};
use super::expansion::{Expansion, Viewer};
use super::mesh::NavMesh;
use super::queue::CornerQueue;
use super::slab::NONE;
use crate::DVec2;
use crate::geometry::tolerance::SKIN;
use crate::memory::{Fallible, TryGrow};

/// The part of a cell from which a route to the goal can go straight to `apex`.
#[derive(Clone, Copy)]
struct Window {
    apex: DVec2,
    /// From the apex to the goal.
    distance: f64,
    /// Its boundaries have a length near 1, so that a cross product with them is about a distance.
    cone: Cone,
    source: LightSource,
    /// The next window of the same cell, or `NONE`.
    next: u32,
}

/// What is at the apex of a window.
#[derive(Clone, Copy)]
enum LightSource {
    Corner(u32),
    /// An index into `PathMap::ends`. The apex is that end, nudged into its cell.
    End(u32),
}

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
pub(super) struct Waypoint {
    pub point: DVec2,
    pub distance: f64,
    /// Whether the route ends there.
    pub is_end: bool,
}

impl Waypoint {
    #[inline]
    fn new(from: MeshPoint, point: DVec2, is_end: bool) -> Self {
        Self { point, distance: point.distance(from.point), is_end }
    }
}

#[derive(Default)]
pub(super) struct PathMap {
    windows: Vec<Window>,
    /// For each cell, the index of its first window, or `NONE`.
    first_windows: Vec<u32>,
    routes: Vec<CornerRoute>,
    /// The corners whose shadows are still dark.
    queue: CornerQueue,
    /// No window that is still to come gives a route shorter than this.
    settled_distance: f64,
    goal: DVec2,
    /// Where routes end: at or near the goal, and in each cut-off region that was asked about.
    ends: Vec<MeshPoint>,
    expansion: Expansion,
}

impl PathMap {
    /// Starts a new map. After an error from any method, the map must be started again.
    pub fn start(&mut self, mesh: &NavMesh, goal: DVec2) -> Fallible {
        self.goal = goal;
        self.windows.clear();
        self.ends.clear();
        self.queue.clear();
        self.first_windows.clear();
        self.first_windows.try_resize(mesh.cells.index_limit(), NONE)?;
        self.routes.clear();
        self.routes.try_resize(mesh.corners.index_limit(), NO_ROUTE)?;
        let end = mesh.nearest(goal, f64::INFINITY, &|_| true);
        end.map_or(Ok(()), |end| self.light_from_end(mesh, end))
    }

    /// The next turn of the shortest route from a point, or the end of the route.
    #[inline]
    pub fn waypoint(&mut self, mesh: &mut NavMesh, from: MeshPoint) -> Fallible<Waypoint> {
        loop {
            let (best, length) = self.best_window(from);
            if let Some(waypoint) = best.filter(|_| length < self.settled_distance) {
                return Ok(waypoint);
            }
            if !self.grow(mesh, from.cell, length)? {
                // Rounding has left the point between two windows. Any step into the cell finds one.
                return Ok(Waypoint::new(from, mesh.cells[from.cell].middle(), false));
            }
        }
    }

    /// The waypoint of the best window so far that covers the point, and the length of that route.
    #[inline]
    fn best_window(&self, from: MeshPoint) -> (Option<Waypoint>, f64) {
        let mut best: Option<(&Window, f64)> = None;
        let mut shortest = f64::INFINITY;
        let mut index = self.first_windows[from.cell as usize];
        while let Some(window) = self.windows.get(index as usize) {
            let offset = from.point - window.apex;
            // Crowds walk along the very boundaries of windows, so neighbouring windows must overlap a
            // little.
            if window.cone.right.perp_dot(offset) >= -SKIN && offset.perp_dot(window.cone.left) >= -SKIN {
                let distance = offset.length();
                if window.distance + distance < shortest {
                    shortest = window.distance + distance;
                    best = Some((window, distance));
                }
            }
            index = window.next;
        }
        let waypoint = best.map(|(window, distance)| match window.source {
            // A point on a corner has made that turn already.
            LightSource::Corner(corner) if distance < SKIN => {
                Waypoint::new(from, self.routes[corner as usize].next_turn, false)
            }
            LightSource::Corner(_) => Waypoint { point: window.apex, distance, is_end: false },
            LightSource::End(end) => Waypoint::new(from, self.ends[end as usize].point, true),
        });
        (waypoint, shortest)
    }

    /// Extends the map towards a point of the cell, whose best route so far has this length. Gives false if
    /// the map has all that it will ever have for that cell.
    #[cold]
    fn grow(&mut self, mesh: &mut NavMesh, cell: u32, length: f64) -> Fallible<bool> {
        if self.settled_distance < f64::INFINITY {
            // With no route yet, the caller looks again as soon as the cell has another window.
            let first_window = self.first_windows[cell as usize];
            while self.settled_distance <= length
                && self.first_windows[cell as usize] == first_window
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
        let source = LightSource::End(self.ends.len() as u32);
        self.ends.try_push(end)?;
        let point = mesh.cells[end.cell].nudged_inside(end.point);
        let Self { windows, first_windows, routes, queue, expansion, .. } = self;
        let mut light =
            Light { mesh, windows, first_windows, routes, queue, apex: point, distance: 0.0, source };
        expansion.look_around(mesh, MeshPoint { point, ..end }, &mut light)?;
        self.settled_distance = self.queue.least_priority();
        Ok(())
    }

    /// Does nothing if a shorter route to the corner was found after it was queued at this distance.
    fn light_shadow(&mut self, mesh: &NavMesh, id: u32, distance: f64) -> Fallible {
        let route = self.routes[id as usize];
        if let Some(bend) = route.bend.filter(|_| route.distance == distance) {
            let corner = &mesh.corners[id];
            let apex = corner.point;
            let Self { windows, first_windows, routes, queue, expansion, .. } = self;
            let mut light = Light {
                mesh,
                windows,
                first_windows,
                routes,
                queue,
                apex,
                distance,
                source: LightSource::Corner(id),
            };
            let from = MeshPoint { cell: corner.cell_ahead(bend), point: apex };
            expansion.look_into(mesh, from, corner.shadow(bend, apex - route.next_turn), &mut light)?;
        }
        self.settled_distance = self.queue.least_priority();
        Ok(())
    }
}

/// Adds the windows of one apex to the map, and offers routes by that apex to the corners that it sees.
struct Light<'a> {
    mesh: &'a NavMesh,
    windows: &'a mut Vec<Window>,
    first_windows: &'a mut [u32],
    routes: &'a mut [CornerRoute],
    queue: &'a mut CornerQueue,
    apex: DVec2,
    distance: f64,
    source: LightSource,
}

impl Light<'_> {
    /// If the vertex is a corner with a shorter route than any by this apex, the next turn of that route.
    #[inline]
    fn rival_at(&self, vertex: &CellEdge) -> Option<DVec2> {
        let route = self.routes.get(vertex.corner as usize)?;
        let lead = route.distance - self.distance + SKIN;
        (lead < 0.0 || lead * lead < vertex.start.distance_squared(self.apex)).then_some(route.next_turn)
    }
}

impl Viewer for Light<'_> {
    #[inline]
    fn enter_cell(&mut self, cell: u32, cone: &Cone) -> Fallible {
        let shortened = |vector: DVec2| vector * (vector.abs().element_sum() + f64::MIN_POSITIVE).recip();
        let cone = Cone { right: shortened(cone.right), left: shortened(cone.left) };
        let next = std::mem::replace(&mut self.first_windows[cell as usize], self.windows.len() as u32);
        self.windows.try_push(Window {
            apex: self.apex,
            distance: self.distance,
            cone,
            source: self.source,
            next,
        })
    }

    #[inline]
    fn see_corner(&mut self, corner: u32, offset: DVec2) -> Fallible {
        let route = &mut self.routes[corner as usize];
        let distance = self.distance + offset.length();
        if distance >= route.distance {
            return Ok(());
        }
        *route = CornerRoute { distance, next_turn: self.apex, bend: self.mesh.corners[corner].bend(offset) };
        if route.bend.is_some() { self.queue.push(corner, distance) } else { Ok(()) }
    }

    /// Shortest routes never cross. So where a rival's straight route to an end of the portal cuts across
    /// rays of the cone before they reach the portal, those rays are dropped.
    #[inline]
    fn narrow(&self, mut cone: Cone, right: &CellEdge, left: &CellEdge) -> Option<Cone> {
        let is_before_portal =
            |point: &DVec2| (left.start - right.start).perp_dot(*point - right.start) >= 0.0;
        if let Some(rival) = self.rival_at(right).filter(is_before_portal).map(|point| point - self.apex)
            && (right.start - self.apex).perp_dot(rival) > 0.0
            && cone.right.perp_dot(rival) > 0.0
        {
            if rival.perp_dot(cone.left) <= 0.0 {
                return None;
            }
            cone.right = rival;
        }
        if let Some(rival) = self.rival_at(left).filter(is_before_portal).map(|point| point - self.apex)
            && rival.perp_dot(left.start - self.apex) > 0.0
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

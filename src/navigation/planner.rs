//! Answers the calls of one navigation. Each call first brings the mesh up to date with the world.

use super::cell::MeshPoint;
use super::chunks::Chunk;
use super::locator::Locator;
use super::mesh::NavMesh;
use super::path_map::{PathMap, RouteWaypoint};
use super::search::RouteSearch;
use super::solids::{NavSolids, is_blocked, is_clear};
use super::{Clearance, Route, too_intricate};
use crate::broad_phase::{BroadPhase, ChangeTracker, Changes};
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::{Cause, DVec2, Error};

/// In pixels. A point this near to the end of its route has arrived.
const ARRIVAL_DISTANCE: f64 = 0.5;
/// In pixels. A point that is too near a solid heads for the point this far along its route beyond the way
/// out, so that a member which a crowd presses against a wall still gets on.
const LOOK_AHEAD: f64 = 2.0;
/// In radii. How far a start in a gap that is too narrow looks for a way out that leads through no solid.
const MAX_WAY_OUT: f64 = 32.0;

/// These keep each cache to about a megabyte, unless the crowd needs more.
const MAX_LOCATOR_ENTRIES: usize = 14_000;
const MAX_SHORTLIST_ENTRIES: usize = 6_000;

pub(crate) struct Planner {
    layers: u32,
    tracker: ChangeTracker,
    clearance: Clearance,
    solids: NavSolids,
    /// `None` before the first call, and after one that could not build it.
    mesh: Option<NavMesh>,
    search: RouteSearch,
    locator: Locator,
    path_map: PathMap,
    /// The goal that `path_map` leads to on the mesh as it is.
    mapped_goal: Option<DVec2>,
}

impl Planner {
    /// Allocates nothing until it is used.
    pub fn new(layers: u32, radius: f64) -> Self {
        let clearance = Clearance::for_radius(radius);
        Self {
            layers,
            tracker: ChangeTracker::new(layers),
            clearance,
            solids: NavSolids::default(),
            mesh: None,
            search: RouteSearch::default(),
            locator: Locator::new(clearance),
            path_map: PathMap::default(),
            mapped_goal: None,
        }
    }

    /// Rebuilds the parts of the mesh near the solids that have changed.
    pub fn update(&mut self, broad_phase: &mut BroadPhase) -> Result<(), Error> {
        if self.tracker.poll(broad_phase)? == Changes::None && self.mesh.is_some() {
            return Ok(());
        }
        self.update_mesh(broad_phase).map_err(|error| {
            self.search = RouteSearch::default();
            if error.cause() == Cause::TooIntricateToCut { too_intricate() } else { error }
        })
    }

    fn update_mesh(&mut self, broad_phase: &BroadPhase) -> Result<(), Error> {
        // A mesh that is only partly updated is dropped, and the next call builds a new one.
        let old_mesh = self.mesh.take();
        let changes = self.solids.update(&broad_phase.store, self.layers)?;
        let extent = Chunk::extent_for(&self.solids.bounds(), self.clearance);
        let mut mesh = match old_mesh.filter(|mesh| mesh.extent == extent) {
            Some(mesh) if changes.is_empty() => {
                self.mesh = Some(mesh);
                return Ok(());
            }
            Some(mesh) => mesh,
            None => {
                self.search = RouteSearch::default();
                NavMesh::new(extent)?
            }
        };
        self.mapped_goal = None;
        self.locator.clear();
        self.search.forget_near(&mesh.update(&self.solids, &changes, self.clearance)?);
        self.mesh = Some(mesh);
        Ok(())
    }

    /// The shortest route, on the mesh as `update` left it.
    pub fn path(&mut self, start: DVec2, goal: DVec2) -> Fallible<Route> {
        let mut points = try_collect([start])?;
        let reached = self.append_route(start, goal, &mut points)?;
        points.dedup();
        drop_straight_points(&mut points);
        let length = points.windows(2).fold(0.0, |length, ends| length + ends[0].distance(ends[1]));
        Ok(Route { points, length, reached })
    }

    /// Appends the points that follow the start, and gives whether they end at the goal.
    fn append_route(&mut self, start: DVec2, goal: DVec2, points: &mut Vec<DVec2>) -> Fallible<bool> {
        let Some(mesh) = &mut self.mesh else { return Ok(false) };
        let [Some(entry), Some(end)] =
            [start, goal].map(|point| mesh.nearest(point, f64::INFINITY, &|_| true))
        else {
            return Ok(false);
        };
        let Some(entry) = way_out(mesh, &self.solids, self.clearance, start, entry)? else {
            return Ok(false);
        };
        points.try_push(entry.point)?;
        if !mesh.are_known_apart(entry.cell, end.cell)
            && self.search.append_turns(mesh, entry, end, points)?
        {
            // The polygon of a rounded corner covers a few points that do keep the radius from every solid.
            let reached = end.point == goal
                || (end.point.distance(goal) <= ARRIVAL_DISTANCE
                    && is_clear(self.solids.iter(), goal, self.clearance.growth));
            points.try_extend([end.point, if reached { goal } else { end.point }])?;
            return Ok(reached);
        }
        if let Some(end) = mesh.nearest_reachable(entry.cell, goal)?
            && self.search.append_turns(mesh, entry, end, points)?
        {
            points.try_push(end.point)?;
        }
        Ok(false)
    }

    /// Replaces each point with the unit direction from there towards the goal, on the mesh as `update` left
    /// it. A point that is NaN, has arrived or has no way out gets zero.
    pub fn steer(&mut self, goal: DVec2, points: &mut [[f64; 2]]) -> Fallible {
        let Some(mesh) = &mut self.mesh else { return Ok(()) };
        // The map counts as unmade until this call has succeeded.
        if self.mapped_goal.take() != Some(goal) {
            self.path_map.start(mesh, goal)?;
        }
        // Both caches keep room for the whole crowd, or each member would push out the entries of another.
        self.locator.limit_lists(MAX_LOCATOR_ENTRIES.max(8 * points.len()));
        self.path_map.limit_shortlists(MAX_SHORTLIST_ENTRIES.max(6 * points.len()));
        let grid = self.locator.grid;
        for pair in points {
            let point = DVec2::from_array(std::mem::take(pair));
            if point.x.is_nan() {
                continue;
            }
            // `entry` is where the route enters the free space, which is the point itself if that is free.
            let (entry, shortlist) = if let Some(patch) = self.locator.patch_at(mesh, point)? {
                let entry = MeshPoint { cell: patch.cell, point };
                if !self.path_map.is_current(&patch.shortlist) {
                    patch.shortlist = self.path_map.shortlist(mesh, entry, &grid.bounds_at(point))?;
                }
                (entry, patch.shortlist)
            } else if let Some(nearest) = self.locator.nearest_wall(mesh, point)?
                && let Some(entry) = way_out(mesh, &self.solids, self.clearance, point, nearest)?
            {
                (entry, self.path_map.shortlist(mesh, entry, &Aabb::at(entry.point))?)
            } else {
                continue;
            };
            let waypoint = self.path_map.waypoint(mesh, entry, &shortlist);
            if waypoint.is_end
                && waypoint.point.distance_squared(point) <= ARRIVAL_DISTANCE * ARRIVAL_DISTANCE
            {
                continue;
            }
            let target =
                if entry.point == point { waypoint.point } else { look_ahead(entry.point, waypoint) };
            let distance = target.distance(point);
            if distance > 0.0 {
                *pair = ((target - point) / distance).to_array();
            }
        }
        self.mapped_goal = Some(goal);
        Ok(())
    }
}

/// The point `LOOK_AHEAD` along a route from `entry` towards its waypoint, or the route's end if that comes
/// first.
fn look_ahead(entry: DVec2, waypoint: RouteWaypoint) -> DVec2 {
    let offset = waypoint.point - entry;
    if waypoint.is_end && offset.length() < LOOK_AHEAD {
        waypoint.point
    } else {
        entry + normalize_or_zero(offset) * LOOK_AHEAD
    }
}

/// Where a route from `start` enters the free space. That is the `nearest` point, unless a solid is in
/// between.
fn way_out(
    mesh: &NavMesh,
    solids: &NavSolids,
    clearance: Clearance,
    start: DVec2,
    nearest: MeshPoint,
) -> Fallible<Option<MeshPoint>> {
    // No solid is that near to any point of the free space.
    let distance = nearest.point.distance(start);
    if distance < clearance.growth - Clearance::SLACK {
        return Ok(Some(nearest));
    }
    let max_distance = distance + MAX_WAY_OUT * clearance.growth;
    let near = try_collect(solids.near(Aabb::at(start).inflated(max_distance)))?;
    let is_in_sight = |found: MeshPoint| !is_blocked(&near, &Segment::new(start, found.point));
    if !is_clear(near.iter().copied(), start, 0.0) || is_in_sight(nearest) {
        return Ok(Some(nearest));
    }
    Ok(mesh.nearest(start, max_distance, &is_in_sight))
}

/// A route that runs along a row of corners does not turn at them.
fn drop_straight_points(points: &mut Vec<DVec2>) {
    let mut kept = 0;
    for index in 1..points.len() {
        let arrival = points[index] - points[kept];
        let departure = points.get(index + 1).map(|&next| next - points[index]);
        if departure
            .is_none_or(|departure| arrival.perp_dot(departure) != 0.0 || arrival.dot(departure) < 0.0)
        {
            kept += 1;
            points[kept] = points[index];
        }
    }
    points.truncate(kept + 1);
}

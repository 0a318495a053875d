//! Answers the calls of one navigation. Each call first brings the mesh up to date with the world.

use super::chunks::Chunk;
use super::mesh::NavMesh;
use super::search::RouteSearch;
use super::solids::{NavSolids, is_clear};
use super::steering::{Steering, SteeringCache};
use super::way_out::way_out;
use super::{ARRIVAL_DISTANCE, Clearance, Route, too_intricate};
use crate::broad_phase::{BroadPhase, ChangeTracker, Changes};
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::{Cause, DVec2, Error};

pub(crate) struct Planner {
    layers: u32,
    tracker: ChangeTracker,
    clearance: Clearance,
    solids: NavSolids,
    /// `None` before the first call, and after one that could not build it.
    mesh: Option<NavMesh>,
    search: RouteSearch,
    steering_cache: SteeringCache,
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
            steering_cache: SteeringCache::new(clearance),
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
        self.steering_cache.clear();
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

    /// Prepares to steer towards the goal, on the mesh as `update` left it. Members are numbered below
    /// `member_limit`.
    pub fn steering(&mut self, goal: DVec2, member_limit: usize) -> Fallible<Option<Steering<'_>>> {
        let Some(mesh) = &mut self.mesh else { return Ok(None) };
        Steering::new(mesh, &self.solids, self.clearance, &mut self.steering_cache, goal, member_limit)
            .map(Some)
    }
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

//! The direction to the goal for each member of a crowd, using temporal coherence.
//!
//! Finding a point's waypoint means locating its cell and choosing among that cell's windows. Both steps also
//! give a radius within which their answer cannot change. Each member keeps that circle, and needs neither
//! step until it leaves the circle or the goal moves. So the cache never changes an answer.

use super::cell::MeshPoint;
use super::locator::Locator;
use super::mesh::NavMesh;
use super::path_map::{PathMap, RouteWaypoint};
use super::solids::NavSolids;
use super::way_out::way_out;
use super::{ARRIVAL_DISTANCE, Clearance};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{fast_min, normalize_or_zero};
use crate::memory::{Fallible, TryGrow};

/// In pixels. A point that is too near a solid heads for the point this far along its route beyond the way
/// out, so that a member which a crowd presses against a wall still gets on.
const LOOK_AHEAD: f64 = 2.0;
/// In pixels. The path map must be built this much farther than the members are, so it has a limit.
const MAX_SAFE_RADIUS: f64 = 64.0;
/// This keeps the locator to about a megabyte, unless the crowd needs more.
const MAX_LOCATOR_ENTRIES: usize = 14_000;

/// Where to head from anywhere in a circle. The default is out of date.
#[derive(Clone, Copy, Default)]
struct Heading {
    /// The `SteeringCache::map_number` for which it holds.
    map_number: u64,
    centre: DVec2,
    radius_squared: f64,
    target: DVec2,
    /// The square of the distance from the target at which to stop.
    stop_squared: f64,
    /// The cell that the member was last in, which is tried first.
    cell: u32,
}

impl Heading {
    #[inline]
    fn direction_from(&self, point: DVec2) -> DVec2 {
        let offset = self.target - point;
        let squared = offset.length_squared();
        if squared > self.stop_squared { offset / squared.sqrt() } else { DVec2::ZERO }
    }
}

/// What steering keeps from one call to the next.
pub(super) struct SteeringCache {
    locator: Locator,
    path_map: PathMap,
    /// The goal that `path_map` leads to on the mesh as it is.
    mapped_goal: Option<DVec2>,
    /// Counts the path maps that have been started.
    map_number: u64,
    /// One for each member.
    headings: Vec<Heading>,
}

impl SteeringCache {
    pub fn new(clearance: Clearance) -> Self {
        Self {
            locator: Locator::new(clearance),
            path_map: PathMap::default(),
            mapped_goal: None,
            map_number: 0,
            headings: Vec::new(),
        }
    }

    /// To be called when the mesh has changed.
    pub fn clear(&mut self) {
        self.mapped_goal = None;
        self.locator.clear();
    }
}

/// Gives directions towards one goal. It is of no use after an error.
pub(crate) struct Steering<'a> {
    mesh: &'a mut NavMesh,
    solids: &'a NavSolids,
    clearance: Clearance,
    cache: &'a mut SteeringCache,
}

impl<'a> Steering<'a> {
    pub(super) fn new(
        mesh: &'a mut NavMesh,
        solids: &'a NavSolids,
        clearance: Clearance,
        cache: &'a mut SteeringCache,
        goal: DVec2,
        member_limit: usize,
    ) -> Fallible<Self> {
        cache.headings.try_resize(member_limit.max(cache.headings.len()), Heading::default())?;
        // The locator keeps room for the whole crowd, or each member would push out the entries of another.
        cache.locator.limit_lists(MAX_LOCATOR_ENTRIES.max(8 * cache.headings.len()));
        if cache.mapped_goal != Some(goal) {
            cache.mapped_goal = None;
            cache.map_number += 1;
            cache.path_map.start(mesh, goal)?;
            cache.mapped_goal = Some(goal);
        }
        Ok(Self { mesh, solids, clearance, cache })
    }

    /// The unit direction from the point towards the goal, or zero if the point has arrived or has no way
    /// out. The number of the member that asks affects only the speed.
    #[inline]
    pub fn direction(&mut self, member: usize, point: DVec2) -> Fallible<DVec2> {
        let heading = &self.cache.headings[member];
        if heading.map_number != self.cache.map_number
            || point.distance_squared(heading.centre) >= heading.radius_squared
        {
            // A path map that has run out of memory must be started again.
            self.renew_heading(member, point).inspect_err(|_| self.cache.mapped_goal = None)?;
        }
        Ok(self.cache.headings[member].direction_from(point))
    }

    fn renew_heading(&mut self, member: usize, point: DVec2) -> Fallible {
        let SteeringCache { locator, path_map, headings, map_number, .. } = &mut *self.cache;
        let heading = &mut headings[member];
        let mut depth = self.mesh.cells.get(heading.cell).map_or(0.0, |cell| cell.depth_of(point));
        if depth < MARGIN {
            let Some(cell) = locator.cell_at(self.mesh, point)? else {
                self.cache.headings[member] = self.heading_into_free_space(point)?;
                return Ok(());
            };
            heading.cell = cell;
            depth = self.mesh.cells[cell].depth_of(point);
        }
        let from = MeshPoint { cell: heading.cell, point };
        let waypoint = path_map.waypoint(self.mesh, from, MAX_SAFE_RADIUS)?;
        let radius = fast_min(waypoint.safe_radius, depth) - MARGIN;
        *heading = Heading {
            map_number: *map_number,
            centre: point,
            radius_squared: radius * radius.abs(),
            target: waypoint.point,
            stop_squared: if waypoint.is_end { ARRIVAL_DISTANCE * ARRIVAL_DISTANCE } else { 0.0 },
            cell: from.cell,
        };
        Ok(())
    }

    /// The heading of a point that is in no cell. It holds for that point alone.
    fn heading_into_free_space(&mut self, point: DVec2) -> Fallible<Heading> {
        let mut heading = Heading { target: point, ..Heading::default() };
        if let Some(nearest) = self.cache.locator.nearest_wall(self.mesh, point)?
            && let Some(entry) = way_out(self.mesh, self.solids, self.clearance, point, nearest)?
        {
            heading.cell = entry.cell;
            let waypoint = self.cache.path_map.waypoint(self.mesh, entry, 0.0)?;
            if !waypoint.is_end || waypoint.point.distance(point) > ARRIVAL_DISTANCE {
                heading.target = look_ahead(entry.point, waypoint);
            }
        }
        Ok(heading)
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

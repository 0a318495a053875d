//! The direction to the goal for each member of a crowd, using temporal coherence.
//!
//! Finding a point's waypoint means locating its cell and choosing among that cell's windows. Both steps also
//! give a radius within which their answer cannot change. The rest of a shortest route is a shortest route
//! too, so the answer also holds all the way from that circle to the waypoint. Each member keeps that area,
//! and needs neither step until it leaves the area or the goal moves. So the cache never changes an answer.

use super::cell::{Bend, MeshPoint};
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
/// A member that is held up aims 45° wide of its next corner, but no farther from the corner than this.
const MAX_BERTH_IN_RADII: f64 = 16.0;
/// This keeps the locator to about a megabyte, unless the crowd needs more.
const MAX_LOCATOR_ENTRIES: usize = 14_000;

/// A kite with its tip at a waypoint. It is widest at the point that the waypoint was found for. The default
/// has no area.
#[derive(Clone, Copy, Default)]
struct Kite {
    tip: DVec2,
    /// The unit direction from the tip along the middle.
    axis: DVec2,
    /// How much its half-width grows for each pixel from the tip.
    slope: f64,
    length: f64,
}

impl Kite {
    /// A kite that lies within the convex hull of a tip and a circle.
    fn new(tip: DVec2, centre: DVec2, radius: f64) -> Self {
        let distance = centre.distance(tip);
        let scale = (distance + f64::MIN_POSITIVE).recip();
        Self { tip, axis: (centre - tip) * scale, slope: radius * scale, length: distance + radius }
    }

    /// Whether the point is inside by more than rounding could explain.
    #[inline]
    fn contains(&self, point: DVec2) -> bool {
        let offset = point - self.tip;
        let (along, across) = (self.axis.dot(offset), self.axis.perp_dot(offset).abs() + MARGIN);
        across < self.slope * along && across + along < self.length
    }
}

/// Where to head from anywhere in an area.
#[derive(Clone, Copy, Default)]
struct Heading {
    /// The `SteeringCache::map_number` for which it holds.
    map_number: u64,
    area: Kite,
    target: DVec2,
    /// The square of the distance from the target at which to stop.
    stop_squared: f64,
    /// See `RouteWaypoint::bend`.
    bend: Option<Bend>,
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
    /// One for each member, and at least one.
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
        cache.headings.try_resize(member_limit.max(cache.headings.len()).max(1), Heading::default())?;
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
    /// out.
    pub fn direction(&mut self, point: DVec2) -> Fallible<DVec2> {
        self.renew_heading(0, point)?;
        Ok(self.cache.headings[0].direction_from(point))
    }

    /// The `direction` for a member of a crowd. The member's number affects only the speed.
    ///
    /// All shortest routes round a corner touch it, so a crowd that followed them would pass in single file.
    /// A member that others hold up therefore aims wide of the corner.
    #[inline]
    pub fn member_direction(
        &mut self,
        member: usize,
        point: DVec2,
        is_held_up: impl FnOnce() -> bool,
    ) -> Fallible<DVec2> {
        let mut heading = &self.cache.headings[member];
        if heading.map_number != self.cache.map_number || !heading.area.contains(point) {
            self.renew_heading(member, point)?;
            heading = &self.cache.headings[member];
        }
        let direction = heading.direction_from(point);
        let Some(bend) = heading.bend.filter(|_| is_held_up()) else { return Ok(direction) };
        let away_from_solid = if bend == Bend::Left { direction.perp() } else { -direction.perp() };
        // The swerve fades far from the corner. It also fades right at it, so that members enter a door.
        let distance_in_radii = heading.target.distance(point) / self.clearance.growth;
        let swerve = fast_min(fast_min(MAX_BERTH_IN_RADII / distance_in_radii, distance_in_radii), 1.0);
        Ok((direction + away_from_solid * swerve) / (1.0 + swerve * swerve).sqrt())
    }

    fn renew_heading(&mut self, member: usize, point: DVec2) -> Fallible {
        // If the path map runs out of memory, it is left with no goal, and so is started again.
        let goal = self.cache.mapped_goal.take();
        if let Some((cell, depth)) = self.locate(point, self.cache.headings[member].cell)? {
            let max_radius = fast_min(depth.abs(), MAX_SAFE_RADIUS);
            let waypoint = self.cache.path_map.waypoint(self.mesh, MeshPoint { cell, point }, max_radius)?;
            self.cache.headings[member] = Heading {
                map_number: self.cache.map_number,
                area: Kite::new(waypoint.apex, point, waypoint.safe_radius),
                target: waypoint.point,
                stop_squared: if waypoint.is_end { ARRIVAL_DISTANCE * ARRIVAL_DISTANCE } else { 0.0 },
                bend: waypoint.bend,
                cell,
            };
        } else {
            self.cache.headings[member] = self.heading_into_free_space(point)?;
        }
        self.cache.mapped_goal = goal;
        Ok(())
    }

    /// The cell that has the point, and a lower bound on how far the point is inside it.
    fn locate(&mut self, point: DVec2, likely_cell: u32) -> Fallible<Option<(u32, f64)>> {
        if let Some(depth) = self.mesh.cells.get(likely_cell).map(|cell| cell.depth_of(point))
            && depth >= MARGIN
        {
            return Ok(Some((likely_cell, depth)));
        }
        let cell = self.cache.locator.cell_at(self.mesh, point)?;
        Ok(cell.map(|cell| (cell, self.mesh.cells[cell].depth_of(point))))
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

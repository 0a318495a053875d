//! Leads a start that is too near a solid, or inside one, to the free space.

use super::Clearance;
use super::cell::MeshPoint;
use super::mesh::NavMesh;
use super::solids::{NavSolids, is_blocked, is_clear};
use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, try_collect};

/// In radii. How far a start in a gap that is too narrow looks for a way out that leads through no solid.
const MAX_WAY_OUT: f64 = 32.0;

/// Where a route from `start` enters the free space. That is the `nearest` point, unless a solid is in
/// between.
pub(super) fn way_out(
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

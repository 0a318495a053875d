//! Routes for a circle round the solids of a world, on a navigation mesh.
//!
//! The solids are grown by the circle's radius (`obstacles`), and the free space round them is split into
//! convex cells (`free_space`, `mesh`), one chunk of a quadtree at a time (`chunks`, `stitch`). A shortest
//! route is straight between the corners of the grown solids, and `expansion` finds which corners a point can
//! see. `search` finds one route by A*, and `path_map` the routes from everywhere to one goal, which
//! `steering` reads for a crowd.
//!
//! All of this is a cache. Every answer depends only on the solids, the radius and the goal as they are now,
//! so a snapshot needs none of it.

mod cell;
mod chunks;
mod dead_ends;
mod expansion;
mod free_space;
mod locator;
mod mesh;
mod obstacles;
mod path_map;
mod planner;
mod queue;
mod search;
mod slab;
mod solids;
mod steering;
mod stitch;
mod tangent_graph;
mod way_out;
mod windows;

pub(crate) use planner::Planner;
pub(crate) use steering::Steering;

use crate::{Cause, DVec2, Error};

/// In pixels. A point this near to the end of its route has arrived.
const ARRIVAL_DISTANCE: f64 = 0.5;

/// A polyline from a start towards a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The start, each turn, and the end.
    pub points: Vec<DVec2>,
    /// In pixels.
    pub length: f64,
    /// Whether the route ends at the goal. If not, it ends at the nearest place that can be reached.
    pub reached: bool,
}

/// How far routes keep from the solids.
#[derive(Clone, Copy)]
struct Clearance {
    /// The solids are grown by this much.
    growth: f64,
}

impl Clearance {
    /// The solids are grown by this much less than the radius. That outweighs the rounding of the mesh, so a
    /// gap as wide as the circle stays open, and a circle that touches a wall is in the free space.
    const SLACK: f64 = 0.02;
    /// Even for a radius of 0, a polyline must get some width, and the seams between tiles must close.
    const MIN_GROWTH: f64 = 0.1;

    fn for_radius(radius: f64) -> Self {
        Self { growth: (radius - Self::SLACK).max(Self::MIN_GROWTH) }
    }

    /// No grown solid reaches farther than this from the solid.
    fn reach(self) -> f64 {
        self.growth + 2.0 * obstacles::ARC_TOLERANCE
    }
}

fn too_intricate() -> Error {
    Cause::TooIntricateToRoute.into()
}

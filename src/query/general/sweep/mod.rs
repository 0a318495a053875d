//! The time of impact of two parts of any kind in straight motion, with no time steps and no margin.
//!
//! The method is vertex-edge continuous collision detection. An overlap can only begin where a vertex of one
//! part reaches the outline of the other, so each vertex is cast as a ray against the other's edges. Exact
//! predicates decide whether the parts then begin to overlap, or only slide or brush past each other.

pub(in crate::query) mod round;
mod straight;
mod vertex_vertex;

use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Radii, Segment};
use crate::query::impact::{HitCallback, SweepHit};
use crate::shape::PlacedPart;
use straight::TargetEdge;

/// Reports hits in no order. They are true impacts only if the parts do not overlap at the start.
pub(in crate::query) fn sweep_hits(
    moving: &PlacedPart,
    motion: DVec2,
    fixed: &PlacedPart,
    on_hit: HitCallback,
) {
    sweep_vertices(moving, motion, fixed, on_hit);
    // Relative to the moving part, the vertices of the fixed part move the opposite way.
    sweep_vertices(fixed, -motion, moving, &mut |hit| on_hit(hit.reverse(motion)));
}

fn sweep_vertices(moving: &PlacedPart, motion: DVec2, fixed: &PlacedPart, on_hit: HitCallback) {
    let radii = Radii(moving.radius, fixed.radius);
    let target_bounds = fixed.bounds.inflated(moving.radius);
    let mut max_time = 1.0 + EPSILON;
    for vertex in moving.edges_near(&target_bounds.swept(-motion)) {
        if !target_bounds.may_touch_segment(moving.start(vertex), motion * max_time) {
            continue;
        }
        let corner = moving.corner(vertex);
        // A reflex corner cannot be the first to hit, nor can one that has its own part straight ahead of it.
        if moving.kind.is_area()
            && (corner.is_reflex() || corner.opens_towards(&Segment::new(DVec2::ZERO, motion)))
        {
            continue;
        }
        fixed.for_each_edge_near_segment(corner.at, motion * max_time, radii.sum(), &mut |index, edge| {
            let mut report = |hit: &mut SweepHit| {
                let normal = hit.impact.normal;
                hit.skin = moving.inset_along(vertex, -normal) + fixed.inset_along(index, normal);
                max_time = on_hit(hit);
                max_time
            };
            if radii.sum() > 0.0 {
                round::sweep_vertex(corner.at, motion, &edge, radii, &mut report);
            } else {
                let target = TargetEdge { part: fixed, index, edge };
                straight::sweep_vertex(moving, &corner, motion, &target, &mut report);
            }
        });
    }
}

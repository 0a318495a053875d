//! When a part that moves in a straight line first hits another. No stepping, and no margin.
//!
//! An overlap can only begin where a vertex of one part reaches the other's outline, so each vertex is
//! followed as a ray. Whether reaching is an impact, or only sliding or brushing, is decided exactly.

mod corners;
pub(in crate::query) mod round;
mod straight;

use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Radii, Segment};
use crate::query::impact::{HitCallback, SweepHit};
use crate::shape::{PartKind, PlacedPart};

/// Reports strikes in no order. They are impacts if the parts did not overlap before.
pub(in crate::query) fn sweep_hits(
    moving: &PlacedPart,
    motion: DVec2,
    still: &PlacedPart,
    on_hit: HitCallback,
) {
    follow_vertices(moving, motion, still, on_hit);
    // The still part's vertices, as the moving one sees them.
    follow_vertices(still, -motion, moving, &mut |sweep_hit| on_hit(sweep_hit.reverse(motion)));
}

fn follow_vertices(moving: &PlacedPart, motion: DVec2, still: &PlacedPart, on_hit: HitCallback) {
    let radii = Radii(moving.radius, still.radius);
    let target = still.bounds.inflated(moving.radius);
    let mut max_time = 1.0 + EPSILON;
    for vertex in moving.edges_near(&target.swept(-motion)) {
        if !target.may_meet_track(moving.start(vertex), motion * max_time) {
            continue;
        }
        let corner = moving.corner(vertex);
        // A corner that trails behind the shape strikes nothing.
        if moving.kind == PartKind::Area
            && (corner.is_reflex() || corner.opens_towards(&Segment::new(DVec2::ZERO, motion)))
        {
            continue;
        }
        still.edges_on_a_track(corner.at, motion * max_time, radii.sum(), &mut |index, edge| {
            let mut report = |sweep_hit: &mut SweepHit| {
                let normal = sweep_hit.impact.normal;
                sweep_hit.skin = moving.skin(vertex, -normal) + still.skin(index, normal);
                max_time = on_hit(sweep_hit);
                max_time
            };
            if radii.sum() > 0.0 {
                round::sweep_hit(corner.at, motion, &edge, radii, &mut report);
            } else {
                straight::sweep_hit(moving, &corner, motion, still, index, &edge, &mut report);
            }
        });
    }
}

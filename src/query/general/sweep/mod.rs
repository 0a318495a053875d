//! When a part that moves in a straight line first hits another. No stepping, and no margin.
//!
//! An overlap can only begin where a vertex of one part reaches the other's outline, so each vertex is
//! followed as a ray. Whether reaching is an impact, or only sliding or brushing, is decided exactly.

mod corners;
pub(in crate::query) mod round;
mod straight;

use crate::DVec2;
use crate::geometry::tolerance::NOISE;
use crate::geometry::{Radii, Segment};
use crate::query::impact::{Listener, Strike};
use crate::shape::{Kind, PlacedPart};

/// Reports strikes in no order. They are impacts if the parts did not overlap before.
pub(in crate::query) fn strikes(moving: &PlacedPart, motion: DVec2, still: &PlacedPart, listener: Listener) {
    follow_vertices(moving, motion, still, listener);
    // The still part's vertices, as the moving one sees them.
    follow_vertices(still, -motion, moving, &mut |strike| listener(strike.reverse(motion)));
}

fn follow_vertices(moving: &PlacedPart, motion: DVec2, still: &PlacedPart, listener: Listener) {
    let radii = Radii(moving.radius, still.radius);
    let target = still.bounds.grown(moving.radius);
    let mut until = 1.0 + NOISE;
    for vertex in moving.edges_near(&target.swept(-motion)) {
        if !target.may_meet_track(moving.start(vertex), motion * until) {
            continue;
        }
        let corner = moving.corner(vertex);
        // A corner that trails behind the shape strikes nothing.
        if moving.kind == Kind::Area
            && (corner.is_reflex() || corner.opens_towards(&Segment::new(DVec2::ZERO, motion)))
        {
            continue;
        }
        still.edges_on_a_track(corner.at, motion * until, radii.sum(), &mut |index, edge| {
            let mut report = |strike: &mut Strike| {
                let normal = strike.impact.normal;
                strike.skin = moving.skin(vertex, -normal) + still.skin(index, normal);
                until = listener(strike);
                until
            };
            if radii.sum() > 0.0 {
                round::strike(corner.at, motion, &edge, radii, &mut report);
            } else {
                straight::strike(moving, &corner, motion, still, index, &edge, &mut report);
            }
        });
    }
}

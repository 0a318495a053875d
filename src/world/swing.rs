//! Whether two colliders hit at any time in the frame just closed, when either sweeps its rotation.

use super::time_of_impact::{TimeOfImpact, Way, time_of_impact};
use crate::query::{self, RigidMotion, SweepHit};
use crate::shape::PlacedShape;
use crate::store::{Body, Path};
use crate::{DVec2, Error};

/// As `time_of_impact`.
pub(super) fn turning_time_of_impact(
    bodies: [&Body; 2],
    shapes: &[PlacedShape; 2],
    paths: &[Option<Path>; 2],
) -> Option<TimeOfImpact> {
    if let [Some(first), Some(second)] = paths {
        let mut way = Way::new(shapes, [first, second]);
        match follow(bodies, &mut way) {
            Ok(Some(sweep_hit)) => return Some(TimeOfImpact::Struck(sweep_hit)),
            Ok(None) => return way.hits_now.then(|| TimeOfImpact::overlapped(1.0, shapes, DVec2::ZERO)),
            // A pose on the way may be beyond the limits, and then the turn is left out.
            Err(_) => {}
        }
    }
    time_of_impact(shapes, paths)
}

/// Sweeps each piece of the way.
fn follow(bodies: [&Body; 2], way: &mut Way) -> Result<Option<SweepHit>, Error> {
    while way.go_on() {
        let piece = |side: usize| {
            let (leg, [from, to]) = (&way.legs[side], bodies[side].closed_turn());
            let (angle, turn) = (from + (to - from) * way.begun, (to - from) * (way.ended - way.begun));
            RigidMotion { posed: &bodies[side].posed, start: leg.a, motion: leg.direction(), angle, turn }
        };
        let shapes = [piece(0), piece(1)];
        let (first, second) = (shapes[0].posed_at(0.0)?, shapes[1].posed_at(0.0)?);
        let starts @ [a, b] = &[first.at(shapes[0].start), second.at(shapes[1].start)];
        let starts_inside = way.is_inside(starts);
        let sweep_hit = if starts_inside && !way.is_leaving {
            let motion = shapes[0].motion - shapes[1].motion;
            let own_part = query::initial_overlap_impact(b, motion, a).part;
            Some(SweepHit { own_part, ..SweepHit::new(query::initial_overlap_impact(a, motion, b), 0.0) })
        } else {
            query::first_turning_hit(&shapes, starts_inside, 1.0, None).map(|(sweep_hit, _)| sweep_hit)
        };
        if let Some(mut sweep_hit) = sweep_hit {
            sweep_hit.impact.time = way.time_at(sweep_hit.impact.time);
            return Ok(Some(sweep_hit));
        }
        way.is_leaving = starts_inside;
    }
    Ok(None)
}

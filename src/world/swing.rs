//! Whether two colliders hit at any time in the frame just closed, when either sweeps its rotation.

use super::passage::{Passage, Way, passage};
use crate::query::{self, Strike, Turning};
use crate::shape::Placed;
use crate::store::{Body, Path};
use crate::{DVec2, Error};

/// As `passage`.
#[inline(never)]
pub(super) fn turning_passage(
    bodies: [&Body; 2],
    shapes: &[Placed; 2],
    paths: &[Option<Path>; 2],
) -> Option<Passage> {
    if let [Some(first), Some(second)] = paths {
        let mut way = Way::new(shapes, [first, second]);
        match follow(bodies, &mut way) {
            Ok(Some(strike)) => return Some(Passage::Struck(strike)),
            Ok(None) => return way.hits_now.then(|| Passage::overlapped(1.0, shapes, DVec2::ZERO)),
            // A pose on the way may be beyond the limits, and then the turn is left out.
            Err(_) => {}
        }
    }
    passage(shapes, paths)
}

/// Sweeps each piece of the way.
fn follow(bodies: [&Body; 2], way: &mut Way) -> Result<Option<Strike>, Error> {
    while way.go_on() {
        let piece = |side: usize| {
            let (leg, [from, to]) = (&way.legs[side], bodies[side].closed_turn());
            let (angle, turn) = (from + (to - from) * way.begun, (to - from) * (way.ended - way.begun));
            Turning { posed: &bodies[side].posed, start: leg.a, motion: leg.direction(), angle, turn }
        };
        let shapes = [piece(0), piece(1)];
        let (first, second) = (shapes[0].posed_at(0.0)?, shapes[1].posed_at(0.0)?);
        let starts @ [a, b] = &[first.at(shapes[0].start), second.at(shapes[1].start)];
        let starts_inside = way.is_inside(starts);
        let strike = if starts_inside && !way.is_leaving {
            let motion = shapes[0].motion - shapes[1].motion;
            let own_part = query::impact_at_once(b, motion, a).part;
            Some(Strike { own_part, ..Strike::new(query::impact_at_once(a, motion, b), 0.0) })
        } else {
            query::first_turning_strike(&shapes, starts_inside, 1.0, None).map(|(strike, _)| strike)
        };
        if let Some(mut strike) = strike {
            strike.impact.time = way.time_at(strike.impact.time);
            return Ok(Some(strike));
        }
        way.is_leaving = starts_inside;
    }
    Ok(None)
}

//! Whether two colliders hit at any time in the frame just closed, when either sweeps its rotation.

use super::passage::{Passage, SLID_INSET, Traveller, passage};
use crate::query::{self, Strike, Turning, overlaps};
use crate::shape::Placed;
use crate::store::{Body, Path};
use crate::{DVec2, Error};

/// As `passage`.
#[inline(never)]
pub(super) fn turning_passage(
    bodies: [&Body; 2],
    shapes: &[Placed; 2],
    paths: [Option<Path>; 2],
) -> Option<Passage> {
    if let [Some(first), Some(second)] = &paths {
        let hits_now = overlaps(&shapes[0], &shapes[1]);
        // A pose on the way may be beyond the limits, and then the turn is left out.
        if let Ok(strike) = follow(bodies, [first, second], hits_now) {
            let (positions, motion) = ([shapes[0].position, shapes[1].position], DVec2::ZERO);
            return strike.map(Passage::Struck).or(hits_now.then_some(Passage::Overlapped {
                time: 1.0,
                positions,
                motion,
            }));
        }
    }
    passage(shapes, paths)
}

/// Cuts the frame wherever either path bends, and sweeps each piece.
fn follow(bodies: [&Body; 2], paths: [&Path; 2], hits_now: bool) -> Result<Option<Strike>, Error> {
    let mut travellers = paths.map(Traveller::new);
    // An overlap that the step before has reported is no news unless it lasts.
    let mut is_leaving = !(hits_now || paths[0].is_fresh || paths[1].is_fresh);
    let has_slid = paths.iter().any(|path| !path.bends.is_empty());
    let mut begun = 0.0;
    while !travellers.iter().all(Traveller::is_done) {
        let ended = travellers[0].leg_ends.min(travellers[1].leg_ends);
        let mut piece = |side: usize| {
            let (leg, [from, to]) = (travellers[side].advance(ended), bodies[side].closed_turn());
            let (angle, turn) = (from + (to - from) * begun, (to - from) * (ended - begun));
            Turning { posed: &bodies[side].posed, start: leg.a, motion: leg.direction(), angle, turn }
        };
        let shapes = [piece(0), piece(1)];
        let posed = [shapes[0].posed_at(0.0)?, shapes[1].posed_at(0.0)?];
        let (a, b) = (posed[0].at(shapes[0].start), posed[1].at(shapes[1].start));
        let starts_inside =
            if has_slid { query::is_deeper_in_shape(&a, &b, SLID_INSET) } else { overlaps(&a, &b) };
        let strike = if starts_inside && !is_leaving {
            let motion = shapes[0].motion - shapes[1].motion;
            let own_part = query::impact_at_once(&b, motion, &a).part;
            Some(Strike { own_part, ..Strike::new(query::impact_at_once(&a, motion, &b), 0.0) })
        } else {
            query::first_turning_strike(&shapes, starts_inside, 1.0, None).map(|(strike, _)| strike)
        };
        if let Some(mut strike) = strike {
            strike.impact.time = begun + (ended - begun) * strike.impact.time;
            return Ok(Some(strike));
        }
        (begun, is_leaving) = (ended, starts_inside);
    }
    Ok(None)
}

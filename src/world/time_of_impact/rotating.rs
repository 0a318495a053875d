//! The time of impact of two colliders when at least one of them sweeps its rotation as well as its position.
//!
//! The angle changes at a constant rate over the frame, and each interval is one cast of two rigid motions.

use super::intervals::{Interval, PathIntervals};
use super::{HitRules, TimeOfImpact, time_of_impact};
use crate::query::{self, RigidMotion, SweepHit};
use crate::shape::PlacedShape;
use crate::store::{Body, Path};
use crate::{DVec2, Error};

/// Like `time_of_impact`, but also sweeps the rotation that each body made in the frame.
pub(in crate::world) fn rotating_time_of_impact(
    bodies: [&Body; 2],
    shapes: &[PlacedShape; 2],
    paths: &[Option<Path>; 2],
) -> Option<TimeOfImpact> {
    let [Some(first), Some(second)] = paths else { return time_of_impact(shapes, paths) };
    let rules = HitRules::new(shapes, [first, second]);
    if rules.only_touched {
        return None;
    }
    match first_rotating_hit(bodies, [first, second], &rules) {
        Ok(Some(hit)) => Some(TimeOfImpact::Contact(hit)),
        Ok(None) => rules.overlaps_now.then(|| TimeOfImpact::overlap(1.0, shapes, DVec2::ZERO)),
        // An intermediate pose may exceed the limits on size. The rotation is then not swept.
        Err(_) => time_of_impact(shapes, paths),
    }
}

/// Casts the bodies through each interval in turn, and stops at the first hit.
fn first_rotating_hit(
    bodies: [&Body; 2],
    paths: [&Path; 2],
    rules: &HitRules,
) -> Result<Option<SweepHit>, Error> {
    let mut ignores_overlap = rules.ignores_initial_overlap;
    for interval in PathIntervals::new(paths) {
        let motions = [0, 1].map(|index| rigid_motion(bodies[index], &interval, index));
        let posed = [motions[0].posed_at(0.0)?, motions[1].posed_at(0.0)?];
        let starts = [posed[0].at(motions[0].start), posed[1].at(motions[1].start)];
        let starts_in_overlap = rules.penetrates(&starts);
        let hit = if starts_in_overlap && !ignores_overlap {
            let [a, b] = &starts;
            let motion = motions[0].motion - motions[1].motion;
            let own_part = query::initial_overlap_impact(b, motion, a).part;
            Some(SweepHit { own_part, ..SweepHit::new(query::initial_overlap_impact(a, motion, b), 0.0) })
        } else {
            query::first_turning_hit(&motions, starts_in_overlap, 1.0, None).map(|(hit, _)| hit)
        };
        if let Some(mut hit) = hit {
            hit.impact.time = interval.time_at(hit.impact.time);
            return Ok(Some(hit));
        }
        ignores_overlap = starts_in_overlap;
    }
    Ok(None)
}

/// How the body, which has this index (0 or 1) in the interval, moves and rotates during the interval.
fn rigid_motion<'a>(body: &'a Body, interval: &Interval, index: usize) -> RigidMotion<'a> {
    let segment = &interval.segments[index];
    let [from, to] = body.last_turn();
    RigidMotion {
        posed: &body.posed,
        start: segment.a,
        motion: segment.direction(),
        angle: from + (to - from) * interval.start_time,
        turn: (to - from) * (interval.end_time - interval.start_time),
    }
}

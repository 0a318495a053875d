//! How a mover that cannot be pushed out still moves: along the squeeze or out of it, but no deeper.
//!
//! It has a ghost for each side that holds it, which stands where that side would have pushed it. A part
//! blocks only if it blocks the mover and every ghost. So the next tile of a wall that it is sunk in is no
//! obstacle.

use super::solids::Solids;
use crate::geometry::Beam;
use crate::geometry::tolerance::SLACK;
use crate::query::{self, SWEPT_INSET, Strike};
use crate::shape::{Parts, Placed};
use crate::{ColliderId, DVec2};

pub(super) struct Squeeze {
    /// From the mover's position. With none, no side is known, and it cannot move at all.
    pub ghosts: Vec<DVec2>,
    /// Its own point, from its position, which must not enter anything. `None` if it has already.
    pub anchor: Option<DVec2>,
}

impl Squeeze {
    /// `listener` gives the latest time that is still of interest.
    pub fn sweep(
        &self,
        mover: &Placed,
        motion: DVec2,
        solids: &Solids,
        listener: &mut dyn FnMut(ColliderId, Strike) -> f64,
    ) {
        let until = solids.along(&Beam::of_box(&mover.bounds(), motion), 1.0, &mut |part| {
            let Some(body) = solids.owner(part.owner) else { return 1.0 };
            let (one_way, mut last) = (body.one_way(), None::<Strike>);
            let ghosts = if one_way.is_some() { &[] } else { &self.ghosts[..] };
            for index in 0..=ghosts.len() {
                let ghost = mover.at(mover.position + ghosts.get(index).unwrap_or(&DVec2::ZERO));
                if query::is_inside(&ghost, part) {
                    continue;
                }
                let mut first = None;
                ghost.each_near(&part.bounds.swept(-motion), &mut |moving| {
                    query::sweep_cores(moving, motion, part, SWEPT_INSET, 1.0, &mut |strike| strike.vie(&mut first, motion));
                });
                let Some(strike) = &first else { return 1.0 };
                // The mover's own comes last, and wins a tie.
                if last.as_ref().is_none_or(|last| last.impact.time <= strike.impact.time) {
                    last = first;
                }
            }
            match last {
                Some(strike) if one_way.is_none_or(|way| strike.impact.is_on_side(way)) => listener(body.id, strike),
                _ => 1.0,
            }
        });
        if let Some(anchor) = self.anchor
            && let Some((id, impact)) = solids.raycast(mover.position + anchor, motion)
            && impact.time <= until
            && impact.normal.dot(motion) < 0.0
        {
            listener(id, Strike { skin: SLACK, ..Strike::new(impact, 1.0) });
        }
    }
}

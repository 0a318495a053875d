//! How a mover that cannot be pushed out still moves: along the squeeze or out of it, but no deeper.
//!
//! It has a ghost for each side that holds it, which stands where that side would have pushed it. A part
//! blocks only if it blocks the mover and every ghost. So the next tile of a wall that it is sunk in is no
//! obstacle.

use super::solids::Solids;
use crate::geometry::Beam;
use crate::geometry::tolerance::SLACK;
use crate::query::{self, SWEPT_INSET, Strike};
use crate::shape::{Parts, Placed, PlacedPart};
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
            let Some(body) = solids.owner_of(part) else { return 1.0 };
            let strike = match body.one_way() {
                Some(way) => first_strike(mover, motion, part)
                    .filter(|strike| !query::is_inside(mover, part) && strike.impact.is_on_side(way)),
                None => self.last_strike(mover, motion, part),
            };
            strike.map_or(1.0, |strike| listener(body.id, strike))
        });
        if let Some(anchor) = self.anchor
            && let Some((id, impact)) = solids.raycast(mover.position + anchor, motion)
            && impact.time <= until
            && impact.normal.dot(motion) < 0.0
        {
            listener(id, Strike { skin: SLACK, ..Strike::new(impact, 1.0) });
        }
    }

    fn last_strike(&self, mover: &Placed, motion: DVec2, part: &PlacedPart) -> Option<Strike> {
        let mut last: Option<Strike> = None;
        for ghost in [DVec2::ZERO].iter().chain(&self.ghosts).map(|&offset| mover.at(mover.position + offset))
        {
            if !query::is_inside(&ghost, part) {
                let strike = first_strike(&ghost, motion, part)?;
                last = last.filter(|last| last.impact.time >= strike.impact.time).or(Some(strike));
            }
        }
        last
    }
}

fn first_strike(mover: &Placed, motion: DVec2, still: &PlacedPart) -> Option<Strike> {
    let mut first: Option<Strike> = None;
    mover.each_near(&still.bounds.swept(-motion), &mut |moving| {
        query::sweep_cores(moving, motion, still, SWEPT_INSET, 1.0, &mut |strike| {
            first = first.filter(|first| !strike.impact.comes_before(&first.impact, motion)).or(Some(strike));
            first.map_or(1.0, |first| first.impact.time)
        });
    });
    first
}

//! How a mover that cannot be pushed out still moves: along the squeeze or out of it, but no deeper.
//!
//! It has a ghost for each side that holds it, which stands where that side would have pushed it. The ghosts
//! alone meet what the mover is in already. They also meet the next tile of a wall that it is sunk in, which
//! is then no obstacle.

use super::solids::Solids;
use crate::geometry::tolerance::{SKIN, SLACK};
use crate::geometry::{Aabb, Beam};
use crate::query::{self, SWEPT_INSET, Strike, dispatch};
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
        listener: &mut dyn FnMut(ColliderId, &Strike) -> f64,
    ) {
        let until = solids.along(&Beam::of_box(&mover.bounds(), motion), 1.0, &mut |part| {
            let Some(body) = solids.owner(part.owner) else { return 1.0 };
            let mut last = None;
            if !query::is_inside(mover, part) {
                last = first_strike(mover, motion, part);
                let Some(own) = &last else { return 1.0 };
                if !solids.blocks(body.id, &own.impact) {
                    return 1.0;
                }
                if body.is_one_way() || !self.is_at_seam(mover, motion, own, part, solids) {
                    return listener(body.id, own);
                }
            }
            for &offset in self.ghosts.iter().filter(|_| !body.is_one_way()) {
                let ghost = mover.at(mover.position + offset);
                if !query::is_inside(&ghost, part) {
                    let Some(strike) = first_strike(&ghost, motion, part) else { return 1.0 };
                    if last.as_ref().is_none_or(|last| last.impact.time < strike.impact.time) {
                        last = Some(strike);
                    }
                }
            }
            last.as_ref().map_or(1.0, |strike| listener(body.id, strike))
        });
        if let Some(anchor) = self.anchor
            && let Some((id, impact)) = solids.raycast(mover.position + anchor, motion)
            && impact.time <= until
            && impact.normal.dot(motion) < 0.0
        {
            listener(id, &Strike { skin: SLACK, ..Strike::new(impact, 1.0) });
        }
    }

    /// Whether the strike is where a part that the mover is in by then lies flush with the struck one. A
    /// buried mover passes no seam, as nothing would keep it from sinking through a floor.
    fn is_at_seam(
        &self,
        mover: &Placed,
        motion: DVec2,
        strike: &Strike,
        struck: &PlacedPart,
        solids: &Solids,
    ) -> bool {
        let mover = mover.at(mover.position + motion * strike.touch_time(motion).max(0.0));
        let spot = Aabb::at(strike.impact.point).grown(SLACK);
        self.anchor.is_some()
            && solids.any_near(&spot, &mut |part| {
                dispatch::overlaps_box(part, &spot)
                    && !dispatch::overlaps(&part.inset(SKIN), struck)
                    && query::is_inside(&mover, part)
            })
    }
}

#[inline(never)]
fn first_strike(mover: &Placed, motion: DVec2, still: &PlacedPart) -> Option<Strike> {
    let mut first = None;
    mover.each_near(&still.bounds.swept(-motion), &mut |moving| {
        query::sweep_cores(moving, motion, still, SWEPT_INSET, 1.0, &mut |strike| {
            strike.vie(&mut first, motion)
        });
    });
    first
}

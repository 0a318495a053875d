//! How a mover that cannot be pushed out still moves: along the squeeze or out of it, but no deeper.
//!
//! It has a ghost for each side that holds it, which stands where that side would have pushed it. The ghosts
//! alone meet what the mover is in already. They also meet the next tile of a wall that it is sunk in, which
//! is then no obstacle.

use super::solids::Solids;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, SweptAabb};
use crate::query::{self, SWEPT_INSET, SweepHit, dispatch};
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::{ColliderId, DVec2};

pub(super) struct Squeeze {
    /// From the mover's position. With none, no side is known, and it cannot move at all.
    pub ghosts: Vec<DVec2>,
    /// Its own point, from its position, which must not enter anything. `None` if it has already.
    pub anchor: Option<DVec2>,
}

impl Squeeze {
    /// `on_hit` gives the latest time that is still of interest.
    pub fn sweep(
        &self,
        mover: &PlacedShape,
        motion: DVec2,
        solids: &Solids,
        on_hit: &mut dyn FnMut(ColliderId, &SweepHit) -> f64,
    ) {
        let max_time = solids.along(&SweptAabb::of_box(&mover.bounds(), motion), 1.0, &mut |part| {
            let Some(body) = solids.owner(part.owner) else { return 1.0 };
            let mut last = None;
            if !query::penetrates_part(mover, part) {
                last = first_hit(mover, motion, part);
                let Some(own) = &last else { return 1.0 };
                if !solids.blocks(body.id, &own.impact) {
                    return 1.0;
                }
                if body.is_one_way() || !self.is_at_seam(mover, motion, own, part, solids) {
                    return on_hit(body.id, own);
                }
            }
            for &offset in self.ghosts.iter().filter(|_| !body.is_one_way()) {
                let ghost = mover.at(mover.position + offset);
                if !query::penetrates_part(&ghost, part) {
                    let Some(sweep_hit) = first_hit(&ghost, motion, part) else { return 1.0 };
                    if last.as_ref().is_none_or(|last| last.impact.time < sweep_hit.impact.time) {
                        last = Some(sweep_hit);
                    }
                }
            }
            last.as_ref().map_or(1.0, |sweep_hit| on_hit(body.id, sweep_hit))
        });
        if let Some(anchor) = self.anchor
            && let Some((id, impact)) = solids.raycast(mover.position + anchor, motion)
            && impact.time <= max_time
            && impact.normal.dot(motion) < 0.0
        {
            on_hit(id, &SweepHit { skin: MARGIN, ..SweepHit::new(impact, 1.0) });
        }
    }

    /// Whether the strike is where a part that the mover is in by then lies flush with the struck one. A
    /// buried mover passes no seam, as nothing would keep it from sinking through a floor.
    fn is_at_seam(
        &self,
        mover: &PlacedShape,
        motion: DVec2,
        sweep_hit: &SweepHit,
        struck: &PlacedPart,
        solids: &Solids,
    ) -> bool {
        let mover = mover.at(mover.position + motion * sweep_hit.touch_time(motion).max(0.0));
        let spot = Aabb::at(sweep_hit.impact.point).inflated(MARGIN);
        self.anchor.is_some()
            && solids.any_near(&spot, &mut |part| {
                dispatch::overlaps_box(part, &spot)
                    && !dispatch::overlaps(&part.inset(SKIN), struck)
                    && query::penetrates_part(&mover, part)
            })
    }
}

fn first_hit(mover: &PlacedShape, motion: DVec2, still: &PlacedPart) -> Option<SweepHit> {
    let mut first = None;
    mover.for_each_near(&still.bounds.swept(-motion), &mut |moving| {
        query::sweep_cores(moving, motion, still, SWEPT_INSET, 1.0, &mut |sweep_hit| {
            sweep_hit.keep_earliest(&mut first, motion)
        });
    });
    first
}

//! How a stuck mover still moves: along the squeeze or out of it, but no deeper.
//!
//! A sweep cannot start inside a solid. So for each side that holds the mover, a proxy stands where that side
//! would have pushed it, and the proxies are swept against the parts that the mover is inside. They also
//! stand in at the next tile of a wall that the mover is sunk in, which therefore does not block it.

use super::mover::Mover;
use super::solids::Solids;
use crate::geometry::tolerance::{MARGIN, SKIN, SWEPT_INSET};
use crate::geometry::{Aabb, SweptAabb};
use crate::query::{self, SweepHit, dispatch};
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::{ColliderId, DVec2};

pub(super) struct Squeeze {
    /// Relative to the mover's position. With none, no side is known, and the mover cannot move at all.
    pub proxy_offsets: Vec<DVec2>,
    /// The mover's anchor (see `depenetration`), which must not enter a solid. `None` if it is inside one
    /// already.
    pub anchor: Option<DVec2>,
}

impl Squeeze {
    /// Whether, after a move, every proxy is inside a solid, and every solid in `stuck` holds the mover or a
    /// proxy.
    pub fn still_holds(&self, mover: &Mover) -> bool {
        let obstacles = &mover.obstacles;
        let proxies = || self.proxy_offsets.iter().map(|&offset| mover.position + offset);
        let holds = |id: &ColliderId| {
            obstacles.solids.store.get(id.slot()).is_some_and(|(_, shape)| {
                proxies()
                    .chain([mover.position])
                    .any(|at| query::penetrates_shape(&obstacles.mover.at(at), &shape))
            })
        };
        proxies().all(|at| obstacles.is_inside(at)) && mover.result.stuck.iter().all(holds)
    }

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
            // The part blocks only when it has blocked every proxy, so the latest hit counts.
            let mut latest = None;
            if !query::penetrates_part(mover, part) {
                latest = first_hit(mover, motion, part);
                let Some(own) = latest.as_ref().filter(|own| solids.blocks(body.id, &own.impact)) else {
                    return 1.0;
                };
                if body.is_one_way() || !self.is_at_seam(mover, motion, own, part, solids) {
                    return on_hit(body.id, own);
                }
            }
            for &offset in self.proxy_offsets.iter().filter(|_| !body.is_one_way()) {
                let proxy = mover.at(mover.position + offset);
                if !query::penetrates_part(&proxy, part) {
                    let Some(hit) = first_hit(&proxy, motion, part) else { return 1.0 };
                    if latest.as_ref().is_none_or(|latest| latest.impact.time < hit.impact.time) {
                        latest = Some(hit);
                    }
                }
            }
            latest.as_ref().map_or(1.0, |hit| on_hit(body.id, hit))
        });
        if let Some(anchor) = self.anchor
            && let Some((id, impact)) = solids.raycast(mover.position + anchor, motion)
            && impact.time <= max_time
            && impact.normal.dot(motion) < 0.0
        {
            on_hit(id, &SweepHit { skin: MARGIN, ..SweepHit::new(impact, 1.0) });
        }
    }

    /// Whether `part` is hit where it lies flush with a part that the mover is inside by then. A mover whose
    /// anchor is buried passes no seam, since nothing would keep it from sinking through a floor.
    fn is_at_seam(
        &self,
        mover: &PlacedShape,
        motion: DVec2,
        hit: &SweepHit,
        part: &PlacedPart,
        solids: &Solids,
    ) -> bool {
        let mover = mover.at(mover.position + motion * hit.touch_time(motion).max(0.0));
        let spot = Aabb::at(hit.impact.point).inflated(MARGIN);
        self.anchor.is_some()
            && solids.any_near(&spot, &mut |neighbour| {
                dispatch::overlaps_box(neighbour, &spot)
                    && !dispatch::overlaps(&neighbour.inset(SKIN), part)
                    && query::penetrates_part(&mover, neighbour)
            })
    }
}

fn first_hit(mover: &PlacedShape, motion: DVec2, obstacle: &PlacedPart) -> Option<SweepHit> {
    let mut first = None;
    mover.for_each_near(&obstacle.bounds.swept(-motion), &mut |moving| {
        query::sweep_cores(moving, motion, obstacle, SWEPT_INSET, 1.0, &mut |hit| {
            hit.keep_earliest(&mut first, motion)
        });
    });
    first
}

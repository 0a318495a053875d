//! What lies within a mover's reach during one call, and what a leg of its way runs into.

use super::solids::Solids;
use super::squeeze::Squeeze;
use crate::geometry::tolerance::{NOISE, SKIN};
use crate::geometry::{Aabb, Beam};
use crate::memory::{Fallible, Grow};
use crate::query::closed::boxes;
use crate::query::{self, SWEPT_INSET, Strike, Terms};
use crate::shape::{Form, Piece, Placed};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2};

/// A collider with more upright boxes than this in reach is looked up leg by leg.
const MOST_BLOCKS: usize = 32;

/// A curve that is a skin deep in a floor meets the corner of the next tile at up to this angle.
const SEAM_TILT: f64 = 3e-3;

/// An upright box in the way of a mover that is one too. Most of a platformer is these, and they need no
/// parts.
pub(super) struct Block {
    pub bounds: Aabb,
    pub id: ColliderId,
    pub part: u32,
    one_way: Option<DVec2>,
}

#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub id: ColliderId,
    pub strike: Strike,
}

/// Memory for a terrain, which is reused.
#[derive(Default)]
pub(super) struct Lists {
    pub blocks: Vec<Block>,
    others: Vec<ColliderId>,
}

pub(super) struct Terrain<'a> {
    pub mover: Placed<'a>,
    /// Everything in reach.
    pub solids: Solids<'a>,
    /// The same, sorted into blocks and the rest.
    pub blocks: &'a [Block],
    pub others: Solids<'a>,
    pub squeeze: Option<&'a Squeeze>,
}

impl<'a> Terrain<'a> {
    #[inline(always)]
    pub fn new(
        mover: Placed<'a>,
        store: &'a Store,
        ids: &'a [ColliderId],
        region: &Aabb,
        lists: &'a mut Lists,
    ) -> Fallible<Self> {
        let Lists { blocks, others } = lists;
        blocks.clear();
        others.clear();
        let solids = Solids { store, ids, includes_one_way: true };
        for (body, shape) in solids.each() {
            if mover.form() != Form::Box || !add_blocks(body, &shape, region, blocks)? {
                others.try_push(body.id)?;
            }
        }
        Ok(Self { mover, solids, blocks, others: Solids { ids: others, ..solids }, squeeze: None })
    }

    /// Whether the mover would overlap something that pushes by more than the skin.
    #[inline(never)]
    pub fn is_inside(&self, position: DVec2) -> bool {
        let core = self.mover.at(position).bounds().grown(-SKIN);
        self.blocks.iter().any(|block| block.bounds.overlaps(&core) && block.one_way.is_none())
            || (!self.others.ids.is_empty() && self.others.hold(&self.mover.at(position)))
    }

    /// The blocks that the mover would hit at all, less the one-way ones that it is passing through.
    #[inline(always)]
    pub fn blocks_hit(&self, position: DVec2) -> impl Iterator<Item = &Block> {
        let bounds = self.mover.at(position).bounds();
        let is_passing =
            move |block: &Block| block.one_way.is_some() && block.bounds.overlaps(&bounds.grown(-SKIN));
        self.blocks.iter().filter(move |block| block.bounds.overlaps(&bounds) && !is_passing(block))
    }

    /// Whether the mover would hit nothing at all, but for one-way parts that it is passing through.
    #[inline(never)]
    pub fn is_free(&self, position: DVec2) -> bool {
        self.blocks_hit(position).next().is_none()
            && (self.others.ids.is_empty() || self.is_free_of_others(position))
    }

    #[inline(never)]
    fn is_free_of_others(&self, position: DVec2) -> bool {
        let mover = self.mover.at(position);
        !self.others.each().any(|(body, shape)| {
            query::overlaps(&mover, &shape) && !(body.is_one_way() && query::is_inside_shape(&mover, &shape))
        })
    }

    /// Appends what the mover's core first runs into, and whatever it reaches at the same time.
    #[inline(never)]
    pub fn sweep(&self, from: DVec2, motion: DVec2, blockers: &mut Vec<Blocker>) -> Fallible {
        let together = NOISE / motion.abs().max_element();
        let mut earliest =
            Earliest { first: blockers.len(), blockers, until: 1.0, together, outcome: Ok(()) };
        let mover = self.mover.at(from);
        if let Some(squeeze) = self.squeeze {
            squeeze.sweep(&mover, motion, &self.solids, &mut |id, strike| {
                earliest.offer(Blocker { id, strike })
            });
            return earliest.outcome;
        }
        let core = mover.bounds().grown(-SWEPT_INSET);
        let swept = core.swept(motion);
        for block in self.blocks.iter().filter(|block| block.bounds.touches(&swept)) {
            boxes::strikes(&core, motion, &block.bounds, earliest.until, &mut |mut strike| {
                if block.one_way.is_none_or(|way| strike.impact.is_on_side(way)) {
                    (strike.impact.part, strike.skin) = (block.part, SWEPT_INSET);
                    earliest.offer(Blocker { id: block.id, strike });
                }
            });
        }
        if !self.others.ids.is_empty() {
            self.sweep_others(&mover, motion, &mut earliest);
        }
        earliest.outcome
    }

    #[inline(never)]
    fn sweep_others(&self, mover: &Placed, motion: DVec2, earliest: &mut Earliest) {
        let beam = Beam::of_box(&mover.bounds(), motion);
        for (body, shape) in self.others.each() {
            if beam.entry(&shape.bounds(), earliest.until).is_some() {
                let terms = Terms { inset: SWEPT_INSET, one_way: body.one_way() };
                query::sweep(mover, motion, &shape, terms, earliest.until, &mut |mut strike| {
                    if terms
                        .one_way
                        .is_some_and(|way| self.others.is_passing(mover, strike.impact.point, way))
                    {
                        return earliest.until;
                    }
                    if strike.is_curved {
                        let flat = query::seam::exposed_normal(&self.solids, &strike.impact, motion);
                        strike.impact.normal = if flat.distance(strike.impact.normal) < SEAM_TILT {
                            flat
                        } else {
                            strike.impact.normal
                        };
                    }
                    earliest.offer(Blocker { id: body.id, strike })
                });
            }
        }
        if let Some((id, strike)) = self.others.seam_strike(mover, motion, earliest.until) {
            earliest.offer(Blocker { id, strike });
        }
    }
}

/// False, with none added, if the collider is more than a few upright boxes.
#[inline(never)]
pub(super) fn add_blocks(
    body: &Body,
    shape: &Placed,
    region: &Aabb,
    blocks: &mut Vec<Block>,
) -> Fallible<bool> {
    let (first, id, one_way) = (blocks.len(), body.id, body.one_way());
    blocks.make_room(MOST_BLOCKS)?;
    let is_more = shape.any_piece_near(
        region,
        #[inline(always)]
        |piece| match piece {
            Piece::Box(bounds, part) if blocks.len() < first + MOST_BLOCKS => {
                blocks.push(Block { bounds, id, part, one_way });
                false
            }
            Piece::Box(..) | Piece::Other => true,
        },
    );
    if is_more {
        blocks.truncate(first);
    }
    Ok(!is_more)
}

/// Keeps the earliest of the blockers that it is offered.
struct Earliest<'a> {
    blockers: &'a mut Vec<Blocker>,
    first: usize,
    until: f64,
    together: f64,
    outcome: Fallible,
}

impl Earliest<'_> {
    /// Gives the latest time that is still of interest.
    #[inline(never)]
    fn offer(&mut self, blocker: Blocker) -> f64 {
        let time = blocker.strike.impact.time;
        if time <= self.until {
            if time < self.until - 2.0 * self.together {
                self.blockers.truncate(self.first);
            }
            if time + self.together < self.until {
                self.until = time + self.together;
            }
            self.outcome = self.outcome.and(self.blockers.try_push(blocker));
        }
        self.until
    }
}

//! What lies within a mover's reach during one call, and what a leg of its way runs into.

use std::ops::Range;

use super::edges::{self, Edge, Sweep};
use super::solids::Solids;
use super::squeeze::Squeeze;
use crate::geometry::Aabb;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN, rounding_error};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::closed_form::boxes;
use crate::query::{self, SWEPT_INSET, SweepHit, SweepOptions};
use crate::shape::{Parts, Piece, PlacedShape, Primitive};
use crate::store::Body;
use crate::{ColliderId, DVec2, Impact};

/// A collider with more parts than this in reach is looked up leg by leg.
const MOST_BLOCKS: usize = 32;
/// And so is one with a part that has more edges than this, where its index does better.
const MOST_EDGES: usize = 16;
/// And so is everything, for a mover that has more.
const MOST_OWN_EDGES: usize = 128;

/// A curve that is a skin deep in a floor meets the corner of the next tile at up to this angle.
const SEAM_TILT: f64 = 3e-3;

/// A small part in reach. Most of a platformer is these, and most of those are upright boxes.
pub(super) struct Block {
    pub bounds: Aabb,
    pub id: ColliderId,
    pub part: u32,
    is_one_way: bool,
    /// An upright box needs none, if the mover is one too.
    edges: Range<usize>,
    is_convex: bool,
}

/// What a leg ran into.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub id: ColliderId,
    /// Its time is when the true outlines touch.
    pub impact: Impact,
    pub is_certain: bool,
    pub is_curved: bool,
}

/// What is in reach, sorted into blocks and the rest. Its memory is reused.
#[derive(Default)]
pub(super) struct Lists {
    pub blocks: Vec<Block>,
    edges: Vec<Edge>,
    /// The mover's, from its position, if any block has edges.
    core: Vec<Edge>,
    others: Vec<ColliderId>,
}

impl Lists {
    /// Gives the box round the mover's core, from its position.
    #[inline]
    pub fn fill(&mut self, mover: &PlacedShape, solids: &Solids, region: &Aabb) -> Fallible<Aabb> {
        let Self { blocks, edges, core, others } = self;
        blocks.clear();
        edges.clear();
        core.clear();
        others.clear();
        let (is_box, shape) = (mover.primitive() == Primitive::Box, &mover.posed.shape);
        let has_core = is_box || !shape.has_lines();
        for (body, shape) in solids.ids.iter().filter_map(|id| solids.store.get(id.slot())) {
            // Only the box of a one-way part tells at once whether a mover is passing through it.
            let is_one_way = body.is_one_way();
            let is_listed = (is_box || (has_core && !is_one_way))
                && add_blocks(body, &shape, region, blocks, (!is_one_way).then_some(&mut *edges))?;
            if !is_listed {
                others.try_push(body.id)?;
            }
        }
        let bounds = mover.posed.local_bounds.inflated(-SWEPT_INSET);
        if is_box && !edges.is_empty() {
            edges::add_sides(core, &mover.posed.local_bounds, SWEPT_INSET)?;
        }
        if is_box || blocks.is_empty() { Ok(bounds) } else { self.add_outlines(mover, solids) }
    }

    /// For a mover that is no box.
    fn add_outlines(&mut self, mover: &PlacedShape, solids: &Solids) -> Fallible<Aabb> {
        let Self { blocks, edges, core, others } = self;
        let mut count = 0;
        out_of_memory_if(mover.at(DVec2::ZERO).any_near(&mover.posed.local_bounds, &mut |part| {
            count += part.len();
            count <= MOST_OWN_EDGES && edges::add_core(core, part).is_err()
        }))?;
        if count > MOST_OWN_EDGES {
            blocks.clear();
            others.clear();
            others.try_extend(solids.ids.iter().copied())?;
        }
        for block in blocks.iter_mut().filter(|block| block.edges.is_empty()) {
            block.edges = edges.len()..edges.len() + 4;
            edges::add_sides(edges, &block.bounds, 0.0)?;
        }
        Ok(edges::bounds(core))
    }
}

pub(super) struct NearbyObstacles<'a> {
    pub mover: PlacedShape<'a>,
    /// Round its core, from its position.
    pub core_bounds: Aabb,
    /// Everything in reach.
    pub solids: Solids<'a>,
    pub lists: &'a Lists,
    pub squeeze: Option<&'a Squeeze>,
}

impl NearbyObstacles<'_> {
    /// Whether the mover and all in reach are upright boxes.
    pub fn is_all_boxes(&self) -> bool {
        self.lists.others.is_empty() && self.lists.core.is_empty()
    }

    /// Whether the mover would overlap something that pushes by more than the skin.
    #[inline]
    pub fn is_inside(&self, position: DVec2) -> bool {
        self.may_hit(position, EPSILON) && self.solids.hold(&self.mover.at(position))
    }

    /// Whether the mover would hit nothing at all, but for one-way parts that it is passing through.
    #[inline]
    pub fn is_free(&self, position: DVec2) -> bool {
        !(self.may_hit(position, 0.0) && self.solids.are_hit(&self.mover.at(position)))
    }

    /// False only if the mover would overlap nothing by more than `depth`.
    fn may_hit(&self, position: DVec2, depth: f64) -> bool {
        let (lists, bounds) =
            (self.lists, self.mover.posed.local_bounds.translated(position).inflated(-depth));
        !lists.others.is_empty()
            || lists.blocks.iter().filter(|block| block.bounds.overlaps(&bounds)).any(|block| {
                let doubt = rounding_error(bounds.union(&block.bounds).magnitude());
                !(block.is_convex
                    && edges::is_beyond(
                        &lists.core,
                        position,
                        &lists.edges[block.edges.clone()],
                        depth,
                        doubt,
                    ))
            })
    }

    /// Whether this part of a collider is still a block, and there.
    pub fn has_block(&self, id: ColliderId, part: u32, point: DVec2) -> bool {
        let near = Aabb::at(point).inflated(MARGIN);
        self.lists
            .blocks
            .iter()
            .any(|block| block.part == part && block.id == id && block.bounds.touches(&near))
    }

    /// An upright box that a mover which is one too would hit, and is not passing through.
    pub fn box_hit(&self, position: DVec2) -> Option<&Aabb> {
        let bounds = self.mover.at(position).bounds();
        let is_passing = |block: &Block| block.is_one_way && block.bounds.overlaps(&bounds.inflated(-SKIN));
        let is_hit =
            |block: &&Block| block.edges.is_empty() && block.bounds.overlaps(&bounds) && !is_passing(block);
        self.lists.blocks.iter().find(is_hit).map(|block| &block.bounds)
    }

    /// Appends what the mover's core first runs into, and whatever it reaches at the same time.
    pub fn sweep(&self, from: DVec2, motion: DVec2, blockers: &mut Vec<Blocker>) -> Fallible {
        let (first, lists, together) = (blockers.len(), self.lists, EPSILON / motion.abs().max_element());
        let mut earliest =
            Earliest { first, blockers, motion, max_time: 1.0, together, has_curves: false, outcome: Ok(()) };
        if let Some(squeeze) = self.squeeze {
            squeeze.sweep(&self.mover.at(from), motion, &self.solids, &mut |id, sweep_hit| {
                earliest.offer(id, sweep_hit)
            });
            return earliest.outcome;
        }
        let core = self.core_bounds.translated(from);
        let swept = core.union(&core.translated(motion));
        for block in lists.blocks.iter().filter(|block| block.bounds.touches(&swept)) {
            let max_time = earliest.max_time;
            let on_hit = &mut |sweep_hit: &mut SweepHit| {
                sweep_hit.impact.part = block.part;
                if block.is_one_way && !self.solids.blocks(block.id, &sweep_hit.impact) {
                    max_time
                } else {
                    earliest.offer(block.id, sweep_hit)
                }
            };
            if block.edges.is_empty() {
                boxes::sweep_hits(&core, motion, &block.bounds, SWEPT_INSET, max_time, on_hit);
            } else {
                Sweep { core: &lists.core, from, motion, on_hit, max_time }
                    .against(&lists.edges[block.edges.clone()], &block.bounds);
            }
        }
        if !lists.others.is_empty() {
            self.sweep_others(&self.mover.at(from), motion, &mut earliest);
        }
        if earliest.has_curves {
            for Blocker { impact, .. } in
                earliest.blockers[first..].iter_mut().filter(|blocker| blocker.is_curved)
            {
                let flat = query::seam::exposed_normal(&self.solids, impact, motion);
                if flat.distance(impact.normal) < SEAM_TILT {
                    impact.normal = flat;
                }
            }
        }
        earliest.outcome
    }

    fn sweep_others(&self, mover: &PlacedShape, motion: DVec2, earliest: &mut Earliest) {
        let others = Solids { ids: &self.lists.others, ..self.solids };
        for (body, shape) in others.each() {
            let options = SweepOptions { inset: SWEPT_INSET, one_way: body.one_way() };
            query::sweep(mover, motion, &shape, options, earliest.max_time, &mut |sweep_hit| {
                let is_passing = |way| others.is_passing(mover, sweep_hit.impact.point, way);
                if options.one_way.is_some_and(is_passing) {
                    earliest.max_time
                } else {
                    earliest.offer(body.id, sweep_hit)
                }
            });
        }
        if let Some((id, sweep_hit)) = &others.seam_hit(mover, motion, earliest.max_time) {
            earliest.offer(*id, sweep_hit);
        }
    }
}

/// False, with none added, if the collider is more than a few small parts. With no list for `edges`, they
/// must all be upright boxes.
pub(super) fn add_blocks(
    body: &Body,
    shape: &PlacedShape,
    region: &Aabb,
    blocks: &mut Vec<Block>,
    mut edges: Option<&mut Vec<Edge>>,
) -> Fallible<bool> {
    let (first, id, is_one_way, mut outcome) = (blocks.len(), body.id, body.is_one_way(), Ok(()));
    let is_more = shape.any_piece_near(region, |&Piece { bounds, index, outline }| {
        let (mut own_edges, mut is_convex) = (0..0, true);
        match (outline, &mut edges) {
            (None, _) => {}
            (Some(part), Some(edges)) if part.len() <= MOST_EDGES => {
                own_edges.start = edges.len();
                outcome = edges::add_edges(edges, part);
                (own_edges.end, is_convex) = (edges.len(), part.is_convex());
            }
            _ => return true,
        }
        let block = Block { bounds, id, part: index, is_one_way, edges: own_edges, is_convex };
        outcome = outcome.and(blocks.try_push(block));
        outcome.is_err() || blocks.len() > first + MOST_BLOCKS
    });
    if is_more {
        blocks.truncate(first);
    }
    outcome.map(|()| !is_more)
}

/// Keeps the earliest of the strikes that it is offered.
struct Earliest<'a> {
    blockers: &'a mut Vec<Blocker>,
    first: usize,
    motion: DVec2,
    max_time: f64,
    together: f64,
    has_curves: bool,
    outcome: Fallible,
}

impl Earliest<'_> {
    /// Gives the latest time that is still of interest.
    fn offer(&mut self, id: ColliderId, sweep_hit: &SweepHit) -> f64 {
        let &SweepHit { impact: Impact { time, point, normal, part }, is_certain, is_curved, .. } = sweep_hit;
        if time <= self.max_time {
            if time < self.max_time - 2.0 * self.together {
                self.blockers.truncate(self.first);
            }
            if time + self.together < self.max_time {
                self.max_time = time + self.together;
            }
            let impact = Impact { time: sweep_hit.touch_time(self.motion), point, normal, part };
            self.has_curves |= is_curved;
            self.outcome =
                self.outcome.and(self.blockers.try_push(Blocker { id, impact, is_certain, is_curved }));
        }
        self.max_time
    }
}

#[cfg(test)]
mod tests;

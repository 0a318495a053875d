//! Eases a crowd apart.
//!
//! Each pass finds the pairs that hit, and then parts them one after another, each from where the pairs
//! before left it. Adding up all of a member's pushes at once would overshoot in a dense crowd, and make it
//! shiver.

use crate::broad_phase::{BoundingCircle, BroadPhase, HierarchicalGrid, ProxyKey, QueryFilter};
use crate::character::{MoveContext, MoveScratch};
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::geometry::{Aabb, sorted_indices};
use crate::limits::{MAX_COORDINATE, check_size};
use crate::memory::{Fallible, TryGrow};
use crate::query::penetration::{self, MtvRounding};
use crate::query::{self, dispatch};
use crate::shape::{Parts, PlacedShape, Primitive, cos_sin};
use crate::store::{Body, Store};
use crate::{DVec2, Error};

/// In radians. Its multiples spread as evenly round a circle as any can.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// How far apart in a batch the pairs are that are parted one after another.
const INTERLEAVED: usize = 8;

/// How [`World::separate`](crate::World::separate) parts a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeparateOptions {
    /// How many passes it makes: 2 by default.
    pub iterations: u32,
    /// Each of a pair gives way by half the depth times this, which is 1 by default.
    pub strength: f64,
    /// The layers of what never moves, and blocks the pushes: none by default.
    pub solids: u32,
}

impl Default for SeparateOptions {
    fn default() -> Self {
        Self { iterations: 2, strength: 1.0, solids: 0 }
    }
}

struct Member {
    /// Where it stands after the passes so far, and where its disc's centre is when it stands there.
    position: DVec2,
    centre: DVec2,
}

/// Memory for the passes, which is reused. Nothing in the world changes until they are all done.
#[derive(Default)]
pub(crate) struct Crowd {
    members: Vec<Member>,
    /// One for each member, with its number. Pushes move their centres.
    discs: Vec<BoundingCircle>,
    grids: HierarchicalGrid,
    /// In a continuous world, each leg's slot and end.
    legs: Vec<(usize, DVec2)>,
}

pub(crate) fn separate(
    broad_phase: &mut BroadPhase,
    layers: u32,
    options: SeparateOptions,
    crowd: &mut Crowd,
    scratch: &mut MoveScratch,
) -> Result<(), Error> {
    check_size(options.strength)?;
    crowd.gather(broad_phase, layers, options.solids)?;
    let is_blocked = broad_phase.has_dynamic_on(options.solids) || broad_phase.has_static_on(options.solids);
    for _ in 0..options.iterations {
        crowd.part_pairs(&broad_phase.store, options.strength * 0.5)?;
        if is_blocked {
            crowd.slide(broad_phase, layers, options.solids, scratch)?;
        } else if broad_phase.store.is_continuous {
            crowd.note_legs()?;
        }
    }
    crowd.commit(broad_phase)
}

impl Member {
    #[inline]
    fn pushed_to(&self, disc: &BoundingCircle) -> DVec2 {
        self.position + (disc.centre - self.centre)
    }

    /// Makes its pushes so far in a straight line, which is a leg of its path in a continuous world.
    fn settle(&mut self, disc: &BoundingCircle, legs: Option<&mut Vec<(usize, DVec2)>>) -> Fallible {
        let (slot, end) = (disc.key.id().slot(), self.pushed_to(disc));
        if let Some(legs) = legs.filter(|_| end != self.position) {
            legs.try_extend([(slot, self.position), (slot, end)])?;
        }
        (self.position, self.centre) = (end, disc.centre);
        Ok(())
    }
}

impl Crowd {
    fn gather(&mut self, broad_phase: &mut BroadPhase, layers: u32, solids: u32) -> Fallible {
        let Self { members, discs, legs, .. } = self;
        members.clear();
        discs.clear();
        legs.clear();
        let store = &mut broad_phase.store;
        for &index in store.pools.dynamics.pages.iter().chain(&store.pools.statics.pages) {
            let page = &mut store.pages[index as usize];
            page.refresh_all(layers)?;
            page.try_each(layers, |_, body, position| {
                if body.is_sensor || body.layer & solids != 0 {
                    return Ok(());
                }
                let disc = BoundingCircle::around(
                    &body.posed,
                    position,
                    ProxyKey::numbered(discs.len(), body.id, body.posed.primitive == Primitive::Circle),
                );
                members.try_push(Member { position, centre: disc.centre })?;
                discs.try_push(disc)
            })?;
        }
        Ok(())
    }

    /// Each of a pair gives way by this `share` of the depth.
    fn part_pairs(&mut self, store: &Store, share: f64) -> Result<(), Error> {
        let Self { members, discs, grids, .. } = self;
        grids.fill(discs, |_| 0.0)?;
        let placed = |disc: &BoundingCircle| {
            let member = members.get(disc.key.number())?;
            Some(store.get(disc.key.id().slot())?.1.at(member.pushed_to(disc)))
        };
        grids.find_pairs(
            &|disc| placed(disc).map_or(disc.swept_aabb(), |shape| shape.swept_aabb()),
            &mut |pairs| {
                // Pairs that follow each other share a member, so each would have to wait for the last's square
                // root.
                let discs = &mut discs[..];
                for mut index in 0..pairs.len().min(INTERLEAVED) {
                    while let Some([a, b]) = pairs.get(index) {
                        let (first, second) = (a.key.number(), b.key.number());
                        let push = if a.key.are_circles(b.key) {
                            let reach = a.radius + b.radius - 2.0 * MARGIN;
                            way_apart_of_circles(discs[first].centre - discs[second].centre, reach, first)
                        } else {
                            way_apart(&placed, [&discs[first], &discs[second]])?
                        } * share;
                        discs[first].centre += push;
                        discs[second].centre -= push;
                        index += INTERLEAVED;
                    }
                }
                Ok(())
            },
        )
    }

    /// Makes each member's pushes of this pass as a slide.
    fn slide(
        &mut self,
        broad_phase: &mut BroadPhase,
        layers: u32,
        solids: u32,
        scratch: &mut MoveScratch,
    ) -> Result<(), Error> {
        for (member, disc) in self.members.iter_mut().zip(&mut self.discs) {
            let (push, query_filter) = (disc.centre - member.centre, QueryFilter::solids_on(solids));
            let reach = Aabb::around(member.centre, DVec2::splat(disc.radius + push.abs().element_sum()));
            broad_phase.search(&reach, &query_filter)?;
            // With no push, it gives way only to a solid of its own crowd.
            let matters = |body: &Body| push != DVec2::ZERO || body.layer & layers != 0;
            if !broad_phase
                .candidates()
                .any(|(body, solid)| matters(body) && solid.any_near(&reach, &mut |_| true))
            {
                member.settle(disc, broad_phase.store.is_continuous.then_some(&mut self.legs))?;
                continue;
            }
            let Some((&Body { id, .. }, _)) = broad_phase.store.get(disc.key.id().slot()) else { continue };
            let mut context = MoveContext::new(broad_phase, id, member.position, query_filter, scratch)?;
            context.slide(push, f64::INFINITY)?;
            member.centre += context.position - member.position;
            (member.position, disc.centre) = (context.position, member.centre);
            if broad_phase.store.is_continuous {
                self.legs.try_extend(scratch.result.path.iter().map(|&place| (id.slot(), place)))?;
            }
        }
        Ok(())
    }

    fn note_legs(&mut self) -> Fallible {
        for (member, disc) in self.members.iter_mut().zip(&self.discs) {
            member.settle(disc, Some(&mut self.legs))?;
        }
        Ok(())
    }

    fn commit(&mut self, broad_phase: &mut BroadPhase) -> Result<(), Error> {
        // Room for all of a member's legs at once, since nothing may fail once the first has moved.
        let order = sorted_indices(self.legs.len(), &|a, b| self.legs[a].0.cmp(&self.legs[b].0))?;
        for own in order.chunk_by(|&a, &b| self.legs[a as usize].0 == self.legs[b as usize].0) {
            broad_phase.store.reserve_path(self.legs[own[0] as usize].0, own.len())?;
        }
        for &(slot, place) in &self.legs {
            broad_phase.store.extend_path(slot, &[place]);
        }
        broad_phase.expect_moves(self.members.len());
        for (member, disc) in self.members.iter().zip(&self.discs) {
            let mut position = member.pushed_to(disc);
            if position.length_squared() > MAX_COORDINATE * MAX_COORDINATE {
                position = Aabb::around(DVec2::ZERO, DVec2::splat(MAX_COORDINATE)).closest_to(position);
            }
            broad_phase.set_position(disc.key.id().slot(), position);
        }
        Ok(())
    }
}

/// The shortest move that frees the member with this number, which is at `offset` from the other.
#[inline]
fn way_apart_of_circles(offset: DVec2, reach: f64, number: usize) -> DVec2 {
    let distance = offset.length();
    if distance >= reach {
        DVec2::ZERO
    } else if distance > EPSILON {
        offset * (reach / distance - 1.0)
    } else {
        // Those on one spot each take a direction of their own.
        cos_sin(GOLDEN_ANGLE * number as f64) * reach
    }
}

/// The same for any two shapes.
fn way_apart<'a>(
    placed: &dyn Fn(&BoundingCircle) -> Option<PlacedShape<'a>>,
    [a, b]: [&BoundingCircle; 2],
) -> Result<DVec2, Error> {
    let (Some(a), Some(b)) = &(placed(a), placed(b)) else { return Ok(DVec2::ZERO) };
    if !query::overlaps(a, b) {
        return Ok(DVec2::ZERO);
    }
    if let Some(way) = a.only_part().zip(b.only_part()).and_then(|(a, b)| dispatch::penetration(&a, &b)) {
        return Ok(way.normal * way.depth);
    }
    penetration::mtv_from_shape(a, b, MtvRounding::Position).map(|mtv| mtv.position - a.position)
}

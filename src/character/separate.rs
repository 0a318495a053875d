//! Eases a crowd apart.
//!
//! Each pass finds the pairs that hit, and then parts them one after another, each from where the pairs
//! before left it. Adding up all of a member's pushes at once would overshoot in a dense crowd, and make it
//! shiver.

use super::trip::{Scratch, Trip};
use crate::broad_phase::{Disc, Grids, Key, Sight, Space};
use crate::geometry::tolerance::{NOISE, SLACK};
use crate::geometry::{Aabb, sorted_indices};
use crate::limits::{MAX_COORDINATE, check_size};
use crate::memory::{Fallible, Grow};
use crate::query::penetration::{self, Landing};
use crate::query::{self, dispatch};
use crate::shape::{Form, Parts, Placed, turn_of};
use crate::store::{Body, Store};
use crate::{DVec2, Error};

/// In radians. Its multiples spread as evenly round a circle as any can.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// How far apart in a batch the pairs are that are parted one after another.
const INTERLEAVED: usize = 8;

/// How [`World::separate`](crate::World::separate) parts a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// How many passes it makes: 2 by default.
    pub iterations: u32,
    /// Each of a pair gives way by half the depth times this, which is 1 by default.
    pub strength: f64,
    /// The layers of what never moves, and blocks the pushes: none by default.
    pub solids: u32,
}

impl Default for Separation {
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
    discs: Vec<Disc>,
    grids: Grids,
    /// In a continuous world, each leg's slot and end.
    legs: Vec<(usize, DVec2)>,
}

pub(crate) fn separate(
    space: &mut Space,
    layers: u32,
    terms: Separation,
    crowd: &mut Crowd,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    check_size(terms.strength)?;
    crowd.gather(space, layers, terms.solids)?;
    let is_blocked = space.has_movers_on(terms.solids) || space.has_statics_on(terms.solids);
    for _ in 0..terms.iterations {
        crowd.part_pairs(&space.store, terms.strength * 0.5)?;
        if is_blocked {
            crowd.slide(space, layers, terms.solids, scratch)?;
        } else if space.store.is_continuous {
            crowd.note_legs()?;
        }
    }
    crowd.commit(space)
}

impl Member {
    #[inline(always)]
    fn pushed_to(&self, disc: &Disc) -> DVec2 {
        self.position + (disc.centre - self.centre)
    }

    /// Makes its pushes so far in a straight line, which is a leg of its path in a continuous world.
    #[inline(never)]
    fn settle(&mut self, disc: &Disc, legs: Option<&mut Vec<(usize, DVec2)>>) -> Fallible {
        let (slot, end) = (disc.key.id().slot(), self.pushed_to(disc));
        if let Some(legs) = legs.filter(|_| end != self.position) {
            legs.try_extend([(slot, self.position), (slot, end)])?;
        }
        (self.position, self.centre) = (end, disc.centre);
        Ok(())
    }
}

impl Crowd {
    fn gather(&mut self, space: &mut Space, layers: u32, solids: u32) -> Fallible {
        let Self { members, discs, legs, .. } = self;
        members.clear();
        discs.clear();
        legs.clear();
        for is_static in [false, true] {
            if is_static && !space.has_statics_on(layers & !solids) {
                break;
            }
            space.store.try_each_page(is_static, |page| {
                page.refresh_all(layers)?;
                page.try_each(
                    layers,
                    #[inline(always)]
                    |_, body, position| {
                        if body.is_sensor || body.layer & solids != 0 {
                            return Ok(());
                        }
                        let disc = Disc::around(
                            &body.posed,
                            position,
                            Key::numbered(discs.len(), body.id, body.posed.form == Form::Circle),
                        );
                        members.try_push_inline(Member { position, centre: disc.centre })?;
                        discs.try_push_inline(disc)
                    },
                )
            })?;
        }
        Ok(())
    }

    /// Each of a pair gives way by this `share` of the depth.
    fn part_pairs(&mut self, store: &Store, share: f64) -> Result<(), Error> {
        let Self { members, discs, grids, .. } = self;
        grids.fill(discs, &|_| 0.0)?;
        let placed = |disc: &Disc| {
            let member = members.get(disc.key.number())?;
            Some(store.get(disc.key.id().slot())?.1.at(member.pushed_to(disc)))
        };
        grids.join_within(&|disc| placed(disc).map_or(disc.beam(), |shape| shape.beam()), &mut |pairs| {
            // Pairs that follow each other share a member, so each would have to wait for the last's square
            // root.
            let discs = &mut discs[..];
            for mut index in 0..pairs.len().min(INTERLEAVED) {
                while let Some([a, b]) = pairs.get(index) {
                    let (first, second) = (a.key.number(), b.key.number());
                    let push = if a.key.are_circles(b.key) {
                        let reach = a.radius + b.radius - 2.0 * SLACK;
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
        })
    }

    /// Makes each member's pushes of this pass as a slide.
    fn slide(
        &mut self,
        space: &mut Space,
        layers: u32,
        solids: u32,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        for (member, disc) in self.members.iter_mut().zip(&mut self.discs) {
            let (push, sight) = (
                disc.centre - member.centre,
                Sight { mask: solids, asker: None, ignored: &[], sees_sensors: false },
            );
            let reach = Aabb::around(member.centre, DVec2::splat(disc.radius + push.abs().element_sum()));
            space.search(&reach, &sight)?;
            // With no push, it gives way only to a solid of its own crowd.
            let matters = |body: &Body| push != DVec2::ZERO || body.layer & layers != 0;
            if !space.each_found().any(|(body, solid)| matters(body) && solid.any_near(&reach, &mut |_| true))
            {
                member.settle(disc, space.store.is_continuous.then_some(&mut self.legs))?;
                continue;
            }
            let Some((&Body { id, .. }, _)) = space.store.get(disc.key.id().slot()) else { continue };
            let mut trip = Trip::new(space, id, member.position, sight, scratch)?;
            trip.slide(push, f64::INFINITY)?;
            member.centre += trip.position - member.position;
            (member.position, disc.centre) = (trip.position, member.centre);
            if space.store.is_continuous {
                self.legs.try_extend(scratch.log.path.iter().map(|&place| (id.slot(), place)))?;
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

    fn commit(&mut self, space: &mut Space) -> Result<(), Error> {
        // Room for all of a member's legs at once, since nothing may fail once the first has moved.
        let order = sorted_indices(self.legs.len(), &|a, b| self.legs[a].0.cmp(&self.legs[b].0))?;
        for own in order.chunk_by(|&a, &b| self.legs[a as usize].0 == self.legs[b as usize].0) {
            space.store.prepare_detour(self.legs[own[0] as usize].0, own.len())?;
        }
        for &(slot, place) in &self.legs {
            space.store.bend_path(slot, &[place]);
        }
        space.expect_moves(self.members.len());
        for (member, disc) in self.members.iter().zip(&self.discs) {
            let mut position = member.pushed_to(disc);
            if position.length_squared() > MAX_COORDINATE * MAX_COORDINATE {
                position = Aabb::around(DVec2::ZERO, DVec2::splat(MAX_COORDINATE)).closest_to(position);
            }
            space.set_position(disc.key.id().slot(), position);
        }
        Ok(())
    }
}

/// The shortest move that frees the member with this number, which is at `offset` from the other.
#[inline(always)]
fn way_apart_of_circles(offset: DVec2, reach: f64, number: usize) -> DVec2 {
    let distance = offset.length();
    if distance >= reach {
        DVec2::ZERO
    } else if distance > NOISE {
        offset * (reach / distance - 1.0)
    } else {
        // Those on one spot each take a direction of their own.
        turn_of(GOLDEN_ANGLE * number as f64) * reach
    }
}

/// The same for any two shapes.
#[inline(never)]
fn way_apart<'a>(placed: &dyn Fn(&Disc) -> Option<Placed<'a>>, [a, b]: [&Disc; 2]) -> Result<DVec2, Error> {
    let (Some(a), Some(b)) = &(placed(a), placed(b)) else { return Ok(DVec2::ZERO) };
    if !query::overlaps(a, b) {
        return Ok(DVec2::ZERO);
    }
    if let Some(way) = a.only_part().zip(b.only_part()).and_then(|(a, b)| dispatch::penetration(&a, &b)) {
        return Ok(way.normal * way.depth);
    }
    penetration::out_of_shape(a, b, Landing::Position).map(|escape| escape.position - a.position)
}

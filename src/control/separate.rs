//! Eases a crowd apart.
//!
//! Each pass finds the pairs that hit, and then parts them one after another, each from where the pairs
//! before left it. Adding up all of a member's pushes at once would overshoot in a dense crowd, and make it
//! shiver.

use super::trip::{Scratch, Trip};
use crate::broad::{Disc, Grids, Joined, Key, Sight, Space};
use crate::geometry::tolerance::{NOISE, SLACK};
use crate::geometry::{Aabb, sorted_indices};
use crate::limits::{MAX_COORDINATE, check_point, check_size};
use crate::memory::{Fallible, Grow};
use crate::query::penetration::{self, Landing};
use crate::query::{self, dispatch};
use crate::shape::{Form, Parts, Placed, turn_of};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2, Error};

/// In radians. Its multiples spread as evenly round a circle as any can.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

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
    id: ColliderId,
    /// Where it stands after the passes so far, and where its disc's centre is when it stands there.
    position: DVec2,
    centre: DVec2,
}

/// Memory for the passes, which is reused. Nothing in the world changes until they are all done.
#[derive(Default)]
pub(crate) struct Crowd {
    members: Vec<Member>,
    /// One for each member, keyed by index. Pushes move their centres.
    discs: Vec<Disc>,
    grids: Grids,
    joined: Joined,
    /// In a continuous world, each leg's member and end.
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
        crowd.find_pairs(&space.store)?;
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
    fn settle(&mut self, disc: &Disc, index: usize, legs: Option<&mut Vec<(usize, DVec2)>>) -> Fallible {
        let end = self.pushed_to(disc);
        if let Some(legs) = legs.filter(|_| end != self.position) {
            legs.try_extend([(index, self.position), (index, end)])?;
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
                            Key::of_index(discs.len(), body.posed.form == Form::Circle),
                        );
                        members.try_push_inline(Member { id: body.id, position, centre: disc.centre })?;
                        discs.try_push_inline(disc)
                    },
                )
            })?;
        }
        Ok(())
    }

    fn placed<'a>(&self, store: &'a Store, index: usize) -> Option<Placed<'a>> {
        let member = &self.members[index];
        Some(store.get(member.id.slot())?.1.at(member.pushed_to(&self.discs[index])))
    }

    fn find_pairs(&mut self, store: &Store) -> Fallible {
        let mut joined = std::mem::take(&mut self.joined);
        joined.clear();
        self.grids.fill(&self.discs, &|_| 0.0)?;
        let beam_of =
            |disc: &Disc| self.placed(store, disc.key.id().slot()).map_or(disc.beam(), |shape| shape.beam());
        self.grids.join_within(&beam_of, &mut joined)?;
        self.joined = joined;
        Ok(())
    }

    /// Each of a pair gives way by this `share` of the depth.
    fn part_pairs(&mut self, store: &Store, share: f64) -> Result<(), Error> {
        for &[a, b] in &self.joined.hits {
            part_circles(&mut self.discs, [a.slot(), b.slot()], share);
        }
        for index in 0..self.joined.candidates.len() {
            let pair = self.joined.candidates[index].map(ColliderId::slot);
            if self.discs[pair[0]].key.are_circles(self.discs[pair[1]].key) {
                part_circles(&mut self.discs, pair, share);
            } else if let (Some(a), Some(b)) = (self.placed(store, pair[0]), self.placed(store, pair[1]))
                && query::overlaps(&a, &b)
            {
                let push = way_apart(&a, &b)? * share;
                self.discs[pair[0]].centre += push;
                self.discs[pair[1]].centre -= push;
            }
        }
        Ok(())
    }

    /// Makes each member's pushes of this pass as a slide.
    fn slide(
        &mut self,
        space: &mut Space,
        layers: u32,
        solids: u32,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        for (index, (member, disc)) in self.members.iter_mut().zip(&mut self.discs).enumerate() {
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
                member.settle(disc, index, space.store.is_continuous.then_some(&mut self.legs))?;
                continue;
            }
            let mut trip = Trip::new(space, member.id, member.position, sight, scratch)?;
            trip.slide(push, f64::INFINITY)?;
            member.centre += trip.position - member.position;
            (member.position, disc.centre) = (trip.position, member.centre);
            if space.store.is_continuous {
                self.legs.try_extend(scratch.log.path.iter().map(|&place| (index, place)))?;
            }
        }
        Ok(())
    }

    fn note_legs(&mut self) -> Fallible {
        for (index, (member, disc)) in self.members.iter_mut().zip(&self.discs).enumerate() {
            member.settle(disc, index, Some(&mut self.legs))?;
        }
        Ok(())
    }

    fn commit(&mut self, space: &mut Space) -> Result<(), Error> {
        for (member, disc) in self.members.iter_mut().zip(&self.discs) {
            member.position = member.pushed_to(disc);
            if member.position.abs().max_element() > MAX_COORDINATE {
                check_point(member.position)?;
            }
        }
        // Room for all of a member's legs at once, since nothing may fail once the first has moved.
        let order = sorted_indices(self.legs.len(), &|a, b| self.legs[a].0.cmp(&self.legs[b].0))?;
        for own in order.chunk_by(|&a, &b| self.legs[a as usize].0 == self.legs[b as usize].0) {
            space.store.prepare_detour(self.members[self.legs[own[0] as usize].0].id.slot(), own.len())?;
        }
        for &(member, place) in &self.legs {
            space.store.bend_path(self.members[member].id.slot(), &[place]);
        }
        space.expect_moves(self.members.len());
        for member in &self.members {
            space.set_position(member.id.slot(), member.position);
        }
        Ok(())
    }
}

/// The lower index comes first.
#[inline(always)]
fn part_circles(discs: &mut [Disc], pair: [usize; 2], share: f64) {
    let (low, high) = discs.split_at_mut(pair[1]);
    let (a, b) = (&mut low[pair[0]], &mut high[0]);
    let (offset, reach) = (a.centre - b.centre, a.radius + b.radius - 2.0 * SLACK);
    let distance = offset.length();
    if distance < reach {
        let push = if distance > NOISE {
            offset * ((reach / distance - 1.0) * share)
        } else {
            spread(pair[1]) * (reach * share)
        };
        a.centre += push;
        b.centre -= push;
    }
}

/// A direction for those on one spot.
#[cold]
fn spread(index: usize) -> DVec2 {
    turn_of(GOLDEN_ANGLE * index as f64)
}

/// The shortest move that frees `a`, which hits `b`.
fn way_apart(a: &Placed, b: &Placed) -> Result<DVec2, Error> {
    if let Some(way) = a.only_part().zip(b.only_part()).and_then(|(a, b)| dispatch::penetration(&a, &b)) {
        return Ok(way.normal * way.depth);
    }
    penetration::out_of_shape(a, b, Landing::Position).map(|escape| escape.position - a.position)
}

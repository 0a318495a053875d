//! Lifts, pistons and crushers: solids that have run into a character since its last walk push it.
//!
//! A walk records the poses of the solids nearby. The next walk works in the reference frame of each solid
//! that has moved: it casts the character from where it would be had it moved with that solid, to where it
//! is. A hit gives the face that pushes, however thin or fast the solid is.
//!
//! If other solids block that push, the character steps aside. If it cannot, it is crushed once the solid has
//! passed its anchor (see `depenetration`). Any lesser overlap is left to the push-out that its own move
//! starts with.

use super::context::MoveContext;
use super::controller::{CharacterController, StartState};
use super::depenetration::anchor_of;
use super::mover::MIN_PROGRESS;
use super::pose_record::PoseRecord;
use super::push_out::PushLimits;
use super::settle::bisect;
use super::state::NearbySolid;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN, SWEPT_INSET};
use crate::geometry::{Segment, normalize_or_zero, try_sort_by};
use crate::limits::MAX_COORDINATE;
use crate::memory::{Fallible, TryGrow};
use crate::query::seam::exposed_normal;
use crate::query::{self, SweepHit, SweepOptions};
use crate::shape::PlacedShape;
use crate::{ColliderId, DVec2, Error};

/// One-way and dynamic colliders within this many pixels of a character are recorded.
const NEARBY_RANGE: f64 = 128.0;
/// If the character's mask has no more dynamic colliders than this, all are recorded, however far away.
const MAX_DISTANT_SOLIDS: u32 = 32;
/// A solid that suddenly moves farther than this, and past a character, is taken to have been recycled or
/// wrapped round the screen.
const MAX_SUDDEN_STEP: f64 = 256.0;
/// Where an outline is concave, a push from one face may lead into another. So many faces push in turn.
const MAX_PUSHING_FACES: usize = 4;

/// What moving solids have done to a character before its own move.
pub(super) struct ExternalMotion {
    /// Where the character was before it was carried or pushed, in this walk or in that of another.
    start: DVec2,
    /// Whether something else than a walk has moved the character since its last walk.
    pub was_moved_by_game: bool,
    /// How far a crusher may push the character aside.
    max_sideways: f64,
    /// The layers of the crates that give way when the character is pushed into them.
    push_layers: u32,
    /// How much farther than `max_push` the push-out may go, since a moving solid made the overlap.
    extra_push: f64,
    /// A solid that has passed the character's anchor, and the solid that left the character no room.
    crushed_between: Option<[ColliderId; 2]>,
}

impl ExternalMotion {
    pub fn new(start: DVec2, was_moved_by_game: bool, max_sideways: f64, push_layers: u32) -> Self {
        Self { start, was_moved_by_game, max_sideways, push_layers, extra_push: 0.0, crushed_between: None }
    }

    /// A crushed character is not pushed out and makes no move, as either could take it through the crusher.
    pub fn adjust(&self, limits: &mut PushLimits, motion: &mut DVec2, start_state: &mut StartState) {
        limits.max_push += self.extra_push;
        if self.crushed_between.is_some() {
            (limits.max_push, *motion, *start_state) = (0.0, DVec2::ZERO, StartState::Airborne);
        }
    }

    /// A thin and fast crusher may have passed right through the character, which is stuck all the same.
    pub fn report_crush(&self, stuck: &mut Vec<ColliderId>) -> Fallible {
        if let Some(pair) = self.crushed_between {
            stuck.try_extend(pair)?;
            stuck.sort_unstable();
            stuck.dedup();
        }
        Ok(())
    }
}

/// A character and a solid that has moved, in the solid's reference frame.
struct SolidEncounter<'a> {
    character: PlacedShape<'a>,
    solid: PlacedShape<'a>,
    one_way: Option<DVec2>,
    /// From where the character is to where it would be had it moved with the solid.
    offset: DVec2,
}

/// The move that takes a character back out through the face of a solid.
struct SolidPush {
    motion: DVec2,
    normal: DVec2,
    part: u32,
}

impl SolidEncounter<'_> {
    /// The first hit of the character, on a move from `from + offset` to `from`. Both are relative to it.
    fn cast(&self, from: DVec2, offset: DVec2) -> Option<SweepHit> {
        let start = self.character.at(self.character.position + from + offset);
        let options = SweepOptions { inset: SWEPT_INSET, one_way: self.one_way };
        let mut first = None;
        query::sweep(&start, -offset, &self.solid, options, 1.0, &mut |hit| {
            hit.keep_earliest(&mut first, -offset)
        });
        first
    }

    fn overlaps_at(&self, offset: DVec2) -> bool {
        query::penetrates_shape(&self.character.at(self.character.position + offset), &self.solid)
    }

    /// A floor lifts the character straight up, so that it does not drift down a slope. Any other face pushes
    /// along its normal, unless the solid is one-way.
    fn push(&self, controller: &CharacterController) -> Option<SolidPush> {
        let depth_behind = |hit: &SweepHit, offset: DVec2| {
            offset.dot(hit.impact.normal) * (1.0 - hit.impact.time) + hit.skin
        };
        let mut hit = self.cast(DVec2::ZERO, self.offset)?;
        if !hit.is_certain && self.one_way.is_none() {
            hit.impact.normal = exposed_normal(&self.solid, &hit.impact, -self.offset);
        }
        let normal = hit.impact.normal;
        if self.one_way.is_none() && !controller.is_floor(normal) {
            return Some(SolidPush {
                motion: normal * depth_behind(&hit, self.offset),
                normal,
                part: hit.impact.part,
            });
        }
        let height_under = |hit: &SweepHit, offset: DVec2| {
            let cos = hit.impact.normal.dot(controller.up);
            (cos > EPSILON).then(|| depth_behind(hit, offset) / cos)
        };
        // Straight up to the plane of that face, and then back down to whatever of the solid is really there.
        let max_height = self.offset.length() * (1.0 + controller.max_gradient);
        let above = controller.up * (height_under(&hit, self.offset)?.min(max_height) + 8.0 * SKIN);
        let top = self.cast(DVec2::ZERO, above)?;
        let motion = controller.up * height_under(&top, above)?;
        Some(SolidPush { motion, normal: top.impact.normal, part: top.impact.part })
    }

    /// Whether the solid has run over the character's anchor, or has come out at its far side.
    fn has_passed_through(&self) -> bool {
        let anchor = anchor_of(&self.character);
        let ray = Segment::new(anchor + self.offset, anchor);
        !self.overlaps_at(DVec2::ZERO) || query::raycast_parts(&self.solid, &ray, 1.0, None).is_some()
    }

    /// The shortest move across `offset`, of up to `limit`, after which the solid would have missed the
    /// character.
    fn sidestep(&self, limit: f64) -> Option<DVec2> {
        let side = normalize_or_zero(self.offset).perp();
        let shortest = |side: DVec2| {
            let misses = |distance: f64| self.cast(side * distance, self.offset).is_none();
            misses(limit).then(|| side * (bisect(0.0, limit, MARGIN, misses) + 2.0 * SWEPT_INSET))
        };
        [side, -side].into_iter().filter_map(shortest).min_by(|a, b| a.length().total_cmp(&b.length()))
    }
}

impl MoveContext<'_> {
    /// Lists the colliders that may push this character before its next walk.
    pub(super) fn record_nearby_solids(&mut self) -> Result<(), Error> {
        self.scratch.nearby.clear();
        let mask = self.filter.mask;
        let has_one_way = self.broad_phase.has_one_way_on(mask);
        if !has_one_way && !self.broad_phase.has_dynamic_on(mask) {
            return Ok(());
        }
        let bounds = self.broad_phase.store.find(self.id)?.1.at(self.position).bounds();
        if has_one_way {
            self.broad_phase.search(&bounds.inflated(NEARBY_RANGE), &self.filter)?;
            self.record_found(true)?;
        }
        let are_few = self.broad_phase.dynamic_count_on(mask) <= MAX_DISTANT_SOLIDS;
        let range = if are_few { MAX_COORDINATE } else { NEARBY_RANGE };
        self.broad_phase.search_dynamic_only(&bounds.inflated(range), &self.filter)?;
        self.record_found(false)?;
        try_sort_by(&mut self.scratch.nearby, |a, b| a.pose.id.cmp(&b.pose.id))?;
        self.scratch.nearby.dedup_by_key(|solid| solid.pose.id);
        Ok(())
    }

    fn record_found(&mut self, only_one_way: bool) -> Result<(), Error> {
        let (own_body, character) = self.broad_phase.store.find(self.id)?;
        let character = character.at(self.position);
        let state = self.scratch.characters.get(own_body);
        for (body, shape) in
            self.broad_phase.candidates().filter(|(body, _)| !only_one_way || body.is_one_way())
        {
            let before = state.and_then(|state| state.nearby_solid(body.id));
            self.scratch.nearby.try_push(NearbySolid {
                pose: PoseRecord::new(body, &shape),
                last_step: before.map_or(DVec2::ZERO, |before| shape.position - before.pose.position),
                is_being_crossed: body.is_one_way() && query::is_crossing(&character, &shape),
            })?;
        }
        Ok(())
    }

    /// A floor that turns, or that does not carry the character, may rise into it.
    pub(super) fn yield_to_floor(
        &mut self,
        controller: &CharacterController,
        before: &PoseRecord,
        now: &PoseRecord,
        external: &mut ExternalMotion,
    ) -> Result<(), Error> {
        let floor = NearbySolid { pose: *before, last_step: DVec2::ZERO, is_being_crossed: false };
        self.yield_to(controller, &floor, now, true, external)
    }

    /// Lets each recorded solid but the floor push the character.
    pub(super) fn yield_to_nearby_solids(
        &mut self,
        controller: &CharacterController,
        floor: Option<ColliderId>,
        external: &mut ExternalMotion,
    ) -> Result<(), Error> {
        let mut index = 0;
        while let Some(&solid) = self.state().and_then(|state| state.nearby.get(index)) {
            index += 1;
            if Some(solid.pose.id) != floor
                && let Some(now) = solid.pose.current(&mut self.broad_phase.store)?
                && !solid.pose.has_same_pose(&now)
            {
                self.yield_to(controller, &solid, &now, false, external)?;
            }
        }
        Ok(())
    }

    /// `None` if the solid is not one that blocks this walk.
    fn encounter_with(&self, id: ColliderId, offset: DVec2) -> Option<SolidEncounter<'_>> {
        let store = &self.broad_phase.store;
        let (body, solid) = store.get_on_layers(id.slot(), self.filter.mask)?;
        let character = store.get(self.id.slot())?.1.at(self.position);
        let may_hit = character.bounds().swept(offset).touches(&solid.bounds());
        (may_hit && self.filter.accepts(body) && !self.lets_through(id)).then(|| SolidEncounter {
            character,
            solid,
            one_way: body.one_way(),
            offset,
        })
    }

    /// Lets one solid, which has moved from its recorded pose to `now`, push the character.
    fn yield_to(
        &mut self,
        controller: &CharacterController,
        solid: &NearbySolid,
        now: &PoseRecord,
        is_floor: bool,
        external: &mut ExternalMotion,
    ) -> Result<(), Error> {
        let store = &self.broad_phase.store;
        let bounds = store.find(self.id)?.1.at(external.start).bounds();
        let body = store.find(now.id)?.0;
        let step = if solid.pose.is_flipped_in(now) {
            // A flip moves nothing, but a lift that flips while it rises must not pass through its rider.
            controller.up * (now.position - solid.pose.position).dot(controller.up)
        } else {
            solid.pose.displacement(now, bounds.centre())
        };
        // The character never turns with a solid. So it starts farther back, by as much as its corners would
        // move.
        let corner_motion = |corner: DVec2| {
            solid.pose.displacement(now, corner).distance(solid.pose.displacement(now, bounds.centre()))
        };
        let turn_allowance =
            corner_motion(bounds.min).max(corner_motion(DVec2::new(bounds.min.x, bounds.max.y)));
        let mut offset = step - (self.position - external.start);
        if !solid.is_being_crossed {
            let away = if is_floor || body.is_one_way() { controller.up } else { normalize_or_zero(offset) };
            offset += away * (2.0 * turn_allowance);
        }
        let Some(encounter) = self.encounter_with(now.id, offset) else { return Ok(()) };
        // A cast that starts inside the solid finds no face, so that overlap is left to the push-out.
        if encounter.one_way.is_none() && encounter.overlaps_at(offset) {
            if turn_allowance > 0.0 {
                external.extra_push = external.extra_push.max(step.length() + turn_allowance);
            }
            return Ok(());
        }
        let Some(mut push) = encounter.push(controller) else { return Ok(()) };

        // A solid that no longer overlaps the character may never have touched it: another character may have
        // gone round it, and the game may have moved both, or wrapped the solid round the screen.
        if !is_floor && !encounter.overlaps_at(DVec2::ZERO) {
            let lifts = controller.is_floor(push.normal);
            let is_sudden =
                step.length() > MAX_SUDDEN_STEP && solid.last_step.dot(step) < 0.25 * step.length_squared();
            let was_near = offset.length() - push.motion.length() <= NEARBY_RANGE;
            let is_doubtful = external.was_moved_by_game || self.scratch.characters.get(body).is_some();
            if (is_sudden && !(lifts && was_near)) || (is_doubtful && encounter.one_way.is_none()) {
                return Ok(());
            }
        }
        let is_solid = encounter.one_way.is_none();
        let start = self.position + offset;
        for _ in 0..MAX_PUSHING_FACES {
            let goal = self.position + push.motion;
            let is_complete = self.shove(push.motion, now.id, external.push_layers)?;
            let blocker = self.result().touched.last().map_or(now.id, |touch| touch.collider);
            self.scratch.result.touch(now.id, push.normal, push.part)?;
            if is_solid && !is_complete {
                return self.dodge([now.id, blocker], goal, normalize_or_zero(push.motion), external);
            }
            let rest = self.encounter_with(now.id, start - self.position);
            let rest = rest.filter(|rest| is_solid && rest.overlaps_at(DVec2::ZERO));
            let Some(next) = rest.and_then(|rest| rest.push(controller)) else { return Ok(()) };
            push = next;
        }
        // The solid still overlaps the character, so the push-out must finish the job.
        external.extra_push = external.extra_push.max(step.length() + turn_allowance);
        Ok(())
    }

    /// After `blocker` has stopped a push short of `goal`, the character steps aside or else may be crushed.
    fn dodge(
        &mut self,
        [crusher, blocker]: [ColliderId; 2],
        goal: DVec2,
        direction: DVec2,
        external: &mut ExternalMotion,
    ) -> Result<(), Error> {
        let Some(crush) = self.blocked_push(crusher, goal, direction) else { return Ok(()) };
        if let Some(motion) = crush.sidestep(external.max_sideways)
            && self.shove(motion, crusher, external.push_layers)?
        {
            return Ok(());
        }
        // The character may only have clipped a corner of the blocker, as under the edge of a ledge.
        let rest = direction * (goal - self.position).dot(direction);
        self.slide_ahead_of(crusher, rest, external.max_sideways)?;
        if self.blocked_push(crusher, goal, direction).is_some_and(|crush| crush.has_passed_through()) {
            external.crushed_between = Some([crusher, blocker]);
        }
        Ok(())
    }

    /// The part of a push that was not made, if the crusher still meets the character on it. Only the motion
    /// along `direction` is left, so a crusher that has slid past the character does not count.
    fn blocked_push(&self, crusher: ColliderId, goal: DVec2, direction: DVec2) -> Option<SolidEncounter<'_>> {
        let offset = direction * ((goal - self.position).dot(direction) + MIN_PROGRESS);
        self.encounter_with(crusher, offset).filter(|crush| crush.cast(DVec2::ZERO, offset).is_some())
    }
}

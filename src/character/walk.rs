//! One frame of a character. Its floor carries it, moving solids push it, and then it makes its own move.

use super::context::{Exempt, MoveContext};
use super::controller::{CharacterController, StartState};
use super::ground::{Ground, GroundSupport};
use super::mover::{Mover, Touch};
use super::moving_solids::ExternalMotion;
use super::options::WalkOptions;
use super::pose_record::PoseRecord;
use super::push_out::PushLimits;
use super::slide::project_onto_surface;
use super::stacks::RiderPolicy;
use super::state::FloorContact;
use crate::limits::check_point;
use crate::memory::Fallible;
use crate::{ColliderId, DVec2, Error};

/// What a walk ended on and against.
#[derive(Default)]
pub(crate) struct WalkContacts {
    floor: Option<FloorContact>,
    /// How far the point that the character stands on has moved since its last walk.
    pub floor_motion: DVec2,
    pub wall: Option<DVec2>,
    pub ceiling: Option<DVec2>,
    /// The floor that the walk started on.
    first_floor: Option<ColliderId>,
}

impl WalkContacts {
    /// The floor, and its normal under the character.
    pub fn floor(&self) -> Option<(ColliderId, DVec2)> {
        self.floor.as_ref().map(|floor| (floor.pose.id, floor.normal))
    }
}

impl MoveContext<'_> {
    /// Finds the walk, and leaves every collider where it was. `commit_walk` then makes it.
    pub fn walk(
        &mut self,
        motion: DVec2,
        options: &WalkOptions,
        max_push: Option<f64>,
        corner_slip: f64,
    ) -> Result<WalkContacts, Error> {
        options.check()?;
        let controller = CharacterController::new(options, corner_slip, &mut self.scratch.slope_cache);
        self.drops_through = options.drop_through;
        self.scratch.tentative_moves.clear();
        self.scratch.pushed_contacts.clear();
        let contacts = self.find_walk(&controller, motion, options, max_push);
        self.undo_tentative_moves();
        contacts
    }

    fn find_walk(
        &mut self,
        controller: &CharacterController,
        mut motion: DVec2,
        options: &WalkOptions,
        max_push: Option<f64>,
    ) -> Result<WalkContacts, Error> {
        let start = self.position;
        let (body, _) = self.broad_phase.store.find(self.id)?;
        let half_side = body.posed.local_bounds.size().min_element() * 0.5;
        let state = self.scratch.characters.entry(body)?;
        let mut limits = PushLimits {
            max_push: max_push.unwrap_or(if state.has_walked() { half_side } else { f64::INFINITY }),
            max_sideways: max_push.unwrap_or(half_side),
        };
        let last_floor = state.floor;
        let has_nearby_solids = !state.nearby.is_empty();
        let mut external = ExternalMotion::new(
            start - state.pushed_by_others,
            state.position != start,
            limits.max_sideways,
            options.push,
        );
        // Only dynamic colliders are expected to walk, so a level that is all static has no stacks.
        let may_have_stacks = self.broad_phase.has_dynamic_on(self.filter.mask);
        if may_have_stacks {
            self.riders = RiderPolicy::PassIfLagging;
        }

        let mut start_state = StartState::Airborne;
        let mut carrier = None;
        if let Some(floor) = &last_floor {
            if may_have_stacks && options.carry {
                self.carry_supports_ahead(floor.pose.id)?;
            }
            if let Some(now) = floor.pose.current(&mut self.broad_phase.store)? {
                start_state = StartState::Grounded;
                if !floor.pose.has_same_pose(&now) {
                    self.riders = RiderPolicy::Pass;
                    if options.carry && self.carry(floor, &now)? {
                        carrier = Some(now.id);
                    }
                    self.yield_to_floor(controller, &floor.pose, &now, &mut external)?;
                } else if let Some(part) = floor.reusable_part.filter(|_| !external.was_moved_by_game) {
                    start_state = StartState::Cached(cached_ground(controller, floor, part));
                }
            }
        }
        let first_floor = last_floor.as_ref().map(|floor| floor.pose.id);
        if has_nearby_solids {
            self.yield_to_nearby_solids(controller, first_floor, &mut external)?;
        }
        external.adjust(&mut limits, &mut motion, &mut start_state);

        let ground = self.move_and_push_crates(controller, motion, &start_state, limits, options.push)?;
        external.report_crush(&mut self.scratch.result.stuck)?;
        if let Some(carrier) = carrier.filter(|_| self.broad_phase.store.is_continuous) {
            self.merge_carry_into_path(carrier)?;
        }
        self.record_nearby_solids()?;

        let mut contacts = WalkContacts { first_floor, ..WalkContacts::default() };
        if let Some(ground) = &ground {
            let floor = self.floor_contact(ground, self.position != start)?;
            contacts.floor_motion = self.floor_motion(&floor, last_floor.as_ref());
            contacts.floor = Some(floor);
        }
        for &Touch { collider, normal, .. } in &self.result().touched {
            if controller.is_ceiling(normal) {
                contacts.ceiling = Some(normal);
            } else if !controller.is_floor(normal) && !self.has_given_way(collider) {
                contacts.wall = Some(normal);
            }
        }
        Ok(contacts)
    }

    /// Pushes the collider out if it must be, and makes its own move. Gives the floor that it ends on.
    pub(super) fn move_on_foot(
        &mut self,
        controller: &CharacterController,
        motion: DVec2,
        start: &StartState,
        limits: PushLimits,
    ) -> Result<Option<Ground>, Error> {
        if matches!(start, StartState::Grounded | StartState::Cached(_))
            && let ground @ Some(_) = self.walk_on_boxes(motion, controller.up)?
        {
            return Ok(ground);
        }
        let mut ground = None;
        self.run(controller.reach(motion, self.size()?), limits, &mut |mover| {
            ground = controller.move_by(mover, motion, start)?;
            match &ground {
                Some(ground) => mover.result.touch(ground.id, ground.normal, ground.part),
                None => Ok(()),
            }
        })?;
        Ok(ground)
    }

    /// Moves the collider as far as the point that it stood on has moved, unless other solids block that.
    /// Tells whether the point has moved.
    pub(super) fn carry(&mut self, floor: &FloorContact, now: &PoseRecord) -> Fallible<bool> {
        let motion = floor.pose.displacement(now, floor.point);
        if motion == DVec2::ZERO {
            return Ok(false);
        }
        self.with_mover(DVec2::splat(motion.length()), Exempt::Collider(now.id), &mut |mover| {
            mover.slide(motion, project_onto_surface)
        })?;
        Ok(true)
    }

    /// Joins the carry and the segment after it into one, if nothing is in the way. A continuous world moves
    /// the floor evenly over the frame, so the character must keep up with it from the start.
    fn merge_carry_into_path(&mut self, carrier: ColliderId) -> Fallible {
        let [start, _, end, ..] = self.scratch.result.path[..] else { return Ok(()) };
        let reach = (self.position - start).abs() + (end - start).abs();
        self.with_mover(reach, Exempt::Collider(carrier), &mut |mover: &mut Mover| {
            if mover.first_blocker(start, end - start)?.is_none() {
                mover.result.path.remove(1);
            }
            Ok(())
        })
    }

    fn floor_contact(&self, ground: &Ground, has_moved: bool) -> Result<FloorContact, Error> {
        let (body, shape) = self.broad_phase.store.find(ground.id)?;
        // A character that a wall held in place has not probed its floor, and must do so next time.
        let is_reusable = has_moved && ground.support == GroundSupport::Surface && !ground.is_corner;
        Ok(FloorContact {
            pose: PoseRecord::new(body, &shape),
            point: ground.point,
            normal: ground.normal,
            reusable_part: is_reusable.then_some(ground.part),
        })
    }

    /// How far the point of contact has moved since the last walk, if that walk recorded the floor's pose.
    fn floor_motion(&self, floor: &FloorContact, last_floor: Option<&FloorContact>) -> DVec2 {
        let before = match last_floor {
            Some(last) if last.pose.id == floor.pose.id => Some(&last.pose),
            _ => self.state().and_then(|state| state.nearby_solid(floor.pose.id)).map(|solid| &solid.pose),
        };
        let before = before.filter(|before| before.leads_to(&floor.pose));
        // Subtracting from zero, unlike negating, never gives -0.
        before.map_or(DVec2::ZERO, |before| DVec2::ZERO - floor.pose.displacement(before, floor.point))
    }

    /// Moves the character and the colliders that it pushed, and has the character remember the walk.
    pub fn commit_walk(&mut self, options: &WalkOptions, contacts: &WalkContacts) -> Result<(), Error> {
        check_point(self.position)?;
        let has_moved_others = !self.scratch.tentative_moves.is_empty();
        if has_moved_others {
            self.prepare_pushes()?;
        }
        self.scratch.result.commit(self.broad_phase, self.id, self.position, contacts.first_floor)?;
        if has_moved_others {
            self.commit_pushes()?;
        }
        if let Some(state) = self.scratch.characters.record_walk(self.broad_phase.store.find(self.id)?.0) {
            state.position = self.position;
            state.pushed_by_others = DVec2::ZERO;
            state.mask = self.filter.mask;
            state.is_carried = options.carry;
            state.floor = contacts.floor;
            std::mem::swap(&mut state.nearby, &mut self.scratch.nearby);
        }
        Ok(())
    }
}

fn cached_ground(controller: &CharacterController, floor: &FloorContact, part: u32) -> Ground {
    Ground {
        id: floor.pose.id,
        part,
        point: floor.point,
        normal: floor.normal,
        gradient: controller.gradient_of(floor.normal),
        is_corner: false,
        support: GroundSupport::Surface,
    }
}

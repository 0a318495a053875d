//! A character's frame: it is carried by its floor, lifted by platforms that rose past its feet, and pushed
//! out, and then takes its own stride.

use super::context::{MoveContext, Omitted};
use super::controller::{CharacterController, Floor, Start};
use super::mover::{Mover, Touch};
use super::options::WalkOptions;
use super::slide::along;
use super::state::{CachedContact, SurfaceAnchor};
use crate::geometry::tolerance::{EPSILON, SKIN};
use crate::memory::{Fallible, TryGrow, try_extend_from_slice};
use crate::query::{self, SWEPT_INSET, SweepHit, SweepOptions};
use crate::{ColliderId, DVec2, Error};

/// One-way colliders within this many pixels of a character are watched for rising past its feet.
const PLATFORM_RANGE: f64 = 128.0;

/// What a walk ended on and against.
#[derive(Default)]
pub(crate) struct WalkContacts {
    pub floor: Option<(ColliderId, DVec2)>,
    pub wall: Option<DVec2>,
    pub ceiling: Option<DVec2>,
    /// Where it stands on the floor.
    foothold: DVec2,
    /// The floor's part, if the next walk may start from that.
    part: Option<u32>,
}

impl MoveContext<'_> {
    pub fn walk(
        &mut self,
        motion: DVec2,
        options: &WalkOptions,
        max_push: Option<f64>,
        contacts: &mut WalkContacts,
    ) -> Result<(), Error> {
        options.check()?;
        let (controller, start, store) = (
            CharacterController::new(options, &mut self.scratch.slope),
            self.position,
            &mut self.broad_phase.store,
        );
        self.drops_through = options.drop_through;
        let body = store.find(self.id)?.0;
        let side = body.posed.local_bounds.size().min_element();
        let (state, platforms) = (self.scratch.characters.entry(body)?, &mut self.scratch.platforms);
        let max_push = max_push.unwrap_or(if state.has_walked { side * 0.5 } else { f64::INFINITY });
        platforms.clear();
        if !options.drop_through && !state.platforms.is_empty() {
            try_extend_from_slice(platforms, &state.platforms)?;
        }
        let (mut carry, mut floor, mut how) = (None, Floor::default(), Start::Air);
        if let Some(anchor @ SurfaceAnchor { id, world_point, .. }) = state.floor
            && let Some(shift) = anchor.displacement(store)?
        {
            (carry, how) = ((options.carry && shift != DVec2::ZERO).then_some((id, shift)), Start::Floor);
            if let Some(CachedContact { position: end, part, normal }) = state.contact
                && end == start
                && shift == DVec2::ZERO
            {
                (floor.id, floor.part, floor.point, floor.normal) = (id, part, world_point, normal);
                (floor.slope, how) = (controller.slope_of(normal), Start::Recalled);
            }
        }
        if let Some((floor, shift)) = carry {
            self.shove(shift, floor)?;
        }
        for index in 0..self.scratch.platforms.len() / 2 {
            let (ends, store) =
                (&self.scratch.platforms.as_chunks::<2>().0[index], &mut self.broad_phase.store);
            if let (id, Some(first), Some(second)) =
                (ends[0].id, ends[0].displacement(store)?, ends[1].displacement(store)?)
                && let Some(height) = self.lift_by(id, [first, second], self.position - start, &controller)
            {
                self.shove(controller.up * height, id)?;
            }
        }

        self.run(controller.reach(motion), max_push, &mut |mover| {
            if controller.take(mover, motion, how, &mut floor)? {
                (contacts.floor, contacts.foothold) = (Some((floor.id, floor.normal)), floor.point);
                // One that is held up has not looked at its floor, and must do so next time.
                let is_plain = !(floor.is_corner || floor.is_perch) && mover.position != start;
                contacts.part = is_plain.then_some(floor.part);
                mover.touch(floor.id, floor.normal, floor.part)?;
            }
            Ok(())
        })?;
        if let Some((floor, _)) = carry.filter(|_| self.broad_phase.store.is_continuous) {
            self.blend_carry(floor)?;
        }
        self.list_platforms(controller.up)?;

        for &Touch { normal, .. } in &self.result().touched {
            if controller.is_ceiling(normal) {
                contacts.ceiling = Some(normal);
            } else if !controller.is_floor(normal) {
                contacts.wall = Some(normal);
            }
        }
        Ok(())
    }

    /// Moves the collider, and has it remember the walk.
    pub fn commit_walk(&mut self, contacts: &WalkContacts) -> Result<(), Error> {
        self.commit()?;
        let store = &mut self.broad_phase.store;
        let floor = contacts.floor.and_then(|(id, _)| store.get(id.slot()));
        let floor = floor.map(|(body, shape)| SurfaceAnchor::new(body, &shape, contacts.foothold));
        // The walk has made the entry, so this allocates nothing.
        let state = self.scratch.characters.entry(store.find(self.id)?.0)?;
        state.has_walked = true;
        state.floor = floor;
        state.contact = (contacts.part.zip(contacts.floor)).map(|(part, (_, normal))| CachedContact {
            position: self.position,
            part,
            normal,
        });
        std::mem::swap(&mut state.platforms, &mut self.scratch.platforms);
        Ok(())
    }

    /// A move that a collider gives it, which everything else may block.
    fn shove(&mut self, motion: DVec2, giver: ColliderId) -> Fallible {
        let reach = DVec2::splat(motion.length());
        self.with_mover(reach, Omitted::Collider(giver), &mut |mover| mover.slide(motion, &along))
    }

    /// Makes one leg of the carry and the leg after it, if nothing else is in the way. Taken in turn, they
    /// would cut through a floor that moves evenly over the whole frame.
    fn blend_carry(&mut self, floor: ColliderId) -> Fallible {
        let [start, _, end, ..] = self.scratch.result.path[..] else { return Ok(()) };
        let reach = (self.position - start).abs() + (end - start).abs();
        self.with_mover(reach, Omitted::Collider(floor), &mut |Mover { obstacles, result, .. }| {
            result.blockers.clear();
            obstacles.sweep(start, end - start, &mut result.blockers)?;
            if result.blockers.is_empty() {
                result.path.remove(1);
            }
            Ok(())
        })
    }

    /// How far up a one-way collider has risen past its feet. Its points that were at the two ends of those
    /// have moved by `shifts` since, and the character by `moved`.
    fn lift_by(
        &self,
        id: ColliderId,
        shifts: [DVec2; 2],
        moved: DVec2,
        controller: &CharacterController,
    ) -> Option<f64> {
        let store = &self.broad_phase.store;
        // From where it would be had it kept its place on the platform, and a little more for any turn.
        let back = (shifts[0] + shifts[1]) * 0.5 - moved + controller.up * shifts[0].distance(shifts[1]);
        let (body, platform) =
            store.get_on_layers(id.slot(), self.query_filter.mask).filter(|_| back.length() > EPSILON)?;
        let (mover, one_way) = (store.find(self.id).ok()?.1, Some(body.one_way()?));
        let landing = |from: DVec2| {
            let (mut first, start) = (None, mover.at(self.position + from));
            let sweep_options = SweepOptions { inset: SWEPT_INSET, one_way };
            query::sweep(&start, -from, &platform, sweep_options, 1.0, &mut |sweep_hit| {
                sweep_hit.keep_earliest(&mut first, -from)
            });
            // How far up the face that it meets is, from where it stands.
            let SweepHit { impact, skin, .. } = first.as_ref()?;
            let level = impact.normal.dot(controller.up);
            (level > EPSILON).then(|| (from.dot(impact.normal) * (1.0 - impact.time) + skin) / level)
        };
        // Straight up to that face, and then back down to whatever of the platform is really there.
        let to_face = landing(back).filter(|_| self.query_filter.accepts(body))?;
        landing(controller.up * (to_face.min(back.length() * (1.0 + controller.steepest)) + 8.0 * SKIN))
    }

    fn list_platforms(&mut self, up: DVec2) -> Result<(), Error> {
        let platforms = &mut self.scratch.platforms;
        platforms.clear();
        if !self.broad_phase.has_one_way_on(self.query_filter.mask) {
            return Ok(());
        }
        let bounds = self.broad_phase.store.find(self.id)?.1.at(self.position).bounds();
        let (feet, across) = (bounds.centre() - up * bounds.size() * 0.5, up.perp() * bounds.size() * 0.5);
        self.broad_phase.search(&bounds.inflated(PLATFORM_RANGE), &self.query_filter)?;
        for (body, shape) in self.broad_phase.candidates().filter(|(body, _)| body.is_one_way()) {
            for end in [feet - across, feet + across] {
                platforms.try_push(SurfaceAnchor::new(body, &shape, end))?;
            }
        }
        Ok(())
    }
}

//! A character's frame: it is carried by its floor, lifted by platforms that rose past its feet, and pushed
//! out, and then takes its own stride.

use super::gait::Gait;
use super::mover::{Mover, Touch};
use super::slide::along;
use super::stride::{Floor, Start, Stride};
use super::trip::{Omitted, Trip};
use crate::geometry::tolerance::{NOISE, SKIN};
use crate::memory::{Fallible, Grow, try_fill};
use crate::query::{self, SWEPT_INSET, Strike, Terms};
use crate::shape::Placed;
use crate::store::{Body, Foothold, Store};
use crate::{ColliderId, DVec2, Error};

/// One-way colliders within this many pixels of a character are watched for rising past its feet.
const PLATFORM_RANGE: f64 = 128.0;

/// What a walk ended on and against.
#[derive(Default)]
pub(crate) struct Surroundings {
    pub floor: Option<(ColliderId, DVec2)>,
    pub wall: Option<DVec2>,
    pub ceiling: Option<DVec2>,
    /// Where it stands on the floor.
    foothold: DVec2,
    /// The floor's part, if the next walk may start from that.
    part: Option<u32>,
}

impl Foothold {
    #[inline(always)]
    fn new(body: &Body, shape: &Placed, point: DVec2) -> Self {
        let own_point = shape.frame().unplace(point);
        Self { id: body.id, jumps: body.jumps, own_point, world_point: shape.frame().place(own_point) }
    }

    /// How far the point has moved, unless its collider has jumped or gone.
    #[inline(never)]
    fn shift(&self, store: &mut Store) -> Fallible<Option<DVec2>> {
        store.refresh(self.id.slot())?;
        let found = store.get_inline(self.id.slot());
        let found =
            found.filter(|(body, _)| body.id == self.id && body.jumps == self.jumps && body.is_active());
        Ok(found.map(|(_, shape)| shape.frame().place(self.own_point) - self.world_point))
    }
}

impl Trip<'_> {
    #[inline(never)]
    pub fn walk(
        &mut self,
        motion: DVec2,
        gait: &Gait,
        max_push: Option<f64>,
        surroundings: &mut Surroundings,
    ) -> Result<(), Error> {
        gait.check()?;
        let (stride, start, store) =
            (Stride::new(gait, &mut self.scratch.slope), self.position, &mut self.space.store);
        self.drops_through = gait.drop_through;
        let body = store.find_mut(self.id)?;
        let side = body.posed.reach.size().min_element();
        let (footing, platforms) = (&body.extras_mut()?.footing, &mut self.scratch.platforms);
        let max_push = max_push.unwrap_or(if footing.has_walked { side * 0.5 } else { f64::INFINITY });
        platforms.clear();
        if !gait.drop_through && !footing.platforms.is_empty() {
            try_fill(platforms, &footing.platforms)?;
        }
        let (mut carry, mut floor, mut how) = (None, Floor::default(), Start::Air);
        // Field by field, as WebAssembly 1.0 copies a large struct by a call.
        if let (Some(Foothold { id, jumps, own_point, world_point }), stance) =
            (footing.floor, footing.stance)
            && let Some(shift) = (Foothold { id, jumps, own_point, world_point }).shift(store)?
        {
            (carry, how) = ((gait.carry && shift != DVec2::ZERO).then_some((id, shift)), Start::Floor);
            if let Some((end, part, normal)) = stance
                && end == start
                && shift == DVec2::ZERO
            {
                (floor.id, floor.part, floor.point, floor.normal) = (id, part, world_point, normal);
                (floor.slope, how) = (stride.slope_of(normal), Start::Recalled);
            }
        }
        if let Some((floor, shift)) = carry {
            self.shove(shift, floor)?;
        }
        for index in 0..self.scratch.platforms.len() / 2 {
            let (ends, store) = (&self.scratch.platforms.as_chunks::<2>().0[index], &mut self.space.store);
            if let (id, Some(first), Some(second)) =
                (ends[0].id, ends[0].shift(store)?, ends[1].shift(store)?)
                && let Some(height) = self.lift_by(id, [first, second], self.position - start, &stride)
            {
                self.shove(stride.up * height, id)?;
            }
        }

        self.run(stride.reach(motion), max_push, &mut |mover| {
            if stride.take(mover, motion, how, &mut floor)? {
                (surroundings.floor, surroundings.foothold) = (Some((floor.id, floor.normal)), floor.point);
                // One that is held up has not looked at its floor, and must do so next time.
                let is_plain = !(floor.is_corner || floor.is_perch) && mover.position != start;
                surroundings.part = is_plain.then_some(floor.part);
                mover.touch(floor.id, floor.normal, floor.part)?;
            }
            Ok(())
        })?;
        if let Some((floor, _)) = carry.filter(|_| self.space.store.is_continuous) {
            self.blend_carry(floor)?;
        }
        self.list_platforms(stride.up)?;

        for &Touch { normal, .. } in &self.log().touched {
            if stride.is_ceiling(normal) {
                surroundings.ceiling = Some(normal);
            } else if !stride.is_floor(normal) {
                surroundings.wall = Some(normal);
            }
        }
        Ok(())
    }

    /// Moves the collider, and has it remember the walk.
    pub fn commit_walk(&mut self, surroundings: &Surroundings) -> Result<(), Error> {
        self.commit()?;
        let store = &mut self.space.store;
        let floor = surroundings.floor.and_then(|(id, _)| store.get_inline(id.slot()));
        let floor = floor.map(|(body, shape)| Foothold::new(body, &shape, surroundings.foothold));
        if let Some(extras) = &mut store.find_mut(self.id)?.extras {
            let footing = &mut extras.footing;
            (footing.has_walked, footing.floor) = (true, floor);
            let stance = surroundings.part.zip(surroundings.floor);
            footing.stance = stance.map(|(part, (_, normal))| (self.position, part, normal));
            if !(footing.platforms.is_empty() && self.scratch.platforms.is_empty()) {
                std::mem::swap(&mut footing.platforms, &mut self.scratch.platforms);
            }
        }
        Ok(())
    }

    /// A move that a collider gives it, which everything else may block.
    #[inline(never)]
    fn shove(&mut self, motion: DVec2, giver: ColliderId) -> Fallible {
        let reach = DVec2::splat(motion.length());
        self.with_mover(reach, Omitted::Collider(giver), &mut |mover| mover.slide(motion, &along))
    }

    /// Makes one leg of the carry and the leg after it, if nothing else is in the way. Taken in turn, they
    /// would cut through a floor that moves evenly over the whole frame.
    fn blend_carry(&mut self, floor: ColliderId) -> Fallible {
        let [start, _, end, ..] = self.scratch.log.path[..] else { return Ok(()) };
        let reach = (self.position - start).abs() + (end - start).abs();
        self.with_mover(reach, Omitted::Collider(floor), &mut |Mover { terrain, log, .. }| {
            log.blockers.clear();
            terrain.sweep(start, end - start, &mut log.blockers)?;
            if log.blockers.is_empty() {
                log.path.remove(1);
            }
            Ok(())
        })
    }

    /// How far up a one-way collider has risen past its feet. Its points that were at the two ends of those
    /// have moved by `shifts` since, and the character by `moved`.
    fn lift_by(&self, id: ColliderId, shifts: [DVec2; 2], moved: DVec2, stride: &Stride) -> Option<f64> {
        let store = &self.space.store;
        // From where it would be had it kept its place on the platform, and a little more for any turn.
        let back = (shifts[0] + shifts[1]) * 0.5 - moved + stride.up * shifts[0].distance(shifts[1]);
        let (body, platform) = store.seen(id.slot(), self.sight.mask).filter(|_| back.length() > NOISE)?;
        let (mover, one_way) = (store.find(self.id).ok()?.1, Some(body.one_way()?));
        let landing = |from: DVec2| {
            let (mut first, start) = (None, mover.at(self.position + from));
            let terms = Terms { inset: SWEPT_INSET, one_way };
            query::sweep(&start, -from, &platform, terms, 1.0, &mut |strike| strike.vie(&mut first, -from));
            // How far up the face that it meets is, from where it stands.
            let Strike { impact, skin, .. } = first.as_ref()?;
            let level = impact.normal.dot(stride.up);
            (level > NOISE).then(|| (from.dot(impact.normal) * (1.0 - impact.time) + skin) / level)
        };
        // Straight up to that face, and then back down to whatever of the platform is really there.
        let to_face = landing(back).filter(|_| self.sight.admits(body))?;
        landing(stride.up * (to_face.min(back.length() * (1.0 + stride.steepest)) + 8.0 * SKIN))
    }

    fn list_platforms(&mut self, up: DVec2) -> Result<(), Error> {
        let platforms = &mut self.scratch.platforms;
        platforms.clear();
        if !self.space.has_one_way_on(self.sight.mask) {
            return Ok(());
        }
        let bounds = self.space.store.find(self.id)?.1.at(self.position).bounds();
        let (feet, across) = (bounds.centre() - up * bounds.size() * 0.5, up.perp() * bounds.size() * 0.5);
        self.space.search(&bounds.grown(PLATFORM_RANGE), &self.sight)?;
        for (body, shape) in self.space.each_found().filter(|(body, _)| body.is_one_way()) {
            for end in [feet - across, feet + across] {
                platforms.try_push(Foothold::new(body, &shape, end))?;
            }
        }
        Ok(())
    }
}

//! A character's frame: it is carried by its floor, lifted by platforms that rose past its feet, and pushed
//! out, and then takes its own stride.

use super::mover::{Mover, Touch};
use super::slide::along;
use super::stride::{Floor, Gait, Stride};
use super::trip::Trip;
use crate::geometry::tolerance::{NOISE, SKIN};
use crate::memory::Grow;
use crate::query::{self, SWEPT_INSET, Strike, Terms};
use crate::shape::Placed;
use crate::store::{Body, Foothold, Store};
use crate::{ColliderId, DVec2, Error};

/// One-way colliders within this many pixels of a character are watched for rising past its feet.
const PLATFORM_RANGE: f64 = 128.0;

/// What a walk ended on and against.
pub(crate) struct Surroundings {
    pub floor: Option<Floor>,
    pub wall: Option<DVec2>,
    pub ceiling: Option<DVec2>,
}

impl Foothold {
    #[inline(never)]
    fn new(body: &Body, shape: &Placed, point: DVec2) -> Self {
        let own_point = shape.frame().unplace(point);
        Self { id: body.id, jumps: body.jumps, own_point, world_point: shape.frame().place(own_point) }
    }

    /// How far the point has moved, unless its collider has jumped or gone. Its pose must be worked out.
    #[inline(never)]
    fn shift(&self, store: &Store) -> Option<DVec2> {
        let (_, shape) =
            store.find(self.id).ok().filter(|(body, _)| body.jumps == self.jumps && body.is_active())?;
        Some(shape.frame().place(self.own_point) - self.world_point)
    }
}

impl Trip<'_> {
    pub fn walk(&mut self, motion: DVec2, gait: Gait, max_push: Option<f64>) -> Result<Surroundings, Error> {
        let (stride, start, store) = (Stride::new(gait)?, self.position, &mut self.space.store);
        self.drops_through = gait.drop_through;
        let footing = &store.find_mut(self.id)?.extras_mut()?.footing;
        let (has_walked, foothold, platforms) =
            (footing.has_walked, footing.floor, &mut self.scratch.platforms);
        platforms.clear();
        platforms.try_extend(footing.platforms.iter().copied().filter(|_| !gait.drop_through))?;
        foothold.iter().chain(&*platforms).try_for_each(|hold| store.refresh(hold.id.slot()))?;

        let ride = foothold.and_then(|hold| Some((hold.id, hold.shift(store)?)));
        let carry = ride.filter(|&(_, shift)| gait.carry && shift != DVec2::ZERO);
        if let Some((floor, shift)) = carry {
            self.shove(shift, floor)?;
        }
        for index in 0..self.scratch.platforms.len() / 2 {
            let ends = self.scratch.platforms.as_chunks::<2>().0[index];
            if let Some(height) = self.lift_by(&ends, self.position - start, &stride) {
                self.shove(stride.up * height, ends[0].id)?;
            }
        }

        let size = self.space.store.find(self.id)?.1.bounds().size();
        let max_push = max_push.unwrap_or(if has_walked { size.min_element() * 0.5 } else { f64::INFINITY });
        let mut floor = None;
        self.run(stride.reach(motion), max_push, &mut |mover| {
            floor = stride.take(mover, motion, ride.is_some())?;
            Ok(())
        })?;
        if let Some((floor, _)) = carry.filter(|_| self.space.store.is_continuous) {
            self.blend_carry(floor)?;
        }
        self.list_platforms(stride.up)?;

        let mut surroundings = Surroundings { floor, wall: None, ceiling: None };
        for &Touch { normal, .. } in &self.log().touched {
            if stride.is_ceiling(normal) {
                surroundings.ceiling = Some(normal);
            } else if !stride.is_floor(normal) {
                surroundings.wall = Some(normal);
            }
        }
        Ok(surroundings)
    }

    /// Moves the collider, and has it remember the walk.
    pub fn commit_walk(&mut self, surroundings: &Surroundings) -> Result<(), Error> {
        self.commit()?;
        let store = &mut self.space.store;
        let hold = |floor: Floor| {
            store.find(floor.id).ok().map(|(body, shape)| Foothold::new(body, &shape, floor.point))
        };
        let floor = surroundings.floor.and_then(hold);
        let footing = &mut store.find_mut(self.id)?.extras_mut()?.footing;
        (footing.has_walked, footing.floor) = (true, floor);
        std::mem::swap(&mut footing.platforms, &mut self.scratch.platforms);
        Ok(())
    }

    /// A move that a collider gives it, which everything else may block.
    #[inline(never)]
    fn shove(&mut self, motion: DVec2, giver: ColliderId) -> Result<(), Error> {
        let mut mover = self.mover(motion.length(), Some(giver))?;
        mover.slide(motion, &along)?;
        self.position = mover.position;
        Ok(())
    }

    /// Makes one leg of the carry and the leg after it, if nothing else is in the way. Taken in turn, they
    /// would cut through a floor that moves evenly over the whole frame.
    fn blend_carry(&mut self, floor: ColliderId) -> Result<(), Error> {
        if let [start, _, end, ..] = self.scratch.log.path[..] {
            let reach = self.position.distance(start) + start.distance(end);
            let Mover { terrain, log, .. } = self.mover(reach, Some(floor))?;
            log.blockers.clear();
            terrain.sweep(start, end - start, &mut log.blockers)?;
            if log.blockers.is_empty() {
                log.path.remove(1);
            }
        }
        Ok(())
    }

    /// How far up a one-way collider has risen past its feet. `ends` are the collider's points that were at
    /// the two ends of those, and the character has moved by `moved` since.
    fn lift_by(&self, ends: &[Foothold; 2], moved: DVec2, stride: &Stride) -> Option<f64> {
        let store = &self.space.store;
        let shifts = [ends[0].shift(store)? - moved, ends[1].shift(store)? - moved];
        // From where it would be had it kept its place on the platform, and a little more for any turn.
        let back = (shifts[0] + shifts[1]) * 0.5 + stride.up * shifts[0].distance(shifts[1]);
        let (body, platform) =
            store.seen(ends[0].id.slot(), self.sight.mask).filter(|_| back.length() > NOISE)?;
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
            platforms.try_push(Foothold::new(body, &shape, feet - across))?;
            platforms.try_push(Foothold::new(body, &shape, feet + across))?;
        }
        Ok(())
    }
}

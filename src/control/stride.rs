//! A character's own move: through the air until it lands, and then along the floor.
//!
//! On the floor it keeps its speed across, whatever the slope. Each leg follows the slope that it stands on,
//! and a probe straight down then finds the floor again.

use super::mover::{MOST_LEGS, Mover, PROGRESS, is_same_normal};
use super::slide::along;
use super::terrain::Blocker;
use crate::geometry::tolerance::{NOISE, SKIN};
use crate::geometry::unit;
use crate::limits::{check_point, check_size};
use crate::memory::Fallible;
use crate::query;
use crate::shape::turn_of;
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// In pixels: a floor this near is stood on, and a step this much over a limit is within it.
const NEAR: f64 = 0.01;
/// The steepest floor that is followed downhill, as rise over run, when `max_slope` comes near a wall.
const STEEPEST: f64 = 20.0;
/// How often a leg is halved in search of a break in the floor.
const MOST_HALVINGS: u32 = 16;

/// How a character walks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gait {
    /// Against gravity. It is `(0, -1)` by default.
    pub up: DVec2,
    /// In radians: up to this is floor, and steeper is wall. It is 50° by default.
    pub max_slope: f64,
    /// It stays on ground that steps down by up to this, which is 8 px by default.
    pub snap: f64,
    /// It steps onto ledges up to this, which is 0 by default.
    pub step_height: f64,
    /// Whether one-way colliders let it through.
    pub drop_through: bool,
    /// Whether it moves with what it stands on, as it does by default.
    pub carry: bool,
}

impl Default for Gait {
    fn default() -> Self {
        Self {
            up: DVec2::NEG_Y,
            max_slope: 50.0_f64.to_radians(),
            snap: 8.0,
            step_height: 0.0,
            drop_through: false,
            carry: true,
        }
    }
}

/// What a character stands on.
#[derive(Clone, Copy)]
pub(crate) struct Floor {
    pub id: ColliderId,
    pub part: u32,
    pub point: DVec2,
    pub normal: DVec2,
    /// Rise over run, going in the direction of `Stride::side`.
    slope: f64,
    /// Whether it rests on the corner of a ledge with a steep part of its own outline, as a capsule does on
    /// stairs.
    is_perch: bool,
    /// Whether it rests on a corner with a curve, so that the slope is its own and not the ground's.
    is_corner: bool,
}

/// A gait, checked and ready for use.
pub(super) struct Stride {
    pub gait: Gait,
    pub up: DVec2,
    side: DVec2,
    /// The least product of a floor's normal with `up`.
    least_level: f64,
    pub steepest: f64,
}

impl Stride {
    pub fn new(gait: Gait) -> Result<Self, Error> {
        check_point(gait.up)?;
        [gait.max_slope, gait.snap, gait.step_height].into_iter().try_for_each(check_size)?;
        let (up, turn) = (unit(gait.up), turn_of(gait.max_slope.min(std::f64::consts::FRAC_PI_2)));
        if up == DVec2::ZERO {
            return Err(Cause::NoDirection.into());
        }
        let (least_level, steepest) = ((turn.x - NOISE).max(NOISE), (turn.y / turn.x.abs()).min(STEEPEST));
        Ok(Self { gait, up, side: up.perp(), least_level, steepest })
    }

    #[inline(never)]
    pub fn is_floor(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.least_level
    }

    pub fn is_ceiling(&self, normal: DVec2) -> bool {
        self.is_floor(-normal)
    }

    #[inline(never)]
    fn slope_of(&self, normal: DVec2) -> f64 {
        -normal.dot(self.side) / normal.dot(self.up)
    }

    /// How far a move may take the character, or its probes.
    pub fn reach(&self, motion: DVec2) -> f64 {
        let across = motion.dot(self.side).abs() * (1.0 + self.steepest);
        motion.dot(self.up).abs() + across + self.gait.snap + self.gait.step_height + 2.0 * NEAR
    }

    /// Gives the floor that it ends on.
    pub fn take(&self, mover: &mut Mover, motion: DVec2, was_on_floor: bool) -> Fallible<Option<Floor>> {
        let (across, rise, start) = (motion.dot(self.side), motion.dot(self.up), mover.position);
        let falls = rise <= NOISE;
        let ledges = self.gait.snap.max(self.gait.step_height);
        let mut floor =
            if was_on_floor && falls { self.land(mover, self.gait.snap + NEAR, ledges)? } else { None };
        if let Some(first) = floor {
            floor = self.follow_floor(mover, across, first)?;
            if floor.is_none() {
                floor = self.fly(mover, self.up * rise)?;
            }
        } else {
            floor = self.fly(mover, motion)?;
            if let Some(first) = floor.filter(|_| falls) {
                let left = across - (mover.position - start).dot(self.side);
                floor = self.follow_floor(mover, left.max(across.min(0.0)).min(across.max(0.0)), first)?;
            }
        }
        floor.iter().try_for_each(|floor| mover.touch(floor.id, floor.normal, floor.part))?;
        Ok(floor)
    }

    /// Moves through the air, up to the first floor if it is falling.
    fn fly(&self, mover: &mut Mover, motion: DVec2) -> Fallible<Option<Floor>> {
        let (falls, known) = (motion.dot(self.up) <= NOISE, mover.log.touched.len());
        mover.slide(motion, &|left, normal| {
            let (across, rise) = (self.side * left.dot(self.side), self.up * left.dot(self.up));
            match normal {
                _ if self.is_floor(normal) && falls => DVec2::ZERO,
                _ if self.is_floor(normal) => {
                    across + self.up * (self.slope_of(normal) * left.dot(self.side))
                }
                _ if self.is_ceiling(normal) => {
                    along(if rise.dot(normal) < 0.0 { across } else { left }, normal)
                }
                // Pressing against a steep slope neither climbs it nor slows a fall.
                _ if normal.dot(self.up) > 0.0 && across.dot(normal) < 0.0 => along(rise, normal),
                _ => along(left, normal),
            }
        })?;
        let has_met_floor = mover.log.touched[known..].iter().any(|touch| self.is_floor(touch.normal));
        if falls || has_met_floor { self.land(mover, PROGRESS, 0.0) } else { Ok(None) }
    }

    fn follow_floor(&self, mover: &mut Mover, mut across: f64, mut floor: Floor) -> Fallible<Option<Floor>> {
        // Blocked legs in a row that have got nowhere.
        let mut stalls = 0;
        for _ in 0..MOST_LEGS {
            let climb = floor.slope * across;
            let climb = if floor.is_corner && climb < 0.0 { 0.0 } else { climb };
            let (start, leg) = (mover.mark(), self.side * across + self.up * climb);
            if across.abs() < NOISE {
                break;
            }
            mover.log.blockers.clear();
            let Some(done) = mover.advance(leg)? else { return self.cling(mover, start.position, &floor) };
            across *= 1.0 - done;
            stalls = if mover.has_progressed(start) { 0 } else { stalls + 1 };
            let walls = mover.log.blockers.len();
            // The tip of a ramp has drawn back to just above the end of a line, which must still climb it.
            if mover.terrain.mover.posed.shape.has_lines() {
                mover.add_faces_at_corners(leg)?;
            }
            let mut steepest = None::<&Blocker>;
            for blocker in mover.log.blockers.iter().filter(|blocker| self.is_floor(blocker.normal())) {
                let climb = |blocker: &Blocker| self.slope_of(blocker.normal()) * across;
                if steepest.is_none_or(|steepest| climb(blocker) > climb(steepest)) {
                    steepest = Some(blocker);
                }
            }
            if let Some(ahead) = steepest.filter(|_| stalls < 3) {
                floor = self.floor_of(ahead);
                continue;
            }
            if stalls == 0 {
                // It may have left the floor on the way, which may lead on under what blocks it.
                let Some(below) = self.cling(mover, start.position, &floor)? else {
                    return mover.touch_blockers(walls, leg, None).map(|()| None);
                };
                floor = below;
                continue;
            }
            match self.step_up(mover, across, &floor)? {
                Some((ledge, done)) => (floor, across, stalls) = (ledge, across * (1.0 - done), 0),
                None => return mover.touch_blockers(walls, leg, None).map(|()| Some(floor)),
            }
        }
        Ok(Some(floor))
    }

    /// Goes down to the floor after a straight leg from `start`, unless that drops by more than `snap`
    /// anywhere.
    fn cling(&self, mover: &mut Mover, start: DVec2, floor: &Floor) -> Fallible<Option<Floor>> {
        let leg = mover.position - start;
        let depth =
            leg.dot(self.up).max(0.0) + leg.dot(self.side).abs() * self.steepest + self.gait.snap + NEAR;
        let way = Way { start, leg, depth };
        let Some(end) = self.sound(mover, &way, 1.0)? else { return Ok(None) };
        if !self.is_unbroken(
            mover,
            &way,
            &Sounding { share: 0.0, drop: 0.0, rate: 0.0, floor: *floor },
            &end,
            0,
        )? {
            return Ok(None);
        }
        self.drop_by(mover, end.drop).map(|()| Some(end.floor))
    }

    fn sound(&self, mover: &mut Mover, way: &Way, share: f64) -> Fallible<Option<Sounding>> {
        let found = self.probe(
            mover,
            way.start + way.leg * share,
            way.depth,
            way.leg,
            self.gait.snap.max(self.gait.step_height),
        )?;
        Ok(found.map(|(floor, drop)| Sounding {
            share,
            drop,
            rate: way.leg.dot(self.up) - floor.slope * way.leg.dot(self.side),
            floor,
        }))
    }

    fn is_unbroken(
        &self,
        mover: &mut Mover,
        way: &Way,
        from: &Sounding,
        to: &Sounding,
        halvings: u32,
    ) -> Fallible<bool> {
        let step = if from.floor.is_corner {
            let between = to.floor.point - from.floor.point;
            let slope = if to.floor.is_corner { 0.0 } else { to.floor.slope };
            (slope * between.dot(self.side)).min(0.0) - between.dot(self.up)
        } else {
            to.drop - from.drop - from.rate.max(0.0) * (to.share - from.share)
        };
        if step <= self.gait.snap + NEAR {
            return Ok(true);
        }
        let middle = if halvings < MOST_HALVINGS {
            self.sound(mover, way, (from.share + to.share) * 0.5)?
        } else {
            None
        };
        let Some(middle) = middle else { return Ok(false) };
        Ok(self.is_unbroken(mover, way, from, &middle, halvings + 1)?
            && self.is_unbroken(mover, way, &middle, to, halvings + 1)?)
    }

    /// Goes up, across and down again, and gives the ledge and the share of `across` made. Or else stays.
    fn step_up(&self, mover: &mut Mover, across: f64, floor: &Floor) -> Fallible<Option<(Floor, f64)>> {
        let (start, known, height) = (mover.mark(), mover.log.blockers.len(), self.gait.step_height);
        if height == 0.0 {
            return Ok(None);
        }
        let feet = self.feet(mover, start.position);
        let base = if floor.is_perch { feet.max(floor.point.dot(self.up)) } else { feet };
        mover.advance(self.up * height)?;
        let raised = mover.mark();
        let done = mover.advance(self.side * across)?.unwrap_or(1.0);
        mover.log.blockers.truncate(known);
        if mover.has_progressed(raised)
            && let Some((ledge, drop)) =
                self.probe(mover, mover.position, height + self.gait.snap + NEAR, DVec2::ZERO, f64::INFINITY)?
            && self.is_low(mover, ledge.point, self.side * -across.signum(), base, height)
        {
            return self.drop_by(mover, drop).map(|()| Some((ledge, done)));
        }
        mover.go_back(start);
        Ok(None)
    }

    /// Whether a point of a ledge is at most `height` above the feet, or above the ground `in_front` of it.
    fn is_low(&self, mover: &Mover, point: DVec2, in_front: DVec2, feet: f64, height: f64) -> bool {
        point.dot(self.up) - feet <= height + NEAR
            || mover
                .terrain
                .solids
                .raycast(point + in_front * NEAR + self.up * NEAR, self.up * -(height + 3.0 * NEAR))
                .is_some_and(|(_, ground)| self.is_floor(ground.normal))
    }

    fn feet(&self, mover: &Mover, position: DVec2) -> f64 {
        -query::extent_along(&mover.terrain.mover.at(position), -self.up)
    }

    fn land(&self, mover: &mut Mover, depth: f64, ledges: f64) -> Fallible<Option<Floor>> {
        let Some((floor, drop)) = self.probe(mover, mover.position, depth, DVec2::ZERO, ledges)? else {
            return Ok(None);
        };
        self.drop_by(mover, drop).map(|()| Some(floor))
    }

    fn drop_by(&self, mover: &mut Mover, drop: f64) -> Fallible {
        mover.close_gap(-self.up * drop, drop)
    }

    /// The floor within `depth` under a position, and how far down it is. It may be a perch on a ledge whose
    /// height is within `ledges`.
    fn probe(
        &self,
        mover: &mut Mover,
        from: DVec2,
        depth: f64,
        heading: DVec2,
        ledges: f64,
    ) -> Fallible<Option<(Floor, f64)>> {
        let (known, motion) = (mover.log.blockers.len(), self.up * -(depth + 4.0 * SKIN));
        mover.terrain.sweep(from, motion, &mut mover.log.blockers)?;
        let Some(mut levelest) = mover.log.blockers.get(known) else { return Ok(None) };
        let mut time = 1.0_f64;
        for other in &mover.log.blockers[known..] {
            time = time.min(other.strike.touch_time(motion));
            let is_better = if is_same_normal(other.normal(), levelest.normal()) {
                other.comes_first(levelest)
            } else {
                other.normal().dot(self.up) > levelest.normal().dot(self.up)
            };
            levelest = if is_better { other } else { levelest };
        }
        let (mut floor, drop) = (self.floor_of(levelest), time.max(0.0) * motion.length());
        mover.log.blockers.truncate(known);
        let stands = self.is_floor(floor.normal)
            || (ledges > 0.0 && self.perch(mover, &mut floor, from - self.up * drop, heading, ledges));
        Ok(stands.then_some((floor, drop)))
    }

    /// Whether what it rests on from this position is the corner of a low ledge, whose own top is then the
    /// floor.
    fn perch(&self, mover: &Mover, floor: &mut Floor, position: DVec2, heading: DVec2, ledges: f64) -> bool {
        let inwards = self.side * -floor.normal.dot(self.side).signum();
        let above = floor.point + inwards * PROGRESS + self.up * NEAR;
        let Some((_, top)) = mover.terrain.solids.raycast(above, self.up * (-2.0 * NEAR)) else {
            return false;
        };
        (floor.normal, floor.slope, floor.is_perch) = (top.normal, 0.0, true);
        // On the way off a ledge, only the ground below it tells how high it is.
        let feet = if heading.dot(inwards) < 0.0 { f64::NEG_INFINITY } else { self.feet(mover, position) };
        top.time > 0.0 && self.is_floor(top.normal) && self.is_low(mover, floor.point, -inwards, feet, ledges)
    }

    fn floor_of(&self, blocker: &Blocker) -> Floor {
        let Impact { point, normal, part, .. } = blocker.strike.impact;
        Floor {
            id: blocker.id,
            part,
            point,
            normal,
            slope: self.slope_of(normal),
            is_perch: false,
            is_corner: blocker.strike.is_curved,
        }
    }
}

/// A straight leg, and how far under it the floor may be.
struct Way {
    start: DVec2,
    leg: DVec2,
    depth: f64,
}

/// The floor under a share of a leg.
#[derive(Clone, Copy)]
struct Sounding {
    share: f64,
    drop: f64,
    /// How much the drop would grow over the whole leg, at this slope.
    rate: f64,
    floor: Floor,
}

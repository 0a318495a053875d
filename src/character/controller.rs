//! A character's own move: through the air until it lands, and then along the floor.
//!
//! On the floor it keeps its speed across, whatever the slope. Each leg follows the slope that it stands on,
//! and a probe straight down then finds the floor again.

use super::mover::{MOST_LEGS, Mover, PROGRESS, is_same_normal};
use super::obstacles::Blocker;
use super::options::WalkOptions;
use super::slide::along;
use crate::geometry::tolerance::{EPSILON, SKIN};
use crate::geometry::{fast_max, fast_min, normalize_or_zero};
use crate::memory::Fallible;
use crate::query;
use crate::shape::cos_sin;
use crate::{ColliderId, DVec2, Impact};

/// In pixels: a floor this near is stood on, and a step this much over a limit is within it.
const NEAR: f64 = 0.01;
/// The steepest floor that is followed downhill, as rise over run, when `max_slope` comes near a wall.
const STEEPEST: f64 = 20.0;
/// A leg is halved down to this share of it, in search of a break in the floor.
const FINEST_SHARE: f64 = 1.0 / 65536.0;

/// What a character stands on. It is filled in place, as WebAssembly 1.0 copies a large struct by a call.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub id: ColliderId,
    pub part: u32,
    pub point: DVec2,
    pub normal: DVec2,
    /// Rise over run, going in the direction of `CharacterController::side`.
    pub slope: f64,
    /// Whether it rests on the corner of a ledge with a steep part of its own outline, as a capsule does on
    /// stairs.
    pub is_perch: bool,
    /// Whether it rests on a corner with a curve, so that the slope is its own and not the ground's.
    pub is_corner: bool,
}

impl Default for Floor {
    #[inline]
    fn default() -> Self {
        let (id, zero) = (ColliderId::from_bits(0), DVec2::ZERO);
        Self { id, part: 0, point: zero, normal: DVec2::NEG_Y, slope: 0.0, is_perch: false, is_corner: false }
    }
}

/// How a stride starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    Air,
    /// The last walk ended on a floor.
    Floor,
    /// And neither has moved since.
    Recalled,
}

/// A gait that has been checked, ready for use. Those of its methods that take a `floor` fill that in, and
/// tell whether the character stands on it.
pub(super) struct CharacterController {
    pub up: DVec2,
    side: DVec2,
    snap: f64,
    step_height: f64,
    /// The least product of a floor's normal with `up`.
    least_level: f64,
    pub steepest: f64,
}

impl CharacterController {
    /// `slope` keeps the last walk's `max_slope` with its cosine and sine, as a game seldom changes it.
    #[inline]
    pub fn new(
        &WalkOptions { up, max_slope, snap, step_height, .. }: &WalkOptions,
        slope: &mut Option<(f64, DVec2)>,
    ) -> Self {
        let up = if up.length_squared() == 1.0 { up } else { normalize_or_zero(up) };
        let turn = match *slope {
            Some((known, turn)) if known == max_slope => turn,
            _ => slope.insert((max_slope, cos_sin(fast_min(max_slope, std::f64::consts::FRAC_PI_2)))).1,
        };
        let (least_level, steepest) =
            (fast_max(turn.x - EPSILON, EPSILON), fast_min(turn.y / turn.x.abs(), STEEPEST));
        Self { up, side: up.perp(), snap, step_height, least_level, steepest }
    }

    #[inline]
    pub fn is_floor(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.least_level
    }

    #[inline]
    pub fn is_ceiling(&self, normal: DVec2) -> bool {
        normal.dot(self.up) <= -self.least_level
    }

    #[inline]
    pub fn slope_of(&self, normal: DVec2) -> f64 {
        -normal.dot(self.side) / normal.dot(self.up)
    }

    /// How far a move may take the character or its probes, across the world and down it.
    pub fn reach(&self, motion: DVec2) -> DVec2 {
        let (across, rise) = (motion.dot(self.side).abs(), motion.dot(self.up).abs());
        let height = rise + across * (1.0 + self.steepest) + self.snap + self.step_height;
        self.side.abs() * (across + rise) + self.up.abs() * height + 2.0 * NEAR
    }

    pub fn take(&self, mover: &mut Mover, motion: DVec2, start: Start, floor: &mut Floor) -> Fallible<bool> {
        let (across, rise, from) = (motion.dot(self.side), motion.dot(self.up), mover.position);
        let falls = rise <= EPSILON;
        // A leg ends with a probe of its own, so the floor that it starts on need not be found again.
        let is_known = start == Start::Recalled
            && across.abs() >= EPSILON
            && mover.result.path.len() == 1
            && self.is_floor(floor.normal)
            && mover.obstacles.has_block(floor.id, floor.part, floor.point);
        if start != Start::Air
            && falls
            && (is_known || self.land(mover, self.snap + NEAR, self.ledges(), floor)?)
        {
            return Ok(self.follow_floor(mover, across, floor)? || self.fly(mover, self.up * rise, floor)?);
        }
        let has_landed = self.fly(mover, motion, floor)?;
        if !(has_landed && falls) {
            return Ok(has_landed);
        }
        let left = across - (mover.position - from).dot(self.side);
        self.follow_floor(
            mover,
            fast_min(fast_max(left, fast_min(across, 0.0)), fast_max(across, 0.0)),
            floor,
        )
    }

    /// How high a ledge may be, for a curve to stand on its corner.
    fn ledges(&self) -> f64 {
        fast_max(self.snap, self.step_height)
    }

    /// Moves through the air, up to the first floor if it is falling.
    fn fly(&self, mover: &mut Mover, motion: DVec2, floor: &mut Floor) -> Fallible<bool> {
        let (falls, known) = (motion.dot(self.up) <= EPSILON, mover.result.touched.len());
        mover.slide(motion, &|left, normal| {
            let (across, rise) = (self.side * left.dot(self.side), self.up * left.dot(self.up));
            let kept = match normal {
                _ if self.is_floor(normal) && falls => return DVec2::ZERO,
                _ if self.is_floor(normal) => {
                    return across + self.up * (self.slope_of(normal) * left.dot(self.side));
                }
                _ if self.is_ceiling(normal) && rise.dot(normal) < 0.0 => across,
                // Pressing against a steep slope neither climbs it nor slows a fall.
                _ if normal.dot(self.up) > 0.0 && across.dot(normal) < 0.0 => rise,
                _ => left,
            };
            along(kept, normal)
        })?;
        let has_met_floor = mover.result.touched.iter().skip(known).any(|touch| self.is_floor(touch.normal));
        Ok((falls || has_met_floor) && self.land(mover, PROGRESS, 0.0, floor)?)
    }

    fn follow_floor(&self, mover: &mut Mover, mut across: f64, floor: &mut Floor) -> Fallible<bool> {
        // Blocked legs in a row that have got nowhere.
        let mut stalls = 0;
        for _ in 0..MOST_LEGS {
            if across.abs() < EPSILON {
                break;
            }
            let climb = floor.slope * across;
            let climb = if floor.is_corner && climb < 0.0 { 0.0 } else { climb };
            let (start, leg) = (mover.mark(), self.side * across + self.up * climb);
            mover.result.blockers.clear();
            let Some(done) = mover.advance(leg)? else { return self.cling(mover, start.position, floor) };
            across *= 1.0 - done;
            stalls = if mover.has_progressed(start) { 0 } else { stalls + 1 };
            let walls = mover.result.blockers.len();
            // The tip of a ramp has drawn back to just above the end of a line, which must still climb it.
            if mover.obstacles.mover.posed.shape.has_lines() {
                mover.add_faces_at_corners(leg)?;
            }
            let (mut steepest, mut most) = (None, f64::NEG_INFINITY);
            for blocker in &mover.result.blockers {
                let climb = self.slope_of(blocker.normal()) * across;
                if self.is_floor(blocker.normal()) && climb > most {
                    (steepest, most) = (Some(blocker), climb);
                }
            }
            if let Some(ahead) = steepest.filter(|_| stalls < 3) {
                self.stand_on(ahead, floor);
                continue;
            }
            // It may have left the floor on the way, which may lead on under what blocks it.
            if stalls == 0 && self.cling(mover, start.position, floor)? {
                continue;
            }
            if stalls > 0
                && let Some(done) = self.step_up(mover, across, floor)?
            {
                (across, stalls) = (across * (1.0 - done), 0);
                continue;
            }
            return mover.touch_blockers(walls, leg, None).map(|()| stalls > 0);
        }
        Ok(true)
    }

    /// Goes down to the floor after a straight leg from `start`, unless that drops by more than `snap`
    /// anywhere.
    fn cling(&self, mover: &mut Mover, start: DVec2, floor: &mut Floor) -> Fallible<bool> {
        let leg = mover.position - start;
        let depth =
            fast_max(leg.dot(self.up), 0.0) + leg.dot(self.side).abs() * self.steepest + self.snap + NEAR;
        let from =
            Sounding { share: 0.0, drop: 0.0, rate: 0.0, corner: floor.is_corner.then_some(floor.point) };
        let Some(drop) = self.sound(mover, &Way { start, leg, depth }, &from, 1.0, floor)? else {
            return Ok(false);
        };
        mover.close_gap(-self.up * drop, drop).map(|()| true)
    }

    /// How far down the floor is under a share of the way, if it leads there with no step of over `snap`.
    fn sound(
        &self,
        mover: &mut Mover,
        way: &Way,
        from: &Sounding,
        share: f64,
        floor: &mut Floor,
    ) -> Fallible<Option<f64>> {
        let place = way.start + way.leg * share;
        let Some(drop) = self.probe(mover, place, way.depth, way.leg, self.ledges(), floor)? else {
            return Ok(None);
        };
        let step = match from.corner {
            Some(corner) => {
                let (between, slope) =
                    (floor.point - corner, if floor.is_corner { 0.0 } else { floor.slope });
                fast_min(slope * between.dot(self.side), 0.0) - between.dot(self.up)
            }
            None => drop - from.drop - fast_max(from.rate, 0.0) * (share - from.share),
        };
        if step <= self.snap + NEAR {
            return Ok(Some(drop));
        }
        if share - from.share <= FINEST_SHARE {
            return Ok(None);
        }
        let half = (from.share + share) * 0.5;
        let Some(drop) = self.sound(mover, way, from, half, floor)? else { return Ok(None) };
        let rate = way.leg.dot(self.up) - floor.slope * way.leg.dot(self.side);
        let middle = Sounding { share: half, drop, rate, corner: floor.is_corner.then_some(floor.point) };
        self.sound(mover, way, &middle, share, floor)
    }

    /// Goes up, across and down again onto a ledge, and gives the share of `across` made. Or else stays.
    fn step_up(&self, mover: &mut Mover, across: f64, floor: &mut Floor) -> Fallible<Option<f64>> {
        let (start, known, height) = (mover.mark(), mover.result.blockers.len(), self.step_height);
        if height == 0.0 {
            return Ok(None);
        }
        let (feet, mut ledge) = (self.feet(mover, start.position), *floor);
        let base = if floor.is_perch { fast_max(feet, floor.point.dot(self.up)) } else { feet };
        mover.advance(self.up * height)?;
        let raised = mover.mark();
        let done = mover.advance(self.side * across)?.unwrap_or(1.0);
        mover.result.blockers.truncate(known);
        if mover.has_progressed(raised)
            && self.land(mover, height + self.snap + NEAR, f64::INFINITY, &mut ledge)?
            && self.is_low(mover, ledge.point, self.side * -across.signum(), base, height)
        {
            *floor = ledge;
            return Ok(Some(done));
        }
        mover.go_back(start);
        Ok(None)
    }

    /// Whether a point of a ledge is at most `height` above the feet, or above the ground `in_front` of it.
    fn is_low(&self, mover: &Mover, point: DVec2, in_front: DVec2, feet: f64, height: f64) -> bool {
        point.dot(self.up) - feet <= height + NEAR
            || mover
                .obstacles
                .solids
                .raycast(point + in_front * NEAR + self.up * NEAR, self.up * -(height + 3.0 * NEAR))
                .is_some_and(|(_, ground)| self.is_floor(ground.normal))
    }

    fn feet(&self, mover: &Mover, position: DVec2) -> f64 {
        -query::extent_along(&mover.obstacles.mover.at(position), -self.up)
    }

    fn land(&self, mover: &mut Mover, depth: f64, ledges: f64, floor: &mut Floor) -> Fallible<bool> {
        let Some(drop) = self.probe(mover, mover.position, depth, DVec2::ZERO, ledges, floor)? else {
            return Ok(false);
        };
        mover.close_gap(-self.up * drop, drop).map(|()| true)
    }

    /// How far down the floor is, if it is within `depth` under a position. It may be a perch on a ledge
    /// whose height is within `ledges`. `heading` is the way that the character is going.
    fn probe(
        &self,
        mover: &mut Mover,
        from: DVec2,
        depth: f64,
        heading: DVec2,
        ledges: f64,
        floor: &mut Floor,
    ) -> Fallible<Option<f64>> {
        let (known, depth) = (mover.result.blockers.len(), depth + 4.0 * SKIN);
        mover.obstacles.sweep(from, self.up * -depth, &mut mover.result.blockers)?;
        let Some([first, others @ ..]) = mover.result.blockers.get(known..) else { return Ok(None) };
        let (mut levelest, mut time) = (first, first.impact.time);
        for other in others {
            time = fast_min(time, other.impact.time);
            let is_better = if is_same_normal(other.normal(), levelest.normal()) {
                other.comes_first(levelest)
            } else {
                other.normal().dot(self.up) > levelest.normal().dot(self.up)
            };
            levelest = if is_better { other } else { levelest };
        }
        self.stand_on(levelest, floor);
        mover.result.blockers.truncate(known);
        let drop = fast_max(time, 0.0) * depth;
        let stands = self.is_floor(floor.normal)
            || (ledges > 0.0 && self.perch(mover, floor, from - self.up * drop, heading, ledges));
        Ok(stands.then_some(drop))
    }

    /// Whether what it rests on from this position is the corner of a low ledge, whose own top is then the
    /// floor.
    fn perch(&self, mover: &Mover, floor: &mut Floor, position: DVec2, heading: DVec2, ledges: f64) -> bool {
        let inwards = self.side * -floor.normal.dot(self.side).signum();
        let above = floor.point + inwards * PROGRESS + self.up * NEAR;
        let Some((_, top)) = mover.obstacles.solids.raycast(above, self.up * (-2.0 * NEAR)) else {
            return false;
        };
        (floor.normal, floor.slope, floor.is_perch) = (top.normal, 0.0, true);
        // On the way off a ledge, only the ground below it tells how high it is.
        let feet = if heading.dot(inwards) < 0.0 { f64::NEG_INFINITY } else { self.feet(mover, position) };
        top.time > 0.0 && self.is_floor(top.normal) && self.is_low(mover, floor.point, -inwards, feet, ledges)
    }

    #[inline]
    fn stand_on(&self, blocker: &Blocker, floor: &mut Floor) {
        let &Blocker { id, impact: Impact { point, normal, part, .. }, is_curved, .. } = blocker;
        *floor = Floor {
            id,
            part,
            point,
            normal,
            slope: self.slope_of(normal),
            is_perch: false,
            is_corner: is_curved,
        };
    }
}

/// A straight leg, and how far under it the floor may be.
struct Way {
    start: DVec2,
    leg: DVec2,
    depth: f64,
}

/// The floor under a share of a leg.
struct Sounding {
    share: f64,
    drop: f64,
    /// How much the drop would grow over the whole leg, at this slope.
    rate: f64,
    /// Where a curve rests, if on a corner. It has sunk beside that, so `drop` is not the ground's.
    corner: Option<DVec2>,
}

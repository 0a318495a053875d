//! Ground detection: shape casts straight down find a character's floor, and keep the character on it.

use super::controller::{CharacterController, HEIGHT_TOLERANCE};
use super::mover::{MIN_PROGRESS, Mover, Touch, is_same_normal};
use super::obstacles::Blocker;
use super::slide::project_onto_surface;
use crate::geometry::tolerance::SWEPT_INSET;
use crate::geometry::{fast_max, fast_min};
use crate::memory::Fallible;
use crate::{ColliderId, DVec2, Impact};

/// A segment is bisected down to this fraction of its length, in search of a step in the floor.
const MIN_FRACTION: f64 = 1.0 / 65536.0;

/// What a character stands on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub id: ColliderId,
    pub part: u32,
    pub point: DVec2,
    pub normal: DVec2,
    /// Rise over run, going `CharacterController::right`.
    pub gradient: f64,
    /// Whether a curve of the character rests on a corner, so that the normal is the curve's.
    pub is_corner: bool,
    pub support: GroundSupport,
}

/// What holds a character up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GroundSupport {
    /// A contact that is no steeper than `max_slope`.
    Surface,
    /// The corner of a low ledge, on which a steep part of the character's outline rests, as a capsule's does
    /// on stairs.
    Ledge,
    /// Faces that are each too steep, and that leave no way down between them.
    Wedge,
    /// A floor that the character ran into, but that no probe has found under the character.
    Unconfirmed,
}

impl Ground {
    pub fn unconfirmed(&Touch { collider, normal, part }: &Touch, gradient: f64) -> Self {
        let support = GroundSupport::Unconfirmed;
        Self { id: collider, part, point: DVec2::ZERO, normal, gradient, is_corner: false, support }
    }

    pub fn is_confirmed(&self) -> bool {
        self.support != GroundSupport::Unconfirmed
    }

    fn corner(&self) -> Option<DVec2> {
        self.is_corner.then_some(self.point)
    }
}

/// A straight move along the floor, and how far under it the floor may be.
struct FloorSegment {
    start: DVec2,
    motion: DVec2,
    max_drop: f64,
}

/// The floor under one point of a `FloorSegment`.
struct FloorSample {
    fraction: f64,
    drop: f64,
    /// How much `drop` would grow over the whole segment, at the slope here.
    drop_rate: f64,
    /// The corner that a curve rests on. The character has sunk beside it, so `drop` is not the floor's own.
    corner: Option<DVec2>,
}

impl CharacterController {
    #[inline]
    pub fn ground_at(&self, blocker: &Blocker) -> Ground {
        let &Blocker { id, impact: Impact { point, normal, part, .. }, is_curved, .. } = blocker;
        let gradient = self.gradient_of(normal);
        Ground { id, part, point, normal, gradient, is_corner: is_curved, support: GroundSupport::Surface }
    }

    /// How high a ledge may be, for a steep part of the character's outline to stand on its corner.
    pub fn max_ledge(&self) -> f64 {
        fast_max(self.snap, self.step_height)
    }

    /// Moves down onto the floor, if there is one within `max_drop`.
    pub fn land(&self, mover: &mut Mover, max_drop: f64, max_ledge: f64) -> Fallible<Option<Ground>> {
        let found = self.probe_ground(mover, mover.position, max_drop, DVec2::ZERO, max_ledge)?;
        self.descend(mover, found)
    }

    /// Moves down onto the floor after a straight move from `start`, where the character stood on `ground`.
    /// Gives `None` if the floor steps down by more than `snap` anywhere on the way.
    pub fn snap_to_ground(
        &self,
        mover: &mut Mover,
        start: DVec2,
        ground: &Ground,
    ) -> Fallible<Option<Ground>> {
        let motion = mover.position - start;
        let max_drop = fast_max(motion.dot(self.up), 0.0)
            + motion.dot(self.right).abs() * self.max_gradient
            + self.snap
            + HEIGHT_TOLERANCE;
        let first = FloorSample { fraction: 0.0, drop: 0.0, drop_rate: 0.0, corner: ground.corner() };
        let found = self.trace_floor(mover, &FloorSegment { start, motion, max_drop }, &first, 1.0)?;
        self.descend(mover, found)
    }

    #[inline]
    fn descend(&self, mover: &mut Mover, found: Option<(f64, Ground)>) -> Fallible<Option<Ground>> {
        let Some((drop, ground)) = found else { return Ok(None) };
        mover.close_gap(-self.up * drop, drop)?;
        Ok(Some(ground))
    }

    /// The drop to the floor under a fraction of the segment, if the floor leads there from `previous` with
    /// no step of more than `snap`. A greater drop may be an unbroken slope, which bisection tells from a
    /// step.
    fn trace_floor(
        &self,
        mover: &mut Mover,
        segment: &FloorSegment,
        previous: &FloorSample,
        fraction: f64,
    ) -> Fallible<Option<(f64, Ground)>> {
        let position = segment.start + segment.motion * fraction;
        let found = self.probe_ground(mover, position, segment.max_drop, segment.motion, self.max_ledge())?;
        let Some((drop, ground)) = &found else { return Ok(None) };
        let step = match previous.corner {
            Some(corner) => {
                let offset = ground.point - corner;
                let gradient = if ground.is_corner { 0.0 } else { ground.gradient };
                fast_min(gradient * offset.dot(self.right), 0.0) - offset.dot(self.up)
            }
            None => drop - previous.drop - fast_max(previous.drop_rate, 0.0) * (fraction - previous.fraction),
        };
        if step <= self.snap + HEIGHT_TOLERANCE {
            return Ok(found);
        }
        if fraction - previous.fraction <= MIN_FRACTION {
            return Ok(None);
        }
        let half = (previous.fraction + fraction) * 0.5;
        let Some((drop, ground)) = self.trace_floor(mover, segment, previous, half)? else { return Ok(None) };
        let drop_rate = segment.motion.dot(self.up) - ground.gradient * segment.motion.dot(self.right);
        let middle = FloorSample { fraction: half, drop, drop_rate, corner: ground.corner() };
        self.trace_floor(mover, segment, &middle, fraction)
    }

    /// The drop to the floor under a position, if it is within `max_drop`. The floor may be the corner of a
    /// ledge that is up to `max_ledge` high. `heading` is the direction in which the character is going.
    fn probe_ground(
        &self,
        mover: &mut Mover,
        from: DVec2,
        max_drop: f64,
        heading: DVec2,
        max_ledge: f64,
    ) -> Fallible<Option<(f64, Ground)>> {
        let known = mover.result.blockers.len();
        let length = max_drop + 4.0 * SWEPT_INSET;
        mover.obstacles.sweep(from, self.up * -length, &mut mover.result.blockers)?;
        let [first, others @ ..] = &mover.result.blockers[known..] else { return Ok(None) };
        let mut flattest = first;
        let mut time = first.impact.time;
        for other in others {
            time = fast_min(time, other.impact.time);
            let is_better = if is_same_normal(other.normal(), flattest.normal()) {
                other.is_reported_before(flattest)
            } else {
                other.normal().dot(self.up) > flattest.normal().dot(self.up)
            };
            if is_better {
                flattest = other;
            }
        }
        let contact = self.ground_at(flattest);
        mover.result.blockers.truncate(known);
        let drop = fast_max(time, 0.0) * length;
        if self.is_floor(contact.normal) {
            return Ok(Some((drop, contact)));
        }
        let position = from - self.up * drop;
        let ground = match self.rest_on_ledge(mover, &contact, position, heading, max_ledge) {
            None => self.rest_in_wedge(mover, &contact, position)?,
            ledge => ledge,
        };
        Ok(ground.map(|ground| (drop, ground)))
    }

    /// If a steep contact is the corner of a low ledge, the top of that ledge is the floor.
    fn rest_on_ledge(
        &self,
        mover: &Mover,
        contact: &Ground,
        position: DVec2,
        heading: DVec2,
        max_ledge: f64,
    ) -> Option<Ground> {
        if max_ledge == 0.0 {
            return None;
        }
        let inwards = self.right * -contact.normal.dot(self.right).signum();
        let above = contact.point + inwards * MIN_PROGRESS + self.up * HEIGHT_TOLERANCE;
        let (_, top) = mover.obstacles.solids.raycast(above, self.up * (-2.0 * HEIGHT_TOLERANCE))?;
        // On the way off a ledge, only the ground below the ledge tells how high it is.
        let feet =
            if heading.dot(inwards) < 0.0 { f64::NEG_INFINITY } else { self.feet_height(mover, position) };
        let is_low_ledge = top.time > 0.0
            && self.is_floor(top.normal)
            && self.is_within_step(mover, contact.point, -inwards, feet, max_ledge);
        is_low_ledge.then_some(Ground {
            normal: top.normal,
            gradient: 0.0,
            support: GroundSupport::Ledge,
            ..*contact
        })
    }

    /// If the character cannot slide down from a steep contact, it is held up, and so it stands.
    fn rest_in_wedge(
        &self,
        mover: &mut Mover,
        contact: &Ground,
        position: DVec2,
    ) -> Fallible<Option<Ground>> {
        let Some(mut trial) = mover.trial(position)? else { return Ok(None) };
        let start = trial.checkpoint();
        trial.slide(self.up * -HEIGHT_TOLERANCE, project_onto_surface)?;
        if trial.has_progressed(start) {
            return Ok(None);
        }
        let mut ground = Ground { normal: self.up, gradient: 0.0, support: GroundSupport::Wedge, ..*contact };
        // In a notch, one side may be a real floor that the probe reached a moment too late.
        if let Some(touch) = trial.result.touched.iter().find(|touch| self.is_floor(touch.normal)) {
            ground.id = touch.collider;
            ground.part = touch.part;
            ground.normal = touch.normal;
            ground.gradient = self.gradient_of(touch.normal);
        }
        Ok(Some(ground))
    }
}

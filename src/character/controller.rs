//! A character's own move under gravity: through the air until it lands, and then along the floor.
//!
//! On a floor the character keeps its horizontal speed, whatever the slope. Each segment follows the slope
//! that the character stands on, and then `ground` finds the floor again. Here "horizontal" means across
//! `up`.

use super::corner_slip::CornerSlip;
use super::ground::{Ground, GroundSupport};
use super::mover::{MAX_SEGMENTS, MIN_PROGRESS, Mover};
use super::options::WalkOptions;
use super::slide::project_onto_surface;
use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{fast_max, fast_min, normalize_or_zero};
use crate::memory::Fallible;
use crate::shape::cos_sin;

/// In pixels. A step or a drop that is this much over its limit still counts as within it.
pub(super) const HEIGHT_TOLERANCE: f64 = 0.01;
/// The steepest floor that is followed downhill, as rise over run, when `max_slope` is nearly a right angle.
const MAX_GRADIENT: f64 = 20.0;
/// After so many blocked segments in a row that made no progress, no further slope is tried.
const MAX_STALLS: u32 = 3;

/// What is known of the floor when a character's own move starts.
#[derive(Clone, Copy)]
pub(super) enum StartState {
    Airborne,
    /// The last walk ended on a floor.
    Grounded,
    /// Neither the character nor its floor has moved since the last walk, so this contact may be reused.
    Cached(Ground),
    /// A crate that is pushed, which follows a floor only if it touches one.
    Unknown,
}

/// The options of a walk, checked and ready for use.
#[derive(Clone, Copy)]
pub(super) struct CharacterController {
    pub up: DVec2,
    /// The horizontal axis. Horizontal distances are measured along it.
    pub right: DVec2,
    pub snap: f64,
    pub step_height: f64,
    pub corner_slip: f64,
    /// The least dot product of a floor's normal with `up`.
    min_floor_cos: f64,
    /// The steepest floor, as rise over run.
    pub max_gradient: f64,
}

impl CharacterController {
    /// `slope_cache` keeps the cosine and sine of the last call's `max_slope`, which seldom changes.
    #[inline]
    pub fn new(options: &WalkOptions, corner_slip: f64, slope_cache: &mut Option<(f64, DVec2)>) -> Self {
        let &WalkOptions { up, max_slope, snap, step_height, .. } = options;
        let up = if up.length_squared() == 1.0 { up } else { normalize_or_zero(up) };
        let DVec2 { x: cos, y: sin } = match *slope_cache {
            Some((known, cos_sin)) if known == max_slope => cos_sin,
            _ => slope_cache.insert((max_slope, cos_sin(fast_min(max_slope, std::f64::consts::FRAC_PI_2)))).1,
        };
        Self {
            up,
            right: up.perp(),
            snap,
            step_height,
            corner_slip,
            min_floor_cos: fast_max(cos - EPSILON, EPSILON),
            max_gradient: fast_min(sin / cos.abs(), MAX_GRADIENT),
        }
    }

    /// The same slopes for a crate, which climbs no steps.
    pub fn for_crate(&self) -> Self {
        Self { step_height: 0.0, corner_slip: 0.0, ..*self }
    }

    #[inline]
    pub fn is_floor(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.min_floor_cos
    }

    #[inline]
    pub fn is_ceiling(&self, normal: DVec2) -> bool {
        normal.dot(self.up) <= -self.min_floor_cos
    }

    /// The rise over run of a floor or a ceiling, going `right`.
    #[inline]
    pub fn gradient_of(&self, normal: DVec2) -> f64 {
        -normal.dot(self.right) / normal.dot(self.up)
    }

    /// The motion along a floor or a ceiling that covers the horizontal distance `run`.
    fn along_surface(&self, normal: DVec2, run: f64) -> DVec2 {
        self.right * run + self.up * (self.gradient_of(normal) * run)
    }

    /// How far a move may take a character of this size, or its probes, in x and in y.
    #[inline]
    pub fn reach(&self, motion: DVec2, size: DVec2) -> DVec2 {
        let run = motion.dot(self.right).abs();
        let rise = motion.dot(self.up).abs();
        let height = rise + run * (1.0 + self.max_gradient) + self.snap + self.step_height;
        let slip = if self.corner_slip > 0.0 { self.corner_slip + size.length() } else { 0.0 };
        self.right.abs() * (run + rise) + self.up.abs() * height + (slip + 2.0 * HEIGHT_TOLERANCE)
    }

    /// Makes the move, and gives the floor that it ends on.
    pub fn move_by(&self, mover: &mut Mover, motion: DVec2, start: &StartState) -> Fallible<Option<Ground>> {
        let run = motion.dot(self.right);
        let rise = motion.dot(self.up);
        if rise > EPSILON {
            return self.move_through_air(mover, motion);
        }
        if let Some(ground) = self.ground_at_start(mover, run, start)? {
            let ground = match self.follow_floor(mover, run, ground)? {
                Some(ground) if !ground.is_confirmed() => self.land_within_snap(mover)?,
                ground => ground,
            };
            return if ground.is_some() { Ok(ground) } else { self.move_through_air(mover, self.up * rise) };
        }
        let from = mover.position;
        let first_touch = mover.result.touched.len();
        // A fall ends at the first floor. That may be a corner which the character touches but is not above,
        // so that no probe finds it. The character then sets off along the face that stopped it.
        let landing = self.move_through_air(mover, motion)?.or_else(|| {
            let touch =
                mover.result.touched[first_touch..].iter().rfind(|touch| self.is_floor(touch.normal))?;
            Some(Ground::unconfirmed(touch, self.gradient_of(touch.normal)))
        });
        let Some(ground) = landing else { return Ok(None) };
        let remaining = run - (mover.position - from).dot(self.right);
        let remaining = fast_min(fast_max(remaining, fast_min(run, 0.0)), fast_max(run, 0.0));
        match self.follow_floor(mover, remaining, ground)? {
            Some(ground) if !ground.is_confirmed() => self.land(mover, HEIGHT_TOLERANCE, 0.0),
            ground => Ok(ground),
        }
    }

    fn ground_at_start(&self, mover: &mut Mover, run: f64, start: &StartState) -> Fallible<Option<Ground>> {
        match start {
            StartState::Airborne => Ok(None),
            // A horizontal move ends with a probe of its own, so the floor at its start need not be probed.
            StartState::Cached(ground)
                if run.abs() >= EPSILON
                    && mover.result.path.len() == 1
                    && self.is_floor(ground.normal)
                    && mover.obstacles.cache.has_surface(
                        ground.id,
                        ground.part,
                        ground.point,
                        ground.normal,
                    ) =>
            {
                Ok(Some(*ground))
            }
            StartState::Cached(_) | StartState::Grounded => self.land_within_snap(mover),
            StartState::Unknown => self.land(mover, HEIGHT_TOLERANCE, self.max_ledge()),
        }
    }

    fn land_within_snap(&self, mover: &mut Mover) -> Fallible<Option<Ground>> {
        self.land(mover, self.snap + HEIGHT_TOLERANCE, self.max_ledge())
    }

    /// A fall stops at the first floor. A jump slides along any floor that it meets.
    fn move_through_air(&self, mover: &mut Mover, motion: DVec2) -> Fallible<Option<Ground>> {
        let is_falling = motion.dot(self.up) <= EPSILON;
        let first_touch = mover.result.touched.len();
        let deflect = |remaining: DVec2, normal: DVec2| {
            let run = remaining.dot(self.right);
            if self.is_floor(normal) {
                return if is_falling { DVec2::ZERO } else { self.along_surface(normal, run) };
            }
            let horizontal = self.right * run;
            let vertical = self.up * remaining.dot(self.up);
            let kept = if self.is_ceiling(normal) && vertical.dot(normal) < 0.0 {
                horizontal
            } else if normal.dot(self.up) > 0.0 && horizontal.dot(normal) < 0.0 {
                // Pressing against a steep slope neither climbs it nor slows a fall.
                vertical
            } else {
                remaining
            };
            project_onto_surface(kept, normal)
        };
        let slip = CornerSlip { max_shift: self.corner_slip, up: Some(self.up) };
        mover.slide_or_slip(motion, deflect, (self.corner_slip > 0.0).then_some(slip))?;
        let has_met_floor =
            mover.result.touched[first_touch..].iter().any(|touch| self.is_floor(touch.normal));
        if is_falling || has_met_floor { self.land(mover, MIN_PROGRESS, 0.0) } else { Ok(None) }
    }

    /// Covers the horizontal distance `run` from `ground`. Gives `None` if the character leaves the floor.
    fn follow_floor(&self, mover: &mut Mover, mut run: f64, mut ground: Ground) -> Fallible<Option<Ground>> {
        let mut stalls = 0;
        for _ in 0..MAX_SEGMENTS {
            if run.abs() < EPSILON {
                break;
            }
            let climb = ground.gradient * run;
            // Going down from a corner, the slope is that of the character's own curve, and soon steepens.
            let climb = if ground.is_corner && climb < 0.0 { 0.0 } else { climb };
            let segment = self.right * run + self.up * climb;
            let start = mover.checkpoint();
            mover.result.blockers.clear();
            let Some(fraction) = mover.advance(segment)? else {
                return self.snap_to_ground(mover, start.position, &ground);
            };
            run *= 1.0 - fraction;
            stalls = if mover.has_progressed(start) { 0 } else { stalls + 1 };
            let hit_count = mover.result.blockers.len();
            // A polyline cannot be inset, so the obstacles are. The end of the polyline then passes under the
            // tip of a ramp, and the ramp's face must be added by hand.
            if mover.obstacles.mover.posed.shape.has_lines() {
                mover.add_faces_at_corners(segment)?;
            }
            if stalls < MAX_STALLS
                && let Some(ramp) = self.steepest_floor_ahead(mover, run)
            {
                ground = ramp;
                continue;
            }
            let next = if stalls == 0 {
                // The character may have left the floor on the way, and the floor may lead on under the
                // blocker.
                self.snap_to_ground(mover, start.position, &ground)?.map(|ground| (0.0, ground))
            } else if let Some(stepped) = self.step_up(mover, run, &ground)? {
                Some(stepped)
            } else {
                let from = mover.position;
                match self.try_other_slopes(mover, run, segment)? {
                    Some(fraction) => match self.snap_to_ground(mover, from, &ground)? {
                        Some(ground) => Some((fraction, ground)),
                        None => return self.move_through_air(mover, self.right * (run * (1.0 - fraction))),
                    },
                    None => None,
                }
            };
            let Some((fraction, next_ground)) = next else {
                mover.result.blockers.truncate(hit_count);
                mover.touch_blockers(hit_count, segment, None)?;
                return Ok((stalls > 0).then_some(ground));
            };
            run *= 1.0 - fraction;
            ground = next_ground;
            stalls = 0;
        }
        Ok(Some(ground))
    }

    /// Of the blockers that are floors, the one that climbs most in the direction of `run`. The character may
    /// touch only its foot, with nothing underneath.
    fn steepest_floor_ahead(&self, mover: &Mover, run: f64) -> Option<Ground> {
        let floors = mover.result.blockers.iter().filter(|blocker| self.is_floor(blocker.normal()));
        let climb = |normal: DVec2| self.gradient_of(normal) * run;
        let steepest = floors.reduce(|a, b| if climb(b.normal()) > climb(a.normal()) { b } else { a })?;
        Some(Ground { support: GroundSupport::Unconfirmed, ..self.ground_at(steepest) })
    }

    /// Where two slopes meet, the one under the character may lead into a corner that the character can pass:
    /// up into the ceiling of a gap that it just fits, or down into the side of a level floor. This tries
    /// along that ceiling and on the level, and gives the fraction of `run` made if either makes progress.
    fn try_other_slopes(&self, mover: &mut Mover, run: f64, blocked: DVec2) -> Fallible<Option<f64>> {
        let start = mover.checkpoint();
        mover.add_faces_at_corners(blocked)?;
        let count = mover.result.blockers.len();
        for index in 0..=count {
            let normal = mover.result.blockers.get(index).map_or(self.up, |blocker| blocker.normal());
            if self.is_ceiling(normal) || (index == count && blocked.dot(self.up) < 0.0) {
                let blocked_at = mover.advance(self.along_surface(normal, run))?;
                mover.result.blockers.truncate(count);
                if blocked_at.is_none() || mover.has_progressed(start) {
                    return Ok(Some(blocked_at.unwrap_or(1.0)));
                }
                mover.rewind(start);
            }
        }
        Ok(None)
    }
}

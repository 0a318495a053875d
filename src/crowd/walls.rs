//! Keeps the members of a crowd out of the solids.
//!
//! A member that is far from every solid just moves. A circle that makes a short move near a solid has each
//! convex piece as a half-plane that it must stay in, and the nearest move that does is found by incremental
//! linear programming. Everything else takes the general slide.

use super::member::Member;
use super::solid_cache::{SolidCache, Surroundings, WallPlane};
use super::solver::Particle;
use crate::broad_phase::BroadPhase;
use crate::character::{MoveContext, MoveScratch};
use crate::geometry::tolerance::{EPSILON, MARGIN, rounding_error};
use crate::geometry::{fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::shape::Primitive;
use crate::store::Body;
use crate::{DVec2, Error, query};

/// A move of more than this many times a member's radius is too long for the cache to be of use.
pub(super) const MAX_CACHED_MOVE_IN_RADII: f64 = 4.0;
/// A game's move of more than this many times a member's radius is taken for a jump, which has no side that
/// it came from.
const MAX_KNOCK_BACK_IN_RADII: f64 = 16.0;
/// A circle is left this far from a wall, so that rounding cannot make the two hit.
pub(super) const WALL_GAP: f64 = 1e-7;

/// `WALL_GAP`, with room for the coarser rounding far from the origin.
#[inline]
pub(super) fn wall_gap_at(point: DVec2) -> f64 {
    WALL_GAP + 16.0 * rounding_error(point.abs().max_element())
}

/// The solids of one call of `separate`.
pub(super) struct Walls<'a> {
    pub cache: &'a mut SolidCache,
    pub scratch: &'a mut MoveScratch,
}

impl Walls<'_> {
    /// How far a member whose bounding circle has this centre can surely move, with no look at any solid. It
    /// is not positive if the member may touch one.
    #[inline]
    pub fn known_free_distance(&self, particle: &Particle, centre: DVec2) -> f64 {
        // `slide` gives the same bits for a free move this short, so what the cache knows changes no answer.
        fast_min(
            self.cache.known_clearance(particle.index_in_pool, centre) - particle.radius,
            particle.radius,
        )
    }

    /// Whether a solid is within `reach` of a point. `member` is the `Store::index_in_pool` of the collider
    /// that asks.
    pub fn has_solid_within(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: usize,
        point: DVec2,
        reach: f64,
    ) -> Fallible<bool> {
        Ok(!self.cache.is_known_clear(member, point, reach)
            && self.cache.survey(broad_phase, member, point, reach)? != Surroundings::Clear)
    }

    /// Where the member belongs if it is in a solid: back out on the side that it came from.
    pub fn free(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: &Member,
        came_from: DVec2,
    ) -> Result<Option<DVec2>, Error> {
        if !self.is_in_a_solid(broad_phase, member, member.position)? {
            return Ok(None);
        }
        let step = member.position - came_from;
        // A `came_from` of NaN, which stands for unknown, fails the first test.
        let has_a_side = step.length() <= MAX_KNOCK_BACK_IN_RADII * member.radius
            && step != DVec2::ZERO
            && !self.is_in_a_solid(broad_phase, member, came_from)?;
        let (start, motion) = if has_a_side { (came_from, step) } else { (member.position, DVec2::ZERO) };
        self.slide(broad_phase, member, start, motion, None).map(Some)
    }

    fn is_in_a_solid(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: &Member,
        position: DVec2,
    ) -> Fallible<bool> {
        let centre = position + member.centre_offset;
        match self.cache.survey(broad_phase, member.index_in_pool, centre, member.radius)? {
            Surroundings::Clear => Ok(false),
            // A circle that a slide has left touching a wall needs the exact test.
            Surroundings::Walls
                if member.primitive == Primitive::Circle
                    && self.cache.planes.iter().any(|plane| plane.distance < member.radius - WALL_GAP) =>
            {
                Ok(true)
            }
            Surroundings::Walls | Surroundings::Complex => self.hits_a_solid(broad_phase, member, position),
        }
    }

    fn hits_a_solid(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: &Member,
        position: DVec2,
    ) -> Fallible<bool> {
        let bounds = member.shape(&broad_phase.store).at(position).bounds();
        broad_phase.search(&bounds, &self.cache.filter())?;
        let shape = member.shape(&broad_phase.store).at(position);
        let pushes_out = |body: &Body| !body.is_one_way();
        Ok(broad_phase.candidates().any(|(body, solid)| pushes_out(body) && query::overlaps(&shape, &solid)))
    }

    /// Where a slide of the member from `start` ends. `bends` receives the corners of its path.
    pub fn slide(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: &Member,
        start: DVec2,
        motion: DVec2,
        bends: Option<&mut Vec<DVec2>>,
    ) -> Result<DVec2, Error> {
        let centre = start + member.centre_offset;
        let length = motion.length();
        if length > MAX_CACHED_MOVE_IN_RADII * member.radius {
            return self.general_slide(broad_phase, member, start, motion, bends);
        }
        // The allowance beyond the move's length is for a push out of a solid that has moved.
        let max_length = length + member.radius / 8.0;
        if self.cache.survey(broad_phase, member.index_in_pool, centre, member.radius + max_length)?
            == Surroundings::Complex
        {
            // What made it so may lie only within the allowance.
            let nearer = self.cache.survey(
                broad_phase,
                member.index_in_pool,
                centre,
                member.radius + length + MARGIN / 2.0,
            )?;
            return if nearer == Surroundings::Clear {
                Ok(start + motion)
            } else {
                self.general_slide(broad_phase, member, start, motion, bends)
            };
        }
        let planes = &self.cache.planes;
        if planes.iter().all(|plane| plane.distance >= member.radius + length + MARGIN / 2.0) {
            return Ok(start + motion);
        }
        // Half-planes stand in well for the pieces only for a circle, and over a short move.
        let gap = wall_gap_at(centre);
        if member.primitive == Primitive::Circle
            && length <= member.radius
            && let Some(allowed) = nearest_allowed_move(motion, planes, member.radius + gap, gap / 2.0)
            && allowed.length_squared() < max_length * max_length
        {
            return Ok(start + allowed);
        }
        self.general_slide(broad_phase, member, start, motion, bends)
    }

    fn general_slide(
        &mut self,
        broad_phase: &mut BroadPhase,
        member: &Member,
        start: DVec2,
        motion: DVec2,
        bends: Option<&mut Vec<DVec2>>,
    ) -> Result<DVec2, Error> {
        let mut context = MoveContext::new(broad_phase, member.id, start, self.cache.filter(), self.scratch)?;
        context.slide(motion, f64::INFINITY)?;
        let end = context.position;
        if let Some(bends) = bends {
            bends.try_extend(
                self.scratch.result.path.iter().copied().filter(|&point| point != start && point != end),
            )?;
        }
        Ok(end)
    }
}

/// The move nearest to `wanted` that leaves a point at least `min_distance` from every plane, to within
/// `tolerance`. `None` if there is none.
fn nearest_allowed_move(
    wanted: DVec2,
    planes: &[WallPlane],
    min_distance: f64,
    tolerance: f64,
) -> Option<DVec2> {
    let shortfall =
        |plane: &WallPlane, motion: DVec2| min_distance - plane.distance - plane.normal.dot(motion);
    let mut allowed = wanted;
    for (index, plane) in planes.iter().enumerate() {
        if shortfall(plane, allowed) <= tolerance {
            continue;
        }
        // The best move now lies on this plane's limit, within the stretch that the earlier planes allow.
        let on_limit = wanted + plane.normal * shortfall(plane, wanted);
        let tangent = plane.normal.perp();
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in &planes[..index] {
            let needed = shortfall(earlier, on_limit) - 0.5 * tolerance;
            let rate = earlier.normal.dot(tangent);
            if rate > EPSILON {
                low = fast_max(low, needed / rate);
            } else if rate < -EPSILON {
                high = fast_min(high, needed / rate);
            } else if needed > 0.0 {
                return None;
            }
        }
        if low > high {
            return None;
        }
        allowed = on_limit + tangent * fast_min(fast_max(0.0, low), high);
    }
    Some(allowed)
}

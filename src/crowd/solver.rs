//! Decides how far each member gives way. This is position-based dynamics (Müller and others, 2007): each
//! contact is a linear constraint, and a pass projects the constraints one after another (Gauss-Seidel).
//!
//! Sharing every overlap equally would pass the push of a crowd's outer members inwards, until its middle
//! boils. So there are two kinds of projection. In `block_steps`, a member that walked into another takes its
//! own step back, as at a wall, and no pressure builds up. `share_overlaps` then shares out what is left.

use super::history::CrowdHistory;
use crate::DVec2;
use crate::broad_phase::BoundingCircle;
use crate::geometry::fast_min;
use crate::geometry::tolerance::{EPSILON, MARGIN};

/// A member, as the solver sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Particle {
    /// How far it has moved since the last call: the game's step, and the pushes so far.
    pub motion: DVec2,
    /// The part of `motion` that its position in the store includes.
    pub applied_motion: DVec2,
    /// The radius of its bounding circle.
    pub radius: f64,
    pub weight: f64,
    /// How far it is known to be able to move without meeting a solid.
    pub free_distance: f64,
    pub slot: usize,
    /// See `Store::index_in_pool`.
    pub index_in_pool: usize,
    /// Whether it had to take a step back in the last call, and in this one.
    pub was_blocked: bool,
    pub is_blocked: bool,
}

/// A `PairConstraint::min_advances` that limits nothing. It is finite, for the sake of `positive_part`.
const NO_MIN_ADVANCE: f64 = -1e30;

/// `max(value, 0)`, with no branch to mispredict.
#[inline]
fn positive_part(value: f64) -> f64 {
    0.5 * (value + value.abs())
}

impl Particle {
    /// The part of an overlap with `other` that this one gives way by. `None` if neither ever gives way.
    #[inline]
    pub fn share_against(&self, other: &Self) -> Option<f64> {
        if self.weight == other.weight {
            (self.weight < f64::INFINITY).then_some(0.5)
        } else {
            Some(1.0 / (1.0 + self.weight / other.weight))
        }
    }

    /// The least that the particle is expected to move along a direction in this call. One that was blocked
    /// in the last call is not expected to make more room than it did then. Without this warm start, a block
    /// would spread back through a queue by only a member or two in each call.
    #[inline]
    pub fn min_advance(&self, history: &CrowdHistory, direction: DVec2) -> f64 {
        if !self.was_blocked {
            return NO_MIN_ADVANCE;
        }
        -positive_part(-history.records[self.index_in_pool].motion.dot(direction))
    }

    /// The pushes that its position does not include yet.
    #[inline]
    pub fn pending_push(&self) -> DVec2 {
        self.motion - self.applied_motion
    }
}

/// Two members that hit, or nearly do.
#[derive(Clone, Copy)]
pub(super) struct PairConstraint {
    pub first: usize,
    pub second: usize,
    /// The unit direction in which the first gives way.
    pub normal: DVec2,
    /// The gap between the two along `normal` if neither had any `motion`. It is negative for an overlap.
    pub base_gap: f64,
    /// The part of an overlap that the first gives way by. The second takes the rest.
    pub first_share: f64,
    /// Whether the one with the smaller share takes back less of its step. See `blocked_fraction`.
    pub allows_shove: bool,
    /// Each one's `Particle::min_advance` towards the other.
    pub min_advances: [f64; 2],
}

/// How much of its step a member takes back, from its share of an overlap. It is all of the step for a member
/// that is no heavier than the other. It falls to none for one that is twice as heavy, which shoves instead.
#[inline]
fn blocked_fraction(share: f64) -> f64 {
    if share >= 0.5 { 1.0 } else { positive_part(6.0 * share - 2.0) }
}

/// One pass in which each of a pair that has moved towards the other takes that move back, as far as is
/// needed to part them.
pub(super) fn block_steps(constraints: &[PairConstraint], particles: &mut [Particle], strength: f64) {
    let strength = fast_min(strength, 1.0);
    for &PairConstraint { first, second, normal, base_gap, first_share, allows_shove, min_advances } in
        constraints
    {
        let (a, b) = (particles[first].motion, particles[second].motion);
        let (advance_a, advance_b) = (-a.dot(normal), b.dot(normal));
        let expected_a = advance_a + positive_part(min_advances[0] - advance_a);
        let expected_b = advance_b + positive_part(min_advances[1] - advance_b);
        let overlap = positive_part(expected_a + expected_b - base_gap);
        let (advance_a, advance_b) = (positive_part(advance_a), positive_part(advance_b));
        let advance = advance_a + advance_b;
        let taken_back = advance - positive_part(advance - overlap);
        let scale = strength * taken_back / (advance + f64::MIN_POSITIVE);
        let (mut back_a, mut back_b) = (advance_a * scale, advance_b * scale);
        if allows_shove {
            back_a *= blocked_fraction(first_share);
            back_b *= blocked_fraction(1.0 - first_share);
        }
        particles[first].motion = a + normal * back_a;
        particles[first].is_blocked |= back_a > 0.0;
        particles[second].motion = b - normal * back_b;
        particles[second].is_blocked |= back_b > 0.0;
    }
}

/// One pass in which each of a pair that overlaps gives way by its share of the overlap, times `strength`.
pub(super) fn share_overlaps(constraints: &[PairConstraint], particles: &mut [Particle], strength: f64) {
    for &PairConstraint { first, second, normal, base_gap, first_share, .. } in constraints {
        let (a, b) = (particles[first].motion, particles[second].motion);
        let push = positive_part((b - a).dot(normal) - base_gap) * strength;
        let first_push = push * first_share;
        particles[first].motion = a + normal * first_push;
        particles[second].motion = b - normal * (push - first_push);
    }
}

/// Shares the overlap of two round members, from where the pushes so far have left them. It needs no
/// constraint, so it suits a pair that is visited only once. The grid's circles must be the members' own, as
/// they stood before any `motion`.
///
/// Returns false, having done nothing, if either is not round or their centres coincide.
#[inline]
pub(super) fn part_circles([a, b]: [&BoundingCircle; 2], particles: &mut [Particle], strength: f64) -> bool {
    if !a.key.are_circles(b.key) {
        return false;
    }
    let (first, second) = (a.key.number(), b.key.number());
    let (motion_a, motion_b) = (particles[first].motion, particles[second].motion);
    let offset = (a.centre + motion_a) - (b.centre + motion_b);
    let distance = offset.length();
    if distance <= EPSILON {
        return false;
    }
    let reach = a.radius + b.radius - 2.0 * MARGIN;
    if distance < reach
        && let Some(share) = particles[first].share_against(&particles[second])
    {
        let push = (reach / distance - 1.0) * strength;
        particles[first].motion = motion_a + offset * (push * share);
        particles[second].motion = motion_b - offset * (push - push * share);
    }
    true
}

//! Decides how far each member gives way. This is position-based dynamics (Müller and others, 2007): each
//! contact is a linear constraint, and a pass projects the constraints one after another (Gauss-Seidel).
//!
//! Sharing every overlap equally would pass the push of a crowd's outer members inwards, until its middle
//! boils. So there are two kinds of projection. In `block_steps`, a member that walked into another takes its
//! own step back, as at a wall, and no pressure builds up. `share_overlap` then shares out what is left.

use crate::DVec2;
use crate::broad_phase::BoundingCircle;
use crate::geometry::fast_min;
use crate::geometry::tolerance::{EPSILON, MARGIN};

/// A member, as the solver sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Particle {
    /// How far it has moved since the last call: the game's step, and the pushes so far.
    pub motion: DVec2,
    /// Its `motion` at the end of the last call. It is read only if `was_blocked`.
    pub last_motion: DVec2,
    /// Whether it had to take a step back in the last call, and in this one.
    pub was_blocked: bool,
    pub is_blocked: bool,
    pub weight: f64,
}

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

    /// How far the particle is expected to move along a direction in this call, if it has moved `advance` so
    /// far. One that was blocked in the last call is not expected to make more room than it did then. Without
    /// this warm start, a block would spread back through a queue by only a member or two in each call.
    #[inline]
    fn expected_advance(&self, advance: f64, direction: DVec2) -> f64 {
        if !self.was_blocked {
            return advance;
        }
        let last_retreat = positive_part(-self.last_motion.dot(direction));
        advance + positive_part(-last_retreat - advance)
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
}

/// How much of its step a member takes back, from its share of an overlap. It is all of the step for a member
/// that is no heavier than the other. It falls to none for one that is twice as heavy, which shoves instead.
#[inline]
fn blocked_fraction(share: f64) -> f64 {
    if share >= 0.5 { 1.0 } else { positive_part(6.0 * share - 2.0) }
}

impl PairConstraint {
    /// Each of the two that has moved towards the other takes that move back, as far as is needed to part
    /// them.
    #[inline]
    pub fn block_steps(&self, particles: &mut [Particle], strength: f64) {
        let &Self { first, second, normal, base_gap, first_share } = self;
        let (a, b) = (&particles[first], &particles[second]);
        let advance_a = -a.motion.dot(normal);
        let advance_b = b.motion.dot(normal);
        let overlap =
            a.expected_advance(advance_a, -normal) + b.expected_advance(advance_b, normal) - base_gap;
        if overlap <= 0.0 {
            return;
        }
        let advance_a = positive_part(advance_a);
        let advance_b = positive_part(advance_b);
        // The quotient is infinite if neither has advanced, and then nothing is taken back.
        let scale = fast_min(overlap / (advance_a + advance_b), 1.0) * fast_min(strength, 1.0);
        let back_a = advance_a * scale * blocked_fraction(first_share);
        let back_b = advance_b * scale * blocked_fraction(1.0 - first_share);
        particles[first].motion += normal * back_a;
        particles[first].is_blocked |= back_a > 0.0;
        particles[second].motion -= normal * back_b;
        particles[second].is_blocked |= back_b > 0.0;
    }

    /// If the two overlap, each gives way by its share of the overlap, times `strength`.
    #[inline]
    pub fn share_overlap(&self, particles: &mut [Particle], strength: f64) {
        let (a, b) = (particles[self.first].motion, particles[self.second].motion);
        let push = positive_part((b - a).dot(self.normal) - self.base_gap) * strength;
        let first_push = push * self.first_share;
        particles[self.first].motion = a + self.normal * first_push;
        particles[self.second].motion = b - self.normal * (push - first_push);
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

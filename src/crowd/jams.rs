//! Changes who gives way in two cases where members have little room.
//!
//! Two members that meet head-on at a narrow door would block each other, and the crowd behind them, for
//! ever. So one gets the right of way. And a heavy member would crush light ones against a wall, or
//! against other heavy ones. So a light one that is squeezed blocks it as an equal would.

use super::solver::{PairConstraint, Particle};
use crate::geometry::{fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};

/// A member that is this near to a solid, measured from its centre, may be at a door.
const DOOR_DISTANCE_IN_RADII: f64 = 2.0;
/// Neither of a pair gets the right of way while one of them is squeezed by this much.
const MAX_SQUEEZE_AT_DOOR_IN_RADII: f64 = 0.1;
/// A member that is this near to a solid may be crushed against it, with a few others in between.
const CRUSH_DISTANCE_IN_RADII: f64 = 6.0;
/// A heavy member stops shoving once a light one's squeeze, times the heavy one's share, is over this. So the
/// heavier it is, the harder it presses, and an infinite weight never stops.
const MAX_SHOVE_IN_RADII: f64 = 0.025;
/// The same within `CRUSH_DISTANCE_IN_RADII` of a solid, where a member can be wedged into a notch for good.
const MAX_SHOVE_AT_WALL_IN_RADII: f64 = 0.015;

/// Working memory, which is reused.
#[derive(Default)]
pub(super) struct JamRules {
    /// For each member, the deepest overlap that the last call left it with.
    squeezes: Vec<f64>,
}

impl JamRules {
    /// To be called before any pass over the constraints. `is_near_solid` is given a member and a distance.
    pub fn apply(
        &mut self,
        constraints: &mut [PairConstraint],
        particles: &[Particle],
        mut is_near_solid: impl FnMut(usize, f64) -> Fallible<bool>,
    ) -> Fallible {
        self.squeezes.try_resize(particles.len(), 0.0)?;
        let squeezes = &mut self.squeezes[..];
        squeezes.fill(0.0);
        for pair in constraints.iter().filter(|pair| pair.base_gap < 0.0) {
            squeezes[pair.first] = fast_max(squeezes[pair.first], -pair.base_gap);
            squeezes[pair.second] = fast_max(squeezes[pair.second], -pair.base_gap);
        }
        for pair in constraints {
            let PairConstraint { first, second, normal, first_share, .. } = *pair;
            let (a, b) = (&particles[first], &particles[second]);
            // One that is twice as heavy as the other shoves it. See `solver::blocked_fraction`.
            if (first_share - 0.5).abs() > 1.0 / 6.0 - f64::EPSILON {
                let (light, heavy_share) =
                    if first_share > 0.5 { (first, 1.0 - first_share) } else { (second, first_share) };
                let radius = particles[light].radius;
                let shove = squeezes[light] * heavy_share;
                if shove > MAX_SHOVE_IN_RADII * radius
                    || (shove > MAX_SHOVE_AT_WALL_IN_RADII * radius
                        && is_near_solid(light, CRUSH_DISTANCE_IN_RADII * radius)?)
                {
                    pair.allows_shove = false;
                }
            } else if a.motion.dot(b.motion) < 0.0 && a.motion.dot(normal) < 0.0 && b.motion.dot(normal) > 0.0
            {
                // The order of a pair varies from call to call, but that of the members' numbers does not.
                let (leader, radius) = (first.min(second), fast_min(a.radius, b.radius));
                if fast_max(squeezes[first], squeezes[second]) < MAX_SQUEEZE_AT_DOOR_IN_RADII * radius
                    && is_near_solid(leader, DOOR_DISTANCE_IN_RADII * particles[leader].radius)?
                {
                    pair.first_share = if leader == first { 0.0 } else { 1.0 };
                    pair.allows_shove = true;
                }
            }
        }
        Ok(())
    }
}

//! The degenerate case of a sweep, where a moving vertex runs exactly into a fixed vertex. A local separating
//! axis test on the two corners decides whether the parts then overlap or only brush past each other.
//!
//! `heading` is always the motion as a segment from the origin, which the exact predicates take.

use crate::DVec2;
use crate::geometry::{Corner, Segment, Side, opposing_normal, turn};
use crate::shape::PartKind;

/// The candidate normals of the impact. There are none if the corners only brush past each other, and two if
/// either of two faces could be said to be hit.
#[derive(Default)]
pub(super) struct ImpactNormals {
    list: [DVec2; 2],
    len: usize,
}

impl ImpactNormals {
    pub fn new(moving: &Corner, heading: &Segment, fixed: &Corner, fixed_kind: PartKind) -> Self {
        let mut normals = Self::default();
        // The side of the fixed corner on which its outline makes a concave pocket.
        let pocket = if fixed.is_reflex() { *fixed } else { fixed.outside() };
        let is_in_pocket = match fixed_kind {
            PartKind::Area if fixed.is_reflex() => true,
            PartKind::Area | PartKind::Round => {
                normals.add_separating_lines(moving, heading, fixed);
                false
            }
            // If no line separates the corners, one lies in a bend of the other's polyline. A bend of the
            // moving polyline is handled when the roles of the two parts are swapped.
            PartKind::Line => {
                !normals.add_separating_lines(moving, heading, fixed) && !pocket.is_entered_by(moving)
            }
        };
        if is_in_pocket && pocket.opens_towards(heading) {
            for wall in [Segment::new(pocket.previous, pocket.at), Segment::new(pocket.at, pocket.next)] {
                if turn(&wall, heading) == Side::Left {
                    normals.add(wall.normal());
                }
            }
        }
        normals
    }

    pub fn as_slice(&self) -> &[DVec2] {
        &self.list[..self.len]
    }

    /// Keeps the first normal, and the last one that differs from the first.
    fn add(&mut self, normal: DVec2) {
        if self.len == 0 || normal.distance_squared(self.list[0]) > 1e-18 {
            let slot = self.len.min(1);
            self.list[slot] = normal;
            self.len = slot + 1;
        }
    }

    /// Adds the normal of each line along an edge that separates the two corners, if the motion crosses all
    /// of those lines. If it misses one, the corners stay apart and no normal is kept. Returns whether any
    /// line separates them.
    fn add_separating_lines(&mut self, moving: &Corner, heading: &Segment, fixed: &Corner) -> bool {
        // These span the corner of the Minkowski difference.
        let rays = [
            Segment::new(fixed.at, fixed.next),
            Segment::new(fixed.at, fixed.previous),
            Segment::new(moving.next, moving.at),
            Segment::new(moving.previous, moving.at),
        ];
        for ray in rays.iter().filter(|ray| !ray.is_point()) {
            for (free_side, sign) in [(Side::Right, 1.0), (Side::Left, -1.0)] {
                if rays.iter().any(|other| turn(ray, other) == free_side) {
                    continue;
                }
                if !turn(ray, heading).opposes(free_side) {
                    self.len = 0;
                    return true;
                }
                self.add(ray.normal() * sign);
            }
        }
        self.len > 0
    }

    /// Corrects the normals for two polylines, which hit without crossing if they share a point that is an
    /// end of neither. The flags tell whether each corner is at an end of its polyline. That includes a
    /// corner in the middle of a polyline whose own end lies at the same point.
    pub fn correct_for_polylines(
        &mut self,
        moving: &Corner,
        heading: &Segment,
        fixed: &Corner,
        moving_at_end: bool,
        fixed_at_end: bool,
    ) {
        let shares_a_point = ((!moving_at_end || moving.runs_towards(&heading.reversed()))
            && (!fixed_at_end || fixed.runs_towards(heading)))
            || moving.shares_a_ray_with(fixed);
        let will_cross = || {
            moving.rays().iter().any(|own| {
                let side = turn(own, heading);
                side != Side::On
                    && fixed
                        .rays()
                        .iter()
                        .any(|other| turn(other, heading) == side && turn(own, other) == side)
            })
        };
        // Where a polyline passes through its own end, the two may already lie across each other without a
        // hit, so the separating lines prove nothing.
        let passes_own_end = (moving_at_end && !moving.is_end()) || (fixed_at_end && !fixed.is_end());
        if shares_a_point || (passes_own_end && will_cross()) {
            if self.len == 0 {
                self.add(opposing_normal(heading.direction()));
            }
        } else if passes_own_end {
            self.len = 0;
        }
    }
}

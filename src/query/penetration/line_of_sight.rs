//! An optional constraint on the search: the move must not take a chosen point of the mover through a wall.
//!
//! The translations that break the constraint are the shadows that the walls cast from that point. The shadow
//! of one edge is convex, so the walk can jump across it as across any other blocked region. Without that, it
//! would test and refuse the free points behind a wall one by one.

use std::cell::Cell;

use super::blocked_region::BlockedRegion;
use super::budget::{self, Budget};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Segment, SweptAabb, normalize_or_zero};
use crate::query::ray::raycast_parts;
use crate::shape::{PartKind, Parts, PlacedPart};

/// `max_range` gives up on an enclosure of more walls than this.
const MAX_ENCLOSING_WALLS: usize = 256;

pub(crate) struct LineOfSight<'a, 'b> {
    /// A point of the mover before the move, in the world. It must not be inside an occluder.
    eye: DVec2,
    occluders: &'b dyn Parts<'a>,
    has_refused: Cell<bool>,
}

impl<'a, 'b> LineOfSight<'a, 'b> {
    pub fn new(eye: DVec2, occluders: &'b dyn Parts<'a>) -> Self {
        Self { eye, occluders, has_refused: Cell::new(false) }
    }

    /// Whether the eye can move by `shift` without meeting an occluder. It may start or end on one.
    pub fn is_clear(&self, shift: DVec2) -> bool {
        let margin = normalize_or_zero(shift) * MARGIN;
        let start = self.eye + margin;
        let ray = Segment::new(start, start + (shift - 2.0 * margin));
        let is_clear =
            shift.length() < 4.0 * MARGIN || raycast_parts(self.occluders, &ray, 1.0, None).is_none();
        self.has_refused.set(self.has_refused.get() || !is_clear);
        is_clear
    }

    /// Whether the constraint has ruled out any translation so far.
    pub(super) fn has_refused(&self) -> bool {
        self.has_refused.get()
    }
}

/// Finds the shadow that a translation lies in. This hides the lifetimes of `LineOfSight` from the search.
pub(super) trait ShadowSource {
    /// A shadow that contains every translation within `margin` of `shift`.
    fn find_shadow(&self, shift: DVec2, margin: f64, budget: &Budget) -> Option<BlockedRegion>;

    /// A length beyond which every translation is in a shadow, or `limit` if no shorter one is found.
    fn max_range(&self, limit: f64) -> f64;
}

impl ShadowSource for LineOfSight<'_, '_> {
    fn find_shadow(&self, shift: DVec2, margin: f64, budget: &Budget) -> Option<BlockedRegion> {
        // The deepest shadow is usually that of the nearest wall, and lets the walk jump farthest.
        let mut deepest = None;
        let mut depth = margin;
        self.occluders.along(&SweptAabb::new(self.eye, shift, DVec2::ZERO), 1.0, &mut |part| {
            budget.spend(3 * budget::STEP);
            for_each_wall(part, self.eye, shift, &mut |wall| {
                budget.spend(budget::STEP);
                if let Some(shadow) =
                    as_seen_from(self.eye, &wall).map(|wall| BlockedRegion::shadow_of(&wall))
                    && shadow.depth(shift) > depth
                {
                    depth = shadow.depth(shift);
                    deepest = Some(shadow);
                }
            });
            1.0
        });
        self.has_refused.set(self.has_refused.get() || deepest.is_some());
        deepest
    }

    /// Follows the nearest wall to its counter-clockwise end, again and again. If that makes a full turn, the
    /// eye is enclosed by the walls that were followed.
    fn max_range(&self, limit: f64) -> f64 {
        let mut direction = DVec2::X;
        let mut range = 0.0_f64;
        for _ in 0..MAX_ENCLOSING_WALLS {
            let Some(wall) = self.nearest_wall(direction, limit) else { break };
            range = range.max(wall.a.length()).max(wall.b.length());
            if direction.y < 0.0 && wall.b.y >= 0.0 {
                return limit.min(range + 4.0 * MARGIN);
            }
            direction = wall.b;
        }
        limit
    }
}

impl LineOfSight<'_, '_> {
    /// The nearest wall within `limit` that covers this direction and those just counter-clockwise of it. It
    /// is relative to the eye, and runs counter-clockwise.
    fn nearest_wall(&self, direction: DVec2, limit: f64) -> Option<Segment> {
        let ray = Segment::new(DVec2::ZERO, normalize_or_zero(direction) * limit);
        let mut nearest = None;
        let mut max_time = 1.0;
        self.occluders.along(&SweptAabb::new(self.eye, ray.b, DVec2::ZERO), 1.0, &mut |part| {
            for_each_wall(part, self.eye, ray.b, &mut |wall| {
                if let Some(wall) = as_seen_from(self.eye, &wall)
                    && wall.a.perp_dot(direction) >= 0.0
                    && direction.perp_dot(wall.b) > 0.0
                    && ray.fraction_to(&wall) < max_time
                {
                    max_time = ray.fraction_to(&wall);
                    nearest = Some(wall);
                }
            });
            max_time
        });
        nearest
    }
}

/// The wall relative to the eye, running counter-clockwise. `None` if its line passes so near to the eye that
/// the eye may be meant to lie on it.
fn as_seen_from(eye: DVec2, wall: &Segment) -> Option<Segment> {
    let wall = wall.translated(-eye);
    let wall = if wall.a.perp_dot(wall.b) > 0.0 { wall } else { wall.reversed() };
    (wall.normal().dot(wall.a) > 4.0 * MARGIN).then_some(wall)
}

/// Visits segments that lie in the part, among them those that a ray from `eye` by `shift` is likely to
/// cross.
fn for_each_wall(part: &PlacedPart, eye: DVec2, shift: DVec2, visit: &mut dyn FnMut(Segment)) {
    match part.kind {
        PartKind::Area | PartKind::Line => {
            part.for_each_edge_near_segment(eye, shift, 0.0, &mut |_, edge| visit(edge))
        }
        PartKind::Round => {
            let axis = part.edge(0);
            let across = normalize_or_zero(shift).perp() * part.radius;
            visit(axis);
            visit(Segment::new(axis.a - across, axis.a + across));
            visit(Segment::new(axis.b - across, axis.b + across));
        }
    }
}

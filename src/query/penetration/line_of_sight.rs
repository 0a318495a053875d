//! An optional constraint on the search: the move must not take a chosen point of the mover through a wall.
//!
//! The translations that break the constraint are the shadows that the walls cast from that point. The shadow
//! of a straight wall is convex, so the walk can jump across it as across any other blocked region. Without
//! that, it would test and refuse the free points behind a wall one by one.

use std::cell::Cell;

use super::blocked_region::BlockedRegion;
use super::budget::{self, Budget};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Segment, SweptAabb, fast_max, fast_min, normalize_or_zero};
use crate::query::ray::raycast_parts;
use crate::shape::{PartKind, Parts, PlacedPart};

/// `silhouette` follows an outline for at most so many vertices each way.
const MAX_SILHOUETTE_STEPS: usize = 32;
/// `silhouette` stops at a vertex that is almost at a right angle to the ray, so its wall stays finite.
const MAX_SILHOUETTE_SLOPE: f64 = 100.0;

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
}

impl ShadowSource for LineOfSight<'_, '_> {
    fn find_shadow(&self, shift: DVec2, margin: f64, budget: &Budget) -> Option<BlockedRegion> {
        // The deepest shadow lets the walk jump farthest.
        let mut deepest = None;
        let mut depth = margin;
        // Tells whether the wall hides `shift` itself.
        let mut offer = |wall: Option<Segment>| {
            budget.spend(budget::STEP);
            let Some(shadow) = wall.map(|wall| BlockedRegion::shadow_of(&wall)) else { return false };
            let own_depth = shadow.depth(shift);
            if own_depth > depth {
                (deepest, depth) = (Some(shadow), own_depth);
            }
            own_depth > 0.0
        };
        self.occluders.along(&SweptAabb::new(self.eye, shift, DVec2::ZERO), 1.0, &mut |part| {
            budget.spend(3 * budget::STEP);
            let mut crossed = None;
            for_each_wall(part, self.eye, shift, &mut |index, wall| {
                if offer(as_seen_from(self.eye, &wall)) {
                    crossed = Some(index);
                }
            });
            if let Some(vertex) = crossed {
                offer(silhouette(part, vertex, self.eye, shift, margin, budget));
            }
            1.0
        });
        self.has_refused.set(self.has_refused.get() || deepest.is_some());
        deepest
    }
}

/// The wall relative to the eye, running counter-clockwise. `None` if its line passes so near to the eye that
/// the eye may be meant to lie on it.
fn as_seen_from(eye: DVec2, wall: &Segment) -> Option<Segment> {
    let wall = wall.translated(-eye);
    let wall = if wall.a.perp_dot(wall.b) > 0.0 { wall } else { wall.reversed() };
    (wall.normal().dot(wall.a) > 4.0 * MARGIN).then_some(wall)
}

/// One wide wall that stands in for the stretch of outline round the vertex `first`. The edges of a traced
/// outline are short, and each alone casts only a thin shadow.
///
/// The outline is followed both ways while it stays between the eye and the end of `shift`. That stretch is
/// unbroken, so it blocks every ray between its two outermost vertices. The wall spans those rays behind the
/// stretch, at a right angle to `shift`. It is relative to the eye, and runs counter-clockwise.
fn silhouette(
    part: &PlacedPart,
    first: usize,
    eye: DVec2,
    shift: DVec2,
    margin: f64,
    budget: &Budget,
) -> Option<Segment> {
    let forward = normalize_or_zero(shift);
    let between = 4.0 * MARGIN..shift.length() - 2.0 * margin;
    let (mut min_slope, mut max_slope, mut wall_distance) = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
    for is_backwards in [false, true] {
        let (mut index, mut farthest) = (first, wall_distance);
        for _ in 0..MAX_SILHOUETTE_STEPS {
            budget.spend(2);
            let point = part.point(index) - eye;
            let distance = forward.dot(point);
            let slope = forward.perp_dot(point) / distance;
            if !between.contains(&distance) || slope.abs() > MAX_SILHOUETTE_SLOPE {
                break;
            }
            farthest = fast_max(farthest, distance);
            if slope < min_slope || slope > max_slope {
                (min_slope, max_slope) = (fast_min(min_slope, slope), fast_max(max_slope, slope));
                wall_distance = farthest;
            }
            let vertex = &part.part.vertices[index];
            index = if is_backwards { vertex.previous } else { vertex.next } as usize;
        }
    }
    let end = |slope: f64| (forward + forward.perp() * slope) * wall_distance;
    (min_slope + MARGIN < max_slope).then(|| Segment::new(end(min_slope), end(max_slope)))
}

/// Visits segments that lie in the part, among them those that a ray from `eye` by `shift` is likely to
/// cross. Each comes with the index of a vertex near it.
fn for_each_wall(part: &PlacedPart, eye: DVec2, shift: DVec2, visit: &mut dyn FnMut(usize, Segment)) {
    match part.kind {
        PartKind::Area | PartKind::Line => part.for_each_edge_near_segment(eye, shift, 0.0, visit),
        PartKind::Round => {
            let axis = part.edge(0);
            let across = normalize_or_zero(shift).perp() * part.radius;
            visit(0, axis);
            visit(0, Segment::new(axis.a - across, axis.a + across));
            visit(0, Segment::new(axis.b - across, axis.b + across));
        }
    }
}

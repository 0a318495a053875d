//! The query dispatcher. For each query on two parts, it tries a closed form if their kinds have one, and
//! falls back on the general path where there is none or the closed form cannot decide.

use super::closed_form::circle::Circle;
use super::closed_form::{Penetration, Verdict, boxes, convex, outline};
use super::general::ray::PartRayHit;
use super::general::{self, nearest, overlap};
use super::impact::{HitCallback, SweepHit};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Radii, Segment};
use crate::shape::PlacedPart;

/// The convex closed forms visit every edge. With more vertices than this in the two parts together, the
/// general path is faster, as it uses their edge indexes.
const MAX_CONVEX_VERTICES: usize = 24;

/// Which closed forms apply to a pair of parts. A box is an axis-aligned rectangle.
#[derive(Clone, Copy)]
enum PairKind {
    Circles,
    CircleAndBox,
    BoxAndCircle,
    Boxes,
    Convex,
    General,
}

fn classify(a: &PlacedPart, b: &PlacedPart) -> PairKind {
    if a.is_circle() && b.is_circle() {
        PairKind::Circles
    } else if a.is_circle() && b.is_box {
        PairKind::CircleAndBox
    } else if a.is_box && b.is_circle() {
        PairKind::BoxAndCircle
    } else if a.is_box && b.is_box {
        PairKind::Boxes
    } else if a.is_convex() && b.is_convex() {
        PairKind::Convex
    } else {
        PairKind::General
    }
}

/// Reduces two circles, or a circle and a box in either order, to two circles. The box becomes its nearest
/// point to the circle, with a radius of 0.
fn as_circles(a: &PlacedPart, b: &PlacedPart) -> (Circle, Circle) {
    let (circle, other) = if a.is_box { (Circle::of_part(b), a) } else { (Circle::of_part(a), b) };
    (circle, if other.is_box { circle.nearest_point_of(&other.bounds) } else { Circle::of_part(other) })
}

fn have_few_vertices(a: &PlacedPart, b: &PlacedPart) -> bool {
    a.len() + b.len() <= MAX_CONVEX_VERTICES
}

/// Whether the floating-point filters in `outline` apply. They read the stored vertices, which have no inset.
fn can_filter(part: &PlacedPart) -> bool {
    outline::is_small_outline(part.part) && part.inset == 0.0
}

/// Whether the interiors of the two parts overlap. Exact.
pub(crate) fn overlaps(a: &PlacedPart, b: &PlacedPart) -> bool {
    if !a.bounds.touches(&b.bounds) {
        return false;
    }
    let answer = match classify(a, b) {
        PairKind::Circles | PairKind::CircleAndBox | PairKind::BoxAndCircle => {
            let (a, b) = as_circles(a, b);
            Some(a.overlaps(&b))
        }
        _ if b.is_box => Some(overlaps_box(a, &b.bounds)),
        _ if a.is_box => Some(overlaps_box(b, &a.bounds)),
        _ if can_filter(a) && can_filter(b) && (a.kind.is_area() || b.kind.is_area()) => {
            outline::overlaps(a.part, &a.transform, b.part, &b.transform)
        }
        PairKind::Boxes | PairKind::Convex | PairKind::General => None,
    };
    answer.unwrap_or_else(|| overlap::parts_overlap(a, b))
}

/// Whether the part and the box do more than touch. The box may have no width or no height. Exact.
pub(crate) fn overlaps_box(part: &PlacedPart, bounds: &Aabb) -> bool {
    if part.is_box {
        return part.bounds.overlaps(bounds);
    }
    if part.kind.is_round() && are_apart_on_an_axis(&part.true_edge(0).bounds(), bounds, part.radius) {
        return false;
    }
    let answer =
        if can_filter(part) { outline::overlaps_box(part.part, &part.transform, bounds) } else { None };
    answer.unwrap_or_else(|| overlap::part_overlaps_box(part, bounds))
}

/// Whether the boxes are at least `gap` apart along x or y. This settles the common case of a capsule that
/// stands on a box.
fn are_apart_on_an_axis(a: &Aabb, b: &Aabb, gap: f64) -> bool {
    // Rounding could make `low + gap <= high` wrongly true, so all three arrangements of it must hold. The
    // one that computes the smallest of the three numbers is precise enough to show any shortfall.
    let has_gap = |low: DVec2, high: DVec2| {
        ((low + gap).cmple(high) & (high - gap).cmpge(low) & (high - low).cmpge(DVec2::splat(gap))).any()
    };
    has_gap(a.max, b.min) || has_gap(b.max, a.min)
}

/// The distance between two parts that do not overlap, which is exactly 0 if they touch. It may be `None` if
/// it is over `max_gap`.
pub(super) fn gap(a: &PlacedPart, b: &PlacedPart, max_gap: f64) -> Option<f64> {
    let answer = match classify(a, b) {
        PairKind::Circles | PairKind::CircleAndBox | PairKind::BoxAndCircle => {
            let (a, b) = as_circles(a, b);
            Some(a.gap(&b))
        }
        PairKind::Boxes => Some(a.bounds.gap(&b.bounds)),
        PairKind::Convex if have_few_vertices(a, b) => {
            convex::signed_penetration(a, b).map(|found| -found.depth).filter(|&gap| gap > MARGIN)
        }
        PairKind::Convex | PairKind::General => None,
    };
    answer.or_else(|| general_gap(a, b, max_gap))
}

fn general_gap(a: &PlacedPart, b: &PlacedPart, max_gap: f64) -> Option<f64> {
    let radii = Radii(a.radius, b.radius);
    let nearest = nearest::nearest_edges(a, b, max_gap + radii.sum())?;
    let touches = overlap::compare_gap(&nearest.edges[0], &nearest.edges[1], radii).is_le();
    Some(if touches { 0.0 } else { (nearest.distance - radii.sum()).abs() })
}

/// The shortest move of `a` out of `b`, which it must overlap. `None` if there is no closed form: the caller
/// then needs the search in the `penetration` module.
pub(crate) fn penetration(a: &PlacedPart, b: &PlacedPart) -> Option<Penetration> {
    match classify(a, b) {
        PairKind::Circles => Some(Circle::of_part(a).penetration(&Circle::of_part(b))),
        PairKind::CircleAndBox => Some(Circle::of_part(a).penetration_of_box(&b.bounds)),
        PairKind::BoxAndCircle => {
            let reversed = Circle::of_part(b).penetration_of_box(&a.bounds);
            Some(Penetration { normal: -reversed.normal, ..reversed })
        }
        PairKind::Boxes => Some(boxes::penetration(&a.bounds, &b.bounds)),
        PairKind::Convex => convex::signed_penetration(a, b),
        PairKind::General => None,
    }
}

/// Sweeps `moving` against `fixed`, and reports the hits up to `max_time` in no order. Returns `max_time` as
/// the callback last set it. The hits are true impacts only if the parts do not overlap at the start.
pub(crate) fn sweep_hits(
    moving: &PlacedPart,
    motion: DVec2,
    fixed: &PlacedPart,
    mut max_time: f64,
    on_hit: HitCallback,
) -> f64 {
    let initial_max_time = max_time;
    let skin = moving.inset + fixed.inset;
    let mut report = |hit: &mut SweepHit| {
        if hit.impact.time <= max_time {
            hit.impact.part = fixed.index;
            hit.own_part = moving.index;
            max_time = on_hit(hit);
        }
        max_time
    };
    let is_decided = match classify(moving, fixed) {
        PairKind::Circles => {
            Circle::of_part(moving).sweep_hits(motion, &Circle::of_part(fixed), &mut |hit| {
                hit.skin = skin;
                report(hit)
            });
            true
        }
        PairKind::Boxes => {
            boxes::sweep_hits(&moving.bounds, motion, &fixed.bounds, skin, initial_max_time, &mut report);
            true
        }
        PairKind::CircleAndBox | PairKind::BoxAndCircle | PairKind::Convex
            if have_few_vertices(moving, fixed) =>
        {
            match convex::sweep(moving, motion, fixed) {
                Verdict::Hit(mut hit) => {
                    report(&mut hit);
                    true
                }
                Verdict::Miss => true,
                Verdict::Undecided => false,
            }
        }
        PairKind::CircleAndBox | PairKind::BoxAndCircle | PairKind::Convex | PairKind::General => false,
    };
    if !is_decided {
        general::sweep::sweep_hits(moving, motion, fixed, &mut report);
    }
    max_time
}

/// Where the ray first reaches the part. Touching its boundary counts.
pub(super) fn raycast(part: &PlacedPart, ray: &Segment) -> Option<PartRayHit> {
    let verdict = if part.is_circle() {
        Circle::of_part(part).raycast(ray)
    } else if part.is_box {
        boxes::raycast(&part.bounds, ray)
    } else {
        Verdict::Undecided
    };
    match verdict {
        Verdict::Hit(hit) => Some(hit),
        Verdict::Miss => None,
        Verdict::Undecided => general::ray::raycast(part, ray),
    }
}

#[cfg(test)]
mod tests;

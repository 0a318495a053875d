//! The one place that chooses between a closed form and the general path, for each question about two parts.

use super::closed::circle::Circle;
use super::closed::{Penetration, boxes, convex, outline};
use super::general::ray::Reached;
use super::general::{self, nearest, overlap};
use super::impact::{HitCallback, SweepHit};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Radii, Segment};
use crate::shape::{PartKind, PlacedPart};

/// A closed form walks every edge, so beyond this many in all the general path's index does better.
const MOST_WALKED: usize = 24;

/// What a pair of parts comes to.
#[derive(Clone, Copy)]
enum Pair {
    Circles,
    CircleAndBox,
    BoxAndCircle,
    Boxes,
    Convex,
    General,
}

fn circle(part: &PlacedPart) -> Circle {
    Circle { centre: part.point(0), radius: part.radius }
}

fn classify(a: &PlacedPart, b: &PlacedPart) -> Pair {
    match (a.len() == 1, a.is_box, b.len() == 1, b.is_box) {
        (true, _, true, _) => Pair::Circles,
        (true, _, _, true) => Pair::CircleAndBox,
        (_, true, true, _) => Pair::BoxAndCircle,
        (_, true, _, true) => Pair::Boxes,
        _ if a.is_convex() && b.is_convex() => Pair::Convex,
        _ => Pair::General,
    }
}

/// For two circles, or a circle and a box in either order: a circle, and what of the other is nearest to it.
fn circles(a: &PlacedPart, b: &PlacedPart) -> [Circle; 2] {
    let (round, other) = if a.is_box { (circle(b), a) } else { (circle(a), b) };
    [round, if other.is_box { round.nearest_of(&other.bounds) } else { circle(other) }]
}

fn are_few(a: &PlacedPart, b: &PlacedPart) -> bool {
    a.len() + b.len() <= MOST_WALKED
}

/// The filters read a part's own points, which know nothing of an inset.
fn can_filter(part: &PlacedPart) -> bool {
    outline::is_plain_outline(part.part) && part.inset == 0.0
}

/// Exact.
pub(crate) fn overlaps(a: &PlacedPart, b: &PlacedPart) -> bool {
    if !a.bounds.touches(&b.bounds) {
        return false;
    }
    let sure = match classify(a, b) {
        Pair::Circles | Pair::CircleAndBox | Pair::BoxAndCircle => {
            let [a, b] = &circles(a, b);
            Some(a.overlaps(b))
        }
        _ if b.is_box => Some(overlaps_box(a, &b.bounds)),
        _ if a.is_box => Some(overlaps_box(b, &a.bounds)),
        _ if can_filter(a) && can_filter(b) && (a.kind == PartKind::Area || b.kind == PartKind::Area) => {
            outline::overlaps([a.part, b.part], [&a.transform, &b.transform])
        }
        Pair::Boxes | Pair::Convex | Pair::General => None,
    };
    sure.unwrap_or_else(|| overlap::parts_overlap(a, b))
}

/// Whether the part has a point strictly inside the box, which may be flat. Exact.
pub(crate) fn overlaps_box(part: &PlacedPart, bounds: &Aabb) -> bool {
    if part.is_box {
        return part.bounds.overlaps(bounds);
    }
    if part.kind == PartKind::Round && is_beside(&part.true_edge(0).bounds(), part.radius, bounds) {
        return false;
    }
    let sure =
        if can_filter(part) { outline::overlaps_box(part.part, &part.transform, bounds) } else { None };
    sure.unwrap_or_else(|| overlap::part_overlaps_box(part, bounds))
}

/// Whether a side of the box is at least `radius` from the spine's box, as under a capsule that stands on it.
fn is_beside(spine: &Aabb, radius: f64, bounds: &Aabb) -> bool {
    // Exact, as rounding cannot hide a shortfall from the sum that has the smallest of the three as its
    // result.
    let has_room = |low: DVec2, high: DVec2| {
        ((low + radius).cmple(high) & (high - radius).cmpge(low) & (high - low).cmpge(DVec2::splat(radius)))
            .any()
    };
    has_room(spine.max, bounds.min) || has_room(bounds.max, spine.min)
}

/// The gap between two parts that do not hit: exactly 0 on a touch. It may be `None` if it is over `within`.
pub(super) fn gap(a: &PlacedPart, b: &PlacedPart, within: f64) -> Option<f64> {
    let sure = match classify(a, b) {
        Pair::Circles | Pair::CircleAndBox | Pair::BoxAndCircle => {
            let [a, b] = &circles(a, b);
            Some(a.gap(b))
        }
        Pair::Boxes => Some(a.bounds.gap(&b.bounds)),
        Pair::Convex if are_few(a, b) => {
            convex::separation(a, b).map(|way| -way.depth).filter(|&gap| gap > MARGIN)
        }
        Pair::Convex | Pair::General => None,
    };
    sure.or_else(|| general_gap(a, b, within))
}

fn general_gap(a: &PlacedPart, b: &PlacedPart, within: f64) -> Option<f64> {
    let radii = Radii(a.radius, b.radius);
    let nearest = nearest::nearest_edges(a, b, within + radii.sum())?;
    let touches = overlap::compare_gap(&nearest.edges[0], &nearest.edges[1], radii).is_le();
    Some(if touches { 0.0 } else { (nearest.distance - radii.sum()).abs() })
}

/// For two parts that hit, where there is a closed form. The general path is the search in `penetration`.
pub(crate) fn penetration(a: &PlacedPart, b: &PlacedPart) -> Option<Penetration> {
    match classify(a, b) {
        Pair::Circles => Some(circle(a).penetration(&circle(b))),
        Pair::CircleAndBox | Pair::BoxAndCircle => {
            let (round, other, sign) = if a.is_box { (b, a, -1.0) } else { (a, b, 1.0) };
            let way = circle(round).penetration_of_box(&other.bounds);
            Some(Penetration { normal: way.normal * sign, ..way })
        }
        Pair::Boxes => Some(boxes::penetration(&a.bounds, &b.bounds)),
        Pair::Convex => convex::separation(a, b),
        Pair::General => None,
    }
}

/// Reports the strikes up to the time `max_time`, in no order, and gives the latest time that is still of
/// interest. They are impacts if the parts did not overlap before.
pub(crate) fn sweep_hits(
    moving: &PlacedPart,
    motion: DVec2,
    still: &PlacedPart,
    mut max_time: f64,
    on_hit: HitCallback,
) -> f64 {
    let (latest, skin) = (max_time, moving.inset + still.inset);
    let mut report = |sweep_hit: &mut SweepHit| {
        if sweep_hit.impact.time <= max_time {
            (sweep_hit.impact.part, sweep_hit.own_part) = (still.index, moving.index);
            max_time = on_hit(sweep_hit);
        }
        max_time
    };
    let is_sure = match classify(moving, still) {
        Pair::Circles => {
            circle(moving).sweep_hits(motion, &circle(still), &mut |sweep_hit| {
                sweep_hit.skin = skin;
                report(sweep_hit)
            });
            true
        }
        Pair::Boxes => {
            boxes::sweep_hits(&moving.bounds, motion, &still.bounds, skin, latest, &mut report);
            true
        }
        Pair::CircleAndBox | Pair::BoxAndCircle | Pair::Convex if are_few(moving, still) => {
            convex::sweep_hit(moving, motion, still)
                .as_mut()
                .map(|sweep_hit| sweep_hit.as_mut().map(&mut report))
                .is_some()
        }
        Pair::CircleAndBox | Pair::BoxAndCircle | Pair::Convex | Pair::General => false,
    };
    if !is_sure {
        general::sweep::sweep_hits(moving, motion, still, &mut report);
    }
    max_time
}

/// Where the ray first reaches the part, if only at its boundary.
pub(super) fn reach(part: &PlacedPart, ray: &Segment) -> Option<Reached> {
    let sure = match (part.len(), part.is_box) {
        (1, _) => circle(part).reach(ray),
        (_, true) => boxes::reach(&part.bounds, ray),
        _ => None,
    };
    sure.unwrap_or_else(|| general::ray::reach(part, ray))
}

#[cfg(test)]
mod tests;

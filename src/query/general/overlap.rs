//! Whether the interiors of two parts overlap. Exact, with no tolerance.
//!
//! The method is edge intersection followed by a point-in-polygon test. Interiors overlap where two edges
//! cross, where two touching corners open into each other, or where a whole ring lies in the other part.

use std::cmp::Ordering;

use super::intersections::{Intersection, any_intersection};
use super::point::{Location, enclosed_vertex, locate};
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Radii, Segment, compare_distance};
use crate::shape::{PartKind, PlacedPart};

/// Whether the part and the box share a point, if only on their boundaries. The box may have no area.
pub(in crate::query) fn part_touches_box(part: &PlacedPart, bounds: &Aabb) -> bool {
    let radii = Radii(part.radius, 0.0);
    let touches = |edge: Segment| {
        bounds.contains(edge.a) || sides_of(bounds).iter().any(|side| compare_gap(&edge, side, radii).is_le())
    };
    part.edges_near(&bounds.inflated(part.radius)).any(|index| touches(part.edge(index)))
        || locate(part, bounds.min) == Location::Inside
}

pub(in crate::query) fn parts_overlap(a: &PlacedPart, b: &PlacedPart) -> bool {
    // Kinds are ordered as area, line, round, which halves the cases.
    let (a, b) = if a.kind <= b.kind { (a, b) } else { (b, a) };
    let outlines_intersect = match (a.kind, b.kind) {
        (_, PartKind::Round) => {
            let axis = b.edge(0);
            let radii = Radii(a.radius, b.radius);
            let near = axis.bounds().inflated(radii.sum() + MARGIN);
            a.edges_near(&near)
                .map(|index| a.edge(index))
                .any(|edge| edge.bounds().touches(&near) && compare_gap(&edge, &axis, radii).is_lt())
        }
        (PartKind::Line, PartKind::Line) => polylines_intersect(a, b),
        (PartKind::Area, PartKind::Line) => any_intersection(a, b, &mut |found| match found {
            Intersection::Cross(..) => true,
            Intersection::Touch(area, line) => area.is_entered_by(line),
        }),
        (PartKind::Area, PartKind::Area) => any_intersection(a, b, &mut |found| match found {
            Intersection::Cross(..) => true,
            Intersection::Touch(first, second) => first.shares_inside_with(second),
        }),
        (PartKind::Line, PartKind::Area) | (PartKind::Round, PartKind::Area | PartKind::Line) => {
            unreachable!("the parts were ordered by kind")
        }
    };
    outlines_intersect || enclosed_vertex(a, b).is_some()
}

/// Whether the part and the box do more than touch. The box may have no area.
pub(in crate::query) fn part_overlaps_box(part: &PlacedPart, bounds: &Aabb) -> bool {
    if !part.bounds.overlaps(bounds) {
        return false;
    }
    if part.kind.is_round() {
        let axis = part.edge(0);
        let radii = Radii(part.radius, 0.0);
        return bounds.contains(axis.a)
            || sides_of(bounds).iter().any(|side| compare_gap(side, &axis, radii).is_lt());
    }
    // A box that no edge enters is wholly inside the part or wholly outside.
    part.edges_near(bounds).any(|index| enters_box(&part.edge(index), bounds))
        || (part.kind.is_area() && locate(part, bounds.centre()) == Location::Inside)
}

#[inline]
fn enters_box(edge: &Segment, bounds: &Aabb) -> bool {
    if !edge.bounds().overlaps(bounds) {
        return false;
    }
    // The two corners farthest from the edge's line must lie on either side of it.
    let Aabb { min, max } = *bounds;
    let (first, second) = if (edge.a.x < edge.b.x) == (edge.a.y < edge.b.y) {
        (DVec2::new(min.x, max.y), DVec2::new(max.x, min.y))
    } else {
        (min, max)
    };
    edge.side(first).opposes(edge.side(second))
}

fn sides_of(bounds: &Aabb) -> [Segment; 4] {
    let [a, b, c, d] = bounds.corners();
    [Segment::new(a, b), Segment::new(b, c), Segment::new(c, d), Segment::new(d, a)]
}

/// Compares the distance between two segments with the sum of the radii. Exact.
pub(in crate::query) fn compare_gap(a: &Segment, b: &Segment, radii: Radii) -> Ordering {
    if b.is_point() {
        return compare_distance(b.a, a, radii);
    }
    if a.crosses(b) {
        return 0.0_f64.total_cmp(&radii.sum());
    }
    [(a.a, b), (a.b, b), (b.a, a), (b.b, a)].iter().fold(Ordering::Greater, |least, &(point, segment)| {
        least.min(compare_distance(point, segment, radii))
    })
}

/// Whether two polylines share a stretch, or a point that is an end of neither.
fn polylines_intersect(a: &PlacedPart, b: &PlacedPart) -> bool {
    let ends = [a.ends(), b.ends()];
    let ends = ends.as_flattened();
    any_intersection(a, b, &mut |found| match found {
        Intersection::Cross(first, second) => {
            !ends.iter().any(|&end| first.contains(end) && second.contains(end))
        }
        Intersection::Touch(first, second) => !ends.contains(&first.at) || first.shares_a_ray_with(second),
    })
}

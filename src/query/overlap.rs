//! Whether two shapes hit: whether their insides overlap. Exact, with no tolerance.
//!
//! Concave outlines are tested as they are. Insides overlap where two edges cross, where two touching
//! corners open into each other, or where a whole ring lies within the other shape.

use std::cmp::Ordering;

use super::box_filter::surely_overlaps_box;
use super::meetings::{Meeting, any_meeting, any_part_pair};
use super::point::{Location, enclosed_vertex, locate};
use crate::geometry::{Aabb, Corner, Radii, Segment, compare_distance};
use crate::limits::{SLACK, check_points};
use crate::shape::{Kind, Placed, PlacedPart};
use crate::{DVec2, Error};

#[inline(never)]
pub(crate) fn overlaps(a: &Placed, b: &Placed) -> bool {
    if b.is_box {
        overlaps_box(a, &b.bounds())
    } else if a.is_box {
        overlaps_box(b, &a.bounds())
    } else {
        any_part_pair(a, b, &mut parts_overlap)
    }
}

/// Whether the shape has a point strictly inside the box.
#[inline(never)]
pub(crate) fn overlaps_box(shape: &Placed, bounds: &Aabb) -> bool {
    if shape.is_box {
        return shape.bounds().overlaps(bounds);
    }
    surely_overlaps_box(shape, bounds).unwrap_or_else(|| exactly_overlaps_box(shape, bounds))
}

#[inline(never)]
fn exactly_overlaps_box(shape: &Placed, bounds: &Aabb) -> bool {
    shape.parts_near(bounds).any(|part| part_overlaps_box(&part, bounds))
}

/// Whether the shape and the box share a point, if only on their boundaries. The box may be flat.
pub(crate) fn touches_box(shape: &Placed, bounds: &Aabb) -> bool {
    shape.parts_near(bounds).any(|part| {
        let radii = Radii(part.radius, 0.0);
        let touches = |edge: Segment| {
            bounds.holds(edge.a)
                || sides_of(bounds).iter().any(|side| compare_gap(&edge, side, radii).is_le())
        };
        part.edges_near(&bounds.grown(part.radius)).any(|index| touches(part.edge(index)))
            || locate(&part, bounds.min) == Location::Inside
    })
}

#[inline(never)]
pub(super) fn parts_overlap(a: &PlacedPart, b: &PlacedPart) -> bool {
    let (a, b) = if a.kind <= b.kind { (a, b) } else { (b, a) };
    if b.is_box() {
        return part_overlaps_box(a, &b.bounds);
    }
    if a.is_box() {
        return part_overlaps_box(b, &a.bounds);
    }
    let outlines_decide = match (a.kind, b.kind) {
        (_, Kind::Round) => {
            let (spine, radii) = (b.edge(0), Radii(a.radius, b.radius));
            let near = spine.bounds().grown(radii.sum() + SLACK);
            a.edges_near(&near)
                .map(|index| a.edge(index))
                .any(|edge| edge.bounds().touches(&near) && compare_gap(&edge, &spine, radii).is_lt())
        }
        (Kind::Line, _) => lines_meet(a, b),
        _ => any_meeting(a, b, &mut |meeting| match meeting {
            Meeting::Cross(..) => true,
            Meeting::Touch(area, line) if b.kind == Kind::Line => area.is_entered_by(&line),
            Meeting::Touch(first, second) => first.shares_inside_with(&second),
        }),
    };
    outlines_decide || enclosed_vertex(a, b).is_some()
}

/// Upright rects are most obstacles, so they have a path of their own.
#[inline(never)]
fn part_overlaps_box(part: &PlacedPart, bounds: &Aabb) -> bool {
    if !part.bounds.overlaps(bounds) {
        return false;
    }
    if part.kind == Kind::Round {
        let (spine, radii) = (part.edge(0), Radii(part.radius, 0.0));
        return bounds.holds(spine.a)
            || sides_of(bounds).iter().any(|side| compare_gap(side, &spine, radii).is_lt());
    }
    // With no edge in it, the box is all inside or all outside.
    part.edges_near(bounds).any(|index| enters_box(&part.edge(index), bounds))
        || (part.kind == Kind::Area && locate(part, bounds.centre()) == Location::Inside)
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

#[inline(never)]
fn sides_of(bounds: &Aabb) -> [Segment; 4] {
    let Aabb { min, max } = *bounds;
    let (right, left) = (DVec2::new(max.x, min.y), DVec2::new(min.x, max.y));
    [Segment::new(min, right), Segment::new(right, max), Segment::new(max, left), Segment::new(left, min)]
}

/// The distance between two segments, against the sum of the radii. Exact.
#[inline(never)]
pub(super) fn compare_gap(a: &Segment, b: &Segment, radii: Radii) -> Ordering {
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

/// Whether two polylines share a point that is an end of neither.
fn lines_meet(a: &PlacedPart, b: &PlacedPart) -> bool {
    let ends = [a.point(0), a.point(a.len() - 1), b.point(0), b.point(b.len() - 1)];
    any_meeting(a, b, &mut |meeting| match meeting {
        Meeting::Cross(first, second) => !ends.iter().any(|&end| first.holds(end) && second.holds(end)),
        Meeting::Touch(first, second) => !ends.contains(&first.at) || run_together(&first, &second),
    })
}

pub(super) fn run_together(a: &Corner, b: &Corner) -> bool {
    a.rays().iter().any(|ray| b.runs_towards(ray))
}

/// Where the segments `ab` and `cd` properly cross. Touching and running together give `None`.
pub fn segment_intersection(a: DVec2, b: DVec2, c: DVec2, d: DVec2) -> Result<Option<DVec2>, Error> {
    check_points(&[a, b, c, d])?;
    let (first, second) = (Segment::new(a, b), Segment::new(c, d));
    Ok(first.crosses(&second).then(|| first.crossing(&second)))
}

/// Whether an edge of the ring `corners` properly crosses an edge of the ring `area` placed at `position`.
///
/// It tests edges only, as hand-written code does: containment and touching are false.
pub fn line_judge(corners: &[DVec2], position: DVec2, area: &[DVec2]) -> Result<bool, Error> {
    check_points(corners)?;
    check_points(&[position])?;
    check_points(area)?;
    let edge = |ring: &[DVec2], index: usize, offset: DVec2| {
        Segment::new(ring[index] + offset, ring[(index + 1) % ring.len()] + offset)
    };
    let obstacle = corners.iter().fold(Aabb::EMPTY, |bounds, &corner| bounds.union(&Aabb::at(corner)));
    Ok((0..area.len())
        .map(|index| edge(area, index, position))
        .filter(|outline| outline.bounds().touches(&obstacle))
        .any(|outline| (0..corners.len()).any(|index| edge(corners, index, DVec2::ZERO).crosses(&outline))))
}

//! Finds where two outlines intersect. Each edge of the smaller outline is looked up in the edge index of the
//! larger, and each pair of edges is classified by exact orientation tests.

use crate::DVec2;
use crate::geometry::{Corner, Segment, Side};
use crate::shape::PlacedPart;

/// In each variant, the first value belongs to the first part.
pub(in crate::query) enum Intersection<'a> {
    /// Two edges pass through each other.
    Cross(&'a Segment, &'a Segment),
    /// A vertex of one outline lies on the other outline.
    Touch(&'a Corner, &'a Corner),
}

impl Intersection<'_> {
    fn swapped(self) -> Self {
        match self {
            Self::Cross(first, second) => Self::Cross(second, first),
            Self::Touch(first, second) => Self::Touch(second, first),
        }
    }
}

/// Whether any intersection of the two outlines passes the test. Radii are ignored.
pub(in crate::query) fn any_intersection(
    a: &PlacedPart,
    b: &PlacedPart,
    test: &mut dyn FnMut(Intersection) -> bool,
) -> bool {
    let is_swapped = a.len() > b.len();
    let (small, large) = if is_swapped { (b, a) } else { (a, b) };
    let mut passes = |found: Intersection| test(if is_swapped { found.swapped() } else { found });
    for i in small.edges_near(&large.bounds) {
        let edge = small.edge(i);
        let bounds = edge.bounds();
        if !bounds.touches(&large.bounds) {
            continue;
        }
        for j in large.edges_near(&bounds) {
            let other = large.edge(j);
            if !other.bounds().touches(&bounds) {
                continue;
            }
            let (other_start_side, other_end_side) = (edge.side(other.a), edge.side(other.b));
            if other_start_side == other_end_side && other_start_side != Side::On {
                continue;
            }
            let start_side = other.side(edge.a);
            if other_start_side.opposes(other_end_side) && start_side.opposes(other.side(edge.b)) {
                if passes(Intersection::Cross(&edge, &other)) {
                    return true;
                }
                continue;
            }
            let mut touch_passes =
                |at: DVec2| passes(Intersection::Touch(&corner_at(small, i, at), &corner_at(large, j, at)));
            let is_found = if edge.a == other.a {
                touch_passes(edge.a)
            } else {
                (start_side == Side::On && contains_before_end(&other, edge.a) && touch_passes(edge.a))
                    || (other_start_side == Side::On
                        && contains_before_end(&edge, other.a)
                        && touch_passes(other.a))
            };
            if is_found {
                return true;
            }
        }
    }
    false
}

/// A touch at the end of an edge is reported once, by the next edge, which starts there.
fn contains_before_end(edge: &Segment, point: DVec2) -> bool {
    point != edge.b && edge.contains(point)
}

/// The corner at the start of an edge, or a straight corner at a point in the middle of the edge.
fn corner_at(part: &PlacedPart, edge_index: usize, at: DVec2) -> Corner {
    let corner = part.corner(edge_index);
    if corner.at == at { corner } else { Corner { previous: corner.at, at, next: corner.next } }
}

//! Finds the places where two outlines meet.

use crate::DVec2;
use crate::geometry::{Corner, Segment, Side};
use crate::shape::PlacedPart;

/// The first of each pair belongs to the first part.
pub(in crate::query) enum Meeting<'a> {
    /// Two edges pass through each other.
    Cross(&'a Segment, &'a Segment),
    /// A vertex of one lies on the other.
    Touch(&'a Corner, &'a Corner),
}

/// Stops, with true, at the first meeting that passes the test. Radii are left aside.
pub(in crate::query) fn any_meeting(
    a: &PlacedPart,
    b: &PlacedPart,
    test: &mut dyn FnMut(Meeting) -> bool,
) -> bool {
    // The larger part is looked up and the smaller one walked.
    let swapped = a.len() > b.len();
    let (few, many) = if swapped { (b, a) } else { (a, b) };
    for i in few.edges_near(&many.bounds) {
        let edge = few.edge(i);
        let bounds = edge.bounds();
        if !bounds.touches(&many.bounds) {
            continue;
        }
        for j in many.edges_near(&bounds) {
            let other = many.edge(j);
            if !other.bounds().touches(&bounds) {
                continue;
            }
            let (other_start, other_end) = (edge.side(other.a), edge.side(other.b));
            if other_start == other_end && other_start != Side::On {
                continue;
            }
            let start = other.side(edge.a);
            if other_start.opposes(other_end) && start.opposes(other.side(edge.b)) {
                if test(if swapped { Meeting::Cross(&other, &edge) } else { Meeting::Cross(&edge, &other) }) {
                    return true;
                }
                continue;
            }
            for &(side, touching, touched) in &[(start, &edge, &other), (other_start, &other, &edge)] {
                // A touch at an edge's end is left to the edge that starts there.
                let (at, is_shared) = (touching.a, edge.a == other.a);
                if is_shared || (side == Side::On && at != touched.b && touched.contains(at)) {
                    let (own, other) = (corner_at(few, i, at), corner_at(many, j, at));
                    if test(if swapped { Meeting::Touch(&other, &own) } else { Meeting::Touch(&own, &other) })
                    {
                        return true;
                    }
                }
                if is_shared {
                    break;
                }
            }
        }
    }
    false
}

/// At the start of an edge, or in its middle.
fn corner_at(part: &PlacedPart, index: usize, at: DVec2) -> Corner {
    let mut corner = part.corner(index);
    if corner.at != at {
        (corner.previous, corner.at) = (corner.at, at);
    }
    corner
}

//! Finds the places where two outlines meet.

use crate::geometry::{Corner, Segment, Side};
use crate::shape::PlacedPart;

/// The first of each pair belongs to the first part.
pub(in crate::query) enum Meeting {
    /// Two edges pass through each other.
    Cross(Segment, Segment),
    /// A vertex of one lies on the other.
    Touch(Corner, Corner),
}

/// Stops, with true, at the first meeting that passes the test. Radii are left aside.
pub(in crate::query) fn any_meeting(
    a: &PlacedPart,
    b: &PlacedPart,
    test: &mut dyn FnMut(Meeting) -> bool,
) -> bool {
    any_meeting_counted(a, b, &mut 0, test)
}

/// The same, adding the number of edges that it looks at to `work`.
pub(in crate::query) fn any_meeting_counted(
    a: &PlacedPart,
    b: &PlacedPart,
    work: &mut usize,
    test: &mut dyn FnMut(Meeting) -> bool,
) -> bool {
    // The larger part is looked up and the smaller one walked.
    let swapped = a.len() > b.len();
    let (few, many) = if swapped { (b, a) } else { (a, b) };
    let mut report = |meeting| {
        test(match meeting {
            Meeting::Cross(first, second) if swapped => Meeting::Cross(second, first),
            Meeting::Touch(first, second) if swapped => Meeting::Touch(second, first),
            meeting => meeting,
        })
    };
    for i in few.edges_near(&many.bounds) {
        *work += 1;
        let edge = few.edge(i);
        let bounds = edge.bounds();
        if !bounds.touches(&many.bounds) {
            continue;
        }
        for j in many.edges_near(&bounds) {
            *work += 1;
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
                if report(Meeting::Cross(edge, other)) {
                    return true;
                }
            } else if edge.a == other.a {
                if report(Meeting::Touch(few.corner(i), many.corner(j))) {
                    return true;
                }
            // A touch at an edge's end is left to the edge that starts there.
            } else if (start == Side::On
                && edge.a != other.b
                && other.bounds().holds(edge.a)
                && report(Meeting::Touch(few.corner(i), Corner::on(&other, edge.a))))
                || (other_start == Side::On
                    && other.a != edge.b
                    && bounds.holds(other.a)
                    && report(Meeting::Touch(Corner::on(&edge, other.a), many.corner(j))))
            {
                return true;
            }
        }
    }
    false
}

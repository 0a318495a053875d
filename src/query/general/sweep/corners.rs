//! Two vertices meet head on: do the shapes then overlap, or only brush past?

use crate::DVec2;
use crate::geometry::{Corner, Segment, Side, against, turn};
use crate::query::general::overlap::run_together;
use crate::shape::Kind;

/// The normals that the impact could be said to have: none if it is no impact, and two if it is corner on.
pub(super) fn normals(
    moving: &Corner,
    heading: &Segment,
    still: &Corner,
    still_kind: Kind,
) -> [Option<DVec2>; 2] {
    if still_kind == Kind::Area && still.is_reflex() {
        into_hollow(still, heading)
    } else {
        match across_dividing_lines(moving, heading, still) {
            Some(normals) => normals,
            // One lies in the crook of a polyline. If it is the mover's, the pass the other way round sees
            // it.
            None if still_kind == Kind::Line => {
                let wall = if still.is_reflex() { *still } else { still.outside() };
                if wall.is_entered_by(moving) { [None; 2] } else { into_hollow(&wall, heading) }
            }
            None => [None; 2],
        }
    }
}

/// Corrects those normals for two polylines, which need not cross to hit: any shared point will do that is an
/// end of neither. `are_ends` tells whether each corner is where its polyline ends, if only by passing there.
pub(super) fn between_lines(
    moving: &Corner,
    heading: &Segment,
    still: &Corner,
    are_ends: [bool; 2],
    normals: [Option<DVec2>; 2],
) -> [Option<DVec2>; 2] {
    let back = heading.reversed();
    let shares_a_point = ((!are_ends[0] || moving.runs_towards(&back))
        && (!are_ends[1] || still.runs_towards(heading)))
        || run_together(moving, still);
    let will_cross = |own: DVec2, theirs: DVec2| {
        let (own, theirs) = (Segment::new(moving.at, own), Segment::new(still.at, theirs));
        let side = turn(&own, heading);
        side != Side::On && turn(&theirs, heading) == side && turn(&own, &theirs) == side
    };
    let crosses_still = |own: DVec2| will_cross(own, still.next) || will_cross(own, still.previous);
    // Dividing lines mislead where the two may lie across each other already.
    let passes_an_end = (are_ends[0] && !moving.is_end()) || (are_ends[1] && !still.is_end());
    if shares_a_point || (passes_an_end && (crosses_still(moving.next) || crosses_still(moving.previous))) {
        [normals[0].or(Some(against(heading.direction()))), normals[1]]
    } else if passes_an_end {
        [None; 2]
    } else {
        normals
    }
}

fn into_hollow(hollow: &Corner, heading: &Segment) -> [Option<DVec2>; 2] {
    if !hollow.opens_towards(heading) {
        return [None; 2];
    }
    let walls = [Segment::new(hollow.previous, hollow.at), Segment::new(hollow.at, hollow.next)];
    let [first, second] = walls.map(|wall| (turn(&wall, heading) == Side::Left).then(|| wall.normal()));
    [first.or(second), first.and(second)]
}

/// It is an impact if the motion crosses every line that divides the two corners. `None` if no line does.
fn across_dividing_lines(moving: &Corner, heading: &Segment, still: &Corner) -> Option<[Option<DVec2>; 2]> {
    let ([a, b], [c, d]) = (still.rays(), moving.rays().map(|ray| ray.reversed()));
    let rays = [a, b, c, d];
    let mut normals = [None; 2];
    for way in 0..8 {
        let line = if way % 2 == 0 { rays[way / 2] } else { rays[way / 2].reversed() };
        if line.is_point() || rays.iter().any(|ray| turn(&line, ray) == Side::Right) {
            continue;
        }
        if turn(&line, heading) != Side::Left {
            return Some([None; 2]);
        }
        let normal = line.normal();
        match normals[0] {
            None => normals[0] = Some(normal),
            Some(first) if normal.distance_squared(first) > 1e-18 => normals[1] = Some(normal),
            Some(_) => {}
        }
    }
    normals[0].map(|_| normals)
}

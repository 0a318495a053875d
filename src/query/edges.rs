//! The two edge tests that need no shape, for games that test edges by hand today.

use crate::geometry::{Aabb, Segment};
use crate::limits::check_points;
use crate::{DVec2, Error};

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
    [corners, &[position], area].iter().try_for_each(|points| check_points(points))?;
    let obstacle = corners.iter().fold(Aabb::EMPTY, |bounds, &corner| bounds.union(&Aabb::at(corner)));
    Ok(any_edge(area, position, &|outline| {
        outline.bounds().touches(&obstacle) && any_edge(corners, DVec2::ZERO, &|edge| edge.crosses(outline))
    }))
}

fn any_edge(ring: &[DVec2], offset: DVec2, test: &dyn Fn(&Segment) -> bool) -> bool {
    let Some(mut start) = ring.last() else { return false };
    ring.iter().any(|end| test(&Segment::new(*std::mem::replace(&mut start, end), *end).translated(offset)))
}

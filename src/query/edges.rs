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

//! Two segment intersection tests that take plain points, for games that test edges without a world.

use crate::geometry::{Aabb, Segment};
use crate::limits::check_points;
use crate::{DVec2, Error};

/// Where the segments `ab` and `cd` properly cross. Segments that only touch, or are collinear, give `None`.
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
    let bounds = Aabb::of_points(corners);
    Ok(ring_edges(area)
        .map(|edge| edge.translated(position))
        .filter(|area_edge| area_edge.bounds().touches(&bounds))
        .any(|area_edge| ring_edges(corners).any(|edge| edge.crosses(&area_edge))))
}

fn ring_edges(ring: &[DVec2]) -> impl Iterator<Item = Segment> {
    (0..ring.len()).map(|index| Segment::new(ring[index], ring[(index + 1) % ring.len()]))
}

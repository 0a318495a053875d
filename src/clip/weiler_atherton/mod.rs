//! The fast path for the commonest cuts: one polygon, and one simple ring or straight line that only crosses
//! it.
//!
//! The method is Weiler and Atherton's. Where the cutter runs through the polygon it makes a chord, and each
//! piece is traced along chords and the polygon's own edges in turn. That needs general position. So each
//! function gives `None` if a point of one outline is near the other, and the library then does the work.
//!
//! A polygon may touch itself only as the part of a shape may: a hole that touches the outline, or another
//! hole, must be one ring with it.

use super::grid::Grid;
use super::input::is_near;
use super::restore::CLEARANCE;
use super::ring::{self, Polygon, Ring};
use crate::DVec2;
use crate::geometry::{Aabb, Segment, sorted_indices};
use crate::memory::{Fallible, TryGrow, try_collect, try_extend_from_slice};

/// Every pair of edges may be tested, and holes are matched to outlines by search, so larger inputs are left
/// to the library.
const MAX_EDGE_PAIRS: usize = 16_384;
const MAX_CROSSINGS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Inside,
    Outside,
    Both,
}

/// A point where the cutter crosses an edge of the polygon.
#[derive(Clone, Copy)]
struct RingCrossing {
    point: DVec2,
    /// Whether the cutter enters the polygon here.
    enters: bool,
    ring: usize,
    /// An edge has the index of the point at which it ends.
    edge: usize,
    cutter_edge: usize,
}

/// What a polygon has inside or outside a counter-clockwise ring that is well clear of touching itself.
/// `bounds` is the polygon's box.
pub(super) fn clip_by_ring(
    polygon: &[Ring],
    bounds: &Aabb,
    cutter: &Ring,
    keep: Keep,
) -> Fallible<Option<Vec<Polygon>>> {
    debug_assert!(keep != Keep::Both);
    let cut = ChordCut::new(polygon, bounds, cutter, keep);
    let Some(crossings) = cut.find_crossings(bounds, ring::edges(cutter).enumerate())? else {
        return Ok(None);
    };
    let is_clear = |crossing: &RingCrossing| {
        cut.may_split(
            &edge_of(cutter, crossing.cutter_edge),
            crossing.point,
            cutter,
            Some(crossing.cutter_edge),
        )
    };
    if crossings.iter().all(is_clear) { cut.pieces(crossings) } else { Ok(None) }
}

/// The pieces into which a segment cuts a polygon, whose box is `bounds`.
pub(super) fn slice_by_segment(
    polygon: &[Ring],
    bounds: &Aabb,
    segment: Segment,
) -> Fallible<Option<Vec<Polygon>>> {
    let cutter = &[segment.a, segment.b];
    let cut = ChordCut::new(polygon, bounds, cutter, Keep::Both);
    let Some(mut crossings) = cut.find_crossings(bounds, std::iter::once((1, segment)))? else {
        return Ok(None);
    };
    // An end that lies inside the polygon makes no chord.
    crossings.pop_if(|last| last.enters);
    if crossings.first().is_some_and(|first| !first.enters) {
        crossings.remove(0);
    }
    cut.pieces(crossings)
}

struct ChordCut<'a> {
    polygon: &'a [Ring],
    cutter: &'a [DVec2],
    keep: Keep,
    cutter_bounds: Aabb,
    /// A point that is this near to an edge is not in general position.
    margin: f64,
}

impl<'a> ChordCut<'a> {
    fn new(polygon: &'a [Ring], bounds: &Aabb, cutter: &'a [DVec2], keep: Keep) -> Self {
        let cutter_bounds = Aabb::of_points(cutter);
        // The grid is the one that the library would round to. A very long cutter has a larger error still.
        let rounding = Grid::covering(bounds).step().max(cutter_bounds.magnitude() * f64::EPSILON);
        Self { polygon, cutter, keep, cutter_bounds, margin: CLEARANCE * rounding }
    }

    /// The crossings in order along the cutter.
    fn find_crossings(
        &self,
        bounds: &Aabb,
        cutter_edges: impl Iterator<Item = (usize, Segment)>,
    ) -> Fallible<Option<Vec<RingCrossing>>> {
        if ring::point_count(self.polygon).saturating_mul(self.cutter.len()) > MAX_EDGE_PAIRS {
            return Ok(None);
        }
        let margin = self.margin;
        let (polygon_reach, cutter_reach) = (bounds.inflated(margin), self.cutter_bounds.inflated(margin));
        let mut cutters = Vec::new();
        cutters.try_grow(self.cutter.len())?;
        for (index, edge) in cutter_edges.filter(|(_, edge)| box_touches(edge, &polygon_reach)) {
            cutters.push((index, edge, edge.bounds().inflated(margin)));
        }

        let mut crossings: Vec<RingCrossing> = Vec::new();
        for (ring, points) in self.polygon.iter().enumerate() {
            for (index, edge) in ring::edges(points).enumerate() {
                if !box_touches(&edge, &cutter_reach) {
                    continue;
                }
                for (cutter_edge, cutter, reach) in &cutters {
                    if !box_touches(&edge, reach) || is_beside(&edge, cutter, margin) {
                        continue;
                    }
                    // The start of each edge is tested as the end of the one before, but a segment has none
                    // before it.
                    if is_near(edge.b, cutter, margin)
                        || is_near(cutter.a, &edge, margin)
                        || is_near(cutter.b, &edge, margin)
                    {
                        return Ok(None);
                    }
                    if !edge.crosses(cutter) {
                        continue;
                    }
                    let point = edge.crossing(cutter);
                    let may_split = |(other, points): (usize, &Ring)| {
                        self.may_split(&edge, point, points, (other == ring).then_some(index))
                    };
                    if crossings.len() == MAX_CROSSINGS || !self.polygon.iter().enumerate().all(may_split) {
                        return Ok(None);
                    }
                    let enters = edge.direction().perp_dot(cutter.direction()) > 0.0;
                    let place = crossings.partition_point(|other| {
                        other.cutter_edge < *cutter_edge
                            || (other.cutter_edge == *cutter_edge
                                && (point - other.point).dot(cutter.direction()) > 0.0)
                    });
                    crossings.try_grow(1)?;
                    crossings.insert(
                        place,
                        RingCrossing { point, enters, ring, edge: index, cutter_edge: *cutter_edge },
                    );
                }
            }
        }
        // Two crossings that rounding has put in the wrong order show as two entries or two exits in a row.
        let alternates = crossings.windows(2).all(|pair| pair[0].enters != pair[1].enters);
        Ok(alternates.then_some(crossings))
    }

    /// Whether an edge can be split at a rounded point without coming to touch or cross a ring. `own_index`
    /// is its index if it is one of that ring's edges. No other edge moves, so no other needs this test.
    fn may_split(&self, edge: &Segment, point: DVec2, ring: &[DVec2], own_index: Option<usize>) -> bool {
        let reach = edge.bounds().inflated(self.margin);
        ring::edges(ring).enumerate().all(|(index, other)| {
            !box_touches(&other, &reach)
                || Some(index) == own_index
                || !(is_near(point, &other, self.margin)
                    || (other.b != edge.a && other.b != edge.b && is_near(other.b, edge, self.margin)))
        })
    }

    fn pieces(&self, mut crossings: Vec<RingCrossing>) -> Fallible<Option<Vec<Polygon>>> {
        if crossings.first().is_some_and(|first| !first.enters) {
            let first = crossings.remove(0);
            crossings.push(first);
        }
        // Each chord now runs from a crossing with an even index to the next.
        debug_assert!(crossings.len().is_multiple_of(2));
        let Some(mut rings) = self.trace(&crossings)? else { return Ok(None) };
        for (index, ring) in self.polygon.iter().enumerate() {
            let is_kept = || {
                self.keep == Keep::Both || ring::contains(self.cutter, ring[0]) == (self.keep == Keep::Inside)
            };
            if crossings.iter().all(|crossing| crossing.ring != index) && is_kept() {
                rings.try_push(try_collect(ring.iter().copied())?)?;
            }
        }
        let is_in_polygon =
            |point| self.polygon.iter().filter(|ring| ring::contains(ring, point)).count() % 2 == 1;
        if crossings.is_empty() && self.keep != Keep::Both && is_in_polygon(self.cutter[0]) {
            let mut ring = try_collect(self.cutter.iter().copied())?;
            if self.keep == Keep::Outside {
                ring.reverse();
            }
            rings.try_push(ring)?;
        }

        group_holes(rings)
    }

    /// The rings that have a chord. `None` if one runs along both sides of a chord, which is then a slit that
    /// parts nothing.
    fn trace(&self, crossings: &[RingCrossing]) -> Fallible<Option<Vec<Ring>>> {
        let following = self.following_on_ring(crossings)?;
        // For each crossing, the index of the ring that follows a chord from it.
        let mut traced_by: [Option<u8>; MAX_CROSSINGS] = [None; MAX_CROSSINGS];
        let mut rings = Vec::new();
        for (start, crossing) in crossings.iter().enumerate() {
            // A chord that is followed from its entry has the inside of the cutter on its left.
            let side = if crossing.enters { Keep::Inside } else { Keep::Outside };
            if traced_by[start].is_some() || (self.keep != side && self.keep != Keep::Both) {
                continue;
            }
            let mut ring = Ring::new();
            ring.try_grow(self.polygon[crossing.ring].len() + self.cutter.len())?;
            let mut from = start;
            while traced_by[from].is_none() {
                let to = from ^ 1;
                traced_by[from] = Some(rings.len() as u8);
                if traced_by[to] == traced_by[from] {
                    return Ok(None);
                }
                let chord_start = ring.len();
                let (entry, exit) = (&crossings[from & !1], &crossings[from | 1]);
                let is_ahead =
                    (exit.point - entry.point).dot(edge_of(self.cutter, entry.cutter_edge).direction()) > 0.0;
                ring.try_push(entry.point)?;
                append_between(&mut ring, self.cutter, entry.cutter_edge, exit.cutter_edge, is_ahead)?;
                ring.try_push(exit.point)?;
                if to < from {
                    ring[chord_start..].reverse();
                }
                let (next, is_ahead) = following[to];
                append_between(
                    &mut ring,
                    &self.polygon[crossings[to].ring],
                    crossings[to].edge,
                    crossings[next].edge,
                    is_ahead,
                )?;
                from = next;
            }
            rings.try_push(ring)?;
        }
        Ok(Some(rings))
    }

    /// For each crossing, the next one along its ring of the polygon, and whether that comes before the
    /// ring's end.
    fn following_on_ring(&self, crossings: &[RingCrossing]) -> Fallible<Vec<(usize, bool)>> {
        let order = sorted_indices(crossings.len(), &|a, b| {
            let (a, b) = (&crossings[a], &crossings[b]);
            let direction = edge_of(&self.polygon[a.ring], a.edge).direction();
            (a.ring, a.edge)
                .cmp(&(b.ring, b.edge))
                .then_with(|| a.point.dot(direction).total_cmp(&b.point.dot(direction)))
        })?;
        let mut following = Vec::new();
        following.try_resize(crossings.len(), (0, false))?;
        for on_ring in order.chunk_by(|&a, &b| crossings[a as usize].ring == crossings[b as usize].ring) {
            for (place, &index) in on_ring.iter().enumerate() {
                following[index as usize] =
                    (on_ring[(place + 1) % on_ring.len()] as usize, place + 1 < on_ring.len());
            }
        }
        Ok(following)
    }
}

/// Whether the edge's box touches `bounds`. It is quicker than making that box.
#[inline]
fn box_touches(&Segment { a, b }: &Segment, Aabb { min, max }: &Aabb) -> bool {
    (a.x >= min.x || b.x >= min.x)
        && (a.x <= max.x || b.x <= max.x)
        && (a.y >= min.y || b.y >= min.y)
        && (a.y <= max.y || b.y <= max.y)
}

/// Whether all of an edge is on one side of the cutter's line, and surely farther from it than `margin`.
#[inline]
fn is_beside(edge: &Segment, cutter: &Segment, margin: f64) -> bool {
    let direction = cutter.direction();
    let (start, end) = (direction.perp_dot(edge.a - cutter.a), direction.perp_dot(edge.b - cutter.a));
    let limit = margin * direction.abs().element_sum();
    (start > limit && end > limit) || (start < -limit && end < -limit)
}

fn edge_of(ring: &[DVec2], index: usize) -> Segment {
    Segment::new(ring[(index + ring.len() - 1) % ring.len()], ring[index])
}

/// Appends the points of a ring that lie between crossings on the edges `from` and `to`. If those are one
/// edge, that is no point when the second crossing `is_ahead` of the first, and every point otherwise.
fn append_between(traced: &mut Ring, ring: &[DVec2], from: usize, to: usize, is_ahead: bool) -> Fallible {
    if from < to || (from == to && is_ahead) {
        return try_extend_from_slice(traced, &ring[from..to]);
    }
    try_extend_from_slice(traced, &ring[from..])?;
    try_extend_from_slice(traced, &ring[..to])
}

/// Puts each hole with the outline round it. `None` unless each hole is in exactly one.
fn group_holes(rings: Vec<Ring>) -> Fallible<Option<Vec<Polygon>>> {
    let mut polygons = Vec::new();
    let mut holes = Vec::new();
    for ring in rings {
        if ring::ring_area(&ring) > 0.0 {
            polygons.try_push(try_collect([ring])?)?;
        } else {
            holes.try_push(ring)?;
        }
    }
    for hole in holes {
        let mut owners = polygons.iter_mut().filter(|polygon| ring::contains(&polygon[0], hole[0]));
        let (Some(owner), None) = (owners.next(), owners.next()) else { return Ok(None) };
        owner.try_push(hole)?;
    }
    Ok(Some(polygons))
}

#[cfg(test)]
mod tests;

//! The fast path for the commonest cuts: one polygon, and one simple ring or straight line that only crosses
//! it.
//!
//! The method is Weiler and Atherton's. Where the cutter runs through the polygon it makes a chord, and each
//! piece is traced along chords and the polygon's own edges in turn. That needs general position. So each
//! function gives `None` if a point of one outline is near the other, and the library then does the work.

use super::grid::Grid;
use super::input::{IndexedEdges, is_near};
use super::restore::{CLEARANCE, has_clearance};
use super::ring::{self, Polygon, Ring};
use crate::DVec2;
use crate::geometry::{Aabb, Segment, sorted_indices};
use crate::memory::{Fallible, TryGrow, try_collect};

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

/// What a polygon has inside or outside a simple, counter-clockwise ring.
pub(super) fn clip_by_ring(polygon: &[Ring], cutter: &Ring, keep: Keep) -> Fallible<Option<Vec<Polygon>>> {
    debug_assert!(keep != Keep::Both);
    let cut = ChordCut { polygon, cutter, keep, grid: Grid::covering(&ring::bounds(polygon)) };
    let Some(crossings) = cut.find_crossings(ring::edges(cutter).enumerate())? else { return Ok(None) };
    cut.pieces(crossings)
}

/// The pieces into which a segment cuts a polygon.
pub(super) fn slice_by_segment(polygon: &[Ring], segment: Segment) -> Fallible<Option<Vec<Polygon>>> {
    let cutter = &[segment.a, segment.b];
    let cut = ChordCut { polygon, cutter, keep: Keep::Both, grid: Grid::covering(&ring::bounds(polygon)) };
    let Some(mut crossings) = cut.find_crossings(std::iter::once((1, segment)))? else { return Ok(None) };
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
    /// The grid that the library would round to. It sets how near is too near.
    grid: Grid,
}

impl ChordCut<'_> {
    /// The crossings in order along the cutter.
    fn find_crossings(
        &self,
        cutter_edges: impl Iterator<Item = (usize, Segment)>,
    ) -> Fallible<Option<Vec<RingCrossing>>> {
        if self.polygon.iter().map(Vec::len).sum::<usize>().saturating_mul(self.cutter.len()) > MAX_EDGE_PAIRS
        {
            return Ok(None);
        }
        let margin = CLEARANCE * self.grid.step();
        let cutter_bounds = Aabb::of_points(self.cutter).inflated(margin);
        let mut near_edges = Vec::new();
        let mut near_bounds = Aabb::EMPTY;
        for (ring, points) in self.polygon.iter().enumerate() {
            near_edges.try_grow(points.len())?;
            for (index, edge) in ring::edges(points).enumerate() {
                let bounds = edge.bounds();
                if bounds.touches(&cutter_bounds) {
                    near_edges.push((bounds, edge, ring, index));
                    near_bounds = near_bounds.union(&bounds);
                }
            }
        }

        let mut crossings: Vec<RingCrossing> = Vec::new();
        for (cutter_edge, cutter) in cutter_edges {
            let cutter_bounds = cutter.bounds().inflated(margin);
            if !cutter_bounds.touches(&near_bounds) {
                continue;
            }
            let first = crossings.len();
            for &(bounds, ref edge, ring, index) in &near_edges {
                if !bounds.touches(&cutter_bounds) {
                    continue;
                }
                // The start of each edge is tested as the end of the one before, but a segment has none
                // before it.
                if is_near(edge.b, &cutter, margin)
                    || is_near(cutter.a, edge, margin)
                    || is_near(cutter.b, edge, margin)
                {
                    return Ok(None);
                }
                if edge.crosses(&cutter) {
                    let point = edge.crossing(&cutter);
                    let enters = edge.direction().perp_dot(cutter.direction()) > 0.0;
                    let earlier = crossings[first..]
                        .partition_point(|other| (point - other.point).dot(cutter.direction()) > 0.0);
                    crossings.try_grow(1)?;
                    crossings.insert(
                        first + earlier,
                        RingCrossing { point, enters, ring, edge: index, cutter_edge },
                    );
                }
            }
            if crossings.len() > MAX_CROSSINGS {
                return Ok(None);
            }
        }
        // Two crossings that rounding has put in the wrong order show as two entries or two exits in a row.
        let alternates = crossings.windows(2).all(|pair| pair[0].enters != pair[1].enters);
        Ok(alternates.then_some(crossings))
    }

    fn pieces(&self, mut crossings: Vec<RingCrossing>) -> Fallible<Option<Vec<Polygon>>> {
        if crossings.first().is_some_and(|first| !first.enters) {
            let first = crossings.remove(0);
            crossings.push(first);
        }
        // Each chord now runs from a crossing with an even index to the next.
        debug_assert!(crossings.len().is_multiple_of(2));
        let mut rings = self.trace(&crossings)?;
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

        let Some(polygons) = group_holes(rings)? else { return Ok(None) };
        for polygon in &polygons {
            if !has_clearance(
                &IndexedEdges::new(ring::all_edges(polygon)?, &Aabb::of_points(&polygon[0]))?,
                &self.grid,
            ) {
                return Ok(None);
            }
        }
        Ok(Some(polygons))
    }

    /// The rings that have a chord.
    fn trace(&self, crossings: &[RingCrossing]) -> Fallible<Vec<Ring>> {
        let following = self.following_on_ring(crossings)?;
        let mut is_traced = [false; MAX_CROSSINGS];
        let mut rings = Vec::new();
        for (start, crossing) in crossings.iter().enumerate() {
            // A chord that is followed from its entry has the inside of the cutter on its left.
            let side = if crossing.enters { Keep::Inside } else { Keep::Outside };
            if is_traced[start] || (self.keep != side && self.keep != Keep::Both) {
                continue;
            }
            let mut ring = Ring::new();
            ring.try_grow(self.polygon[crossing.ring].len() + self.cutter.len())?;
            let mut from = start;
            while !std::mem::replace(&mut is_traced[from], true) {
                let to = from ^ 1;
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
        Ok(rings)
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

fn edge_of(ring: &[DVec2], index: usize) -> Segment {
    Segment::new(ring[(index + ring.len() - 1) % ring.len()], ring[index])
}

/// Appends the points of a ring that lie between crossings on the edges `from` and `to`. If those are one
/// edge, that is no point when the second crossing `is_ahead` of the first, and every point otherwise.
fn append_between(traced: &mut Ring, ring: &[DVec2], from: usize, to: usize, is_ahead: bool) -> Fallible {
    traced.try_grow(ring.len())?;
    if from < to || (from == to && is_ahead) {
        traced.extend_from_slice(&ring[from..to]);
    } else {
        traced.extend_from_slice(&ring[from..]);
        traced.extend_from_slice(&ring[..to]);
    }
    Ok(())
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
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::clip::{FillRule, Operation, area, boolean, fill, slice::slice_by_hairline};

    fn assert_same(found: &[Polygon], expected: &[Polygon], seed: u64) {
        assert_eq!(found.len(), expected.len(), "seed {seed}");
        for polygon in found {
            let is_same = |other: &Polygon| {
                let rest = boolean(polygon, Operation::Xor, other, FillRule::NonZero).unwrap();
                other.len() == polygon.len() && area(&rest.concat()) < 1e-6
            };
            assert!(expected.iter().any(is_same), "seed {seed}");
        }
    }

    #[test]
    fn the_fast_path_gives_what_the_library_gives() {
        let mut answered = 0;
        for seed in 0..3000 {
            let mut random = Rng::with_seed(seed);
            // On the grid of even seeds, most cases are not in general position.
            let mut coordinate =
                || if seed % 2 == 0 { f64::from(random.u8(0..10)) } else { random.f64() * 9.0 };
            let mut ring =
                |count| (0..count).map(|_| DVec2::new(coordinate(), coordinate())).collect::<Ring>();
            let holes = [ring(3), ring(3)].map(|ring| ring.iter().map(|&point| point * 0.4 + 2.5).collect());
            let subject = boolean(&[ring(7)], Operation::Difference, &holes, FillRule::NonZero).unwrap();
            let cutter = fill(&[ring(6)], FillRule::NonZero).unwrap();
            let line = ring(2);
            for polygon in &subject {
                for (keep, operation) in
                    [(Keep::Inside, Operation::Intersection), (Keep::Outside, Operation::Difference)]
                {
                    let Some(cutter) = cutter.first().filter(|cutter| cutter.len() == 1) else { continue };
                    if let Some(found) = clip_by_ring(polygon, &cutter[0], keep).unwrap() {
                        assert_same(
                            &found,
                            &boolean(polygon, operation, cutter, FillRule::NonZero).unwrap(),
                            seed,
                        );
                        answered += 1;
                    }
                }
                if let Some(found) = slice_by_segment(polygon, Segment::new(line[0], line[1])).unwrap() {
                    assert_same(&found, &slice_by_hairline(polygon, &line).unwrap(), seed);
                    answered += 1;
                }
            }
        }
        assert!(answered > 5000, "{answered}");
    }
}

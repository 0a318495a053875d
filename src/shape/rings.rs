//! Checks a polygon's rings and rebuilds them in the one form that queries rely on: the inside is on the
//! left of every edge, the outside on its right, and each corner's sector is wholly inside.
//!
//! A line sweeps over the points from left to right and keeps the edges that it cuts in order. Only
//! neighbours in that order can be the first to cross, so this takes n log n whatever the outline. Edges are
//! cut where a point touches them, and stretches that run both ways (slits, keyholes) cancel.

use std::cmp::Ordering;

use super::clean::{is_counter_clockwise, turning_points};
use super::sequence::{Run, Sequences};
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Segment, Side, left_to_right, side, sort_indices, sorted_indices};
use crate::{Cause, DVec2, EdgeId, Error};

struct Edge {
    /// From the end that the sweep meets first.
    span: Segment,
    /// 1 if the inside is on the left of `span`, else -1.
    weight: i32,
    /// The first of the user's edges that this one stands for.
    source: EdgeId,
    /// How many times the rings wind round the gap after this edge, in the sweep line's order.
    winding_after: i32,
    /// The piece that runs along this edge from the last point swept on it.
    piece: Option<usize>,
}

/// A stretch of true boundary between two neighbouring points.
struct Piece {
    weight: i32,
    start: DVec2,
    next: Option<usize>,
}

/// A piece as seen from the point being swept.
struct Ray {
    piece: usize,
    edge: usize,
    /// 1 if the boundary leaves the point along it, -1 if it arrives.
    leaving: i32,
}

struct Sweep<'a> {
    rings: &'a [&'a [DVec2]],
    edges: Vec<Edge>,
    pieces: Vec<Piece>,
    order: Sequences,
    active: Run,
    /// Kept until the end, because a crossing further on explains it better.
    miswound: Option<Cause>,
    /// All the edges at the point being swept, those that go on from it, and its pieces counter-clockwise.
    met: Vec<u32>,
    here: Vec<u32>,
    rays: Vec<Ray>,
}

/// The first ring is the outline, and the others are its holes.
pub(super) fn resolve(rings: &[&[DVec2]]) -> Result<Vec<Vec<DVec2>>, Error> {
    let edges = edges_of(rings);
    // Each edge's first end is at an even index, and its last at the next.
    let ends: Vec<DVec2> = edges.iter().flat_map(|edge| [edge.span.a, edge.span.b]).collect();
    let events = sorted_indices(ends.len(), &|a, b| left_to_right(ends[a], ends[b]))?;

    let order = Sequences::new(edges.len());
    let mut sweep = Sweep {
        rings,
        edges,
        pieces: vec![],
        order,
        active: None,
        miswound: None,
        met: vec![],
        here: vec![],
        rays: vec![],
    };
    for at_one_point in events.chunk_by(|&a, &b| ends[a as usize] == ends[b as usize]) {
        sweep.pass(ends[at_one_point[0] as usize], at_one_point)?;
    }
    match sweep.miswound {
        Some(error) => Err(error.into()),
        None if sweep.pieces.is_empty() => Err(Cause::NoArea.into()),
        None => Ok(follow(sweep.pieces)),
    }
}

fn edges_of(rings: &[&[DVec2]]) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (ring, points) in rings.iter().enumerate() {
        let turns = turning_points(points);
        if turns.is_empty() && ring == 0 {
            break;
        }
        let inside_is_left = !turns.is_empty() && is_counter_clockwise(points, &turns) == (ring == 0);
        for (place, &index) in turns.iter().enumerate() {
            let edge = Segment::new(points[index], points[turns[(place + 1) % turns.len()]]);
            let forwards = left_to_right(edge.a, edge.b).is_lt();
            edges.push(Edge {
                span: if forwards { edge } else { edge.reversed() },
                weight: if forwards == inside_is_left { 1 } else { -1 },
                source: EdgeId { ring, index },
                winding_after: 0,
                piece: None,
            });
        }
    }
    edges
}

impl Sweep<'_> {
    fn pass(&mut self, point: DVec2, events: &[u32]) -> Result<(), Error> {
        let edges = &self.edges;
        let [before, rest] =
            self.order.split(self.active, &|edge| edges[edge].span.side(point) == Side::Left);
        let [through, after] = self.order.split(rest, &|edge| edges[edge].span.side(point) == Side::On);
        let (previous, following) = (self.order.last(before), self.order.first(after));

        self.met.clear();
        self.rays.clear();
        self.order.drain(through, &mut self.met);
        let mut passing = None;
        for &edge in self.met.iter().rev() {
            // Edges that end here may have kept two that cross here from ever being neighbours.
            if self.edges[edge as usize].span.b != point {
                self.check_neighbours(passing.replace(edge as usize), Some(edge as usize))?;
            }
            if let Some(piece) = self.edges[edge as usize].piece.take() {
                self.rays.push(Ray { piece, edge: edge as usize, leaving: -self.pieces[piece].weight });
            }
        }

        let edges = &self.edges;
        self.met.extend(events.iter().filter(|&end| end % 2 == 0).map(|end| end / 2));
        self.here.clone_from(&self.met);
        self.here.retain(|&edge| edges[edge as usize].span.b != point);
        sort_indices(&mut self.here, &|a, b| match side(point, edges[a].span.b, edges[b].span.b) {
            Side::Left => Ordering::Less,
            Side::On => Ordering::Equal,
            Side::Right => Ordering::Greater,
        });
        self.open_pieces(point, previous.map_or(0, |edge| self.edges[edge].winding_after));
        self.link_pieces(point)?;

        let (first, last) = (self.here.first().map(|&e| e as usize), self.here.last().map(|&e| e as usize));
        self.check_neighbours(previous, first.or(following))?;
        self.check_neighbours(last, following)?;
        self.active = before;
        for &edge in &self.here {
            self.active = self.order.join(self.active, Some(edge));
        }
        self.active = self.order.join(self.active, after);
        Ok(())
    }

    /// Starts a piece along each direction in which edges go on from the point, unless they cancel.
    fn open_pieces(&mut self, point: DVec2, mut winding: i32) {
        let mut weight = 0;
        for place in 0..self.here.len() {
            let edge = self.here[place] as usize;
            weight += self.edges[edge].weight;
            winding += self.edges[edge].weight;
            self.edges[edge].winding_after = winding;
            let twin = self.here.get(place + 1).map(|&next| self.edges[next as usize].span.b);
            if weight == 0 || twin.is_some_and(|end| self.edges[edge].span.side(end) == Side::On) {
                continue;
            }
            if winding != 0 && winding != 1 && self.miswound.is_none() {
                self.miswound = Some(match self.edges[edge].source.ring {
                    0 => self.crossing(edge, edge, point),
                    ring => Cause::StrayHole(ring - 1),
                });
            }
            self.edges[edge].piece = Some(self.pieces.len());
            self.rays.push(Ray { piece: self.pieces.len(), edge, leaving: weight });
            self.pieces.push(Piece { weight, start: point, next: None });
            weight = 0;
        }
    }

    /// Round a point, the boundary must leave and arrive in turns. Between those two lies a sector of inside.
    fn link_pieces(&mut self, point: DVec2) -> Result<(), Error> {
        for (place, ray) in self.rays.iter().enumerate() {
            let following = &self.rays[(place + 1) % self.rays.len()];
            if ray.leaving != -following.leaving {
                return Err(self.crossing(ray.edge, following.edge, point).into());
            }
            if ray.leaving > 0 {
                self.pieces[ray.piece].start = point;
                self.pieces[following.piece].next = Some(ray.piece);
            }
        }
        Ok(())
    }

    fn check_neighbours(&self, a: Option<usize>, b: Option<usize>) -> Result<(), Error> {
        let (Some(a), Some(b)) = (a, b) else { return Ok(()) };
        let (first, second) = (&self.edges[a].span, &self.edges[b].span);
        if first.crosses(second) { Err(self.crossing(a, b, first.crossing(second)).into()) } else { Ok(()) }
    }

    fn crossing(&self, a: usize, b: usize, at: DVec2) -> Cause {
        // Where edges run together, one of them may stand for both sides of the fault.
        let b = if a == b {
            self.met.iter().map(|&edge| edge as usize).find(|&edge| edge != a).unwrap_or(b)
        } else {
            b
        };
        let (a, b) = (self.source_at(a, at), self.source_at(b, at));
        Cause::Crossing { edges: if (a.ring, a.index) <= (b.ring, b.index) { [a, b] } else { [b, a] }, at }
    }

    /// Of the user's collinear edges that were merged into this one, the one that reaches the place.
    fn source_at(&self, edge: usize, place: DVec2) -> EdgeId {
        let EdgeId { ring, index: first } = self.edges[edge].source;
        let points = self.rings[ring];
        let own = |index: usize| Segment::new(points[index], points[(index + 1) % points.len()]);
        let reaches =
            |&index: &usize| !own(index).is_point() && own(index).closest_to(place).distance(place) < SLACK;
        EdgeId { ring, index: (first..points.len()).chain(0..first).find(reaches).unwrap_or(first) }
    }
}

fn follow(mut pieces: Vec<Piece>) -> Vec<Vec<DVec2>> {
    let mut rings = Vec::new();
    for first in 0..pieces.len() {
        let (mut ring, mut piece) = (Vec::new(), first);
        while let Some(next) = pieces[piece].next.take() {
            ring.push(pieces[piece].start);
            piece = next;
        }
        if !ring.is_empty() {
            rings.push(turning_points(&ring).into_iter().map(|index| ring[index]).collect());
        }
    }
    rings
}

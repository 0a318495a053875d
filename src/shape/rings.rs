//! Checks a polygon's rings and rebuilds them in the one form that queries rely on: the inside is on the
//! left of every edge, the outside on its right, and each corner's sector is wholly inside.
//!
//! A line sweeps over the points from left to right and keeps the edges that it cuts in order. Only
//! neighbours in that order can be the first to cross, so this takes n log n whatever the outline. Edges are
//! cut where a point touches them, and stretches that run both ways (slits, keyholes) cancel.

use std::cmp::Ordering;

use super::clean::{is_counter_clockwise, turning_point, turning_points};
use super::part::{Vertex, link};
use super::sequence::{Run, Sequences};
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Segment, Side, left_to_right, side, sort_indices, sorted_indices};
use crate::memory::{Fallible, OutOfMemory, TryGrow};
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

#[derive(Default)]
struct Sweep<'a> {
    rings: &'a [Vec<DVec2>],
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
    /// Room for the points of one ring.
    ring: Vec<DVec2>,
}

/// The first ring is the outline, and the others are its holes.
pub(super) fn resolve(rings: &[Vec<DVec2>], vertices: &mut Vec<Vertex>) -> Result<(), Error> {
    Sweep { rings, ..Sweep::default() }.run(vertices)
}

impl Sweep<'_> {
    fn run(&mut self, vertices: &mut Vec<Vertex>) -> Result<(), Error> {
        self.list_edges()?;
        self.order.try_grow(self.edges.len())?;
        let events = sorted_indices(2 * self.edges.len(), &|a, b| left_to_right(self.end(a), self.end(b)))?;
        let mut rest = &events[..];
        while let Some(&first) = rest.first() {
            let point = self.end(first as usize);
            let count = rest.iter().take_while(|&&end| self.end(end as usize) == point).count();
            self.pass(point, &rest[..count])?;
            rest = &rest[count..];
        }
        match self.miswound {
            Some(error) => Err(error.into()),
            None if self.pieces.is_empty() => Err(Cause::NoArea.into()),
            None => Ok(self.follow(vertices)?),
        }
    }

    /// Each edge's first end has an even index, and its last the next.
    fn end(&self, index: usize) -> DVec2 {
        let span = &self.edges[index / 2].span;
        if index.is_multiple_of(2) { span.a } else { span.b }
    }

    fn list_edges(&mut self) -> Fallible {
        for (ring, points) in self.rings.iter().enumerate() {
            let turns = turning_points(points, &mut self.here)?;
            if turns.is_empty() && ring == 0 {
                break;
            }
            let inside_is_left = !turns.is_empty() && is_counter_clockwise(points, turns) == (ring == 0);
            for (turn, &index) in turns.iter().enumerate() {
                let edge =
                    Segment::new(turning_point(points, turns, turn), turning_point(points, turns, turn + 1));
                let forwards = left_to_right(edge.a, edge.b).is_lt();
                self.edges.try_push(Edge {
                    span: if forwards { edge } else { edge.reversed() },
                    weight: if forwards == inside_is_left { 1 } else { -1 },
                    source: EdgeId { ring, index: index as usize },
                    winding_after: 0,
                    piece: None,
                })?;
            }
        }
        Ok(())
    }

    /// Joins the pieces into rings.
    fn follow(&mut self, vertices: &mut Vec<Vertex>) -> Fallible {
        vertices.try_reserve_exact(self.pieces.len()).map_err(|_| OutOfMemory)?;
        for mut index in 0..self.pieces.len() {
            self.ring.clear();
            while let Some(piece) = self.pieces.get_mut(index)
                && let Some(next) = piece.next.take()
            {
                self.ring.try_push(piece.start)?;
                index = next;
            }
            let turns = turning_points(&self.ring, &mut self.here)?;
            link(vertices, turns.len(), &|turn| turning_point(&self.ring, turns, turn), true)?;
        }
        Ok(())
    }

    fn pass(&mut self, point: DVec2, events: &[u32]) -> Result<(), Error> {
        let edges = &self.edges;
        let [before, rest] =
            self.order.split(self.active, &|edge| edges[edge].span.side(point) == Side::Left);
        let [through, after] = self.order.split(rest, &|edge| edges[edge].span.side(point) == Side::On);
        let (previous, following) = (self.order.last(before), self.order.first(after));

        self.met.clear();
        self.rays.clear();
        self.order.drain(through, &mut self.met)?;
        let mut passing = None;
        for &edge in self.met.iter().rev() {
            // Edges that end here may have kept two that cross here from ever being neighbours.
            let edge = edge as usize;
            let own = &mut self.edges[edge];
            let (goes_on, piece) = (own.span.b != point, own.piece.take());
            if goes_on {
                self.check_neighbours(passing.replace(edge), Some(edge))?;
            }
            if let Some(piece) = piece {
                self.rays.try_push(Ray { piece, edge, leaving: -self.pieces[piece].weight })?;
            }
        }

        self.met.try_extend(events.iter().filter(|&end| end % 2 == 0).map(|end| end / 2))?;
        self.here.clear();
        for &edge in &self.met {
            if self.end(2 * edge as usize + 1) != point {
                self.here.try_push(edge)?;
            }
        }
        let edges = &self.edges;
        sort_indices(&mut self.here, &|a, b| match side(point, edges[a].span.b, edges[b].span.b) {
            Side::Left => Ordering::Less,
            Side::On => Ordering::Equal,
            Side::Right => Ordering::Greater,
        });
        self.open_pieces(point, previous.map_or(0, |edge| self.edges[edge].winding_after))?;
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
    fn open_pieces(&mut self, point: DVec2, mut winding: i32) -> Fallible {
        let mut weight = 0;
        for (place, &edge) in self.here.iter().enumerate() {
            let twin = self.here.get(place + 1).map(|&next| self.end(2 * next as usize + 1));
            let edge = edge as usize;
            let own = &mut self.edges[edge];
            weight += own.weight;
            winding += own.weight;
            own.winding_after = winding;
            if weight == 0 || twin.is_some_and(|end| own.span.side(end) == Side::On) {
                continue;
            }
            let (ring, piece) = (own.source.ring, self.pieces.len());
            own.piece = Some(piece);
            if winding != 0 && winding != 1 && self.miswound.is_none() {
                self.miswound = Some(match ring {
                    0 => self.crossing(edge, edge, point),
                    ring => Cause::StrayHole(ring - 1),
                });
            }
            self.rays.try_push(Ray { piece, edge, leaving: weight })?;
            self.pieces.try_push(Piece { weight, start: point, next: None })?;
            weight = 0;
        }
        Ok(())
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
        let points = &self.rings[ring];
        let mut index = first;
        for _ in points {
            let next = if index + 1 < points.len() { index + 1 } else { 0 };
            let own = Segment::new(points[index], points[next]);
            if !own.is_point() && own.closest_to(place).distance(place) < MARGIN {
                break;
            }
            index = next;
        }
        EdgeId { ring, index }
    }
}

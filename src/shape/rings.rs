//! Checks a polygon's rings and rebuilds them in the one form that queries rely on: the inside is on the
//! left of every edge, the outside on its right, and each corner's sector is wholly inside.
//!
//! The method is the Shamos-Hoey plane sweep. A line sweeps over the points from left to right and keeps the
//! edges that it cuts in order. Only neighbours in that order can be the first to cross, so this takes
//! O(n log n) for any outline. Edges are split into fragments where a point touches them, and fragments that
//! run both ways (slits, keyholes) cancel.

use std::cmp::Ordering;

use super::clean::{is_counter_clockwise, turning_point, turning_points};
use super::part::{Vertex, link};
use super::treap::{Treap, TreapNodes};
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Segment, Side, left_to_right, side, sorted_indices, try_sort_by};
use crate::memory::{Fallible, TryGrow, try_with_capacity};
use crate::{Cause, DVec2, EdgeId, Error};

struct SweepEdge {
    /// The edge, directed from the end that the sweep meets first.
    segment: Segment,
    /// 1 if the inside is on the left of `segment`, else -1.
    weight: i32,
    /// The first of the user's edges that this one stands for.
    source: EdgeId,
    /// The winding number of the gap after this edge, in the sweep line's order.
    winding_after: i32,
    /// The fragment that runs along this edge from the last event point on it.
    fragment: Option<usize>,
}

/// A stretch of true boundary between two neighbouring points.
struct Fragment {
    /// The sum of the weights of the edges that coincide along the fragment.
    weight: i32,
    start: DVec2,
    /// The fragment that follows this one in its ring.
    next: Option<usize>,
}

/// A fragment that starts or ends at the current event point.
struct IncidentFragment {
    fragment: usize,
    edge: usize,
    /// 1 if the boundary leaves the point along it, -1 if it arrives.
    leaving: i32,
}

#[derive(Default)]
struct PlaneSweep<'a> {
    rings: &'a [Vec<DVec2>],
    /// Whether every ring is known to have the inside on its left.
    is_oriented: bool,
    edges: Vec<SweepEdge>,
    fragments: Vec<Fragment>,
    /// The nodes of `active`, one for each edge.
    order: TreapNodes,
    /// The edges that the sweep line cuts, in order.
    active: Treap,
    /// The error for a winding number other than 0 or 1. It is reported last, because a crossing further on
    /// would explain the fault better.
    winding_error: Option<Cause>,
    /// All the edges at the current event point.
    edges_at_point: Vec<u32>,
    /// The edges that continue to the right of the current event point.
    continuing: Vec<u32>,
    /// The fragments at the current event point, counter-clockwise.
    incident: Vec<IncidentFragment>,
}

/// The linked vertices of a polygon whose first ring is its outline, and whose other rings are holes.
pub(super) fn normalize(rings: &[Vec<DVec2>]) -> Result<Vec<Vertex>, Error> {
    PlaneSweep { rings, ..PlaneSweep::default() }.run()
}

/// Like `normalize`, for any number of outlines and holes that each have the inside on their left.
pub(crate) fn normalize_oriented(rings: &[Vec<DVec2>]) -> Result<Vec<Vertex>, Error> {
    PlaneSweep { rings, is_oriented: true, ..PlaneSweep::default() }.run()
}

impl PlaneSweep<'_> {
    fn run(&mut self) -> Result<Vec<Vertex>, Error> {
        self.list_edges()?;
        self.order.try_grow(self.edges.len())?;
        let events = sorted_indices(2 * self.edges.len(), &|a, b| {
            left_to_right(self.event_point(a), self.event_point(b))
        })?;
        let mut rest = &events[..];
        while let Some(&first) = rest.first() {
            let point = self.event_point(first as usize);
            let count = rest.iter().take_while(|&&end| self.event_point(end as usize) == point).count();
            self.handle_point(point, &rest[..count])?;
            rest = &rest[count..];
        }
        match self.winding_error {
            Some(error) => Err(error.into()),
            None if self.fragments.is_empty() => Err(Cause::NoArea.into()),
            None => Ok(self.trace_rings()?),
        }
    }

    /// The point of an event. Event `2 * i` is the left end of edge `i`, and `2 * i + 1` is its right end.
    fn event_point(&self, index: usize) -> DVec2 {
        let segment = &self.edges[index / 2].segment;
        if index.is_multiple_of(2) { segment.a } else { segment.b }
    }

    fn list_edges(&mut self) -> Fallible {
        let mut scratch = Vec::new();
        for (ring, points) in self.rings.iter().enumerate() {
            let turns = turning_points(points, &mut scratch)?;
            // If the outline has no area, the error is to say so, and not that its holes lie outside it.
            if turns.is_empty() && ring == 0 && !self.is_oriented {
                break;
            }
            let inside_is_left =
                self.is_oriented || (!turns.is_empty() && is_counter_clockwise(points, turns) == (ring == 0));
            for (turn, &index) in turns.iter().enumerate() {
                let edge =
                    Segment::new(turning_point(points, turns, turn), turning_point(points, turns, turn + 1));
                let forwards = left_to_right(edge.a, edge.b).is_lt();
                self.edges.try_push(SweepEdge {
                    segment: if forwards { edge } else { edge.reversed() },
                    weight: if forwards == inside_is_left { 1 } else { -1 },
                    source: EdgeId { ring, index: index as usize },
                    winding_after: 0,
                    fragment: None,
                })?;
            }
        }
        Ok(())
    }

    /// Joins the fragments into rings.
    fn trace_rings(&mut self) -> Fallible<Vec<Vertex>> {
        let mut vertices = try_with_capacity(self.fragments.len())?;
        let mut ring = Vec::new();
        let mut scratch = Vec::new();
        for mut index in 0..self.fragments.len() {
            ring.clear();
            while let Some(fragment) = self.fragments.get_mut(index)
                && let Some(next) = fragment.next.take()
            {
                ring.try_push(fragment.start)?;
                index = next;
            }
            let turns = turning_points(&ring, &mut scratch)?;
            link(&mut vertices, turns.iter().map(|&turn| ring[turn as usize]), true)?;
        }
        Ok(vertices)
    }

    /// Moves the sweep line past a point, given all the events there.
    fn handle_point(&mut self, point: DVec2, events: &[u32]) -> Result<(), Error> {
        let edges = &self.edges;
        let [before, rest] =
            self.order.split(self.active, &|edge| edges[edge].segment.side(point) == Side::Left);
        let [through, after] = self.order.split(rest, &|edge| edges[edge].segment.side(point) == Side::On);
        let (previous, following) = (self.order.last(before), self.order.first(after));

        self.edges_at_point.clear();
        self.incident.clear();
        self.order.drain(through, &mut self.edges_at_point)?;
        let mut passing = None;
        for &edge in self.edges_at_point.iter().rev() {
            let edge = edge as usize;
            let own = &mut self.edges[edge];
            let fragment = own.fragment.take();
            // Two edges that cross here were never neighbours if edges that end here lay between them.
            if own.segment.b != point {
                self.check_neighbours(passing.replace(edge), Some(edge))?;
            }
            if let Some(fragment) = fragment {
                self.incident.try_push(IncidentFragment {
                    fragment,
                    edge,
                    leaving: -self.fragments[fragment].weight,
                })?;
            }
        }

        self.edges_at_point.try_extend(events.iter().filter(|&end| end % 2 == 0).map(|end| end / 2))?;
        self.continuing.clear();
        for &edge in &self.edges_at_point {
            if self.event_point(2 * edge as usize + 1) != point {
                self.continuing.try_push(edge)?;
            }
        }
        let edges = &self.edges;
        let right_end = |edge: u32| edges[edge as usize].segment.b;
        try_sort_by(&mut self.continuing, |&a, &b| match side(point, right_end(a), right_end(b)) {
            Side::Left => Ordering::Less,
            Side::On => a.cmp(&b),
            Side::Right => Ordering::Greater,
        })?;
        self.open_fragments(point, previous.map_or(0, |edge| self.edges[edge].winding_after))?;
        self.link_fragments(point)?;

        let first = self.continuing.first().map(|&edge| edge as usize);
        let last = self.continuing.last().map(|&edge| edge as usize);
        self.check_neighbours(previous, first.or(following))?;
        self.check_neighbours(last, following)?;
        self.active = before;
        for &edge in &self.continuing {
            self.active = self.order.join(self.active, Some(edge));
        }
        self.active = self.order.join(self.active, after);
        Ok(())
    }

    /// Starts a fragment along each direction in which edges go on from the point, unless they cancel.
    fn open_fragments(&mut self, point: DVec2, mut winding: i32) -> Fallible {
        let mut weight = 0;
        for (place, &edge) in self.continuing.iter().enumerate() {
            let next_end =
                self.continuing.get(place + 1).map(|&next| self.event_point(2 * next as usize + 1));
            let edge = edge as usize;
            let own = &mut self.edges[edge];
            weight += own.weight;
            winding += own.weight;
            own.winding_after = winding;
            if weight == 0 || next_end.is_some_and(|end| own.segment.side(end) == Side::On) {
                continue;
            }
            let ring = own.source.ring;
            let fragment = self.fragments.len();
            own.fragment = Some(fragment);
            if winding != 0 && winding != 1 && self.winding_error.is_none() {
                self.winding_error = Some(match ring {
                    0 => self.crossing(edge, edge, point),
                    ring => Cause::StrayHole(ring - 1),
                });
            }
            self.incident.try_push(IncidentFragment { fragment, edge, leaving: weight })?;
            self.fragments.try_push(Fragment { weight, start: point, next: None })?;
            weight = 0;
        }
        Ok(())
    }

    /// Links each arriving fragment to the leaving fragment that bounds the same sector of the inside. Around
    /// a point the two sorts must alternate, or else the boundary crosses itself there.
    fn link_fragments(&mut self, point: DVec2) -> Result<(), Error> {
        for (place, current) in self.incident.iter().enumerate() {
            let following = &self.incident[(place + 1) % self.incident.len()];
            if current.leaving != -following.leaving {
                return Err(self.crossing(current.edge, following.edge, point).into());
            }
            if current.leaving > 0 {
                self.fragments[current.fragment].start = point;
                self.fragments[following.fragment].next = Some(current.fragment);
            }
        }
        Ok(())
    }

    fn check_neighbours(&self, a: Option<usize>, b: Option<usize>) -> Result<(), Error> {
        let (Some(a), Some(b)) = (a, b) else { return Ok(()) };
        let (first, second) = (&self.edges[a].segment, &self.edges[b].segment);
        if first.crosses(second) { Err(self.crossing(a, b, first.crossing(second)).into()) } else { Ok(()) }
    }

    /// The error for two edges that cross, in terms of the edges that the user gave.
    fn crossing(&self, a: usize, b: usize, at: DVec2) -> Cause {
        // Where edges coincide, the caller may know only one. Another edge at the point is named with it.
        let b = if a == b {
            self.edges_at_point.iter().map(|&edge| edge as usize).find(|&edge| edge != a).unwrap_or(b)
        } else {
            b
        };
        let (a, b) = (self.source_at(a, at), self.source_at(b, at));
        Cause::Crossing { edges: if (a.ring, a.index) <= (b.ring, b.index) { [a, b] } else { [b, a] }, at }
    }

    /// Of the user's collinear edges that were merged into this one, the one that passes through `place`.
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

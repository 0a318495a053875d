//! The lower envelope of the walls round the eye: a partition of all directions into spans, each with its
//! nearest wall.
//!
//! As in a perspective depth buffer, the inverse depth of a wall is linear in the pseudo-angle within each
//! quadrant. So two walls are compared at the two ends of a span, and cross where a line crosses zero.
//!
//! The spans form a linked list. It starts as equal sectors, which stay in place and serve as its index.

use std::cell::Cell;

use super::view::{FULL_TURN, View, direction_at, pseudo_angle, wraps};
use crate::DVec2;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{Aabb, Segment, fast_min};
use crate::memory::{Fallible, TryGrow};

const SECTORS_PER_QUADRANT: f64 = 16.0;
/// A span narrower than this is a crack that rounding left between flush parts, and is not reported.
const MIN_SPAN: f64 = 1e-9;
/// A wall replaces another only where it is nearer by this fraction, so that coincident walls do not
/// alternate.
const DEPTH_TOLERANCE: f64 = 1e-12;
/// The index of the wall of a span in which nothing has been seen yet. Its inverse depth is 0.
const NO_WALL: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Wall {
    /// In the world. It runs counter-clockwise round the eye.
    pub segment: Segment,
    /// The pseudo-angles of its two ends.
    pub angles: [f64; 2],
    /// The wall's line is the points of view space whose dot product with this is 1. So the dot product with
    /// a direction is the inverse depth, in units of that direction's length.
    pub line: DVec2,
}

#[derive(Clone, Copy)]
struct Span {
    /// The span ends where the next one starts.
    start: f64,
    wall: u32,
    next: u32,
}

/// A longest range of directions that has one nearest wall, or none.
pub(super) struct VisibleSpan<'a> {
    pub from: f64,
    pub to: f64,
    pub wall: Option<&'a Wall>,
}

pub(super) struct Envelope {
    view: View,
    walls: Vec<Wall>,
    /// First a span for each sector, then one that marks the end of the view, and then those made by splits.
    spans: Vec<Span>,
    /// The span that `span_at` last found. An outline's box and its edges start near each other.
    last_found: Cell<usize>,
}

impl Envelope {
    pub fn new(view: View) -> Fallible<Self> {
        let sector_count = (view.end * SECTORS_PER_QUADRANT).ceil() as u32;
        let mut spans = Vec::new();
        spans.try_grow(8 * sector_count as usize)?;
        spans.try_extend((0..=sector_count).map(|sector| Span {
            start: if sector < sector_count { f64::from(sector) / SECTORS_PER_QUADRANT } else { view.end },
            wall: NO_WALL,
            next: sector + 1,
        }))?;
        let mut walls = Vec::new();
        walls.try_grow(4 * sector_count as usize)?;
        walls.try_push(Wall {
            segment: Segment::new(view.eye, view.eye),
            angles: [0.0; 2],
            line: DVec2::ZERO,
        })?;
        Ok(Self { view, walls, spans, last_found: Cell::new(0) })
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// The distance from the eye to the box, or `None` if all of the box is certainly out of sight.
    pub fn visible_distance(&self, bounds: &Aabb) -> Option<f64> {
        let view = &self.view;
        let distance_squared = bounds.closest_to(view.eye).distance_squared(view.eye);
        if distance_squared == 0.0 {
            return Some(0.0);
        }
        if distance_squared >= view.radius * view.radius {
            return None;
        }
        let (first, last) = silhouette(bounds, view.eye);
        let (from, to) = (pseudo_angle(view.point_to_view(first)), pseudo_angle(view.point_to_view(last)));
        let is_hidden = if wraps(from, to) {
            self.is_nearer_than(distance_squared, from, FULL_TURN)
                && self.is_nearer_than(distance_squared, 0.0, to)
        } else {
            self.is_nearer_than(distance_squared, from, to)
        };
        (!is_hidden).then(|| distance_squared.sqrt())
    }

    /// Whether every direction of a range has a wall within a distance. A wall is farthest at an end of its
    /// span.
    fn is_nearer_than(&self, distance_squared: f64, from: f64, to: f64) -> bool {
        let Some((from, to)) = self.view.clip(from, to) else { return true };
        let mut span = &self.spans[self.span_at(from)];
        let mut start = direction_at(from);
        while span.wall != NO_WALL {
            let next = &self.spans[span.next as usize];
            let end = direction_at(fast_min(next.start, to));
            let line = self.walls[span.wall as usize].line;
            let is_near = |direction: DVec2| {
                line.dot(direction) * line.dot(direction) * distance_squared >= direction.length_squared()
            };
            if !is_near(start) || !is_near(end) {
                return false;
            }
            if next.start >= to {
                return true;
            }
            span = next;
            start = end;
        }
        false
    }

    /// Adds a segment of the world that runs counter-clockwise round the eye.
    pub fn insert(&mut self, segment: Segment) -> Fallible {
        let (a, b) = (self.view.point_to_view(segment.a), self.view.point_to_view(segment.b));
        let cross = a.perp_dot(b - a);
        if cross <= 0.0 {
            return Ok(());
        }
        let (from, to) = (pseudo_angle(a), pseudo_angle(b));
        self.walls.try_push(Wall { segment, angles: [from, to], line: (a - b).perp() / cross })?;
        let is_seen = if wraps(from, to) {
            self.offer_last_wall(from, FULL_TURN)? | self.offer_last_wall(0.0, to)?
        } else {
            self.offer_last_wall(from, to)?
        };
        if !is_seen {
            self.walls.pop();
        }
        Ok(())
    }

    /// Adds what can be seen of the walls that pass the test in another envelope of the same view.
    pub fn insert_visible_walls(&mut self, other: &Self, test: impl Fn(&Segment) -> bool) -> Fallible {
        for VisibleSpan { from, to, wall } in other.visible_spans() {
            if let Some(wall) = wall.filter(|wall| test(&wall.segment)) {
                self.walls.try_push(*wall)?;
                self.offer_last_wall(from, to)?;
            }
        }
        Ok(())
    }

    /// Gives the last of `walls` those directions of a range in which it is nearer than the wall that is
    /// there. Returns whether there were any.
    fn offer_last_wall(&mut self, from: f64, to: f64) -> Fallible<bool> {
        let Some((from, to)) = self.view.clip(from, to) else { return Ok(false) };
        let wall_index = self.walls.len() - 1;
        let line = self.walls[wall_index].line;
        let mut is_seen = false;
        let mut index = self.span_at(from);
        let mut start = from;
        while start < to {
            let Span { wall: old_wall, next, .. } = self.spans[index];
            let span_end = self.spans[next as usize].start;
            let end = fast_min(span_end, to);
            // A lead is positive where the new wall is nearer. Most spans have no wall yet to compare with.
            let (start_lead, end_lead) = if old_wall == NO_WALL {
                (1.0, 1.0)
            } else {
                let lead = line - self.walls[old_wall as usize].line * (1.0 + DEPTH_TOLERANCE);
                (lead.dot(direction_at(start)), lead.dot(direction_at(end)))
            };
            if start_lead > 0.0 || end_lead > 0.0 {
                let crossing = || start + (end - start) * (start_lead / (start_lead - end_lead));
                let won_from = if start_lead > 0.0 { start } else { crossing() };
                let won_to = if end_lead > 0.0 { end } else { crossing() };
                if won_from < won_to {
                    if won_to < span_end {
                        self.split(index, won_to)?;
                    }
                    let won =
                        if won_from > self.spans[index].start { self.split(index, won_from)? } else { index };
                    self.spans[won].wall = wall_index as u32;
                    is_seen = true;
                }
            }
            index = next as usize;
            start = end;
        }
        Ok(is_seen)
    }

    /// Splits a span at a pseudo-angle, and returns the index of the second half.
    #[inline]
    fn split(&mut self, index: usize, angle: f64) -> Fallible<usize> {
        self.spans.try_push(Span { start: angle, ..self.spans[index] })?;
        let second = self.spans.len() - 1;
        self.spans[index].next = second as u32;
        Ok(second)
    }

    /// The index of the span that contains a pseudo-angle of the view.
    fn span_at(&self, angle: f64) -> usize {
        debug_assert!(angle < self.view.end);
        let sector = round_to_u32((angle * SECTORS_PER_QUADRANT).floor()) as usize;
        let last_start = self.spans[self.last_found.get()].start;
        let is_last_nearer = last_start <= angle && last_start > self.spans[sector].start;
        let mut index = if is_last_nearer { self.last_found.get() } else { sector };
        loop {
            let next = self.spans[index].next as usize;
            if self.spans[next].start > angle {
                self.last_found.set(index);
                return index;
            }
            index = next;
        }
    }

    /// The spans in order, with neighbours that have the same wall merged, and without the cracks.
    pub fn visible_spans(&self) -> impl Iterator<Item = VisibleSpan<'_>> {
        let mut span = &self.spans[0];
        let merged = std::iter::from_fn(move || {
            let Span { start: from, wall, .. } = *span;
            while span.wall == wall && span.start < self.view.end {
                span = &self.spans[span.next as usize];
            }
            let wall = (wall != NO_WALL).then(|| &self.walls[wall as usize]);
            (from < self.view.end).then_some(VisibleSpan { from, to: span.start, wall })
        });
        merged.filter(|span| span.to - span.from >= MIN_SPAN)
    }
}

/// The two corners of a box that bound it as seen from a point outside it, in counter-clockwise order.
fn silhouette(&Aabb { min, max }: &Aabb, eye: DVec2) -> (DVec2, DVec2) {
    let (is_left, is_right) = (eye.x < min.x, eye.x > max.x);
    // Below and above are meant with y up, as counter-clockwise is.
    let (is_below, is_above) = (eye.y < min.y, eye.y > max.y);
    let first = DVec2::new(
        if is_below || (is_right && !is_above) { max.x } else { min.x },
        if is_right || (is_above && !is_left) { max.y } else { min.y },
    );
    let last = DVec2::new(
        if is_above || (is_right && !is_below) { max.x } else { min.x },
        if is_left || (is_above && !is_right) { max.y } else { min.y },
    );
    (first, last)
}

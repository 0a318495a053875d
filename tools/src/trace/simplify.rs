//! Takes points out of a set of rings, the least missed first.
//!
//! A point's cost is how far the original line would lie from the shortcut past it. It may go only if the
//! triangle that it cuts off holds no other point. Rings that start apart therefore stay apart and keep
//! their nesting after every single removal, so the work can stop anywhere.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::point_grid::PointGrid;
use super::smooth::{Half, turn};
use crate::outline::{edges, squared_distance_to_segment};

/// Costs are compared in steps of this many to a pixel, and within a step short cuts go first. Along a
/// slope that merges evenly: otherwise one edge would eat its neighbours singly, in quadratic time.
const COST_STEPS: f64 = 16.0;

/// Tolerance alone would pare a thin part to a sliver, so a ring keeps its area to within this share.
const AREA_DRIFT: f64 = 0.25;

struct Ring {
    /// Its original points are `points[start..end]`.
    start: usize,
    end: usize,
    live: usize,
    original_area: i64,
    area: i64,
}

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
    ring: u32,
    /// The rank of its current entry in the queue. Other entries for it are stale.
    rank: u32,
}

const UNQUEUED: u32 = u32::MAX - 1;
const REMOVED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Tolerance(f64),
    /// No cost is too high, and whole rings may go.
    Count(usize),
}

pub(super) struct Simplifier {
    points: Vec<Half>,
    links: Vec<Link>,
    rings: Vec<Ring>,
    live: usize,
    grid: PointGrid,
    /// Rank in the high half, point in the low half.
    queue: BinaryHeap<Reverse<u64>>,
    /// For a point, those whose removal it is in the way of.
    blocked_by: HashMap<Half, Vec<u32>>,
}

impl Simplifier {
    pub fn new(source: Vec<Vec<Half>>) -> Self {
        let (mut points, mut links, mut rings) = (Vec::new(), Vec::new(), Vec::new());
        for ring in source {
            let (start, live) = (points.len(), ring.len());
            links.extend((0..live).map(|i| Link {
                previous: (start + (i + live - 1) % live) as u32,
                next: (start + (i + 1) % live) as u32,
                ring: rings.len() as u32,
                rank: UNQUEUED,
            }));
            let area = edges(&ring).map(|(a, b)| i64::from(turn(ring[0], a, b))).sum();
            rings.push(Ring { start, end: start + live, live, original_area: area, area });
            points.extend(ring);
        }
        let (live, grid) = (points.len(), PointGrid::new(&points));
        Self { points, links, rings, live, grid, queue: BinaryHeap::new(), blocked_by: HashMap::new() }
    }

    /// Removes what it can without moving the line by more than `tolerance` pixels.
    pub fn within(&mut self, tolerance: f64) {
        self.run(Goal::Tolerance(tolerance));
    }

    /// Goes on until `count` points are left, which must be at least 3.
    pub fn down_to(&mut self, count: usize) {
        if self.live > count {
            self.run(Goal::Count(count));
        }
    }

    fn run(&mut self, goal: Goal) {
        self.blocked_by.clear();
        for point in 0..self.points.len() {
            self.enqueue(point, goal);
        }
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (rank, point) = ((entry >> 32) as u32, entry as u32 as usize);
            if self.links[point].rank != rank {
                continue;
            }
            self.links[point].rank = UNQUEUED;
            self.try_removing(point, goal);
            if matches!(goal, Goal::Count(count) if self.live <= count) {
                break;
            }
        }
        self.queue.clear();
    }

    fn enqueue(&mut self, point: usize, goal: Goal) {
        let Link { previous, next, ring, rank } = self.links[point];
        if rank == REMOVED {
            return;
        }
        let (previous, next) = (previous as usize, next as usize);
        let ring = &self.rings[ring as usize];
        let (mut cost, length) = self.stray(ring, previous, next);
        if ring.live == 3 {
            // The whole ring would go, which a long one is missed for more than its width says.
            cost = cost.max(self.points[previous].pixels().distance(self.points[next].pixels()));
        }
        if matches!(goal, Goal::Tolerance(tolerance) if cost > tolerance || ring.live == 3) {
            self.links[point].rank = UNQUEUED;
            return;
        }
        // Costs over 2¹⁵ px count as equal, so this fits 32 bits.
        let rank = ((cost * COST_STEPS).ceil() as u32).min(0x7ffff) << 13 | length.min(0x1fff) as u32;
        self.links[point].rank = rank;
        self.queue.push(Reverse(u64::from(rank) << 32 | point as u64));
    }

    /// How far the original points between two lie from the segment that joins those, and their number.
    fn stray(&self, ring: &Ring, from: usize, to: usize) -> (f64, usize) {
        let (a, b) = (self.points[from].pixels(), self.points[to].pixels());
        let (head, tail) = if from < to {
            (&self.points[from + 1..to], &[][..])
        } else {
            (&self.points[from + 1..ring.end], &self.points[ring.start..to])
        };
        let mut farthest = 0.0;
        for point in head.iter().chain(tail) {
            let distance = squared_distance_to_segment(point.pixels(), a, b);
            if distance > farthest {
                farthest = distance;
            }
        }
        (farthest.sqrt(), head.len() + tail.len())
    }

    fn try_removing(&mut self, point: usize, goal: Goal) {
        let Link { previous, next, ring, .. } = self.links[point];
        let corners = [previous as usize, point, next as usize];
        let triangle = corners.map(|corner| self.points[corner]);
        let ring = &mut self.rings[ring as usize];
        let area = ring.area - i64::from(turn(triangle[0], triangle[1], triangle[2]));
        let drift = |area: i64| (area - ring.original_area).abs() as f64;
        let allowed = drift(ring.area).max(ring.original_area.abs() as f64 * AREA_DRIFT);
        if matches!(goal, Goal::Tolerance(_)) && drift(area) > allowed {
            return;
        }
        if let Some(obstacle) = self.grid.point_in(triangle) {
            self.blocked_by.entry(obstacle).or_default().push(point as u32);
            return;
        }
        ring.area = area;
        let going = if ring.live == 3 { &corners[..] } else { &corners[1..2] };
        ring.live -= going.len();
        let is_triangle = ring.live == 3;
        self.live -= going.len();
        self.links[previous as usize].next = next;
        self.links[next as usize].previous = previous;
        for &gone in going {
            self.links[gone].rank = REMOVED;
            self.grid.remove(self.points[gone]);
        }
        self.enqueue(previous as usize, goal);
        self.enqueue(next as usize, goal);
        if is_triangle {
            self.enqueue(self.links[next as usize].next as usize, goal);
        }
        for &gone in going {
            if !self.blocked_by.is_empty() {
                for freed in self.blocked_by.remove(&self.points[gone]).unwrap_or_default() {
                    self.enqueue(freed as usize, goal);
                }
            }
        }
    }

    fn live_points(&self, ring: &Ring) -> impl Iterator<Item = usize> {
        (ring.start..ring.end).filter(|&point| self.links[point].rank != REMOVED)
    }

    /// What is left of each ring, in the order given. A ring that has gone is empty.
    pub fn rings(&self) -> Vec<Vec<Half>> {
        self.rings.iter().map(|ring| self.live_points(ring).map(|i| self.points[i]).collect()).collect()
    }

    /// A bound, in pixels, on how far the original rings and those that are left lie from each other.
    pub fn error(&self) -> f64 {
        let mut error = 0.0_f64;
        let mut sides = Vec::with_capacity(self.live);
        for ring in &self.rings {
            for point in self.live_points(ring) {
                let next = self.links[point].next as usize;
                error = error.max(self.stray(ring, point, next).0);
                sides.push((self.points[point].pixels(), self.points[next].pixels()));
            }
        }
        // Rings that have gone are sampled. A sample matters only if every side is too far, and the side
        // that was near the last sample is the best one to try first.
        const SPACING: f64 = 0.5;
        let mut near = 0;
        for ring in self.rings.iter().filter(|ring| ring.live == 0) {
            for (a, b) in edges(&self.points[ring.start..ring.end]) {
                let samples = (a.pixels().distance(b.pixels()) / SPACING).ceil();
                for step in 0..samples as usize {
                    let sample = a.pixels().lerp(b.pixels(), step as f64 / samples);
                    let mut least = f64::INFINITY;
                    for side in (near..sides.len()).chain(0..near) {
                        let distance = squared_distance_to_segment(sample, sides[side].0, sides[side].1);
                        least = least.min(distance.sqrt() + SPACING / 2.0);
                        if least <= error {
                            near = side;
                            break;
                        }
                    }
                    error = error.max(least);
                }
            }
        }
        error
    }
}

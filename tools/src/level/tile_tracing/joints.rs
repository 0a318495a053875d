//! Joints: the points where a tile's outline leaves a side of its cell, and the sets of them that must
//! coincide.

use std::ops::RangeInclusive;

use kurbo::{Line, ParamCurveNearest, Point};

/// Coordinates are rounded to six places.
pub(super) const EPSILON: f64 = 1e-5;

/// A side of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    /// The axis that it is at right angles to: 0 for the left and right sides, 1 for the top and bottom.
    pub across: usize,
    /// Right or bottom.
    pub is_far: bool,
}

impl Side {
    pub const ALL: [Self; 4] = [
        Self { across: 0, is_far: false },
        Self { across: 0, is_far: true },
        Self { across: 1, is_far: false },
        Self { across: 1, is_far: true },
    ];

    pub fn along(self) -> usize {
        1 - self.across
    }

    pub fn opposite(self) -> Self {
        Self { is_far: !self.is_far, ..self }
    }

    /// How far along this side a point is, if it lies on it.
    pub fn position_of(self, point: Point, cell: [f64; 2]) -> Option<f64> {
        let (point, line) = ([point.x, point.y], if self.is_far { cell[self.across] } else { 0.0 });
        ((point[self.across] - line).abs() < EPSILON).then_some(point[self.along()])
    }

    /// `point`, moved along this side to a position.
    pub fn slide(self, point: Point, position: f64) -> Point {
        if self.across == 0 { Point::new(point.x, position) } else { Point::new(position, point.y) }
    }
}

/// One end of an interval along which an outline touches a side.
#[derive(Clone)]
pub(super) struct Joint {
    pub position: f64,
    /// Whether the interval starts here, or ends.
    pub is_start: bool,
    /// Where it can slide to while its edge stays within the tolerance. That is far for a shallow slope.
    pub slack: RangeInclusive<f64>,
    /// Its element in `JointSets`.
    pub element: usize,
}

/// The positions of a joint at `point` that keep it within `tolerance` of its edge, which runs to `inner`.
pub(super) fn slack(
    side: Side,
    point: Point,
    inner: Point,
    length: f64,
    tolerance: f64,
) -> RangeInclusive<f64> {
    let fits = |position| {
        Line::new(side.slide(point, position), inner).nearest(point, 0.0).distance_sq <= tolerance * tolerance
    };
    let farthest_towards = |mut end: f64| {
        if fits(end) {
            return end;
        }
        let mut reached = [point.x, point.y][side.along()];
        for _ in 0..20 {
            let middle = reached.midpoint(end);
            if fits(middle) { reached = middle } else { end = middle }
        }
        reached
    };
    farthest_towards(0.0)..=farthest_towards(length)
}

/// What the joints of one set have in common.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    /// The least and the greatest of their positions.
    pub spread: [f64; 2],
    /// The interval that all of them can reach.
    pub allowed: [f64; 2],
    /// A corner of the cell that is within the slack of all of them.
    pub corner: Option<f64>,
    /// Whether going to that corner leaves nothing of an interval, which only a joint with no partner may do.
    pub collapses: bool,
}

impl Constraint {
    pub fn fixed(position: f64) -> Self {
        Self { spread: [position; 2], allowed: [position; 2], corner: None, collapses: false }
    }
}

/// A union-find structure.
#[derive(Default)]
pub(super) struct JointSets {
    parents: Vec<usize>,
    /// Valid at the roots.
    constraints: Vec<Constraint>,
}

impl JointSets {
    pub fn add(&mut self, constraint: Constraint) -> usize {
        self.parents.push(self.parents.len());
        self.constraints.push(constraint);
        self.parents.len() - 1
    }

    fn root(&mut self, mut element: usize) -> usize {
        while self.parents[element] != element {
            self.parents[element] = self.parents[self.parents[element]];
            element = self.parents[element];
        }
        element
    }

    /// Does nothing if there is no position that all the joints can reach.
    pub fn unite(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|element| self.root(element));
        let (first, second) = (self.constraints[a], self.constraints[b]);
        let allowed = [first.allowed[0].max(second.allowed[0]), first.allowed[1].min(second.allowed[1])];
        if allowed[0] <= allowed[1] + EPSILON {
            let spread = [first.spread[0].min(second.spread[0]), first.spread[1].max(second.spread[1])];
            let corner = first
                .corner
                .filter(|_| first.corner == second.corner && !first.collapses && !second.collapses);
            self.parents[b] = a;
            self.constraints[a] = Constraint { spread, allowed, corner, collapses: false };
        }
    }

    /// Where a joint goes. Slopes are mostly drawn to cross a side at a corner, or at a half or a quarter of
    /// it.
    pub fn target(&mut self, element: usize, side_length: f64) -> f64 {
        let root = self.root(element);
        let Constraint { spread: [least, most], allowed, corner, .. } = self.constraints[root];
        let (middle, quarter) = (least.midpoint(most), side_length / 4.0);
        let round = Some((middle / quarter).round() * quarter).filter(|round| (least..=most).contains(round));
        corner.or(round).unwrap_or(middle).max(allowed[0]).min(allowed[1])
    }
}

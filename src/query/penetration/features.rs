//! The corners and edges that a round of the search can meet, placed once, in a tree that knows where they
//! lie and which way they run.

use super::budget::Budget;
use crate::DVec2;
use crate::geometry::rounding::nearest_whole;
use crate::geometry::tolerance::{SKIN, SLACK};
use crate::geometry::{Aabb, Corner, Segment};
use crate::memory::{Fallible, Grow};
use crate::query::closed::boxes::blocked_moves;
use crate::shape::{Kind, PlacedPart};

const FAN_OUT: usize = 8;

/// A corner, and the edge that starts there.
pub(super) struct Feature {
    pub edge: Segment,
    /// The vertex before the corner.
    pub previous: DVec2,
    pub radius: f64,
    pub kind: Kind,
    pub index: u32,
    /// The index of its part's first feature.
    pub part: u32,
}

impl Feature {
    #[inline(never)]
    pub fn length(&self) -> f64 {
        self.edge.direction().length() + 2.0 * self.radius
    }

    /// Whether it is an upright line, which alone can lie between flush boxes.
    pub fn fits_a_seam(&self) -> bool {
        self.kind == Kind::Line && !self.edge.is_point() && self.edge.direction().abs().min_element() <= SKIN
    }

    /// Those that its corner turns through, and the one against its edge.
    fn headings(&self) -> [u64; 2] {
        let corner = Corner { previous: self.previous, at: self.edge.a, next: self.edge.b };
        if self.kind != Kind::Area || corner.is_end() {
            return [u64::MAX; 2];
        }
        let (from, to) = (bearing(corner.at - corner.previous), bearing(self.edge.direction()));
        [if corner.is_reflex() { 0 } else { headings(from, to) }, headings(to, to).rotate_left(32)]
    }
}

/// A bit for each 64th of a turn between two bearings, with a margin for edges that are all but parallel.
#[inline(always)]
fn headings(from: f64, to: f64) -> u64 {
    let (first, last) = (nearest_whole(64.0 * from - 1e-3), nearest_whole(64.0 * to + 1e-3));
    (u64::MAX >> (63 - last.wrapping_sub(first) % 64)).rotate_left(first)
}

/// Like the angle in turns, from 0 to 1, but cheaper. Opposite directions are a half apart.
#[inline(never)]
pub(super) fn bearing(direction: DVec2) -> f64 {
    let rise = 0.25 * direction.x / (direction.abs().element_sum() + f64::MIN_POSITIVE);
    if direction.y < 0.0 { 0.75 + rise } else { 0.25 - rise }
}

/// What holds for all the corners under it, or all the edges.
struct Node {
    bounds: Aabb,
    /// A corner can touch an edge only if they share one.
    headings: u64,
}

/// The leaves come first, and then a parent for each `FAN_OUT` nodes in turn. Neighbours on an outline lie
/// near each other, so nothing needs sorting.
#[derive(Default)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    #[inline(never)]
    fn add(&mut self, min: DVec2, max: DVec2, headings: u64) -> Fallible {
        self.0.try_push_inline(Node { bounds: Aabb { min, max }, headings })
    }

    #[inline(never)]
    fn add_parents(&mut self) -> Fallible {
        let mut first = 0;
        while let Some(rest @ [_, _, ..]) = self.0.get(first..) {
            let (mut bounds, mut headings) = (Aabb::EMPTY, 0);
            for child in rest.iter().take(FAN_OUT) {
                (bounds, headings, first) =
                    (bounds.union(&child.bounds), headings | child.headings, first + 1);
            }
            self.add(bounds.min, bounds.max, headings)?;
        }
        Ok(())
    }

    pub fn root(&self) -> usize {
        self.0.len().wrapping_sub(1)
    }
}

#[derive(Default)]
pub(super) struct Features {
    pub list: Vec<Feature>,
    pub corners: Tree,
    pub edges: Tree,
    /// The last few parts, if they are boxes that the next may be flush with.
    boxes: Vec<Aabb>,
}

impl Features {
    /// Those of the part that may touch the window.
    #[inline(never)]
    pub fn add_part(&mut self, part: &PlacedPart, window: &Aabb) -> Fallible {
        let first = self.list.len();
        self.boxes.clear();
        for index in part.edges_near(window) {
            let corner = part.corner(index);
            if part.kind == Kind::Round || Aabb::spanning(corner.at, corner.next).touches(window) {
                self.add(&corner, part.radius, part.kind, first)?;
            }
        }
        Ok(())
    }

    /// Joins it with the boxes before it where they make one box, as tiles do.
    pub fn add_box(&mut self, mut bounds: Aabb) -> Fallible {
        while let Some(last) = self.boxes.last() {
            let in_line = last.min.cmpeq(bounds.min) & last.max.cmpeq(bounds.max);
            if !in_line.any() || !last.grown(SKIN).touches(&bounds) {
                break;
            }
            bounds = bounds.union(last);
            self.boxes.pop();
            self.list.truncate(self.list.len() - 4);
        }
        self.boxes.try_push(bounds)?;
        let (Aabb { min, max }, first) = (bounds, self.list.len());
        let ring = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        while let index @ 0..4 = self.list.len() - first {
            let corner =
                Corner { previous: ring[(index + 3) % 4], at: ring[index], next: ring[(index + 1) % 4] };
            self.add(&corner, 0.0, Kind::Area, first)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add(&mut self, corner: &Corner, radius: f64, kind: Kind, first: usize) -> Fallible {
        let (edge, previous) = (Segment::new(corner.at, corner.next), corner.previous);
        self.list.try_push_inline(Feature {
            edge,
            previous,
            radius,
            kind,
            index: self.list.len() as u32,
            part: first as u32,
        })
    }

    /// One that is spread evenly by the number.
    pub fn any_one(&self, number: usize) -> Option<&Feature> {
        self.list.get(
            ((u64::from((number as u32).wrapping_mul(0x9E37_79B1)) * self.list.len() as u64) >> 32) as usize,
        )
    }

    #[inline(never)]
    pub fn build_trees(&mut self) -> Fallible {
        self.corners.0.make_room(self.list.len() * 5 / 4)?;
        self.edges.0.make_room(self.list.len() * 5 / 4)?;
        for feature @ Feature { edge, radius, .. } in &self.list {
            let ([round, against], margin) = (feature.headings(), radius + SLACK);
            self.corners.add(edge.a - margin, edge.a + margin, round)?;
            self.edges.add(edge.a.min(edge.b) - margin, edge.a.max(edge.b) + margin, against)?;
        }
        self.corners.add_parents()?;
        self.edges.add_parents()
    }
}

/// A walk down a tree of the mover's and a tree of the obstacles' together.
pub(super) struct Descent<'a, 'b> {
    pub sides: &'a [Features; 2],
    pub trees: [&'a Tree; 2],
    /// Edges may cross whatever their headings.
    pub are_both_edges: bool,
    /// A box round the moves that are looked among, and a closer test of a box of moves.
    pub near: Aabb,
    pub is_wanted: &'a dyn Fn(&Aabb) -> bool,
    pub test: &'a mut dyn FnMut(&Feature, &Feature) -> bool,
    pub budget: &'a Budget<'b>,
}

impl Descent<'_, '_> {
    /// Stops, with true, at the first two features under these nodes that pass the test, or when the budget
    /// is spent.
    pub fn any_under(&mut self, nodes: [usize; 2]) -> bool {
        let [own, other] = nodes;
        let (Some(a), Some(b)) = (self.trees[0].0.get(own), self.trees[1].0.get(other)) else { return false };
        if !(self.is_wanted)(&blocked_moves(&a.bounds, &b.bounds)) {
            return false;
        }
        let opens_own = match (self.sides[0].list.get(own), self.sides[1].list.get(other)) {
            (Some(a), Some(b)) => return (self.test)(a, b),
            (None, None) => a.bounds.size().element_sum() > b.bounds.size().element_sum(),
            (own, _) => own.is_none(),
        };
        // Where a child must lie, and which way it must head.
        let (side, place, headings) = if opens_own {
            (0, blocked_moves(&self.near, &b.bounds), b.headings)
        } else {
            (1, Aabb { min: a.bounds.min + self.near.min, max: a.bounds.max + self.near.max }, a.headings)
        };
        let first = FAN_OUT * (nodes[side] - self.sides[side].list.len());
        !self.budget.spend(1)
            || self.trees[side].0[first..nodes[side]].iter().zip(first..first + FAN_OUT).any(
                |(child, index)| {
                    (child.headings & headings != 0 || self.are_both_edges)
                        && child.bounds.touches(&place)
                        && self.any_under(if opens_own { [index, other] } else { [own, index] })
                },
            )
    }
}

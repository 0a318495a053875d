//! The edges that one call gives the library, and the way back from its rounded points to exact ones.

use super::grid::{Grid, GridPoint};
use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};
use crate::shape::ShapeIndex;

/// In grid steps. The library's point for a crossing lies within this of both edges, once they are rounded
/// too.
const CROSSING_ERROR: f64 = 2.0;

pub(super) struct IndexedEdges {
    pub edges: Vec<Segment>,
    pub index: ShapeIndex,
}

impl IndexedEdges {
    /// `bounds` contains the edges.
    pub fn new(edges: Vec<Segment>, bounds: &Aabb) -> Fallible<Self> {
        let index = ShapeIndex::new(edges.len(), bounds, |edge| edges[edge as usize].bounds())?;
        Ok(Self { edges, index })
    }

    /// The edges that are within about `distance` of the point.
    pub fn near(&self, point: DVec2, distance: f64) -> impl Iterator<Item = &Segment> {
        let candidates = self.index.near(|| Aabb::at(point).inflated(distance));
        candidates.map(|edge| &self.edges[edge]).filter(move |edge| is_near(point, edge, distance))
    }
}

/// Whether the point is within `distance` of the edge's line, and of its box.
#[inline]
pub(super) fn is_near(point: DVec2, edge: &Segment, distance: f64) -> bool {
    let across = edge.direction().perp_dot(point - edge.a);
    across * across <= distance * distance * edge.direction().length_squared()
        && edge.bounds().inflated(distance).contains(point)
}

pub(super) struct ClipInput {
    pub edges: IndexedEdges,
    pub grid: Grid,
    xs: Originals,
    ys: Originals,
}

impl ClipInput {
    /// `bounds` contains the edges.
    pub fn new(edges: Vec<Segment>, bounds: &Aabb) -> Fallible<Self> {
        let grid = Grid::covering(bounds);
        let mut xs = Originals::with_room_for(edges.len())?;
        let mut ys = Originals::with_room_for(edges.len())?;
        for edge in &edges {
            let rounded = grid.round(edge.b);
            let on_grid = grid.to_pixels(rounded);
            xs.insert(rounded.x, edge.b.x, edge.b.x == on_grid.x);
            ys.insert(rounded.y, edge.b.y, edge.b.y == on_grid.y);
        }
        Ok(Self { edges: IndexedEdges::new(edges, bounds)?, grid, xs, ys })
    }

    /// The point of the input, or the crossing of its edges, that a point of the library's result stands for.
    /// It is at most `CROSSING_ERROR` from the point of the grid.
    #[inline]
    pub fn unround(&self, point: GridPoint) -> DVec2 {
        match (self.xs.get(point.x), self.ys.get(point.y)) {
            (Some(x), Some(y)) => DVec2::new(x, y),
            (x, y) => {
                let crossing = self.crossing_near(self.grid.to_pixels(point));
                DVec2::new(x.unwrap_or(crossing.x), y.unwrap_or(crossing.y))
            }
        }
    }

    fn crossing_near(&self, point: DVec2) -> DVec2 {
        let distance = CROSSING_ERROR * self.grid.step();
        let mut edges = self.edges.near(point, distance);
        let Some(first) = edges.next() else { return point };
        let mut crossings = edges.filter(|edge| edge.crosses(first)).map(|edge| first.crossing(edge));
        crossings.find(|crossing| crossing.distance(point) <= distance).unwrap_or(point)
    }
}

/// The original value of each rounded coordinate on one axis: a hash table with linear probing.
struct Originals {
    /// An empty slot holds NaN.
    slots: Vec<(i32, f64)>,
}

impl Originals {
    fn with_room_for(count: usize) -> Fallible<Self> {
        let mut slots = Vec::new();
        slots.try_resize((2 * count + 2).next_power_of_two(), (0, f64::NAN))?;
        Ok(Self { slots })
    }

    /// The slot that holds this coordinate, or the empty one in which it belongs.
    #[inline]
    fn find(&self, rounded: i32) -> usize {
        let mask = self.slots.len() - 1;
        // Fibonacci hashing, which takes the high bits of the product.
        let mut slot = ((rounded as u32).wrapping_mul(0x9E37_79B1) >> (mask as u32).leading_zeros()) as usize;
        while !self.slots[slot].1.is_nan() && self.slots[slot].0 != rounded {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Of several values that round alike, one that lies on the grid is kept, or else the first.
    #[inline]
    fn insert(&mut self, rounded: i32, original: f64, is_on_grid: bool) {
        let slot = self.find(rounded);
        if is_on_grid || self.slots[slot].1.is_nan() {
            self.slots[slot] = (rounded, original);
        }
    }

    #[inline]
    fn get(&self, rounded: i32) -> Option<f64> {
        let original = self.slots[self.find(rounded)].1;
        (!original.is_nan()).then_some(original)
    }
}

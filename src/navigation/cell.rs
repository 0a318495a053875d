//! The parts of a navigation mesh: convex cells, and the corners at which a shortest route can turn.

use super::slab::NONE;
use crate::DVec2;
use crate::geometry::{Aabb, Segment, fast_max, fast_min};

/// How far a search moves its start and its goal into their cells, so that neither lies on an edge.
const NUDGE: f64 = 0.01;

/// A vertex of a cell, and the edge that starts there.
#[derive(Clone, Copy)]
pub(super) struct CellEdge {
    pub start: DVec2,
    /// The cell across the edge, which is then a portal, or `NONE` if the edge is a wall.
    pub neighbour: u32,
    /// The corner at `start`, or `NONE`.
    pub corner: u32,
}

impl CellEdge {
    pub fn wall(start: DVec2) -> Self {
        Self { start, neighbour: NONE, corner: NONE }
    }
}

/// A convex polygon of free space, with its interior on the left of each edge.
pub(super) struct NavCell {
    pub edges: Vec<CellEdge>,
    pub bounds: Aabb,
}

impl Default for NavCell {
    fn default() -> Self {
        Self { edges: Vec::new(), bounds: Aabb::EMPTY }
    }
}

impl NavCell {
    #[inline]
    pub fn segment(&self, index: usize) -> Segment {
        let following = if index + 1 == self.edges.len() { 0 } else { index + 1 };
        Segment::new(self.edges[index].start, self.edges[following].start)
    }

    /// The edge that ends at this vertex of the cell.
    pub fn edge_ending_at(&self, vertex: DVec2) -> Option<&CellEdge> {
        let following = self.edges.iter().position(|edge| edge.start == vertex)?;
        self.edges[..following].last().or(self.edges.last())
    }

    /// The point of the cell that is nearest to the given one, which is that point itself if it is inside.
    pub fn closest_point(&self, point: DVec2) -> DVec2 {
        let mut closest = point;
        let mut least = f64::INFINITY;
        for edge in
            (0..self.edges.len()).map(|index| self.segment(index)).filter(|edge| is_outside_edge(edge, point))
        {
            let candidate = closest_on_edge(&edge, point);
            if candidate.distance_squared(point) < least {
                least = candidate.distance_squared(point);
                closest = candidate;
            }
        }
        closest
    }

    /// A lower bound on how far the point is inside the cell. It is negative for a point outside.
    #[inline]
    pub fn depth_of(&self, point: DVec2) -> f64 {
        let Some(last) = self.edges.last() else { return f64::NEG_INFINITY };
        let mut start = last.start;
        let mut depth = f64::INFINITY;
        for edge in &self.edges {
            let direction = edge.start - start;
            depth = fast_min(depth, direction.perp_dot(point - start) / direction.abs().element_sum());
            start = edge.start;
        }
        depth
    }

    /// A point that is well inside the cell.
    pub fn middle(&self) -> DVec2 {
        self.edges.iter().map(|edge| edge.start).sum::<DVec2>() / self.edges.len() as f64
    }

    /// A point strictly inside the cell, next to one that is inside it or on its edge.
    pub fn nudged_inside(&self, point: DVec2) -> DVec2 {
        point + (self.middle() - point).clamp_length_max(NUDGE)
    }
}

/// Whether the point is strictly on the right of a cell's edge. Rounding is the same for the edge's twin, so
/// no point falls between two cells.
#[inline]
pub(super) fn is_outside_edge(edge: &Segment, point: DVec2) -> bool {
    (edge.a - point).perp_dot(edge.b - point) < 0.0
}

/// Like `Segment::closest_to`, but with no square root.
#[inline]
pub(super) fn closest_on_edge(edge: &Segment, point: DVec2) -> DVec2 {
    let fraction = edge.direction().dot(point - edge.a) / edge.direction().length_squared();
    if fraction >= 1.0 { edge.b } else { edge.at(fast_max(fraction, 0.0)) }
}

/// A point of the free space, and a cell that has it.
#[derive(Clone, Copy)]
pub(super) struct MeshPoint {
    pub cell: u32,
    pub point: DVec2,
}

/// Which way a route turns round a corner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bend {
    /// The solid is on the right, and the route runs the same way as the walls do.
    Right,
    Left,
}

/// The directions from `right` counter-clockwise to `left`, which is more than 0 and less than half a turn.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub right: DVec2,
    pub left: DVec2,
}

impl Cone {
    /// The one exception: every direction lies on both of its boundaries.
    pub const EVERYWHERE: Self = Self { right: DVec2::ZERO, left: DVec2::ZERO };

    #[inline]
    pub fn is_everywhere(&self) -> bool {
        self.right.x == 0.0 && self.right.y == 0.0
    }

    /// The direction may lie on either boundary.
    #[inline]
    pub fn contains(&self, direction: DVec2) -> bool {
        self.right.perp_dot(direction) >= 0.0 && direction.perp_dot(self.left) >= 0.0
    }
}

/// A reflex vertex of the free space: a point of a grown solid that juts out.
#[derive(Clone, Copy, Default)]
pub(super) struct NavCorner {
    pub point: DVec2,
    /// The directions of the wall that ends at the corner and of the wall that starts there.
    pub wall_in: DVec2,
    pub wall_out: DVec2,
    /// The cells that have those two walls.
    pub cell_in: u32,
    pub cell_out: u32,
}

impl NavCorner {
    /// Whether this is the empty value that a removed corner leaves behind.
    pub fn is_removed(&self) -> bool {
        self.wall_in == DVec2::ZERO
    }

    /// How a taut route that arrives in this direction can turn. `None` if the direction is not tangent to
    /// the solid, so that no shortest route goes on from the corner.
    #[inline]
    pub fn bend(&self, arrival: DVec2) -> Option<Bend> {
        let tangents = self.tangents(Bend::Right);
        if tangents.contains(arrival) {
            Some(Bend::Right)
        } else {
            tangents.contains(-arrival).then_some(Bend::Left)
        }
    }

    /// Every direction in which a taut route with this bend can arrive or leave.
    #[inline]
    pub fn tangents(&self, bend: Bend) -> Cone {
        match bend {
            Bend::Right => Cone { right: self.wall_out, left: self.wall_in },
            Bend::Left => Cone { right: -self.wall_out, left: -self.wall_in },
        }
    }

    /// The directions in which a taut route that arrives in this direction can leave: the corner's shadow.
    pub fn shadow(&self, bend: Bend, arrival: DVec2) -> Cone {
        let tangents = self.tangents(bend);
        let shadow = match bend {
            Bend::Right => Cone { left: arrival, ..tangents },
            Bend::Left => Cone { right: arrival, ..tangents },
        };
        // A route that arrives along the wall ahead can only go straight on. A cone needs some width for
        // that.
        if shadow.right.perp_dot(shadow.left) > 0.0 { shadow } else { tangents }
    }

    /// The cell with the wall that a route with this bend has ahead of it.
    pub fn cell_ahead(&self, bend: Bend) -> u32 {
        match bend {
            Bend::Right => self.cell_out,
            Bend::Left => self.cell_in,
        }
    }
}

//! Grows the solids by the radius of a route, which turns the moving circle into a point (a Minkowski sum).
//!
//! A grown solid is given as convex pieces: one for each box or round part, and one for each edge of any
//! other outline. So one chunk of the mesh needs only the edges near it, however large their polygon is. The
//! pieces of a polygon cover a band outside its outline, and not its interior.

use std::f64::consts::PI;

use super::solids::Solid;
use crate::DVec2;
use crate::clip::Ring;
use crate::clip::offset::{Curves, append_arc};
use crate::geometry::{Aabb, Segment, Side, side};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::shape::{PartKind, Parts, PlacedPart, ShapeIndex};

/// How far the polygon that stands for a rounded corner may lie outside the true arc. Two such corners leave
/// open any gap that is 1 px wider than the circle.
pub(super) const ARC_TOLERANCE: f64 = 0.45;

/// A convex piece of a solid, before it is grown.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Box(Aabb),
    Capsule {
        spine: Segment,
        radius: f64,
    },
    /// An edge with the solid on its left, and the points of the outline before and after the edge.
    Edge {
        previous: DVec2,
        edge: Segment,
        next: DVec2,
    },
}

impl Obstacle {
    /// How many edges the obstacle counts as, towards the limits on a chunk and on the whole mesh.
    pub fn edge_count(&self) -> usize {
        match self {
            Self::Box(_) | Self::Capsule { .. } => 4,
            Self::Edge { .. } => 1,
        }
    }

    /// A counter-clockwise ring round all that is within `distance` of the obstacle. For an edge, that is the
    /// strip on its outer side and the rounded corner at its end.
    pub fn grown(&self, distance: f64) -> Fallible<Ring> {
        let mut ring = Ring::new();
        match *self {
            Self::Box(bounds) => {
                let normals = [DVec2::NEG_X, DVec2::NEG_Y, DVec2::X, DVec2::Y];
                for (corner, normal) in bounds.corners().into_iter().zip(normals) {
                    append_rounded(&mut ring, corner, normal * distance, PI / 2.0)?;
                }
            }
            Self::Capsule { spine, radius } => {
                let normal = if spine.is_point() { DVec2::X } else { spine.normal() } * (radius + distance);
                append_rounded(&mut ring, spine.b, normal, PI)?;
                append_rounded(&mut ring, spine.a, -normal, PI)?;
            }
            Self::Edge { previous, edge, next } => {
                // The strip starts at the last point of the corner before it, so that neighbours share a
                // side.
                let offset = edge.normal() * distance;
                append_join(&mut ring, [previous, edge.a, edge.b], distance)?;
                let start = ring.pop().unwrap_or(edge.a + offset);
                ring.clear();
                ring.try_extend([edge.b, edge.a, start])?;
                append_join(&mut ring, [edge.a, edge.b, next], distance)?;
                if ring.len() == 3 {
                    ring.try_push(edge.b + offset)?;
                }
            }
        }
        Ok(ring)
    }
}

fn append_rounded(ring: &mut Ring, centre: DVec2, radial: DVec2, angle: f64) -> Fallible {
    append_arc(ring, centre, radial, angle, Curves::Circumscribed(ARC_TOLERANCE))
}

/// Appends the rounded join at a convex corner, and nothing at any other corner.
fn append_join(ring: &mut Ring, [previous, corner, next]: [DVec2; 3], distance: f64) -> Fallible {
    let before = Segment::new(previous, corner).normal();
    let after = Segment::new(corner, next).normal();
    let angle = match side(previous, corner, next) {
        Side::Left => libm::atan2(before.perp_dot(after).abs(), before.dot(after)),
        Side::On if before.dot(after) < 0.0 => PI,
        Side::On | Side::Right => return Ok(()),
    };
    append_rounded(ring, corner, before * distance, angle)
}

/// Stops, with true, at the first obstacle near `bounds` that passes the test. Tiles that follow each other
/// in a row come as one box.
pub(super) fn any_obstacle_near(
    solids: &[&Solid],
    bounds: &Aabb,
    test: &mut dyn FnMut(Obstacle) -> bool,
) -> bool {
    solids.iter().any(|solid| {
        let mut row: Option<Aabb> = None;
        let found = solid.placed().any_near(bounds, &mut |part| match &mut row {
            _ if !part.is_box => any_obstacle_of_part(part, bounds, test),
            Some(row) if continues(row, &part.bounds, 0) => {
                row.max.x = part.bounds.max.x;
                false
            }
            row => row.replace(part.bounds).is_some_and(|finished| test(Obstacle::Box(finished))),
        });
        found || row.is_some_and(|finished| test(Obstacle::Box(finished)))
    })
}

fn any_obstacle_of_part(part: &PlacedPart, bounds: &Aabb, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
    let is_near = |edge: &Segment| bounds.inflated(part.radius).may_touch_segment(edge.a, edge.direction());
    match part.kind {
        PartKind::Round => {
            let spine = part.edge(0);
            is_near(&spine) && test(Obstacle::Capsule { spine, radius: part.radius })
        }
        PartKind::Area => part.edges_near(bounds).any(|index| {
            let edge = part.edge(index);
            let next = || part.edge(part.following(index)).b;
            is_near(&edge)
                && test(Obstacle::Edge { previous: part.corner(index).previous, edge, next: next() })
        }),
        // A polyline is an outline that runs there and back. Its last vertex starts an edge of no length.
        PartKind::Line => part.edges_near(bounds).any(|index| {
            let edge = part.edge(index);
            if edge.is_point() || !is_near(&edge) {
                return false;
            }
            let previous =
                Some(part.corner(index).previous).filter(|&point| point != edge.a).unwrap_or(edge.b);
            let next =
                Some(part.edge(part.following(index)).b).filter(|&point| point != edge.b).unwrap_or(edge.a);
            test(Obstacle::Edge { previous, edge, next })
                || test(Obstacle::Edge { previous: next, edge: edge.reversed(), next: previous })
        }),
    }
}

/// How often the edges and spines near `bounds` cross each other. It stops counting soon after `limit`.
pub(super) fn count_crossings(solids: &[&Solid], bounds: &Aabb, limit: usize) -> Fallible<usize> {
    let mut edges = Vec::new();
    out_of_memory_if(any_obstacle_near(solids, bounds, &mut |obstacle| match obstacle {
        Obstacle::Box(_) => false,
        Obstacle::Capsule { spine: edge, .. } | Obstacle::Edge { edge, .. } => edges.try_push(edge).is_err(),
    }))?;
    let extent = edges.iter().fold(Aabb::EMPTY, |extent, edge| extent.union(&edge.bounds()));
    let index = ShapeIndex::new(edges.len(), &extent, |edge| edges[edge as usize].bounds())?;
    let mut count = 0;
    for (number, edge) in edges.iter().enumerate() {
        let near = index.near(|| edge.bounds());
        count += near.filter(|&other| other < number && edge.crosses(&edges[other])).count();
        if count > limit {
            break;
        }
    }
    Ok(count)
}

/// Whether `next` starts where `first` ends along the axis, so that the two make one box.
fn continues(first: &Aabb, next: &Aabb, axis: usize) -> bool {
    let across = 1 - axis;
    first.max[axis] == next.min[axis]
        && first.min[across] == next.min[across]
        && first.max[across] == next.max[across]
}

/// The obstacles near `bounds`, with boxes merged down columns as well as along rows.
pub(super) fn obstacles_near(solids: &[&Solid], bounds: &Aabb) -> Fallible<Vec<Obstacle>> {
    let mut obstacles = Vec::new();
    let mut boxes = Vec::new();
    out_of_memory_if(any_obstacle_near(solids, bounds, &mut |obstacle| match obstacle {
        Obstacle::Box(bounds) => boxes.try_push(bounds).is_err(),
        Obstacle::Capsule { .. } | Obstacle::Edge { .. } => obstacles.try_push(obstacle).is_err(),
    }))?;
    boxes.sort_unstable_by(|a, b| {
        a.min.x.total_cmp(&b.min.x).then(a.max.x.total_cmp(&b.max.x)).then(a.min.y.total_cmp(&b.min.y))
    });
    boxes.dedup_by(|next, column| {
        let is_merged = continues(column, next, 1);
        if is_merged {
            column.max.y = next.max.y;
        }
        is_merged
    });
    obstacles.try_extend(boxes.into_iter().map(Obstacle::Box))?;
    Ok(obstacles)
}

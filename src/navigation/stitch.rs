//! Joins cells by portals, within a chunk and across the borders of chunks, and finds the corners: the
//! reflex vertices of the free space, at which a route can bend.
//!
//! Neighbouring chunks are built apart, so their cells need not meet at the same points of the border. Each
//! cell's edge on a border is split where the cells across it start and end. Every portal is then one whole
//! edge of each of its two cells.

use super::cell::{CellEdge, NavCell, NavCorner};
use super::chunks::{BorderEdge, Chunk};
use super::slab::{NONE, Slab};
use crate::DVec2;
use crate::geometry::{Aabb, Segment, left_to_right};
use crate::memory::{Fallible, TryGrow};

/// Joins the new cells of a leaf to each other, and lists the leaf's borders.
pub(super) fn join_within(cells: &mut Slab<NavCell>, leaf: &mut Chunk) -> Fallible {
    // With its ends in order, an edge sorts next to its twin.
    let mut edges = Vec::new();
    for &cell in &leaf.cells {
        drop_points_on_border(&mut cells[cell], &leaf.bounds);
        for index in 0..cells[cell].edges.len() {
            let segment = cells[cell].segment(index);
            if is_on_border(&segment, &leaf.bounds) {
                leaf.borders.try_push(BorderEdge { segment, cell })?;
            } else {
                let is_ordered = left_to_right(segment.a, segment.b).is_lt();
                edges.try_push((if is_ordered { segment } else { segment.reversed() }, cell, index))?;
            }
        }
    }
    edges.sort_unstable_by(|(a, ..), (b, ..)| left_to_right(a.a, b.a).then(left_to_right(a.b, b.b)));
    for twins in edges.chunk_by(|(a, ..), (b, ..)| a.a == b.a && a.b == b.b) {
        debug_assert!(twins.len() <= 2);
        if let [(_, cell, index), (_, other, other_index)] = *twins {
            cells[cell].edges[index].neighbour = other;
            cells[other].edges[other_index].neighbour = cell;
        }
    }
    Ok(())
}

fn is_on_border(segment: &Segment, bounds: &Aabb) -> bool {
    let is_on_side = |corner: DVec2| (segment.a.cmpeq(corner) & segment.b.cmpeq(corner)).any();
    is_on_side(bounds.min) || is_on_side(bounds.max)
}

/// Leaves the cell with one edge on each side of the chunk that it lies along.
fn drop_points_on_border(cell: &mut NavCell, bounds: &Aabb) {
    let mut index = 0;
    while index < cell.edges.len() {
        let count = cell.edges.len();
        let neighbours = Segment::new(cell.edges[(index + count - 1) % count].start, cell.segment(index).b);
        if is_on_border(&neighbours, bounds) && neighbours.bounds().contains(cell.edges[index].start) {
            cell.edges.remove(index);
        } else {
            index += 1;
        }
    }
}

/// Joins the cells on a leaf's border to those of the leaves round it. Corners in the `rebuilt` boxes are
/// removed.
pub(super) fn join_to_neighbours(
    cells: &mut Slab<NavCell>,
    corners: &mut Slab<NavCorner>,
    root: &Chunk,
    leaf: &Chunk,
    rebuilt: &[Aabb],
) -> Fallible {
    let mut across = Vec::new();
    root.for_each_leaf_touching(&leaf.bounds, &mut |other| {
        let is_shared = |border: &BorderEdge| border.segment.bounds().touches(&leaf.bounds);
        if other.bounds == leaf.bounds {
            Ok(())
        } else {
            across.try_extend(other.borders.iter().copied().filter(is_shared))
        }
    })?;
    let mut old_edges = Vec::new();
    for &id in &leaf.cells {
        let cell = &mut cells[id];
        if !cell.edges.iter().any(|edge| is_on_border(&Segment::new(edge.start, edge.start), &leaf.bounds)) {
            continue;
        }
        old_edges.clear();
        for edge in &cell.edges {
            if rebuilt.iter().any(|bounds| bounds.contains(edge.start)) {
                remove_corner(corners, edge.corner)?;
            } else {
                old_edges.try_push(*edge)?;
            }
        }
        drop_points_on_border(cell, &leaf.bounds);
        let mut edges = Vec::new();
        for (index, &edge) in cell.edges.iter().enumerate() {
            let segment = cell.segment(index);
            if is_on_border(&segment, &leaf.bounds) {
                append_split_border(&mut edges, &segment, &across)?;
            } else {
                edges.try_push(edge)?;
            }
        }
        for edge in &mut edges {
            edge.corner = old_edges.iter().find(|old| old.start == edge.start).map_or(NONE, |old| old.corner);
        }
        cell.edges = edges;
    }
    Ok(())
}

/// Appends a portal for each border edge across `segment`, and walls for the stretches between those.
fn append_split_border(edges: &mut Vec<CellEdge>, segment: &Segment, across: &[BorderEdge]) -> Fallible {
    let heading = segment.direction().normalize();
    let along = |point: DVec2| point.dot(heading);
    let bounds = segment.bounds();
    let mut portals = Vec::new();
    for border in across {
        let Segment { a: end, b: start } = border.segment;
        let portal = Segment::new(bounds.closest_to(start), bounds.closest_to(end));
        if along(portal.a) < along(portal.b) && heading.perp_dot(start - segment.a) == 0.0 {
            portals.try_push(BorderEdge { segment: portal, ..*border })?;
        }
    }
    portals.sort_unstable_by(|a, b| along(a.segment.a).total_cmp(&along(b.segment.a)));
    let mut reached = segment.a;
    for portal in portals {
        if portal.segment.a != reached {
            edges.try_push(CellEdge::wall(reached))?;
        }
        edges.try_push(CellEdge { neighbour: portal.cell, ..CellEdge::wall(portal.segment.a) })?;
        reached = portal.segment.b;
    }
    if reached == segment.b { Ok(()) } else { edges.try_push(CellEdge::wall(reached)) }
}

/// Each cell round a corner refers to it, so the corner may have been removed already.
pub(super) fn remove_corner(corners: &mut Slab<NavCorner>, corner: u32) -> Fallible {
    if corner != NONE && !corners[corner].is_removed() {
        corners.remove(corner)?;
    }
    Ok(())
}

/// Adds the corners in the `rebuilt` boxes at which a wall of one of the leaf's cells starts.
pub(super) fn add_corners(
    cells: &mut Slab<NavCell>,
    corners: &mut Slab<NavCorner>,
    leaf: &Chunk,
    rebuilt: &[Aabb],
) -> Fallible {
    let mut fan = Vec::new();
    for &cell_out in &leaf.cells {
        for index in 0..cells[cell_out].edges.len() {
            let CellEdge { start: point, neighbour, .. } = cells[cell_out].edges[index];
            if neighbour != NONE || !rebuilt.iter().any(|bounds| bounds.contains(point)) {
                continue;
            }
            let Some((cell_in, wall_in)) = find_wall_ending_at(cells, cell_out, point, &mut fan)? else {
                continue;
            };
            let wall_out = cells[cell_out].segment(index).direction();
            if wall_in.perp_dot(wall_out) < 0.0 {
                let corner = corners.insert(NavCorner { point, wall_in, wall_out, cell_in, cell_out })?;
                for &cell in &fan {
                    cells[cell]
                        .edges
                        .iter_mut()
                        .filter(|edge| edge.start == point)
                        .for_each(|edge| edge.corner = corner);
                }
            }
        }
    }
    Ok(())
}

/// Walks round a vertex from the cell whose wall starts there, to the cell whose wall ends there. Gives that
/// cell and the direction of its wall. `fan` gets all the cells on the walk.
fn find_wall_ending_at(
    cells: &Slab<NavCell>,
    mut cell: u32,
    vertex: DVec2,
    fan: &mut Vec<u32>,
) -> Fallible<Option<(u32, DVec2)>> {
    fan.clear();
    while !fan.contains(&cell)
        && let Some(edge) = cells[cell].edge_ending_at(vertex)
    {
        fan.try_push(cell)?;
        if edge.neighbour == NONE {
            return Ok(Some((cell, vertex - edge.start)));
        }
        cell = edge.neighbour;
    }
    debug_assert!(false, "every portal is an edge of both of its cells");
    Ok(None)
}

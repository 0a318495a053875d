//! The parts within a mover's reach, placed in world space once for all the segments of a call.
//!
//! Most of a platformer is a few small parts, and most of those are axis-aligned boxes. Sweeping them from
//! this cache costs far less than looking each up in its shape. Larger colliders are left to the general
//! query.

use std::ops::Range;

use super::edges::{self, CachedEdge};
use super::solids::Solids;
use crate::geometry::Aabb;
use crate::geometry::tolerance::{MARGIN, SWEPT_INSET};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::shape::{ObstaclePart, Parts, PlacedShape, Primitive};
use crate::store::Body;
use crate::{ColliderId, DVec2};

/// A collider that has more parts than this in reach is not cached.
const MAX_PARTS: usize = 32;
/// Nor is a collider with a part that has more edges than this, since the part's own index is faster.
const MAX_PART_EDGES: usize = 16;
/// Nothing is cached for a mover that has more edges than this.
const MAX_MOVER_EDGES: usize = 128;

pub(super) struct CachedPart {
    pub bounds: Aabb,
    pub id: ColliderId,
    pub part: u32,
    pub is_one_way: bool,
    /// A range of `ObstacleCache::edges`. It is empty if both the part and the mover are axis-aligned boxes.
    pub edges: Range<usize>,
    pub is_convex: bool,
}

#[derive(Default)]
pub(super) struct ObstacleCache {
    pub parts: Vec<CachedPart>,
    pub edges: Vec<CachedEdge>,
    /// The edges of the mover's core, relative to its position. It is empty if no part has edges.
    pub core: Vec<CachedEdge>,
    /// The colliders in reach whose parts are not in `parts`.
    pub uncached: Vec<ColliderId>,
}

impl ObstacleCache {
    /// Caches the parts of `solids` that lie in `region`. Gives the bounds of the mover's core, relative to
    /// the mover's position.
    pub fn fill(&mut self, mover: &PlacedShape, solids: &Solids, region: &Aabb) -> Fallible<Aabb> {
        let Self { parts, edges, core, uncached } = self;
        parts.clear();
        edges.clear();
        core.clear();
        uncached.clear();
        let is_box = mover.primitive() == Primitive::Box;
        let has_core = is_box || !mover.posed.shape.has_lines();
        for (body, shape) in solids.ids.iter().filter_map(|id| solids.store.get(id.slot())) {
            // Only for two boxes do the bounds tell whether a mover is passing through a one-way part.
            let is_one_way = body.is_one_way();
            let is_cached = (is_box || (has_core && !is_one_way))
                && cache_parts(body, &shape, region, parts, (!is_one_way).then_some(&mut *edges))?;
            if !is_cached {
                uncached.try_push(body.id)?;
            }
        }
        if is_box && !edges.is_empty() {
            edges::add_box_sides(core, &mover.posed.local_bounds, SWEPT_INSET)?;
        }
        if is_box || parts.is_empty() {
            Ok(mover.posed.local_bounds.inflated(-SWEPT_INSET))
        } else {
            self.add_outlines(mover, solids)
        }
    }

    /// A mover that is no box needs the edges of its own core, and those of the boxes too.
    fn add_outlines(&mut self, mover: &PlacedShape, solids: &Solids) -> Fallible<Aabb> {
        let Self { parts, edges, core, uncached } = self;
        let mut edge_count = 0;
        out_of_memory_if(mover.at(DVec2::ZERO).any_near(&mover.posed.local_bounds, &mut |part| {
            edge_count += part.len();
            edge_count <= MAX_MOVER_EDGES && edges::add_core_edges(core, part).is_err()
        }))?;
        if edge_count > MAX_MOVER_EDGES {
            parts.clear();
            uncached.clear();
            uncached.try_extend(solids.ids.iter().copied())?;
        }
        for part in parts.iter_mut().filter(|part| part.edges.is_empty()) {
            part.edges = edges.len()..edges.len() + 4;
            edges::add_box_sides(edges, &part.bounds, 0.0)?;
        }
        Ok(edges::bounds(core))
    }

    #[inline]
    pub fn edges_of(&self, part: &CachedPart) -> &[CachedEdge] {
        &self.edges[part.edges.clone()]
    }

    /// Whether a part still has a face with this normal through the point. A tile may have been replaced, or
    /// the ground dug away, since a contact was found there.
    pub fn has_surface(&self, id: ColliderId, part: u32, point: DVec2, normal: DVec2) -> bool {
        let near = Aabb::at(point).inflated(MARGIN);
        let mut cached =
            self.parts.iter().filter(|it| it.part == part && it.id == id && it.bounds.touches(&near));
        cached.any(|cached| {
            if cached.edges.is_empty() {
                let top = DVec2::select(normal.cmpgt(DVec2::ZERO), cached.bounds.max, cached.bounds.min);
                (top - point).dot(normal).abs() < MARGIN
            } else {
                self.edges_of(cached).iter().any(|edge| edge.has_surface(point, normal))
            }
        })
    }
}

/// Appends the collider's parts that lie in `region`. Gives false, with none added, unless they are few and
/// small. Without a list for `edges`, they must also all be axis-aligned boxes.
pub(super) fn cache_parts(
    body: &Body,
    shape: &PlacedShape,
    region: &Aabb,
    parts: &mut Vec<CachedPart>,
    mut edges: Option<&mut Vec<CachedEdge>>,
) -> Fallible<bool> {
    let first = parts.len();
    let is_one_way = body.is_one_way();
    let mut outcome = Ok(());
    let gave_up = shape.any_obstacle_part_near(region, |&ObstaclePart { bounds, index, outline }| {
        let mut cached =
            CachedPart { bounds, id: body.id, part: index, is_one_way, edges: 0..0, is_convex: true };
        match (outline, &mut edges) {
            (None, _) => {}
            (Some(part), Some(edges)) if part.len() <= MAX_PART_EDGES => {
                let first_edge = edges.len();
                outcome = edges::add_part_edges(edges, part);
                cached.edges = first_edge..edges.len();
                cached.is_convex = part.is_convex();
            }
            (Some(_), _) => return true,
        }
        outcome = outcome.and(parts.try_push(cached));
        outcome.is_err() || parts.len() > first + MAX_PARTS
    });
    if gave_up {
        parts.truncate(first);
    }
    outcome.map(|()| !gave_up)
}

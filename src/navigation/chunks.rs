//! A quadtree that splits the plane into chunks of few edges each, so that a change rebuilds only what is
//! near.
//!
//! Whether a square is split depends on the solids alone, and never on the order in which they changed. So a
//! mesh that was updated equals one that is built afresh, and a restored world gets the same routes.

use super::free_space::MAX_CHUNK_SIZE;
use super::obstacles::{any_obstacle_near, count_crossings};
use super::solids::Solid;
use super::{Clearance, too_intricate};
use crate::geometry::{Aabb, Segment};
use crate::limits::MAX_NAVIGATION_EDGES;
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::{DVec2, Error};

/// A square with more edges than this is split. Smaller chunks are quicker to rebuild, but have more cells.
const MAX_CHUNK_EDGES: usize = 256;
/// In pixels. A chunk is also never smaller than a few radii, or most of its edges would lie round it.
const MIN_CHUNK_SIZE: f64 = 32.0;
/// Half the size of the whole mesh. It is beyond all that a shape, grown by any radius, can reach.
const WORLD_EXTENT: f64 = (1_u64 << 34) as f64;

/// A stretch of a chunk's outline that is also on the outline of one of its cells.
#[derive(Clone, Copy)]
pub(super) struct BorderEdge {
    pub segment: Segment,
    pub cell: u32,
}

/// A node of the quadtree. A leaf has cells, and a branch has children.
pub(super) struct Chunk {
    pub bounds: Aabb,
    pub children: Vec<Chunk>,
    pub cells: Vec<u32>,
    pub borders: Vec<BorderEdge>,
    /// The number of edges near a leaf and of their crossings, and at least 1. A branch has the sum of its
    /// children's.
    edge_count: usize,
}

/// What must be done to the cells after the quadtree has been updated.
#[derive(Default)]
pub(super) struct RebuildPlan {
    /// The cells of the leaves that are gone or emptied.
    pub old_cells: Vec<u32>,
    /// The bounds of the leaves that need new cells.
    pub new_leaves: Vec<Aabb>,
    /// Those of the new leaves alone, to give up early on solids that are far beyond the limit.
    edge_count: usize,
}

impl Chunk {
    fn leaf(bounds: Aabb) -> Self {
        Self { bounds, children: Vec::new(), cells: Vec::new(), borders: Vec::new(), edge_count: 0 }
    }

    /// Half the size of the square about the origin that holds the grown solids. It is a power of two.
    pub fn extent_for(solids: &Aabb, clearance: Clearance) -> f64 {
        let needed =
            if solids.min.x <= solids.max.x { solids.magnitude() + 2.0 * clearance.reach() } else { 0.0 };
        let mut extent = MIN_CHUNK_SIZE;
        while extent < needed {
            extent *= 2.0;
        }
        extent
    }

    /// A tree with no cells yet: the square of that extent, and four rectangles that fill the plane round it.
    pub fn root(extent: f64) -> Fallible<Self> {
        let (near, far) = (extent, WORLD_EXTENT);
        let children = [
            [-near, -near, near, near],
            [-far, -far, far, -near],
            [-far, near, far, far],
            [-far, -near, -near, near],
            [near, -near, far, near],
        ]
        .map(|[left, top, right, bottom]| {
            Self::leaf(Aabb { min: DVec2::new(left, top), max: DVec2::new(right, bottom) })
        });
        Ok(Self {
            children: try_collect(children)?,
            ..Self::leaf(Aabb::around(DVec2::ZERO, DVec2::splat(far)))
        })
    }

    /// Splits and merges the chunks of this root that are near the changed boxes, and empties those leaves.
    pub fn plan_rebuild(
        &mut self,
        solids: &[&Solid],
        changes: &[Aabb],
        clearance: Clearance,
    ) -> Result<RebuildPlan, Error> {
        let mut plan = RebuildPlan::default();
        self.update_children(solids, changes, clearance, &mut plan)?;
        if self.edge_count > MAX_NAVIGATION_EDGES { Err(too_intricate()) } else { Ok(plan) }
    }

    fn update_children(
        &mut self,
        solids: &[&Solid],
        changes: &[Aabb],
        clearance: Clearance,
        plan: &mut RebuildPlan,
    ) -> Result<(), Error> {
        self.edge_count = 0;
        for child in &mut self.children {
            let surroundings = child.bounds.inflated(clearance.reach());
            let changes =
                try_collect(changes.iter().copied().filter(|change| change.touches(&surroundings)))?;
            if child.edge_count == 0 || !changes.is_empty() {
                let solids = try_collect(
                    solids.iter().copied().filter(|solid| solid.bounds().touches(&surroundings)),
                )?;
                child.update(&solids, &changes, clearance, plan)?;
            }
            self.edge_count += child.edge_count;
        }
        Ok(())
    }

    fn update(
        &mut self,
        solids: &[&Solid],
        changes: &[Aabb],
        clearance: Clearance,
        plan: &mut RebuildPlan,
    ) -> Result<(), Error> {
        let size = self.bounds.size().max_element();
        let max_edges = if size > MAX_CHUNK_SIZE {
            0
        } else if size > MIN_CHUNK_SIZE.max(8.0 * clearance.growth) {
            MAX_CHUNK_EDGES
        } else {
            MAX_NAVIGATION_EDGES
        };
        let surroundings = self.bounds.inflated(clearance.reach());
        let mut edge_count = 0;
        let is_crowded = any_obstacle_near(solids, &surroundings, &mut |obstacle| {
            edge_count += obstacle.edge_count();
            edge_count > max_edges
        });
        if is_crowded && max_edges < MAX_NAVIGATION_EDGES {
            if self.children.is_empty() {
                self.empty_into(&mut plan.old_cells)?;
                let quadrant = |corner| Self::leaf(Aabb::spanning(corner, self.bounds.centre()));
                self.children = try_collect(self.bounds.corners().map(quadrant))?;
            }
            return self.update_children(solids, changes, clearance, plan);
        }
        self.empty_into(&mut plan.old_cells)?;
        // Each crossing splits edges, so a scribble costs far more than its own edges would.
        if !is_crowded {
            edge_count += count_crossings(solids, &surroundings, MAX_NAVIGATION_EDGES)?;
        }
        self.edge_count = edge_count.max(1);
        plan.edge_count += self.edge_count;
        if plan.edge_count > MAX_NAVIGATION_EDGES {
            return Err(too_intricate());
        }
        Ok(plan.new_leaves.try_push(self.bounds)?)
    }

    /// Makes this chunk a leaf with no cells.
    fn empty_into(&mut self, old_cells: &mut Vec<u32>) -> Fallible {
        let old = std::mem::replace(self, Self::leaf(self.bounds));
        old.for_each_leaf_touching(&old.bounds, &mut |leaf| old_cells.try_extend(leaf.cells.iter().copied()))
    }

    pub fn for_each_leaf_touching<'a>(
        &'a self,
        bounds: &Aabb,
        visit: &mut dyn FnMut(&'a Self) -> Fallible,
    ) -> Fallible {
        if !self.bounds.touches(bounds) {
            Ok(())
        } else if self.children.is_empty() {
            visit(self)
        } else {
            self.children.iter().try_for_each(|child| child.for_each_leaf_touching(bounds, visit))
        }
    }

    /// Visits each leaf that touches any of the boxes once, with the boxes that it touches.
    pub fn for_each_leaf_touching_any(
        &self,
        boxes: &[Aabb],
        visit: &mut dyn FnMut(&Self, &[Aabb]) -> Fallible,
    ) -> Fallible {
        let boxes = try_collect(boxes.iter().copied().filter(|bounds| bounds.touches(&self.bounds)))?;
        if boxes.is_empty() {
            Ok(())
        } else if self.children.is_empty() {
            visit(self, &boxes)
        } else {
            self.children.iter().try_for_each(|child| child.for_each_leaf_touching_any(&boxes, visit))
        }
    }

    /// The leaf that has the point in its interior.
    pub fn leaf_at(&mut self, point: DVec2) -> &mut Self {
        match self.children.iter().position(|child| child.bounds.contains(point)) {
            Some(index) => self.children[index].leaf_at(point),
            None => self,
        }
    }

    /// Visits the cells of the leaves that are within a squared distance of the point, in the nearest leaf
    /// first. `visit` gives the squared distance that is still of interest, and so does this.
    pub fn for_each_cell_near(
        &self,
        point: DVec2,
        mut limit: f64,
        visit: &mut impl FnMut(u32, f64) -> f64,
    ) -> f64 {
        for &cell in &self.cells {
            limit = visit(cell, limit);
        }
        let nearest = self.children.iter().position(|child| child.bounds.contains(point)).unwrap_or(0);
        for child in self.children[nearest..].iter().chain(&self.children[..nearest]) {
            if child.bounds.closest_to(point).distance_squared(point) < limit {
                limit = child.for_each_cell_near(point, limit, visit);
            }
        }
        limit
    }
}

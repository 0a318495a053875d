//! A hierarchical grid: bounding circles of any sizes, in one uniform grid for each class of size, so that a
//! boss does not widen the cells of the bullets.

use super::bounding_circle::BoundingCircle;
use super::uniform_grid::{PairSink, UniformGrid};
use crate::Error;
use crate::geometry::rounding::round_to_u32;
use crate::geometry::{SweptAabb, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow, try_extend_from_slice};

/// Circles of up to this many times the mean radius always share a grid.
const SIMILAR_RADIUS_RATIO: f64 = 1.5;
/// Circles of up to this many times the mean radius share that grid too, if over an eighth are so large.
const MAX_RADIUS_RATIO: f64 = 2.5;
/// A collider whose circle spans more cells than this is looked up by its swept box, which may be far
/// thinner.
const MAX_CELLS_ACROSS: f64 = 8.0;

/// Gives a swept box that covers the collider of a bounding circle.
type SweptAabbOf<'a> = &'a dyn Fn(&BoundingCircle) -> SweptAabb;

#[derive(Default)]
pub(crate) struct HierarchicalGrid {
    /// The smallest circles come first. Grids past `level_count` are kept only for their memory.
    levels: Vec<UniformGrid>,
    level_count: usize,
    /// A copy of the circles that is partitioned by size.
    by_size: Vec<BoundingCircle>,
}

fn max_and_mean_radius(circles: &[BoundingCircle]) -> (f64, f64) {
    let mut max = 0.0;
    let mut sum = 0.0;
    for circle in circles {
        max = fast_max(circle.radius, max);
        sum += circle.radius;
    }
    (max, sum / circles.len() as f64)
}

/// Moves the smallest class of size to the front. Returns its length and its largest radius.
fn partition_smallest_class(circles: &mut [BoundingCircle]) -> (usize, f64) {
    let (max, mean) = max_and_mean_radius(circles);
    if max <= SIMILAR_RADIUS_RATIO * mean {
        return (circles.len(), max);
    }
    let mut small = 0;
    for index in 0..circles.len() {
        if circles[index].radius <= SIMILAR_RADIUS_RATIO * mean {
            circles.swap(small, index);
            small += 1;
        }
    }
    if max <= MAX_RADIUS_RATIO * mean && 8 * (circles.len() - small) > circles.len() {
        return (circles.len(), max);
    }
    partition_smallest_class(&mut circles[..small])
}

impl HierarchicalGrid {
    /// Replaces the contents. `min_cell_size` is given the largest radius of each level.
    pub fn fill(&mut self, circles: &[BoundingCircle], min_cell_size: impl Fn(f64) -> f64) -> Fallible {
        let Self { levels, level_count, by_size } = self;
        *level_count = 0;
        let mut add_level = |circles: &[BoundingCircle], max_radius: f64| {
            if *level_count == levels.len() {
                levels.try_push(UniformGrid::default())?;
            }
            levels[*level_count].fill(circles, max_radius, min_cell_size(max_radius))?;
            *level_count += 1;
            Ok(())
        };
        let (max, mean) = max_and_mean_radius(circles);
        if max <= SIMILAR_RADIUS_RATIO * mean {
            return add_level(circles, max);
        }
        by_size.clear();
        try_extend_from_slice(by_size, circles)?;
        let mut rest = &mut by_size[..];
        while !rest.is_empty() {
            let (count, max_radius) = partition_smallest_class(rest);
            add_level(&rest[..count], max_radius)?;
            rest = &mut rest[count..];
        }
        Ok(())
    }

    /// Reports each pair of its circles that touch, once.
    ///
    /// A dense pile of n circles has about n² pairs, so `max_pairs` may cap the pairs of each circle. Against
    /// a level of smaller circles, the cap grows with the ratio of the areas. `usize::MAX` caps nothing.
    pub fn find_pairs(
        &self,
        max_pairs: usize,
        swept_aabb_of: SweptAabbOf,
        sink: PairSink,
    ) -> Result<(), Error> {
        for (level, grid) in self.levels[..self.level_count].iter().enumerate() {
            grid.find_pairs(max_pairs, sink)?;
            find_pairs_in_grids(&self.levels[..level], &grid.circles, max_pairs, swept_aabb_of, sink)?;
        }
        Ok(())
    }

    /// Reports `[query, circle]` for each of `queries` and each circle in the grid that touches it.
    pub(super) fn find_pairs_with(
        &self,
        queries: &[BoundingCircle],
        swept_aabb_of: SweptAabbOf,
        sink: PairSink,
    ) -> Result<(), Error> {
        find_pairs_in_grids(&self.levels[..self.level_count], queries, usize::MAX, swept_aabb_of, sink)
    }

    #[cfg(test)]
    pub(super) fn check_invariants(&self) {
        self.levels[..self.level_count].iter().for_each(UniformGrid::check_invariants);
    }
}

fn find_pairs_in_grids(
    grids: &[UniformGrid],
    queries: &[BoundingCircle],
    max_pairs: usize,
    swept_aabb_of: SweptAabbOf,
    sink: PairSink,
) -> Result<(), Error> {
    for grid in grids {
        for query in queries {
            let is_small = 2.0 * query.radius < MAX_CELLS_ACROSS * grid.layout.cell_size;
            let swept_aabb = (!is_small && !query.key.is_circle()).then(|| swept_aabb_of(query));
            // The ratio is limited so that its square fits 32 bits.
            let size_ratio =
                round_to_u32(fast_min(1.0 + query.radius / grid.layout.max_radius, 1e4)) as usize;
            let max_pairs = max_pairs.saturating_mul(size_ratio * size_ratio);
            grid.find_pairs_with(query, swept_aabb.as_ref(), max_pairs, sink)?;
        }
    }
    Ok(())
}

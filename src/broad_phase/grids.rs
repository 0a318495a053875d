//! Discs of any sizes, in a grid for each class of size, so that a boss does not widen the bullets' cells.

use super::discs::BoundingCircle;
use super::grid::{Grid, Sink};
use crate::Error;
use crate::geometry::{SweptAabb, fast_max};
use crate::memory::{Fallible, TryGrow};

/// Discs up to this many times the mean radius always share a grid, and larger ones if there are many.
const ALIKE: f64 = 1.5;
const FAR_LARGER: f64 = 2.5;
/// A disc that spans more cells than this is followed by its shape's own beam, which may be far thinner.
const MOST_CELLS_ACROSS: f64 = 8.0;

#[derive(Default)]
pub(crate) struct HierarchicalGrid {
    /// Smallest discs first. Those past `used` are kept for their memory.
    levels: Vec<Grid>,
    used: usize,
    unsorted: Vec<BoundingCircle>,
}

/// The largest radius, and the mean.
fn radii(discs: &[BoundingCircle]) -> (f64, f64) {
    let (mut largest, mut sum) = (0.0, 0.0);
    for disc in discs {
        (largest, sum) = (fast_max(disc.radius, largest), sum + disc.radius);
    }
    (largest, sum / discs.len() as f64)
}

/// Brings the smallest class of size to the front, and gives its count and largest radius.
fn take_class(discs: &mut [BoundingCircle]) -> (usize, f64) {
    let (largest, mean) = radii(discs);
    if largest <= ALIKE * mean {
        return (discs.len(), largest);
    }
    let mut small = 0;
    for index in 0..discs.len() {
        if discs[index].radius <= ALIKE * mean {
            discs.swap(small, index);
            small += 1;
        }
    }
    if largest <= FAR_LARGER * mean && 8 * (discs.len() - small) > discs.len() {
        return (discs.len(), largest);
    }
    take_class(&mut discs[..small])
}

impl HierarchicalGrid {
    /// `least_cell` gives the narrowest cell wanted for discs of a radius.
    pub fn fill(&mut self, discs: &[BoundingCircle], least_cell: &dyn Fn(f64) -> f64) -> Fallible {
        let (levels, used) = (&mut self.levels, &mut self.used);
        *used = 0;
        let mut add_level = |discs: &[BoundingCircle], largest: f64| {
            if *used == levels.len() {
                levels.try_push(Grid::default())?;
            }
            levels[*used].fill(discs, largest, least_cell(largest))?;
            *used += 1;
            Ok(())
        };
        let (largest, mean) = radii(discs);
        if largest <= ALIKE * mean {
            return add_level(discs, largest);
        }
        self.unsorted.clear();
        self.unsorted.try_grow(discs.len())?;
        self.unsorted.extend_from_slice(discs);
        let mut rest = &mut self.unsorted[..];
        while !rest.is_empty() {
            let (count, largest) = take_class(rest);
            add_level(&rest[..count], largest)?;
            rest = &mut rest[count..];
        }
        Ok(())
    }

    /// Hands on each two discs that touch. `swept_aabb_of` covers the collider of a disc.
    pub fn join_within(
        &self,
        swept_aabb_of: &dyn Fn(&BoundingCircle) -> SweptAabb,
        sink: Sink,
    ) -> Result<(), Error> {
        for (level, grid) in self.levels[..self.used].iter().enumerate() {
            grid.join_within(sink)?;
            join(&self.levels[..level], &grid.discs, swept_aabb_of, sink)?;
        }
        Ok(())
    }

    /// Hands on each of `sources`, first, with each disc here that it touches.
    pub(super) fn join_with(
        &self,
        sources: &[BoundingCircle],
        swept_aabb_of: &dyn Fn(&BoundingCircle) -> SweptAabb,
        sink: Sink,
    ) -> Result<(), Error> {
        join(&self.levels[..self.used], sources, swept_aabb_of, sink)
    }
}

fn join(
    grids: &[Grid],
    sources: &[BoundingCircle],
    swept_aabb_of: &dyn Fn(&BoundingCircle) -> SweptAabb,
    sink: Sink,
) -> Result<(), Error> {
    for grid in grids {
        for source in sources {
            if 2.0 * source.radius < MOST_CELLS_ACROSS * grid.cells.size || source.key.is_circle() {
                grid.join_with(source, None, sink)?;
            } else {
                grid.join_with(source, Some(&swept_aabb_of(source)), sink)?;
            }
        }
    }
    Ok(())
}

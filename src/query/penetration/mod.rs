//! The minimum translation vector (MTV): the shortest move that frees a whole shape from everything round it.
//!
//! One convex part in another has a closed form. Everything else takes a search, which works on the concave
//! outlines as they are, since the deepest of their convex pieces would give a wrong answer.
//!
//! # The method
//!
//! The search works in the space of translations of the mover, where the origin is no move. A translation is
//! *blocked* if the mover overlaps an obstacle after it, and *free* otherwise. The blocked translations form
//! the Minkowski difference of the obstacles and the mover, which is also called the configuration space
//! obstacle or the no-fit polygon. The MTV is the point of its boundary that is nearest to the origin.
//!
//! That boundary is part of the *reduced convolution* of the outlines: the segments and arcs along which a
//! convex vertex of one slides on an edge of the other. The usual algorithm builds the arrangement of the
//! whole convolution, which can have O(n²m²) faces. This search builds none, and examines only what is near
//! the origin:
//!
//! 1. `search` grows a radius in rounds, and `features` indexes the corners and edges within that radius.
//! 2. `convolution` generates the convolution edges in an annulus round the origin.
//! 3. `walk` always advances the edge whose current point is nearest to the origin, as a best-first search
//!    does. The first free point that it meets is therefore the MTV.
//! 4. Most points of the convolution are blocked. For such a point, `region_finder` finds a `blocked_region`
//!    round it, such as all the translations that keep two edges crossed, and the walk jumps to the far side
//!    of that region. Only a point with no such region gets the exact overlap test.
//! 5. For a deep overlap, `raster` first rules out most translations on a coarse bitmap.
//!
//! `line_of_sight` can forbid moves through walls, `budget` bounds the work, and `mtv` rounds the answer so
//! that it is certainly free.

mod blocked_region;
mod budget;
mod convolution;
mod convolution_edge;
mod features;
mod line_of_sight;
mod mtv;
mod raster;
mod region_cache;
mod region_finder;
mod search;
mod walk;

use std::ops::Range;

use super::{dispatch, seam};
use crate::geometry::tolerance::rounding_error;
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::{Cause, DVec2, Error};
pub(crate) use line_of_sight::LineOfSight;
use line_of_sight::ShadowSource;
pub(crate) use mtv::{Mtv, MtvRounding};
pub(crate) use search::MtvSearch;

/// Up to this many vertices in all, a tie between two directions is left to the search, so that it is broken
/// the same way for every kind of shape.
const MAX_VERTICES_FOR_TIE_SEARCH: usize = 16;

/// The MTV out of one part, if there is a closed form. It may lead into some other obstacle.
pub(crate) fn closed_form_mtv(
    mover: &PlacedShape,
    obstacle: &PlacedPart,
    rounding: MtvRounding,
) -> Option<Mtv> {
    let moving = mover.only_part()?;
    let found = dispatch::penetration(&moving, obstacle)?;
    if found.is_tied && moving.len() + obstacle.len() <= MAX_VERTICES_FOR_TIE_SEARCH {
        return None;
    }
    let step = found.normal * rounding_error(moving.bounds.inflated(found.depth).magnitude());
    let is_free = |position: DVec2| {
        !mover.at(position).any_near(&obstacle.bounds, &mut |part| dispatch::overlaps(part, obstacle))
    };
    rounding.round_to_free(mover.position, found.normal * found.depth, step, &is_free)
}

/// The MTV out of one shape, which the mover must overlap.
pub(crate) fn mtv_from_shape(
    mover: &PlacedShape,
    obstacle: &PlacedShape,
    rounding: MtvRounding,
) -> Result<Mtv, Error> {
    if let Some(mtv) = obstacle.only_part().and_then(|part| closed_form_mtv(mover, &part, rounding)) {
        return Ok(mtv);
    }
    mtv_from_parts(mover, obstacle, rounding, f64::INFINITY, &|_| true)?
        .ok_or_else(|| Cause::TooIntricate.into())
}

/// The shortest move out of these parts to a position that `accepts` passes. `None` if every such move is
/// longer than `limit`.
pub(crate) fn mtv_from_parts<'a>(
    mover: &PlacedShape,
    obstacles: &dyn Parts<'a>,
    rounding: MtvRounding,
    limit: f64,
    accepts: &dyn Fn(DVec2) -> bool,
) -> Result<Option<Mtv>, Error> {
    search_parts(mover, obstacles, rounding, 0.0..limit, accepts, None)
}

/// The shortest move out of these parts that the line of sight allows, given that none is shorter than the
/// start of `depths`. `None` if there is none up to its end, or if the budget ran out while the search found
/// only moves that lead through a wall.
pub(crate) fn mtv_in_line_of_sight<'a>(
    mover: &PlacedShape,
    obstacles: &dyn Parts<'a>,
    depths: Range<f64>,
    sight: &LineOfSight,
) -> Result<Option<Mtv>, Error> {
    let accepts = |position: DVec2| sight.is_clear(position - mover.position);
    match search_parts(mover, obstacles, MtvRounding::Position, depths, &accepts, Some(sight)) {
        Err(error) if sight.has_refused() && matches!(error.cause(), Cause::TooIntricate) => Ok(None),
        outcome => outcome,
    }
}

fn search_parts<'a>(
    mover: &PlacedShape,
    obstacles: &dyn Parts<'a>,
    rounding: MtvRounding,
    Range { start: min_depth, end: limit }: Range<f64>,
    accepts: &dyn Fn(DVec2) -> bool,
    shadows: Option<&dyn ShadowSource>,
) -> Result<Option<Mtv>, Error> {
    let mut search = MtvSearch::new(rounding, limit);
    search.start_wide(min_depth);
    while let Some(bounds) = search.next_bounds(mover) {
        let mut parts = search.collect_parts(obstacles, &bounds)?;
        // The parts count as one shape, so a polyline is not free in a seam between them.
        parts.iter_mut().for_each(|part| part.owner = 0);
        let is_allowed = |position: DVec2| accepts(position) && !is_in_seam(&mover.at(position), &parts);
        if let Some(mtv) = search.run_round_with_shadows(mover, &parts, &is_allowed, shadows)? {
            return Ok(Some(mtv));
        }
    }
    Ok(None)
}

/// Whether a polyline of the mover lies in a seam of the parts, or one of the parts in a seam of the mover.
fn is_in_seam<'a>(mover: &PlacedShape, parts: &dyn Parts<'a>) -> bool {
    let shape = &mover.posed.shape;
    let bounds = mover.bounds();
    (shape.has_lines()
        && mover.any_near(&bounds, &mut |line| seam::contains_line(parts, line, &mut |_| true)))
        || (shape.is_composite()
            && parts.any_near(&bounds, &mut |line| seam::contains_line(mover, line, &mut |_| true)))
}

#[cfg(test)]
mod tests;

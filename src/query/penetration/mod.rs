//! The shortest move that frees a whole shape from everything round it: by a closed form where one convex
//! part hits another, and otherwise by the search.

mod budget;
mod features;
mod known;
mod mtv;
mod proof;
mod prover;
mod raster;
mod search;
mod track;
mod tracks;
mod walk;

use super::{dispatch, seam};
use crate::geometry::tolerance::rounding_error;
use crate::shape::{Parts, PlacedPart, PlacedShape};
use crate::{Cause, DVec2, Error};
pub(crate) use mtv::{Mtv, MtvRounding};
pub(crate) use search::Search;

/// With no more points than this, a tie is left to the search, so that it falls alike for every kind of
/// shape.
const MOST_FOR_A_TIE: usize = 16;

/// The way out of one part, where there is a closed form. It takes no heed of anything else.
pub(crate) fn closed_form_mtv(
    mover: &PlacedShape,
    obstacle: &PlacedPart,
    rounding: MtvRounding,
) -> Option<Mtv> {
    let moving = mover.only_part()?;
    let way = dispatch::penetration(&moving, obstacle)?;
    if way.is_tied && moving.len() + obstacle.len() <= MOST_FOR_A_TIE {
        return None;
    }
    let step = way.normal * rounding_error(moving.bounds.inflated(way.depth).magnitude());
    let is_free = |position: DVec2| {
        !mover.at(position).any_near(&obstacle.bounds, &mut |part| dispatch::overlaps(part, obstacle))
    };
    rounding.land(mover.position, way.normal * way.depth, step, &is_free)
}

/// The way out of one shape, which the mover must hit.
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

/// The shortest way out of these parts that `allows` its end, if there is one up to the length `limit`.
pub(crate) fn mtv_from_parts<'a>(
    mover: &PlacedShape,
    obstacles: &dyn Parts<'a>,
    rounding: MtvRounding,
    limit: f64,
    allows: &dyn Fn(DVec2) -> bool,
) -> Result<Option<Mtv>, Error> {
    let mut search = Search::new(rounding, limit);
    search.in_fewer_rounds();
    while let Some(region) = search.next_region(mover) {
        let mut parts = search.list(obstacles, &region)?;
        // They count as one shape, so no seam is a way out.
        parts.iter_mut().for_each(|part| part.owner = 0);
        if let Some(mtv) = search
            .round(mover, &parts, &|position| allows(position) && !is_in_seam(&mover.at(position), &parts))?
        {
            return Ok(Some(mtv));
        }
    }
    Ok(None)
}

/// Whether a line of the mover lies in a seam of the parts, or a line among them in one of the mover's.
fn is_in_seam<'a>(mover: &PlacedShape, parts: &dyn Parts<'a>) -> bool {
    let (shape, bounds) = (&mover.posed.shape, mover.bounds());
    (shape.has_lines()
        && mover.any_near(&bounds, &mut |line| seam::contains_line(parts, line, &mut |_| true)))
        || (shape.only_part().is_none()
            && parts.any_near(&bounds, &mut |line| seam::contains_line(mover, line, &mut |_| true)))
}

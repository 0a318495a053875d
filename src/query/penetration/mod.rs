//! The shortest move that frees a whole shape from everything round it: by a closed form where one convex
//! part hits another, and otherwise by the search.

mod budget;
mod escape;
mod features;
mod known;
mod proof;
mod prover;
mod raster;
mod search;
mod track;
mod tracks;
mod walk;

use super::{dispatch, seam};
use crate::geometry::tolerance::nudge;
use crate::shape::{Parts, Placed, PlacedPart};
use crate::{Cause, DVec2, Error};
pub(crate) use escape::{Escape, Landing};
pub(crate) use search::Search;

/// With no more points than this, a tie is left to the search, so that it falls alike for every kind of
/// shape.
const MOST_FOR_A_TIE: usize = 16;

/// The way out of one part, where there is a closed form. It takes no heed of anything else.
pub(crate) fn by_closed_form(mover: &Placed, obstacle: &PlacedPart, landing: Landing) -> Option<Escape> {
    let moving = mover.only_part()?;
    let way = dispatch::penetration(&moving, obstacle)?;
    if way.is_tied && moving.len() + obstacle.len() <= MOST_FOR_A_TIE {
        return None;
    }
    let step = way.normal * nudge(moving.bounds.grown(way.depth).magnitude());
    let is_free = |position: DVec2| {
        !mover.at(position).any_near(&obstacle.bounds, &mut |part| dispatch::overlaps(part, obstacle))
    };
    landing.land(mover.position, way.normal * way.depth, step, &is_free)
}

/// The way out of one shape, which the mover must hit.
pub(crate) fn out_of_shape(mover: &Placed, obstacle: &Placed, landing: Landing) -> Result<Escape, Error> {
    if let Some(escape) = obstacle.only_part().and_then(|part| by_closed_form(mover, &part, landing)) {
        return Ok(escape);
    }
    out_of_parts(mover, obstacle, landing, f64::INFINITY, &|_| true)?
        .ok_or_else(|| Cause::TooIntricate.into())
}

/// The shortest way out of these parts that `allows` its end, if there is one up to the length `limit`.
pub(crate) fn out_of_parts<'a>(
    mover: &Placed,
    obstacles: &dyn Parts<'a>,
    landing: Landing,
    limit: f64,
    allows: &dyn Fn(DVec2) -> bool,
) -> Result<Option<Escape>, Error> {
    let mut search = Search::new(landing, limit);
    search.in_fewer_rounds();
    while let Some(region) = search.next_region(mover) {
        let mut parts = search.list(obstacles, &region)?;
        // They count as one shape, so no seam is a way out.
        parts.iter_mut().for_each(|part| part.owner = 0);
        if let Some(escape) = search
            .round(mover, &parts, &|position| allows(position) && !is_in_seam(&mover.at(position), &parts))?
        {
            return Ok(Some(escape));
        }
    }
    Ok(None)
}

/// Whether a line of the mover lies in a seam of the parts, or a line among them in one of the mover's.
fn is_in_seam<'a>(mover: &Placed, parts: &dyn Parts<'a>) -> bool {
    let (shape, bounds) = (&mover.posed.shape, mover.bounds());
    (shape.has_lines() && mover.any_near(&bounds, &mut |line| seam::holds_line(parts, line, &mut |_| true)))
        || (shape.only_part().is_none()
            && parts.any_near(&bounds, &mut |line| seam::holds_line(mover, line, &mut |_| true)))
}

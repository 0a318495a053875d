//! The push-out that a move starts with, which must never put the mover beyond something solid.
//!
//! The way out of what it hits comes first. If something else is in that way, a wedge may still squeeze it
//! out, and otherwise it stays, and is stuck.

use std::cell::Cell;
use std::f64::consts::TAU;

use super::solids::Solids;
use super::squeeze::Squeeze;
use crate::broad_phase::{BroadPhase, QueryFilter};
use crate::geometry::normalize_or_zero;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN};
use crate::memory::{Fallible, TryGrow, out_of_memory_if};
use crate::query::penetration::{self, Mtv, MtvRounding, MtvSearch};
use crate::query::{self, penetrates_part};
use crate::shape::{Parts, PlacedPart, PlacedShape, cos_sin};
use crate::{Cause, ColliderId, DVec2, Error, Impact};

/// A wedge squeezes a mover out by up to this many times the depth: its sides must open by about 7°.
const WEDGE: f64 = 8.0;
/// How far obstacles are drawn in. The tip of a spike draws back four times as far, which must be under a
/// skin.
const ROOM: f64 = 0.24 * SKIN;
/// How many rays look for the sides of a crack.
const RAYS: u8 = 16;

pub(super) enum Outcome {
    /// At this position it is in nothing by more than the skin.
    Freed(DVec2),
    Stuck(Squeeze),
}

/// The nearest position at which a collider that is in a hit hits nothing, if that is within `limit`. The
/// obstacles are drawn in by `inset`.
pub(crate) fn find_free_position(
    broad_phase: &mut BroadPhase,
    id: ColliderId,
    position: DVec2,
    query_filter: &QueryFilter,
    limit: f64,
    inset: f64,
) -> Result<Option<DVec2>, Error> {
    let mut search = MtvSearch::new(MtvRounding::Position, limit);
    while let Some(region) = search.next_region(&broad_phase.store.find(id)?.1.at(position)) {
        broad_phase.search(&region, query_filter)?;
        let mover = broad_phase.store.find(id)?.1.at(position);
        let solids = Solids { store: &broad_phase.store, ids: &broad_phase.found, includes_one_way: false };
        let mut parts = search.collect_parts(&solids, &region)?;
        if let [only] = &parts[..]
            && let Some(mtv) = penetration::closed_form_mtv(&mover, only, MtvRounding::Position)
                .filter(|mtv| mtv.depth <= search.radius())
        {
            return Ok(Some(mtv.position));
        }
        draw_in(&mover, &mut parts, inset);
        let is_clear_of_seams =
            |place: DVec2| !solids.each().any(|(_, shape)| query::is_in_seam(&mover.at(place), &shape));
        if let Some(mtv) = search.run_round(&mover, &parts, &is_clear_of_seams)? {
            return Ok(Some(mtv.position));
        }
    }
    Ok(None)
}

/// Makes room in gaps that fit exactly, unless a line could then hide in the seams.
fn draw_in(mover: &PlacedShape, parts: &mut [PlacedPart], inset: f64) {
    if inset > 0.0 && !mover.posed.shape.has_lines() {
        parts.iter_mut().for_each(|part| *part = part.inset(inset));
    }
}

/// For a collider that is inside something at `position`. If it is stuck, `holders` gets what holds it.
pub(super) fn push_out(
    broad_phase: &mut BroadPhase,
    id: ColliderId,
    position: DVec2,
    query_filter: &QueryFilter,
    max_push: f64,
    holders: &mut Vec<ColliderId>,
) -> Result<Outcome, Error> {
    let bounds = broad_phase.store.find(id)?.1.at(position).bounds();
    // Whatever holds less than its own point lets go within about its own size.
    let reach = 2.0 * bounds.size().length();
    let mut is_buried = false;
    loop {
        broad_phase.search(&bounds.inflated(reach + 1.0), query_filter)?;
        let mover = broad_phase.store.find(id)?.1.at(position);
        let solids = Solids { store: &broad_phase.store, ids: &broad_phase.found, includes_one_way: false };
        let anchor = query::nearest_point(&mover, query::tight_bounds(&mover).centre()).unwrap_or(position);
        if is_buried || !query::contains_point(&solids, anchor, false) {
            let anchor = (!is_buried).then_some(anchor - position);
            return Hit { mover, solids, anchor, reach }.resolve(max_push, holders);
        }
        is_buried = true;
        if let Some(position) = find_free_position(broad_phase, id, position, query_filter, max_push, ROOM)? {
            return Ok(Outcome::Freed(position));
        }
    }
}

fn parts_hit<'a>(mover: &PlacedShape, solids: &Solids<'a>) -> Fallible<Vec<PlacedPart<'a>>> {
    let mut parts = Vec::new();
    for (body, shape) in solids.each().filter(|(_, shape)| query::penetrates_shape(mover, shape)) {
        let is_in_seam = query::is_in_seam(mover, &shape);
        out_of_memory_if(shape.any_near(&mover.bounds().inflated(MARGIN), &mut |part| {
            (is_in_seam || penetrates_part(mover, part))
                && parts.try_push(part.owned_by(body.id.slot() as u32)).is_err()
        }))?;
    }
    Ok(parts)
}

struct Hit<'a> {
    mover: PlacedShape<'a>,
    solids: Solids<'a>,
    /// From its position to a point of its own, which no push may take through anything. It has none if that
    /// point is buried.
    anchor: Option<DVec2>,
    reach: f64,
}

impl<'a> Hit<'a> {
    fn resolve(&self, max_push: f64, holders: &mut Vec<ColliderId>) -> Result<Outcome, Error> {
        let start = self.mover.position;
        let mut squeeze = Squeeze { ghosts: Vec::new(), anchor: self.anchor };
        let mut blocked_at = start;
        match self.way_out_of(parts_hit(&self.mover, &self.solids)?, self.reach)? {
            Some(way) if !self.is_in_a_crack(&way) => {
                if way.depth <= max_push + EPSILON && self.anchor.is_some() {
                    if let Some(position) = self.follow(&way, max_push)? {
                        return Ok(Outcome::Freed(position));
                    }
                    blocked_at = way.position;
                }
                squeeze.ghosts.try_push(way.position - start)?;
            }
            _ if self.anchor.is_some() => self.add_ghost_for_each_side(&mut squeeze.ghosts)?,
            _ => {}
        }
        let is_held_by =
            |shape: &PlacedShape, place: DVec2| query::penetrates_shape(&self.mover.at(place), shape);
        for (body, shape) in self.solids.each() {
            if is_held_by(&shape, start) || is_held_by(&shape, blocked_at) {
                holders.try_push(body.id)?;
            }
        }
        Ok(Outcome::Stuck(squeeze))
    }

    /// Where the way out of what it hits ends, or where the wedge that this makes with something else lets
    /// go.
    fn follow(&self, way: &Mtv, max_push: f64) -> Result<Option<DVec2>, Error> {
        if !self.solids.hold(&self.mover.at(way.position)) {
            return Ok(Some(way.position));
        }
        let (mut parts, limit) = (Vec::new(), max_push.min(WEDGE * way.depth).min(self.reach));
        self.solids.list_near(&self.mover.bounds().inflated(limit + 1.0), &mut parts)?;
        let wedged =
            self.way_out_of(parts, limit)?.filter(|wedged| wedged.normal.dot(way.normal) * WEDGE >= 1.0);
        Ok(wedged.map(|wedged| wedged.position))
    }

    /// The shortest that takes its own point through nothing.
    fn way_out_of(&self, mut parts: Vec<PlacedPart<'a>>, limit: f64) -> Result<Option<Mtv>, Error> {
        let was_refused = Cell::new(false);
        let keeps_its_side = |position: DVec2| {
            let shift = position - self.mover.position;
            let margin = normalize_or_zero(shift) * MARGIN;
            let goes_through = self.anchor.is_some()
                && shift.length() >= 4.0 * MARGIN
                && self.solids.raycast(self.own_point() + margin, shift - 2.0 * margin).is_some();
            was_refused.set(was_refused.get() | goes_through);
            !goes_through
        };
        if let [only] = &parts[..]
            && let Some(mtv) = penetration::closed_form_mtv(&self.mover, only, MtvRounding::Position)
            && keeps_its_side(mtv.position)
        {
            return Ok((mtv.depth <= limit + EPSILON).then_some(mtv));
        }
        draw_in(&self.mover, &mut parts, ROOM);
        match penetration::mtv_from_parts(&self.mover, &parts, MtvRounding::Position, limit, &keeps_its_side)
        {
            // Every way out that it had time for leads through something, so it is as good as stuck.
            Err(error) if was_refused.get() && matches!(error.cause(), Cause::TooIntricate) => Ok(None),
            outcome => outcome,
        }
    }

    /// Whether it is held lightly from two sides, so that the way out is a long one between them.
    fn is_in_a_crack(&self, way: &Mtv) -> bool {
        // Its own point is between them.
        self.anchor.is_some()
            && way.depth > self.extent_along(-way.normal) + MARGIN
            && self.face_towards(way.normal.perp()).is_some()
            && self.face_towards(-way.normal.perp()).is_some()
    }

    /// Each side is a face that a ray from its own point meets within its own extent.
    fn add_ghost_for_each_side(&self, ghosts: &mut Vec<DVec2>) -> Fallible {
        for step in 0..RAYS {
            let direction = cos_sin(TAU * f64::from(step) / f64::from(RAYS));
            let Some(Impact { point, normal, .. }) = self.face_towards(direction) else { continue };
            let depth = query::extent_along(&self.mover, -normal) + point.dot(normal);
            if depth > SKIN && !ghosts.iter().any(|ghost| normalize_or_zero(*ghost).dot(normal) > 0.99) {
                ghosts.try_push(normal * depth)?;
            }
        }
        Ok(())
    }

    fn own_point(&self) -> DVec2 {
        self.mover.position + self.anchor.unwrap_or_default()
    }

    /// How far it reaches from its own point along a unit vector.
    fn extent_along(&self, direction: DVec2) -> f64 {
        query::extent_along(&self.mover, direction) - self.own_point().dot(direction)
    }

    /// What a ray from its own point meets within its own extent.
    fn face_towards(&self, direction: DVec2) -> Option<Impact> {
        let extent = self.extent_along(direction);
        let (_, impact) =
            self.solids.raycast(self.own_point(), direction * extent).filter(|_| extent > MARGIN)?;
        Some(impact)
    }
}

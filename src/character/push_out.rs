//! The push-out of a collider that is inside a solid: that of `pushOut`, and the one that a move starts with.
//!
//! `depenetration` looks for a way out that passes through no solid. A collider whose anchor is itself inside
//! a solid has no side to keep to, and goes to the nearest free position.

use super::context::MoveContext;
use super::depenetration::{Depenetration, inset_obstacles};
use super::solids::Solids;
use super::squeeze::Squeeze;
use crate::geometry::tolerance::REST_DEPTH;
use crate::query;
use crate::query::penetration::{self, MtvRounding, MtvSearch};
use crate::shape::PlacedShape;
use crate::{ColliderId, DVec2, Error};

#[derive(Clone, Copy)]
pub(super) struct PushLimits {
    pub max_push: f64,
    /// If the way out is blocked, the mover may go this far in any other direction, within `max_push`.
    pub max_sideways: f64,
}

pub(super) enum PushOutcome {
    /// At this position the mover is inside nothing.
    Freed(DVec2),
    Stuck(Squeeze),
}

impl MoveContext<'_> {
    /// For a collider that is inside a solid. If it is stuck, `stuck` gets the solids that hold it.
    pub(super) fn find_push_out(
        &mut self,
        limits: PushLimits,
        stuck: &mut Vec<ColliderId>,
    ) -> Result<PushOutcome, Error> {
        let mut depenetration = self.gather_depenetration()?;
        if depenetration.anchor.is_some() {
            return depenetration.resolve(limits, stuck);
        }
        match self.nearest_free_position(limits.max_push, REST_DEPTH)? {
            Some(position) => Ok(PushOutcome::Freed(position)),
            None => self.gather_depenetration()?.resolve(limits, stuck),
        }
    }

    /// Makes the shortest move of up to `max_push` that frees the collider and passes through no solid.
    pub fn depenetrate(&mut self, max_push: f64) -> Result<(), Error> {
        self.search(&self.placed()?.bounds())?;
        let mover = self.placed()?;
        if !self.found_solids().any(|(_, shape)| query::overlaps(&mover, &shape)) {
            return Ok(());
        }
        // The exact search leaves no overlap at all, but knows nothing of what lies on the way.
        let Depenetration { anchor, reach, .. } = self.gather_depenetration()?;
        let limit = if anchor.is_some() { max_push.min(reach) } else { max_push };
        if let Some(position) = self.nearest_free_position(limit, 0.0)?
            && self.gather_depenetration()?.has_clear_way_to(position)?
        {
            self.position = position;
            return Ok(());
        }
        self.run(DVec2::ZERO, PushLimits { max_push, max_sideways: max_push }, &mut |_| Ok(()))
    }

    fn gather_depenetration(&mut self) -> Result<Depenetration<'_>, Error> {
        let bounds = self.placed()?.bounds();
        // A mover whose anchor is outside a solid can leave that solid by a move of about its own size.
        let reach = 2.0 * bounds.size().length();
        self.search(&bounds.inflated(reach + 1.0))?;
        Ok(Depenetration::new(self.placed()?, self.found_solids(), reach))
    }

    fn placed(&self) -> Result<PlacedShape<'_>, Error> {
        Ok(self.broad_phase.store.find(self.id)?.1.at(self.position))
    }

    fn found_solids(&self) -> Solids<'_> {
        Solids { store: &self.broad_phase.store, ids: &self.broad_phase.found, includes_one_way: false }
    }

    /// The nearest position within `limit` at which the collider overlaps nothing by more than `inset`, on
    /// whatever side.
    fn nearest_free_position(&mut self, limit: f64, inset: f64) -> Result<Option<DVec2>, Error> {
        let mut search = MtvSearch::new(MtvRounding::Position, limit);
        while let Some(bounds) = search.next_bounds(&self.placed()?) {
            self.search(&bounds)?;
            let mover = self.placed()?;
            let solids = self.found_solids();
            let mut parts = search.collect_parts(&solids, &bounds)?;
            if let [only] = &parts[..]
                && let Some(mtv) = penetration::closed_form_mtv(&mover, only, MtvRounding::Position)
                && mtv.depth <= search.radius()
            {
                return Ok(Some(mtv.position));
            }
            inset_obstacles(&mover, &mut parts, inset);
            let is_clear_of_seams = |position: DVec2| {
                !solids.each().any(|(_, shape)| query::is_in_seam(&mover.at(position), &shape))
            };
            if let Some(mtv) = search.run_round(&mover, &parts, &is_clear_of_seams)? {
                return Ok(Some(mtv.position));
            }
        }
        Ok(None)
    }
}

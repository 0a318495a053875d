//! The fast path of a group's slide: a member that surely meets no solid just moves.

use super::journal::MoveJournal;
use super::solid_cache::{SolidCache, Surroundings};
use super::walls::{MAX_CACHED_MOVE_IN_RADII, WALL_GAP, wall_gap_at};
use crate::DVec2;
use crate::broad_phase::BroadPhase;
use crate::geometry::fast_min;
use crate::geometry::tolerance::EPSILON;
use crate::limits::MAX_COORDINATE;
use crate::memory::Fallible;
use crate::store::PAGE_SIZE;

impl SolidCache {
    /// Makes the moves in turn, for as long as each member surely meets no solid. Returns the first move that
    /// needs the general slide, as every bad one does. `uses_own_masks` says that the cache is of use only to
    /// a member whose mask is the cache's.
    #[inline]
    pub fn make_free_moves(
        &mut self,
        broad_phase: &mut BroadPhase,
        journal: &mut MoveJournal,
        moves: impl Iterator<Item = (usize, DVec2)>,
        uses_own_masks: bool,
    ) -> Fallible<Option<(usize, DVec2)>> {
        let mask = self.filter().mask;
        for (slot, motion) in moves {
            let Some(page) = broad_phase.store.pages.get_mut(slot / PAGE_SIZE) else { continue };
            let row = slot % PAGE_SIZE;
            if page.may_be_stale {
                page.refresh(row)?;
            }
            let Some(body) = page.body(row) else { continue };
            let start = page.columns.positions[row];
            let end = start + motion;
            let radius = body.posed.radius;
            // This is never less than the move's length, and needs no square root.
            let length = motion.abs().element_sum();
            // The general slide ignores a move that is no more than rounding.
            let is_ordinary = (length > 4.0 * EPSILON || length == 0.0)
                && length <= MAX_CACHED_MOVE_IN_RADII * radius
                && end.length_squared() < MAX_COORDINATE * MAX_COORDINATE;
            if !is_ordinary
                || body.is_static
                || body.layer & mask != 0
                || (uses_own_masks && body.mask != mask)
            {
                return Ok(Some((slot, motion)));
            }
            let member = page.first_index_in_pool + row;
            let centre = start + body.posed.local_bounds.centre();
            let reach = radius + length + WALL_GAP;
            if !self.is_known_clear(member, centre, reach)
                && (self.survey(broad_phase, member, centre, reach)? == Surroundings::Complex
                    || self.may_meet_a_plane(motion, radius + 0.25 * wall_gap_at(centre)))
            {
                return Ok(Some((slot, motion)));
            }
            journal.record(&broad_phase.store, slot, start)?;
            if broad_phase.store.is_continuous {
                broad_phase.travel(slot, &[start, end], end)?;
            } else {
                broad_phase.set_position(slot, end);
            }
        }
        Ok(None)
    }

    /// Whether a move from the point of the last survey comes within `radius` of one of its planes.
    fn may_meet_a_plane(&self, motion: DVec2, radius: f64) -> bool {
        self.planes.iter().any(|plane| plane.distance + fast_min(plane.normal.dot(motion), 0.0) <= radius)
    }
}

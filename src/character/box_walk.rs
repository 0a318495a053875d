//! The fast path for a box that walks on the level tops of axis-aligned boxes, with nothing in its way.
//!
//! That is most frames of most characters. It looks only at what the move itself touches, where the general
//! walk gathers all that a step or a snap could reach. The two give the same answers.

use super::context::MoveContext;
use super::ground::{Ground, GroundSupport};
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN};
use crate::geometry::{Aabb, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};
use crate::query::CERTAIN_MARGIN;
use crate::shape::{ObstaclePart, Primitive};

impl MoveContext<'_> {
    /// For a character that was on a floor. Makes the move and gives the new floor, or else does nothing.
    pub(super) fn walk_on_boxes(&mut self, motion: DVec2, up: DVec2) -> Fallible<Option<Ground>> {
        let Some((body, shape)) = self.broad_phase.store.get(self.id.slot()) else { return Ok(None) };
        if shape.primitive() != Primitive::Box || up.x != 0.0 || motion.y * up.y > EPSILON {
            return Ok(None);
        }
        let run = if motion.x.abs() < EPSILON { 0.0 } else { motion.x };
        let goal = DVec2::new(self.position.x + run, self.position.y);
        let before = body.posed.local_bounds.translated(self.position);
        let after = body.posed.local_bounds.translated(goal);
        let swept = before.union(&after);
        let region = swept.inflated(MARGIN);
        self.broad_phase.search_loosely(&region, &self.filter)?;

        let feet = if up.y < 0.0 { swept.max.y } else { swept.min.y };
        let mut was_supported = false;
        let mut ground: Option<Ground> = None;
        for &id in &self.broad_phase.found {
            let Some((body, shape)) = self.broad_phase.store.get(id.slot()) else { continue };
            let is_one_way = body.is_one_way();
            // Whether the fast path can deal with a part. This also notes the floor that the part gives.
            let mut is_level_floor = |&ObstaclePart { ref bounds, index: part, outline }: &ObstaclePart| {
                let top = if up.y < 0.0 { bounds.min.y } else { bounds.max.y };
                if top != feet || is_one_way || outline.is_some() {
                    return false;
                }
                let shared =
                    |own: &Aabb| (fast_max(own.min.x, bounds.min.x), fast_min(own.max.x, bounds.max.x));
                let (left, right) = shared(&before);
                was_supported |= right - left > CERTAIN_MARGIN;
                let (left, right) = shared(&after);
                if right - left <= CERTAIN_MARGIN {
                    return right <= left;
                }
                // The colliders come in the order added, and a result names the first and its lowest part.
                if ground.as_ref().is_none_or(|known| known.id == id && part < known.part) {
                    let point = DVec2::new((left + right) * 0.5, top);
                    let support = GroundSupport::Surface;
                    ground = Some(Ground {
                        id,
                        part,
                        point,
                        normal: up,
                        gradient: 0.0,
                        is_corner: false,
                        support,
                    });
                }
                true
            };
            if shape.any_obstacle_part_near(&region, |part| !is_level_floor(part)) {
                return Ok(None);
            }
        }
        let Some(ground) = ground.filter(|_| was_supported) else { return Ok(None) };
        if goal != self.position {
            self.scratch.result.path.try_push(goal)?;
            self.position = goal;
        }
        self.scratch.result.touch(ground.id, ground.normal, ground.part)?;
        Ok(Some(ground))
    }
}

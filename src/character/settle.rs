//! The end of every move. Its legs let the mover sink a skin deep, and this lifts it clear where there is
//! room.

use super::mover::Mover;
use crate::DVec2;
use crate::geometry::normalize_or_zero;
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{EPSILON, SKIN, rounding_error};
use crate::memory::Fallible;
use crate::query::closed_form::boxes;

/// The tip of a spike may sink several skins deep.
const LIFTS: [f64; 3] = [0.25 * SKIN, 1.25 * SKIN, 6.0 * SKIN];
/// The ways to try after those of what it has touched.
const COMPASS: [DVec2; 8] = [
    DVec2::NEG_Y,
    DVec2::Y,
    DVec2::X,
    DVec2::NEG_X,
    DVec2::ONE,
    DVec2::new(-1.0, 1.0),
    DVec2::NEG_ONE,
    DVec2::new(1.0, -1.0),
];

impl Mover<'_> {
    #[inline]
    pub fn settle(&mut self) -> Fallible {
        if self.obstacles.squeeze.is_some() || self.obstacles.is_free(self.position) {
            Ok(())
        } else {
            self.lift_clear()
        }
    }

    fn lift_clear(&mut self) -> Fallible {
        let step = rounding_error(self.obstacles.mover.at(self.position).bounds().magnitude());
        let clear_of_blocks = self.clear_of_blocks(step);
        let found =
            match clear_of_blocks.filter(|&place| place != self.position && self.obstacles.is_free(place)) {
                None if !self.obstacles.is_all_boxes() => self.nearby_free_place(step),
                found => found,
            };
        if let Some(place) = found {
            return self.go_to(place);
        }
        // With no room, a shallow overlap stays. Only rounding makes a deeper one, so the last legs are
        // undone.
        while self.result.path.len() > 1
            && self.obstacles.is_inside(self.position)
            && self.legs_may_be_undone()
        {
            self.result.path.pop();
            self.position = self.result.path[self.result.path.len() - 1];
        }
        Ok(())
    }

    fn legs_may_be_undone(&self) -> bool {
        self.result.path.iter().any(|&place| !self.obstacles.is_inside(place))
    }

    /// Out of a floor, a wall and their corner.
    fn clear_of_blocks(&self, step: f64) -> Option<DVec2> {
        let mut place = self.position;
        for _ in 0..4 {
            let Some(block) = self.obstacles.box_hit(place) else { return Some(place) };
            let way = boxes::penetration(&self.obstacles.mover.at(place).bounds(), block);
            if way.depth > LIFTS[1] + step {
                return None;
            }
            let exact = place + way.normal * way.depth;
            let is_clear = |place: DVec2| !self.obstacles.mover.at(place).bounds().overlaps(block);
            place = snap_to_subpixel(place, exact, exact);
            if !is_clear(place) {
                place = if is_clear(exact) { exact } else { exact + way.normal * step };
            }
        }
        None
    }

    fn nearby_free_place(&self, step: f64) -> Option<DVec2> {
        let (start, is_free) = (self.position, |place: DVec2| self.obstacles.is_free(place));
        let normal =
            |back: usize| self.result.touched.iter().nth_back(back).map_or(DVec2::ZERO, |touch| touch.normal);
        let touched = [normal(0), normalize_or_zero(normal(0) + normal(1)) * 4.0];
        let (lifts, mut shift) = ([step, EPSILON + step, LIFTS[0], LIFTS[1], LIFTS[2]], DVec2::ZERO);
        let ways = touched.len() + COMPASS.len();
        (0..lifts.len() * ways).find(|index| {
            let way = index % ways;
            shift = touched.get(way).unwrap_or_else(|| &COMPASS[way - touched.len()]) * lifts[index / ways];
            shift != DVec2::ZERO && is_free(start + shift)
        })?;
        // No farther than it must, or it would hover, and miss a gap of its own size.
        let (mut blocked, mut free) = (0.0, 1.0);
        while (free - blocked) * shift.length() > 8.0 * step.max(EPSILON / 16.0) {
            let middle = (blocked + free) * 0.5;
            *(if is_free(start + shift * middle) { &mut free } else { &mut blocked }) = middle;
        }
        let place = start + shift * free;
        let tidied = snap_to_subpixel(start, place, place);
        Some(if tidied != place && is_free(tidied) { tidied } else { place })
    }
}

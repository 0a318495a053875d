//! The last step of every move. Its segments let the mover sink up to `SWEPT_INSET` into a solid, and this
//! nudges the mover clear where there is room, so that exact queries see no hit.

use super::mover::{MIN_PROGRESS, Mover};
use crate::DVec2;
use crate::geometry::rounding::snap_to_subpixel;
use crate::geometry::tolerance::{EPSILON, REST_DEPTH, SWEPT_INSET, rounding_error};
use crate::geometry::{normalize_or_zero, opposing_normal};
use crate::memory::Fallible;
use crate::query::closed_form::boxes;

/// Takes the mover clear of a face that it has sunk into as far as a move can.
const FACE_NUDGE: f64 = 1.125 * SWEPT_INSET;
/// The tip of a spike can sink several times as deep as a face.
const SPIKE_NUDGE: f64 = 5.0 * SWEPT_INSET;
/// The directions to try, after the normals of what the mover touched.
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
    /// Gives false if the mover is left inside a solid. In a gap of its own size no position is clear, and an
    /// overlap that does not count as inside may stay.
    pub fn settle(&mut self) -> Fallible<bool> {
        debug_assert!(self.obstacles.squeeze.is_none());
        if self.is_free(self.position) {
            return Ok(true);
        }
        let min_step = rounding_error(self.obstacles.mover.at(self.position).bounds().magnitude());
        let mut free =
            self.position_clear_of_boxes(min_step).filter(|&at| at != self.position && self.is_free(at));
        if free.is_none() && !self.obstacles.is_all_boxes() {
            free = self.search_free_position(min_step);
        }
        // In a pocket that the mover fits exactly, a point that it has just left may be the only free one.
        let free = free.or_else(|| {
            let path = self.result.path.iter().rev().copied();
            path.take_while(|at| at.distance(self.position) < SPIKE_NUDGE).find(|&at| self.is_free(at))
        });
        match free {
            Some(position) => self.go_to(position).map(|()| true),
            None => Ok(!self.obstacles.is_inside(self.position)),
        }
    }

    /// Goes back along the path to where the mover entered a gap that is a hair too narrow. The solids in
    /// `stuck` then count as having blocked the move. If the whole path is inside a solid, they stay in
    /// `stuck`.
    pub fn retreat(&mut self) -> Fallible {
        let path = &self.result.path;
        let Some(last_clear) = path.iter().rposition(|&point| !self.obstacles.is_inside(point)) else {
            return Ok(());
        };
        let start = path[last_clear];
        let motion = path.get(last_clear + 1).map_or(DVec2::ZERO, |&next| next - start);
        let outside = bisect(1.0, 0.0, MIN_PROGRESS / motion.length(), |fraction| {
            !self.obstacles.is_inside(start + motion * fraction)
        });
        self.result.path.truncate(last_clear + 1);
        self.position = start;
        self.go_to(start + motion * outside)?;
        for index in 0..self.result.stuck.len() {
            self.result.touch(self.result.stuck[index], opposing_normal(motion), 0)?;
        }
        self.result.stuck.clear();
        Ok(())
    }

    /// A nudge must not start the mover on its way through a one-way collider, so only those that it is
    /// crossing already are left out.
    fn is_free(&self, position: DVec2) -> bool {
        self.obstacles.is_free(position, self.position)
    }

    /// Takes a box exactly out of a floor, a wall and their corner.
    fn position_clear_of_boxes(&self, min_step: f64) -> Option<DVec2> {
        let mut position = self.position;
        for _ in 0..4 {
            let Some(obstacle) = self.obstacles.overlapped_box(position) else { return Some(position) };
            let overlap = boxes::penetration(&self.obstacles.mover.at(position).bounds(), obstacle);
            if overlap.depth > FACE_NUDGE + min_step {
                return None;
            }
            let exact = position + overlap.normal * overlap.depth;
            let is_clear = |at: &DVec2| !self.obstacles.mover.at(*at).bounds().overlaps(obstacle);
            position = [snap_to_subpixel(position, exact, exact), exact]
                .into_iter()
                .find(is_clear)
                .unwrap_or(exact + overlap.normal * min_step);
        }
        None
    }

    /// Tries ever longer nudges in several directions, and shortens the first that frees the mover.
    fn search_free_position(&self, min_step: f64) -> Option<DVec2> {
        let start = self.position;
        let mut normals = self.result.touched.iter().rev().map(|touch| touch.normal);
        let last = normals.next().unwrap_or_default();
        // Leaving a narrow V takes several times the depth.
        let bisector = normalize_or_zero(last + normals.next().unwrap_or_default()) * 4.0;
        // The way back leads out of a notch whose sides no other direction fits between.
        let previous = self.result.path.iter().rev().find(|point| point.distance(start) > MIN_PROGRESS);
        let back = previous.map_or(DVec2::ZERO, |&point| normalize_or_zero(point - start) * 8.0);
        let nudge = [min_step, EPSILON + min_step, REST_DEPTH + min_step, FACE_NUDGE, SPIKE_NUDGE]
            .into_iter()
            .flat_map(|length| {
                [last, bisector].into_iter().chain(COMPASS).chain([back]).map(move |way| way * length)
            })
            .find(|&nudge| nudge != DVec2::ZERO && self.is_free(start + nudge))?;
        // A mover that was nudged too far would hover, and miss a gap of its own size.
        let precision = 8.0 * min_step.max(EPSILON / 16.0) / nudge.length();
        let position =
            start + nudge * bisect(0.0, 1.0, precision, |share| self.is_free(start + nudge * share));
        let rounded = snap_to_subpixel(start, position, position);
        Some(if rounded != position && self.is_free(rounded) { rounded } else { position })
    }
}

/// A value that passes the test, within `precision` of one that fails it.
pub(super) fn bisect(mut failing: f64, mut passing: f64, precision: f64, test: impl Fn(f64) -> bool) -> f64 {
    while (passing - failing).abs() > precision {
        let middle = (failing + passing) * 0.5;
        if test(middle) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    passing
}

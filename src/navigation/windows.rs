//! The windows of a shortest path map, and the choice of the best one for a point.
//!
//! A large cell has dozens of windows, of which one or two matter near any point. A shortlist has those that can
//! be the best somewhere in a small square, so the members of a crowd scan a whole cell only once for each square.

use super::cell::{Cone, MeshPoint};
use super::slab::NONE;
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, SKIN};
use crate::geometry::{Aabb, normalize_or_zero};
use crate::memory::{Fallible, TryGrow};

/// When shortlists add up to this length, all of them are forgotten.
const MAX_SHORTLISTED: usize = 60_000;

/// What is at the apex of a window.
#[derive(Clone, Copy)]
pub(super) enum LightSource {
    Corner(u32),
    /// An index into `PathMap::ends`. The apex is that end, nudged into its cell.
    End(u32),
}

/// A point from which the route to the goal is known.
#[derive(Clone, Copy)]
pub(super) struct Apex {
    pub point: DVec2,
    /// The length of that route.
    pub distance: f64,
    pub source: LightSource,
}

/// The part of a cell from which a route can go straight to an apex.
struct Window {
    apex: Apex,
    /// The absolute values of each boundary's coordinates add up to 1.
    cone: Cone,
    /// The next window of the same cell, or `NONE`.
    next: u32,
}

impl Window {
    /// Whether the cone has the whole square of this half size round the point. For a negative size, whether the
    /// cone may have any of that square.
    #[inline]
    fn covers(&self, point: DVec2, half_size: f64) -> bool {
        let offset = point - self.apex.point;
        (self.cone.right.perp_dot(offset) >= half_size) & (offset.perp_dot(self.cone.left) >= half_size)
    }
}

/// A range of `WindowLists::shortlisted`. The default is out of date.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortlist {
    generation: u32,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct WindowLists {
    windows: Vec<Window>,
    /// For each cell, the index of its first window, or `NONE`.
    first_windows: Vec<u32>,
    shortlisted: Vec<u32>,
    /// Shortlists of any other generation are out of date.
    generation: u32,
}

impl WindowLists {
    pub fn reset(&mut self, cell_count: usize) -> Fallible {
        self.forget_shortlists();
        self.windows.clear();
        self.first_windows.clear();
        self.first_windows.try_resize(cell_count, NONE)
    }

    fn forget_shortlists(&mut self) {
        self.shortlisted.clear();
        self.generation = self.generation.checked_add(1).unwrap_or(1);
    }

    /// Changes whenever the cell gets another window.
    pub fn newest_in(&self, cell: u32) -> u32 {
        self.first_windows[cell as usize]
    }

    #[inline]
    pub fn add(&mut self, cell: u32, apex: Apex, cone: &Cone) -> Fallible {
        let scaled = |vector: DVec2| vector * (vector.x.abs() + vector.y.abs() + f64::MIN_POSITIVE).recip();
        let cone = Cone { right: scaled(cone.right), left: scaled(cone.left) };
        let next = std::mem::replace(&mut self.first_windows[cell as usize], self.windows.len() as u32);
        self.windows.try_push(Window { apex, cone, next })
    }

    #[inline]
    pub fn is_current(&self, shortlist: &Shortlist) -> bool {
        shortlist.generation == self.generation
    }

    /// The windows that the cell has so far, less those that are the best nowhere in the square.
    pub fn shortlist(&mut self, cell: u32, square: &Aabb) -> Fallible<Shortlist> {
        if self.shortlisted.len() > MAX_SHORTLISTED {
            self.forget_shortlists();
        }
        let centre = square.centre();
        let half_size = square.size().x / 2.0 + MARGIN;
        let start = self.shortlisted.len();
        let mut index = self.first_windows[cell as usize];
        while let Some(window) = self.windows.get(index as usize) {
            if window.covers(centre, -half_size) {
                self.shortlisted.try_push(index)?;
            }
            index = window.next;
        }
        if self.shortlisted.len() > start + 1 {
            self.drop_dominated(start, centre, half_size);
        }
        Ok(Shortlist { generation: self.generation, start: start as u32, end: self.shortlisted.len() as u32 })
    }

    /// Drops the windows from `start` on that lose everywhere in the square to one that covers all of it.
    fn drop_dominated(&mut self, start: usize, centre: DVec2, half_size: f64) {
        let length_by = |apex: &Apex| apex.distance + apex.point.distance(centre);
        let mut best = None;
        let mut shortest = f64::INFINITY;
        for &index in &self.shortlisted[start..] {
            let window = &self.windows[index as usize];
            if window.covers(centre, half_size) && length_by(&window.apex) < shortest {
                shortest = length_by(&window.apex);
                best = Some(window.apex.point);
            }
        }
        let Some(best) = best else { return };
        // A route's length is convex in its start. So a rival's length is at least its linear estimate from the
        // centre, and the best's exceeds its own estimate by no more than this term for its curvature.
        let bound = shortest + half_size * half_size / best.distance(centre) + SKIN;
        let best_slope = normalize_or_zero(centre - best);
        let mut kept = start;
        for position in start..self.shortlisted.len() {
            let apex = &self.windows[self.shortlisted[position] as usize].apex;
            let slopes = (normalize_or_zero(centre - apex.point) - best_slope).abs();
            if length_by(apex) - half_size * (slopes.x + slopes.y) <= bound {
                self.shortlisted[kept] = self.shortlisted[position];
                kept += 1;
            }
        }
        self.shortlisted.truncate(kept);
    }

    /// The apex of the best window for a point of the shortlist's square, and the distance to that apex.
    #[inline]
    pub fn best(&self, shortlist: &Shortlist, from: MeshPoint) -> Option<(&Apex, f64)> {
        let mut best = None;
        let mut shortest = f64::INFINITY;
        for &index in &self.shortlisted[shortlist.start as usize..shortlist.end as usize] {
            let window = &self.windows[index as usize];
            let distance = window.apex.point.distance(from.point);
            // Crowds walk along the very boundaries of windows, so neighbouring windows must overlap a little.
            if window.covers(from.point, -SKIN) & (window.apex.distance + distance < shortest) {
                shortest = window.apex.distance + distance;
                best = Some((&window.apex, distance));
            }
        }
        best
    }
}

//! The windows of a shortest path map, and the choice of the best one for a point.
//!
//! The choice also tells how far the point could move without changing it, so that the members of a crowd
//! need not choose again in every frame.

use super::cell::{Cone, MeshPoint};
use super::slab::NONE;
use crate::DVec2;
use crate::geometry::fast_min;
use crate::geometry::tolerance::{SKIN, rounding_error};
use crate::memory::{Fallible, TryGrow};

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

impl Apex {
    pub fn is_end(&self) -> bool {
        matches!(self.source, LightSource::End(_))
    }
}

/// The part of a cell from which a route can go straight to an apex.
struct Window {
    apex: Apex,
    /// The absolute values of each boundary's coordinates add up to 1.
    cone: Cone,
    /// How far the window reaches beyond its cone. Crowds walk along the very boundaries of windows, so
    /// neighbours overlap a little. It is infinite for a window that covers its whole cell.
    overlap: f64,
    /// The index of the next window that the same cell got, or `NONE`.
    next: u32,
}

/// The best window for a point.
pub(super) struct WindowChoice<'a> {
    /// `None` if no window covers the point.
    pub apex: Option<&'a Apex>,
    /// The length of the route by that apex, or infinity.
    pub length: f64,
    /// Every point of the cell within this distance gets the same apex.
    pub safe_radius: f64,
}

/// The indices of a cell's oldest and newest windows, or `NONE`.
#[derive(Clone, Copy)]
struct ListEnds {
    oldest: u32,
    newest: u32,
}

/// A linked list of windows for each cell.
#[derive(Default)]
pub(super) struct WindowLists {
    windows: Vec<Window>,
    lists: Vec<ListEnds>,
}

impl WindowLists {
    pub fn reset(&mut self, cell_count: usize) -> Fallible {
        self.windows.clear();
        self.lists.clear();
        self.lists.try_resize(cell_count, ListEnds { oldest: NONE, newest: NONE })
    }

    /// Changes whenever the cell gets another window.
    pub fn newest_in(&self, cell: u32) -> u32 {
        self.lists[cell as usize].newest
    }

    #[inline]
    pub fn add(&mut self, cell: u32, apex: Apex, cone: &Cone) -> Fallible {
        let scaled = |vector: DVec2| vector * (vector.abs().element_sum() + f64::MIN_POSITIVE).recip();
        let overlap = if cone.is_everywhere() { f64::INFINITY } else { SKIN };
        let cone = Cone { right: scaled(cone.right), left: scaled(cone.left) };
        let index = self.windows.len() as u32;
        self.windows.try_push(Window { apex, cone, overlap, next: NONE })?;
        let list = &mut self.lists[cell as usize];
        match self.windows.get_mut(std::mem::replace(&mut list.newest, index) as usize) {
            Some(previous) => previous.next = index,
            None => list.oldest = index,
        }
        Ok(())
    }

    /// Of the windows that the cell has so far, the one that gives the point its shortest route. The older
    /// window wins a tie. The safe radius is at most `max_radius`.
    #[inline]
    pub fn choose(&self, MeshPoint { cell, point }: MeshPoint, max_radius: f64) -> WindowChoice<'_> {
        let mut choice = WindowChoice { apex: None, length: f64::INFINITY, safe_radius: max_radius };
        let mut index = self.lists[cell as usize].oldest;
        while let Some(Window { apex, cone, overlap, next }) = self.windows.get(index as usize) {
            index = *next;
            let offset = point - apex.point;
            // How far the point is inside each boundary. These change no faster than the point moves.
            let (right, left) = (cone.right.perp_dot(offset) + overlap, offset.perp_dot(cone.left) + overlap);
            // Most windows are too far away to matter. One branch on both tests is easier to predict than
            // two.
            if (right < -max_radius) | (left < -max_radius) {
                continue;
            }
            let depth = fast_min(right, left);
            choice.safe_radius = fast_min(choice.safe_radius, depth.abs());
            if depth < 0.0 {
                continue;
            }
            let length = apex.distance + offset.length();
            // No route is shorter than a straight line to its end.
            if apex.is_end() {
                return WindowChoice { apex: Some(apex), length, safe_radius: fast_min(max_radius, depth) };
            }
            if let Some(best) = choice.apex {
                let radius = radius_of_same_winner([best, apex], [choice.length, length + SKIN]);
                choice.safe_radius = fast_min(choice.safe_radius, radius);
            }
            if length + SKIN < choice.length {
                choice.apex = Some(apex);
                choice.length = length;
            }
        }
        choice
    }
}

/// How far a point can move before the shorter of its two routes, by these apexes, becomes the longer.
///
/// The difference in length changes at the rate at which the unit directions to the apexes differ. By the
/// Dunkl-Williams inequality, that is at most twice the apexes' spacing over the sum of their distances.
#[inline]
fn radius_of_same_winner([a, b]: [&Apex; 2], [length_a, length_b]: [f64; 2]) -> f64 {
    let lead = (length_a - length_b).abs();
    let total = length_a + length_b;
    let spacing = (a.point - b.point).abs().element_sum();
    (lead - rounding_error(total)) * (total - a.distance - b.distance) / (2.0 * (spacing + lead + SKIN))
}

//! The windows of a shortest path map, and the choice of the best one for a point.
//!
//! A large cell has dozens of windows, of which one or two matter near any point. A shortlist has those that
//! can be the best somewhere in a small square, so the members of a crowd scan a whole cell only once for
//! each square.

use super::cell::Cone;
use super::slab::NONE;
use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::tolerance::{MARGIN, SKIN};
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

/// The part of a cell from which a route can go straight to an apex.
#[derive(Clone, Copy)]
struct Window {
    apex: Apex,
    /// The absolute values of each boundary's coordinates add up to 1.
    cone: Cone,
}

struct LinkedWindow {
    window: Window,
    /// The index of the window that the same cell got before this one, or `NONE`.
    older: u32,
}

#[derive(Clone, Copy)]
struct ShortlistEntry {
    window: Window,
    /// Whether it is at least as good as all that follow it in the shortlist, wherever it covers a point.
    beats_the_rest: bool,
}

impl Apex {
    #[inline]
    pub fn route_length(&self, from: DVec2) -> f64 {
        self.distance + self.point.distance(from)
    }

    /// Whether a route by the other apex is never shorter than one by this, as when it goes on to this one.
    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        let lead = other.distance - self.distance + SKIN;
        lead * lead >= self.point.distance_squared(other.point)
    }
}

impl Window {
    /// Whether the cone has the whole square of this half size round the point. For a negative size, whether
    /// the cone may have any of that square.
    #[inline]
    fn covers(&self, point: DVec2, half_size: f64) -> bool {
        let offset = point - self.apex.point;
        self.cone.right.perp_dot(offset) >= half_size && offset.perp_dot(self.cone.left) >= half_size
    }
}

/// A range of `WindowLists::shortlisted`, sorted by the apexes' distances. The default is out of date.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortlist {
    generation: u32,
    start: u32,
    end: u32,
}

impl Shortlist {
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }
}

#[derive(Default)]
pub(super) struct WindowLists {
    windows: Vec<LinkedWindow>,
    /// For each cell, the index of its newest window, or `NONE`. No older window has a more distant apex.
    newest: Vec<u32>,
    shortlisted: Vec<ShortlistEntry>,
    /// Shortlists of any other generation are out of date.
    generation: u32,
    /// The windows that reach into the square that is being shortlisted, which is kept to reuse its memory.
    overlapping: Vec<u32>,
}

impl WindowLists {
    pub fn reset(&mut self, cell_count: usize) -> Fallible {
        self.forget_shortlists();
        self.windows.clear();
        self.newest.clear();
        self.newest.try_resize(cell_count, NONE)
    }

    /// Forgets the shortlists if they have more than this many entries in all.
    pub fn limit_shortlists(&mut self, max_entries: usize) {
        if self.shortlisted.len() > max_entries {
            self.forget_shortlists();
        }
    }

    fn forget_shortlists(&mut self) {
        self.shortlisted.clear();
        self.generation = self.generation.checked_add(1).unwrap_or(1);
    }

    /// Changes whenever the cell gets another window.
    pub fn newest_in(&self, cell: u32) -> u32 {
        self.newest[cell as usize]
    }

    #[inline]
    pub fn add(&mut self, cell: u32, apex: Apex, cone: &Cone) -> Fallible {
        let scaled = |vector: DVec2| vector * (vector.x.abs() + vector.y.abs() + f64::MIN_POSITIVE).recip();
        let cone = Cone { right: scaled(cone.right), left: scaled(cone.left) };
        let older = std::mem::replace(&mut self.newest[cell as usize], self.windows.len() as u32);
        self.windows.try_push(LinkedWindow { window: Window { apex, cone }, older })
    }

    #[inline]
    pub fn is_current(&self, shortlist: &Shortlist) -> bool {
        shortlist.generation == self.generation
    }

    /// The windows that the cell has so far, less some that are the best nowhere in the square.
    pub fn shortlist(&mut self, cell: u32, square: &Aabb) -> Fallible<Shortlist> {
        let centre = square.centre();
        let half_size = square.size().x / 2.0 + MARGIN;
        let mut overlapping = std::mem::take(&mut self.overlapping);
        overlapping.clear();
        let mut index = self.newest[cell as usize];
        while let Some(LinkedWindow { window, older }) = self.windows.get(index as usize) {
            if window.covers(centre, -half_size) {
                overlapping.try_push(index)?;
            }
            index = *older;
        }
        let start = self.shortlisted.len();
        self.shortlisted.try_grow(overlapping.len())?;
        for &index in overlapping.iter().rev() {
            let window = &self.windows[index as usize].window;
            if compare_with_nearer(&mut self.shortlisted[start..], &window.apex, centre, half_size) {
                self.shortlisted.push(ShortlistEntry { window: *window, beats_the_rest: true });
            }
        }
        self.overlapping = overlapping;
        Ok(Shortlist { generation: self.generation, start: start as u32, end: self.shortlisted.len() as u32 })
    }

    /// The apex of the best window for a point of the shortlist's square.
    #[inline]
    pub fn best(&self, shortlist: &Shortlist, point: DVec2) -> Option<&Apex> {
        let mut best: Option<&Apex> = None;
        for ShortlistEntry { window, beats_the_rest } in
            &self.shortlisted[shortlist.start as usize..shortlist.end as usize]
        {
            // Crowds walk along the very boundaries of windows, so neighbouring windows must overlap a
            // little.
            if window.covers(point, -SKIN) {
                if best.is_none_or(|best| window.apex.route_length(point) + SKIN < best.route_length(point)) {
                    best = Some(&window.apex);
                }
                if *beats_the_rest {
                    break;
                }
            }
        }
        best
    }
}

/// Gives whether a window with this apex may beat all the nearer ones somewhere in the square. Those that it
/// may beat no longer count as beating the rest.
#[inline]
fn compare_with_nearer(nearer: &mut [ShortlistEntry], apex: &Apex, centre: DVec2, half_size: f64) -> bool {
    for ShortlistEntry { window, beats_the_rest } in nearer {
        if !window.apex.precedes(apex) && !wins_in_square(&window.apex, apex, centre, half_size) {
            *beats_the_rest = false;
        } else if window.covers(centre, half_size) {
            return false;
        }
    }
    true
}

/// Whether a route by `apex` is shorter than one by `rival` from every point of the square.
fn wins_in_square(apex: &Apex, rival: &Apex, centre: DVec2, half_size: f64) -> bool {
    let distance = apex.point.distance(centre);
    let rival_distance = rival.point.distance(centre);
    // A route's length is convex in its start. So the rival's is at least its linear estimate from the
    // centre, and the other exceeds its own estimate by no more than a term for its curvature.
    let slopes = ((centre - apex.point) / distance - (centre - rival.point) / rival_distance).abs();
    let variation = half_size * (slopes.x + slopes.y + half_size / distance);
    apex.distance + distance + variation < rival.distance + rival_distance
}

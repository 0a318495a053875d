//! Finds the rings of pixel edges between solid and clear.
//!
//! Each row is reduced to its crossings, the places where it changes between the two. The crossings of
//! neighbouring rows pair up from left to right, which links them into rings. Past the one scan of the
//! pixels, the work is in step with the length of the edge.

use crate::picture::Picture;
use crate::problem::{Problem, Result, note};

/// Bounds the memory that a picture of pure noise can take.
const MAX_CROSSINGS: usize = 10_000_000;

/// Where a ring turns, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub x: i32,
    pub y: i32,
    /// Two solid pixels meet here by their corners alone.
    pub diagonal_join: bool,
}

pub(super) struct Contour {
    /// Clockwise on screen round an island, the other way round a hole.
    pub corners: Vec<Corner>,
    /// For a hole, the index of its island.
    pub hole_of: Option<usize>,
}

/// Crossings alternate, so an even index is the left side of a run of solid pixels. Rings go up those.
fn goes_up(crossing: usize) -> bool {
    crossing.is_multiple_of(2)
}

#[derive(Clone, Copy, Default)]
struct Crossing {
    next: u32,
    x: u16,
    join_at_top: bool,
    join_at_bottom: bool,
}

pub(super) struct Crossings {
    all: Vec<Crossing>,
    /// Where each row's crossings end in `all`.
    row_ends: Vec<usize>,
}

impl Crossings {
    pub fn of(picture: &Picture, threshold: u8) -> Result<Self> {
        let mut found = Self { all: Vec::new(), row_ends: Vec::new() };
        let mut above = 0..0;
        for row in picture.rows() {
            let mut solid = false;
            for (x, pixel) in row.iter().enumerate() {
                if (pixel[3] >= threshold) != solid {
                    solid = !solid;
                    found.all.push(Crossing { x: x as u16, ..Crossing::default() });
                }
            }
            if solid {
                found.all.push(Crossing { x: row.len() as u16, ..Crossing::default() });
            }
            if found.all.len() > MAX_CROSSINGS {
                return Err(too_intricate());
            }
            let below = above.end..found.all.len();
            found.row_ends.push(below.end);
            found.link(above, below.clone());
            above = below;
        }
        found.link(above.clone(), above.end..above.end);
        Ok(found)
    }

    /// Joins the ends that lie on the line between two rows.
    fn link(&mut self, mut above: std::ops::Range<usize>, mut below: std::ops::Range<usize>) {
        let mut waiting = None;
        while !(above.is_empty() && below.is_empty()) {
            let (a, b) = (above.start, below.start);
            let take_above = if above.is_empty() || below.is_empty() {
                below.is_empty()
            } else if self.all[a].x == self.all[b].x && goes_up(a) != goes_up(b) && waiting.is_some() {
                // Taking the left side first keeps the two pixels of a diagonal join in one island.
                self.all[a].join_at_bottom = true;
                self.all[b].join_at_top = true;
                goes_up(a)
            } else {
                self.all[a].x <= self.all[b].x
            };
            let row = if take_above { &mut above } else { &mut below };
            let crossing = row.start;
            row.start += 1;
            match waiting.take() {
                None => waiting = Some(crossing),
                Some(other) if goes_up(crossing) == take_above => self.all[other].next = crossing as u32,
                Some(other) => self.all[crossing].next = other as u32,
            }
        }
    }

    /// The rings that enclose at least `min_area`, from the top down. An island comes before its holes.
    pub fn contours(&self, min_area: f64, keep_holes: bool) -> Vec<Contour> {
        // What lies to the right of each crossing that has been walked.
        const UNSEEN: u32 = u32::MAX;
        const DROPPED: u32 = u32::MAX - 1;
        const CLEAR: u32 = u32::MAX - 2;
        let mut right_of = vec![UNSEEN; self.all.len()];
        let mut contours = Vec::new();
        let mut corners = Vec::new();
        let mut row_start = 0;
        for (y, &row_end) in self.row_ends.iter().enumerate() {
            for first in row_start..row_end {
                if right_of[first] != UNSEEN {
                    continue;
                }
                let around = if first == row_start { CLEAR } else { right_of[first - 1] };
                let is_hole = !goes_up(first);
                let area = self.walk(first, y as i32, &mut corners);
                let kept = around != DROPPED && area >= min_area && (keep_holes || !is_hole);
                let inside = match (kept, is_hole) {
                    (false, _) => DROPPED,
                    (true, true) => CLEAR,
                    (true, false) => contours.len() as u32,
                };
                let mut crossing = first;
                while right_of[crossing] == UNSEEN {
                    right_of[crossing] = if goes_up(crossing) == is_hole { around } else { inside };
                    crossing = self.all[crossing].next as usize;
                }
                if kept {
                    let hole_of = is_hole.then_some(around as usize);
                    contours.push(Contour { corners: corners.clone(), hole_of });
                }
            }
            row_start = row_end;
        }
        contours
    }

    /// Lists the corners of the ring through `first`, which is in row `y`. Returns the area inside.
    fn walk(&self, first: usize, y: i32, corners: &mut Vec<Corner>) -> f64 {
        corners.clear();
        let mut line = if goes_up(first) { y + 1 } else { y };
        let mut area = 0_i64;
        let mut index = first;
        loop {
            let next_index = self.all[index].next as usize;
            let (here, next) = (self.all[index], self.all[next_index]);
            let step = if goes_up(index) { -1 } else { 1 };
            line += step;
            area += i64::from(step) * i64::from(here.x);
            if here.x != next.x {
                let leaves = if goes_up(index) { here.join_at_top } else { here.join_at_bottom };
                let enters = if goes_up(next_index) { next.join_at_bottom } else { next.join_at_top };
                corners.push(Corner { x: here.x.into(), y: line, diagonal_join: leaves });
                corners.push(Corner { x: next.x.into(), y: line, diagonal_join: enters });
            }
            index = next_index;
            if index == first {
                return area.abs() as f64;
            }
        }
    }
}

pub(super) fn too_intricate() -> Problem {
    Problem::limit(note!("pictureTooIntricate"))
}

//! Turns a ring of pixel edges into the line that the artist drew.
//!
//! A stair step is cut from the middle of one pixel edge to the middle of the next, so that a slope
//! comes out as a slope, and neither fat nor thin. True corners stay. Diagonal joins are always cut,
//! which leaves rings that touch neither each other nor themselves.

use super::contours::Corner;
use hitpoly::DVec2;

/// How far cutting a corner moves the line, in pixels: √2 / 4, rounded up.
pub(super) const CUT: f64 = 0.36;

/// A point counted in half pixels, so that every test on it is exact.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Half {
    pub x: i32,
    pub y: i32,
}

impl Half {
    pub fn pixels(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into()) * 0.5
    }
}

/// Twice the signed area of a triangle. A picture has at most 2²⁶ pixels, so it cannot overflow.
pub(super) fn turn(a: Half, b: Half, c: Half) -> i32 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

pub(super) fn smooth(corners: &[Corner], cut_steps: bool) -> Vec<Half> {
    let count = corners.len();
    let at = |i: usize| Half { x: corners[i % count].x * 2, y: corners[i % count].y * 2 };
    let turns_right = |i: usize| turn(at(i + count - 1), at(i), at(i + 1)) > 0;
    // A side one pixel long is a step unless it is the tip of a thin part.
    let is_step = |i: usize| {
        let (a, b) = (at(i), at(i + 1));
        (a.x - b.x).abs() + (a.y - b.y).abs() == 2 && turns_right(i) != turns_right(i + 1)
    };
    let towards = |from: Half, to: Half| Half {
        x: from.x + (to.x - from.x).signum(),
        y: from.y + (to.y - from.y).signum(),
    };

    let mut ring = Vec::with_capacity(count);
    let mut after_step = is_step(count - 1);
    for (i, corner) in corners.iter().enumerate() {
        let before_step = is_step(i);
        if corner.diagonal_join || (cut_steps && (after_step || before_step)) {
            extend(&mut ring, towards(at(i), at(i + count - 1)));
            extend(&mut ring, towards(at(i), at(i + 1)));
        } else {
            extend(&mut ring, at(i));
        }
        after_step = before_step;
    }
    while let [first, second, .., before_last, last] = ring[..] {
        if turn(before_last, last, first) == 0 {
            ring.pop();
        } else if turn(last, first, second) == 0 {
            ring.remove(0);
        } else {
            break;
        }
    }
    ring
}

/// Adds a point, in place of the last one if that lies on the way.
fn extend(ring: &mut Vec<Half>, point: Half) {
    match ring[..] {
        [.., last] if last == point => {}
        [.., before, ref mut last] if turn(before, *last, point) == 0 => *last = point,
        _ => ring.push(point),
    }
}

//! Measures quickly how two outlines of straight edges overlap, by their directional penetration depth: how
//! far one must move in a given direction to be clear of the other for good. This is far cheaper than the
//! shortest way out, and it serves concave outlines, holes and lines alike.

use std::ops::Range;

use crate::DVec2;
use crate::geometry::{Segment, fast_max, fast_min};
use crate::memory::{Fallible, TryGrow};

/// An edge in a frame where `x` runs across the direction and `y` along it.
#[derive(Clone, Copy)]
struct ProjectedEdge {
    left: DVec2,
    right: DVec2,
    slope: f64,
}

impl ProjectedEdge {
    /// The edge from `left` to `right`. `None` unless `left` is on the left, so that of an outline's edges
    /// only those that face one way are kept.
    #[inline]
    fn new(left: DVec2, right: DVec2) -> Option<Self> {
        (left.x < right.x).then(|| Self { left, right, slope: (right.y - left.y) / (right.x - left.x) })
    }

    #[inline]
    fn y_at(&self, x: f64) -> f64 {
        self.left.y + self.slope * (x - self.left.x)
    }
}

pub(super) struct DirectionalDepth {
    /// It is negative if the outlines are apart, and then tells how far.
    pub depth: f64,
    /// The normal where the outlines touch last, towards the moving one. Its length is not 1.
    pub last_normal: DVec2,
}

/// Working memory, which is reused.
#[derive(Default)]
pub(super) struct DepthFinder {
    trailing_edges: Vec<ProjectedEdge>,
}

impl DepthFinder {
    /// How far `moving` must go along the unit `direction` to clear `fixed`. The inside of an outline is on
    /// the left of each edge. `None` if the two never meet on that line.
    ///
    /// Only edges that reach into `band`, a range of distances along `direction`, are looked at. A caller
    /// that knows where the outlines can meet saves most of the work with it.
    pub fn depth_along(
        &mut self,
        moving: &[Segment],
        fixed: &[Segment],
        direction: DVec2,
        band: Range<f64>,
    ) -> Fallible<Option<DirectionalDepth>> {
        let across = -direction.perp();
        self.trailing_edges.clear();
        for &Segment { a, b } in moving {
            let (a_y, b_y) = (a.dot(direction), b.dot(direction));
            if (a_y < band.end || b_y < band.end)
                && let Some(edge) =
                    ProjectedEdge::new(DVec2::new(a.dot(across), a_y), DVec2::new(b.dot(across), b_y))
            {
                self.trailing_edges.try_push(edge)?;
            }
        }
        let mut depth = f64::NEG_INFINITY;
        let mut slope = 0.0;
        for &Segment { a, b } in fixed {
            let (a_y, b_y) = (a.dot(direction), b.dot(direction));
            if a_y < band.start && b_y < band.start {
                continue;
            }
            let Some(front) =
                ProjectedEdge::new(DVec2::new(b.dot(across), b_y), DVec2::new(a.dot(across), a_y))
            else {
                continue;
            };
            for back in &self.trailing_edges {
                let left = fast_max(front.left.x, back.left.x);
                let right = fast_min(front.right.x, back.right.x);
                if left >= right {
                    continue;
                }
                // Two edges are deepest at one end of the stretch that they share. A corner of one of them is
                // there, and it touches the face of the other.
                let (x, is_corner_of_back) = if front.slope > back.slope {
                    (right, back.right.x < front.right.x)
                } else {
                    (left, back.left.x > front.left.x)
                };
                let here = front.y_at(x) - back.y_at(x);
                if here > depth {
                    depth = here;
                    slope = if is_corner_of_back { front.slope } else { back.slope };
                }
            }
        }
        Ok(depth
            .is_finite()
            .then(|| DirectionalDepth { depth, last_normal: direction + direction.perp() * slope }))
    }
}

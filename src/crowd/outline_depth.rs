//! Measures quickly how two outlines of straight edges overlap, by their directional penetration depth: how far
//! one must move in a given direction to be clear of the other for good. This is far cheaper than the shortest
//! way out, and it serves concave outlines, holes and lines alike.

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
    /// `None` for an edge that faces along the direction, as seen from inside its outline. Such an edge of the
    /// moving outline cannot be the last to touch.
    #[inline]
    fn new(edge: &Segment, direction: DVec2) -> Option<Self> {
        let across = -direction.perp();
        let (left_x, right_x) = (edge.a.dot(across), edge.b.dot(across));
        (left_x < right_x).then(|| {
            let left = DVec2::new(left_x, edge.a.dot(direction));
            let right = DVec2::new(right_x, edge.b.dot(direction));
            Self { left, right, slope: (right.y - left.y) / (right.x - left.x) }
        })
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
    /// How far `moving` must go along the unit `direction` to clear `fixed`. `None` if it never meets `fixed`
    /// on that line. The inside of an outline is on the left of each edge.
    pub fn depth_along(
        &mut self,
        moving: &[Segment],
        fixed: &[Segment],
        direction: DVec2,
    ) -> Fallible<Option<DirectionalDepth>> {
        self.trailing_edges.clear();
        self.trailing_edges
            .try_extend(moving.iter().filter_map(|edge| ProjectedEdge::new(edge, direction)))?;
        let mut depth = f64::NEG_INFINITY;
        let mut slope = 0.0;
        for front in fixed.iter().filter_map(|edge| ProjectedEdge::new(&edge.reversed(), direction)) {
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

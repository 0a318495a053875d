//! A sprite's outline against an upright rect, in plain floats: the test that most frames are made of.
//!
//! It answers only where a margin far above rounding leaves no doubt, and otherwise leaves the case to the
//! exact test. It calls nothing, because a phone without a JIT pays for every call and copy.

use crate::DVec2;
use crate::geometry::Aabb;
use crate::limits::SLACK;
use crate::shape::Placed;

#[inline]
pub(super) fn surely_overlaps_box(shape: &Placed, bounds: &Aabb) -> Option<bool> {
    let (vertices, bands) = shape.shape.banded_area()?;
    let (turn, scale) = (shape.basis.x_axis(), shape.basis.pose.scale);
    let margin = SLACK * (1.0 + scale.x.abs() + scale.y.abs());
    let half = bounds.size() * 0.5;
    let (outer, inner) = (half + margin, half - margin);

    // The box in the shape's own pixels: its centre, and how far it reaches.
    let offset = bounds.centre() - shape.position;
    let centre = DVec2::new(turn.dot(offset), turn.perp_dot(offset)) / scale + shape.basis.pose.pivot;
    let reach =
        DVec2::new(turn.abs().dot(outer), turn.y.abs() * outer.x + turn.x.abs() * outer.y) / scale.abs();

    let (x_axis, y_axis) = (turn * scale.x, turn.perp() * scale.y);
    let ends = |edges: u64| {
        let vertex = vertices.get(edges.trailing_zeros() as usize)?;
        Some((vertex.point - centre, vertices.get(vertex.next as usize)?.point - centre))
    };
    let mut edges = bands.near(&Aabb::around(centre, reach));
    while edges != 0 {
        let (a, b) = ends(edges)?;
        edges &= edges - 1;
        let (middle, arm) = ((a + b) * 0.5, (b - a) * 0.5);
        let (middle, arm) = (x_axis * middle.x + y_axis * middle.y, x_axis * arm.x + y_axis * arm.y);
        let (gap, aside) = (middle.abs() - arm.abs(), middle.perp_dot(arm).abs());
        let enters = |half: DVec2| {
            gap.x < half.x && gap.y < half.y && aside <= half.x * arm.y.abs() + half.y * arm.x.abs()
        };
        if enters(outer) {
            return (enters(inner) && inner.x > 0.0 && inner.y > 0.0).then_some(true);
        }
    }

    // No edge is near the box, so its centre is well inside or well outside.
    let mut is_inside = false;
    edges = bands.right_of(centre);
    while edges != 0 {
        let (a, b) = ends(edges)?;
        edges &= edges - 1;
        is_inside ^= ((a.y > 0.0) != (b.y > 0.0)) & ((a.perp_dot(b - a) > 0.0) == (b.y > 0.0));
    }
    Some(is_inside)
}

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
    let (outer, inner) = (bounds.size() + 2.0 * margin, bounds.size() - 2.0 * margin);

    // The box in the shape's own pixels: its centre, and how far it reaches.
    let (mut centre, mut reach) = (bounds.centre() - shape.position, outer * 0.5);
    let is_posed = (turn.x != 1.0) | (turn.y != 0.0) | (scale.x != 1.0) | (scale.y != 1.0);
    if is_posed {
        centre = DVec2::new(turn.dot(centre), turn.perp_dot(centre)) / scale;
        reach =
            DVec2::new(turn.abs().dot(reach), turn.y.abs() * reach.x + turn.x.abs() * reach.y) / scale.abs();
    }
    let centre = centre + shape.basis.pose.pivot;

    let (x_axis, y_axis) = (turn * scale.x, turn.perp() * scale.y);
    let ends = |edges: u64| {
        let vertex = vertices.get(edges.trailing_zeros() as usize)?;
        Some((vertex.point - centre, vertices.get(vertex.next as usize)?.point - centre))
    };
    let mut edges = bands.near(&Aabb::around(centre, reach));
    while edges != 0 {
        let (a, b) = ends(edges)?;
        edges &= edges - 1;
        // Twice the edge's middle and its whole length, against the box's whole size.
        let (mut middle, mut arm) = (a + b, b - a);
        if is_posed {
            (middle, arm) = (x_axis * middle.x + y_axis * middle.y, x_axis * arm.x + y_axis * arm.y);
        }
        let (gap, aside) = (middle.abs() - arm.abs(), middle.perp_dot(arm).abs());
        // One branch in place of three: which way they go cannot be predicted.
        let enters = |size: DVec2| {
            (gap.x < size.x) & (gap.y < size.y) & (aside <= size.x * arm.y.abs() + size.y * arm.x.abs())
        };
        if enters(outer) {
            return (enters(inner) & (inner.x > 0.0) & (inner.y > 0.0)).then_some(true);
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

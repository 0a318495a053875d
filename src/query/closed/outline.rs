//! A sprite's outline against an upright rect or another outline, in plain floats and in the outline's own
//! pixels: the tests that most frames are made of.
//!
//! They answer only where a margin far above rounding leaves no doubt. They call nothing, because a phone
//! without a JIT pays for every call and copy.

use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::tolerance::MARGIN;
use crate::shape::{Part, PartKind, Transform};

#[inline]
pub(in crate::query) fn is_plain_outline(part: &Part) -> bool {
    part.kind != PartKind::Round && part.is_small()
}

#[inline]
pub(in crate::query) fn overlaps_box(part: &Part, transform: &Transform, bounds: &Aabb) -> Option<bool> {
    let basis = transform.basis;
    let (mut centre, size) = (bounds.centre() - transform.position, bounds.size());
    let (mut margin, mut reach) = (3.0 * MARGIN, size * 0.5 + 3.0 * MARGIN);
    let is_posed =
        (basis.x_axis.x != 1.0) | (basis.x_axis.y != 0.0) | (basis.y_axis.x != 0.0) | (basis.y_axis.y != 1.0);
    if is_posed {
        margin = MARGIN * (1.0 + (basis.x_axis.abs() + basis.y_axis.abs()).element_sum());
        (centre, reach) = (basis.undo(centre), basis.undo_extent(size * 0.5 + margin));
    }
    let (centre, outer) = (centre + transform.pivot, size + 2.0 * margin);

    let mut edges = part.edge_bits_near(&Aabb::around(centre, reach));
    while let Some(edge) = part.take_edge(&mut edges) {
        // Twice the edge's middle and its whole length, against the box's whole size.
        let (a, b) = (edge.a - centre, edge.b - centre);
        let (mut middle, mut arm) = (a + b, b - a);
        if is_posed {
            (middle, arm) = (basis.apply(middle), basis.apply(arm));
        }
        let (gap, aside) = (middle.abs() - arm.abs(), middle.perp_dot(arm).abs());
        // One branch in place of three: which way they go cannot be predicted.
        let enters = |size: DVec2| {
            (gap.x < size.x) & (gap.y < size.y) & (aside <= size.x * arm.y.abs() + size.y * arm.x.abs())
        };
        if enters(outer) {
            let inner = size - 2.0 * margin;
            return (enters(inner) & (inner.x > 0.0) & (inner.y > 0.0)).then_some(true);
        }
    }
    // No edge is near the box, so its centre is well inside or well outside.
    Some(part.roughly_contains(centre))
}

/// The way from one part's pixels to another's.
struct Carry {
    x_axis: DVec2,
    y_axis: DVec2,
    origin: DVec2,
    /// Far more than rounding can move a point that is carried.
    margin: f64,
}

impl Carry {
    #[inline]
    fn new(from: &Transform, to: &Transform) -> Self {
        let (x_axis, y_axis) = (to.basis.undo(from.basis.x_axis), to.basis.undo(from.basis.y_axis));
        let origin = to.pivot + to.basis.undo(from.position - to.position)
            - x_axis * from.pivot.x
            - y_axis * from.pivot.y;
        let margin =
            MARGIN * (x_axis.abs() + y_axis.abs() + to.basis.undo_extent(DVec2::ONE) + 0.5).element_sum();
        Self { x_axis, y_axis, origin, margin }
    }

    #[inline]
    fn point(&self, point: DVec2) -> DVec2 {
        self.origin + self.x_axis * point.x + self.y_axis * point.y
    }

    /// Round the part's box or round its circle, whichever is less along each axis.
    #[inline]
    fn bounds(&self, part: &Part) -> Aabb {
        let (Self { x_axis, y_axis, .. }, half) = (self, part.bounds.size() * 0.5);
        let stretch = x_axis * x_axis + y_axis * y_axis;
        let of_circle = DVec2::new(stretch.x.sqrt(), stretch.y.sqrt()) * part.outer_radius;
        let of_box = x_axis.abs() * half.x + y_axis.abs() * half.y;
        Aabb::around(self.point(part.centre), of_box.min(of_circle) + self.margin)
    }
}

/// One of the two must be an area.
pub(in crate::query) fn overlaps(parts: [&Part; 2], transforms: [&Transform; 2]) -> Option<bool> {
    let ([a, b], [from, to]) = (parts, transforms);
    let carry = Carry::new(from, to);
    let margin = carry.margin;
    if a.inner_radius > 0.0 && b.inner_radius > 0.0 && from.basis.is_uniform() && to.basis.is_uniform() {
        let reach = a.inner_radius * carry.x_axis.length() + b.inner_radius - margin;
        if carry.point(a.centre).distance(b.centre) < reach {
            return Some(true);
        }
    }

    let back = Carry::new(to, from);
    let (mut edges, mut is_sure) = (a.edge_bits_near(&back.bounds(b)), true);
    let breadth = b.bounds.size().element_sum();
    while let Some(edge) = a.take_edge(&mut edges) {
        let (start, end) = (carry.point(edge.a), carry.point(edge.b));
        let (along, bounds) = (end - start, Aabb::spanning(start, end).inflated(margin));
        if !bounds.touches(&b.bounds) {
            continue;
        }
        let doubt = 2.0 * margin * (breadth + along.abs().element_sum());
        let mut others = b.edge_bits_near(&bounds);
        while let Some(other) = b.take_edge(&mut others) {
            // Twice the sum and the difference of the two ends' distances from each line, times its length.
            let (arm, between) = (other.direction(), other.a + other.b - start - end);
            let spread = along.perp_dot(arm).abs();
            let offset = DVec2::new(along.perp_dot(between), arm.perp_dot(between)).abs().max_element();
            if offset < spread + 2.0 * doubt {
                if offset < spread - 2.0 * doubt {
                    return Some(true);
                }
                is_sure &= !other.bounds().touches(&bounds);
            }
        }
    }
    if !(is_sure && a.is_one_ring() && b.is_one_ring()) {
        return None;
    }
    // The outlines keep clear of each other, so any one point of each tells whether it is inside the other.
    let own_point =
        |part: &Part| if part.inner_radius > MARGIN { part.centre } else { part.vertices[0].point };
    Some(b.roughly_contains(carry.point(own_point(a))) || a.roughly_contains(back.point(own_point(b))))
}

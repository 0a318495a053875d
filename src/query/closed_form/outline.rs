//! Floating-point filters for the overlap of a small outline with an axis-aligned box or another small
//! outline, which is a polygon or a polyline of at most 64 edges. These are a game's commonest tests.
//!
//! They work in the outline's local space, so that no vertex has to be placed, and use plain floats. They
//! answer only where the result holds with a margin far above rounding, and otherwise give `None`.

use crate::DVec2;
use crate::geometry::Aabb;
use crate::geometry::tolerance::MARGIN;
use crate::shape::{Part, Transform};

/// Whether the filters apply: the part has only straight edges, and few enough to name each by a bit.
#[inline]
pub(in crate::query) fn is_small_outline(part: &Part) -> bool {
    !part.kind.is_round() && part.is_small()
}

/// Tests each nearby edge against the box by the separating axis test.
#[inline]
pub(in crate::query) fn overlaps_box(part: &Part, transform: &Transform, bounds: &Aabb) -> Option<bool> {
    let basis = transform.basis;
    let size = bounds.size();
    let mut centre = bounds.centre() - transform.position;
    let mut margin = 3.0 * MARGIN;
    let mut local_half_size = size * 0.5 + 3.0 * MARGIN;
    let is_posed = basis.x_axis != DVec2::X || basis.y_axis != DVec2::Y;
    if is_posed {
        margin = MARGIN * (1.0 + (basis.x_axis.abs() + basis.y_axis.abs()).element_sum());
        centre = basis.apply_inverse(centre);
        local_half_size = basis.apply_inverse_to_extent(size * 0.5 + margin);
    }
    let centre = centre + transform.pivot;
    let outer = size + 2.0 * margin;

    let mut edges = part.edge_bits_near(&Aabb::around(centre, local_half_size));
    while let Some(edge) = part.take_edge(&mut edges) {
        // Every length here is doubled, which saves halving the edge and the box.
        let (a, b) = (edge.a - centre, edge.b - centre);
        let (mut middle, mut span) = (a + b, b - a);
        if is_posed {
            (middle, span) = (basis.apply(middle), basis.apply(span));
        }
        let gap = middle.abs() - span.abs();
        let line_offset = middle.perp_dot(span).abs();
        // The three axes are x, y and the edge's normal. `&` makes one unpredictable branch in place of
        // three.
        let enters = |size: DVec2| {
            (gap.x < size.x)
                & (gap.y < size.y)
                & (line_offset <= size.x * span.y.abs() + size.y * span.x.abs())
        };
        if enters(outer) {
            let inner = size - 2.0 * margin;
            return (enters(inner) && inner.x > 0.0 && inner.y > 0.0).then_some(true);
        }
    }
    // No edge is near the box, so its centre is well inside or well outside.
    Some(part.contains_inexactly(centre))
}

/// The affine map from the local space of one part to that of another.
struct RelativeTransform {
    x_axis: DVec2,
    y_axis: DVec2,
    origin: DVec2,
    /// Far more than rounding can move a mapped point.
    margin: f64,
}

impl RelativeTransform {
    #[inline]
    fn new(from: &Transform, to: &Transform) -> Self {
        let (x_axis, y_axis) =
            (to.basis.apply_inverse(from.basis.x_axis), to.basis.apply_inverse(from.basis.y_axis));
        let origin = to.pivot + to.basis.apply_inverse(from.position - to.position)
            - x_axis * from.pivot.x
            - y_axis * from.pivot.y;
        let margin = MARGIN
            * (x_axis.abs() + y_axis.abs() + to.basis.apply_inverse_to_extent(DVec2::ONE) + 0.5)
                .element_sum();
        Self { x_axis, y_axis, origin, margin }
    }

    #[inline]
    fn point(&self, point: DVec2) -> DVec2 {
        self.origin + self.x_axis * point.x + self.y_axis * point.y
    }

    /// Bounds of the mapped part: along each axis, the tighter of its mapped box and its mapped bounding
    /// circle.
    #[inline]
    fn bounds(&self, part: &Part) -> Aabb {
        let Self { x_axis, y_axis, .. } = self;
        let half = part.bounds.size() * 0.5;
        let stretch = x_axis * x_axis + y_axis * y_axis;
        let of_circle = DVec2::new(stretch.x.sqrt(), stretch.y.sqrt()) * part.outer_radius;
        let of_box = x_axis.abs() * half.x + y_axis.abs() * half.y;
        Aabb::around(self.point(part.centre), of_box.min(of_circle) + self.margin)
    }
}

/// Tries the inscribed circles, then looks for two edges that cross, and then for one outline inside the
/// other. At least one of the parts must be an area.
pub(in crate::query) fn overlaps(
    a: &Part,
    a_transform: &Transform,
    b: &Part,
    b_transform: &Transform,
) -> Option<bool> {
    debug_assert!(a.kind.is_area() || b.kind.is_area());
    let a_to_b = RelativeTransform::new(a_transform, b_transform);
    let margin = a_to_b.margin;
    if a.inner_radius > 0.0
        && b.inner_radius > 0.0
        && a_transform.basis.is_uniform()
        && b_transform.basis.is_uniform()
    {
        let radius_sum = a.inner_radius * a_to_b.x_axis.length() + b.inner_radius - margin;
        if a_to_b.point(a.centre).distance(b.centre) < radius_sum {
            return Some(true);
        }
    }

    let b_to_a = RelativeTransform::new(b_transform, a_transform);
    let mut edges = a.edge_bits_near(&b_to_a.bounds(b));
    let mut are_edges_clear = true;
    let b_extent = b.bounds.size().element_sum();
    while let Some(edge) = a.take_edge(&mut edges) {
        let (start, end) = (a_to_b.point(edge.a), a_to_b.point(edge.b));
        let along = end - start;
        let bounds = Aabb::spanning(start, end).inflated(margin);
        if !bounds.touches(&b.bounds) {
            continue;
        }
        let error = 2.0 * margin * (b_extent + along.abs().element_sum());
        let mut others = b.edge_bits_near(&bounds);
        while let Some(other) = b.take_edge(&mut others) {
            // Two segments cross if the middle of each is nearer to the other's line than half of its own
            // spread across that line. `offset` and `spread` are those lengths, doubled and times the line's
            // length.
            let span = other.direction();
            let between = other.a + other.b - start - end;
            let spread = along.perp_dot(span).abs();
            let offset = DVec2::new(along.perp_dot(between), span.perp_dot(between)).abs().max_element();
            if offset < spread + 2.0 * error {
                if offset < spread - 2.0 * error {
                    return Some(true);
                }
                are_edges_clear &= !other.bounds().touches(&bounds);
            }
        }
    }
    if !(are_edges_clear && a.is_one_ring() && b.is_one_ring()) {
        return None;
    }
    // The outlines keep clear of each other, so any one point of each tells whether it is inside the other.
    let sample_point =
        |part: &Part| if part.inner_radius > MARGIN { part.centre } else { part.vertices[0].point };
    Some(
        b.contains_inexactly(a_to_b.point(sample_point(a)))
            || a.contains_inexactly(b_to_a.point(sample_point(b))),
    )
}

//! Sweeps a vertex against an edge where at least one of the parts is round. This is a raycast against a
//! capsule: the edge, grown by the sum of the two radii.

use crate::DVec2;
use crate::geometry::{Radii, Segment, Side, compare_offset, normalize_or_zero, turn};
use crate::query::impact::{HitCallback, Impact, SweepHit, curve_normal};

/// The first of the radii belongs to the vertex, and the second to the edge.
pub(in crate::query) fn sweep_vertex(
    vertex: DVec2,
    motion: DVec2,
    edge: &Segment,
    radii: Radii,
    on_hit: HitCallback,
) {
    let heading = Segment::new(DVec2::ZERO, motion);
    let radius_sum = radii.sum();

    // The circle round the start of the edge. The circle round its end is tested with the next edge.
    let to_start = Segment::new(vertex, edge.a);
    if heading.is_acute_to(&to_start) && compare_offset(&heading, &to_start, radii).is_lt() {
        let offset = to_start.direction();
        let forwards = normalize_or_zero(motion);
        let miss_distance = forwards.perp_dot(offset).abs();
        let travel = forwards.dot(offset)
            - ((radius_sum - miss_distance) * (radius_sum + miss_distance)).max(0.0).sqrt();
        let time = travel.max(0.0) / motion.length();
        let normal = curve_normal(motion * time - offset, motion);
        let impact = Impact::new(time, edge.a + normal * radii.1, normal);
        on_hit(&mut SweepHit { is_curved: true, ..SweepHit::new(impact, radius_sum - miss_distance) });
    }

    // The straight side of the capsule that faces the vertex.
    let side = edge.side(vertex);
    if !side.opposes(turn(edge, &heading)) || compare_offset(edge, &to_start, radii).is_lt() {
        return;
    }
    let normal = if side == Side::Right { edge.normal() } else { -edge.normal() };
    let capsule_side = edge.translated(normal * radius_sum);
    let time = ((normal.dot(vertex - edge.a) - radius_sum) / normal.dot(motion).abs()).max(0.0);
    let arrival = vertex + motion * time;
    if (0.0..=edge.direction().length_squared()).contains(&edge.direction().dot(arrival - edge.a)) {
        let impact = Impact::new(time, edge.closest_to(arrival) + normal * radii.1, normal);
        on_hit(&mut SweepHit::on_face(impact, vertex, motion, &capsule_side));
    }
}

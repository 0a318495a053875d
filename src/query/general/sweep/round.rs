//! A moving vertex against an edge, where a circle or capsule keeps the two a distance apart.

use crate::DVec2;
use crate::geometry::{Radii, Segment, Side, compare_offset, normalize_or_zero, turn};
use crate::query::impact::{HitCallback, Impact, SweepHit, normal_along};

/// The first radius is the vertex's, and the second the edge's.
pub(in crate::query) fn sweep_hit(
    vertex: DVec2,
    motion: DVec2,
    edge: &Segment,
    radii: Radii,
    on_hit: HitCallback,
) {
    let (heading, reach) = (Segment::new(DVec2::ZERO, motion), radii.sum());

    // The circle round the edge's start. Its other end is left to the edge that starts there.
    let to_start = Segment::new(vertex, edge.a);
    if heading.agrees_with(&to_start) && compare_offset(&heading, &to_start, radii).is_lt() {
        let (offset, forwards) = (to_start.direction(), normalize_or_zero(motion));
        let aside = forwards.perp_dot(offset).abs();
        let travel = forwards.dot(offset) - ((reach - aside) * (reach + aside)).max(0.0).sqrt();
        let time = travel.max(0.0) / motion.length();
        let normal = normal_along(motion * time - offset, motion);
        let impact = Impact::new(time, edge.a + normal * radii.1, normal);
        on_hit(&mut SweepHit { is_curved: true, ..SweepHit::new(impact, reach - aside) });
    }

    let side = edge.side(vertex);
    if !side.opposes(turn(edge, &heading)) || compare_offset(edge, &to_start, radii).is_lt() {
        return;
    }
    let normal = if side == Side::Right { edge.normal() } else { -edge.normal() };
    let flank = edge.translated(normal * reach);
    let time = ((normal.dot(vertex - edge.a) - reach) / normal.dot(motion).abs()).max(0.0);
    let arrival = vertex + motion * time;
    if (0.0..=edge.direction().length_squared()).contains(&edge.direction().dot(arrival - edge.a)) {
        let impact = Impact::new(time, edge.closest_to(arrival) + normal * radii.1, normal);
        on_hit(&mut SweepHit::on_face(impact, vertex, motion, &flank));
    }
}

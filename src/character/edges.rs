//! A fast shape cast between lists of edges that are already in world space.
//!
//! The motion is cast as a ray against the Minkowski difference of each pair of edges: two segments and an
//! arc. Plain floats suffice. The core has its inset to spare, and two edges that share a corner both put it
//! on the same side of the ray, so nothing slips between them.

use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN, SWEPT_INSET};
use crate::geometry::{Aabb, Segment, Side, fast_min, normalize_or_zero};
use crate::memory::{Fallible, TryGrow};
use crate::query::{Impact, SweepHit};
use crate::shape::{PlacedPart, mitre};

/// An edge that is solid on its left, together with the corner that it starts at.
pub(super) struct CachedEdge {
    segment: Segment,
    normal: DVec2,
    radius: f64,
    /// Where the true outline has that corner. For a core it differs from `segment.a`.
    true_corner: DVec2,
    /// How much `radius` was reduced to make a core.
    radius_inset: f64,
}

impl CachedEdge {
    /// Whether this edge passes through the point with this normal, or starts at the point.
    pub fn has_surface(&self, point: DVec2, normal: DVec2) -> bool {
        let offset = point - self.segment.a;
        offset.abs().max_element() < MARGIN
            || (self.normal.distance_squared(normal) < EPSILON
                && (offset.dot(normal) - self.radius).abs() < MARGIN)
    }
}

fn add_edge(edges: &mut Vec<CachedEdge>, start: DVec2, end: DVec2, radius: f64) -> Fallible {
    let segment = Segment::new(start, end);
    let outwards = (start - end).perp();
    let normal = if segment.is_point() { outwards } else { outwards / outwards.length() };
    edges.try_push(CachedEdge { segment, normal, radius, true_corner: start, radius_inset: 0.0 })
}

/// Appends the sides of a box that is shrunk by `inset`.
pub(super) fn add_box_sides(edges: &mut Vec<CachedEdge>, bounds: &Aabb, inset: f64) -> Fallible {
    let mut corner = bounds.min;
    let mut normal = DVec2::NEG_Y;
    for _ in 0..4 {
        let along = normal.perp();
        let next = DVec2::select((normal + along).cmpgt(DVec2::ZERO), bounds.max, bounds.min);
        let segment = Segment::new(corner + (along - normal) * inset, next - (along + normal) * inset);
        edges.try_push(CachedEdge {
            segment,
            normal,
            radius: 0.0,
            true_corner: corner,
            radius_inset: 0.0,
        })?;
        corner = next;
        normal = along;
    }
    Ok(())
}

/// Appends all the edges of a part. A polyline or a capsule's spine gets one in each direction.
pub(super) fn add_part_edges(edges: &mut Vec<CachedEdge>, part: &PlacedPart) -> Fallible {
    let is_closed = part.kind.is_area() || part.is_circle();
    for index in 0..part.len() {
        let Segment { a, b } = part.true_edge(index);
        if is_closed {
            add_edge(edges, a, b, part.radius)?;
        } else if a != b {
            add_edge(edges, a, b, part.radius)?;
            add_edge(edges, b, a, part.radius)?;
        }
    }
    Ok(())
}

/// Appends the edges of the part's core.
pub(super) fn add_core_edges(edges: &mut Vec<CachedEdge>, part: &PlacedPart) -> Fallible {
    debug_assert!(!part.kind.is_line(), "a polyline has no core");
    let first = edges.len();
    let inset = part.limited_inset(SWEPT_INSET);
    add_part_edges(edges, part)?;
    let edges = &mut edges[first..];
    for index in 0..edges.len() {
        if part.kind.is_round() {
            edges[index].radius = part.radius - inset;
            edges[index].radius_inset = inset;
        } else {
            let next = part.following(index);
            let shift = mitre(edges[index].normal, edges[next].normal) * inset;
            edges[index].segment.b += shift;
            edges[next].segment.a += shift;
        }
    }
    Ok(())
}

pub(super) fn bounds(edges: &[CachedEdge]) -> Aabb {
    edges
        .iter()
        .fold(Aabb::EMPTY, |bounds, edge| bounds.union(&Aabb::at(edge.segment.a).inflated(edge.radius)))
}

/// The separating axis test: whether the mover's true outline is surely outside one face of a convex part, or
/// at most `depth` inside that face. `error` is a bound on the rounding.
pub(super) fn has_separating_face(
    core: &[CachedEdge],
    position: DVec2,
    faces: &[CachedEdge],
    depth: f64,
    error: f64,
) -> bool {
    faces.iter().any(|face| {
        core.iter().all(|own| {
            let corner = position + own.true_corner;
            let radii = own.radius + own.radius_inset + face.radius;
            let gap = face.normal.dot(corner - face.segment.a) - radii + depth;
            gap > error || (gap > -error && radii == 0.0 && face.segment.side(corner) != Side::Left)
        })
    })
}

/// A mover's core on one straight segment.
pub(super) struct EdgeSweep<'a> {
    pub core: &'a [CachedEdge],
    pub from: DVec2,
    pub motion: DVec2,
    /// Takes each hit, and gives the latest time that is still of interest.
    pub on_hit: &'a mut dyn FnMut(&mut SweepHit) -> f64,
    pub max_time: f64,
}

/// Which piece of the Minkowski difference of two edges the ray hits.
#[derive(Clone, Copy, PartialEq)]
enum EdgeContact {
    /// The mover's corner hits the obstacle's face.
    ObstacleFace,
    /// The mover's face hits the obstacle's corner.
    MoverFace,
    /// The two corners meet, and at least one of them is round.
    Arc,
}

impl EdgeSweep<'_> {
    /// Reports the hits with one part, which has these edges and bounds.
    pub fn against(&mut self, faces: &[CachedEdge], bounds: &Aabb) {
        let from = self.from;
        let length = self.motion.length();
        let heading = self.motion / length;
        let target = bounds.translated(-from).swept(-self.motion * self.max_time);
        for own in self.core.iter().filter(|own| own.segment.bounds().inflated(own.radius).touches(&target)) {
            for face in faces {
                // The move after which the two corners coincide.
                let corners_meet = face.segment.a - from - own.segment.a;
                let radii = own.radius + face.radius;
                let miss = heading.perp_dot(corners_meet);
                if miss < -radii {
                    continue;
                }
                let mut report = |distance: f64, normal: DVec2, margin: f64, contact: EdgeContact| {
                    if distance > -EPSILON && distance <= length * self.max_time {
                        let point = match contact {
                            EdgeContact::ObstacleFace => {
                                from + own.segment.a + heading * distance - normal * own.radius
                            }
                            EdgeContact::MoverFace | EdgeContact::Arc => {
                                face.segment.a + normal * face.radius
                            }
                        };
                        let time = if distance > 0.0 { distance / length } else { 0.0 };
                        self.max_time = (self.on_hit)(&mut SweepHit {
                            skin: (own.segment.a - own.true_corner).dot(normal) + own.radius_inset,
                            is_curved: contact == EdgeContact::Arc,
                            ..SweepHit::new(Impact::new(time, point, normal), margin)
                        });
                    }
                };
                let mut cast_at_segment = |end: DVec2, normal: DVec2, contact: EdgeContact| {
                    let start = corners_meet + normal * radii;
                    let end = end + normal * radii;
                    let before = heading.perp_dot(start);
                    let after = -heading.perp_dot(end);
                    if before >= 0.0 && after >= 0.0 && before + after > 0.0 {
                        let distance = heading.dot(start + (end - start) * (before / (before + after)));
                        report(distance, normal, fast_min(before, after), contact);
                    }
                };
                // The moves after which each corner is at the far end of the other's edge.
                let at_face_end = face.segment.b - from - own.segment.a;
                let at_own_end = face.segment.a - from - own.segment.b;
                if heading.perp_dot(at_face_end) <= radii {
                    cast_at_segment(at_face_end, face.normal, EdgeContact::ObstacleFace);
                }
                if heading.perp_dot(at_own_end) <= radii {
                    cast_at_segment(at_own_end, -own.normal, EdgeContact::MoverFace);
                }
                if miss.abs() < radii {
                    let distance = heading.dot(corners_meet) - ((radii - miss) * (radii + miss)).sqrt();
                    let normal = normalize_or_zero(heading * distance - corners_meet);
                    report(distance, normal, radii - miss.abs(), EdgeContact::Arc);
                }
            }
        }
    }
}

//! The edges of a mover's core and of the parts in its reach, placed once for all the legs of a call.
//!
//! Sweeping them takes plain floats: the core has a skin to spare, and two edges that share a corner put it
//! on the same side of a track, so nothing slips between them.

use crate::DVec2;
use crate::geometry::tolerance::EPSILON;
use crate::geometry::{Aabb, Segment, Side, fast_min, normalize_or_zero};
use crate::memory::{Fallible, TryGrow};
use crate::query::{Impact, SWEPT_INSET, SweepHit};
use crate::shape::{PartKind, PlacedPart, mitre};

/// A straight face, which is solid on its left, and the corner that it starts at.
pub(super) struct Edge {
    span: Segment,
    normal: DVec2,
    radius: f64,
    /// Where the true outline has the corner, and how much more radius, if this is a core's.
    corner: DVec2,
    rim: f64,
}

fn add(edges: &mut Vec<Edge>, start: DVec2, end: DVec2, radius: f64) -> Fallible {
    let (span, outwards) = (Segment::new(start, end), (start - end).perp());
    let normal = if span.is_point() { outwards } else { outwards / outwards.length() };
    edges.try_push(Edge { span, normal, radius, corner: start, rim: 0.0 })
}

/// Appends the sides of a box, drawn in by `inset`.
pub(super) fn add_sides(edges: &mut Vec<Edge>, bounds: &Aabb, inset: f64) -> Fallible {
    let (mut corner, mut normal) = (bounds.min, DVec2::NEG_Y);
    for _ in 0..4 {
        let along = normal.perp();
        let next = DVec2::select((normal + along).cmpgt(DVec2::ZERO), bounds.max, bounds.min);
        let span = Segment::new(corner + (along - normal) * inset, next - (along + normal) * inset);
        edges.try_push(Edge { span, normal, radius: 0.0, corner, rim: 0.0 })?;
        (corner, normal) = (next, along);
    }
    Ok(())
}

/// Appends all the edges of a part. A line or a spine has a face on each side.
pub(super) fn add_edges(edges: &mut Vec<Edge>, part: &PlacedPart) -> Fallible {
    for index in 0..part.len() {
        let (Segment { a, b }, is_ring) =
            (part.true_edge(index), part.kind == PartKind::Area || part.len() == 1);
        if is_ring || a != b {
            add(edges, a, b, part.radius)?;
        }
        if !is_ring && a != b {
            add(edges, b, a, part.radius)?;
        }
    }
    Ok(())
}

/// Appends the edges of the core of a part that is no line.
pub(super) fn add_core(edges: &mut Vec<Edge>, part: &PlacedPart) -> Fallible {
    let (first, inset) = (edges.len(), part.room_for(SWEPT_INSET));
    add_edges(edges, part)?;
    let edges = &mut edges[first..];
    for index in 0..edges.len() {
        if part.kind == PartKind::Round {
            (edges[index].radius, edges[index].rim) = (part.radius - inset, inset);
        } else {
            let next = part.following(index);
            let shift = mitre(edges[index].normal, edges[next].normal) * inset;
            edges[index].span.b += shift;
            edges[next].span.a += shift;
        }
    }
    Ok(())
}

pub(super) fn bounds(edges: &[Edge]) -> Aabb {
    edges.iter().fold(Aabb::EMPTY, |bounds, edge| bounds.union(&Aabb::at(edge.span.a).inflated(edge.radius)))
}

/// Whether the mover's true outline is surely beyond one face of a convex part, or within `depth` of that.
/// `doubt` must outweigh rounding.
pub(super) fn is_beyond(core: &[Edge], position: DVec2, faces: &[Edge], depth: f64, doubt: f64) -> bool {
    faces.iter().any(|face| {
        core.iter().all(|own| {
            let (corner, reach) = (position + own.corner, own.radius + own.rim + face.radius);
            let gap = face.normal.dot(corner - face.span.a) - reach + depth;
            gap > doubt || (gap > -doubt && reach == 0.0 && face.span.side(corner) != Side::Left)
        })
    })
}

/// A core on a straight leg.
pub(super) struct Sweep<'a> {
    pub core: &'a [Edge],
    pub from: DVec2,
    pub motion: DVec2,
    /// Takes each strike, and gives the latest time that is still of interest.
    pub on_hit: &'a mut dyn FnMut(&mut SweepHit) -> f64,
    pub max_time: f64,
}

impl Sweep<'_> {
    /// Follows each corner of the core to the faces of a part, and each corner of those to the core's.
    pub fn against(&mut self, faces: &[Edge], bounds: &Aabb) {
        let (from, length) = (self.from, self.motion.length());
        let (heading, target) =
            (self.motion / length, bounds.translated(-from).swept(-self.motion * self.max_time));
        for own in self.core.iter().filter(|own| own.span.bounds().inflated(own.radius).touches(&target)) {
            for face in faces {
                // Among the moves, these are where the two corners meet, and where each passes its face's
                // end.
                let (start, reach) = (face.span.a - from - own.span.a, own.radius + face.radius);
                let aside = heading.perp_dot(start);
                if aside < -reach {
                    continue;
                }
                let mut report = |travel: f64, normal: DVec2, margin: f64, met: Met| {
                    if travel > -EPSILON && travel <= length * self.max_time {
                        let point = match met {
                            Met::StillFace => from + own.span.a + heading * travel - normal * own.radius,
                            Met::OwnFace | Met::Curve => face.span.a + normal * face.radius,
                        };
                        let time = if travel > 0.0 { travel / length } else { 0.0 };
                        self.max_time = (self.on_hit)(&mut SweepHit {
                            skin: (own.span.a - own.corner).dot(normal) + own.rim,
                            is_curved: met == Met::Curve,
                            ..SweepHit::new(Impact::new(time, point, normal), margin)
                        });
                    }
                };
                let mut cross = |end: DVec2, normal: DVec2, met: Met| {
                    let (start, end) = (start + normal * reach, end + normal * reach);
                    let (before, after) = (heading.perp_dot(start), -heading.perp_dot(end));
                    if before >= 0.0 && after >= 0.0 && before + after > 0.0 {
                        let travel = heading.dot(start + (end - start) * (before / (before + after)));
                        report(travel, normal, fast_min(before, after), met);
                    }
                };
                let ends = [face.span.b - from - own.span.a, face.span.a - from - own.span.b];
                if heading.perp_dot(ends[0]) <= reach {
                    cross(ends[0], face.normal, Met::StillFace);
                }
                if heading.perp_dot(ends[1]) <= reach {
                    cross(ends[1], -own.normal, Met::OwnFace);
                }
                if aside.abs() < reach {
                    let travel = heading.dot(start) - ((reach - aside) * (reach + aside)).sqrt();
                    report(
                        travel,
                        normalize_or_zero(heading * travel - start),
                        reach - aside.abs(),
                        Met::Curve,
                    );
                }
            }
        }
    }
}

/// What a corner runs into.
#[derive(Clone, Copy, PartialEq)]
enum Met {
    StillFace,
    OwnFace,
    Curve,
}

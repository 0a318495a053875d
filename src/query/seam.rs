//! Seams: the internal edges where two parts lie flush, such as neighbouring tiles.
//!
//! Each part alone has only its boundary at a seam, but the union of the parts has an interior there. So a
//! point or a polyline in a seam is inside the shape, nothing may move along a seam, and the two faces of a
//! seam must never give their normals to a hit. This module finds seams by probing to both sides of a point
//! or a line, without building the union. A shape with an area needs none of this, since it cannot lie in a
//! seam without overlapping one of the two parts.

use super::general::point::{Location, locate};
use super::impact::{Impact, SweepHit};
use super::ray::raycast_parts;
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, SKIN, max_seam_gap};
use crate::geometry::{Aabb, Corner, Segment, SweptAabb, normalize_or_zero};
use crate::shape::{PartKind, Parts, PlacedPart, PlacedShape};

/// How far to each side of a moving point the probes are. A move opens each seam by insetting the parts by
/// `SWEPT_INSET`, so the probes must reach farther than that.
const PROBE_OFFSET: f64 = 3.0 * SKIN;
/// Faces must stay flush for this length to make a seam. Otherwise they only meet at a corner.
const MIN_SEAM_LENGTH: f64 = 200.0 * SKIN;

/// Whether any straight face near the box passes the test, which is given the part, the index of the edge and
/// the face. The part's interior is on the left of the face.
fn any_face<'a>(
    parts: &dyn Parts<'a>,
    near: &Aabb,
    test: &mut dyn FnMut(&PlacedPart, usize, &Segment) -> bool,
) -> bool {
    parts.any_near(near, &mut |part| match part.kind {
        PartKind::Area => part.edges_near(near).any(|index| test(part, index, &part.edge(index))),
        // A capsule has two straight sides.
        PartKind::Round if !part.is_circle() => (0..2).any(|end| {
            let axis = Segment::new(part.point(end), part.point(1 - end));
            test(part, 0, &axis.translated(axis.normal() * part.radius))
        }),
        PartKind::Round | PartKind::Line => false,
    })
}

/// Whether the parts that have the point on their boundaries together surround it.
///
/// Each such part fills a sector round the point. The point is surrounded if the direction just past the end
/// of every sector lies in another sector.
pub(super) fn contains_point<'a>(parts: &dyn Parts<'a>, point: DVec2) -> bool {
    let near = Aabb::at(point).inflated(MARGIN);
    let max_gap = max_seam_gap(point.abs().max_element());
    let is_at_point = |other: DVec2| other.distance(point) <= max_gap;
    let any_sector = |test: &mut dyn FnMut(&Corner) -> bool| {
        any_face(parts, &near, &mut |part, index, face| {
            if is_at_point(face.a) {
                part.kind.is_area() && test(&part.corner(index))
            } else {
                !is_at_point(face.b)
                    && is_at_point(face.closest_to(point))
                    && test(&Corner::on(face, face.at(0.5)))
            }
        })
    };
    let is_followed_by_gap = |sector: &Corner| {
        let end = normalize_or_zero(sector.previous - sector.at);
        let past_end = Segment::new(DVec2::ZERO, end + end.perp() * SKIN);
        !any_sector(&mut |other| other.opens_towards(&past_end))
    };
    any_sector(&mut |_| true) && !any_sector(&mut |sector| is_followed_by_gap(sector))
}

/// Whether `line` is a polyline with a stretch in a seam, beside a part whose index passes the test.
pub(crate) fn contains_line<'a>(
    parts: &dyn Parts<'a>,
    line: &PlacedPart,
    test: &mut dyn FnMut(u32) -> bool,
) -> bool {
    line.kind.is_line() && (1..line.len()).any(|end| contains_segment(parts, &line.edge(end - 1), test))
}

/// Whether a stretch of the segment runs between two opposite faces, one of them on a part whose index passes
/// the test.
pub(super) fn contains_segment<'a>(
    parts: &dyn Parts<'a>,
    segment: &Segment,
    test: &mut dyn FnMut(u32) -> bool,
) -> bool {
    let direction = normalize_or_zero(segment.direction());
    let max_gap = max_seam_gap(segment.bounds().magnitude());
    // Narrows a range of distances along the segment to the stretch on which the face lies on the segment.
    let collinear_range = |face: &Segment, [from, to]: [f64; 2]| {
        let project =
            |end: DVec2| DVec2::new(direction.dot(end - segment.a), direction.perp_dot(end - segment.a));
        let (a, b) = (project(face.a), project(face.b));
        let range = [a.x.min(b.x).max(from), a.x.max(b.x).min(to)];
        let is_on_segment = |along: f64| (a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x)).abs() <= max_gap;
        (range[1] - range[0] > max_gap && range.into_iter().all(is_on_segment)).then_some(range)
    };
    let is_seam_face = |face: &Segment| {
        let Some(range) = collinear_range(face, [0.0, segment.direction().length()]) else { return false };
        let near = Aabb::spanning(segment.a + direction * range[0], segment.a + direction * range[1]);
        any_face(parts, &near.inflated(MARGIN), &mut |_, _, other| {
            other.direction().dot(face.direction()) < 0.0 && collinear_range(other, range).is_some()
        })
    };
    let mut is_found = false;
    parts.along(&SweptAabb::new(segment.a, segment.direction(), DVec2::ZERO), 1.0, &mut |part| {
        let near = segment.bounds().intersection(&part.bounds).inflated(MARGIN);
        is_found =
            is_found || any_face(part, &near, &mut |_, _, face| is_seam_face(face) && test(part.index));
        if is_found { f64::NEG_INFINITY } else { 1.0 }
    });
    is_found
}

/// Identifies the part on one side of a seam.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SeamSide {
    pub owner: u32,
    pub index: u32,
    /// Several parts can share an index, as those of one tile do. The pivot and the address tell them apart.
    pivot: DVec2,
    address: usize,
}

/// The first time that a vertex of the mover's polylines runs into the mouth of a seam, if that is clearly
/// before `max_time`. Also gives the parts on the two sides of the seam.
pub(crate) fn first_hit<'a>(
    mover: &PlacedShape,
    motion: DVec2,
    parts: &dyn Parts<'a>,
    max_time: f64,
) -> Option<([SeamSide; 2], SweepHit)> {
    if !mover.posed.shape.has_lines() || motion == DVec2::ZERO {
        return None;
    }
    let probe = SeamProbe {
        parts,
        motion,
        offset: normalize_or_zero(motion).perp() * PROBE_OFFSET,
        time_step: MIN_SEAM_LENGTH / motion.length(),
    };
    // A hit on an ordinary face at `max_time` already has its exact time, and must not be found again here.
    // A move that is too short to lose a whole `time_step` is still probed for half of its length.
    let mut max_time = (max_time.min(1.0) - probe.time_step).max(if max_time < 1.0 { 0.0 } else { 0.5 });
    let mut first = None;
    mover.for_each_part(&mut |line| {
        if !line.kind.is_line() {
            return;
        }
        for vertex in 0..line.len() {
            if let Some((sides, impact)) = probe.sweep_vertex(line.point(vertex), max_time) {
                max_time = impact.time;
                first = Some((sides, SweepHit { own_part: line.index, ..SweepHit::new(impact, 1.0) }));
            }
        }
    });
    first
}

/// Finds where a moving vertex enters a seam, by casting a ray just to each side of its path.
struct SeamProbe<'a, 'b> {
    parts: &'b dyn Parts<'a>,
    motion: DVec2,
    /// From the vertex to the ray on its left.
    offset: DVec2,
    /// The time that the vertex takes to move by `MIN_SEAM_LENGTH`.
    time_step: f64,
}

impl SeamProbe<'_, '_> {
    /// Advances the two rays in turn until they are in two different parts at the same time.
    fn sweep_vertex(&self, vertex: DVec2, max_time: f64) -> Option<([SeamSide; 2], Impact)> {
        let &Self { motion, offset, time_step, .. } = self;
        // A vertex that starts in a seam may move, so that it can get out.
        if self.parts_beside(vertex - motion * time_step).is_some() {
            return None;
        }
        let mut time = 0.0;
        while time < max_time {
            let left = self.raycast(vertex + offset, time, max_time + time_step)?;
            let right =
                self.raycast(vertex - offset, time.max(left.time - time_step), max_time + time_step)?;
            let later = if left.time <= right.time { right } else { left };
            if let Some(sides) = self.parts_beside(vertex + motion * (later.time + time_step))
                && sides[0] != sides[1]
            {
                // The impact is where the vertex itself reaches the line of the face that the ray hit.
                let normal = later.normal;
                let time = ((later.point - vertex).dot(normal) / motion.dot(normal)).max(0.0);
                let part = sides[0].index.min(sides[1].index);
                let impact = Impact { time, point: vertex + motion * time, normal, part };
                return (time < max_time).then_some((sides, impact));
            }
            time = later.time + 2.0 * time_step;
        }
        None
    }

    /// Where a point that is at `start` at time 0 first reaches a part, between two times.
    fn raycast(&self, start: DVec2, min_time: f64, max_time: f64) -> Option<Impact> {
        let ray = Segment::new(start + self.motion * min_time, start + self.motion * max_time);
        let impact = raycast_parts(self.parts, &ray, 1.0, None)?.impact;
        Some(Impact { time: min_time + (max_time - min_time) * impact.time, ..impact })
    }

    /// The parts to the left and to the right of the point, if there is one on each side.
    fn parts_beside(&self, point: DVec2) -> Option<[SeamSide; 2]> {
        Some([self.part_at(point + self.offset)?, self.part_at(point - self.offset)?])
    }

    fn part_at(&self, point: DVec2) -> Option<SeamSide> {
        let mut found = None;
        self.parts.any_near(&Aabb::at(point), &mut |part| {
            if !part.kind.is_line() && locate(part, point) != Location::Outside {
                found = Some(SeamSide {
                    owner: part.owner,
                    index: part.index,
                    pivot: part.transform.pivot,
                    address: std::ptr::from_ref(part.part).addr(),
                });
            }
            found.is_some()
        });
        found
    }
}

/// The normal to report for an impact at a corner. If the impact's own normal belongs to a face of a seam, or
/// to a corner in the middle of a flat surface, this gives the normal of the exposed surface instead.
pub(crate) fn exposed_normal<'a>(parts: &dyn Parts<'a>, impact: &Impact, motion: DVec2) -> DVec2 {
    let is_same = |a: DVec2, b: DVec2| a.distance(b) < SKIN;
    // The normal of an exposed face that agrees with the impact's.
    let mut matching = None;
    // Of the exposed faces, the normal that opposes the motion most directly.
    let mut most_opposed = None::<DVec2>;
    let mut hit_seam_face = false;
    let mut is_flat = true;
    any_face(parts, &Aabb::at(impact.point).inflated(MARGIN), &mut |_, _, face| {
        let nearest = face.closest_to(impact.point);
        if nearest.distance(impact.point) >= MARGIN {
            return false;
        }
        let normal = face.normal();
        let far_end = if face.a.distance(nearest) > face.b.distance(nearest) { face.a } else { face.b };
        let probe = nearest + normalize_or_zero(far_end - nearest) * MIN_SEAM_LENGTH + normal * PROBE_OFFSET;
        if parts.any_near(&Aabb::at(probe), &mut |part| locate(part, probe) == Location::Inside) {
            hit_seam_face |= is_same(normal, impact.normal);
        } else {
            if is_same(normal, impact.normal) {
                matching = Some(normal);
            }
            is_flat &= most_opposed.is_none_or(|best| is_same(best, normal));
            most_opposed =
                most_opposed.filter(|best| best.dot(motion) <= normal.dot(motion)).or(Some(normal));
        }
        false
    });
    let can_replace = |normal: &DVec2| (hit_seam_face || is_flat) && normal.dot(motion) < 0.0;
    matching.or(most_opposed.filter(can_replace)).unwrap_or(impact.normal)
}

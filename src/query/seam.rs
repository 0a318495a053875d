//! Where flush parts meet. Each alone has only a boundary there, but their union has an inside: a point or a
//! line in a seam is inside it, nothing moves along a seam, and the faces that make one are buried.
//!
//! Anything with an area needs none of this, as it overlaps one side or the other.

use super::general::point::{Location, locate};
use super::impact::{Impact, SweepHit};
use super::ray::first_among_parts;
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, SKIN, max_seam_gap};
use crate::geometry::{Aabb, Corner, Segment, SweptAabb, normalize_or_zero};
use crate::shape::{PartKind, Parts, PlacedPart, PlacedShape};

/// Faces this near each other are flush to a move, which takes each to end a skin short.
const MOVING_CRACK: f64 = 3.0 * SKIN;
/// Faces that stay flush for this far make a seam, and do not just meet at a corner.
const SEAM_LENGTH: f64 = 200.0 * SKIN;

/// Stops, with true, at the first straight face near the box that passes the test. Its inside is on its left.
fn any_face<'a>(
    parts: &dyn Parts<'a>,
    near: &Aabb,
    test: &mut dyn FnMut(&PlacedPart, usize, &Segment) -> bool,
) -> bool {
    parts.any_near(near, &mut |part| match part.kind {
        PartKind::Area => part.edges_near(near).any(|index| test(part, index, &part.edge(index))),
        PartKind::Round if part.len() > 1 => (0..2).any(|end| {
            let spine = Segment::new(part.point(end), part.point(1 - end));
            test(part, 0, &spine.translated(spine.normal() * part.radius))
        }),
        PartKind::Round | PartKind::Line => false,
    })
}

/// Whether parts that have the point on their boundaries fill every direction round it.
pub(super) fn contains_point<'a>(parts: &dyn Parts<'a>, point: DVec2) -> bool {
    let (near, max_seam_gap) = (Aabb::at(point).inflated(MARGIN), max_seam_gap(point.abs().max_element()));
    let any_sector = |test: &mut dyn FnMut(&Corner) -> bool| {
        any_face(parts, &near, &mut |part, index, face| {
            let is_at = |other: DVec2| other.distance(point) <= max_seam_gap;
            if is_at(face.a) {
                part.kind == PartKind::Area && test(&part.corner(index))
            } else {
                !is_at(face.b) && is_at(face.closest_to(point)) && test(&Corner::on(face, face.at(0.5)))
            }
        })
    };
    let ends_in_the_open = |sector: &Corner| {
        let last = normalize_or_zero(sector.previous - sector.at);
        let beyond = Segment::new(DVec2::ZERO, last + last.perp() * SKIN);
        !any_sector(&mut |other| other.opens_towards(&beyond))
    };
    any_sector(&mut |_| true) && !any_sector(&mut |sector| ends_in_the_open(sector))
}

/// Stops, with true, at the first part that has some of the line in a seam and whose index passes the test.
pub(crate) fn contains_line<'a>(
    parts: &dyn Parts<'a>,
    line: &PlacedPart,
    test: &mut dyn FnMut(u32) -> bool,
) -> bool {
    line.kind == PartKind::Line && (1..line.len()).any(|end| holds_segment(parts, &line.edge(end - 1), test))
}

pub(super) fn holds_segment<'a>(
    parts: &dyn Parts<'a>,
    line: &Segment,
    test: &mut dyn FnMut(u32) -> bool,
) -> bool {
    let (heading, max_seam_gap) =
        (normalize_or_zero(line.direction()), max_seam_gap(line.bounds().magnitude()));
    // The stretch of the line, between two distances along it, that a face runs along.
    let shared = |face: &Segment, [from, to]: [f64; 2]| {
        let along = |end: DVec2| DVec2::new(heading.dot(end - line.a), heading.perp_dot(end - line.a));
        let (a, b) = (along(face.a), along(face.b));
        let stretch = [a.x.min(b.x).max(from), a.x.max(b.x).min(to)];
        let is_on = |along: f64| (a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x)).abs() <= max_seam_gap;
        (stretch[1] - stretch[0] > max_seam_gap && stretch.into_iter().all(is_on)).then_some(stretch)
    };
    let mut has_passed = false;
    parts.along(&SweptAabb::new(line.a, line.direction(), DVec2::ZERO), 1.0, &mut |part| {
        has_passed = has_passed
            || any_face(
                part,
                &line.bounds().intersection(&part.bounds).inflated(MARGIN),
                &mut |_, _, face| {
                    let Some(stretch) = shared(face, [0.0, line.direction().length()]) else { return false };
                    let near = Aabb::spanning(line.a + heading * stretch[0], line.a + heading * stretch[1]);
                    let is_opposite = |other: &Segment| other.direction().dot(face.direction()) < 0.0;
                    any_face(parts, &near.inflated(MARGIN), &mut |_, _, other| {
                        is_opposite(other) && shared(other, stretch).is_some()
                    }) && test(part.index)
                },
            );
        if has_passed { f64::NEG_INFINITY } else { 1.0 }
    });
    has_passed
}

/// The part at one side of a seam.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct SeamSide {
    pub owner: u32,
    pub index: u32,
    /// These tell apart the pieces that share an index.
    origin: DVec2,
    piece: usize,
}

/// When a vertex of the mover's lines first runs into a seam, well before the time `max_time`, and the parts at
/// its sides.
pub(crate) fn first_hit<'a>(
    mover: &PlacedShape,
    motion: DVec2,
    parts: &dyn Parts<'a>,
    max_time: f64,
) -> Option<([SeamSide; 2], SweepHit)> {
    if !mover.posed.shape.has_lines() || motion == DVec2::ZERO {
        return None;
    }
    let (aside, moment) = (normalize_or_zero(motion).perp() * MOVING_CRACK, SEAM_LENGTH / motion.length());
    // A vertex that runs into an ordinary face has been found at its exact time already.
    let max_time = (max_time.min(1.0) - moment).max(if max_time < 1.0 { 0.0 } else { 0.5 });
    let (track, mut first) = (Track { parts, motion, aside, moment }, None::<([SeamSide; 2], SweepHit)>);
    mover.for_each_part(&mut |line| {
        for vertex in (0..line.len()).filter(|_| line.kind == PartKind::Line) {
            let (max_time, mut banks) =
                (first.as_ref().map_or(max_time, |first| first.1.impact.time), [SeamSide::default(); 2]);
            if let Some(impact) = track.follow(line.point(vertex), max_time, &mut banks) {
                first = Some((banks, SweepHit { own_part: line.index, ..SweepHit::new(impact, 1.0) }));
            }
        }
    });
    first
}

/// The way of a line's vertices, with a ray on each side of it.
struct Track<'a, 'b> {
    parts: &'b dyn Parts<'a>,
    motion: DVec2,
    aside: DVec2,
    /// How long it takes to go the least length of a seam.
    moment: f64,
}

impl Track<'_, '_> {
    /// Follows both rays until they are inside at once.
    fn follow(&self, vertex: DVec2, max_time: f64, banks: &mut [SeamSide; 2]) -> Option<Impact> {
        let &Self { motion, aside, moment, .. } = self;
        // One that is in a seam already is let out.
        if self.has_banks(vertex - motion * moment, banks) {
            return None;
        }
        let mut time = 0.0;
        while time < max_time {
            let left = &self.enter(vertex + aside, time, max_time + moment)?;
            let right = &self.enter(vertex - aside, time.max(left.time - moment), max_time + moment)?;
            let later = if left.time <= right.time { right } else { left };
            if self.has_banks(vertex + motion * (later.time + moment), banks) && banks[0] != banks[1] {
                // When the vertex itself reaches that face.
                let (normal, part) = (later.normal, banks[0].index.min(banks[1].index));
                let time = ((later.point - vertex).dot(normal) / motion.dot(normal)).max(0.0);
                return (time < max_time).then(|| Impact {
                    time,
                    point: vertex + motion * time,
                    normal,
                    part,
                });
            }
            time = later.time + 2.0 * moment;
        }
        None
    }

    /// Where a ray first reaches a part, between two times.
    fn enter(&self, start: DVec2, from: f64, max_time: f64) -> Option<Impact> {
        let ray = Segment::new(start + self.motion * from, start + self.motion * max_time);
        let impact = first_among_parts(self.parts, &ray, 1.0, None)?.impact;
        Some(Impact { time: from + (max_time - from) * impact.time, ..impact })
    }

    /// Whether there is a part on each side of the point.
    fn has_banks(&self, point: DVec2, banks: &mut [SeamSide; 2]) -> bool {
        banks.iter_mut().zip([1.0, -1.0]).all(|(bank, side)| {
            let point = point + self.aside * side;
            self.parts.any_near(&Aabb::at(point), &mut |part| {
                let piece = std::ptr::from_ref(part.part).addr();
                *bank =
                    SeamSide { owner: part.owner, index: part.index, origin: part.transform.pivot, piece };
                part.kind != PartKind::Line && locate(part, point) != Location::Outside
            })
        })
    }
}

/// The normal to report for an impact at a corner: its own, unless that is a buried face's.
pub(crate) fn exposed_normal<'a>(parts: &dyn Parts<'a>, impact: &Impact, motion: DVec2) -> DVec2 {
    let is_same = |a: DVec2, b: DVec2| a.distance(b) < SKIN;
    let (mut own, mut is_buried, mut is_flat, mut squarest) = (None, false, true, None::<DVec2>);
    any_face(parts, &Aabb::at(impact.point).inflated(MARGIN), &mut |_, _, face| {
        let (nearest, normal) = (face.closest_to(impact.point), face.normal());
        if nearest.distance(impact.point) < MARGIN {
            let far_end = if face.a.distance(nearest) > face.b.distance(nearest) { face.a } else { face.b };
            let probe = nearest + normalize_or_zero(far_end - nearest) * SEAM_LENGTH + normal * MOVING_CRACK;
            if parts.any_near(&Aabb::at(probe), &mut |part| locate(part, probe) == Location::Inside) {
                is_buried |= is_same(normal, impact.normal);
            } else {
                if is_same(normal, impact.normal) {
                    own = Some(normal);
                }
                is_flat &= squarest.is_none_or(|known| is_same(known, normal));
                squarest = squarest.filter(|known| known.dot(motion) <= normal.dot(motion)).or(Some(normal));
            }
        }
        false
    });
    let stands_in = |normal: &DVec2| (is_buried || is_flat) && normal.dot(motion) < 0.0;
    own.or(squarest.filter(stands_in)).unwrap_or(impact.normal)
}

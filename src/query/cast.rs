//! Shape casts: when a whole shape that moves in a straight line first hits another. Each part of the mover
//! is swept against the parts that lie along its path.
//!
//! A move sweeps the mover's core, which is its outline inset by a thin skin, so that an overlap made by
//! rounding never blocks the move. The `penetrates` functions tell whether an overlap is deeper than that.

use super::impact::{HitCallback, Impact, SweepHit};
use super::overlap::{is_in_seam, overlaps};
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN, SWEPT_INSET};
use crate::geometry::{Aabb, SweptAabb};
use crate::shape::{Parts, PlacedPart, PlacedShape};

/// Reports the hits up to `max_time`, in no order. They are true impacts only if the shapes do not overlap at
/// the start.
pub(crate) fn sweep(
    mover: &PlacedShape,
    motion: DVec2,
    fixed: &PlacedShape,
    SweepOptions { inset, one_way }: SweepOptions,
    mut max_time: f64,
    on_hit: HitCallback,
) {
    if motion == DVec2::ZERO {
        return;
    }
    mover.for_each_near(&fixed.bounds().swept(-motion * max_time).inflated(MARGIN), &mut |moving| {
        fixed.along(&SweptAabb::of_box(&moving.bounds, motion), max_time, &mut |fixed_part| {
            let Some(side) = one_way else {
                max_time = sweep_cores(moving, motion, fixed_part, inset, max_time, on_hit);
                return max_time;
            };
            if !is_crossing_part(mover, fixed_part) {
                // A mover that rests on a platform may have sunk into the platform by rounding.
                let inset = if dispatch::overlaps(moving, fixed_part) { SWEPT_INSET } else { inset };
                sweep_cores(moving, motion, fixed_part, inset, max_time, &mut |hit| {
                    if hit.impact.is_on_side(side) && !passes_platform_end(fixed, &hit.impact, motion, side) {
                        max_time = on_hit(hit);
                    }
                    max_time
                });
            }
            max_time
        });
    });
    // A polyline has no width, so it would slip into a seam without hitting either part.
    for (lines, parts, is_reversed) in [(mover, fixed, false), (fixed, mover, true)] {
        if lines.posed.shape.has_lines()
            && parts.posed.shape.only_part().is_none()
            && let Some((_, hit)) =
                &mut seam::first_hit(lines, if is_reversed { -motion } else { motion }, parts, max_time)
        {
            let hit = if is_reversed { hit.reverse(motion) } else { hit };
            if one_way.is_none_or(|side| hit.impact.is_on_side(side)) {
                max_time = on_hit(hit);
            }
        }
    }
}

/// A mover lands on the end of a one-way platform only with a normal that is within about 50° of its side.
const MIN_END_LANDING_COS: f64 = 0.65;

/// Whether a hit on a one-way platform is a curve or a slanted edge of the mover that meets the platform's
/// end, where a box would pass. The end blocks only a mover that comes down onto it.
fn passes_platform_end(platform: &PlacedShape, impact: &Impact, motion: DVec2, side: DVec2) -> bool {
    let outwards = side.perp() * impact.normal.dot(side.perp()).signum();
    let (cos, sin) = (impact.normal.dot(side), impact.normal.dot(outwards));
    // For a circle, this is whether its bounding box would have landed on the platform, on the same line.
    let descent = -motion.dot(side);
    if cos >= MIN_END_LANDING_COS
        && descent > 0.0
        && -motion.dot(outwards) * (1.0 - cos) <= descent * (1.0 - sin)
    {
        return false;
    }
    // It is no end if a blocking face there leans at least as far as the normal does, as on a slope or a
    // crest.
    let near = Aabb::at(impact.point).inflated(MARGIN);
    let leans_as_far = |normal: DVec2| normal.dot(side) > EPSILON && normal.dot(outwards) >= sin - SKIN;
    !platform.any_near(&near, &mut |part| {
        part.kind.is_round()
            || part.edges_near(&near).map(|index| part.edge(index)).any(|edge| {
                !edge.is_point()
                    && near.contains(edge.closest_to(impact.point))
                    && (leans_as_far(edge.normal()) || (part.kind.is_line() && leans_as_far(-edge.normal())))
            })
    })
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SweepOptions {
    /// Overlaps of less than this depth do not count.
    pub inset: f64,
    /// Only faces whose normals point to this side count, and only on parts that the mover is not inside.
    pub one_way: Option<DVec2>,
}

/// The two parts with one of them inset, so that they overlap only if the originals overlap by more than
/// `inset`. A polyline cannot be inset, so the other part is inset in its place.
fn cores<'a>(moving: &PlacedPart<'a>, fixed_part: &PlacedPart<'a>, inset: f64) -> [PlacedPart<'a>; 2] {
    [moving.inset(inset), fixed_part.inset(if moving.kind.is_line() { inset } else { 0.0 })]
}

/// Whether the mover overlaps the part by more than the skin.
pub(crate) fn penetrates_part(mover: &PlacedShape, part: &PlacedPart) -> bool {
    penetrates_part_by(mover, part, SKIN)
}

/// Whether the mover is on its way through a one-way part, which then does not block it.
pub(crate) fn is_crossing_part(mover: &PlacedShape, part: &PlacedPart) -> bool {
    penetrates_part_by(mover, part, SWEPT_INSET)
}

/// As `is_crossing_part`, for any part of a one-way shape.
pub(crate) fn is_crossing(mover: &PlacedShape, shape: &PlacedShape) -> bool {
    penetrates_shape_by(mover, shape, SWEPT_INSET)
}

fn penetrates_part_by(mover: &PlacedShape, part: &PlacedPart, depth: f64) -> bool {
    mover.any_near(&part.bounds, &mut |moving| {
        // The true outlines have faster tests than the cores, and seldom overlap.
        dispatch::overlaps(moving, part) && {
            let [moving, fixed_part] = &cores(moving, part, depth);
            dispatch::overlaps(moving, fixed_part)
        }
    })
}

/// Whether the two overlap by more than the skin, or a line of one lies in a seam of the other.
pub(crate) fn penetrates_shape(mover: &PlacedShape, shape: &PlacedShape) -> bool {
    penetrates_shape_by(mover, shape, SKIN)
}

/// As `penetrates_shape`, for any depth that a part can be inset by.
pub(crate) fn penetrates_shape_by(mover: &PlacedShape, shape: &PlacedShape, depth: f64) -> bool {
    overlaps(mover, shape)
        && (shape.any_near(&mover.bounds(), &mut |part| penetrates_part_by(mover, part, depth))
            || is_in_seam(mover, shape))
}

/// As `dispatch::sweep_hits`, with overlaps under `inset` not counting.
pub(crate) fn sweep_cores(
    moving: &PlacedPart,
    motion: DVec2,
    fixed_part: &PlacedPart,
    inset: f64,
    max_time: f64,
    on_hit: HitCallback,
) -> f64 {
    if inset == 0.0 {
        return dispatch::sweep_hits(moving, motion, fixed_part, max_time, on_hit);
    }
    if moving.kind.is_line() && fixed_part.kind.is_line() {
        // Neither polyline can be inset, so they stop `inset` apart, where rounding cannot make them cross.
        let arrival = 1.0 - EPSILON / motion.length().max(1.0);
        let only_arrives = |hit: &SweepHit| {
            hit.impact.time > arrival && !dispatch::overlaps(&moving.translated(motion), fixed_part)
        };
        return dispatch::sweep_hits(moving, motion, fixed_part, max_time, &mut |hit| {
            hit.skin = inset;
            if only_arrives(hit) { max_time } else { on_hit(hit) }
        });
    }
    let [moving, fixed_part] = &cores(moving, fixed_part, inset);
    dispatch::sweep_hits(moving, motion, fixed_part, max_time, on_hit)
}

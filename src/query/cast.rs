//! Shape casts: when a whole shape that moves in a straight line first hits another. Each part of the mover
//! is swept against the parts that lie along its path.
//!
//! A move sweeps the mover's core, which is its outline inset by a thin skin, so that an overlap made by
//! rounding never blocks the move.

use super::impact::{HitCallback, SweepHit};
use super::one_way::{is_crossing_part, passes_platform_end};
use super::skin::cores;
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::SweptAabb;
use crate::geometry::tolerance::{EPSILON, MARGIN, SWEPT_INSET};
use crate::shape::{Parts, PlacedPart, PlacedShape};

#[derive(Clone, Copy, Default)]
pub(crate) struct SweepOptions {
    /// Overlaps of less than this depth do not count.
    pub inset: f64,
    /// Only faces whose normals point to this side count, and only on parts that the mover is not inside.
    pub one_way: Option<DVec2>,
}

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
            && parts.posed.shape.is_composite()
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
        // A move that ends just as they touch is not blocked.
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

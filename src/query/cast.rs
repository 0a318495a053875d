//! When a whole shape that moves in a straight line first hits another.

use super::hit::{is_in_seam, overlaps};
use super::impact::{HitCallback, SweepHit};
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::SweptAabb;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN};
use crate::shape::{PartKind, Parts, PlacedPart, PlacedShape};

/// Reports the strikes up to the time `max_time`, in no order. They are impacts if the shapes did not overlap
/// before.
///
/// With an `inset`, overlaps under that depth do not count. With `one_way`, only the faces whose normals lean
/// that way count, and only on the parts that the mover is not inside already.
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
        fixed.along(&SweptAabb::of_box(&moving.bounds, motion), max_time, &mut |still| {
            let Some(way) = one_way else {
                max_time = sweep_cores(moving, motion, still, inset, max_time, on_hit);
                return max_time;
            };
            if !penetrates_part(mover, still) {
                // One that rests on a platform may have sunk into it by rounding.
                let inset = if dispatch::overlaps(moving, still) { SWEPT_INSET } else { inset };
                sweep_cores(moving, motion, still, inset, max_time, &mut |sweep_hit| {
                    if sweep_hit.impact.is_on_side(way) {
                        max_time = on_hit(sweep_hit);
                    }
                    max_time
                });
            }
            max_time
        });
    });
    for (lines, parts, is_reversed) in [(mover, fixed, false), (fixed, mover, true)] {
        if lines.posed.shape.has_lines()
            && parts.posed.shape.only_part().is_none()
            && let Some((_, sweep_hit)) =
                &mut seam::first_hit(lines, if is_reversed { -motion } else { motion }, parts, max_time)
        {
            let sweep_hit = if is_reversed { sweep_hit.reverse(motion) } else { sweep_hit };
            if one_way.is_none_or(|way| sweep_hit.impact.is_on_side(way)) {
                max_time = on_hit(sweep_hit);
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SweepOptions {
    pub inset: f64,
    pub one_way: Option<DVec2>,
}

/// Moves are swept with a little more than the skin, so that whatever is not inside by `penetrates_part` has a gap.
pub(crate) const SWEPT_INSET: f64 = 1.125 * SKIN;

/// The two with one of them inset, so that they hit only if they overlap by more than that.
fn cores<'a>(moving: &PlacedPart<'a>, still: &PlacedPart<'a>, inset: f64) -> [PlacedPart<'a>; 2] {
    [moving.inset(inset), still.inset(if moving.kind == PartKind::Line { inset } else { 0.0 })]
}

/// Whether the mover overlaps the part by more than the skin.
pub(crate) fn penetrates_part(mover: &PlacedShape, part: &PlacedPart) -> bool {
    is_deeper(mover, part, SKIN)
}

fn is_deeper(mover: &PlacedShape, part: &PlacedPart, depth: f64) -> bool {
    mover.any_near(&part.bounds, &mut |moving| {
        // The true outlines have the quicker tests, and are seldom in a hit.
        dispatch::overlaps(moving, part) && {
            let [moving, still] = &cores(moving, part, depth);
            dispatch::overlaps(moving, still)
        }
    })
}

/// Whether the two overlap by more than the skin, or a line of one lies in a seam of the other.
pub(crate) fn penetrates_shape(mover: &PlacedShape, shape: &PlacedShape) -> bool {
    penetrates_shape_by(mover, shape, SKIN)
}

/// The same for any depth that a part can be inset by.
pub(crate) fn penetrates_shape_by(mover: &PlacedShape, shape: &PlacedShape, depth: f64) -> bool {
    overlaps(mover, shape)
        && (shape.any_near(&mover.bounds(), &mut |part| is_deeper(mover, part, depth))
            || is_in_seam(mover, shape))
}

/// As `dispatch::sweep_hits`, with overlaps under `inset` not counting.
pub(crate) fn sweep_cores(
    moving: &PlacedPart,
    motion: DVec2,
    still: &PlacedPart,
    inset: f64,
    max_time: f64,
    on_hit: HitCallback,
) -> f64 {
    if inset == 0.0 {
        return dispatch::sweep_hits(moving, motion, still, max_time, on_hit);
    }
    if moving.kind == PartKind::Line && still.kind == PartKind::Line {
        // Neither has a skin to give, so they keep that far apart, where rounding cannot cross them.
        let arrival = 1.0 - EPSILON / motion.length().max(1.0);
        let only_arrives = |sweep_hit: &SweepHit| {
            sweep_hit.impact.time > arrival && !dispatch::overlaps(&moving.translated(motion), still)
        };
        return dispatch::sweep_hits(moving, motion, still, max_time, &mut |sweep_hit| {
            sweep_hit.skin = inset;
            if only_arrives(sweep_hit) { max_time } else { on_hit(sweep_hit) }
        });
    }
    let [moving, still] = &cores(moving, still, inset);
    dispatch::sweep_hits(moving, motion, still, max_time, on_hit)
}

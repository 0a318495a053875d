//! When a whole shape that moves in a straight line first hits another.

use super::hit::{is_in_seam, overlaps};
use super::impact::{Listener, Strike};
use super::{dispatch, seam};
use crate::DVec2;
use crate::geometry::Beam;
use crate::geometry::tolerance::{NOISE, SKIN, SLACK};
use crate::shape::{Kind, Parts, Placed, PlacedPart};

/// Reports the strikes up to the time `until`, in no order. They are impacts if the shapes did not overlap
/// before.
///
/// With an `inset`, overlaps under that depth do not count. With `one_way`, only the faces whose normals lean
/// that way count, and only on the parts that the mover is not inside already.
pub(crate) fn sweep(
    mover: &Placed,
    motion: DVec2,
    fixed: &Placed,
    Terms { inset, one_way }: Terms,
    mut until: f64,
    listener: Listener,
) {
    if motion == DVec2::ZERO {
        return;
    }
    mover.each_near(&fixed.bounds().swept(-motion * until).grown(SLACK), &mut |moving| {
        fixed.along(&Beam::of_box(&moving.bounds, motion), until, &mut |still| {
            let Some(way) = one_way else {
                until = sweep_cores(moving, motion, still, inset, until, listener);
                return until;
            };
            if !is_inside(mover, still) {
                // One that rests on a platform may have sunk into it by rounding.
                let inset = if dispatch::overlaps(moving, still) { SWEPT_INSET } else { inset };
                sweep_cores(moving, motion, still, inset, until, &mut |strike| {
                    if strike.impact.is_on_side(way) {
                        until = listener(strike);
                    }
                    until
                });
            }
            until
        });
    });
    for (lines, parts, is_reversed) in [(mover, fixed, false), (fixed, mover, true)] {
        if lines.posed.shape.has_lines()
            && parts.posed.shape.only_part().is_none()
            && let Some((_, strike)) =
                &mut seam::first_strike(lines, if is_reversed { -motion } else { motion }, parts, until)
        {
            let strike = if is_reversed { strike.reverse(motion) } else { strike };
            if one_way.is_none_or(|way| strike.impact.is_on_side(way)) {
                until = listener(strike);
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    pub inset: f64,
    pub one_way: Option<DVec2>,
}

/// Moves are swept with a little more than the skin, so that whatever is not inside by `is_inside` has a gap.
pub(crate) const SWEPT_INSET: f64 = 1.125 * SKIN;

/// The two with one of them inset, so that they hit only if they overlap by more than that.
#[inline(never)]
fn cores<'a>(moving: &PlacedPart<'a>, still: &PlacedPart<'a>, inset: f64) -> [PlacedPart<'a>; 2] {
    [moving.inset(inset), still.inset(if moving.kind == Kind::Line { inset } else { 0.0 })]
}

/// Whether the mover overlaps the part by more than the skin.
pub(crate) fn is_inside(mover: &Placed, part: &PlacedPart) -> bool {
    is_deeper(mover, part, SKIN)
}

fn is_deeper(mover: &Placed, part: &PlacedPart, depth: f64) -> bool {
    mover.any_near(&part.bounds, &mut |moving| {
        // The true outlines have the quicker tests, and are seldom in a hit.
        dispatch::overlaps(moving, part) && {
            let [moving, still] = &cores(moving, part, depth);
            dispatch::overlaps(moving, still)
        }
    })
}

/// Whether the two overlap by more than the skin, or a line of one lies in a seam of the other.
pub(crate) fn is_inside_shape(mover: &Placed, shape: &Placed) -> bool {
    is_deeper_in_shape(mover, shape, SKIN)
}

/// The same for any depth that a part can be inset by.
#[inline(never)]
pub(crate) fn is_deeper_in_shape(mover: &Placed, shape: &Placed, depth: f64) -> bool {
    overlaps(mover, shape)
        && (shape.any_near(&mover.bounds(), &mut |part| is_deeper(mover, part, depth))
            || is_in_seam(mover, shape))
}

/// As `dispatch::strikes`, with overlaps under `inset` not counting.
pub(crate) fn sweep_cores(
    moving: &PlacedPart,
    motion: DVec2,
    still: &PlacedPart,
    inset: f64,
    until: f64,
    listener: Listener,
) -> f64 {
    if inset == 0.0 {
        return dispatch::strikes(moving, motion, still, until, listener);
    }
    if moving.kind == Kind::Line && still.kind == Kind::Line {
        // Neither has a skin to give, so they keep that far apart, where rounding cannot cross them.
        let arrival = 1.0 - NOISE / motion.length().max(1.0);
        let only_arrives = |strike: &Strike| {
            strike.impact.time > arrival && !dispatch::overlaps(&moving.moved(motion), still)
        };
        return dispatch::strikes(moving, motion, still, until, &mut |strike| {
            strike.skin = inset;
            if only_arrives(strike) { until } else { listener(strike) }
        });
    }
    let [moving, still] = &cores(moving, still, inset);
    dispatch::strikes(moving, motion, still, until, listener)
}

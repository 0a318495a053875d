//! Whether two shapes overlap by more than rounding can explain.
//!
//! The method is the exact overlap test on a part's *core*: its outline inset by a thin skin. The depths of
//! skin that moves use are in `geometry::tolerance`.

use super::dispatch;
use super::overlap::{is_in_seam, overlaps};
use crate::geometry::tolerance::SKIN;
use crate::shape::{Parts, PlacedPart, PlacedShape};

/// The two parts with one of them inset, so that they overlap only if the originals overlap by more than
/// `inset`. A polyline cannot be inset, so the other part is inset in its place.
pub(super) fn cores<'a>(
    moving: &PlacedPart<'a>,
    fixed_part: &PlacedPart<'a>,
    inset: f64,
) -> [PlacedPart<'a>; 2] {
    [moving.inset(inset), fixed_part.inset(if moving.kind.is_line() { inset } else { 0.0 })]
}

/// Whether the mover overlaps the part by more than `SKIN`.
pub(crate) fn penetrates_part(mover: &PlacedShape, part: &PlacedPart) -> bool {
    penetrates_part_by(mover, part, SKIN)
}

pub(super) fn penetrates_part_by(mover: &PlacedShape, part: &PlacedPart, depth: f64) -> bool {
    mover.any_near(&part.bounds, &mut |moving| {
        // The true outlines have faster tests than the cores, and seldom overlap.
        dispatch::overlaps(moving, part) && {
            let [moving, fixed_part] = &cores(moving, part, depth);
            dispatch::overlaps(moving, fixed_part)
        }
    })
}

/// Whether the two overlap by more than `SKIN`, or a polyline of one lies in a seam of the other.
pub(crate) fn penetrates_shape(mover: &PlacedShape, shape: &PlacedShape) -> bool {
    penetrates_shape_by(mover, shape, SKIN)
}

/// As `penetrates_shape`, for any depth up to `MAX_INSET`.
pub(crate) fn penetrates_shape_by(mover: &PlacedShape, shape: &PlacedShape, depth: f64) -> bool {
    overlaps(mover, shape)
        && (shape.any_near(&mover.bounds(), &mut |part| penetrates_part_by(mover, part, depth))
            || is_in_seam(mover, shape))
}

//! Hits of a polyline that moves into the seam between two flush colliders.
//!
//! A line has no width, so along a seam it only touches each collider and would pass between them. Together
//! the two colliders are solid there, so the line is reported as hitting both.

use crate::character::Solids;
use crate::geometry::{left_to_right, try_sort_by};
use crate::memory::{Fallible, TryGrow, try_collect, try_extend_from_slice};
use crate::query::SweepHit;
use crate::query::seam::{SeamSide, first_hit};
use crate::shape::PlacedShape;
use crate::store::{Path, Store};
use crate::{ColliderId, DVec2};

/// Moves `mover` by `motion` among the colliders `ids`. Each collider that borders a seam which `mover`
/// enters is reported once, as `[that collider, the collider across the seam]`.
pub(super) fn for_each_seam_hit(
    store: &Store,
    mover: &PlacedShape,
    motion: DVec2,
    ids: &[ColliderId],
    report: &mut dyn FnMut([ColliderId; 2], &mut SweepHit) -> Fallible,
) -> Fallible {
    let mut remaining = Vec::new();
    let mut reported = Vec::new();
    let collider_of = |side: &SeamSide| store.get(side.owner as usize).map(|(body, _)| body.id);
    // Each search finds the first seam only, so a reported collider is removed to uncover the next seam. One
    // pass removes colliders on one side only, because a long collider may have several across from it.
    for side in 0..2 {
        remaining.clear();
        try_extend_from_slice(&mut remaining, ids)?;
        while let solids = (Solids { store, ids: &remaining, includes_one_way: true })
            && let Some((sides, hit)) = &mut first_hit(mover, motion, &solids, 1.0)
            && let (Some(own), Some(across)) = (collider_of(&sides[side]), collider_of(&sides[1 - side]))
            && let Some(index) = remaining.iter().position(|&id| id == own)
        {
            remaining.swap_remove(index);
            if !reported.contains(&own) {
                reported.try_push(own)?;
                hit.impact.part = sides[side].index;
                report([own, across], hit)?;
            }
        }
        if reported.is_empty() {
            break;
        }
    }
    Ok(())
}

/// In a continuous world, a collider with a polyline, and a nearby collider that it did not hit.
#[derive(Clone, Copy)]
struct SeamCandidate {
    line: ColliderId,
    other: ColliderId,
    /// Whether `line` was the second collider of the pair that was tested.
    is_reversed: bool,
    line_motion: DVec2,
    other_motion: DVec2,
}

/// The pairs of one search that missed each other, but might have hit at a seam.
#[derive(Default)]
pub(super) struct SeamCandidates(Vec<SeamCandidate>);

impl SeamCandidates {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes a pair that did not hit. The pair is kept only if it has a polyline and both paths are straight.
    pub fn add_miss(
        &mut self,
        ids: [ColliderId; 2],
        shapes: &[PlacedShape; 2],
        paths: &[Option<Path>; 2],
    ) -> Fallible {
        let straight_motion = |index: usize| {
            let path = paths[index].as_ref()?;
            path.runs_straight_to(shapes[index].position).then_some(path.end - path.start)
        };
        for (line, other) in [(0, 1), (1, 0)] {
            if shapes[line].posed.shape.has_lines()
                && let Some(line_motion) = straight_motion(line)
                && let Some(other_motion) = straight_motion(other)
            {
                self.0.try_push(SeamCandidate {
                    line: ids[line],
                    other: ids[other],
                    is_reversed: line == 1,
                    line_motion,
                    other_motion,
                })?;
            }
        }
        Ok(())
    }

    /// Reports the pairs that hit at a seam. Two colliders form a seam only if they have the same motion.
    pub fn for_each_hit(
        &mut self,
        store: &Store,
        mut report: impl FnMut([ColliderId; 2], &SweepHit) -> Fallible,
    ) -> Fallible {
        let by_line_and_motion = |a: &SeamCandidate, b: &SeamCandidate| {
            a.line.cmp(&b.line).then(left_to_right(a.other_motion, b.other_motion))
        };
        try_sort_by(&mut self.0, |a, b| by_line_and_motion(a, b).then(a.other.cmp(&b.other)))?;
        for group in self.0.chunk_by(|a, b| by_line_and_motion(a, b).is_eq()) {
            let &[SeamCandidate { line, line_motion, other_motion, .. }, _, ..] = group else { continue };
            let Some((_, shape)) = store.get(line.slot()) else { continue };
            // The others are tested where they are now, so the line is cast with the relative motion.
            let motion = line_motion - other_motion;
            let start = shape.at(shape.position - motion);
            let others = try_collect(group.iter().map(|candidate| candidate.other))?;
            for_each_seam_hit(store, &start, motion, &others, &mut |[other, _], hit| {
                hit.impact.point -= other_motion * (1.0 - hit.impact.time);
                if group.iter().any(|candidate| candidate.other == other && candidate.is_reversed) {
                    report([other, line], hit.reverse(DVec2::ZERO))
                } else {
                    report([line, other], hit)
                }
            })?;
        }
        Ok(())
    }
}

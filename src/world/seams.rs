//! A line that runs into the seam between two colliders strikes them both, though it misses each alone.

use crate::character::Solids;
use crate::geometry::{left_to_right, sorted_indices};
use crate::memory::{Fallible, TryGrow, try_collect, try_extend_from_slice};
use crate::query::SweepHit;
use crate::query::seam::{SeamSide, first_hit};
use crate::shape::PlacedShape;
use crate::store::{Path, Store};
use crate::{ColliderId, DVec2};

/// Reports once each collider at a seam that the mover runs into, with the one across the seam.
pub(super) fn for_each_seam_hit(
    store: &Store,
    mover: &PlacedShape,
    motion: DVec2,
    ids: &[ColliderId],
    report: &mut dyn FnMut([ColliderId; 2], &mut SweepHit) -> Fallible,
) -> Fallible {
    let (mut rest, mut struck) = (Vec::new(), Vec::new());
    let owner = |bank: &SeamSide| store.get(bank.owner as usize).map(|(body, _)| body.id);
    // One side is taken away at a time, as one collider may have several across from it.
    for side in 0..2 {
        rest.clear();
        try_extend_from_slice(&mut rest, ids)?;
        while let solids = (Solids { store, ids: &rest, includes_one_way: true })
            && let Some((banks, sweep_hit)) = &mut first_hit(mover, motion, &solids, 1.0)
            && let (Some(own), Some(across)) = (owner(&banks[side]), owner(&banks[1 - side]))
            && let Some(place) = rest.iter().position(|&id| id == own)
        {
            rest.swap_remove(place);
            if !struck.contains(&own) {
                struck.try_push(own)?;
                sweep_hit.impact.part = banks[side].index;
                report([own, across], sweep_hit)?;
            }
        }
        if struck.is_empty() {
            break;
        }
    }
    Ok(())
}

/// In a continuous world, a line and a collider that it did not hit.
#[derive(Clone, Copy)]
struct Miss {
    line: ColliderId,
    other: ColliderId,
    /// Whether the line is the second of their pair.
    is_reversed: bool,
    /// How far the line, and the other, have moved.
    motion: DVec2,
    drift: DVec2,
}

#[derive(Default)]
pub(super) struct Misses(Vec<Miss>);

impl Misses {
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// For a pair that did not hit. Only lines on straight paths are kept.
    pub fn note(
        &mut self,
        ids: [ColliderId; 2],
        shapes: &[PlacedShape; 2],
        paths: &[Option<Path>; 2],
    ) -> Fallible {
        let motion_of = |side: usize| {
            let path = paths[side].as_ref()?;
            path.runs_straight_to(shapes[side].position).then_some(path.end - path.start)
        };
        for side in 0..2 {
            if shapes[side].posed.shape.has_lines()
                && let (Some(motion), Some(drift)) = (motion_of(side), motion_of(1 - side))
            {
                let (line, other) = (ids[side], ids[1 - side]);
                self.0.try_push(Miss { line, other, is_reversed: side == 1, motion, drift })?;
            }
        }
        Ok(())
    }

    /// Reports the pairs that met at a seam. Colliders make one only if they move together.
    pub fn find_seams(
        &self,
        store: &Store,
        report: &mut dyn FnMut([ColliderId; 2], &SweepHit) -> Fallible,
    ) -> Fallible {
        let misses = &self.0[..];
        if misses.len() < 2 {
            return Ok(());
        }
        let compare = |a: usize, b: usize| {
            let (a, b) = (&misses[a], &misses[b]);
            a.line.cmp(&b.line).then(left_to_right(a.drift, b.drift))
        };
        let order =
            sorted_indices(misses.len(), &|a, b| compare(a, b).then(misses[a].other.cmp(&misses[b].other)))?;
        for group in order.chunk_by(|&a, &b| compare(a as usize, b as usize).is_eq()) {
            let Miss { line, motion, drift, .. } = misses[group[0] as usize];
            let Some((_, shape)) = store.get(line.slot()).filter(|_| group.len() > 1) else { continue };
            let group = group.iter().map(|&index| &misses[index as usize]);
            let (start, others) = (
                shape.at(shape.position - (motion - drift)),
                try_collect(group.clone().map(|miss| miss.other))?,
            );
            for_each_seam_hit(store, &start, motion - drift, &others, &mut |[other, _], sweep_hit| {
                sweep_hit.impact.point -= drift * (1.0 - sweep_hit.impact.time);
                if group.clone().any(|miss| miss.other == other && miss.is_reversed) {
                    report([other, line], sweep_hit.reverse(DVec2::ZERO))
                } else {
                    report([line, other], sweep_hit)
                }
            })?;
        }
        Ok(())
    }
}

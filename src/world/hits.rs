//! The narrow phase of steps and pair searches, and the list of hits that each leaves behind.
//!
//! The point and normal of an overlap are computed lazily, when a game asks for them. The colliders may have
//! moved by then, so each overlap records the poses of its two shapes.

use super::pose_at_hit::PoseAtHit;
use super::seams::SeamCandidates;
use super::time_of_impact::{TimeOfImpact, rotating_time_of_impact, time_of_impact};
use crate::geometry::sorted_indices;
use crate::memory::{Fallible, Once, TryGrow, try_extend_from_slice};
use crate::query::{self, SweepHit};
use crate::shape::{PlacedShape, Primitive};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2, Error, Impact};

/// A hit between two colliders. Its normal or motion is that of the first collider.
#[derive(Clone, Copy)]
pub(super) struct RecordedHit {
    pub ids: [ColliderId; 2],
    time: f64,
    detail: HitDetail,
}

#[derive(Clone, Copy)]
enum HitDetail {
    /// A shape cast or a distance query found the contact, so all about it is known. `parts` has the part hit
    /// in each shape.
    Contact { point: DVec2, normal: DVec2, parts: [u32; 2] },
    /// The shapes overlapped. `poses` are indices into `HitList::poses`, and `motion` is relative.
    Overlap { poses: [u32; 2], motion: DVec2 },
}

impl RecordedHit {
    fn contact(ids: [ColliderId; 2], hit: &SweepHit) -> Self {
        let Impact { time, point, normal, part } = hit.impact;
        Self { ids, time, detail: HitDetail::Contact { point, normal, parts: [hit.own_part, part] } }
    }
}

/// The hits of one step or one pair search.
#[derive(Default)]
pub(super) struct HitList {
    /// In a continuous world, sorted by time and then by the order in which the colliders were added.
    hits: Vec<RecordedHit>,
    poses: Vec<PoseAtHit>,
    /// The indices of `hits`, sorted by their pair of ids. The first call of `impact` builds it.
    sorted_by_ids: Once<Vec<u32>>,
    seam_candidates: SeamCandidates,
}

impl HitList {
    /// Fills an empty list with what `impact` needs from `other`.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        debug_assert!(self.hits.is_empty() && self.poses.is_empty());
        try_extend_from_slice(&mut self.hits, &other.hits)?;
        try_extend_from_slice(&mut self.poses, &other.poses)
    }

    pub fn clear(&mut self) {
        self.hits.clear();
        self.poses.clear();
        self.sorted_by_ids.take();
        self.seam_candidates.clear();
    }

    pub fn as_slice(&self) -> &[RecordedHit] {
        &self.hits
    }

    /// Tests two colliders exactly, and records the hit if there is one.
    #[inline(always)]
    pub fn test(&mut self, store: &Store, a: (&Body, PlacedShape), b: (&Body, PlacedShape)) -> Fallible {
        if store.is_continuous {
            self.test_paths(store, [a.0, b.0], &[a.1, b.1])
        } else if overlaps_now(&a.1, &b.1) {
            self.add_overlap([a.0.id, b.0.id], 0.0, [&a.1, &b.1], DVec2::ZERO)
        } else {
            Ok(())
        }
    }

    /// Tests two colliders along the paths that they took in the frame.
    fn test_paths(&mut self, store: &Store, bodies: [&Body; 2], shapes: &[PlacedShape; 2]) -> Fallible {
        let ids = bodies.map(|body| body.id);
        let paths = bodies.map(|body| store.last_path(body));
        let has_rotated = bodies.iter().any(|body| body.has_turned());
        let first_hit = if has_rotated {
            rotating_time_of_impact(bodies, shapes, &paths)
        } else {
            time_of_impact(shapes, &paths)
        };
        match first_hit {
            Some(TimeOfImpact::Contact(hit)) => self.hits.try_push(RecordedHit::contact(ids, &hit)),
            Some(TimeOfImpact::Overlap { time, positions, motion }) => self.add_overlap(
                ids,
                time,
                [&shapes[0].at(positions[0]), &shapes[1].at(positions[1])],
                motion,
            ),
            None if has_rotated => Ok(()),
            None => self.seam_candidates.add_miss(ids, shapes, &paths),
        }
    }

    fn add_overlap(
        &mut self,
        ids: [ColliderId; 2],
        time: f64,
        [a, b]: [&PlacedShape; 2],
        motion: DVec2,
    ) -> Fallible {
        // The hits of one collider are mostly consecutive, and can then share one copy of its pose.
        let first_pose = match self.hits.last() {
            Some(&RecordedHit {
                ids: [id, _], detail: HitDetail::Overlap { poses: [pose, _], .. }, ..
            }) if id == ids[0] && self.poses[pose as usize].is_reusable_at(a.position) => pose,
            _ => self.add_pose(a)?,
        };
        let poses = [first_pose, self.add_pose(b)?];
        self.hits.try_push(RecordedHit { ids, time, detail: HitDetail::Overlap { poses, motion } })
    }

    /// Records two colliders as a hit if their gap is at most `margin` now, and returns whether it is.
    pub fn test_gap(
        &mut self,
        ids: [ColliderId; 2],
        [a, b]: [&PlacedShape; 2],
        margin: f64,
        time: f64,
    ) -> Fallible<bool> {
        if query::overlaps(a, b) {
            self.add_overlap(ids, time, [a, b], DVec2::ZERO)?;
            return Ok(true);
        }
        let Some(nearest) = query::nearest_parts(a, b, margin) else { return Ok(false) };
        let closest = nearest.closest_points();
        let detail = HitDetail::Contact {
            point: closest.point.midpoint(closest.other_point),
            normal: nearest.normal(),
            parts: nearest.parts.map(|part| part.index),
        };
        self.hits.try_push(RecordedHit { ids, time, detail })?;
        Ok(true)
    }

    /// Records the shape's pose, and gives its index in `poses`.
    fn add_pose(&mut self, shape: &PlacedShape) -> Fallible<u32> {
        // With room made first, the pose is written in place and not copied.
        self.poses.try_grow(1)?;
        self.poses.push(PoseAtHit::new(shape));
        Ok(self.poses.len() as u32 - 1)
    }

    /// To be called after the last `test` in a continuous world. Adds the hits of polylines at seams, and
    /// sorts all hits by time and then by the order in which the colliders were added.
    pub fn finish_continuous(&mut self, store: &Store) -> Fallible {
        debug_assert!(store.is_continuous);
        self.seam_candidates
            .for_each_hit(store, |ids, hit| self.hits.try_push(RecordedHit::contact(ids, hit)))?;
        self.hits.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.ids.cmp(&b.ids)));
        Ok(())
    }

    /// When and where `id` hit `other`, if that hit is in this list.
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        let Some(&RecordedHit { ids, time, detail }) = self.find([id, other])? else { return Ok(None) };
        let (own_index, other_index, sign) = if ids[0] == id { (0, 1, 1.0) } else { (1, 0, -1.0) };
        Ok(Some(match detail {
            HitDetail::Contact { point, normal, parts } => {
                Impact { time, point, normal: normal * sign, part: parts[other_index] }
            }
            HitDetail::Overlap { poses, motion } => {
                let poses = poses.map(|index| &self.poses[index as usize]);
                Impact { time, ..poses[own_index].impact(motion * sign, poses[other_index])? }
            }
        }))
    }

    /// The hit between two colliders, which may be given in either order.
    fn find(&self, ids: [ColliderId; 2]) -> Fallible<Option<&RecordedHit>> {
        let unordered = |[a, b]: [ColliderId; 2]| (a.min(b), a.max(b));
        let key_of = |&index: &u32| unordered(self.hits[index as usize].ids);
        let sorted = match self.sorted_by_ids.get() {
            Some(sorted) => sorted,
            None => {
                let indices =
                    sorted_indices(self.hits.len(), &|a, b| key_of(&(a as u32)).cmp(&key_of(&(b as u32))))?;
                self.sorted_by_ids.get_or_init(|| indices)
            }
        };
        let found = sorted.binary_search_by_key(&unordered(ids), key_of);
        Ok(found.ok().map(|position| &self.hits[sorted[position] as usize]))
    }
}

/// Gives the same answer as `query::overlaps`, but skips its dispatch for boxes, which most candidates are.
#[inline]
fn overlaps_now(a: &PlacedShape, b: &PlacedShape) -> bool {
    match (a.primitive(), b.primitive()) {
        (Primitive::Box, _) => query::overlaps_box(b, &a.bounds()),
        (_, Primitive::Box) => query::overlaps_box(a, &b.bounds()),
        _ => query::overlaps(a, b),
    }
}

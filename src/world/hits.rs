//! The hits that a step or a search for pairs has found, with enough to tell later how each came about.
//!
//! Points and normals are worked out only if a game asks, and by then the colliders may have moved. So an
//! overlap keeps how its two shapes stood.

use std::cmp::Ordering;

use super::pose_at_hit::PoseAtHit;
use super::seams::Misses;
use super::swing::turning_time_of_impact;
use super::time_of_impact::{TimeOfImpact, time_of_impact};
use crate::broad_phase::{FoundPairs, PairFinder, PairSides};
use crate::geometry::sorted_indices;
use crate::memory::{Fallible, Once, TryGrow, try_extend_from_slice};
use crate::query::{self, SweepHit};
use crate::shape::{PlacedShape, Primitive};
use crate::store::{Body, Store};
use crate::{ColliderId, DVec2, Error, Impact};

/// As the first of its two colliders sees it. It is flat, so that it is written in place.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub ids: [ColliderId; 2],
    time: f64,
    /// Unless its impact is still to be worked out from two stances.
    is_known: bool,
    /// The two parts, or the two stances.
    indices: [u32; 2],
    point: DVec2,
    /// The normal, or the relative motion.
    direction: DVec2,
}

impl Hit {
    fn struck(ids: [ColliderId; 2], &SweepHit { impact, own_part, .. }: &SweepHit) -> Self {
        let Impact { time, point, normal, part } = impact;
        Self { ids, time, is_known: true, indices: [own_part, part], point, direction: normal }
    }
}

impl Ord for Hit {
    fn cmp(&self, other: &Self) -> Ordering {
        self.time.total_cmp(&other.time).then(self.ids.cmp(&other.ids))
    }
}

impl PartialOrd for Hit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Hit {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Hit {}

pub(super) struct Hits {
    /// In a continuous world: earliest first, then in the order added.
    list: Vec<Hit>,
    poses: Vec<PoseAtHit>,
    /// The indices of `list` by their two ids, once somebody has looked one up.
    lookup: Once<Vec<u32>>,
    misses: Misses,
}

impl Default for Hits {
    // A world and a snapshot each have several, and setting them all out in line is a lot of code.
    fn default() -> Self {
        Self { list: Vec::new(), poses: Vec::new(), lookup: Once::new(), misses: Misses::default() }
    }
}

/// What a step found.
#[derive(Default)]
pub(super) struct Step {
    pub hits: Hits,
    /// What the hero hit: earliest first, then in the order added.
    pub ids: Vec<ColliderId>,
    /// The same in the order added, in a continuous world.
    pub sorted: Vec<ColliderId>,
}

/// The last two steps, which take turns.
#[derive(Default)]
pub(super) struct Steps {
    pub ring: [Step; 2],
    pub latest: usize,
}

/// What a search for pairs found.
#[derive(Default)]
pub(super) struct Pairs {
    /// Circles that surely hit are not among these: `sides` tells how they stood.
    pub hits: Hits,
    pub sides: PairSides,
    /// Its `hits` are all the pairs.
    pub found_pairs: FoundPairs,
}

/// The last search for pairs since the last step, and room for the next.
#[derive(Default)]
pub(super) struct PairRecord {
    pub turns: [Pairs; 2],
    pub latest: Option<usize>,
    pub pair_finder: PairFinder,
}

impl Hits {
    /// Gives new ones what `impact` needs.
    pub fn copy_from(&mut self, other: &Self) -> Fallible {
        try_extend_from_slice(&mut self.list, &other.list)?;
        try_extend_from_slice(&mut self.poses, &other.poses)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.poses.clear();
        self.lookup.take();
        self.misses.clear();
    }

    #[inline]
    pub fn list(&self) -> &[Hit] {
        &self.list
    }

    /// Tests two colliders, and keeps the hit if there is one.
    #[inline]
    pub fn test(&mut self, store: &Store, a: (&Body, PlacedShape), b: (&Body, PlacedShape)) -> Fallible {
        if store.is_continuous {
            self.test_paths(store, a, b)
        } else if hit_now(&a.1, &b.1) {
            self.add_overlap([a.0.id, b.0.id], 0.0, [&a.1, &b.1], DVec2::ZERO)
        } else {
            Ok(())
        }
    }

    fn test_paths(&mut self, store: &Store, a: (&Body, PlacedShape), b: (&Body, PlacedShape)) -> Fallible {
        let (ids, shapes) = ([a.0.id, b.0.id], [a.1, b.1]);
        let paths = &[store.closed_path(a.0), store.closed_path(b.0)];
        let has_turned = a.0.has_turned() || b.0.has_turned();
        match if has_turned {
            turning_time_of_impact([a.0, b.0], &shapes, paths)
        } else {
            time_of_impact(&shapes, paths)
        } {
            None if has_turned => Ok(()),
            Some(TimeOfImpact::Struck(sweep_hit)) => self.list.try_push(Hit::struck(ids, &sweep_hit)),
            Some(TimeOfImpact::Overlapped { time, positions, motion }) => {
                self.add_overlap(ids, time, [&a.1.at(positions[0]), &b.1.at(positions[1])], motion)
            }
            None => self.misses.note(ids, &shapes, paths),
        }
    }

    fn add_overlap(
        &mut self,
        ids: [ColliderId; 2],
        time: f64,
        [a, b]: [&PlacedShape; 2],
        motion: DVec2,
    ) -> Fallible {
        // One collider's hits mostly follow each other, and then share its stance.
        let first = match self.list.last() {
            Some(&Hit { is_known: false, ids: [id, _], indices: [last, _], .. })
                if id == ids[0] && self.poses[last as usize].is_at(a.position) =>
            {
                last
            }
            _ => PoseAtHit::keep(&mut self.poses, a)?,
        };
        let indices = [first, PoseAtHit::keep(&mut self.poses, b)?];
        self.list.try_push(Hit { ids, time, is_known: false, indices, point: DVec2::ZERO, direction: motion })
    }

    /// After all the tests of a continuous world: adds the lines that ran into a seam, and puts the hits
    /// earliest first, then in the order added.
    pub fn finish_paths(&mut self, store: &Store) -> Fallible {
        self.misses
            .find_seams(store, &mut |ids, sweep_hit| self.list.try_push(Hit::struck(ids, sweep_hit)))?;
        self.list.sort_unstable();
        Ok(())
    }

    /// When and where `id` met `other`, if that is among these hits.
    pub fn impact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Impact>, Error> {
        let Some(hit) = self.find([id, other])? else { return Ok(None) };
        let own = usize::from(hit.ids[0] != id);
        let sign = if own == 0 { 1.0 } else { -1.0 };
        let (direction, indices) = (hit.direction * sign, [hit.indices[own], hit.indices[1 - own]]);
        if hit.is_known {
            return Ok(Some(Impact {
                time: hit.time,
                point: hit.point,
                normal: direction,
                part: indices[1],
            }));
        }
        let [a, b] = indices.map(|index| &self.poses[index as usize]);
        Ok(Some(Impact { time: hit.time, ..a.impact(direction, b)? }))
    }

    fn find(&self, ids: [ColliderId; 2]) -> Fallible<Option<&Hit>> {
        let key = |[a, b]: [ColliderId; 2]| (a.min(b), a.max(b));
        if self.lookup.get().is_none() {
            _ = self.lookup.set(sorted_indices(self.list.len(), &|a, b| {
                key(self.list[a].ids).cmp(&key(self.list[b].ids))
            })?);
        }
        let lookup = self.lookup.get().map_or(&[][..], Vec::as_slice);
        let found = lookup.binary_search_by_key(&key(ids), |&index| key(self.list[index as usize].ids));
        Ok(found.ok().map(|place| &self.list[lookup[place] as usize]))
    }
}

/// The same as `overlaps`, with one call fewer for a rect, which most candidates are.
#[inline]
fn hit_now(a: &PlacedShape, b: &PlacedShape) -> bool {
    let (shape, other) = if a.primitive() == Primitive::Box { (b, a) } else { (a, b) };
    if other.primitive() == Primitive::Box {
        query::overlaps_box(shape, &other.bounds())
    } else {
        query::overlaps(a, b)
    }
}

//! Tells a cache cheaply whether the colliders on some layers have changed since it last looked.
//!
//! Most changes go through `BroadPhase`, which stamps the collider's layers with a revision number.
//! JavaScript writes the poses of dynamic colliders straight into memory, so a tracker keeps a copy of those
//! poses and compares them.

use super::bits::set_bits;
use super::search::{BroadPhase, QueryFilter};
use crate::DVec2;
use crate::geometry::Aabb;
use crate::memory::{Fallible, TryGrow};
use crate::store::{Body, Store};

/// When each layer last changed. Revisions are not saved in a snapshot, and never go back.
#[derive(Default)]
pub(super) struct LayerRevisions {
    /// For the colliders that are `Body::is_fixed`.
    fixed: [u64; 32],
    /// For the others.
    movable: [u64; 32],
    latest: u64,
}

impl LayerRevisions {
    /// Records a change to this collider.
    pub fn advance(&mut self, body: &Body) {
        self.latest += 1;
        let by_layer = if body.is_fixed() { &mut self.fixed } else { &mut self.movable };
        set_bits(body.layer).for_each(|bit| by_layer[bit] = self.latest);
    }

    pub fn advance_all(&mut self) {
        self.latest += 1;
        self.fixed.fill(self.latest);
        self.movable.fill(self.latest);
    }

    /// A number that grows whenever a collider that these masks see changes, apart from the position,
    /// rotation and scale of a dynamic collider. See `QueryFilter` for the masks.
    fn latest_on(&self, mask: u32, movable_mask: u32) -> u64 {
        let fixed = set_bits(mask).map(|bit| self.fixed[bit]);
        let movable = set_bits(mask & movable_mask).map(|bit| self.movable[bit]);
        fixed.chain(movable).max().unwrap_or(0)
    }
}

/// What `ChangeTracker::poll` found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Changes {
    None,
    /// Dynamic colliders have been moved, turned or scaled, within `ChangeTracker::moved_bounds`.
    Moved,
    /// Anything may have changed.
    Any,
}

/// The pose of a dynamic collider at the last poll.
#[derive(Clone, Copy, PartialEq)]
struct TrackedPose {
    slot: usize,
    position: DVec2,
    rotation: f64,
    scale: DVec2,
    bounds: Aabb,
}

impl TrackedPose {
    fn read(store: &mut Store, slot: usize) -> Fallible<Option<Self>> {
        store.refresh(slot)?;
        Ok(store.get(slot).map(|(body, shape)| {
            let pose = &body.posed.basis.pose;
            Self {
                slot,
                position: shape.position,
                rotation: pose.rotation,
                scale: pose.scale,
                bounds: shape.bounds(),
            }
        }))
    }
}

/// Follows the enabled colliders on some layers, sensors apart.
pub(crate) struct ChangeTracker {
    filter: QueryFilter<'static>,
    /// `None` before the first poll, and after one that failed.
    revision: Option<u64>,
    dynamic_poses: Vec<TrackedPose>,
    moved_bounds: Vec<Aabb>,
}

impl ChangeTracker {
    #[cfg(any(test, feature = "routes"))]
    pub fn new(layers: u32) -> Self {
        Self::with_masks(layers, layers)
    }

    /// See `QueryFilter` for the masks.
    pub fn with_masks(mask: u32, movable_mask: u32) -> Self {
        let filter = QueryFilter { movable_mask, ..QueryFilter::solids_on(mask) };
        Self { filter, revision: None, dynamic_poses: Vec::new(), moved_bounds: Vec::new() }
    }

    /// The filter that finds the colliders that it follows.
    pub fn filter(&self) -> QueryFilter<'static> {
        self.filter
    }

    /// After `Changes::Moved`, the old and the new box of each collider that moved.
    pub fn moved_bounds(&self) -> &[Aabb] {
        &self.moved_bounds
    }

    /// Says what has changed since the last poll, and refreshes the poses of the dynamic colliders.
    pub fn poll(&mut self, broad_phase: &mut BroadPhase) -> Fallible<Changes> {
        let revision = broad_phase.revisions.latest_on(self.filter.mask, self.filter.movable_mask);
        self.moved_bounds.clear();
        let changes = if self.revision.take() == Some(revision) {
            self.compare_poses(&mut broad_phase.store)?
        } else {
            self.list_poses(broad_phase)?;
            Changes::Any
        };
        self.revision = Some(revision);
        Ok(changes)
    }

    fn list_poses(&mut self, broad_phase: &mut BroadPhase) -> Fallible {
        self.dynamic_poses.clear();
        if !broad_phase.may_find_dynamics(&self.filter) {
            return Ok(());
        }
        let store = &mut broad_phase.store;
        for index in 0..store.pools.dynamics.capacity() {
            let slot = store.pools.dynamics.slot_at(index);
            // A collider at a scale of 0 is listed too, since it can grow with no new revision.
            if let Some((body, _)) = store.get(slot)
                && body.layer & self.filter.mask != 0
                && body.is_enabled
                && self.filter.accepts(body)
            {
                self.dynamic_poses.try_extend(TrackedPose::read(store, slot)?)?;
            }
        }
        Ok(())
    }

    fn compare_poses(&mut self, store: &mut Store) -> Fallible<Changes> {
        for old in &mut self.dynamic_poses {
            if let Some(new) = TrackedPose::read(store, old.slot)?
                && new != *old
            {
                self.moved_bounds.try_extend([old.bounds, new.bounds])?;
                *old = new;
            }
        }
        Ok(if self.moved_bounds.is_empty() { Changes::None } else { Changes::Moved })
    }
}

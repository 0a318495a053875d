//! What a world holds, and adding and removing its colliders.

use super::hits::{PairRecord, Steps};
use super::watches::Watches;
use crate::broad_phase::Space;
use crate::character::{Crowd, Scratch};
use crate::limits::check_point;
use crate::shape::{Basis, Placed, Posed};
use crate::store::Body;
use crate::{ColliderId, DVec2, Error, Shape};

/// Colliders, one of which may be the hero that [`step`](Self::step) tests against the rest.
///
/// A call that returns an error has changed nothing. Searches take `&mut self` because they keep the
/// indexes up to date.
// In this order, its store lies first.
#[derive(Default)]
#[repr(C)]
pub struct World {
    pub(crate) space: Space,
    pub(super) hero: Option<ColliderId>,
    pub(super) steps: Steps,
    pub(super) pairs: PairRecord,
    pub(super) watches: Watches,
    /// By which it knows its snapshots, from the first on.
    pub(super) identity: Option<u64>,
    /// Of the last answer to `nearest`, which changes only the speed of the next.
    pub(super) nearest_gap: f64,
    // Memory that is reused, so that a frame allocates nothing.
    pub(super) scratch: Scratch,
    pub(super) crowd: Crowd,
}

impl World {
    /// A world that looks only at where things are.
    pub fn new() -> Self {
        Self::with(false)
    }

    /// A world whose steps and pairs also count what was passed through.
    pub fn continuous() -> Self {
        Self::with(true)
    }

    pub(crate) fn with(is_continuous: bool) -> Self {
        Error::prepare();
        let mut world = Self::default();
        world.space.store.is_continuous = is_continuous;
        world
    }

    /// The number of colliders, the hero included.
    pub fn len(&self) -> usize {
        self.space.store.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a collider: enabled, on layer 1, and seeing every layer.
    pub fn add(&mut self, shape: Shape, position: DVec2) -> Result<ColliderId, Error> {
        self.insert(shape, position, Basis::PLAIN, false)
    }

    /// Adds scenery, which costs nothing while it is far away, and more than other colliders to move.
    pub fn add_static(&mut self, shape: Shape, position: DVec2) -> Result<ColliderId, Error> {
        self.insert(shape, position, Basis::PLAIN, true)
    }

    pub(crate) fn insert(
        &mut self,
        shape: Shape,
        position: DVec2,
        basis: Basis,
        is_static: bool,
    ) -> Result<ColliderId, Error> {
        check_point(position)?;
        self.space.insert(Posed::new(shape, basis)?, position, is_static)
    }

    /// Whether the collider is in this world.
    pub fn contains(&self, id: ColliderId) -> bool {
        self.space.store.find(id).is_ok()
    }

    /// Removes the collider, if it is still here.
    pub fn remove(&mut self, id: ColliderId) {
        self.space.remove(id);
        self.hero.take_if(|hero| *hero == id);
    }

    /// Removes everything but the hero, whose path starts anew.
    pub fn clear(&mut self) {
        self.space.clear(self.hero);
    }

    /// The collider that steps test.
    pub fn hero(&self) -> Option<ColliderId> {
        self.hero
    }

    /// Chooses the collider that steps test.
    pub fn set_hero(&mut self, hero: Option<ColliderId>) -> Result<(), Error> {
        hero.map(|id| self.body(id)).transpose()?;
        self.hero = hero;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn body(&self, id: ColliderId) -> Result<&Body, Error> {
        Ok(self.space.store.find(id)?.0)
    }

    /// Its shape where it is. Every pose that is set through this crate's own calls is worked out at once.
    #[inline(always)]
    pub(crate) fn placed(&self, id: ColliderId) -> Result<Placed<'_>, Error> {
        Ok(self.space.store.find(id)?.1)
    }
}

//! What a world holds, and adding and removing its colliders.

use super::pairs::PairSearches;
use super::step::Steps;
use super::watches::Watches;
use crate::broad_phase::BroadPhase;
use crate::character::MoveScratch;
use crate::crowd::{Crowd, MoveJournal};
use crate::limits::check_point;
use crate::memory::try_collect;
use crate::shape::{Basis, PlacedShape, PosedShape};
use crate::store::{Body, PAGE_SIZE};
use crate::{ColliderId, DVec2, Error, Shape};

/// Colliders, one of which may be the hero that [`step`](Self::step) tests against the rest.
///
/// A call that returns an error has changed nothing. Searches take `&mut self` because they keep the
/// indexes up to date.
#[derive(Default)]
pub struct World {
    pub(crate) broad_phase: BroadPhase,
    pub(super) hero: Option<ColliderId>,
    pub(super) steps: Steps,
    pub(super) pairs: PairSearches,
    pub(super) watches: Watches,
    #[cfg(feature = "routes")]
    pub(super) navigations: super::navigation::Navigations,
    /// Tells this world's snapshots from another's. The first `save` sets it.
    pub(super) identity: Option<u64>,
    /// The gap that `nearest` last found. It changes only the speed of the next call.
    pub(super) nearest_gap: f64,
    pub(super) crowd: Crowd,
    /// The working memory of moves, and what each character remembers from its last walk.
    pub(super) scratch: MoveScratch,
    /// The undo log of `separate` and of a group's slide, which is reused so that a frame allocates nothing.
    pub(super) journal: MoveJournal,
}

impl World {
    /// A world that looks only at where things are.
    pub fn new() -> Self {
        Self::with_continuity(false)
    }

    /// A world whose steps and pairs also count what was passed through.
    pub fn continuous() -> Self {
        Self::with_continuity(true)
    }

    pub(crate) fn with_continuity(is_continuous: bool) -> Self {
        Error::prepare();
        let mut world = Self::default();
        world.broad_phase.store.is_continuous = is_continuous;
        world
    }

    /// The number of colliders, the hero included.
    pub fn len(&self) -> usize {
        self.broad_phase.store.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a collider: enabled, on layer 1, and seeing every layer.
    pub fn add(&mut self, shape: Shape, position: DVec2) -> Result<ColliderId, Error> {
        self.insert(shape, position, Basis::IDENTITY, false, 1)
    }

    /// Adds a static collider, which costs nothing while it is far away, and more than other colliders to
    /// move.
    pub fn add_static(&mut self, shape: Shape, position: DVec2) -> Result<ColliderId, Error> {
        self.insert(shape, position, Basis::IDENTITY, true, 1)
    }

    pub(crate) fn insert(
        &mut self,
        shape: Shape,
        position: DVec2,
        basis: Basis,
        is_static: bool,
        layer: u32,
    ) -> Result<ColliderId, Error> {
        check_point(position)?;
        self.broad_phase.insert(PosedShape::new(shape, basis)?, position, is_static, layer)
    }

    /// The colliders on any of these layers, enabled or not, in the order added. `None` gives them all, with
    /// those that are on no layer.
    pub fn colliders(&self, mask: Option<u32>) -> Result<Vec<ColliderId>, Error> {
        let store = &self.broad_phase.store;
        let bodies = (0..store.pages.len() * PAGE_SIZE).filter_map(|slot| Some(store.get(slot)?.0));
        let on_layers = bodies.filter(|body| mask.is_none_or(|mask| body.layer & mask != 0));
        let mut ids = try_collect(on_layers.map(|body| body.id))?;
        ids.sort_unstable();
        Ok(ids)
    }

    /// Whether the collider is in this world.
    pub fn contains(&self, id: ColliderId) -> bool {
        self.broad_phase.store.find(id).is_ok()
    }

    /// Removes the collider, if it is still here.
    pub fn remove(&mut self, id: ColliderId) {
        self.broad_phase.remove(id);
        self.hero.take_if(|hero| *hero == id);
    }

    /// Removes everything but the hero, whose path starts anew.
    pub fn clear(&mut self) {
        self.broad_phase.clear(self.hero);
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

    pub(super) fn body(&self, id: ColliderId) -> Result<&Body, Error> {
        Ok(self.broad_phase.store.find(id)?.0)
    }

    /// The collider's shape in world space. A pose that JavaScript has written must have been refreshed,
    /// which the wasm exports do first: see `store::poses`.
    pub(crate) fn placed(&self, id: ColliderId) -> Result<PlacedShape<'_>, Error> {
        Ok(self.broad_phase.store.find(id)?.1)
    }
}

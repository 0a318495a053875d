//! A world of colliders: adding, changing and removing them. The questions are in the modules below.

mod hits;
mod motion;
mod pairs;
mod passage;
mod questions;
mod step;

use crate::broad::{Body, Store};
use crate::limits::check_point;
use crate::shape::{Basis, Placed};
use crate::{ColliderId, DVec2, Error, Pose, Shape};
pub use motion::{Contact, Slide};
pub use questions::Filter;

/// Colliders, one of which may be the hero that [`step`](Self::step) tests against the rest.
///
/// A call that returns an error has changed nothing. Searches take `&mut self` because they keep the
/// indexes up to date.
pub struct World {
    store: Store,
    hero: Option<ColliderId>,
    /// What the last two steps found. They take turns.
    steps: [hits::Hits; 2],
    latest_step: usize,
    pairing: pairs::Pairing,
    /// Reused, so that a frame allocates nothing.
    found: Vec<u32>,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// A world that looks only at where things are.
    pub fn new() -> Self {
        Self::with_store(Store::new(false))
    }

    /// A world whose steps and pairs also count what was passed through. Only translation is swept.
    pub fn continuous() -> Self {
        Self::with_store(Store::new(true))
    }

    #[inline(never)]
    fn with_store(store: Store) -> Self {
        Self {
            store,
            hero: None,
            steps: Default::default(),
            latest_step: 0,
            pairing: Default::default(),
            found: Vec::new(),
        }
    }

    /// The number of colliders, the hero included.
    pub fn len(&self) -> usize {
        self.store.len
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a collider: enabled, on layer 1, and seeing every layer.
    pub fn add(&mut self, shape: Shape, position: DVec2) -> Result<ColliderId, Error> {
        check_point(position)?;
        self.store.insert(shape, position, false)
    }

    /// Adds scenery, which costs nothing while it is far away, and more than other colliders to move.
    pub fn add_static(&mut self, shape: Shape, position: DVec2) -> Result<ColliderId, Error> {
        check_point(position)?;
        self.store.insert(shape, position, true)
    }

    /// Whether the collider is in this world.
    pub fn contains(&self, id: ColliderId) -> bool {
        self.store.find(id).is_ok()
    }

    /// Removes the collider, if it is still here.
    pub fn remove(&mut self, id: ColliderId) {
        if self.contains(id) {
            self.store.remove(id.slot());
            self.hero.take_if(|hero| *hero == id);
        }
    }

    /// Removes everything but the hero, whose path starts anew.
    pub fn clear(&mut self) {
        self.store.clear(self.hero.map(ColliderId::slot));
        if let Some(hero) = self.hero {
            self.store.forget_path(hero.slot());
        }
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

    /// Where the collider's pivot is.
    pub fn position(&self, id: ColliderId) -> Result<DVec2, Error> {
        Ok(*self.store.find(id)?.1)
    }

    /// Moves the collider's pivot.
    pub fn move_to(&mut self, id: ColliderId, position: DVec2) -> Result<(), Error> {
        check_point(position)?;
        self.store.find_mut(id)?;
        self.store.set_position(id.slot(), position);
        Ok(())
    }

    /// Jumps there and starts the collider's path there.
    pub fn teleport(&mut self, id: ColliderId, position: DVec2) -> Result<(), Error> {
        self.move_to(id, position)?;
        self.store.restart_path(id.slot(), position);
        Ok(())
    }

    /// How the collider is turned and scaled.
    pub fn pose(&self, id: ColliderId) -> Result<Pose, Error> {
        Ok(self.body(id)?.basis.pose)
    }

    /// Turns and scales the collider.
    pub fn set_pose(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        self.store.reshape(id, None, Basis::new(pose)?)
    }

    /// Changes the outline, and keeps everything else.
    pub fn set_shape(&mut self, id: ColliderId, shape: Shape) -> Result<(), Error> {
        self.store.reshape(id, Some(shape), self.body(id)?.basis)
    }

    /// Sets the layers that the collider is on, as bits.
    pub fn set_layer(&mut self, id: ColliderId, layer: u32) -> Result<(), Error> {
        let body = self.store.find_mut(id)?;
        body.layer = layer;
        body.refresh_layer();
        self.store.note_layer(id.slot());
        Ok(())
    }

    /// Sets the layers that the collider sees, as bits.
    pub fn set_mask(&mut self, id: ColliderId, mask: u32) -> Result<(), Error> {
        self.store.find_mut(id)?.mask = mask;
        Ok(())
    }

    /// A disabled collider hits nothing, and loses its path.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<(), Error> {
        let body = self.store.find_mut(id)?;
        let was_enabled = std::mem::replace(&mut body.is_enabled, enabled);
        body.refresh_layer();
        if was_enabled && !enabled {
            self.store.forget_path(id.slot());
        }
        Ok(())
    }

    /// A sensor is reported as a hit, but blocks no ray and no move.
    pub fn set_sensor(&mut self, id: ColliderId, sensor: bool) -> Result<(), Error> {
        self.store.find_mut(id)?.is_sensor = sensor;
        Ok(())
    }

    #[inline]
    fn placed(&self, id: ColliderId) -> Result<(&Body, Placed<'_>), Error> {
        let (body, &position) = self.store.find(id)?;
        Ok((body, body.at(position)))
    }

    fn body(&self, id: ColliderId) -> Result<&Body, Error> {
        Ok(self.store.find(id)?.0)
    }

    /// The collider in a slot and its position, for a caller that keeps slots and writes positions itself.
    #[cfg(target_arch = "wasm32")]
    #[inline]
    pub(crate) fn in_slot(&self, slot: usize) -> Option<(&Body, &DVec2)> {
        self.store.get(slot)
    }
}

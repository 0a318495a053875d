//! Every change to a collider that an index or a cache must know of. A call that fails has changed nothing.

use super::search::BroadPhase;
use crate::memory::Fallible;
use crate::shape::{Basis, PosedShape};
use crate::store::Body;
use crate::{ColliderId, DVec2, Error, Pose, Shape};

impl BroadPhase {
    /// Tells the collider's index that it may now be found in new places, or on new layers.
    fn update_index(&mut self, slot: usize) {
        if self.store.is_static(slot) {
            self.store.mark_edited(slot);
            self.statics.note_change(slot);
            self.advance_revision(slot);
        } else {
            self.dynamics.note_change(&self.store, slot);
        }
    }

    /// Records a change on the collider's layers. See `change_tracker`.
    fn advance_revision(&mut self, slot: usize) {
        if let Some((body, _)) = self.store.get(slot) {
            self.revisions.advance(body);
        }
    }

    /// Edits a collider, and updates the counts and the revisions of the layers that it was and is on.
    fn edit(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Body) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let body = self.store.find_mut(id)?;
        self.revisions.advance(body);
        self.layer_counts.remove(body);
        let outcome = edit(body);
        self.layer_counts.add(body);
        self.revisions.advance(body);
        outcome
    }

    pub fn insert(
        &mut self,
        posed: PosedShape,
        position: DVec2,
        is_static: bool,
        layer: u32,
    ) -> Result<ColliderId, Error> {
        let id = self.store.insert(posed, position, is_static, layer)?;
        self.layer_counts.add(self.store.find(id)?.0);
        self.advance_revision(id.slot());
        self.update_index(id.slot());
        Ok(id)
    }

    /// Does nothing if the collider has been removed already.
    pub fn remove(&mut self, id: ColliderId) {
        if let Ok((body, _)) = self.store.find(id) {
            self.layer_counts.remove(body);
            self.revisions.advance(body);
            self.store.remove(id.slot());
        }
    }

    /// Removes every collider but `kept`.
    pub fn clear(&mut self, kept: Option<ColliderId>) {
        self.store.clear(kept.map(ColliderId::slot));
        self.dynamics.drop_hash();
        self.revisions.advance_all();
        self.layer_counts = Default::default();
        if let Some((body, _)) = kept.and_then(|id| self.store.get(id.slot())) {
            self.layer_counts.add(body);
        }
    }

    /// Moves the collider in this slot. In a continuous world, its path goes on there in a straight line.
    pub fn move_to(&mut self, slot: usize, position: DVec2) -> Fallible {
        let (page, row) = self.store.page_and_row(slot);
        if page.is_static && page.columns.positions[row] != position {
            self.store.reserve_path(slot, 0)?;
        }
        self.set_position(slot, position);
        Ok(())
    }

    /// The part of `move_to` that cannot fail. For a static collider, call `Store::reserve_path` first.
    #[inline]
    pub fn set_position(&mut self, slot: usize, position: DVec2) {
        let (page, row) = self.store.page_and_row_mut(slot);
        debug_assert!(page.body(row).is_some() && position.is_finite());
        let has_moved = std::mem::replace(&mut page.columns.positions[row], position) != position;
        if has_moved && (page.is_static || self.dynamics.has_hash()) {
            self.update_index(slot);
        }
    }

    /// Moves the collider to `end`. In a continuous world its path passes through `waypoints`, the first of
    /// which is where it is now.
    #[inline]
    pub fn travel(&mut self, slot: usize, waypoints: &[DVec2], end: DVec2) -> Fallible {
        if self.store.is_continuous {
            self.store.reserve_path(slot, waypoints.len())?;
            self.store.extend_path(slot, waypoints);
        }
        self.set_position(slot, end);
        Ok(())
    }

    /// Moves the collider with no sweep: its path starts again at `position`.
    pub fn teleport(&mut self, id: ColliderId, position: DVec2) -> Result<(), Error> {
        self.store.find(id)?;
        self.store.reserve_path(id.slot(), 0)?;
        self.set_position(id.slot(), position);
        self.store.restart_path(id.slot(), position);
        let body = self.store.find_mut(id)?;
        body.note_jump();
        body.jump_position = position;
        Ok(())
    }

    /// Announces `count` moves of dynamic colliders. If the spatial hash is not worth keeping through them,
    /// it is dropped, which allows direct writes again.
    pub fn expect_moves(&mut self, count: usize) {
        self.dynamics.expect_moves(&self.store, count);
    }

    /// See `DynamicIndex::direct_write_limit`.
    pub fn direct_write_limit(&self) -> &f64 {
        &self.dynamics.direct_write_limit
    }

    /// The collider's pose as it was last written, and its skew.
    pub fn pose(&self, id: ColliderId) -> Result<(Pose, f64), Error> {
        let basis = &self.store.find(id)?.0.posed.basis;
        let (page, row) = self.store.page_and_row(id.slot());
        Ok((page.pose(row, basis), basis.skew))
    }

    /// Changes the position, the pose and the skew at once, and the shape too if one is given.
    pub fn set_placement(
        &mut self,
        id: ColliderId,
        position: DVec2,
        basis: Basis,
        shape: Option<Shape>,
    ) -> Result<(), Error> {
        let slot = id.slot();
        let (body, old) = self.store.find(id)?;
        let is_static = body.is_static;
        let was_active = body.is_active();
        let (old_bounds, old_radius) = (old.bounds(), body.posed.radius);
        // A `ChangeTracker` compares the position, rotation and scale of a dynamic collider for itself.
        let needs_revision = is_static
            || shape.is_some()
            || basis.pose.pivot != body.posed.basis.pose.pivot
            || basis.skew != body.posed.basis.skew;
        if is_static && old.position != position {
            self.store.reserve_path(slot, 0)?;
        }
        let (old_body, _) = self.store.find(id)?;
        let posed = PosedShape::new(shape.unwrap_or_else(|| old_body.posed.shape.clone()), basis)?;
        if needs_revision {
            self.edit(id, |body| {
                body.posed = posed;
                Ok(())
            })?;
        } else {
            self.store.find_mut(id)?.posed = posed;
        }
        let (page, row) = self.store.page_and_row_mut(slot);
        page.columns.positions[row] = position;
        page.update_columns(row);

        let (body, new) = self.store.find(id)?;
        if !was_active || new.bounds() != old_bounds || body.posed.radius != old_radius {
            self.update_index(slot);
        }
        Ok(())
    }

    /// Like `set_placement`, for a collider whose pose is set often. Where a direct write is allowed, it only
    /// stores the pose and leaves the shape stale, as JavaScript does. Otherwise it allows the next one.
    pub fn write_pose(
        &mut self,
        id: ColliderId,
        position: DVec2,
        pose: Pose,
        skew: f64,
    ) -> Result<(), Error> {
        let basis = &self.store.find(id)?.0.posed.basis;
        let only_turns_and_scales =
            skew == basis.skew && pose.pivot == basis.pose.pivot && !Basis::collapses(pose.scale);
        let (page, row) = self.store.page_and_row_mut(id.slot());
        let columns = &mut *page.columns;
        if only_turns_and_scales
            && !self.dynamics.has_hash()
            && pose.scale.abs().max_element() <= columns.rotations[row].max_direct_scale
        {
            columns.positions[row] = position;
            columns.scales[row] = pose.scale;
            columns.rotations[row].rotation = pose.rotation;
            return Ok(());
        }
        if (pose, skew) == self.pose(id)? {
            self.move_to(id.slot(), position)?;
        } else {
            self.set_placement(id, position, Basis::new(pose, skew)?, None)?;
        }
        let (page, row) = self.store.page_and_row_mut(id.slot());
        page.allow_direct_writes(row);
        Ok(())
    }

    pub fn set_layer(&mut self, id: ColliderId, layer: u32) -> Result<(), Error> {
        let old_layer = self.store.find(id)?.0.layer;
        if layer == old_layer {
            return Ok(());
        }
        self.edit(id, |body| {
            body.layer = layer;
            Ok(())
        })?;
        self.update_active_layers(id.slot(), layer & !old_layer != 0);
        Ok(())
    }

    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<(), Error> {
        if self.store.find(id)?.0.is_enabled == is_enabled {
            return Ok(());
        }
        self.store.interrupt_path(id.slot(), is_enabled)?;
        let body = self.store.find_mut(id)?;
        body.is_enabled = is_enabled;
        if !is_enabled {
            body.jump_position = DVec2::NAN;
        }
        body.note_jump();
        self.revisions.advance(body);
        // The static index holds disabled colliders too, so it need not be told.
        self.update_active_layers(id.slot(), is_enabled && !self.store.is_static(id.slot()));
        Ok(())
    }

    /// `needs_indexing` says that queries can now see the collider where its index does not have it.
    fn update_active_layers(&mut self, slot: usize, needs_indexing: bool) {
        let (page, row) = self.store.page_and_row_mut(slot);
        page.update_active_layers(row);
        if needs_indexing {
            // No query has refreshed the pose of a collider that it could not see.
            if page.refresh(row).is_err() {
                self.dynamics.drop_hash();
            }
            self.update_index(slot);
        }
    }

    pub fn set_one_way(&mut self, id: ColliderId, direction: Option<DVec2>) -> Result<(), Error> {
        self.edit(id, |body| {
            if direction.is_some() || body.is_one_way() {
                body.extras_mut()?.one_way = direction;
            }
            Ok(())
        })
    }

    pub fn set_sensor(&mut self, id: ColliderId, is_sensor: bool) -> Result<(), Error> {
        if self.store.find(id)?.0.is_sensor == is_sensor {
            return Ok(());
        }
        self.edit(id, |body| {
            body.is_sensor = is_sensor;
            Ok(())
        })
    }

    /// Edits the collider's tile map in place, which must leave its box as it is.
    pub fn edit_tiles(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Shape) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.edit(id, |body| edit(&mut body.posed.shape))
    }

    /// Ends the frame of a continuous world. See `store::paths`.
    pub fn end_frame(&mut self) {
        self.store.end_frame(|slot| self.statics.note_change(slot));
    }
}

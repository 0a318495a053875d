//! Every change to a collider that an index has to hear of. One that fails has changed nothing.

use super::search::BroadPhase;
use crate::memory::Fallible;
use crate::shape::{Basis, PosedShape};
use crate::store::Body;
use crate::{ColliderId, DVec2, Error, Pose, Shape};

impl BroadPhase {
    fn note_change(&mut self, slot: usize) {
        if self.store.page_and_row(slot).0.is_static {
            self.store.note_edit(slot);
            self.statics.note_change(slot);
        } else {
            self.dynamics.note_change(&self.store, slot);
        }
    }

    /// Changes what decides which layers a collider is counted on.
    fn recount(&mut self, id: ColliderId, change: impl FnOnce(&mut Body) -> Fallible) -> Result<(), Error> {
        let counted = |body: &Body| [body.layer, if body.is_one_way() { body.layer } else { 0 }];
        let body = self.store.find_mut(id)?;
        let before = counted(body);
        change(body)?;
        let after = counted(body);
        self.layer_counts[usize::from(self.store.page_and_row(id.slot()).0.is_static)]
            .transfer(before[0], after[0]);
        self.one_way_counts.transfer(before[1], after[1]);
        Ok(())
    }

    pub fn insert(
        &mut self,
        posed: PosedShape,
        position: DVec2,
        is_static: bool,
    ) -> Result<ColliderId, Error> {
        let id = self.store.insert(posed, position, is_static)?;
        self.layer_counts[usize::from(is_static)].transfer(0, 1);
        self.note_change(id.slot());
        Ok(id)
    }

    /// Does nothing if it is gone already.
    pub fn remove(&mut self, id: ColliderId) {
        if self.set_layer(id, 0).is_ok() {
            self.store.remove(id.slot());
        }
    }

    /// Removes every collider but one.
    pub fn clear(&mut self, kept: Option<ColliderId>) {
        self.store.clear(kept.map(ColliderId::slot));
        self.dynamics.drop_grid();
        (self.layer_counts, self.one_way_counts) = Default::default();
        if let Some((body, _)) = kept.and_then(|id| self.store.get(id.slot())) {
            self.layer_counts[usize::from(self.store.page_and_row(body.id.slot()).0.is_static)]
                .transfer(0, body.layer);
            self.one_way_counts.transfer(0, if body.is_one_way() { body.layer } else { 0 });
        }
    }

    /// Moves it in a straight line from wherever its path is. The slot must be taken.
    pub fn move_to(&mut self, slot: usize, position: DVec2) -> Fallible {
        let (page, row) = self.store.page_and_row(slot);
        if page.is_static && page.columns.positions[row] != position {
            self.store.prepare_detour(slot, 0)?;
        }
        self.set_position(slot, position);
        Ok(())
    }

    /// For scenery, `Store::prepare_detour` comes first.
    #[inline]
    pub fn set_position(&mut self, slot: usize, position: DVec2) {
        let (page, row) = self.store.page_and_row_mut(slot);
        let has_moved = std::mem::replace(&mut page.columns.positions[row], position) != position;
        if has_moved && (page.is_static || self.dynamics.has_grid()) {
            self.note_change(slot);
        }
    }

    /// Moves it to `end`, and in a continuous world through these places, of which the first is where it is.
    #[inline]
    pub fn travel(&mut self, slot: usize, places: &[DVec2], end: DVec2) -> Fallible {
        if self.store.is_continuous {
            self.store.prepare_detour(slot, places.len())?;
            self.store.bend_path(slot, places);
        }
        self.set_position(slot, end);
        Ok(())
    }

    pub fn teleport(&mut self, id: ColliderId, position: DVec2) -> Result<(), Error> {
        self.store.find(id)?;
        self.store.prepare_detour(id.slot(), 0)?;
        self.set_position(id.slot(), position);
        self.store.restart_path(id.slot(), position);
        self.store.find_mut(id)?.note_jump();
        Ok(())
    }

    /// Opens the gate, if so many moves are cheaper with no index to tell.
    pub fn expect_moves(&mut self, count: usize) {
        self.dynamics.gives_way_to(&self.store, count);
    }

    /// See `DynamicIndex::direct_write_limit`.
    pub fn direct_write_limit(&self) -> &f64 {
        &self.dynamics.direct_write_limit
    }

    /// The pose as last written, and the skew.
    pub fn pose(&self, id: ColliderId) -> Result<(Pose, f64), Error> {
        let (basis, (page, row)) = (&self.store.find(id)?.0.posed.basis, self.store.page_and_row(id.slot()));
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
        let (body, before) = self.store.find(id)?;
        let (was_active, bounds, radius) = (body.is_active(), before.bounds(), body.posed.radius);
        if self.store.page_and_row(id.slot()).0.is_static && before.position != position {
            self.store.prepare_detour(id.slot(), 0)?;
        }
        self.store.reshape(id.slot(), shape, basis)?;
        let (page, row) = self.store.page_and_row_mut(id.slot());
        page.columns.positions[row] = position;
        let (body, after) = self.store.find(id)?;
        if !was_active || after.bounds() != bounds || body.posed.radius != radius {
            self.note_change(id.slot());
        }
        Ok(())
    }

    /// As `place`, for a collider whose pose is set often: it is allowed to be written the next time.
    pub fn write_pose(
        &mut self,
        id: ColliderId,
        position: DVec2,
        pose: Pose,
        skew: f64,
    ) -> Result<(), Error> {
        if (pose, skew) == self.pose(id)? {
            self.move_to(id.slot(), position)?;
        } else {
            self.set_placement(id, position, Basis::new(pose, skew)?, None)?;
        }
        let (page, row) = self.store.page_and_row_mut(id.slot());
        page.allow(row);
        Ok(())
    }

    pub fn set_layer(&mut self, id: ColliderId, layer: u32) -> Result<(), Error> {
        let before = self.store.find(id)?.0.layer;
        self.recount(id, |body| {
            body.layer = layer;
            Ok(())
        })?;
        self.publish_layers(id.slot(), layer & !before != 0);
        Ok(())
    }

    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<(), Error> {
        if self.store.find(id)?.0.is_enabled == is_enabled {
            return Ok(());
        }
        self.store.interrupt_path(id.slot(), is_enabled)?;
        let body = self.store.find_mut(id)?;
        body.is_enabled = is_enabled;
        body.note_jump();
        // The tree of scenery keeps what is disabled.
        self.publish_layers(id.slot(), is_enabled && !self.store.page_and_row(id.slot()).0.is_static);
        Ok(())
    }

    fn publish_layers(&mut self, slot: usize, is_news: bool) {
        let (page, row) = self.store.page_and_row_mut(slot);
        page.publish_layers(row);
        if is_news {
            // While nothing saw it, its pose may have been left as written.
            if page.refresh(row).is_err() {
                self.dynamics.drop_grid();
            }
            self.note_change(slot);
        }
    }

    pub fn set_one_way(&mut self, id: ColliderId, direction: Option<DVec2>) -> Result<(), Error> {
        self.recount(id, |body| {
            if direction.is_some() || body.is_one_way() {
                body.extras_mut()?.one_way = direction;
            }
            Ok(())
        })
    }

    /// Closes the frame of a continuous world.
    pub fn close_frame(&mut self) {
        self.store.close_frame(|slot| self.statics.note_change(slot));
    }
}

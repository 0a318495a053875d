//! Reading and changing one collider.

use super::state::World;
use crate::limits::check_point;
use crate::query;
use crate::shape::Basis;
use crate::{Cause, ColliderId, DVec2, Error, Pose, Shape};

impl World {
    /// Where the collider's pivot is.
    pub fn position(&self, id: ColliderId) -> Result<DVec2, Error> {
        Ok(self.placed(id)?.position)
    }

    /// Moves the collider's pivot.
    pub fn move_to(&mut self, id: ColliderId, position: DVec2) -> Result<(), Error> {
        check_point(position)?;
        self.body(id)?;
        Ok(self.broad_phase.move_to(id.slot(), position)?)
    }

    /// Moves the collider without sweeping it: in a continuous world, its path starts at the new position.
    pub fn teleport(&mut self, id: ColliderId, position: DVec2) -> Result<(), Error> {
        check_point(position)?;
        self.broad_phase.teleport(id, position)
    }

    /// How the collider is turned and scaled.
    pub fn pose(&self, id: ColliderId) -> Result<Pose, Error> {
        Ok(self.broad_phase.pose(id)?.0)
    }

    /// Turns and scales the collider. Its skew stays.
    pub fn set_pose(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        self.broad_phase.set_placement(id, self.position(id)?, Basis::new(pose, self.skew(id)?)?, None)
    }

    /// In radians. Between scale and rotation, it adds `y * tan(skew)` to x.
    pub fn skew(&self, id: ColliderId) -> Result<f64, Error> {
        Ok(self.broad_phase.pose(id)?.1)
    }

    /// Sets the [`skew`](Self::skew).
    pub fn set_skew(&mut self, id: ColliderId, skew: f64) -> Result<(), Error> {
        self.broad_phase.set_placement(id, self.position(id)?, Basis::new(self.pose(id)?, skew)?, None)
    }

    /// Changes the outline, and keeps everything else.
    pub fn set_shape(&mut self, id: ColliderId, shape: Shape) -> Result<(), Error> {
        let (pose, skew) = self.broad_phase.pose(id)?;
        self.broad_phase.set_placement(id, self.position(id)?, Basis::new(pose, skew)?, Some(shape))
    }

    /// The smallest axis-aligned box round the collider, as its top-left corner and its size. An empty
    /// collider, at a scale of 0 or with no tiles, has a box of no size at its position.
    pub fn bounds(&self, id: ColliderId) -> Result<(DVec2, DVec2), Error> {
        let shape = self.placed(id)?;
        let bounds = (!shape.posed.basis.is_collapsed()).then(|| query::tight_bounds(&shape));
        Ok(bounds
            .filter(|bounds| bounds.min.is_finite())
            .map_or((shape.position, DVec2::ZERO), |bounds| (bounds.min, bounds.size())))
    }

    /// Sets the layers that the collider is on, as bits.
    pub fn set_layer(&mut self, id: ColliderId, layer: u32) -> Result<(), Error> {
        self.broad_phase.set_layer(id, layer)
    }

    /// Sets the layers that the collider sees, as bits.
    pub fn set_mask(&mut self, id: ColliderId, mask: u32) -> Result<(), Error> {
        self.broad_phase.store.find_mut(id)?.mask = mask;
        Ok(())
    }

    /// A disabled collider hits nothing, and loses its path.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<(), Error> {
        if enabled {
            return self.broad_phase.set_enabled(id, true);
        }
        self.watches.prepare_to_disable(&self.broad_phase.store)?;
        self.broad_phase.set_enabled(id, false).map(|()| self.watches.note_disabled(id))
    }

    /// In a continuous world, sweeps its turn from each step to the next too, the shorter way round, except
    /// in a frame with a flip or a teleport. The first turn counts from how it is turned now.
    pub fn set_sweep_rotation(&mut self, id: ColliderId, sweeps: bool) -> Result<(), Error> {
        self.broad_phase.store.set_sweep_rotation(id, sweeps)
    }

    /// A sensor is reported as a hit, but blocks no ray and no move.
    pub fn set_sensor(&mut self, id: ColliderId, sensor: bool) -> Result<(), Error> {
        self.broad_phase.set_sensor(id, sensor)
    }

    /// Makes it solid only from a direction in the shape's own space: `(0, -1)` is a platform.
    ///
    /// It then blocks casts, rays and moves only with the faces whose normals point that way, and only if
    /// they start outside the part. It never pushes a collider out, and it overlaps others as before.
    pub fn set_one_way(&mut self, id: ColliderId, direction: Option<DVec2>) -> Result<(), Error> {
        direction.into_iter().try_for_each(check_point)?;
        if direction.is_some_and(|direction| direction.length() == 0.0) {
            return Err(Cause::NoDirection.into());
        }
        self.broad_phase.set_one_way(id, direction)
    }

    /// The id in a cell of the collider's tile map, which is 0 outside the map.
    pub fn tile(&self, id: ColliderId, column: i32, row: i32) -> Result<u32, Error> {
        let shape = &self.body(id)?.posed.shape;
        shape.cell_at(column, row)?.map_or(Ok(0), |cell| shape.cell(cell))
    }

    /// Changes a cell for this collider alone, however many share its shape.
    pub fn set_tile(&mut self, id: ColliderId, column: i32, row: i32, tile: u32) -> Result<(), Error> {
        self.broad_phase.edit_tiles(id, |shape| {
            let cell = shape.cell_at(column, row)?.ok_or(Cause::OutsideMap)?;
            #[cfg(feature = "cutting")]
            if shape.as_cut().is_some() {
                return crate::clip::cut::set_cut_cell(shape, cell, tile);
            }
            shape.set_cell(cell, tile)
        })
    }
}

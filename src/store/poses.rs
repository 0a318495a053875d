//! Poses that are written now and worked out later.
//!
//! A host writes rotations and scales straight into a page's columns, within each collider's allowance.
//! Sines, boxes and stand-in polygons follow only when a search comes near, or a question names the collider.

use super::page::{PAGE_SIZE, Page, Slot};
use super::slots::Store;
use crate::geometry::Aabb;
use crate::memory::Fallible;
use crate::shape::{Basis, PosedShape};
use crate::{DVec2, Error, Pose, Shape};

/// A scale that outgrows its allowance is likely to grow on.
const HEADROOM: f64 = 1.25;

impl Page {
    /// The pose as last written.
    #[inline]
    pub fn pose(&self, row: usize, basis: &Basis) -> Pose {
        let row = row % PAGE_SIZE;
        Pose {
            rotation: self.columns.turns[row].rotation,
            scale: self.columns.scales[row],
            pivot: basis.pose.pivot,
        }
    }

    #[inline]
    pub fn is_stale(&self, row: usize, basis: &Basis) -> bool {
        let Pose { rotation, scale, .. } = self.pose(row, basis);
        rotation != basis.pose.rotation || scale != basis.pose.scale
    }

    /// Works out the pose as last written, if that has not been done.
    #[inline]
    pub fn refresh(&mut self, row: usize) -> Fallible {
        let (rotation, scale) =
            (self.columns.turns[row % PAGE_SIZE].rotation, self.columns.scales[row % PAGE_SIZE]);
        if let Some(body) = self.body(row)
            && self.is_stale(row, &body.posed.basis)
            && let Some(body) = self.body_mut(row)
        {
            // Within the allowance, memory is all that can fail.
            return body.posed.turn_and_scale(rotation, scale);
        }
        Ok(())
    }

    #[inline]
    pub fn refresh_all(&mut self, mask: u32) -> Fallible {
        for row in 0..if self.may_be_stale { self.slots.len().min(PAGE_SIZE) } else { 0 } {
            if self.columns.active_layers[row] & mask != 0 {
                self.refresh(row)?;
            }
        }
        Ok(())
    }

    /// Brings the columns into line with a collider that has been changed.
    pub(super) fn publish_pose(&mut self, row: usize) {
        let Slot::Taken(body) = &self.slots[row] else { return };
        let Pose { rotation, scale, .. } = body.posed.basis.pose;
        (self.columns.turns[row].rotation, self.columns.scales[row]) = (rotation, scale);
        self.reach = self.reach.union(&body.posed.local_bounds);
        self.publish_layers(row);
        if self.columns.turns[row].max_direct_scale > 0.0 {
            self.allow(row);
        }
    }

    pub fn publish_layers(&mut self, row: usize) {
        self.columns.active_layers[row] =
            self.body(row).filter(|body| body.is_active()).map_or(0, |body| body.layer);
    }

    /// Lets a host write the collider's rotation, and its scale up to about what that is now.
    pub fn allow(&mut self, row: usize) {
        let Slot::Taken(body) = &self.slots[row] else { return };
        let (scale, allowed) =
            (self.columns.scales[row].abs().max_element(), &mut self.columns.turns[row].max_direct_scale);
        let wanted = if *allowed == 0.0 {
            scale
        } else if scale > *allowed {
            scale * HEADROOM
        } else {
            *allowed
        };
        match body.posed.max_radius(wanted).filter(|_| !self.is_static && !body.posed.basis.is_collapsed()) {
            Some(max_radius) => {
                *allowed = wanted;
                self.reach = self.reach.union(&Aabb::around(DVec2::ZERO, DVec2::splat(max_radius)));
                self.may_be_stale = true;
            }
            None => *allowed = 0.0,
        }
    }
}

impl Store {
    #[inline]
    pub fn refresh(&mut self, slot: usize) -> Fallible {
        match self.pages.get_mut(slot / PAGE_SIZE) {
            Some(page) if page.may_be_stale => page.refresh(slot % PAGE_SIZE),
            _ => Ok(()),
        }
    }

    /// Changes the pose and the skew, and the shape too if one is given.
    pub fn reshape(&mut self, slot: usize, shape: Option<Shape>, basis: Basis) -> Result<(), Error> {
        let (page, row) = self.page_and_row_mut(slot);
        if let Some(body) = page.body_mut(row) {
            body.posed = PosedShape::new(shape.unwrap_or_else(|| body.posed.shape.clone()), basis)?;
        }
        page.publish_pose(row);
        Ok(())
    }
}

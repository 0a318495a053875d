//! Evaluates poses lazily.
//!
//! JavaScript writes rotations and scales straight into a page's columns, up to each collider's
//! `max_direct_scale`. The collider's `PosedShape` is then *stale*. It is *refreshed*, which computes its
//! sines and its box and flattens its stretched curves, only when a search comes near it or a query names it.

use super::page::{PAGE_SIZE, Page, Slot};
use super::slots::Store;
use crate::geometry::Aabb;
use crate::memory::Fallible;
use crate::shape::Basis;
use crate::{DVec2, Pose};

/// A scale that outgrows `max_direct_scale` is likely to grow further, so the new limit is this many times
/// it.
const SCALE_HEADROOM: f64 = 1.25;

impl Page {
    /// The pose as it was last written. `basis` is the collider's own, and supplies the pivot.
    #[inline]
    pub fn pose(&self, row: usize, basis: &Basis) -> Pose {
        Pose {
            rotation: self.columns.rotations[row].rotation,
            scale: self.columns.scales[row],
            pivot: basis.pose.pivot,
        }
    }

    /// Whether the rotation or the scale in the columns differs from that of the collider's `basis`.
    #[inline]
    pub fn is_stale(&self, row: usize, basis: &Basis) -> bool {
        let Pose { rotation, scale, .. } = self.pose(row, basis);
        rotation != basis.pose.rotation || scale != basis.pose.scale
    }

    /// Brings the collider's `PosedShape` up to date with the columns.
    #[inline]
    pub fn refresh(&mut self, row: usize) -> Fallible {
        let rotation = self.columns.rotations[row].rotation;
        let scale = self.columns.scales[row];
        if let Some(body) = self.body(row)
            && self.is_stale(row, &body.posed.basis)
            && let Some(body) = self.body_mut(row)
        {
            // A pose that was written directly is within the limits, so only memory can fail.
            return body.posed.turn_and_scale(rotation, scale);
        }
        Ok(())
    }

    /// Refreshes every active collider on the layers of `mask`.
    #[inline]
    pub fn refresh_all(&mut self, mask: u32) -> Fallible {
        if !self.may_be_stale {
            return Ok(());
        }
        for row in 0..self.slots.len() {
            if self.columns.active_layers[row] & mask != 0 {
                self.refresh(row)?;
            }
        }
        Ok(())
    }

    /// The reverse of `refresh`: brings the columns up to date with a new `PosedShape`.
    pub fn update_columns(&mut self, row: usize) {
        let Slot::Occupied(body) = &self.slots[row] else { return };
        self.columns.rotations[row].rotation = body.posed.basis.pose.rotation;
        self.columns.scales[row] = body.posed.basis.pose.scale;
        self.local_bounds = self.local_bounds.union(&body.posed.local_bounds);
        self.update_active_layers(row);
        if self.columns.rotations[row].max_direct_scale > 0.0 {
            self.allow_direct_writes(row);
        }
    }

    /// To be called after a change to the collider's layers, or to whether it is active.
    pub fn update_active_layers(&mut self, row: usize) {
        self.columns.active_layers[row] =
            self.body(row).filter(|body| body.is_active()).map_or(0, |body| body.layer);
    }

    /// Lets JavaScript write the collider's rotation, and its scale up to about the present one. It forbids
    /// that for a collider that is static, has a scale of 0, or is near the limits of size.
    pub fn allow_direct_writes(&mut self, row: usize) {
        let Slot::Occupied(body) = &self.slots[row] else { return };
        let scale = self.columns.scales[row].abs().max_element();
        let limit = &mut self.columns.rotations[row].max_direct_scale;
        let new_limit = if *limit == 0.0 {
            scale
        } else if scale > *limit {
            scale * SCALE_HEADROOM
        } else {
            *limit
        };
        match body.posed.max_radius(new_limit) {
            Some(max_radius) if !self.is_static && !body.posed.basis.is_collapsed() => {
                *limit = new_limit;
                self.local_bounds =
                    self.local_bounds.union(&Aabb::around(DVec2::ZERO, DVec2::splat(max_radius)));
                self.may_be_stale = true;
            }
            _ => *limit = 0.0,
        }
    }
}

impl Store {
    /// See `Page::refresh`. It does nothing for a slot that holds no collider.
    #[inline]
    pub fn refresh(&mut self, slot: usize) -> Fallible {
        match self.pages.get_mut(slot / PAGE_SIZE) {
            Some(page) if page.may_be_stale => page.refresh(slot % PAGE_SIZE),
            _ => Ok(()),
        }
    }
}

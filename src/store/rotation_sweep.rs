//! Records how far a collider turned in the last frame, for those whose rotation is swept in a continuous
//! world.

use std::f64::consts::{PI, TAU};

use super::body::Body;
use super::page::{PAGE_SIZE, Page, Slot};
use super::slots::Store;
use crate::limits::MAX_REACH;
use crate::memory::TryGrow;
use crate::{ColliderId, Error, Pose};

#[derive(Clone, Copy, Default)]
pub(super) struct RotationSweep {
    is_swept: bool,
    /// Whether the collider is in `Store::rotation_sweepers`.
    is_listed: bool,
    /// The rotation at the last step.
    rotation: f64,
    /// A bit for each axis whose scale was negative at the last step.
    flips: u32,
    /// The angle that the collider turned through in the last frame, the shorter way round.
    turn: f64,
}

impl RotationSweep {
    fn restart_at(&mut self, pose: &Pose) {
        self.rotation = pose.rotation;
        self.flips = pose.scale.is_negative_bitmask();
        self.turn = 0.0;
    }
}

impl Body {
    /// Whether the collider's rotation is swept, and it turned in the last frame.
    #[inline]
    pub fn has_turned(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.rotation_sweep.turn != 0.0)
    }

    /// The collider's rotation at the start and at the end of the last frame, relative to its rotation now.
    /// Both are 0 if it did not turn, or has been flipped since.
    pub fn last_turn(&self) -> [f64; 2] {
        let pose = &self.posed.basis.pose;
        match self.extras.as_ref().map(|extras| &extras.rotation_sweep) {
            Some(sweep) if sweep.turn != 0.0 && sweep.flips == pose.scale.is_negative_bitmask() => {
                let end = sweep.rotation - pose.rotation;
                [end - sweep.turn, end]
            }
            _ => [0.0; 2],
        }
    }

    /// How far the last frame's turn took any point of the collider from where that point is now.
    pub(super) fn max_turn_displacement(&self) -> f64 {
        let [start, end] = self.last_turn();
        self.posed.max_turn_displacement(start.abs().max(end.abs()))
    }
}

impl Page {
    /// Records the collider's turn in the frame that is ending, and returns whether it turned. Returns `None`
    /// if the collider has been removed, or its rotation is no longer swept.
    fn end_rotation_sweep(&mut self, id: ColliderId) -> Option<bool> {
        let row = id.slot() % PAGE_SIZE;
        let body = self.body(row).filter(|body| body.id == id)?;
        let pose = self.pose(row, &body.posed.basis);
        let has_path = self.last_path(row, body).is_some_and(|path| !path.is_fresh);
        let Slot::Occupied(Body { extras: Some(extras), posed, .. }) = &mut self.slots.edit()[row] else {
            return None;
        };
        let sweep = &mut extras.rotation_sweep;
        if !sweep.is_swept {
            sweep.is_listed = false;
            return None;
        }
        let before = *sweep;
        sweep.restart_at(&pose);
        if has_path && sweep.flips == before.flips {
            let turn = pose.rotation - before.rotation;
            sweep.turn = if turn.abs() <= PI { turn } else { turn - TAU * (turn / TAU + 0.5).floor() };
        }
        if let Some(paths) = &mut self.paths
            && sweep.turn != 0.0
        {
            // The pose may be stale, so this uses a radius that holds the shape at any rotation.
            let radius = posed.max_radius(pose.scale.abs().max_element()).unwrap_or(MAX_REACH);
            // A point moves by at most the arc of the turn, and by at most a diameter.
            paths.max_turn_displacement = paths.max_turn_displacement.max(radius * sweep.turn.abs().min(2.0));
        }
        Some(sweep.turn != 0.0)
    }
}

impl Store {
    /// Starts or stops sweeping the collider's rotation. The first turn is measured from its present
    /// rotation.
    pub fn set_sweep_rotation(&mut self, id: ColliderId, is_swept: bool) -> Result<(), Error> {
        let (body, _) = self.find(id)?;
        if body.extras.as_ref().is_some_and(|extras| extras.rotation_sweep.is_swept) == is_swept {
            return Ok(());
        }
        let (page, row) = self.page_and_row(id.slot());
        let pose = page.pose(row, &body.posed.basis);
        let is_continuous = self.is_continuous;
        self.rotation_sweepers.try_grow(1)?;
        let sweep = &mut self.find_mut(id)?.extras_mut()?.rotation_sweep;
        sweep.is_swept = is_swept;
        sweep.restart_at(&pose);
        if is_continuous && !sweep.is_listed {
            sweep.is_listed = true;
            self.rotation_sweepers.push(id);
        }
        Ok(())
    }

    /// To be called after the frame's paths have been ended. Calls `on_static_turned` with the slot of each
    /// static collider that turned.
    pub(super) fn end_rotation_sweeps(&mut self, mut on_static_turned: impl FnMut(usize)) {
        for id in &self.rotation_sweepers {
            if let Some(paths) = &mut self.pages[id.slot() / PAGE_SIZE].paths {
                paths.max_turn_displacement = 0.0;
            }
        }
        self.rotation_sweepers.retain(|&id| {
            let page = &mut self.pages[id.slot() / PAGE_SIZE];
            let has_turned = page.end_rotation_sweep(id);
            if has_turned == Some(true) && page.is_static {
                on_static_turned(id.slot());
            }
            has_turned.is_some()
        });
    }
}

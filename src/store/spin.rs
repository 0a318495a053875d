//! How far the colliders that sweep their rotation have turned in the frame just closed.

use std::f64::consts::{PI, TAU};

use super::body::Body;
use super::page::{PAGE_SIZE, Page, Slot};
use super::slots::Store;
use crate::limits::MAX_REACH;
use crate::memory::TryGrow;
use crate::{ColliderId, Error, Pose};

#[derive(Clone, Copy, Default)]
pub(crate) struct Spin {
    pub is_swept: bool,
    /// Whether it is among the store's sweepers, which it leaves only at a step.
    is_listed: bool,
    /// As they were at the last step.
    rotation: f64,
    flips: u32,
    /// The shorter way from the step before that.
    turn: f64,
}

impl Spin {
    fn stand_at(&mut self, pose: &Pose) {
        (self.rotation, self.flips, self.turn) = (pose.rotation, pose.scale.is_negative_bitmask(), 0.0);
    }
}

impl Body {
    #[inline]
    pub fn has_turned(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.spin.turn != 0.0)
    }

    /// How it was turned as the frame began and as that was closed, from how it is turned now.
    pub fn closed_turn(&self) -> [f64; 2] {
        let pose = &self.posed.basis.pose;
        match self.extras.as_ref().map(|extras| &extras.spin) {
            Some(spin) if spin.turn != 0.0 && spin.flips == pose.scale.is_negative_bitmask() => {
                let since = spin.rotation - pose.rotation;
                [since - spin.turn, since]
            }
            _ => [0.0; 2],
        }
    }

    /// How far any of its points has been, in that turn, from where it is now.
    pub(super) fn swing(&self) -> f64 {
        let [from, to] = self.closed_turn();
        self.posed.max_turn_displacement(from.abs().max(to.abs()))
    }
}

impl Page {
    /// Tells whether the collider has turned, or `None` if it no longer sweeps.
    fn close_turn(&mut self, id: ColliderId) -> Option<bool> {
        let row = id.slot() % PAGE_SIZE;
        let body = self.body(row).filter(|body| body.id == id)?;
        let pose = self.pose(row, &body.posed.basis);
        let has_path = self.closed_path(row, body).is_some_and(|path| !path.is_fresh);
        let Slot::Taken(Body { extras: Some(extras), posed, .. }) = &mut self.slots.edit()[row] else {
            return None;
        };
        let (before, spin) = (extras.spin, &mut extras.spin);
        spin.is_listed = spin.is_swept;
        spin.is_swept.then_some(())?;
        spin.stand_at(&pose);
        if has_path && spin.flips == before.flips {
            let turn = pose.rotation - before.rotation;
            spin.turn = if turn.abs() <= PI { turn } else { turn - TAU * (turn / TAU + 0.5).floor() };
        }
        // The pose may not have been worked out yet, so its envelope stands in for its box.
        if let Some(paths) = self.paths.as_mut().filter(|_| spin.turn != 0.0) {
            let max_radius = posed.max_radius(pose.scale.abs().max_element()).unwrap_or(MAX_REACH);
            paths.swing = paths.swing.max(max_radius * spin.turn.abs().min(2.0));
        }
        Some(spin.turn != 0.0)
    }
}

impl Store {
    /// Its turn counts from how it is turned now.
    pub fn set_sweeps_rotation(&mut self, id: ColliderId, is_swept: bool) -> Result<(), Error> {
        let (body, is_continuous) = (self.find(id)?.0, self.is_continuous);
        if body.extras.as_ref().is_some_and(|extras| extras.spin.is_swept) == is_swept {
            return Ok(());
        }
        let (page, row) = self.page_and_row(id.slot());
        let pose = page.pose(row, &body.posed.basis);
        self.sweepers.try_grow(1)?;
        let spin = &mut self.find_mut(id)?.extras_mut()?.spin;
        spin.is_swept = is_swept;
        spin.stand_at(&pose);
        if is_continuous && !std::mem::replace(&mut spin.is_listed, true) {
            self.sweepers.try_push(id)?;
        }
        Ok(())
    }

    /// After the paths have been closed. Tells `has_turned` of each piece of scenery that has.
    pub(super) fn close_turns(&mut self, has_turned: &mut dyn FnMut(usize)) {
        for id in &self.sweepers {
            self.pages[id.slot() / PAGE_SIZE].paths.iter_mut().for_each(|paths| paths.swing = 0.0);
        }
        self.sweepers.retain(|&id| {
            let page = &mut self.pages[id.slot() / PAGE_SIZE];
            let outcome = page.close_turn(id);
            if outcome == Some(true) && page.is_static {
                has_turned(id.slot());
            }
            outcome.is_some()
        });
    }
}

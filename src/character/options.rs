//! The options of a walk.

use crate::limits::{MAX_COORDINATE, check_point, check_size};
use crate::{Cause, DVec2, Error};

/// How a character walks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkOptions {
    /// Against gravity. It is `(0, -1)` by default.
    pub up: DVec2,
    /// In radians: up to this is floor, and steeper is wall. It is 50° by default.
    pub max_slope: f64,
    /// It stays on ground that steps down by up to this, which is 8 px by default.
    pub snap: f64,
    /// It steps onto ledges up to this, which is 0 by default.
    pub step_height: f64,
    /// Whether one-way colliders let it through.
    pub drop_through: bool,
    /// Whether it moves with what it stands on, as it does by default.
    pub carry: bool,
}

impl Default for WalkOptions {
    fn default() -> Self {
        Self {
            up: DVec2::NEG_Y,
            max_slope: 50.0_f64.to_radians(),
            snap: 8.0,
            step_height: 0.0,
            drop_through: false,
            carry: true,
        }
    }
}

impl WalkOptions {
    #[inline]
    pub(super) fn check(&self) -> Result<(), Error> {
        let sizes = [self.max_slope, self.snap, self.step_height];
        let (strength, total) = (self.up.length_squared(), sizes[0] + sizes[1] + sizes[2]);
        if strength > 0.0 && strength + total <= MAX_COORDINATE && sizes.iter().all(|&size| size >= 0.0) {
            return Ok(());
        }
        check_point(self.up)?;
        sizes.into_iter().try_for_each(check_size)?;
        if strength > 0.0 { Ok(()) } else { Err(Cause::NoDirection.into()) }
    }
}

//! The options of a walk.

use crate::limits::{check_point, check_size};
use crate::{Cause, DVec2, Error};

/// How a character walks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkOptions {
    /// The direction against gravity: `(0, -1)` by default.
    pub up: DVec2,
    /// The steepest floor, in radians: 50° by default. A steeper slope is a wall.
    pub max_slope: f64,
    /// The character stays on ground that steps down by up to this: 8 px by default.
    pub snap: f64,
    /// The character steps onto ledges up to this high: 0 by default.
    pub step_height: f64,
    /// Whether one-way colliders let the character through.
    pub drop_through: bool,
    /// Whether the character moves with its floor, as it does by default.
    pub carry: bool,
    /// The layers that the character pushes along the floor, such as crates: none by default.
    pub push: u32,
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
            push: 0,
        }
    }
}

impl WalkOptions {
    #[inline]
    pub(super) fn check(&self) -> Result<(), Error> {
        check_point(self.up)?;
        check_size(self.max_slope)?;
        check_size(self.snap)?;
        check_size(self.step_height)?;
        if self.up.length_squared() > 0.0 { Ok(()) } else { Err(Cause::NoDirection.into()) }
    }
}

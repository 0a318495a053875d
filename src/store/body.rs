//! The data of one collider, apart from what lies in its page's columns.

use super::ColliderId;
use super::paths::PathDetails;
use super::rotation_sweep::RotationSweep;
use crate::DVec2;
use crate::memory::{Fallible, try_box};
use crate::shape::PosedShape;

pub(crate) struct Body {
    pub id: ColliderId,
    /// The layers that the collider is on, as bits.
    pub layer: u32,
    /// The layers that the collider's own queries and moves see.
    pub mask: u32,
    /// Counts the times that it has been teleported, enabled or disabled, each of which is a jump: a break in
    /// its motion. Code that remembers where the collider was trusts that only while this count is the same.
    pub jumps: u16,
    pub is_enabled: bool,
    pub is_sensor: bool,
    pub is_static: bool,
    /// Its rotation and scale may be older than those in the page's columns, until `Store::refresh`.
    pub posed: PosedShape,
    /// How little it gives way in a crowd. It is above 0, and may be infinite.
    pub weight: f64,
    /// Where it was added or last teleported, from which a crowd measures its next step. NaN if it has been
    /// disabled since.
    pub jump_position: DVec2,
    pub extras: Option<Box<Extras>>,
}

/// Data that few colliders have, which is allocated when it is first needed.
#[derive(Default)]
pub(crate) struct Extras {
    /// The direction from which a one-way collider is solid, in the shape's own space.
    pub one_way: Option<DVec2>,
    pub(super) rotation_sweep: RotationSweep,
    /// The details of its path through the frame that is under way.
    pub(super) current_path: PathDetails,
    /// The details of its path through the last frame.
    pub(super) last_path: PathDetails,
}

impl Body {
    pub(super) fn new(
        id: ColliderId,
        posed: PosedShape,
        position: DVec2,
        is_static: bool,
        layer: u32,
    ) -> Self {
        Self {
            id,
            layer,
            mask: u32::MAX,
            jumps: 0,
            is_enabled: true,
            is_sensor: false,
            is_static,
            posed,
            weight: 1.0,
            jump_position: position,
            extras: None,
        }
    }

    /// Whether the collider can hit anything: it is enabled, and its scale is not 0.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_enabled && !self.posed.basis.is_collapsed()
    }

    /// Whether the collider is part of the level, which a crowd never pushes: it is static, or a tile map.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.is_static || self.posed.shape.has_tiles()
    }

    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.one_way.is_some())
    }

    /// The direction in world space from which a one-way collider is solid.
    #[inline]
    pub fn one_way(&self) -> Option<DVec2> {
        Some(self.posed.direction_to_world(self.extras.as_ref()?.one_way?))
    }

    pub fn extras_mut(&mut self) -> Fallible<&mut Extras> {
        match &mut self.extras {
            Some(extras) => Ok(extras),
            none => Ok(none.insert(try_box(Extras::default())?)),
        }
    }

    pub fn note_jump(&mut self) {
        self.jumps = self.jumps.wrapping_add(1);
    }
}

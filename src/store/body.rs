//! What is kept of one collider, apart from what is in its page's columns.

use super::ColliderId;
use super::spin::Spin;
use crate::DVec2;
use crate::memory::{Fallible, try_box};
use crate::shape::PosedShape;

// In this order, all that a search reads of it lies together.
#[repr(C)]
pub(crate) struct Body {
    pub mask: u32,
    pub extras: Option<Box<Extras>>,
    pub layer: u32,
    /// Counts its teleports and disablings, so that whoever stands on it can tell those from a move.
    pub jumps: u16,
    pub is_enabled: bool,
    pub is_sensor: bool,
    pub id: ColliderId,
    /// May lag behind its page's columns, until `Store::refresh`.
    pub posed: PosedShape,
}

/// What few colliders have.
#[derive(Default)]
pub(crate) struct Extras {
    /// In the shape's own space.
    pub one_way: Option<DVec2>,
    pub spin: Spin,
    pub(super) trail: Trail,
}

/// What teleports and slides add to a collider's paths.
#[derive(Default)]
pub(super) struct Trail {
    pub open: Detour,
    pub closed: Detour,
}

#[derive(Default)]
pub(super) struct Detour {
    /// Scenery seldom has a path, so it has no column for the start of one.
    pub start_of_scenery: Option<DVec2>,
    pub bends: Vec<DVec2>,
    pub was_teleported: bool,
}

impl Body {
    pub(super) fn new(id: ColliderId, posed: PosedShape) -> Self {
        Self {
            id,
            posed,
            layer: 1,
            mask: u32::MAX,
            is_enabled: true,
            is_sensor: false,
            jumps: 0,
            extras: None,
        }
    }

    /// Whether it can hit anything.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_enabled && !self.posed.basis.is_collapsed()
    }

    #[inline]
    pub fn is_one_way(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.one_way.is_some())
    }

    /// The direction in the world from which it is solid, if it is from one alone.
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

    /// Ends every ride that it takes or gives.
    pub fn note_jump(&mut self) {
        self.jumps = self.jumps.wrapping_add(1);
    }
}

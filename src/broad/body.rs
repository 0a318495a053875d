//! What is kept of one collider, apart from its position.

use super::paths::Trail;
use crate::geometry::Aabb;
use crate::shape::{Basis, Placed};
use crate::{DVec2, Error, Shape};

/// Room for a world's million colliders to have been all movers once, and all scenery once.
const SLOT_BITS: u32 = 22;

/// Names a collider. It never comes to name another, in any world. Ids sort in the order of adding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(u64);

impl ColliderId {
    pub(super) fn new(serial: u64, slot: usize) -> Self {
        Self(serial << SLOT_BITS | slot as u64)
    }

    /// Where the collider is stored. A removed collider's slot is used again.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.0 as usize & ((1 << SLOT_BITS) - 1)
    }

    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        self.0
    }
}

pub(crate) struct Body {
    pub id: ColliderId,
    pub shape: Shape,
    pub basis: Basis,
    /// The box of the posed shape about its position.
    pub reach: Aabb,
    pub layer: u32,
    pub mask: u32,
    /// `layer`, or 0 while it hits nothing: one test tells whether a mask sees it.
    pub seen_on: u32,
    pub is_enabled: bool,
    pub is_sensor: bool,
    /// Whether the posed shape is all of its reach.
    pub is_box: bool,
    pub(super) trail: Option<Box<Trail>>,
}

impl Body {
    pub(super) fn new(id: ColliderId, shape: Shape, reach: Aabb) -> Self {
        let is_box = Basis::PLAIN.fills_reach(&shape);
        let (layer, mask, basis) = (1, u32::MAX, Basis::PLAIN);
        Self {
            id,
            shape,
            basis,
            reach,
            layer,
            mask,
            seen_on: layer,
            is_enabled: true,
            is_sensor: false,
            is_box,
            trail: None,
        }
    }

    #[inline]
    pub fn at(&self, position: DVec2) -> Placed<'_> {
        Placed { shape: &self.shape, basis: &self.basis, reach: &self.reach, is_box: self.is_box, position }
    }

    /// Whether it can hit anything.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_enabled && !self.basis.is_collapsed()
    }

    #[inline(never)]
    pub fn refresh_layer(&mut self) {
        self.seen_on = if self.is_active() { self.layer } else { 0 };
    }

    pub(super) fn reshape(&mut self, shape: Option<Shape>, basis: Basis) -> Result<(), Error> {
        self.reach = basis.reach(shape.as_ref().unwrap_or(&self.shape))?;
        if let Some(shape) = shape {
            self.shape = shape;
        }
        self.basis = basis;
        self.is_box = basis.fills_reach(&self.shape);
        self.refresh_layer();
        Ok(())
    }
}

//! Counts the colliders on each layer, so that a query of empty layers costs nothing.

use super::bits::set_bits;
use crate::store::Body;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LayerCounts {
    counts: [u32; 32],
    /// A bit for each layer whose count is not 0.
    pub occupied: u32,
}

impl LayerCounts {
    fn add(&mut self, layers: u32) {
        set_bits(layers).for_each(|bit| self.counts[bit] += 1);
        self.occupied |= layers;
    }

    fn remove(&mut self, layers: u32) {
        for bit in set_bits(layers) {
            debug_assert!(self.counts[bit] > 0, "a collider was not counted on layer {bit}");
            self.counts[bit] -= 1;
            if self.counts[bit] == 0 {
                self.occupied &= !(1 << bit);
            }
        }
    }

    /// An upper bound of the number of colliders on these layers: one that is on several counts for each.
    pub fn count(&self, layers: u32) -> u32 {
        set_bits(layers & self.occupied).map(|bit| self.counts[bit]).sum()
    }
}

/// The counts for each kind of collider. Disabled colliders count too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CountsByKind {
    pub dynamics: LayerCounts,
    pub statics: LayerCounts,
    /// One-way colliders, which are also counted as dynamic or static.
    pub one_way: LayerCounts,
    /// Tile maps that are not static, which are also counted as dynamic.
    pub dynamic_tile_maps: LayerCounts,
}

impl CountsByKind {
    pub fn add(&mut self, body: &Body) {
        self.update(body, LayerCounts::add);
    }

    pub fn remove(&mut self, body: &Body) {
        self.update(body, LayerCounts::remove);
    }

    fn update(&mut self, body: &Body, change: fn(&mut LayerCounts, u32)) {
        change(if body.is_static { &mut self.statics } else { &mut self.dynamics }, body.layer);
        if body.is_fixed() && !body.is_static {
            change(&mut self.dynamic_tile_maps, body.layer);
        }
        if body.is_one_way() {
            change(&mut self.one_way, body.layer);
        }
    }
}

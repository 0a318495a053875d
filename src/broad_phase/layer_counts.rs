//! How many colliders are on each layer, so that a search for a layer that has none costs nothing.

#[derive(Clone, Copy, Default)]
pub(super) struct LayerCounts {
    counts: [u32; 32],
    /// The layers that have any.
    pub layers: u32,
}

fn each_bit(mut layers: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (layers != 0).then(|| layers.trailing_zeros() as usize);
        layers &= layers.wrapping_sub(1);
        bit
    })
}

impl LayerCounts {
    /// Moves one collider from some layers to others.
    pub fn transfer(&mut self, from: u32, to: u32) {
        for bit in each_bit(from) {
            self.counts[bit] -= 1;
            self.layers &= !(u32::from(self.counts[bit] == 0) << bit);
        }
        each_bit(to).for_each(|bit| self.counts[bit] += 1);
        self.layers |= to;
    }

    /// At least the number on these layers.
    pub fn count(&self, layers: u32) -> u32 {
        each_bit(layers & self.layers).map(|bit| self.counts[bit]).sum()
    }
}

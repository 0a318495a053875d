//! Calls that move many colliders at once.

use super::state::World;
use crate::{Error, SeparateOptions, crowd};

impl World {
    /// Eases apart the colliders on `layers` that hit each other. Masks play no part, nor do sensors.
    pub fn separate(&mut self, layers: u32, options: SeparateOptions) -> Result<(), Error> {
        crowd::separate(&mut self.broad_phase, layers, options, &mut self.crowd, &mut self.scratch)
    }
}

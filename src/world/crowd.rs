//! Keeping a crowd apart.

use super::state::World;
use crate::limits::check_number;
use crate::{Cause, ColliderId, Error, SeparateOptions};

impl World {
    /// Eases apart the colliders on `layers` that hit each other, and keeps them out of the solids. Static
    /// colliders and tile maps on `layers` count as solids. Masks play no part, nor do sensors.
    ///
    /// A member that has moved into another since the last call takes that move back first, so a crowd that
    /// presses on one spot comes to rest.
    pub fn separate(&mut self, layers: u32, options: SeparateOptions) -> Result<(), Error> {
        let Self { crowd, broad_phase, scratch, journal, .. } = self;
        let outcome = crowd.separate(broad_phase, layers, options, scratch, journal);
        journal.finish(broad_phase, outcome.is_err());
        outcome
    }

    /// In [`separate`](Self::separate), each of a pair gives way in inverse proportion to its weight, which
    /// is 1 by default. It must be above 0. A collider of infinite weight never gives way to another.
    pub fn set_weight(&mut self, id: ColliderId, weight: f64) -> Result<(), Error> {
        if weight != f64::INFINITY {
            check_number(weight)?;
        }
        if weight <= 0.0 {
            return Err(Cause::NotPositive(weight).into());
        }
        self.broad_phase.store.find_mut(id)?.weight = weight;
        Ok(())
    }
}

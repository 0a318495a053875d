//! The work that one search may do, counted in tracks and edges looked at, so that every host gives up alike.

use crate::{Cause, Error};

pub(super) struct Budget(usize);

impl Budget {
    pub const FULL: Self = Self(30_000_000);

    pub fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.0 = self.0.checked_sub(work).ok_or(Cause::TooIntricate)?;
        Ok(())
    }
}

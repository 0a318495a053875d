//! What can be seen from a point.

use std::f64::consts::TAU;

use super::options::{Filter, Sensors};
use super::state::World;
use crate::limits::{check_number, check_point, check_size};
use crate::memory::TryGrow;
use crate::query::{self, Occluder, View};
use crate::{DVec2, Error};

/// The options of [`World::visibility`].
#[derive(Clone, Copy, Debug)]
pub struct VisibilityOptions<'a> {
    /// The colliders that block the view.
    pub filter: Filter<'a>,
    /// The angle of the middle of the cone, in radians. The default is 0, along the x axis.
    pub direction: f64,
    /// The whole angle of the cone, in radians. The default is a full turn.
    pub spread: f64,
}

impl Default for VisibilityOptions<'_> {
    fn default() -> Self {
        Filter::default().into()
    }
}

impl<'a> From<Filter<'a>> for VisibilityOptions<'a> {
    fn from(filter: Filter<'a>) -> Self {
        Self { filter, direction: 0.0, spread: TAU }
    }
}

impl World {
    /// The polygon of all that rays from `eye` reach within `radius`, with its vertices in order of angle.
    /// That of a cone starts with `eye`. Curves are followed within 0.25 px. It is empty if `eye` is inside a
    /// solid.
    pub fn visibility<'a>(
        &mut self,
        eye: DVec2,
        radius: f64,
        options: impl Into<VisibilityOptions<'a>>,
    ) -> Result<Vec<DVec2>, Error> {
        let VisibilityOptions { filter, direction, spread } = options.into();
        check_point(eye)?;
        check_size(radius)?;
        check_number(direction)?;
        check_size(spread)?;
        if radius == 0.0 || spread == 0.0 {
            return Ok(Vec::new());
        }
        let view = View::new(eye, radius, direction, spread);
        self.broad_phase.search(&view.bounds(), &filter.query_filter(None, Sensors::Skipped))?;
        let mut occluders = Vec::new();
        occluders.try_grow(self.broad_phase.found.len())?;
        occluders.extend(
            self.broad_phase.candidates().map(|(body, shape)| Occluder { shape, one_way: body.one_way() }),
        );
        Ok(query::visibility_polygon(&view, &occluders)?)
    }
}

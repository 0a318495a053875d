//! What a question sees.

use crate::ColliderId;
use crate::broad_phase::QueryFilter;
use crate::geometry::Segment;
use crate::query::{self, RayHit};
use crate::shape::PlacedShape;
use crate::store::Body;

/// Narrows what a question sees. The default sees what the asking collider's mask does, or else everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    mask: Option<u32>,
    ignored: &'a [ColliderId],
    pub(crate) touching: bool,
    pub(crate) max_push: Option<f64>,
    pub(crate) min_depth: f64,
    pub(crate) turn: f64,
    pub(crate) skips_start: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sensors {
    Included,
    Skipped,
}

impl<'a> Filter<'a> {
    #[inline]
    pub(crate) fn new(mask: Option<u32>, ignored: &'a [ColliderId]) -> Self {
        Self { mask, ignored, ..Self::default() }
    }

    /// Sees these layers, in place of the asking collider's own mask.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Does not see these colliders.
    pub fn ignoring(self, ignored: &'a [ColliderId]) -> Self {
        Self { ignored, ..self }
    }

    /// Makes the boundary count too, in [`World::query_point`](crate::World::query_point) and the other
    /// queries of an area.
    pub fn touching(self) -> Self {
        Self { touching: true, ..self }
    }

    /// In a push-out, a slide or a walk, refuses a push-out that is longer than this.
    pub fn max_push(self, length: f64) -> Self {
        Self { max_push: Some(length), ..self }
    }

    /// In [`World::overlapping`](crate::World::overlapping) and the queries of an area, sees only the hits
    /// that are deeper than this.
    pub fn min_depth(self, depth: f64) -> Self {
        Self { min_depth: depth, ..self }
    }

    /// In a cast, the mover also turns by so many radians, evenly.
    pub fn turn(self, turn: f64) -> Self {
        Self { turn, ..self }
    }

    /// A ray passes whatever it starts on or in until it has left it, so that it can be reflected.
    pub fn skip_start(self) -> Self {
        Self { skips_start: true, ..self }
    }

    #[inline]
    pub(super) fn raycast(
        &self,
        body: &Body,
        shape: &PlacedShape,
        ray: &Segment,
        max_time: f64,
    ) -> Option<RayHit> {
        if self.skips_start {
            return query::raycast_after_leaving(shape, ray, body.one_way());
        }
        query::raycast(shape, ray, max_time, body.one_way())
    }

    /// An asker that can hit nothing sees nothing.
    #[inline]
    pub(super) fn query_filter(&self, source: Option<&Body>, sensors: Sensors) -> QueryFilter<'a> {
        let mask = match source {
            Some(body) if !body.is_active() => 0,
            _ => self.mask.or(source.map(|body| body.mask)).unwrap_or(u32::MAX),
        };
        QueryFilter {
            mask,
            source: source.map(|body| body.id),
            ignored: self.ignored,
            sees_sensors: sensors == Sensors::Included,
        }
    }
}

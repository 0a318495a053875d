//! Ray casts. The broad phase offers colliders along the ray, and each hit shortens the rest of the search.

use super::casts::sort_by_time;
use super::options::{RayOptions, Sensors};
use super::state::World;
use crate::geometry::{Segment, SweptAabb};
use crate::limits::check_point;
use crate::memory::TryGrow;
use crate::query::{self, RayHit};
use crate::shape::PlacedShape;
use crate::store::Body;
use crate::{ColliderId, DVec2, Error, Impact};

impl World {
    /// The first collider that the segment reaches, if only at its boundary. The collider added first
    /// wins a tie.
    pub fn raycast<'a>(
        &mut self,
        from: DVec2,
        to: DVec2,
        options: impl Into<RayOptions<'a>>,
    ) -> Result<Option<(ColliderId, Impact)>, Error> {
        check_point(from)?;
        check_point(to)?;
        let options = options.into();
        let ray = Segment::new(from, to);
        let filter = options.filter.query_filter(None, Sensors::included_if(options.sensors));
        let mut first: Option<(ColliderId, Impact)> = None;
        let mut is_at_corner = false;
        let mut max_time = 1.0;
        let path = SweptAabb::new(from, ray.direction(), DVec2::ZERO);
        self.broad_phase.search_along(&path, &filter, &mut |_, body, shape| {
            if let Some(hit) = options.cast_at(body, shape, &ray, max_time)
                && first.as_ref().is_none_or(|&(id, _)| (hit.impact.time, body.id) < (max_time, id))
            {
                max_time = hit.impact.time;
                is_at_corner = hit.is_at_corner;
                first = Some((body.id, hit.impact));
            }
            max_time
        })?;
        if is_at_corner && let Some((_, impact)) = &mut first {
            impact.normal = self.exposed_normal(impact, ray.direction(), &filter)?;
        }
        Ok(first)
    }

    /// As [`raycast`](Self::raycast), for each collider on the way: earliest first, then in the order added.
    pub fn raycast_all<'a>(
        &mut self,
        from: DVec2,
        to: DVec2,
        options: impl Into<RayOptions<'a>>,
    ) -> Result<Vec<(ColliderId, Impact)>, Error> {
        check_point(from)?;
        check_point(to)?;
        let options = options.into();
        let ray = Segment::new(from, to);
        let filter = options.filter.query_filter(None, Sensors::included_if(options.sensors));
        let mut impacts = Vec::new();
        for id in self.candidates_along(&SweptAabb::new(from, ray.direction(), DVec2::ZERO), &filter)? {
            let (body, shape) = self.broad_phase.store.find(id)?;
            if let Some(RayHit { mut impact, is_at_corner }) = options.cast_at(body, &shape, &ray, 1.0) {
                if is_at_corner {
                    impact.normal = self.exposed_normal(&impact, ray.direction(), &filter)?;
                }
                impacts.try_push((id, impact))?;
            }
        }
        sort_by_time(&mut impacts)?;
        Ok(impacts)
    }
}

impl RayOptions<'_> {
    /// Casts the ray at one collider.
    #[inline(always)]
    fn cast_at(&self, body: &Body, shape: &PlacedShape, ray: &Segment, max_time: f64) -> Option<RayHit> {
        if self.skip_start {
            query::raycast_after_leaving(shape, ray, body.one_way())
        } else {
            query::raycast(shape, ray, max_time, body.one_way())
        }
    }
}

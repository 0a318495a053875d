//! Distance queries: the gap between two colliders, and the colliders near one.

use super::options::{Filter, Sensors};
use super::state::World;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::try_sort_by;
use crate::limits::{MAX_REACH, check_size};
use crate::memory::{TryGrow, try_collect};
use crate::query;
use crate::shape::PlacedShape;
use crate::{ClosestPoints, ColliderId, Error};

impl World {
    /// The gap between two colliders: 0 on a hit or a touch, and infinite if either has a scale of 0.
    pub fn distance(&self, a: ColliderId, b: ColliderId) -> Result<f64, Error> {
        let gap = self.uncollapsed_pair(a, b)?.and_then(|[a, b]| query::distance(&a, &b, f64::INFINITY));
        Ok(gap.unwrap_or(f64::INFINITY))
    }

    /// Where two colliders are nearest to each other. `None` if they hit, or if either has a scale of 0 or
    /// nothing solid.
    pub fn closest_points(&self, a: ColliderId, b: ColliderId) -> Result<Option<ClosestPoints>, Error> {
        let apart = self.uncollapsed_pair(a, b)?.filter(|[a, b]| !query::overlaps(a, b));
        let nearest = apart.and_then(|[a, b]| query::nearest_parts(&a, &b, f64::INFINITY));
        Ok(nearest.map(|nearest| nearest.closest_points()))
    }

    /// The shapes of two colliders, enabled or not, unless either is at scale 0.
    pub(super) fn uncollapsed_pair(
        &self,
        a: ColliderId,
        b: ColliderId,
    ) -> Result<Option<[PlacedShape<'_>; 2]>, Error> {
        let (a, b) = (self.placed(a)?, self.placed(b)?);
        Ok((!a.posed.basis.is_collapsed() && !b.posed.basis.is_collapsed()).then_some([a, b]))
    }

    /// The colliders whose gap is at most `distance`, nearest first.
    pub fn near(&mut self, id: ColliderId, distance: f64, filter: Filter) -> Result<Vec<ColliderId>, Error> {
        check_size(distance)?;
        self.search_around(id, distance, filter)?;
        let shape = self.placed(id)?;
        let mut gaps = Vec::new();
        for &other in &self.broad_phase.found {
            if let Some(gap) = query::distance(&shape, &self.placed(other)?, distance) {
                gaps.try_push((gap, other))?;
            }
        }
        try_sort_by(&mut gaps, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        Ok(try_collect(gaps.iter().map(|&(_, id)| id))?)
    }

    /// The collider with the least gap, if that is at most `within`, which may be infinite. The one added
    /// first wins a tie.
    pub fn nearest(
        &mut self,
        id: ColliderId,
        within: f64,
        filter: Filter,
    ) -> Result<Option<ColliderId>, Error> {
        if within != f64::INFINITY {
            check_size(within)?;
        }
        // The search radius grows until it holds the answer. It starts a little beyond the last answer, as a
        // game asks much the same in each frame.
        let (farthest, mut radius) = (within.min(4.0 * MAX_REACH), 1.5 * self.nearest_gap + 16.0);
        loop {
            radius = radius.min(farthest);
            self.search_around(id, radius, filter)?;
            let (shape, mut nearest) = (self.placed(id)?, None::<(f64, ColliderId)>);
            for (body, other) in self.broad_phase.candidates() {
                let limit = nearest.map_or(within, |(gap, _)| gap);
                if shape.bounds().gap(&other.bounds()) <= limit + MARGIN
                    && let Some(gap) =
                        query::distance(&shape, &other, limit).filter(|&gap| nearest.is_none() || gap < limit)
                {
                    nearest = Some((gap, body.id));
                }
            }
            radius = match nearest {
                Some((gap, id)) if gap <= radius => {
                    self.nearest_gap = gap;
                    return Ok(Some(id));
                }
                Some((gap, _)) => gap,
                None if radius >= farthest => return Ok(None),
                None => 3.0 * radius,
            };
        }
    }

    /// Has the broad phase list the candidates within `distance` of the collider's box.
    fn search_around(&mut self, id: ColliderId, distance: f64, filter: Filter) -> Result<(), Error> {
        let (body, shape) = self.broad_phase.store.find(id)?;
        let (around, query_filter) =
            (shape.bounds().inflated(distance + MARGIN), filter.query_filter(Some(body), Sensors::Included));
        Ok(self.broad_phase.search(&around, &query_filter)?)
    }
}

//! What hits a collider, a point or a rect.

use super::filter::{Filter, Sensors};
use super::state::World;
use crate::broad::Sight;
use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, sort_indices};
use crate::limits::{check_point, check_size};
use crate::memory::{Grow, try_collect, unless_stopped};
use crate::query;
use crate::shape::Placed;
use crate::store::Store;
use crate::{ColliderId, DVec2, Error};

impl World {
    /// Whether the insides of two colliders overlap. Masks play no part.
    pub fn overlaps(&self, a: ColliderId, b: ColliderId) -> Result<bool, Error> {
        Ok(self.active_pair(a, b)?.is_some_and(|[a, b]| query::overlaps(&a, &b)))
    }

    /// The two shapes, if they could hit.
    #[inline(never)]
    pub(super) fn active_pair(&self, a: ColliderId, b: ColliderId) -> Result<Option<[Placed<'_>; 2]>, Error> {
        let (first, second) = (self.space.store.find(a)?, self.space.store.find(b)?);
        Ok((a != b && first.0.is_active() && second.0.is_active()).then_some([first.1, second.1]))
    }

    /// The indices of the collider's own parts that `other` hits, ascending: cells of a tile map, the parts
    /// that a compound was given, or just 0. What lies in a seam hits both sides.
    pub fn parts_hit(&self, id: ColliderId, other: ColliderId) -> Result<Vec<u32>, Error> {
        let mut parts = Vec::new();
        if let Some([own, other]) = self.active_pair(id, other)? {
            unless_stopped(query::parts_hit(&own, &other, &mut |part| {
                parts.last() != Some(&part) && parts.try_push(part).is_err()
            }))?;
        }
        sort_indices(&mut parts, &|a, b| a.cmp(&b));
        parts.dedup();
        Ok(parts)
    }

    /// What the collider hits where it is now, in the order added.
    pub fn overlapping(&mut self, id: ColliderId, filter: Filter) -> Result<Vec<ColliderId>, Error> {
        Ok(try_collect(self.find_overlapping(id, filter)?.iter().copied())?)
    }

    pub(crate) fn find_overlapping(
        &mut self,
        id: ColliderId,
        filter: Filter,
    ) -> Result<&[ColliderId], Error> {
        let (body, shape) = self.space.store.find(id)?;
        let (bounds, sight) = (shape.bounds(), filter.sight(Some(body), Sensors::Included));
        self.find(&bounds, &sight, &|store, other| {
            store.get(id.slot()).is_some_and(|(_, own)| query::overlaps(&own, other))
        })
    }

    /// The colliders that have the point strictly inside, in the order added.
    pub fn query_point(&mut self, point: DVec2, filter: Filter) -> Result<Vec<ColliderId>, Error> {
        self.query_rect(point, DVec2::ZERO, filter)
    }

    /// The colliders that the upright rect hits, in the order added. With no size it is a point, or a line.
    pub fn query_rect(
        &mut self,
        corner: DVec2,
        size: DVec2,
        filter: Filter,
    ) -> Result<Vec<ColliderId>, Error> {
        Ok(try_collect(self.find_in_rect(corner, size, filter)?.iter().copied())?)
    }

    pub(crate) fn find_in_rect(
        &mut self,
        corner: DVec2,
        size: DVec2,
        filter: Filter,
    ) -> Result<&[ColliderId], Error> {
        check_point(corner)?;
        check_size(size.x)?;
        check_size(size.y)?;
        let bounds = Aabb { min: corner, max: corner + size };
        self.find(&bounds.grown(SLACK), &filter.sight(None, Sensors::Included), &|_, shape| {
            if size == DVec2::ZERO {
                query::holds_point(shape, corner, filter.touching)
            } else if filter.touching {
                query::touches_box(shape, &bounds)
            } else if size.min_element() == 0.0 {
                query::overlaps_flat_box(shape, &bounds)
            } else {
                query::overlaps_box(shape, &bounds)
            }
        })
    }

    /// Of what the sight sees near the box, those that pass the test, in the order added.
    fn find(
        &mut self,
        bounds: &Aabb,
        sight: &Sight,
        test: &dyn Fn(&Store, &Placed) -> bool,
    ) -> Result<&[ColliderId], Error> {
        self.space.search(bounds, sight)?;
        let store = &self.space.store;
        self.space.found.retain(|id| store.get(id.slot()).is_some_and(|(_, shape)| test(store, &shape)));
        Ok(&self.space.found)
    }
}

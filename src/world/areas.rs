//! Overlap queries: which colliders hit a collider, a point, a rect or any other shape.
//!
//! The broad phase lists the candidates, and an exact test thins that list in place. Each `find_` method
//! returns a borrow of that list, so that the wasm exports allocate nothing. The public methods copy it.

use super::options::{AreaOptions, OverlapOptions, Sensors};
use super::state::World;
use crate::broad_phase::QueryFilter;
use crate::geometry::tolerance::{MARGIN, SKIN, max_seam_gap};
use crate::geometry::{Aabb, try_sort_by};
use crate::limits::{check_point, check_size};
use crate::memory::{TryGrow, out_of_memory_if, try_collect};
use crate::query;
use crate::query::penetration::{self, MtvRounding};
use crate::shape::{Basis, PlacedShape, PosedShape};
use crate::store::Store;
use crate::{ColliderId, DVec2, Error, Pose, Shape};

/// How two colliders hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Where the outlines cross, from left to right. None if one shape is inside the other.
    pub points: Vec<DVec2>,
    /// The direction of the shortest move that frees the whole shape.
    pub normal: DVec2,
    /// The length of that move.
    pub depth: f64,
}

impl World {
    /// Whether the insides of two colliders overlap. Masks play no part.
    pub fn overlaps(&self, a: ColliderId, b: ColliderId) -> Result<bool, Error> {
        Ok(self.active_pair(a, b)?.is_some_and(|[a, b]| query::overlaps(&a, &b)))
    }

    /// How `id` hits `other`, if it does. Masks play no part.
    pub fn contact(&self, id: ColliderId, other: ColliderId) -> Result<Option<Contact>, Error> {
        let Some([a, b]) = self.active_pair(id, other)?.filter(|[a, b]| query::overlaps(a, b)) else {
            return Ok(None);
        };
        let mtv = penetration::mtv_from_shape(&a, &b, MtvRounding::NormalAndDepth)?;
        Ok(Some(Contact { points: query::crossings(&a, &b)?, normal: mtv.normal, depth: mtv.depth }))
    }

    /// Whether no part of `other` lies outside the collider, rounding aside. It may touch the outline from
    /// within. Like [`distance`](Self::distance) it goes by shapes alone, and is false at a scale of 0.
    pub fn encloses(&self, id: ColliderId, other: ColliderId) -> Result<bool, Error> {
        let Some([outer, inner]) = &self.uncollapsed_pair(id, other)? else { return Ok(false) };
        Ok(query::encloses(outer, inner)?)
    }

    /// The shapes of two different colliders, unless either is disabled or at scale 0.
    pub(super) fn active_pair(
        &self,
        a: ColliderId,
        b: ColliderId,
    ) -> Result<Option<[PlacedShape<'_>; 2]>, Error> {
        let (first, second) = (self.broad_phase.store.find(a)?, self.broad_phase.store.find(b)?);
        Ok((a != b && first.0.is_active() && second.0.is_active()).then_some([first.1, second.1]))
    }

    /// The indices of the collider's own parts that `other` hits, ascending: cells of a tile map, the parts
    /// that a compound was given, or just 0. A polyline in a seam hits the parts on both sides.
    pub fn parts_hit(&self, id: ColliderId, other: ColliderId) -> Result<Vec<u32>, Error> {
        let mut parts = Vec::new();
        if let Some([own, other]) = self.active_pair(id, other)? {
            out_of_memory_if(query::parts_hit(&own, &other, &mut |part| {
                parts.last() != Some(&part) && parts.try_push(part).is_err()
            }))?;
        }
        try_sort_by(&mut parts, u32::cmp)?;
        parts.dedup();
        Ok(parts)
    }

    /// What the collider hits where it is now, in the order added.
    pub fn overlapping<'a>(
        &mut self,
        id: ColliderId,
        options: impl Into<OverlapOptions<'a>>,
    ) -> Result<Vec<ColliderId>, Error> {
        Ok(try_collect(self.find_overlapping(id, options.into())?.iter().copied())?)
    }

    pub(crate) fn find_overlapping(
        &mut self,
        id: ColliderId,
        OverlapOptions { filter, min_depth }: OverlapOptions,
    ) -> Result<&[ColliderId], Error> {
        let (body, shape) = self.broad_phase.store.find(id)?;
        let (bounds, query_filter) = (shape.bounds(), filter.query_filter(Some(body), Sensors::Included));
        if min_depth != 0.0 {
            let (posed, position) = (shape.posed.clone(), shape.position);
            return self.find_hit_by(&posed.at(position), &query_filter, false, min_depth);
        }
        self.find(&bounds, &query_filter, &|store, other| {
            store.get(id.slot()).is_some_and(|(_, own)| query::overlaps(&own, other))
        })
    }

    /// The colliders that have the point strictly inside, in the order added.
    pub fn query_point<'a>(
        &mut self,
        point: DVec2,
        options: impl Into<AreaOptions<'a>>,
    ) -> Result<Vec<ColliderId>, Error> {
        self.query_rect(point, DVec2::ZERO, options)
    }

    /// The colliders that the axis-aligned rect hits, in the order added. With no size it is a point, or a
    /// line.
    pub fn query_rect<'a>(
        &mut self,
        corner: DVec2,
        size: DVec2,
        options: impl Into<AreaOptions<'a>>,
    ) -> Result<Vec<ColliderId>, Error> {
        Ok(try_collect(self.find_in_rect(corner, size, options.into())?.iter().copied())?)
    }

    pub(crate) fn find_in_rect(
        &mut self,
        corner: DVec2,
        size: DVec2,
        options: AreaOptions,
    ) -> Result<&[ColliderId], Error> {
        check_point(corner)?;
        check_size(size.x)?;
        check_size(size.y)?;
        let bounds = Aabb { min: corner, max: corner + size };
        if options.min_depth != 0.0 {
            check_size(options.min_depth)?;
            // Depth is measured between shapes, so a tiny circle stands in for a point.
            let (shape, extra) = match size {
                DVec2::ZERO => (Shape::circle(DVec2::ZERO, MARGIN), MARGIN),
                _ if size.min_element() == 0.0 => (Shape::polyline(&[DVec2::ZERO, size]), 0.0),
                _ => (Shape::rect(DVec2::ZERO, size), 0.0),
            };
            return self.find_in_shape(
                shape?,
                corner,
                Basis::IDENTITY,
                AreaOptions { min_depth: options.min_depth + extra, ..options },
            );
        }
        self.find(
            &bounds.inflated(MARGIN),
            &options.filter.query_filter(None, Sensors::Included),
            &|_, shape| {
                if size == DVec2::ZERO {
                    query::contains_point(shape, corner, options.touching)
                } else if options.touching {
                    query::touches_box(shape, &bounds)
                } else if size.min_element() == 0.0 {
                    query::overlaps_flat_box(shape, &bounds)
                } else {
                    query::overlaps_box(shape, &bounds)
                }
            },
        )
    }

    /// The colliders that the circle hits, in the order added. With no radius it is a point.
    pub fn query_circle<'a>(
        &mut self,
        centre: DVec2,
        radius: f64,
        options: impl Into<AreaOptions<'a>>,
    ) -> Result<Vec<ColliderId>, Error> {
        Ok(try_collect(self.find_in_circle(centre, radius, options.into())?.iter().copied())?)
    }

    pub(crate) fn find_in_circle(
        &mut self,
        centre: DVec2,
        radius: f64,
        options: AreaOptions,
    ) -> Result<&[ColliderId], Error> {
        check_size(radius)?;
        if radius == 0.0 {
            return self.find_in_rect(centre, DVec2::ZERO, options);
        }
        self.find_in_shape(Shape::circle(DVec2::ZERO, radius)?, centre, Basis::IDENTITY, options)
    }

    /// The colliders that one with this shape, position, pose and skew would hit, in the order added.
    pub fn query_shape<'a>(
        &mut self,
        shape: &Shape,
        position: DVec2,
        pose: Pose,
        skew: f64,
        options: impl Into<AreaOptions<'a>>,
    ) -> Result<Vec<ColliderId>, Error> {
        let found = self.find_in_shape(shape.clone(), position, Basis::new(pose, skew)?, options.into())?;
        Ok(try_collect(found.iter().copied())?)
    }

    pub(crate) fn find_in_shape(
        &mut self,
        shape: Shape,
        position: DVec2,
        basis: Basis,
        options: AreaOptions,
    ) -> Result<&[ColliderId], Error> {
        check_point(position)?;
        // A shape at a scale of 0 hits nothing.
        let filter = if basis.is_collapsed() { options.filter.mask(0) } else { options.filter };
        let query_filter = filter.query_filter(None, Sensors::Included);
        self.find_hit_by(
            &PosedShape::new(shape, basis)?.at(position),
            &query_filter,
            options.touching,
            options.min_depth,
        )
    }

    /// The colliders that `shape` hits, as `AreaOptions` defines that for `touching` and `min_depth`.
    fn find_hit_by(
        &mut self,
        shape: &PlacedShape,
        query_filter: &QueryFilter,
        touching: bool,
        min_depth: f64,
    ) -> Result<&[ColliderId], Error> {
        check_size(min_depth)?;
        let failure = std::cell::Cell::new(None);
        let found = self.find(&shape.bounds().inflated(MARGIN), query_filter, &|_, other| {
            if min_depth > 0.0 {
                is_deeper(shape, other, min_depth).map_err(|error| failure.set(Some(error))) == Ok(true)
            } else if touching {
                query::distance(shape, other, 0.0).is_some()
            } else {
                query::overlaps(shape, other)
            }
        })?;
        failure.take().map_or(Ok(found), Err)
    }

    /// The colliders near `bounds` that pass both the filter and the test, in the order added.
    fn find(
        &mut self,
        bounds: &Aabb,
        query_filter: &QueryFilter,
        test: &dyn Fn(&Store, &PlacedShape) -> bool,
    ) -> Result<&[ColliderId], Error> {
        self.broad_phase.search(bounds, query_filter)?;
        let store = &self.broad_phase.store;
        self.broad_phase
            .found
            .retain(|id| store.get(id.slot()).is_some_and(|(_, shape)| test(store, &shape)));
        Ok(&self.broad_phase.found)
    }
}

/// Whether the two shapes overlap by more than `depth`. The search for the minimum translation stops at that
/// length, which keeps it cheap.
fn is_deeper(shape: &PlacedShape, other: &PlacedShape, depth: f64) -> Result<bool, Error> {
    // A shape that fits a gap exactly may overlap both sides by rounding. No short move frees it, and yet it
    // is not deep.
    if !query::penetrates_shape_by(shape, other, depth.min(SKIN)) {
        return Ok(false);
    }
    // A minimum translation ends slightly beyond touching, so the limit allows for that.
    let (limit, rounding) = (depth + max_seam_gap(shape.bounds().magnitude()), MtvRounding::NormalAndDepth);
    let mtv = match other.only_part().and_then(|part| penetration::closed_form_mtv(shape, &part, rounding)) {
        None => penetration::mtv_from_parts(shape, other, rounding, limit + MARGIN, &|_| true)?,
        found => found,
    };
    Ok(mtv.is_none_or(|mtv| mtv.depth > limit))
}

//! Bounding circles, which stand for dynamic colliders in the grids that find pairs.
//!
//! A circle is the cheapest bound to compare. For a round collider it is the shape itself, so most pairs of
//! round colliders need no other test.

use super::proximity_mask::ProximityMask;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PosedShape, Primitive};
use crate::store::{Body, PAGE_SIZE, SLOT_BITS, Store};
use crate::{ColliderId, DVec2};

/// Says which collider a bounding circle stands for, and whether that collider is itself a circle. The flag
/// lies in the spare bit of the collider's id, so keys sort as ids do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ProxyKey(u64);

const IS_CIRCLE: u64 = 1 << SLOT_BITS;

impl ProxyKey {
    #[inline]
    pub fn new(id: ColliderId, is_circle: bool) -> Self {
        debug_assert_eq!(id.to_bits() & IS_CIRCLE, 0);
        Self(id.to_bits() | if is_circle { IS_CIRCLE } else { 0 })
    }

    /// A key that holds an index into the caller's own list in place of the id's serial number. Of its `id`,
    /// only the slot is then valid.
    #[inline]
    pub fn numbered(number: usize, id: ColliderId, is_circle: bool) -> Self {
        Self((number as u64) << 32 | u64::from(id.slot() as u32 | u32::from(is_circle) << SLOT_BITS))
    }

    /// The index that was given to `numbered`.
    #[inline]
    pub fn number(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline]
    pub fn id(self) -> ColliderId {
        ColliderId::from_bits(self.0 & !IS_CIRCLE)
    }

    #[inline]
    pub fn is_circle(self) -> bool {
        self.0 & IS_CIRCLE != 0
    }

    #[inline]
    pub fn are_circles(self, other: Self) -> bool {
        self.0 & other.0 & IS_CIRCLE != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BoundingCircle {
    pub centre: DVec2,
    /// Includes `MARGIN`, so that rounding never hides a pair.
    pub radius: f64,
    pub key: ProxyKey,
}

impl BoundingCircle {
    #[inline]
    pub fn around(posed: &PosedShape, position: DVec2, key: ProxyKey) -> Self {
        Self { centre: position + posed.local_bounds.centre(), radius: posed.radius + MARGIN, key }
    }

    #[inline]
    fn of_body(body: &Body, position: DVec2) -> Self {
        Self::around(&body.posed, position, ProxyKey::new(body.id, body.posed.primitive == Primitive::Circle))
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.centre, DVec2::splat(self.radius))
    }

    /// The circle's box, as a swept box that does not move.
    pub fn swept_aabb(&self) -> SweptAabb {
        SweptAabb::of_box(&self.bounds(), DVec2::ZERO)
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) < reach * reach
    }

    /// Whether both colliders are circles, and overlap by more than rounding could explain.
    #[inline]
    pub fn surely_hits(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        // This is about the square of `reach - 4 * MARGIN`: one margin for each radius, and two to spare.
        self.key.are_circles(other.key)
            && self.centre.distance_squared(other.centre) < reach * (reach - 8.0 * MARGIN)
    }

    /// Finds the circle of a slot in a list that `collect_dynamic_circles` filled.
    pub fn find(circles: &[Self], slot: usize) -> Option<&Self> {
        circles.binary_search_by_key(&slot, |circle| circle.key.id().slot()).ok().map(|index| &circles[index])
    }
}

/// Appends a bounding circle for each dynamic collider on the layers of `mask`, in the order of their slots.
/// In a continuous world, each circle also covers its collider's path through the last frame.
///
/// Returns all the layers that those colliders are on.
pub(super) fn collect_dynamic_circles(
    store: &mut Store,
    mask: u32,
    circles: &mut Vec<BoundingCircle>,
) -> Fallible<u32> {
    let mut layers = 0;
    let is_continuous = store.is_continuous;
    store.try_each_dynamic_page(|page| {
        page.refresh_all(mask)?;
        if is_continuous {
            return page.try_each(mask, |row, body, _| {
                layers |= body.layer;
                let path = page.position_bounds(row, body);
                let mut circle =
                    BoundingCircle::around(&body.posed, path.centre(), ProxyKey::new(body.id, false));
                circle.radius += path.size().length() * 0.5;
                circles.try_push(circle)
            });
        }
        page.try_each(mask, |_, body, position| {
            layers |= body.layer;
            circles.try_push(BoundingCircle::of_body(body, position))
        })
    })?;
    Ok(layers)
}

/// Like `collect_dynamic_circles`, but leaves out most colliders that touch none of `others`. The world must
/// not be continuous.
pub(super) fn collect_dynamic_circles_near(
    store: &mut Store,
    mask: u32,
    others: &[BoundingCircle],
    circles: &mut Vec<BoundingCircle>,
) -> Fallible<u32> {
    debug_assert!(!store.is_continuous);
    let mut layers = 0;
    if others.is_empty() {
        return Ok(layers);
    }
    let pages = store.pools.dynamics.pages.iter().map(|&index| &store.pages[index as usize]);
    let local_bounds = pages.fold(Aabb::EMPTY, |bounds, page| bounds.union(&page.local_bounds));
    let proximity = ProximityMask::new(others, &local_bounds);
    store.try_each_dynamic_page(|page| {
        for row in 0..PAGE_SIZE {
            let position = page.columns.positions[row];
            if page.columns.active_layers[row] & mask != 0 && proximity.may_be_near(position) {
                page.refresh(row)?;
                let Some(body) = page.body(row) else { continue };
                layers |= body.layer;
                circles.try_push(BoundingCircle::of_body(body, position))?;
            }
        }
        Ok(())
    })?;
    Ok(layers)
}

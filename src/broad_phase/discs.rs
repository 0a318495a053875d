//! The circle round each mover, which is all that a grid knows of it. It is the cheapest bound to compare,
//! and for a circle it is the shape itself.

use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, SweptAabb};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{PosedShape, Primitive};
use crate::store::{SLOT_BITS, Store};
use crate::{ColliderId, DVec2};

/// A collider's id, with whether its disc is its very shape in the id's spare bit. Keys sort as ids do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ProxyKey(u64);

const CIRCLE: u64 = 1 << SLOT_BITS;

impl ProxyKey {
    #[inline]
    pub fn new(id: ColliderId, is_circle: bool) -> Self {
        Self(id.to_bits() | u64::from(is_circle) << SLOT_BITS)
    }

    /// With its place in a list instead of its serial, so that of its id only the slot is left.
    #[inline]
    pub fn numbered(number: usize, id: ColliderId, is_circle: bool) -> Self {
        Self((number as u64) << 32 | u64::from(id.slot() as u32 | u32::from(is_circle) << SLOT_BITS))
    }

    #[inline]
    pub fn number(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline]
    pub fn id(self) -> ColliderId {
        ColliderId::from_bits(self.0 & !CIRCLE)
    }

    #[inline]
    pub fn is_circle(self) -> bool {
        self.0 & CIRCLE != 0
    }

    #[inline]
    pub fn are_circles(self, other: Self) -> bool {
        self.0 & other.0 & CIRCLE != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BoundingCircle {
    pub centre: DVec2,
    /// With `MARGIN` to spare.
    pub radius: f64,
    pub key: ProxyKey,
}

impl BoundingCircle {
    #[inline]
    pub fn around(posed: &PosedShape, position: DVec2, key: ProxyKey) -> Self {
        Self { centre: position + posed.local_bounds.centre(), radius: posed.radius + MARGIN, key }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.centre, DVec2::splat(self.radius))
    }

    pub fn swept_aabb(&self) -> SweptAabb {
        SweptAabb::of_box(&self.bounds(), DVec2::ZERO)
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) < reach * reach
    }

    /// Whether two circles overlap by more than rounding could explain.
    #[inline]
    pub fn surely_hits(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.key.are_circles(other.key)
            && self.centre.distance_squared(other.centre) < reach * (reach - 8.0 * MARGIN)
    }

    /// The disc of a collider in a list that `list_movers` made.
    pub fn find(list: &[Self], slot: usize) -> Option<&Self> {
        list.binary_search_by_key(&slot, |disc| disc.key.id().slot()).ok().map(|index| &list[index])
    }
}

/// Appends the movers that the mask sees, by rising slot, and gives all the layers that they are on. With
/// `with_paths`, each disc covers its collider's closed path too.
pub(super) fn list_movers(
    store: &mut Store,
    mask: u32,
    with_paths: bool,
    list: &mut Vec<BoundingCircle>,
) -> Fallible<u32> {
    let mut layers = 0;
    store.try_each_page(false, |page| {
        page.refresh_all(mask)?;
        if with_paths {
            return page.try_each(mask, |row, body, _| {
                let places = page.places(row, body);
                let disc =
                    BoundingCircle::around(&body.posed, places.centre(), ProxyKey::new(body.id, false));
                layers |= body.layer;
                list.try_push(BoundingCircle { radius: disc.radius + places.size().length() * 0.5, ..disc })
            });
        }
        page.try_each(mask, |_, body, position| {
            layers |= body.layer;
            list.try_push(BoundingCircle::around(
                &body.posed,
                position,
                ProxyKey::new(body.id, body.posed.primitive == Primitive::Circle),
            ))
        })
    })?;
    Ok(layers)
}

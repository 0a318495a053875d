//! The circle round each mover, which is all that a grid knows of it. It is the cheapest bound to compare,
//! and for a circle it is the shape itself.

use crate::geometry::tolerance::SLACK;
use crate::geometry::{Aabb, Beam};
use crate::memory::{Fallible, Grow};
use crate::shape::{Form, Posed};
use crate::store::{SLOT_BITS, Store};
use crate::{ColliderId, DVec2};

/// A collider's id, with whether its disc is its very shape in the id's spare bit. Keys sort as ids do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(u64);

const CIRCLE: u64 = 1 << SLOT_BITS;

impl Key {
    #[inline(always)]
    pub fn new(id: ColliderId, is_circle: bool) -> Self {
        Self(id.to_bits() | u64::from(is_circle) << SLOT_BITS)
    }

    /// With its place in a list instead of its serial, so that of its id only the slot is left.
    #[inline(always)]
    pub fn numbered(number: usize, id: ColliderId, is_circle: bool) -> Self {
        Self((number as u64) << 32 | u64::from(id.slot() as u32 | u32::from(is_circle) << SLOT_BITS))
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn id(self) -> ColliderId {
        ColliderId::from_bits(self.0 & !CIRCLE)
    }

    #[inline(always)]
    pub fn is_circle(self) -> bool {
        self.0 & CIRCLE != 0
    }

    #[inline(always)]
    pub fn are_circles(self, other: Self) -> bool {
        self.0 & other.0 & CIRCLE != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Disc {
    pub centre: DVec2,
    /// With `SLACK` to spare.
    pub radius: f64,
    pub key: Key,
}

impl Disc {
    #[inline(always)]
    pub fn around(posed: &Posed, position: DVec2, key: Key) -> Self {
        Self { centre: position + posed.reach.centre(), radius: posed.radius + SLACK, key }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.centre, DVec2::splat(self.radius))
    }

    pub fn beam(&self) -> Beam {
        Beam::of_box(&self.bounds(), DVec2::ZERO)
    }

    #[inline(always)]
    pub fn touches(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) < reach * reach
    }

    /// Whether two circles overlap by more than rounding could explain.
    #[inline(always)]
    pub fn surely_hits(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.key.are_circles(other.key)
            && self.centre.distance_squared(other.centre) < reach * (reach - 8.0 * SLACK)
    }

    /// The disc of a collider in a list that `list_movers` made.
    pub fn find(list: &[Self], slot: usize) -> Option<&Self> {
        list.binary_search_by_key(&slot, |disc| disc.key.id().slot()).ok().map(|index| &list[index])
    }
}

/// Appends the movers that the mask sees, by rising slot, and gives all the layers that they are on. With
/// `with_paths`, each disc covers its collider's closed path too.
#[inline(never)]
pub(super) fn list_movers(
    store: &mut Store,
    mask: u32,
    with_paths: bool,
    list: &mut Vec<Disc>,
) -> Fallible<u32> {
    let mut layers = 0;
    store.try_each_page(false, |page| {
        page.refresh_all(mask)?;
        if with_paths {
            return page.try_each(mask, |row, body, _| {
                let places = page.places(row, body);
                let disc = Disc::around(&body.posed, places.centre(), Key::new(body.id, false));
                layers |= body.layer;
                list.try_push(Disc { radius: disc.radius + places.size().length() * 0.5, ..disc })
            });
        }
        page.try_each(
            mask,
            #[inline(always)]
            |_, body, position| {
                layers |= body.layer;
                list.try_push_inline(Disc::around(
                    &body.posed,
                    position,
                    Key::new(body.id, body.posed.form == Form::Circle),
                ))
            },
        )
    })?;
    Ok(layers)
}

//! A member of a crowd, as the steps that need its shape or its position read it from the store.

use crate::shape::{PlacedShape, Primitive};
use crate::store::Store;
use crate::{ColliderId, DVec2};

pub(super) struct Member {
    pub id: ColliderId,
    /// See `Store::index_in_pool`.
    pub index_in_pool: usize,
    pub primitive: Primitive,
    pub position: DVec2,
    /// Its bounding circle, relative to its position.
    pub centre_offset: DVec2,
    pub radius: f64,
}

impl Member {
    pub fn in_slot(store: &Store, slot: usize) -> Self {
        let (body, shape) = store.get(slot).expect("no member is removed during a call");
        Self {
            id: body.id,
            index_in_pool: store.index_in_pool(slot),
            primitive: body.posed.primitive,
            position: shape.position,
            centre_offset: body.posed.local_bounds.centre(),
            radius: body.posed.radius,
        }
    }

    #[inline]
    pub fn centre(&self) -> DVec2 {
        self.position + self.centre_offset
    }

    pub fn shape<'a>(&self, store: &'a Store) -> PlacedShape<'a> {
        store.get(self.id.slot()).expect("no member is removed during a call").1
    }
}

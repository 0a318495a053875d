//! A navigation's own copy of its solids. Comparing the copy with the world tells where the mesh is out of
//! date.
//!
//! A copy shares its shape with the collider, and edits of a shape copy only what they change. So one tile
//! that was set, or one hole that was dug, is found without looking at the rest.

use crate::DVec2;
use crate::geometry::{Aabb, Segment};
use crate::memory::{Fallible, TryGrow};
use crate::query;
use crate::shape::{Parts, PlacedShape, PosedShape};
use crate::store::{PAGE_SIZE, Store};

pub(super) struct Solid {
    slot: usize,
    posed: PosedShape,
    position: DVec2,
}

impl Solid {
    pub fn placed(&self) -> PlacedShape<'_> {
        self.posed.at(self.position)
    }

    pub fn bounds(&self) -> Aabb {
        self.placed().bounds()
    }

    /// Appends boxes that cover every difference between this solid and what is now in its slot.
    fn append_changes(&self, new: &PlacedShape, changes: &mut Vec<Aabb>) -> Fallible {
        let (old_basis, new_basis) = (&self.posed.basis, &new.posed.basis);
        if self.position != new.position
            || old_basis.pose != new_basis.pose
            || old_basis.skew != new_basis.skew
        {
            return changes.try_extend([self.bounds(), new.bounds()]);
        }
        let mut appended = Ok(());
        new.posed.shape.for_each_change(&self.posed.shape, &mut |local| {
            appended = appended.and(changes.try_push(new.transform().box_to_world(local)));
        });
        appended
    }
}

/// In the order of their slots.
#[derive(Default)]
pub(super) struct NavSolids(Vec<Solid>);

impl NavSolids {
    /// Copies the enabled colliders on the layers, sensors apart, and gives boxes that cover all that has
    /// changed. Their poses must have been refreshed. After an error the copy is empty.
    pub fn update(&mut self, store: &Store, layers: u32) -> Fallible<Vec<Aabb>> {
        let mut old_solids = std::mem::take(&mut self.0).into_iter().peekable();
        let mut solids = Vec::new();
        let mut changes = Vec::new();
        for slot in 0..store.pages.len() * PAGE_SIZE {
            let new =
                store.get_on_layers(slot, layers).filter(|(body, _)| !body.is_sensor).map(|(_, shape)| shape);
            match (old_solids.next_if(|old| old.slot == slot), &new) {
                (Some(old), Some(new)) => old.append_changes(new, &mut changes)?,
                (Some(old), None) => changes.try_push(old.bounds())?,
                (None, Some(new)) => changes.try_push(new.bounds())?,
                (None, None) => {}
            }
            if let Some(PlacedShape { posed, position }) = new {
                solids.try_push(Solid { slot, posed: posed.clone(), position })?;
            }
        }
        // A restore can take whole pages away.
        changes.try_extend(old_solids.map(|old| old.bounds()))?;
        self.0 = solids;
        Ok(changes)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Solid> {
        self.0.iter()
    }

    pub fn near(&self, bounds: Aabb) -> impl Iterator<Item = &Solid> {
        self.iter().filter(move |solid| solid.bounds().touches(&bounds))
    }

    pub fn bounds(&self) -> Aabb {
        self.iter().fold(Aabb::EMPTY, |bounds, solid| bounds.union(&solid.bounds()))
    }
}

/// Whether the point is outside every solid, and at least `distance` from it.
pub(super) fn is_clear<'a>(solids: impl IntoIterator<Item = &'a Solid>, point: DVec2, distance: f64) -> bool {
    let surroundings = Aabb::at(point).inflated(distance);
    !solids.into_iter().filter(|solid| solid.bounds().touches(&surroundings)).any(|solid| {
        query::contains_point(&solid.placed(), point, true)
            || solid.placed().any_near(&surroundings, &mut |part| {
                let mut edges = part.edges_near(&surroundings.inflated(part.radius));
                edges.any(|index| part.edge(index).closest_to(point).distance(point) < distance + part.radius)
            })
    })
}

/// Whether the segment touches any of the solids.
pub(super) fn is_blocked(solids: &[&Solid], segment: &Segment) -> bool {
    solids.iter().any(|solid| query::raycast(&solid.placed(), segment, 1.0, None).is_some())
}

//! The visibility polygon: all that can be seen from a point, the eye, within a radius and a cone.
//!
//! The method is an exact one-dimensional depth buffer, filled front to back with occlusion culling. `walls`
//! turns each part into the segments that face the eye, and `envelope` keeps the nearest of them in every
//! direction. Walls may cross, so obstacles may overlap. An obstacle or a block of tiles whose box is already
//! hidden is skipped whole, so the cost follows what is seen and not the size of the level. `polygon` then
//! clips the envelope to the radius.

mod envelope;
mod polygon;
mod view;
mod walls;

use std::cell::RefCell;

use super::general::point::{Location, locate};
use crate::DVec2;
use crate::geometry::tolerance::{EPSILON, MARGIN, SKIN};
use crate::geometry::{Aabb, Segment, normalize_or_zero};
use crate::memory::{Fallible, try_collect};
use crate::shape::{Part, PartKind, Parts, PlacedPart, PlacedShape};
use envelope::Envelope;
pub(crate) use view::View;
use walls::{for_each_polygon_wall, for_each_wall};

/// A shape that blocks the view.
pub(crate) struct Occluder<'a> {
    pub shape: PlacedShape<'a>,
    /// If given, only faces whose normals point to this side block, as for a ray.
    pub one_way: Option<DVec2>,
}

/// The polygon's vertices in order of angle. That of a cone starts with the eye. It is empty if the eye is
/// inside a solid.
pub(crate) fn visibility_polygon(view: &View, occluders: &[Occluder]) -> Fallible<Vec<DVec2>> {
    // Each key is a rough distance and then an index. A float that is not negative sorts as its bits do.
    let mut keys = try_collect(occluders.iter().zip(0_u64..).map(|(occluder, index)| {
        let distance_squared = occluder.shape.bounds().closest_to(view.eye).distance_squared(view.eye) as f32;
        u64::from(distance_squared.to_bits()) << 32 | index
    }))?;
    keys.sort_unstable();
    let nearest_first = keys.iter().map(|&key| &occluders[key as u32 as usize]);
    let Some(eye) = eye_outside_solids(view.eye, nearest_first.clone()) else { return Ok(Vec::new()) };
    let mut envelope = Envelope::new(view.with_eye(eye))?;
    for occluder in nearest_first {
        add_occluder(&mut envelope, occluder)?;
    }
    polygon::trace(&envelope)
}

fn add_occluder(envelope: &mut Envelope, Occluder { shape, one_way }: &Occluder) -> Fallible {
    if envelope.visible_distance(&shape.bounds()).is_none() {
        return Ok(());
    }
    // Most obstacles are one small polygon, whose edges are quicker to visit than to look up.
    let is_small_solid = |part: &&Part| part.kind.is_area() && part.is_small() && one_way.is_none();
    if let Some(part) = shape.posed.shape.only_part().filter(is_small_solid) {
        let eye = envelope.view().eye;
        return for_each_polygon_wall(part, &shape.transform(), 0..part.len(), eye, &mut |wall| {
            envelope.insert(wall)
        });
    }
    if let Some(part) = &shape.only_part() {
        return add_part(envelope, part, *one_way);
    }
    let envelope = RefCell::new(envelope);
    let mut outcome = Ok(());
    shape.best_first(
        &|bounds| envelope.borrow().visible_distance(bounds).unwrap_or(f64::INFINITY),
        &mut |part| {
            outcome = outcome.and_then(|()| add_part(&mut envelope.borrow_mut(), part, *one_way));
            f64::INFINITY
        },
    );
    outcome
}

fn add_part(envelope: &mut Envelope, part: &PlacedPart, one_way: Option<DVec2>) -> Fallible {
    let &View { eye, radius, .. } = envelope.view();
    let Some(side) = one_way else {
        return for_each_wall(part, eye, radius, None, &mut |wall| envelope.insert(wall));
    };
    if !part.kind.is_line() && locate(part, eye) != Location::Outside {
        return Ok(());
    }
    // A wall runs counter-clockwise round the eye, so its `normal` points away from the eye.
    let blocks = |wall: &Segment| -wall.normal().dot(side) > EPSILON;
    if part.is_convex() {
        return for_each_wall(part, eye, radius, one_way, &mut |wall| {
            if blocks(&wall) { envelope.insert(wall) } else { Ok(()) }
        });
    }
    // A ray passes a whole one-way part if the first face that it meets lets it through. So the faces of a
    // concave part count only where the part's own other faces do not hide them.
    let mut own = Envelope::new(*envelope.view())?;
    for_each_wall(part, eye, radius, None, &mut |wall| own.insert(wall))?;
    envelope.insert_visible_walls(&own, blocks)
}

/// The eye, moved by `MARGIN` off the surface of any solid that it lies on, so that a torch on a wall lights
/// the room. `None` if it is inside a solid.
fn eye_outside_solids<'a>(
    eye: DVec2,
    nearest_first: impl Iterator<Item = &'a Occluder<'a>> + Clone,
) -> Option<DVec2> {
    let near = Aabb::at(eye).inflated(2.0 * MARGIN);
    let solids = || {
        nearest_first
            .clone()
            .take_while(|occluder| occluder.shape.bounds().gap(&near) <= MARGIN)
            .filter(|occluder| occluder.one_way.is_none())
    };
    // The two faces of a seam cancel out.
    let mut outwards = DVec2::ZERO;
    for solid in solids() {
        solid.shape.for_each_near(&near, &mut |part| outwards += sum_of_normals_at(part, eye));
    }
    let eye = if outwards.length() > SKIN { eye + outwards.normalize() * MARGIN } else { eye };
    let contains_eye = |part: &PlacedPart| !part.kind.is_line() && locate(part, eye) != Location::Outside;
    (!solids().any(|solid| solid.shape.any_near(&near, &mut |part| contains_eye(part)))).then_some(eye)
}

/// The sum of the outward normals of the part's faces that pass within `SKIN` of the point.
fn sum_of_normals_at(part: &PlacedPart, point: DVec2) -> DVec2 {
    match part.kind {
        PartKind::Area => {
            let edges = part.edges_near(&Aabb::at(point).inflated(MARGIN)).map(|index| part.edge(index));
            edges
                .filter(|edge| edge.closest_to(point).distance(point) <= SKIN)
                .map(|edge| edge.normal())
                .sum()
        }
        PartKind::Round => {
            let offset = point - part.edge(0).closest_to(point);
            if (offset.length() - part.radius).abs() <= SKIN {
                normalize_or_zero(offset)
            } else {
                DVec2::ZERO
            }
        }
        PartKind::Line => DVec2::ZERO,
    }
}

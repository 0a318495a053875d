//! Where a ray first reaches a whole shape. Unlike a moving shape, it stops at a mere touch.

use super::closed::circle::Circle;
use super::dispatch;
use super::general::point::{Location, locate};
use super::general::ray::Reached;
use super::impact::Impact;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Segment, SweptAabb, opposing_normal};
use crate::shape::{Parts, PlacedPart, PlacedShape, Primitive};

#[derive(Clone, Copy)]
pub(crate) struct RayHit {
    pub impact: Impact,
    /// Whether other faces may meet there, so that this one is buried.
    pub is_at_corner: bool,
}

/// The first hit, which may be left out if it is after `max_time`. With `one_way`, only the faces whose normals
/// lean that way stop the ray, and only if it does not start inside their part.
#[inline]
pub(crate) fn raycast(
    shape: &PlacedShape,
    ray: &Segment,
    max_time: f64,
    one_way: Option<DVec2>,
) -> Option<RayHit> {
    if let Some(part) =
        shape.posed.shape.only_part().filter(|_| shape.primitive() == Primitive::Circle && one_way.is_none())
    {
        match (Circle { centre: shape.transform().to_world(part.centre), radius: shape.posed.radius })
            .reach(ray)
        {
            Some(None) => return None,
            Some(Some(Reached::Face(impact))) => return Some(RayHit { impact, is_at_corner: false }),
            _ => {}
        }
    }
    first_among_parts(shape, ray, max_time, one_way)
}

pub(crate) fn first_among_parts<'a>(
    parts: &dyn Parts<'a>,
    ray: &Segment,
    max_time: f64,
    one_way: Option<DVec2>,
) -> Option<RayHit> {
    let (motion, mut first) = (ray.direction(), None::<RayHit>);
    parts.along(&SweptAabb::new(ray.a, motion, DVec2::ZERO), max_time, &mut |part: &PlacedPart| {
        if let Some(mut found) = dispatch::reach(part, ray).and_then(|reached| hit(reached, ray, one_way))
            // One that runs down the side of a one-way part meets no face of it.
            && (one_way.is_none() || locate(part, found.impact.point + found.impact.normal * MARGIN) == Location::Outside)
        {
            found.impact.part = part.index;
            let best = first.get_or_insert(found);
            let is_tied = best.impact.time == found.impact.time;
            let lowest = best.impact.part.min(part.index);
            if found.impact.comes_before(&best.impact, motion) {
                *best = found;
            }
            if is_tied {
                best.impact.part = lowest;
            }
        }
        first.as_ref().map_or(max_time, |first| first.impact.time)
    });
    first
}

fn hit(reached: Reached, ray: &Segment, one_way: Option<DVec2>) -> Option<RayHit> {
    let (impact, is_at_corner) = match reached {
        Reached::Inside if one_way.is_some() => return None,
        Reached::Inside => (Impact::new(0.0, ray.a, opposing_normal(ray.direction())), false),
        Reached::Face(impact) => (impact, false),
        Reached::Corner(impact) => (impact, true),
    };
    let blocks = |way: DVec2| impact.is_on_side(way) && impact.normal.dot(ray.direction()) < 0.0;
    one_way.is_none_or(blocks).then_some(RayHit { impact, is_at_corner })
}

//! Raycasts against whole shapes: the earliest hit among the parts that lie along the ray. Unlike a moving
//! shape, a ray stops where it only touches.

use super::closed_form::Verdict;
use super::closed_form::circle::Circle;
use super::dispatch;
use super::general::point::{Location, locate};
use super::general::ray::PartRayHit;
use super::impact::Impact;
use crate::DVec2;
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Segment, SweptAabb, opposing_normal};
use crate::shape::{Parts, PlacedPart, PlacedShape, Primitive};

#[derive(Clone, Copy)]
pub(crate) struct RayHit {
    pub impact: Impact,
    /// Whether the hit is at the end of a face. That face may be in a seam: see `seam::exposed_normal`.
    pub is_at_corner: bool,
}

/// The first hit. A hit after `max_time` may be left out.
///
/// With `one_way`, only faces whose normals point to that side stop the ray, and a part that contains the
/// start of the ray is ignored.
#[inline(always)]
pub(crate) fn raycast(
    shape: &PlacedShape,
    ray: &Segment,
    max_time: f64,
    one_way: Option<DVec2>,
) -> Option<RayHit> {
    // A lone circle is common enough to skip placing its part.
    if shape.primitive() == Primitive::Circle && one_way.is_none() {
        match Circle::of_shape(shape).raycast(ray) {
            Verdict::Miss => return None,
            Verdict::Hit(hit) => return to_ray_hit(hit, ray, None),
            Verdict::Undecided => {}
        }
    }
    raycast_parts(shape, ray, max_time, one_way)
}

/// As `raycast`, for any set of parts. Where several parts are hit at once, the hit names the lowest index.
pub(crate) fn raycast_parts<'a>(
    parts: &dyn Parts<'a>,
    ray: &Segment,
    max_time: f64,
    one_way: Option<DVec2>,
) -> Option<RayHit> {
    let motion = ray.direction();
    let mut first = None::<RayHit>;
    parts.along(&SweptAabb::new(ray.a, motion, DVec2::ZERO), max_time, &mut |part: &PlacedPart| {
        if let Some(mut hit) = dispatch::raycast(part, ray).and_then(|hit| to_ray_hit(hit, ray, one_way))
            // A ray that runs along the side of a one-way part does not hit its blocking face.
            && (one_way.is_none() || is_exposed(part, &hit.impact))
        {
            hit.impact.part = part.index;
            let best = first.get_or_insert(hit);
            let is_tied = best.impact.time == hit.impact.time;
            let lowest_index = best.impact.part.min(part.index);
            if hit.impact.comes_before(&best.impact, motion) {
                *best = hit;
            }
            if is_tied {
                best.impact.part = lowest_index;
            }
        }
        first.as_ref().map_or(max_time, |first| first.impact.time)
    });
    first
}

/// Whether the impact's normal leads out of the part.
fn is_exposed(part: &PlacedPart, impact: &Impact) -> bool {
    locate(part, impact.point + impact.normal * MARGIN) == Location::Outside
}

/// `None` if a one-way part lets the ray through.
#[inline(always)]
fn to_ray_hit(hit: PartRayHit, ray: &Segment, one_way: Option<DVec2>) -> Option<RayHit> {
    let (impact, is_at_corner) = match hit {
        PartRayHit::StartsInside if one_way.is_some() => return None,
        PartRayHit::StartsInside => (Impact::new(0.0, ray.a, opposing_normal(ray.direction())), false),
        PartRayHit::Face(impact) => (impact, false),
        PartRayHit::Corner(impact) => (impact, true),
    };
    let blocks = |side: DVec2| impact.is_on_side(side) && impact.normal.dot(ray.direction()) < 0.0;
    one_way.is_none_or(blocks).then_some(RayHit { impact, is_at_corner })
}

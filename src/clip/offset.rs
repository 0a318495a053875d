//! Turns the parts of shapes into rings, and offsets rings outwards with round joins.
//!
//! An offset is the raw offset curve of Chen and McMains: each edge is moved outwards, a convex corner gets
//! an arc, and a reflex corner is joined through its own vertex. The non-zero fill of that curve is the
//! offset.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::boolean::{FillRule, check_finite, fill};
use super::budget::MAX_SEGMENTS;
use super::ring::{Polygon, Ring};
use crate::geometry::{Aabb, Segment, Side, side};
use crate::limits::check_size;
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::shape::{PartKind, Parts, PlacedPart, cos_sin};
use crate::{Cause, DVec2, Error, Shape};

/// Bounds the number of points of a huge circle, whatever the tolerance.
const MIN_ARC_STEP: f64 = TAU / 200_000.0;

/// How a curve becomes a polygon. The number is the most by which the two may differ, in pixels.
#[derive(Clone, Copy)]
pub(crate) enum Curves {
    /// The polygon's points lie on the curve.
    Inscribed(f64),
    /// The polygon's edges touch the curve from outside.
    Circumscribed(f64),
}

/// Everything within `distance` of valid polygons, given as their rings. The result covers the true offset,
/// and exceeds it by at most `tolerance`.
pub fn offset(rings: &[Ring], distance: f64, tolerance: f64) -> Result<Vec<Polygon>, Error> {
    check_finite(rings)?;
    check_size(distance)?;
    check_size(tolerance)?;
    let mut curves = Vec::new();
    for ring in rings {
        curves.try_push(offset_curve(
            try_collect(ring.iter().copied())?,
            distance,
            Curves::Circumscribed(tolerance),
        )?)?;
    }
    fill(&curves, FillRule::NonZero)
}

/// The area of a shape as polygons in its own space. Curves get inscribed polygons within `tolerance`.
pub fn shape_polygons(shape: &Shape, tolerance: f64) -> Result<Vec<Polygon>, Error> {
    check_size(tolerance)?;
    let mut rings = Vec::new();
    append_rings_near(&shape.local_parts(), &shape.bounds(), 0.0, Curves::Inscribed(tolerance), &mut rings)?;
    fill(&rings, FillRule::NonZero)
}

/// Calls [`append_rings`] for each part that may touch `bounds`.
pub(crate) fn append_rings_near<'a>(
    parts: &dyn Parts<'a>,
    bounds: &Aabb,
    distance: f64,
    curves: Curves,
    rings: &mut Vec<Ring>,
) -> Result<(), Error> {
    let mut result = Ok(());
    let mut points = 0;
    parts.any_near(bounds, &mut |part| {
        let first = rings.len();
        result = append_rings(part, distance, curves, rings).map_err(Error::from);
        points += rings[first..].iter().map(Vec::len).sum::<usize>();
        if points > MAX_SEGMENTS {
            result = Err(Cause::TooIntricateToCut.into());
        }
        result.is_err()
    });
    result
}

/// Appends rings whose non-zero fill is everything within `distance` of the part. They may cross themselves,
/// but never wind negatively, so the rings of several parts fill the union. A polyline gives none at distance
/// 0.
pub(crate) fn append_rings(
    part: &PlacedPart,
    distance: f64,
    curves: Curves,
    rings: &mut Vec<Ring>,
) -> Fallible {
    let distance = distance + part.radius;
    for range in part.rings() {
        let mut points = Ring::new();
        points.try_grow(range.len())?;
        match part.kind {
            // Tiles share the coordinates of their bounds exactly, which their corners need not do.
            PartKind::Area if part.is_box => points.extend(part.bounds.corners()),
            PartKind::Area => {
                points.extend(range.map(|vertex| part.point(vertex)));
                if part.transform.basis.is_mirrored() {
                    points.reverse();
                }
            }
            PartKind::Line | PartKind::Round if distance == 0.0 => continue,
            // A chain is a ring that runs there and back.
            PartKind::Line | PartKind::Round => {
                points.try_extend(range.clone().chain(range.rev()).map(|vertex| part.point(vertex)))?;
            }
        }
        rings.try_push(offset_curve(points, distance, curves)?)?;
    }
    Ok(())
}

fn offset_curve(mut ring: Ring, distance: f64, curves: Curves) -> Fallible<Ring> {
    if distance == 0.0 {
        return Ok(ring);
    }
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let mut curve = Ring::new();
    if let [centre] = ring[..] {
        // Four quarters put the top, bottom and sides of a circle exactly where they belong.
        for normal in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            append_arc(&mut curve, centre, normal * distance, FRAC_PI_2, curves)?;
        }
        return Ok(curve);
    }
    for (index, &corner) in ring.iter().enumerate() {
        let previous = ring[(index + ring.len() - 1) % ring.len()];
        let next = ring[(index + 1) % ring.len()];
        let before = Segment::new(previous, corner).normal() * distance;
        let after = Segment::new(corner, next).normal() * distance;
        let angle = match side(previous, corner, next) {
            Side::Right => {
                curve.try_extend([corner + before, corner, corner + after])?;
                continue;
            }
            Side::Left => libm::atan2(before.perp_dot(after).abs(), before.dot(after)),
            Side::On if before.dot(after) < 0.0 => PI,
            Side::On => continue,
        };
        append_arc(&mut curve, corner, before, angle, curves)?;
        if let Curves::Inscribed(_) = curves {
            curve.try_push(corner + after)?;
        }
    }
    Ok(curve)
}

/// Appends the points of a counter-clockwise arc that starts at `centre + radial`, without the one at its
/// end.
pub(crate) fn append_arc(
    curve: &mut Ring,
    centre: DVec2,
    radial: DVec2,
    angle: f64,
    curves: Curves,
) -> Fallible {
    let (Curves::Inscribed(tolerance) | Curves::Circumscribed(tolerance)) = curves;
    let max_step =
        (2.0 * libm::atan((2.0 * tolerance / radial.length()).sqrt())).clamp(MIN_ARC_STEP, FRAC_PI_2);
    let steps = ((angle / max_step).ceil() as u32).max(1);
    let step = angle / f64::from(steps);
    let first = match curves {
        Curves::Inscribed(_) => radial,
        Curves::Circumscribed(_) => {
            let half_step = cos_sin(step * 0.5);
            radial + radial.perp() * (half_step.y / half_step.x)
        }
    };
    curve.try_extend((0..steps).map(|index| centre + cos_sin(step * f64::from(index)).rotate(first)))
}

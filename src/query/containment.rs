//! Whether one whole shape lies within another, which may be the union of many parts.
//!
//! The method samples the arrangement of the two outlines. Any region of the inner shape that sticks out is
//! bounded by pieces of those outlines. So each curve is split wherever another curve meets it, and one point
//! just beside each piece is tested, which decides for the whole piece.

use std::f64::consts::TAU;

use super::curves::{Curve, any_curve};
use super::general::nearest::nearest_edge;
use super::overlap::contains_point;
use crate::DVec2;
use crate::geometry::tolerance::{MARGIN, max_seam_gap};
use crate::geometry::{Aabb, try_sort_by};
use crate::memory::{Fallible, TryGrow};
use crate::shape::{Parts, PlacedShape, cos_sin};

/// How far along a piece its sample point is. The exact middle is where a curve is most likely to be tangent.
const SAMPLE_FRACTION: f64 = 0.382;

/// Which outline a curve belongs to.
#[derive(Clone, Copy, PartialEq)]
enum CurveSource {
    InnerSolid,
    InnerPolyline,
    OuterSolid,
    OuterPolyline,
}

struct ContainmentTest<'a> {
    inner: &'a PlacedShape<'a>,
    outer: &'a PlacedShape<'a>,
    /// The bounds of the inner shape. Nothing outside them matters.
    window: Aabb,
    /// The widest gap or overhang that rounding can explain.
    tolerance: f64,
}

/// Gaps and overhangs that rounding can explain do not count. False if `inner` has no parts.
pub(crate) fn encloses(outer: &PlacedShape, inner: &PlacedShape) -> Fallible<bool> {
    let window = inner.bounds().inflated(MARGIN);
    let test = ContainmentTest { inner, outer, window, tolerance: max_seam_gap(window.magnitude()) };
    let mut splits = Vec::new();
    let mut sticks_out = Ok(false);
    let mut inner_has_parts = false;
    test.any_curve(&window, &mut |curve, source| {
        inner_has_parts |= matches!(source, CurveSource::InnerSolid | CurveSource::InnerPolyline);
        sticks_out = test.sticks_out_beside(curve, source, &mut splits);
        sticks_out.unwrap_or(true)
    });
    Ok(!sticks_out? && inner_has_parts)
}

impl ContainmentTest<'_> {
    /// Whether any curve of either shape near the box passes the test.
    fn any_curve(&self, near: &Aabb, test: &mut dyn FnMut(&Curve, CurveSource) -> bool) -> bool {
        let shapes = [
            (self.inner, CurveSource::InnerSolid, CurveSource::InnerPolyline),
            (self.outer, CurveSource::OuterSolid, CurveSource::OuterPolyline),
        ];
        shapes.into_iter().any(|(shape, solid, polyline)| {
            shape.any_near(near, &mut |part| {
                let source = if part.kind.is_line() { polyline } else { solid };
                any_curve(part, near, &mut |curve| test(curve, source))
            })
        })
    }

    /// Whether the sample of any piece of the curve is in the inner shape and not in the outer. `splits` is
    /// scratch space.
    fn sticks_out_beside(&self, curve: &Curve, source: CurveSource, splits: &mut Vec<f64>) -> Fallible<bool> {
        // Samples lie just inside the inner shape, or just outside the outer shape.
        let outwards = match source {
            CurveSource::InnerSolid => -2.0 * self.tolerance,
            CurveSource::InnerPolyline => 0.0,
            CurveSource::OuterSolid => 2.0 * self.tolerance,
            CurveSource::OuterPolyline => return Ok(false),
        };
        self.split(curve, splits)?;
        let Curve { edge, radius } = curve;
        let length = if curve.is_circle() { TAU * radius } else { edge.direction().length() };
        Ok(splits.windows(2).any(|piece| {
            let (start, end) = (piece[0], piece[1]);
            let fraction = start + (end - start) * SAMPLE_FRACTION;
            let sample = if curve.is_circle() {
                edge.a - cos_sin(TAU * fraction) * (radius + outwards)
            } else {
                edge.at(fraction) + edge.normal() * outwards
            };
            // Next to a sharp corner, the sample of a tiny piece would land beyond the corner's other edge.
            (end - start) * length > 1000.0 * self.tolerance
                && (source != CurveSource::OuterSolid || contains_point(self.inner, sample, false))
                && !self.is_in_outer(sample)
        }))
    }

    /// Lists the fractions at which other curves meet this one, in order, with 0 first and 1 last.
    fn split(&self, curve: &Curve, splits: &mut Vec<f64>) -> Fallible {
        splits.clear();
        let mut outcome = splits.try_extend([0.0, 1.0]);
        let mut split_at = |point: DVec2| {
            if let fraction @ 0.0..1.0 = curve.fraction_at(point) {
                outcome = outcome.and(splits.try_push(fraction));
            }
        };
        let bounds = curve.edge.bounds().inflated(curve.radius + MARGIN).intersection(&self.window);
        self.any_curve(&bounds, &mut |other, _| {
            curve.for_each_crossing(other, &mut split_at);
            // Rounding may hide where an edge ends on the curve, and a needless split does no harm.
            split_at(other.edge.a);
            split_at(other.edge.b);
            false
        });
        outcome?;
        try_sort_by(splits, f64::total_cmp)
    }

    fn is_in_outer(&self, point: DVec2) -> bool {
        contains_point(self.outer, point, true)
            || self.outer.any_near(&Aabb::at(point).inflated(MARGIN), &mut |part| {
                nearest_edge(point, part, part.radius + self.tolerance).is_some()
            })
    }
}

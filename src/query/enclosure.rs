//! Whether one whole shape lies within another, which may be the union of many parts.
//!
//! Whatever sticks out is bounded by pieces of the two outlines. So each curve of either is cut wherever
//! another meets it, and one point beside each piece speaks for all of that piece.

use std::f64::consts::TAU;

use super::general::nearest::nearest_edge;
use super::hit::holds_point;
use crate::DVec2;
use crate::geometry::tolerance::{SLACK, crack};
use crate::geometry::{Aabb, Segment, circle_crossings, sorted_indices};
use crate::memory::{Fallible, Grow, unless_stopped};
use crate::shape::{Kind, Parts, Placed, turn_of};

/// How far along a piece it is probed. Its very middle is where a curve is likely to touch it.
const PROBED_AT: f64 = 0.382;

#[derive(Clone, Copy)]
enum Curve {
    /// With the inside on its left.
    Face(Segment),
    Line(Segment),
    /// All of the circle at a capsule's end, since the half that is buried does no harm.
    Circle(DVec2, f64),
}

/// Gaps and overhangs that rounding can explain do not count. False if `inner` has no parts.
pub(crate) fn encloses(outer: &Placed, inner: &Placed) -> Fallible<bool> {
    let window = inner.bounds().grown(SLACK);
    let margin = crack(window.magnitude());
    let (mut cuts, mut outcome, mut has_parts) = (Vec::new(), Ok(()), false);
    let mut sticks_out = |curve: Curve, is_inner: bool| {
        has_parts |= is_inner;
        let beside = match curve {
            Curve::Line(_) if !is_inner => return false,
            Curve::Line(_) => 0.0,
            _ if is_inner => -2.0 * margin,
            _ => 2.0 * margin,
        };
        let is_outside = |fraction: f64| {
            let point = curve.beside(fraction, beside);
            (is_inner || holds_point(inner, point, false)) && !is_within(outer, point, margin)
        };
        let found = curve.any_piece([outer, inner], &window, margin, &mut cuts, &is_outside);
        outcome = found.map(|_| ());
        found.unwrap_or(true)
    };
    let is_out = any_curve(inner, &window, &mut |curve| sticks_out(curve, true))
        || any_curve(outer, &window, &mut |curve| sticks_out(curve, false));
    outcome.map(|()| has_parts && !is_out)
}

fn is_within(shape: &Placed, point: DVec2, margin: f64) -> bool {
    holds_point(shape, point, true)
        || shape.any_near(&Aabb::at(point).grown(SLACK), &mut |part| {
            nearest_edge(point, part, part.radius + margin).is_some()
        })
}

/// Stops, with true, at the first curve near the box that passes the test.
fn any_curve(shape: &Placed, near: &Aabb, test: &mut dyn FnMut(Curve) -> bool) -> bool {
    shape.any_near(near, &mut |part| {
        if part.kind != Kind::Round {
            return part.edges_near(near).any(|index| {
                let edge = part.edge(index);
                !edge.is_point()
                    && edge.bounds().touches(near)
                    && test(if part.kind == Kind::Area { Curve::Face(edge) } else { Curve::Line(edge) })
            });
        }
        [part.edge(0), part.edge(0).reversed()].iter().take(part.len()).any(|spine| {
            test(Curve::Circle(spine.a, part.radius))
                || (!spine.is_point() && test(Curve::Face(spine.moved(spine.normal() * part.radius))))
        })
    })
}

impl Curve {
    /// The point so far along it, and so far outwards.
    fn beside(&self, fraction: f64, outwards: f64) -> DVec2 {
        match *self {
            Self::Face(edge) | Self::Line(edge) => edge.at(fraction) + edge.normal() * outwards,
            Self::Circle(centre, radius) => centre - turn_of(TAU * fraction) * (radius + outwards),
        }
    }

    fn fraction_at(&self, point: DVec2) -> f64 {
        match *self {
            Self::Face(edge) | Self::Line(edge) => {
                (point - edge.a).dot(edge.direction()) / edge.direction().length_squared()
            }
            Self::Circle(centre, _) => libm::atan2(point.y - centre.y, point.x - centre.x) / TAU + 0.5,
        }
    }

    /// Where the other meets it, and perhaps more: a needless cut does no harm.
    fn cuts_by(&self, other: &Self) -> Option<[DVec2; 3]> {
        match (*self, *other) {
            (Self::Circle(a, a_radius), Self::Circle(b, b_radius)) => {
                circle_crossings(a, a_radius, b, b_radius).map(|[first, second]| [first, second, second])
            }
            (Self::Circle(centre, radius), Self::Face(edge) | Self::Line(edge))
            | (Self::Face(edge) | Self::Line(edge), Self::Circle(centre, radius)) => edge
                .circle_fractions(centre, radius)
                .map(|[entry, exit]| [edge.at(entry), edge.at(exit), edge.a]),
            (Self::Face(own) | Self::Line(own), Self::Face(edge) | Self::Line(edge)) => {
                Some([own.at(own.fraction_to(&edge)), edge.a, edge.b])
            }
        }
    }

    /// Cuts it by the shapes' curves within the window, and tests a fraction in each piece.
    fn any_piece(
        &self,
        shapes: [&Placed; 2],
        window: &Aabb,
        shortest: f64,
        cuts: &mut Vec<f64>,
        test: &dyn Fn(f64) -> bool,
    ) -> Fallible<bool> {
        let (bounds, length) = match *self {
            Self::Face(edge) | Self::Line(edge) => (edge.bounds(), edge.direction().length()),
            Self::Circle(centre, radius) => (Aabb::at(centre).grown(radius), TAU * radius),
        };
        cuts.clear();
        cuts.try_push(1.0)?;
        for shape in shapes {
            unless_stopped(any_curve(shape, &bounds.grown(SLACK).intersection(window), &mut |other| {
                self.cuts_by(&other).as_ref().is_some_and(|points| {
                    points.iter().any(|&point| {
                        let fraction = self.fraction_at(point);
                        fraction > 0.0 && fraction < 1.0 && cuts.try_push(fraction).is_err()
                    })
                })
            }))?;
        }
        let mut end = 0.0;
        Ok(sorted_indices(cuts.len(), &|a, b| cuts[a].total_cmp(&cuts[b]))?.iter().any(|&index| {
            let start = std::mem::replace(&mut end, cuts[index as usize]);
            // Next to a sharp corner, a probe beside a tiny piece would land beyond the other face.
            (end - start) * length > 1000.0 * shortest && test(start + (end - start) * PROBED_AT)
        }))
    }
}

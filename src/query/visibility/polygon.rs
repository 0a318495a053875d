//! Traces a finished envelope as a polygon: each wall is clipped to the view's circle, arcs of that circle
//! fill the directions between the walls, and collinear vertices are dropped.

use super::envelope::{Envelope, VisibleSpan, Wall};
use super::view::{View, direction_at, pseudo_angle, to_radians};
use super::walls::arc_points;
use crate::DVec2;
use crate::geometry::fast_max;
use crate::geometry::tolerance::{MARGIN, max_seam_gap};
use crate::memory::{Fallible, TryGrow};

/// A span that ends within this pseudo-angle of the end of its wall ends at that corner, but for rounding.
const CORNER_TOLERANCE: f64 = 1e-11;

/// If the view is a cone, the first vertex is the eye.
pub(super) fn trace(envelope: &Envelope) -> Fallible<Vec<DVec2>> {
    let view = envelope.view();
    let tolerance = max_seam_gap(view.bounds().magnitude());
    let mut polygon = PolygonBuilder { view, tolerance, points: Vec::new(), fixed_count: 1 };
    polygon.points.try_grow(envelope.span_count())?;
    if view.is_cone() {
        polygon.points.try_push(view.eye)?;
        polygon.fixed_count = 2;
    }
    // The directions since the last wall in which nothing is within the radius.
    let mut open_range: Option<(f64, f64)> = None;
    for span in envelope.visible_spans() {
        let open_from = open_range.map_or(span.from, |(from, _)| from);
        open_range = match clip_to_radius(&span, view) {
            None => Some((open_from, span.to)),
            Some((wall, from, to)) => {
                if open_range.is_some() || from > span.from {
                    polygon.add_arc(open_from, from)?;
                }
                for angle in [from, to] {
                    polygon.add_wall_point(wall, angle)?;
                }
                (to < span.to).then_some((to, span.to))
            }
        };
    }
    if let Some((from, to)) = open_range {
        polygon.add_arc(from, to)?;
    }
    Ok(polygon.finish())
}

/// The span's wall, and the range of the span in which that wall is within the radius.
fn clip_to_radius<'a>(span: &VisibleSpan<'a>, view: &View) -> Option<(&'a Wall, f64, f64)> {
    let wall = span.wall?;
    let is_near = |end: DVec2| end.distance_squared(view.eye) <= view.radius * view.radius;
    if is_near(wall.segment.a) && is_near(wall.segment.b) {
        return Some((wall, span.from, span.to));
    }
    let is_in_range = |angle: f64| {
        let direction = direction_at(angle);
        wall.line.dot(direction) * view.radius >= direction.length()
    };
    let (starts_in_range, ends_in_range) = (is_in_range(span.from), is_in_range(span.to));
    if starts_in_range && ends_in_range {
        return Some((wall, span.from, span.to));
    }
    // The wall's line meets the circle on both sides of its nearest point to the eye.
    let nearest = wall.line / wall.line.length_squared();
    let half_chord_squared = view.radius * view.radius - nearest.length_squared();
    if half_chord_squared <= 0.0 {
        return None;
    }
    let half_chord = wall.line.normalize().perp() * half_chord_squared.sqrt();
    let from = if starts_in_range { span.from } else { pseudo_angle(nearest - half_chord) };
    let to = if ends_in_range { span.to } else { pseudo_angle(nearest + half_chord) };
    (span.from <= from && from < to && to <= span.to).then_some((wall, from, to))
}

struct PolygonBuilder<'a> {
    view: &'a View,
    /// Points that are this near to each other, or to a line, differ only by rounding.
    tolerance: f64,
    points: Vec<DVec2>,
    /// The number of points at the start that are never dropped.
    fixed_count: usize,
}

impl PolygonBuilder<'_> {
    /// A corner of an obstacle keeps its exact coordinates.
    fn add_wall_point(&mut self, wall: &Wall, angle: f64) -> Fallible {
        let is_at = |end: f64| (angle - end).abs() <= CORNER_TOLERANCE;
        self.add(if is_at(wall.angles[0]) {
            wall.segment.a
        } else if is_at(wall.angles[1]) {
            wall.segment.b
        } else {
            let direction = direction_at(angle);
            let point = self.view.point_to_world(direction / wall.line.dot(direction));
            // The clamp bounds the error on a wall seen edge-on, and puts the point exactly on an
            // axis-aligned one.
            wall.segment.bounds().closest_to(point)
        })
    }

    fn add_arc(&mut self, from: f64, to: f64) -> Fallible {
        let view = self.view;
        let start = direction_at(from).normalize() * view.radius;
        self.add(view.point_to_world(start))?;
        arc_points(start, to_radians(to) - to_radians(from), view.radius)
            .try_for_each(|point| self.add(view.point_to_world(point)))
    }

    fn add(&mut self, point: DVec2) -> Fallible {
        if self
            .points
            .last()
            .is_some_and(|last| last.distance_squared(point) <= self.tolerance * self.tolerance)
        {
            return Ok(());
        }
        while self.points.len() > self.fixed_count
            && let [.., before, last] = self.points[..]
            && are_collinear(before, last, point, self.tolerance)
        {
            self.points.pop();
        }
        self.points.try_push(point)
    }

    /// A full turn ends where it started, so the vertices there may be redundant too.
    fn finish(self) -> Vec<DVec2> {
        let mut points = self.points;
        if !self.view.is_cone() {
            while let [first, .., before, last] = points[..]
                && are_collinear(before, last, first, self.tolerance)
            {
                points.pop();
            }
            if let [first, second, .., last] = points[..]
                && are_collinear(last, first, second, self.tolerance)
            {
                points.remove(0);
            }
        }
        if is_sliver(&points, self.view) {
            points.clear();
        }
        points
    }
}

/// Whether `middle` is within `tolerance` of the line through the other two points.
#[inline]
fn are_collinear(before: DVec2, middle: DVec2, after: DVec2, tolerance: f64) -> bool {
    let cross = (middle - before).perp_dot(after - before);
    cross * cross <= tolerance * tolerance * after.distance_squared(before)
}

/// Whether the polygon is next to nothing, as that of an eye on a wall is if its cone points into the wall.
fn is_sliver(points: &[DVec2], &View { eye, radius, .. }: &View) -> bool {
    // A sliver has at most the area of a strip of this width that reaches as far as the polygon does.
    const WIDTH: f64 = 5.0 * MARGIN;
    let Some(&last) = points.last() else { return true };
    let mut previous = last - eye;
    let (mut double_area, mut reach_squared) = (0.0, 0.0);
    for &point in points {
        let offset = point - eye;
        double_area += previous.perp_dot(offset);
        if double_area > 2.0 * WIDTH * radius {
            return false;
        }
        reach_squared = fast_max(offset.length_squared(), reach_squared);
        previous = offset;
    }
    double_area <= 2.0 * WIDTH * reach_squared.sqrt()
}

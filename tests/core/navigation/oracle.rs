//! Shortest routes by brute force: A* on the full visibility graph of points placed round every vertex.

use std::f64::consts::{PI, TAU};

use geo::{Contains, Geometry, LinesIter, Point};
use hitpoly::DVec2;

/// So many points stand for the circle round a vertex. They lengthen a route by under 0.6%.
const POINTS_PER_VERTEX: u32 = 24;

/// The solids of a scene, as `geo` geometries with a radius round each.
#[derive(Default)]
pub struct Solids {
    areas: Vec<Geometry>,
    edges: Vec<([DVec2; 2], f64)>,
}

fn distance_to_segment(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let fraction = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a.lerp(b, fraction.clamp(0.0, 1.0)))
}

fn distance_between(first @ [a, b]: [DVec2; 2], second @ [c, d]: [DVec2; 2]) -> f64 {
    let straddles =
        |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    if straddles(first, second) && straddles(second, first) {
        return 0.0;
    }
    let distances = [(a, second), (b, second), (c, first), (d, first)];
    distances
        .into_iter()
        .map(|(point, segment)| distance_to_segment(point, segment))
        .fold(f64::INFINITY, f64::min)
}

impl Solids {
    pub fn extend(&mut self, parts: Vec<(Geometry, f64)>) {
        for (geometry, radius) in parts {
            let ends = |line: geo::Line| ([line.start, line.end].map(|end| DVec2::new(end.x, end.y)), radius);
            match &geometry {
                Geometry::Point(point) => self.edges.push(ends(geo::Line::new(*point, *point))),
                Geometry::LineString(line) => self.edges.extend(line.lines_iter().map(ends)),
                Geometry::Polygon(polygon) => {
                    self.edges.extend(polygon.lines_iter().map(ends));
                    self.areas.push(geometry);
                }
                _ => unreachable!(),
            }
        }
    }

    /// The distance from a point to the nearest solid, or 0 inside one.
    pub fn clearance(&self, point: DVec2) -> f64 {
        if self.areas.iter().any(|area| area.contains(&Point::from(point.to_array()))) {
            return 0.0;
        }
        let distances = self.edges.iter().map(|&(edge, radius)| distance_to_segment(point, edge) - radius);
        distances.fold(f64::INFINITY, f64::min).max(0.0)
    }

    /// Whether a segment that starts outside the solids keeps this distance from them.
    pub fn is_clear(&self, a: DVec2, b: DVec2, distance: f64) -> bool {
        let (min, max) = (a.min(b) - distance, a.max(b) + distance);
        self.edges.iter().all(|&(edge @ [c, d], radius)| {
            (c.min(d) - radius).cmpgt(max).any()
                || (c.max(d) + radius).cmplt(min).any()
                || distance_between([a, b], edge) > distance + radius
        })
    }

    /// The points at which a route for a circle of this radius may turn.
    pub fn turning_points(&self, radius: f64) -> Vec<DVec2> {
        let mut vertices: Vec<_> =
            self.edges.iter().flat_map(|&(ends, own)| ends.map(|end| (end, own))).collect();
        vertices.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)));
        vertices.dedup();
        let stretch = (1.0 + 1e-6) / (PI / f64::from(POINTS_PER_VERTEX)).cos();
        let outwards =
            |step: u32| DVec2::from_angle(TAU * (f64::from(step) + 0.5) / f64::from(POINTS_PER_VERTEX));
        let round = |(vertex, own): (DVec2, f64)| {
            (0..POINTS_PER_VERTEX).map(move |step| vertex + outwards(step) * (radius + own) * stretch)
        };
        let points = vertices.into_iter().flat_map(round);
        points.filter(|&point| self.is_clear(point, point, radius) && self.clearance(point) > 0.0).collect()
    }

    /// The length of the shortest route that turns only at those points, if there is one.
    pub fn shortest(&self, turning_points: &[DVec2], radius: f64, start: DVec2, goal: DVec2) -> Option<f64> {
        let mut open: Vec<_> =
            turning_points.iter().chain([&goal]).map(|&point| (point, f64::INFINITY)).collect();
        let (mut here, mut length) = (start, 0.0);
        while here != goal {
            for (point, best) in &mut open {
                if length + here.distance(*point) < *best && self.is_clear(here, *point, radius) {
                    *best = length + here.distance(*point);
                }
            }
            let estimate = |index: usize| open[index].1 + open[index].0.distance(goal);
            let next = (0..open.len()).min_by(|&a, &b| estimate(a).total_cmp(&estimate(b)))?;
            (here, length) = open.swap_remove(next);
            if length.is_infinite() {
                return None;
            }
        }
        Some(length)
    }
}

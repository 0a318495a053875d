//! What every tool makes: polygons with holes, which the core has accepted as a shape.

use serde::{Deserialize, Serialize};

use super::problem::{Note, Problem, Result, note};
use hitpoly::limits::MAX_POINTS;
use hitpoly::{Cause, DVec2, Error, Shape};

pub type Ring = Vec<[f64; 2]>;

/// One island.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part {
    pub points: Ring,
    pub holes: Vec<Ring>,
}

impl Part {
    pub(crate) fn rings(&self) -> impl Iterator<Item = &Ring> {
        std::iter::once(&self.points).chain(&self.holes)
    }

    fn area(&self) -> f64 {
        ring_area(&self.points) - self.holes.iter().map(|hole| ring_area(hole)).sum::<f64>()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let holes: Vec<_> = self.holes.iter().map(|hole| vectors(hole)).collect();
        accepted(Shape::polygon(&vectors(&self.points), &holes))
    }
}

pub(crate) fn vectors(points: &[[f64; 2]]) -> Vec<DVec2> {
    points.iter().copied().map(DVec2::from).collect()
}

/// The core's verdict on a shape, under the keys that its errors have in JavaScript.
pub(crate) fn accepted(shape: std::result::Result<Shape, Error>) -> Result<()> {
    let Err(error) = shape else { return Ok(()) };
    Err(match error.cause() {
        Cause::Crossing { at, .. } => Problem::shape(note!("crossing", x = at.x, y = at.y)),
        Cause::StrayHole(hole) => Problem::shape(note!("strayHole", hole)),
        Cause::NoArea => Problem::shape(note!("noArea")),
        Cause::NoLength => Problem::shape(note!("noLength")),
        Cause::TooManyPoints(count) => Problem::limit(note!("tooManyPoints", count)),
        Cause::OutOfRange(value) | Cause::NotFinite(value) => Problem::limit(note!("outOfRange", value)),
        Cause::OutOfMemory => Problem::limit(note!("outOfMemory")),
        _ => Problem::shape(note!("invalidShape", detail = error.to_string())),
    })
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub parts: Vec<Part>,
    /// The x, y and radius of each.
    pub circles: Vec<[f64; 3]>,
    /// Of the picture or document. A list of points has none.
    pub size: Option<[f64; 2]>,
    pub point_count: usize,
    pub area: f64,
    /// For a traced picture, a bound on the distance between the outline and the art's edge.
    pub error: Option<f64>,
    #[serde(skip_deserializing)]
    pub warnings: Vec<Note>,
}

/// Of a file that holds several.
#[derive(Debug, Default, Serialize)]
pub struct NamedOutlines {
    pub outlines: Vec<(String, Outline)>,
    pub warnings: Vec<Note>,
}

impl Outline {
    /// `too_many` is the key of the message that tells the user how to get fewer points.
    pub(crate) fn new(parts: Vec<Part>, size: Option<[f64; 2]>, too_many: &'static str) -> Result<Self> {
        let point_count: usize = parts.iter().flat_map(Part::rings).map(Vec::len).sum();
        if point_count > MAX_POINTS {
            return Err(Problem::limit(note!(too_many, count = point_count)));
        }
        parts.iter().try_for_each(Part::check)?;
        let area = parts.iter().map(Part::area).sum();
        Ok(Self { parts, circles: Vec::new(), size, point_count, area, error: None, warnings: Vec::new() })
    }

    pub(crate) fn with_circles(mut self, circles: Vec<[f64; 3]>) -> Result<Self> {
        let count = self.point_count + 2 * circles.len();
        if count > MAX_POINTS {
            return Err(Problem::limit(note!("tooManyPoints", count)));
        }
        for &[x, y, radius] in &circles {
            accepted(Shape::circle(DVec2::new(x, y), radius))?;
            self.area += std::f64::consts::PI * radius * radius;
        }
        Ok(Self { circles, ..self })
    }

    pub(crate) fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.parts.iter().flat_map(Part::rings)
    }

    /// The least and the greatest corner.
    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        let corners = self.circles.iter().flat_map(|&[x, y, r]| [[x - r, y - r], [x + r, y + r]]);
        bounds(self.parts.iter().flat_map(|part| &part.points).copied().chain(corners).map(DVec2::from))
    }
}

/// The least and the greatest corner.
pub(crate) fn bounds(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.into_iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), p| (min.min(p), max.max(p)))
}

/// Each item with the one after it, and the last with the first.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn ring_area(ring: &[[f64; 2]]) -> f64 {
    edges(ring).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>().abs() / 2.0
}

pub(crate) fn squared_distance_to_segment(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let (along, offset) = (b - a, point - a);
    let reach = offset.dot(along);
    if reach <= 0.0 {
        offset.length_squared()
    } else if reach >= along.length_squared() {
        point.distance_squared(b)
    } else {
        let across = along.perp_dot(offset);
        across * across / along.length_squared()
    }
}

//! What every tool makes: polygons with holes, which the core has accepted as a shape.

use serde::{Deserialize, Serialize};

use super::problem::{Problem, Result};
use crate::limits::MAX_POINTS;
use crate::{Cause, DVec2, Shape};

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

    fn check(&self) -> Result<()> {
        let vectors = |ring: &Ring| ring.iter().copied().map(DVec2::from).collect::<Vec<_>>();
        let holes: Vec<_> = self.holes.iter().map(vectors).collect();
        match Shape::polygon(&vectors(&self.points), &holes) {
            Ok(_) => Ok(()),
            Err(error)
                if matches!(
                    error.cause(),
                    Cause::OutOfRange(_) | Cause::NotFinite(_) | Cause::OutOfMemory
                ) =>
            {
                Err(Problem::limit(error.to_string()))
            }
            Err(error) => Err(Problem::shape(format!("The outline is not valid: {error}"))),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub parts: Vec<Part>,
    /// Of the picture or document. A list of points has none.
    pub size: Option<[f64; 2]>,
    pub point_count: usize,
    pub area: f64,
    /// For a traced picture, a bound on the distance between the outline and the art's edge.
    pub error: Option<f64>,
    pub warnings: Vec<String>,
}

impl Outline {
    /// `remedy` tells the user how to get fewer points.
    pub(crate) fn new(parts: Vec<Part>, size: Option<[f64; 2]>, remedy: &str) -> Result<Self> {
        let point_count = parts.iter().flat_map(Part::rings).map(Vec::len).sum();
        if point_count > MAX_POINTS {
            return Err(Problem::limit(format!(
                "The outline has {point_count} points, and a shape holds {MAX_POINTS}: {remedy}."
            )));
        }
        parts.iter().try_for_each(Part::check)?;
        let area = parts.iter().map(Part::area).sum();
        Ok(Self { parts, size, point_count, area, error: None, warnings: Vec::new() })
    }

    pub(crate) fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.parts.iter().flat_map(Part::rings)
    }

    /// The least and the greatest corner.
    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        let points = self.parts.iter().flat_map(|part| &part.points).copied().map(DVec2::from);
        points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), p| (min.min(p), max.max(p)))
    }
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

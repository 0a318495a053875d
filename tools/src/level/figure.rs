//! The shapes of a level in the form that `World` reads, and the forms that editors draw them from.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, Point, Rect, Vec2};
use serde::Serialize;

use crate::outline::{Part, Ring, accepted, vectors};
use crate::problem::{Code, Problem, Result, note};
use crate::region::{FillRule, Workbench};
use hitpoly::limits::MAX_POINTS;
use hitpoly::{DVec2, Shape};

/// A point has no area, so a speck stands for it.
const SPECK_RADIUS: f64 = 0.5;
const MAX_QUARTER_STEPS: f64 = 512.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Figure {
    Rect {
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    },
    Circle {
        x: f64,
        y: f64,
        radius: f64,
    },
    Capsule {
        points: [[f64; 2]; 2],
        radius: f64,
    },
    Polygon {
        points: Ring,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        holes: Vec<Ring>,
    },
    Polyline {
        points: Ring,
    },
    Compound {
        parts: Vec<Figure>,
    },
    Tiles(Tiles),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tiles {
    pub columns: usize,
    pub rows: usize,
    pub tile_width: f64,
    pub tile_height: f64,
    pub cells: Vec<u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub shapes: BTreeMap<u32, Figure>,
}

impl Figure {
    pub(super) fn speck() -> Self {
        Self::Circle { x: 0.0, y: 0.0, radius: SPECK_RADIUS }
    }

    pub(super) fn tiles(tiles: Tiles) -> Result<Self> {
        let size = DVec2::new(tiles.columns as f64 * tiles.tile_width, tiles.rows as f64 * tiles.tile_height);
        accepted(Shape::rect(DVec2::ZERO, size))?;
        check_point_count(tiles.shapes.values())?;
        Ok(Self::Tiles(tiles))
    }

    /// One shape of all these, if there are any.
    pub(super) fn joined(mut parts: Vec<Self>) -> Result<Option<Self>> {
        check_point_count(&parts)?;
        Ok(if parts.len() > 1 { Some(Self::Compound { parts }) } else { parts.pop() })
    }

    /// No fewer than the core counts.
    pub(super) fn point_count(&self) -> usize {
        match self {
            Self::Polygon { points, holes } => points.len() + holes.iter().map(Vec::len).sum::<usize>(),
            Self::Polyline { points } => points.len(),
            Self::Compound { parts } => parts.iter().map(Self::point_count).sum(),
            _ => 4,
        }
    }

    pub(super) fn moved(&self, by: Vec2) -> Result<Self> {
        let at = |[x, y]: [f64; 2]| tidy(Point::new(x, y) + by);
        let ring = |points: &Ring| points.iter().copied().map(at).collect();
        let mut moved = self.clone();
        match &mut moved {
            Self::Rect { x, y, .. } | Self::Circle { x, y, .. } => [*x, *y] = at([*x, *y]),
            Self::Capsule { points, .. } => *points = points.map(at),
            Self::Polygon { points, holes } => {
                (*points, *holes) = (ring(points), holes.iter().map(ring).collect())
            }
            Self::Polyline { points } => *points = ring(points),
            Self::Compound { parts } => {
                *parts = parts.iter().map(|part| part.moved(by)).collect::<Result<_>>()?
            }
            Self::Tiles(_) => {}
        }
        moved.check().map(|()| moved)
    }

    fn check(&self) -> Result<()> {
        accepted(match self {
            &Self::Rect { x, y, width, height } => Shape::rect(DVec2::new(x, y), DVec2::new(width, height)),
            &Self::Circle { x, y, radius } => Shape::circle(DVec2::new(x, y), radius),
            &Self::Capsule { points: [a, b], radius } => Shape::capsule(a.into(), b.into(), radius),
            Self::Polygon { points, .. } => Shape::polygon(&vectors(points), &[]),
            Self::Polyline { points } => Shape::polyline(&vectors(points)),
            Self::Compound { .. } | Self::Tiles(_) => return Ok(()),
        })
    }
}

fn check_point_count<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> Result<()> {
    let count: usize = figures.into_iter().map(Figure::point_count).sum();
    if count > MAX_POINTS { Err(Problem::limit(note!("tooManyPoints", count))) } else { Ok(()) }
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Rect(Rect),
    Ellipse(Rect),
    Capsule(Rect),
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

/// Turns forms into figures, and bounds the points that a file can ask for.
pub(super) struct Drafter {
    pub bench: Workbench,
    tolerance: f64,
}

impl Drafter {
    pub fn new(tolerance: f64) -> Self {
        Self { bench: Workbench::new(tolerance), tolerance }
    }

    /// The form as `place` maps it, in the plainest figures that are exact. None if it has no extent.
    pub fn draw(&mut self, form: &Form, place: Affine) -> Result<Vec<Figure>> {
        let [a, b, c, d, ..] = place.as_coeffs();
        let is_zero = |value: f64| value.abs() < 1e-9;
        let keeps_circles = is_zero(a * c + b * d) && is_zero(a.hypot(b) - c.hypot(d));
        let keeps_axes = is_zero(b) && is_zero(c) || is_zero(a) && is_zero(d);
        let mapped = |points: &[Point]| points.iter().map(|&point| tidy(place * point)).collect();
        let polygon = |points: &[Point]| Figure::Polygon { points: mapped(points), holes: Vec::new() };
        let figure = match *form {
            Form::Rect(rect) | Form::Ellipse(rect) | Form::Capsule(rect) if rect.is_zero_area() => {
                Figure::Polyline { points: mapped(&[rect.origin(), Point::new(rect.x1, rect.y1)]) }
            }
            Form::Rect(rect) if keeps_axes => {
                let rect = place.transform_rect_bbox(rect);
                let ([x, y], [width, height]) = (tidy(rect.origin()), tidy(rect.size().to_vec2().to_point()));
                Figure::Rect { x, y, width, height }
            }
            Form::Rect(Rect { x0, y0, x1, y1 }) => {
                polygon(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from))
            }
            Form::Ellipse(rect) | Form::Capsule(rect) if keeps_circles && rect.width() == rect.height() => {
                let [x, y] = tidy(place * rect.center());
                Figure::Circle { x, y, radius: round(rect.width() / 2.0 * a.hypot(b)) }
            }
            Form::Ellipse(rect) => polygon(&self.rounded(rect, rect.size().to_vec2() / 2.0, place)),
            Form::Capsule(rect) => {
                let radius = rect.width().min(rect.height()) / 2.0;
                let core = rect.inset(-radius);
                let points = [core.origin(), Point::new(core.x1, core.y1)].map(|end| tidy(place * end));
                if keeps_circles {
                    Figure::Capsule { points, radius: round(radius * a.hypot(b)) }
                } else {
                    polygon(&self.rounded(rect, Vec2::splat(radius), place))
                }
            }
            Form::Polygon(ref points) => polygon(points),
            Form::Polyline(ref points) => Figure::Polyline { points: mapped(points) },
        };
        self.bench.spend(figure.point_count())?;
        match (figure.check(), figure) {
            (Ok(()), figure) => Ok(vec![figure]),
            (Err(problem), _) if problem.code == Code::Limit => Err(problem),
            (_, Figure::Polygon { points, .. }) => self.untangle(points),
            _ => Ok(Vec::new()),
        }
    }

    /// Editors let a polygon cross itself, and fill it by the even-odd rule. A flat one is a line.
    fn untangle(&mut self, points: Ring) -> Result<Vec<Figure>> {
        let region = self.bench.polygon(points.iter().map(|&[x, y]| Point::new(x, y)), FillRule::EvenOdd)?;
        if region.is_empty() {
            return Ok(Vec::from_iter(Some(Figure::Polyline { points }).filter(|line| line.check().is_ok())));
        }
        let parts = region.into_outline(None)?.parts;
        Ok(parts.into_iter().map(|Part { points, holes }| Figure::Polygon { points, holes }).collect())
    }

    /// Points round a rectangle whose corners are quarters of an ellipse.
    fn rounded(&self, rect: Rect, radii: Vec2, place: Affine) -> Vec<Point> {
        let largest = radii.x.max(radii.y) * place.spectral_norm();
        let step = 2.0 * (1.0 - self.tolerance / largest).max(0.0).acos();
        let steps = (FRAC_PI_2 / step).ceil().clamp(2.0, MAX_QUARTER_STEPS) as u32;
        let Rect { x0, y0, x1, y1 } = rect.inflate(-radii.x, -radii.y);
        let mut points = Vec::new();
        for (quarter, centre) in (0..).zip([(x1, y1), (x0, y1), (x0, y0), (x1, y0)]) {
            points.extend((0..=steps).map(|i| {
                let (sin, cos) = (PI * f64::from(quarter * steps + i) / f64::from(2 * steps)).sin_cos();
                Point::from(centre) + (radii.x * cos, radii.y * sin)
            }));
        }
        points.dedup_by(|a, b| a.distance(*b) < 1e-7);
        points.pop_if(|last| last.distance(Point::new(rect.x1, y1)) < 1e-7);
        points
    }
}

/// Without the last digits that turning and scaling leave.
pub(super) fn tidy(point: Point) -> [f64; 2] {
    [round(point.x), round(point.y)]
}

fn round(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

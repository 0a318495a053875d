//! Flattens curves into polygons, and combines them with the core's boolean operations.
//!
//! All points are rounded to a thousandth of a pixel, so that the numbers in a shapes file stay short.
//! One `Workbench` serves one file, and bounds the work that the whole file can ask for.

use std::collections::HashMap;

use hitpoly::DVec2;
use hitpoly::clip::{self, Polygon};
pub(crate) use hitpoly::clip::{FillRule, Operation};
use kurbo::{BezPath, PathEl, Point, Rect, Shape as _};

use super::outline::{Outline, Part, Ring, edges};
use super::problem::{Problem, Result, note};

const UNITS_PER_PIXEL: f64 = 1000.0;
/// In pixels. The clipping library holds 2³⁰ units.
const MAX_COORDINATE: f64 = 1e6;
/// Points made, points combined and crossings found, over a whole file.
const MAX_WORK: usize = 4_000_000;

type Contour = clip::Ring;

/// Islands, each an outline and then its holes.
#[derive(Clone, Default)]
pub(crate) struct Region(Vec<Polygon>);

pub(crate) struct Workbench {
    tolerance: f64,
    work: usize,
}

impl Workbench {
    pub fn new(tolerance: f64) -> Self {
        Self { tolerance, work: 0 }
    }

    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK {
            return Err(Problem::limit(note!("pathsTooIntricate")));
        }
        Ok(())
    }

    /// The area that `path` fills. An open subpath is closed with a straight line.
    pub fn fill(&mut self, path: &BezPath, rule: FillRule) -> Result<Region> {
        let Rect { x0, y0, x1, y1 } = path.control_box();
        if !path.is_finite() || [x0, y0, x1, y1].iter().any(|side| side.abs() > MAX_COORDINATE) {
            return Err(Problem::limit(note!("pathTooFar")));
        }
        let mut contours: Vec<Contour> = Vec::new();
        let mut pen = Point::ZERO;
        for &element in path.elements() {
            let Some(end) = element.end_point() else { continue };
            match (element, contours.last_mut()) {
                (PathEl::MoveTo(_), _) | (_, None) => contours.push(vec![snap(end)]),
                (_, Some(contour)) => {
                    let before = contour.len();
                    // Flattening meets its tolerance only roughly, and snapping adds a little.
                    kurbo::flatten([PathEl::MoveTo(pen), element], self.tolerance * 0.8, |piece| {
                        if let PathEl::LineTo(point) = piece {
                            contour.push(if point.is_finite() { snap(point) } else { snap(end) });
                        }
                    });
                    self.spend(contour.len() - before)?;
                }
            }
            pen = end;
        }
        self.boolean(contours, Operation::Union, Vec::new(), rule)
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, rule: FillRule) -> Result<Region> {
        let element =
            |(index, corner)| if index == 0 { PathEl::MoveTo(corner) } else { PathEl::LineTo(corner) };
        self.fill(&corners.into_iter().enumerate().map(element).collect(), rule)
    }

    pub fn rect(&mut self, [width, height]: [f64; 2]) -> Result<Region> {
        self.fill(&Rect::new(0.0, 0.0, width, height).to_path(0.0), FillRule::NonZero)
    }

    pub fn combine(&mut self, a: Region, operation: Operation, b: Region) -> Result<Region> {
        self.boolean(a.contours().collect(), operation, b.contours().collect(), FillRule::NonZero)
    }

    pub fn union(&mut self, mut regions: Vec<Region>) -> Result<Region> {
        if regions.len() <= 1 {
            return Ok(regions.pop().unwrap_or_default());
        }
        let contours = regions.into_iter().flat_map(Region::contours).collect();
        self.boolean(contours, Operation::Union, Vec::new(), FillRule::NonZero)
    }

    fn boolean(
        &mut self,
        a: Vec<Contour>,
        operation: Operation,
        b: Vec<Contour>,
        rule: FillRule,
    ) -> Result<Region> {
        let sides: Vec<_> = a
            .iter()
            .chain(&b)
            .flat_map(|contour| edges(contour))
            .map(|(from, to)| [from, to].map(in_units))
            .collect();
        self.spend(sides.len())?;
        self.spend(estimate_crossings(&sides))?;
        // The coordinates are in range, so only the limits on work and memory can fail this.
        let polygons = clip::boolean_rounded(&a, operation, &b, rule, UNITS_PER_PIXEL);
        polygons.map(Region).map_err(|_| Problem::limit(note!("pathsTooIntricate")))
    }
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether some island is on average thicker than this many pixels.
    pub fn is_thicker_than(&self, thickness: f64) -> bool {
        self.0.iter().any(|island| {
            let perimeter: f64 = island.iter().flat_map(|ring| edges(ring)).map(|(a, b)| a.distance(b)).sum();
            2.0 * clip::area(island) > thickness * perimeter
        })
    }

    fn contours(self) -> impl Iterator<Item = Contour> {
        self.0.into_iter().flatten()
    }

    pub fn into_outline(self, size: Option<[f64; 2]>) -> Result<Outline> {
        let parts = self.0.iter().map(|island| {
            let mut uses = HashMap::new();
            for &point in island.iter().flatten() {
                *uses.entry(in_units(point)).or_insert(0) += 1;
            }
            // Thousandths are rounded in binary, so a touch stays a touch only at a point that both rings have.
            let mut rings = island.iter().map(|contour| corners(contour, |p| uses[&in_units(p)] > 1));
            Part { points: rings.next().unwrap_or_default(), holes: rings.collect() }
        });
        Outline::new(parts.collect(), size, "tooManyPathPoints")
    }
}

/// Leaves out points that lie on a straight side, except those that are `shared`.
fn corners(contour: &[DVec2], shared: impl Fn(DVec2) -> bool) -> Ring {
    let at = |i: usize| contour[i % contour.len()];
    (0..contour.len())
        .filter(|&i| {
            side(in_units(at(i + contour.len() - 1)), in_units(at(i)), in_units(at(i + 1))) != 0
                || shared(at(i))
        })
        .map(|i| at(i).to_array())
        .collect()
}

fn snap(point: Point) -> DVec2 {
    let pixels =
        DVec2::new(point.x, point.y).clamp(DVec2::splat(-MAX_COORDINATE), DVec2::splat(MAX_COORDINATE));
    (pixels * UNITS_PER_PIXEL).round() / UNITS_PER_PIXEL
}

/// A snapped point as integers, whose products are exact.
fn in_units(point: DVec2) -> [i64; 2] {
    point.to_array().map(|pixels| (pixels * UNITS_PER_PIXEL).round() as i64)
}

/// The side of the line from `a` to `b` on which `c` lies: 1, -1, or 0 if it is on the line.
fn side([ax, ay]: [i64; 2], [bx, by]: [i64; 2], [cx, cy]: [i64; 2]) -> i64 {
    ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)).signum()
}

/// A scribble of n sides can cross itself n² times. The core bounds that for one call, and this
/// estimate from a sample of the sides bounds it for a file of many scribbles.
fn estimate_crossings(sides: &[[[i64; 2]; 2]]) -> usize {
    const SAMPLES: usize = 64;
    let stride = (sides.len() / SAMPLES) | 1;
    let crossed = |&[a, b]: &[[i64; 2]; 2]| {
        let crosses = |&&[c, d]: &&[[i64; 2]; 2]| {
            side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
        };
        sides.iter().filter(crosses).count()
    };
    // A crossing costs several times what a point does, and each is counted from both of its sides.
    sides.iter().step_by(stride).map(crossed).sum::<usize>().saturating_mul(stride * 4)
}

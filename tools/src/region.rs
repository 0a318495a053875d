//! Turns curves into areas, and combines areas.
//!
//! Points are snapped to a thousandth of a pixel and combined as integers, where every crossing is
//! resolved exactly. One `Workbench` serves one file and bounds the work that the file can ask for.

use std::collections::HashMap;

pub(crate) use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
pub(crate) use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;
use kurbo::{BezPath, PathEl, Point, Rect, Shape as _};

use super::outline::{Outline, Part, Ring, edges};
use super::problem::{Problem, Result, note};

const UNITS_PER_PIXEL: f64 = 1000.0;
/// In pixels. The integer arithmetic holds 2³⁰ units.
const MAX_COORDINATE: f64 = 1e6;
/// Points made, points combined and crossings found, over a whole file.
const MAX_WORK: usize = 4_000_000;

type Spot = IntPoint<i32>;
type Contour = Vec<Spot>;

/// Islands, each an outline and then its holes.
#[derive(Clone, Default)]
pub(crate) struct Region(Vec<Vec<Contour>>);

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
        self.overlay(contours, Vec::new(), OverlayRule::Subject, rule)
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, rule: FillRule) -> Result<Region> {
        let element =
            |(index, corner)| if index == 0 { PathEl::MoveTo(corner) } else { PathEl::LineTo(corner) };
        self.fill(&corners.into_iter().enumerate().map(element).collect(), rule)
    }

    pub fn rect(&mut self, [width, height]: [f64; 2]) -> Result<Region> {
        self.fill(&Rect::new(0.0, 0.0, width, height).to_path(0.0), FillRule::NonZero)
    }

    pub fn combine(&mut self, a: Region, rule: OverlayRule, b: Region) -> Result<Region> {
        self.overlay(a.contours().collect(), b.contours().collect(), rule, FillRule::NonZero)
    }

    pub fn union(&mut self, mut regions: Vec<Region>) -> Result<Region> {
        if regions.len() <= 1 {
            return Ok(regions.pop().unwrap_or_default());
        }
        let contours = regions.into_iter().flat_map(Region::contours).collect();
        self.overlay(contours, Vec::new(), OverlayRule::Subject, FillRule::NonZero)
    }

    fn overlay(
        &mut self,
        a: Vec<Contour>,
        b: Vec<Contour>,
        rule: OverlayRule,
        fill: FillRule,
    ) -> Result<Region> {
        let sides: Vec<_> = a.iter().chain(&b).flat_map(|contour| edges(contour)).collect();
        self.spend(sides.len())?;
        self.spend(estimate_crossings(&sides))?;
        // A point where another ring touches a side must stay on that side: see `into_outline`.
        let options = IntOverlayOptions { ogc: true, ..IntOverlayOptions::keep_output_points() };
        Ok(Region(Overlay::from_subj_and_clip_custom(&a, &b, options, Solver::default()).overlay(rule, fill)))
    }
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether some island is on average thicker than this many pixels.
    pub fn is_thicker_than(&self, thickness: f64) -> bool {
        self.0.iter().any(|island| {
            let point = |spot: Spot| Point::new(spot.x.into(), spot.y.into()).to_vec2() / UNITS_PER_PIXEL;
            let sides = island.iter().flat_map(|contour| edges(contour)).map(|(a, b)| (point(a), point(b)));
            let (twice_area, perimeter) = sides
                .fold((0.0, 0.0), |(area, length), (a, b)| (area + a.cross(b), length + (b - a).hypot()));
            f64::abs(twice_area) > thickness * perimeter
        })
    }

    fn contours(self) -> impl Iterator<Item = Contour> {
        self.0.into_iter().flatten()
    }

    pub fn into_outline(self, size: Option<[f64; 2]>) -> Result<Outline> {
        let parts = self.0.iter().map(|island| {
            let mut uses = HashMap::new();
            for point in island.iter().flatten() {
                *uses.entry((point.x, point.y)).or_insert(0) += 1;
            }
            // Thousandths are rounded in binary, so a touch stays a touch only at a point that both rings have.
            let mut rings = island.iter().map(|contour| in_pixels(contour, |p| uses[&(p.x, p.y)] > 1));
            Part { points: rings.next().unwrap_or_default(), holes: rings.collect() }
        });
        Outline::new(parts.collect(), size, "tooManyPathPoints")
    }
}

/// Leaves out points that lie on a straight side, but for those that are `shared`.
fn in_pixels(contour: &[Spot], shared: impl Fn(Spot) -> bool) -> Ring {
    let at = |i: usize| contour[i % contour.len()];
    (0..contour.len())
        .filter(|&i| side(at(i + contour.len() - 1), at(i), at(i + 1)) != 0 || shared(at(i)))
        .map(|i| [at(i).x, at(i).y].map(|units| f64::from(units) / UNITS_PER_PIXEL))
        .collect()
}

fn snap(point: Point) -> Spot {
    let units =
        |pixels: f64| (pixels.clamp(-MAX_COORDINATE, MAX_COORDINATE) * UNITS_PER_PIXEL).round() as i32;
    Spot::new(units(point.x), units(point.y))
}

fn side(a: Spot, b: Spot, c: Spot) -> i64 {
    (i64::from(b.x - a.x) * i64::from(c.y - a.y) - i64::from(b.y - a.y) * i64::from(c.x - a.x)).signum()
}

/// A scribble of n sides can cross itself n² times. Samples pairs, to know that before paying for it.
fn estimate_crossings(sides: &[(Spot, Spot)]) -> usize {
    const SAMPLES: usize = 64;
    let stride = (sides.len() / SAMPLES) | 1;
    let crossed = |&(a, b): &(Spot, Spot)| {
        let crosses =
            |&&(c, d): &&(Spot, Spot)| side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
        sides.iter().filter(crosses).count()
    };
    // A crossing costs several times what a point does, and each is counted from both of its sides.
    sides.iter().step_by(stride).map(crossed).sum::<usize>().saturating_mul(stride * 4)
}

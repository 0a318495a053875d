//! The calls to `i_overlay`: boolean operations and slices.

use i_overlay::core::fill_rule::FillRule as LibraryFillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::string::overlay::StringOverlay;
use i_overlay::string::rule::StringRule;

use super::budget::reserve_for_edges;
use super::grid::{Grid, MAX_UNITS};
use super::input::{ClipInput, IndexedEdges};
use super::restore::{Clipped, GridPolygon, restore, to_pixels};
use super::ring::{self, Polygon, Ring};
use crate::geometry::{Aabb, Segment};
use crate::limits::check_points;
use crate::memory::TryGrow;
use crate::{Cause, DVec2, Error};

/// Which points are inside rings that cross or enclose each other, as on a canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// The points that the rings wind round at all, in sum.
    NonZero,
    /// The points that the rings wind round an odd number of times.
    EvenOdd,
}

/// How a subject is combined with a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// What is in either.
    Union,
    /// What is in both.
    Intersection,
    /// What is in the subject and not in the clip.
    Difference,
    /// What is in exactly one.
    Xor,
}

/// Combines two sets of rings, which may cross and overlap in any way. The fill rule applies to each set.
pub fn boolean(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
    rule: FillRule,
) -> Result<Vec<Polygon>, Error> {
    check_finite(subject.iter().chain(clip))?;
    Ok(combine(subject, operation, clip, rule)?.polygons)
}

/// The valid polygons that any rings fill. With [`FillRule::NonZero`], this unites polygons.
pub fn fill(rings: &[Ring], rule: FillRule) -> Result<Vec<Polygon>, Error> {
    boolean(rings, Operation::Union, &[], rule)
}

/// Like [`boolean`], but every coordinate is rounded to a multiple of `1 / units_per_pixel`, for a file with
/// short numbers. The input must lie within 2²⁹ such units of the origin.
///
/// No ring touches itself. Where rings touch each other they share a point, which is kept even on a straight
/// edge: a decimal is inexact in binary, so the rings might cross there otherwise.
pub fn boolean_rounded(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
    rule: FillRule,
    units_per_pixel: f64,
) -> Result<Vec<Polygon>, Error> {
    check_finite(subject.iter().chain(clip))?;
    let edges = ring::all_edges(subject.iter().chain(clip))?;
    if edges.is_empty() {
        return Ok(Vec::new());
    }
    let bounds = ring::bounds(subject.iter().chain(clip));
    if !(0.0..2.0 * MAX_UNITS - 1.0).contains(&(bounds.magnitude() * units_per_pixel)) {
        return Err(Cause::OutOfRange(bounds.magnitude()).into());
    }
    let grid = Grid::with_scale(units_per_pixel);
    reserve_for_edges(&IndexedEdges::new(edges, &bounds)?)?;
    let options = IntOverlayOptions { ogc: true, ..IntOverlayOptions::keep_output_points() };
    let mut polygons = Vec::new();
    for polygon in run_overlay(subject, operation, clip, rule, &grid, options) {
        polygons.try_push(to_pixels(&polygon, &grid)?)?;
    }
    Ok(polygons)
}

/// [`boolean`], for rings that are known to be finite.
pub(super) fn combine(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
    rule: FillRule,
) -> Result<Clipped, Error> {
    let edges = ring::all_edges(subject.iter().chain(clip))?;
    if edges.is_empty() {
        return Ok(Clipped::default());
    }
    let input = ClipInput::new(edges, &ring::bounds(subject.iter().chain(clip)))?;
    reserve_for_edges(&input.edges)?;
    let output =
        run_overlay(subject, operation, clip, rule, &input.grid, IntOverlayOptions::keep_output_points());
    restore(&output, &input)
}

/// The caller has made sure of the memory.
pub(super) fn run_overlay(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
    rule: FillRule,
    grid: &Grid,
    options: IntOverlayOptions<u64>,
) -> Vec<GridPolygon> {
    let points = subject.iter().chain(clip).map(Vec::len).sum();
    let mut overlay = Overlay::new_custom(points, options, Solver::AUTO);
    for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
        for ring in rings {
            overlay.add_path_iter(ring.iter().map(|&point| grid.round(point)), role);
        }
    }
    let operation = match operation {
        Operation::Union => OverlayRule::Union,
        Operation::Intersection => OverlayRule::Intersect,
        Operation::Difference => OverlayRule::Difference,
        Operation::Xor => OverlayRule::Xor,
    };
    let rule = match rule {
        FillRule::NonZero => LibraryFillRule::NonZero,
        FillRule::EvenOdd => LibraryFillRule::EvenOdd,
    };
    overlay.overlay(operation, rule)
}

/// The pieces into which a polyline cuts what the rings fill, by [`FillRule::NonZero`]. Any stretch of the
/// line that parts nothing leaves no trace.
pub fn slice(rings: &[Ring], line: &[DVec2]) -> Result<Vec<Polygon>, Error> {
    check_finite(rings)?;
    check_points(line)?;
    slice_unchecked(rings, line)
}

pub(super) fn slice_unchecked(rings: &[Ring], line: &[DVec2]) -> Result<Vec<Polygon>, Error> {
    let mut edges = ring::all_edges(rings)?;
    let ring_edges = edges.len();
    if ring_edges == 0 {
        return Ok(Vec::new());
    }
    // Only the line's part near the rings matters, and the rest would make the grid coarse.
    let bounds = ring::bounds(rings);
    let bounds = bounds.inflated(bounds.size().max_element() / 8.0);
    edges.try_extend(
        line.windows(2).filter_map(|ends| part_inside(&Segment::new(ends[0], ends[1]), &bounds)),
    )?;
    let input = ClipInput::new(edges, &bounds)?;
    let ClipInput { edges: IndexedEdges { edges, .. }, grid, .. } = &input;
    reserve_for_edges(&input.edges)?;

    let options = IntOverlayOptions::keep_output_points();
    let mut overlay = StringOverlay::with_options(edges.len(), options);
    for ring in rings {
        overlay.add_shape_contour_iter(ring.iter().map(|&point| grid.round(point)));
    }
    for edge in &edges[ring_edges..] {
        overlay.add_string_line([grid.round(edge.a), grid.round(edge.b)]);
    }
    let graph = overlay.build_graph_view(LibraryFillRule::NonZero);
    let output = graph.map_or_else(Vec::new, |graph| graph.extract_shapes_custom(StringRule::Slice, options));
    Ok(restore(&output, &input)?.polygons)
}

/// The part of a segment that lies in a box, by the Liang-Barsky method.
fn part_inside(segment: &Segment, bounds: &Aabb) -> Option<Segment> {
    if !bounds.touches(&segment.bounds()) {
        return None;
    }
    let mut entry = 0.0_f64;
    let mut exit = 1.0_f64;
    for axis in (0..2).filter(|&axis| segment.a[axis] != segment.b[axis]) {
        let fraction = |corner: DVec2| (corner[axis] - segment.a[axis]) / segment.direction()[axis];
        entry = entry.max(fraction(bounds.min).min(fraction(bounds.max)));
        exit = exit.min(fraction(bounds.min).max(fraction(bounds.max)));
    }
    let end = if exit < 1.0 { segment.at(exit) } else { segment.b };
    (entry < exit).then(|| Segment::new(bounds.closest_to(segment.at(entry)), bounds.closest_to(end)))
}

pub(super) fn check_finite<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Result<(), Error> {
    // A placed shape may reach beyond the limit on the numbers that games pass, so the bound here is looser.
    let is_usable = |value: &f64| value.abs() < 1e100;
    match rings.into_iter().flatten().flat_map(|point| point.to_array()).find(|value| !is_usable(value)) {
        Some(value) if value.is_finite() => Err(Cause::OutOfRange(value).into()),
        Some(value) => Err(Cause::NotFinite(value).into()),
        None => Ok(()),
    }
}

//! The calls to `i_overlay`, for boolean operations and fill rules.

use i_overlay::core::fill_rule::FillRule as LibraryFillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;

use super::budget::reserve_for_edges;
use super::grid::{Grid, MAX_UNITS};
use super::input::{ClipInput, IndexedEdges};
use super::restore::{Clipped, GridPolygon, restore, to_pixels};
use super::ring::{self, Polygon, Ring};
use crate::memory::TryGrow;
use crate::{Cause, Error};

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
    combine_with(subject, operation, clip, rule, IntOverlayOptions::keep_output_points())
}

/// Like `combine`, by the non-zero rule, but an area that holes enclose by touching each other at points is a
/// polygon of its own. No ring of the result touches itself.
pub(super) fn connected_pieces(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
) -> Result<Vec<Polygon>, Error> {
    let options = IntOverlayOptions { ogc: true, ..IntOverlayOptions::keep_output_points() };
    Ok(combine_with(subject, operation, clip, FillRule::NonZero, options)?.polygons)
}

fn combine_with(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
    rule: FillRule,
    options: IntOverlayOptions<u64>,
) -> Result<Clipped, Error> {
    let edges = ring::all_edges(subject.iter().chain(clip))?;
    if edges.is_empty() {
        return Ok(Clipped::default());
    }
    let input = ClipInput::new(edges, &ring::bounds(subject.iter().chain(clip)))?;
    reserve_for_edges(&input.edges)?;
    restore(&run_overlay(subject, operation, clip, rule, &input.grid, options), &input)
}

/// Calls the library. The caller must have made sure of the memory that it needs.
pub(super) fn run_overlay(
    subject: &[Ring],
    operation: Operation,
    clip: &[Ring],
    rule: FillRule,
    grid: &Grid,
    options: IntOverlayOptions<u64>,
) -> Vec<GridPolygon> {
    let points = ring::point_count(subject) + ring::point_count(clip);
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

pub(super) fn check_finite<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Result<(), Error> {
    // A placed shape may reach beyond the limit on the numbers that games pass, so the bound here is looser.
    let is_usable = |value: &f64| value.abs() < 1e100;
    match rings.into_iter().flatten().flat_map(|point| point.to_array()).find(|value| !is_usable(value)) {
        Some(value) if value.is_finite() => Err(Cause::OutOfRange(value).into()),
        Some(value) => Err(Cause::NotFinite(value).into()),
        None => Ok(()),
    }
}

//! Cuts, fills and splits the polygons of one leaf of a cut shape's k-d tree.

use super::boolean::{FillRule, Operation, combine};
use super::grid::Grid;
use super::half_plane::{Coverage, coverage, keep_side};
use super::restore::Clipped;
use super::ring::{self, Polygon, Ring};
use super::weiler_atherton::{Keep, clip_by_ring, slice_by_segment};
use crate::geometry::{Aabb, Segment};
use crate::memory::{TryGrow, try_collect, try_share};
use crate::shape::{CompoundChild, KdContent, KdNode, KdTree};
use crate::{Error, Shape};

/// A leaf of these polygons, or an empty tree if there are none.
pub(super) fn new(polygons: Vec<CompoundChild>, may_overlap: bool) -> Result<KdTree, Error> {
    let Some(first) = polygons.first() else { return Ok(None) };
    let shapes = polygons.iter().map(|polygon| &polygon.shape);
    let bounds = shapes.clone().fold(Aabb::EMPTY, |bounds, shape| bounds.union(&shape.bounds()));
    let moments = if may_overlap && polygons.iter().any(|polygon| polygon.part != first.part) {
        let union = combine(&ring::of_polygons(shapes)?, Operation::Union, &[], FillRule::NonZero)?;
        union.polygons.iter().map(|polygon| ring::polygon_moments(polygon)).sum()
    } else {
        shapes.filter_map(Shape::only_part).map(|part| ring::moments(part.edges())).sum()
    };
    Ok(Some(try_share(KdNode { bounds, moments, content: KdContent::Leaf(polygons) })?))
}

/// The polygons below and above the coordinate `at` on an axis.
pub(super) fn split(
    polygons: &[CompoundChild],
    axis: usize,
    at: f64,
) -> Result<[Vec<CompoundChild>; 2], Error> {
    let mut halves = [Vec::new(), Vec::new()];
    for polygon in polygons {
        let bounds = polygon.shape.bounds();
        if bounds.max[axis] <= at || bounds.min[axis] >= at {
            halves[usize::from(bounds.min[axis] >= at)].try_push(polygon.clone())?;
            continue;
        }
        let rings = ring::of_polygons([&polygon.shape])?;
        let across = bounds.inflated(bounds.size().max_element());
        let mut line = Segment::new(across.min, across.max);
        line.a[axis] = at;
        line.b[axis] = at;
        if let Some(pieces) = slice_by_segment(&rings, &bounds, line)? {
            for piece in pieces {
                let shape = Shape::of_clipped(&piece, false)?;
                halves[usize::from(shape.bounds().max[axis] > at)]
                    .try_push(CompoundChild { shape, part: polygon.part })?;
            }
        } else {
            for (side, half) in halves.iter_mut().enumerate() {
                append(half, polygon.part, &union(&[], &keep_side(&rings, axis, at, side)?)?)?;
            }
        }
    }
    Ok(halves)
}

/// The polygons after the brush has joined those with this part number, or `None` if it adds nothing.
pub(super) fn add(
    polygons: &[CompoundChild],
    part: u32,
    brush: &[Ring],
) -> Result<Option<Vec<CompoundChild>>, Error> {
    let brush_bounds = ring::bounds(brush);
    let joins =
        |polygon: &&CompoundChild| polygon.part == part && polygon.shape.bounds().touches(&brush_bounds);
    let subject = ring::of_polygons(polygons.iter().filter(joins).map(|polygon| &polygon.shape))?;
    let joined = union(&subject, brush)?;
    let operands = ring::bounds(&subject).union(&brush_bounds);
    if total_area(&joined.polygons) - ring::area(&subject) <= rounding_area(&operands, &brush_bounds) {
        return Ok(None);
    }
    let mut result = try_collect(polygons.iter().filter(|polygon| !joins(polygon)).cloned())?;
    append(&mut result, part, &joined)?;
    Ok(Some(result))
}

/// What the polygons have inside or outside the brush, or `None` if that is all of them. `brush` has been
/// clipped to the leaf's cell. `simple_brush` is the whole brush, if that is one simple ring.
pub(super) fn remove(
    polygons: &[CompoundChild],
    keep: Keep,
    brush: &[Ring],
    simple_brush: Option<&Ring>,
) -> Result<Option<Vec<CompoundChild>>, Error> {
    let mut result = Vec::new();
    let mut has_changed = false;
    for polygon in polygons {
        let rest = match coverage(brush, &polygon.shape.bounds()) {
            Coverage::None => (keep == Keep::Inside).then(Clipped::default),
            Coverage::Full => (keep == Keep::Outside).then(Clipped::default),
            Coverage::Partial => rest_of(&polygon.shape, keep, brush, simple_brush)?,
        };
        match &rest {
            Some(rest) => append(&mut result, polygon.part, rest)?,
            None => result.try_push(polygon.clone())?,
        }
        has_changed |= rest.is_some();
    }
    Ok(has_changed.then_some(result))
}

/// What is left of one polygon, or `None` if it loses nothing.
fn rest_of(
    polygon: &Shape,
    keep: Keep,
    brush: &[Ring],
    simple_brush: Option<&Ring>,
) -> Result<Option<Clipped>, Error> {
    let (subject, bounds) = (ring::of_polygons([polygon])?, polygon.bounds());
    let operation = if keep == Keep::Inside { Operation::Intersection } else { Operation::Difference };
    let rest = match simple_brush.map_or(Ok(None), |cutter| clip_by_ring(&subject, &bounds, cutter, keep))? {
        Some(polygons) => Clipped { polygons, may_touch: false },
        None => combine(&subject, operation, brush, FillRule::NonZero)?,
    };
    let brush_bounds = ring::bounds(brush);
    let lost = ring::area(&subject) - total_area(&rest.polygons);
    let is_real = lost > rounding_area(&bounds.union(&brush_bounds), &bounds.intersection(&brush_bounds));
    Ok((is_real || rest.polygons.is_empty()).then_some(rest))
}

/// The change of area that rounding alone can cause within `affected`, in an operation on all of `operands`.
/// A cut that changes no more is dropped, so that repeating a cut adds no points.
fn rounding_area(operands: &Aabb, affected: &Aabb) -> f64 {
    Grid::covering(operands).step() * affected.size().element_sum()
}

fn union(subject: &[Ring], clip: &[Ring]) -> Result<Clipped, Error> {
    // Whole tiles and solid ground are boxes, which need no library call.
    if let ([], [ring]) = (subject, clip)
        && let Some(bounds) = ring::as_box(ring)
    {
        let polygon = try_collect([try_collect(bounds.corners())?])?;
        return Ok(Clipped { polygons: try_collect([polygon])?, may_touch: false });
    }
    combine(subject, Operation::Union, clip, FillRule::NonZero)
}

fn total_area(polygons: &[Polygon]) -> f64 {
    polygons.iter().map(|polygon| ring::area(polygon)).sum()
}

fn append(polygons: &mut Vec<CompoundChild>, part: u32, clipped: &Clipped) -> Result<(), Error> {
    for polygon in &clipped.polygons {
        polygons.try_push(CompoundChild { shape: Shape::of_clipped(polygon, clipped.may_touch)?, part })?;
    }
    Ok(())
}

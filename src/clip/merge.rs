//! A whole shape as merged polygons, and what follows from those: its area, islands and slices.

use std::f64::consts::PI;

use super::boolean::{FillRule, Operation, combine};
use super::half_plane::keep_inside;
use super::kd_tree;
use super::offset::{Curves, append_rings};
use super::ring::{self, Polygon, Ring};
use super::slice::slice;
use super::union::{Seams, unite};
use crate::geometry::Aabb;
use crate::memory::{TryGrow, try_collect};
use crate::shape::{
    Basis, Moments, Part, PartKind, Parts, PlacedShape, RunningMoments, TileMap, check_rings,
};
use crate::{Cause, DVec2, Error, Shape};

/// How far a polygon may lie from the curve that it stands for, with room to spare under the 0.25 px
/// promised.
pub(super) const CURVE_TOLERANCE: f64 = 0.2;
/// A collider's curves, as opposed to a brush's, are also followed to within this share of their radius. That
/// gives a circle 64 points, which enclose all but 0.2% of its area.
const COLLIDER_CURVE_SHARE: f64 = 1.0 / 750.0;
/// The most points that are read from one shape. It bounds the time of a call on a vast tile map.
const MAX_SHAPE_POINTS: usize = 10_000_000;
/// The least share of a compound's area for which its `RunningMoments` are trusted.
const MIN_RUNNING_SHARE: f64 = 0.01;

/// A tolerance in local space that keeps `CURVE_TOLERANCE` both there and in the world.
pub(super) fn curve_tolerance(basis: &Basis) -> f64 {
    CURVE_TOLERANCE / basis.stretch().max(1.0)
}

/// How a collider's curve, as opposed to a brush's, becomes a polygon. It is inscribed, so a piece is never
/// larger than the whole.
pub(super) fn collider_curves(tolerance: f64, radius: f64) -> Curves {
    Curves::Inscribed(tolerance.min(radius * COLLIDER_CURVE_SHARE))
}

/// Appends the rings of the parts that may touch `bounds`. `curves` is given the radius of a round part.
pub(super) fn append_area_rings<'a>(
    parts: &dyn Parts<'a>,
    bounds: &Aabb,
    curves: &dyn Fn(f64) -> Curves,
    rings: &mut Vec<Ring>,
) -> Result<(), Error> {
    let mut result = Ok(());
    let mut points = 0;
    let mut last_box: Option<Aabb> = None;
    parts.any_near(bounds, &mut |part| {
        // A row of solid tiles becomes one box.
        if let (Some(row), Some(ring)) = (&mut last_box, rings.last_mut())
            && part.is_box
            && (row.max.x, row.min.y, row.max.y) == (part.bounds.min.x, part.bounds.min.y, part.bounds.max.y)
        {
            row.max.x = part.bounds.max.x;
            ring.copy_from_slice(&row.corners());
            return false;
        }
        last_box = part.is_box.then_some(part.bounds);
        let first = rings.len();
        result = append_rings(part, 0.0, curves(part.radius), rings).map_err(Error::from);
        points += ring::point_count(&rings[first..]);
        if points > MAX_SHAPE_POINTS {
            result = Err(Cause::TooIntricateToCut.into());
        }
        result.is_err()
    });
    result
}

/// The polygons that a shape covers in its local space, or only those parts of them in `window`.
pub(super) fn merged(
    shape: &Shape,
    tolerance: f64,
    window: Option<&Aabb>,
    seams: Seams,
) -> Result<Vec<Polygon>, Error> {
    if window.is_none() && shape.only_part().is_some_and(|part| part.kind.is_area() && part.is_one_ring()) {
        return Ok(try_collect([ring::of_polygons([shape])?])?);
    }
    let bounds = window.map_or(shape.bounds(), |window| window.intersection(&shape.bounds()));
    let mut rings = Vec::new();
    if bounds.min.cmplt(bounds.max).all() {
        append_area_rings(
            &shape.local_parts(),
            &bounds,
            &|radius| collider_curves(tolerance, radius),
            &mut rings,
        )?;
    }
    if let Some(window) = window {
        rings = keep_inside(rings, window)?;
    }
    unite(rings, seams)
}

/// The unconnected pieces of a shape, in its local space.
pub(crate) fn islands(shape: &PlacedShape) -> Result<Vec<Polygon>, Error> {
    merged(&shape.posed.shape, curve_tolerance(&shape.posed.basis), None, Seams::Joined)
}

/// All the pieces, in local space, that a shape has after a cut along a polyline in the world. There are none
/// if the line parts nothing.
pub(crate) fn slices(shape: &PlacedShape, line: &[DVec2]) -> Result<Vec<Polygon>, Error> {
    if shape.posed.basis.is_collapsed() || !shape.bounds().touches(&Aabb::of_points(line)) {
        return Ok(Vec::new());
    }
    let line = try_collect(line.iter().map(|&point| shape.transform().to_local(point)))?;
    let islands = islands(shape)?;
    let count = islands.len();
    let mut pieces = Vec::new();
    for island in islands {
        let bounds = Aabb::of_points(&island[0]);
        if bounds.touches(&Aabb::of_points(&line)) {
            let parted = slice(&island, &bounds, &line)?;
            if parted.len() > 1 {
                pieces.try_extend(parted)?;
                continue;
            }
        }
        pieces.try_push(island)?;
    }
    Ok(if pieces.len() > count { pieces } else { Vec::new() })
}

/// The area that two shapes share, in the world.
pub(crate) fn overlap_area(a: &PlacedShape, b: &PlacedShape) -> Result<f64, Error> {
    let shared = a.bounds().intersection(&b.bounds());
    let rings_of = |shape: &PlacedShape| {
        let mut rings = Vec::new();
        append_area_rings(shape, &shared, &|radius| collider_curves(CURVE_TOLERANCE, radius), &mut rings)?;
        Ok::<_, Error>(keep_inside(rings, &shared)?)
    };
    let overlap = combine(&rings_of(a)?, Operation::Intersection, &rings_of(b)?, FillRule::NonZero)?;
    Ok(overlap.polygons.iter().fold(0.0, |sum, polygon| sum + ring::area(polygon)))
}

/// The moments of a shape's area, in its local space.
pub(crate) fn shape_moments(shape: &PlacedShape) -> Result<Moments, Error> {
    moments_of(&shape.posed.shape, curve_tolerance(&shape.posed.basis))
}

pub(super) fn moments_of(shape: &Shape, tolerance: f64) -> Result<Moments, Error> {
    if let Some(part) = shape.only_part() {
        return Ok(part_moments(part));
    }
    if let Some(map) = shape.as_tile_map().filter(|map| !map.has_overhang()) {
        return tile_moments(map, tolerance);
    }
    if let Some(cut) = shape.as_cut() {
        match (&cut.uncut, &cut.running_moments) {
            (None, _) => return Ok(kd_tree::moments(&cut.tree)),
            (Some(uncut), _) if !cut.may_overlap => {
                return Ok(kd_tree::moments(&cut.tree) + moments_of(uncut, tolerance)?);
            }
            // The sum keeps the rounding of all that was cut away, so a small remainder is measured anew.
            (Some(_), Some(running)) => {
                let before = moments_before_cuts(running)?;
                let now = before + running.gained;
                if now.area > before.area * MIN_RUNNING_SHARE {
                    return Ok(now);
                }
            }
            (Some(_), None) => {}
        }
    }
    Ok(merged(shape, tolerance, None, Seams::Kept)?
        .iter()
        .map(|polygon| ring::polygon_moments(polygon))
        .sum())
}

fn moments_before_cuts(running: &RunningMoments) -> Result<Moments, Error> {
    if let Some(&moments) = running.of_compound.get() {
        return Ok(moments);
    }
    let moments = moments_of(&running.compound, running.tolerance)?;
    Ok(*running.of_compound.get_or_init(|| moments))
}

fn part_moments(part: &Part) -> Moments {
    match part.kind {
        PartKind::Area => ring::moments(part.edges()),
        PartKind::Line => Moments::default(),
        PartKind::Round => {
            let length = part.vertices[0].point.distance(part.vertices[part.len() - 1].point);
            let area = part.radius * (PI * part.radius + 2.0 * length);
            Moments { area, first: part.centre * area }
        }
    }
}

/// For a map whose tiles do not overlap.
fn tile_moments(map: &TileMap, tolerance: f64) -> Result<Moments, Error> {
    let mut own_moments = Vec::new();
    for shape in (0..).map_while(|index| map.shape(index)) {
        own_moments.try_push(moments_of(shape, tolerance)?)?;
    }
    let mut sum = Moments::default();
    map.any_near(&map.bounds(), |tile| {
        let size = tile.bounds.size();
        let own = match map.own_shape_index(map.get(tile.index as usize)) {
            Some(index) => own_moments[index],
            None => Moments { area: size.element_product(), first: size * 0.5 * size.element_product() },
        };
        sum = sum + Moments { first: own.first + tile.bounds.min * own.area, ..own };
        false
    });
    Ok(sum)
}

impl Shape {
    /// The area that an outline fills, less what each of the holes fills. Any of these rings may cross
    /// itself and the others, as a finger's lasso does, and may run either way round.
    pub fn filled(outline: &Ring, holes: &[Ring], rule: FillRule) -> Result<Self, Error> {
        let outline = std::slice::from_ref(outline);
        check_rings(outline.iter().chain(holes))?;
        let mut removed = Vec::new();
        for hole in holes {
            let polygons = combine(std::slice::from_ref(hole), Operation::Union, &[], rule)?.polygons;
            removed.try_extend(polygons.into_iter().flatten())?;
        }
        let mut filled = combine(outline, Operation::Union, &[], rule)?;
        if !removed.is_empty() {
            let rings = try_collect(filled.polygons.into_iter().flatten())?;
            filled = combine(&rings, Operation::Difference, &removed, FillRule::NonZero)?;
        }
        let mut shapes = Vec::new();
        for polygon in &filled.polygons {
            shapes.try_push(Self::of_clipped(polygon, filled.may_touch)?)?;
        }
        Self::of_polygons_as_one_part(&shapes)
    }
}

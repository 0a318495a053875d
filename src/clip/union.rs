//! Unites more rings than one call to the library can take, by divide and conquer.
//!
//! The rings are divided along a line, each half is united, and the polygons that meet on that seam are
//! joined. Only their outlines go to the library again, since a hole cannot reach the seam. So the memory
//! that the library needs follows the longest outlines, and not the size of the shape.

use super::boolean::{Operation, connected_pieces};
use super::grid::Grid;
use super::half_plane::keep_side;
use super::restore::is_valid;
use super::ring::{self, Polygon, Ring, point_count};
use crate::geometry::Aabb;
use crate::limits::MAX_POINTS;
use crate::memory::{Fallible, TryGrow, try_collect};
use crate::{DVec2, Error};

/// Rings with more points than this are divided.
const MAX_BATCH_POINTS: usize = 50_000;

/// What becomes of polygons that meet where the rings were divided.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seams {
    /// They are joined, so that each connected piece is one polygon.
    Joined,
    /// They stay flush with each other, which is enough for an area or a mesh.
    Kept,
}

/// The valid polygons that the rings fill, by the non-zero rule.
pub(super) fn unite(rings: Vec<Ring>, seams: Seams) -> Result<Vec<Polygon>, Error> {
    unite_in_batches(rings, seams, MAX_BATCH_POINTS)
}

fn unite_in_batches(rings: Vec<Ring>, seams: Seams, max_points: usize) -> Result<Vec<Polygon>, Error> {
    let halves = if point_count(&rings) > max_points { halve(&rings)? } else { None };
    let Some((seam, halves)) = halves else { return unite_at_once(&rings) };
    drop(rings);
    let mut polygons = Vec::new();
    for half in halves {
        polygons.try_extend(unite_in_batches(half, seams, max_points)?)?;
    }
    if seams == Seams::Joined {
        join(&mut polygons, seam)?;
    }
    Ok(polygons)
}

fn unite_at_once(rings: &[Ring]) -> Result<Vec<Polygon>, Error> {
    connected_pieces(rings, Operation::Union, &[])
}

/// The line on which the coordinate on `axis` is `at`.
#[derive(Clone, Copy)]
struct Seam {
    axis: usize,
    at: f64,
}

/// Divides the rings across their longer side. `None` if so many edges cross the line, or so many points lie
/// on one side of it, that nothing is gained.
fn halve(rings: &[Ring]) -> Fallible<Option<(Seam, [Vec<Ring>; 2])>> {
    let count = point_count(rings);
    let bounds = ring::bounds(rings);
    let axis = usize::from(bounds.size().y > bounds.size().x);
    // The seam lies on this grid, and so on the finer grids of both halves, whose rounding cannot move it.
    let grid = Grid::covering(&bounds);
    let mean = rings.iter().flatten().sum::<DVec2>() / count as f64;
    let at = grid.to_pixels(grid.round(bounds.closest_to(mean)))[axis];
    let halves = [keep_side(rings, axis, at, 0)?, keep_side(rings, axis, at, 1)?];
    let [low, high] = [point_count(&halves[0]), point_count(&halves[1])];
    let is_worthwhile = low.max(high) < count - count / 8 && low + high < count + count / 4;
    Ok(is_worthwhile.then_some((Seam { axis, at }, halves)))
}

/// Replaces the polygons that have an edge on the seam with their union.
fn join(polygons: &mut Vec<Polygon>, Seam { axis, at }: Seam) -> Result<(), Error> {
    let is_on_seam =
        |polygon: &mut Polygon| ring::edges(&polygon[0]).any(|edge| edge.a[axis] == at && edge.b[axis] == at);
    let mut outlines = Vec::new();
    let mut hole_lists = Vec::new();
    for mut polygon in polygons.extract_if(.., is_on_seam) {
        outlines.try_push(polygon.remove(0))?;
        hole_lists.try_push(polygon)?;
    }
    let mut joined = unite_at_once(&outlines)?;
    let bounds = try_collect(joined.iter().map(|polygon| Aabb::of_points(&polygon[0])))?;
    for holes in hole_lists {
        // A corner of a hole may touch the outline, but the middle of an edge does not.
        let owner = holes
            .iter()
            .flat_map(|hole| ring::edges(hole))
            .find_map(|edge| innermost_around(&joined, &bounds, edge.at(0.5)));
        if let Some(owner) = owner {
            joined[owner].try_extend(holes)?;
        }
    }
    for polygon in joined {
        // Rounding may have moved an outline across a hole that touched it. A polygon that is too large to
        // become a shape is not checked for that.
        if polygon.len() > 1 && point_count(&polygon) <= MAX_POINTS && !is_valid(&polygon)? {
            polygons.try_extend(unite_at_once(&polygon)?)?;
        } else {
            polygons.try_push(polygon)?;
        }
    }
    Ok(())
}

/// The index of the polygon with the smallest outline round the point. `bounds` has the box of each.
fn innermost_around(polygons: &[Polygon], bounds: &[Aabb], point: DVec2) -> Option<usize> {
    let area = |index: usize| ring::ring_area(&polygons[index][0]);
    (0..polygons.len())
        .filter(|&index| bounds[index].contains(point) && ring::contains(&polygons[index][0], point))
        .min_by(|&a, &b| area(a).total_cmp(&area(b)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use crate::clip::{FillRule, area, boolean};

    /// Ground with up to 300 dabs. Some are rings, which leave islands inside holes. If they are
    /// `on_grid`, many touch each other at a point or along an edge.
    fn dug_ground(seed: u64, on_grid: bool, unit: f64) -> Vec<Ring> {
        let mut random = fastrand::Rng::with_seed(seed);
        let diamond = |centre: DVec2, radius: f64| {
            [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                .map(|corner| (centre + corner * radius) * unit)
                .to_vec()
        };
        let mut dabs = Vec::new();
        for _ in 0..random.usize(50..300) {
            let centre = DVec2::new(random.f64(), random.f64()) * 60.0 - 30.0;
            let centre = if on_grid { centre.round() } else { centre };
            if random.u8(..20) == 0 {
                dabs.push(diamond(centre, 8.0));
                dabs.push(diamond(centre, 7.0).into_iter().rev().collect());
            } else {
                dabs.push(diamond(centre, f64::from(random.u8(1..3))));
            }
        }
        let ground = [diamond(DVec2::ZERO, 50.0)];
        boolean(&ground, Operation::Difference, &dabs, FillRule::NonZero).unwrap().concat()
    }

    fn sorted_areas(polygons: &[Polygon]) -> Vec<f64> {
        let mut areas: Vec<f64> = polygons.iter().map(|polygon| area(polygon)).collect();
        areas.sort_by(f64::total_cmp);
        areas
    }

    #[test]
    fn batches_give_what_one_call_gives() {
        for seed in 0..90 {
            let (on_grid, unit) = [(false, 0.1), (true, 0.125), (true, 0.1)][seed as usize % 3];
            let rings = dug_ground(seed, on_grid, unit);
            let expected = unite_at_once(&rings).unwrap();
            let kept = unite_in_batches(rings.clone(), Seams::Kept, 100).unwrap();
            assert!(kept.len() > expected.len(), "seed {seed}");
            assert!((area(&kept.concat()) - area(&rings)).abs() < 1e-6, "seed {seed}");

            let joined = unite_in_batches(rings, Seams::Joined, 100).unwrap();
            for polygon in &joined {
                Shape::polygon(&polygon[0], &polygon[1..]).unwrap();
            }
            assert!((area(&joined.concat()) - area(&expected.concat())).abs() < 1e-6, "seed {seed}");
            // Tenths are inexact, so rounding decides whether dabs that touch on that grid part the ground.
            if on_grid && unit == 0.1 {
                continue;
            }
            let (found, expected) = (sorted_areas(&joined), sorted_areas(&expected));
            assert_eq!(found.len(), expected.len(), "seed {seed}");
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "seed {seed}");
        }
    }
}

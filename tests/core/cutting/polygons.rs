//! The functions of `hitpoly::clip`.

use std::slice::from_ref;

use fastrand::Rng;
use geo::{Distance, Euclidean, Point};
use hitpoly::clip::{self, FillRule, Operation, Polygon, Ring};
use hitpoly::{Cause, DVec2, Shape, World};

use super::{to_geo, winding_number};
use crate::check;
use crate::figures::{anywhere, at, between, on_grid, points, seeds, star};

/// Rings that cross themselves and each other. On the grid they also touch and run along each other, and
/// its step of 0.1 makes those coincidences inexact.
fn scribbles(random: &mut Rng, seed: u64) -> Vec<Ring> {
    let point = |random: &mut Rng| match seed % 3 {
        0 => on_grid(random, 5),
        1 => on_grid(random, 5) * 0.1 + 7.3,
        _ => anywhere(random, 5.0),
    };
    (0..random.usize(1..3)).map(|_| (0..random.usize(3..9)).map(|_| point(random)).collect()).collect()
}

fn sample_point(random: &mut Rng, seed: u64) -> DVec2 {
    if seed % 3 == 1 { anywhere(random, 0.3) + 7.55 } else { anywhere(random, 5.0) }
}

fn count_containing(polygons: &[Polygon], point: DVec2) -> i32 {
    polygons.iter().map(|polygon| winding_number(polygon, point)).sum()
}

fn assert_valid(polygons: &[Polygon], seed: u64) {
    for polygon in polygons {
        let shape = Shape::polygon(&polygon[0], &polygon[1..]);
        assert!(shape.is_ok(), "seed {seed}: {shape:?} for {polygon:?}");
    }
}

#[check]
fn booleans_of_scribbles_are_valid_and_agree_with_winding_numbers() {
    for (seed, mut random) in seeds(3000) {
        let (subject, clip) = (scribbles(&mut random, seed), scribbles(&mut random, seed));
        let rule = [FillRule::NonZero, FillRule::EvenOdd][random.usize(0..2)];
        let operation = [Operation::Union, Operation::Intersection, Operation::Difference, Operation::Xor]
            [random.usize(0..4)];
        let result = clip::boolean(&subject, operation, &clip, rule).unwrap();
        assert_valid(&result, seed);
        for _ in 0..30 {
            let point = sample_point(&mut random, seed);
            let [a, b] = [&subject, &clip].map(|rings| match rule {
                FillRule::NonZero => winding_number(rings, point) != 0,
                FillRule::EvenOdd => winding_number(rings, point) % 2 != 0,
            });
            let expected = match operation {
                Operation::Union => a || b,
                Operation::Intersection => a && b,
                Operation::Difference => a && !b,
                Operation::Xor => a != b,
            };
            assert_eq!(count_containing(&result, point), i32::from(expected), "seed {seed} at {point}");
        }
    }
}

#[check]
fn slices_are_valid_and_tile_what_was_sliced() {
    for (seed, mut random) in seeds(3000) {
        let polygons = clip::fill(&scribbles(&mut random, seed), FillRule::EvenOdd).unwrap();
        let Some(rings) = polygons.iter().max_by_key(|polygon| polygon.concat().len()) else { continue };
        let mut world = World::new();
        let id = world.add(Shape::polygon(&rings[0], &rings[1..]).unwrap(), DVec2::ZERO).unwrap();
        let line = scribbles(&mut random, seed).concat();
        let pieces: Vec<_> = world.slice(id, &line).unwrap().into_iter().map(|piece| piece.polygon).collect();
        if pieces.is_empty() {
            continue;
        }
        assert_valid(&pieces, seed);
        assert!((clip::area(&pieces.concat()) - clip::area(rings)).abs() < 1e-6, "seed {seed}");
        for _ in 0..30 {
            let point = sample_point(&mut random, seed);
            assert_eq!(count_containing(&pieces, point), winding_number(rings, point), "seed {seed}");
        }
    }
}

#[check]
fn the_points_of_the_input_come_back_exactly() {
    for (seed, mut random) in seeds(200) {
        let centre = anywhere(&mut random, 1e6);
        // With odd numbers of points, no two are level to within the rounding of a sine.
        let outline = star(&mut random, centre, 41, 60.0, 100.0);
        let hole = star(&mut random, centre, 9, 5.0, 30.0);
        let result =
            clip::boolean(from_ref(&outline), Operation::Difference, from_ref(&hole), FillRule::NonZero);
        let kept = result.unwrap().concat().concat();
        assert_eq!(kept.len(), 50);
        assert!(outline.iter().chain(&hole).all(|point| kept.contains(point)), "seed {seed}");
    }
}

#[check]
fn an_offset_covers_its_distance_and_stays_within_the_tolerance() {
    for (seed, mut random) in seeds(300) {
        let polygons = clip::fill(&scribbles(&mut random, 2), FillRule::EvenOdd).unwrap();
        let distance = between(&mut random, 0.05, 3.0);
        let grown = clip::offset(&polygons.concat(), distance, 0.02).unwrap();
        assert_valid(&grown, seed);
        let oracle = to_geo(&polygons);
        for _ in 0..100 {
            let point = anywhere(&mut random, 8.0);
            let gap = Euclidean.distance(&oracle, &Point::from(point.to_array())) - distance;
            if !(0.0..=0.02).contains(&gap) {
                assert_eq!(count_containing(&grown, point), i32::from(gap < 0.0), "seed {seed}: {gap}");
            }
        }
    }
}

#[check]
fn a_shape_becomes_the_polygons_of_its_union() {
    let capsule = Shape::capsule(at(0, 0), at(30, 40), 10.0).unwrap();
    let circle = Shape::circle(at(100, 0), 20.0).unwrap();
    let line = Shape::polyline(&points(&[(0, 0), (100, 0)])).unwrap();
    let shape = Shape::compound(vec![capsule.clone(), circle, line, capsule]).unwrap();
    let polygons = clip::shape_polygons(&shape, 0.001).unwrap();
    assert_eq!(polygons.len(), 2);
    let missing = 1000.0 + 500.0 * std::f64::consts::PI - clip::area(&polygons.concat());
    assert!(missing > 0.0 && missing < 0.2, "{missing}");
}

#[check]
fn rounded_results_have_short_decimals() {
    let triangle = |x: f64| vec![at(x, 0), at(x + 10.0, 1), at(x + 3.0, 7)];
    let rule = FillRule::NonZero;
    let result = clip::boolean_rounded(&[triangle(0.0)], Operation::Union, &[triangle(1.0 / 3.0)], rule, 1e3);
    let points = result.unwrap().concat().concat();
    assert!(points.len() > 3 && points.iter().all(|&point| (point * 1e3).round() / 1e3 == point));
}

#[check]
fn a_scribble_with_too_many_crossings_is_refused() {
    let mut random = Rng::with_seed(1);
    let scribble = (0..20_000).map(|_| anywhere(&mut random, 100.0)).collect();
    assert_eq!(clip::fill(&[scribble], FillRule::NonZero).unwrap_err().cause(), Cause::TooIntricateToCut);
}

//! Tests the search with shadows against the same search with the line of sight as a plain predicate.

use std::f64::consts::TAU;

use fastrand::Rng;

use super::*;
use crate::Shape;
use crate::query::{contains_point, overlaps};
use crate::shape::{Basis, PosedShape};

fn random_point(random: &mut Rng, reach: f64) -> DVec2 {
    (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * reach
}

fn random_star(random: &mut Rng, radius: f64) -> Vec<DVec2> {
    // An outline of many points takes the search to its raster.
    let count = if random.u8(0..4) == 0 { random.u32(40..70) } else { random.u32(4..12) };
    let vertex = |index: u32| {
        let angle = TAU * (f64::from(index) + 0.8 * random.f64()) / f64::from(count);
        DVec2::from_angle(angle) * radius * (0.6 + 0.4 * random.f64())
    };
    (0..count).map(vertex).collect()
}

fn random_obstacle(random: &mut Rng) -> Shape {
    match random.u8(0..5) {
        0 => Shape::circle(DVec2::ZERO, 5.0 + 15.0 * random.f64()),
        1 => Shape::capsule(DVec2::ZERO, random_point(random, 40.0), 4.0),
        2 => Shape::polyline(&random_star(random, 30.0)),
        _ => Shape::polygon(&random_star(random, 25.0), &[]),
    }
    .unwrap()
}

#[test]
fn shadows_never_hide_a_move_that_the_line_of_sight_allows() {
    let (mut detours, mut enclosed) = (0, 0);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let pose = |shape: Shape| PosedShape::new(shape, Basis::IDENTITY).unwrap();
        let mover = pose(Shape::polygon(&random_star(random, 30.0), &[]).unwrap());
        let mover = mover.at(DVec2::ZERO);
        let obstacles: Vec<_> = (0..7).map(|_| pose(random_obstacle(random))).collect();
        let obstacles: Vec<_> = obstacles.iter().map(|posed| posed.at(random_point(random, 35.0))).collect();
        let obstacles: Vec<_> =
            obstacles.into_iter().filter(|shape| !contains_point(shape, DVec2::ZERO, true)).collect();
        let parts: Vec<_> = obstacles.iter().map(|shape| shape.only_part().unwrap()).collect();
        let overlaps_at =
            |position: DVec2| obstacles.iter().any(|shape| overlaps(&mover.at(position), shape));
        if !overlaps_at(DVec2::ZERO) {
            continue;
        }
        let sight = LineOfSight::new(DVec2::ZERO, &parts);
        let found = mtv_in_line_of_sight(&mover, &parts, 0.0..200.0, &sight).unwrap();
        let has_refused = sight.has_refused();
        let is_clear = |position: DVec2| sight.is_clear(position);
        let expected = mtv_from_parts(&mover, &parts, MtvRounding::Position, 200.0, &is_clear).unwrap();
        match found {
            Some(mtv) => {
                assert!(is_clear(mtv.position) && !overlaps_at(mtv.position), "seed {seed}");
                // It may be shorter, as only the shadows stop the walk exactly where the line of sight
                // clears.
                assert!(expected.is_none_or(|expected| mtv.depth < expected.depth + 0.01), "seed {seed}");
                let from_bound =
                    mtv_in_line_of_sight(&mover, &parts, 0.9 * mtv.depth..200.0, &sight).unwrap();
                assert!(
                    from_bound.is_some_and(|other| (other.depth - mtv.depth).abs() < 0.01),
                    "seed {seed}"
                );
                detours += usize::from(has_refused);
            }
            None => {
                assert!(expected.is_none(), "seed {seed}");
                enclosed += 1;
            }
        }
    }
    assert!(detours > 30 && enclosed > 30, "{detours} detours and {enclosed} enclosed");
}

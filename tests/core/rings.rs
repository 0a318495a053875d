//! Which rings are accepted, and what area they then stand for.

use hitpoly::{Cause, DVec2, EdgeId, Filter, Shape, World};

use crate::check;
use crate::figures::*;

fn edges(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()]))
}

fn winding(ring: &[DVec2], point: DVec2) -> i32 {
    let turns: f64 = edges(ring).map(|(a, b)| (a - point).angle_to(b - point)).sum();
    (turns / std::f64::consts::TAU).round() as i32
}

#[check]
fn any_rings_on_a_tiny_grid_are_refused_with_a_true_reason_or_read_as_their_area() {
    let (mut accepted, mut touching_themselves) = (0, 0);
    for (seed, mut random) in seeds(15_000) {
        let lengths = [random.usize(3..10), random.usize(3..5)];
        let [outline, hole]: [Vec<DVec2>; 2] =
            lengths.map(|len| (0..len).map(|_| on_grid(&mut random, 3)).collect());
        let holes = if seed % 3 == 0 { vec![hole] } else { vec![] };
        let rings: Vec<&Vec<DVec2>> = std::iter::once(&outline).chain(&holes).collect();
        let probes: Vec<DVec2> = (0..40).map(|_| anywhere(&mut random, 1.5) + 1.5).collect();
        let depth = |p: DVec2| {
            winding(&outline, p).abs() - holes.iter().map(|hole| winding(hole, p).abs()).sum::<i32>()
        };

        match Shape::polygon(&outline, &holes) {
            Ok(shape) => {
                let mut world = World::new();
                world.add(shape, DVec2::ZERO).unwrap();
                for &probe in &probes {
                    let found = world.query_point(probe, Filter::default()).unwrap().len();
                    assert_eq!(found as i32, depth(probe), "seed {seed}: {rings:?} at {probe}");
                    // A spike or a slit that was kept would show as an edge through this rect.
                    let (cell, size) = ((probe * 2.0).round() / 2.0 - 1e-3, DVec2::splat(2e-3));
                    let around = (0..64)
                        .map(|step| cell + 1e-3 + DVec2::from_angle(0.01 + 0.0982 * f64::from(step)) * 5e-4);
                    let found = !world.query_rect(cell, size, Filter::default()).unwrap().is_empty();
                    assert_eq!(
                        found,
                        around.map(depth).any(|depth| depth > 0),
                        "seed {seed}: {rings:?} at {cell}"
                    );
                }
                accepted += 1;
                touching_themselves += usize::from(!is_valid(&outline, &holes));
            }
            Err(error) => {
                assert!(!is_valid(&outline, &holes), "seed {seed}: {rings:?}: {error}");
                if let Cause::Crossing { edges: named, at: place } = error.cause() {
                    assert_ne!(named[0], named[1], "seed {seed}: {rings:?}");
                    for EdgeId { ring, index } in named {
                        let (a, b) = edges(rings[ring]).nth(index).unwrap();
                        let detour = a.distance(place) + place.distance(b) - a.distance(b);
                        assert!(detour < 1e-9, "seed {seed}: {rings:?}: {error}");
                    }
                }
                if error.cause() == Cause::NoArea {
                    assert!(probes.iter().all(|&probe| depth(probe) <= 0), "seed {seed}: {rings:?}");
                }
            }
        }
    }
    assert!(accepted > 2000 && touching_themselves > 800, "{accepted} accepted, {touching_themselves} odd");
}

#[check]
fn a_crossing_is_named_whether_or_not_it_is_at_a_point() {
    let edge = |index| EdgeId { ring: 0, index };
    let bow_tie = Shape::polygon(&points(&[(0, 0), (10, 10), (10, 0), (0, 10)]), &[]).unwrap_err();
    assert_eq!(bow_tie.cause(), Cause::Crossing { edges: [edge(0), edge(2)], at: at(5, 5) });
    assert!(bow_tie.to_string().contains("edge 0 of ring 0 crosses edge 2 of ring 0 at (5, 5)"));

    let eight = points(&[(0, 0), (5, 5), (12, 9), (12, 1), (5, 5), (0, 8)]);
    assert!(
        matches!(Shape::polygon(&eight, &[]).map_err(|error| error.cause()), Err(Cause::Crossing { at: place, .. }) if place == at(5, 5))
    );
    let (shell, hole) =
        (points(&[(0, 0), (1, 0), (2, 1), (3, 3), (0, 3)]), points(&[(0, 1), (2, 2), (2, 0), (3, 1)]));
    let cause = Shape::polygon(&shell, &[hole]).unwrap_err().cause();
    assert!(matches!(cause, Cause::Crossing { at: place, .. } if place == at(2, 1)));
    let twice_round = [u_outline(), u_outline()].concat();
    assert!(matches!(
        Shape::polygon(&twice_round, &[]).map_err(|error| error.cause()),
        Err(Cause::Crossing { .. })
    ));
}

#[check]
fn a_keyhole_and_rings_that_touch_are_accepted_and_stray_holes_are_not() {
    let square = |low, high| points(&[(low, low), (high, low), (high, high), (low, high)]);
    let keyhole = [square(0, 9), points(&[(0, 0), (3, 3), (3, 6), (6, 6), (6, 3), (3, 3)])].concat();
    let mut world = World::new();
    let id = world.add(Shape::polygon(&keyhole, &[]).unwrap(), DVec2::ZERO).unwrap();
    assert_eq!(world.query_point(at(1, 1), Filter::default()), Ok(vec![id]));
    assert_eq!(world.query_point(at(4, 4), Filter::default()), Ok(vec![]));

    assert!(Shape::polygon(&square(0, 9), &[square(1, 4), square(4, 8)]).is_ok());
    assert_eq!(
        Shape::polygon(&square(0, 9), &[square(1, 2), square(20, 22)]).err(),
        Some(Cause::StrayHole(1).into())
    );
    assert_eq!(
        Shape::polygon(&square(0, 9), &[square(3, 4), square(1, 8)]).err(),
        Some(Cause::StrayHole(0).into())
    );
    assert_eq!(Shape::polygon(&square(0, 9), &[square(0, 9)]).err(), Some(Cause::NoArea.into()));
}

#[check]
fn bad_numbers_and_empty_shapes_are_errors() {
    assert!(matches!(
        Shape::circle(at(f64::NAN, 0), 1.0).map_err(|error| error.cause()),
        Err(Cause::NotFinite(_))
    ));
    assert_eq!(Shape::polyline(&[at(0, 0), at(2e9, 0)]).err(), Some(Cause::OutOfRange(2e9).into()));
    assert_eq!(Shape::polyline(&[at(1, 1); 3]).err(), Some(Cause::NoLength.into()));
    assert_eq!(Shape::polygon(&[], &[]).err(), Some(Cause::NoArea.into()));
    assert_eq!(Shape::rect(DVec2::ZERO, at(5, -5)).err(), Some(Cause::NoArea.into()));
    assert_eq!(Shape::compound(vec![]).err(), Some(Cause::NoParts.into()));
    assert_eq!(Shape::compound(vec![rect(1, 1); 25_001]).err(), Some(Cause::TooManyPoints(100_004).into()));
}

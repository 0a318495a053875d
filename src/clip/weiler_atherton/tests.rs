//! The fast path against the library.

use fastrand::Rng;

use super::*;
use crate::Shape;
use crate::clip::boolean::connected_pieces;
use crate::clip::restore::is_well_apart;
use crate::clip::slice::slice_by_hairline;
use crate::clip::{FillRule, Operation, area, boolean, fill};

fn scribble(random: &mut Rng, count: usize, on_grid: bool) -> Ring {
    let mut coordinate = || if on_grid { f64::from(random.u8(0..10)) } else { random.f64() * 9.0 };
    (0..count).map(|_| DVec2::new(coordinate(), coordinate())).collect()
}

fn scribble_with_holes(random: &mut Rng, on_grid: bool) -> Vec<Polygon> {
    let holes =
        [(); 2].map(|()| scribble(random, 3, on_grid).iter().map(|&point| point * 0.4 + 2.5).collect());
    connected_pieces(&[scribble(random, 7, on_grid)], Operation::Difference, &holes).unwrap()
}

/// Its coordinates are exact, and so its holes touch its outline and each other exactly.
fn square_with_diamond_holes(random: &mut Rng) -> Vec<Polygon> {
    let diamond = |&centre: &DVec2| {
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|corner| centre + corner).to_vec()
    };
    let holes: Vec<Ring> = scribble(random, 12, true).iter().map(diamond).collect();
    let square = Aabb::spanning(DVec2::ONE, DVec2::splat(8.0)).corners().to_vec();
    connected_pieces(&[square], Operation::Difference, &holes).unwrap()
}

fn as_in_a_shape(polygon: &Polygon) -> Vec<Ring> {
    ring::of_polygons([&Shape::of_clipped(polygon, true).unwrap()]).unwrap()
}

fn differ(a: &[Ring], b: &[Ring]) -> bool {
    area(&boolean(a, Operation::Xor, b, FillRule::NonZero).unwrap().concat()) > 1e-6
}

/// Unless `has_same_pieces`, the library's rounding may have closed a gap that the fast path keeps.
fn assert_same(found: &[Polygon], expected: &[Polygon], has_same_pieces: bool, seed: u64) {
    assert!(!differ(&found.concat(), &expected.concat()), "seed {seed}");
    assert!(!has_same_pieces || found.len() == expected.len(), "seed {seed}");
    for polygon in found {
        assert!(!has_same_pieces || expected.iter().any(|other| !differ(polygon, other)), "seed {seed}");
        // Rebuilding the rings refuses any that cross, and changes any that a shape could not have.
        let rebuilt = as_in_a_shape(polygon);
        assert_eq!(rebuilt.len(), polygon.len(), "seed {seed}");
        assert_eq!(ring::point_count(&rebuilt), ring::point_count(polygon), "seed {seed}");
    }
}

#[test]
fn the_fast_path_gives_what_the_library_gives() {
    let (mut answered, mut touching) = (0, 0);
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let is_exact = seed % 3 == 0;
        let subject = if is_exact {
            square_with_diamond_holes(random)
        } else {
            scribble_with_holes(random, seed % 3 == 1)
        };
        // On the grid, most cutters are not in general position.
        let cutter = fill(&[scribble(random, 6, seed % 4 == 0)], FillRule::NonZero).unwrap();
        let cutter = cutter.first().filter(|cutter| cutter.len() == 1 && is_well_apart(cutter).unwrap());
        let line = scribble(random, 2, seed % 4 == 0);
        for polygon in &subject {
            let (polygon, bounds) = (&as_in_a_shape(polygon), &ring::bounds(polygon));
            let touches = !is_well_apart(polygon).unwrap();
            let mut check = |found: Option<Vec<Polygon>>, expected: Vec<Polygon>| {
                let Some(found) = found else { return };
                assert_same(&found, &expected, is_exact || !touches, seed);
                answered += 1;
                touching += usize::from(touches);
            };
            for (keep, operation) in
                [(Keep::Inside, Operation::Intersection), (Keep::Outside, Operation::Difference)]
            {
                if let Some(cutter) = cutter {
                    let found = clip_by_ring(polygon, bounds, &cutter[0], keep).unwrap();
                    check(found, connected_pieces(polygon, operation, cutter).unwrap());
                }
            }
            let found = slice_by_segment(polygon, bounds, Segment::new(line[0], line[1])).unwrap();
            check(found, slice_by_hairline(polygon, &line).unwrap());
        }
    }
    assert!(answered > 5000 && touching > 500, "{answered}, {touching}");
}

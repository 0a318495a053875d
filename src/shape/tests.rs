//! The searches that skip most of a shape, against a look at all of it.

use fastrand::Rng;

use super::{Basis, Parts, PosedShape};
use crate::clip::{Operation, cut};
use crate::geometry::Aabb;
use crate::query::contains_point;
use crate::{DVec2, Pose, Shape};

fn anywhere(random: &mut Rng, size: f64) -> DVec2 {
    DVec2::new(random.f64(), random.f64()) * size
}

fn posed(shape: &Shape) -> PosedShape {
    PosedShape::new(shape.clone(), Basis::IDENTITY).unwrap()
}

/// A map of 70 × 50 cells, a compound of 100 parts, or one box. Each is about 700 px wide.
fn ground(random: &mut Rng, kind: u64) -> Shape {
    let tall = Shape::capsule(DVec2::splat(5.0), DVec2::new(5.0, -9.0), 4.0).unwrap();
    let density = random.f64().powi(4);
    let cells: Vec<u32> =
        (0..3500).map(|_| if random.f64() < density { random.u32(1..3) } else { 0 }).collect();
    let part = |index: u32| match (anywhere(random, 700.0), index % 4) {
        (centre, 0) => Shape::circle(centre, 20.0).unwrap(),
        (corner, _) => Shape::rect(corner, DVec2::splat(40.0)).unwrap(),
    };
    match kind % 3 {
        0 => Shape::tiles(70, 50, DVec2::splat(10.0), &cells, &[(2, tall)]),
        1 => Shape::compound((0..100).map(part).collect()),
        _ => Shape::rect(DVec2::ZERO, DVec2::splat(700.0)),
    }
    .unwrap()
}

/// Digs, fills or sets a tile, and returns where.
fn edit(shape: &mut Shape, random: &mut Rng) -> DVec2 {
    let centre = anywhere(random, 499.0);
    if let Ok(Some(cell)) = shape.cell_at(centre.x as i32 / 10, centre.y as i32 / 10)
        && random.bool()
    {
        let set = if shape.as_cut().is_some() { cut::set_cut_cell } else { Shape::set_cell };
        set(shape, cell, random.u32(0..3)).unwrap();
        return centre;
    }
    let brush = posed(&Shape::circle(DVec2::ZERO, 15.0).unwrap());
    let operation = if random.bool() { Operation::Union } else { Operation::Difference };
    if let Some((new, _)) = cut::cut(&posed(shape).at(DVec2::ZERO), operation, &brush.at(centre)).unwrap() {
        *shape = new;
    }
    centre
}

#[test]
fn the_boxes_of_a_change_cover_it_and_little_else() {
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut shape = ground(&mut random, seed);
        let mut reported_area = 0.0;
        for step in 0..200 {
            let old = shape.clone();
            let centre = edit(&mut shape, &mut random);
            let mut boxes = Vec::new();
            shape.for_each_change(&old, &mut |bounds| boxes.push(*bounds));
            assert!(boxes.is_empty() || !shape.is_same(&old));
            for _ in 0..30 {
                let point = centre + anywhere(&mut random, 40.0) - 20.0;
                let [before, after] =
                    [&old, &shape].map(|shape| contains_point(&posed(shape).at(DVec2::ZERO), point, false));
                assert!(before == after || boxes.iter().any(|bounds| bounds.contains(point)), "seed {seed}");
            }
            if step >= 100 {
                reported_area += boxes.iter().map(|bounds| bounds.size().element_product()).sum::<f64>();
            }
        }
        assert!(reported_area / 100.0 < 700.0 * 700.0 / 10.0, "seed {seed}: {reported_area}");
    }
}

#[test]
fn a_best_first_search_finds_what_a_scan_finds() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut shape = ground(&mut random, seed);
        for _ in 0..seed / 3 * 2 {
            edit(&mut shape, &mut random);
        }
        let pose = Pose { rotation: if random.bool() { 0.0 } else { 0.4 }, ..Pose::default() };
        let posed = PosedShape::new(shape, Basis::new(pose, 0.0).unwrap()).unwrap();
        let placed = posed.at(anywhere(&mut random, 100.0));
        for _ in 0..10 {
            let point = Aabb::at(anywhere(&mut random, 3000.0) - 1000.0);
            let mut expected = f64::INFINITY;
            placed.for_each_near(&placed.bounds(), &mut |part| {
                expected = expected.min(part.bounds.gap(&point))
            });
            let mut found = f64::INFINITY;
            placed.best_first(&|bounds| bounds.inflated(1e-4).gap(&point), &mut |part| {
                found = found.min(part.bounds.gap(&point));
                found
            });
            assert!(found == expected || (found - expected).abs() < 1e-9, "seed {seed}");
        }
    }
}

#[test]
fn a_search_from_afar_looks_at_few_cells_of_a_large_map() {
    let mut map = Shape::tiles(1000, 1000, DVec2::ONE, &vec![1; 1_000_000], &[]).unwrap();
    (0..40_000).for_each(|cell| map.set_cell(cell, 0).unwrap());
    let point = Aabb::at(DVec2::new(300.5, -5000.0));
    let boxes_tested = std::cell::Cell::new(0);
    let mut found = f64::INFINITY;
    let lower_bound = |bounds: &Aabb| {
        boxes_tested.set(boxes_tested.get() + 1);
        bounds.gap(&point)
    };
    posed(&map).at(DVec2::ZERO).best_first(&lower_bound, &mut |part| {
        found = found.min(part.bounds.gap(&point));
        found
    });
    assert_eq!(found, 5040.0);
    assert!(boxes_tested.get() < 10_000, "{boxes_tested:?}");
}

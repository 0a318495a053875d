//! Containment, piercing rays and casts, and the queries of an area, against `geo` and the simpler calls.

use geo::{Area, BooleanOps, Geometry, MultiPolygon, Relate};
use hitpoly::{Cause, DVec2, Filter, OverlapOptions, Pose, RayOptions, Shape, World};

use crate::check;
use crate::figures::{Figure, Rig, any_pose, anywhere, at, between, on_grid, oracle_gap, rect, seeds};

#[check]
fn containment_agrees_with_geo_on_a_tiny_grid() {
    let mut contained = 0;
    for (seed, mut random) in seeds(4000) {
        let figures = [Figure::grid_area(&mut random, 5), Figure::grid_straight(&mut random, 2)];
        let (places, mut world) = ([DVec2::ZERO, on_grid(&mut random, 3)], World::new());
        let [outer, inner] =
            [0, 1].map(|side| figures[side].add_to(&mut world, places[side], Pose::default()));
        let [a, b] = [0, 1].map(|side| figures[side].oracle(places[side], Pose::default()).remove(0).0);
        let expected = a.relate(&b).is_covers();
        contained += usize::from(expected);
        assert_eq!(world.encloses(outer, inner), Ok(expected), "seed {seed}: {figures:?} at {places:?}");
        // Turning both rounds every coordinate, and changes nothing.
        let pose = Pose { rotation: 0.7, ..Pose::default() };
        world.set_pose(outer, pose).and(world.set_pose(inner, pose)).unwrap();
        world.move_to(inner, DVec2::from_angle(0.7).rotate(places[1])).unwrap();
        assert_eq!(
            world.encloses(outer, inner),
            Ok(expected),
            "seed {seed}, turned: {figures:?} at {places:?}"
        );
    }
    assert!(contained > 100);
}

#[check]
fn containment_in_a_compound_is_that_in_the_union_of_its_parts() {
    let mut contained = 0;
    for (seed, mut random) in seeds(500) {
        let mut part = |reach: f64, radius: f64| {
            let (a, b) = (anywhere(&mut random, reach), anywhere(&mut random, reach));
            match random.u8(0..3) {
                0 => Figure::Round(a, a, radius),
                1 => Figure::Round(a, b, radius),
                _ => Figure::Area(crate::figures::star(&mut random, a, 7, radius, 2.0 * radius), vec![]),
            }
        };
        let figures = [Figure::Compound((0..5).map(|_| part(25.0, 16.0)).collect()), part(14.0, 8.0)];
        // The oracle gives curves as polygons under an uneven scale.
        let nearly_even = Pose { scale: at(1.0, 1.0 + 1e-12), ..Pose::default() };
        let [outer, inner] = figures.each_ref().map(|figure| {
            figure.oracle(DVec2::ZERO, nearly_even).iter().fold(MultiPolygon::empty(), |union, part| {
                match &part.0 {
                    Geometry::Polygon(polygon) => union.union(polygon),
                    _ => unreachable!(),
                }
            })
        });
        let outside = inner.difference(&outer).unsigned_area();
        let mut world = World::new();
        let [outer, inner] =
            figures.each_ref().map(|figure| figure.add_to(&mut world, DVec2::ZERO, Pose::default()));
        if outside == 0.0 || outside > 1e-3 {
            contained += usize::from(outside == 0.0);
            assert_eq!(world.encloses(outer, inner), Ok(outside == 0.0), "seed {seed}: {outside} px²");
        }
    }
    assert!(contained > 100);
}

#[check]
fn piercing_gives_what_each_collider_would_alone() {
    for (seed, mut random) in seeds(600) {
        let (Rig { mut world, mover, obstacles, .. }, size) =
            Rig::random(World::new(), seed, &mut random, 5, 2.0);
        let [from, motion] = [1.0, 3.0].map(|times| anywhere(&mut random, size * times));
        let itself = [mover];
        let rays = world.raycast_all(from, from + motion, Filter::default().ignoring(&itself)).unwrap();
        let casts = world.cast_all(mover, motion, Filter::default()).unwrap();
        assert_eq!(
            casts.first().copied(),
            world.cast(mover, motion, Filter::default()).unwrap(),
            "seed {seed}"
        );
        assert!([&rays, &casts].iter().all(|all| all.is_sorted_by_key(|(_, impact)| impact.time)));
        for &one in &obstacles {
            let rest: Vec<_> = obstacles.iter().copied().filter(|&id| id != one).chain(itself).collect();
            let alone = Filter::default().ignoring(&rest);
            for (all, found) in [
                (&rays, world.raycast(from, from + motion, alone)),
                (&casts, world.cast(mover, motion, alone)),
            ] {
                let times: Vec<_> =
                    all.iter().filter(|found| found.0 == one).map(|found| found.1.time).collect();
                let expected = found.unwrap().map(|found| found.1.time);
                assert_eq!(times.len(), usize::from(expected.is_some()), "seed {seed}");
                assert!(expected.is_none_or(|time| (time - times[0]).abs() < 1e-9), "seed {seed}");
            }
        }
    }
}

#[check]
fn a_ray_that_skips_its_start_stops_where_it_comes_back_in() {
    let mut returns = 0;
    for (seed, mut random) in seeds(600) {
        let mut world = World::new();
        Figure::any(&mut random).add_to(&mut world, DVec2::ZERO, any_pose(&mut random));
        let (mut from, to, all) =
            (anywhere(&mut random, 30.0), anywhere(&mut random, 150.0), Filter::default());
        if let Some((_, impact)) =
            world.raycast(anywhere(&mut random, 150.0), from, all).unwrap().filter(|_| random.bool())
        {
            from = impact.point;
        }
        let time = world
            .raycast(from, to, RayOptions { skip_start: true, ..all.into() })
            .unwrap()
            .map(|found| found.1.time);
        let mut is_in = |time: f64| !world.query_point(from.lerp(to, time), all).unwrap().is_empty();
        let before: Vec<_> =
            (1..400).map(|sample| is_in(time.unwrap_or(1.0) * f64::from(sample) / 400.0)).collect();
        assert!(before.is_sorted_by_key(|is_in| !is_in), "seed {seed}");
        if let Some(time) = time {
            assert!(time > 1e-9 && !is_in(time - 1e-9), "seed {seed}");
            assert_eq!(world.query_circle(from.lerp(to, time), 1e-6, all).unwrap().len(), 1, "seed {seed}");
            returns += usize::from(before[0]);
        }
    }
    assert!(returns > 10);
}

#[check]
fn a_shape_hits_what_a_collider_would_and_as_deep_as_its_contact() {
    for (seed, mut random) in seeds(300) {
        let (Rig { mut world, mover, start, figures, .. }, size) =
            Rig::random(World::new(), seed, &mut random, 3, 1.0);
        let (depth, itself) = (between(&mut random, 0.0, size / 5.0), [mover]);
        let (pose, all) = (world.pose(mover).unwrap(), Filter::default().ignoring(&itself));
        let mut hits = world.overlapping(mover, all).unwrap();
        assert_eq!(
            world.query_shape(&figures[0].shape(), start, pose, 0.0, all).unwrap(),
            hits,
            "seed {seed}"
        );
        hits.retain(|&other| world.contact(mover, other).unwrap().unwrap().depth > depth);
        assert_eq!(
            world.overlapping(mover, OverlapOptions { filter: all, min_depth: depth }).unwrap(),
            hits,
            "seed {seed}"
        );
    }
}

#[check]
fn an_outline_lies_on_its_collider_and_fills_its_bounds() {
    for (seed, mut random) in seeds(200) {
        let mut world = World::new();
        let id =
            Figure::any(&mut random).add_to(&mut world, anywhere(&mut random, 99.0), any_pose(&mut random));
        let points: Vec<_> =
            world.outline(id).unwrap().into_iter().flat_map(|stroke| stroke.points).collect();
        assert!(
            points.iter().all(|&point| world.query_circle(point, 1e-6, Filter::default()).unwrap() == [id])
        );
        let (corner, size) = world.bounds(id).unwrap();
        let spare = points.iter().fold([DVec2::INFINITY; 2], |[low, high], &point| {
            [low.min(point - corner), high.min(corner + size - point)]
        });
        assert!(
            spare.iter().all(|spare| spare.min_element() > -1e-9 && spare.max_element() < 0.25),
            "seed {seed}"
        );
    }
}

#[check]
fn ids_of_colliders_and_watches_come_back_with_a_restore() {
    let (mut world, mut other) = (World::new(), World::new());
    let pair = [0, 5].map(|x| world.add(rect(10, 10), at(x, 0)).unwrap());
    let watch = world.watch(1, 1).unwrap();
    world.step().unwrap();
    let snapshot = world.save().unwrap();
    world.remove(pair[0]);
    let late = world.add(rect(10, 10), DVec2::ZERO).unwrap();
    world.step().unwrap();
    assert_eq!(
        [world.exited_pairs(watch), world.entered_pairs(watch)],
        [Ok(vec![pair]), Ok(vec![[pair[1], late]])]
    );
    world.stop_watch(watch);
    assert_eq!(world.watched_pairs(watch).unwrap_err().cause(), Cause::Stopped);

    world.restore(&snapshot).unwrap();
    assert!(world.contains(pair[0]) && !world.contains(late));
    assert_eq!([world.watched_pairs(watch), world.entered_pairs(watch)], [Ok(vec![pair]), Ok(vec![pair])]);
    assert_eq!(other.restore(&snapshot).unwrap_err().cause(), Cause::OtherWorld);
}

#[check]
fn closest_points_lie_on_both_outlines_at_the_distance_that_geo_finds() {
    let mut apart = 0;
    for (seed, mut random) in seeds(600) {
        let mut world = World::new();
        let [(a, a_parts), (b, b_parts)] = [(); 2].map(|()| {
            let figure = Figure::any(&mut random);
            let (position, pose) = (anywhere(&mut random, 110.0), any_pose(&mut random));
            (figure.add_to(&mut world, position, pose), figure.oracle(position, pose))
        });
        let closest = world.closest_points(a, b).unwrap();
        assert_eq!(closest.is_none(), world.overlaps(a, b).unwrap(), "seed {seed}");
        let Some(closest) = closest else { continue };
        apart += 1;
        assert_eq!(world.distance(a, b), Ok(closest.distance), "seed {seed}");
        assert!((closest.point.distance(closest.other_point) - closest.distance).abs() < 1e-9, "seed {seed}");
        // An ellipse is a polygon in both, but not the same one.
        assert!((oracle_gap(&a_parts, &b_parts) - closest.distance).abs() < 0.01, "seed {seed}");
        for (point, parts) in [(closest.point, &a_parts), (closest.other_point, &b_parts)] {
            let point = geo::Point::from(point.to_array());
            assert!(oracle_gap(&[(point.into(), 0.0)], parts).abs() < 0.01, "seed {seed}");
        }
    }
    assert!(apart > 300, "{apart}");
}

#[check]
fn a_tile_map_has_the_bounds_and_distances_of_its_tiles_taken_one_by_one() {
    for (seed, mut random) in seeds(100) {
        let (columns, rows, size) = (random.u32(1..70), random.u32(1..70), 12.8);
        let ball = Shape::circle(at(6, 6), 5.0).unwrap();
        let cells: Vec<u32> =
            (0..columns * rows).map(|_| [1, 2].get(random.usize(0..60)).map_or(0, |&id| id)).collect();
        let shape =
            Shape::tiles(columns as usize, rows as usize, at(size, size), &cells, &[(2, ball.clone())]);
        let mut world = World::new();
        let map = world.add(shape.unwrap(), DVec2::ZERO).unwrap();
        let pose = Pose { rotation: f64::from(random.u8(0..3)) * 0.7, ..Pose::default() };
        world.set_pose(map, pose).unwrap();
        let probe =
            Figure::any(&mut random).add_to(&mut world, anywhere(&mut random, 1500.0), Pose::default());
        let (mut least_gap, mut min, mut max) = (f64::INFINITY, DVec2::INFINITY, DVec2::NEG_INFINITY);
        for (cell, &id) in (0..).zip(&cells).filter(|(_, id)| **id != 0) {
            let tile = world.add(if id == 1 { rect(size, size) } else { ball.clone() }, DVec2::ZERO).unwrap();
            world.set_pose(tile, Pose { pivot: -at(cell % columns, cell / columns) * size, ..pose }).unwrap();
            least_gap = least_gap.min(world.distance(probe, tile).unwrap());
            let (corner, extent) = world.bounds(tile).unwrap();
            (min, max) = (min.min(corner), max.max(corner + extent));
        }
        let gap = world.distance(probe, map).unwrap();
        assert!(gap == least_gap || (gap - least_gap).abs() < 1e-9, "seed {seed}: {gap} for {least_gap}");
        let (corner, extent) = world.bounds(map).unwrap();
        assert!(gap.is_infinite() || corner.distance(min) + extent.distance(max - min) < 1e-9, "seed {seed}");
    }
}

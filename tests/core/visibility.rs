//! The visibility polygon against rays: along any direction, the polygon must end where a ray does.

use std::f64::consts::TAU;

use fastrand::Rng;
use hitpoly::{DVec2, Filter, Pose, Shape, VisibilityOptions, World};

use crate::check;
use crate::figures::{Figure, any_pose, anywhere, at, between, points, rect, seeds, u_outline};

/// How far a flattened curve may be from the true one.
const CURVE_ERROR: f64 = 0.25;

fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    let is_to_the_right = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(polygon).filter(is_to_the_right).count() % 2 == 1
}

fn distance_to_outline(polygon: &[DVec2], point: DVec2) -> f64 {
    let distance = |(a, b): (DVec2, DVec2)| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    edges(polygon).map(distance).fold(f64::INFINITY, f64::min)
}

fn area(polygon: &[DVec2]) -> f64 {
    edges(polygon).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
}

/// Looks from a point with a random radius and cone, and returns how many rays hit something. `wall_error` is
/// how far the polygon may be from a ray's hit.
fn compare_with_rays(
    world: &mut World,
    eye: DVec2,
    reach: f64,
    wall_error: f64,
    random: &mut Rng,
    seed: u64,
) -> usize {
    let radius = between(random, 0.3, 1.5) * reach;
    let spread = if random.bool() { TAU } else { between(random, 0.1, TAU) };
    let direction = between(random, -7.0, 7.0);
    let options = VisibilityOptions { direction, spread, ..VisibilityOptions::default() };
    let polygon = world.visibility(eye, radius, options).unwrap();
    let shape = (!polygon.is_empty()).then(|| Shape::polygon(&polygon, &[]));
    assert_eq!(shape.and_then(Result::err), None, "seed {seed}");
    // Rays from an outline stop at once, so they say nothing about the view from there.
    if !world.query_circle(eye, 1e-4, Filter::default()).unwrap().is_empty() {
        return 0;
    }
    assert!(polygon.len() >= 3 && (spread == TAU || polygon[0] == eye), "seed {seed}");
    for (a, b) in edges(&polygon) {
        assert!((a - eye).perp_dot(b - eye) > -1e-6 * reach, "seed {seed}: it turns back at {a}");
        assert!(a != b && a.distance(eye) < radius + 1e-6, "seed {seed}: {a}");
    }
    // No vertex is the tip of a spike of light that leaks through a seam.
    for &vertex in polygon.iter().filter(|_| wall_error < CURVE_ERROR) {
        let is_reached = |turn: f64| {
            let target = eye + DVec2::from_angle(turn).rotate(vertex - eye) * 0.999;
            world.raycast(eye, target, Filter::default()).unwrap().is_none()
        };
        assert!([-1e-8, 1e-8].into_iter().any(is_reached), "seed {seed}: {vertex} is out of sight");
    }
    let mut hits = 0;
    for _ in 0..120 {
        let offset = between(random, -0.5, 0.5) * TAU;
        let heading = DVec2::from_angle(direction + offset);
        if offset.abs() > spread / 2.0 {
            assert!(!contains(&polygon, eye + heading * 0.01 * reach), "seed {seed}: outside the cone");
            continue;
        }
        let hit = world.raycast(eye, eye + heading * radius, Filter::default()).unwrap();
        let length = radius * hit.map_or(1.0, |hit| hit.1.time);
        // A wall that is near the rim may be cut off by the rim's flattening.
        let error = if length < radius - CURVE_ERROR { wall_error } else { CURVE_ERROR } + 1e-6;
        let end = eye + heading * length;
        assert!(distance_to_outline(&polygon, end) <= error, "seed {seed}: a ray ends at {end}");
        let sample = eye + heading * between(random, 0.0, radius);
        let is_seen = sample.distance(eye) < length;
        assert!(
            contains(&polygon, sample) == is_seen || distance_to_outline(&polygon, sample) <= CURVE_ERROR,
            "seed {seed}: {sample}"
        );
        hits += usize::from(hit.is_some());
    }
    hits
}

#[check]
fn overlapping_shapes_of_every_kind_hide_what_they_hide_from_rays() {
    let mut hits = 0;
    for (seed, mut random) in seeds(500) {
        let mut world = World::new();
        for _ in 0..random.usize(1..25) {
            let id = Figure::any(&mut random).add_to(
                &mut world,
                anywhere(&mut random, 220.0),
                any_pose(&mut random),
            );
            match random.u8(0..8) {
                0 | 1 => world.set_one_way(id, Some(anywhere(&mut random, 1.0))).unwrap(),
                2 => world.set_sensor(id, true).unwrap(),
                _ => {}
            }
        }
        hits += compare_with_rays(
            &mut world,
            anywhere(&mut random, 150.0),
            300.0,
            CURVE_ERROR,
            &mut random,
            seed,
        );
    }
    assert!(hits > 10_000, "{hits}");
}

#[check]
fn an_eye_in_line_with_edges_and_corners_sees_no_more_than_rays() {
    let mut hits = 0;
    for (seed, mut random) in seeds(1500) {
        let mut world = World::new();
        for _ in 0..6 {
            let position = anywhere(&mut random, 8.0).round();
            Figure::grid_straight(&mut random, 4).add_to(&mut world, position, Pose::default());
        }
        hits +=
            compare_with_rays(&mut world, anywhere(&mut random, 8.0).round(), 20.0, 0.0, &mut random, seed);
    }
    assert!(hits > 20_000, "{hits}");
}

#[check]
fn no_light_leaks_between_tiles_of_a_fractional_size() {
    let mut hits = 0;
    for (seed, mut random) in seeds(300) {
        let size = [16.0, 25.6, 10.1][random.usize(0..3)];
        let slope = Shape::polygon(&[at(0, size), at(size, 0), at(size, size)], &[]).unwrap();
        let cells: Vec<u32> =
            (0..40 * 30).map(|_| [1, 1, 1, 2].get(random.usize(0..20)).map_or(0, |&id| id)).collect();
        let mut world = World::new();
        let origin = anywhere(&mut random, 500.0);
        let mut pose = Pose::default();
        if seed % 3 == 0 {
            for cell in (0..40 * 30_u32).filter(|&cell| cells[cell as usize] != 0) {
                world.add_static(rect(size, size), origin + at(cell % 40, cell / 40) * size).unwrap();
            }
        } else {
            let map = world
                .add(Shape::tiles(40, 30, at(size, size), &cells, &[(2, slope)]).unwrap(), origin)
                .unwrap();
            pose.rotation = if seed % 3 == 1 { 0.0 } else { between(&mut random, 0.0, TAU) };
            world.set_pose(map, pose).unwrap();
        }
        // The eye is in line with a column of seams, and often on a tile's outline.
        let local = at(random.u32(5..35), f64::from(random.u32(5..25)) + 0.5) * size;
        let eye = origin + DVec2::from_angle(pose.rotation).rotate(local);
        hits += compare_with_rays(&mut world, eye, 15.0 * size, 0.0, &mut random, seed);
    }
    assert!(hits > 5000, "{hits}");
}

#[cfg(feature = "cutting")]
#[check]
fn a_dug_cave_is_seen_as_rays_see_it() {
    let mut hits = 0;
    for (seed, mut random) in seeds(30) {
        let mut world = World::new();
        let solid = Shape::tiles(40, 40, at(16, 16), &[1; 1600], &[]).unwrap();
        let ground = world.add(if seed % 2 == 0 { rect(640, 640) } else { solid }, at(-320, -320)).unwrap();
        let brush = Shape::circle(DVec2::ZERO, 24.0).unwrap();
        let mut position = DVec2::ZERO;
        for _ in 0..120 {
            world.subtract(ground, &brush, position, Pose::default()).unwrap();
            position += anywhere(&mut random, 25.0);
        }
        hits += compare_with_rays(&mut world, anywhere(&mut random, 10.0), 300.0, 0.0, &mut random, seed);
    }
    assert!(hits > 1500, "{hits}");
}

#[check]
fn a_room_of_tiles_is_seen_as_its_four_corners() {
    let cells: Vec<u32> = (0..100).map(|cell| u32::from(cell % 10 % 9 == 0 || cell / 10 % 9 == 0)).collect();
    let mut world = World::new();
    world.add(Shape::tiles(10, 10, at(16, 16), &cells, &[]).unwrap(), DVec2::ZERO).unwrap();
    let polygon = world.visibility(at(50, 70), 1000.0, Filter::default()).unwrap();
    assert_eq!(polygon, points(&[(144, 144), (16, 144), (16, 16), (144, 16)]));
    // A torch on a wall, on a seam of the wall or in a corner lights the whole room.
    for torch in [at(16, 70), at(32, 144), at(144, 16)] {
        let polygon = world.visibility(torch, 1000.0, Filter::default()).unwrap();
        assert!((area(&polygon) - 128.0 * 128.0).abs() < 0.01, "{torch}: {polygon:?}");
    }
    for buried in [at(8, 8), at(8, 32)] {
        assert_eq!(world.visibility(buried, 1000.0, Filter::default()).unwrap(), []);
    }
}

#[check]
fn an_eye_on_any_outline_sees_what_it_would_from_just_outside() {
    for (seed, mut random) in seeds(200) {
        let mut world = World::new();
        let figure = if seed % 2 == 0 {
            Figure::Area(u_outline(), vec![])
        } else {
            Figure::Round(at(0, 0), at(60, 20), 25.0)
        };
        figure.add_to(
            &mut world,
            DVec2::ZERO,
            Pose { rotation: between(&mut random, 0.0, TAU), ..Pose::default() },
        );
        let start = DVec2::from_angle(between(&mut random, 0.0, TAU)) * 300.0;
        let Some((_, hit)) = world.raycast(start, anywhere(&mut random, 20.0), Filter::default()).unwrap()
        else {
            continue;
        };
        let [on, near] = [0.0, 1e-4].map(|gap| {
            area(&world.visibility(hit.point + hit.normal * gap, 200.0, Filter::default()).unwrap())
        });
        assert!(on > 1000.0 && (on - near).abs() < 0.01 * near, "seed {seed}: {on} for {near}");
    }
}

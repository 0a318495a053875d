//! Contacts and push-outs, against a search with the overlap test alone.

use std::f64::consts::TAU;

use hitpoly::{AreaOptions, DVec2, Filter, OverlapOptions, Pose, Shape, World};

use crate::check;
use crate::figures::*;

/// Tries moves all over the disc, most of them near its rim, and on the grid every half pixel too.
/// With an `anchor`, a move that takes that point through an obstacle does not count.
fn assert_no_shorter_move(rig: &mut Rig, seed: u64, length: f64, anchor: Option<DVec2>) {
    let radius = length - if seed.is_multiple_of(2) { 0.002 } else { 0.01 };
    let rim = (0..150).map(|step| DVec2::from_angle(TAU * f64::from(step) / 150.0) * radius);
    let disc = (0..250)
        .map(|step| DVec2::from_angle(2.4 * f64::from(step)) * radius * (f64::from(step) / 250.0).sqrt());
    let halves =
        (0..625).filter(|_| seed.is_multiple_of(2)).map(|cell| at(cell % 25 - 12, cell / 25 - 12) / 2.0);
    for shift in rim.chain(disc).chain(halves).filter(|shift| radius > 0.0 && shift.length() <= radius + 1e-9)
    {
        let is_barred =
            rig.hits_at(rig.start + shift) || anchor.is_some_and(|from| passes_through(rig, from, shift));
        assert!(is_barred, "{}: {shift} beats {length}", rig.describe(seed));
    }
}

fn passes_through(rig: &mut Rig, from: DVec2, shift: DVec2) -> bool {
    rig.world.raycast(from, from + shift, Filter::default().ignoring(&[rig.mover])).unwrap().is_some()
}

/// Pushes the mover out, checks the move against overlap tests and rays, and tells whether it was freed.
fn assert_push_out(rig: &mut Rig, seed: u64, is_shortest: bool) -> bool {
    let (corner, size) = rig.world.bounds(rig.mover).unwrap();
    let centre = corner + size / 2.0;
    let at_centre = rig.world.query_point(centre, Filter::default()).unwrap();
    let is_on_boundary =
        rig.world.query_point(centre, AreaOptions { touching: true, ..AreaOptions::default() }).unwrap()
            != at_centre;
    let pushed = rig.world.push_out(rig.mover, Filter::default());
    let pushed = pushed.unwrap_or_else(|error| panic!("{}: {error}", rig.describe(seed)));
    let shift = pushed.position - rig.start;
    if !pushed.stuck.is_empty() {
        assert!(shift == DVec2::ZERO && rig.hits_at(rig.start), "seed {seed}");
        return false;
    }
    let deep = OverlapOptions { min_depth: 1e-6, ..OverlapOptions::default() };
    assert_eq!(rig.world.overlapping(rig.mover, deep), Ok(vec![]), "seed {seed}");
    assert_eq!(shift != DVec2::ZERO, rig.hits_at(rig.start), "seed {seed}");
    // The anchor is known here only if the mover contains the centre of its box.
    if at_centre.contains(&rig.mover) && !is_on_boundary {
        let anchor = (at_centre.len() == 1).then_some(centre);
        // The shortest move often grazes a corner, so a ray on one side of it may hit.
        if anchor.is_some() && seed % 2 == 1 {
            let rays = [-1e-4, 1e-4].map(|angle| DVec2::from_angle(angle).rotate(shift) * 0.999);
            assert!(rays.into_iter().any(|ray| !passes_through(rig, centre, ray)), "seed {seed}");
        }
        if is_shortest {
            assert_no_shorter_move(rig, seed, shift.length(), anchor);
        }
    }
    shift != DVec2::ZERO
}

#[check]
fn a_contact_frees_the_whole_shape_and_no_shorter_move_does() {
    let mut contacts = 0;
    // In these two, tips just touch, and a line just fits a slanting gap.
    for (seed, mut random) in
        seeds(2500).chain([6132, 8256].map(|seed| (seed, fastrand::Rng::with_seed(seed))))
    {
        let (mut rig, _) = Rig::random(World::new(), seed, &mut random, 1, 0.5);
        let (mover, other) = (rig.mover, rig.obstacles[0]);
        let contact =
            rig.world.contact(mover, other).unwrap_or_else(|error| panic!("{}: {error}", rig.describe(seed)));
        assert_eq!(contact.is_some(), rig.hits_at(rig.start), "seed {seed}");
        let Some(contact) = contact else { continue };
        contacts += 1;
        assert!((contact.normal.length() - 1.0).abs() < 1e-9, "seed {seed}");
        assert!(!rig.hits_at(rig.start + contact.normal * contact.depth), "seed {seed}");
        // Two polylines may be free at lone points, where an end of each lies on the other.
        if !(seed % 2 == 0 && rig.has_two_lines()) {
            assert_no_shorter_move(&mut rig, seed, contact.depth, None);
        }
        for &point in &contact.points {
            let speck = rig.world.add(Shape::circle(DVec2::ZERO, 1e-5).unwrap(), point).unwrap();
            assert!([mover, other].iter().all(|&id| rig.world.overlaps(speck, id).unwrap()), "seed {seed}");
        }
    }
    assert!(contacts > 1500, "{contacts} contacts");
}

#[check]
fn a_push_out_frees_the_shape_from_everything_by_the_shortest_move() {
    let mut pushes = 0;
    for (seed, mut random) in seeds(1000) {
        let (mut rig, _) = Rig::random(World::new(), seed, &mut random, 4, 1.5);
        let is_shortest = !(seed % 2 == 0 && rig.has_two_lines());
        pushes += usize::from(assert_push_out(&mut rig, seed, is_shortest));
    }
    assert!(pushes > 500, "{pushes} pushes");
}

#[check]
fn a_circle_as_wide_as_a_turned_notch_leaves_through_the_cusp_at_its_mouth() {
    for (seed, mut random) in seeds(200) {
        let (rotation, mut world) = (between(&mut random, 0.0, TAU), World::new());
        let u = Figure::Area(u_outline(), vec![]).add_to(
            &mut world,
            DVec2::ZERO,
            Pose { rotation, ..Pose::default() },
        );
        let offset = at(between(&mut random, 1.0, 8.0), between(&mut random, 1.0, 8.0));
        let centre = DVec2::from_angle(rotation).rotate(at(50, 0) + offset);
        let circle = world.add(Shape::circle(DVec2::ZERO, 20.0).unwrap(), centre).unwrap();
        let depth = world.contact(circle, u).unwrap().unwrap().depth;
        assert!(depth < offset.length() + 0.01, "seed {seed}: {depth}");
    }
}

#[check]
fn a_slanting_slot_of_whole_numbers_that_fits_exactly_is_the_way_out() {
    for (seed, mut random) in seeds(300) {
        let slope = [at(3, 4), at(-4, 3), at(5, 12), at(1, 1), at(1, -1), at(7, 2)][seed as usize % 6];
        let block = |low: f64, high: f64, length: f64| {
            let corners = [(-length, low), (length, low), (length, high), (-length, high)];
            Shape::polygon(&corners.map(|(x, y)| slope.rotate(at(x, y))), &[]).unwrap()
        };
        let is_round = seed % 6 < 3 && random.bool();
        let shape = if is_round {
            Shape::circle(DVec2::ZERO, 2.0 * slope.length()).unwrap()
        } else {
            block(-2.0, 2.0, 3.0)
        };
        let (middle, mut world) = (at(500, 300) + on_grid(&mut random, 100), World::new());
        let walls = Shape::compound(vec![block(-30.0, -2.0, 50.0), block(2.0, 30.0, 50.0)]).unwrap();
        let walls = world.add(walls, middle).unwrap();
        let start = middle + slope.rotate(anywhere(&mut random, 1.5));
        let depth = slope.normalize().perp_dot(start - middle).abs();
        let mover = world.add(shape, start).unwrap();

        let contact = world.contact(mover, walls).unwrap().unwrap();
        assert!((contact.depth - depth).abs() < 1e-3, "seed {seed}: {} for {depth}", contact.depth);
        let pushed = world.push_out(mover, Filter::default()).unwrap().position;
        assert!((pushed.distance(start) - depth).abs() < 1e-3, "seed {seed}: {pushed}");
        for place in [pushed, start + contact.normal * contact.depth] {
            world.move_to(mover, place).unwrap();
            assert!(!world.overlaps(mover, walls).unwrap(), "seed {seed}");
        }
    }
}

#[check]
fn a_turned_slot_with_a_billionth_of_a_pixel_to_spare_is_the_way_out() {
    for (seed, mut random) in seeds(200) {
        let (width, depth) = (between(&mut random, 10.0, 50.0), between(&mut random, 1.0, 4.0));
        let pose = Pose { rotation: between(&mut random, 0.0, TAU), ..Pose::default() };
        let wall = |top: f64| Shape::rect(at(-500, top), at(1000, 300)).unwrap();
        let (middle, mut world) = (anywhere(&mut random, 10_000.0), World::new());
        let walls =
            world.add(Shape::compound(vec![wall(-300.0), wall(width + 1e-9)]).unwrap(), middle).unwrap();
        let ball = Shape::circle(at(0, width / 2.0), width / 2.0).unwrap();
        let start =
            middle + DVec2::from_angle(pose.rotation).rotate(at(between(&mut random, -50.0, 50.0), depth));
        let mover = world.add(if random.bool() { ball } else { rect(30, width) }, start).unwrap();
        [walls, mover].iter().for_each(|&id| world.set_pose(id, pose).unwrap());

        assert!((world.contact(mover, walls).unwrap().unwrap().depth - depth).abs() < 1e-3, "seed {seed}");
        let pushed = world.push_out(mover, Filter::default()).unwrap().position;
        assert!((pushed.distance(start) - depth).abs() < 1e-3, "seed {seed}: {pushed}");
        assert!(!world.overlaps(mover, walls).unwrap(), "seed {seed}");
    }
}

#[check]
fn fine_outlines_and_spiky_ones_that_lie_on_each_other_take_the_shortest_way_out() {
    for (count, inner) in [(3000, 300.0), (150, 20.0)] {
        let point = |step: u32| {
            let angle = TAU * f64::from(step) / f64::from(count);
            DVec2::from_angle(angle)
                * (if step % 2 == 1 { inner } else { 300.0 } + 10.0 * (7.0 * angle).sin())
        };
        let figure = Figure::Area((0..count).map(point).collect(), vec![]);
        let turned = Pose { rotation: 0.3, ..Pose::default() };
        assert_shortest_way([&figure; 2], at(20, 40), turned, u64::from(count) + 1);
    }
}

/// Checks the way out of the first figure from the second, which has the pose, against the overlap test.
fn assert_shortest_way(figures: [&Figure; 2], start: DVec2, pose: Pose, seed: u64) {
    let mut world = World::new();
    let obstacles = vec![figures[1].add_to(&mut world, DVec2::ZERO, pose)];
    let mover = figures[0].add_to(&mut world, start, Pose::default());
    let contact = world.contact(mover, obstacles[0]).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let mut rig = Rig { world, mover, start, obstacles, figures: vec![] };
    let Some(contact) = contact else { return assert!(!rig.hits_at(start), "seed {seed}") };
    assert!(!rig.hits_at(start + contact.normal * contact.depth), "seed {seed}");
    assert_no_shorter_move(&mut rig, seed, contact.depth, None);
}

#[check]
fn jagged_lines_and_outlines_on_fine_smooth_ones_take_the_shortest_way_out() {
    for (seed, mut random) in seeds(6) {
        let mut ring = |count: u32, roughness: f64| -> Vec<DVec2> {
            let angles = (0..count).map(|step| TAU * f64::from(step) / f64::from(count));
            angles.map(|angle| DVec2::from_angle(angle) * (300.0 - roughness * random.f64())).collect()
        };
        let (jagged, smooth) = (ring(90, 100.0), Figure::Area(ring(1100, 0.0), vec![]));
        let jagged = if seed % 3 == 0 { Figure::Area(jagged, vec![]) } else { Figure::Line(jagged) };
        let pose = Pose { scale: at(1, if seed % 2 == 0 { 1 } else { -1 }), ..Pose::default() };
        assert_shortest_way([&jagged, &smooth], at(30, 7), pose, 2 * seed + 1);
    }
}

#[check]
fn outlines_of_whole_pixels_take_the_shortest_way_out() {
    for (seed, mut random) in seeds(150) {
        // Columns of any height, so that edges lie along each other and corners fit into notches.
        let mut columns = || {
            let (count, mut points) = (random.i32(3..25), vec![]);
            for (side, columns) in [(1, Vec::from_iter(0..count)), (-1, Vec::from_iter((1..=count).rev()))] {
                for x in columns {
                    let y = side * random.i32(1..5);
                    points.extend([at(x, y), at(x + side, y)]);
                }
            }
            points.dedup();
            Figure::Area(points, vec![])
        };
        let figures = [&columns(), &columns()];
        assert_shortest_way(figures, on_grid(&mut random, 3), Pose::default(), 2 * seed);
    }
}

#[check]
fn a_shape_deep_in_tiles_takes_the_shortest_way_to_a_cave_or_the_surface() {
    let mut pushes = 0;
    // 97 is a line in a cloud of specks.
    for (seed, mut random) in seeds(24).chain([(97, fastrand::Rng::with_seed(97))]) {
        let (mut world, size) = (World::new(), [16.0, 41.4 / 3.0][random.usize(0..2)]);
        let (cave, mut obstacles) = (on_grid(&mut random, 24), vec![]);
        for cell in (0..576).map(|cell| at(cell % 24, cell / 24)).filter(|cell| cell.distance(cave) > 5.0) {
            obstacles.push(world.add_static(rect(size, size), cell * size).unwrap());
        }
        let (figure, start) = (Figure::any(&mut random), at(12, 12) * size + anywhere(&mut random, 60.0));
        let mover = figure.add_to(&mut world, start, any_pose(&mut random));
        let mut rig = Rig { world, mover, start, obstacles, figures: vec![figure] };
        pushes += usize::from(assert_push_out(&mut rig, 2 * seed + 1, true));
    }
    assert!(pushes > 18, "{pushes} pushes");
}

#[check]
fn contact_points_are_the_crossings_that_testing_every_pair_of_edges_finds() {
    for (seed, mut random) in seeds(300) {
        let rings = [DVec2::ZERO, anywhere(&mut random, 60.0)]
            .map(|centre| star(&mut random, centre, 20, 10.0, 50.0));
        let mut world = World::new();
        let [a, b] =
            rings.each_ref().map(|ring| world.add(Shape::polygon(ring, &[]).unwrap(), DVec2::ZERO).unwrap());
        let line =
            |ring: &[DVec2], i: usize| geo::Line::new(ring[i].to_array(), ring[(i + 1) % 20].to_array());
        let mut expected = Vec::new();
        for (i, j) in (0..400).map(|pair| (pair / 20, pair % 20)) {
            let crossing = geo::line_intersection::line_intersection(line(&rings[0], i), line(&rings[1], j));
            if let Some(geo::LineIntersection::SinglePoint { intersection, .. }) = crossing {
                expected.push(at(intersection.x, intersection.y));
            }
        }
        expected.sort_by(|p, q| p.x.total_cmp(&q.x));
        let found = world.contact(a, b).unwrap().map_or(vec![], |contact| contact.points);
        assert_eq!(found.len(), expected.len(), "seed {seed}");
        assert!(found.iter().zip(&expected).all(|(p, q)| p.distance(*q) < 1e-9), "seed {seed}");
    }
}

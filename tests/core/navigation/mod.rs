//! Routes, against a brute-force visibility graph, and against a navigation that is built afresh.

mod oracle;
mod scenes;

use hitpoly::{Cause, ColliderId, DVec2, NavigationId, Pose, Shape, World};

use self::scenes::Scene;
use crate::check;
use crate::figures::{Figure, any_pose, anywhere, at, between, rect, seeds};

/// The most by which a route may cut into the radius.
const CLEARANCE_ERROR: f64 = 0.04;

#[check]
fn a_route_keeps_its_radius_and_is_as_short_as_brute_force_finds() {
    let mut with_turns = 0;
    for (seed, mut random) in seeds(24) {
        let mut scene = Scene::any(seed, &mut random);
        let nav = scene.world.navigation(1, scene.radius).unwrap();
        // Any route of a circle that is half a pixel larger must be open to ours.
        let turning_points = scene.solids.turning_points(scene.radius + 0.5);
        for _ in 0..2 {
            let [Some(start), Some(goal)] = [0.5; 2].map(|spare| scene.free_point(&mut random, spare)) else {
                continue;
            };
            let route = scene.world.path(nav, start, goal).unwrap();
            let context = format!("seed {seed}: {route:?} from {start} to {goal}");
            assert_eq!(route.points[0], start, "{context}");
            assert_eq!(route.reached, route.points.last() == Some(&goal), "{context}");
            let least = (scene.radius - CLEARANCE_ERROR).max(0.05);
            assert!(
                route.points.windows(2).all(|ends| scene.solids.is_clear(ends[0], ends[1], least)),
                "{context}"
            );
            if let Some(shortest) = scene.solids.shortest(&turning_points, scene.radius + 0.5, start, goal) {
                assert!(route.reached && route.length <= shortest + 0.05, "{shortest}, {context}");
                with_turns += usize::from(route.points.len() > 2);
            }
        }
    }
    assert!(with_turns > 15, "{with_turns}");
}

#[check]
fn a_step_in_the_direction_shortens_the_route_by_its_length() {
    let mut checked = 0;
    for (seed, mut random) in seeds(40) {
        let mut scene = Scene::any(seed, &mut random);
        let nav = scene.world.navigation(1, scene.radius).unwrap();
        let goal = scene.any_point(&mut random);
        scene.world.set_goal(nav, goal).unwrap();
        for _ in 0..60 {
            let Some(start) = scene.free_point(&mut random, 1.0) else { continue };
            let route = scene.world.path(nav, start, goal).unwrap();
            let direction = scene.world.direction(nav, start).unwrap();
            let context = format!("seed {seed}: {direction} on {route:?}");
            if route.length < 0.49 {
                assert_eq!(direction, DVec2::ZERO, "{context}");
            } else if route.length > 1.0 {
                let rest = scene.world.path(nav, start + direction * 0.5, goal).unwrap();
                assert!((direction.length() - 1.0).abs() < 1e-12, "{context}");
                // Two places can be equally near to a goal that is out of reach.
                let is_tied =
                    !route.reached && (direction - (route.points[1] - start).normalize()).length() > 0.1;
                assert!(
                    is_tied || (route.length - 0.5 - rest.length).abs() < 0.03,
                    "{}, {context}",
                    rest.length
                );
                checked += usize::from(!is_tied);
            }
        }
    }
    assert!(checked > 2000, "{checked}");
}

#[check]
fn following_the_directions_from_anywhere_ends_where_the_route_does() {
    for (seed, mut random) in seeds(40) {
        let mut scene = Scene::any(seed, &mut random);
        let nav = scene.world.navigation(1, scene.radius).unwrap();
        let goal = scene.any_point(&mut random);
        scene.world.set_goal(nav, goal).unwrap();
        for _ in 0..6 {
            let Some(start) = scene.free_point(&mut random, -0.9 * scene.radius) else { continue };
            let route = scene.world.path(nav, start, goal).unwrap();
            let (mut point, mut walked) = (start, 0.0);
            loop {
                let direction = scene.world.direction(nav, point).unwrap();
                if direction == DVec2::ZERO {
                    break;
                }
                point += direction * 0.25;
                walked += 0.25;
                assert!(walked < 1.03 * route.length + 2.0, "seed {seed}: at {point} on {route:?}");
            }
            let end = route.points[route.points.len() - 1];
            assert!(point.distance(goal) < end.distance(goal) + 1.0, "seed {seed}: at {point} on {route:?}");
        }
    }
}

/// `directions` keeps each member's waypoint, while `direction` finds it afresh.
#[check]
fn a_member_on_the_move_gets_the_very_direction_of_its_position() {
    for (seed, mut random) in seeds(16) {
        let mut scene = Scene::any(seed, &mut random);
        let nav = scene.world.navigation(1, scene.radius).unwrap();
        let mut points: Vec<_> = (0..20).map(|_| scene.any_point(&mut random)).collect();
        let add = |&point| scene.world.add(rect(1, 1), point).unwrap();
        let members: Vec<_> = points.iter().map(add).collect();
        members.iter().try_for_each(|&id| scene.world.set_layer(id, 2)).unwrap();
        for frame in 0..200 {
            if frame % 70 == 0 {
                scene.world.set_goal(nav, scene.any_point(&mut random)).unwrap();
            }
            let directions = scene.world.directions(nav, &members).unwrap();
            for (index, (point, direction)) in points.iter_mut().zip(directions).enumerate() {
                assert_eq!(Ok(direction), scene.world.direction(nav, *point), "seed {seed}: at {point}");
                // Some walk straight, and the others are jostled.
                *point += 2.0 * direction + anywhere(&mut random, 3.0) * [0.0, 0.01, 1.0][index % 3];
                scene.world.move_to(members[index], *point).unwrap();
            }
        }
    }
}

#[check]
fn a_goal_out_of_reach_gives_the_nearest_place_that_can_be_reached() {
    let mut out_of_reach = 0;
    for (seed, mut random) in seeds(24) {
        let mut scene = Scene::any(seed, &mut random);
        let nav = scene.world.navigation(1, scene.radius).unwrap();
        let Some(start) = scene.free_point(&mut random, 0.5) else { continue };
        let places: Vec<_> = (0..150).map(|_| scene.any_point(&mut random)).collect();
        let routes: Vec<_> = places.iter().map(|&goal| scene.world.path(nav, start, goal).unwrap()).collect();
        let ends: Vec<_> = routes.iter().map(|route| route.points[route.points.len() - 1]).collect();
        for ((goal, route), end) in
            places.iter().zip(&routes).zip(&ends).filter(|((_, route), _)| !route.reached)
        {
            let clearance = scene.solids.clearance(*end) - scene.radius;
            assert!(
                (-CLEARANCE_ERROR..0.5).contains(&clearance),
                "seed {seed}: {clearance} at the end of {route:?}"
            );
            assert!(
                ends.iter().all(|other| other.distance(*goal) > end.distance(*goal) - 0.5),
                "seed {seed}: {goal}"
            );
            out_of_reach += 1;
        }
    }
    assert!(out_of_reach > 500, "{out_of_reach}");
}

#[check]
fn a_gap_is_open_if_it_is_1_px_wider_than_the_circle_and_shut_if_it_is_narrower() {
    for (seed, mut random) in seeds(150) {
        let radius = between(&mut random, 1.0, 60.0);
        let pose = Pose { rotation: between(&mut random, 0.0, 7.0), ..Pose::default() };
        let centre = anywhere(&mut random, 1000.0);
        let place = |x: f64, y: f64| centre + DVec2::from_angle(pose.rotation).rotate(at(x, y));
        for (gap, is_open) in [(2.0 * radius + 1.0, true), (2.0 * radius - 0.1, false)] {
            // Two spikes, or two flat faces, close a ring apart from the gap.
            let (half, tip) = (gap / 2.0, [0.0, 20.0][(seed % 2) as usize]);
            let side = [
                (half, -tip),
                (300.0, -30.0),
                (300.0, 430.0),
                (-1.0, 430.0),
                (-1.0, 400.0),
                (280.0, 400.0),
                (280.0, 30.0),
                (half, tip),
            ];
            let mut world = World::new();
            for flip in [1.0, -1.0] {
                let side = Figure::Area(side.iter().map(|&(x, y)| at(x * flip, y)).collect(), vec![]);
                side.add_to(&mut world, centre, pose);
            }
            let nav = world.navigation(1, radius).unwrap();
            let route = world.path(nav, place(150.0, -200.0), place(-100.0, 200.0)).unwrap();
            assert_eq!(route.reached, is_open, "seed {seed}: a gap of {gap} for a radius of {radius}");
        }
    }
}

/// The routes and directions between fixed points, to compare bit for bit.
fn answers(world: &mut World, nav: NavigationId, points: &[DVec2]) -> Vec<(Vec<DVec2>, DVec2)> {
    let answer = |ends: &[DVec2]| {
        (world.path(nav, ends[0], ends[1]).unwrap().points, world.direction(nav, ends[0]).unwrap())
    };
    points.windows(2).map(answer).collect()
}

fn change_something(
    world: &mut World,
    map: ColliderId,
    others: &mut Vec<ColliderId>,
    random: &mut fastrand::Rng,
) {
    let chosen = others.get(random.usize(0..others.len().max(1))).copied();
    match (random.u8(0..10), chosen) {
        (0, Some(id)) => {
            world.remove(id);
            others.retain(|&other| other != id);
        }
        (1, Some(id)) => world.move_to(id, anywhere(random, 600.0)).unwrap(),
        (2, Some(id)) => world.set_pose(id, any_pose(random)).unwrap(),
        (3, Some(id)) => {
            world.set_enabled(id, random.bool()).and(world.set_sensor(id, random.u8(0..4) == 0)).unwrap()
        }
        (4, Some(id)) => world.set_layer(id, random.u32(1..4)).unwrap(),
        (5, _) => others.push(Figure::any(random).add_to(world, anywhere(random, 500.0), Pose::default())),
        _ => {
            let (column, row, tile) = (random.i32(0..28), random.i32(0..30), random.u32(0..2));
            (0..3).try_for_each(|step| world.set_tile(map, column + step, row, tile)).unwrap();
        }
    }
}

#[check]
fn an_updated_or_restored_navigation_gives_the_same_bits_as_a_new_one() {
    for (seed, mut random) in seeds(6) {
        let mut world = World::new();
        let cells: Vec<u32> = (0..900).map(|_| u32::from(random.f64() < 0.15)).collect();
        let map =
            world.add_static(Shape::tiles(30, 30, at(32, 32), &cells, &[]).unwrap(), at(-480, -480)).unwrap();
        let radius = [8.02, 12.0, 16.02][(seed % 3) as usize];
        let points: Vec<_> = (0..25).map(|_| (anywhere(&mut random, 32.0)).round() * 16.0).collect();
        let nav = world.navigation(1, radius).unwrap();
        world.set_goal(nav, points[0]).unwrap();
        let (saved, first_answers) = (world.save().unwrap(), answers(&mut world, nav, &points));
        let mut others = Vec::new();
        for round in 0..20 {
            (0..random.usize(1..4)).for_each(|_| change_something(&mut world, map, &mut others, &mut random));
            let fresh = world.navigation(1, radius).unwrap();
            world.set_goal(nav, points[round / 2]).and(world.set_goal(fresh, points[round / 2])).unwrap();
            assert_eq!(
                answers(&mut world, nav, &points),
                answers(&mut world, fresh, &points),
                "seed {seed}, round {round}"
            );
            world.release_navigation(fresh);
        }
        assert_ne!(answers(&mut world, nav, &points), first_answers);
        world.restore(&saved).unwrap();
        assert_eq!(answers(&mut world, nav, &points), first_answers, "seed {seed}");
    }
}

#[check]
fn earlier_searches_change_no_route() {
    for (seed, mut random) in seeds(8) {
        // Dense enough for many dead ends, which are found only after much searching.
        let cells: Vec<u32> = (0..576).map(|_| u32::from(random.f64() < 0.36)).collect();
        let mut world = World::new();
        world.add_static(Shape::tiles(24, 24, at(32, 32), &cells, &[]).unwrap(), at(-384, -384)).unwrap();
        let mut point = || anywhere(&mut random, 12.0).floor() * 32.0 + 16.0;
        let trips: Vec<_> = (0..150).map(|_| [point(), point()]).collect();
        let [forwards, backwards] = [0; 2].map(|_| world.navigation(1, 9.0).unwrap());
        let routes: Vec<_> = trips.iter().map(|&[start, goal]| world.path(forwards, start, goal)).collect();
        for (&[start, goal], route) in trips.iter().zip(routes).rev() {
            assert_eq!(world.path(backwards, start, goal), route, "seed {seed}");
        }
    }
}

#[check]
fn a_start_too_near_a_solid_leads_away_from_it_and_never_through_it() {
    let mut world = World::new();
    // A slot that is too narrow, whose thin side is the nearest way to open ground.
    world.add(Shape::polyline(&[at(0, 0), at(0, 200)]).unwrap(), DVec2::ZERO).unwrap();
    world.add(rect(100, 200), at(12, 0)).unwrap();
    let nav = world.navigation(1, 10.0).unwrap();
    let route = world.path(nav, at(3, 50), at(-50, 50)).unwrap();
    assert!(route.reached && route.points[1].y < 0.0, "{route:?}");

    let route = world.path(nav, at(115, 100), at(300, 180)).unwrap();
    assert!(route.reached && route.points[1].distance(at(122, 100)) < 0.05, "{route:?}");
    world.set_goal(nav, at(-50, 50)).unwrap();
    assert!(world.direction(nav, at(115, 100)).unwrap().x > 0.9);
    // From inside a solid, the route takes the shortest way out.
    assert!(world.path(nav, at(100, 100), at(300, 100)).unwrap().reached);
}

#[check]
fn routes_need_no_bounds() {
    let mut world = World::new();
    let nav = world.navigation(1, 10.0).unwrap();
    assert_eq!(world.path(nav, at(-1e9, 5), at(1e9, -1e9)).unwrap().points, [at(-1e9, 5), at(1e9, -1e9)]);
    world.add(rect(1e9, 50), at(-5e8, 0)).unwrap();
    world.add(Shape::circle(DVec2::ZERO, 30.0).unwrap(), at(9e8, 9e8)).unwrap();
    let round_the_end = world.path(nav, at(4e8, -100), at(4e8, 200)).unwrap();
    assert!(round_the_end.reached && (round_the_end.length - 2e8).abs() < 100.0, "{round_the_end:?}");
    let round_the_circle = world.path(nav, at(9e8 - 100.0, 9e8), at(9e8 + 100.0, 9e8)).unwrap();
    assert!(
        round_the_circle.reached && (round_the_circle.length - 216.2).abs() < 0.5,
        "{round_the_circle:?}"
    );
}

#[check]
fn too_many_edges_are_refused_and_the_navigation_works_again_without_them() {
    let mut world = World::new();
    let nav = world.navigation(1, 4.0).unwrap();
    let cells: Vec<u32> = (0..400 * 400).map(|index| (index + index / 400) % 2).collect();
    let map =
        world.add_static(Shape::tiles(400, 400, at(16, 16), &cells, &[]).unwrap(), DVec2::ZERO).unwrap();
    assert_eq!(world.navigation(1, 4.0).unwrap_err().cause(), Cause::TooIntricateToRoute);
    assert_eq!(world.path(nav, at(-9, 0), at(-9, 9)).unwrap_err().cause(), Cause::TooIntricateToRoute);
    world.set_enabled(map, false).unwrap();
    assert_eq!(world.path(nav, at(0, 0), at(30, 40)).unwrap().length, 50.0);
}

#[check]
fn crossings_count_towards_the_limit_on_edges() {
    let mut random = fastrand::Rng::with_seed(1);
    let scribble: Vec<_> = (0..1000).map(|_| anywhere(&mut random, 500.0)).collect();
    let navigate = |points| {
        let mut world = World::new();
        world.add_static(Shape::polyline(points).unwrap(), DVec2::ZERO).unwrap();
        world.navigation(1, 12.0).map(drop).map_err(|error| error.cause())
    };
    assert_eq!(navigate(&scribble[..40]), Ok(()));
    assert_eq!(navigate(&scribble), Err(Cause::TooIntricateToRoute));
}

#[check]
fn every_host_gets_the_same_bits() {
    let mut world = World::new();
    let cells: Vec<u32> = (0..900).map(|index| u32::from(index * index % 23 < 3)).collect();
    world.add_static(Shape::tiles(30, 30, at(31.3, 27.1), &cells, &[]).unwrap(), DVec2::ZERO).unwrap();
    for index in 0..12 {
        let shape = if index % 2 == 0 { rect(90, 7) } else { Shape::circle(DVec2::ZERO, 17.0).unwrap() };
        let id = world.add(shape, at(75 * index, index * 370 % 800)).unwrap();
        world.set_pose(id, Pose { rotation: f64::from(index), ..Pose::default() }).unwrap();
    }
    let nav = world.navigation(1, 9.5).unwrap();
    world.set_goal(nav, at(470, 400)).unwrap();
    let mut sum = 0.0;
    for start in (0..100).map(|index| at(index * 97 % 940, index * 61 % 810)) {
        let direction = world.direction(nav, start).unwrap();
        sum += world.path(nav, start, at(start.y, start.x)).unwrap().length + direction.x + direction.y;
    }
    // The number has no meaning. It is what the native build and the wasm both give.
    assert_eq!(sum, 51186.37274480295);
}

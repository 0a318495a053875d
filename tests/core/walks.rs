//! Walking, bouncing, squeezes, tile maps and crowds, as the crate offers them.

use hitpoly::{BounceOptions, DVec2, Filter, MoveOptions, SeparateOptions, Shape, WalkOptions, World};

use crate::check;
use crate::figures::*;

fn hill(size: f64) -> Shape {
    let slope = |corners| {
        let ring: Vec<DVec2> = points(corners).iter().map(|&corner| corner * size).collect();
        Shape::polygon(&ring, &[]).unwrap()
    };
    let shapes = [(2, slope(&[(0, 1), (1, 0), (1, 1)])), (3, slope(&[(0, 0), (1, 1), (0, 1)]))];
    Shape::tiles(6, 2, DVec2::splat(size), &[0, 0, 2, 3, 0, 0, 1, 1, 1, 1, 1, 1], &shapes).unwrap()
}

#[check]
fn a_character_crosses_a_hill_of_tiles_at_full_speed_and_falls_where_one_is_dug_out() {
    for shape in [rect(20, 30), Shape::capsule(at(10, 10), at(10, 20), 10.0).unwrap()] {
        let (mut world, size) = (World::new(), 41.4);
        let (map, hero) = (world.add(hill(size), DVec2::ZERO).unwrap(), world.add(shape, at(5, 0)).unwrap());
        let walk = |world: &mut World, motion| {
            world.walk(hero, motion, WalkOptions::default(), Filter::default()).unwrap()
        };
        assert_eq!(walk(&mut world, at(0, 50)).floor, Some((map, at(0, -1))));
        for frame in 1..=70 {
            let step = walk(&mut world, at(3, 0.5));
            assert!(step.floor.is_some() && step.wall.is_none(), "frame {frame}: {step:?}");
            assert!(
                (step.slide.position.x - f64::from(5 + 3 * frame)).abs() < 1e-5,
                "frame {frame}: {step:?}"
            );
        }
        assert_eq!(walk(&mut world, at(0, 0.5)).slide.touched[0].part, 11);
        world.set_tile(map, 5, 1, 0).unwrap();
        assert_eq!((world.tile(map, 5, 1), walk(&mut world, at(0, 0.5)).floor), (Ok(0), None));
    }
}

#[check]
fn a_one_way_lift_takes_a_character_up_until_it_drops_through() {
    let mut world = World::new();
    let ground = world.add(rect(100, 10), at(0, 0)).unwrap();
    let (lift, hero) =
        (world.add(rect(100, 4), at(0, 20)).unwrap(), world.add(rect(20, 30), at(40, -30)).unwrap());
    world.set_one_way(lift, Some(at(0, -1))).unwrap();
    let mut gait = WalkOptions::default();
    for top in (-40..20).rev().step_by(7) {
        world.move_to(lift, at(0, top)).unwrap();
        let step = world.walk(hero, at(0, 0.5), gait, Filter::default()).unwrap();
        assert!(step.slide.position.distance(at(40, top.min(0) - 30)) < 1e-5, "{step:?}");
    }
    gait.drop_through = true;
    assert_eq!(
        world.walk(hero, at(0, 99), gait, Filter::default()).unwrap().floor,
        Some((ground, at(0, -1)))
    );
    gait.up = DVec2::ZERO;
    assert!(world.walk(hero, at(0, 1), gait, Filter::default()).is_err());
}

#[check]
fn a_squeezed_mover_stays_and_names_what_holds_it() {
    let mut world = World::new();
    world.add(rect(1000, 32), at(-500, 0)).unwrap();
    let wall = world.add(rect(16, 300), at(10, -300)).unwrap();
    let crusher = world.add(rect(48, 100), at(-57, -100)).unwrap();
    let hero = world.add(rect(20, 30), at(-10, -30)).unwrap();
    let slid = world.move_and_slide(hero, at(0, 0.5), Filter::default()).unwrap();
    assert_eq!((slid.position, slid.stuck), (at(-10, -30), vec![wall, crusher]));
    let held = world.push_out(hero, MoveOptions { max_push: Some(5.0), ..MoveOptions::default() }).unwrap();
    assert_eq!((held.position, held.stuck), (at(-10, -30), vec![wall, crusher]));
}

#[check]
fn a_bounce_goes_where_its_check_said() {
    let mut world = World::new();
    let walls = [100, -20].map(|x| world.add(rect(20, 1000), at(x, -500)).unwrap());
    let ball = world.add(Shape::circle(DVec2::ZERO, 10.0).unwrap(), at(50, 0)).unwrap();
    let aimed = world
        .move_and_bounce(ball, at(160, 120), BounceOptions { dry_run: true, ..BounceOptions::default() })
        .unwrap();
    assert_eq!(world.position(ball), Ok(at(50, 0)));
    assert_eq!(aimed.bounces.iter().map(|bounce| bounce.collider).collect::<Vec<_>>(), walls);
    assert!(aimed.position.distance(at(50, 120)) < 1e-6 && aimed.direction.distance(at(0.8, 0.6)) < 1e-9);
    assert_eq!(world.move_and_bounce(ball, at(160, 120), Filter::default()), Ok(aimed));
}

#[check]
fn a_solid_blocks_the_pushes_of_a_crowd() {
    let mut world = World::new();
    let wall = world.add(rect(10, 100), at(-11, -50)).unwrap();
    world.set_layer(wall, 2).unwrap();
    let crowd = [0, 12].map(|x| world.add(rect(20, 20), at(x, 0)).unwrap());
    let mut separation = SeparateOptions::default();
    (separation.iterations, separation.solids) = (1, 2);
    world.separate(1, separation).unwrap();
    assert_eq!(crowd.map(|member| world.position(member).unwrap()), [at(-1, 0), at(16, 0)]);
}

//! Sliding: never into or through anything, never caught on a seam, and still when pressed into a corner.

use hitpoly::{Cause, ColliderId, DVec2, Filter, Shape, Touch, World};

use crate::check;
use crate::figures::*;

fn movers() -> [Shape; 4] {
    let legs = points(&[(0, 0), (20, 0), (23, 24), (15, 24), (10, 12), (6, 24), (-2, 22)]);
    let capsule = Shape::capsule(at(8, 0), at(8, 14), 8.0).unwrap();
    [rect(14.3, 24), Shape::polygon(&legs, &[]).unwrap(), Shape::circle(at(9, 9), 9.0).unwrap(), capsule]
}

fn slide(world: &mut World, mover: ColliderId, motion: DVec2) -> hitpoly::Slide {
    let slid = world.move_and_slide(mover, motion, Filter::default()).unwrap();
    assert_eq!(world.overlapping(mover, Filter::default()), Ok(vec![]), "by {motion}: {slid:?}");
    slid
}

#[check]
fn a_slide_ends_free_and_close_to_what_blocks_it_and_passes_through_nothing() {
    let mut blocked = 0;
    for (seed, mut random) in seeds(1000).chain([1278].map(|seed| (seed, fastrand::Rng::with_seed(seed)))) {
        let (mut rig, size) = Rig::random(World::continuous(), seed, &mut random, 5, 2.5);
        if !rig.world.push_out(rig.mover, Filter::default()).unwrap().stuck.is_empty() {
            continue;
        }
        rig.world.set_hero(Some(rig.mover)).unwrap();
        rig.world.step().unwrap();
        for frame in 0..4 {
            let (start, motion) =
                (rig.world.position(rig.mover).unwrap(), anywhere(&mut random, size).round());
            let context = format!("{}: frame {frame} from {start} by {motion}", rig.describe(seed));
            let is_clear = rig.world.cast(rig.mover, motion, Filter::default()).unwrap().is_none();
            let slid = rig.world.move_and_slide(rig.mover, motion, Filter::default()).unwrap();
            assert!(!rig.hits_at(slid.position), "{context}: {slid:?}");
            let moved = slid.position - start;
            assert!(moved.length() <= motion.length() + 1e-3 && moved.dot(motion) > -1e-3, "{context}");
            // A continuous step sweeps the legs that it took.
            assert_eq!(rig.world.step().unwrap(), 0, "{context}");
            if is_clear {
                assert!(moved.distance(motion) < 1e-5 && slid.touched.is_empty(), "{context}");
            } else if moved.distance(motion) > 1e-3 {
                assert!(!slid.touched.is_empty(), "{context}");
                blocked += 1;
            }
            if moved.length() < 1e-3 && motion != DVec2::ZERO {
                let gap = |touch: &Touch| rig.world.distance(rig.mover, touch.collider).unwrap();
                assert!(slid.touched.iter().map(gap).all(|gap| gap < 0.01), "{context}");
            }
        }
    }
    assert!(blocked > 1000, "{blocked} blocked");
}

#[check]
fn a_removed_mover_is_refused_though_its_slot_is_taken_but_a_bad_motion_comes_first() {
    let mut world = World::new();
    let mover = world.add(rect(10, 10), DVec2::ZERO).unwrap();
    world.remove(mover);
    world.add(rect(10, 10), DVec2::ZERO).unwrap();
    let mut cause = |motion| world.move_and_slide(mover, motion, Filter::default()).unwrap_err().cause();
    assert_eq!(cause(DVec2::X), Cause::Removed);
    assert_eq!(cause(at(2e9, 0)), Cause::OutOfRange(2e9));
}

#[check]
fn nothing_gets_out_of_a_cage_of_thin_walls() {
    for (seed, mut random) in seeds(100) {
        let ring = star(&mut random, DVec2::ZERO, 14, 60.0, 160.0);
        let mut world = World::new();
        for index in 0..ring.len() {
            let wall = Shape::polyline(&[ring[index], ring[(index + 1) % ring.len()]]).unwrap();
            world.add_static(wall, DVec2::ZERO).unwrap();
        }
        let mut yard = World::new();
        yard.add(Shape::polygon(&ring, &[]).unwrap(), DVec2::ZERO).unwrap();
        let mover = world.add(movers()[seed as usize % 4].clone(), DVec2::ZERO).unwrap();
        for _ in 0..30 {
            let reach = [8.0, 2000.0][random.usize(0..2)];
            let within = slide(&mut world, mover, anywhere(&mut random, reach)).position + at(9, 5);
            assert_eq!(yard.query_point(within, Filter::default()).unwrap().len(), 1, "seed {seed}");
        }
    }
}

#[check]
fn movers_pressed_onto_flush_tiles_keep_their_speed_over_every_seam() {
    for (seed, mut random) in seeds(48) {
        let slope = [0.0, 0.0, 0.3, -0.5, 1.0, 0.013][seed as usize / 4 % 6];
        let (origin, width) = (anywhere(&mut random, 3000.0), [16.0, 16.1][seed as usize / 24 % 2]);
        let origin = if seed % 24 < 4 { origin.round() } else { origin };
        let (along, mut world) = (at(1, slope).normalize(), World::continuous());
        let tile =
            Shape::polygon(&[at(0, 0), at(width, width * slope), at(width, 60), at(0, 60)], &[]).unwrap();
        for index in 0..300 {
            // Every other row has ledges just under the size that is stepped over.
            let ledge = if seed % 8 < 4 { 0.0 } else { between(&mut random, 0.0, 9e-7) };
            world
                .add_static(tile.clone(), origin + at(1, slope) * width * f64::from(index) + at(0, ledge))
                .unwrap();
        }
        let mover =
            world.add(movers()[seed as usize % 4].clone(), origin + at(1, slope) * 80.0 - at(0, 90)).unwrap();
        let down = along.perp();
        slide(&mut world, mover, down * 200.0);
        world.set_hero(Some(mover)).unwrap();
        for speed in [8.0, -8.0] {
            for frame in 0..450 {
                let (start, pressure) = (world.position(mover).unwrap(), [5.0, 0.4, 0.0][frame % 3]);
                let slid = slide(&mut world, mover, along * speed + down * pressure);
                let context = format!("seed {seed}, frame {frame}: {slid:?} from {start}");
                assert!((slid.position - start).distance(along * speed) < 1e-3, "{context}");
                assert!(slid.touched.iter().all(|touch| touch.normal.distance(-down) < 1e-2), "{context}");
                assert!(pressure == 0.0 || !slid.touched.is_empty(), "{context}");
                assert_eq!(world.step().unwrap(), 0, "{context}");
            }
        }
    }
}

#[check]
fn pressed_into_a_corner_or_a_narrow_v_a_mover_comes_to_rest() {
    for (seed, mut random) in seeds(120) {
        let (origin, half_width) = (anywhere(&mut random, 500.0), [20.0, 60.0, 400.0][seed as usize / 4 % 3]);
        let mut world = World::new();
        let walls = [-1.0, 1.0].map(|side| {
            let wall = [at(0, 0), at(side * half_width, -400), at(side * 500.0, 50), at(0, 50)];
            world.add(Shape::polygon(&wall, &[]).unwrap(), origin).unwrap()
        });
        let mover = world.add(movers()[seed as usize % 4].clone(), origin + at(-8, -420)).unwrap();
        let push = at(between(&mut random, -2.0, 2.0), between(&mut random, 6.0, 30.0));
        let places: Vec<DVec2> = (0..220).map(|_| slide(&mut world, mover, push).position).collect();
        assert!(
            places[200..].iter().all(|place| *place == places[199]),
            "seed {seed}: {:?}",
            &places[199..203]
        );
        assert!(walls.iter().all(|&wall| world.distance(mover, wall).unwrap() < 0.01), "seed {seed}");
    }
}

#[check]
fn a_box_that_lands_from_anywhere_passes_along_a_corridor_of_its_own_height() {
    for (seed, mut random) in seeds(50) {
        let mut world = World::new();
        for column in 0..30 {
            world.add_static(rect(16, 16), at(column * 16, 96)).unwrap();
            if column >= 10 {
                world.add_static(rect(16, 16), at(column * 16, 64)).unwrap();
            }
        }
        let mover = world.add(rect(16, 16), anywhere(&mut random, 10.0) + 20.0).unwrap();
        let (start, push) = (world.position(mover).unwrap(), at(3, between(&mut random, 2.0, 9.0)));
        let end = (0..130).map(|_| slide(&mut world, mover, push).position).last().unwrap();
        assert!(end.y == 80.0 && (end.x - start.x - 390.0).abs() < 1e-6, "seed {seed}: {end}");
    }
}

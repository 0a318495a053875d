//! Casts and continuous steps, against sampling with the overlap test alone.

use hitpoly::{DVec2, Filter, Shape, World};

use crate::check;
use crate::figures::*;

/// Binary fractions keep positions on the tiny grid exact, so that sliding along an edge stays a touch.
const SAMPLES: u32 = 128;

fn sampled_times() -> impl Iterator<Item = f64> {
    (0..=SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES))
}

#[check]
fn nothing_is_hit_before_a_cast_stops_and_something_just_after() {
    let mut impacts = 0;
    for (seed, mut random) in seeds(6000) {
        let (mut rig, size) = Rig::random(World::new(), seed, &mut random, 2, 2.0);
        if seed % 2 == 0 && rig.has_two_lines() {
            continue;
        }
        let towards = rig.world.position(rig.obstacles[0]).unwrap() - rig.start;
        let motion = (towards + anywhere(&mut random, size)).round()
            * [at(1, 1), at(1, 0), at(0, 1)][random.usize(0..3)];
        let found = rig.world.cast(rig.mover, motion, Filter::default()).unwrap();
        let (start, context) = (rig.start, format!("{} by {motion}: {found:?}", rig.describe(seed)));
        let Some((other, impact)) = found else {
            assert!(!sampled_times().any(|time| rig.hits_at(start + motion * time)), "{context}");
            continue;
        };
        assert!((impact.normal.length() - 1.0).abs() < 1e-9, "{context}");
        if rig.hits_at(start) {
            assert_eq!(impact.time, 0.0, "{context}");
            continue;
        }
        impacts += 1;
        let mut before = sampled_times().filter(|&time| time < impact.time - 1e-9).chain([impact.time]);
        assert!(!before.any(|time| rig.hits_at(start + motion * time)), "{context}");
        assert!(impact.normal.dot(motion) < 0.0, "{context}");
        rig.obstacles = vec![other];
        let hits_just_after =
            [1e-7, 1e-9].iter().any(|later| rig.hits_at(start + motion * (impact.time + later)));
        assert!(hits_just_after, "{context}");

        rig.world.move_to(rig.mover, start + motion * impact.time).unwrap();
        let point = rig.world.add(Shape::circle(DVec2::ZERO, 1e-6).unwrap(), impact.point).unwrap();
        assert!([rig.mover, other].iter().all(|&id| rig.world.overlaps(point, id).unwrap()), "{context}");
    }
    assert!(impacts > 1200, "{impacts} impacts");
}

#[check]
fn a_line_may_pass_where_a_polyline_ends_on_itself_but_not_beside_it() {
    let mut world = World::new();
    let hook = Shape::polyline(&points(&[(0, 0), (20, 0), (20, 10), (10, 10), (10, 0)])).unwrap();
    let hook = world.add(hook, DVec2::ZERO).unwrap();
    let needle = world.add(Shape::polyline(&points(&[(0, 0), (4, -4)])).unwrap(), at(12, -2)).unwrap();
    let time_of = |world: &mut World, motion| {
        world.cast(needle, motion, Filter::default()).unwrap().map(|(_, impact)| impact.time)
    };
    assert_eq!(time_of(&mut world, at(-4, 4)), None);
    world.move_to(needle, at(8, 2)).unwrap();
    assert!(!world.overlaps(needle, hook).unwrap());
    for motion in [at(1, 0), at(-1, 0), at(0, 1), at(0, -1)] {
        assert_eq!(time_of(&mut world, motion), Some(0.0), "{motion}");
    }
}

#[check]
fn polylines_on_a_tiny_grid_are_stopped_exactly_when_they_come_to_share_a_point() {
    let mut impacts = 0;
    for (seed, mut random) in seeds(9000) {
        // Every event then comes at a whole step: upright or diagonal edges, moving one pixel a step.
        let mut zigzag = || {
            let mut point = on_grid(&mut random, 2) * 4.0;
            let steps = (0..random.usize(2..7)).map(|_| {
                point += (on_grid(&mut random, 2) - 1.0) * 4.0;
                point
            });
            let line: Vec<DVec2> = steps.collect();
            line.iter().any(|&point| point != line[0]).then(|| Shape::polyline(&line).unwrap())
        };
        let (Some(a), Some(b)) = (zigzag(), zigzag()) else { continue };
        let mut world = World::new();
        let [mover, other] = [a, b].map(|shape| world.add(shape, DVec2::ZERO).unwrap());
        let heading = on_grid(&mut random, 2) - 1.0;
        let found = world.cast(mover, heading * 16.0, Filter::default()).unwrap();
        let first_hit = (0..=16).find(|&step| {
            world.move_to(mover, heading * f64::from(step)).unwrap();
            world.overlaps(mover, other).unwrap()
        });
        assert_eq!(found.is_some(), first_hit.is_some(), "seed {seed}: {found:?} {first_hit:?}");
        if let (Some((_, impact)), Some(step)) = (found, first_hit) {
            assert!((-1e-9..=1.0 + 1e-9).contains(&(f64::from(step) - impact.time * 16.0)), "seed {seed}");
            impacts += 1;
        }
    }
    assert!(impacts > 500, "{impacts} impacts");
}

#[check]
fn a_continuous_step_reports_what_sampling_both_paths_finds() {
    let mut passes = 0;
    for (seed, mut random) in seeds(3000) {
        let (mut rig, size) = Rig::random(World::continuous(), seed, &mut random, 1, 2.0);
        let ids = [rig.mover, rig.obstacles[0]];
        rig.world.set_hero(Some(rig.mover)).unwrap();
        if rig.world.step().unwrap() > 0 || rig.has_two_lines() {
            continue;
        }
        let starts = ids.map(|id| rig.world.position(id).unwrap());
        let ends = [starts[1], starts[0]].map(|swapped| (swapped + anywhere(&mut random, size)).round());
        let hits_at = |world: &mut World, time: f64| {
            for side in 0..2 {
                world.move_to(ids[side], starts[side] + (ends[side] - starts[side]) * time).unwrap();
            }
            world.overlaps(ids[0], ids[1]).unwrap()
        };
        let first_sampled = sampled_times().find(|&time| hits_at(&mut rig.world, time));
        let hits_at_end = hits_at(&mut rig.world, 1.0);

        let count = rig.world.step().unwrap();
        assert_eq!(rig.world.pairs(1, 1).unwrap().len(), count, "seed {seed}");
        let Some(impact) = rig.world.impact(ids[0], ids[1]).unwrap() else {
            assert_eq!((count, first_sampled), (0, None), "{}", rig.describe(seed));
            continue;
        };
        assert_eq!(rig.world.impact(ids[1], ids[0]).unwrap().unwrap().normal, -impact.normal);
        assert!(first_sampled.is_none_or(|time| impact.time <= time), "seed {seed}");
        assert!(!hits_at(&mut rig.world, impact.time), "seed {seed}");
        let point = rig.world.add(Shape::circle(DVec2::ZERO, 1e-6).unwrap(), impact.point).unwrap();
        assert!(ids.iter().all(|&id| rig.world.overlaps(point, id).unwrap()), "seed {seed}");
        assert!([1e-7, 1e-9].iter().any(|later| hits_at(&mut rig.world, impact.time + later)), "seed {seed}");
        passes += usize::from(!hits_at_end);
    }
    assert!(passes > 600, "{passes} passed right through");
}

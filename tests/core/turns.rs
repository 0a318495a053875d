//! Swept rotation, against a fine sampling of the turn with the overlap test alone.

use fastrand::Rng;
use hitpoly::{CastOptions, ColliderId, DVec2, Filter, Impact, Pose, World};

use crate::check;
use crate::figures::{Figure, Rig, any_pose, anywhere, at, between, rect, seeds};

const SAMPLES: u32 = 600;

/// A collider's motion from time 0 to 1.
#[derive(Clone, Copy)]
struct Trajectory {
    id: ColliderId,
    start: DVec2,
    pose: Pose,
    motion: DVec2,
    turn: f64,
}

impl Trajectory {
    fn of(world: &World, id: ColliderId, motion: DVec2, turn: f64) -> Self {
        Self { id, start: world.position(id).unwrap(), pose: world.pose(id).unwrap(), motion, turn }
    }

    fn go_to(&self, world: &mut World, time: f64) {
        world.move_to(self.id, self.start + self.motion * time).unwrap();
        world
            .set_pose(self.id, Pose { rotation: self.pose.rotation + self.turn * time, ..self.pose })
            .unwrap();
    }
}

fn hit_at(world: &mut World, trajectories: &[Trajectory; 2], time: f64) -> bool {
    trajectories.iter().for_each(|trajectory| trajectory.go_to(world, time));
    world.overlaps(trajectories[0].id, trajectories[1].id).unwrap()
}

/// No sample before the impact is a hit. At the impact they are apart, both at its point, and about to hit.
#[track_caller]
fn compare(world: &mut World, trajectories: &[Trajectory; 2], impact: Option<Impact>, scene: &str) {
    let mut times = (0..SAMPLES).map(|sample| (f64::from(sample) + 0.37) / f64::from(SAMPLES));
    let sampled = times.find(|&time| hit_at(world, trajectories, time));
    let Some(Impact { time, point, normal, .. }) = impact else {
        return assert_eq!(sampled, None, "missed in {scene}");
    };
    assert!(sampled.is_none_or(|sampled| time <= sampled), "{time} is after {sampled:?} in {scene}");
    assert!(!hit_at(world, trajectories, time), "a hit at {time} in {scene}");
    let near = world.query_circle(point, 0.001, Filter::default()).unwrap();
    assert!(
        trajectories.iter().all(|trajectory| near.contains(&trajectory.id)),
        "{point} is not on both shapes in {scene}"
    );
    assert!((normal.length() - 1.0).abs() < 1e-9);
    let velocity = |trajectory: &Trajectory| {
        trajectory.motion + (point - trajectory.start - trajectory.motion * time).perp() * trajectory.turn
    };
    let velocity = velocity(&trajectories[0]) - velocity(&trajectories[1]);
    assert!(velocity.dot(normal) < 1e-3, "{normal} is not against {velocity} in {scene}");
    // From rest, or in a graze, it takes a while to get deep enough to count.
    let mut soon = (0..24).map(|doubling| time + 1e-9 * f64::from(1 << doubling));
    let hits = soon.find(|&time| hit_at(world, trajectories, time));
    assert!(
        hits.is_some_and(|hits| (hits - time) * -velocity.dot(normal) < 0.001),
        "no hit after {time} in {scene}"
    );
}

fn any_motion(random: &mut Rng, size: f64) -> DVec2 {
    if random.u8(0..3) == 0 { DVec2::ZERO } else { (anywhere(random, size * 2.0)).round() }
}

#[check]
fn a_turning_cast_finds_what_sampling_does() {
    let mut impacts = 0;
    // In seed 1976, a corner starts tangent to a capsule and slides along it while it sinks in.
    for (seed, mut random) in seeds(800).chain([(1976, Rng::with_seed(1976))]) {
        let (mut rig, size) = Rig::random(World::new(), seed, &mut random, 2, 1.5);
        let (motion, turn, scene) =
            (any_motion(&mut random, size), between(&mut random, -7.0, 7.0), rig.describe(seed));
        let (world, filter) = (&mut rig.world, CastOptions { turn, ..CastOptions::default() });
        let all = world.cast_all(rig.mover, motion, filter).unwrap();
        assert_eq!(all.first().copied(), world.cast(rig.mover, motion, filter).unwrap(), "{scene}");
        assert!(all.is_sorted_by_key(|(_, impact)| impact.time));
        let trajectory = Trajectory::of(world, rig.mover, motion, turn);
        for &other in &rig.obstacles {
            let trajectories = [trajectory, Trajectory::of(world, other, DVec2::ZERO, 0.0)];
            let impact = all.iter().find(|found| found.0 == other).map(|found| found.1);
            if hit_at(world, &trajectories, 0.0) {
                assert_eq!(impact.map(|impact| impact.time), Some(0.0), "{scene}");
            } else {
                impacts += usize::from(impact.is_some());
                compare(world, &trajectories, impact, &scene);
            }
        }
    }
    assert!(impacts > 150, "{impacts}");
}

#[check]
fn a_frame_in_which_both_move_and_turn_finds_what_sampling_does() {
    let mut impacts = 0;
    for (seed, mut random) in seeds(800) {
        let mut world = World::continuous();
        let trajectories = [0, 1].map(|side| {
            let (shape, place) = (Figure::any(&mut random).shape(), anywhere(&mut random, 90.0));
            let id =
                if random.u8(0..3) == 0 { world.add_static(shape, place) } else { world.add(shape, place) }
                    .unwrap();
            let sweeps = side == 0 || random.bool();
            world.set_pose(id, any_pose(&mut random)).unwrap();
            world.set_skew(id, [0.0, 0.0, 0.4][random.usize(0..3)]).unwrap();
            world.set_sweep_rotation(id, sweeps).unwrap();
            let turn = if sweeps { between(&mut random, -3.1, 3.1) } else { 0.0 };
            Trajectory::of(&world, id, any_motion(&mut random, 40.0), turn)
        });
        world.set_hero(Some(trajectories[random.usize(0..2)].id)).unwrap();
        if world.step().unwrap() > 0 {
            continue;
        }
        trajectories.iter().for_each(|trajectory| trajectory.go_to(&mut world, 1.0));
        let count = world.step().unwrap();
        let impact = world.impact(trajectories[0].id, trajectories[1].id).unwrap();
        assert_eq!(
            [world.pairs(1, 1).unwrap().len(), usize::from(impact.is_some())],
            [count; 2],
            "seed {seed}"
        );
        impacts += count;
        compare(&mut world, &trajectories, impact, &format!("seed {seed}"));
    }
    assert!(impacts > 80, "{impacts}");
}

#[check]
fn a_tip_that_grazes_by_a_hair_is_not_missed() {
    let mut world = World::new();
    let blade =
        Figure::Area(vec![DVec2::new(0.0, -2.0), DVec2::new(1000.0, 0.0), DVec2::new(0.0, 2.0)], vec![]);
    let blade = blade.add_to(&mut world, DVec2::ZERO, Pose::default());
    let ball = Figure::Round(DVec2::ZERO, DVec2::ZERO, 1.0).add_to(&mut world, DVec2::ZERO, Pose::default());
    for (depth, hits) in [(1e-5, true), (-1e-5, false)] {
        world.move_to(ball, DVec2::from_angle(1.234) * (1001.0 - depth)).unwrap();
        assert_eq!(
            world
                .cast(blade, DVec2::ZERO, CastOptions { turn: 3.0, ..CastOptions::default() })
                .unwrap()
                .is_some(),
            hits
        );
    }
}

#[check]
fn a_car_parked_flush_drives_out_while_it_steers_a_hair() {
    for degrees in 0..90 {
        let rotation = f64::from(degrees).to_radians();
        let forwards = DVec2::from_angle(rotation);
        let mut world = World::new();
        let mut park = |place: DVec2| {
            let car = world.add(rect(60, 30), forwards.rotate(place) + 200.0).unwrap();
            world.set_pose(car, Pose { rotation, ..Pose::default() }).unwrap();
            car
        };
        // The neighbours stand a little ahead, so the car's corners pass the very ends of their rear faces.
        let [car, _, _, ahead] = [at(0, 0), at(65, 30), at(70, -30), at(160, 0)].map(&mut park);
        let options = CastOptions { turn: 1e-9, ..CastOptions::default() };
        let (other, impact) = world.cast(car, forwards * 200.0, options).unwrap().unwrap();
        assert!(other == ahead && (impact.time - 0.5).abs() < 1e-6, "{degrees}°: {impact:?}");
    }
}

//! Tests the sweeps of cached parts against the general query, which uncached colliders get.

use fastrand::Rng;

use super::*;
use crate::broad_phase::BroadPhase;
use crate::shape::{Basis, PosedShape};
use crate::{Pose, Shape};

/// Even seeds are on a small grid, where touches and ties are common.
fn point(random: &mut Rng, is_grid: bool) -> DVec2 {
    let mut number = || if is_grid { f64::from(random.i32(-3..=3)) } else { random.f64() * 6.0 - 3.0 };
    DVec2::new(number(), number())
}

fn shape(random: &mut Rng, is_grid: bool) -> Shape {
    loop {
        let points: Vec<DVec2> = (0..random.usize(3..7)).map(|_| point(random, is_grid)).collect();
        let (a, b) = (points[0], points[1]);
        let made = match random.u8(0..9) {
            0 => Shape::circle(a, 1.5),
            1 => Shape::capsule(a, b, 1.0),
            2 | 3 => Shape::rect(a.min(b), (a - b).abs()),
            4 => Shape::polyline(&points),
            5 => Shape::compound(vec![shape(random, is_grid), shape(random, is_grid)]),
            _ => Shape::polygon(&points, &[]),
        };
        if let Ok(shape) = made {
            return shape;
        }
    }
}

fn posed(random: &mut Rng, is_grid: bool) -> PosedShape {
    let rotation = if is_grid || random.bool() { 0.0 } else { random.f64() * 7.0 };
    let scale = DVec2::new(if random.bool() { -1.0 } else { 1.0 }, 1.0);
    let basis = Basis::new(Pose { rotation, scale, ..Pose::default() }, 0.0).unwrap();
    PosedShape::new(shape(random, is_grid), basis).unwrap()
}

#[test]
fn cached_parts_block_and_hold_as_the_general_path_does() {
    let (mut cached, mut blocked) = (0, 0);
    for seed in 0..20_000 {
        let (random, is_grid, mut broad_phase) =
            (&mut Rng::with_seed(seed), seed % 2 == 0, BroadPhase::default());
        let ids = [broad_phase.insert(posed(random, is_grid), point(random, is_grid), false, 1).unwrap()];
        let (own, from) = (posed(random, is_grid), point(random, is_grid) * 2.0);
        let (mover, motion) = (own.at(from), point(random, is_grid) - from);
        let solids = Solids { store: &broad_phase.store, ids: &ids, includes_one_way: true };
        let (mut cache, uncached) =
            (ObstacleCache::default(), ObstacleCache { uncached: ids.to_vec(), ..ObstacleCache::default() });
        let core_bounds = cache.fill(&mover, &solids, &mover.bounds().swept(motion).inflated(0.01)).unwrap();
        let variants = [&cache, &uncached].map(|cache| NearbyObstacles {
            mover,
            core_bounds,
            solids,
            cache,
            squeeze: None,
        });
        let [found, expected] =
            variants.each_ref().map(|obstacles| (obstacles.is_inside(from), obstacles.is_free(from, from)));
        assert_eq!(found, expected, "seed {seed}");
        if expected.0 || motion == DVec2::ZERO || cache.parts.is_empty() {
            continue;
        }
        let [found, expected] = variants.each_ref().map(|obstacles| {
            let mut blockers = Vec::new();
            obstacles.sweep(from, motion, &mut blockers).unwrap();
            blockers
        });
        let [time, expected_time] = [&found, &expected]
            .map(|blockers| blockers.iter().fold(1.0, |time, blocker| blocker.impact.time.min(time)));
        // A core that only grazes a corner may be taken either way.
        if found.iter().chain(&expected).all(|blocker| blocker.is_certain) || !is_grid {
            assert!((time - expected_time).abs() < 1e-5, "seed {seed}: {time} for {expected_time}");
            for Blocker { impact, .. } in &found {
                let is_same = |other: &Blocker| other.impact.normal.distance(impact.normal) < 1e-6;
                assert!(expected.iter().any(is_same), "seed {seed}: {impact:?}");
            }
        }
        let stop = from + motion * (time - 1e-5).max(0.0);
        assert!(!variants[1].is_inside(stop), "seed {seed}: it goes too far");
        (cached, blocked) = (cached + 1, blocked + usize::from(!found.is_empty()));
    }
    assert!(cached > 5000 && blocked > 3000, "{cached} cached, {blocked} blocked");
}

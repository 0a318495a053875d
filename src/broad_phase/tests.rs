//! Tests the indexes against brute force, with mixed sizes, piles, and places far from the origin.

use fastrand::Rng;

use super::{
    BroadPhase, ChangeTracker, Changes, FoundPairs, PairFinder, PairSides, QueryFilter, SavedBroadPhase,
};
use crate::geometry::{Aabb, SweptAabb};
use crate::shape::{Basis, PosedShape};
use crate::{ColliderId, DVec2, Pose, Shape, query};

const ALL: QueryFilter = QueryFilter::solids_on(u32::MAX);

struct RandomScene {
    random: Rng,
    origin: DVec2,
    size: DVec2,
}

impl RandomScene {
    fn new(seed: u64) -> Self {
        let origin = [DVec2::ZERO, DVec2::new(-700.0, -40.0), DVec2::new(9e8, -5e7)][seed as usize % 3];
        let sizes = [DVec2::splat(900.0), DVec2::new(2e4, 60.0), DVec2::splat(30.0), DVec2::splat(1e6)];
        Self { random: Rng::with_seed(seed), origin, size: sizes[seed as usize % 4] }
    }

    fn place(&mut self) -> DVec2 {
        self.origin + self.size * DVec2::new(self.random.f64(), self.random.f64())
    }

    fn add(&mut self, broad_phase: &mut BroadPhase) -> ColliderId {
        let shape = match self.random.u8(0..40) {
            0 => Shape::rect(DVec2::ZERO, DVec2::new(2000.0, 3.0)),
            1 => Shape::circle(DVec2::ZERO, 300.0),
            2..8 => Shape::rect(DVec2::splat(500.0), DVec2::new(9.0, 30.0)),
            _ => Shape::circle(DVec2::ZERO, 2.0 + 14.0 * self.random.f64()),
        };
        let basis = Basis::unchecked(Pose { rotation: 7.0 * self.random.f64(), ..Pose::default() }, 0.0);
        let is_static = self.random.u8(0..4) == 0;
        let id = broad_phase
            .insert(PosedShape::new(shape.unwrap(), basis).unwrap(), self.place(), is_static, 1)
            .unwrap();
        broad_phase.set_layer(id, self.random.u32(1..4)).map(|()| id).unwrap()
    }
}

#[test]
fn searches_miss_nothing_while_colliders_come_go_and_move() {
    let mut with_hash = 0;
    for seed in 0..24 {
        let (mut scene, mut broad_phase) = (RandomScene::new(seed), BroadPhase::default());
        let mut ids: Vec<_> = (0..300).map(|_| scene.add(&mut broad_phase)).collect();
        for round in 0..200 {
            let chosen = scene.random.usize(0..ids.len());
            match scene.random.u8(0..4) {
                0 => ids.push(scene.add(&mut broad_phase)),
                1 => broad_phase.remove(ids.swap_remove(chosen)),
                _ => broad_phase.move_to(ids[chosen].slot(), scene.place()).unwrap(),
            }
            let bounds_of =
                |broad_phase: &BroadPhase, id: ColliderId| broad_phase.store.find(id).unwrap().1.bounds();
            let start = bounds_of(&broad_phase, ids[chosen % ids.len()]).max;
            let area = Aabb::around(start, DVec2::splat(scene.random.f64().powi(4) * 500.0));
            broad_phase.search(&area, &ALL).unwrap();
            ids.sort();
            let expected: Vec<_> =
                ids.iter().copied().filter(|&id| bounds_of(&broad_phase, id).touches(&area)).collect();
            assert_eq!(broad_phase.found, expected, "seed {seed}");
            with_hash += usize::from(broad_phase.dynamics.has_hash());
            if round % 10 == 0 {
                broad_phase.check_invariants();
            }

            let axes = [DVec2::ONE, DVec2::X, DVec2::Y][scene.random.usize(0..3)];
            let (motion, max_time) = ((scene.place() - start) * axes, scene.random.f64());
            let (swept_aabb, mut met) =
                (SweptAabb::new(start, motion, DVec2::splat(scene.random.f64() * 5.0)), Vec::new());
            let searched = broad_phase.search_along(&swept_aabb, &ALL, &mut |_, body, _| {
                met.push(body.id);
                max_time
            });
            searched.unwrap();
            for &id in &ids {
                let centre = Aabb::at(bounds_of(&broad_phase, id).centre());
                assert!(
                    swept_aabb.entry(&centre.inflated(1.0), max_time).is_none() || met.contains(&id),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(with_hash > 4000, "{with_hash}");
}

#[test]
fn each_pair_that_hits_is_found_once() {
    for seed in 0..24 {
        let (mut scene, mut broad_phase) = (RandomScene::new(seed), BroadPhase::default());
        let ids: Vec<_> = (0..[5, 60, 330][seed as usize / 8]).map(|_| scene.add(&mut broad_phase)).collect();
        // A few colliders against many take a path of their own, if none is static.
        let dynamic_ids = ids.iter().filter(|id| !broad_phase.store.is_static(id.slot()));
        for (index, id) in dynamic_ids.copied().collect::<Vec<_>>().into_iter().enumerate() {
            let layer = broad_phase.store.find(id).unwrap().0.layer;
            broad_phase.set_layer(id, layer | 4 | if index % 20 == 0 { 8 } else { 0 }).unwrap();
        }
        for layers in [[3, 3], [1, 2], [4, 8], [8, 4]] {
            let mut found_pairs = FoundPairs::default();
            let mut finder = PairFinder::default();
            finder.find(&mut broad_phase, layers, &mut PairSides::default(), &mut found_pairs).unwrap();
            finder.grid.check_invariants();
            let get = |id| broad_phase.store.find(id).unwrap();
            let hits = |&[a, b]: &[ColliderId; 2]| a != b && query::overlaps(&get(a).1, &get(b).1);
            let fits = |a, b| get(a).0.layer & layers[0] != 0 && get(b).0.layer & layers[1] != 0;
            let all = ids.iter().flat_map(|&a| ids.iter().map(move |&b| [a, b]));
            let expected: Vec<_> =
                all.filter(|&[a, b]| fits(a, b) && (a < b || !fits(b, a))).filter(hits).collect();
            found_pairs.hits.extend(found_pairs.candidates.into_iter().filter(hits));
            found_pairs.hits.sort();
            assert_eq!(found_pairs.hits, expected, "seed {seed}, layers {layers:?}");
        }
    }
}

#[test]
fn indexes_agree_with_the_store_after_every_kind_of_change() {
    for seed in 0..8 {
        let mut scene = RandomScene::new(seed);
        let mut broad_phase = BroadPhase::default();
        broad_phase.store.is_continuous = seed % 2 == 1;
        let mut ids: Vec<_> = (0..200).map(|_| scene.add(&mut broad_phase)).collect();
        let mut saved = (SavedBroadPhase::default(), ids.clone());
        broad_phase.save(&mut saved.0).unwrap();
        for _ in 0..200 {
            let index = scene.random.usize(0..ids.len());
            let id = ids[index];
            let pose = Pose { rotation: scene.random.f64(), ..Pose::default() };
            match scene.random.u8(0..40) {
                0 => {
                    broad_phase.restore(&saved.0).unwrap();
                    ids = saved.1.clone();
                }
                1 => {
                    saved = (SavedBroadPhase::default(), ids.clone());
                    broad_phase.save(&mut saved.0).unwrap();
                }
                2 => {
                    broad_phase.clear(Some(id));
                    ids = (0..150).map(|_| scene.add(&mut broad_phase)).chain([id]).collect();
                }
                3..8 => broad_phase.remove(ids.swap_remove(index)),
                8..13 => ids.push(scene.add(&mut broad_phase)),
                13..18 => broad_phase.set_layer(id, scene.random.u32(0..8)).unwrap(),
                18..23 => broad_phase.set_enabled(id, scene.random.bool()).unwrap(),
                23..26 => broad_phase.set_one_way(id, scene.random.bool().then_some(DVec2::Y)).unwrap(),
                26..30 => broad_phase.teleport(id, scene.place()).unwrap(),
                30..34 if broad_phase.store.is_continuous => broad_phase.end_frame(),
                _ => broad_phase.write_pose(id, scene.place(), pose, 0.0).unwrap(),
            }
            broad_phase.check_invariants();
            broad_phase.search(&Aabb::at(scene.place()), &ALL).unwrap();
        }
    }
}

#[test]
fn a_tracker_sees_changes_on_its_own_layers_and_no_others() {
    let mut broad_phase = BroadPhase::default();
    let mut add = |layer, is_static| {
        let posed =
            PosedShape::new(Shape::circle(DVec2::ZERO, 5.0).unwrap(), Basis::unchecked(Pose::default(), 0.0));
        let id = broad_phase.insert(posed.unwrap(), DVec2::ZERO, is_static, 1).unwrap();
        broad_phase.set_layer(id, layer).map(|()| id).unwrap()
    };
    let (wall, door, enemy) = (add(2, true), add(2, false), add(4, false));
    let mut tracker = ChangeTracker::new(2);
    assert_eq!(tracker.poll(&mut broad_phase).unwrap(), Changes::Any);

    broad_phase.move_to(enemy.slot(), DVec2::ONE).unwrap();
    broad_phase.remove(enemy);
    assert_eq!(tracker.poll(&mut broad_phase).unwrap(), Changes::None);

    // JavaScript writes a position in this way.
    let (page, row) = broad_phase.store.page_and_row_mut(door.slot());
    page.columns.positions[row].x = 100.0;
    assert_eq!(tracker.poll(&mut broad_phase).unwrap(), Changes::Moved);
    let centres: Vec<_> = tracker.moved_bounds().iter().map(|bounds| bounds.centre().x.round()).collect();
    assert_eq!(centres, [0.0, 100.0]);

    let changes: [&dyn Fn(&mut BroadPhase); 5] = [
        &|broad_phase| broad_phase.move_to(wall.slot(), DVec2::ONE).unwrap(),
        &|broad_phase| broad_phase.set_enabled(door, false).unwrap(),
        &|broad_phase| broad_phase.set_sensor(wall, true).unwrap(),
        &|broad_phase| broad_phase.set_layer(door, 1).unwrap(),
        &|broad_phase| broad_phase.remove(wall),
    ];
    for change in changes {
        change(&mut broad_phase);
        assert_eq!(tracker.poll(&mut broad_phase).unwrap(), Changes::Any);
        assert_eq!(tracker.poll(&mut broad_phase).unwrap(), Changes::None);
    }
}

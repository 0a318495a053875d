//! Both grids against a look at every collider, with mixed sizes, piles, and places far from the origin.

use fastrand::Rng;

use super::{BroadPhase, FoundPairs, PairFinder, PairSides, QueryFilter};
use crate::geometry::{Aabb, SweptAabb};
use crate::shape::{Basis, PosedShape};
use crate::{ColliderId, DVec2, Pose, Shape, query};

const ALL: QueryFilter = QueryFilter { mask: u32::MAX, source: None, ignored: &[], sees_sensors: true };

struct Field {
    random: Rng,
    origin: DVec2,
    size: DVec2,
}

impl Field {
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
        let id =
            broad_phase.insert(PosedShape::new(shape.unwrap(), basis).unwrap(), self.place(), false).unwrap();
        broad_phase.set_layer(id, self.random.u32(1..4)).map(|()| id).unwrap()
    }
}

#[test]
fn searches_miss_nothing_while_movers_come_go_and_move() {
    let mut with_grid = 0;
    for seed in 0..24 {
        let (mut field, mut broad_phase) = (Field::new(seed), BroadPhase::default());
        let mut ids: Vec<_> = (0..300).map(|_| field.add(&mut broad_phase)).collect();
        for _ in 0..200 {
            let chosen = field.random.usize(0..ids.len());
            match field.random.u8(0..4) {
                0 => ids.push(field.add(&mut broad_phase)),
                1 => broad_phase.remove(ids.swap_remove(chosen)),
                _ => broad_phase.move_to(ids[chosen].slot(), field.place()).unwrap(),
            }
            let bounds_of =
                |broad_phase: &BroadPhase, id: ColliderId| broad_phase.store.find(id).unwrap().1.bounds();
            let start = bounds_of(&broad_phase, ids[chosen % ids.len()]).max;
            let area = Aabb::around(start, DVec2::splat(field.random.f64().powi(4) * 500.0));
            broad_phase.search(&area, &ALL).unwrap();
            ids.sort();
            let expected: Vec<_> =
                ids.iter().copied().filter(|&id| bounds_of(&broad_phase, id).touches(&area)).collect();
            assert_eq!(broad_phase.found, expected, "seed {seed}");
            with_grid += usize::from(broad_phase.dynamics.has_grid());

            let axes = [DVec2::ONE, DVec2::X, DVec2::Y][field.random.usize(0..3)];
            let (motion, max_time) = ((field.place() - start) * axes, field.random.f64());
            let (swept_aabb, mut met) =
                (SweptAabb::new(start, motion, DVec2::splat(field.random.f64() * 5.0)), Vec::new());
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
    assert!(with_grid > 4000, "{with_grid}");
}

#[test]
fn each_pair_that_hits_is_found_once() {
    for seed in 0..24 {
        let (mut field, mut broad_phase) = (Field::new(seed), BroadPhase::default());
        let ids: Vec<_> = (0..[5, 60, 330][seed as usize / 8]).map(|_| field.add(&mut broad_phase)).collect();
        for layers in [[3, 3], [1, 2]] {
            let mut found_pairs = FoundPairs::default();
            PairFinder::default()
                .find(&mut broad_phase, layers, &mut PairSides::default(), &mut found_pairs)
                .unwrap();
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

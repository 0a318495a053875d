//! Both grids against a look at every collider, with mixed sizes, piles, and places far from the origin.

use fastrand::Rng;

use super::{Joined, Pairing, Sides, Sight, Space};
use crate::geometry::{Aabb, Beam};
use crate::shape::{Basis, Posed};
use crate::{ColliderId, DVec2, Pose, Shape, query};

const ALL: Sight = Sight { mask: u32::MAX, asker: None, ignored: &[], sees_sensors: true };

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

    fn add(&mut self, space: &mut Space) -> ColliderId {
        let shape = match self.random.u8(0..40) {
            0 => Shape::rect(DVec2::ZERO, DVec2::new(2000.0, 3.0)),
            1 => Shape::circle(DVec2::ZERO, 300.0),
            2..8 => Shape::rect(DVec2::splat(500.0), DVec2::new(9.0, 30.0)),
            _ => Shape::circle(DVec2::ZERO, 2.0 + 14.0 * self.random.f64()),
        };
        let basis = Basis::unchecked(Pose { rotation: 7.0 * self.random.f64(), ..Pose::default() }, 0.0);
        let id = space.insert(Posed::new(shape.unwrap(), basis).unwrap(), self.place(), false).unwrap();
        space.set_layer(id, self.random.u32(1..4)).map(|()| id).unwrap()
    }
}

#[test]
fn searches_miss_nothing_while_movers_come_go_and_move() {
    let mut with_grid = 0;
    for seed in 0..24 {
        let (mut field, mut space) = (Field::new(seed), Space::default());
        let mut ids: Vec<_> = (0..300).map(|_| field.add(&mut space)).collect();
        for _ in 0..200 {
            let chosen = field.random.usize(0..ids.len());
            match field.random.u8(0..4) {
                0 => ids.push(field.add(&mut space)),
                1 => space.remove(ids.swap_remove(chosen)),
                _ => space.move_to(ids[chosen].slot(), field.place()).unwrap(),
            }
            let bounds_of = |space: &Space, id: ColliderId| space.store.find(id).unwrap().1.bounds();
            let start = bounds_of(&space, ids[chosen % ids.len()]).max;
            let area = Aabb::around(start, DVec2::splat(field.random.f64().powi(4) * 500.0));
            space.search(&area, &ALL).unwrap();
            ids.sort();
            let expected: Vec<_> =
                ids.iter().copied().filter(|&id| bounds_of(&space, id).touches(&area)).collect();
            assert_eq!(space.found, expected, "seed {seed}");
            with_grid += usize::from(space.movers.has_grid());

            let axes = [DVec2::ONE, DVec2::X, DVec2::Y][field.random.usize(0..3)];
            let (motion, until) = ((field.place() - start) * axes, field.random.f64());
            let (beam, mut met) =
                (Beam::new(start, motion, DVec2::splat(field.random.f64() * 5.0)), Vec::new());
            let searched = space.search_along(&beam, &ALL, &mut |_, body, _| {
                met.push(body.id);
                until
            });
            searched.unwrap();
            for &id in &ids {
                let centre = Aabb::at(bounds_of(&space, id).centre());
                assert!(beam.entry(&centre.grown(1.0), until).is_none() || met.contains(&id), "seed {seed}");
            }
        }
    }
    assert!(with_grid > 4000, "{with_grid}");
}

#[test]
fn each_pair_that_hits_is_found_once() {
    for seed in 0..24 {
        let (mut field, mut space) = (Field::new(seed), Space::default());
        let ids: Vec<_> = (0..[5, 60, 330][seed as usize / 8]).map(|_| field.add(&mut space)).collect();
        for layers in [[3, 3], [1, 2]] {
            let mut joined = Joined::default();
            Pairing::default().find(&mut space, layers, &mut Sides::default(), &mut joined).unwrap();
            let get = |id| space.store.find(id).unwrap();
            let hits = |&[a, b]: &[ColliderId; 2]| a != b && query::overlaps(&get(a).1, &get(b).1);
            let fits = |a, b| get(a).0.layer & layers[0] != 0 && get(b).0.layer & layers[1] != 0;
            let all = ids.iter().flat_map(|&a| ids.iter().map(move |&b| [a, b]));
            let expected: Vec<_> =
                all.filter(|&[a, b]| fits(a, b) && (a < b || !fits(b, a))).filter(hits).collect();
            joined.hits.extend(joined.candidates.into_iter().filter(hits));
            joined.hits.sort();
            assert_eq!(joined.hits, expected, "seed {seed}, layers {layers:?}");
        }
    }
}

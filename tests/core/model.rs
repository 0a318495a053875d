//! Long random runs against a plain list: the indexes, the filters and the events must change no answer.

use fastrand::Rng;
use hitpoly::{Cause, ColliderId, DVec2, Filter, Pose, Shape, World};

use crate::check;
use crate::figures::*;

struct Item {
    id: ColliderId,
    layer: u32,
    mask: u32,
    is_enabled: bool,
}

/// In the order added.
struct Model {
    world: World,
    items: Vec<Item>,
    shapes: Vec<Shape>,
    field: f64,
}

impl Model {
    fn new(world: World, seed: u64, random: &mut Rng) -> Self {
        let mut shapes: Vec<Shape> = (0..6).map(|_| Figure::any(random).shape()).collect();
        shapes.extend([rect(3, 3), rect(30, 20), rect(16, 16)]);
        if seed.is_multiple_of(3) {
            shapes.push(rect(5000, 40));
        }
        Self { world, items: vec![], shapes, field: [150.0, 700.0][seed as usize % 2] }
    }

    /// Two models that are given the same seed make the same change, apart from what is static.
    fn change(&mut self, random: &mut Rng, has_scenery: bool) {
        let (shape, place) =
            (self.shapes[random.usize(0..self.shapes.len())].clone(), anywhere(random, self.field));
        let (choice, is_static) = (random.u8(0..20), random.bool() && has_scenery);
        let world = &mut self.world;
        if choice < 6 || self.items.is_empty() {
            let id =
                if is_static { world.add_static(shape, place) } else { world.add(shape, place) }.unwrap();
            return self.items.push(Item { id, layer: 1, mask: u32::MAX, is_enabled: true });
        }
        let index = random.usize(0..self.items.len());
        let item = &mut self.items[index];
        match choice {
            6..9 => {
                world.remove(item.id);
                assert_eq!(world.move_to(self.items.remove(index).id, place), Err(Cause::Removed.into()));
                Ok(())
            }
            9..12 => world.move_to(item.id, place),
            12 => world.teleport(item.id, place),
            13 => world.set_shape(item.id, shape),
            14 => world.set_pose(item.id, any_pose(random)),
            15 => world.set_pose(item.id, Pose { scale: at(random.i32(0..3), 1), ..Pose::default() }),
            16 => {
                item.is_enabled ^= true;
                world.set_enabled(item.id, item.is_enabled)
            }
            17 => {
                (item.layer, item.mask) = (random.u32(0..8), random.u32(1..8));
                world.set_layer(item.id, item.layer).and(world.set_mask(item.id, item.mask))
            }
            18 => world.move_and_slide(item.id, anywhere(random, 40.0), Filter::default().mask(4)).map(drop),
            _ => world.set_hero(Some(item.id)),
        }
        .unwrap();
    }

    fn hits_of(&self, id: ColliderId) -> Vec<ColliderId> {
        let mask = self.items.iter().find(|item| item.id == id).unwrap().mask;
        let seen = self.items.iter().filter(|item| item.layer & mask != 0).map(|item| item.id);
        seen.filter(|&other| self.world.overlaps(id, other).unwrap()).collect()
    }

    fn pairs(&self, layers: [u32; 2]) -> Vec<[ColliderId; 2]> {
        let fits = |a: &Item, b: &Item| a.layer & layers[0] != 0 && b.layer & layers[1] != 0;
        let all = self.items.iter().flat_map(|a| self.items.iter().map(move |b| (a, b)));
        let once = all.filter(|(a, b)| fits(a, b) && (a.id < b.id || !fits(b, a)));
        once.map(|(a, b)| [a.id, b.id]).filter(|&[a, b]| self.world.overlaps(a, b).unwrap()).collect()
    }

    fn rank(&self, id: ColliderId) -> usize {
        self.items.iter().position(|item| item.id == id).unwrap()
    }
}

#[check]
fn a_world_answers_as_a_plain_scan_does() {
    let mut events = 0;
    for (seed, mut random) in seeds(6) {
        let mut model = Model::new(World::new(), seed, &mut random);
        let mut before: Vec<ColliderId> = vec![];
        for frame in 0..160 {
            (0..random.usize(0..24)).for_each(|_| model.change(&mut random, true));
            if frame == 120 {
                model.world.clear();
                model.items.retain(|item| Some(item.id) == model.world.hero());
            }
            assert_eq!(model.world.len(), model.items.len());
            let hits = model.world.hero().map_or(vec![], |hero| model.hits_of(hero));
            let only_in = |a: &[ColliderId], b: &[ColliderId]| {
                a.iter().copied().filter(|id| !b.contains(id)).collect::<Vec<_>>()
            };
            assert_eq!(model.world.step().unwrap(), hits.len(), "seed {seed}, frame {frame}");
            assert_eq!(model.world.hits().collect::<Vec<_>>(), hits);
            assert_eq!(model.world.entered(), only_in(&hits, &before));
            assert_eq!(model.world.exited(), only_in(&before, &hits));
            events += model.world.exited().len();
            before = hits;

            if frame % 5 == 0 {
                let layers = [random.u32(1..8), random.u32(1..8)];
                let expected = model.pairs(layers);
                assert_eq!(model.world.pairs(layers[0], layers[1]).unwrap().collect::<Vec<_>>(), expected);
            }
            let Some(asker) = random.choice(&model.items).filter(|item| item.is_enabled).map(|item| item.id)
            else {
                continue;
            };
            assert_eq!(model.world.overlapping(asker, Filter::default()), Ok(model.hits_of(asker)));
            let others =
                model.items.iter().filter(|item| item.is_enabled && item.layer & 3 != 0 && item.id != asker);
            let mut near: Vec<_> =
                others.map(|item| (model.world.distance(asker, item.id).unwrap(), item.id)).collect();
            near.retain(|(gap, _)| *gap <= 30.0);
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            let expected = near.into_iter().map(|(_, id)| id).collect();
            assert_eq!(model.world.near(asker, 30.0, Filter::default().mask(3)), Ok(expected));
        }
    }
    assert!(events > 500, "{events} exits");
}

#[check]
fn scenery_changes_no_answer_of_a_continuous_world() {
    let mut hits = 0;
    for (seed, random) in seeds(6) {
        let [with, without] = [true, false].map(|has_scenery| {
            let mut random = random.clone();
            let mut model = Model::new(World::continuous(), seed, &mut random);
            let frames = (0..120).map(|_| {
                (0..random.usize(0..12)).for_each(|_| model.change(&mut random, has_scenery));
                model.world.step().unwrap();
                let hits: Vec<_> = model.world.hits().map(|id| model.rank(id)).collect();
                // What the grid finds for the hero, the scan must find too.
                if let Some(hero) = model.world.hero() {
                    let mask = model.items[model.rank(hero)].mask;
                    model.world.set_layer(hero, 8).unwrap();
                    let paired: Vec<_> = model.world.pairs(8, mask & 7).unwrap().collect();
                    assert_eq!(paired.iter().map(|pair| model.rank(pair[1])).collect::<Vec<_>>(), hits);
                    model.world.set_layer(hero, 1).unwrap();
                }
                (0..random.usize(0..3)).for_each(|_| model.change(&mut random, has_scenery));
                let pairs: Vec<_> = model.world.pairs(6, 1).unwrap().collect();
                (hits, pairs.iter().map(|pair| pair.map(|id| model.rank(id))).collect::<Vec<_>>())
            });
            frames.collect::<Vec<_>>()
        });
        for (frame, (with, without)) in with.iter().zip(&without).enumerate() {
            assert_eq!(with, without, "seed {seed}, frame {frame}");
        }
        hits += with.iter().map(|(hits, pairs)| hits.len() + pairs.len()).sum::<usize>();
    }
    assert!(hits > 5000, "{hits} hits");
}

#[check]
fn an_id_means_nothing_in_another_world() {
    let (mut first, mut second) = (World::new(), World::new());
    let foreign = first.add(rect(1, 1), DVec2::ZERO).unwrap();
    second.add(rect(1, 1), DVec2::ZERO).unwrap();
    assert_eq!(second.position(foreign), Err(Cause::Removed.into()));
    assert_eq!(second.step_to(DVec2::ZERO), Err(Cause::NoHero.into()));
}

#[cfg(not(target_arch = "wasm32"))]
#[check]
fn a_frame_allocates_nothing_once_its_lists_have_grown() {
    for mut world in [World::new(), World::continuous()] {
        let hero = Figure::Area(u_outline(), vec![]).add_to(&mut world, DVec2::ZERO, Pose::default());
        world.set_hero(Some(hero)).unwrap();
        let shapes = [rect(20, 20), Shape::circle(DVec2::ZERO, 10.0).unwrap()];
        let movers: Vec<_> =
            (0..200).map(|i| world.add(shapes[i % 2].clone(), DVec2::ZERO).unwrap()).collect();
        for x in 0..50 {
            world.add_static(rect(16, 16), at(x * 16, 200)).unwrap();
        }
        let mut play = || {
            let (mut random, mut hits) = (Rng::with_seed(5), 0);
            for _ in 0..50 {
                movers.iter().for_each(|&id| world.move_to(id, on_grid(&mut random, 60) * 10.0).unwrap());
                hits += world.step_to(on_grid(&mut random, 30) * 10.0).unwrap();
            }
            assert!(hits > 200);
        };
        play();
        play();
        assert_eq!(allocation_counter::measure(play).count_total, 0);
    }
}

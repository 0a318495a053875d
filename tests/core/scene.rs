//! One scripted scene, hashed to the last bit. tests/glue/scene.mjs plays the same one through the glue.

use hitpoly::{ColliderId, DVec2, Filter, Pose, Shape, World};

use crate::check;
use crate::figures::{at, rect, u_outline};

struct Script {
    seed: u32,
    hash: u32,
}

impl Script {
    fn random(&mut self, range: f64) -> f64 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.seed) / 4_294_967_296.0 * range
    }

    fn point(&mut self, range: f64) -> DVec2 {
        at(self.random(range), self.random(range))
    }

    fn note(&mut self, numbers: &[f64]) {
        for byte in numbers.iter().flat_map(|number| (number + 0.0).to_le_bytes()) {
            self.hash = (self.hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        }
    }
}

#[check]
fn the_scripted_scene_has_the_hash_that_every_host_gets() {
    let mut script = Script { seed: 1, hash: 2_166_136_261 };
    let mut world = World::continuous();
    let shapes = [
        Shape::polygon(&u_outline(), &[]).unwrap(),
        rect(30, 12),
        Shape::circle(DVec2::ZERO, 14.0).unwrap(),
        Shape::capsule(DVec2::ZERO, at(40, 10), 6.0).unwrap(),
        Shape::polyline(&[DVec2::ZERO, at(50, 20), at(10, 60)]).unwrap(),
    ];
    let ids: Vec<ColliderId> =
        (0..40).map(|i| world.add(shapes[i % 5].clone(), script.point(600.0)).unwrap()).collect();
    let number = |id: ColliderId| ids.iter().position(|&known| known == id).unwrap() as f64;
    let (hero, all) = (ids[0], Filter::default());
    world.set_hero(Some(hero)).unwrap();

    for frame in 0..200 {
        let actor = ids[1 + frame % 39];
        let scale = at(script.random(2.0) - 1.0, if frame % 3 == 0 { 1.0 } else { 0.5 });
        world.set_pose(actor, Pose { rotation: script.random(7.0), scale, pivot: DVec2::ZERO }).unwrap();
        let motion = script.point(200.0) - 100.0;
        script.note(&world.move_and_slide(actor, motion, all).unwrap().position.to_array());
        world.step_to(script.point(600.0)).unwrap();
        for hit in world.hits() {
            let impact = world.impact(hero, hit).unwrap().unwrap();
            script.note(&[number(hit), impact.time, impact.point.x, impact.normal.y]);
            if let Some(contact) = world.contact(hero, hit).unwrap() {
                script.note(&[contact.depth, contact.normal.x, contact.points.len() as f64]);
            }
        }
        script.note(&world.exited().into_iter().map(number).collect::<Vec<_>>());
        script.note(&world.pairs(1, 1).unwrap().flatten().map(number).collect::<Vec<_>>());
        script.note(&[world.distance(hero, actor).unwrap()]);
        if let Some((id, impact)) = world.raycast(script.point(600.0), script.point(600.0), all).unwrap() {
            script.note(&[number(id), impact.time]);
        }
    }
    assert_eq!(format!("{:08x}", script.hash), include_str!("scene-hash.txt").trim());
}

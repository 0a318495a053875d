//! Every call, with each of its allocations failed in turn: it must give `OutOfMemory` or its true answer,
//! change nothing when it fails, and leave the world working. A failure that is not handled aborts this test.

#![cfg(not(target_arch = "wasm32"))]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;

use hitpoly::{
    AreaOptions, CastOptions, Cause, ColliderId, DVec2, Error, Filter, OverlapOptions, Pose, RayOptions,
    SeparateOptions, Shape, Snapshot, WalkOptions, WatchId, World,
};

thread_local! {
    /// How many more allocations succeed, while failures are on.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    /// The core asks for a block of bytes and gives it back, to make sure of room for what cannot fail.
    static SPARE: Cell<usize> = const { Cell::new(0) };
}

struct Failing;

unsafe impl GlobalAlloc for Failing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // The clipping library has lists of bytes too, which are far shorter than the block asked for.
        let needed = if layout.align() > 1 { layout.size() } else { layout.size() + 8192 };
        if SPARE.get() >= needed {
            SPARE.set(SPARE.get() - layout.size());
        } else if LEFT.get() == Some(0) {
            HAS_FAILED.set(true);
            return std::ptr::null_mut();
        } else {
            LEFT.set(LEFT.get().map(|left| left - 1));
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if layout.align() == 1 && LEFT.get().is_some() {
            SPARE.set(SPARE.get().max(layout.size()));
        } else if SPARE.get() > 0 {
            SPARE.set(SPARE.get() + layout.size());
        }
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Failing = Failing;

fn at(x: impl Into<f64>, y: impl Into<f64>) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

fn star(points: u32) -> Vec<DVec2> {
    let turn = |index: u32| DVec2::from_angle(std::f64::consts::TAU * f64::from(index) / f64::from(points));
    (0..points).map(|index| turn(index) * if index % 2 == 0 { 30.0 } else { 18.0 }).collect()
}

struct Scene {
    world: World,
    ids: Vec<ColliderId>,
    star: Vec<DVec2>,
    spare: Shape,
    watch: Option<WatchId>,
    snapshot: Option<Snapshot>,
}

const MAP: usize = 0;
const STAR: usize = 1;
const BOX: usize = 2;
const BALL: usize = 3;
const LINE: usize = 4;
const PLATFORM: usize = 5;
const SQUEEZED: usize = 6;

/// Nothing has been asked of it yet, so that every list still has to grow.
fn scene(mut world: World) -> Scene {
    let rect = |width: i32, height: i32| Shape::rect(DVec2::ZERO, at(width, height)).unwrap();
    let (ball, cells) =
        (Shape::circle(DVec2::ZERO, 9.0).unwrap(), [[0; 20], [0; 20], [1; 20], [2; 20]].concat());
    let map = Shape::tiles(20, 4, at(16, 16), &cells, &[(2, ball.clone())]).unwrap();
    let mut ids = vec![
        world.add_static(map.clone(), at(0, 68)).unwrap(),
        world.add(Shape::polygon(&star(70), &[]).unwrap(), at(60, 90)).unwrap(),
        world.add(rect(20, 30), at(150, 60)).unwrap(),
        world.add(ball.clone(), at(80, 80)).unwrap(),
        world.add(Shape::polyline(&[at(0, 0), at(0, 10)]).unwrap(), at(400, 20)).unwrap(),
        world.add(rect(60, 4), at(130, 92)).unwrap(),
        world.add(rect(20, 30), at(414, 100)).unwrap(),
    ];
    world.set_one_way(ids[PLATFORM], Some(at(0, -1))).unwrap();
    ids.extend([384, 400, 432, 448].map(|x| world.add_static(rect(16, 200), at(x, 50)).unwrap()));
    ids.extend(
        (0..117).map(|index| world.add(ball.clone(), at(index % 13 * 15, index / 13 * 15 - 130)).unwrap()),
    );
    ids.extend((0..7).map(|index| world.add(rect(9 + index * 20, 9), at(index * 30, -40)).unwrap()));
    world.set_hero(Some(ids[STAR])).unwrap();
    Scene { world, ids, star: star(70), spare: map, watch: None, snapshot: None }
}

/// Ids differ from one world to the next, so they are told by their order.
fn describe(scene: &Scene, value: &dyn Debug) -> String {
    let named = scene.ids.iter().enumerate();
    named.fold(format!("{value:?}"), |text, (index, id)| {
        text.replace(&format!("{id:?}"), &format!("#{index}"))
    })
}

fn state(scene: &mut Scene) -> String {
    let world = &mut scene.world;
    let places: Vec<_> =
        scene.ids.iter().map(|&id| (world.position(id), world.pose(id), world.bounds(id))).collect();
    let (tile, hits) = (world.tile(scene.ids[MAP], 3, 2), world.hits().count());
    let exited = scene.watch.map(|watch| world.exited_pairs(watch).map(|pairs| pairs.len()));
    format!(
        "{} {places:?} {tile:?} {hits} {exited:?} {:?}",
        world.len(),
        world.pairs(1, 1).map(|pairs| pairs.len())
    )
}

#[track_caller]
fn fail_in_turn<T: Debug>(call: impl Fn(&mut Scene) -> Result<T, Error>) {
    fail_in_turn_after(|_| {}, call);
}

#[track_caller]
fn fail_in_turn_after<T: Debug>(prepare: fn(&mut Scene), call: impl Fn(&mut Scene) -> Result<T, Error>) {
    let scene = |world| {
        let mut scene = scene(world);
        prepare(&mut scene);
        scene
    };
    let mut refusals = 0;
    for new_world in [World::new, World::continuous] {
        let (mut untouched, mut done) = (scene(new_world()), scene(new_world()));
        let answer = call(&mut done).unwrap();
        let (answer, before, after) = (describe(&done, &answer), state(&mut untouched), state(&mut done));
        for successes in 0.. {
            let mut scene = scene(new_world());
            LEFT.set(Some(successes));
            let outcome = call(&mut scene);
            LEFT.set(None);
            SPARE.set(0);
            let outcome = outcome.or_else(|error| {
                assert_eq!(error.cause(), Cause::OutOfMemory);
                refusals += 1;
                // Looking warms the lists, so the other turns go on as the failure left them.
                if successes % 2 == 0 {
                    assert_eq!(state(&mut scene), before, "after {successes} allocations");
                }
                call(&mut scene)
            });
            assert_eq!(describe(&scene, &outcome.unwrap()), answer, "after {successes} allocations");
            assert_eq!(state(&mut scene), after, "after {successes} allocations");
            if !HAS_FAILED.take() {
                break;
            }
        }
    }
    assert!(refusals > 0, "the call allocates nothing");
}

fn all() -> Filter<'static> {
    Filter::default()
}

#[test]
fn reading_shapes() {
    fail_in_turn(|scene| Shape::polygon(&scene.star, &[]));
    fail_in_turn(|scene| Shape::polyline(&scene.star));
    fail_in_turn(|scene| Shape::thick_line(&scene.star[..9], 2.0));
    fail_in_turn(|_| Shape::rect(DVec2::ZERO, DVec2::ONE));
    fail_in_turn(|_| Shape::tiles(2, 1, DVec2::ONE, &[1, 2], &[(2, Shape::circle(DVec2::ZERO, 1.0)?)]));
    fail_in_turn(|scene| {
        let mut parts = Vec::new();
        parts.try_reserve(70).map_err(|_| Cause::OutOfMemory)?;
        parts.resize(70, scene.spare.clone());
        Shape::compound(parts)
    });
}

#[test]
fn changing_colliders() {
    let stretched = Pose { scale: at(3, 1), ..Pose::default() };
    fail_in_turn(|Scene { world, spare, .. }| {
        let mut added = [None; 130];
        let outcome = added
            .iter_mut()
            .try_for_each(|id| world.add_static(spare.clone(), at(900, 900)).map(|new| *id = Some(new)));
        added.into_iter().flatten().for_each(|id| world.remove(id));
        outcome
    });
    fail_in_turn(|scene| scene.world.set_pose(scene.ids[BALL], stretched));
    fail_in_turn(|scene| scene.world.set_skew(scene.ids[MAP], 0.3));
    fail_in_turn(|scene| scene.world.set_matrix(scene.ids[BALL], [2.0, 0.0, 1.0, 1.0, 5.0, 5.0]));
    fail_in_turn(|scene| scene.world.teleport(scene.ids[MAP], at(5, 5)));
    fail_in_turn(|scene| scene.world.move_to(scene.ids[MAP], at(5, 5)));
    fail_in_turn(|scene| scene.world.set_one_way(scene.ids[BOX], Some(at(0, -1))));
    fail_in_turn(|scene| scene.world.set_tile(scene.ids[MAP], 3, 2, 0));
}

#[test]
fn frames() {
    fail_in_turn(|scene| scene.world.step());
    fail_in_turn(|scene| scene.world.pairs(1, 1).map(|pairs| pairs.len()));
    fail_in_turn(|scene| scene.world.unordered_pairs(1, 3).map(<[_]>::len));
    fail_in_turn(|Scene { world, ids, .. }| {
        world.pairs(1, 1).map(drop).and_then(|()| world.impact(ids[STAR], ids[BALL]))
    });
    fail_in_turn(|scene| scene.world.separate(1, SeparateOptions::default()));
    fail_in_turn(|Scene { world, ids, .. }| {
        let moves = [BALL, STAR, LINE].map(|index| (ids[index], at(3, 20)));
        world.set_layer(ids[MAP], 2)?;
        let outcome = world.move_and_slide_all(&moves, all().mask(2));
        world.set_layer(ids[MAP], 1).and(outcome)
    });
    fail_in_turn(|Scene { world, ids, .. }| {
        let mut separation = SeparateOptions::default();
        separation.solids = 2;
        world.set_layer(ids[MAP], 2)?;
        let outcome = world.separate(1, separation);
        world.set_layer(ids[MAP], 1).and(outcome)
    });
}

#[test]
fn questions() {
    fail_in_turn(|scene| scene.world.overlapping(scene.ids[STAR], all()));
    fail_in_turn(|scene| scene.world.near(scene.ids[STAR], 150.0, all()));
    fail_in_turn(|scene| scene.world.nearest(scene.ids[LINE], f64::INFINITY, all()));
    fail_in_turn(|scene| scene.world.contact(scene.ids[STAR], scene.ids[MAP]));
    fail_in_turn(|scene| scene.world.parts_hit(scene.ids[MAP], scene.ids[STAR]));
    fail_in_turn(|scene| scene.world.cast(scene.ids[LINE], at(0, 99), all()));
    fail_in_turn(|scene| scene.world.raycast(at(390, 40), at(410, 60), all()));
    // So many that the movers' grid is built.
    fail_in_turn(|scene| {
        (0..20).try_fold(0, |sum, _| Ok(sum + scene.world.query_rect(at(0, -50), at(90, 200), all())?.len()))
    });
}

#[test]
fn shapes_and_ways_that_are_asked_about() {
    fail_in_turn(|scene| scene.world.query_circle(at(70, 80), 30.0, all()));
    fail_in_turn(|scene| scene.world.query_point(at(60, 90), AreaOptions { min_depth: 2.0, ..all().into() }));
    fail_in_turn(|scene| scene.world.query_shape(&scene.spare, at(0, 40), Pose::default(), 0.2, all()));
    fail_in_turn(|scene| {
        scene.world.overlapping(scene.ids[STAR], OverlapOptions { filter: all(), min_depth: 5.0 })
    });
    fail_in_turn(|scene| {
        scene.world.raycast_all(at(60, 90), at(460, 90), RayOptions { skip_start: true, ..all().into() })
    });
    fail_in_turn(|scene| scene.world.cast_all(scene.ids[LINE], at(0, 99), all()));
    fail_in_turn(|scene| {
        scene.world.cast_all(scene.ids[BOX], at(300, 0), CastOptions { turn: 2.0, ..all().into() })
    });
    fail_in_turn(|scene| scene.world.visibility(at(200, -80), 500.0, all()));
    fail_in_turn(|scene| scene.world.encloses(scene.ids[STAR], scene.ids[BALL]));
    fail_in_turn(|scene| scene.world.outline(scene.ids[MAP]));
}

#[test]
fn watches_and_rollback() {
    fail_in_turn(|scene| scene.world.set_sweep_rotation(scene.ids[BOX], true));
    fail_in_turn(|scene| scene.world.watch(1, 1).map(drop));
    fail_in_turn_after(play_a_frame, |scene| scene.world.set_enabled(scene.ids[BALL], false));
    fail_in_turn_after(play_a_frame, |scene| scene.world.step().map(drop));
    fail_in_turn_after(play_a_frame, |scene| scene.world.watched_pairs(scene.watch.unwrap()));
    fail_in_turn_after(play_a_frame, |scene| scene.world.save());
    let save_and_go_on = |scene: &mut Scene| {
        play_a_frame(scene);
        scene.snapshot = scene.world.save().ok();
        scene.world.set_tile(scene.ids[MAP], 3, 2, 0).unwrap();
        scene.world.remove(scene.ids[BALL]);
        scene.world.step().unwrap();
    };
    fail_in_turn_after(save_and_go_on, |scene| scene.world.restore(scene.snapshot.as_ref().unwrap()));
}

fn play_a_frame(scene: &mut Scene) {
    scene.watch = scene.world.watch_with_margin(1, 1, 40.0).ok();
    scene.world.step().unwrap();
    scene.world.walk(scene.ids[BOX], at(3, 50), WalkOptions::default(), all()).unwrap();
    scene.world.step().unwrap();
}

#[test]
fn moves() {
    fail_in_turn(|scene| scene.world.push_out(scene.ids[STAR], all()));
    for mover in [STAR, BOX, LINE, SQUEEZED] {
        fail_in_turn(|scene| scene.world.move_and_slide(scene.ids[mover], at(3, 50), all()));
        fail_in_turn(|scene| scene.world.walk(scene.ids[mover], at(3, 50), WalkOptions::default(), all()));
    }
    fail_in_turn(|scene| scene.world.move_and_bounce(scene.ids[BOX], at(30, 500), all()));
}

#[cfg(feature = "routes")]
#[test]
fn routes() {
    thread_local!(static NAV: Cell<Option<hitpoly::NavigationId>> = const { Cell::new(None) });
    fn prepare(scene: &mut Scene) {
        scene.world.set_layer(scene.ids[BOX], 3).unwrap();
        NAV.set(scene.world.navigation(2, 5.0).ok());
        scene.world.set_goal(NAV.get().unwrap(), at(200, 70)).unwrap();
        scene.snapshot = scene.world.save().ok();
    }
    fn outdate_the_mesh(scene: &mut Scene) {
        prepare(scene);
        scene.world.set_layer(scene.ids[LINE], 3).unwrap();
    }
    let path = |scene: &mut Scene| scene.world.path(NAV.get().unwrap(), at(100, 70), at(200, 70));
    fail_in_turn_after(prepare, |scene| scene.world.navigation(2, 9.0).map(drop));
    fail_in_turn_after(prepare, path);
    fail_in_turn_after(outdate_the_mesh, path);
    fail_in_turn_after(prepare, |scene| scene.world.directions(NAV.get().unwrap(), &scene.ids[..4]));
    fail_in_turn_after(prepare, |scene| scene.world.direction(NAV.get().unwrap(), at(148, 70)));
    fail_in_turn_after(prepare, |scene| scene.world.restore(scene.snapshot.as_ref().unwrap()));
}

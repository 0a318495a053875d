//! The calls that use the clipping and triangulating libraries, on a heap of limited size. Those libraries
//! abort if an allocation fails, so each call must make sure of enough memory first, or this test aborts.

#![cfg(all(feature = "cutting", not(target_arch = "wasm32")))]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;

use hitpoly::clip::{self, FillRule};
use hitpoly::{Cause, ColliderId, DVec2, Error, Pose, Shape, World};

thread_local! {
    /// How many more bytes the heap has, while it is limited.
    static FREE: Cell<Option<usize>> = const { Cell::new(None) };
}

struct Limited;

/// Large lists are charged double, to allow for a fragmented heap. A check for memory, which asks for plain
/// bytes, is not.
fn cost(layout: Layout) -> usize {
    if layout.align() > 1 && layout.size() > 8192 { 2 * layout.size() } else { layout.size() }
}

unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some(free) = FREE.get() {
            let Some(left) = free.checked_sub(cost(layout)) else { return std::ptr::null_mut() };
            FREE.set(Some(left));
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        FREE.set(FREE.get().map(|free| free + cost(layout)));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Limited = Limited;

/// Tries the call on ever larger heaps. Until it succeeds, it must refuse and change nothing.
#[track_caller]
fn on_growing_heaps<T: Debug + PartialEq>(
    shape: &Shape,
    call: impl Fn(&mut World, ColliderId) -> Result<T, Error>,
) {
    let scene = || {
        let mut world = World::new();
        let id = world.add_static(shape.clone(), DVec2::ZERO).unwrap();
        (world, id)
    };
    let (mut unlimited, unlimited_id) = scene();
    let expected = call(&mut unlimited, unlimited_id).unwrap();
    let (mut world, id) = scene();
    let before = world.outline(id).unwrap();
    let mut bytes = 0;
    loop {
        FREE.set(Some(bytes));
        let outcome = call(&mut world, id);
        FREE.set(None);
        match outcome {
            Ok(answer) => break assert_eq!(answer, expected),
            Err(error) => assert_eq!(error.cause(), Cause::OutOfMemory),
        }
        assert!(world.outline(id).unwrap() == before, "with {bytes} bytes");
        bytes += 16 + bytes / 16;
    }
    assert!(bytes > 0, "the call allocates nothing");
    assert!(world.outline(id) == unlimited.outline(unlimited_id));
}

fn star(points: u32, inner: f64, outer: f64) -> Vec<DVec2> {
    let direction = |index| DVec2::from_angle(std::f64::consts::TAU * f64::from(index) / f64::from(points));
    (0..points).map(|index| 50.0 + direction(index) * if index % 2 == 0 { outer } else { inner }).collect()
}

fn subjects() -> [Shape; 5] {
    let ball = Shape::circle(DVec2::splat(5.0), 7.0).unwrap();
    let polygon = Shape::polygon(&star(300, 30.0, 50.0), &[star(20, 5.0, 9.0)]).unwrap();
    let cells: Vec<u32> = (0..100).map(|cell| cell * 7 % 11 % 3).collect();
    [
        Shape::rect(DVec2::ZERO, DVec2::splat(100.0)).unwrap(),
        Shape::tiles(10, 10, DVec2::splat(10.0), &cells, &[(2, ball.clone())]).unwrap(),
        Shape::compound(vec![polygon.clone(), ball]).unwrap(),
        polygon,
        Shape::polygon(&star(256, 30.0, 50.0), &[]).unwrap(),
    ]
}

#[test]
fn cuts() {
    let brush = Shape::polygon(&star(30, 10.0, 25.0), &[]).unwrap();
    for shape in subjects() {
        for cut in [World::subtract, World::unite, World::intersect] {
            on_growing_heaps(&shape, |world, id| cut(world, id, &brush, DVec2::splat(30.0), Pose::default()));
        }
    }
}

#[test]
fn pieces_and_meshes() {
    let line = star(9, 20.0, 90.0);
    for shape in subjects() {
        on_growing_heaps(&shape, |world, id| world.slice(id, &line));
        on_growing_heaps(&shape, |world, id| world.islands(id));
        on_growing_heaps(&shape, |world, id| world.triangles(id, None));
        on_growing_heaps(&shape, |world, id| world.convex_parts(id, 8));
        on_growing_heaps(&shape, |world, id| world.overlap_area(id, id).and_then(|_| world.outline(id)));
    }
}

#[cfg(feature = "routes")]
#[test]
fn navigation_meshes() {
    for shape in subjects() {
        on_growing_heaps(&shape, |world, _| {
            let nav = world.navigation(1, 1.5)?;
            let route = world.path(nav, DVec2::splat(-20.0), DVec2::splat(120.0));
            world.release_navigation(nav);
            route
        });
    }
}

/// Between them these take each of the library's three ways of finding crossings.
#[test]
fn outlines_with_many_crossings_or_edges() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut scribble = |count| (0..count).map(|_| DVec2::new(random.f64(), random.f64()) * 100.0).collect();
    let comb =
        (0..400).map(|index| DVec2::new(f64::from(index % 2 * 999 + index), 0.0)).chain([DVec2::Y]).collect();
    let shape = Shape::rect(DVec2::ZERO, DVec2::ONE).unwrap();
    for ring in [scribble(60), scribble(200), comb, star(2500, 49.0, 50.0), star(33_000, 49.99, 50.0)] {
        let rings: [Vec<DVec2>; 1] = [ring];
        on_growing_heaps(&shape, |_, _| clip::fill(&rings, FillRule::EvenOdd).map(|polygons| polygons.len()));
    }
}

//! Moves make progress: a mover with room moves, a character at rest has a floor, and `stuck` means no room.
//!
//! Each test plays about 30,000 frames, and `HITPOLY_CASES` multiplies that.

use std::iter::successors;

use fastrand::Rng;
use hitpoly::{ColliderId, DVec2, Filter, OverlapOptions, Pose, Shape, Walk, WalkOptions, World};

use crate::check;
use crate::figures::*;

const FRAMES: usize = 300;
const UP: DVec2 = DVec2::NEG_Y;
/// Seeds that have each found a fault.
const REGRESSIONS: [u64; 13] =
    [770, 1582, 1642, 2560, 2895, 2907, 3559, 3842, 6071, 8948, 9865, 10191, 20587];

/// Plays a level for each seed, and fails with the number of levels that went wrong.
fn play_levels(play: impl Fn(u64, &mut Rng) -> Result<(), String>) {
    let failure = |(seed, mut random)| Some(format!("seed {seed}: {}", play(seed, &mut random).err()?));
    let regressions = REGRESSIONS.map(|seed| (seed, Rng::with_seed(seed)));
    let failures: Vec<String> = seeds(100).chain(regressions).filter_map(failure).collect();
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures[..failures.len().min(8)].join("\n")
    );
}

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

/// `Rng::usize` draws other numbers in wasm32, where a pinned seed would then play another level.
fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.u64(0..choices.len() as u64) as usize]
}

fn tile_size(random: &mut Rng) -> f64 {
    let any = between(random, 10.0, 60.0);
    pick(random, &[16.0, 25.6, 12.8, 375.0 / 9.0, 414.0 / 13.0, any])
}

fn polygon(corners: &[(f64, f64)], scale: DVec2) -> Shape {
    Shape::polygon(&corners.iter().map(|&(x, y)| at(x, y) * scale).collect::<Vec<_>>(), &[]).unwrap()
}

/// A box, a circle, a capsule or a concave outline, centred on its position and as tall as `size`.
fn mover_shape(seed: u64, size: f64) -> Shape {
    let half = size / 2.0;
    let notched = [
        (-1., -1.),
        (1., -1.),
        (1., -0.3),
        (0.6, 0.),
        (1., 0.3),
        (1., 1.),
        (0.3, 1.),
        (0., 0.5),
        (-0.3, 1.),
        (-1., 1.),
    ];
    match seed % 4 {
        0 => Shape::rect(DVec2::splat(-half), DVec2::splat(size)).unwrap(),
        1 => Shape::circle(DVec2::ZERO, half).unwrap(),
        2 => Shape::capsule(at(0, -half * 0.25), at(0, half * 0.25), half * 0.75).unwrap(),
        _ => polygon(&notched, DVec2::splat(half)),
    }
}

/// Adds square cells, as one tile map or as a collider each. 1 is a block, 2 to 5 are slopes and 6 is a step.
fn add_level(world: &mut World, random: &mut Rng, cells: &[u32], columns: usize, size: f64, origin: DVec2) {
    let outlines: [&[(f64, f64)]; 5] = [
        &[(0., 1.), (1., 0.), (1., 1.)],
        &[(0., 0.), (1., 1.), (0., 1.)],
        &[(0.5, 1.), (1., 0.), (1., 1.)],
        &[(0., 0.), (0.5, 1.), (0., 1.)],
        &[(0., 0.75), (1., 0.75), (1., 1.), (0., 1.)],
    ];
    let shapes: Vec<_> = (2..).zip(outlines.map(|outline| polygon(outline, DVec2::splat(size)))).collect();
    if random.bool() {
        let map = Shape::tiles(columns, cells.len() / columns, DVec2::splat(size), cells, &shapes);
        world.add_static(map.unwrap(), origin).unwrap();
        return;
    }
    for (index, &tile) in cells.iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let shape = if tile == 1 { rect(size, size) } else { shapes[tile as usize - 2].1.clone() };
        world
            .add_static(shape, origin + at((index % columns) as u32, (index / columns) as u32) * size)
            .unwrap();
    }
}

/// A walled cave of 12 × 9 tiles, with a mover in it.
struct Cave {
    world: World,
    mover: ColliderId,
    tile: f64,
    origin: DVec2,
}

impl Cave {
    fn new(seed: u64, random: &mut Rng, mover_share: f64) -> Self {
        let tile = tile_size(random);
        let origin = if random.bool() { DVec2::ZERO } else { anywhere(random, 3000.0) };
        let cell = |index: usize| match (index % 12, index / 12) {
            (0 | 11, _) | (_, 0 | 8) => 1,
            (5, 4) => 0,
            _ if random.u8(0..10) < 3 => pick(random, &[1, 1, 1, 1, 2, 3, 4, 5, 6]),
            _ => 0,
        };
        let cells: Vec<u32> = (0..12 * 9).map(cell).collect();
        let mut world = World::new();
        add_level(&mut world, random, &cells, 12, tile, origin);
        let mover = world.add(mover_shape(seed, tile * mover_share), origin + at(5.5, 4.5) * tile).unwrap();
        Self { world, mover, tile, origin }
    }

    fn position(&self) -> DVec2 {
        self.world.position(self.mover).unwrap()
    }

    fn has_room(&mut self, motion: DVec2) -> bool {
        self.world.cast(self.mover, motion, Filter::default()).unwrap().is_none()
    }

    /// Whether the mover is in the cave, and clear of the solids on layer 1.
    fn is_clear(&mut self) -> bool {
        self.is_in_cave() && self.overlapped().is_empty()
    }

    /// The collider, the floor that it stands on, the floor of that, and so on.
    fn stack_under(&self, id: ColliderId) -> Vec<ColliderId> {
        successors(Some(id), |&id| self.world.floor_of(id).unwrap()).take(4).collect()
    }

    fn is_in_cave(&self) -> bool {
        let cell = (self.position() - self.origin) / self.tile;
        cell.cmpgt(DVec2::ONE).all() && cell.cmplt(at(11, 8)).all()
    }

    fn overlapped(&mut self) -> Vec<ColliderId> {
        let options = OverlapOptions { filter: Filter::default().mask(1), min_depth: 2e-6 };
        self.world.overlapping(self.mover, options).unwrap()
    }
}

/// A platformer's loop, with a player who runs and jumps at random.
#[derive(Default)]
struct Player {
    options: WalkOptions,
    run: f64,
    fall: f64,
    is_grounded: bool,
}

impl Player {
    fn next_motion(&mut self, random: &mut Rng, tile: f64) -> DVec2 {
        if random.u8(0..15) == 0 {
            let any = between(random, -9.0, 9.0);
            self.run = pick(random, &[0.0, 2.0, -2.0, 3.0, -3.0, any]);
        }
        let jumps = self.is_grounded && random.u8(0..12) == 0;
        self.fall = if jumps { -between(random, 0.5, 2.0) * tile.sqrt() } else { self.fall + 0.5 };
        at(self.run, self.fall)
    }

    fn walk(&mut self, world: &mut World, mover: ColliderId, motion: DVec2) -> Walk {
        let walk = world.walk(mover, motion, self.options, Filter::default()).unwrap();
        self.is_grounded = walk.floor.is_some();
        if self.is_grounded || (walk.ceiling.is_some() && self.fall < 0.0) || !walk.slide.stuck.is_empty() {
            self.fall = 0.0;
        }
        walk
    }
}

#[check]
fn a_mover_as_wide_as_the_corridors_gets_through_a_maze() {
    const SIDE: usize = 11;
    play_levels(|seed, random| {
        // A depth-first search digs the maze, and the mover takes the same route, with its dead ends.
        let mut cells = [1; SIDE * SIDE];
        let mut stack = vec![SIDE + 1];
        let mut route = stack.clone();
        while let Some(&cell) = stack.last() {
            cells[cell] = 0;
            let is_new = |next: &usize| {
                *next < SIDE * SIDE && next % SIDE % 2 == 1 && next / SIDE % 2 == 1 && cells[*next] == 1
            };
            let around = [cell + 2, cell.wrapping_sub(2), cell + 2 * SIDE, cell.wrapping_sub(2 * SIDE)];
            let choices: Vec<usize> = around.into_iter().filter(is_new).collect();
            if choices.is_empty() {
                stack.pop();
            } else {
                stack.push(pick(random, &choices));
            }
            if let Some(&next) = stack.last() {
                cells[(cell + next) / 2] = 0;
                route.extend([(cell + next) / 2, next]);
            }
        }
        let (tile, origin) = (tile_size(random), anywhere(random, 1000.0) * f64::from(random.u8(0..2)));
        let centre = |cell: usize| origin + (at((cell % SIDE) as u32, (cell / SIDE) as u32) + 0.5) * tile;
        let mut world = World::new();
        add_level(&mut world, random, &cells, SIDE, tile, origin);
        let mover = world.add(mover_shape(seed, tile), centre(route[0])).unwrap();
        // A round mover turns early, and must roll round the corner.
        let arrival = if matches!(seed % 4, 1 | 2) { between(random, 0.0, 0.35) * tile } else { 0.0 } + 5e-7;
        let (mut goal, mut frames_on_the_way) = (1, 0);
        for frame in 0..FRAMES {
            let start = world.position(mover).unwrap();
            let forward = (centre(route[goal]) - centre(route[goal - 1])).normalize();
            let distance = (centre(route[goal]) - start).dot(forward);
            // It presses against a wall that runs beside both cells, or else steers for the goal.
            let side = forward.perp() * pick(random, &[-1.0, 1.0]);
            let beside = |cell: usize| {
                cell.wrapping_add_signed((side.x.round() + side.y.round() * SIDE as f64) as isize)
            };
            let has_wall = cells[beside(route[goal])] == 1 && cells[beside(route[goal - 1])] == 1;
            let speed = between(random, 0.15, 0.4) * tile;
            let steering = if has_wall {
                side * speed * random.f64()
            } else {
                (centre(route[goal]) - start).reject_from(forward)
            };
            let motion = forward * distance.min(speed) + steering;
            let slide = world.move_and_slide(mover, motion, Filter::default()).unwrap();
            frames_on_the_way += 1;
            ensure!(
                frames_on_the_way < 25 && slide.stuck.is_empty(),
                "frame {frame}, tile {tile}: {start} by {motion}: {slide:?}"
            );
            if (centre(route[goal]) - slide.position).dot(forward) < arrival {
                (goal, frames_on_the_way) = (goal % (route.len() - 1) + 1, 0);
            }
        }
        Ok(())
    });
}

#[check]
fn a_slide_with_room_moves_and_one_that_is_held_back_says_why() {
    play_levels(|seed, random| {
        let mut cave = Cave::new(seed, random, 1.0);
        let mut motion = DVec2::ZERO;
        for frame in 0..FRAMES {
            if frame % 10 == 0 {
                let (slow, fast) = (anywhere(random, 9.0), anywhere(random, 90.0));
                motion = at(
                    pick(random, &[0.0, 3.0, -3.0, slow.x, fast.x]),
                    pick(random, &[0.0, 3.0, -3.0, slow.y, fast.y]),
                );
            }
            let start = cave.position();
            let heading = motion.normalize_or_zero();
            let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, heading];
            let has_room = ways.into_iter().any(|way| way.dot(heading) > 0.2 && cave.has_room(way));
            let slide = cave.world.move_and_slide(cave.mover, motion, Filter::default()).unwrap();
            let moved = slide.position - start;
            let context = || {
                format!("frame {frame}, tile {}: {} by {motion}: {slide:?}", cave.tile, start - cave.origin)
            };
            ensure!(!has_room || moved.length() > 1e-4 * motion.length().min(1.0), "jammed in {}", context());
            ensure!(moved.distance(motion) < 1e-3 || !slide.touched.is_empty(), "no reason in {}", context());
            let context = context();
            ensure!(slide.stuck.is_empty() && cave.is_clear(), "inside in {context}");
        }
        Ok(())
    });
}

#[check]
fn a_character_with_room_moves_and_one_at_rest_has_a_floor() {
    play_levels(|seed, random| {
        let mover_share = pick(random, &[1.0, 1.0, 0.7]);
        let mut cave = Cave::new(seed, random, mover_share);
        for _ in 0..5 {
            let corner = cave.origin + at(random.u8(1..10), random.u8(2..8)) * cave.tile;
            let plank =
                cave.world.add_static(rect(cave.tile * f64::from(random.u8(1..3)), 4), corner).unwrap();
            cave.world.set_one_way(plank, Some(UP)).unwrap();
            cave.world.set_layer(plank, 2).unwrap();
        }
        let mut player = Player::default();
        player.options.step_height = pick(random, &[0.0, 0.3]) * cave.tile;
        for frame in 0..FRAMES {
            let start = cave.position();
            let motion = player.next_motion(random, cave.tile);
            let was_grounded = player.is_grounded;
            let can_run = cave.has_room(at(motion.x, 0));
            let walk = player.walk(&mut cave.world, cave.mover, motion);
            let moved = walk.slide.position - start;
            let context =
                format!("frame {frame}, tile {}: {} by {motion}: {walk:?}", cave.tile, start - cave.origin);
            ensure!(walk.slide.stuck.is_empty() && cave.is_clear(), "inside in {context}");
            // A character that leaves a floor may have been snapped down to it first.
            let is_complete =
                moved.distance(motion) < 1e-3 || (was_grounded && (moved.x - motion.x).abs() < 1e-3);
            ensure!(is_complete || !walk.slide.touched.is_empty(), "no reason in {context}");
            ensure!(motion.y < 0.4 || moved.length() > 1e-4 || walk.floor.is_some(), "hangs in {context}");
            if was_grounded && motion.y > 0.0 {
                ensure!(!can_run || moved.x.abs() >= 1e-4 * motion.x.abs(), "jammed in {context}");
                ensure!(
                    motion.x != 0.0 || (moved.length() < 1e-3 && walk.floor.is_some()),
                    "slips in {context}"
                );
            }
        }
        Ok(())
    });
}

#[check]
fn a_character_enters_a_tunnel_of_its_own_height_from_a_ramp_or_a_step() {
    play_levels(|seed, random| {
        let size = tile_size(random);
        let mut world = World::new();
        let mut corner = anywhere(random, 1000.0) * f64::from(random.u8(0..2));
        let mover = world.add(mover_shape(seed, size), corner + at(size, -0.5 * size)).unwrap();
        world.add_static(rect(3.0 * size, size), corner).unwrap();
        corner.x += 3.0 * size;
        // Each stretch is a ramp or a step up, a tunnel, and open ground.
        for _ in 0..60 {
            let rise = between(random, 0.02, 0.3) * size;
            if random.bool() {
                let run = rise * pick(random, &[1.0, 2.0, 3.7]);
                world
                    .add_static(polygon(&[(0., 0.), (1., -1.), (1., 1.), (0., 1.)], at(run, rise)), corner)
                    .unwrap();
                corner.x += run;
            }
            corner.y -= rise;
            world.add_static(rect(4.0 * size, size), corner).unwrap();
            world.add_static(rect(2.0 * size, size), corner - at(0, 2.0 * size)).unwrap();
            corner.x += 4.0 * size;
        }
        let mut player = Player::default();
        player.options.step_height = between(random, 0.3, 0.45) * size;
        for frame in 0..FRAMES {
            let start = world.position(mover).unwrap();
            let any = between(random, 0.02, 0.5) * size;
            let motion = at(pick(random, &[2.0, 3.0, any]), 0.5);
            let walk = player.walk(&mut world, mover, motion);
            let is_at_full_speed = (walk.slide.position.x - start.x - motion.x).abs() < 1e-3;
            ensure!(
                is_at_full_speed && walk.floor.is_some(),
                "frame {frame}, size {size}: {start} by {motion}: {walk:?}"
            );
        }
        Ok(())
    });
}

#[check]
fn a_character_stays_on_a_lift_or_a_rocking_plank_at_any_speed() {
    play_levels(|seed, random| {
        let size = tile_size(random);
        let mut world = World::new();
        let origin = anywhere(random, 1000.0);
        let thickness = pick(random, &[1.0, 4.0, 16.0]);
        let plank = world.add(Shape::rect(at(-2000, 0), at(4000, thickness)).unwrap(), origin).unwrap();
        world.set_one_way(plank, random.bool().then_some(UP)).unwrap();
        let offset = pick(random, &[0.0, 30.0, -150.0]);
        let mover = world.add(mover_shape(seed, size), origin + at(offset, -0.5 * size - 3.0)).unwrap();
        let swing = anywhere(random, 1.0) * pick(random, &[0.0, 10.0, 300.0, 3000.0]);
        let tilt = pick(random, &[0.0, 0.003, 0.05, 0.6]);
        let frequency = between(random, 0.005, 0.2);
        let mut player = Player::default();
        player.walk(&mut world, mover, at(0, 5));
        for frame in 0..FRAMES {
            let phase = (frame as f64 * frequency).sin();
            world.move_to(plank, origin + swing * phase).unwrap();
            world.set_pose(plank, Pose { rotation: tilt * phase, ..Pose::default() }).unwrap();
            let run = if seed % 8 < 4 { 0.0 } else { pick(random, &[0.0, 1.5, -1.5]) };
            let walk = player.walk(&mut world, mover, at(run, 0.5));
            let gap = world.distance(mover, plank).unwrap();
            let stands = walk.floor.is_some() && walk.slide.stuck.is_empty() && gap < 1e-3;
            ensure!(
                stands && !world.overlaps(mover, plank).unwrap(),
                "frame {frame}, tilt {tilt}, swing {swing}: {walk:?}"
            );
        }
        Ok(())
    });
}

/// A box that swings to and fro through a cave, and may spin.
struct Piston {
    id: ColliderId,
    home: DVec2,
    stroke: DVec2,
    frequency: f64,
    spin: f64,
}

impl Piston {
    fn new(cave: &mut Cave, random: &mut Rng) -> Self {
        let tile = cave.tile;
        let size = at(between(random, 0.2, 3.0), between(random, 0.2, 2.0)) * tile;
        let home = cave.origin + at(pick(random, &[2.0, 9.0]), between(random, 1.0, 8.0)) * tile;
        let stroke = anywhere(random, 5.0 * tile) * pick(random, &[DVec2::X, DVec2::Y, DVec2::ONE]);
        let id = cave.world.add(Shape::rect(-size / 2.0, size).unwrap(), home).unwrap();
        Self {
            id,
            home,
            stroke,
            frequency: between(random, 0.01, 0.15),
            spin: pick(random, &[0.0, 0.0, 0.02]),
        }
    }

    fn advance(&self, world: &mut World, frame: usize) {
        world.move_to(self.id, self.home + self.stroke * (frame as f64 * self.frequency).sin()).unwrap();
        world.set_pose(self.id, Pose { rotation: self.spin * frame as f64, ..Pose::default() }).unwrap();
    }
}

/// Plays a cave with three pistons, and with characters that block each other.
fn play_among_pistons(seed: u64, random: &mut Rng, character_count: u64) -> Result<(), String> {
    let mut cave = Cave::new(seed, random, 0.7);
    let tile = cave.tile;
    let pistons = [(); 3].map(|()| Piston::new(&mut cave, random));
    let mut ids = vec![cave.mover];
    for other in 1..character_count {
        ids.push(cave.world.add(mover_shape(seed + other * (seed / 4), 0.7 * tile), cave.origin).unwrap());
    }
    let mut characters: Vec<_> = ids.iter().map(|&id| (id, Player::default(), true)).collect();
    for frame in 0..FRAMES {
        pistons.iter().for_each(|piston| piston.advance(&mut cave.world, frame));
        for (id, player, was_stuck) in &mut characters {
            cave.mover = *id;
            // A game respawns a character that was crushed, once there is room.
            if *was_stuck {
                cave.world.set_enabled(*id, true).unwrap();
                cave.world.teleport(*id, cave.origin + at(5.5, 4.5) * tile).unwrap();
                if !cave.is_clear() {
                    cave.world.set_enabled(*id, false).unwrap();
                    continue;
                }
            }
            let start = cave.position() - cave.origin;
            let motion = player.next_motion(random, tile);
            // The characters over and under this one get out of its way only in their own walks.
            let shares_stack = |other: &ColliderId| {
                cave.stack_under(*id).contains(other) || cave.stack_under(*other).contains(id)
            };
            let stack: Vec<_> = ids.iter().copied().filter(shares_stack).collect();
            let walk = player.walk(&mut cave.world, *id, motion);
            *was_stuck = !walk.slide.stuck.is_empty();
            let context = format!("frame {frame}, tile {tile}, {id:?}: {start} by {motion}: {walk:?}");
            if !*was_stuck {
                let inside: Vec<_> = cave.overlapped().into_iter().filter(|it| !stack.contains(it)).collect();
                ensure!(cave.is_in_cave() && inside.is_empty(), "inside {inside:?} in {context}");
                continue;
            }
            // The characters under this one are not yet where its walk took them to be.
            if !cave.is_clear() && !walk.slide.stuck.iter().any(|it| stack.contains(it)) {
                // It takes two solids to leave no room, and then no place nearby is free.
                let involved =
                    walk.slide.stuck.iter().chain(walk.slide.touched.iter().map(|touch| &touch.collider));
                ensure!(involved.clone().min() != involved.max(), "held by one solid in {context}");
                for index in 0..49 {
                    let offset = at(index % 7 - 3, index / 7 - 3) * (0.03 * tile);
                    cave.world.move_to(*id, walk.slide.position + offset).unwrap();
                    ensure!(!cave.is_clear(), "room at {offset} in {context}");
                }
            }
            cave.world.set_enabled(*id, false).unwrap();
        }
    }
    Ok(())
}

#[check]
fn among_moving_solids_a_character_is_stuck_only_where_it_has_no_room() {
    play_levels(|seed, random| play_among_pistons(seed, random, 1));
}

#[check]
fn characters_that_are_shoved_into_each_other_are_stuck_only_where_they_have_no_room() {
    play_levels(|seed, random| play_among_pistons(seed, random, 3));
}

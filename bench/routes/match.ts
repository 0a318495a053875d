// Times routes beside a rival for each job. A row has the job's name, our µs and the rival's µs.

import { AStarFinder, Grid } from 'pathfinding';
import { runProgram } from '../program';
import { race } from '../timing';
import { flowField } from './flow-field';
import { arena, maze, rooms, seededRandom, TILE, type TileMap } from './maps';

type Row = [string, number, number];

const WALL = 1;
const ENEMY = 2;
const RADIUS = 12;
const MEMBERS = 1000;
const RECORDED_FRAMES = 100;
const ROUNDS = 15;

const middleOf = (index: number) => (index + 0.5) * TILE;

function worldOf({ side, cells }: TileMap) {
  const world = new hitpoly.World();
  const shape = {
    type: 'tiles',
    columns: side,
    rows: side,
    tileWidth: TILE,
    tileHeight: TILE,
    cells,
  } as const;
  const walls = world.add(shape, { layer: WALL, static: true });
  const navigation = () => world.navigation({ solids: WALL, radius: RADIUS });
  return { world, walls, navigation, nav: navigation() };
}

/** From corner to corner. The rival spoils its grid, so it needs a copy for each search. */
function acrossMaze(): Row[] {
  const map = maze(100);
  const { nav } = worldOf(map);
  const rowAt = (row: number) => Array.from(map.cells.subarray(row * map.side, (row + 1) * map.side));
  const grid = new Grid(Array.from({ length: map.side }, (_, row) => rowAt(row)));
  const finder = new AStarFinder();
  const ours = () => nav.path(middleOf(1), middleOf(1), middleOf(97), middleOf(97));
  const theirs = () => finder.findPath(1, 1, 97, 97, grid.clone());
  const { reached, length } = ours();
  if (!reached || length > (theirs().length - 1) * TILE)
    throw new Error('The route across the maze is too long');
  const [path, search, copy] = race([ours, theirs, () => grid.clone()], ROUNDS);
  return [
    ['`path` across a 100 × 100 maze / A* of `pathfinding`', path, search],
    ['the same / that A* less the copy of its grid', path, search - copy],
  ];
}

function door(): Row[] {
  const { walls, navigation, nav } = worldOf(rooms(100));
  let isShut = false;
  const toggle = () => {
    isShut = !isShut;
    walls.setTile(50, 54, Number(isShut));
    return nav.path(middleOf(45), middleOf(54), middleOf(55), middleOf(54));
  };
  const [local, whole] = race([toggle, () => navigation().release()], ROUNDS);
  return [['a door and a `path` in 100 × 100 tiles of rooms / a new `navigation`', local, whole]];
}

/**
 * Plays a chase in which five members start again each frame, and records it. Both sides then steer the same
 * recorded crowd, so that nothing but the steering is timed.
 */
function chase(name: string, map: TileMap, goalAt: (frame: number) => [number, number]): Row[] {
  const { world, nav } = worldOf(map);
  const random = seededRandom(8);
  const members = Array.from({ length: MEMBERS }, () =>
    world.add({ type: 'circle', radius: 10 }, { layer: ENEMY }),
  );
  const respawn = (index: number) => {
    let cell = 0;
    while (map.cells[cell]) cell = Math.floor(random() * map.cells.length);
    members[index].teleport(
      middleOf(cell % map.side) + random(),
      middleOf(Math.floor(cell / map.side)) + random(),
    );
  };
  members.forEach((_, index) => respawn(index));
  const group = world.group(members);
  const out = new Float64Array(2 * MEMBERS);
  const frames: { xy: Float64Array; x: number; y: number }[] = [];
  for (let frame = -200; frame < RECORDED_FRAMES; frame++) {
    const [x, y] = goalAt(frame);
    for (let k = 0; k < 5; k++) respawn((5 * (frame + 200) + k) % MEMBERS);
    nav.setGoal(x, y);
    nav.directions(group, out);
    members.forEach((member, i) =>
      member.moveAndSlide(1.3 * out[2 * i], 1.3 * out[2 * i + 1], { mask: WALL }),
    );
    world.separate(ENEMY | WALL, { solids: WALL });
    group.positions(out);
    if (frame >= 0) frames.push({ xy: out.slice(), x, y });
  }

  const field = flowField(map);
  const replay = (play: (frame: (typeof frames)[0], index: number) => void) => () => frames.forEach(play);
  return [10, 1].map((period): Row => {
    const jobs = [
      replay(({ xy }) => group.moveTo(xy)),
      replay(({ xy, x, y }, index) => {
        group.moveTo(xy);
        if (index % period === 0) nav.setGoal(x, y);
        nav.directions(group, out);
      }),
      replay(({ xy, x, y }, index) => {
        if (index % period === 0) field.setGoal(x, y);
        field.directions(xy, out);
      }),
    ];
    const [placing, ours, theirs] = race(jobs, ROUNDS).map((micros) => micros / RECORDED_FRAMES);
    const goals = period === 1 ? 'every frame' : `every ${period} frames`;
    return [
      `1,000 \`directions\` ${name}, a new goal ${goals} / a flow field by hand`,
      ours - placing,
      theirs,
    ];
  });
}

const circling =
  (centre: number, radius: number) =>
  (frame: number): [number, number] => [
    centre + radius * Math.cos((2 * frame) / radius),
    centre + radius * Math.sin((2 * frame) / radius),
  ];

runProgram(() => [
  ...acrossMaze(),
  ...door(),
  ...chase('in the arena', arena(), circling(830, 150)),
  ...chase('in the rooms', rooms(100), circling(middleOf(55), 100)),
]);

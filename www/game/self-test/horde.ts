// Times the whole frame of a survivors-like game: steering, walls, separation and hits.
import type { TilesShape, World } from 'hitpoly';
import { hitpoly } from '../library';
import { type Batch, bestTime } from './race';

export const HORDE_SIZE = 300;
const [WALLS, ENEMIES, SHOTS, HERO] = [1, 2, 4, 8];
const [RADIUS, SPEED] = [10, 2.5];
const [SHOT_COUNT, SHOT_RANGE] = [30, 360];
const [TILES, TILE] = [25, 40];
const MIDDLE = (TILES * TILE) / 2;
/** Enough for the first enemies to get round the pillars to the hero. */
const FIRST_FRAMES = 90;
const FRAMES_A_BATCH = 20;

/** Pillars of two tiles by two, with a clearing in the middle. */
function pillars(): TilesShape {
  const isInPillar = (index: number) => index % 5 === 1 || index % 5 === 2;
  const isInClearing = (index: number) => Math.abs(index - (TILES - 1) / 2) < 3;
  const cells = Array.from({ length: TILES * TILES }, (_, cell) => {
    const place = [cell % TILES, Math.floor(cell / TILES)];
    return Number(place.every(isInPillar) && !place.every(isInClearing));
  });
  return { type: 'tiles', columns: TILES, rows: TILES, tileWidth: TILE, tileHeight: TILE, cells };
}

/** Scatters the enemies outside the walls, and too far from the hero to hit it at once. */
function addEnemies(world: World) {
  const circle = world.shape({ type: 'circle', radius: RADIUS });
  const enemies = [];
  for (let i = 0; enemies.length < HORDE_SIZE; i++) {
    const distance = 220 + ((i * 37) % 260);
    const [x, y] = [MIDDLE + distance * Math.cos(i * 2.4), MIDDLE + distance * Math.sin(i * 2.4)];
    const isFree = world.queryCircle(x, y, RADIUS).length === 0;
    if (isFree) enemies.push(world.add(circle, { x, y, layer: ENEMIES }));
  }
  return enemies;
}

/** Plays until the horde is on the hero, and checks the outcome. Each batch then plays the same frames. */
function batchOf(world: World): Batch {
  world.add(pillars(), { layer: WALLS, static: true });
  const enemies = addEnemies(world);
  const shots = Array.from({ length: SHOT_COUNT }, () => world.addRect(0, 0, 6, 6, { layer: SHOTS }));
  world.hero = world.add({ type: 'circle', radius: 14 }, { layer: HERO, mask: ENEMIES });
  const horde = world.group(enemies);
  const navigation = world.navigation({ solids: WALLS, radius: RADIUS });
  const moves = new Float64Array(2 * HORDE_SIZE);
  let [heroHits, shotHits] = [0, 0];

  function play(frame: number): void {
    const x = MIDDLE + 50 * Math.cos(frame / 20);
    const y = MIDDLE + 50 * Math.sin(frame / 20);
    navigation.setGoal(x, y);
    navigation.directions(horde, moves);
    for (let at = 0; at < moves.length; at++) moves[at] *= SPEED;
    horde.moveAndSlide(moves, { mask: WALLS });
    world.separate(ENEMIES, { solids: WALLS });
    shots.forEach((shot, i) => {
      const flown = (frame * 8 + i * 12) % SHOT_RANGE;
      shot.moveTo(x + flown * Math.cos(i), y + flown * Math.sin(i));
    });
    heroHits += world.step(x, y);
    shotHits += world.eachPair(SHOTS, ENEMIES, () => {});
  }

  for (let frame = 0; frame < FIRST_FRAMES; frame++) play(frame);
  if (heroHits === 0) throw new Error('No enemy reached the hero');
  if (shotHits === 0) throw new Error('No shot hit an enemy');
  if (enemies.some((enemy) => enemy.hits({ mask: WALLS, minDepth: 0.01 }).length > 0)) {
    throw new Error('An enemy is in a wall');
  }
  const start = world.save();
  return () => {
    world.restore(start);
    for (let frame = 0; frame < FRAMES_A_BATCH; frame++) play(FIRST_FRAMES + frame);
    return FRAMES_A_BATCH;
  };
}

/** In microseconds a frame. */
export function timeHorde(now: () => number): number {
  const world = new hitpoly.World();
  try {
    return bestTime(batchOf(world), now);
  } finally {
    world.free();
  }
}

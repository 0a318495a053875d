// The stage of a survivors-like: 1,000 enemies chase the hero round walls and ease apart, under 40 bullets.
// Five enemies die in each frame and start again elsewhere, so the crowd stays on the move.

import { type Outline, seeded } from '../scenes';
import { makeSwarm, type Swarm, TILE } from './stages';

export const ARENA_TILES = 50;
export const ENEMY_SPEED = 1.3;
export const SHOT_RADIUS = 4;
/** The radius that routes allow for. */
export const ROUTE_RADIUS = 12;
const ENEMIES = 1000;
const SIDE = ARENA_TILES * TILE;

export interface Arena extends Swarm {
  /** The solid tiles. */
  cells: Uint8Array;
  /** The walls that are traced outlines, in the world's pixels. */
  rocks: Outline[];
  /** The tiles that are solid, or have their middle in or beside a rock. */
  blocked: Uint8Array;
  hero: { x: number; y: number };
  shots: Float64Array;
  /** Moves the hero and the bullets, and respawns enemies. Says whether it is time for new routes. */
  advance(onRespawn: (enemy: number) => void): boolean;
}

const isBorder = (x: number, y: number): boolean => [x, y].some((at) => at === 0 || at === ARENA_TILES - 1);
const isPillar = (x: number, y: number): boolean => x % 9 === 5 && y % 9 === 5;

/** A yard in the middle, which is open to the right and has a door at the bottom. */
function isYardWall(x: number, y: number): boolean {
  const isWithin = (at: number): boolean => at >= 15 && at <= 34;
  const isDoor = x === 24 || x === 25;
  return (y === 15 && isWithin(x)) || (x === 15 && isWithin(y)) || (y === 34 && isWithin(x) && !isDoor);
}

const tileMap = (isSolid: (x: number, y: number) => boolean): Uint8Array =>
  new Uint8Array(ARENA_TILES ** 2).map((_, i) => +isSolid(i % ARENA_TILES, Math.floor(i / ARENA_TILES)));

/** A concave outline of 10 to 17 points about the middle of a tile. Its neighbours in a wall overlap it. */
function makeRock(tile: number, random: (low: number, high: number) => number): Outline {
  const [x, y] = [tile % ARENA_TILES, Math.floor(tile / ARENA_TILES)].map((at) => (at + 0.5) * TILE);
  const length = Math.floor(random(10, 18));
  return Array.from({ length }, (_, i) => {
    const [turn, reach] = [(2 * Math.PI * i) / length, random(15, 19)];
    return [x + reach * Math.cos(turn), y + reach * Math.sin(turn)];
  });
}

/** With `hasRocks`, each tile of the yard and the pillars is a traced outline instead. */
export function makeArena(isMixed: boolean, hasRocks: boolean): Arena {
  const random = seeded(8);
  const isInner = (x: number, y: number): boolean => isYardWall(x, y) || isPillar(x, y);
  const blocked = tileMap((x, y) => isBorder(x, y) || isInner(x, y));
  const cells = hasRocks ? tileMap(isBorder) : blocked;
  const rocks = Array.from(blocked.keys())
    .filter((tile) => blocked[tile] && !cells[tile])
    .map((tile) => makeRock(tile, random));

  const size = (i: number): number => (i % 50 === 0 ? random(18, 28) : random(6, 12.5));
  const radii = new Float64Array(ENEMIES).map((_, i) => (isMixed ? size(i) : i % 50 === 0 ? 12 : 10));
  const xy = new Float64Array(2 * ENEMIES);
  const spawn = (enemy: number): void => {
    let tile;
    do tile = Math.floor(random(0, blocked.length));
    while (blocked[tile]);
    xy[2 * enemy] = (tile % ARENA_TILES) * TILE + random(15.5, 16.5);
    xy[2 * enemy + 1] = Math.floor(tile / ARENA_TILES) * TILE + random(15.5, 16.5);
  };
  radii.forEach((_, enemy) => spawn(enemy));

  const hero = { x: 980, y: 830 };
  const { xy: shots, drift } = makeSwarm(40, SIDE, SHOT_RADIUS, false);
  let frame = 0;
  const advance = (onRespawn: (enemy: number) => void): boolean => {
    hero.x = 830 + 150 * Math.cos(frame / 75);
    hero.y = 830 + 150 * Math.sin(frame / 75);
    drift();
    for (let k = 0; k < 5; k++) {
      const enemy = (5 * frame + k) % ENEMIES;
      spawn(enemy);
      onRespawn(enemy);
    }
    return frame++ % 10 === 0;
  };
  const radius = isMixed ? 10 : 12;
  return { side: SIDE, xy, radii, radius, isMixed, drift, cells, rocks, blocked, hero, shots, advance };
}

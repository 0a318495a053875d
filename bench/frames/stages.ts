// What the everyday frames play on. Each contender gets a fresh copy, so all play the very same frames.

import { type Frame, type Outline, seeded } from '../scenes';
import type { Arena } from './arena';

/** Things of a radius in a square. */
export interface Swarm {
  side: number;
  xy: Float64Array;
  radii: Float64Array;
  /** The radius of all, unless they are mixed. */
  radius: number;
  isMixed: boolean;
  /** The game's own moving loop. */
  drift(): void;
}

export interface Walker {
  x: number;
  y: number;
  width: number;
  height: number;
  vx: number;
  vy: number;
}

export interface TileMap {
  columns: number;
  rows: number;
  cells: Uint8Array;
  walkers: Walker[];
}

export interface Stages {
  horde: Swarm;
  crowd: Swarm;
  rocks: Swarm;
  posed: Swarm & { hero: Outline };
  /** A ray is `x, y, dx, dy`. */
  sight: Swarm & { rays: number[][] };
  walkers: TileMap;
  hills: TileMap;
  survivors: Arena;
  /** The same among walls of traced outlines. */
  boulders: Arena;
}

export type FrameName = keyof Stages;
/** The frames that a contender can play. */
export type Player = { [Name in FrameName]?: (stage: Stages[Name]) => Frame };

/** In a mixed swarm most things are from half the radius to this many times it, and the rest are giants. */
export const ORDINARY = 1.25;
export const STAR_RADIUS = 26;
export const STAR: Outline = Array.from({ length: 16 }, (_, i) => {
  const [turn, reach] = [(i * Math.PI) / 8, i % 2 === 0 ? STAR_RADIUS : 14];
  return [reach * Math.cos(turn), reach * Math.sin(turn)];
});
/** Star `i` is at the angle `i`, plus this much a frame. */
export const SPIN = 0.02;
export const [HERO_X, HERO_Y] = [450, 440];
export const RAY_LENGTH = 300;
export const TILE = 32;
export const GRAVITY = 0.5;
export const STEP_HEIGHT = 10;

/** The tiles of the hills that do not fill their cell: slopes of one in two, and stairs of 8 px. */
export const HILL_TILES: Record<number, Outline> = {
  2: [[0, 32], [32, 16], [32, 32]],
  3: [[0, 16], [32, 0], [32, 32], [0, 32]],
  4: [[0, 8], [32, 8], [32, 32], [0, 32]],
  5: [[0, 16], [32, 16], [32, 32], [0, 32]],
  6: [[0, 24], [32, 24], [32, 32], [0, 32]],
};
const HILL = [0, 0, 0, 2, 3, 1, 1, 4, 5, 6];

/**
 * A crowd that has gathered for so many frames starts again, so that a fast contender meets no denser one.
 */
const CROWD_FRAMES = 1000;

export function makeSwarm(count: number, side: number, radius: number, isMixed: boolean): Swarm {
  const random = seeded(count + side);
  const xy = new Float64Array(2 * count).map(() => random(0, side));
  const speeds = xy.map(() => random(-1, 1));
  const size = (i: number): number => (i % 40 === 39 ? random(2, 4) : random(0.5, ORDINARY));
  const radii = new Float64Array(count).map((_, i) => (isMixed ? radius * size(i) : radius));
  const drift = (): void => {
    for (let i = 0, end = xy.length; i < end; i++) {
      const place = (xy[i] += speeds[i]);
      if (place < 0 || place > side) speeds[i] = -speeds[i];
    }
  };
  return { side, xy, radii, radius, isMixed, drift };
}

function makeCrowd(isMixed: boolean): Swarm {
  const swarm = makeSwarm(1500, 1500, 14, isMixed);
  const { xy } = swarm;
  const start = xy.slice();
  let frame = 0;
  const drift = (): void => {
    if (++frame % CROWD_FRAMES === 0) xy.set(start);
    for (let i = 0; i < 3000; i++) xy[i] += (750 - xy[i]) * 0.0003;
  };
  return { ...swarm, drift };
}

function makeRays(): number[][] {
  const random = seeded(9);
  return Array.from({ length: 200 }, () => {
    const turn = random(0, 2 * Math.PI);
    return [random(0, 3000), random(0, 3000), RAY_LENGTH * Math.cos(turn), RAY_LENGTH * Math.sin(turn)];
  });
}

/** Walls at both ends, and five solid rows under a row of `surface`. */
function makeMap(isMixed: boolean, surface: (column: number) => number): TileMap {
  const [columns, rows] = [200, 30];
  const cells = new Uint8Array(columns * rows).map((_, i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    if (row > 24 || column === 0 || column === columns - 1) return 1;
    return row === 24 ? surface(column) : 0;
  });
  const random = seeded(8);
  const walkers = Array.from({ length: 100 }, (_, i) => {
    const [width, height] = isMixed ? [random(10, 50), random(14, 70)] : [20, 30];
    return { x: 40 + 62 * i, y: 760 - height, width, height, vx: i % 2 === 0 ? -2 : 2, vy: 0 };
  });
  return { columns, rows, cells, walkers };
}

export type StageMakers = { [Name in FrameName]: (isMixed: boolean, ship: Outline) => Stages[Name] };

export const STAGES: Omit<StageMakers, 'survivors' | 'boulders'> = {
  horde: (isMixed) => makeSwarm(1500, 1500, 14, isMixed),
  crowd: makeCrowd,
  rocks: (isMixed) => makeSwarm(300, 1000, STAR_RADIUS, isMixed),
  posed: (isMixed, hero) => ({ ...makeSwarm(300, 1000, STAR_RADIUS, isMixed), hero }),
  sight: (isMixed) => ({ ...makeSwarm(2000, 3000, 10, isMixed), rays: makeRays() }),
  walkers: (isMixed) => {
    const random = seeded(6);
    return makeMap(isMixed, () => Number(random(0, 1) < 0.1));
  },
  hills: (isMixed) => makeMap(isMixed, (column) => HILL[column % HILL.length]),
};

/** For the libraries that have no tile map. */
export function eachTile(map: TileMap, visit: (x: number, y: number, id: number) => unknown): void {
  map.cells.forEach((id, i) => id && visit((i % map.columns) * TILE, Math.floor(i / map.columns) * TILE, id));
}

export const scaled = (outline: Outline, scale: number): Outline =>
  outline.map(([x, y]) => [x * scale, y * scale]);

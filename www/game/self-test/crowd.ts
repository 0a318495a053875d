// Times a frame of circles that gather and are pushed apart, with hitpoly and with plain JavaScript.
import type { World } from 'hitpoly';
import { hitpoly } from '../library';
import { race, type Timings } from './race';

export const CROWD_SIZE = 500;
const SIDE = 840;
const DIAMETER = 28;
const FRAMES_A_BATCH = 10;

/** Pushes apart the circles whose `x, y` are in the array. */
type Separate = (xy: Float64Array) => void;

function withHitpoly(world: World): Separate {
  const circle = world.shape({ type: 'circle', radius: DIAMETER / 2 });
  const crowd = world.group(Array.from({ length: CROWD_SIZE }, () => world.add(circle)));
  return (xy) => {
    crowd.moveTo(xy);
    world.separate(1, { iterations: 1 });
    crowd.positions(xy);
  };
}

function pushApart(xy: Float64Array, a: number, b: number): void {
  const dx = xy[a] - xy[b];
  const dy = xy[a + 1] - xy[b + 1];
  const square = dx * dx + dy * dy;
  if (square >= DIAMETER * DIAMETER || square === 0) return;
  const share = (DIAMETER / Math.sqrt(square) - 1) / 2;
  xy[a] += dx * share;
  xy[a + 1] += dy * share;
  xy[b] -= dx * share;
  xy[b + 1] -= dy * share;
}

/** What games write for themselves: a grid of linked lists. It knows only circles of one size. */
function withPlainJs(): Separate {
  const columns = SIDE / DIAMETER + 2;
  const first = new Int32Array(columns * columns);
  const next = new Int32Array(CROWD_SIZE);
  const cellOf = (place: number) => Math.max(1, Math.min(columns - 2, (place / DIAMETER + 1) | 0));
  return (xy) => {
    first.fill(-1);
    for (let i = 0; i < CROWD_SIZE; i++) {
      const own = cellOf(xy[2 * i + 1]) * columns + cellOf(xy[2 * i]);
      for (let middle = own - columns; middle <= own + columns; middle += columns) {
        for (let cell = middle - 1; cell <= middle + 1; cell++) {
          for (let j = first[cell]; j >= 0; j = next[j]) pushApart(xy, 2 * i, 2 * j);
        }
      }
      next[i] = first[own];
      first[own] = i;
    }
  };
}

/** Each batch plays the same frames, so that the faster way meets no denser crowd. */
function batchOf(separate: Separate): () => number {
  const start = new Float64Array(2 * CROWD_SIZE).map((_, i) => (i * i * 0.618034 * SIDE) % SIDE);
  const xy = start.slice();
  separate(xy);
  if (xy.every((place, i) => place === start[i])) throw new Error('No circle was pushed');
  return () => {
    xy.set(start);
    for (let frame = 0; frame < FRAMES_A_BATCH; frame++) {
      for (let i = 0; i < xy.length; i++) xy[i] += (SIDE / 2 - xy[i]) * 0.002;
      separate(xy);
    }
    return FRAMES_A_BATCH;
  };
}

export function timeCrowd(now: () => number): Timings {
  const world = new hitpoly.World();
  try {
    return race(batchOf(withHitpoly(world)), batchOf(withPlainJs()), now);
  } finally {
    world.free();
  }
}

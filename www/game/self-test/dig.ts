// Times a dig: one dab of a round brush into the ground, and a ray that finds the new bottom of the hole.
import type { World } from 'hitpoly';
import { hitpoly } from '../library';
import { type Batch, bestTime } from './race';

const GROUND = { type: 'rect', width: 750, height: 1000 } as const;
const RADIUS = 20;
const DABS_A_BATCH = 100;
/** A cut follows a curve within this. */
const CURVE_TOLERANCE = 0.25;

/** Each batch digs the same winding shaft into new ground, and checks every ray. */
function batchOf(world: World): Batch {
  const ground = world.add(GROUND, { static: true });
  const brush = world.shape({ type: 'circle', radius: RADIUS });
  return () => {
    ground.shape = GROUND;
    for (let dab = 0; dab < DABS_A_BATCH; dab++) {
      const x = 375 + 100 * Math.sin(dab / 12);
      const y = dab * 6;
      ground.subtract(brush, { x, y });
      const bottom = world.raycast(x, y, x, GROUND.height)?.point.y ?? Infinity;
      if (Math.abs(bottom - y - RADIUS) > CURVE_TOLERANCE) throw new Error(`${bottom} ≠ ${y + RADIUS}`);
    }
    return DABS_A_BATCH;
  };
}

/** In microseconds a dab. */
export function timeDig(now: () => number): number {
  const world = new hitpoly.World();
  try {
    return bestTime(batchOf(world), now);
  } finally {
    world.free();
  }
}

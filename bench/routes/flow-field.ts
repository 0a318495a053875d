// What a game maker writes by hand: a breadth-first flow field on the tiles, with diagonal steps.

import type { TileMap } from './maps';

export interface Steering {
  setGoal(x: number, y: number): void;
  /** Writes a unit direction for each `x, y` pair. */
  directions(xy: Float64Array, out: Float64Array): void;
}

/** For tiles of 32 px, and a map with a wall all round. */
export function flowField({ side, cells }: TileMap): Steering {
  const steps = new Int32Array(cells.length);
  const next = new Int32Array(cells.length);
  const queue = new Int32Array(cells.length);
  const across = [1, -1, 0, 0, 1, -1, 1, -1];
  const down = [0, 0, side, -side, side, side, -side, -side];
  const goal = { x: 0.5, y: 0.5 };
  return {
    setGoal(x, y) {
      goal.x = x;
      goal.y = y;
      steps.fill(-1);
      let queued = 1;
      steps[(queue[0] = (y >> 5) * side + (x >> 5))] = 0;
      for (let head = 0; head < queued; head++) {
        const cell = queue[head];
        for (let k = 0; k < 8; k++) {
          const other = cell + across[k] + down[k];
          if (steps[other] < 0 && !cells[other] && !cells[cell + across[k]] && !cells[cell + down[k]]) {
            steps[other] = steps[cell] + 1;
            next[other] = cell;
            queue[queued++] = other;
          }
        }
      }
    },
    directions(xy, out) {
      for (let i = 0; i < xy.length; i += 2) {
        const cell = (xy[i + 1] >> 5) * side + (xy[i] >> 5);
        const isFar = steps[cell] > 2;
        const x = (isFar ? (next[cell] % side) * 32 + 16 : goal.x) - xy[i];
        const y = (isFar ? ((next[cell] / side) | 0) * 32 + 16 : goal.y) - xy[i + 1];
        const length = Math.sqrt(x * x + y * y) || 1;
        out[i] = x / length;
        out[i + 1] = y / length;
      }
    },
  };
}

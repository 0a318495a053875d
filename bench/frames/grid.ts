// The broad phase of a careful hand-written game: a grid of linked lists in typed arrays, filled each frame.

import { ORDINARY, type Swarm } from './stages';

type Meet = (i: number, j: number) => void;

/** The cells fit the ordinary things. Sized for the few giants, they would hold ten times as many. */
export function splitBySize({ radii, radius, isMixed }: Swarm) {
  const reach = isMixed ? radius * ORDINARY : radius;
  const all = Int32Array.from(radii, (_, i) => i);
  return {
    reach,
    ordinary: all.filter((i) => radii[i] <= reach),
    giants: all.filter((i) => radii[i] > reach),
  };
}

/** Gives a function that calls `meet` once for each two things that are near enough to hit. */
export function neighbours(swarm: Swarm, meet: Meet): () => void {
  const { xy, radii, side } = swarm;
  const { reach, ordinary, giants } = splitBySize(swarm);
  const size = 2 * reach;
  const width = Math.ceil(side / size) + 6;
  const first = new Int32Array(width * width);
  const next = new Int32Array(radii.length);
  const cellOf = (place: number): number => Math.max(1, Math.min(width - 2, (place / size + 3) | 0));
  const meetGiant = (nth: number): void => {
    const i = giants[nth];
    const span = radii[i] + reach;
    const left = cellOf(xy[2 * i] - span);
    const right = cellOf(xy[2 * i] + span);
    for (let row = cellOf(xy[2 * i + 1] - span), last = cellOf(xy[2 * i + 1] + span); row <= last; row++) {
      for (let cell = row * width + left, end = row * width + right; cell <= end; cell++) {
        for (let j = first[cell]; j >= 0; j = next[j]) meet(i, j);
      }
    }
    for (let k = 0; k < nth; k++) meet(i, giants[k]);
  };
  return () => {
    first.fill(-1);
    for (let nth = 0, count = ordinary.length; nth < count; nth++) {
      const i = ordinary[nth];
      const own = cellOf(xy[2 * i + 1]) * width + cellOf(xy[2 * i]);
      for (let middle = own - width; middle <= own + width; middle += width) {
        for (let cell = middle - 1; cell <= middle + 1; cell++) {
          for (let j = first[cell]; j >= 0; j = next[j]) meet(i, j);
        }
      }
      next[i] = first[own];
      first[own] = i;
    }
    for (let nth = 0; nth < giants.length; nth++) meetGiant(nth);
  };
}

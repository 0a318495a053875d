// Times a job, alone or done two ways, on a clock that may count only whole milliseconds.

/** In microseconds a frame. */
export interface Timings {
  hitpoly: number;
  plain: number;
}

/** Plays some frames, and gives how many. */
export type Batch = () => number;

const MILLISECONDS_A_TRIAL = 60;
const TRIALS = 4;

function microsecondsAFrame(batch: Batch, now: () => number): number {
  const start = now();
  let frames = 0;
  while (now() - start < MILLISECONDS_A_TRIAL) frames += batch();
  return ((now() - start) * 1000) / frames;
}

/** The best of a few trials, in microseconds a frame. */
export function bestTime(batch: Batch, now: () => number): number {
  return Math.min(...Array.from({ length: TRIALS }, () => microsecondsAFrame(batch, now)));
}

/** The best of a few trials of each, taken in turn. */
export function race(withHitpoly: Batch, withPlainJs: Batch, now: () => number): Timings {
  const best = { hitpoly: Infinity, plain: Infinity };
  for (let trial = 0; trial < TRIALS; trial++) {
    best.hitpoly = Math.min(best.hitpoly, microsecondsAFrame(withHitpoly, now));
    best.plain = Math.min(best.plain, microsecondsAFrame(withPlainJs, now));
  }
  return best;
}

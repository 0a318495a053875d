// Times several jobs in turns, so that a slow moment of the machine falls on all of them alike.

/** JavaScriptCore's shell has a finer clock than its `performance`. */
declare const preciseTime: (() => number) | undefined;

const now = typeof preciseTime === 'function' ? () => preciseTime() * 1e6 : () => performance.now() * 1e3;

const WARM_UP = 200_000;
const TURN = 4_000;
const ROUNDS = 40;
/** A job whose one call outlasts a turn sits some rounds out, but plays at least this many. */
const FEWEST_ROUNDS = 3;

export const median = (values: number[]): number => values.slice().sort((a, b) => a - b)[values.length >> 1];

/** The mean µs a call, over `calls` calls. */
export function time(job: () => unknown, calls = 1): number {
  const start = now();
  for (let i = 0; i < calls; i++) job();
  return (now() - start) / calls;
}

function warmUp(job: () => unknown, rounds: number): { calls: number; stride: number } {
  // The first call may build an index.
  job();
  let [calls, micros] = [1, 0];
  for (const start = now(); now() - start < WARM_UP;) {
    micros = time(job, calls);
    calls = Math.ceil(Math.min(4 * calls, TURN / micros));
  }
  return {
    calls,
    stride: Math.max(1, Math.min(Math.ceil(micros / TURN), Math.ceil(rounds / FEWEST_ROUNDS))),
  };
}

/** The median µs a call for each job. Fewer `rounds` do for jobs that are far from winning. */
export function race(jobs: (() => unknown)[], rounds = ROUNDS): number[] {
  const entrants = jobs.map((job) => ({ job, ...warmUp(job, rounds), times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { job, calls, stride, times } of entrants) {
      if (round % stride === 0) times.push(time(job, calls));
    }
  }
  return entrants.map(({ times }) => median(times));
}

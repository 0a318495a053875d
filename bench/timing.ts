// Times several jobs in turns, so that a slow moment of the machine falls on all of them alike.

/** JavaScriptCore's shell has a finer clock than its `performance`. */
declare const preciseTime: (() => number) | undefined;

const now = typeof preciseTime === 'function' ? () => preciseTime() * 1e6 : () => performance.now() * 1e3;

const WARM_UP = 400_000;
const TURN = 8_000;
const ROUNDS = 61;

export const median = (values: number[]): number => values.slice().sort((a, b) => a - b)[values.length >> 1];

/** The mean µs a call, over `calls` calls. */
function time(job: () => unknown, calls: number): number {
  const start = now();
  for (let i = 0; i < calls; i++) job();
  return (now() - start) / calls;
}

/** The median µs a call for each job. */
export function race(jobs: (() => unknown)[]): number[] {
  const callsATurn = jobs.map((job) => {
    let calls = 1;
    for (const start = now(); now() - start < WARM_UP;)
      calls = Math.ceil(Math.min(4 * calls, TURN / time(job, calls)));
    return calls;
  });
  const rounds = Array.from({ length: ROUNDS }, () => jobs.map((job, i) => time(job, callsATurn[i])));
  return jobs.map((_, i) => median(rounds.map((round) => round[i])));
}

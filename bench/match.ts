// One scene on one engine, with every contender. It is bundled, and runs in a process of its own.

import { check2d } from './contenders/check2d';
import { floor } from './contenders/floor';
import { hitpolyContender, loadHitpoly } from './contenders/hitpoly';
import { plain } from './contenders/plain';
import { loadRapier, rapier } from './contenders/rapier';
import { sat } from './contenders/sat';
import { tuned } from './contenders/tuned';
import { type Contender, makeScene, type Outline, type SceneName } from './scenes';
import { race } from './timing';

export interface Match {
  scene: SceneName;
  ship: Outline;
  wasm: number[];
  /** Leaves out the peers that are never the fastest. */
  isQuick: boolean;
}

export interface Result {
  name: string;
  micros: number;
  /** In the first frames. */
  hits: number;
}

/** The runner puts these in front of the bundle. */
declare const match: Match;
declare const report: (line: string) => void;

const CHECKED_FRAMES = 60;

async function play(): Promise<Result[]> {
  await loadHitpoly(Uint8Array.from(match.wasm));
  const contenders: Record<string, Contender> = { floor, hitpoly: hitpolyContender(), plain, tuned, sat };
  if (!match.isQuick || match.scene === 'level') contenders.check2d = check2d;
  if (!match.isQuick) {
    await loadRapier();
    contenders.rapier = rapier;
  }
  const entrants = Object.entries(contenders).map(([name, contender]) => {
    const frame = contender[match.scene](makeScene(match.scene, match.ship));
    const hits = Array.from({ length: CHECKED_FRAMES }, frame).reduce((sum, count) => sum + count);
    return { name, frame, hits };
  });
  const times = race(entrants.map(({ frame }) => frame));
  return entrants.map(({ name, hits }, i) => ({ name, hits, micros: times[i] }));
}

play().then(
  (results) => report(JSON.stringify(results)),
  (error: Error) => report(`${error}\n${error.stack}`),
);

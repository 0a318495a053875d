// One of the hero's scenes on one engine, with every contender.

import { check2d } from './contenders/check2d';
import { floor } from './contenders/floor';
import { hitpolyContender } from './contenders/hitpoly';
import { plain } from './contenders/plain';
import { loadRapier, rapier } from './contenders/rapier';
import { sat } from './contenders/sat';
import { tuned } from './contenders/tuned';
import { type Result, runProgram } from './program';
import { type Contender, makeScene, type Outline, type SceneName } from './scenes';
import { race } from './timing';

declare const match: {
  scene: SceneName;
  ship: Outline;
  /** Leaves out the peers that are never the fastest. */
  isQuick: boolean;
};
/** The build to compare with. It has a copy of the contender, so that the two share no compiled code. */
declare const loadOtherBuild: (() => Promise<Contender>) | undefined;

const CHECKED_FRAMES = 30;

runProgram(async (): Promise<Result[]> => {
  const contenders: Record<string, Contender> = { floor, hitpoly: hitpolyContender(), plain, tuned, sat };
  if (typeof loadOtherBuild === 'function') contenders['other build'] = await loadOtherBuild();
  if (!match.isQuick || match.scene === 'level') contenders.check2d = check2d;
  if (!match.isQuick) {
    await loadRapier();
    contenders.rapier = rapier;
  }
  const entrants = Object.entries(contenders).map(([name, contender]) => {
    const frame = contender[match.scene](makeScene(match.scene, match.ship));
    const answer = Array.from({ length: CHECKED_FRAMES }, frame).reduce((sum, count) => sum + count);
    return { name, frame, answer };
  });
  const times = race(entrants.map(({ frame }) => frame));
  return entrants.map(({ name, answer }, i) => ({ name, answer, micros: times[i] }));
});

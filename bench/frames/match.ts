// One everyday frame on one engine, with every contender that can play it.

import { loadRapier } from '../contenders/rapier';
import { offers, type Result, runProgram } from '../program';
import type { Outline } from '../scenes';
import { race } from '../timing';
import { makeArena } from './arena';
import { byHand } from './by-hand';
import { check2dPlayer } from './check2d';
import { hitpolyPlayer } from './hitpoly';
import { rapierPlayer } from './rapier';
import { satPlayer } from './sat';
import { type FrameName, type Player, type StageMakers, STAGES, type Swarm, type TileMap } from './stages';

declare const match: { scene: FrameName; isMixed: boolean; ship: Outline; isQuick: boolean };

/** Few, since a library may take most of a second over one. Walkers need longer, to land and meet a wall. */
const checkedFrames = (stage: Swarm | TileMap): number => ('xy' in stage ? 3 : 20);
/** These move things and count no hits, so their answer is how many px everything went. */
const MOVING: FrameName[] = ['crowd', 'walkers', 'hills', 'survivors', 'boulders'];
const ALL_STAGES: StageMakers = {
  ...STAGES,
  survivors: (isMixed) => makeArena(isMixed, false),
  boulders: (isMixed) => makeArena(isMixed, true),
};
/** A horde's frame is timed once the horde has gathered round the hero. */
const GATHERING_FRAMES = 300;

const placesOn = (stage: Swarm | TileMap): number[] =>
  'xy' in stage ? Array.from(stage.xy) : stage.walkers.flatMap(({ x, y }) => [x, y]);

function enter<Name extends FrameName>(scene: Name, name: string, player: Player) {
  const stage = ALL_STAGES[scene](match.isMixed, match.ship);
  const start = placesOn(stage);
  const frame = player[scene]?.(stage);
  if (!frame) return [];
  const hits = Array.from({ length: checkedFrames(stage) }, frame).reduce((sum, count) => sum + count);
  const way = placesOn(stage).reduce((sum, place, i) => sum + Math.abs(place - start[i]), 0);
  if ('rocks' in stage) Array.from({ length: GATHERING_FRAMES }, frame);
  return [{ name, frame, answer: MOVING.includes(scene) ? Math.round(way) : hits }];
}

function play(players: Record<string, Player>, rounds?: number): Result[] {
  const entrants = Object.entries(players).flatMap(([name, player]) => enter(match.scene, name, player));
  const times = race(entrants.map(({ frame }) => frame), rounds);
  return entrants.map(({ name, answer }, i) => ({ name, answer, micros: times[i] }));
}

runProgram(async (): Promise<Result[]> => {
  const needsRoutes = match.scene === 'survivors' || match.scene === 'boulders';
  if (!offers(needsRoutes ? 'navigation' : 'eachPair')) return [];
  const hasRival = match.scene in byHand;
  if (!match.isQuick || !hasRival) await loadRapier();
  if (!hasRival) return play({ hitpoly: hitpolyPlayer, rapier: rapierPlayer });
  // The libraries come after, since they borrow the hand-written loops, and would slow those down.
  const first = play({ hitpoly: hitpolyPlayer, 'by hand': byHand });
  if (match.isQuick) return first;
  return [...first, ...play({ sat: satPlayer, check2d: check2dPlayer, rapier: rapierPlayer }, 9)];
});

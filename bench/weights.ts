// The bytes that a collider takes, and the garbage that a frame makes. It gives one row of the table a run,
// so that none finds room that another has freed, or code that was compiled for another.

import { bytesFor, loadWatchingMemory, wasmSize } from './memory';
import { makeSwarm } from './frames/stages';
import { offers, runProgram } from './program';
import { fall, makeScene, type Outline } from './scenes';

declare const match: { row: number; ship: Outline };
declare const gc: () => void;

const COLLIDERS = 200_000;

function bytesACollider({
  continuous = false,
  isStatic = false,
  isIndexed = false,
  isPaired = false,
}): number {
  const world = new hitpoly.World({ hero: match.ship, continuous });
  const shape = world.shape(match.ship);
  const fill = (): void => {
    for (let i = 0; i < COLLIDERS; i++) {
      world.add(shape, { x: (i % 500) * 200, y: (i / 500) * 200, static: isStatic });
    }
    world.step(0, 0);
    // The movers are indexed only once that pays.
    for (let i = 0; isIndexed && i < 100; i++) world.queryPoint(i * 200, i * 200);
    // The last search for pairs is kept while the next is made.
    for (let i = 0; isPaired && i < 2; i++) world.pairs(1, 1);
  };
  return bytesFor(fill) / COLLIDERS;
}

function garbageAFrame(playFrame: (frame: number) => void, frames: number): number {
  const used = (): number => process.memoryUsage().heapUsed + wasmSize();
  const grownIn = (count: number): number => {
    gc();
    const before = used();
    for (let frame = 0; frame < count; frame++) playFrame(frame);
    return used() - before;
  };
  // Until V8 has optimised the frame it boxes fractions, and its code grows the heap too. So the best of many
  // rounds counts. Taking the readings makes a little garbage of its own.
  const rounds = Array.from({ length: 12 }, () => grownIn(frames) - grownIn(0));
  return Math.floor(Math.max(0, Math.min(...rounds)) / frames);
}

/** V8 may box a fraction that is passed to any function, so the hero keeps to whole pixels. */
function dodgeGarbage(): number {
  const scene = makeScene('dodge', match.ship);
  const world = new hitpoly.World({ hero: match.ship });
  const rects = scene.sprites.map(({ x, y, width, height }) => world.addRect(x, y, width, height));
  const group = world.group(rects);
  return garbageAFrame((frame) => {
    fall(scene);
    group.moveTo(scene.xy);
    for (let i = 0; i < rects.length; i += 2) rects[i].moveTo(scene.xy[2 * i], scene.xy[2 * i + 1]);
    for (let i = world.step(frame % 700, 600); i > 0;) world.hitAt(--i);
  }, 20_000);
}

function crowdGarbage(isWatched: boolean): number | string {
  if (!offers(isWatched ? 'watch' : 'separate')) return '';
  const { xy, radii, drift } = makeSwarm(200, 600, 14, false);
  const world = new hitpoly.World({ hero: match.ship });
  const crowd = Array.from(radii, (radius) => world.add({ type: 'circle', radius }, { layer: 2 }));
  const meet = (): void => {};
  if (isWatched) world.watch(2, 2);
  return garbageAFrame((frame) => {
    drift();
    for (let i = 0; i < crowd.length; i++) crowd[i].setPose(xy[2 * i], xy[2 * i + 1], frame * 0.01, 1, 1);
    world.step(frame % 600, 300);
    world.eachPair(2, 2, meet);
    world.separate(2);
  }, 2000);
}

const ROWS: [string, () => number | string][] = [
  ['a collider with a shared shape', () => bytesACollider({})],
  ["the same, with the movers' index built", () => bytesACollider({ isIndexed: true })],
  ['the same, with the working memory of pairs', () => bytesACollider({ isPaired: true })],
  ['static', () => bytesACollider({ isStatic: true, isIndexed: true })],
  ['in a continuous world', () => bytesACollider({ continuous: true })],
  ["the same, with the movers' index built", () => bytesACollider({ continuous: true, isIndexed: true })],
  ['static, in a continuous world', () => bytesACollider({ continuous: true, isStatic: true })],
  ['garbage of a frame of moveTo, group, step and hitAt', dodgeGarbage],
  ['garbage of a frame of 200 setPose, step, eachPair and separate', () => crowdGarbage(false)],
  ['the same, with a watch', () => crowdGarbage(true)],
];

runProgram(
  () => (match.row < ROWS.length ? [ROWS[match.row][0], ROWS[match.row][1]()] : null),
  loadWatchingMemory,
);

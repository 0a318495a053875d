// What single calls cost, and how time and memory grow. Each topic runs in Node, in a process of its own.

import type * as Library from '../js-glue/entries/script';
import { hitpolyContender } from './contenders/hitpoly';
import { bytesFor, initMillis, loadWatchingMemory } from './memory';
import { runProgram, type Table } from './program';
import { makeScene, type Outline, type SceneName, seeded } from './scenes';
import { median, race } from './timing';

declare const match: { topic: string; ship: Outline };

const SCENES: SceneName[] = ['dodge', 'storm', 'level', 'shooter'];
const play = (name: SceneName, times = 1, continuous = false) =>
  hitpolyContender(continuous)[name](makeScene(name, match.ship, times));

function growth(): Table {
  const rows = SCENES.map((name) => {
    const [small, large] = race([play(name), play(name, 10)]);
    // Memory grows by pages of 64 KB, so a small scene is weighed many times over.
    const copies = { dodge: 20, storm: 1, level: 1, shooter: 8 }[name];
    const weigh = (times: number) =>
      bytesFor(() => Array.from({ length: copies }, () => play(name, times)()));
    return [name, small, large, large / small, weigh(10) / weigh(1)];
  });
  return [['scene', 'µs a frame', 'at ten times the count', 'growth of time', 'growth of memory'], ...rows];
}

function calls(): Table {
  const random = seeded(3);
  const world = new hitpoly.World();
  const [a, b] = [world.add(match.ship, { layer: 0 }), world.add(match.ship, { layer: 0, rotation: 0.7 })];
  const places = Array.from({ length: 2000 }, () => [random(-120, 120), random(-120, 120)]).filter(
    ([x, y]) => {
      a.moveTo(x, y);
      return a.overlaps(b);
    },
  );
  const shallow = places.filter(([x, y]) => (a.moveTo(x, y), (a.contact(b)?.depth ?? 0) < 8));
  const contactAt =
    (list: number[][], at = 0) =>
    () => {
      const [x, y] = list[(at = (at + 1) % list.length)];
      a.moveTo(x, y);
      return a.contact(b);
    };
  for (let i = 0; i < 1000; i++) world.addRect(i * 16, 300, 16, 16, { static: true });
  const walk = (shape: Library.Shape) => {
    const walker = world.add(shape, { layer: 0, x: 100, y: 200 });
    return () => walker.moveAndSlide(walker.x > 15_000 ? -14_000 : 3.3, 5);
  };
  const jobs: Record<string, () => unknown> = {
    'contact of two ships, at any depth': contactAt(places),
    'the same, under 8 px deep': contactAt(shallow),
    'moveAndSlide of a box on a tile floor': walk({ type: 'rect', width: 14, height: 24 }),
    'the same of the ship': walk(match.ship),
    'a frame of dodge': play('dodge'),
    'dodge, continuous': play('dodge', 1, true),
    'a frame of level': play('level'),
    'level, continuous': play('level', 1, true),
  };
  const times = race(Object.values(jobs));
  return [['call', 'µs'], ...Object.keys(jobs).map((name, i) => [name, times[i]])];
}

function large(): Table {
  const random = seeded(5);
  const world = new hitpoly.World();
  /** A ring of radius 300 whose points stray by up to `roughness`. */
  const ring = (count: number, roughness: number): Outline =>
    Array.from({ length: count }, (_, i) => {
      const turn = (2 * Math.PI * i) / count;
      const radius = 300 + 30 * Math.sin(7 * turn) - random(0, roughness);
      return [radius * Math.cos(turn), radius * Math.sin(turn)];
    });
  const millis = (job: () => unknown): number | string => {
    try {
      return median(
        Array.from({ length: 3 }, (_, __, start = performance.now()) => (job(), performance.now() - start)),
      );
    } catch (error) {
      const start = performance.now();
      try {
        job();
      } catch {
        // Only the time is wanted.
      }
      return `${(error as Library.HitpolyError).code} after ${Math.round(performance.now() - start)}`;
    }
  };
  const rows: Table = [['large outlines', 'ms']];
  for (const [kind, roughness] of [
    ['smooth', 0],
    ['spiky', 200],
  ] as const) {
    const points = ring(100_000, roughness);
    rows.push([`reading 100,000 points, ${kind}`, millis(() => world.shape(points).release())]);
  }
  for (const [count, roughness] of [
    [1000, 0],
    [1000, 5],
    [1000, 100],
    [10_000, 0],
  ]) {
    const [a, b] = [world.add(ring(count, roughness)), world.add(ring(count, roughness), { rotation: 0.3 })];
    const name = `two of ${count.toLocaleString('en')} points, ${roughness} px rough`;
    a.moveTo(900, 40);
    const time = a.cast(-800, 0)?.time ?? 0;
    rows.push(
      [`${name}: distanceTo`, millis(() => a.distanceTo(b))],
      ['cast', millis(() => a.cast(-800, 0))],
    );
    a.moveTo(900 - 800 * time, 40);
    rows.push(['overlaps, in touch', millis(() => a.overlaps(b))]);
    a.x -= 5;
    rows.push(['contact, 5 px in', millis(() => a.contact(b))]);
    a.x = 20;
    rows.push(['contact, one on top of the other', millis(() => a.contact(b))]);
    world.clear();
  }
  return rows;
}

const init = (): Table => [
  ['start', 'ms'],
  ['init, from bytes', initMillis],
];
const topics: Record<string, () => Table> = { init, growth, calls, large };

runProgram(topics[match.topic], loadWatchingMemory);

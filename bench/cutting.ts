// Digging and slicing, beside the libraries that games use for those jobs. Each row is hitpoly's time and the
// time that it is compared with, in µs.

import type { MainModule, Paths64 } from 'clipper2-wasm/dist/clipper2z';
import loadClipper from 'clipper2-wasm/dist/umd/clipper2z';
import earcut from 'earcut';
import * as PolyK from 'polyk';
import type { Point } from '../js-glue/entries/script';
import { runProgram } from './program';
import { seeded } from './scenes';
import { median, race, time } from './timing';

declare const match: { clipperWasm: number[]; rounds: number };

type Row = [name: string, micros: number, otherMicros: number];

const RADIUS = 20;
const BRUSH = Array.from({ length: 24 }, (_, i) => ({
  x: RADIUS * Math.cos((i * Math.PI) / 12),
  y: RADIUS * Math.sin((i * Math.PI) / 12),
}));
/** The side of the chunks into which Clipper's ground is divided. */
const CHUNK = 64;
/** Clipper works on integers, of which this many make a pixel. */
const UNITS = 1000;

interface Dig {
  width: number;
  height: number;
  dabs: Point[];
}

/** One run of a dig: the µs that a dab took, and the area that is left. */
type DigResult = { micros: number; area: number };

function randomDig(width: number, height: number, count: number): Dig {
  const random = seeded(5);
  const dabs = Array.from({ length: count }, () => ({ x: random(0, width), y: random(0, height) }));
  return { width, height, dabs };
}

/** Each dab is followed by a ray at it, which shows that the collider is ready for use. */
function digWithHitpoly({ width, height, dabs }: Dig): DigResult {
  const world = new hitpoly.World();
  const ground = world.addRect(0, 0, width, height, { static: true });
  const brush = world.shape(BRUSH);
  const micros = time(() => {
    for (const dab of dabs) {
      ground.subtract(brush, dab);
      world.raycast(dab.x, dab.y, dab.x + 30, dab.y + 40);
    }
  });
  const area = ground.area();
  world.free();
  return { micros: micros / dabs.length, area };
}

/** The chunks stay in Clipper's memory, and its brushes are made before the clock starts. */
function digWithClipper(clipper: MainModule, { width, height, dabs }: Dig): DigResult {
  const pathsOf = (points: Point[]): Paths64 => {
    const numbers = points.flatMap(({ x, y }) => [Math.round(x * UNITS), Math.round(y * UNITS)]);
    const path = clipper.MakePath64(numbers);
    const paths = new clipper.Paths64();
    paths.push_back(path);
    path.delete();
    return paths;
  };
  const [columns, rows] = [width / CHUNK, height / CHUNK];
  const chunks = Array.from({ length: columns * rows }, (_, i) => {
    const corners = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    return pathsOf(
      corners.map(([x, y]) => ({ x: ((i % columns) + x) * CHUNK, y: (Math.floor(i / columns) + y) * CHUNK })),
    );
  });
  const brushes = dabs.map((dab) => pathsOf(BRUSH.map(({ x, y }) => ({ x: dab.x + x, y: dab.y + y }))));
  const firstChunk = (centre: number) => Math.max(0, Math.floor((centre - RADIUS) / CHUNK));
  const micros = time(() => {
    dabs.forEach(({ x, y }, i) => {
      for (let row = firstChunk(y); row < rows && row * CHUNK < y + RADIUS; row++) {
        for (let column = firstChunk(x); column < columns && column * CHUNK < x + RADIUS; column++) {
          const before = chunks[row * columns + column];
          chunks[row * columns + column] = clipper.Difference64(before, brushes[i], clipper.FillRule.NonZero);
          before.delete();
        }
      }
    });
  });
  const area = chunks.reduce((sum, chunk) => sum + clipper.AreaPaths64(chunk), 0) / UNITS ** 2;
  [...chunks, ...brushes].forEach((paths) => paths.delete());
  return { micros: micros / dabs.length, area };
}

function requireAgreement(job: string, ours: number, theirs: number): void {
  if (!(Math.abs(ours / theirs - 1) < 1e-4))
    throw new Error(`${job}: hitpoly has ${ours}, and its rival ${theirs}`);
}

function digs(clipper: MainModule): Row[] {
  const usual = randomDig(2048, 1024, 3000);
  const jobs = [
    () => digWithHitpoly(usual),
    () => digWithClipper(clipper, usual),
    () => digWithHitpoly(randomDig(2048, 1024, 30000)),
    () => digWithHitpoly(randomDig(20480, 1024, 3000)),
    () => digWithHitpoly(randomDig(20480, 1024, 30000)),
  ];
  requireAgreement('the area left', jobs[0]().area, jobs[1]().area);
  const rounds = Array.from({ length: match.rounds }, () => jobs.map((job) => job().micros));
  const [ours, theirs, moreDabs, moreGround, both] = jobs.map((_, i) =>
    median(rounds.map((round) => round[i])),
  );
  return [
    ['a dab and a ray / a dab in chunked clipper2-wasm', ours, theirs],
    ['ten times the dabs / the usual', moreDabs, ours],
    ['ten times the ground / the usual', moreGround, ours],
    ['ten times both / the usual', both, ours],
  ];
}

function slices(): Row {
  const random = seeded(6);
  const sprite = Array.from({ length: 60 }, (_, i) => {
    const radius = 50 + 8 * Math.sin(i * 0.73) + random(-2, 2);
    return [60 + radius * Math.cos((i * Math.PI) / 30), 60 + radius * Math.sin((i * Math.PI) / 30)];
  }).flat();
  const lines = Array.from({ length: 50 }, () => {
    const [x, y, angle] = [random(40, 80), random(40, 80), random(0, Math.PI)];
    const [dx, dy] = [200 * Math.cos(angle), 200 * Math.sin(angle)];
    return [x - dx, y - dy, x + dx, y + dy];
  });
  const world = new hitpoly.World();
  const fruit = world.add(sprite);

  const ours = (line: number[]): number => {
    let indices = 0;
    for (const { shape } of fruit.slice(line)) {
      const piece = world.add(shape);
      indices += piece.triangles().indices.length;
      piece.remove();
    }
    return indices;
  };
  const theirs = ([x0, y0, x1, y1]: number[]): number => {
    let indices = 0;
    for (const points of PolyK.Slice(sprite, x0, y0, x1, y1)) {
      const piece = world.add(points);
      indices += earcut(points).length;
      piece.remove();
    }
    return indices;
  };
  const [runOurs, runTheirs] = [ours, theirs].map(
    (job) => () => lines.reduce((sum, line) => sum + job(line), 0),
  );
  requireAgreement('the triangles', runOurs(), runTheirs());
  const [micros, otherMicros] = race([runOurs, runTheirs]).map((total) => total / lines.length);
  return ['slice, add, triangles / PolyK, add, earcut', micros, otherMicros];
}

runProgram(async () => {
  const clipper = await loadClipper({ wasmBinary: Uint8Array.from(match.clipperWasm).buffer });
  return [...digs(clipper), slices()];
});

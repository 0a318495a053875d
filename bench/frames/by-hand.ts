// Careful hand-written JavaScript. Each frame knows its one kind of shape, makes no garbage, and has the
// size as a constant where sizes are even.

import type { Frame, Outline } from '../scenes';
import { playArenaByHand } from './arena-by-hand';
import { neighbours, splitBySize } from './grid';
import {
  GRAVITY,
  HERO_X,
  HERO_Y,
  type Player,
  RAY_LENGTH,
  SPIN,
  STAR,
  STAR_RADIUS,
  type Stages,
  type Swarm,
  type TileMap,
} from './stages';

const flat = (outline: Outline): Float64Array => Float64Array.from(outline.flat());
const OWN_STAR = flat(STAR);

function placeStar(ring: Float64Array, x: number, y: number, angle: number, scale: number): Float64Array {
  const own = OWN_STAR;
  const cos = Math.cos(angle) * scale;
  const sin = Math.sin(angle) * scale;
  for (let at = 0, end = own.length; at < end; at += 2) {
    const ownX = own[at];
    const ownY = own[at + 1];
    ring[at] = x + ownX * cos - ownY * sin;
    ring[at + 1] = y + ownX * sin + ownY * cos;
  }
  return ring;
}

function encloses(ring: Float64Array, x: number, y: number): boolean {
  let isInside = false;
  for (let to = 0, end = ring.length, from = end - 2; to < end; from = to, to += 2) {
    const toY = ring[to + 1];
    const fromY = ring[from + 1];
    if (toY > y === fromY > y) continue;
    if (x < ring[to] + ((ring[from] - ring[to]) * (y - toY)) / (fromY - toY)) isInside = !isInside;
  }
  return isInside;
}

function ringsHit(a: Float64Array, b: Float64Array): boolean {
  const end = b.length;
  for (let to = 0, from = a.length - 2; to < a.length; from = to, to += 2) {
    const x = a[from];
    const y = a[from + 1];
    const alongX = a[to] - x;
    const alongY = a[to + 1] - y;
    let lastX = b[end - 2] - x;
    let lastY = b[end - 1] - y;
    let lastSide = alongX * lastY - alongY * lastX;
    for (let at = 0; at < end; at += 2) {
      const nextX = b[at] - x;
      const nextY = b[at + 1] - y;
      const side = alongX * nextY - alongY * nextX;
      if (side * lastSide < 0) {
        const startSide = lastX * nextY - lastY * nextX;
        if (startSide * (startSide + lastSide - side) < 0) return true;
      }
      lastX = nextX;
      lastY = nextY;
      lastSide = side;
    }
  }
  return encloses(a, b[0], b[1]) || encloses(b, a[0], a[1]);
}

function horde(swarm: Swarm): Frame {
  const { xy, radii, drift } = swarm;
  const evenSquare = (2 * swarm.radius) ** 2;
  let hits = 0;
  const meetEven = (i: number, j: number): void => {
    const dx = xy[2 * i] - xy[2 * j];
    const dy = xy[2 * i + 1] - xy[2 * j + 1];
    if (dx * dx + dy * dy < evenSquare) hits++;
  };
  const meetMixed = (i: number, j: number): void => {
    const dx = xy[2 * i] - xy[2 * j];
    const dy = xy[2 * i + 1] - xy[2 * j + 1];
    const reach = radii[i] + radii[j];
    if (dx * dx + dy * dy < reach * reach) hits++;
  };
  const meetAll = neighbours(swarm, swarm.isMixed ? meetMixed : meetEven);
  return () => {
    drift();
    hits = 0;
    meetAll();
    return hits;
  };
}

function crowd(swarm: Swarm): Frame {
  const { xy, radii, isMixed, drift } = swarm;
  const evenReach = 2 * swarm.radius;
  const meetAll = neighbours(swarm, (i, j) => {
    const dx = xy[2 * i] - xy[2 * j];
    const dy = xy[2 * i + 1] - xy[2 * j + 1];
    const square = dx * dx + dy * dy;
    const reach = isMixed ? radii[i] + radii[j] : evenReach;
    if (square >= reach * reach || square === 0) return;
    const share = (reach / Math.sqrt(square) - 1) / 2;
    xy[2 * i] += dx * share;
    xy[2 * i + 1] += dy * share;
    xy[2 * j] -= dx * share;
    xy[2 * j + 1] -= dy * share;
  });
  return () => {
    drift();
    meetAll();
    return 0;
  };
}

/** Tests two stars whose circles hit. It is told how far all have turned. */
export type StarTest = (i: number, j: number, turned: number) => boolean;

export function rocksBy(swarm: Swarm, starsHit: StarTest): Frame {
  const { xy, radii, isMixed, drift } = swarm;
  let [hits, frame] = [0, 0];
  const meetAll = neighbours(swarm, (i, j) => {
    const dx = xy[2 * i] - xy[2 * j];
    const dy = xy[2 * i + 1] - xy[2 * j + 1];
    const reach = isMixed ? radii[i] + radii[j] : 2 * STAR_RADIUS;
    if (dx * dx + dy * dy < reach * reach && starsHit(i, j, frame * SPIN)) hits++;
  });
  return () => {
    drift();
    frame++;
    hits = 0;
    meetAll();
    return hits;
  };
}

function rocks(swarm: Swarm): Frame {
  const { xy, radii } = swarm;
  const rings = Array.from(radii, () => OWN_STAR.slice());
  const placedAt = new Float64Array(radii.length);
  const ringOf = (i: number, turned: number): Float64Array => {
    if (placedAt[i] === turned) return rings[i];
    placedAt[i] = turned;
    return placeStar(rings[i], xy[2 * i], xy[2 * i + 1], i + turned, radii[i] / STAR_RADIUS);
  };
  return rocksBy(swarm, (i, j, turned) => ringsHit(ringOf(i, turned), ringOf(j, turned)));
}

/** A box test in the loop, and `hitsHero` only where that passes. */
export function posedBy(stage: Stages['posed'], hitsHero: (i: number, turned: number) => boolean): Frame {
  const { xy, radii, hero, drift } = stage;
  const [width, height] = [0, 1].map((axis) => Math.max(...hero.map((point) => point[axis])));
  const widest = Math.max(...radii);
  const [farLeft, farRight] = [HERO_X - widest, HERO_X + width + widest];
  let frame = 0;
  return () => {
    drift();
    frame++;
    let hits = 0;
    for (let i = 0, count = radii.length; i < count; i++) {
      const x = xy[2 * i];
      if (x <= farLeft || x >= farRight) continue;
      const radius = radii[i];
      const y = xy[2 * i + 1] - HERO_Y;
      if (y <= -radius || y >= height + radius) continue;
      if (x > HERO_X - radius && x < HERO_X + width + radius && hitsHero(i, frame * SPIN)) hits++;
    }
    return hits;
  };
}

function posed(stage: Stages['posed']): Frame {
  const { xy, radii } = stage;
  const hero = flat(stage.hero.map(([x, y]) => [x + HERO_X, y + HERO_Y]));
  const ring = OWN_STAR.slice();
  return posedBy(stage, (i, turned) =>
    ringsHit(hero, placeStar(ring, xy[2 * i], xy[2 * i + 1], i + turned, radii[i] / STAR_RADIUS)),
  );
}

function sight(stage: Stages['sight']): Frame {
  const { xy, radii, rays, isMixed, drift } = stage;
  const { reach, ordinary, giants } = splitBySize(stage);
  const squares = radii.map((radius) => radius * radius);
  const evenSquare = squares[0];
  const raySquare = RAY_LENGTH ** 2;
  const cellOf = (place: number): number => Math.max(0, Math.min(39, (place / 76) | 0));
  const first = new Int32Array(40 * 40);
  const next = new Int32Array(radii.length);
  // The giants are a list of their own, which every ray tries.
  giants.forEach((giant, nth) => (next[giant] = giants[nth + 1] ?? -1));
  const firstGiant = giants[0] ?? -1;
  return () => {
    drift();
    first.fill(-1);
    for (let nth = 0, count = ordinary.length; nth < count; nth++) {
      const i = ordinary[nth];
      const cell = cellOf(xy[2 * i + 1]) * 40 + cellOf(xy[2 * i]);
      next[i] = first[cell];
      first[cell] = i;
    }
    let hits = 0;
    for (let k = 0; k < rays.length; k++) {
      const ray = rays[k];
      const x = ray[0];
      const y = ray[1];
      const dx = ray[2];
      const dy = ray[3];
      const left = cellOf(Math.min(x, x + dx) - reach);
      const right = cellOf(Math.max(x, x + dx) + reach);
      const bottom = cellOf(Math.max(y, y + dy) + reach);
      let earliest = 2;
      // The loops are written out, as a call for each list is dear without a JIT.
      for (let row = cellOf(Math.min(y, y + dy) - reach); row <= bottom; row++) {
        for (let cell = row * 40 + left, end = row * 40 + right; cell <= end; cell++) {
          for (let i = first[cell]; i >= 0; i = next[i]) {
            const fromX = x - xy[2 * i];
            const fromY = y - xy[2 * i + 1];
            const along = fromX * dx + fromY * dy;
            const outside = fromX * fromX + fromY * fromY - (isMixed ? squares[i] : evenSquare);
            const root = along * along - raySquare * outside;
            if (outside <= 0) earliest = 0;
            else if (root >= 0 && along < 0)
              earliest = Math.min(earliest, (-along - Math.sqrt(root)) / raySquare);
          }
        }
      }
      for (let i = firstGiant; i >= 0; i = next[i]) {
        const fromX = x - xy[2 * i];
        const fromY = y - xy[2 * i + 1];
        const along = fromX * dx + fromY * dy;
        const outside = fromX * fromX + fromY * fromY - squares[i];
        const root = along * along - raySquare * outside;
        if (outside <= 0) earliest = 0;
        else if (root >= 0 && along < 0)
          earliest = Math.min(earliest, (-along - Math.sqrt(root)) / raySquare);
      }
      if (earliest <= 1) hits++;
    }
    return hits;
  };
}

/** Moves boxes one axis at a time, which serves only among whole tiles of 32 px. */
export function walkersBy(
  { walkers }: TileMap,
  isBlocked: (left: number, top: number, right: number, bottom: number) => boolean,
): Frame {
  return () => {
    for (let i = 0; i < walkers.length; i++) {
      const walker = walkers[i];
      const width = walker.width - 0.001;
      const height = walker.height - 0.001;
      let x = walker.x + walker.vx;
      let y = walker.y;
      if (isBlocked(x, y, x + width, y + height)) {
        x = walker.x;
        walker.vx = -walker.vx;
      }
      y += walker.vy += GRAVITY;
      if (isBlocked(x, y, x + width, y + height)) {
        y = (((y + height) >> 5) << 5) - walker.height;
        walker.vy = 0;
      }
      walker.x = x;
      walker.y = y;
    }
    return 0;
  };
}

function walkers(map: TileMap): Frame {
  const { cells, columns } = map;
  return walkersBy(map, (left, top, right, bottom) => {
    for (let row = top >> 5; row <= bottom >> 5; row++) {
      for (let column = left >> 5; column <= right >> 5; column++) {
        if (cells[row * columns + column]) return true;
      }
    }
    return false;
  });
}

export const byHand: Player = {
  horde,
  crowd,
  rocks,
  posed,
  sight,
  walkers,
  survivors: playArenaByHand,
  boulders: playArenaByHand,
};

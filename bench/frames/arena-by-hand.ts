// A survivors-like frame in careful hand-written JavaScript: a flow field on the tiles, two passes of pushes,
// and a table of the walls near each tile.

import type { Frame } from '../scenes';
import { type Arena, ARENA_TILES, ENEMY_SPEED, SHOT_RADIUS } from './arena';
import { neighbours, splitBySize } from './grid';
import { TILE } from './stages';

const TILES = ARENA_TILES ** 2;
/** The eight steps from a tile, as their parts across and down. */
const ACROSS = [1, -1, 0, 0, 1, -1, 1, -1];
const DOWN = [0, 0, 1, -1, 1, 1, -1, -1].map((rows) => rows * ARENA_TILES);

/** A breadth-first search from the hero, and a step for each enemy along its result. */
function flowField({ xy, hero, blocked }: Arena) {
  const [steps, towards, queue] = [0, 1, 2].map(() => new Int32Array(TILES));
  const route = (): void => {
    steps.fill(-1);
    queue[0] = (hero.y >> 5) * ARENA_TILES + (hero.x >> 5);
    steps[queue[0]] = 0;
    for (let head = 0, end = 1; head < end; head++) {
      const tile = queue[head];
      for (let k = 0; k < 8; k++) {
        const next = tile + ACROSS[k] + DOWN[k];
        if (steps[next] >= 0 || blocked[next] || blocked[tile + ACROSS[k]] || blocked[tile + DOWN[k]])
          continue;
        steps[next] = steps[tile] + 1;
        towards[next] = tile;
        queue[end++] = next;
      }
    }
  };
  const walk = (): void => {
    for (let i = 0, end = xy.length; i < end; i += 2) {
      const tile = (xy[i + 1] >> 5) * ARENA_TILES + (xy[i] >> 5);
      const isFar = steps[tile] > 2;
      const x = (isFar ? (towards[tile] % ARENA_TILES) * TILE + 16 : hero.x) - xy[i];
      const y = (isFar ? ((towards[tile] / ARENA_TILES) | 0) * TILE + 16 : hero.y) - xy[i + 1];
      const share = ENEMY_SPEED / (Math.sqrt(x * x + y * y) || 1);
      xy[i] += x * share;
      xy[i + 1] += y * share;
    }
  };
  return { route, walk };
}

/** For each tile, the edges of the rocks within `reach` of it, as `x, y, dx, dy`. */
function edgesByTile({ rocks }: Arena, reach: number): Float64Array[] {
  const lists = Array.from({ length: TILES }, (): number[] => []);
  for (const rock of rocks) {
    rock.forEach(([x, y], i) => {
      const [toX, toY] = rock[(i + 1) % rock.length];
      for (let row = (Math.min(y, toY) - reach) >> 5; row <= (Math.max(y, toY) + reach) >> 5; row++) {
        for (
          let column = (Math.min(x, toX) - reach) >> 5;
          column <= (Math.max(x, toX) + reach) >> 5;
          column++
        )
          lists[row * ARENA_TILES + column].push(x, y, toX - x, toY - y);
      }
    });
  }
  return lists.map((list) => Float64Array.from(list));
}

/** Gives a function that pushes every enemy out of the tiles and the rocks. */
function wallPusher(arena: Arena): () => void {
  const { xy, radii, cells, blocked, side } = arena;
  const { reach } = splitBySize(arena);
  const [ordinaryEdges, giantEdges] = [reach, Math.max(...radii)].map((each) => edgesByTile(arena, each));
  const isNearWall = blocked.map(
    (_, tile) => +ACROSS.some((x, k) => blocked[tile] || blocked[tile + x + DOWN[k]]),
  );
  return () => {
    for (let i = 0, count = radii.length; i < count; i++) {
      let x = Math.min(side - 33, Math.max(33, xy[2 * i]));
      let y = Math.min(side - 33, Math.max(33, xy[2 * i + 1]));
      const tile = (y >> 5) * ARENA_TILES + (x >> 5);
      if (!isNearWall[tile]) continue;
      const radius = radii[i];
      for (let row = (y - radius) >> 5; row <= (y + radius) >> 5; row++) {
        for (let column = (x - radius) >> 5; column <= (x + radius) >> 5; column++) {
          if (!cells[row * ARENA_TILES + column]) continue;
          const dx = x - Math.max(column * 32, Math.min(column * 32 + 32, x));
          const dy = y - Math.max(row * 32, Math.min(row * 32 + 32, y));
          const distance = Math.sqrt(dx * dx + dy * dy);
          if (distance >= radius || distance === 0) continue;
          x += (dx * (radius - distance)) / distance;
          y += (dy * (radius - distance)) / distance;
        }
      }
      const edges = (radius > reach ? giantEdges : ordinaryEdges)[tile];
      for (let at = 0, end = edges.length; at < end; at += 4) {
        const alongX = edges[at + 2];
        const alongY = edges[at + 3];
        const along =
          ((x - edges[at]) * alongX + (y - edges[at + 1]) * alongY) / (alongX * alongX + alongY * alongY);
        const share = along < 0 ? 0 : along > 1 ? 1 : along;
        const dx = x - edges[at] - alongX * share;
        const dy = y - edges[at + 1] - alongY * share;
        const square = dx * dx + dy * dy;
        if (square >= radius * radius || square === 0) continue;
        const push = radius / Math.sqrt(square) - 1;
        x += dx * push;
        y += dy * push;
      }
      xy[2 * i] = x;
      xy[2 * i + 1] = y;
    }
  };
}

/** Gives a function that counts the hits of bullets on enemies. */
function hitCounter(arena: Arena): Frame {
  const { xy, radii, shots } = arena;
  const reach = Math.max(...radii) + SHOT_RADIUS;
  const [first, next] = [new Int32Array(TILES), new Int32Array(radii.length)];
  const last = ARENA_TILES - 1;
  return () => {
    first.fill(-1);
    for (let i = 0, count = radii.length; i < count; i++) {
      const tile = (xy[2 * i + 1] >> 5) * ARENA_TILES + (xy[2 * i] >> 5);
      next[i] = first[tile];
      first[tile] = i;
    }
    let hits = 0;
    for (let k = 0; k < shots.length; k += 2) {
      const x = shots[k];
      const y = shots[k + 1];
      for (let row = Math.max(0, (y - reach) >> 5); row <= Math.min(last, (y + reach) >> 5); row++) {
        for (
          let column = Math.max(0, (x - reach) >> 5);
          column <= Math.min(last, (x + reach) >> 5);
          column++
        ) {
          for (let i = first[row * ARENA_TILES + column]; i >= 0; i = next[i]) {
            const dx = x - xy[2 * i];
            const dy = y - xy[2 * i + 1];
            const sum = radii[i] + SHOT_RADIUS;
            if (dx * dx + dy * dy < sum * sum) hits++;
          }
        }
      }
    }
    return hits;
  };
}

export function playArenaByHand(arena: Arena): Frame {
  const { xy, radii, advance } = arena;
  const { route, walk } = flowField(arena);
  const pushOutOfWalls = wallPusher(arena);
  const countHits = hitCounter(arena);
  const pushApart = neighbours(arena, (i, j) => {
    const x = xy[2 * i] - xy[2 * j];
    const y = xy[2 * i + 1] - xy[2 * j + 1];
    const square = x * x + y * y;
    const sum = radii[i] + radii[j];
    if (square >= sum * sum || square === 0) return;
    const push = (sum / Math.sqrt(square) - 1) / 2;
    xy[2 * i] += x * push;
    xy[2 * i + 1] += y * push;
    xy[2 * j] -= x * push;
    xy[2 * j + 1] -= y * push;
  });
  const ignore = (): void => {};
  return () => {
    if (advance(ignore)) route();
    walk();
    for (let pass = 0; pass < 2; pass++) {
      pushApart();
      pushOutOfWalls();
    }
    return countHits();
  };
}

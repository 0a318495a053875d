// Times one frame of the main job, the ship among falling rects, with hitpoly and with plain JavaScript.
import type { Point, World } from 'hitpoly';
import { hitpoly } from '../library';
import { solids } from '../sprites';
import { race, type Timings } from './race';

interface Rect {
  x: number;
  y: number;
  size: number;
  speed: number;
}

type Edge = Record<'ax' | 'ay' | 'bx' | 'by', number>;

/** Lets the rects fall, puts the hero at `x, y`, and counts its hits. */
type Frame = (x: number, y: number) => number;

const [WIDTH, HEIGHT] = [750, 1334];
const FRAMES_A_BATCH = 100;

function scatter(): Rect[] {
  return Array.from({ length: 200 }, (_, i) => ({
    x: (i * 283) % WIDTH,
    y: (i * 619) % HEIGHT,
    size: 16 + ((i * 7) % 33),
    speed: 2 + (i % 5),
  }));
}

function fall(rect: Rect): void {
  rect.y += rect.speed;
  if (rect.y > HEIGHT) rect.y -= HEIGHT;
}

function withHitpoly(world: World): Frame {
  const falling = scatter().map((rect) => ({ rect, collider: world.addRect(0, 0, rect.size, rect.size) }));
  return (x, y) => {
    for (const { rect, collider } of falling) {
      fall(rect);
      collider.moveTo(rect.x, rect.y);
    }
    return world.step(x, y);
  };
}

function crosses(edge: Edge, cx: number, cy: number, dx: number, dy: number): boolean {
  const { ax, ay, bx, by } = edge;
  const sideOfC = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const sideOfD = (bx - ax) * (dy - ay) - (by - ay) * (dx - ax);
  if (sideOfC * sideOfD >= 0) return false;
  const sideOfA = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx);
  const sideOfB = (dx - cx) * (by - cy) - (dy - cy) * (bx - cx);
  return sideOfA * sideOfB < 0;
}

/** What games write for themselves: a box test, then edge against edge. It misses containment. */
function withPlainJs(outline: Point[]): Frame {
  const rects = scatter();
  const edges = outline.map((a, i) => {
    const b = outline[(i + 1) % outline.length] ?? a;
    return { ax: a.x, ay: a.y, bx: b.x, by: b.y };
  });
  const [width, height] = [Math.max(...outline.map(({ x }) => x)), Math.max(...outline.map(({ y }) => y))];
  return (x, y) => {
    let hits = 0;
    for (const rect of rects) {
      fall(rect);
      const left = rect.x - x;
      const top = rect.y - y;
      const right = left + rect.size;
      const bottom = top + rect.size;
      if (right <= 0 || left >= width || bottom <= 0 || top >= height) continue;
      for (const edge of edges) {
        if (
          crosses(edge, left, top, right, top) || crosses(edge, right, top, right, bottom) ||
          crosses(edge, right, bottom, left, bottom) || crosses(edge, left, bottom, left, top)
        ) {
          hits++;
          break;
        }
      }
    }
    return hits;
  };
}

/** Plays a batch of frames along the bottom of the screen. */
const batchOf = (frame: Frame) => (): number => {
  let hits = 0;
  for (let i = 0; i < FRAMES_A_BATCH; i++) hits += frame(100 + i * 4, 900);
  if (hits === 0) throw new Error(`0 hits in ${FRAMES_A_BATCH} frames`);
  return FRAMES_A_BATCH;
};

export function timeFrames(now: () => number): Timings {
  const [ring = []] = solids.ship0.rings;
  const [[left, top] = [0, 0]] = solids.ship0.box;
  const outline = ring.map(([x, y]) => ({ x: (x - left) / 2, y: (y - top) / 2 }));
  const world = new hitpoly.World({ hero: outline });
  try {
    return race(batchOf(withHitpoly(world)), batchOf(withPlainJs(outline)), now);
  } finally {
    world.free();
  }
}

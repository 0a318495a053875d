// The four scenes. Each contender gets a fresh copy, so all play the very same frames.

export type Outline = [number, number][];
export type SceneName = 'dodge' | 'storm' | 'level' | 'shooter';

/** Plays one frame, the game's own moving included, and gives the number of hits. */
export type Frame = () => number;
export type Contender = Record<SceneName, (scene: Scene) => Frame>;

export interface Sprite {
  x: number;
  y: number;
  width: number;
  height: number;
  speed: number;
}

export interface Enemy {
  x: number;
  y: number;
  angle: number;
  spin: number;
}

export interface Scene {
  height: number;
  ship: Outline;
  /** The hero's `x, y` for each frame. */
  route: Float64Array;
  /** The rects: obstacles, or bullets. */
  sprites: Sprite[];
  /** The same rects, for a game that keeps them in arrays. */
  xy: Float64Array;
  speeds: Float64Array;
  /** The ship at 0.6 of its size, about its centre. */
  enemyOutline: Outline;
  enemies: Enemy[];
}

export const ROUTE_LENGTH = 1024;
const COUNTS = { dodge: 200, storm: 5000, level: 10000, shooter: 500 };

export function seeded(seed: number): (low: number, high: number) => number {
  return (low, high) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return low + (seed / 2 ** 32) * (high - low);
  };
}

/** `times` multiplies the count and the area alike. */
export function makeScene(name: SceneName, ship: Outline, times = 1): Scene {
  const random = seeded(7);
  const count = COUNTS[name] * times;
  const spread = Math.sqrt(name === 'level' ? count / COUNTS.dodge : times);
  const [width, height] = [750 * spread, 1334 * spread];
  const [least, most] = name === 'storm' ? [6, 16] : [16, 48];
  const sprites = Array.from({ length: count }, () => ({
    x: random(0, width),
    y: random(0, height),
    width: name === 'shooter' ? 4 : random(least, most),
    height: name === 'shooter' ? 12 : random(least, most),
    speed: name === 'shooter' ? random(8, 14) : random(2, 8),
  }));
  const route = new Float64Array(2 * ROUTE_LENGTH).map((_, i) => {
    const turn = (2 * Math.PI * (i >> 1)) / ROUTE_LENGTH;
    return i % 2 === 0
      ? width * (0.43 + 0.4 * Math.sin(3 * turn))
      : height * (0.5 + 0.4 * Math.cos(2 * turn));
  });
  const [centreX, centreY] = [0, 1].map((axis) => Math.max(...ship.map((point) => point[axis])) / 2);
  return {
    height,
    ship,
    route,
    sprites,
    xy: Float64Array.from(sprites.flatMap((sprite) => [sprite.x, sprite.y])),
    speeds: Float64Array.from(sprites, (sprite) => sprite.speed),
    enemyOutline: ship.map(([x, y]) => [(x - centreX) * 0.6, (y - centreY) * 0.6]),
    enemies: Array.from({ length: name === 'shooter' ? 100 * times : 0 }, () => ({
      x: random(0, width),
      y: random(0, height),
      angle: random(0, 6),
      spin: random(-0.05, 0.05),
    })),
  };
}

/** The game's loop, where positions are kept in an array. */
export function fall({ xy, speeds, height }: Scene): void {
  for (let i = 0, at = 1, count = speeds.length; i < count; i++, at += 2) {
    const y = xy[at] + speeds[i];
    xy[at] = y > height ? y - height : y;
  }
}

/** Makes frames that play `play` with the hero's next place. */
export function alongRoute({ route }: Scene, play: (x: number, y: number) => number): Frame {
  let at = 0;
  return () => {
    at = (at + 2) % route.length;
    return play(route[at], route[at + 1]);
  };
}

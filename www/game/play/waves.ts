// What falls, where and when.
import type { SolidName } from '../sprites';

export const FIELD_WIDTH = 750;

export interface Launch {
  sprite: SolidName;
  x: number;
  y: number;
  /** Units, or radians, a second. */
  vx: number;
  vy: number;
  spin: number;
  /** The shots that a rock can take. A pick-up has none. */
  strength: number;
}

const ROCKS: { sprite: SolidName; strength: number; speed: number }[] = [
  { sprite: 'boulder', strength: 4, speed: 1 },
  { sprite: 'pebble', strength: 1, speed: 1.6 },
  { sprite: 'crystal', strength: 5, speed: 1.1 },
  { sprite: 'crescent', strength: 9, speed: 0.85 },
  { sprite: 'ring', strength: 6, speed: 0.95 },
  { sprite: 'wreck', strength: 14, speed: 0.8 },
];
const ABOVE_THE_SCREEN = -170;

export const between = (low: number, high: number): number => low + Math.random() * (high - low);

/** Every round opens with a pebble through the empty corner of the box of a hero who waits at `x, y`. */
export function openingPebble(x: number, y: number): Launch {
  return { sprite: 'pebble', x: x + 438, y: y - 452, vx: -325, vy: 234, spin: 1.5, strength: 1 };
}

export class Waves {
  private nextRockAt = 0.6;
  private nextPickupAt = 2;
  private pickups = 0;

  /** What is due by `time`, in seconds from the start. It all grows faster and denser as time goes on. */
  due(time: number): Launch[] {
    const launches: Launch[] = [];
    const fall = 250 + Math.min(time * 4, 400);
    const x = () => between(50, FIELD_WIDTH - 50);
    const rock = time >= this.nextRockAt && ROCKS[Math.floor(Math.random() * ROCKS.length)];
    if (rock) {
      this.nextRockAt += Math.max(0.22, 0.8 - time * 0.007);
      const { sprite, strength, speed } = rock;
      const spin = between(0.4, 1.3) * speed * (Math.random() < 0.5 ? -1 : 1);
      const vy = fall * speed * between(0.9, 1.15);
      launches.push({ sprite, strength, spin, x: x(), y: ABOVE_THE_SCREEN, vx: between(-45, 45), vy });
    }
    if (time >= this.nextPickupAt) {
      this.nextPickupAt += 2.2;
      this.pickups += 1;
      const sprite = this.pickups % 13 === 0 ? 'heart' : this.pickups % 6 === 3 ? 'bolt' : 'gem';
      launches.push({ sprite, strength: 0, spin: 0, x: x(), y: ABOVE_THE_SCREEN, vx: 0, vy: fall });
    }
    return launches;
  }
}

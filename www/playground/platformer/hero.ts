// The character of the scenes that have gravity, and the keys that steer it.
import type { Collider, Point, Walk, World } from 'hitpoly';
import { Colour } from '../../game/view/palette';
import { place, type Piece } from '../pieces';

/** In the board's units and seconds. A jump clears a little over three of the platformer's tiles. */
const [SPEED, GRAVITY, JUMP] = [180, 1800, 650];
const BODY = { type: 'capsule', points: [[0, -23], [0, -11]], radius: 11 };
const BODY_PATH = 'M-11-23A11 11 0 0 1 11-23V-11A11 11 0 0 1-11-11Z';
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  jump: ['ArrowUp', 'KeyW', 'Space'],
  down: ['ArrowDown', 'KeyS'],
};

export interface Controls {
  /** -1 for left, 1 for right, or 0. */
  heading: number;
  jump: boolean;
  down: boolean;
}

export function readControls(keys: ReadonlySet<string>): Controls {
  const isDown = (codes: string[]) => codes.some((code) => keys.has(code));
  const heading = Number(isDown(KEYS.right)) - Number(isDown(KEYS.left));
  return { heading, jump: isDown(KEYS.jump), down: isDown(KEYS.down) };
}

/** Plays a slow frame in parts, so that a jump is as high on any screen. */
export function inShortSteps(seconds: number, play: (seconds: number) => void): void {
  const parts = Math.ceil(seconds * 50);
  for (let part = 0; part < parts; part++) play(seconds / parts);
}

/** Its position is that of its feet. */
export class Hero {
  readonly piece: Piece;
  readonly collider: Collider;
  facing = 1;
  floor: Collider | null = null;
  private fallSpeed = 0;

  constructor(world: World, start: Point) {
    const look = { name: 'hero', path: new Path2D(BODY_PATH), fill: Colour.outline, reach: 0 };
    this.piece = place(world, BODY, start.x, start.y, look);
    this.collider = world.hero = this.piece.collider;
  }

  walk(seconds: number, { heading, jump, down }: Controls): Walk {
    this.facing = heading || this.facing;
    this.fallSpeed = this.floor && jump ? -JUMP : this.fallSpeed + GRAVITY * seconds;
    const options = { stepHeight: 10, snap: 10, dropThrough: down };
    const walk = this.collider.walk(heading * SPEED * seconds, this.fallSpeed * seconds, options);
    this.floor = walk.floor;
    if (walk.floor || walk.ceiling) this.fallSpeed = 0;
    return walk;
  }
}

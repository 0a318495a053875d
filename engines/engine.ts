// What an adapter tells the shared code about its engine. Nothing here may make garbage.

/** As in `ctx.setTransform`. */
export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
}

/** How a sprite is drawn. Its matrix takes the picture's pixels, from the anchor, into the world. */
export class View extends Matrix {
  /**
   * Whether the axes are still to be turned by `rotation`, and until then are just two scales, `a` and `d`.
   * A collider takes such a pose as it is, where it would have to find the angle of a matrix.
   */
  isPose = false;
  rotation = 0;
  /** From the top-left corner of the untrimmed picture, in its pixels. */
  anchorX = 0;
  anchorY = 0;
  /** The engine's object for the picture: `null` while there is none, `undefined` if there never is. */
  frame: object | null | undefined = undefined;
  /** Of the untrimmed picture, in its pixels, if there is one. */
  width = 0;
  height = 0;
}

export const DESTROYED = 0;
export const INACTIVE = 1;
export const ACTIVE = 2;
export type Status = typeof DESTROYED | typeof INACTIVE | typeof ACTIVE;

/** Follows one sprite. */
export interface Reader {
  /** Fills `view`, unless the sprite is destroyed. */
  read(view: View): Status;
}

/** What the readers of one world have in common. */
export class Shared {
  /** Counts up whenever the sprites may have moved since they were last read. */
  pass = 0;
  readonly parents = new WeakMap<object, unknown>();
  hasSeenStage = false;
}

export interface Engine<Sprite> {
  name: string;
  /** What `attach` takes, in words. */
  expected: string;
  isSprite(value: Record<string, unknown>): boolean;
  readerOf(sprite: Sprite, shared: Shared): Reader;
  /** What a shapes file may call the frame, the likeliest first. */
  namesOf(frame: object): string[];
}

/** Makes a pose into the matrix that it comes to. */
export function applyRotation(view: View): void {
  const { a, d, rotation } = view;
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  view.a = cos * a;
  view.b = sin * a;
  view.c = -sin * d;
  view.d = cos * d;
  view.isPose = false;
}

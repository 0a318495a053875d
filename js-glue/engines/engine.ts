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

export interface Engine<Sprite> {
  name: string;
  /** What `attach` takes, in words. */
  expected: string;
  isSprite(value: Record<string, unknown>): boolean;
  /** `shared` is the same object for every sprite of a world. */
  readerOf(sprite: Sprite, shared: { hasSeenStage?: boolean }): Reader;
  /** What a shapes file may call the frame, the likeliest first. */
  namesOf(frame: object): string[];
}

/** Makes `matrix` go on through a parent's. */
export function carryThrough(matrix: Matrix, parent: Matrix): void {
  const { a, b, c, d, e, f } = matrix;
  matrix.a = parent.a * a + parent.c * b;
  matrix.b = parent.b * a + parent.d * b;
  matrix.c = parent.a * c + parent.c * d;
  matrix.d = parent.b * c + parent.d * d;
  matrix.e = parent.a * e + parent.c * f + parent.e;
  matrix.f = parent.b * e + parent.d * f + parent.f;
}

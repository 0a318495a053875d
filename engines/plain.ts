// hitpoly/plain, for sprites of no engine: objects that the game draws with `ctx.drawImage`.

import type { DrawContext, World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { type AdapterEngine, createAdapter } from './shared/adapter';
import type { Attach, AttachSkeleton, MoveSprites, SetSpace, Sync } from './shared/api';
import type { Departures } from './shared/departures';
import type { Frame, PictureReader } from './shared/engine';
import type { Picture } from './shared/picture';
import { readPosition, writePosition } from './shared/position';
import { plainSkeletonReader } from './shared/skeleton';
import { setIdentity } from './shared/transform';

export type { AttachOptions } from './shared/api';
export type { Outlines, ShapesFile } from './shared/outlines';

/** Anything with a position, such as the background that a game scrolls. */
export interface PlainPoint {
  x: number;
  y: number;
}

/** `x, y` is the top-left corner, and `width, height` the size that it is drawn at. */
export interface PlainSprite extends PlainPoint {
  readonly width: number;
  readonly height: number;
  /** It is in play unless this is false. */
  readonly visible?: boolean;
  /** Its `src` names the frame in a shapes file. */
  readonly img?: { readonly src?: string } | null;
}

function frameOf({ img }: PlainSprite): Frame | null {
  if (!img) return null;
  const { src } = img;
  return src === undefined ? img : src;
}

/** The picture is taken to be as large as it is drawn, so it needs no loaded image. */
class SpriteReader implements PictureReader {
  /** What `read` last used of the sprite. */
  private frame: Frame | null = null;
  private width = 0;
  private height = 0;

  constructor(private readonly sprite: PlainSprite) {}

  read(out: Picture): void {
    const { width, height } = this.sprite;
    out.frame = this.frame = frameOf(this.sprite);
    this.width = width;
    this.height = height;
    out.width = Math.abs(width);
    out.height = Math.abs(height);
    // A canvas draws a negative size to the left of x, or above y, and does not flip it.
    if (width < 0) out.left = width;
    if (height < 0) out.top = height;
    if (width === 0 || height === 0) out.scaleX = out.scaleY = 0;
  }

  isUnchanged(): boolean {
    const { sprite } = this;
    return sprite.width === this.width && sprite.height === this.height && frameOf(sprite) === this.frame;
  }

  /** Nothing is read of an image but its address. */
  measure(): void {}

  namesOf(frame: unknown): string[] {
    return typeof frame === 'string' ? [frame] : [];
  }
}

/** A plain object has no events, so its `visible` becomes an accessor that counts each time it is hidden. */
function watchVisible(sprite: PlainSprite, departures: Departures): void {
  let descriptor: PropertyDescriptor | undefined;
  for (
    let holder: object | null = sprite;
    holder && !descriptor;
    holder = Object.getPrototypeOf(holder) as object | null
  ) {
    descriptor = Object.getOwnPropertyDescriptor(holder, 'visible');
  }
  // The game's own accessor, or a property that it has locked, is left alone.
  if (descriptor && !descriptor.writable) return;
  let visible = sprite.visible;
  Reflect.defineProperty(sprite, 'visible', {
    configurable: true,
    enumerable: true,
    get: () => visible,
    set(value: boolean) {
      if (value === false) departures.deactivations++;
      visible = value;
    },
  });
}

const isVisible = (sprite: PlainSprite) => sprite.visible !== false;

const engine: AdapterEngine<PlainSprite> = {
  name: 'plain',
  expected: 'an object with the numbers x, y, width and height',
  hasGlobalTransforms: false,
  nodeOf: (value) =>
    typeof value.x === 'number' && typeof value.y === 'number' ? (value as object as PlainSprite) : undefined,
  isDestroyed: () => false,
  parentOf: () => null,
  childrenOf: () => [],
  labelOf: () => '',
  isActive: isVisible,
  isStage: isVisible,
  watch: watchVisible,
  readTransform(sprite, out) {
    setIdentity(out);
    out.e = sprite.x;
    out.f = sprite.y;
  },
  readPosition,
  writePosition,
  pictureReader(sprite, isHandWritten) {
    if (!isHandWritten && !(Number.isFinite(sprite.width) && Number.isFinite(sprite.height))) {
      throw invalidArgument('sprite', sprite, engine.expected);
    }
    return new SpriteReader(sprite);
  },
  showsPicture: (sprite) => 'img' in sprite,
  skeletonReader: plainSkeletonReader,
};

const adapter = createAdapter(engine);

export const attach: Attach<PlainSprite> = adapter.attach;
export const attachSkeleton: AttachSkeleton<PlainPoint & { readonly skeleton: object }> =
  adapter.attachSkeleton;
export const sync: Sync = adapter.sync;
export const moveSprites: MoveSprites = adapter.moveSprites;
export const setSpace: SetSpace<PlainPoint> = adapter.setSpace;

/** For debugging: draws the world on the game's canvas, as `world.draw` does. */
export function draw<Data>(world: World<Data>, ctx: DrawContext): void {
  world.draw(ctx);
}

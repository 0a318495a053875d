// hitpoly/laya, for LayaAir 3. The world is the stage, before that is fitted to the screen.

import type { Collider, World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { attachTo, syncAll } from './attachments';
import type { AttachOptions, Outlines } from './attachments';
import { ACTIVE, DESTROYED, INACTIVE, Matrix } from './engine';
import type { Engine, Reader, Status, View } from './engine';
import { drawThrough } from './overlay';

export type { AttachOptions, Outlines } from './attachments';
export type { ShapesFile } from './outlines';

/** What is used of a `Sprite`, such as an `Image` or an `Animation`. */
export interface LayaSprite {
  readonly destroyed: boolean;
  readonly active: boolean;
  readonly x: number;
  readonly y: number;
  readonly pivotX: number;
  readonly pivotY: number;
  readonly width: number;
  readonly height: number;
  readonly transform: Readonly<Record<'a' | 'b' | 'c' | 'd', number>> | null;
  readonly scrollRect: { readonly x: number; readonly y: number } | null;
}

/** What is used of a `Sprite` to draw on. */
export interface LayaOverlay extends LayaSprite {
  readonly graphics: {
    clear(): void;
    drawLines(x: number, y: number, points: number[], colour: string, width: number): unknown;
  };
}

interface Texture {
  readonly url?: string;
  /** The untrimmed size, in units of the stage. */
  readonly sourceWidth: number;
  readonly sourceHeight: number;
  /** The trimmed picture, within the untrimmed. */
  readonly offsetX: number;
  readonly offsetY: number;
  readonly width: number;
  readonly height: number;
  /** The `scale` of its atlas. */
  readonly scaleRate?: number;
}

/** A command of a `Graphics`. Those that draw a picture have a texture. */
interface Command {
  readonly texture?: Texture | null;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Whether those four are shares of the sprite's size. */
  readonly percent?: boolean;
  /** From 3.3. Until then, those four were of the trimmed picture. */
  readonly getBounds?: unknown;
}

interface Node extends LayaSprite {
  readonly stage: unknown;
  /** From 3.3, `parent` passes over the scrolling container inside a panel. */
  readonly _parent: Node | null;
  readonly texture?: Texture | null;
  /** An Image's texture. An Animation has a URL here. */
  readonly source?: Texture | string | null;
  /** Reading `graphics` would make one. */
  readonly _graphics?: { readonly cmds: readonly Command[] | null } | null;
  readonly _isWidthSet?: boolean;
  readonly _isHeightSet?: boolean;
}

const step = new Matrix();

/** From the space that the node draws in, to its parent's. */
function readLocal(node: Node, matrix: Matrix): void {
  const { transform, scrollRect } = node;
  const x = node.pivotX + (scrollRect ? scrollRect.x : 0);
  const y = node.pivotY + (scrollRect ? scrollRect.y : 0);
  matrix.a = transform ? transform.a : 1;
  matrix.b = transform ? transform.b : 0;
  matrix.c = transform ? transform.c : 0;
  matrix.d = transform ? transform.d : 1;
  matrix.e = node.x - matrix.a * x - matrix.c * y;
  matrix.f = node.y - matrix.b * x - matrix.d * y;
}

/** Makes `matrix` go on through a parent's. */
function carryThrough(matrix: Matrix, parent: Matrix): void {
  const { a, b, c, d, e, f } = matrix;
  matrix.a = parent.a * a + parent.c * b;
  matrix.b = parent.b * a + parent.d * b;
  matrix.c = parent.a * c + parent.c * d;
  matrix.d = parent.b * c + parent.d * d;
  matrix.e = parent.a * e + parent.c * f + parent.e;
  matrix.f = parent.b * e + parent.d * f + parent.f;
}

const IDENTITY = new Matrix();

/** Laya's own global matrix leaves out skew or `scrollRect`, by version, so this follows its renderer. */
function readMatrix(sprite: Node, matrix: Matrix): Status {
  const { stage } = sprite;
  if (sprite === stage) {
    Object.assign(matrix, IDENTITY);
    return ACTIVE;
  }
  readLocal(sprite, matrix);
  let isActive = sprite.active;
  let node = sprite._parent;
  for (; node && node !== stage; node = node._parent) {
    readLocal(node, step);
    carryThrough(matrix, step);
    isActive = isActive && node.active;
  }
  return isActive && node ? ACTIVE : INACTIVE;
}

/** Where the untrimmed picture lies in the sprite's own space. */
const drawn = { x: 0, y: 0, width: 0, height: 0 };

/** Fills `drawn`. A sprite may show its picture in three ways. */
function findPicture(sprite: Node): Texture | null {
  const { source, _graphics: graphics } = sprite;
  const texture = sprite.texture || (typeof source === 'object' ? source : null);
  if (texture) {
    drawn.x = drawn.y = 0;
    // Until it is set, `width` is that of the trimmed picture.
    drawn.width = sprite._isWidthSet ? sprite.width : texture.sourceWidth;
    drawn.height = sprite._isHeightSet ? sprite.height : texture.sourceHeight;
    return texture;
  }
  const commands = graphics && graphics.cmds;
  for (let i = 0; commands && i < commands.length; i++) {
    if (commands[i].texture) return measureCommand(sprite, commands[i], commands[i].texture as Texture);
  }
  return null;
}

function measureCommand(sprite: Node, command: Command, texture: Texture): Texture {
  const unitX = command.percent ? sprite.width : 1;
  const unitY = command.percent ? sprite.height : 1;
  drawn.x = command.x * unitX;
  drawn.y = command.y * unitY;
  drawn.width = command.width * unitX;
  drawn.height = command.height * unitY;
  if (!command.getBounds) {
    const scaleX = texture.width && drawn.width / texture.width;
    const scaleY = texture.height && drawn.height / texture.height;
    drawn.x -= texture.offsetX * scaleX;
    drawn.y -= texture.offsetY * scaleY;
    drawn.width = texture.sourceWidth * scaleX;
    drawn.height = texture.sourceHeight * scaleY;
  }
  return texture;
}

class SpriteReader implements Reader {
  constructor(private readonly sprite: Node) {}

  read(view: View): Status {
    const { sprite } = this;
    if (sprite.destroyed) return DESTROYED;
    const status = readMatrix(sprite, view);
    const { pivotX, pivotY } = sprite;
    view.e += view.a * pivotX + view.c * pivotY;
    view.f += view.b * pivotX + view.d * pivotY;
    view.anchorX = pivotX;
    view.anchorY = pivotY;
    const texture = (view.frame = findPicture(sprite));
    if (texture) {
      view.width = texture.sourceWidth * (texture.scaleRate || 1);
      view.height = texture.sourceHeight * (texture.scaleRate || 1);
      const scaleX = view.width && drawn.width / view.width;
      const scaleY = view.height && drawn.height / view.height;
      view.anchorX = scaleX && (pivotX - drawn.x) / scaleX;
      view.anchorY = scaleY && (pivotY - drawn.y) / scaleY;
      view.a *= scaleX;
      view.b *= scaleX;
      view.c *= scaleY;
      view.d *= scaleY;
    }
    return status;
  }
}

const engine: Engine<LayaSprite> = {
  name: 'laya',
  expected: 'a Sprite of LayaAir 3, such as the owner of a script',
  isSprite: (value) => 'pivotX' in value && '_parent' in value,
  readerOf: (sprite) => new SpriteReader(sprite as Node),
  namesOf: (texture) => [(texture as Texture).url || ''],
};

/** Gives the sprite a collider, whose `data` is the sprite. `sync` keeps it there. */
export function attach<Data>(
  world: World<Data>,
  sprite: LayaSprite,
  outlines: Outlines,
  options?: AttachOptions,
): Collider<Data> {
  return attachTo(engine, world, sprite, outlines, options);
}

/** Lays every attached collider over its sprite. Call it before `step`, in `onLateUpdate`. */
export function sync<Data>(world: World<Data>): void {
  syncAll(engine.name, world);
}

/** For debugging: clears the graphics of `overlay`, and draws there what `world.draw` would. */
export function draw<Data>(world: World<Data>, overlay: LayaOverlay): void {
  if (!engine.isSprite(Object(overlay))) throw invalidArgument('overlay', overlay, 'an empty Laya.Sprite');
  const matrix = new Matrix();
  readMatrix(overlay as LayaSprite as Node, matrix);
  overlay.graphics.clear();
  drawThrough(world, matrix, (points, colour, alpha, width) => {
    const style = `rgba(${colour >> 16},${(colour >> 8) & 255},${colour & 255},${alpha})`;
    overlay.graphics.drawLines(0, 0, points, style, width);
  });
}

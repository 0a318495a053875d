// hitpoly/phaser, for Phaser 3 and 4.

import type { Collider, World } from '../api';
import { invalidArgument } from '../errors';
import { attachTo, syncAll } from './attachments';
import type { AttachOptions, Outlines } from './attachments';
import { ACTIVE, carryThrough, DESTROYED, INACTIVE, Matrix } from './engine';
import type { Engine, Reader, Status, View } from './engine';
import { drawThrough, trace } from './overlay';

export type { AttachOptions, Outlines } from './attachments';
export type { ShapesFile } from './outlines';

/** What is used of a game object. */
export interface PhaserObject {
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly active: boolean;
  readonly scene?: object;
  readonly parentContainer?: PhaserObject | null;
}

/** What is used of a `Graphics`. */
export interface PhaserGraphics extends PhaserObject {
  clear(): unknown;
  lineStyle(width: number, colour: number, alpha: number): unknown;
  beginPath(): unknown;
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
  strokePath(): unknown;
}

interface Frame {
  readonly name: string | number;
  readonly texture: { readonly key: string };
  readonly realWidth: number;
  readonly realHeight: number;
  readonly customPivot: boolean;
}

/** The scene's own list, which is in no other, or a Layer. */
interface DisplayList {
  readonly active?: boolean;
  readonly displayList?: DisplayList | null;
}

interface GameObject extends PhaserObject, Pick<DisplayList, 'displayList'> {
  readonly frame?: Frame | null;
  readonly displayOriginX?: number;
  readonly displayOriginY?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** A Container's children. */
  readonly list?: unknown;
}

const step = new Matrix();

function readLocal(object: PhaserObject, matrix: Matrix): void {
  const { rotation, scaleX, scaleY } = object;
  const cos = rotation === 0 ? 1 : Math.cos(rotation);
  const sin = rotation === 0 ? 0 : Math.sin(rotation);
  matrix.a = cos * scaleX;
  matrix.b = sin * scaleX;
  matrix.c = -sin * scaleY;
  matrix.d = cos * scaleY;
  matrix.e = object.x;
  matrix.f = object.y;
}

/** The same as `getWorldTransformMatrix`, whose 32-bit floats would open cracks between flush sprites. */
function readMatrix(object: GameObject, matrix: Matrix): Status {
  readLocal(object, matrix);
  let isActive = object.active;
  let top = object;
  while (top.parentContainer) {
    top = top.parentContainer;
    readLocal(top, step);
    carryThrough(matrix, step);
    isActive = isActive && top.active;
  }
  let list = top.displayList;
  while (list && list.displayList !== undefined) list = list.active === false ? null : list.displayList;
  return isActive && list ? ACTIVE : INACTIVE;
}

class ObjectReader implements Reader {
  constructor(private readonly object: GameObject) {}

  read(view: View): Status {
    const { object } = this;
    if (!object.scene) return DESTROYED;
    const status = readMatrix(object, view);
    const { frame } = object;
    // A Container reports an origin, but draws its children without it.
    view.anchorX = object.list ? 0 : object.displayOriginX || 0;
    view.anchorY = object.list ? 0 : object.displayOriginY || 0;
    view.frame = frame && frame.texture && frame.texture.key === '__DEFAULT' ? null : frame;
    if (!frame) return status;
    // A frame outlives its texture, but its sizes do not.
    if (!frame.texture) view.frame = null;
    view.width = frame.texture ? frame.realWidth : 0;
    view.height = frame.texture ? frame.realHeight : 0;
    // A picture flips within its frame, unless an atlas gave the frame a pivot of its own.
    if (object.flipX) {
      if (!frame.customPivot) view.anchorX = view.width - view.anchorX;
      view.a = -view.a;
      view.b = -view.b;
    }
    if (object.flipY) {
      if (!frame.customPivot) view.anchorY = view.height - view.anchorY;
      view.c = -view.c;
      view.d = -view.d;
    }
    return status;
  }
}

const engine: Engine<PhaserObject> = {
  name: 'phaser',
  expected: "a game object of Phaser's, such as a Sprite or a Container",
  isSprite: (value) => 'parentContainer' in value && 'scaleX' in value,
  readerOf: (object) => new ObjectReader(object),
  namesOf(frame) {
    const { name, texture } = frame as Frame;
    if (name === '__BASE') return [texture.key];
    // The cells of a sprite sheet have numbers, as those of `--grid` do.
    return typeof name === 'number' ? [`${texture.key}_${name}`] : [name, `${texture.key}/${name}`];
  },
};

/** Gives the sprite a collider, whose `data` is the sprite. `sync` keeps it there. */
export function attach<Data>(
  world: World<Data>,
  sprite: PhaserObject,
  outlines: Outlines,
  options?: AttachOptions,
): Collider<Data> {
  return attachTo(engine, world, sprite, outlines, options);
}

/** Lays every attached collider over its sprite. Call it before `step`, once the sprites have moved. */
export function sync<Data>(world: World<Data>): void {
  syncAll(engine.name, world);
}

/** For debugging: clears `graphics`, and draws on it what `world.draw` would. */
export function draw<Data>(world: World<Data>, graphics: PhaserGraphics): void {
  if (!Object(graphics).strokePath) throw invalidArgument('graphics', graphics, 'this.add.graphics()');
  const matrix = new Matrix();
  readMatrix(graphics, matrix);
  graphics.clear();
  drawThrough(world, matrix, (points, colour, alpha, width) => {
    graphics.lineStyle(width, colour, alpha);
    graphics.beginPath();
    trace(graphics, points);
    graphics.strokePath();
  });
}

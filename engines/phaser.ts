// hitpoly/phaser, for Phaser 3 and 4.

import type { Collider, World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { attachTo, syncAll } from './attachments';
import type { AttachOptions, Outlines } from './attachments';
import { ACTIVE, applyRotation, DESTROYED, INACTIVE, Shared, View } from './engine';
import type { Engine, Reader, Status } from './engine';
import { drawThrough, trace } from './overlay';
import { Descendant } from './parents';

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

function isOnDisplay(object: GameObject): boolean {
  let list = object.displayList;
  while (list && list.displayList !== undefined) list = list.active === false ? null : list.displayList;
  return !!list;
}

class ObjectReader extends Descendant<GameObject> implements Reader {
  protected readerOf(container: GameObject): ObjectReader {
    return new ObjectReader(container, this.shared);
  }

  /** The same as `getWorldTransformMatrix`, whose 32-bit floats would open cracks between flush sprites. */
  readPlace(view: View): boolean {
    const object = this.node;
    view.isPose = true;
    view.rotation = object.rotation;
    view.a = object.scaleX;
    view.b = view.c = 0;
    view.d = object.scaleY;
    view.e = object.x;
    view.f = object.y;
    const container = object.parentContainer;
    return (container ? this.carryUp(view, container) : isOnDisplay(object)) && object.active;
  }

  read(view: View): Status {
    const object = this.node;
    if (!object.scene) return DESTROYED;
    const status = this.readPlace(view) ? ACTIVE : INACTIVE;
    const { frame } = object;
    // A Container reports an origin, but draws its children without it.
    view.anchorX = object.list ? 0 : object.displayOriginX || 0;
    view.anchorY = object.list ? 0 : object.displayOriginY || 0;
    // A frame outlives its texture, but its sizes do not.
    if (!frame || !frame.texture) {
      view.frame = frame && null;
      return status;
    }
    view.frame = frame.texture.key === '__DEFAULT' ? null : frame;
    view.width = frame.realWidth;
    view.height = frame.realHeight;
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
  readerOf: (object, shared) => new ObjectReader(object, shared),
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
  const view = new View();
  new ObjectReader(graphics, new Shared()).readPlace(view);
  if (view.isPose) applyRotation(view);
  graphics.clear();
  drawThrough(world, view, (points, colour, alpha, width) => {
    graphics.lineStyle(width, colour, alpha);
    graphics.beginPath();
    trace(graphics, points);
    graphics.strokePath();
  });
}

// hitpoly/cocos, for Cocos Creator 3. The world has y up, as the scene does.

import type { Collider, World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { attachTo, syncAll } from './attachments';
import type { AttachOptions, Outlines } from './attachments';
import { ACTIVE, DESTROYED, INACTIVE } from './engine';
import type { Engine, Reader, Status, View } from './engine';
import { drawThrough, trace } from './overlay';

export type { AttachOptions, Outlines } from './attachments';
export type { ShapesFile } from './outlines';

/** What is used of a `Node`. */
export interface CocosNode {
  readonly isValid: boolean;
  readonly activeInHierarchy: boolean;
  readonly worldMatrix: Readonly<Record<'m00' | 'm01' | 'm04' | 'm05' | 'm12' | 'm13', number>>;
  getComponent(className: string): unknown;
}

/** What is used of a `Sprite`, or of any other component. */
export interface CocosComponent {
  readonly isValid: boolean;
  readonly node: CocosNode;
}

/** What is used of a `Graphics`. */
export interface CocosGraphics extends CocosComponent {
  lineWidth: number;
  strokeColor: { clone(): { set(red: number, green: number, blue: number, alpha: number): unknown } };
  clear(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  stroke(): void;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

interface UITransform extends Size {
  readonly isValid: boolean;
  readonly anchorX: number;
  readonly anchorY: number;
}

interface SpriteFrame {
  readonly name: string;
  readonly originalSize: Size;
  /** What is left after trimming. */
  readonly rect: Size;
  /** From the middle of the untrimmed picture to the middle of `rect`, with y up. */
  readonly offset: { readonly x: number; readonly y: number };
  readonly flipUVX?: boolean;
  readonly flipUVY?: boolean;
}

interface Sprite {
  readonly isValid: boolean;
  readonly spriteFrame: SpriteFrame | null;
  readonly trim: boolean;
  readonly type: number;
}

/** The components that are read, by their names in `cc`. */
export interface CocosParts {
  UITransform: UITransform;
  Sprite: Sprite;
}

const SIMPLE = 0;

class NodeReader implements Reader {
  private box: UITransform | null = null;
  private sprite: Sprite | null = null;

  constructor(
    private readonly owner: CocosNode | CocosComponent,
    private readonly node: CocosNode,
  ) {}

  read(view: View): Status {
    const { node } = this;
    if (!this.owner.isValid) return DESTROYED;
    if (!this.box || !this.box.isValid) this.box = node.getComponent('cc.UITransform') as UITransform | null;
    if (!this.sprite || !this.sprite.isValid) this.sprite = node.getComponent('cc.Sprite') as Sprite | null;
    const { box, sprite } = this;
    const frame = (view.frame = sprite ? sprite.spriteFrame : undefined);
    let scaleX = 1;
    // A picture has y down.
    let scaleY = -1;
    if (box && sprite && frame) {
      const { originalSize, rect, offset } = frame;
      const { width, height } = originalSize;
      // The node's box holds the trimmed picture, unless a simple sprite has Trim off.
      const isTrimmed = sprite.trim || sprite.type !== SIMPLE;
      const shownWidth = isTrimmed ? rect.width : width;
      const shownHeight = isTrimmed ? rect.height : height;
      const middleX = 0.5 * width + offset.x;
      const middleY = 0.5 * height - offset.y;
      view.width = width;
      view.height = height;
      view.anchorX = isTrimmed ? middleX + (box.anchorX - 0.5) * shownWidth : box.anchorX * width;
      view.anchorY = isTrimmed ? middleY + (0.5 - box.anchorY) * shownHeight : (1 - box.anchorY) * height;
      scaleX = shownWidth === 0 ? 0 : box.width === shownWidth ? 1 : box.width / shownWidth;
      scaleY = shownHeight === 0 ? 0 : box.height === shownHeight ? -1 : -box.height / shownHeight;
      if (frame.flipUVX) {
        view.anchorX = 2 * middleX - view.anchorX;
        scaleX = -scaleX;
      }
      if (frame.flipUVY) {
        view.anchorY = 2 * middleY - view.anchorY;
        scaleY = -scaleY;
      }
    } else {
      view.anchorX = box ? box.anchorX * box.width : 0;
      view.anchorY = box ? (1 - box.anchorY) * box.height : 0;
    }
    const matrix = node.worldMatrix;
    view.a = matrix.m00 * scaleX;
    view.b = matrix.m01 * scaleX;
    view.c = matrix.m04 * scaleY;
    view.d = matrix.m05 * scaleY;
    view.e = matrix.m12;
    view.f = matrix.m13;
    return node.activeInHierarchy ? ACTIVE : INACTIVE;
  }
}

const nodeOf = (owner: CocosNode | CocosComponent) => ('worldMatrix' in owner ? owner : owner.node);

const engine: Engine<CocosNode | CocosComponent> = {
  name: 'cocos',
  expected: 'a Node of Cocos Creator 3, or one of its components',
  isSprite: (value) => 'worldMatrix' in value || 'worldMatrix' in Object(value.node),
  readerOf: (owner) => new NodeReader(owner, nodeOf(owner)),
  namesOf: (frame) => [(frame as SpriteFrame).name],
};

/** Gives the sprite a collider, whose `data` is the sprite. `sync` keeps it there. */
export function attach<Data>(
  world: World<Data>,
  sprite: CocosNode | CocosComponent,
  outlines: Outlines,
  options?: AttachOptions,
): Collider<Data> {
  return attachTo(engine, world, sprite, outlines, options);
}

/** Lays every attached collider over its sprite. Call it before `step`, in `lateUpdate`. */
export function sync<Data>(world: World<Data>): void {
  syncAll(engine.name, world);
}

/** For debugging: clears `graphics`, and draws on it what `world.draw` would. */
export function draw<Data>(world: World<Data>, graphics: CocosGraphics): void {
  if (!Object(graphics).strokeColor) throw invalidArgument('graphics', graphics, 'a Graphics component');
  const { m00: a, m01: b, m04: c, m05: d, m12: e, m13: f } = graphics.node.worldMatrix;
  const strokeColor = graphics.strokeColor.clone();
  graphics.clear();
  drawThrough(world, { a, b, c, d, e, f }, (points, colour, alpha, width) => {
    strokeColor.set(colour >> 16, (colour >> 8) & 255, colour & 255, 255 * alpha);
    Object.assign(graphics, { strokeColor, lineWidth: width });
    trace(graphics, points);
    graphics.stroke();
  });
}

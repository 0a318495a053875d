// hitpoly/pixi, for PixiJS 8.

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

interface Point {
  readonly x: number;
  readonly y: number;
}

/** What is used of a `Container`, such as a `Sprite`. */
export interface PixiContainer {
  readonly destroyed: boolean;
  readonly parent: PixiContainer | null;
  readonly children: readonly unknown[];
  readonly isRenderGroup: boolean;
  readonly pivot: Point;
  readonly localTransform: Readonly<Record<'a' | 'b' | 'c' | 'd' | 'tx' | 'ty', number>>;
  updateLocalTransform(): void;
}

/** What is used of a `Graphics`. */
export interface PixiGraphics extends PixiContainer {
  clear(): unknown;
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
  stroke(style: { color: number; alpha: number; width: number }): unknown;
}

interface Texture {
  readonly label?: string;
  /** The untrimmed size, in units of the stage. */
  readonly orig: { readonly width: number; readonly height: number };
  readonly source: { readonly resolution: number } | null;
}

interface Sprite extends PixiContainer {
  readonly parent: Sprite | null;
  readonly rotation: number;
  /** Reading `scale`, `skew` or `pivot` would make a point for each sprite, and takes a call. */
  readonly _scale: Point;
  readonly _skew: Point;
  readonly _pivot: Point;
  readonly texture?: Texture | null;
  readonly anchor?: Point;
}

/** `worldTransform` is of the last render, so this takes the local one, which is up to date. */
function readLocal(node: Sprite, view: View): void {
  node.updateLocalTransform();
  const { a, b, c, d, tx, ty } = node.localTransform;
  const { x, y } = node._scale;
  const skew = node._skew;
  // A plug-in, such as one for layout, may scale the matrix and leave `scale` as it is.
  const isPose = skew.x === 0 && skew.y === 0 && Math.abs(a * d - b * c - x * y) < 1e-9 * Math.abs(x * y);
  view.isPose = isPose;
  view.rotation = node.rotation;
  view.a = isPose ? x : a;
  view.b = isPose ? 0 : b;
  view.c = isPose ? 0 : c;
  view.d = isPose ? y : d;
  view.e = tx;
  view.f = ty;
}

class ContainerReader extends Descendant<Sprite> implements Reader {
  protected readerOf(container: Sprite): ContainerReader {
    return new ContainerReader(container, this.shared);
  }

  readPlace(view: View): boolean {
    readLocal(this.node, view);
    return this.carryToWorld(view);
  }

  read(view: View): Status {
    const sprite = this.node;
    if (sprite.destroyed) return DESTROYED;
    const { _pivot: pivot, anchor, localTransform: local } = sprite;
    // A Graphics has a method by that name.
    const texture = anchor && sprite.texture;
    readLocal(sprite, view);
    // The pivot is the point that stays at the sprite's position.
    view.e += local.a * pivot.x + local.c * pivot.y;
    view.f += local.b * pivot.x + local.d * pivot.y;
    const status = this.carryToWorld(view) ? ACTIVE : INACTIVE;
    view.anchorX = pivot.x;
    view.anchorY = pivot.y;
    view.frame = texture && texture.label === 'EMPTY' ? null : texture;
    if (anchor && texture) {
      const resolution = texture.source ? texture.source.resolution : 1;
      view.width = texture.orig.width * resolution;
      view.height = texture.orig.height * resolution;
      view.anchorX = anchor.x * view.width + pivot.x * resolution;
      view.anchorY = anchor.y * view.height + pivot.y * resolution;
      const pixel = 1 / resolution;
      view.a *= pixel;
      view.b *= pixel;
      view.c *= pixel;
      view.d *= pixel;
    }
    return status;
  }

  private carryToWorld(view: View): boolean {
    const { parent } = this.node;
    return parent ? this.carryUp(view, parent) : this.isStage();
  }

  /**
   * Pixi marks no container as the stage, except that a render makes it a render group. Until then any
   * container will do, but one that has been taken from its parent.
   */
  private isStage(): boolean {
    const root = this.node;
    if (this.parent) return false;
    if (root.isRenderGroup) return (this.shared.hasSeenStage = true);
    return !this.shared.hasSeenStage && root.children.length > 0;
  }
}

const engine: Engine<PixiContainer> = {
  name: 'pixi',
  expected: 'a Sprite or another Container of PixiJS 8',
  isSprite: (value) => typeof value.updateLocalTransform === 'function',
  readerOf: (sprite, shared) => new ContainerReader(sprite as Sprite, shared),
  namesOf: (texture) => [(texture as Texture).label || ''],
};

/** Gives the sprite a collider, whose `data` is the sprite. `sync` keeps it there. */
export function attach<Data>(
  world: World<Data>,
  sprite: PixiContainer,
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
export function draw<Data>(world: World<Data>, graphics: PixiGraphics): void {
  if (!Object(graphics).stroke) throw invalidArgument('graphics', graphics, 'a Graphics of PixiJS 8');
  const view = new View();
  new ContainerReader(graphics as PixiContainer as Sprite, new Shared()).readPlace(view);
  if (view.isPose) applyRotation(view);
  graphics.clear();
  drawThrough(world, view, (points, color, alpha, width) => {
    trace(graphics, points);
    graphics.stroke({ color, alpha, width });
  });
}

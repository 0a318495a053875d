// hitpoly/pixi, for PixiJS 8.

import type { Collider, World } from '../api';
import { invalidArgument } from '../errors';
import { attachTo, syncAll } from './attachments';
import type { AttachOptions, Outlines } from './attachments';
import { ACTIVE, DESTROYED, INACTIVE, View } from './engine';
import type { Engine, Reader, Status } from './engine';
import { drawThrough, trace } from './overlay';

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
  readonly texture?: Texture | null;
  readonly anchor?: Point;
}

class ContainerReader implements Reader {
  /** The sprite and its ancestors, as they last were. */
  private readonly chain: PixiContainer[] = [];
  private root: PixiContainer | undefined = undefined;
  private isCutOff = false;

  constructor(
    private readonly sprite: Sprite,
    private readonly shared: { hasSeenStage?: boolean },
  ) {}

  read(view: View): Status {
    const { sprite } = this;
    if (sprite.destroyed) return DESTROYED;
    const { pivot, anchor } = sprite;
    // A Graphics has a method by that name.
    const texture = anchor && sprite.texture;
    const status = this.readMatrix(view);
    // The pivot is the point that stays at the sprite's position.
    view.e += view.a * pivot.x + view.c * pivot.y;
    view.f += view.b * pivot.x + view.d * pivot.y;
    view.anchorX = pivot.x;
    view.anchorY = pivot.y;
    view.frame = texture && texture.label === 'EMPTY' ? null : texture;
    if (anchor && texture) {
      const resolution = texture.source ? texture.source.resolution : 1;
      view.width = texture.orig.width * resolution;
      view.height = texture.orig.height * resolution;
      view.anchorX = anchor.x * view.width + pivot.x * resolution;
      view.anchorY = anchor.y * view.height + pivot.y * resolution;
      view.a /= resolution;
      view.b /= resolution;
      view.c /= resolution;
      view.d /= resolution;
    }
    return status;
  }

  /** `worldTransform` is of the last render, so this goes through the local ones, which are up to date. */
  readMatrix(view: View): Status {
    const { chain } = this;
    let a = 1,
      b = 0,
      c = 0,
      d = 1,
      e = 0,
      f = 0;
    let node: PixiContainer = this.sprite;
    let depth = 0;
    for (;;) {
      node.updateLocalTransform();
      const local = node.localTransform;
      const nextA = local.a * a + local.c * b;
      const nextC = local.a * c + local.c * d;
      const nextE = local.a * e + local.c * f + local.tx;
      b = local.b * a + local.d * b;
      d = local.b * c + local.d * d;
      f = local.b * e + local.d * f + local.ty;
      a = nextA;
      c = nextC;
      e = nextE;
      if (!node.parent) break;
      chain[depth++] = node;
      node = node.parent;
    }
    view.a = a;
    view.b = b;
    view.c = c;
    view.d = d;
    view.e = e;
    view.f = f;
    if (node !== this.root) {
      this.isCutOff = chain.includes(node);
      chain.length = depth;
      this.root = node;
    }
    return this.isStage(node) ? ACTIVE : INACTIVE;
  }

  /**
   * Pixi marks no container as the stage, except that a render makes it a render group. Until then any
   * container will do, but one that has been taken from its parent.
   */
  private isStage(root: PixiContainer): boolean {
    if (this.isCutOff) return false;
    if (root.isRenderGroup) return (this.shared.hasSeenStage = true);
    return !this.shared.hasSeenStage && root.children.length > 0;
  }
}

const engine: Engine<PixiContainer> = {
  name: 'pixi',
  expected: 'a Sprite or another Container of PixiJS 8',
  isSprite: (value) => typeof value.updateLocalTransform === 'function',
  readerOf: (sprite, shared) => new ContainerReader(sprite, shared),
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
  new ContainerReader(graphics, {}).readMatrix(view);
  graphics.clear();
  drawThrough(world, view, (points, color, alpha, width) => {
    trace(graphics, points);
    graphics.stroke({ color, alpha, width });
  });
}

// hitpoly/pixi, for PixiJS 7 and 8.

import type { World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import type { Point } from '../js-glue/types';
import { showsTexture, TextureReader, type Textured } from './pixi-picture';
import { type AdapterEngine, createAdapter } from './shared/adapter';
import type { Attach, AttachSkeleton, MoveSprites, SetSpace, Sync } from './shared/api';
import type { StageHistory } from './shared/engine';
import { addPath } from './shared/overlay';
import { readPosition, writePosition } from './shared/position';
import { plainSkeletonReader } from './shared/skeleton';
import type { Transform } from './shared/transform';

export type { AttachOptions } from './shared/api';
export type { Outlines, ShapesFile } from './shared/outlines';

/** What is used of a `Container`, such as a `Sprite`. */
export interface PixiContainer {
  x: number;
  y: number;
  readonly rotation: number;
  readonly destroyed: boolean;
  readonly parent: PixiContainer | null;
  readonly children?: readonly unknown[];
  readonly pivot: Readonly<Point>;
  readonly localTransform: Readonly<Record<'a' | 'b' | 'c' | 'd' | 'tx' | 'ty', number>>;
}

/** What is used of a `Graphics`. */
export interface PixiGraphics extends PixiContainer {
  clear(): unknown;
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
  lineStyle(width: number, color: number, alpha: number): unknown;
  /** From PixiJS 8. */
  stroke?(style: { color: number; alpha: number; width: number }): unknown;
}

interface Node extends PixiContainer, Textured {
  readonly parent: Node | null;
  readonly children: readonly Node[];
  readonly label?: string;
  readonly name?: string;
  on(event: 'removed', listener: () => void): unknown;

  /** PixiJS 8. Reading `scale`, `skew` or `pivot` there would make a point for each sprite. */
  readonly _scale: Point;
  readonly _skew: Point;
  readonly _pivot: Point;
  readonly isRenderGroup?: boolean;
  updateLocalTransform?(): void;

  /** PixiJS 7. */
  readonly transform: Readonly<Record<'scale' | 'skew' | 'pivot', Point>> & { updateLocalTransform(): void };
  readonly tempDisplayObjectParent?: object | null;
}

/** `worldTransform` is of the last render, so this brings the local transform up to date and reads that. */
function readTransform(node: Node, out: Transform): void {
  const isVersion7 = node.updateLocalTransform === undefined;
  if (node.updateLocalTransform) node.updateLocalTransform();
  else node.transform.updateLocalTransform();
  const { a, b, c, d, tx, ty } = node.localTransform;
  const { x, y } = isVersion7 ? node.transform.scale : node._scale;
  const skew = isVersion7 ? node.transform.skew : node._skew;
  const pivot = isVersion7 ? node.transform.pivot : node._pivot;
  // A plug-in, such as one for layout, may scale the matrix and leave `scale` as it is.
  const isPose = skew.x === 0 && skew.y === 0 && Math.abs(a * d - b * c - x * y) < 1e-9 * Math.abs(x * y);
  out.isPose = isPose;
  out.rotation = node.rotation;
  out.a = isPose ? x : a;
  out.b = isPose ? 0 : b;
  out.c = isPose ? 0 : c;
  out.d = isPose ? y : d;
  out.e = tx + a * pivot.x + c * pivot.y;
  out.f = ty + b * pivot.x + d * pivot.y;
  out.anchorX = pivot.x;
  out.anchorY = pivot.y;
}

/**
 * Pixi marks no container as the stage, but a render leaves a trace on it. Until the first render, any
 * container with children will do, unless it was taken from a parent.
 */
function isStage(root: Node, { hasHadParent, scene }: StageHistory): boolean {
  if (hasHadParent) return false;
  const hasChildren = root.children.length > 0;
  if (root.isRenderGroup || (root.tempDisplayObjectParent && hasChildren)) return (scene.hasSeenStage = true);
  return !scene.hasSeenStage && hasChildren;
}

const engine: AdapterEngine<Node> = {
  name: 'pixi',
  expected: 'a Sprite or another Container of PixiJS 7 or 8',
  hasGlobalTransforms: false,
  nodeOf: (value) => ('localTransform' in value && 'pivot' in value ? (value as object as Node) : undefined),
  isDestroyed: (node) => (node as Node).destroyed,
  parentOf: (node) => node.parent,
  childrenOf: (node) => node.children,
  labelOf: (node) => node.label || node.name || node.constructor.name,
  isActive: () => true,
  isStage,
  watch: (node, departures) => void node.on('removed', () => departures.removals++),
  readTransform,
  readPosition,
  writePosition,
  pictureReader: (node) => new TextureReader(node),
  showsPicture: showsTexture,
  skeletonReader: plainSkeletonReader,
};

const adapter = createAdapter(engine);

export const attach: Attach<PixiContainer> = adapter.attach;
export const attachSkeleton: AttachSkeleton<PixiContainer> = adapter.attachSkeleton;
export const sync: Sync = adapter.sync;
export const moveSprites: MoveSprites = adapter.moveSprites;
export const setSpace: SetSpace<PixiContainer> = adapter.setSpace;

/** For debugging: clears `graphics`, and draws on it what `world.draw` would. */
export function draw<Data>(world: World<Data>, graphics: PixiGraphics): void {
  if (!Object(graphics).lineTo) throw invalidArgument('graphics', graphics, 'a Graphics of PixiJS 7 or 8');
  graphics.clear();
  adapter.drawOn(world, graphics as PixiContainer as Node, (points, color, alpha, width) => {
    if (!graphics.stroke) graphics.lineStyle(width, color, alpha);
    addPath(graphics, points);
    if (graphics.stroke) graphics.stroke({ color, alpha, width });
  });
}

// hitpoly/laya, for LayaAir 3. The world is the stage, before that is fitted to the screen.

import type { World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { type Drawable, showsPicture, SpriteReader } from './laya-picture';
import { type Animated, skeletonReader } from './laya-skeleton';
import { type AdapterEngine, createAdapter } from './shared/adapter';
import type { Attach, AttachSkeleton, MoveSprites, SetSpace, Sync } from './shared/api';
import { watchDeactivation } from './shared/departures';
import { readPosition, writePosition } from './shared/position';
import { setIdentity, type Transform } from './shared/transform';

export type { AttachOptions } from './shared/api';
export type { Outlines, ShapesFile } from './shared/outlines';

/** What is used of a `Sprite`, such as an `Image` or an `Animation`. */
export interface LayaSprite {
  x: number;
  y: number;
  readonly destroyed: boolean;
  readonly active: boolean;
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

interface Node extends LayaSprite, Drawable, Animated {
  readonly name: string;
  readonly stage: unknown;
  /** From 3.3, `parent` passes over the scrolling container inside a panel. */
  readonly _parent: Node | null;
  readonly _children: readonly Node[];
  on(event: 'removed', caller: null, listener: () => void): unknown;
}

const isStage = (node: Node) => node === node.stage;

/** Laya's own global matrix leaves out skew or `scrollRect`, by version, so this follows its renderer. */
function readTransform(node: Node, out: Transform): void {
  const { transform, scrollRect } = node;
  setIdentity(out);
  // The stage's transform fits it to the screen.
  if (node._parent === null && isStage(node)) return;
  if (transform) {
    out.a = transform.a;
    out.b = transform.b;
    out.c = transform.c;
    out.d = transform.d;
    out.isPose = transform.b === 0 && transform.c === 0;
  }
  out.e = node.x;
  out.f = node.y;
  out.anchorX = node.pivotX + (scrollRect ? scrollRect.x : 0);
  out.anchorY = node.pivotY + (scrollRect ? scrollRect.y : 0);
}

const engine: AdapterEngine<Node> = {
  name: 'laya',
  expected: 'a Sprite of LayaAir 3, such as the owner of a script',
  hasGlobalTransforms: false,
  mayGetPicture: true,
  nodeOf: (value) => ('pivotX' in value && '_parent' in value ? (value as object as Node) : undefined),
  isDestroyed: (node) => (node as Node).destroyed,
  parentOf: (node) => node._parent || null,
  childrenOf: (node) => node._children.filter((child) => 'pivotX' in child),
  labelOf: (node) => node.name,
  isActive: (node) => node.active,
  isStage,
  watch(node, departures) {
    node.on('removed', null, () => departures.removals++);
    watchDeactivation(node, '_processActive', departures);
  },
  readTransform,
  readPosition,
  writePosition,
  pictureReader: (node) => new SpriteReader(node),
  showsPicture,
  skeletonReader,
};

const adapter = createAdapter(engine);

export const attach: Attach<LayaSprite> = adapter.attach;
export const attachSkeleton: AttachSkeleton<LayaSprite> = adapter.attachSkeleton;
export const sync: Sync = adapter.sync;
export const moveSprites: MoveSprites = adapter.moveSprites;
export const setSpace: SetSpace<LayaSprite> = adapter.setSpace;

/** For debugging: clears the graphics of `overlay`, and draws there what `world.draw` would. */
export function draw<Data>(world: World<Data>, overlay: LayaOverlay): void {
  const node = engine.nodeOf(Object(overlay) as Record<string, unknown>);
  if (!node) throw invalidArgument('overlay', overlay, 'an empty Laya.Sprite');
  overlay.graphics.clear();
  adapter.drawOn(world, node, (points, colour, alpha, width) => {
    const style = `rgba(${colour >> 16},${(colour >> 8) & 255},${colour & 255},${alpha})`;
    overlay.graphics.drawLines(0, 0, points, style, width);
  });
}

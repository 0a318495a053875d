// hitpoly/phaser, for Phaser 3 and 4.

import type { World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { FrameReader, type Framed } from './phaser-picture';
import { type AdapterEngine, createAdapter } from './shared/adapter';
import type { Attach, AttachSkeleton, MoveSprites, SetSpace, Sync } from './shared/api';
import { watchDeactivation } from './shared/departures';
import { addPath } from './shared/overlay';
import { readPosition, writePosition } from './shared/position';
import { plainSkeletonReader, type SkeletonReader } from './shared/skeleton';
import { setIdentity, type Transform } from './shared/transform';

export type { AttachOptions } from './shared/api';
export type { Outlines, ShapesFile } from './shared/outlines';

/** What is used of a game object. */
export interface PhaserObject {
  x: number;
  y: number;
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

/** A game object, or a Layer, which has no transform. */
interface Node extends Omit<PhaserObject, 'scene'>, Framed {
  readonly name: string;
  readonly parentContainer?: Node | null;
  /** A Layer, or the scene's own list, which is in no other. */
  readonly displayList?: Node | null;
  /** A SpineGameObject's bounds start this far from its skeleton's origin. */
  readonly offsetX?: number;
  readonly offsetY?: number;
  readonly rendererType?: string;
  on(event: 'removedfromscene', listener: () => void): unknown;
}

function parentOf({ parentContainer, displayList }: Node): Node | null {
  return parentContainer || (displayList && displayList.displayList !== undefined ? displayList : null);
}

/** `getWorldTransformMatrix` is not used, as its 32-bit floats would open cracks between flush sprites. */
function readTransform(node: Node, out: Transform): void {
  const { scaleX } = node;
  // A Layer has no transform.
  if (scaleX === undefined) return setIdentity(out);
  out.isPose = true;
  out.rotation = node.rotation;
  out.a = scaleX;
  out.d = node.scaleY;
  out.e = node.x;
  out.f = node.y;
  out.b = out.c = out.anchorX = out.anchorY = 0;
}

function skeletonReader(node: Node): SkeletonReader | undefined {
  const reader = plainSkeletonReader(node);
  // The plug-in that came with Phaser 3 poses its bones on the screen, through the camera.
  if (reader && node.offsetX === undefined) {
    throw invalidArgument('sprite', node, 'a SpineGameObject of @esotericsoftware/spine-phaser');
  }
  return (
    reader && {
      skeleton: reader.skeleton,
      update(_, toNode) {
        // Only the renderer that draws through Phaser's own meshes flips a skeleton.
        const canFlip = node.rendererType === 'phaser';
        toNode.a = canFlip && node.flipX ? -1 : 1;
        toNode.d = canFlip && node.flipY ? -1 : 1;
        toNode.e = toNode.a * ((node.offsetX || 0) - (node.displayOriginX || 0));
        toNode.f = toNode.d * ((node.offsetY || 0) - (node.displayOriginY || 0));
      },
    }
  );
}

const engine: AdapterEngine<Node> = {
  name: 'phaser',
  expected: "a game object of Phaser's, such as a Sprite or a Container",
  hasGlobalTransforms: false,
  nodeOf: (value) =>
    'parentContainer' in value && 'scaleX' in value ? (value as object as Node) : undefined,
  isDestroyed: (node) => !(node as Node).scene,
  parentOf,
  childrenOf: (node) => (node.list || []) as Node[],
  labelOf: (node) => node.name || (node.frame ? node.frame.texture.key : node.type),
  isActive: (node) => node.active,
  isStage: (node) => node.active && !!node.displayList,
  watch(node, departures) {
    node.on('removedfromscene', () => departures.removals++);
    watchDeactivation(node, 'setActive', departures);
    watchDeactivation(node, 'disableBody', departures);
  },
  readTransform,
  readPosition,
  writePosition,
  pictureReader: (node) => new FrameReader(node),
  showsPicture: (node) => 'frame' in node && node.type !== 'Text',
  skeletonReader,
};

const adapter = createAdapter(engine);

export const attach: Attach<PhaserObject> = adapter.attach;
export const attachSkeleton: AttachSkeleton<PhaserObject> = adapter.attachSkeleton;
export const sync: Sync = adapter.sync;
export const moveSprites: MoveSprites = adapter.moveSprites;
export const setSpace: SetSpace<PhaserObject> = adapter.setSpace;

/** For debugging: clears `graphics`, and draws on it what `world.draw` would. */
export function draw<Data>(world: World<Data>, graphics: PhaserGraphics): void {
  if (!Object(graphics).strokePath) throw invalidArgument('graphics', graphics, 'this.add.graphics()');
  graphics.clear();
  adapter.drawOn(world, graphics as object as Node, (points, colour, alpha, width) => {
    graphics.lineStyle(width, colour, alpha);
    graphics.beginPath();
    addPath(graphics, points);
    graphics.strokePath();
  });
}

// hitpoly/cocos, for Cocos Creator 2.4 and 3. The world has y up, as the scene does.

import type { Collider, World } from '../js-glue/api';
import { invalidArgument } from '../js-glue/errors';
import { drawnColliders } from './cocos-colliders';
import { isCreator2, type Node } from './cocos-node';
import { SpriteReader } from './cocos-picture';
import { skeletonReader } from './cocos-skeleton';
import { type AdapterEngine, createAdapter } from './shared/adapter';
import type { AttachOptions, AttachSkeleton, MoveSprites, SetSpace, Sync } from './shared/api';
import type { Outlines } from './shared/outlines';
import { addPath } from './shared/overlay';
import type { Transform } from './shared/transform';

export type { CocosParts } from './cocos-picture';
export type { AttachOptions } from './shared/api';
export type { Outlines, ShapesFile } from './shared/outlines';

/** What is used of a `Node`. */
export interface CocosNode {
  readonly isValid: boolean;
  readonly activeInHierarchy: boolean;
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
  strokeColor: { r: number; g: number; b: number; a: number; clone(): CocosGraphics['strokeColor'] };
  clear(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  stroke(): void;
}

export interface CocosAttach {
  /**
   * Gives the node a collider, whose `data` is the node. `sync` keeps it there. With no `outlines`, it takes
   * the Box, Circle and Polygon colliders on the node. Called again with the same arguments, it returns the
   * same collider.
   */
  <Data>(
    world: World<Data>,
    sprite: CocosNode | CocosComponent,
    outlines?: Outlines | CocosComponent | null,
    options?: AttachOptions,
  ): Collider<Data>;
}

/** The world matrix takes in rotations out of the plane, such as a half turn about y, and skew. */
function readTransform(node: Node, out: Transform): void {
  if (isCreator2(node)) {
    node._updateWorldMatrix();
    const { m } = node._worldMatrix;
    out.a = m[0];
    out.b = m[1];
    out.c = m[4];
    out.d = m[5];
    out.e = m[12];
    out.f = m[13];
  } else {
    const matrix = node.worldMatrix;
    out.a = matrix.m00;
    out.b = matrix.m01;
    out.c = matrix.m04;
    out.d = matrix.m05;
    out.e = matrix.m12;
    out.f = matrix.m13;
  }
  out.isPose = out.b === 0 && out.c === 0;
  out.rotation = out.anchorX = out.anchorY = 0;
}

const isNode = (value: unknown): value is Node => 'activeInHierarchy' in Object(value);

const engine: AdapterEngine<Node> = {
  name: 'cocos',
  expected: 'a Node of Cocos Creator 2.4 or 3, or one of its components',
  up: { x: 0, y: 1 },
  hasGlobalTransforms: true,
  nodeOf: (value) => [value, value.node].find(isNode),
  isDestroyed: (sprite) => !(sprite as CocosNode).isValid,
  parentOf: (node) => node.parent,
  childrenOf: (node) => node.children,
  labelOf: (node) => node.name,
  isActive: (node) => node.activeInHierarchy,
  isStage: (node) => node.activeInHierarchy,
  watch(node, departures) {
    node.on('active-in-hierarchy-changed', () => {
      if (!node.activeInHierarchy) departures.deactivations++;
    });
  },
  readTransform,
  readPosition(node, out) {
    // Creator 2 makes a new vector for `position`.
    const position = isCreator2(node) ? node : node.position;
    out.x = position.x;
    out.y = position.y;
  },
  writePosition: (node, { x, y }) => node.setPosition(x, y, isCreator2(node) ? node.z : node.position.z),
  pictureReader: (node, isHandWritten) => new SpriteReader(node, isHandWritten),
  showsPicture: (node) => !!node.getComponent('cc.Sprite'),
  skeletonReader,
  drawnColliders,
};

const adapter = createAdapter(engine);

export const attach: CocosAttach = adapter.attach;
export const attachSkeleton: AttachSkeleton<CocosNode | CocosComponent> = adapter.attachSkeleton;
export const sync: Sync = adapter.sync;
export const moveSprites: MoveSprites = adapter.moveSprites;
export const setSpace: SetSpace<CocosNode | CocosComponent> = adapter.setSpace;

/** For debugging: clears `graphics`, and draws on it what `world.draw` would. */
export function draw<Data>(world: World<Data>, graphics: CocosGraphics): void {
  if (!Object(graphics).strokeColor) throw invalidArgument('graphics', graphics, 'a Graphics component');
  const strokeColor = graphics.strokeColor.clone();
  graphics.clear();
  adapter.drawOn(world, graphics.node as Node, (points, colour, alpha, width) => {
    Object.assign(strokeColor, { r: colour >> 16, g: (colour >> 8) & 255, b: colour & 255, a: 255 * alpha });
    Object.assign(graphics, { strokeColor, lineWidth: width });
    addPath(graphics, points);
    graphics.stroke();
  });
}

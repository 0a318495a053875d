// What an adapter tells the shared code about its engine. Whatever `sync` calls here must make no garbage.

import type { Collider } from '../../js-glue/api';
import type { Point, Shape } from '../../js-glue/types';
import type { Departures } from './departures';
import type { Picture } from './picture';
import type { Transform } from './transform';

/** How to read and move the nodes of one engine's scene graph. */
export interface Engine<Node extends object> {
  /** Keeps this adapter's state apart from another's in the same world. */
  name: string;
  /** What `attach` takes, in words. */
  expected: string;
  /** The default `up` of `walk`, where y does not point down. */
  up?: Point;
  /** Whether `readTransform` leads to the top of the scene, and not just to the node's parent. */
  hasGlobalTransforms: boolean;

  /** The node that a game's value stands for, if it is of this engine. */
  nodeOf(sprite: Record<string, unknown>): Node | undefined;
  /** `sprite` is a node, or a value that `nodeOf` accepted. */
  isDestroyed(sprite: object): boolean;
  parentOf(node: Node): Node | null;
  childrenOf(node: Node): readonly Node[];
  /** Whether the node is in play, provided that its parent is. */
  isActive(node: Node): boolean;
  /** Whether a node that has no parent is in play. */
  isStage(node: Node, history: StageHistory): boolean;
  /** Subscribes, for the life of the node, to what takes it out of play between two calls of `sync`. */
  watch(node: Node, departures: Departures): void;

  /** Places the space that the node draws in. The anchor is the node's pivot. */
  readTransform(node: Node, out: Transform): void;
  /** The node's own position, in its parent's space. */
  readPosition(node: Node, out: Point): void;
  writePosition(node: Node, position: Point): void;

  /** `isHandWritten` tells that the shape to be placed was not traced from the picture. */
  pictureReader(node: Node, isHandWritten: boolean): PictureReader;
  /** Whether the node is of a kind that shows a picture, even if that has not loaded yet. */
  showsPicture(node: Node): boolean;
}

/** For an engine that does not mark its stage. */
export interface StageHistory {
  readonly hasHadParent: boolean;
  /** One for each world. */
  readonly scene: { hasSeenStage: boolean };
}

/** An engine's object for one picture, or the picture's address. */
export type Frame = object | string;

/** Follows the picture of one node. */
export interface PictureReader {
  /** Fills in what differs from a picture that has been reset. */
  read(out: Picture): void;
  /**
   * Whether the node's own properties are still those that `read` last used, so that `read` can be skipped.
   * It is asked only after a `whole` picture, and false is always a safe answer.
   */
  isUnchanged(): boolean;
  /** Lists every number of the frame itself that `read` uses for a `whole` picture. */
  measure(frame: object, out: Float64Array): void;
  /** What a shapes file may call the frame, the likeliest first. */
  namesOf(frame: Frame): string[];
  /** The frame's id in a Cocos project, or ''. */
  uuidOf?(frame: Frame): string;
}

/** Where an attached collider's shape comes from: a picture, components or a skeleton's slot. */
export interface OutlineSource {
  /**
   * Changes `transform` from placing the node's space to placing the shape's. Returns the same object for
   * as long as the shape stays the same, and `null` to hit nothing.
   */
  read(transform: Transform): Shape | null;
  /** In place of `collider.shape = shape`. Returns false if the collider should hit nothing instead. */
  assign?(collider: Collider<unknown>, shape: Shape): boolean;
}

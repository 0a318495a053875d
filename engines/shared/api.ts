// The calls that every adapter exports. `Sprite` is what its engine offers to attach.

import type { Collider, ColliderOptions, World } from '../../js-glue/api';
import type { Outlines } from './outlines';

/** The options of `world.add`. Any that place the shape do so within the sprite. */
export type AttachOptions = ColliderOptions<unknown>;

export interface Attach<Sprite, Given = Outlines> {
  /**
   * Gives the sprite a collider, whose `data` is the sprite. `sync` keeps it there. Called again with the
   * same arguments, it returns the same collider.
   */
  <Data>(world: World<Data>, sprite: Sprite, outlines: Given, options?: AttachOptions): Collider<Data>;
}

export interface AttachSkeleton<Sprite> {
  /** Gives a collider to each slot of a Spine skeleton that can hold a bounding box, by the slot's name. */
  <Data>(world: World<Data>, sprite: Sprite, options?: AttachOptions): Record<string, Collider<Data>>;
}

export interface Sync {
  /**
   * Moves sprites after their colliders, and then lays every collider over its sprite. Call it once a frame,
   * before `step`.
   */
  <Data>(world: World<Data>): void;
}

export interface MoveSprites {
  /** Moves each sprite whose collider has moved since the last `sync`, through any parents. */
  <Data>(world: World<Data>): void;
}

export interface SetSpace<Container> {
  /**
   * Measures the world in the container, so that its scrolling and zoom move no collider. `null` ends that.
   */
  <Data>(world: World<Data>, container: Container | null): void;
}

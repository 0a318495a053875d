// What the engines' adapters use of a collider, beyond the public API.
//
// They run for every sprite in every frame, and must make no garbage. A JIT allocates each fraction that it
// passes to or returns from a call, so these methods take objects that the adapter reuses.

import { ROTATION, SCALE } from './abi';
import { Placeable } from './placeable';
import { heap, reply, reserve, unwrap, wasm } from './runtime';
import { type Placement, type Settings, writePlacement } from './settings';
import type { ColliderState } from './state';
import type { Point } from './types';

/**
 * How a sprite is drawn. The matrix `a` to `f` takes the picture's pixels, measured from the anchor, into the
 * world. So `e, f` is where the anchor is.
 * @internal
 */
export interface SpriteTransform {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
  /** From the top-left corner of the picture, in its pixels. */
  anchorX: number;
  anchorY: number;
  /**
   * Whether `b` and `c` are 0, and the scales `a` and `d` are followed by `rotation`. This form is cheaper.
   */
  isPose: boolean;
  rotation: number;
}

/**
 * The last transform that wasm decomposed for a collider, and the pose that it came to. While both still
 * hold, a sprite has only moved, and needs no call.
 * @internal
 */
export class LastTransform {
  a = NaN;
  b = NaN;
  c = NaN;
  d = NaN;
  anchorX = NaN;
  anchorY = NaN;
  spriteRotation = NaN;
  offset: Placement | undefined = undefined;
  rotation = NaN;
  scaleX = NaN;
  scaleY = NaN;
  pivotX = NaN;
  pivotY = NaN;
  skew = NaN;
}

/** A collider that an engine's adapter can lay over a sprite. */
export class Adaptable<Data> extends Placeable<Data> {
  /**
   * Lays the collider over a sprite, with the anchor as its pivot. `offset` places the shape within the
   * picture.
   * @internal
   */
  _place(sprite: SpriteTransform, offset?: Placement): void {
    const state = this._state;
    const { poseAt, settings } = state;
    if (sprite.isPose && offset === undefined) {
      if (settings.pivotX !== sprite.anchorX) this.pivotX = sprite.anchorX;
      if (settings.pivotY !== sprite.anchorY) this.pivotY = sprite.anchorY;
      if (settings.skew !== 0) this.skew = 0;
      const memory = this._heap;
      if (
        memory[poseAt + ROTATION] !== sprite.rotation ||
        memory[poseAt + SCALE] !== sprite.a ||
        memory[poseAt + SCALE + 1] !== sprite.d
      ) {
        return this.setPose(sprite.e, sprite.f, sprite.rotation, sprite.a, sprite.d);
      }
    } else {
      const last = state.lastTransform;
      const memory = this._heap;
      const hasOnlyMoved =
        last !== null &&
        last.a === sprite.a &&
        last.b === sprite.b &&
        last.c === sprite.c &&
        last.d === sprite.d &&
        last.anchorX === sprite.anchorX &&
        last.anchorY === sprite.anchorY &&
        last.spriteRotation === (sprite.isPose ? sprite.rotation : 0) &&
        last.offset === offset &&
        // The game or a restore may have changed the collider since.
        last.rotation === memory[poseAt + ROTATION] &&
        last.scaleX === memory[poseAt + SCALE] &&
        last.scaleY === memory[poseAt + SCALE + 1] &&
        last.pivotX === settings.pivotX &&
        last.pivotY === settings.pivotY &&
        last.skew === settings.skew;
      if (!hasOnlyMoved) return sendTransform(state, sprite, offset);
    }
    const memory = this._heap;
    if (memory[poseAt] !== sprite.e || memory[poseAt + 1] !== sprite.f) this.moveTo(sprite.e, sprite.f);
  }

  /**
   * Copies `x` and `y` of a collider that has not been removed.
   * @internal
   */
  _readPosition(out: Point): void {
    const at = this._state.poseAt;
    out.x = this._heap[at];
    out.y = this._heap[at + 1];
  }

  /**
   * Sets the `up` that `walk` uses when the game gives none.
   * @internal
   */
  _setDefaultUp(up: Point | null): void {
    this._state.defaultUp = up;
  }
}

/** Fills the inbox as `collider_follow_sprite` in src/wasm/colliders.rs reads it. */
function sendTransform<Data>(state: ColliderState<Data>, sprite: SpriteTransform, offset?: Placement): void {
  const world = state.handleFor('sync');
  const last = (state.lastTransform ??= new LastTransform());
  const at = reserve(17, 'sync');
  heap[at] = last.a = sprite.a;
  heap[at + 1] = last.b = sprite.b;
  heap[at + 2] = last.c = sprite.c;
  heap[at + 3] = last.d = sprite.d;
  heap[at + 4] = sprite.e;
  heap[at + 5] = sprite.f;
  heap[at + 6] = last.spriteRotation = sprite.isPose ? sprite.rotation : 0;
  heap[at + 7] = last.anchorX = sprite.anchorX;
  heap[at + 8] = last.anchorY = sprite.anchorY;
  if (offset !== undefined) writePlacement(at + 9, offset);
  last.offset = offset;
  // If the call throws, the next one must not be skipped.
  last.rotation = NaN;
  unwrap(wasm.collider_follow_sprite(world, state.slot, offset === undefined ? 0 : 1), 'sync');

  last.rotation = heap[state.poseAt + ROTATION];
  last.scaleX = heap[state.poseAt + SCALE];
  last.scaleY = heap[state.poseAt + SCALE + 1];
  const settings: Settings = state.settings;
  settings.pivotX = last.pivotX = heap[reply];
  settings.pivotY = last.pivotY = heap[reply + 1];
  settings.skew = last.skew = heap[reply + 2];
  state.saved = null;
}

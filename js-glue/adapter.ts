// What the engines' adapters use of a collider, beyond the public API.
//
// They run for every sprite in every frame, and must make no garbage. A JIT allocates each fraction that it
// passes to or returns from a call, so these methods take objects that the adapter reuses.

import { MAX_DIRECT_SCALE, ROTATION, SCALE } from './abi';
import type { Collider } from './collider';
import { Placeable, writeScales } from './placeable';
import { heap, reply, reserve, unwrap, wasm } from './runtime';
import { type Placement, type Settings, writePlacement } from './settings';
import { type ColliderState, listHits } from './state';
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
 * An adapter's record of the pose that it gave a collider.
 * @internal
 */
export interface PlacedPose {
  placedX: number;
  placedY: number;
  placedRotation: number;
  placedScaleX: number;
  placedScaleY: number;
  /** The version of the collider's settings, which hold its pivot and its skew. */
  placedVersion: number;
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

/** The part of `Collider` by which an engine's adapter lays it over a sprite. */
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
      return this._setPose(sprite);
    }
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
   * Whether a collider that has not been removed is exactly at the position in `placed`.
   * @internal
   */
  _isAt(placed: PlacedPose): boolean {
    const at = this._state.poseAt;
    const memory = this._heap;
    return memory[at] === placed.placedX && memory[at + 1] === placed.placedY;
  }

  /**
   * Copies the pose of a collider that has not been removed.
   * @internal
   */
  _readPose(out: PlacedPose): void {
    const { poseAt, settingsVersion } = this._state;
    const memory = this._heap;
    out.placedX = memory[poseAt];
    out.placedY = memory[poseAt + 1];
    out.placedRotation = memory[poseAt + ROTATION];
    out.placedScaleX = memory[poseAt + SCALE];
    out.placedScaleY = memory[poseAt + SCALE + 1];
    out.placedVersion = settingsVersion;
  }

  /**
   * As `_place`, for a sprite that has only moved or turned since `placed` was read. It notes the position
   * in `placed`. Returns false, and places nothing, if the game may have changed the collider's scales, pivot
   * or skew.
   * @internal
   */
  _move(sprite: SpriteTransform, placed: PlacedPose): boolean {
    const { poseAt, writeLimitAt, settingsVersion } = this._state;
    const { e, f, rotation } = sprite;
    const memory = this._heap;
    const scaleX = memory[poseAt + SCALE];
    const scaleY = memory[poseAt + SCALE + 1];
    if (settingsVersion !== placed.placedVersion) return false;
    if (scaleX !== placed.placedScaleX || scaleY !== placed.placedScaleY) return false;
    // Leaving this direct write to `_setPose` makes `sync` a quarter slower.
    const mayTurn = rotation === memory[poseAt + ROTATION] || memory[poseAt + MAX_DIRECT_SCALE] > 0;
    if (mayTurn && e * e + f * f + rotation * rotation < memory[writeLimitAt]) {
      memory[poseAt] = e;
      memory[poseAt + 1] = f;
      memory[poseAt + ROTATION] = rotation;
    } else {
      sprite.a = scaleX;
      sprite.d = scaleY;
      this._setPose(sprite);
    }
    placed.placedX = e;
    placed.placedY = f;
    return true;
  }

  /**
   * As `setPose`, by the rule in placeable.ts, but it makes no garbage, and no call if nothing has changed.
   * @internal
   */
  _setPose(sprite: SpriteTransform): void {
    const { a, d, e, f, rotation } = sprite;
    const { poseAt, writeLimitAt } = this._state;
    const memory = this._heap;
    const hasSameAxes =
      memory[poseAt + ROTATION] === rotation &&
      memory[poseAt + SCALE] === a &&
      memory[poseAt + SCALE + 1] === d;
    const isWithinLimit = e * e + f * f + rotation * rotation < memory[writeLimitAt];
    if (isWithinLimit && (hasSameAxes || writeScales(poseAt, sprite))) {
      memory[poseAt] = e;
      memory[poseAt + 1] = f;
      memory[poseAt + ROTATION] = rotation;
    } else if (!hasSameAxes) {
      this.setPose(e, f, rotation, a, d);
    } else if (memory[poseAt] !== e || memory[poseAt + 1] !== f) {
      this.moveTo(e, f);
    }
  }

  /**
   * Makes its hits with the hero exit at the next step, and enter again if they go on. Disabling a collider
   * does that only for the pairs of watches.
   * @internal
   */
  _endHeroHits(): void {
    const { latest, hero } = this._state.world;
    if ((hero as unknown) === this) latest.ended = listHits(latest);
    else if ((latest.colliders as unknown[]).includes(this)) latest.ended = [...(latest.ended ?? []), this];
  }

  /**
   * Whether `walk` has ever been called. Until it has, an adapter can skip `_floor` and `_moveWalkFrame`.
   * @internal
   */
  get _hasWalked(): boolean {
    return this._state.hasWalked;
  }

  /**
   * What the last `walk` stood on.
   * @internal
   */
  _floor(): Collider<Data> | null {
    const state = this._state;
    const hasFloor = unwrap(wasm.collider_floor(state.handleFor('sync'), state.slot), 'sync') > 0;
    return hasFloor ? state.world.colliderAt(reply) : null;
  }

  /**
   * Tells the next `walk` that the character and its surroundings have all been moved by this matrix, so that
   * it carries the character only by what its floor has moved beyond that.
   * @internal
   */
  _moveWalkFrame(motion: Pick<SpriteTransform, 'a' | 'b' | 'c' | 'd' | 'e' | 'f'>): void {
    const state = this._state;
    const world = state.handleFor('sync');
    const at = reserve(6, 'sync');
    heap[at] = motion.a;
    heap[at + 1] = motion.b;
    heap[at + 2] = motion.c;
    heap[at + 3] = motion.d;
    heap[at + 4] = motion.e;
    heap[at + 5] = motion.f;
    unwrap(wasm.collider_move_walk_frame(world, state.slot), 'sync');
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

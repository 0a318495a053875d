// What the glue keeps of a world and of each collider, behind the objects that games hold.

import { ROTATION, SCALE } from './abi';
import type { LastTransform } from './adapter';
import { checkPair } from './checks';
import type { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import { exemptFromVue } from './hidden';
import type { PairLoop } from './pair-loop';
import { RemovedColliders } from './removed-colliders';
import { heap, zeroWriteLimitAt } from './runtime';
import type { Settings } from './settings';
import type { SharedShapeState } from './shapes';
import type { Point, Shape } from './types';

/** The hits of one step. Its array is used again, so that a frame makes no garbage. */
export interface StepHits<Data> {
  colliders: (Collider<Data> | undefined)[];
  count: number;
  /** The hits that `_endHeroHits` has ended since. They exit at the next step even if they hit then too. */
  ended: readonly unknown[] | null;
}

export function noHits<Data>(): StepHits<Data> {
  return { colliders: [], count: 0, ended: null };
}

/** A new array of the colliders that were hit. */
export function listHits<Data>({ colliders, count }: StepHits<Data>): Collider<Data>[] {
  return colliders.slice(0, count) as Collider<Data>[];
}

/** Other code that keeps state for a world, such as an engine's adapter, and is rolled back with it. */
export interface Extension {
  save(): unknown;
  /** Takes `undefined` if it was not there when the world was saved. */
  restore(saved: unknown): void;
}

/** What the glue knew of a collider when it was saved. Snapshots share one for as long as nothing changes. */
export interface SavedCollider<Data> {
  readonly collider: Collider<Data>;
  readonly settings: Readonly<Settings>;
  readonly shape: Shape;
  readonly data: Data;
}

export class WorldState<Data> {
  /** The world's handle in wasm, or -1 once it is freed. */
  handle: number;
  /** Where the world's direct-write limit is in the heap: see placeable.ts. */
  readonly writeLimitAt: number;
  readonly bySlot: (Collider<Data> | undefined)[] = [];
  hero: Collider<Data> | null = null;
  size = 0;
  /** Changes whenever a collider is removed or restored, so that groups look at their members again. */
  membershipVersion = 0;
  /** The hero's hits at the last step, and at the step before. */
  latest: StepHits<Data> = noHits();
  previous: StepHits<Data> = noHits();
  readonly shapes = new Set<SharedShapeState>();
  readonly snapshots = new Set<{ release(): void }>();
  removedColliders = new RemovedColliders<Collider<Data>>();
  readonly extensions: Record<string, Extension> = {};
  /** The loop of `eachPair` that is reading its pairs straight from wasm, if one is. */
  loop: PairLoop<Data> | null = null;

  constructor(handle: number, writeLimitAt: number) {
    this.handle = handle;
    this.writeLimitAt = writeLimitAt;
  }

  /** The world's handle. If the world has been freed, it throws an error that names `call`. */
  handleFor(call: string): number {
    if (this.handle < 0)
      throw new HitpolyError('FREED', `${call}: the world has been freed. Make a new World.`);
    return this.handle;
  }

  /** The state of a collider of this world, removed or not. */
  stateOf(value: unknown, name: string): ColliderState<Data> {
    const state = (value as Partial<Collider<Data>> | null | undefined)?._state;
    if (!(state instanceof ColliderState)) throw invalidArgument(name, value, 'a collider from world.add()');
    if (state.world !== this) {
      throw new HitpolyError(
        'INVALID_ARGUMENT',
        `${name} is another world's collider: pass one of this world.`,
      );
    }
    return state;
  }

  /** The collider whose slot is at this place in the heap. */
  colliderAt(at: number): Collider<Data> {
    return this.bySlot[heap[at] | 0] as Collider<Data>;
  }

  /** Must come before any call that replaces wasm's list of pairs, or removes or disables a collider. */
  beforePairsChange(): void {
    if (this.loop !== null) this.loop.copyRest(this);
  }
}

export class ColliderState<Data> {
  /** Where the collider's x is in the heap. abi.ts has the offsets of the rest of its pose. */
  readonly poseAt: number;
  /** Where its direct-write limit is in the heap: the world's, or 0 for a static or removed collider. */
  writeLimitAt: number;
  /** The number by which wasm names the collider, or -1 once it is removed. */
  slot: number;
  readonly world: WorldState<Data>;
  /**
   * A copy of what wasm holds. Its position, rotation and scale are stale until the collider is removed.
   * Before that they are read from the heap.
   */
  readonly settings: Readonly<Settings>;
  /** Counts the calls of `change`, by which an adapter sees that the game may have set a pivot or a skew. */
  settingsVersion = 0;
  shape: Shape;
  /** The copy that snapshots share, until the settings or the shape change. */
  saved: SavedCollider<Data> | null = null;
  /** For a collider that an engine's adapter places: see adapter.ts. */
  lastTransform: LastTransform | null = null;
  /** The `up` of a `walk` that is given none, if an adapter has set one. */
  defaultUp: Point | null = null;
  /** Whether `walk` has ever been called. A restore leaves it as it is. */
  hasWalked = false;

  constructor(world: WorldState<Data>, slot: number, poseAt: number, settings: Settings, shape: Shape) {
    this.poseAt = poseAt;
    this.writeLimitAt = settings.static ? zeroWriteLimitAt : world.writeLimitAt;
    this.slot = slot;
    this.world = world;
    this.settings = settings;
    this.shape = shape;
  }

  /** The world's handle. If the collider has been removed, it throws an error that names `call`. */
  handleFor(call: string): number {
    if (this.slot >= 0) return this.world.handle;
    // If the whole world has been freed, that is the error to throw.
    this.world.handleFor(call);
    throw new HitpolyError('REMOVED', `${call}: the collider has been removed. Check its \`removed\` first.`);
  }

  /** As `handleFor`, for a call that takes a motion. It checks that too, since calls are slow with no JIT. */
  handleForMotion(call: string, dx: unknown, dy: unknown): number {
    const isUsual = typeof dx === 'number' && typeof dy === 'number' && dx * dx + dy * dy < 1e18;
    if (isUsual && this.slot >= 0) return this.world.handle;
    const handle = this.handleFor(call);
    checkPair(dx, dy, 'dx', 'dy');
    return handle;
  }

  /** Records a setting that wasm has accepted. */
  change<Key extends keyof Settings>(key: Key, value: Settings[Key]): void {
    (this.settings as Settings)[key] = value;
    this.saved = null;
    this.settingsVersion++;
  }

  /** The slot of the other collider of a pair. */
  slotOf(other: unknown): number {
    const state = this.world.stateOf(other, 'other');
    state.handleFor('other');
    return state.slot;
  }

  /** Does the JavaScript side of a removal. */
  detach(): void {
    const { world, slot } = this;
    const collider = world.bySlot[slot] as Collider<Data>;
    world.beforePairsChange();
    this.copyPoseToSettings();
    if (world.hero === collider) world.hero = null;
    world.bySlot[slot] = undefined;
    world.size--;
    world.membershipVersion++;
    this.setSlot(-1);
  }

  /** Copies its pose from the heap, to be read once it is removed. */
  copyPoseToSettings(): void {
    const at = this.poseAt;
    const settings: Settings = this.settings;
    settings.x = heap[at];
    settings.y = heap[at + 1];
    settings.rotation = heap[at + ROTATION];
    settings.scaleX = heap[at + SCALE];
    settings.scaleY = heap[at + SCALE + 1];
  }

  /** The slot is -1 when the collider is removed, and its old one again if a restore brings it back. */
  setSlot(slot: number): void {
    this.slot = slot;
    this.writeLimitAt = slot < 0 || this.settings.static ? zeroWriteLimitAt : this.world.writeLimitAt;
  }
}

exemptFromVue(WorldState, 'WorldState');
exemptFromVue(ColliderState, 'ColliderState');

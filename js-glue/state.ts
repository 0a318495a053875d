// What the glue keeps of a world and of each collider, behind the objects that games hold.

import { ROTATION, SCALE } from './abi';
import type { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import { keepUnwrapped } from './hidden';
import type { PairLoop } from './pair-loop';
import { heap, shutGate } from './runtime';
import type { Settings } from './settings';
import type { KeptDraft } from './shapes';
import type { Shape } from './types';
import { Watching } from './watching';

/** The hits of one step. Its array is used again, so that a frame makes no garbage. */
export interface StepHits<Data> {
  colliders: (Collider<Data> | undefined)[];
  count: number;
}

/** Something else that keeps state for a world, such as an engine's adapter, and is rolled back with it. */
export interface Companion {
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
  /** Of the world in wasm, or -1 once that is freed. */
  handle: number;
  /** Where in the heap the gate of its movers is. */
  readonly gate: number;
  readonly bySlot: (Collider<Data> | undefined)[] = [];
  hero: Collider<Data> | null = null;
  size = 0;
  /** Tells groups when to look at their members again. */
  removals = 0;
  latest: StepHits<Data> = { colliders: [], count: 0 };
  previous: StepHits<Data> = { colliders: [], count: 0 };
  readonly shapes = new Set<KeptDraft>();
  readonly snapshots = new Set<{ release(): void }>();
  watching = new Watching<Collider<Data>>();
  readonly companions: Record<string, Companion> = {};
  /** The loop of `eachPair` that is reading its pairs straight from wasm, if one is. */
  loop: PairLoop<Data> | null = null;

  constructor(handle: number, gate: number) {
    this.handle = handle;
    this.gate = gate;
  }

  /** The handle, for a call named `what`. */
  open(what: string): number {
    if (this.handle < 0)
      throw new HitpolyError('FREED', `${what}: the world has been freed. Make a new World.`);
    return this.handle;
  }

  /** The state of a collider of this world, removed or not. */
  own(value: unknown, name: string): ColliderState<Data> {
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
  at(at: number): Collider<Data> {
    return this.bySlot[heap[at] | 0] as Collider<Data>;
  }

  /** Comes before whatever replaces the pairs in wasm, or takes a collider out of them. */
  beforeChange(): void {
    if (this.loop !== null) this.loop.copyRest(this);
  }
}

export class ColliderState<Data> {
  /** Where its x is in the heap. */
  readonly at: number;
  /**
   * Where in the heap the number is that the squares of its position and rotation must add up to less than,
   * for them to be written with no call. That of a static or removed collider is 0.
   */
  gate: number;
  /** Or -1 once it is removed. */
  slot: number;
  readonly world: WorldState<Data>;
  /**
   * What wasm holds. Its position, rotation and scale count only once it is removed: till then, the heap's
   * do.
   */
  readonly settings: Readonly<Settings>;
  shape: Shape;
  /** Until its settings or its shape change. */
  saved: SavedCollider<Data> | null = null;

  constructor(world: WorldState<Data>, slot: number, at: number, settings: Settings, shape: Shape) {
    this.at = at;
    this.gate = settings.static ? shutGate : world.gate;
    this.slot = slot;
    this.world = world;
    this.settings = settings;
    this.shape = shape;
  }

  /** The world's handle, if the collider is still in it. */
  open(what: string): number {
    if (this.slot >= 0) return this.world.handle;
    this.world.open(what);
    throw new HitpolyError('REMOVED', `${what}: the collider has been removed. Check its \`removed\` first.`);
  }

  change<Key extends keyof Settings>(key: Key, value: Settings[Key]): void {
    (this.settings as Settings)[key] = value;
    this.saved = null;
  }

  /** The slot of the other collider of a pair. */
  slotOf(other: unknown): number {
    const state = this.world.own(other, 'other');
    state.open('other');
    return state.slot;
  }

  /** Leaves the world on the JavaScript side. */
  detach(): void {
    const { world, slot } = this;
    const collider = world.bySlot[slot] as Collider<Data>;
    world.beforeChange();
    this.keepPose();
    if (world.hero === collider) world.hero = null;
    world.watching.noteRemoval(slot, collider);
    world.bySlot[slot] = undefined;
    world.size--;
    world.removals++;
    this.setSlot(-1);
  }

  /** Copies its pose from the heap, to be read once it is removed. */
  keepPose(): void {
    const { at } = this;
    const settings: Settings = this.settings;
    settings.x = heap[at];
    settings.y = heap[at + 1];
    settings.rotation = heap[at + ROTATION];
    settings.scaleX = heap[at + SCALE];
    settings.scaleY = heap[at + SCALE + 1];
  }

  /** To -1 as it is removed, and back if a restore returns it. */
  setSlot(slot: number): void {
    this.slot = slot;
    this.gate = slot < 0 || this.settings.static ? shutGate : this.world.gate;
  }
}

keepUnwrapped(WorldState, 'WorldState');
keepUnwrapped(ColliderState, 'ColliderState');

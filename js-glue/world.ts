// The public `World`: its colliders, its steps and its queries.

import { ID_WORDS, SLOT_MASK } from './abi';
import { checkFlag, checkLayers, checkNumber } from './checks';
import { Collider } from './collider';
import { separate, type SeparateOptions } from './crowd';
import { type DrawContext, drawColliders } from './draw';
import { HitpolyError, invalidArgument } from './errors';
import type { AreaFilter, RayFilter } from './filters';
import { ColliderGroup, type Group } from './group';
import { defineHidden } from './hidden';
import { type Navigation, type NavigationOptions, WorldNavigation } from './navigation';
import { readOptions } from './options';
import { PairLoop } from './pair-loop';
import { castRay, inCircle, inRect, inShape } from './queries';
import { type CastHit, castHitAt, castHits, collidersAt, records } from './results';
import { RemovedColliders } from './removed-colliders';
import { addressInReply, heap, heap32, reply, requireLoaded, reserve, unwrap, wasm } from './runtime';
import {
  type ColliderOptions,
  type Placement,
  PLACEMENT_SIZE,
  readSettings,
  type Settings,
  writePlacement,
} from './settings';
import { type ShapeSource, SharedShapeHandle, readShape, rectSource, sendShape } from './shapes';
import { restore, save, type Snapshot } from './snapshot';
import { ColliderState, type Extension, listHits, noHits, WorldState } from './state';
import type { Point, Shape, SharedShape } from './types';
import { visibility, type VisibilityOptions } from './visibility';
import { PairWatch, type Watch, type WatchOptions } from './watch';

export interface WorldOptions {
  /** The outline of the collider that `step` moves. */
  hero?: Shape | null;
  /** Whether `step` and `pairs` also count what was passed through. */
  continuous?: boolean;
}

/** Obstacles and a hero. `Data` is the type of each collider's `data`. */
export class World<Data = unknown> {
  /** @internal */
  declare readonly _state: WorldState<Data>;

  constructor(worldOptions?: WorldOptions) {
    requireLoaded('new World');
    const { hero = null, continuous = false } = readOptions(worldOptions, 'options', ['hero', 'continuous']);
    const source = hero === null ? null : readShape(hero, 'hero');
    const handle = unwrap(wasm.world_new(+checkFlag(continuous, 'options.continuous')), 'new World');
    defineHidden(this, '_state', new WorldState(handle, addressInReply()));
    try {
      if (source)
        this.hero = insert(this._state, source, hero as Shape, readSettings(undefined, false), false);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** @internal */
  get _extensions(): Record<string, Extension> {
    return this._state.extensions;
  }

  /** The collider that `step` moves. It may be set to any collider of this world. */
  get hero(): Collider<Data> | null {
    return this._state.hero;
  }
  set hero(value: Collider<Data> | null) {
    const state = this._state;
    const world = state.handleFor('hero');
    const hero = value === null ? null : state.stateOf(value, 'hero');
    hero?.handleFor('hero');
    unwrap(wasm.world_set_hero(world, hero ? hero.slot : -1), 'hero');
    state.hero = hero && (state.bySlot[hero.slot] as Collider<Data>);
  }

  /** The number of colliders, the hero included. */
  get size(): number {
    return this._state.size;
  }

  /** Adds a collider. */
  add(shape: Shape, colliderOptions?: ColliderOptions<Data>): Collider<Data> {
    this._state.handleFor('add');
    const source = readShape(shape, 'shape');
    const settings = readSettings(colliderOptions, false);
    const hasPosition = colliderOptions?.x !== undefined || colliderOptions?.y !== undefined;
    return insert(this._state, source, shape, settings, hasPosition, colliderOptions?.data);
  }

  /** Adds a rect with its top-left corner at `x, y`. */
  addRect(
    x: number,
    y: number,
    width: number,
    height: number,
    rectOptions?: Omit<ColliderOptions<Data>, 'x' | 'y'>,
  ): Collider<Data> {
    const settings = readSettings(rectOptions, true);
    settings.x = checkNumber(x, 'x');
    settings.y = checkNumber(y, 'y');
    const source = rectSource(checkNumber(width, 'width'), checkNumber(height, 'height'));
    return insert(this._state, source, { type: 'rect', width, height }, settings, true, rectOptions?.data);
  }

  /** The colliders, enabled or not, in the order added. With a `mask`, only those on its layers. */
  colliders(mask?: number): Collider<Data>[] {
    const world = this._state.handleFor('colliders');
    const layers = mask === undefined ? 0 : checkLayers(mask, 'mask');
    const count = unwrap(wasm.world_colliders(world, mask === undefined ? 0 : 1, layers), 'colliders');
    return collidersAt(this._state, reply, count);
  }

  /** Reads a shape once, for many colliders or animation frames. The result goes wherever a shape does. */
  shape(shape: Shape): SharedShape {
    const source = readShape(shape, 'shape');
    this._state.handleFor('shape');
    return new SharedShapeHandle(source, this._state.shapes);
  }

  /** Closes a frame with the hero where it is, and gives the number of colliders that it hits. */
  step(): number;
  /** Moves the hero to `x, y`, closes a frame, and gives the number of colliders that the hero hits. */
  step(x: number, y: number): number;
  step(x?: number, y?: number): number {
    const state = this._state;
    const world = state.handleFor('step');
    // `step(player.x, player.y)` with both undefined is a mistake, and must not pass for `step()`.
    if (arguments.length > 0) {
      if (state.hero === null) throw noHero();
      state.hero.moveTo(x as number, y as number);
    }
    const count = unwrap(wasm.world_step(world), 'step');
    // The list of the step before last is reused, so that a frame makes no garbage.
    const hits = state.previous;
    const { colliders } = hits;
    if (count > 0) {
      const { bySlot } = state;
      let at = 2 * addressInReply();
      for (let i = 0; i < count; i++, at += ID_WORDS) colliders[i] = bySlot[heap32[at] & SLOT_MASK];
    }
    for (let i = hits.count; i > count;) colliders[--i] = undefined;
    hits.count = count;
    hits.ended = null;
    state.previous = state.latest;
    state.latest = hits;
    if (!state.removedColliders.isEmpty) state.removedColliders.closeFrame();
    return count;
  }

  /** One of the last step's hits, or `undefined` past the end. */
  hitAt(index: number): Collider<Data> | undefined {
    const hit = typeof index === 'number' ? this._state.latest.colliders[index] : undefined;
    if (hit === undefined) {
      this._state.handleFor('hitAt');
      if (!Number.isInteger(index) || index < 0)
        throw invalidArgument('index', index, 'a whole number from 0');
    }
    return hit;
  }

  /** A new array of the last step's hits: earliest first, then in the order added. */
  hits(): Collider<Data>[] {
    const state = this._state;
    state.handleFor('hits');
    return listHits(state.latest);
  }

  /** The colliders that began to hit the hero at the last step. */
  entered(): Collider<Data>[] {
    return enteredOrExited(this._state, 'entered');
  }

  /** The colliders that stopped hitting it. One that was removed exits once. */
  exited(): Collider<Data>[] {
    return enteredOrExited(this._state, 'exited');
  }

  /** Gathers colliders, to move them all from one typed array. */
  group(colliders: readonly Collider<Data>[]): Group<Data> {
    const state = this._state;
    state.handleFor('group');
    if (!Array.isArray(colliders)) throw invalidArgument('colliders', colliders, 'an array of colliders');
    // An item may be a game's Proxy, so the world's own object takes its place, unless it has been removed.
    const members = Array.from(
      colliders,
      (item, i) => state.bySlot[state.stateOf(item, `colliders[${i}]`).slot] ?? item,
    );
    return new ColliderGroup(state, members);
  }

  /** Every hitting `[a, b]` with `a` on one of `layersA` and `b` on one of `layersB`, each pair once. */
  pairs(layersA: number, layersB: number): [Collider<Data>, Collider<Data>][] {
    const { bySlot } = this._state;
    const count = findPairs(this._state, 'pairs', layersA, layersB, true);
    const pairs: [Collider<Data>, Collider<Data>][] = [];
    for (let i = 0, at = 2 * addressInReply(); i < count; i++, at += 2 * ID_WORDS) {
      pairs[i] = [
        bySlot[heap32[at] & SLOT_MASK],
        bySlot[heap32[at + ID_WORDS] & SLOT_MASK],
      ] as (typeof pairs)[0];
    }
    return pairs;
  }

  /**
   * Calls back for each of the pairs of `pairs`, with no garbage, and gives how many times. In a continuous
   * world they come earliest first, and otherwise in an order that depends on the world's state alone. A pair
   * with a member that the callback has removed or disabled is skipped.
   */
  eachPair(
    layersA: number,
    layersB: number,
    callback: (a: Collider<Data>, b: Collider<Data>) => unknown,
  ): number {
    if (typeof callback !== 'function')
      throw invalidArgument('callback', callback, 'a function of two colliders');
    const count = findPairs(this._state, 'eachPair', layersA, layersB, false);
    return PairLoop.run(this._state, 2 * addressInReply(), count, callback);
  }

  /** Eases apart the colliders on `layers` that hit each other. Masks play no part, nor do sensors. */
  separate(layers: number, options?: SeparateOptions): void {
    separate(this._state, layers, options);
  }

  /** Routes for a circle of `radius` round the colliders on the layers `solids`. */
  navigation(options: NavigationOptions): Navigation {
    return new WorldNavigation(this._state, options);
  }

  /** The colliders that have the point inside, in the order added. */
  queryPoint(x: number, y: number, filter?: AreaFilter<Data>): Collider<Data>[] {
    return inRect(this._state, 'queryPoint', x, y, 0, 0, filter);
  }

  /** The colliders that the axis-aligned rect hits, in the order added. */
  queryRect(
    x: number,
    y: number,
    width: number,
    height: number,
    filter?: AreaFilter<Data>,
  ): Collider<Data>[] {
    return inRect(this._state, 'queryRect', x, y, width, height, filter);
  }

  /** The colliders that the circle hits, in the order added. */
  queryCircle(x: number, y: number, radius: number, filter?: AreaFilter<Data>): Collider<Data>[] {
    return inCircle(this._state, x, y, radius, filter);
  }

  /** The colliders that one with this shape and pose would hit, in the order added. */
  queryShape(shape: Shape, pose?: Partial<Placement>, filter?: AreaFilter<Data>): Collider<Data>[] {
    return inShape(this._state, shape, pose, filter);
  }

  /** The first solid collider that the segment reaches, if only at its boundary. */
  raycast(x0: number, y0: number, x1: number, y1: number, filter?: RayFilter<Data>): CastHit<Data> | null {
    const state = this._state;
    return castRay(state, 'raycast', x0, y0, x1, y1, filter) > 0 ? castHitAt(state, reply) : null;
  }

  /** Where the segment first reaches each solid collider on its way, earliest first. */
  raycastAll(x0: number, y0: number, x1: number, y1: number, filter?: RayFilter<Data>): CastHit<Data>[] {
    return castHits(this._state, castRay(this._state, 'raycastAll', x0, y0, x1, y1, filter));
  }

  /** The polygon that can be seen from a point, within a radius and perhaps a cone. */
  visibility(x: number, y: number, options: VisibilityOptions<Data>): Point[] {
    return visibility(this._state, x, y, options);
  }

  /** Follows the pairs of `pairs` at each `step`, and tells which have entered and exited. */
  watch(layersA: number, layersB: number, options?: WatchOptions): Watch<Data> {
    return new PairWatch(this._state, layersA, layersB, options);
  }

  /** Keeps all that the world is, for `restore`. It overwrites and returns `reuse`, if that is given. */
  save(reuse?: Snapshot | null): Snapshot {
    return save(this._state, reuse);
  }

  /** Makes every later answer what it would have been when the snapshot was saved. */
  restore(snapshot: Snapshot): void {
    restore(this._state, snapshot);
  }

  /** Draws outlines, boxes and the last step's hits, for debugging. */
  draw(ctx: DrawContext): void {
    const state = this._state;
    state.handleFor('draw');
    drawColliders(ctx, state.bySlot, state.hero, new Set(listHits(state.latest)));
  }

  /** Removes everything but the hero. */
  clear(): void {
    const state = this._state;
    const world = state.handleFor('clear');
    for (const collider of state.bySlot) if (collider !== state.hero) collider?.remove();
    unwrap(wasm.world_clear(world), 'clear');
  }

  /**
   * Gives back the memory of the world, its colliders, shared shapes and snapshots. A second call does
   * nothing.
   */
  free(): void {
    const state = this._state;
    if (state.handle < 0) return;
    for (const collider of state.bySlot) collider?._state.detach();
    state.shapes.forEach((shape) => shape.release('FREED'));
    state.snapshots.forEach((snapshot) => snapshot.release());
    state.removedColliders = new RemovedColliders();
    unwrap(wasm.world_free(state.handle), 'free');
    state.handle = -1;
    state.latest = state.previous = noHits();
  }
}

function noHero(): HitpolyError {
  const remedy = 'give new World() a hero, set world.hero, or call step() with no arguments';
  return new HitpolyError('INVALID_ARGUMENT', `step(x, y) has no hero to move: ${remedy}.`);
}

/** Adds a collider. With `hasPosition`, a continuous world sweeps its first move from there. */
function insert<Data>(
  state: WorldState<Data>,
  source: ShapeSource,
  shape: Shape,
  settings: Settings,
  hasPosition: boolean,
  data?: Data,
): Collider<Data> {
  const world = state.handleFor('add');
  const handle = sendShape(source);
  const at = reserve(PLACEMENT_SIZE + 2, 'add');
  writePlacement(at, settings);
  heap[at + PLACEMENT_SIZE] = settings.layer;
  heap[at + PLACEMENT_SIZE + 1] = settings.mask;
  const status = wasm.collider_add(
    world,
    handle,
    +settings.static,
    +settings.enabled,
    +settings.sensor,
    +hasPosition,
  );
  const slot = unwrap(status, 'add');
  const colliderState = new ColliderState(state, slot, addressInReply(), settings, shape);
  const collider = new Collider(colliderState, data as Data, heap[reply + 1]);
  // A gap would turn the array into a slow dictionary.
  while (state.bySlot.length < slot) state.bySlot.push(undefined);
  state.bySlot[slot] = collider;
  state.size++;
  try {
    if (settings.oneWay) collider.oneWay = settings.oneWay;
    if (settings.sweepRotation) collider.sweepRotation = true;
    if (settings.weight !== 1) collider.weight = settings.weight;
  } catch (error) {
    collider.remove();
    throw error;
  }
  return collider;
}

/** Gives the number of pairs, and leaves the address of their ids in the reply. */
function findPairs<Data>(
  state: WorldState<Data>,
  call: string,
  layersA: unknown,
  layersB: unknown,
  inOrder: boolean,
): number {
  state.beforePairsChange();
  return unwrap(
    wasm.world_pairs(
      state.handleFor(call),
      checkLayers(layersA, 'layersA'),
      checkLayers(layersB, 'layersB'),
      +inOrder,
    ),
    call,
  );
}

/** The hero's hits of the last step that the step before lacks, or the reverse. */
function enteredOrExited<Data>(state: WorldState<Data>, call: 'entered' | 'exited'): Collider<Data>[] {
  const stepsAgo = call === 'entered' ? 0 : 1;
  const hits = call === 'entered' ? state.latest : state.previous;
  const count = unwrap(wasm.world_entered_or_exited(state.handleFor(call), stepsAgo), call);
  const found = records(reply, count, 1, (at) => hits.colliders[heap[at]] as Collider<Data>);
  // A hit that an adapter ended between the two steps exits, and enters again if it goes on.
  const { ended } = state.previous;
  if (ended === null) return found;
  return listHits(hits).filter((collider) => found.includes(collider) || ended.includes(collider));
}

import { bits, flag, number, size } from './checks';
import { readOptions } from './options';
import { Collider, type Filter } from './collider';
import { type DrawContext, drawColliders } from './draw';
import { HitpolyError, invalidArgument } from './errors';
import { ColliderGroup, type Group } from './group';
import { Members } from './members';
import { type CastHit, records } from './results';
import { done, heap, numberFrom, replyAt, requireAttached, wasm } from './runtime';
import { type ColliderOptions, readSettings, type Settings } from './settings';
import { type Draft, KeptShape, readShape, rectDraft, sendDraft } from './shapes';
import type { Shape, SharedShape } from './types';

export interface WorldOptions {
  /** The outline of the collider that `step` moves. */
  hero?: Shape | null;
  /** Whether `step` and `pairs` also count what was passed through. Only translation is swept. */
  continuous?: boolean;
}

export interface AreaFilter<Data = unknown> extends Filter<Data> {
  /** Whether the boundary counts too. */
  touching?: boolean;
}

/** The hits of one step. Its array is used again, so that a frame makes no garbage. */
interface Snapshot<Data> {
  colliders: (Collider<Data> | undefined)[];
  count: number;
}

/** Obstacles and a hero. `Data` is the type of each collider's `data`. */
export class World<Data = unknown> {
  /** @internal */
  private readonly _members: Members<Data>;
  /** @internal */
  private _latest: Snapshot<Data> = { colliders: [], count: 0 };
  /** @internal */
  private _previous: Snapshot<Data> = { colliders: [], count: 0 };
  /** @internal */
  private readonly _shapes = new Set<KeptShape>();

  constructor(worldOptions?: WorldOptions) {
    requireAttached('new World');
    const { hero = null, continuous = false } = readOptions(worldOptions, 'options', ['hero', 'continuous']);
    const draft = hero === null ? null : readShape(hero, 'hero');
    this._members = new Members(
      numberFrom(wasm.world_new(flag(continuous, 'options.continuous')), 'new World'),
    );
    try {
      if (draft) this.hero = this._insert(draft, hero as Shape, readSettings(undefined, false), undefined);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** The collider that `step` moves. It may be set to any collider of this world. */
  get hero(): Collider<Data> | null {
    return this._members.hero;
  }
  set hero(value: Collider<Data> | null) {
    const members = this._members;
    const world = members.open('hero');
    if (value !== null) members.own(value, 'hero')._open('hero');
    done(wasm.world_set_hero(world, value ? value._slot : -1), 'hero');
    members.hero = value;
  }

  /** The number of colliders, the hero included. */
  get size(): number {
    return this._members.size;
  }

  add(shape: Shape, colliderOptions?: ColliderOptions<Data>): Collider<Data> {
    this._members.open('add');
    return this._insert(
      readShape(shape, 'shape'),
      shape,
      readSettings(colliderOptions, false),
      colliderOptions?.data,
    );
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
    settings.x = number(x, 'x');
    settings.y = number(y, 'y');
    const draft = rectDraft(number(width, 'width'), number(height, 'height'));
    return this._insert(draft, { type: 'rect', width, height }, settings, rectOptions?.data);
  }

  /** Reads a shape once, for many colliders or animation frames. The result goes wherever a shape does. */
  shape(shape: Shape): SharedShape {
    const draft = readShape(shape, 'shape');
    this._members.open('shape');
    return new KeptShape(draft, this._shapes);
  }

  /** Closes a frame with the hero where it is, and gives the number of colliders that it hits. */
  step(): number;
  /** Moves the hero to `x, y`, closes a frame, and gives the number of colliders that the hero hits. */
  step(x: number, y: number): number;
  step(x?: number, y?: number): number {
    const members = this._members;
    const world = members.open('step');
    // `step(player.x, player.y)` with both undefined is a mistake, and must not pass for `step()`.
    if (arguments.length > 0) {
      if (members.hero === null) {
        const remedy = 'give new World() a hero, set world.hero, or call step() with no arguments';
        throw new HitpolyError('INVALID_ARGUMENT', `step(x, y) has no hero to move: ${remedy}.`);
      }
      members.hero.moveTo(x as number, y as number);
    }
    const count = done(wasm.world_step(world), 'step');
    const snapshot = this._previous;
    const colliders = snapshot.colliders;
    if (count > 0) {
      const bySlot = members.bySlot;
      const slots = heap;
      for (let i = 0, at = replyAt(); i < count; i++) colliders[i] = bySlot[slots[at + i] | 0];
    }
    for (let i = snapshot.count; i > count;) colliders[--i] = undefined;
    snapshot.count = count;
    this._previous = this._latest;
    this._latest = snapshot;
    return count;
  }

  /** One of the last step's hits, or `undefined` past the end. */
  hitAt(index: number): Collider<Data> | undefined {
    const hit = typeof index === 'number' ? this._latest.colliders[index] : undefined;
    if (hit === undefined) {
      this._members.open('hitAt');
      if (!Number.isInteger(index) || index < 0)
        throw invalidArgument('index', index, 'a whole number from 0');
    }
    return hit;
  }

  /** A new array of the last step's hits: earliest first, then in the order added. */
  hits(): Collider<Data>[] {
    this._members.open('hits');
    return this._latest.colliders.slice(0, this._latest.count) as Collider<Data>[];
  }

  /** The colliders that began to hit the hero at the last step. */
  entered(): Collider<Data>[] {
    return this._changed('entered', 0, this._latest);
  }

  /** The colliders that stopped hitting it. One that was removed exits once. */
  exited(): Collider<Data>[] {
    return this._changed('exited', 1, this._previous);
  }

  /** Gathers colliders, to move them all from one typed array. */
  group(colliders: readonly Collider<Data>[]): Group {
    const members = this._members;
    members.open('group');
    if (!Array.isArray(colliders)) throw invalidArgument('colliders', colliders, 'an array of colliders');
    return new ColliderGroup(
      members,
      Array.from(colliders, (item, i) => members.own(item, `colliders[${i}]`)),
    );
  }

  /** Every hitting `[a, b]` with `a` on one of `layersA` and `b` on one of `layersB`, each pair once. */
  pairs(layersA: number, layersB: number): [Collider<Data>, Collider<Data>][] {
    const members = this._members;
    const status = wasm.world_pairs(
      members.open('pairs'),
      bits(layersA, 'layersA'),
      bits(layersB, 'layersB'),
    );
    return records(done(status, 'pairs'), 2, (at) => [members.at(at), members.at(at + 1)]);
  }

  /** The colliders that have the point inside, in the order added. */
  queryPoint(x: number, y: number, filter?: AreaFilter<Data>): Collider<Data>[] {
    return this._within('queryPoint', x, y, 0, 0, filter);
  }

  /** The colliders that the upright rect hits, in the order added. */
  queryRect(
    x: number,
    y: number,
    width: number,
    height: number,
    filter?: AreaFilter<Data>,
  ): Collider<Data>[] {
    return this._within('queryRect', x, y, size(width, 'width'), size(height, 'height'), filter);
  }

  /** The first solid collider that the segment reaches, if only at its boundary. */
  raycast(x0: number, y0: number, x1: number, y1: number, filter?: Filter<Data>): CastHit<Data> | null {
    const world = this._members.sendFilter(filter, 'raycast');
    const status = wasm.query_ray(
      world,
      number(x0, 'x0'),
      number(y0, 'y0'),
      number(x1, 'x1'),
      number(y1, 'y1'),
    );
    return this._members.castHitFrom(done(status, 'raycast'));
  }

  /** Draws outlines, boxes and the last step's hits, for debugging. */
  draw(ctx: DrawContext): void {
    this._members.open('draw');
    drawColliders(ctx, this._members.bySlot, this.hero, new Set(this.hits()));
  }

  /** Removes everything but the hero. */
  clear(): void {
    const world = this._members.open('clear');
    this._detachAll(this.hero);
    done(wasm.world_clear(world), 'clear');
  }

  /** Gives back the memory of the world, its colliders and its shared shapes. A second call does nothing. */
  free(): void {
    const members = this._members;
    if (members.handle < 0) return;
    this._detachAll(null);
    this._shapes.forEach((shape) => shape.letGo('FREED'));
    done(wasm.world_free(members.handle), 'free');
    members.handle = -1;
    this._latest = this._previous = { colliders: [], count: 0 };
  }

  /** @internal */
  private _insert(draft: Draft, shape: Shape, settings: Settings, data: Data | undefined): Collider<Data> {
    const members = this._members;
    const world = members.open('add');
    sendDraft(draft);
    const slot = numberFrom(wasm.collider_add(world, settings.x, settings.y, settings.static), 'add') | 0;
    const collider = new Collider(members, slot, heap[replyAt() + 1] >>> 3, shape, settings, data as Data);
    // A gap would turn the array into a slow dictionary.
    while (members.bySlot.length < slot) members.bySlot.push(undefined);
    members.bySlot[slot] = collider;
    members.size++;
    try {
      collider._pose(
        'add',
        settings.rotation,
        settings.scaleX,
        settings.scaleY,
        settings.pivotX,
        settings.pivotY,
      );
    } catch (error) {
      collider.remove();
      throw error;
    }
    collider._filter('layer', settings.layer);
    return collider;
  }

  /** @internal */
  private _changed(what: string, stepsAgo: number, { colliders }: Snapshot<Data>): Collider<Data>[] {
    const length = done(wasm.world_changed(this._members.open(what), stepsAgo), what);
    return records(length, 1, (at) => colliders[heap[at]] as Collider<Data>);
  }

  /** @internal */
  private _within(
    what: string,
    x: number,
    y: number,
    width: number,
    height: number,
    filter: unknown,
  ): Collider<Data>[] {
    const world = this._members.sendFilter(filter, what, true);
    return this._members.listFrom(
      done(wasm.query_rect(world, number(x, 'x'), number(y, 'y'), width, height), what),
    );
  }

  /** @internal */
  private _detachAll(kept: Collider<Data> | null): void {
    for (const collider of this._members.bySlot) if (collider !== kept) collider?._detach();
  }
}

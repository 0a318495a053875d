import { bits, flag, number, size } from './checks';
import { HitpolyError } from './errors';
import type { Members } from './members';
import {
  type CastHit,
  type Contact,
  type Impact,
  impactAt,
  type Move,
  pointAt,
  records,
  type Slide,
} from './results';
import { done, heap, numberFrom, OverHeap, replyAt, wasm } from './runtime';
import type { Settings } from './settings';
import { readShape, sendDraft } from './shapes';
import type { Shape } from './types';

/** Narrows what a question sees. */
export interface Filter<Data = unknown> {
  /** The layers to see, in place of the collider's own mask. */
  mask?: number;
  ignore?: Collider<Data> | readonly Collider<Data>[] | null;
}

/** One thing in a world. `world.add()` makes it. */
export class Collider<Data = unknown> extends OverHeap {
  /**
   * Where `moveTo` may write the position in the heap, or 0 if the collider is static or removed.
   * @internal
   */
  _writableAt: number;
  /** The game's own value. It stays in JavaScript. */
  data: Data;
  /** @internal */
  readonly _members: Members<Data>;
  /** @internal */
  _slot: number;
  /** @internal */
  readonly _positionAt: number;
  /**
   * A copy of what wasm holds, which stays readable after removal. Its position counts only from then on.
   * @internal
   */
  readonly _settings: Settings;
  /** @internal */
  _shape: Shape;

  /** @internal */
  constructor(
    members: Members<Data>,
    slot: number,
    positionAt: number,
    shape: Shape,
    settings: Settings,
    data: Data,
  ) {
    super();
    this._writableAt = settings.static ? 0 : positionAt;
    this.data = data;
    this._members = members;
    this._slot = slot;
    this._positionAt = positionAt;
    this._settings = settings;
    this._shape = shape;
  }

  /** Moves the pivot. For a collider that is not static, this makes no call into wasm. */
  moveTo(x: number, y: number): void {
    const at = this._writableAt;
    // Both are within ±1e9 if their squares add up to less than its square, and neither is NaN.
    if (typeof x === 'number' && typeof y === 'number' && x * x + y * y < 1e18 && at) {
      const positions = this._heap;
      positions[at] = x;
      positions[at + 1] = y;
    } else {
      done(wasm.collider_move(this._open('moveTo'), this._slot, number(x, 'x'), number(y, 'y')), 'moveTo');
    }
  }

  /** Jumps there and starts its path there: for wrap-around, respawning and pools. */
  teleport(x: number, y: number): void {
    done(
      wasm.collider_teleport(this._open('teleport'), this._slot, number(x, 'x'), number(y, 'y')),
      'teleport',
    );
  }

  get x(): number {
    return this._slot < 0 ? this._settings.x : heap[this._positionAt];
  }
  set x(value: number) {
    this.moveTo(value, this.y);
  }

  get y(): number {
    return this._slot < 0 ? this._settings.y : heap[this._positionAt + 1];
  }
  set y(value: number) {
    this.moveTo(this.x, value);
  }

  /** In radians about the pivot, as in `ctx.rotate`. */
  get rotation(): number {
    return this._settings.rotation;
  }
  set rotation(value: number) {
    const now = this._settings;
    this._pose('rotation', number(value, 'rotation'), now.scaleX, now.scaleY, now.pivotX, now.pivotY);
    now.rotation = value;
  }

  /** A negative scale flips, and a scale of 0 hits nothing. */
  get scaleX(): number {
    return this._settings.scaleX;
  }
  set scaleX(value: number) {
    const now = this._settings;
    this._pose('scaleX', now.rotation, number(value, 'scaleX'), now.scaleY, now.pivotX, now.pivotY);
    now.scaleX = value;
  }

  get scaleY(): number {
    return this._settings.scaleY;
  }
  set scaleY(value: number) {
    const now = this._settings;
    this._pose('scaleY', now.rotation, now.scaleX, number(value, 'scaleY'), now.pivotX, now.pivotY);
    now.scaleY = value;
  }

  /** The point of the shape, in its own pixels, that sits at `x, y`. */
  get pivotX(): number {
    return this._settings.pivotX;
  }
  set pivotX(value: number) {
    const now = this._settings;
    this._pose('pivotX', now.rotation, now.scaleX, now.scaleY, number(value, 'pivotX'), now.pivotY);
    now.pivotX = value;
  }

  get pivotY(): number {
    return this._settings.pivotY;
  }
  set pivotY(value: number) {
    const now = this._settings;
    this._pose('pivotY', now.rotation, now.scaleX, now.scaleY, now.pivotX, number(value, 'pivotY'));
    now.pivotY = value;
  }

  /** Set it to change animation frame. One from `world.shape()` is not read again, and so is cheap. */
  get shape(): Shape {
    return this._shape;
  }
  set shape(value: Shape) {
    this._open('shape');
    sendDraft(readShape(value, 'shape'));
    done(wasm.collider_reshape(this._open('shape'), this._slot), 'shape');
    this._shape = value;
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this._settings.layer;
  }
  set layer(value: number) {
    this._filter('layer', bits(value, 'layer'));
  }

  /** The layers that it sees. */
  get mask(): number {
    return this._settings.mask;
  }
  set mask(value: number) {
    this._filter('mask', bits(value, 'mask'));
  }

  /** A disabled collider hits nothing. */
  get enabled(): boolean {
    return this._settings.enabled;
  }
  set enabled(value: boolean) {
    this._filter('enabled', flag(value, 'enabled'));
  }

  /** A sensor is reported as a hit, but blocks no ray and no move. */
  get sensor(): boolean {
    return this._settings.sensor;
  }
  set sensor(value: boolean) {
    this._filter('sensor', flag(value, 'sensor'));
  }

  get removed(): boolean {
    return this._slot < 0;
  }

  /** Takes it out of its world. Its properties stay readable, and a second call does nothing. */
  remove(): void {
    if (this.removed) return;
    const slot = this._slot;
    this._detach();
    done(wasm.collider_remove(this._members.handle, slot), 'remove');
  }

  /** Its plain properties, so that a game can save or log an object that holds a collider. */
  toJSON(): object {
    return Object.assign({}, this._settings, { x: this.x, y: this.y, removed: this.removed });
  }

  /** Whether the two hit. Masks play no part. */
  overlaps(other: Collider<Data>): boolean {
    return done(wasm.pair_overlaps(this._open('overlaps'), this._slot, this._slotOf(other)), 'overlaps') > 0;
  }

  /** What it hits where it is now, in the order added. */
  hits(filter?: Filter<Data>): Collider<Data>[] {
    return this._members.listFrom(done(wasm.query_hits(this._ask('hits', filter), this._slot), 'hits'));
  }

  /** The gap in pixels: 0 on a hit or a touch. */
  distanceTo(other: Collider<Data>): number {
    return numberFrom(
      wasm.pair_distance(this._open('distanceTo'), this._slot, this._slotOf(other)),
      'distanceTo',
    );
  }

  /** The colliders whose gap is at most `distance`, nearest first. */
  near(distance: number, filter?: Filter<Data>): Collider<Data>[] {
    const status = wasm.query_near(this._ask('near', filter), this._slot, size(distance, 'distance'));
    return this._members.listFrom(done(status, 'near'));
  }

  /** Where the outlines cross, and the shortest move that frees this whole shape, if they hit. */
  contact(other: Collider<Data>): Contact | null {
    const length = done(wasm.pair_contact(this._open('contact'), this._slot, this._slotOf(other)), 'contact');
    if (length === 0) return null;
    return { points: records(length, 2, pointAt, 3), normal: pointAt(replyAt() + 1), depth: heap[replyAt()] };
  }

  /** When and where the two met, if the last `step` or `pairs` reported it. */
  impact(other: Collider<Data>): Impact | null {
    const length = done(wasm.pair_impact(this._open('impact'), this._slot, this._slotOf(other)), 'impact');
    return length > 0 ? impactAt(replyAt()) : null;
  }

  /** Makes the shortest move that frees it from everything solid. */
  pushOut(filter?: Filter<Data>): Move {
    const { x, y } = this;
    done(wasm.collider_push_out(this._ask('pushOut', filter), this._slot), 'pushOut');
    return { x: this.x, y: this.y, dx: this.x - x, dy: this.y - y };
  }

  /** The first solid thing that the move would run into. It moves nothing. */
  cast(dx: number, dy: number, filter?: Filter<Data>): CastHit<Data> | null {
    const status = wasm.query_cast(this._ask('cast', filter), this._slot, number(dx, 'dx'), number(dy, 'dy'));
    return this._members.castHitFrom(done(status, 'cast'));
  }

  /** Moves as far as it can, sliding along what is solid. */
  moveAndSlide(dx: number, dy: number, filter?: Filter<Data>): Slide<Data> {
    const { x, y } = this;
    const world = this._ask('moveAndSlide', filter);
    const length = done(
      wasm.collider_slide(world, this._slot, number(dx, 'dx'), number(dy, 'dy')),
      'moveAndSlide',
    );
    const touched = records(length, 3, (at) => ({ collider: this._members.at(at), normal: pointAt(at + 1) }));
    return { x: this.x, y: this.y, dx: this.x - x, dy: this.y - y, touched };
  }

  /**
   * The world's handle, if the collider is still in it.
   * @internal
   */
  _open(what: string): number {
    if (this._slot >= 0) return this._members.handle;
    this._members.open(what);
    throw new HitpolyError('REMOVED', `${what}: the collider has been removed. Check its \`removed\` first.`);
  }

  /**
   * Leaves the world on the JavaScript side.
   * @internal
   */
  _detach(): void {
    const members = this._members;
    this._settings.x = this.x;
    this._settings.y = this.y;
    members.bySlot[this._slot] = undefined;
    members.size--;
    members.removals++;
    if (members.hero === this) members.hero = null;
    this._slot = -1;
    this._writableAt = 0;
  }

  /** @internal */
  _pose(
    what: string,
    rotation: number,
    scaleX: number,
    scaleY: number,
    pivotX: number,
    pivotY: number,
  ): void {
    done(wasm.collider_pose(this._open(what), this._slot, rotation, scaleX, scaleY, pivotX, pivotY), what);
  }

  /** @internal */
  _filter<Key extends 'layer' | 'mask' | 'enabled' | 'sensor'>(key: Key, value: Settings[Key]): void {
    const world = this._open(key);
    const now = this._settings;
    now[key] = value;
    done(wasm.collider_filter(world, this._slot, now.layer, now.mask, now.enabled, now.sensor), key);
  }

  /** @internal */
  private _slotOf(other: unknown): number {
    const collider = this._members.own(other, 'other');
    collider._open('other');
    return collider._slot;
  }

  /** @internal */
  private _ask(what: string, filter: unknown): number {
    this._open(what);
    return this._members.sendFilter(filter, what);
  }
}

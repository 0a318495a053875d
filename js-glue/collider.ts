import { CONTACT_NORMAL, CONTACT_POINTS } from './abi';
import { bits, flag, isTileId, number, optionalNumber, optionalSize, size, TILE_ID, whole } from './checks';
import { invalidArgument } from './errors';
import {
  type CastFilter,
  type Filter,
  FILTER_KEYS,
  type HitFilter,
  maskIn,
  type NearestFilter,
  sendIgnored,
} from './filters';
import * as motion from './motion';
import { readOptions } from './options';
import { Posed } from './posed';
import {
  type Bounds,
  type CastHit,
  castHitAt,
  castHits,
  collidersAt,
  type Contact,
  type Impact,
  impactAt,
  pointAt,
  records,
  type Stroke,
  strokes,
} from './results';
import { done, heap, numberFrom, reply, wasm } from './runtime';
import { readOneWay, type Settings } from './settings';
import { readShape, sendDraft } from './shapes';
import type { ColliderState } from './state';
import type { Point, PointLike, Shape } from './types';

const HIT_KEYS = [...FILTER_KEYS, 'minDepth'];
const CAST_KEYS = [...FILTER_KEYS, 'turn'];
const NEAREST_KEYS = [...FILTER_KEYS, 'within'];

let created = 0;

/** One thing in a world. `world.add()` makes it. */
export class Collider<Data = unknown> extends Posed<Data> {
  /** The game's own value. It stays in JavaScript. */
  data: Data;
  /**
   * Tells colliders apart in a log, and in a deep comparison.
   * @internal
   */
  readonly _serial: number;

  /** @internal */
  constructor(state: ColliderState<Data>, data: Data) {
    super(state);
    this.data = data;
    this._serial = ++created;
  }

  /** Set it to change animation frame. One from `world.shape()` is not read again, and so is cheap. */
  get shape(): Shape {
    return this._state.shape;
  }
  set shape(value: Shape) {
    const state = this._state;
    state.open('shape');
    const draft = readShape(value, 'shape');
    done(wasm.collider_reshape(state.open('shape'), state.slot, sendDraft(draft)), 'shape');
    state.shape = value;
    state.saved = null;
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this._state.settings.layer;
  }
  set layer(value: number) {
    sendFilter(this._state, 'layer', bits(value, 'layer'));
  }

  /** The layers that it sees. */
  get mask(): number {
    return this._state.settings.mask;
  }
  set mask(value: number) {
    sendFilter(this._state, 'mask', bits(value, 'mask'));
  }

  /** A disabled collider hits nothing. */
  get enabled(): boolean {
    return this._state.settings.enabled;
  }
  set enabled(value: boolean) {
    if (value === false) this._state.world.beforeChange();
    sendFilter(this._state, 'enabled', flag(value, 'enabled'));
  }

  /** A sensor is reported as a hit, but blocks no ray and no move. */
  get sensor(): boolean {
    return this._state.settings.sensor;
  }
  set sensor(value: boolean) {
    sendFilter(this._state, 'sensor', flag(value, 'sensor'));
  }

  /** Makes it solid only from this direction, in the shape's own space: `{ x: 0, y: -1 }` is a platform. */
  get oneWay(): Readonly<Point> | null {
    return this._state.settings.oneWay;
  }
  set oneWay(value: PointLike | null) {
    const state = this._state;
    const way = readOneWay(value, 'oneWay');
    done(wasm.collider_one_way(state.open('oneWay'), state.slot, +!!way, way?.x ?? 0, way?.y ?? 0), 'oneWay');
    state.change('oneWay', way);
  }

  /** Whether a continuous world sweeps its turn since the last step too, the shorter way round. */
  get sweepRotation(): boolean {
    return this._state.settings.sweepRotation;
  }
  set sweepRotation(value: boolean) {
    const state = this._state;
    const what = 'sweepRotation';
    done(wasm.collider_sweep(state.open(what), state.slot, +flag(value, what)), what);
    state.change(what, value);
  }

  get removed(): boolean {
    return this._state.slot < 0;
  }

  /** Takes it out of its world. Its properties stay readable, and a second call does nothing. */
  remove(): void {
    const state = this._state;
    const { slot } = state;
    if (slot < 0) return;
    state.detach();
    done(wasm.collider_remove(state.world.handle, slot), 'remove');
  }

  /** Its plain properties, so that a game can save or log an object that holds a collider. */
  toJSON(): object {
    const { x, y, rotation, scaleX, scaleY, removed } = this;
    return Object.assign({}, this._state.settings, { x, y, rotation, scaleX, scaleY, removed });
  }

  /** Its tight box in the world. */
  bounds(): Bounds {
    const state = this._state;
    done(wasm.collider_bounds(state.open('bounds'), state.slot), 'bounds');
    return { x: heap[reply], y: heap[reply + 1], width: heap[reply + 2], height: heap[reply + 3] };
  }

  /** The rings and lines of each of its parts, in the world, with curves within 0.25 px. */
  outline(): Stroke[] {
    const state = this._state;
    return strokes(done(wasm.collider_outline(state.open('outline'), state.slot), 'outline'));
  }

  /** The id in a cell of its tile map, which is 0 outside the map. */
  getTile(column: number, row: number): number {
    const state = this._state;
    const status = wasm.collider_tile(
      state.open('getTile'),
      state.slot,
      whole(column, 'column'),
      whole(row, 'row'),
    );
    return numberFrom(status, 'getTile');
  }

  /** Changes a cell of this collider alone, never `cells` or a shared shape. */
  setTile(column: number, row: number, id: number): void {
    const state = this._state;
    const world = state.open('setTile');
    if (!isTileId(id)) throw invalidArgument('id', id, TILE_ID);
    const status = wasm.collider_set_tile(world, state.slot, whole(column, 'column'), whole(row, 'row'), id);
    if (status < 0) done(status, `setTile(${column}, ${row})`);
  }

  /** Whether the two hit. Masks play no part. */
  overlaps(other: Collider<Data>): boolean {
    const state = this._state;
    return done(wasm.pair_overlaps(state.open('overlaps'), state.slot, state.slotOf(other)), 'overlaps') > 0;
  }

  /** Whether no part of `other` lies outside it. Touching its outline from within is fine. */
  contains(other: Collider<Data>): boolean {
    const state = this._state;
    return done(wasm.pair_encloses(state.open('contains'), state.slot, state.slotOf(other)), 'contains') > 0;
  }

  /** The indices of its own parts that `other` hits, ascending: cells, a compound's top-level parts, or 0. */
  partsHit(other: Collider<Data>): number[] {
    const state = this._state;
    const count = done(wasm.pair_parts(state.open('partsHit'), state.slot, state.slotOf(other)), 'partsHit');
    return records(reply, count, 1, (at) => heap[at] | 0);
  }

  /** What it hits where it is now, in the order added. */
  hits(filter?: HitFilter<Data>): Collider<Data>[] {
    const state = this._state;
    const given = readOptions(filter, 'filter', HIT_KEYS);
    const minDepth = optionalSize(given.minDepth, 'filter.minDepth', 0);
    const mask = maskIn(given);
    const ignored = sendIgnored(state.world, given);
    const count = done(wasm.query_hits(state.open('hits'), state.slot, minDepth, mask, ignored), 'hits');
    return collidersAt(state.world, reply, count);
  }

  /** The gap in pixels: 0 on a hit or a touch. */
  distanceTo(other: Collider<Data>): number {
    const state = this._state;
    return numberFrom(
      wasm.pair_distance(state.open('distanceTo'), state.slot, state.slotOf(other)),
      'distanceTo',
    );
  }

  /** The colliders whose gap is at most `distance`, nearest first. */
  near(distance: number, filter?: Filter<Data>): Collider<Data>[] {
    const state = this._state;
    const given = readOptions(filter, 'filter', FILTER_KEYS);
    const mask = maskIn(given);
    const ignored = sendIgnored(state.world, given);
    const status = wasm.query_near(state.open('near'), state.slot, size(distance, 'distance'), mask, ignored);
    const count = done(status, 'near');
    return collidersAt(state.world, reply, count);
  }

  /** The collider with the least gap. The one added first wins a tie. */
  nearest(filter?: NearestFilter<Data>): Collider<Data> | null {
    const state = this._state;
    const given = readOptions(filter, 'filter', NEAREST_KEYS);
    const { within = Infinity } = given;
    const widest = within === Infinity ? Infinity : size(within, 'filter.within');
    const mask = maskIn(given);
    const ignored = sendIgnored(state.world, given);
    const status = wasm.query_nearest(state.open('nearest'), state.slot, widest, mask, ignored);
    return done(status, 'nearest') > 0 ? state.world.at(reply) : null;
  }

  /** Where the outlines cross, and the shortest move that frees this whole shape, if they hit. */
  contact(other: Collider<Data>): Contact | null {
    const state = this._state;
    const count = done(wasm.pair_contact(state.open('contact'), state.slot, state.slotOf(other)), 'contact');
    if (count === 0) return null;
    const points = records(reply + CONTACT_POINTS, count - 1, 2, pointAt);
    return { points, normal: pointAt(reply + CONTACT_NORMAL), depth: heap[reply] };
  }

  /** When and where the two met, if the last `step`, a watch or `pairs` reported it. */
  impact(other: Collider<Data>): Impact | null {
    const state = this._state;
    const status = wasm.pair_impact(state.open('impact'), state.slot, state.slotOf(other));
    return done(status, 'impact') > 0 ? impactAt(reply) : null;
  }

  /** The first solid thing that the move would run into. It moves nothing. */
  cast(dx: number, dy: number, filter?: CastFilter<Data>): CastHit<Data> | null {
    const state = this._state;
    return cast(state, 'cast', dx, dy, filter) > 0 ? castHitAt(state.world, reply) : null;
  }

  /** Its first impact with each solid collider on the way, earliest first. It moves nothing. */
  castAll(dx: number, dy: number, filter?: CastFilter<Data>): CastHit<Data>[] {
    const state = this._state;
    return castHits(state.world, cast(state, 'castAll', dx, dy, filter));
  }

  /** Makes the shortest move that frees it from everything solid, unless that is longer than `maxPush`. */
  pushOut(options: motion.MoveOptions<Data> & { maxPush: number }): motion.HeldMove<Data>;
  /** Makes the shortest move that frees it from everything solid. */
  pushOut(options?: motion.MoveOptions<Data>): motion.Move;
  pushOut(options?: motion.MoveOptions<Data>): motion.Move {
    return motion.pushOut(this._state, options);
  }

  /** Moves as far as it can, sliding along what is solid. */
  moveAndSlide(dx: number, dy: number, options?: motion.MoveOptions<Data>): motion.Slide<Data> {
    return motion.slide(this._state, dx, dy, options);
  }

  /** `moveAndSlide` for a character under gravity: it stands on slopes, climbs steps and rides platforms. */
  walk(dx: number, dy: number, options?: motion.WalkOptions<Data>): motion.Walk<Data> {
    return motion.walk(this._state, dx, dy, options);
  }

  /** Travels that length, mirrored at each impact. */
  moveAndBounce(dx: number, dy: number, options?: motion.BounceOptions<Data>): motion.Bounced<Data> {
    return motion.bounce(this._state, dx, dy, options);
  }
}

/** Gives the number of impacts, and leaves them in the reply. */
function cast<Data>(
  state: ColliderState<Data>,
  what: 'cast' | 'castAll',
  dx: number,
  dy: number,
  filter: unknown,
): number {
  const given = readOptions(filter, 'filter', CAST_KEYS);
  const turn = optionalNumber(given.turn, 'filter.turn', 0);
  const mask = maskIn(given);
  const ignored = sendIgnored(state.world, given);
  const status = wasm.query_cast(
    state.open(what),
    state.slot,
    number(dx, 'dx'),
    number(dy, 'dy'),
    turn,
    +(what === 'castAll'),
    mask,
    ignored,
  );
  return done(status, what);
}

function sendFilter<Data, Key extends 'layer' | 'mask' | 'enabled' | 'sensor'>(
  state: ColliderState<Data>,
  key: Key,
  value: Settings[Key],
): void {
  const world = state.open(key);
  const now = state.settings;
  if (value === now[key]) return;
  const status = wasm.collider_filter(
    world,
    state.slot,
    +(key === 'layer' ? value : now.layer),
    +(key === 'mask' ? value : now.mask),
    +(key === 'enabled' ? value : now.enabled),
    +(key === 'sensor' ? value : now.sensor),
  );
  done(status, key);
  state.change(key, value);
}

// The public `Collider`: its properties and its queries. It inherits its pose and its moves.

import { CONTACT_NORMAL, CONTACT_POINT_COUNT, CONTACT_POINTS } from './abi';
import { checkFlag, checkInteger, checkLayers, isTileId, TILE_ID } from './checks';
import { setWeight } from './crowd';
import * as cutting from './cutting';
import { invalidArgument } from './errors';
import type { CastFilter, Filter, HitFilter, NearestFilter } from './filters';
import { Movable } from './motion';
import * as queries from './queries';
import {
  type Bounds,
  type CastHit,
  castHitAt,
  castHits,
  type Contact,
  type Impact,
  impactAt,
  pointAt,
  records,
  type Stroke,
  strokes,
} from './results';
import { heap, numberFrom, reply, unwrap, wasm } from './runtime';
import { type ColliderJson, type Placement, readOneWay, type Settings } from './settings';
import { readShape, sendShape } from './shapes';
import type { ColliderState } from './state';
import type { Point, PointLike, Points, Shape } from './types';

/** One thing in a world. `world.add()` makes it. */
export class Collider<Data = unknown> extends Movable<Data> {
  /** The game's own value. It stays in JavaScript. */
  data: Data;
  /**
   * A number that no other collider has. It also tells colliders apart in a log or a deep comparison.
   * @internal
   */
  readonly _serial: number;

  /** @internal */
  constructor(state: ColliderState<Data>, data: Data, serial: number) {
    super(state);
    this.data = data;
    this._serial = serial;
  }

  /** Set it to change animation frame. One from `world.shape()` is not read again, and so is cheap. */
  get shape(): Shape {
    return this._state.shape;
  }
  set shape(value: Shape) {
    const state = this._state;
    state.handleFor('shape');
    const source = readShape(value, 'shape');
    unwrap(wasm.collider_reshape(state.handleFor('shape'), state.slot, sendShape(source)), 'shape');
    state.shape = value;
    state.saved = null;
  }

  /** The layers that it is on, as 32 bits. */
  get layer(): number {
    return this._state.settings.layer;
  }
  set layer(value: number) {
    sendFilter(this._state, 'layer', checkLayers(value, 'layer'));
  }

  /** The layers that it sees. */
  get mask(): number {
    return this._state.settings.mask;
  }
  set mask(value: number) {
    sendFilter(this._state, 'mask', checkLayers(value, 'mask'));
  }

  /** A disabled collider hits nothing. */
  get enabled(): boolean {
    return this._state.settings.enabled;
  }
  set enabled(value: boolean) {
    const enabled = checkFlag(value, 'enabled');
    if (!enabled) this._state.world.beforePairsChange();
    sendFilter(this._state, 'enabled', enabled);
  }

  /** A sensor is reported as a hit, but blocks no ray and no move. */
  get sensor(): boolean {
    return this._state.settings.sensor;
  }
  set sensor(value: boolean) {
    sendFilter(this._state, 'sensor', checkFlag(value, 'sensor'));
  }

  /** Makes it solid only from this direction, in the shape's own space: `{ x: 0, y: -1 }` is a platform. */
  get oneWay(): Readonly<Point> | null {
    return this._state.settings.oneWay;
  }
  set oneWay(value: PointLike | null) {
    const state = this._state;
    const side = readOneWay(value, 'oneWay');
    const world = state.handleFor('oneWay');
    unwrap(wasm.collider_one_way(world, state.slot, side ? 1 : 0, side?.x ?? 0, side?.y ?? 0), 'oneWay');
    state.change('oneWay', side);
  }

  /** Whether a continuous world sweeps its turn since the last step too, the shorter way round. */
  get sweepRotation(): boolean {
    return this._state.settings.sweepRotation;
  }
  set sweepRotation(value: boolean) {
    const state = this._state;
    const world = state.handleFor('sweepRotation');
    const sweeps = checkFlag(value, 'sweepRotation');
    unwrap(wasm.collider_sweep_rotation(world, state.slot, +sweeps), 'sweepRotation');
    state.change('sweepRotation', sweeps);
  }

  /** In `separate`, each of a pair gives way in inverse proportion to its weight. `Infinity` never does. */
  get weight(): number {
    return this._state.settings.weight;
  }
  set weight(value: number) {
    setWeight(this._state, value);
  }

  get removed(): boolean {
    return this._state.slot < 0;
  }

  /** Takes it out of its world. Its properties stay readable, and a second call does nothing. */
  remove(): void {
    const state = this._state;
    const { slot, world } = state;
    if (slot < 0) return;
    // `this` may be a game's Proxy, and a watch must report the collider itself.
    const collider = world.bySlot[slot] as Collider<Data>;
    state.detach();
    const mayBeWatched = unwrap(wasm.collider_remove(world.handle, slot), 'remove') > 0;
    if (mayBeWatched) world.removedColliders.add(this._serial, collider);
  }

  /** Its plain properties, which a game can save, log, or pass to `world.add()`. */
  toJSON(): ColliderJson {
    const { x, y, rotation, scaleX, scaleY, removed } = this;
    return Object.assign({}, this._state.settings, { x, y, rotation, scaleX, scaleY, removed });
  }

  /** Its tight box in the world. */
  bounds(): Bounds {
    const state = this._state;
    unwrap(wasm.collider_bounds(state.handleFor('bounds'), state.slot), 'bounds');
    return { x: heap[reply], y: heap[reply + 1], width: heap[reply + 2], height: heap[reply + 3] };
  }

  /** The rings and lines of each of its parts, in the world, with curves within 0.25 px. */
  outline(): Stroke[] {
    const state = this._state;
    return strokes(unwrap(wasm.collider_outline(state.handleFor('outline'), state.slot), 'outline'));
  }

  /** The id in a cell of its tile map, which is 0 outside the map. */
  getTile(column: number, row: number): number {
    const state = this._state;
    const status = wasm.collider_tile(
      state.handleFor('getTile'),
      state.slot,
      checkInteger(column, 'column'),
      checkInteger(row, 'row'),
    );
    return numberFrom(status, 'getTile');
  }

  /** Changes a cell of this collider alone, never `cells` or a shared shape. */
  setTile(column: number, row: number, id: number): void {
    const state = this._state;
    const world = state.handleFor('setTile');
    if (!isTileId(id)) throw invalidArgument('id', id, TILE_ID);
    const status = wasm.collider_set_tile(
      world,
      state.slot,
      checkInteger(column, 'column'),
      checkInteger(row, 'row'),
      id,
    );
    if (status < 0) unwrap(status, `setTile(${column}, ${row})`);
  }

  /** Removes a shape, placed in the world, from this collider alone. Returns the area removed. */
  subtract(shape: Shape, pose?: Partial<Placement>): number {
    return cutting.cut(this._state, 'subtract', shape, pose);
  }

  /** Adds a shape, placed in the world, to this collider alone. Returns the area added. */
  unite(shape: Shape, pose?: Partial<Placement>): number {
    return cutting.cut(this._state, 'unite', shape, pose);
  }

  /** Keeps only what lies under a shape that is placed in the world. Returns the area removed. */
  intersect(shape: Shape, pose?: Partial<Placement>): number {
    return cutting.cut(this._state, 'intersect', shape, pose);
  }

  /**
   * The pieces that a line cuts it into, largest first, or none if that parts nothing. It changes nothing.
   */
  slice(points: Points): cutting.Piece[] {
    return cutting.slice(this._state, points);
  }

  /** Its unconnected pieces, largest first. */
  islands(): cutting.Piece[] {
    return cutting.islands(this._state);
  }

  /** Its area in the world. */
  area(): number {
    return cutting.area(this._state);
  }

  /** The centre of its area in the world, or `null` if it has no area. */
  centroid(): Point | null {
    return cutting.centroid(this._state);
  }

  /** The area that the two share. Masks play no part. */
  overlapArea(other: Collider<Data>): number {
    return cutting.overlapArea(this._state, other);
  }

  /** Its area as triangles in its own space, or only what lies in `rect`, which is in that space too. */
  triangles(rect?: Bounds): cutting.Triangles {
    return cutting.triangles(this._state, rect);
  }

  /** Convex polygons in its own space that tile it, for a physics engine. */
  convexParts(options?: cutting.ConvexPartsOptions): Point[][] {
    return cutting.convexParts(this._state, options);
  }

  /** Whether the two hit. Masks play no part. */
  overlaps(other: Collider<Data>): boolean {
    const state = this._state;
    return (
      unwrap(wasm.pair_overlaps(state.handleFor('overlaps'), state.slot, state.slotOf(other)), 'overlaps') > 0
    );
  }

  /** Whether no part of `other` lies outside it. Touching its outline from within is fine. */
  contains(other: Collider<Data>): boolean {
    const state = this._state;
    return (
      unwrap(wasm.pair_encloses(state.handleFor('contains'), state.slot, state.slotOf(other)), 'contains') > 0
    );
  }

  /** The indices of its own parts that `other` hits, ascending: cells, a compound's top-level parts, or 0. */
  partsHit(other: Collider<Data>): number[] {
    const state = this._state;
    const count = unwrap(
      wasm.pair_parts(state.handleFor('partsHit'), state.slot, state.slotOf(other)),
      'partsHit',
    );
    return records(reply, count, 1, (at) => heap[at] | 0);
  }

  /** What it hits where it is now, in the order added. */
  hits(filter?: HitFilter<Data>): Collider<Data>[] {
    return queries.hits(this._state, filter);
  }

  /** The gap in pixels: 0 on a hit or a touch. */
  distanceTo(other: Collider<Data>): number {
    const state = this._state;
    return numberFrom(
      wasm.pair_distance(state.handleFor('distanceTo'), state.slot, state.slotOf(other)),
      'distanceTo',
    );
  }

  /** Where the two are nearest to each other, or `null` if they hit. */
  closestPoints(other: Collider<Data>): queries.ClosestPoints | null {
    return queries.closestPoints(this._state, other);
  }

  /** The colliders whose gap is at most `distance`, nearest first. */
  near(distance: number, filter?: Filter<Data>): Collider<Data>[] {
    return queries.near(this._state, distance, filter);
  }

  /** The collider with the least gap. The one added first wins a tie. */
  nearest(filter?: NearestFilter<Data>): Collider<Data> | null {
    return queries.nearest(this._state, filter);
  }

  /** Where the outlines cross, and the shortest move that frees this whole shape, if they hit. */
  contact(other: Collider<Data>): Contact | null {
    const state = this._state;
    const status = wasm.pair_contact(state.handleFor('contact'), state.slot, state.slotOf(other));
    if (unwrap(status, 'contact') === 0) return null;
    const points = records(reply + CONTACT_POINTS, heap[reply + CONTACT_POINT_COUNT], 2, pointAt);
    return { points, normal: pointAt(reply + CONTACT_NORMAL), depth: heap[reply] };
  }

  /** When and where the two met, if the last `step`, a watch or `pairs` reported it. */
  impact(other: Collider<Data>): Impact | null {
    const state = this._state;
    const status = wasm.pair_impact(state.handleFor('impact'), state.slot, state.slotOf(other));
    return unwrap(status, 'impact') > 0 ? impactAt(reply) : null;
  }

  /** The first solid thing that the move would run into. It moves nothing. */
  cast(dx: number, dy: number, filter?: CastFilter<Data>): CastHit<Data> | null {
    const state = this._state;
    return queries.castCollider(state, 'cast', dx, dy, filter) > 0 ? castHitAt(state.world, reply) : null;
  }

  /** Its first impact with each solid collider on the way, earliest first. It moves nothing. */
  castAll(dx: number, dy: number, filter?: CastFilter<Data>): CastHit<Data>[] {
    const state = this._state;
    return castHits(state.world, queries.castCollider(state, 'castAll', dx, dy, filter));
  }
}

/** Sets one of the four properties that decide which colliders a query sees. */
function sendFilter<Data, Key extends 'layer' | 'mask' | 'enabled' | 'sensor'>(
  state: ColliderState<Data>,
  key: Key,
  value: Settings[Key],
): void {
  const world = state.handleFor(key);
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
  unwrap(status, key);
  state.change(key, value);
}

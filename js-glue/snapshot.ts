// Rollback. Wasm saves its own side, and this saves what the glue keeps of a world.

import type { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import { defineHidden, exemptFromVue } from './hidden';
import type { RemovedColliders } from './removed-colliders';
import { unwrap, wasm } from './runtime';
import { listHits, type SavedCollider, type StepHits, type WorldState } from './state';

/** All that a world was at one moment. `world.save()` makes it. */
export interface Snapshot {
  /** Gives back its memory. A second call does nothing. */
  release(): void;
}

interface SnapshotContents<Data> {
  /** By slot. */
  colliders: (SavedCollider<Data> | undefined)[];
  hero: Collider<Data> | null;
  size: number;
  latest: StepHits<Data>;
  previous: StepHits<Data>;
  removedColliders: RemovedColliders<Collider<Data>>;
  extensions: Map<string, unknown>;
}

class SnapshotState<Data> {
  readonly world: WorldState<Data>;
  handle = -1;
  /** `null` once the snapshot is released. */
  contents: SnapshotContents<Data> | null = null;

  constructor(world: WorldState<Data>) {
    this.world = world;
  }

  release(): void {
    if (!this.world.snapshots.delete(this)) return;
    this.contents = null;
    unwrap(wasm.snapshot_release(this.handle), 'release');
  }
}

exemptFromVue(SnapshotState, 'SnapshotState');

/** What the game holds of a snapshot. */
class WorldSnapshot<Data> implements Snapshot {
  declare readonly _state: SnapshotState<Data>;

  constructor(world: WorldState<Data>) {
    defineHidden(this, '_state', new SnapshotState(world));
  }

  release(): void {
    this._state.release();
  }
}

function contentsOf<Data>(world: WorldState<Data>, snapshot: unknown, name: string): SnapshotContents<Data> {
  const state = (snapshot as Partial<WorldSnapshot<Data>> | null | undefined)?._state;
  if (!(state instanceof SnapshotState))
    throw invalidArgument(name, snapshot, 'a snapshot from world.save()');
  if (state.world !== world) {
    throw new HitpolyError(
      'INVALID_ARGUMENT',
      `${name} is another world's snapshot: pass one of this world.`,
    );
  }
  if (state.contents) return state.contents;
  throw new HitpolyError('REMOVED', `${name} has been released: keep a snapshot until its last use.`);
}

function copyHits<Data>(hits: StepHits<Data>): StepHits<Data> {
  return { colliders: listHits(hits), count: hits.count, ended: hits.ended };
}

function saveCollider<Data>(collider: Collider<Data>): SavedCollider<Data> {
  const { _state: state, data } = collider;
  state.saved = { collider, settings: Object.assign({}, state.settings), shape: state.shape, data };
  return state.saved;
}

function restoreCollider<Data>(saved: SavedCollider<Data>): void {
  const { collider, settings, shape, data } = saved;
  Object.assign(collider._state.settings, settings);
  Object.assign(collider._state, { shape, saved });
  // Unlike an assignment, this does not throw if the game has frozen the collider.
  Reflect.set(collider, 'data', data);
}

/** @internal */
export function save<Data>(world: WorldState<Data>, reuse: Snapshot | null | undefined): Snapshot {
  const { bySlot, hero, size } = world;
  world.handleFor('save');
  const isNew = reuse === undefined || reuse === null;
  const colliders = isNew ? [] : contentsOf(world, reuse, 'reuse').colliders;
  const extensions = new Map<string, unknown>();
  for (const name of Object.keys(world.extensions)) extensions.set(name, world.extensions[name].save());

  // A snapshot that is reused keeps its old contents until the new ones are safely saved.
  const handle = unwrap(wasm.snapshot_save(world.handle), 'save');
  const snapshot = isNew ? new WorldSnapshot(world) : (reuse as WorldSnapshot<Data>);
  const state = snapshot._state;
  if (isNew) world.snapshots.add(state);
  else unwrap(wasm.snapshot_release(state.handle), 'save');
  for (let slot = 0; slot < bySlot.length; slot++) {
    const collider = bySlot[slot];
    if (collider === undefined) {
      colliders[slot] = undefined;
    } else {
      const { saved } = collider._state;
      colliders[slot] = saved !== null && saved.data === collider.data ? saved : saveCollider(collider);
    }
  }
  const [latest, previous] = [copyHits(world.latest), copyHits(world.previous)];
  const removedColliders = world.removedColliders.copy();
  state.handle = handle;
  state.contents = { colliders, hero, size, latest, previous, removedColliders, extensions };
  return snapshot;
}

/** @internal */
export function restore<Data>(world: WorldState<Data>, snapshot: Snapshot): void {
  const handle = world.handleFor('restore');
  const contents = contentsOf(world, snapshot, 'snapshot');
  const { bySlot } = world;
  const { colliders } = contents;
  const changed: number[] = [];
  world.beforePairsChange();
  // The restore may remove any collider that has changed, so its pose is copied while the heap still has it.
  for (let slot = 0; slot < bySlot.length; slot++) {
    const collider = bySlot[slot];
    const saved = colliders[slot];
    const isUnchanged =
      collider === undefined
        ? saved === undefined
        : collider._state.saved === saved && saved.data === collider.data;
    if (isUnchanged) continue;
    changed.push(slot);
    collider?._state.copyPoseToSettings();
  }
  unwrap(wasm.snapshot_restore(handle, (snapshot as WorldSnapshot<Data>)._state.handle), 'restore');

  for (const slot of changed) {
    const saved = colliders[slot];
    if (saved) restoreCollider(saved);
    if (bySlot[slot] === saved?.collider) continue;
    bySlot[slot]?._state.setSlot(-1);
    saved?.collider._state.setSlot(slot);
    bySlot[slot] = saved?.collider;
    world.membershipVersion++;
  }
  world.hero = contents.hero;
  world.size = contents.size;
  world.latest = copyHits(contents.latest);
  world.previous = copyHits(contents.previous);
  world.removedColliders = contents.removedColliders.copy();
  for (const name of Object.keys(world.extensions))
    world.extensions[name].restore(contents.extensions.get(name));
}

// `world.navigation`, which finds routes round solids. src/wasm/navigation.rs is the other side.

import { checkLayers, checkNumber, checkSize } from './checks';
import { type Group, type GroupArray, layoutOf } from './group';
import { defineHidden } from './hidden';
import { readOptions } from './options';
import { pointAt } from './results';
import { heap, numberFrom, reply, requireFullWasm, unwrap, wasm } from './runtime';
import type { WorldState } from './state';
import type { Point } from './types';

export interface NavigationOptions {
  /** The layers of the colliders to go round. Disabled colliders and sensors do not count. */
  solids: number;
  /** The radius of the circle that follows the routes. */
  radius: number;
}

/** A polyline from a start towards a goal. */
export interface Route {
  /** The start, each turn, and the end. */
  points: Point[];
  length: number;
  /** False if the goal is in a solid or cut off. The route then ends as near to the goal as it can. */
  reached: boolean;
}

/**
 * Routes for one size of circle. `world.navigation()` makes it. Each call sees the solids as they are then.
 */
export interface Navigation {
  /** The shortest route from `x0, y0` to `x1, y1`. */
  path(x0: number, y0: number, x1: number, y1: number): Route;
  /** Sets the goal that `direction` and `directions` lead to. It may move every frame. */
  setGoal(x: number, y: number): void;
  /** The unit direction to go from `x, y`. It is zero on arrival, and before the first `setGoal`. */
  direction(x: number, y: number): Point;
  /**
   * Writes the direction from each member's position as an `x, y` pair, with no garbage. A member that others
   * held up in the last `separate` aims wide of the next corner, so that a crowd rounds it side by side.
   */
  directions(group: Group, out: GroupArray): void;
  /** Gives back its memory. A second call does nothing. */
  release(): void;
}

/** @internal */
export class WorldNavigation<Data> implements Navigation {
  declare private readonly world: WorldState<Data>;
  /** Names the navigation in wasm. */
  declare private readonly id: number;

  constructor(world: WorldState<Data>, options: unknown) {
    requireFullWasm('navigation_new', 'navigation');
    const { solids, radius } = readOptions(options, 'options', ['solids', 'radius']);
    const status = wasm.navigation_new(
      world.handleFor('navigation'),
      checkLayers(solids, 'options.solids'),
      checkSize(radius, 'options.radius'),
    );
    defineHidden(this, 'id', numberFrom(status, 'navigation'));
    defineHidden(this, 'world', world);
  }

  path(x0: number, y0: number, x1: number, y1: number): Route {
    const status = wasm.navigation_path(
      this.world.handleFor('path'),
      this.id,
      checkNumber(x0, 'x0'),
      checkNumber(y0, 'y0'),
      checkNumber(x1, 'x1'),
      checkNumber(y1, 'y1'),
    );
    const count = unwrap(status, 'path');
    const memory = heap;
    const points = new Array<Point>(count);
    for (let i = 0, at = reply + 2; i < count; i++, at += 2) points[i] = { x: memory[at], y: memory[at + 1] };
    return { points, length: heap[reply], reached: heap[reply + 1] > 0 };
  }

  setGoal(x: number, y: number): void {
    const world = this.world.handleFor('setGoal');
    unwrap(wasm.navigation_set_goal(world, this.id, checkNumber(x, 'x'), checkNumber(y, 'y')), 'setGoal');
  }

  direction(x: number, y: number): Point {
    const world = this.world.handleFor('direction');
    unwrap(wasm.navigation_direction(world, this.id, checkNumber(x, 'x'), checkNumber(y, 'y')), 'direction');
    return pointAt(reply);
  }

  directions(group: Group, out: GroupArray): void {
    const layout = layoutOf(group, this.world, 'group');
    layout.check(out, 'out', 'directions');
    const pairsAt = layout.sendSlots('directions');
    unwrap(wasm.navigation_directions(this.world.handle, this.id, layout.colliders.length), 'directions');
    layout.receivePairs(pairsAt, out);
  }

  release(): void {
    const { handle } = this.world;
    if (handle >= 0) unwrap(wasm.navigation_release(handle, this.id), 'release');
  }
}

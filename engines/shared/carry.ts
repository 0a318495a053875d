// Keeps `walk` from carrying a character a second time.
//
// `walk` moves a character as far as its floor has moved. When a container scrolls, `sync` has moved both
// already. So `sync` finds the motion that the two share, and tells the core not to count it.

import type { Attachment } from './attachment';
import type { SceneNode } from './scene';
import { copyMatrix, IDENTITY, invert, Matrix, multiply, Vector } from './transform';

/** Two motions that differ by less, in pixels or in scale, are one. */
const TOLERANCE = 1e-7;

const shared = new Matrix();
const ofFloor = new Matrix();

/** Writes the map from where a container was at the last `sync` to where it is now. */
function readMotion<Node extends object>({ container }: SceneNode<Node>, out: Matrix): void {
  if (container !== undefined && invert(container.previous, out)) multiply(container.matrix, out, out);
  else copyMatrix(IDENTITY, out);
}

function areEqual(first: Matrix, second: Matrix): boolean {
  const axes =
    Math.abs(first.a - second.a) +
    Math.abs(first.b - second.b) +
    Math.abs(first.c - second.c) +
    Math.abs(first.d - second.d);
  return axes + Math.abs(first.e - second.e) + Math.abs(first.f - second.f) < TOLERANCE;
}

/**
 * Writes into `shared` the motion of the walker's nearest ancestor that moved the floor too. Two layers that
 * scroll in step count, as does a container that the floor is attached to.
 */
function findSharedMotion<Node extends object>(walker: SceneNode<Node>, floor: SceneNode<Node>): void {
  for (let ancestor = walker.parent; ancestor !== null; ancestor = ancestor.parent) {
    readMotion(ancestor, shared);
    if (ancestor === floor) return;
    for (let other = floor.parent; other !== null; other = other.parent) {
      if (other === ancestor) return;
      readMotion(other, ofFloor);
      if (areEqual(shared, ofFloor)) return;
    }
  }
  copyMatrix(IDENTITY, shared);
}

/** What is kept for an attached collider that walks. */
export class Rider<Node extends object> {
  /** How much of its parents' motion since the last `sync` it has already walked. */
  inheritedX = 0;
  inheritedY = 0;
  /** `null` in the air, and `undefined` on a floor that is not attached. */
  private floor: Attachment<Node> | null | undefined = null;
  private readonly start = new Vector();
  private readonly floorStart = new Vector();

  constructor(private readonly walker: Attachment<Node>) {}

  beforePlacing(attachments: WeakMap<object, Attachment<Node>>): void {
    const floor = this.walker.collider._floor();
    this.floor = floor && attachments.get(floor);
    this.walker.collider._readPosition(this.start);
    if (floor && this.floor) floor._readPosition(this.floorStart);
  }

  afterPlacing(): void {
    const { walker, floor, inheritedX, inheritedY } = this;
    const { parent } = walker.owner;
    this.inheritedX = this.inheritedY = 0;
    if (floor === undefined || walker.collider.removed) return;
    if (floor !== null) findSharedMotion(walker.owner, floor.owner);
    else if (parent !== null) readMotion(parent, shared);
    else return;
    shared.e -= inheritedX;
    shared.f -= inheritedY;
    if (floor !== null) this.addSharedShift(floor);
    if (!areEqual(shared, IDENTITY)) walker.collider._moveWalkFrame(shared);
  }

  /** A game with no containers scrolls by moving every sprite by the same amount. */
  private addSharedShift(floor: Attachment<Node>): void {
    const { walker, start, floorStart } = this;
    const { a, b, c, d, e, f } = shared;
    const x = walker.placedX - (a * start.x + c * start.y + e);
    const y = walker.placedY - (b * start.x + d * start.y + f);
    const floorX = floor.placedX - (a * floorStart.x + c * floorStart.y + e);
    const floorY = floor.placedY - (b * floorStart.x + d * floorStart.y + f);
    if (Math.abs(x - floorX) < TOLERANCE) shared.e += x;
    if (Math.abs(y - floorY) < TOLERANCE) shared.f += y;
  }
}

// Of all that touches the screen, picks the one finger that drags. A resting palm never gets in its way.
import type { Point } from 'hitpoly';

/** A touch that wanders less than this, in the host's units, is at rest. */
const SLOP = 10;
/** How long the leading finger must have been at rest for another to take over. */
const REST_MILLISECONDS = 150;

interface Touch {
  place: Point;
  /** Where and when it was last seen to move further than the slop. */
  anchor: Point;
  movedAt: number;
}

export class Touches {
  private readonly held = new Map<number, Touch>();
  private leader: Touch | undefined;

  /** Returns whether it leads from the start. One that may be a tap on a button leads only once it moves. */
  press(id: number, place: Point, mayBeTap = false): boolean {
    // The end of an earlier touch with this id may never have been reported.
    this.release(id);
    const touch = { place, anchor: place, movedAt: -Infinity };
    this.held.set(id, touch);
    if (!this.leader && !mayBeTap) this.leader = touch;
    return this.leader === touch;
  }

  /** Returns where the drag has come from, if this touch is the one that drags. */
  drag(id: number, place: Point, now: number): Point | undefined {
    const touch = this.held.get(id);
    if (!touch) return undefined;
    const from = touch === this.leader ? touch.place : touch.anchor;
    touch.place = place;
    if (Math.hypot(place.x - touch.anchor.x, place.y - touch.anchor.y) > SLOP) {
      if (!this.leader || now - this.leader.movedAt > REST_MILLISECONDS) this.leader = touch;
      touch.anchor = place;
      touch.movedAt = now;
    }
    return touch === this.leader ? from : undefined;
  }

  /** Returns whether it was a tap: it never moved. */
  release(id: number): boolean {
    const touch = this.held.get(id);
    this.held.delete(id);
    if (touch === this.leader) this.leader = undefined;
    return touch?.movedAt === -Infinity;
  }

  clear(): void {
    this.held.clear();
    this.leader = undefined;
  }
}

// What a world keeps for its watches. Their lists name slots, which may have changed hands since.

let begun = 0;

export class Watching<Member> {
  /** Of the watches that are on, in wasm's order. */
  serials: number[] = [];
  /** The first collider to leave each slot since the last step, and in the frame before. */
  private departed = new Map<number, Member>();
  private departedBefore = new Map<number, Member>();

  /** Gives the new watch's serial. */
  begin(): number {
    this.serials.push(++begun);
    return begun;
  }

  end(index: number): void {
    this.serials.splice(index, 1);
    if (this.serials.length > 0) return;
    this.departed.clear();
    this.departedBefore.clear();
  }

  noteRemoval(slot: number, collider: Member): void {
    if (this.serials.length > 0 && !this.departed.has(slot)) this.departed.set(slot, collider);
  }

  closeFrame(): void {
    const oldest = this.departedBefore;
    // Clearing makes garbage, even of an empty map.
    if (oldest.size > 0) oldest.clear();
    this.departedBefore = this.departed;
    this.departed = oldest;
  }

  /** Who had the slot at the last step, or at the one before, if it has left since. */
  departedFrom(slot: number, isStepBefore: boolean): Member | undefined {
    const { departed, departedBefore } = this;
    const earlier = isStepBefore && departedBefore.size > 0 ? departedBefore.get(slot) : undefined;
    return earlier ?? (departed.size > 0 ? departed.get(slot) : undefined);
  }

  copy(): Watching<Member> {
    const copy = new Watching<Member>();
    copy.serials = this.serials.slice();
    this.departed.forEach((collider, slot) => copy.departed.set(slot, collider));
    this.departedBefore.forEach((collider, slot) => copy.departedBefore.set(slot, collider));
    return copy;
  }
}

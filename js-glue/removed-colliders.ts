// The objects of removed colliders that a watch may still report. Wasm names such a collider by its serial.

/** A watch reports the last two steps, so a collider is kept until the second step after its removal. */
export class RemovedColliders<Member> {
  private sinceLastStep = new Map<number, Member>();
  private beforeLastStep = new Map<number, Member>();
  /** Lets a step skip `closeFrame`. */
  isEmpty = true;

  add(serial: number, collider: Member): void {
    this.sinceLastStep.set(serial, collider);
    this.isEmpty = false;
  }

  get(serial: number): Member | undefined {
    return this.sinceLastStep.get(serial) ?? this.beforeLastStep.get(serial);
  }

  closeFrame(): void {
    const expired = this.beforeLastStep;
    expired.clear();
    this.beforeLastStep = this.sinceLastStep;
    this.sinceLastStep = expired;
    this.isEmpty = this.beforeLastStep.size === 0;
  }

  copy(): RemovedColliders<Member> {
    const copy = new RemovedColliders<Member>();
    this.sinceLastStep.forEach((collider, serial) => copy.sinceLastStep.set(serial, collider));
    this.beforeLastStep.forEach((collider, serial) => copy.beforeLastStep.set(serial, collider));
    copy.isEmpty = this.isEmpty;
    return copy;
  }
}

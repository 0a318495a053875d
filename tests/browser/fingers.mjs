// Real touches, sent through the browser's own input pipeline. Places are `[x, y]` in the window.

/** Source text that waits for a frame of the browser's own, even where a test has taken over the page's. */
export const NEXT_FRAME = 'new Promise((done) => new ResizeObserver(() => done()).observe(document.body))';

export class Fingers {
  constructor(session) {
    this.session = session;
    this.held = new Map();
  }

  send(type, ids, timestamp) {
    const touchPoints = ids.map((id) => ({ id, x: this.held.get(id)[0], y: this.held.get(id)[1] }));
    return this.session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
  }

  down(place, id = 0, timestamp = undefined) {
    this.held.set(id, place);
    return this.send('touchStart', [...this.held.keys()], timestamp);
  }

  async move(to, id = 0, steps = 4) {
    const from = this.held.get(id);
    for (let step = 1; step <= steps; step++) {
      this.held.set(id, from.map((start, axis) => start + ((to[axis] - start) * step) / steps));
      await this.send('touchMove', [...this.held.keys()]);
    }
    // A move reaches the page only with the next frame.
    await this.session.send('Runtime.evaluate', { expression: NEXT_FRAME, awaitPromise: true });
  }

  async up(id = 0, timestamp = undefined) {
    await this.send('touchEnd', [id], timestamp);
    this.held.delete(id);
  }

  /** As when the system takes the touch for a gesture of its own. */
  async cancel() {
    this.held.clear();
    await this.send('touchCancel', []);
  }

  async tap(place, id = 0) {
    await this.down(place, id);
    await this.up(id);
  }

  /** The times are given, so that a busy machine cannot make two single taps of it. */
  async doubleTap(first, second) {
    const now = Date.now() / 1000;
    for (const [i, place] of [first, second].entries()) {
      await this.down(place, 0, now + 0.15 * i);
      await this.up(0, now + 0.15 * i + 0.05);
    }
  }

  async drag(from, to, steps) {
    await this.down(from);
    await this.move(to, 0, steps);
    await this.up();
  }
}

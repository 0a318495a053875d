// Plays a page frame by frame on a clock of the test's own, so that a slow machine changes nothing.

import { NEXT_FRAME } from './fingers.mjs';
import { placeOf, seedRandom } from './screen.mjs';
import { openTab, SITE_URL } from './tabs.mjs';

export const DEVICES = {
  phone: { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** Runs in the page. */
function takeOverFrames(realTime) {
  let [now, waiting, screen] = [0, [], { texts: [], images: [] }];
  if (!realTime) performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.isWaitingForFrame = () => waiting.length > 0;
  window.drawnSoFar = () => screen;
  window.runFrames = (count, hertz) => {
    // Tests read the drawing calls and no pixels. An empty clip saves the cost of painting.
    document.querySelector('canvas').getContext('2d').clip(new Path2D());
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / hertz;
      screen = { texts: [], images: [] };
      for (const callback of waiting.splice(0)) callback(now);
    }
    return screen;
  };

  const onPage = (context, x, y) => {
    const { left, top } = context.canvas.getBoundingClientRect();
    const point = context.getTransform().transformPoint({ x, y });
    return { x: left + point.x / devicePixelRatio, y: top + point.y / devicePixelRatio };
  };
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, drawImage } = prototype;
  prototype.fillText = function (text, x, y) {
    const size = (parseFloat(this.font.match(/[\d.]+px/)) * this.getTransform().a) / devicePixelRatio;
    screen.texts.push({ text, size, ...onPage(this, x, y) });
    fillText.call(this, text, x, y);
  };
  prototype.drawImage = function (image, x, y, width = image.width, height = image.height) {
    const [, name] = image.src.match(/(\w+)\.png$/);
    const { a, b, c, d } = this.getTransform();
    const look = { name, alpha: this.globalAlpha, mirrored: a * d < b * c, angle: Math.atan2(-c, d) };
    screen.images.push({ ...look, ...onPage(this, x + width / 2, y + height / 2) });
    drawImage.call(this, image, x, y, width, height);
  };
}

/** Opens a page of the built site. With `isStalled` it does not wait for the page to load. */
export async function open(path, { realTime = false, isStalled = false, ...options }) {
  const tab = await openTab(SITE_URL + path, `${seedRandom(7)} (${takeOverFrames})(${realTime});`, {
    locale: 'en-GB',
    waitUntil: isStalled ? 'commit' : 'load',
    ...options,
  });
  const player = new Player(tab, options.hasTouch);
  if (!isStalled) await player.ready();
  return player;
}

class Player {
  constructor({ page, context, fingers, release }, touch) {
    Object.assign(this, { page, context, release, touch });
    if (touch) this.fingers = fingers;
  }

  async ready() {
    await this.page.waitForFunction(() => window.isWaitingForFrame(), null, { polling: 20 });
    await this.frames(1);
  }

  /** Returns the last of them. */
  async frames(count, hertz = 60) {
    return (this.screen = await this.page.evaluate((run) => window.runFrames(...run), [count, hertz]));
  }

  wait(seconds, hertz = 60) {
    return this.frames(Math.round(seconds * hertz), hertz);
  }

  async tap(text) {
    const { x, y } = placeOf(this.screen, text);
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    return this.frames(1);
  }

  /** With a finger on a phone, else with the mouse. */
  async drag(from, dx, dy) {
    const to = { x: from.x + dx, y: from.y + dy };
    if (this.touch) {
      await this.fingers.drag([from.x, from.y], [to.x, to.y], 1);
    } else {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y);
      await this.page.mouse.up();
    }
    return this.frames(1);
  }

  /** Turns the phone, and waits until the page has heard of it. */
  async turn() {
    const { width, height } = this.page.viewportSize();
    await this.page.setViewportSize({ width: height, height: width });
    await this.page.waitForFunction((across) => innerWidth === across, height, { polling: 20 });
    await this.page.evaluate(NEXT_FRAME);
    return this.frames(1);
  }

  /** Returns what went wrong on the page: console errors, exceptions and requests to other origins. */
  close() {
    return this.release();
  }
}

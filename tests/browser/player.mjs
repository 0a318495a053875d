// Plays a page frame by frame on a clock of the test's own, so that a slow machine changes nothing.

import { join } from 'node:path';
import { after, before } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { launchBrowser, openPage, serve } from '../support/browser.mjs';
import { Fingers } from './fingers.mjs';
import { placeOf, seedRandom } from './screen.mjs';

export const DEVICES = {
  phone: { viewport: { width: 390, height: 760 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** Runs in the page. */
export function takeOverFrames() {
  let [now, waiting, screen] = [0, [], { texts: [], images: [] }];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.isWaitingForFrame = () => waiting.length > 0;
  window.drawnSoFar = () => screen;
  window.runFrames = (count, hertz) => {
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

/** Serves the built site from a sub-path for the tests of one file, and returns a way to open its pages. */
export function useSite() {
  let browser, server;
  before(async () => {
    const site = join(root, 'dist/www');
    [browser, server] = await Promise.all([launchBrowser(), serve(site, { base: '/some/sub-path/' })]);
  });
  after(() => Promise.all([browser?.close(), server?.close()]));

  return async function open(path, { realTime = false, isStalled = false, prepare, ...options } = {}) {
    const opened = await openPage(browser, server.url + path, {
      locale: 'en-GB',
      ...options,
      async prepare(page) {
        await page.addInitScript(seedRandom(7));
        await page.addInitScript(realTime ? `{
          const { now } = Performance.prototype;
          (${takeOverFrames})();
          performance.now = now;
        }` : takeOverFrames);
        // What is held back would hold back the page's `load` too.
        if (isStalled) page.goto = page.goto.bind(page, server.url + path, { waitUntil: 'commit' });
        await prepare?.(page);
      },
    });
    const player = new Player(opened, options.hasTouch);
    if (options.hasTouch) player.fingers = await Fingers.on(opened.page);
    if (!isStalled) await player.ready();
    return player;
  };
}

class Player {
  constructor({ page, context, problems }, touch) {
    Object.assign(this, { page, context, problems, touch });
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
      await this.fingers.down([from.x, from.y]);
      await this.fingers.move([to.x, to.y], 0, 1);
      await this.fingers.up();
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
    await this.page.evaluate(async () => {
      await new Promise((done) => new ResizeObserver(done).observe(document.body));
    });
    return this.frames(1);
  }

  /** Returns what went wrong on the page: console errors, exceptions and requests to other origins. */
  async close() {
    await this.context.close();
    return this.problems;
  }
}

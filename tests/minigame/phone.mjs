// A phone for the simulated host: a canvas that notes what is drawn, pictures, touches, storage and a clock.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../../scripts/lib/run.mjs';
import { placeOf, seedRandom } from '../browser/screen.mjs';
import { createHost } from '../support/minigame-host.mjs';

export const PROJECT = join(root, 'dist/minigame');
export const WINDOW = {
  windowWidth: 390,
  windowHeight: 844,
  pixelRatio: 3,
  safeArea: { top: 47, bottom: 810 },
};
const SYSTEM = { brand: 'Acme', model: 'One', system: 'iOS 15', platform: 'ios', version: '8.0.1' };

const UNRECORDED = 'beginPath closePath moveTo lineTo arc rect clip fill stroke fillRect'.split(' ');
const STYLES = 'fillStyle strokeStyle lineWidth lineJoin textAlign textBaseline'.split(' ');

/** Has only the long-standing parts of the 2D context. Any other call or property, or a NaN, throws. */
function createContext(phone) {
  let matrix = [1, 0, 0, 1, 0, 0];
  const saved = [];
  const multiply = (a, b, c, d, e, f) => {
    const [A, B, C, D, E, F] = matrix;
    const [x, y] = [A * e + C * f + E, B * e + D * f + F];
    matrix = [A * a + C * b, B * a + D * b, A * c + C * d, B * c + D * d, x, y];
  };
  const screenX = (x, y) => (matrix[0] * x + matrix[2] * y + matrix[4]) / WINDOW.pixelRatio;
  const screenY = (x, y) => (matrix[1] * x + matrix[3] * y + matrix[5]) / WINDOW.pixelRatio;
  const methods = {
    ...Object.fromEntries(UNRECORDED.map((name) => [name, () => {}])),
    save: () => saved.push([matrix, context.globalAlpha]),
    restore: () => ([matrix, context.globalAlpha] = saved.pop()),
    setTransform: (...values) => (matrix = values),
    translate: (x, y) => multiply(1, 0, 0, 1, x, y),
    scale: (x, y) => multiply(x, 0, 0, y, 0, 0),
    rotate: (angle) => multiply(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0),
    measureText: (text) => ({ width: text.length * Number(context.font.match(/(\d+)px/)[1]) * 0.55 }),
    fillText: (text, x, y) => phone.screen.texts.push({ text, x: screenX(x, y), y: screenY(x, y) }),
    drawImage({ name }, left, top, width, height) {
      const [x, y] = [left + width / 2, top + height / 2];
      phone.screen.images.push({ name, alpha: context.globalAlpha, x: screenX(x, y), y: screenY(x, y) });
    },
  };
  const context = {
    globalAlpha: 1,
    font: '',
    ...Object.fromEntries(STYLES.map((name) => [name, undefined])),
  };
  for (const [name, method] of Object.entries(methods)) {
    context[name] = (...values) => {
      if (values.some((value) => value === undefined || Number.isNaN(value)))
        assert.fail(`${name}(${values})`);
      return method(...values);
    };
  }
  // Only a property that the context lacks is looked for in its prototype.
  const refusing = new Proxy({}, { set: (_, name) => assert.fail(name) });
  return Object.setPrototypeOf(context, refusing);
}

function createImage(folder) {
  let path;
  return {
    get src() {
      return path;
    },
    set src(value) {
      path = value;
      this.name = basename(path, '.png');
      setTimeout(() => (existsSync(join(folder, path)) ? this.onload() : this.onerror()));
    },
  };
}

export async function until(isSo) {
  for (let tries = 0; !isSo(); tries++) {
    assert.ok(tries < 12_000, `${isSo} never held`);
    await sleep(10);
  }
}

export class Phone {
  screen = { texts: [], images: [] };
  canvases = [];
  listeners = {};
  waiting = [];
  milliseconds = 1e12;
  /** How far the clock goes on each time that the game reads it. */
  millisecondsAReading = 0;

  /** Starts the project and draws its first frame. Other options go to `createHost`. */
  static async start(settings = {}) {
    const { folder = PROJECT, language = 'en', old = false, storage = new Map(), ...options } = settings;
    const phone = new Phone();
    const events = ['TouchStart', 'TouchMove', 'TouchEnd', 'TouchCancel', 'Hide'];
    const wx = {
      ...Object.fromEntries(
        events.map((name) => [`on${name}`, (listener) => (phone.listeners[name] = listener)]),
      ),
      createCanvas() {
        const context = createContext(phone);
        phone.canvases.push({ getContext: () => context });
        return phone.canvases.at(-1);
      },
      createImage: () => createImage(folder),
      getSystemInfoSync: () => ({
        ...SYSTEM,
        ...WINDOW,
        language,
        SDKVersion: old ? '2.13.0' : '3.8.0',
        ...(old && { safeArea: undefined }),
      }),
      ...(!old && { getWindowInfo: () => WINDOW }),
      setClipboardData({ data, success, fail }) {
        if (phone.refusesClipboard) return fail({ errMsg: 'setClipboardData:fail' });
        phone.clipboard = data;
        success();
      },
      getStorageSync: (key) => storage.get(key) ?? '',
      setStorageSync: (key, value) => storage.set(key, value),
    };
    const globals = { requestAnimationFrame: (callback) => phone.waiting.push(callback) };
    phone.host = createHost(folder, { wx, globals, ...options });
    phone.host.evaluate(seedRandom(11));
    phone.host.evaluate('Date').now = () => Math.floor((phone.milliseconds += phone.millisecondsAReading));
    phone.host.require('game.js');
    await until(() => phone.waiting.length > 0);
    phone.frames(1);
    return phone;
  }

  /** Returns the last of them. */
  frames(count) {
    for (let frame = 0; frame < count; frame++) {
      this.milliseconds += 1000 / 60;
      this.screen = { texts: [], images: [] };
      for (const callback of this.waiting.splice(0)) callback();
    }
    return this.screen;
  }

  touch(phase, { x, y }, identifier = 0) {
    this.listeners[`Touch${phase}`]({ changedTouches: [{ identifier, clientX: x, clientY: y }] });
  }

  /** With a finger of its own, so another can stay down. */
  tap(text) {
    const place = placeOf(this.screen, text);
    for (const phase of ['Start', 'End']) this.touch(phase, place, 9);
    return this.frames(1);
  }
}

// Drives the built editor as a user does: by mouse, keys and files, reading only what the page shows.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { hitpoly } from '../support/library.mjs';
import { openTab, SITE_URL } from './tabs.mjs';

export const file = (name, content) => ({ name, mimeType: '', buffer: Buffer.from(content) });

export const shapesFile = (shapes, name = 'shapes.json') =>
  file(name, JSON.stringify({ format: 'hitpoly', version: 1, shapes }));

export function picture(name, side, alphaAt) {
  const png = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; i++) {
    png.data.set([90, 90, 250, alphaAt(i % side, Math.floor(i / side))], 4 * i);
  }
  return file(name, PNG.sync.write(png));
}

/** Which of the points a game would find solid, as a string of 1 and 0. */
export function solidity(shape, ...points) {
  const world = new hitpoly.World();
  world.add(shape);
  const found = points.map((point) => world.queryPoint(...point).length).join('');
  world.free();
  return found;
}

export const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true };

/** Runs in the page. A notice goes after some seconds, which a busy machine could take to read it. */
function keepNotices() {
  const { setTimeout } = window;
  window.setTimeout = (job, milliseconds) => (milliseconds > 1000 ? 0 : setTimeout(job, milliseconds));
}

/** Opens the editor with empty storage, and fails the test if the page reports any error. */
export async function openEditor(t, options = {}) {
  const { release, ...tab } = await openTab(`${SITE_URL}editor/`, `(${keepNotices})()`, {
    viewport: { width: 1200, height: 760 },
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  t.after(async () => assert.deepEqual(await release(), []));
  return new Editor(tab).ready();
}

/** Opens the editor on one shape called `hero`, ready for the mouse. */
export async function editorOn(t, shape, options) {
  const editor = await openEditor(t, options);
  await editor.open(shapesFile({ hero: shape }));
  await editor.calibrate();
  return editor;
}

export class Editor {
  constructor({ page, session, fingers }) {
    Object.assign(this, { page, session, fingers });
  }

  async ready() {
    await this.page.waitForSelector('body:not(.loading)');
    return this;
  }

  /** The page draws once a frame. */
  frame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  }

  async text(selector) {
    await this.frame();
    return this.page.textContent(selector);
  }

  async names() {
    await this.frame();
    return this.page.locator('.row .name').allTextContents();
  }

  /** The current shape, as the panel offers it for copying. */
  async code() {
    await this.frame();
    return JSON.parse((await this.page.inputValue('#code')) || 'null');
  }

  notice(text) {
    return this.page.locator('.notice', { hasText: text }).waitFor();
  }

  /** Does something that reads files, and waits until it is done. */
  async reading(action) {
    await action();
    await this.page.waitForSelector('body:not([aria-busy=true])');
    await this.frame();
  }

  open(...files) {
    return this.reading(() => this.page.setInputFiles('#files', files));
  }

  async drop({ name, buffer }) {
    const dataTransfer = await this.page.evaluateHandle(([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    }, [name, [...buffer]]);
    await this.reading(() => this.page.dispatchEvent('main', 'drop', { dataTransfer }));
  }

  async save(button = '#save') {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.page.click(button)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
  }

  async savedShapes() {
    return JSON.parse((await this.save()).text).shapes;
  }

  async reload() {
    await this.page.waitForSelector('#stored[data-state=saved]', { state: 'attached' });
    await this.page.reload();
    await this.ready();
  }

  /** The picture's coordinates at a place in the window, from the status line. */
  async positionAt(x, y) {
    await this.page.mouse.move(x, y);
    return (await this.text('#position')).split(',').map(Number);
  }

  /** Measures the view. Call it again after anything that zooms or pans. */
  async calibrate() {
    await this.frame();
    const { x, y, width, height } = await this.page.locator('#stage').boundingBox();
    const [left, right, middle] = [x + 5, x + width - 5, y + height / 2];
    const [start, end] = [await this.positionAt(left, middle), await this.positionAt(right, middle)];
    const scale = (right - left) / (end[0] - start[0]);
    this.onScreen = ([u, v]) => [left + (u - start[0]) * scale, middle + (v - start[1]) * scale];
    return scale;
  }

  hover(point) {
    return this.page.mouse.move(...this.onScreen(point), { steps: 2 });
  }

  async click(...points) {
    for (const point of points) await this.page.mouse.click(...this.onScreen(point));
  }

  /** Draws a ring with Pen (`p`) or Hole (`h`). */
  async ring(key, ...points) {
    await this.press(key);
    await this.click(...points);
    await this.press('Enter');
  }

  /** A double click at a place in the window, whose second half lands a pixel off and 0.15 s later. */
  async slippingDoubleClick(x, y) {
    const now = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      const click = { x: x + clickCount - 1, y, button: 'left', clickCount };
      const timestamp = now + 0.15 * (clickCount - 1);
      await this.page.mouse.move(click.x, y);
      for (const type of ['mousePressed', 'mouseReleased']) {
        await this.session.send('Input.dispatchMouseEvent', { ...click, type, timestamp });
      }
    }
  }

  async centreOf(selector) {
    await this.frame();
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** Answers the question that Clear all asks, and returns it. */
  async clear(answer = 'accept') {
    const asked = this.page.waitForEvent('dialog').then((dialog) => dialog[answer]().then(() => dialog));
    await this.page.click('#clear');
    return (await asked).message();
  }

  async drag(from, to, whileHeld) {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to);
    await whileHeld?.();
    await this.page.mouse.up();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** What is drawn at a point of the picture, as `[r, g, b]`. */
  async colourAt(point) {
    await this.frame();
    const [x, y] = this.onScreen(point).map(Math.round);
    const { data } = PNG.sync.read(await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } }));
    return [...data.subarray(0, 3)];
  }
}

// Runs the game on a web page.
import { language, setLanguage } from '../../site/language';
import { contextOf, element, importJsBuild, isKeyTaken, loadImage, setUpPage } from '../../site/page';
import { recall, remember } from '../../site/storage';
import { startGame } from '../game';
import type { HostEvents } from '../host';
import { loadLibrary } from '../library';

const BEST_SCORE = 'hitpoly.best';
const canvas = element('game', HTMLCanvasElement);

function listen(events: HostEvents): void {
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    events.press(event.pointerId, event.offsetX, event.offsetY);
  });
  canvas.addEventListener('pointermove', (event) =>
    events.drag(event.pointerId, event.offsetX, event.offsetY),
  );
  canvas.addEventListener('pointerup', (event) => events.release(event.pointerId));
  canvas.addEventListener('lostpointercapture', (event) => events.cancel(event.pointerId));
  addEventListener('keydown', (event) => {
    if (isKeyTaken(event)) return;
    if (/^(Enter|Space|Arrow)/.test(event.code)) event.preventDefault();
    events.keyDown(event.code);
  });
  addEventListener('keyup', (event) => events.keyUp(event.code));
  addEventListener('blur', () => events.hide());
  document.addEventListener('visibilitychange', () => document.hidden && events.hide());
  new ResizeObserver(() => events.resize()).observe(canvas);
  // Moving the window to another screen changes the pixel ratio and no size.
  const watchPixelRatio = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', () => {
      events.resize();
      watchPixelRatio();
    }, { once: true });
  };
  watchPixelRatio();
}

/** A phone that opens the demo from a computer beside it is on plain HTTP, where only the old way exists. */
async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  field.style.cssText = 'position: fixed; top: 0; opacity: 0';
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  if (!isCopied) throw new Error('The browser would not copy.');
}

setUpPage();
// From here on the game shows its own progress.
element('loading', HTMLDivElement).hidden = true;
void startGame({
  canvas,
  context: contextOf(canvas),
  viewport: () => {
    const { width, height } = canvas.getBoundingClientRect();
    return { width, height, pixelRatio: devicePixelRatio, insetTop: 0, insetBottom: 0 };
  },
  listen,
  loadImage,
  loadLibrary: () => loadLibrary('hitpoly.wasm', () => importJsBuild('./')),
  requestFrame: (callback) => requestAnimationFrame(callback),
  now: () => performance.now(),
  language,
  setLanguage,
  bestScore: () => Number(recall(BEST_SCORE)) || 0,
  setBestScore: (score) => remember(BEST_SCORE, String(score)),
  describe: () => [navigator.userAgent],
  copy,
});

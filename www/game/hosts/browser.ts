// Runs the game on a web page.
import { init } from 'hitpoly';
import {
  contextOf,
  element,
  language,
  loadImage,
  recall,
  remember,
  setLanguage,
  setUpPage,
} from '../../site/page';
import { startGame } from '../game';
import type { HostEvents } from '../host';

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
  canvas.addEventListener('lostpointercapture', (event) => events.release(event.pointerId));
  addEventListener('keydown', (event) => {
    const presses = event.code === 'Enter' || event.code === 'Space';
    const onControl = event.target instanceof Element && event.target.matches('a, button');
    if (event.ctrlKey || event.metaKey || event.altKey || (presses && onControl)) return;
    if (presses || event.code.startsWith('Arrow')) event.preventDefault();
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

setUpPage();
void startGame({
  canvas,
  context: contextOf(canvas),
  viewport: () => {
    const { width, height } = canvas.getBoundingClientRect();
    return { width, height, pixelRatio: devicePixelRatio, insetTop: 0, insetBottom: 0 };
  },
  listen,
  loadImage,
  loadLibrary: () => init({ wasm: 'hitpoly.wasm' }),
  requestFrame: (callback) => requestAnimationFrame(callback),
  now: () => performance.now(),
  language,
  setLanguage,
  bestScore: () => Number(recall(BEST_SCORE)) || 0,
  setBestScore: (score) => remember(BEST_SCORE, String(score)),
  describe: () => [navigator.userAgent],
});

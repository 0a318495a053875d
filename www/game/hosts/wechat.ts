// Runs the game as a WeChat mini-game.
import { startGame } from '../game';
import type { HostEvents, Language, Viewport } from '../host';
import { loadLibrary, type Library } from '../library';

const WASM = 'hitpoly/hitpoly.wasm';
/** The height of the row that holds WeChat's own menu button, under the status bar. */
const MENU_ROW = 40;

// The first canvas made is the screen.
const canvas = wx.createCanvas();
const system = wx.getSystemInfoSync();

function viewport(): Viewport {
  // Base libraries before 2.25.3 have no getWindowInfo, and some phones report no safe area.
  const info = typeof wx.getWindowInfo === 'function' ? wx.getWindowInfo() : wx.getSystemInfoSync();
  const { windowWidth: width, windowHeight: height, pixelRatio } = info;
  const safe = info.safeArea ?? { top: 0, bottom: height };
  return {
    width,
    height,
    pixelRatio,
    insetTop: safe.top + MENU_ROW,
    insetBottom: Math.max(0, height - safe.bottom),
  };
}

function listen(events: HostEvents): void {
  type Handler = (id: number, x: number, y: number) => void;
  const each = (handle: Handler) => (event: WechatMinigame.OnTouchStartListenerResult) => {
    for (const touch of event.changedTouches) handle(touch.identifier, touch.clientX, touch.clientY);
  };
  wx.onTouchStart(each((id, x, y) => events.press(id, x, y)));
  wx.onTouchMove(each((id, x, y) => events.drag(id, x, y)));
  wx.onTouchEnd(each((id) => events.release(id)));
  wx.onTouchCancel(each((id) => events.cancel(id)));
  wx.onHide(() => events.hide());
  // Only WeChat on a desktop has these.
  wx.onWindowResize?.(() => events.resize());
  wx.onKeyDown?.(({ code }) => events.keyDown(code));
  wx.onKeyUp?.(({ code }) => events.keyUp(code));
}

function loadImage(path: string): Promise<CanvasImageSource> {
  return new Promise((resolve, reject) => {
    const image = wx.createImage();
    image.onload = () => resolve(image as unknown as CanvasImageSource);
    image.onerror = () => reject(new Error(path));
    image.src = path;
  });
}

/** A full or forbidden store costs only the best score and the language. */
function store(key: string, value: string): void {
  try {
    wx.setStorageSync(key, value);
  } catch (error) {
    console.warn(`Could not save ${key}.`, error);
  }
}

let language: Language = /^zh/.test(wx.getStorageSync<string>('language') || system.language) ? 'zh' : 'en';

void startGame({
  canvas,
  context: canvas.getContext('2d') as CanvasRenderingContext2D,
  viewport,
  listen,
  loadImage,
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would run it on every phone
  loadLibrary: () => loadLibrary(WASM, () => require('hitpoly/js') as Library),
  requestFrame: (callback) => requestAnimationFrame(callback),
  // wx.getPerformance() counts microseconds on phones and milliseconds in DevTools.
  now: () => Date.now(),
  language: () => language,
  setLanguage: (chosen) => store('language', (language = chosen)),
  bestScore: () => Number(wx.getStorageSync<string>('best')) || 0,
  setBestScore: (score) => store('best', String(score)),
  describe: () => [
    `WeChat ${system.version} · SDK ${system.SDKVersion} · ${system.platform}`,
    `${system.brand} ${system.model} · ${system.system}`,
  ],
  copy: (data) => new Promise((success, fail) => void wx.setClipboardData({ data, success, fail })),
});

// The game's loading, frame loop and input, the same on every host.
import type { Point } from 'hitpoly';
import type { Host, HostEvents, Viewport } from './host';
import { layOut, type Layout } from './layout';
import { explain } from './library';
import type { Mode } from './play/arena';
import { LoadingScreen } from './screens/loading';
import { PlayScreen } from './screens/play';
import type { Screen, ScreenName, Stage } from './screens/screen';
import { SelfTestScreen } from './screens/self-test';
import { TitleScreen } from './screens/title';
import { loadImages } from './sprites';
import { TEXT, type Text } from './text';
import { Touches } from './touches';
import { Painter, type Button } from './view/painter';
import { Colour } from './view/palette';
import { drawSky } from './view/sky';

const SCREENS = { loading: LoadingScreen, title: TitleScreen, play: PlayScreen, selfTest: SelfTestScreen };
/** After a stall the game slows down, rather than jump ahead of the player. */
const LONGEST_FRAME_SECONDS = 0.05;
/** The library is about this much of all that there is to load. */
const LIBRARY_SHARE = 0.2;
/** A touch that lasts longer than this, while another steers, is a palm at rest. */
const LONGEST_TAP_MILLISECONDS = 600;
const KEY_SPEED = 720;
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 }, KeyA: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 }, KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 }, KeyW: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 }, KeyS: { x: 0, y: 1 },
};

class Game implements Stage, HostEvents {
  layout: Layout;
  failures: Stage['failures'] = {};
  progress = 0;
  mode: Mode = 'outlines';
  overlay = true;
  private readonly painter: Painter;
  private screen: Screen = new LoadingScreen(this);
  private viewport: Viewport;
  private time = 0;
  private lastFrameAt: number;
  private readonly touches = new Touches();
  /** The touches that began on a button. */
  private readonly onButtons = new Map<number, { place: Point; button: Button; at: number }>();
  private steeredAt = -Infinity;
  private readonly heldKeys = new Set<string>();

  constructor(readonly host: Host) {
    this.painter = new Painter(host.context);
    this.viewport = host.viewport();
    this.layout = layOut(this.viewport);
    this.lastFrameAt = host.now();
    this.resize();
  }

  get canPlay(): boolean {
    return this.failures.js === undefined && this.failures.pictures === undefined;
  }

  get text(): Text {
    return TEXT[this.host.language()];
  }

  show(name: ScreenName): void {
    this.screen.close?.();
    this.painter.dropButtons();
    this.screen = new SCREENS[name](this);
  }

  async load(): Promise<void> {
    const { host, painter } = this;
    const failures: Stage['failures'] = {};
    const loaded = { pictures: 0, library: 0 };
    const advance = (shares: Partial<typeof loaded>) => {
      const { pictures, library } = Object.assign(loaded, shares);
      this.progress = pictures * (1 - LIBRARY_SHARE) + library * LIBRARY_SHARE;
      // The frame loop starts only once there is something that moves.
      if (this.screen instanceof LoadingScreen) this.draw();
    };
    this.show('loading');
    advance({});
    await Promise.all([
      host.loadLibrary().then((builds) => {
        Object.assign(failures, builds);
        advance({ library: 1 });
      }),
      loadImages((path) => host.loadImage(path), (pictures) => advance({ pictures })).then(
        (images) => (painter.images = images),
        (error: unknown) => (failures.pictures = explain(error)),
      ),
    ]);
    this.failures = failures;
    this.lastFrameAt = host.now();
    this.show(this.canPlay ? 'title' : 'selfTest');
  }

  resize(): void {
    const viewport = this.host.viewport();
    // A turn of the phone pauses the round. A browser's bars, which come and go, change only the height.
    if (Math.abs(viewport.width - this.viewport.width) >= 1) this.hide();
    this.viewport = viewport;
    this.layout = layOut(viewport);
    this.host.canvas.width = Math.round(viewport.width * viewport.pixelRatio);
    this.host.canvas.height = Math.round(viewport.height * viewport.pixelRatio);
    this.screen.resize?.();
    this.draw();
  }

  press(id: number, x: number, y: number): void {
    const { margin, zoom } = this.layout;
    const place = { x: (x - margin) / zoom, y: y / zoom };
    const button = this.painter.buttonAt(place);
    this.touches.press(id, { x, y }, button !== undefined);
    if (button) this.onButtons.set(id, { place, button, at: this.host.now() });
    else this.onButtons.delete(id);
  }

  /** The ship moves as the finger does, from wherever that is, so the finger never hides it. */
  drag(id: number, x: number, y: number): void {
    const from = this.touches.drag(id, { x, y }, this.host.now());
    if (!from) return;
    const scale = this.layout.zoom * this.layout.fieldScale;
    this.steeredAt = this.host.now();
    this.screen.steer?.((x - from.x) / scale, (y - from.y) / scale);
  }

  /** A button takes only a tap that began on it. A finger that lands there and moves on is steering. */
  release(id: number): void {
    const pressed = this.onButtons.get(id);
    this.onButtons.delete(id);
    if (!this.touches.release(id) || !pressed) return;
    if (this.steeredAt > pressed.at && this.host.now() - pressed.at > LONGEST_TAP_MILLISECONDS) return;
    const button = this.painter.buttonAt(pressed.place);
    if (button?.label === pressed.button.label) button.action();
  }

  cancel(id: number): void {
    this.onButtons.delete(id);
    this.touches.release(id);
  }

  keyDown(code: string): void {
    // A held key repeats.
    if (this.heldKeys.has(code)) return;
    this.heldKeys.add(code);
    if (code === 'Enter' || code === 'Space') this.screen.confirm?.();
    if (code === 'Escape' || code === 'KeyP') this.screen.cancel?.();
    if (code === 'KeyB') this.mode = this.mode === 'boxes' ? 'outlines' : 'boxes';
    if (code === 'KeyO') this.overlay = !this.overlay;
  }

  keyUp(code: string): void {
    this.heldKeys.delete(code);
  }

  hide(): void {
    this.heldKeys.clear();
    this.touches.clear();
    this.screen.hide?.();
  }

  readonly frame = (): void => {
    const now = this.host.now();
    const seconds = Math.max(0, Math.min((now - this.lastFrameAt) / 1000, LONGEST_FRAME_SECONDS));
    this.lastFrameAt = now;
    this.time += seconds;
    for (const code of this.heldKeys) {
      const direction = DIRECTIONS[code];
      if (direction)
        this.screen.steer?.(direction.x * KEY_SPEED * seconds, direction.y * KEY_SPEED * seconds);
    }
    this.screen.update?.(seconds);
    this.draw();
    this.host.requestFrame(this.frame);
  };

  private draw(): void {
    const { painter, layout, viewport: { pixelRatio }, host: { context, canvas } } = this;
    const scale = layout.zoom * pixelRatio;
    context.setTransform(1, 0, 0, 1, 0, 0);
    context.fillStyle = Colour.night;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(scale, 0, 0, scale, layout.margin * pixelRatio, 0);
    context.save();
    context.beginPath();
    context.rect(0, 0, layout.width, layout.height);
    context.clip();
    painter.dropButtons();
    drawSky(painter, layout.width, layout.height, this.time);
    this.screen.draw(painter);
    context.restore();
  }
}

export async function startGame(host: Host): Promise<void> {
  const game = new Game(host);
  host.listen(game);
  await game.load();
  host.requestFrame(game.frame);
}

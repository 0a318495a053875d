// The game's frame loop, layout and input, the same on every host.
import type { Point } from 'hitpoly';
import type { Host, HostEvents } from './host';
import type { Mode } from './play/arena';
import { FIELD_WIDTH } from './play/waves';
import { PlayScreen } from './screens/play';
import type { Screen, ScreenName, Stage } from './screens/screen';
import { SelfTestScreen, explain } from './screens/self-test';
import { TitleScreen } from './screens/title';
import { loadImages } from './sprites';
import { TEXT, type Text } from './text';
import { Painter } from './view/painter';
import { Colour } from './view/palette';
import { drawSky } from './view/sky';

const SCREENS = { title: TitleScreen, play: PlayScreen, selfTest: SelfTestScreen };
const MIN_FIELD_HEIGHT = 1100;
/** After a stall the game slows down, rather than jump ahead of the player. */
const LONGEST_FRAME_SECONDS = 0.05;
const KEY_SPEED = 720;
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 }, KeyA: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 }, KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 }, KeyW: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 }, KeyS: { x: 0, y: 1 },
};

class Game implements Stage, HostEvents {
  height = 0;
  top = 0;
  bottom = 0;
  mode: Mode = 'outlines';
  overlay = true;
  private screen: Screen;
  /** The host's units to one of the field's, and the margin beside the field on a wide screen. */
  private zoom = 1;
  private margin = 0;
  private pixelRatio = 1;
  private time = 0;
  private lastFrameAt: number;
  private finger: (Point & { id: number }) | undefined;
  private readonly heldKeys = new Set<string>();

  constructor(readonly host: Host, private readonly painter: Painter, readonly failures: Stage['failures']) {
    this.resize();
    this.screen = new SCREENS[Object.keys(failures).length ? 'selfTest' : 'title'](this);
    this.lastFrameAt = host.now();
  }

  get text(): Text {
    return TEXT[this.host.language()];
  }

  show(name: ScreenName): void {
    this.screen.close?.();
    this.painter.dropButtons();
    this.screen = new SCREENS[name](this);
  }

  resize(): void {
    const { width, height, pixelRatio, insetTop, insetBottom } = this.host.viewport();
    this.host.canvas.width = Math.round(width * pixelRatio);
    this.host.canvas.height = Math.round(height * pixelRatio);
    this.pixelRatio = pixelRatio;
    // A canvas that is not laid out yet has no size.
    this.zoom = Math.max(
      0.01,
      Math.min(width / FIELD_WIDTH, (height - insetTop - insetBottom) / MIN_FIELD_HEIGHT),
    );
    this.margin = (width - FIELD_WIDTH * this.zoom) / 2;
    this.height = Math.max(MIN_FIELD_HEIGHT, height / this.zoom);
    this.top = insetTop / this.zoom;
    this.bottom = this.height - insetBottom / this.zoom;
  }

  press(id: number, x: number, y: number): void {
    const onButton = this.painter.press({ x: (x - this.margin) / this.zoom, y: y / this.zoom });
    if (!onButton) this.finger = { id, x, y };
  }

  /** The ship moves as the finger does, from wherever that is, so the finger never hides it. */
  drag(id: number, x: number, y: number): void {
    if (this.finger?.id !== id) return;
    this.screen.steer?.((x - this.finger.x) / this.zoom, (y - this.finger.y) / this.zoom);
    this.finger = { id, x, y };
  }

  release(id: number): void {
    if (this.finger?.id === id) this.finger = undefined;
  }

  keyDown(code: string): void {
    // A held key repeats.
    if (this.heldKeys.has(code)) return;
    this.heldKeys.add(code);
    if (code === 'Enter' || code === 'Space') this.screen.confirm();
    if (code === 'Escape' || code === 'KeyP') this.screen.cancel?.();
    if (code === 'KeyB') this.mode = this.mode === 'boxes' ? 'outlines' : 'boxes';
    if (code === 'KeyO') this.overlay = !this.overlay;
  }

  keyUp(code: string): void {
    this.heldKeys.delete(code);
  }

  hide(): void {
    this.heldKeys.clear();
    this.finger = undefined;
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
    this.screen.update(seconds);
    this.draw();
    this.host.requestFrame(this.frame);
  };

  private draw(): void {
    const { painter, host: { context, canvas } } = this;
    const scale = this.zoom * this.pixelRatio;
    context.setTransform(1, 0, 0, 1, 0, 0);
    context.fillStyle = Colour.night;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(scale, 0, 0, scale, this.margin * this.pixelRatio, 0);
    context.save();
    context.beginPath();
    context.rect(0, 0, FIELD_WIDTH, this.height);
    context.clip();
    painter.dropButtons();
    drawSky(painter, this.height, this.time);
    this.screen.draw(painter);
    context.restore();
  }
}

/** Runs the game. If anything fails to load, it opens on the self-test, which says why. */
export async function startGame(host: Host): Promise<void> {
  const painter = new Painter(host.context);
  const failures: Stage['failures'] = {};
  await Promise.all([
    host.loadLibrary().catch((error: unknown) => (failures.wasm = explain(error))),
    loadImages((path) => host.loadImage(path)).then(
      (images) => (painter.images = images),
      (error: unknown) => (failures.pictures = explain(error)),
    ),
  ]);
  const game = new Game(host, painter, failures);
  host.listen(game);
  host.requestFrame(game.frame);
}

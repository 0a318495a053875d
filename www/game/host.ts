// All that the game needs from the place where it runs. A new host is one more file in hosts/.

export type Language = 'en' | 'zh';

/** The drawing surface, in the units of the host's pointer events. */
export interface Viewport {
  width: number;
  height: number;
  pixelRatio: number;
  /** Room to keep clear of a notch, a menu button or a home bar. */
  insetTop: number;
  insetBottom: number;
}

/** What a host tells the game. `id` tells fingers apart; `code` is a `KeyboardEvent.code`. */
export interface HostEvents {
  press(id: number, x: number, y: number): void;
  drag(id: number, x: number, y: number): void;
  release(id: number): void;
  keyDown(code: string): void;
  keyUp(code: string): void;
  hide(): void;
  resize(): void;
}

export interface Host {
  canvas: { width: number; height: number };
  context: CanvasRenderingContext2D;
  viewport(): Viewport;
  /** Calls hitpoly's `init` with the place of its wasm file. */
  loadLibrary(): Promise<unknown>;
  loadImage(path: string): Promise<CanvasImageSource>;
  listen(events: HostEvents): void;
  requestFrame(callback: () => void): void;
  /** Milliseconds. */
  now(): number;
  language(): Language;
  setLanguage(language: Language): void;
  bestScore(): number;
  setBestScore(score: number): void;
  /** The host's name and versions, a line each, for the self-test. */
  describe(): string[];
}

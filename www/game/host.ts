// All that the game needs from the place where it runs. A new host is one more file in hosts/.
import type { LibraryFailures } from './library';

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
  /** The touch has ended without being lifted, as when the system takes it. */
  cancel(id: number): void;
  keyDown(code: string): void;
  keyUp(code: string): void;
  hide(): void;
  resize(): void;
}

export interface Host {
  canvas: { width: number; height: number };
  context: CanvasRenderingContext2D;
  viewport(): Viewport;
  /** Calls library.ts's `loadLibrary` with the places of the two builds. */
  loadLibrary(): Promise<LibraryFailures>;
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
  /** Puts text on the clipboard, or rejects. */
  copy(text: string): Promise<unknown>;
}

// What the screens share.
import type { Host } from '../host';
import type { Layout } from '../layout';
import type { LibraryFailures } from '../library';
import type { Mode } from '../play/arena';
import type { Text } from '../text';
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';

export type ScreenName = 'loading' | 'title' | 'play' | 'selfTest';

/** The game as a screen sees it. */
export interface Stage {
  readonly host: Host;
  readonly text: Text;
  readonly layout: Layout;
  /** How much has loaded, from 0 to 1. */
  readonly progress: number;
  /** Why the library or the pictures did not load, if they did not. */
  readonly failures: LibraryFailures & { pictures?: string };
  readonly canPlay: boolean;
  mode: Mode;
  overlay: boolean;
  show(screen: ScreenName): void;
  /** Loads what the game needs, and then shows the title or what failed. */
  load(): Promise<void>;
}

export interface Screen {
  update?(seconds: number): void;
  draw(painter: Painter): void;
  /** Enter or Space. */
  confirm?(): void;
  /** Escape or P. */
  cancel?(): void;
  /** In the field's units. */
  steer?(dx: number, dy: number): void;
  /** The layout has changed. */
  resize?(): void;
  hide?(): void;
  close?(): void;
}

/** The switch between outlines and boxes, and the overlay's, along the bottom of the screen. */
export function drawSwitches(painter: Painter, stage: Stage): void {
  const { text, layout } = stage;
  const [y, height, width] = [layout.bottom - 104, 80, 200];
  painter.panel({ x: 24, y, width: width * 2, height });
  const choices = [['outlines', Colour.outline], ['boxes', Colour.box]] as const;
  choices.forEach(([mode, colour], index) => {
    const area = { x: 24 + index * width, y, width, height };
    const choose = () => (stage.mode = mode);
    if (stage.mode === mode) painter.button(text[mode], area, choose, colour);
    else painter.label(text[mode], area, choose, Colour.muted);
  });
  const area = { x: layout.width - 312, y, width: 190, height };
  const toggle = () => (stage.overlay = !stage.overlay);
  painter.button(text.overlay, area, toggle, stage.overlay ? Colour.text : undefined);
}

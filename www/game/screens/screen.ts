// What the screens share.
import type { Host } from '../host';
import type { Mode } from '../play/arena';
import type { Text } from '../text';
import type { Painter } from '../view/painter';
import { Colour } from '../view/palette';

export type ScreenName = 'title' | 'play' | 'selfTest';

/** The game as a screen sees it. Lengths are in field units: the field is always 750 wide. */
export interface Stage {
  readonly host: Host;
  readonly text: Text;
  readonly height: number;
  /** The first and last rows that are clear of the host's own furniture. */
  readonly top: number;
  readonly bottom: number;
  /** Why the library or the pictures did not load, if they did not. */
  readonly failures: { wasm?: string; pictures?: string };
  mode: Mode;
  overlay: boolean;
  show(screen: ScreenName): void;
}

export interface Screen {
  update(seconds: number): void;
  draw(painter: Painter): void;
  /** Enter or Space. */
  confirm(): void;
  /** Escape or P. */
  cancel?(): void;
  steer?(dx: number, dy: number): void;
  hide?(): void;
  close?(): void;
}

/** The switch between outlines and boxes, and the overlay's, along the bottom of the screen. */
export function drawSwitches(painter: Painter, stage: Stage): void {
  const { text } = stage;
  const [y, height, width] = [stage.bottom - 104, 80, 200];
  painter.panel({ x: 24, y, width: width * 2, height });
  const choices = [['outlines', Colour.outline], ['boxes', Colour.box]] as const;
  choices.forEach(([mode, colour], index) => {
    const area = { x: 24 + index * width, y, width, height };
    const choose = () => (stage.mode = mode);
    if (stage.mode === mode) painter.button(text[mode], area, choose, colour);
    else painter.label(text[mode], area, choose, Colour.muted);
  });
  const area = { x: 438, y, width: 190, height };
  const toggle = () => (stage.overlay = !stage.overlay);
  painter.button(text.overlay, area, toggle, stage.overlay ? Colour.text : undefined);
}

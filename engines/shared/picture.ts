// How an engine draws a node's picture, in terms that all engines share.

import type { Frame } from './engine';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/**
 * How one axis of a picture is drawn when it is cropped, sliced or repeated. A range of the picture has a
 * border at each end, and the middle between the borders is stretched or repeated.
 */
export class AxisLayout {
  /** The range of the picture that is used, and its two borders, in the picture's pixels. */
  from = 0;
  to = 0;
  startBorder = 0;
  endBorder = 0;
  /** Where that range is drawn, in the node's units from the picture's `left` or `top`. */
  at = 0;
  length = 0;
  /** The node's units for each pixel of a border. */
  borderScale = 1;
  /** The length that each repeat of the middle is drawn at, or 0 to stretch it. */
  period = 0;
  /** Where one of the repeats starts, measured from where the middle is drawn. */
  phase = 0;

  reset(): void {
    this.from = this.to = this.startBorder = this.endBorder = 0;
    this.at = this.length = this.period = this.phase = 0;
    this.borderScale = 1;
  }

  /** Borders that are too long for the drawn length shrink to fit. */
  shrinkBorders(): void {
    const borders = this.startBorder + this.endBorder;
    if (borders * this.borderScale > this.length) this.borderScale = this.length / borders;
  }

  equals(other: AxisLayout): boolean {
    return (
      this.from === other.from &&
      this.to === other.to &&
      this.startBorder === other.startBorder &&
      this.endBorder === other.endBorder &&
      this.at === other.at &&
      this.length === other.length &&
      this.borderScale === other.borderScale &&
      this.period === other.period &&
      this.phase === other.phase
    );
  }
}

/**
 * - `whole`: as it is, or stretched evenly.
 * - `cropped`: only a part.
 * - `resized`: sliced or repeated over a box whose size is not the picture's.
 */
export type DrawMode = 'whole' | 'cropped' | 'resized';

export class Picture {
  /** `null` while the node has no picture, and `undefined` if it never has one. */
  frame: Frame | null | undefined = undefined;
  /** Of the untrimmed picture, in its pixels. 0 if there is none. */
  width = 0;
  height = 0;
  /** Where the untrimmed top-left corner is in the node's space, or that of the box if it is not `whole`. */
  left = 0;
  top = 0;
  /** The node's units for each pixel if it is `whole`, and otherwise 1. They are negative for a flip. */
  scaleX = 1;
  scaleY = 1;
  mode: DrawMode = 'whole';
  /** The layout of each axis, unless the picture is `whole`. */
  readonly across = new AxisLayout();
  readonly down = new AxisLayout();
  /** Whether a hand-written shape on a `resized` picture is in the picture's pixels if it fits in them. */
  resizesHandWritten = false;
  /** Why no traced outline can follow what is drawn, to complete "The sprite ...". */
  refusal = '';

  reset(): void {
    this.frame = undefined;
    this.width = this.height = this.left = this.top = 0;
    this.scaleX = this.scaleY = 1;
    this.mode = 'whole';
    this.refusal = '';
  }

  beginLayout(mode: 'cropped' | 'resized'): void {
    this.mode = mode;
    this.resizesHandWritten = false;
    this.across.reset();
    this.down.reset();
  }
}

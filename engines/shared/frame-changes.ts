// Notices when a game resizes, trims or releases a frame. Many sprites show one frame, so the frame is
// measured once in a pass, for all of them.

import type { PictureReader } from './engine';

/** The most numbers that `PictureReader.measure` may write. */
const MAX_MEASURES = 12;

const latest = new Float64Array(MAX_MEASURES);

export class FrameChanges {
  /** The last pass that measured the frame, and the last that found it changed. */
  measuredIn = -1;
  changedIn = -1;
  private readonly measures = new Float64Array(MAX_MEASURES);

  constructor(
    private readonly scene: { readonly pass: number },
    private readonly frame: object,
  ) {}

  measure(reader: PictureReader): void {
    const { measures } = this;
    this.measuredIn = this.scene.pass;
    for (let i = 0; i < MAX_MEASURES; i++) latest[i] = 0;
    reader.measure(this.frame, latest);
    for (let i = 0; i < MAX_MEASURES; i++) {
      if (measures[i] !== latest[i]) this.changedIn = this.measuredIn;
      measures[i] = latest[i];
    }
  }
}
